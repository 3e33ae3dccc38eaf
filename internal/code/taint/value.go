package taint

import (
	"slices"

	"secaudit/internal/code/link"
	"secaudit/internal/code/model"
	"secaudit/internal/code/routes"
)

// A value is what is known of an expression: every list in it holds alternatives. It never changes once it is made.
type value struct {
	shapes  []shape
	objects []*object
	taints  []taint
	known   constant
	// test says what the value's being true or false vouches for.
	test *test
	// mixed says that the value was joined from different ones, so that no single alternative is certain.
	mixed bool
	// weak marks a stored value that may not have been stored, so that what was there before counts too.
	weak bool
	// vague says that text of unknown origin was joined into the value.
	vague bool
	// kept says that no part of the value lies in the arena.
	kept bool
}

// unknown is a value of which nothing is known. A nil value is one that is absent.
var unknown = &value{kept: true}

// Bounds on the alternatives in one value. They keep the cost of an operation constant.
const (
	maxShapes  = 24
	maxObjects = 8
	maxTaints  = 16
)

// A shape says what a value is, as opposed to where its data came from.
type shape interface{ isShape() }

type (
	// A symbol is something outside the project.
	symbol struct{ *model.Symbol }
	// An instance is an object of one of the project's classes.
	instance struct{ *class }
	// A method is a function that has been read from a receiver, which its value holds under thisKey.
	method struct{ *function }
	module struct{ *link.Module }
	group  struct{ *routes.Group }
)

func (symbol) isShape()    {}
func (module) isShape()    {}
func (group) isShape()     {}
func (*function) isShape() {}
func (*class) isShape()    {}

func isA[Kind shape](s shape) bool {
	_, ok := s.(Kind)
	return ok
}

func (m *arena) newValue(v value) *value {
	made := m.values.one()
	*made = v
	return made
}

func (m *arena) shaped(shapes ...shape) *value {
	v := m.values.one()
	v.shapes = m.shapes.copy(shapes)
	return v
}

// keptShapes is shaped for a value that outlives the arena's regions.
func keptShapes(shapes ...shape) *value { return &value{shapes: shapes, kept: true} }

func (m *arena) holding(o *object, shapes ...shape) *value {
	v := m.shaped(shapes...)
	v.objects = m.references.take(1)
	v.objects[0] = o
	return v
}

func orUnknown(v *value) *value {
	if v == nil {
		return unknown
	}
	return v
}

func (m *arena) clone(v *value) *value {
	c := m.values.one()
	*c = *v
	c.kept = false
	return c
}

// withShapes adds shapes to the value.
func (m *arena) withShapes(v *value, shapes []shape) *value {
	all := unionIn(&m.shapes, v.shapes, shapes, maxShapes)
	if len(all) == len(v.shapes) {
		return v
	}
	c := m.clone(v)
	c.shapes = all
	return c
}

// withTaints adds taints to the value.
func (m *arena) withTaints(v *value, taints []taint) *value {
	if len(taints) == 0 {
		return v
	}
	c := m.clone(v)
	c.taints = m.mergeTaints(v.taints, taints)
	return c
}

// mapTaints changes each of the value's own taints.
func (m *arena) mapTaints(v *value, change func(*taint)) *value {
	if len(v.taints) == 0 {
		return v
	}
	c := m.clone(v)
	c.taints = m.taints.copy(v.taints)
	for i := range c.taints {
		change(&c.taints[i])
	}
	return c
}

// softened keeps the value's constant for matching, but not for deciding a branch.
func (m *arena) softened(v *value) *value {
	if v.known.kind == notConstant || v.known.soft {
		return v
	}
	c := m.clone(v)
	c.known.soft = true
	return c
}

// callable reports whether the value may be one of the project's functions.
func (v *value) callable() bool {
	return slices.ContainsFunc(v.shapes, isCallable)
}

func isCallable(s shape) bool { return functionOf(s) != nil }

func functionOf(s shape) *function {
	switch s := s.(type) {
	case *function:
		return s
	case method:
		return s.function
	}
	return nil
}

func (v *value) liveData() (count int) {
	for _, t := range v.taints {
		if t.live() {
			count++
		}
	}
	return count
}

// places counts the objects and inputs that a write to one of the value's fields would change.
func (v *value) places() int {
	count := len(v.objects)
	for _, t := range v.taints {
		if t.exact() {
			count++
		}
	}
	return count
}

// unexplained reports whether some of the value is neither constant nor followed from a source.
func (v *value) unexplained() bool {
	return v.vague || v.known.kind == notConstant && !slices.ContainsFunc(v.taints, taint.live)
}

// join gives a value that covers both. Either may be nil.
func (m *arena) join(a, b *value) *value {
	if a == nil || a == b {
		return b
	}
	if b == nil {
		return a
	}
	j := value{
		shapes:  unionIn(&m.shapes, a.shapes, b.shapes, maxShapes),
		objects: unionIn(&m.references, a.objects, b.objects, maxObjects),
		taints:  m.mergeTaints(a.taints, b.taints),
		known:   joinConstants(a.known, b.known),
		test:    joinTests(a, b),
		weak:    a.weak || b.weak,
		vague:   a.unexplained() || b.unexplained(),
	}
	j.mixed = a.mixed || b.mixed || j.places() != a.places() || j.places() != b.places() || a.known != b.known
	if j.known == a.known && j.test == a.test && j.weak == a.weak && j.mixed == a.mixed && j.vague == a.unexplained() &&
		len(j.shapes) == len(a.shapes) && len(j.objects) == len(a.objects) && slices.Equal(j.taints, a.taints) {
		return a
	}
	return m.newValue(j)
}
