package taint

import (
	"slices"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
)

// An exit is a place that a break or a continue can go to.
type exit struct {
	label         string
	breaks, again *junction
	// named says that only a break with the label leaves here.
	named bool
}

// A handler gathers what a try block throws.
type handler struct {
	junction
	thrown *value
}

func (f *frame) control(n *ir.Node) *value {
	switch n.Op {
	case ir.Block:
		last := unknown
		for _, kid := range n.Kids {
			last = f.eval(kid)
		}
		return last
	case ir.If:
		return f.branch(n)
	case ir.Switch:
		return f.choose(n)
	case ir.Loop, ir.Each:
		f.loop(n, "")
	case ir.Label:
		return f.labelled(n)
	case ir.Try:
		return f.try(n)
	case ir.Return:
		f.ret(n)
	case ir.Throw:
		f.throw(f.eval(n.Kid(0)))
		f.state.dead = true
	case ir.Break, ir.Continue:
		f.jump(n)
	case ir.Include:
		return f.include(n)
	}
	return unknown
}

// branch runs an If, and as one with it the chain of those that follow an else.
func (f *frame) branch(n *ir.Node) *value {
	var after junction
	var result *value
	take := func(arm *ir.Node) {
		if v := f.eval(arm); !f.state.dead {
			result = f.join(result, f.settled(v))
		}
	}
	for ; n.Is(ir.If); n = n.Kid(2) {
		condition := f.condition(n.Kid(0))
		other := f.fork()
		f.assume(condition, true)
		take(n.Kid(1))
		f.arrive(&after)
		f.state = other
		f.assume(condition, false)
	}
	take(n)
	f.resume(&after)
	return orUnknown(result)
}

func (f *frame) choose(n *ir.Node) *value {
	subject := f.eval(n.Kid(0))
	var after junction
	if n.Flags&ir.Breakable != 0 {
		f.exits = append(f.exits, exit{breaks: &after})
		defer f.popExit()
	}
	cases := n.Kids[min(1, len(n.Kids)):]
	entries := make([]junction, len(cases))
	fallback := &after
	for i, c := range cases {
		if len(c.Kids) <= 1 {
			fallback = &entries[i]
		}
		for _, candidate := range c.Kids[min(1, len(c.Kids)):] {
			matches := f.condition(candidate)
			if n.Kid(0) != nil {
				matches = f.equal(&ir.Node{Op: ir.Binary, Start: c.Start, End: c.End, Kids: []*ir.Node{n.Kids[0], candidate}}, subject, matches)
			}
			other := f.fork()
			f.assume(matches, true)
			f.arrive(&entries[i])
			f.state = other
			f.assume(matches, false)
		}
	}
	f.leave(fallback)
	var result *value
	for i, c := range cases {
		f.resume(&entries[i])
		if v := f.eval(c.Kid(0)); !f.state.dead {
			result = f.join(result, f.settled(v))
		}
		if c.Flags&ir.FallsThrough == 0 {
			f.leave(&after)
		}
	}
	f.resume(&after)
	return orUnknown(result)
}

func (f *frame) popExit() { f.exits = f.exits[:len(f.exits)-1] }

func (f *frame) labelled(n *ir.Node) *value {
	if body := n.Kid(0); body.Is(ir.Loop) || body.Is(ir.Each) {
		f.loop(body, n.Text)
		return unknown
	}
	var after junction
	f.exits = append(f.exits, exit{label: n.Text, breaks: &after, named: true})
	defer f.popExit()
	v := f.eval(n.Kid(0))
	f.resume(&after)
	return v
}

func (f *frame) jump(n *ir.Node) {
	for i := len(f.exits) - 1; i >= 0; i-- {
		e, to := f.exits[i], f.exits[i].breaks
		if n.Op == ir.Continue {
			to = e.again
		}
		if to != nil && (n.Text == "" && !e.named || n.Text != "" && n.Text == e.label) {
			f.leave(to)
			return
		}
	}
}

func (f *frame) try(n *ir.Node) *value {
	// Any call in the body may throw, so a catch starts from the state before the body, after it, or at a throw.
	caught, outer := &handler{}, f.handler
	catches := n.Kids[min(2, len(n.Kids)):]
	f.arrive(&caught.junction)
	if len(catches) > 0 {
		f.handler = caught
	}
	result := f.eval(n.Kid(0))
	f.handler = outer
	f.arrive(&caught.junction)
	var after junction
	f.leave(&after)
	for _, c := range catches {
		f.state = caught.joined
		caught.joined = f.fork()
		exception := f.read(f.shaped(symbol{f.operators.caught}), nil, orNode(c.Kid(0), c))
		f.assign(c.Kid(0), f.join(caught.thrown, exception), nil)
		f.eval(c.Kid(1))
		f.leave(&after)
	}
	if f.resume(&after); n.Kid(1) != nil && f.state.dead {
		f.state = caught.joined
		f.eval(n.Kid(1))
		f.state.dead = true
	}
	f.eval(n.Kid(1))
	return result
}

func orNode(n, otherwise *ir.Node) *ir.Node {
	if n == nil {
		return otherwise
	}
	return n
}

// throw sends a value to the enclosing catch, or to the caller.
func (f *frame) throw(v *value) {
	if f.state.dead {
		return
	}
	if f.handler == nil {
		f.thrown = f.join(f.thrown, f.derived(0, v))
		return
	}
	f.handler.thrown = f.join(f.handler.thrown, v)
	f.arrive(&f.handler.junction)
}

func (f *frame) ret(n *ir.Node) {
	v := f.eval(n.Kid(0))
	if f.state.dead {
		return
	}
	if result := (argument{value: v, node: n.Kid(0)}); n.Kid(0) != nil {
		if f.fn.Name != "" {
			f.operation(f.model.Ruled(f.operators.returned, f.fn.Name), check.OnAssign, n, result)
		}
		if f.fn.returns != nil {
			f.operation(f.fn.returns, check.OnCall, n, result)
		}
	} else {
		v = f.constantValue(null, "null")
	}
	if slices.ContainsFunc(v.taints, taint.live) {
		// A value that a test has made clean for every kind says nothing of those that fail the test.
		if t := v.taints[0]; len(v.taints) == 1 && t.from.role == fromCaller && !t.exact() && t.flags&joined == 0 && t.clean&f.model.AllKinds != f.model.AllKinds {
			f.fn.cleans |= t.clean
		}
		v = f.mapTaints(v, func(t *taint) { t.step = f.stepAt(t.step, returned, n) })
	}
	f.finish(v)
}

// finish ends a path through the function. Its result vouches for whatever was tested on the way.
func (f *frame) finish(v *value) {
	if f.state.dead {
		return
	}
	if len(f.state.cleared) > 0 {
		v = f.clone(v)
		v.test = v.test.with(true, f.state.cleared...).with(false, f.state.cleared...)
	}
	f.result = f.join(f.result, v)
	// An outcome that no earlier path could have is vouched for by this path alone.
	for i, outcome := range []bool{true, false} {
		if v.cannotBe(outcome) || !outcome && v.known.kind == notConstant && v.test == nil && len(v.shapes) > 0 && f.fn.Results != nil {
			continue
		}
		if f.outcomes[i].possible {
			f.outcomes[i].cleared = commonClearings(f.outcomes[i].cleared, v.test.side(outcome))
		} else {
			f.outcomes[i] = outcomeOfCall{true, v.test.side(outcome)}
		}
	}
	f.leave(&f.end)
}

// An outcomeOfCall holds what every path that returns true, or false, vouches for.
type outcomeOfCall struct {
	possible bool
	cleared  []clearing
}
