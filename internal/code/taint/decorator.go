package taint

import (
	"cmp"
	"slices"

	"secaudit/internal/code/ir"
)

// decorate runs a function's decorators, once for the marks that they give and each time for the routes.
func (f *frame) decorate(fn *function, v *value) {
	guards := f.runDecorators(fn.Decorators, v)
	if !fn.decorated {
		fn.decorated, fn.decorations = true, guards
	}
}

func (f *frame) runDecorators(decorators []*ir.Node, decorated *value) (guards []guard) {
	if len(decorators) == 0 {
		return nil
	}
	facts, dead := f.facts, f.state.dead
	for _, n := range decorators {
		f.marks = 0
		result := f.call(n, decorated)
		f.state.dead = dead
		if groupIn(result) == nil {
			g := f.guardOf(n, result)
			if !n.Is(ir.Call) {
				g = f.guardOf(n, f.eval(n))
			}
			guards = append(guards, g)
		}
		if fn := functionOf(decorated.shapes[0]); fn != nil && !result.callable() {
			fn.marks |= f.marks
		}
	}
	f.facts = facts
	return guards
}

// decoratedFunction is the function in whose scope a finding on a decorator lies.
func (f *frame) decoratedFunction(decorated *value) *function {
	if fn := functionOf(decorated.shapes[0]); fn != nil && fn.File == f.fn.File {
		return fn
	}
	return f.fn
}

// defineClass evaluates a class's definition: its fields, and its own and its methods' decorators.
func (f *frame) defineClass(c *class) *value {
	v := f.classValue(c)
	if c.declared {
		return v
	}
	c.declared = true
	within := f.scratchFrame(f.function(c.Parent), nil)
	if c.Parent.Parent != nil {
		within = f
	}
	outer := within.initialising
	if c.File.ImplicitMembers {
		within.initialising = c
	}
	c.decorations = within.runDecorators(c.Decorators, v)
	c.statics(f.program)
	for _, declaration := range c.Methods {
		fn := f.function(declaration)
		within.decorate(fn, f.shaped(method{fn}))
	}
	within.initialising = outer
	return v
}

// classGuards lists what a class and those above it say: decorators, bases and fields.
func (p *program) classGuards(c *class) (guards []guard) {
	var seen []string
	for _, above := range c.resolve(p).lineage {
		guards = append(guards, above.decorations...)
		for _, base := range above.Bases {
			guards = append(guards, guard{name: guardName(base), written: above.File.Text(base)})
		}
		for i := range above.Fields {
			field := &above.Fields[i]
			if field.Value == nil || above.File.ImplicitMembers || field.Value.Is(ir.ClassDef) || slices.Contains(seen, field.Name) {
				continue
			}
			seen = append(seen, field.Name)
			text := above.File.Source.Text[field.Span.Start:field.Span.End]
			guards = append(guards, guard{name: cmp.Or(guardName(field.Value), field.Name), written: text[:min(len(text), maxWritten)]})
		}
	}
	return guards
}

// expandAlias gives the note that a type's alias stands for, and the function in which that is written. Any other note
// stays as it is.
func (p *program) expandAlias(fn *function, note *ir.Node) (*function, *ir.Node) {
	if note.Is(ir.Name) {
		for _, s := range p.static(fn, nil, note).shapes {
			if c, ok := s.(*class); ok && c.Alias {
				return p.function(c.Parent), c.Decorators[0]
			}
		}
	}
	return fn, note
}

// declaration is the source of a parameter, with that of the note which its type's alias stands for.
func (p *program) declaration(fn *function, param *ir.Param) string {
	written := fn.File.Text(paramNode(param))
	if len(param.Decorators) > 0 {
		if within, note := p.expandAlias(fn, param.Decorators[0]); note != param.Decorators[0] {
			return written + " " + within.File.Text(note)
		}
	}
	return written
}

// handlerGuards lists what a function's own decorators and parameters say.
func (p *program) handlerGuards(fn *function) []guard {
	guards := slices.Clone(fn.decorations)
	for i := range fn.Params {
		param := &fn.Params[i]
		if n := param.Default; n.Is(ir.Call) || len(param.Decorators) > 0 {
			if !n.Is(ir.Call) {
				n = param.Decorators[0]
			}
			within, n := p.expandAlias(fn, n)
			g := guard{name: guardName(n), written: within.File.Text(n)}
			for _, argument := range n.Kids {
				g.functions = append(g.functions, functionsIn(p.static(within, nil, argument))...)
			}
			guards = append(guards, g)
		}
	}
	return guards
}
