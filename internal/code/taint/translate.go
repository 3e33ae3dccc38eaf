package taint

import "slices"

// isPlainInput reports whether a value is one of the function's inputs, with nothing done to it or known of it.
func (v *value) isPlainInput() bool {
	return len(v.taints) == 1 && v.taints[0] == taint{from: v.taints[0].from} && v.taints[0].from.role == fromCaller &&
		len(v.shapes)+len(v.objects) == 0 && !v.mixed
}

// translate turns a value of the callee's into one of the caller's.
func (a *application) translate(v *value) *value {
	if len(v.taints)+len(v.objects) == 0 && v.test == nil && !v.weak {
		return v
	}
	if v.isPlainInput() {
		return orUnknown(a.resolve(v.taints[0].from))
	}
	a.work += v.weight()
	var data taintSet
	out := value{shapes: v.shapes, known: v.known, mixed: v.mixed, vague: v.vague}
	for _, o := range v.objects {
		out.objects = a.references.append(out.objects, a.copyOf(o))
	}
	for _, t := range v.taints {
		if t.from.role != fromCaller {
			data.add(t)
			continue
		}
		given := a.resolve(t.from)
		if given == nil {
			continue
		}
		taints := given.taints
		if t.exact() {
			if slices.ContainsFunc(out.shapes, isIdle) && len(given.shapes) > 0 {
				out.shapes = slices.DeleteFunc(slices.Clone(out.shapes), isIdle)
			}
			out.shapes = unionIn(&a.shapes, out.shapes, given.shapes, maxShapes)
			out.objects = unionIn(&a.references, out.objects, given.objects, maxObjects)
			if out.mixed = out.mixed || given.mixed; !v.mixed && v.places() == 1 {
				out.known = given.known
			}
		} else if t.flags&shallow != 0 {
			taints = a.flatten(a.newValue(value{taints: given.taints}))
			taints = slices.DeleteFunc(slices.Clone(taints), func(t taint) bool { return t.flags&wrapped != 0 })
		} else {
			taints = a.flatten(given)
		}
		for _, mine := range taints {
			if mine.picks += t.picks; mine.picks > maxPicks {
				continue
			}
			if mine.clean, mine.flags = mine.clean|t.clean, mine.flags|t.flags; t.flags&changed != 0 {
				mine.flags &^= wrapped
			}
			if t.step != nil && mine.live() {
				mine.step = &step{prev: mine.step, inner: t.step, what: passed, node: a.node, fn: a.fn, callee: a.callee}
			}
			data.add(mine)
		}
	}
	out.taints = a.listed(&data)
	return a.newValue(out)
}

type copied struct{ original, copy *object }

// copyOf makes the caller's own copy of an object that the callee made.
func (a *application) copyOf(o *object) *object {
	if o.shared {
		return o
	}
	for _, c := range a.copied {
		if c.original == o {
			return c.copy
		}
	}
	mine := a.newObject()
	mine.hidden, mine.escaped = o.hidden, o.escaped
	a.copied = a.copies.append(a.copied, copied{o, mine})
	for _, e := range o.contents {
		if a.overworked() && len(a.copied) > 1 && !slices.ContainsFunc(e.value.taints, taint.live) {
			continue
		}
		v := a.translate(e.value)
		if e.value.weak {
			v = a.weakened(v)
		}
		a.store(&mine.record, e.key, v)
	}
	return mine
}
