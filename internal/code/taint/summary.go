package taint

import (
	"slices"

	"secaudit/internal/code/ir"
)

// A summary is what a function does, in terms of its inputs.
type summary struct {
	// roots holds, once the summary is complete, only those that lead to sinks.
	roots []*input
	live  liveness
	// running is set until the summary is complete.
	running bool
	// returns is false for a function that always throws or exits.
	returns bool

	result, thrown *value
	effects        []effect
	// tested is nil if the function has tested none of its inputs by the time that it returns.
	tested *tested
	facts

	choice
	// refines is nil for a summary whose bindings are all of captured variables.
	refines  *summary
	bindings []binding
}

// tested lists the clearings that a function's result vouches for, and those that hold whatever it is.
type tested struct {
	test
	always []clearing
}

// A liveness has a bit for each root that may hold data from a source, and the fuel of that data.
type liveness struct {
	roots uint64
	fuel  fuel
}

func (l liveness) any() bool { return l.roots != 0 }

func (l liveness) covers(other liveness) bool {
	return l.roots&other.roots == other.roots && l.fuel >= other.fuel
}

// An effect is a write to a field of an input.
type effect struct {
	in    *input
	key   string
	value *value
}

// An application maps one summary's inputs to the values of one call.
type application struct {
	*frame
	bound    []*value
	callee   *function
	node     *ir.Node
	resolved []resolution
	copied   []copied
}

type resolution struct {
	in *input
	v  *value
}

// resolve is the caller's value for an input, or nil if it has none.
func (a *application) resolve(in *input) *value {
	if in.parent == nil {
		return a.bound[in.position]
	}
	for _, r := range a.resolved {
		if r.in == in {
			return r.v
		}
	}
	var v *value
	if parent := a.resolve(in.parent); parent != nil && in.key == keysKey {
		v = a.keys(parent)
	} else if parent != nil {
		v = a.settled(a.field(parent, in.key))
	}
	if len(a.resolved) < maxInputFields {
		a.resolved = a.resolutions.append(a.resolved, resolution{in, v})
	}
	return v
}

// apply gives the result of a call, and makes its changes. Unless certain, the call is one of several that may happen.
func (a *application) apply(s *summary, certain bool) *value {
	for _, root := range s.roots {
		// A closure's variables may lead to shared objects, whose data shows only when it is read.
		if v := a.bound[root.position]; v != nil && (len(v.objects) > 0 || a.holdsData(v)) {
			a.pass(root)
		}
	}
	a.sourced = a.sourced || s.marks != 0
	a.facts.add(s.oneCallAway())
	result := a.translate(s.result)
	if s.tested != nil && certain {
		if t := (*test)(nil).with(true, a.clearings(s.tested.whenTrue)...).with(false, a.clearings(s.tested.whenFalse)...); t != nil {
			result = a.clone(result)
			result.test = t
		}
	}
	if s.thrown != nil && len(s.thrown.taints) > 0 {
		a.throw(a.translate(s.thrown))
	}
	// Every value is read before any is written, since the summary speaks of the state at the call.
	type write struct{ base, value *value }
	var all [maxEffects]write
	writes := all[:len(s.effects)]
	for i, e := range s.effects {
		if a.overworked() && (e.in.depth > 0 || len(e.value.objects) > 0 || !slices.ContainsFunc(e.value.taints, taint.live)) {
			continue
		}
		if base := a.resolve(e.in); base != nil && a.matters(e, base) {
			writes[i] = write{base, a.translate(e.value)}
		}
	}
	var always []clearing
	if s.tested != nil && certain {
		always = a.clearings(s.tested.always)
	}
	for i, w := range writes {
		if e := s.effects[i]; w.base != nil && e.key == anyKey {
			a.write(w.base, lengthKey, unknown, true)
			a.write(w.base, anyKey, w.value, false)
		} else if w.base != nil {
			a.write(w.base, e.key, w.value, certain && !e.value.weak && e.in.definite())
		}
	}
	if certain {
		a.clear(always)
		a.state.dead = !s.returns
	}
	return result
}

// matters reports whether an effect tells the caller anything. One that carries nothing need not travel further up.
func (a *application) matters(e effect, base *value) bool {
	return len(base.objects) > 0 || len(e.value.taints) > 0 || a.callee.Kind == ir.Constructor || e.value.callable() ||
		slices.ContainsFunc(base.taints, func(t taint) bool { return t.live() || a.hasStored(t) }) || a.summary.live.any() && len(e.value.objects) > 0 ||
		slices.ContainsFunc(e.value.objects, func(o *object) bool { return len(o.contents) > 0 && a.sourced })
}

// overworked reports whether the frame has spent far more on its callees than its own size warrants. From then on it
// takes over only their plainest effects.
func (f *frame) overworked() bool { return f.work > 2000+16*f.fn.Size }

// pass connects the caller's data to the inputs that lead to sinks.
func (a *application) pass(in *input) {
	if in.reach != 0 {
		if v := a.resolve(in); v != nil {
			a.passInto(edge{to: in}, v)
		}
	}
	for _, e := range in.fields.entries {
		a.pass(e.value)
	}
}

func (a *application) passInto(e edge, v *value) {
	reach := e.to.reach
	if e.spreads {
		reach = allKinds
	}
	e.to = e.to.keep() // the callee may be a function that has not ended yet
	for _, t := range a.flatten(v) {
		if reach&^t.clean != 0 {
			e.taint = t
			e.step = &step{prev: t.step, what: passed, node: a.node, fn: a.fn, callee: a.callee}
			a.connect(e, reach)
		}
	}
}

// recurse stands in for a summary that is still being worked out: all that goes in may reach any sink beyond the
// parameters, and may come out again.
func (a *application) recurse(s *summary) *value {
	for _, root := range s.roots {
		if v := a.bound[root.position]; v != nil && root.position >= firstParam {
			a.passInto(edge{to: root, spreads: true}, v)
		}
	}
	return a.derived(opaque, a.bound[firstParam:]...)
}

func (a *application) clearings(all []clearing) (mine []clearing) {
	for _, c := range all {
		if c.from.role == fromSource {
			mine = append(mine, c)
		} else if v := a.resolve(c.from); v != nil {
			mine = append(mine, a.vouch(a.argumentNode(v), v, c.kinds)...)
		}
	}
	return mine
}

// argumentNode finds the variable that was passed as a value, or nil.
func (a *application) argumentNode(v *value) *ir.Node {
	for _, n := range a.node.Kids {
		if n.Is(ir.Name) && a.fn.File.Var(n) != nil && slices.Equal(a.eval(n).taints, v.taints) {
			return n
		}
	}
	return nil
}

// The roots of a summary: what the function captures, its receiver, and then its parameters.
const (
	envRoot = iota
	receiverRoot
	firstParam
)

// begin makes the frame the one that fills in a summary.
func (f *frame) begin(s *summary) {
	f.summary = s
	s.roots = f.roots.take(firstParam + len(f.fn.Params))
	for i := range s.roots {
		root := f.inputs.one()
		root.owner, root.position, root.live, root.fuel = f, int16(i), s.live.roots&(1<<min(i, 63)) != 0, s.live.fuel
		s.roots[i] = root
	}
}
