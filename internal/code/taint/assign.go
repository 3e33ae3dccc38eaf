package taint

import (
	"slices"
	"strconv"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
)

// assign stores a value in a target, which may be nil or a pattern. source is the value's node, if it has one.
func (f *frame) assign(target *ir.Node, v *value, source *ir.Node) {
	if target == nil || f.state.dead {
		return
	}
	switch target.Op {
	case ir.Name:
		f.noteComputation(target, v, source)
		f.assignName(target, v, source)
	case ir.Member:
		f.assignMember(target, f.eval(target.Kids[0]), target.Text, argument{value: v, node: source})
	case ir.Index:
		f.assignEntry(target, argument{value: v, node: source})
	case ir.List:
		if target.Flags&ir.Results != 0 {
			f.assignResults(target, v)
			return
		}
		for i, kid := range target.Kids {
			if kid.Is(ir.Spread) {
				f.assign(kid.Kid(0), f.rest(v, i), nil)
			} else {
				f.assign(kid, f.entry(v, strconv.Itoa(i), target), nil)
			}
		}
	case ir.Object:
		for _, kid := range target.Kids {
			if kid.Is(ir.Pair) {
				f.assign(kid.Kid(1), f.entry(v, f.keyOf(v, f.eval(kid.Kid(0))), kid), nil)
			} else {
				f.assign(kid.Kid(0), v, nil)
			}
		}
	case ir.Or:
		if fallback := f.eval(target.Kid(1)); v.known.kind == notConstant || v.known.kind == null {
			v = f.join(v, fallback)
		}
		f.assign(target.Kid(0), v, nil)
	case ir.Cast, ir.Ref:
		f.assign(target.Kid(0), v, source)
	}
}

// rest is a list of a list's elements from a position on.
func (f *frame) rest(list *value, from int) *value {
	items, known := f.items(list)
	if !known {
		return f.listOf(f.element(list))
	}
	rest := f.newList()
	for _, item := range items[min(from, len(items)):] {
		f.push(rest, item)
	}
	return rest
}

func (f *frame) assignEntry(target *ir.Node, assigned argument) {
	base := f.eval(target.Kid(0))
	if target.Kid(1) == nil {
		f.push(f.mutable(target.Kid(0), base), assigned.value)
		return
	}
	computed := f.eval(target.Kid(1))
	if key := f.keyOf(base, computed); key != anyKey {
		f.assignMember(target, base, key, assigned)
		return
	}
	if set := f.operators.set; set.Rules != nil {
		f.observe(&call{node: f.at, event: check.OnCall, receiver: argument{value: base, node: target.Kid(0)},
			arguments: []argument{{value: computed, node: target.Kid(1)}, assigned}, symbols: []shape{symbol{set}}})
	}
	f.writeComputed(f.mutable(target.Kid(0), base), computed, assigned.value)
}

// rebind stores a value in a place again, without that counting as an assignment in the program.
func (f *frame) rebind(place *ir.Node, v *value) {
	if place.Op == ir.Name {
		if variable := f.fn.File.Var(place); variable != nil {
			v = f.declared(variable, v)
		}
		f.setName(place, v)
		return
	}
	base, key := f.eval(place.Kids[0]), place.Text
	if place.Op == ir.Index {
		key = f.keyOf(base, f.eval(place.Kid(1)))
	}
	f.write(f.mutable(place.Kids[0], base), key, v, true)
}

func (f *frame) assignName(target *ir.Node, v *value, source *ir.Node) {
	assigned := argument{value: v, node: source}
	variable := f.fn.File.Var(target)
	if variable == nil {
		if owner := f.memberOwner(target.Text); owner != nil {
			f.assignMember(target, owner, target.Text, assigned)
			return
		}
	} else if variable.Global() {
		f.operation(f.model.Ruled(f.unit(f.fn.File).symbol, target.Text), check.OnAssign, f.at, assigned)
	}
	f.operation(f.model.Ruled(f.operators.variable, target.Text), check.OnAssign, f.at, assigned)
	v = f.named(target.Text, v, target)
	if variable != nil {
		v = f.declared(variable, v)
	}
	f.setName(target, v)
}

// named applies the sources and sanitizers that go by a variable's name.
func (f *frame) named(name string, v *value, n *ir.Node) *value {
	s := f.model.Ruled(f.operators.variable, name)
	if s.Rules == nil || len(s.Rules.Sources)+len(s.Rules.Sanitizers) == 0 {
		return v
	}
	return f.qualify(v, &call{node: n, event: check.OnAssign, name: name, symbols: []shape{symbol{s}}, arguments: []argument{{value: v}}})
}

func (f *frame) setName(target *ir.Node, v *value) {
	file := f.fn.File
	variable := file.Var(target)
	if variable == nil {
		if owner := f.memberOwner(target.Text); owner != nil {
			f.write(owner, target.Text, v, true)
			return
		}
		variable = f.modules.Module(file.Module).Lookup(target.Text, file)
	}
	if variable != nil {
		f.setVariable(variable, v)
	} else if f.globals != nil {
		f.store(&f.globals.record, target.Text, v)
	}
}

func (f *frame) setVariable(variable *ir.Var, v *value) {
	switch {
	case variable.Global():
		globals := f.globalsOf(variable.Func.File)
		if f.write(f.holding(globals), variable.Name, v, true); variable.Open && globals == f.globals && f.holdsData(v) {
			f.publish(globals, variable.Name, v) // the top level may exit before its end
		}
	case variable.Captured || variable.Func != f.fn.Func:
		if env := f.envOf(variable.Func); env != nil {
			f.write(env, variable.Name, v, true)
		}
	case !f.scratch:
		f.set(&f.state, variable.Slot, v)
	}
}

func (f *frame) assignMember(target *ir.Node, base *value, name string, assigned argument) {
	symbols, typed := f.memberSymbols(base, name, target)
	if !typed {
		f.want(base, wantSymbol)
	}
	receiver := argument{value: base, node: target.Kid(0)}
	if slices.ContainsFunc(symbols, hasRules) {
		f.observe(&call{node: f.at, event: check.OnAssign, name: name, receiver: receiver, arguments: []argument{assigned}, symbols: symbols})
	}
	for _, s := range base.shapes {
		switch s := s.(type) {
		case instance:
			m := s.member(f.program, name)
			for _, overload := range m.overloads() {
				if fn := functionOf(overload); fn.Kind == ir.Setter {
					f.callFunction(fn, nil, &call{node: f.at, receiver: receiver, arguments: []argument{assigned}}, true)
					return
				}
			}
			if m.field != nil && f.fn.File.ImplicitMembers && m.field.Value != nil {
				f.write(f.holding(m.owner.statics(f.program)), name, assigned.value, true)
			}
		case *class:
			if owner := s.member(f.program, name).owner; owner != nil {
				s = owner
			}
			f.write(f.holding(s.statics(f.program)), name, assigned.value, true)
			return
		case *function:
			f.write(f.holding(s.properties()), name, assigned.value, true)
			return
		case module:
			if v := s.Lookup(name, f.fn.File); v != nil {
				f.setVariable(v, assigned.value)
			}
			return
		}
	}
	f.write(f.mutable(target.Kid(0), base), name, assigned.value, true)
}
