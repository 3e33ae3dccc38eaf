package javascript

import (
	"slices"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/lower"
	"secaudit/internal/code/syntax"
)

// statements lowers a node's children in the current scope.
func (l *lowering) statements(n syntax.Node) (lowered []*ir.Node) {
	prototypes := prototypesIn(n)
	for child := range n.Children() {
		if statement := l.statementAmong(child, prototypes); statement != nil {
			lowered = append(lowered, statement)
		}
	}
	return lowered
}

func (l *lowering) block(n syntax.Node) *ir.Node {
	if !n.Exists() {
		return nil
	}
	return l.InBlock(func() *ir.Node { return l.Node(ir.Block, l.At(n), l.statements(n)...) })
}

func (l *lowering) statement(n syntax.Node) *ir.Node {
	at := l.At(n)
	switch n.Kind() {
	case "expression_statement", "else_clause":
		return l.statement(n.Child(0))
	case "statement_block", "ERROR":
		return l.block(n)
	case "lexical_declaration", "variable_declaration":
		return l.declarations(n)
	case "return_statement":
		return l.Node(ir.Return, at, l.expression(n.Child(0)))
	case "if_statement":
		return l.Node(ir.If, at, l.Operand(n.Field("condition")), l.statement(n.Field("consequence")), l.statement(n.Field("alternative")))
	case "for_statement":
		return l.InBlock(func() *ir.Node { return l.forLoop(n) })
	case "for_in_statement":
		return l.InBlock(func() *ir.Node { return l.each(n) })
	case "while_statement":
		return l.Node(ir.Loop, at, l.Operand(n.Field("condition")), l.statement(n.Field("body")))
	case "do_statement":
		return l.Node(ir.Loop, at, l.Operand(n.Field("condition")), l.statement(n.Field("body"))).With(ir.BodyFirst)
	case "switch_statement":
		return l.InBlock(func() *ir.Node { return l.switchStatement(n) })
	case "try_statement":
		return l.try(n)
	case "throw_statement":
		return l.Node(ir.Throw, at, l.expression(n.Child(0)))
	case "break_statement":
		return l.Text(ir.Break, at, n.Field("label").Text())
	case "continue_statement":
		return l.Text(ir.Continue, at, n.Field("label").Text())
	case "labeled_statement":
		return l.Labelled(n.Field("label"), n.Field("body"), l.statement)
	case "with_statement":
		return l.Node(ir.Block, at, l.Operand(n.Field("object")), l.statement(n.Field("body")))
	}
	return l.declaration(n)
}

func (l *lowering) declaration(n syntax.Node) *ir.Node {
	name := n.Field("name").Text()
	switch n.Kind() {
	case "function_declaration", "generator_function_declaration":
		v := l.DeclareInFunc(name)
		v.Definition = l.function(n, name)
		return v.Definition
	case "class_declaration", "abstract_class_declaration":
		return l.Define(name, l.classDefinition(n, name)).Definition
	case "interface_declaration", "type_alias_declaration":
		l.typeDeclaration(n, name)
	case "enum_declaration":
		return l.enum(n, name)
	case "internal_module", "module":
		return l.namespace(n, name)
	case "import_alias":
		return l.Set(l.At(n), l.Declare(n.Child(0).Text()), l.annotation(n.Child(1)))
	case "import_statement":
		l.importStatement(n)
	case "export_statement":
		return l.exportStatement(n)
	case "empty_statement", "debugger_statement", "hash_bang_line", "ambient_declaration", "function_signature":
	default:
		return l.expression(n)
	}
	return nil
}

// A declarer declares a name. It is nil in an assignment, which declares nothing.
type declarer func(name string) *ir.Var

func (l *lowering) declarerOf(keyword string) declarer {
	switch keyword {
	case "var":
		return l.DeclareInFunc
	case "let", "const":
		return l.Declare
	}
	return nil
}

func (l *lowering) declarations(n syntax.Node) *ir.Node {
	keyword := "var"
	if n.Kind() == "lexical_declaration" {
		keyword = n.Field("kind").Kind()
	}
	var few [4]*ir.Node
	return l.Sequence(l.At(n), lower.Children(few[:0], n, func(declarator syntax.Node) *ir.Node { return l.declarator(declarator, keyword) })...)
}

func (l *lowering) declarator(n syntax.Node, keyword string) *ir.Node {
	at, name, declare := l.At(n), n.Field("name"), l.declarerOf(keyword)
	if declare == nil || !name.Exists() {
		return nil
	}
	if state := l.reactState(n, declare); state != nil {
		return state
	}
	if name.Kind() != "identifier" {
		pattern, value := l.pattern(name, declare), l.Operand(n.Field("value"))
		if value.Is(ir.Import) && l.defineMembers(pattern, value) {
			return nil
		}
		return l.Assign(at, pattern, value)
	}
	if name.Text() == "exports" && l.owner == nil {
		return l.Assign(at, l.exports(at), l.Operand(n.Field("value")))
	}
	v := declare(name.Text())
	v.Type = l.annotation(n.Field("type"))
	value := l.named(n.Field("value"), name.Text())
	switch {
	case value == nil:
		return nil
	case isImport(value) && (v.Definition == nil || keyword == "const"):
		v.Definition = value
		return nil
	case keyword == "const" && (value.Is(ir.Function) || value.Is(ir.ClassDef)):
		v.Definition = value
		return value
	case keyword == "const" && value.Is(ir.String):
		lower.Put(&l.constants, v, value.Text)
	}
	v.Definition = nil
	return l.Assign(at, l.Use(l.At(name), v), value)
}

// defineMembers binds the names of a flat pattern to a module's members. It reports whether the pattern was flat.
func (l *lowering) defineMembers(pattern, module *ir.Node) bool {
	nested := func(pair *ir.Node) bool { return !pair.Kid(0).Is(ir.String) || !pair.Kid(1).Is(ir.Name) }
	if !pattern.Is(ir.Object) || slices.ContainsFunc(pattern.Kids, nested) {
		return false
	}
	for _, pair := range pattern.Kids {
		if v := l.File.Var(pair.Kids[1]); v != nil {
			v.Definition = l.imported(pair.Span(), module, pair.Kids[0].Text)
		}
	}
	return true
}

func (l *lowering) forLoop(n syntax.Node) *ir.Node {
	at := l.At(n)
	start := l.statement(n.Field("initializer"))
	condition := l.statement(n.Field("condition"))
	if condition == nil {
		condition = l.Text(ir.Bool, at, "true")
	}
	return l.Node(ir.Block, at, start, l.Node(ir.Loop, at, condition, l.statement(n.Field("body")), l.expression(n.Field("increment"))))
}

func (l *lowering) each(n syntax.Node) *ir.Node {
	variable := l.pattern(n.Field("left"), l.declarerOf(n.Field("kind").Kind()))
	collection, body := l.Operand(n.Field("right")), l.statement(n.Field("body"))
	if n.Field("operator").Kind() == "in" {
		return l.Node(ir.Each, l.At(n), nil, collection, body, variable)
	}
	return l.Node(ir.Each, l.At(n), variable, collection, body)
}

func (l *lowering) switchStatement(n syntax.Node) *ir.Node {
	kids := []*ir.Node{l.Operand(n.Field("value"))}
	if kids[0].Is(ir.Bool) && kids[0].Text == "true" {
		kids[0] = nil
	}
	for clause := range n.Field("body").Children() {
		var body []*ir.Node
		for child := range clause.Children() {
			if child.FieldName() == "body" {
				body = append(body, l.statement(child))
			}
		}
		parts := []*ir.Node{l.Node(ir.Block, l.At(clause), body...)}
		if test := l.expression(clause.Field("value")); test != nil {
			parts = append(parts, test)
		}
		kids = append(kids, l.Node(ir.Case, l.At(clause), parts...).With(ir.FallsThrough))
	}
	return l.Node(ir.Switch, l.At(n), kids...).With(ir.Breakable)
}

func (l *lowering) try(n syntax.Node) *ir.Node {
	kids := []*ir.Node{l.block(n.Field("body")), l.block(n.Field("finalizer").Field("body"))}
	if handler := n.Field("handler"); handler.Exists() {
		kids = append(kids, l.InBlock(func() *ir.Node {
			var caught *ir.Node
			if parameter := handler.Field("parameter"); parameter.Exists() {
				caught = l.pattern(parameter, l.Declare)
			}
			return l.Node(ir.Catch, l.At(handler), caught, l.block(handler.Field("body")))
		}))
	}
	return l.Node(ir.Try, l.At(n), kids...)
}

// pattern lowers what is assigned to.
func (l *lowering) pattern(n syntax.Node, declare declarer) *ir.Node {
	at := l.At(n)
	switch n.Kind() {
	case "identifier", "shorthand_property_identifier_pattern":
		if declare == nil {
			return l.identifier(n)
		}
		return l.Use(at, declare(n.Text()))
	case "assignment_pattern", "object_assignment_pattern":
		return l.Node(ir.Or, at, l.pattern(n.Field("left"), declare), l.Operand(n.Field("right")))
	case "rest_pattern":
		return l.Node(ir.Spread, at, l.pattern(n.Child(0), declare))
	case "array_pattern":
		hole := func() *ir.Node { return l.Use(at, l.Temporary()) }
		return l.List(n, hole, func(element syntax.Node) *ir.Node { return l.pattern(element, declare) })
	case "object_pattern":
		var entries []*ir.Node
		for entry := range n.Children() {
			entries = append(entries, l.patternEntry(entry, declare))
		}
		return l.Node(ir.Object, at, entries...)
	}
	return l.Operand(n)
}

func (l *lowering) patternEntry(n syntax.Node, declare declarer) *ir.Node {
	key, value := n, n
	switch n.Kind() {
	case "rest_pattern":
		return l.pattern(n, declare)
	case "pair_pattern":
		key, value = n.Field("key"), n.Field("value")
	case "object_assignment_pattern":
		key = n.Field("left")
	}
	return l.Node(ir.Pair, l.At(n), l.key(key), l.pattern(value, declare))
}
