package taint

import (
	"slices"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
	"secaudit/internal/code/model"
	"secaudit/internal/code/routes"
)

// A class is one of the project's, with what has been learnt of it.
type class struct {
	*ir.Class
	symbol  *model.Symbol
	value   *value
	fields  map[string]*ir.Field
	methods map[string][]*function

	// ancestry is filled on first use.
	ancestry   *ancestry
	subclasses []*class
	below      map[string][]*function
	object     *object
	// writers lists the methods that assign to each field of their receiver, and usual what they store there.
	writers map[string][]*function
	usual   map[string]*value

	declared    bool
	decorations []guard
	guarding    *guarding
	// group holds the class's routes. routed says that a call has registered it as a handler.
	group  *routes.Group
	routed bool
}

type ancestry struct {
	bases []shape
	// lineage is the class and all the project's classes above it, nearest first.
	lineage []*class
	library []symbol
	// members is filled as names are asked for, once the lineage is complete.
	members  map[string]*classMember
	complete bool
}

// maxLineage bounds the classes in which a member is looked for.
const maxLineage = 64

func (p *program) class(declaration *ir.Class) *class {
	u := p.unit(declaration.File)
	if c := u.classes[declaration.Index]; c != nil {
		return c
	}
	c := &class{Class: declaration, fields: map[string]*ir.Field{}, methods: map[string][]*function{}}
	u.classes[declaration.Index] = c
	owner := u.symbol
	if declaration.Outer != nil {
		owner = p.class(declaration.Outer).symbol
	}
	c.symbol, c.value = p.model.Member(owner, declaration.Name), keptShapes(c)
	for i := range declaration.Fields {
		c.fields[declaration.Fields[i].Name] = &declaration.Fields[i]
	}
	for _, m := range declaration.Methods {
		c.methods[m.Name] = append(c.methods[m.Name], p.function(m))
	}
	return c
}

func (c *class) outer(p *program) *class {
	if c.Outer == nil {
		return nil
	}
	return p.class(c.Outer)
}

func (c *class) resolve(p *program) *ancestry {
	if c.ancestry != nil {
		return c.ancestry
	}
	a := &ancestry{lineage: []*class{c}}
	c.ancestry = a
	for _, n := range c.Bases {
		a.bases = append(a.bases, p.static(p.function(c.Parent), c.outer(p), n).shapes...)
	}
	for _, base := range a.bases {
		switch base := base.(type) {
		case *class:
			above := base.resolve(p)
			a.lineage = union(a.lineage, above.lineage, maxLineage)
			a.library = union(a.library, above.library, maxLineage)
		case symbol:
			a.library = union(a.library, []symbol{base}, maxLineage)
		}
	}
	a.complete = true
	return a
}

func (c *class) bases(p *program) []shape { return c.resolve(p).bases }

// libraryBases lists the classes outside the project that the class inherits from.
func (c *class) libraryBases(p *program) []symbol { return c.resolve(p).library }

func (c *class) constructors(p *program) (found []*function) {
	for _, above := range c.resolve(p).lineage {
		for _, m := range above.Methods {
			if m.Kind == ir.Constructor {
				found = append(found, p.function(m))
			}
		}
		if len(found) > 0 || above.Record {
			break
		}
	}
	return found
}

// maxTargets bounds the implementations that one call is followed into.
const maxTargets = 6

// overriders lists the methods of a name in the classes below this one.
func (c *class) overriders(name string) []*function {
	found, known := c.below[name]
	if known || len(c.subclasses) == 0 {
		return found
	}
	for _, below := range c.subclasses {
		found = append(found, below.methods[name]...)
	}
	if c.below == nil {
		c.below = map[string][]*function{}
	}
	c.below[name] = slices.DeleteFunc(found, func(fn *function) bool { return fn.abstract })
	return c.below[name]
}

// statics is the object that holds the class's own fields. Their initial values are evaluated on first use.
func (c *class) statics(p *program) *object {
	if c.object != nil {
		return c.object
	}
	f := p.scratchFrame(p.function(c.Parent), c)
	c.object = f.newObject()
	c.object.hidden = true
	for i := range c.Fields {
		field := &c.Fields[i]
		if field.Value == nil {
			continue
		}
		f.at = &ir.Node{Op: ir.Name, Text: field.Name, Start: int32(field.Span.Start), End: int32(field.Span.End)}
		at, v := f.at, f.eval(field.Value)
		f.state.dead = false
		if field.Name != "" {
			symbols, _ := f.memberSymbols(c.value, field.Name, nil)
			symbols = append(symbols, symbol{p.model.Ruled(p.operators.variable, field.Name)})
			f.observe(&call{node: at, event: check.OnAssign, name: field.Name, symbols: symbols, arguments: []argument{{value: v, node: field.Value}}})
			f.store(&c.object.record, field.Name, f.named(field.Name, v, at))
		}
	}
	return c.object
}

// classValue is a class together with the variables that its methods capture.
func (f *frame) classValue(c *class) *value {
	if env := f.envOf(c.Parent); env != nil {
		return f.newValue(value{shapes: c.value.shapes, objects: env.objects, taints: env.taints})
	}
	return c.value
}

// attachMethods gives classes the methods that are declared outside them.
func (p *program) attachMethods(file *ir.File) {
	for _, declaration := range file.Funcs {
		if declaration.Extends == "" {
			continue
		}
		if v := p.modules.Module(file.Module).Lookup(declaration.Extends, file); v != nil && v.Definition.Is(ir.ClassDef) {
			c, fn := p.class(v.Func.File.Classes[v.Definition.Index]), p.function(declaration)
			fn.class, c.methods[fn.Name] = c, append(c.methods[fn.Name], fn)
		}
	}
}

// relate tells each class which ones are below it, and indexes methods by name.
func (p *program) relate(classes []*class) {
	for _, c := range classes {
		c.ancestry, c.writers = nil, nil
	}
	for _, fn := range p.functions {
		if fn.class != nil && !fn.abstract && (fn.Class != nil || fn.Extends != "") {
			p.methodsByName[fn.Name] = append(p.methodsByName[fn.Name], fn)
		}
	}
	for _, c := range classes {
		for _, above := range c.resolve(p).lineage[1:] {
			above.subclasses = append(above.subclasses, c)
		}
		if !c.Structural || len(c.Methods) == 0 {
			continue
		}
		for _, candidate := range p.methodsByName[c.Methods[0].Name] {
			if !slices.ContainsFunc(c.Methods, func(m *ir.Func) bool { return !candidate.class.member(p, m.Name).defined }) {
				c.subclasses = append(c.subclasses, candidate.class)
			}
		}
	}
}
