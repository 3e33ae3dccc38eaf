package taint

import (
	"slices"

	"secaudit/internal/code/ir"
)

// member reads a field or a method of a value.
func (f *frame) member(base *value, name string, n *ir.Node) *value {
	v := f.lookup(base, name, n)
	if slices.ContainsFunc(v.shapes, isA[method]) {
		v = f.bindMethods(v, base, n)
	}
	return f.settled(f.read(v, base, n))
}

// bindMethods runs a getter, and ties any other method to its receiver.
func (f *frame) bindMethods(v, receiver *value, n *ir.Node) *value {
	for _, s := range v.shapes {
		if m, ok := s.(method); ok && m.Kind == ir.Getter {
			return f.callFunction(m.function, nil, &call{node: n, receiver: argument{value: receiver}}, true)
		}
	}
	holder := f.newObject()
	holder.hidden = true
	f.store(&holder.record, thisKey, receiver)
	return f.holding(holder, v.shapes...)
}

// lookup finds a member without running anything. n is the Member, whose object's name hints at an unknown type.
func (f *frame) lookup(base *value, name string, n *ir.Node) *value {
	data := f.field(base, name)
	symbols, typed := f.memberSymbols(base, name, n)
	if !typed && len(f.fn.File.Templates) > 0 {
		// A template declares no types, so only its caller can say that a field is a number.
		f.want(base, wantSymbol|wantInstance)
	} else if !typed {
		f.want(base, wantSymbol)
	}
	for _, s := range base.shapes {
		switch s := s.(type) {
		case instance:
			data = f.instanceMember(s.class, name, data)
		case *class:
			data = f.join(data, f.staticMember(s, name))
		case module:
			data = f.join(data, f.moduleMember(s.Module, name))
		case *function:
			data = f.join(data, f.objectField(s.properties(), name))
		}
	}
	if data == nil {
		return f.shaped(symbols...)
	}
	if len(data.shapes) > 0 && !slices.ContainsFunc(symbols, hasRules) && !slices.ContainsFunc(symbols, isTelling) {
		return data
	}
	return f.withShapes(data, symbols)
}

func hasRules(s shape) bool {
	sym, ok := s.(symbol)
	return ok && sym.Rules != nil
}

func isTelling(s shape) bool {
	sym, ok := s.(symbol)
	return ok && sym.Telling
}

// memberSymbols lists the symbols that a member of a value has. typed is false if they are only guessed.
func (f *frame) memberSymbols(base *value, name string, n *ir.Node) (symbols []shape, typed bool) {
	add := func(owner symbol) {
		if member := (symbol{f.model.Member(owner.Symbol, name)}); len(symbols) < maxShapes/3 && !slices.Contains(symbols, shape(member)) {
			symbols = f.shapes.append(symbols, member)
		}
	}
	known := false
	for _, s := range base.shapes {
		switch s := s.(type) {
		case symbol:
			add(s)
			typed, known = typed || !s.Guess, known || s.Known && !s.Guess
		case instance, *class:
			c := classOf(s)
			m := c.member(f.program, name)
			if typed = true; !m.defined {
				for _, inherited := range c.libraryBases(f.program) {
					add(inherited)
				}
			} else {
				known = true
			}
			if m.ruled {
				add(symbol{c.symbol})
			}
		case module:
			typed, known = true, true
		}
	}
	if known {
		return symbols, typed
	}
	hint := "?"
	if object := n.Kid(0); (object.Is(ir.Name) || object.Is(ir.Member)) && (len(base.objects) == 0 || len(base.shapes)+len(base.taints) > 0) {
		hint = object.Text
	}
	if guess := f.model.Guessed(hint); len(symbols) == 0 || guess.Telling && n.Kid(0).Is(ir.Name) || guess.Telling && !guess.Known {
		add(symbol{guess})
	}
	return symbols, typed
}

func classOf(s shape) *class {
	switch s := s.(type) {
	case instance:
		return s.class
	case *class:
		return s
	}
	return nil
}

// instanceMember adds what a class says of a member to the data that an instance holds there, which may be nil.
func (f *frame) instanceMember(c *class, name string, data *value) *value {
	m := c.member(f.program, name)
	if m.methods != nil && m.field == nil {
		if data != nil && data.callable() {
			return data
		}
		return m.methods
	}
	if data == nil || data.fromOutside() {
		if assigned := c.assigned(f.program, name); assigned != nil {
			data = f.enrich(data, assigned)
		}
		if m.field != nil && m.field.Value != nil {
			data = f.enrich(data, f.classField(m))
		}
	}
	return f.typedAs(m, data)
}

// fromOutside reports whether a value may be a field that this frame has not written.
func (v *value) fromOutside() bool {
	return slices.ContainsFunc(v.taints, func(t taint) bool { return t.from.role == fromCell || t.from.role == fromCaller && t.step == nil })
}

// enrich adds what a field usually holds to an input that stands for it.
func (m *arena) enrich(data, usual *value) *value {
	if data == nil {
		return usual
	}
	if len(data.shapes) > 0 && len(data.taints) > 0 && data.taints[0].from.given != nil {
		return data
	}
	both := m.clone(m.join(data, usual))
	if both.known.kind == notConstant && data.known.kind == notConstant {
		both.known = m.softened(usual).known
	}
	return both
}

// staticMember is a member that is read from the class itself.
func (f *frame) staticMember(c *class, name string) *value {
	switch m := c.member(f.program, name); {
	case m.field != nil:
		return f.typedAs(m, f.classField(m))
	case m.methods != nil:
		return m.methods
	}
	return f.objectField(c.statics(f.program), name)
}

func (f *frame) classField(m *classMember) *value {
	c, field, name := m.owner, m.field, m.field.Name
	if field.Value.Is(ir.ClassDef) {
		return f.classValue(f.class(c.File.Classes[field.Value.Index]))
	}
	statics := c.statics(f.program)
	v := orUnknown(f.objectField(statics, name))
	if field.Constant || v.callable() {
		return v
	}
	return f.withTaints(v, f.cellTaints(statics, name))
}

// anyMember is any function of a module or a class, for code that picks one by a computed name.
func (f *frame) anyMember(base *value) *value {
	var shapes []shape
	for _, s := range base.shapes {
		if m, ok := s.(module); ok && len(m.Files) == 1 {
			for _, v := range m.Files[0].Vars {
				if v.Global() && v.Definition.Is(ir.Function) {
					shapes = append(shapes, f.function(m.Files[0].Funcs[v.Definition.Index]))
				}
			}
		}
	}
	if len(shapes) == 0 {
		return nil
	}
	return f.shaped(shapes[:min(len(shapes), maxShapes)]...)
}

// memberOwner is the receiver or the class whose member a bare name means, or nil.
func (f *frame) memberOwner(name string) *value {
	if !f.fn.File.ImplicitMembers && f.initialising == nil {
		return nil
	}
	c := f.initialising
	if c == nil {
		c = f.fn.class
	}
	for ; c != nil; c = c.outer(f.program) {
		m := c.member(f.program, name)
		if !m.exists() {
			continue
		}
		if m.field == nil || m.field.Value == nil {
			if receiver := f.receiverOf(c); receiver != nil {
				return receiver
			}
		}
		return c.value
	}
	return nil
}

// receiverOf is the instance of a class that the current code runs on, or nil. With a nil class it is the nearest one.
func (f *frame) receiverOf(c *class) *value {
	if f.scratch {
		return nil
	}
	for fn := f.fn.Func; fn != nil; fn = fn.Parent {
		if fn.Receiver == nil || c != nil && fn.Class != c.Class {
			continue
		}
		if fn == f.fn.Func {
			return f.variable(fn.Receiver)
		}
		return f.withShapes(orUnknown(f.captured(fn.Receiver)), f.function(fn).receiverShapes())
	}
	if c != nil && f.fn.class != c && f.fn.Receiver != nil {
		return f.shaped(instance{c}) // an inner class's enclosing instance
	}
	return nil
}

// super is the receiver as an instance of its class's bases.
func (f *frame) super() *value {
	v := f.clone(orUnknown(f.receiverOf(nil)))
	v.shapes = slices.DeleteFunc(slices.Clone(v.shapes), func(s shape) bool { return !isA[group](s) })
	if c := f.fn.class; c != nil {
		for _, base := range c.bases(f.program) {
			if project := classOf(base); project != nil {
				base = instance{project}
			}
			v.shapes = append(v.shapes, base)
		}
	}
	return v
}
