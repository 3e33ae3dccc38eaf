package javascript

import (
	"strings"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/lower"
	"secaudit/internal/code/syntax"
)

// A prototype is a class in the older style: a constructor function, and statements beside it that add to it.
type prototype struct {
	constructor syntax.Node
	// additions are the assignments and calls that give it methods and a base.
	additions []syntax.Node
}

func isCapitalised(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

// prototypesIn finds the prototypes of a block by name.
func prototypesIn(block syntax.Node) (found map[string]*prototype) {
	for statement := range block.Children() {
		if name, function := constructorFunction(statement); name != "" {
			lower.Put(&found, name, &prototype{constructor: function})
		}
	}
	if found == nil {
		return nil
	}
	for statement := range block.Children() {
		if p := found[extended(statement)]; p != nil {
			p.additions = append(p.additions, statement.Child(0))
		}
	}
	for name, p := range found {
		if p.additions == nil && !setsThis(p.constructor) {
			delete(found, name)
		}
	}
	return found
}

// constructorFunction recognises "function Name" and "var Name = function".
func constructorFunction(statement syntax.Node) (name string, function syntax.Node) {
	switch statement.Kind() {
	case "function_declaration":
		name, function = statement.Field("name").Text(), statement
	case "variable_declaration", "lexical_declaration":
		if value := statement.Child(0).Field("value"); value.Kind() == "function_expression" && !statement.Child(1).Exists() {
			name, function = statement.Child(0).Field("name").Text(), value
		}
	}
	if !isCapitalised(name) {
		return "", syntax.Node{}
	}
	return name, function
}

func setsThis(function syntax.Node) bool {
	for statement := range function.Field("body").Children() {
		if statement.Child(0).Field("left").Field("object").Kind() == "this" {
			return true
		}
	}
	return false
}

// extended names the function to whose prototype a statement adds a method or a base.
func extended(statement syntax.Node) string {
	n := statement.Child(0)
	if statement.Kind() != "expression_statement" {
		return ""
	}
	if strings.HasSuffix(n.Field("function").Text(), "inherits") {
		return n.Field("arguments").Child(0).Text()
	}
	left := n.Field("left")
	if left.Field("object").Field("property").Text() == "prototype" && left.Field("property").Text() != "constructor" {
		left = left.Field("object")
	}
	if left.Field("property").Text() != "prototype" {
		return ""
	}
	return left.Field("object").Text()
}

// statementAmong lowers a statement of a block that holds these prototypes.
func (l *lowering) statementAmong(n syntax.Node, prototypes map[string]*prototype) *ir.Node {
	if len(prototypes) == 0 {
		return l.statement(n)
	}
	if prototypes[extended(n)] != nil {
		return nil
	}
	name, function := constructorFunction(n)
	p := prototypes[name]
	if p == nil || p.constructor != function {
		return l.statement(n)
	}
	v := l.DeclareInFunc(name)
	v.Definition = l.ClassDef(l.At(n), name, func(class *ir.Class) {
		l.constructor(n, function, nil)
		for _, addition := range p.additions {
			l.addToPrototype(class, addition)
		}
	})
	return v.Definition
}

func (l *lowering) addToPrototype(class *ir.Class, n syntax.Node) {
	name, value := n.Field("left").Field("property").Text(), n.Field("right")
	switch {
	case n.Kind() == "call_expression":
		class.Bases = append(class.Bases, l.Operand(n.Field("arguments").Child(1)))
	case name != "prototype":
		l.property(class, name, value)
	case value.Kind() == "object":
		l.properties(class, value)
	case value.Kind() == "new_expression":
		class.Bases = append(class.Bases, l.Operand(value.Field("constructor")))
	case value.Field("function").Text() == "Object.create":
		class.Bases = append(class.Bases, l.Operand(value.Field("arguments").Child(0).Field("object")))
	default:
		class.Fields = append(class.Fields, ir.Field{Span: l.At(n), Value: l.expression(value)})
	}
}

// properties adds an object's entries to the class being built.
func (l *lowering) properties(class *ir.Class, object syntax.Node) {
	for entry := range object.Children() {
		name, value := l.entryOf(entry)
		l.property(class, name, value)
	}
}

func (l *lowering) property(class *ir.Class, name string, value syntax.Node) {
	if isFunction(value) || value.Kind() == "method_definition" {
		l.method(value, name, nil)
	} else if name != "constructor" {
		class.Fields = append(class.Fields, ir.Field{Name: name, Span: l.At(value), Value: l.expression(value)})
	}
}

// entryOf splits an entry of an object. A method is its own value.
func (l *lowering) entryOf(entry syntax.Node) (name string, value syntax.Node) {
	switch entry.Kind() {
	case "pair":
		return l.keyName(entry.Field("key")), entry.Field("value")
	case "method_definition":
		return l.keyName(entry.Field("name")), entry
	case "spread_element":
		return "", entry.Child(0)
	}
	return entry.Text(), entry
}
