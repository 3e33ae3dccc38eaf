package taint

import (
	"strings"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
)

func (f *frame) binary(n *ir.Node) *value {
	left, right := f.eval(n.Kid(0)), f.eval(n.Kid(1))
	switch n.Text {
	case "==":
		return f.equal(n, left, right)
	case "!=":
		return f.negated(f.equal(n, left, right))
	}
	if left.known.kind == number && right.known.kind == number {
		folded := f.fold(n.Text, left.known.text, right.known.text)
		if left.known.soft || right.known.soft {
			return f.softened(folded)
		}
		return folded
	}
	switch n.Text {
	case "<", ">", "<=", ">=", "instanceof":
		f.wantForPrecision(left)
		f.raiseOperator(f.operators.test, n, left)
		return unknown
	case "+":
		return f.add(n, left, right)
	case "&":
		if both := (*test)(nil).with(true, append(left.test.side(true), right.test.side(true)...)...); both != nil {
			return f.newValue(value{test: both}) // results of tests that are gathered as in ok &= test(x)
		}
	case "%":
		items, known := f.items(right)
		if !known {
			items = []*value{right}
		}
		return f.format(n, left, items, right)
	}
	// An overloaded operator, as on paths and queries, usually gives its left operand's type.
	return f.withShapes(f.derived(0, left, right), left.shapes)
}

func (f *frame) add(n *ir.Node, left, right *value) *value {
	_, leftIsList := f.length(left)
	if _, rightIsList := f.length(right); !leftIsList && !rightIsList || left.known.isText() || right.known.isText() {
		return f.concat(n, left, right)
	}
	list := f.newList()
	f.pushAll(list, left)
	f.pushAll(list, right)
	return list
}

// equal compares two values. Data that equals a constant is harmless.
func (f *frame) equal(n *ir.Node, left, right *value) *value {
	a, b := left.known, right.known
	comparison := f.operation(f.operators.equal, check.OnCall, n, argument{value: left, node: n.Kid(0)}, argument{value: right, node: n.Kid(1)})
	if a.whole() && b.whole() && !a.soft && !b.soft && (a.kind == b.kind || a.kind == null && b.text != "" || b.kind == null && a.text != "") &&
		(a.kind == b.kind || a.kind != boolean && b.kind != boolean) {
		return f.booleanValue(a.kind == b.kind && a.text == b.text)
	}
	if a.cannotStart(b) || b.cannotStart(a) {
		return f.booleanValue(false)
	}
	a, b = f.constantInTurn(left, n.Kid(0)), f.constantInTurn(right, n.Kid(1))
	subject, subjectNode, other := left, n.Kid(0), b
	if a.whole() {
		subject, subjectNode, other = right, n.Kid(1), a
	}
	var outcome *test
	if other.whole() {
		if f.wantForPrecision(subject); f.summary.live.any() && f.isSwitch(subjectNode, ir.String) {
			f.want(subject, wantConstant)
		}
		// Comparing a test's result with a constant tells which way it went.
		switch holds, _ := (constant{kind: other.kind, text: other.text}).truth(); {
		case subject.test != nil && (!holds || other.text == "-1"):
			outcome = f.negated(subject).test
		case subject.test != nil:
			outcome = subject.test
		}
		outcome = outcome.with(true, f.vouch(subjectNode, subject, f.model.AllKinds)...)
	}
	if outcome == nil {
		return f.applyTests(unknown, &comparison)
	}
	return f.applyTests(f.newValue(value{test: outcome}), &comparison)
}

// cannotStart reports whether the known start of a partial text rules out a whole one.
func (c constant) cannotStart(whole constant) bool {
	if c.kind != partialText || whole.kind != wholeText || c.soft || whole.soft {
		return false
	}
	start, _, _ := strings.Cut(c.text, hole)
	return !strings.HasPrefix(whole.text, start)
}

// logical evaluates And and Or, whose right operand runs only if the left one does not settle the result.
func (f *frame) logical(n *ir.Node) *value {
	goesOn := n.Op == ir.And
	left := f.condition(n.Kid(0))
	if holds, certain := left.known.truth(); certain && holds != goesOn {
		return left
	} else if certain {
		return f.condition(n.Kid(1))
	}
	var after junction
	other := f.fork()
	f.assume(left, !goesOn)
	f.arrive(&after)
	f.state = other
	f.assume(left, goesOn)
	right := f.condition(n.Kid(1))
	leaves := f.state.dead
	f.resume(&after)
	if leaves {
		return left
	}

	result := f.clone(right)
	if !goesOn {
		result = f.clone(f.join(left, right))
		if left.known.kind == notConstant && len(left.taints) == 0 && right.known.whole() {
			result.known = f.softened(right).known // a default stands in for a setting that is not known
		}
	} else {
		result.known, result.mixed = constant{}, true
		if holds, certain := right.known.truth(); certain && !holds {
			result.known = right.known
		}
	}
	// One outcome needs both operands, and the other either.
	result.test = (*test)(nil).with(goesOn, append(left.test.side(goesOn), right.test.side(goesOn)...)...).
		with(!goesOn, commonClearings(left.test.side(!goesOn), append(left.test.side(goesOn), right.test.side(!goesOn)...))...)
	return result
}

func (m *arena) negated(v *value) *value {
	if holds, certain := v.known.truth(); certain {
		return m.booleanValue(!holds)
	}
	if v.test == nil {
		return unknown
	}
	return m.newValue(value{test: &test{whenTrue: v.test.whenFalse, whenFalse: v.test.whenTrue}})
}
