package taint

import (
	"slices"
	"strings"

	"secaudit/internal/code/ir"
)

// Databases and validation frameworks move data where no call shows it. What ties their two ends together is the name
// of a field.

// folded makes the spellings of a name, such as first_name and firstName, equal.
func folded(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(name, "$"), "_", ""))
}

// fieldRead is the folded name of the field that a flow starts at. Past a shared place, that says nothing of its end.
func (fl *flow) fieldRead() (name string, named bool) {
	if in := fl.first.from; fl.cells == 0 && in.parent != nil && isName(in.key) {
		return folded(in.key), true
	}
	return "", false
}

// isRequested reports whether kept data is read under a name that the program also reads from a request.
func (g *grader) isRequested(s *site, fl *flow) bool {
	if g.requested == nil {
		// These are what people type, also where a form is saved whole and no code names its fields.
		g.requested = map[string]bool{"title": true, "comment": true, "description": true, "subject": true, "bio": true}
		for _, fn := range g.functions {
			for _, label := range fn.inputs {
				if name := label[strings.LastIndexByte(label, '.')+1:]; !isIdentifier(name) {
					g.requested[folded(name)] = true
				}
			}
		}
	}
	if name, named := fl.fieldRead(); named {
		return g.requested[name]
	}
	found := false
	s.node.Walk(func(n *ir.Node) {
		found = found || (n.Is(ir.Member) || n.Is(ir.String) || n.Is(ir.Name)) && n != s.node.Kid(0) && g.requested[folded(n.Text)]
	})
	return found
}

// A constraint limits what a field can hold. Its class is nil if it stands in a schema that is a value.
type constraint struct{ class *ir.Class }

// isConstrained reports whether a flow starts at a field that is limited by the class of one of its handler's
// parameters or, on a route that validates its input, by any class or schema.
func (g *grader) isConstrained(fl *flow) bool {
	in, fn := fl.first.from, fl.first.fn
	if in.parent == nil || !isName(in.key) {
		return false
	}
	marks := fn.marks
	for _, r := range g.finder.routesTo(fn) {
		marks |= r.marks
	}
	validates := marks&g.model.Marks("validates") != 0
	var declared []*ir.Class
	for _, param := range fn.Params {
		if param.Var.Type == nil {
			continue
		}
		for _, s := range g.typeOf(fn, param.Var.Type).shapes {
			if c := classOf(s); c != nil {
				for _, above := range c.resolve(g.program).lineage {
					declared = append(declared, above.Class)
				}
			}
		}
	}
	return (validates || len(declared) > 0) && slices.ContainsFunc(g.constraintsOn(in.key), func(c constraint) bool {
		return validates || slices.Contains(declared, c.class)
	})
}

func (g *grader) constraintsOn(name string) []constraint {
	found, known := g.constraints[name]
	if known {
		return found
	}
	for _, file := range g.files {
		if !strings.Contains(file.Source.Text, name) {
			continue
		}
		for _, c := range file.Classes {
			if g.classConstrains(c, name) {
				found = append(found, constraint{c})
			}
		}
		if !slices.Contains(found, constraint{}) && slices.ContainsFunc(file.Funcs, func(fn *ir.Func) bool { return g.schemaConstrains(fn, name) }) {
			found = append(found, constraint{})
		}
	}
	g.constraints[name] = found
	return found
}

// classConstrains looks at a field's declaration and decorators, and for methods that name the field or whose decorators do.
func (g *grader) classConstrains(c *ir.Class, name string) bool {
	limits := func(n *ir.Node) bool { return g.limits(c.File.Text(n)) }
	for _, field := range c.Fields {
		if field.Name == name && (g.limits(c.File.Source.Text[field.Span.Start:field.Span.End]) || slices.ContainsFunc(field.Decorators, limits)) {
			return true
		}
	}
	return slices.ContainsFunc(c.Methods, func(fn *ir.Func) bool {
		return fn.Name == "clean_"+name || fn.Name == "validate_"+name || slices.ContainsFunc(fn.Decorators, func(n *ir.Node) bool {
			return slices.ContainsFunc(n.Kids, func(kid *ir.Node) bool { return isText(kid, name) }) && limits(n)
		})
	})
}

// schemaConstrains looks at the entries of maps, and at chains of calls that start from the name, as body("id").isInt().
func (g *grader) schemaConstrains(fn *ir.Func, name string) (found bool) {
	fn.Body.Walk(func(n *ir.Node) {
		switch {
		case found:
		case n.Is(ir.Pair):
			found = isText(n.Kid(0), name) && g.limits(fn.File.Text(n.Kid(1)))
		case n.Is(ir.Call) && n.Kids[0].Is(ir.Member):
			first := n
			for first.Is(ir.Call) && first.Kids[0].Is(ir.Member) {
				first = first.Kids[0].Kids[0]
			}
			found = first.Is(ir.Call) && isText(first.Kid(1), name) && g.limits(fn.File.Text(n))
		}
	})
	return found
}

func isText(n *ir.Node, text string) bool { return n.Is(ir.String) && n.Text == text }

func (g *grader) limits(written string) bool {
	for _, rule := range g.model.Constraints {
		if g.finds(&rule.Written, written[:min(len(written), maxWritten)]) {
			return true
		}
	}
	return false
}
