package javascript

import (
	"cmp"
	"slices"
	"strings"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/lower"
	"secaudit/internal/code/syntax"
)

// annotation lowers a type that names a class, seeing through promises and "| null". Any other type is nil.
func (l *lowering) annotation(n syntax.Node) *ir.Node {
	switch n.Kind() {
	case "type_annotation", "parenthesized_type", "union_type", "intersection_type":
		return l.annotation(n.Child(0))
	case "type_identifier", "identifier":
		return l.Name(l.At(n), n.Text())
	case "nested_type_identifier", "nested_identifier", "member_expression":
		if module := l.annotation(n.Child(0)); module != nil {
			return l.Member(l.At(n), module, n.Child(1).Text())
		}
	case "generic_type":
		switch name := n.Field("name"); name.Text() {
		case "Promise", "Partial", "Required", "Readonly", "Pick", "Omit", "Awaited", "NonNullable":
			return l.annotation(n.Field("type_arguments").Child(0))
		case "Record", "Array", "ReadonlyArray", "ReturnType":
		default:
			return l.annotation(name)
		}
	}
	return nil
}

func (l *lowering) cast(value, typ syntax.Node) *ir.Node {
	lowered := l.Operand(value)
	if named := l.annotation(typ); named != nil {
		return l.Node(ir.Cast, l.At(value), lowered, named)
	}
	return lowered
}

// typeDeclaration lowers an interface or an alias as a class. A value of the same name takes its place.
func (l *lowering) typeDeclaration(n syntax.Node, name string) {
	if l.Lookup(name) != nil {
		return
	}
	l.Define(name, l.ClassDef(l.At(n), name, func(class *ir.Class) {
		body := n.Field("body")
		class.Bases = lower.Children(nil, n.Find("extends_type_clause"), l.annotation)
		if value := n.Field("value"); value.Kind() == "object_type" {
			body = value
		} else if base := l.annotation(value); base != nil {
			class.Bases = append(class.Bases, base)
		}
		for member := range body.Children() {
			switch member.Kind() {
			case "method_signature":
				l.method(member, l.keyName(member.Field("name")), nil)
			case "property_signature":
				if typ := l.annotation(member.Field("type")); typ != nil {
					class.Fields = append(class.Fields, ir.Field{Name: l.fieldName(member), Span: l.At(member), Type: typ})
				}
			}
		}
	}))
}

func (l *lowering) enum(n syntax.Node, name string) *ir.Node {
	var entries []*ir.Node
	for member := range n.Field("body").Children() {
		if member.Kind() == "enum_assignment" {
			entries = append(entries, l.Node(ir.Pair, l.At(member), l.key(member.Field("name")), l.Operand(member.Field("value"))))
		}
	}
	at := l.At(n)
	return l.Set(at, l.Declare(name), l.Node(ir.Object, at, entries...))
}

// namespace lowers a namespace as assignments of its exports to an object, or to what has its name already.
func (l *lowering) namespace(n syntax.Node, name string) *ir.Node {
	at := l.At(n)
	var steps []*ir.Node
	var object *ir.Node
	for part := range strings.SplitSeq(name, ".") {
		if object != nil {
			held, member := l.Temporary(), l.Member(at, object, part)
			steps, object = append(steps, l.Set(at, held, l.opened(member))), l.Use(at, held)
		} else if object = l.Use(at, l.Declare(part)); l.Lookup(part).Definition == nil {
			steps = append(steps, l.opened(object))
		}
	}
	return l.InBlock(func() *ir.Node {
		for statement := range n.Field("body").Children() {
			declaration := statement.Field("declaration")
			if function := cmp.Or(declaration, statement); function.Kind() == "function_declaration" {
				own := function.Field("name").Text()
				steps = append(steps, l.Define(own, l.function(function, own)).Definition) // not hoisted out of the namespace
			} else {
				steps = append(steps, l.statement(statement))
			}
			for _, named := range append(slices.Collect(declaration.Children()), declaration) {
				if exported := named.Field("name").Text(); exported != "" && (named == declaration || named.Kind() == "variable_declarator") {
					steps = append(steps, l.Assign(at, l.Member(at, object, exported), l.Name(at, exported)))
				}
			}
		}
		return l.Node(ir.Block, at, steps...)
	})
}

// opened gives a place an empty object, unless it has a value.
func (l *lowering) opened(place *ir.Node) *ir.Node {
	at := place.Span()
	return l.Assign(at, place, l.Node(ir.Or, at, place, l.Node(ir.Object, at)))
}
