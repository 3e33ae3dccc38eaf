package taint

import (
	"slices"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/model"
)

// A clearing says that an input, or whatever a variable held when it was tested, is safe for some kinds.
type clearing struct {
	from     *input
	variable *ir.Var
	held     *value
	kinds    model.Kinds
}

// A test holds what each outcome of a condition vouches for.
type test struct{ whenTrue, whenFalse []clearing }

// maxClearings bounds the clearings in force. The oldest give way.
const maxClearings = 48

func (t *test) side(outcome bool) []clearing {
	switch {
	case t == nil:
		return nil
	case outcome:
		return slices.Clip(t.whenTrue)
	}
	return slices.Clip(t.whenFalse)
}

// with adds to what one outcome vouches for.
func (t *test) with(outcome bool, more ...clearing) *test {
	if len(more) == 0 {
		return t
	}
	all := addClearings(t.side(outcome), more)
	if outcome {
		return &test{all, t.side(false)}
	}
	return &test{t.side(true), all}
}

func addClearings(to, more []clearing) []clearing {
	to = union(to, more, len(to)+len(more))
	return to[max(len(to)-maxClearings, 0):]
}

func commonClearings(a, b []clearing) (common []clearing) {
	for _, c := range a {
		var kinds model.Kinds
		for _, other := range b {
			if other.from == c.from && other.variable == c.variable {
				kinds |= other.kinds
			}
		}
		if c.kinds &= kinds; c.kinds != 0 {
			common = append(common, c)
		}
	}
	return common
}

// joinTests keeps what both values vouch for. A value that cannot have an outcome does not weaken it.
func joinTests(a, b *value) *test {
	if a.test == b.test {
		return a.test
	}
	var both *test
	for _, outcome := range []bool{true, false} {
		switch {
		case a.cannotBe(outcome):
			both = both.with(outcome, b.test.side(outcome)...)
		case b.cannotBe(outcome):
			both = both.with(outcome, a.test.side(outcome)...)
		default:
			both = both.with(outcome, commonClearings(a.test.side(outcome), b.test.side(outcome))...)
		}
	}
	return both
}

func (v *value) cannotBe(outcome bool) bool {
	holds, certain := v.known.truth()
	return certain && holds != outcome
}

// vouch lists the clearings that make a tested value safe. A test for every kind speaks only for the value itself. One
// for certain kinds, such as a test of an address's host, speaks for the data that the value was computed from.
func (f *frame) vouch(n *ir.Node, v *value, kinds model.Kinds) (clearings []clearing) {
	computed := false
	for _, t := range v.taints {
		switch {
		case t.clean&kinds == kinds || !t.live():
		case t.from.role == fromCell:
			computed = true // another function may change the shared place, but not a variable's copy of it
		case t.exact() && !slices.ContainsFunc(v.taints, t.alsoComputed) || kinds != f.model.AllKinds:
			clearings = append(clearings, clearing{from: t.from, kinds: kinds})
		default:
			computed = true
		}
	}
	if n.Is(ir.Assign) {
		n = n.Kids[0]
	}
	if computed && n.Is(ir.Name) {
		if variable := f.fn.File.Var(n); variable != nil {
			clearings = append(clearings, clearing{variable: variable, held: f.variable(variable), kinds: kinds})
		}
	}
	return clearings
}

// vouchParts screens the data that was joined into a text, since a test of the whole likely limits each part.
func (f *frame) vouchParts(text *value) []clearing {
	if !slices.ContainsFunc(text.taints, func(t taint) bool { return t.flags&joined != 0 }) {
		return nil
	}
	return f.vouch(nil, text, f.model.Screened)
}

// alsoComputed reports whether another taint of a value says that it may be only computed from the same data.
func (t taint) alsoComputed(other taint) bool {
	return other.from.within(t.from) && (other.from != t.from || !other.exact())
}

// condition evaluates a node whose truth matters. A value that is false holds no data.
func (f *frame) condition(n *ir.Node) *value {
	v := f.eval(n)
	if len(v.taints) == 0 && len(v.shapes) == 0 {
		return v
	}
	f.raiseOperator(f.operators.test, n, v)
	if f.wantForPrecision(v); f.isSwitch(n, ir.Bool) {
		f.want(v, wantConstant)
	}
	if empty := f.vouch(n, v, f.model.AllKinds); len(empty) > 0 {
		v = f.clone(v)
		v.test = v.test.with(false, empty...)
	}
	return v
}

// isSwitch reports whether a node reads a parameter whose default is a kind of constant, such as one that turns escaping off.
func (f *frame) isSwitch(n *ir.Node, literal ir.Op) bool {
	return n.Is(ir.Name) && slices.ContainsFunc(f.fn.Params, func(p ir.Param) bool {
		return p.Default.Is(literal) && p.Var == f.fn.File.Var(n)
	})
}

// assume narrows the state to one outcome of a condition.
func (f *frame) assume(condition *value, outcome bool) {
	if condition.cannotBe(outcome) {
		f.state.dead = true
		f.pruned++
		return
	}
	f.clear(condition.test.side(outcome))
}

func (f *frame) clear(clearings []clearing) {
	for _, c := range clearings {
		if c.variable == nil {
			c.kinds |= f.byElimination(c)
			f.state.cleared = addClearings(f.state.cleared, []clearing{c})
		} else if now := f.variable(c.variable); slices.EqualFunc(now.taints, c.held.taints, sameData) {
			f.setVariable(c.variable, f.cleaned(now, c.kinds))
		}
	}
}

// byElimination is every kind for an input that is now known to be neither a text nor a collection, and otherwise none.
func (f *frame) byElimination(c clearing) model.Kinds {
	if c.kinds&f.model.NotData == 0 {
		return 0
	}
	for _, earlier := range f.state.cleared {
		if earlier.from == c.from && (earlier.kinds|c.kinds)&f.model.NotData == f.model.NotData {
			return f.model.AllKinds
		}
	}
	return 0
}

func sameData(a, b taint) bool { return a.from == b.from && a.step == b.step }

// settle applies clearings to a value, which may be nil.
func (m *arena) settle(v *value, cleared []clearing) *value {
	if v == nil || len(cleared) == 0 {
		return v
	}
	if !slices.ContainsFunc(v.taints, func(t taint) bool { return safety(t, cleared) != t.clean }) {
		return v
	}
	return m.mapTaints(v, func(t *taint) { t.clean = safety(*t, cleared) })
}

// settled applies the clearings in force to a value, which may be nil.
func (f *frame) settled(v *value) *value { return f.settle(v, f.state.cleared) }

func safety(t taint, cleared []clearing) model.Kinds {
	for _, c := range cleared {
		if t.from.within(c.from) {
			t.clean |= c.kinds
		}
	}
	return t.clean
}
