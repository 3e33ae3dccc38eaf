package taint

import (
	"strings"

	"secaudit/internal/code/ir"
)

// A program that shows its users' markup often cleans it once, before storing it, and then writes it as it is.

// isPurified reports whether a stored flow ends at a field that the program fills with cleaned markup.
func (g *grader) isPurified(s *site, fl *flow) bool {
	purifies := g.model.Marks("purifies")
	if g.allMarks&purifies == 0 {
		return false
	}
	if g.purified == nil {
		g.purified = map[string]bool{}
		for _, fn := range g.functions {
			if fn.marks&purifies != 0 {
				g.notePurified(fn)
			}
		}
	}
	if name, named := fl.fieldRead(); named {
		return g.purified[name]
	}
	found := false
	s.node.Walk(func(n *ir.Node) { found = found || (n.Is(ir.Member) || n.Is(ir.String)) && g.purified[folded(n.Text)] })
	return found
}

// notePurified records the fields to which a function gives the result of a cleaner, directly or through a variable.
func (g *grader) notePurified(fn *function) {
	cleaners := map[string]bool{}
	for _, callee := range fn.callees {
		cleaners[callee.Name] = callee.marks&g.model.Marks("purifies") != 0
	}
	variables := map[string]bool{}
	isCleaned := func(n *ir.Node) bool {
		if !n.Is(ir.Call) {
			return n.Is(ir.Name) && variables[n.Text]
		}
		name := strings.ToLower(n.Kids[0].Text)
		return cleaners[n.Kids[0].Text] || strings.Contains(name, "sanit") || strings.Contains(name, "purif") || name == "clean"
	}
	fn.Body.Walk(func(n *ir.Node) {
		if n.Is(ir.Assign) && n.Kids[0].Is(ir.Name) {
			variables[n.Kids[0].Text] = isCleaned(n.Kid(1))
		} else if name, given := fieldWritten(n); name != "" && isCleaned(given) {
			g.purified[folded(name)] = true
		}
	})
}

// fieldWritten gives the field, entry, named argument or setter's property that a node fills, and with what.
func fieldWritten(n *ir.Node) (name string, given *ir.Node) {
	switch first := n.Kid(0); {
	case n.Is(ir.Keyword):
		return n.Text, first
	case n.Is(ir.Pair) && first.Is(ir.String), n.Is(ir.Assign) && first.Is(ir.Member):
		return first.Text, n.Kid(1)
	case n.Is(ir.Assign) && first.Is(ir.Index) && first.Kid(1).Is(ir.String):
		return first.Kids[1].Text, n.Kid(1)
	case n.Is(ir.Call) && first.Is(ir.Member) && strings.HasPrefix(first.Text, "set"):
		return strings.TrimPrefix(first.Text, "set"), n.Kid(1)
	}
	return "", nil
}
