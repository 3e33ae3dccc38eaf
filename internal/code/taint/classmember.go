package taint

import (
	"slices"

	"secaudit/internal/code/ir"
)

// A classMember is what a name means in a class.
type classMember struct {
	// field is the nearest declaration of a field of the name, and owner its class. Both may be nil.
	field *ir.Field
	owner *class
	// methods holds the overloads of the nearest method of the name, or is nil.
	methods *value
	// defined says that the project gives the class a method of the name that does something.
	defined bool
	// ruled says that a rule may depend on the member's own symbol.
	ruled bool
	// typ is the field's type. It is filled on first use.
	typ *declaredType
}

// member looks a name up in the class and those above it.
func (c *class) member(p *program, name string) *classMember {
	a := c.resolve(p)
	if m := a.members[name]; m != nil {
		return m
	}
	own := p.model.Ruled(c.symbol, name)
	m := &classMember{ruled: own.Rules != nil || own.Telling}
	var methods []shape
	for _, above := range a.lineage {
		if field := above.fields[name]; field != nil && m.field == nil {
			m.field, m.owner = field, above
		}
		for _, fn := range above.methods[name] {
			m.defined = m.defined || !fn.abstract
			overridden := slices.ContainsFunc(methods, func(s shape) bool {
				nearer := functionOf(s)
				return nearer.class != fn.class && (!c.File.ImplicitMembers || len(nearer.Params) == len(fn.Params))
			})
			if !overridden {
				methods = append(methods, method{fn})
			}
		}
	}
	if len(methods) > 0 {
		m.methods = keptShapes(methods...)
	}
	if a.complete {
		if a.members == nil {
			a.members = map[string]*classMember{}
		}
		a.members[name] = m
	}
	return m
}

func (m *classMember) exists() bool { return m.field != nil || m.methods != nil }

// overloads lists the methods, as shapes.
func (m *classMember) overloads() []shape { return orUnknown(m.methods).shapes }

// typedAs adds the type that a field is declared with, if any, to a value, which may be nil.
func (f *frame) typedAs(m *classMember, v *value) *value {
	if m.field == nil || m.field.Type == nil {
		return v
	}
	if m.typ == nil {
		m.typ = f.typeIn(f.function(m.owner.Parent), m.owner, m.field.Type)
	}
	return f.typed(orUnknown(v), m.typ)
}

// assigned is what the class's methods store in a field of their receiver, apart from what their callers give them.
func (c *class) assigned(p *program, name string) (usual *value) {
	for _, above := range c.resolve(p).lineage {
		usual = p.join(usual, above.assignedHere(p, name))
	}
	return usual
}

func (c *class) assignedHere(p *program, name string) *value {
	if c.writers == nil {
		c.findWriters(p)
	}
	writers := c.writers[name]
	if usual, known := c.usual[name]; known || len(writers) == 0 {
		return usual
	}
	var usual *value
	complete := true
	for _, writer := range writers[:min(len(writers), maxWriters)] {
		s := p.generic(writer)
		complete = complete && !s.running
		for _, e := range s.effects {
			if e.in.parent == nil && e.in.position == receiverRoot && e.key == name && e.value.known.kind != null {
				kept := p.lasting(e.value)
				kept.known = p.softened(e.value).known
				kept.taints = slices.DeleteFunc(slices.Clone(e.value.taints), func(t taint) bool { return t.from.role == fromCaller })
				usual = p.join(usual, kept)
			}
		}
	}
	if complete {
		c.usual[name] = keep(usual)
	}
	return usual
}

func (c *class) findWriters(p *program) {
	c.writers, c.usual = map[string][]*function{}, map[string]*value{}
	for _, m := range c.Methods {
		m.Body.Walk(func(n *ir.Node) {
			if n.Op != ir.Assign {
				return
			}
			target := n.Kid(0)
			explicit := target.Is(ir.Member) && target.Kids[0].Is(ir.Name) && m.Receiver != nil && c.File.Var(target.Kids[0]) == m.Receiver
			if explicit || target.Is(ir.Name) && c.File.ImplicitMembers && c.File.Var(target) == nil {
				c.writers[target.Text] = union(c.writers[target.Text], []*function{p.function(m)}, maxWriters)
			}
		})
	}
}
