package taint

import "slices"

// maxReach bounds the records that one value is searched through.
const maxReach = 24

// A walk visits the live data in a value and in all that it contains.
type walk struct {
	*frame
	seen  [maxReach]*record
	count int
	// gauging looks only for the most fuel, and in captured variables too.
	gauging bool
	fuel    fuel
	taints  taintSet
}

// flatten lists the live data in a value and in all that it contains. The result must not be changed.
func (f *frame) flatten(v *value) []taint {
	if f.isFlat(v) {
		if !slices.ContainsFunc(v.taints, taint.live) {
			return nil
		}
		if !slices.ContainsFunc(v.taints, func(t taint) bool { return !t.live() }) {
			return f.settled(v).taints
		}
	}
	w := walk{frame: f}
	w.add(v, 0)
	taints := f.listed(&w.taints)
	for i := range taints {
		taints[i].clean = safety(taints[i], f.state.cleared)
	}
	return taints
}

// fuelIn is the most fuel of any data that some sink asks for and that can be reached from a value.
func (f *frame) fuelIn(v *value) fuel {
	if f.isFlat(v) {
		var most fuel
		for _, t := range v.taints {
			most = max(most, t.fuel())
		}
		return most
	}
	w := walk{frame: f, gauging: true}
	w.add(v, 0)
	return w.fuel
}

func (f *frame) holdsData(v *value) bool { return f.fuelIn(v) > 0 }

// isFlat reports whether all of a value's data is in its own taints.
func (f *frame) isFlat(v *value) bool {
	return len(v.objects) == 0 && !slices.ContainsFunc(v.taints, f.hasStored)
}

func (f *frame) hasStored(t taint) bool {
	if !t.exact() {
		return false
	}
	slots := f.slotsOf(&t.from.record)
	return slots != nil && len(slots.entries) > 0
}

func (w *walk) found(t taint) {
	if !w.gauging {
		w.taints.add(t)
	} else {
		w.fuel = max(w.fuel, t.fuel())
	}
}

func (w *walk) add(v *value, mark flags) {
	for _, t := range v.taints {
		if t.exact() {
			w.open(w.frame, &t.from.record, mark)
		}
		if t.flags |= mark; t.live() {
			w.found(t)
		}
	}
	for _, o := range v.objects {
		if o.hidden && (!w.gauging || o.shared) {
			continue
		}
		if w.open(w.frame, &o.record, mark); !o.shared {
			continue
		}
		for _, t := range w.cellTaints(o, anyKey) {
			w.found(t)
		}
		if o.owner != nil && o.owner != w.frame && o.owner.sourced {
			w.open(o.owner, &o.record, mark)
		}
	}
}

// open walks what one frame has stored in a record.
func (w *walk) open(f *frame, r *record, mark flags) {
	slots := f.slotsOf(r)
	if slots == nil || len(slots.entries) == 0 || w.count >= maxReach || f == w.frame && slices.Contains(w.seen[:w.count], r) {
		return
	}
	w.seen[w.count] = r
	w.count++
	for _, e := range slots.entries[:min(len(slots.entries), maxFields)] {
		switch field := f.get(&f.state, e.value); {
		case field == nil || len(field.taints)+len(field.objects) == 0 || w.fuel == endlessFuel:
		case e.key == textKey || e.key == baseKey:
			w.add(field, mark)
		case w.gauging || isData(e.key):
			w.add(field, wrapped)
		}
	}
}

// derived is a value computed from others, any of which may be nil.
func (f *frame) derived(mark flags, from ...*value) *value {
	var taints taintSet
	for _, v := range from {
		if v == nil {
			continue
		}
		for _, t := range f.flatten(v) {
			t.flags = t.flags&^wrapped | changed | mark
			taints.add(t)
		}
	}
	if taints.count == 0 {
		return unknown
	}
	return f.newValue(value{taints: f.listed(&taints)})
}
