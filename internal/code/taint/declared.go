package taint

import (
	"slices"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
)

func (f *frame) declared(v *ir.Var, held *value) *value {
	if v.Type == nil {
		return held
	}
	return f.typed(held, f.typeOfVariable(v))
}

// typeOfVariable spares the variables of the function at hand a search among all types.
func (f *frame) typeOfVariable(v *ir.Var) *declaredType {
	fn := f.fn
	if v.Func != fn.Func {
		return f.typeOf(f.function(v.Func), v.Type)
	}
	if fn.types == nil {
		fn.types = make([]*declaredType, fn.Slots)
	}
	if fn.types[v.Slot] == nil {
		fn.types[v.Slot] = f.typeOf(fn, v.Type)
	}
	return fn.types[v.Slot]
}

// A declaredType is what a declaration says of a value.
type declaredType struct {
	shapes []shape
	// rules holds the type's symbols that have rules.
	rules []shape
}

// A typeKey is a type's node or, since most are a name that a file repeats, the name's variable, or the name in its class.
type typeKey struct {
	node     *ir.Node
	class    *class
	variable int32
	name     string
}

func (p *program) typeOf(within *function, n *ir.Node) *declaredType {
	return p.typeIn(within, within.class, n)
}

func (p *program) typeIn(within *function, c *class, n *ir.Node) *declaredType {
	key, u := typeKey{node: n}, within.unit
	if n.Is(ir.Name) && n.Index >= 0 {
		key = typeKey{variable: n.Index}
	} else if n.Is(ir.Name) {
		key = typeKey{class: c, name: n.Text}
	}
	t := u.types[key]
	if t != nil {
		return t
	}
	t = &declaredType{}
	if u.types == nil {
		u.types = map[typeKey]*declaredType{}
	}
	u.types[key] = t
	for _, s := range p.static(within, c, n).shapes {
		named := s
		switch s := s.(type) {
		case *class:
			t.shapes, named = append(t.shapes, instance{s}), symbol{s.symbol}
			for _, base := range s.libraryBases(p) {
				if base.Rules != nil && len(base.Rules.Sanitizers) > 0 {
					t.rules = append(t.rules, base) // an enum
				}
			}
		case symbol:
			t.shapes = append(t.shapes, s)
		}
		if s, ok := named.(symbol); ok && s.Rules != nil {
			t.rules = append(t.rules, s)
		}
	}
	return t
}

// typed adds a declared type to a value. A class that the value is known to have says more than one that is declared.
func (f *frame) typed(v *value, t *declaredType) *value {
	if len(t.rules) > 0 && len(v.taints) > 0 {
		v = f.sanitize(v, &call{node: f.at, event: check.OnRead, symbols: t.rules})
	}
	if len(t.shapes) == 0 {
		return v
	}
	if _, isClass := t.shapes[0].(instance); isClass && (v.callable() || slices.ContainsFunc(v.shapes, isA[instance])) {
		return v
	}
	if slices.ContainsFunc(v.shapes, isIdle) {
		v = f.clone(v)
		v.shapes = slices.DeleteFunc(slices.Clone(v.shapes), isIdle)
	}
	return f.withShapes(v, t.shapes)
}

// isIdle reports whether a shape is a symbol on which no rule depends.
func isIdle(s shape) bool {
	sym, ok := s.(symbol)
	return ok && !sym.Telling
}
