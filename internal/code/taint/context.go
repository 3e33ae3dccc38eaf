package taint

import (
	"slices"

	"secaudit/internal/check"
)

// A binding says what a caller knows of one input.
type binding struct {
	in     *input
	shapes []shape
	known  constant
	// env is set for captured variables that outlive calls, which the function then reads where they are.
	env *object
}

func sameBinding(a, b binding) bool {
	return a.in == b.in && a.env == b.env && a.known == b.known && slices.Equal(a.shapes, b.shapes)
}

// A choice is a place in the tree of a function's summaries.
type choice struct {
	// wishes say of which inputs the function would like to know more. refinements are the summaries that do.
	wishes      []wish
	refinements []*summary
}

// contextsOf is the root of that tree, which asks what the function's captured variables are.
func contextsOf(fn *function) *choice {
	root := &fn.contexts
	if fn.captured != nil || len(fn.Captures) == 0 {
		return root
	}
	fn.captured = &input{position: envRoot}
	for _, v := range fn.Captures {
		if v.Definition != nil {
			continue
		}
		in := fn.captured
		for range fn.Depth - 1 - v.Func.Depth {
			in = in.field(upKey)
		}
		if in = in.field(v.Name); in != nil && root.wishFor(in) == nil {
			root.wishes = append(root.wishes, wish{in: in, what: wantSymbol | wantInstance | wantFunction})
		}
	}
	return root
}

// generic is a function's summary for a caller that knows nothing.
func (p *program) generic(fn *function) *summary {
	if known := fn.contexts.find(liveness{}, nil); known != nil {
		return known
	}
	return p.variant(fn, nil, liveness{}, nil)
}

// covered reports whether a function has been analysed for any caller. For a closure, its own parent is enough.
func (fn *function) covered(nested bool) bool {
	return nested && fn.variants > 0 || fn.contexts.find(liveness{}, nil) != nil
}

// maxRefinements bounds how often one call has a function analysed again.
const maxRefinements = 4

// specialise picks the summary that makes most of what this frame knows of the arguments.
func (f *frame) specialise(fn *function, bound []*value) *summary {
	env := f.lastingEnv(fn, bound[envRoot])
	live := f.livenessOf(bound, env != nil)
	var s *summary
	at := contextsOf(fn)
	for round := range maxRefinements {
		if round > 0 && (len(at.wishes) == 0 || fn.costly && fn.variants > 1) {
			break
		}
		var bindings []binding
		if round == 0 && env != nil {
			bindings = f.bindings.append(nil, binding{in: fn.captured, env: env})
		} else {
			bindings = (&application{frame: f, bound: bound}).answer(at.wishes)
		}
		if round > 0 && len(bindings) == 0 {
			break
		}
		refined := at.find(live, bindings)
		if refined == nil && !fn.affords(live, bindings) {
			if round > 0 {
				break
			}
			if bindings = nil; live.any() {
				live.roots = ^uint64(0)
			}
			refined = at.find(live, nil)
		}
		if refined == nil {
			refined = f.variant(fn, s, live, bindings)
		}
		if s, at = refined, &refined.choice; s.running {
			break
		}
	}
	return s
}

// lastingEnv is the one object that holds a closure's captured variables, if it outlives calls, or else nil.
func (f *frame) lastingEnv(fn *function, v *value) *object {
	if v == nil || len(fn.Captures) == 0 || f.loading || len(v.objects) != 1 || v.places() != 1 || !v.objects[0].shared {
		return nil
	}
	return v.objects[0]
}

// livenessOf says which of a call's roots hold data that is to be followed into the callee.
func (f *frame) livenessOf(bound []*value, skipEnv bool) (live liveness) {
	for i, v := range bound {
		if v == nil || i == envRoot && skipEnv {
			continue
		}
		left := f.fuelIn(v)
		if left > 0 && left != endlessFuel {
			left--
		}
		if left > 0 {
			live = liveness{live.roots | 1<<min(i, 63), max(live.fuel, left)}
		}
	}
	return live
}

// affords bounds the work spent on one function. Small ones, such as wrappers, can have many variants.
func (fn *function) affords(live liveness, bindings []binding) bool {
	base, perSize := 3, 400
	switch {
	case fn.registers && fn.Size < 300:
		base = 2000 // each variant is another route
	case fn.costly:
		base, perSize = 2, 0
	case slices.ContainsFunc(bindings, func(b binding) bool { return b.env != nil || slices.ContainsFunc(b.shapes, isCallable) }):
		base, perSize = 8, 4000
	case live.any():
		base, perSize = 8, 600
	}
	return fn.active < 2 && fn.variants < base+perSize/(fn.Size+10)
}

// find is the refinement with these bindings that follows the live roots and as few others as possible, or nil.
func (s *choice) find(live liveness, bindings []binding) (best *summary) {
	for _, refined := range s.refinements {
		if refined.live.covers(live) && (best == nil || best.live.covers(refined.live)) &&
			slices.EqualFunc(refined.bindings, bindings, sameBinding) {
			best = refined
		}
	}
	return best
}

// answer lists what the caller can say of the inputs that a callee asked about. The rest it asks of its own callers.
func (a *application) answer(wishes []wish) (bindings []binding) {
	for _, w := range wishes {
		in, wanted := w.in, w.what
		v := a.resolve(in)
		if v == nil {
			continue
		}
		if slices.ContainsFunc(w.conditions, func(c *check.Condition) bool { return a.meets(c, v) }) {
			wanted |= wantConstant | wantSymbol
		}
		b := binding{in: in.keep()}
		for _, sh := range v.shapes {
			if helps(sh, wanted, v.liveData() > 0) && len(b.shapes) < maxShapes {
				b.shapes = a.shapes.append(b.shapes, sh)
			}
		}
		if wanted&wantConstant != 0 && (v.known.whole() || v.known.kind == partialText && v.known.text != hole) {
			b.known = v.known
		}
		if len(b.shapes) == 0 && b.known.kind == notConstant && !slices.ContainsFunc(v.taints, isRemote) {
			a.want(v, w.what, w.conditions...)
		}
		if in.given != nil && b.known == (constant{}) {
			b.known = in.given.known
		}
		if (len(b.shapes) > 0 || b.known.kind != notConstant) && (in.given == nil || b.known != in.given.known || len(b.shapes) > len(in.given.shapes)) {
			bindings = a.bindings.append(bindings, b)
		}
	}
	return bindings
}

// isRemote reports whether an input lies too deep for callers to be asked about it on a callee's behalf.
func isRemote(t taint) bool {
	root := t.from.position
	return t.from.depth > 2 && root != envRoot || t.from.depth > 4 || t.from.depth == 2 && root == receiverRoot
}

// helps reports whether a shape is what was asked for. Data is no function, whichever function returned it.
func helps(s shape, wanted wants, isData bool) bool {
	switch s := s.(type) {
	case symbol:
		return wanted&wantSymbol != 0 && (s.Continues || s.Rules != nil && !isData && wanted&(wantFunction|wantConstant) != 0) && (!s.Guess || s.Known)
	case *function, method:
		return wanted&wantFunction != 0
	}
	return wanted&wantInstance != 0
}

// variant works out the summary that adds bindings to the context of another, which may be nil.
func (p *program) variant(fn *function, base *summary, live liveness, bindings []binding) *summary {
	s := &summary{bindings: keepBindings(bindings), refines: base, running: true, live: live}
	at := &fn.contexts
	if base != nil {
		at = &base.choice
	}
	at.refinements = append(at.refinements, s)
	fn.variants++
	p.beginRegion()
	defer p.endRegion()
	defer s.keep()
	f := p.newFrame(fn)
	f.begin(s)
	if fn.Body != nil && p.enter(fn.File) {
		fn.active++
		f.give(s)
		f.run()
		fn.active--
		p.depth--
	}
	return s
}

// give tells this frame's inputs what a summary's context says of them.
func (f *frame) give(s *summary) {
	if s == nil {
		return
	}
	f.give(s.refines)
	for _, b := range s.bindings {
		if in := f.mirror(b.in); in != nil && b.env != nil {
			in.plain = f.holding(b.env)
		} else if in != nil {
			in.given = &value{shapes: b.shapes, known: b.known, kept: true}
		}
	}
}

// mirror is this frame's input for the same place as another summary's.
func (f *frame) mirror(other *input) *input {
	if other.parent == nil {
		return f.summary.roots[other.position]
	}
	if parent := f.mirror(other.parent); parent != nil {
		return parent.field(other.key)
	}
	return nil
}
