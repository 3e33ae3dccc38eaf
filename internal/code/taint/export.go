package taint

import "slices"

// Bounds on a summary, and so on the cost of applying it.
const (
	maxEffects     = 24
	maxEffectDepth = 3
	// maxWeight applies once to the result and once to the effects.
	maxWeight = 64
)

// export fills in the summary from the state in which the function ends.
func (f *frame) export() {
	s := f.summary
	s.result, s.thrown, s.returns, s.effects = orUnknown(f.result), f.thrown, f.end.reached, f.effects()
	ofCaller := func(all []clearing) []clearing {
		return keepClearings(slices.DeleteFunc(slices.Clone(all), func(c clearing) bool { return c.from == nil || c.from.role == fromCell }))
	}
	whenTrue, whenFalse, always := ofCaller(f.outcomes[0].cleared), ofCaller(f.outcomes[1].cleared), ofCaller(f.state.cleared)
	if len(whenTrue)+len(whenFalse)+len(always) > 0 {
		s.tested = &tested{test{whenTrue, whenFalse}, always}
	}

	budget := maxWeight
	f.exportObjects(s.result, &budget)
	budget = maxWeight
	for i, e := range s.effects {
		if budget -= e.value.weight(); budget < 0 && i > 0 {
			s.effects = s.effects[:i]
			break
		}
		f.exportObjects(e.value, &budget)
	}
	s.running = false
}

func (v *value) weight() int { return 1 + len(v.taints) + len(v.objects) }

// effects lists the writes to the function's inputs, those that matter most first.
func (f *frame) effects() []effect {
	withData, without := make([]effect, 0, maxEffects), make([]effect, 0, maxEffects)
	for _, root := range f.summary.roots {
		root.each(func(in *input) {
			f.eachStored(&in.record, func(key string, v *value) {
				switch v = f.settled(v); {
				case key == lengthKey || in.depth > maxEffectDepth:
				case f.holdsData(v):
					withData = append(withData, effect{in, key, v})
				case in.depth == 0 || in.depth == 1 && (in.key == upKey || in.live || v.callable()):
					without = append(without, effect{in, key, f.withoutShuffles(v)})
				}
			})
		})
	}
	slices.SortStableFunc(withData, func(a, b effect) int { return int(a.in.depth - b.in.depth) })
	all := append(withData, without...)
	return keepList(all[:min(len(all), maxEffects)])
}

// withoutShuffles drops from a value that holds no data the fields of inputs that it may be. Following how an object
// rearranges its own parts costs much and tells little.
func (m *arena) withoutShuffles(v *value) *value {
	shuffled := func(t taint) bool {
		return t.from.depth > 1 || t.from.depth == 1 && t.from.parent.position == receiverRoot
	}
	if !slices.ContainsFunc(v.taints, shuffled) {
		return v
	}
	v = m.clone(v)
	v.taints, v.mixed = slices.DeleteFunc(slices.Clone(v.taints), shuffled), true
	return v
}

// exportObjects records the fields of the objects that the function made. Past the budget, an object keeps only its
// data, under no key.
func (f *frame) exportObjects(v *value, budget *int) {
	for queue := f.references.copy(v.objects); len(queue) > 0; queue = queue[1:] {
		o := queue[0]
		if o.owner != f || o.contents != nil {
			continue
		}
		o.contents = make([]entry[*value], 0, min(len(o.slots.entries), maxWeight))
		if *budget < 0 {
			o.contents = append(o.contents, entry[*value]{anyKey, f.weakened(f.derived(opaque, f.holding(o)))})
			continue
		}
		f.eachStored(&o.record, func(key string, v *value) {
			if *budget -= v.weight(); *budget >= 0 || v.callable() || f.holdsData(v) {
				o.contents = append(o.contents, entry[*value]{key, f.settled(v)})
				queue = append(queue, v.objects...)
			}
		})
	}
}
