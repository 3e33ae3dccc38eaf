package php

import (
	"strconv"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/lower"
	"secaudit/internal/code/syntax"
)

func (l *lowering) block(n syntax.Node) *ir.Node {
	if !n.Exists() {
		return nil
	}
	return l.Node(ir.Block, l.At(n), l.statements(n, "")...)
}

// statements lowers the children that play a part, which is empty for those of a block.
func (l *lowering) statements(n syntax.Node, part string) (lowered []*ir.Node) {
	var labels []lower.Label
	for child := range n.Children() {
		if child.FieldName() != part {
			continue
		}
		if child.Kind() == "named_label_statement" {
			labels = append(labels, lower.Label{Name: child.Child(0).Text(), At: l.At(child), Position: len(lowered)})
		}
		if statement := l.statement(child); statement != nil {
			lowered = append(lowered, statement)
		}
	}
	return l.WithLabels(lowered, labels)
}

func (l *lowering) statement(n syntax.Node) *ir.Node {
	at := l.At(n)
	switch n.Kind() {
	case "expression_statement":
		if tag, _ := l.openingTag(n); tag == "<?=" {
			return l.echo(n, l.At(n.Child(0)), l.Operand(n.Child(0)))
		}
		return l.expression(n.Child(0))
	case "echo_statement":
		return l.echo(n, at, l.sequence(n.Child(0))...)
	case "exit_statement":
		return l.builtIn(at, "exit", l.Expressions(n)...)
	case "return_statement":
		return l.Node(ir.Return, at, l.expression(n.Child(0)))
	case "if_statement":
		return l.Conditional(n, "body", l.statement)
	case "while_statement", "do_statement", "for_statement", "foreach_statement", "switch_statement":
		return l.breakable(n)
	case "break_statement", "continue_statement":
		return l.jump(n)
	case "goto_statement":
		return l.Goto(at, n.Child(0).Text())
	case "try_statement":
		return l.try(n)
	case "unset_statement":
		var assignments []*ir.Node
		for place := range n.Children() {
			delete(l.body.aliases, place.Text())
			assignments = append(assignments, l.Assign(at, l.target(place), l.Node(ir.Null, at)))
		}
		return l.Node(ir.Block, at, assignments...)
	case "compound_statement", "colon_block", "declare_statement", "ERROR":
		return l.block(n)
	case "text", "text_interpolation", "php_tag", "empty_statement", "declare_directive", "named_label_statement":
		return nil
	}
	return l.declaration(n)
}

func (l *lowering) declaration(n syntax.Node) *ir.Node {
	switch n.Kind() {
	case "function_definition":
		if !l.isView {
			return l.functionDefinition(n)
		}
	case "class_declaration", "interface_declaration", "trait_declaration", "enum_declaration":
		if !l.isView {
			return l.define(n.Field("name").Text(), l.classDefinition(n))
		}
	case "const_declaration":
		var assignments []*ir.Node
		for element := range n.Children() {
			at := l.At(element)
			assignments = append(assignments, l.Set(at, l.global(element.Child(0).Text()), l.Operand(element.Child(1))))
		}
		return l.Node(ir.Block, l.At(n), assignments...)
	case "function_static_declaration":
		return l.declareStatics(n)
	case "namespace_definition":
		return l.enterNamespace(n)
	case "namespace_use_declaration":
		l.importNames(n)
	case "global_declaration":
		l.declareGlobals(n)
	default:
		return l.expression(n)
	}
	return nil
}

// sequence lowers expressions that stand between commas.
func (l *lowering) sequence(n syntax.Node) (lowered []*ir.Node) {
	for ; n.Kind() == "sequence_expression"; n = n.Child(1) {
		lowered = append(lowered, l.Operand(n.Child(0)))
	}
	return append(lowered, l.Operand(n))
}

// A loop is a loop or a switch around the current statement. It gets a label once "break 2" or its like aims at it.
type loop struct {
	label    string
	isSwitch bool
}

func (l *lowering) breakable(n syntax.Node) *ir.Node {
	at, own := l.At(n), &loop{isSwitch: n.Kind() == "switch_statement"}
	l.body.loops = append(l.body.loops, own)
	var lowered *ir.Node
	switch n.Kind() {
	case "switch_statement":
		lowered = l.cases(n)
	case "foreach_statement":
		lowered = l.each(n)
	default:
		body := l.Node(ir.Block, at, l.statements(n, "body")...)
		lowered = l.Node(ir.Loop, at, l.expression(n.Field("condition")), body, l.expression(n.Field("update")))
		if n.Kind() == "do_statement" {
			lowered.With(ir.BodyFirst)
		}
	}
	l.body.loops = l.body.loops[:len(l.body.loops)-1]
	if own.label != "" {
		lowered = l.Text(ir.Label, at, own.label, lowered)
	}
	if first := n.Field("initialize"); first.Exists() {
		return l.Node(ir.Block, at, l.expression(first), lowered)
	}
	return lowered
}

func (l *lowering) jump(n syntax.Node) *ir.Node {
	levels, _ := strconv.Atoi(n.Child(0).Text())
	depth := len(l.body.loops) - max(levels, 1)
	if depth < 0 {
		return nil
	}
	aim, op := l.body.loops[depth], ir.Break
	if n.Kind() == "continue_statement" && !aim.isSwitch {
		op = ir.Continue
	}
	if levels <= 1 {
		return l.Node(op, l.At(n))
	}
	aim.label = "loop" + strconv.Itoa(depth)
	return l.Text(op, l.At(n), aim.label)
}

func (l *lowering) each(n syntax.Node) *ir.Node {
	var key *ir.Node
	collection, element := l.Operand(n.Child(0)), n.Child(1)
	if element.Kind() == "pair" {
		key, element = l.target(element.Child(0)), element.Child(1)
	}
	at, variable, body := l.At(n), l.target(element), l.statement(n.Field("body"))
	if element.Kind() == "by_ref" && collection.Is(ir.Name) {
		body = l.Node(ir.Block, at, body, l.Assign(at, l.Node(ir.Index, at, collection, l.Node(ir.Opaque, at)), variable))
	}
	return l.Node(ir.Each, at, variable, collection, body, key)
}

func (l *lowering) cases(n syntax.Node) *ir.Node {
	kids := []*ir.Node{l.subject(n)}
	for clause := range n.Field("body").Children() {
		switch clause.Kind() {
		case "case_statement":
			kids = append(kids, l.Node(ir.Case, l.At(clause), l.block(clause), l.Operand(clause.Field("value"))).With(ir.FallsThrough))
		case "default_statement":
			kids = append(kids, l.Node(ir.Case, l.At(clause), l.block(clause)).With(ir.FallsThrough))
		}
	}
	return l.Node(ir.Switch, l.At(n), kids...).With(ir.Breakable)
}

func (l *lowering) try(n syntax.Node) *ir.Node {
	kids := []*ir.Node{l.block(n.Field("body")), nil}
	for clause := range n.Children() {
		switch clause.Kind() {
		case "catch_clause":
			kids = append(kids, l.Node(ir.Catch, l.At(clause), l.target(clause.Field("name")), l.block(clause.Field("body"))))
		case "finally_clause":
			kids[1] = l.block(clause.Field("body"))
		}
	}
	return l.Node(ir.Try, l.At(n), kids...)
}
