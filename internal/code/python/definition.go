package python

import (
	"strings"
	"unicode"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/syntax"
)

// undecorated splits a definition from its decorators.
func (l *lowering) undecorated(n syntax.Node) (definition syntax.Node, decorators []*ir.Node) {
	if n.Kind() != "decorated_definition" {
		return n, nil
	}
	for child := range n.Children() {
		if child.Kind() == "decorator" {
			decorators = append(decorators, l.Expressions(child)...)
		}
	}
	return n.Field("definition"), decorators
}

func (l *lowering) definition(whole syntax.Node) *ir.Node {
	n, decorators := l.undecorated(whole)
	name := n.Field("name").Text()
	var defined *ir.Node
	if n.Kind() == "class_definition" {
		defined = l.class(whole, n, decorators)
	} else {
		defined = l.Function(whole.Span(), name, func(fn *ir.Func) { l.function(fn, n, decorators, false) })
	}
	l.DeclareInFunc(name).Definition = defined
	return defined
}

func (l *lowering) function(fn *ir.Func, n syntax.Node, decorators []*ir.Node, hasReceiver bool) {
	outer := *l
	l.nonlocal, l.yields, l.template, l.errorHandler = nil, false, templateOf(decorators), errorHandlerOf(decorators)
	l.firstVar = len(l.File.Vars)
	fn.Decorators, fn.NameAt = decorators, n.Span().Start
	l.parameters(fn, n.Field("parameters"))
	if hasReceiver && len(fn.Params) > 0 && fn.Params[0].Kind == ir.Single {
		fn.Receiver, fn.Params = fn.Params[0].Var, fn.Params[1:]
	}
	if result, _ := l.annotation(n.Field("return_type")); result != nil {
		fn.Results = []*ir.Node{result}
	}
	l.responseModel(fn, n.Field("return_type"))
	fn.Body = l.withDefaults(fn, l.withError(fn, l.block(n.Field("body"))))
	if l.yields {
		fn.Body = l.Generator(n.Span(), fn.Body)
	}
	*l = outer
}

func (l *lowering) lambda(n syntax.Node) *ir.Node {
	return l.Function(n.Span(), "", func(fn *ir.Func) {
		l.parameters(fn, n.Field("parameters"))
		fn.Body = l.withDefaults(fn, l.Node(ir.Return, n.Field("body").Span(), l.Operand(n.Field("body"))))
	})
}

// withDefaults starts a body by filling the parameters whose defaults read a local variable, as in "lambda x=x.name: …".
// In a decorated function, a call there is a note for its framework, such as Depends(f).
func (l *lowering) withDefaults(fn *ir.Func, body *ir.Node) *ir.Node {
	var steps []*ir.Node
	for _, param := range fn.Params {
		at, value, captures := param.Span, param.Default, false
		value.Walk(func(n *ir.Node) {
			captures = captures || n.Is(ir.Name) && l.File.Var(n) != nil && !l.File.Var(n).Global()
		})
		if captures && (len(fn.Decorators) == 0 || !value.Is(ir.Call)) {
			steps = append(steps, l.Set(at, param.Var, l.Node(ir.Or, at, l.Use(at, param.Var), value)))
		}
	}
	if steps == nil {
		return body
	}
	return l.Node(ir.Block, fn.Span, append(steps, body)...)
}

func (l *lowering) parameters(fn *ir.Func, list syntax.Node) {
	for n := range list.Children() {
		param := ir.Param{Span: n.Span(), Default: l.fromOutside(n.Field("value"))}
		name := n
		switch n.Kind() {
		case "keyword_separator", "positional_separator":
			continue
		case "default_parameter", "typed_default_parameter", "typed_parameter":
			name = n.Child(0)
		}
		switch name.Kind() {
		case "list_splat_pattern":
			param.Kind, name = ir.Rest, name.Child(0)
		case "dictionary_splat_pattern":
			param.Kind, name = ir.KeywordRest, name.Child(0)
		}
		param.Var = l.Declare(name.Text())
		if param.Kind == ir.Single {
			param.Var.Type, param.Decorators = l.annotation(n.Field("type"))
			param.Var.Type = l.narrowed(param.Var.Type, param.Default)
			if alias := param.Var.Type; alias.Is(ir.Name) && len(fn.Decorators) > 0 && param.Decorators == nil && unicode.IsUpper(rune(alias.Text[0])) {
				// The name may stand for an Annotated type, and is then all that this file shows of its notes.
				param.Decorators = []*ir.Node{alias}
			}
		}
		fn.Params = append(fn.Params, param)
	}
}

// annotation lowers a type, seeing through Optional, "| None" and Annotated, whose further parts it returns as notes.
func (l *lowering) annotation(n syntax.Node) (typ *ir.Node, notes []*ir.Node) {
	switch n.Kind() {
	case "type", "union_type", "binary_operator":
		return l.annotation(n.Child(0))
	case "identifier", "attribute":
		return l.expression(n), nil
	case "call":
		return l.narrowed(nil, l.expression(n)), nil
	case "generic_type", "subscript":
		generic, arguments, first := n.Child(0), n, 1
		if n.Kind() == "generic_type" {
			arguments, first = n.Child(1), 0
		}
		switch strings.TrimPrefix(generic.Text(), "typing.") {
		case "Annotated":
			for i := first + 1; arguments.Child(i).Exists(); i++ {
				notes = append(notes, l.expression(arguments.Child(i)))
			}
		case "Optional", "Final":
		default:
			return l.annotation(generic)
		}
		typ, _ = l.annotation(arguments.Child(first))
		typ = l.narrowed(typ, notes...)
	}
	return typ, notes
}

func (l *lowering) class(whole, n syntax.Node, decorators []*ir.Node) *ir.Node {
	return l.ClassDef(whole.Span(), n.Field("name").Text(), func(class *ir.Class) {
		class.Decorators = decorators
		for base := range n.Field("superclasses").Children() {
			if typ, _ := l.annotation(base); typ != nil {
				class.Bases = append(class.Bases, typ)
			}
		}
		class.Record = names(decorators, "dataclass") || names(class.Bases, "NamedTuple")
		for member := range n.Field("body").Children() {
			l.member(class, member)
		}
		l.options(class)
		l.genericView(class)
		l.validatedFields(class)
		formParameter(class)
	})
}

func (l *lowering) member(class *ir.Class, whole syntax.Node) {
	n, decorators := l.undecorated(whole)
	switch kind := n.Kind(); {
	case kind == "function_definition":
		l.Method(whole.Span(), n.Field("name").Text(), func(fn *ir.Func) {
			fn.Kind = methodKind(fn.Name, decorators)
			l.function(fn, n, decorators, !names(decorators, "staticmethod"))
		})
	case kind == "class_definition":
		class.Fields = append(class.Fields, ir.Field{Name: n.Field("name").Text(), Span: whole.Span(), Value: l.class(whole, n, decorators)})
	case kind == "expression_statement" && setsName(n.Child(0)):
		l.field(class, n.Child(0))
	case (kind == "if_statement" || kind == "block" || strings.HasSuffix(kind, "_clause")) && strings.Contains(n.Text(), "def "):
		// A method that is defined under a condition is a method all the same.
		for part := range n.Children() {
			l.member(class, part)
		}
	default:
		if code := l.InBlock(func() *ir.Node { return l.statement(n) }); code != nil {
			class.Fields = append(class.Fields, ir.Field{Span: whole.Span(), Value: code})
		}
	}
}

func setsName(n syntax.Node) bool {
	return n.Kind() == "assignment" && n.Field("left").Kind() == "identifier"
}

// field adds a field for each name in "a = b = value", and returns the value.
func (l *lowering) field(class *ir.Class, assignment syntax.Node) *ir.Node {
	field := ir.Field{Name: assignment.Field("left").Text(), Span: assignment.Span()}
	if right := assignment.Field("right"); setsName(right) {
		field.Value = l.field(class, right)
	} else {
		field.Value = l.expression(right)
	}
	field.Type, field.Decorators = l.annotation(assignment.Field("type"))
	field.Type = l.narrowed(field.Type, field.Value)
	l.modelField(class, field)
	class.Fields = append(class.Fields, field)
	return field.Value
}

func methodKind(name string, decorators []*ir.Node) ir.FuncKind {
	switch {
	case name == "__init__":
		return ir.Constructor
	case names(decorators, "property") || names(decorators, "cached_property"):
		return ir.Getter
	case names(decorators, "setter"):
		return ir.Setter
	case names(decorators, "classmethod"):
		return ir.ClassMethod
	}
	return ir.Plain
}

// names reports whether one of the decorators or bases ends in the name.
func names(nodes []*ir.Node, name string) bool {
	for _, n := range nodes {
		if n.Is(ir.Call) {
			n = n.Kids[0]
		}
		if n.Text == name {
			return true
		}
	}
	return false
}
