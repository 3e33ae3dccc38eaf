package taint

import (
	"slices"

	"secaudit/internal/code/ir"
)

// Loops run up to maxPasses times, for data to travel from one turn to the next, and only once below maxRepeatDepth.
const (
	maxPasses      = 3
	maxRepeatDepth = 3
)

func (f *frame) loop(n *ir.Node, label string) {
	var head, after junction
	var collection *value
	if n.Op == ir.Each {
		collection = f.eval(n.Kid(1))
	}
	f.loopDepth++
	f.forgetConstants(n)
	f.arrive(&head)
	var tested []clearing
	before := f.state.cleared
	for pass := 1; ; pass++ {
		var again junction
		head.watched, head.pruned, f.filled = true, f.pruned, false
		f.exits = append(f.exits, exit{label: label, breaks: &after, again: &again})
		if n.Op == ir.Each {
			f.turnOfEach(n, collection, &again, &after)
		} else {
			f.turnOfLoop(n, &again, &after)
		}
		f.popExit()
		tested = f.testedInEachTurn(n, collection, before)
		grew := f.arrive(&head) || f.filled && pass == 1
		if f.state = head.joined; !grew || pass == maxPasses || f.loopDepth > maxRepeatDepth {
			break
		}
		f.state = f.fork()
		head.joined = f.fork()
	}
	f.loopDepth--
	f.state.dead = true
	f.resume(&after)
	f.clear(tested)
}

func (f *frame) turnOfEach(n *ir.Node, collection *value, again, after *junction) {
	// Code that walks a list in order to test its elements relies on there being some.
	if length, _ := f.length(collection); length == 0 && (collection.known.kind != wholeText || collection.known.text == "" || collection.known.soft) {
		f.arrive(after)
	}
	f.assign(n.Kid(0), f.element(collection), nil)
	if n.Kid(0) == nil && n.Kid(3) != nil {
		// A loop with one variable may be over a channel, which gives its elements where a map gives its keys.
		f.assign(n.Kid(3), f.derived(0, f.newValue(value{taints: collection.taints}), f.keys(collection)), nil)
	} else if n.Kid(3) != nil {
		f.assign(n.Kid(3), f.keys(collection), nil)
	}
	walked, walker := f.walked, f.walker
	f.walked, f.walker = collection, n.Kid(0)
	f.eval(n.Kid(2))
	f.walked, f.walker = walked, walker
	f.resume(again)
	f.arrive(after)
}

// choices lists the elements of an argument that is a list. The innermost loop's variable stands for all the elements
// or characters that it walks, since a filter in the loop applies each in turn.
func (f *frame) choices(a argument) []*value {
	if !a.node.Is(ir.Name) || !f.walker.Is(ir.Name) || a.node.Text != f.walker.Text || a.value.known.whole() || len(a.value.objects) > 0 {
		items, _ := f.items(a.value)
		return items
	}
	items, _ := f.items(f.walked)
	if f.walked.known.kind == wholeText {
		for _, char := range f.walked.known.text {
			items = append(items, f.constantValue(wholeText, string(char)))
		}
	}
	return items
}

// constantInTurn is a value's constant or, for the variable of a loop over constants, one of those.
func (f *frame) constantInTurn(v *value, n *ir.Node) constant {
	if len(v.taints)+len(v.objects) == 0 {
		if all := f.choices(argument{value: v, node: n}); len(all) > 0 && !slices.ContainsFunc(all, func(v *value) bool { return !v.known.whole() }) {
			return all[0].known
		}
	}
	return v.known
}

func (f *frame) turnOfLoop(n *ir.Node, again, after *junction) {
	check := func() {
		if n.Kid(0) == nil {
			return
		}
		defer func(pruned int) { f.pruned = pruned }(f.pruned)
		condition := f.condition(n.Kid(0))
		if !n.Kid(0).Is(ir.Bool) && !n.Kid(0).Is(ir.Number) && !condition.cannotBe(true) {
			condition = f.softened(condition)
		}
		other := f.fork()
		f.assume(condition, false)
		f.arrive(after)
		f.state = other
		f.assume(condition, true)
	}
	if n.Flags&ir.BodyFirst == 0 {
		check()
	}
	f.eval(n.Kid(1))
	f.resume(again)
	f.eval(n.Kid(2))
	if n.Flags&ir.BodyFirst != 0 {
		check()
	} else if n.Kid(0) != nil && !n.Kid(0).Is(ir.Bool) && !n.Kid(0).Is(ir.Number) {
		f.arrive(after)
	}
}

// forgetConstants drops what is known of the numbers and flags that a loop assigns to, since it holds for one turn only.
func (f *frame) forgetConstants(loop *ir.Node) {
	if f.loopDepth > 1 {
		loop = &ir.Node{Kids: loop.Kids[min(2, len(loop.Kids)):]}
		if f.loopDepth > maxRepeatDepth {
			return
		}
	}
	loop.Walk(func(n *ir.Node) {
		if n.Op != ir.Assign || !n.Kid(0).Is(ir.Name) {
			return
		}
		if variable := f.fn.File.Var(n.Kids[0]); variable != nil && variable.Func == f.fn.Func {
			if v := f.variable(variable); v.known.kind >= number {
				v = f.clone(v)
				v.known = constant{}
				f.setVariable(variable, v)
			}
		}
	})
}
