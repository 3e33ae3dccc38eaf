package taint

import "slices"

// keep copies a value out of the arena, with all that it refers to. The value may be nil.
func keep(v *value) *value {
	if v == nil || v.kept {
		return v
	}
	var kept *value
	if len(v.taints) == 1 {
		// Most values have one taint, so the two share an allocation.
		both := &struct {
			value
			only [1]taint
		}{*v, [1]taint(v.taints)}
		kept, both.taints = &both.value, both.only[:]
	} else {
		kept = new(*v)
		kept.taints = keepList(v.taints)
	}
	kept.kept, kept.shapes, kept.objects = true, keepList(v.shapes), keepList(v.objects)
	for i := range kept.taints {
		kept.taints[i].from = kept.taints[i].from.keep()
	}
	for i, o := range kept.objects {
		kept.objects[i] = o.keep()
	}
	if v.test != nil {
		kept.test = &test{keepClearings(v.test.whenTrue), keepClearings(v.test.whenFalse)}
	}
	return kept
}

func keepList[T any](list []T) []T { return (*slab[T])(nil).copy(list) }

func keepClearings(all []clearing) []clearing {
	all = keepList(all)
	for i, c := range all {
		if all[i].from = c.from.keep(); c.held != nil {
			// Only its data is compared. Its own test would lead on to every value that was tested before it.
			all[i].held = keep(&value{taints: c.held.taints})
		}
	}
	return all
}

func keepBindings(all []binding) []binding {
	all = keepList(all)
	for i, b := range all {
		all[i].shapes = keepList(b.shapes)
	}
	return all
}

// keep gives the copy of an object that a summary holds.
func (o *object) keep() *object {
	if o.shared {
		return o
	}
	if o.kept == nil {
		o.kept = &object{hidden: o.hidden, escaped: o.escaped, contents: o.contents}
		for i, e := range o.contents {
			o.contents[i].value = keep(e.value)
		}
	}
	return o.kept
}

// keep gives the copy of an input, which may be nil, that outlives its frame.
func (in *input) keep() *input {
	if in == nil || in.owner == nil {
		return in
	}
	if in.kept == nil {
		in.kept = &input{
			role: in.role, live: in.live, fuel: in.fuel, depth: in.depth, position: in.position,
			parent: in.parent.keep(), key: in.key, given: in.given,
		}
	}
	return in.kept
}

// keepPaths keeps the fields of an input that lead to sinks, and reports whether anything in it does.
func (in *input) keepPaths() bool {
	for _, e := range in.fields.entries {
		if e.value.keepPaths() {
			fields := &in.keep().fields
			fields.entries = append(fields.entries, entry[*input]{e.key, e.value.kept})
		}
	}
	if in.reach != 0 {
		kept := in.keep()
		kept.reach, kept.outlet = in.reach, in.outlet
		for i := range kept.edges {
			kept.edges[i].from = kept
		}
	}
	return in.kept != nil && (in.reach != 0 || len(in.kept.fields.entries) > 0)
}

// keep makes a summary outlive the frame that has filled it in.
func (s *summary) keep() {
	s.result, s.thrown = keep(s.result), keep(s.thrown)
	for i, e := range s.effects {
		s.effects[i].in, s.effects[i].value = e.in.keep(), keep(e.value)
	}
	s.wishes = keepList(s.wishes)
	for i, w := range s.wishes {
		s.wishes[i].in = w.in.keep()
	}
	s.roots = keepList(slices.DeleteFunc(s.roots, func(root *input) bool { return !root.keepPaths() }))
	for i, root := range s.roots {
		s.roots[i] = root.kept
	}
}

// keep gives what other frames read of one that has ended: the fields of its shared objects.
func (f *frame) keep() *frame {
	if f.kept == nil {
		f.kept = &frame{program: f.program, sourced: f.sourced, state: state{root: f.state.root.keep(), height: f.state.height}}
	}
	return f.kept
}

func (p *page) keep() *page {
	if p == nil {
		return nil
	}
	kept := &page{weak: p.weak}
	for i, v := range p.values {
		kept.values[i] = keep(v)
	}
	if p.pages != nil {
		kept.pages = new([pageSize]*page)
		for i, below := range p.pages {
			kept.pages[i] = below.keep()
		}
	}
	return kept
}
