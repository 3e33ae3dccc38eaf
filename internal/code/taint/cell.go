package taint

import "slices"

// cellFor is the cell of one key of a shared object, or with "" that of them all.
func (o *object) cellFor(key string) *input {
	if o.cell == nil {
		o.cell = &input{role: fromCell}
	}
	if key == "" {
		return o.cell
	}
	return o.cell.field(key)
}

// cellTaints stand for the data that other functions have written under a key. While there is none, the function is
// noted, to be analysed again if some comes.
func (f *frame) cellTaints(o *object, key string) []taint {
	if o.cell == nil && o.owner == f && !o.hidden {
		return nil // what functions write later cannot reach the code that made the object
	}
	all := o.cellFor("")
	if !o.hidden && !all.live {
		key = anyKey
	}
	cell := all
	if key != anyKey {
		cell = all.field(key)
	}
	if anywhere, _ := all.fields.get(anyKey); cell.live || anywhere != nil && anywhere.live {
		return []taint{{from: cell, flags: changed}}
	}
	if readers := f.waiting[cell]; len(readers) < maxReaders && !slices.Contains(readers, f.fn) {
		f.waiting[cell] = append(readers, f.fn)
	}
	return nil
}

// maxReaders bounds the functions that are analysed again for one cell.
const maxReaders = 64

// publish lets other functions see a write to a shared object.
func (f *frame) publish(o *object, key string, v *value) {
	if key == baseKey {
		key = anyKey
	} else if !isData(key) {
		return
	}
	for _, t := range f.flatten(v) {
		if t.clean == allKinds {
			continue
		}
		t.step = f.stepAt(t.step, storedIn, f.at)
		cell := o.cellFor(key)
		f.connect(edge{to: cell, taint: t}, allKinds)
		if key == anyKey {
			o.cell.each(f.wake)
		}
		f.wake(cell)
		f.wake(o.cell)
	}
	if lasting := f.program.lasting(v); len(lasting.shapes)+len(lasting.objects) > 0 {
		before, _ := o.added.get(key)
		o.added.set(key, keep(f.join(before, lasting)))
	}
}

func (p *program) wake(cell *input) {
	cell.live, cell.fuel = true, littleFuel
	p.stale = append(p.stale, p.waiting[cell]...)
	delete(p.waiting, cell)
}

// lasting is the part of a value that means the same in every frame.
func (m *arena) lasting(v *value) *value {
	return m.newValue(value{
		shapes:  v.shapes,
		objects: slices.DeleteFunc(slices.Clone(v.objects), func(o *object) bool { return !o.shared }),
	})
}

// maxRevisits bounds the chain of shared objects that data is followed through against the order of analysis.
const maxRevisits = 3

// Going over functions again may take this much effort, and this share of what was spent before. Only programs that
// keep most of their data in shared objects need more, and there nearly every flow through them is imagined.
const (
	leastRevisitEffort = 100_000
	revisitShare       = 10
)

// revisit analyses again the functions that read a cell before data came to it, and the callers that they return it to.
func (p *program) revisit() {
	limit := p.effort + leastRevisitEffort + p.effort/revisitShare
	for range maxRevisits {
		stale := p.stale
		p.stale = nil
		if len(stale) == 0 || p.effort > limit {
			return
		}
		p.linkCallers()
		queued := map[*function]bool{}
		stale = slices.DeleteFunc(stale, func(fn *function) bool { again := queued[fn]; queued[fn] = true; return again })
		for _, fn := range stale {
			fn.forget()
		}
		for i := 0; i < len(stale) && p.effort <= limit; i++ {
			fn := stale[i]
			p.guarded(fn.File, func() {
				if !p.again(fn) {
					return
				}
				for _, caller := range fn.callers {
					if !queued[caller] {
						queued[caller], stale = true, append(stale, caller)
						caller.forget()
					}
				}
			})
		}
	}
}

// again analyses a function anew, and reports whether it returns data from a cell.
func (p *program) again(fn *function) bool {
	if fn.Parent == nil {
		p.unit(fn.File).globals = nil
		p.load(fn.File)
		return false
	}
	for fn.Depth > 1 && fn.Class == nil {
		if fn = p.function(fn.Parent); fn.active == 0 {
			fn.forget()
		}
	}
	return slices.ContainsFunc(orUnknown(p.generic(fn).result).taints, func(t taint) bool { return t.from.role == fromCell })
}

// linkCallers lists the callers of each function, in the order of their files.
func (p *program) linkCallers() {
	for _, fn := range p.functions {
		for _, callee := range fn.callees {
			callee.callers = callee.callers[:0]
		}
	}
	for _, fn := range p.functions {
		for _, callee := range fn.callees {
			callee.callers = append(callee.callers, fn)
		}
	}
}
