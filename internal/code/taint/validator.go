package taint

import (
	"slices"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
	"secaudit/internal/code/model"
)

// These are the tests whose safety is not a list of kinds, but follows from the call or the loop that makes them.

// computedTest applies a rule of that sort to a call's result. It gives nil for any other rule.
func (f *frame) computedTest(rule *check.Test, result *value, c *call) *value {
	var outcome *test
	switch {
	case len(rule.Pattern) > 0:
		outcome = f.searched(rule, c)
	case rule.Safe == "unchanged":
		if pair := f.pick(c, rule.Subject); len(pair) == 2 {
			outcome = outcome.with(true, slices.Concat(f.vouchUnchanged(pair[0], pair[1]), f.vouchUnchanged(pair[1], pair[0]))...)
		}
	case rule.Safe == "asserted":
		for _, a := range f.pick(c, rule.Subject) {
			f.clear(a.value.test.side(true))
		}
	case len(rule.Through) > 0:
		outcome = outcome.with(rule.Safe != "false", f.vouchSubjects(rule, c)...)
	default:
		return nil
	}
	if outcome == nil {
		return result
	}
	result = f.clone(result)
	result.test = result.test.with(true, outcome.whenTrue...).with(false, outcome.whenFalse...)
	return result
}

// vouchSubjects clears a test's subjects for every kind, and with each the variable that it only respells.
func (f *frame) vouchSubjects(rule *check.Test, c *call) (clearings []clearing) {
	for _, a := range f.pick(c, rule.Subject) {
		clearings = append(clearings, f.vouch(a.node, a.value, f.model.AllKinds)...)
		clearings = append(clearings, f.vouchParts(a.value)...)
		n := a.node
		if n.Is(ir.Name) {
			n = f.computedBy[f.fn.File.Var(n)]
		}
		if inner := respelled(n, rule.Through); inner != n && f.isPlace(inner) && len(a.value.taints) > 0 {
			original := f.eval(inner)
			if n == a.node || slices.EqualFunc(original.taints, a.value.taints, func(a, b taint) bool { return a.from == b.from }) {
				clearings = append(clearings, f.vouch(inner, original, f.model.AllKinds)...)
			}
		}
	}
	return clearings
}

// noteComputation remembers the call that gives a variable its data, in case that only respells another one.
func (f *frame) noteComputation(name *ir.Node, v *value, source *ir.Node) {
	if source.Is(ir.Call) && len(source.Kids) <= 2 && len(v.objects) == 0 && v.liveData() == 1 {
		if variable := f.fn.File.Var(name); variable != nil {
			if f.computedBy == nil {
				f.computedBy = map[*ir.Var]*ir.Node{}
			}
			f.computedBy[variable] = source
		}
	} else if f.computedBy != nil {
		delete(f.computedBy, f.fn.File.Var(name))
	}
}

// respelled takes calls of the named functions off an expression, as lower(trim(name)) gives name.
func respelled(n *ir.Node, names []string) *ir.Node {
	for n.Is(ir.Call) && slices.Contains(names, n.Kids[0].Text) {
		switch callee := n.Kids[0]; {
		case len(n.Kids) == 2:
			n = n.Kids[1]
		case len(n.Kids) == 1 && callee.Is(ir.Member):
			n = callee.Kids[0]
		default:
			return n
		}
	}
	return n
}

// narrowed limits clearings to some kinds.
func narrowed(clearings []clearing, kinds model.Kinds) (left []clearing) {
	for _, c := range clearings {
		if c.kinds &= kinds; c.kinds != 0 {
			left = append(left, c)
		}
	}
	return left
}

// vouchUnchanged gives data the safety of a cleaned copy that equals it, as in name == basename(name).
func (f *frame) vouchUnchanged(subject, other argument) []clearing {
	if len(other.value.taints) == 0 || len(subject.value.taints) == 0 {
		return nil
	}
	kinds := f.model.AllKinds
	for _, t := range other.value.taints {
		at := slices.IndexFunc(subject.value.taints, func(own taint) bool { return own.from == t.from })
		if at < 0 {
			return nil
		}
		kinds &= t.clean &^ subject.value.taints[at].clean
	}
	if kinds == 0 {
		return nil
	}
	return narrowed(f.vouch(subject.node, subject.value, f.model.AllKinds), kinds)
}

// testedInEachTurn is what holds after a loop because it holds at the end of a turn, which is the current state: a
// collection is as safe as each of its elements, and what each turn screens stays screened.
func (f *frame) testedInEachTurn(loop *ir.Node, collection *value, before []clearing) (clearings []clearing) {
	if f.state.dead {
		return nil
	}
	for _, c := range f.state.cleared {
		isWalked := func(t taint) bool { return t.exact() && t.from == c.from.parent }
		switch {
		case slices.Contains(before, c):
		case c.from.key == anyKey && collection != nil && slices.ContainsFunc(collection.taints, isWalked):
			clearings = append(clearings, clearing{from: c.from.parent, kinds: c.kinds})
		case c.kinds == f.model.Screened:
			clearings = append(clearings, c)
		}
	}
	if len(clearings) > 0 {
		loop.Walk(func(n *ir.Node) {
			if n.Op == ir.Break {
				clearings = nil // the elements after it go untested
			}
		})
	}
	return clearings
}

// quantified is the test that a list of tests makes. With every it is true if all of them are, and otherwise if any is.
func (f *frame) quantified(results argument, every bool) *value {
	each := f.element(results.value).test
	if each == nil {
		return unknown
	}
	outcome := each
	if loop := results.node.Kid(0); results.node.Is(ir.Collect) && loop.Is(ir.Each) && loop.Kid(2).Is(ir.Yield) {
		outcome = outcome.with(every, f.vouchWalked(loop, each.side(every))...)
	}
	// The other outcome says nothing of the elements, only of what was compared with one of them.
	other := slices.DeleteFunc(slices.Clone(each.side(!every)), func(c clearing) bool { return c.from != nil && c.from.key == anyKey })
	return f.newValue(value{test: (*test)(nil).with(every, outcome.side(every)...).with(!every, other...)})
}

// vouchWalked gives what a loop walks the safety that some clearings give to each element.
func (f *frame) vouchWalked(loop *ir.Node, clearings []clearing) (walked []clearing) {
	whole := loop.Kid(1)
	if whole.Is(ir.List) && len(whole.Kids) == 1 && whole.Kids[0].Is(ir.Spread) {
		whole = whole.Kids[0].Kid(0)
	} else if whole.Is(ir.Call) && whole.Kids[0].Is(ir.Member) && whole.Kids[0].Text == "split" {
		whole = whole.Kids[0].Kid(0)
	}
	if whole == nil || !f.isPlace(whole) || !loop.Kid(0).Is(ir.Name) {
		return nil
	}
	collection := f.eval(whole)
	for _, c := range clearings {
		isWalked := func(t taint) bool {
			return c.from != nil && (c.from == t.from || c.from.key == anyKey && c.from.parent == t.from)
		}
		if c.variable != nil && c.variable == f.fn.File.Var(loop.Kids[0]) || slices.ContainsFunc(collection.taints, isWalked) {
			walked = append(walked, narrowed(f.vouch(whole, collection, f.model.AllKinds), c.kinds)...)
		}
	}
	return walked
}
