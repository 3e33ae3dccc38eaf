package javascript

import (
	"secaudit/internal/code/ir"
	"secaudit/internal/code/lower"
	"secaudit/internal/code/syntax"
)

func (l *lowering) classDefinition(n syntax.Node, name string) *ir.Node {
	return l.ClassDef(l.At(n), name, func(class *ir.Class) {
		class.Decorators, class.Bases = l.decorators(n), l.heritage(n.Find("class_heritage"))
		var constructor syntax.Node
		var initialised []syntax.Node
		var decorators []*ir.Node
		for member := range n.Field("body").Children() {
			switch member.Kind() {
			case "decorator":
				decorators = append(decorators, l.Operand(member.Child(0)))
				continue
			case "method_definition", "abstract_method_signature":
				if name := l.keyName(member.Field("name")); name == "constructor" {
					constructor = member
				} else {
					l.method(member, name, append(decorators, l.decorators(member)...))
				}
			case "field_definition", "public_field_definition":
				if l.field(class, member) {
					initialised = append(initialised, member)
				}
			case "class_static_block":
				class.Fields = append(class.Fields, ir.Field{Span: l.At(member), Value: l.block(member.Field("body"))})
			}
			decorators = nil
		}
		if constructor.Exists() || initialised != nil {
			l.constructor(n, constructor, initialised)
		}
	})
}

func (l *lowering) heritage(n syntax.Node) (bases []*ir.Node) {
	for clause := range n.Children() {
		switch clause.Kind() {
		case "extends_clause":
			bases = append(bases, l.Operand(clause.Field("value")))
		case "implements_clause":
			bases = lower.Children(bases, clause, l.annotation)
		default:
			bases = append(bases, l.Operand(clause))
		}
	}
	return bases
}

// method adds a function to the class being built.
func (l *lowering) method(n syntax.Node, name string, decorators []*ir.Node) (method *ir.Func) {
	l.Method(l.At(n), name, func(fn *ir.Func) {
		method, fn.Decorators = fn, decorators
		if n.Find("static").Exists() {
			fn.Kind = ir.ClassMethod
		}
		l.owning(fn, func() { l.body(fn, n, nil) })
	})
	return method
}

func (l *lowering) fieldName(n syntax.Node) string {
	return l.keyName(n.Field("name")) + l.keyName(n.Field("property"))
}

// field adds a field, or a method if its value is a function. It reports whether the constructor has to set it.
func (l *lowering) field(class *ir.Class, n syntax.Node) bool {
	value, static := n.Field("value"), n.Find("static").Exists()
	if handler := wrappedHandler(value); handler.Exists() {
		l.method(handler, l.fieldName(n), append(l.decorators(n), l.Operand(value.Field("function"))))
		return false
	}
	if isFunction(value) {
		if method := l.method(value, l.fieldName(n), l.decorators(n)); static {
			method.Kind = ir.ClassMethod
		}
		return false
	}
	field := ir.Field{Name: l.fieldName(n), Span: l.At(n), Type: l.annotation(n.Field("type")), Decorators: l.decorators(n)}
	if static {
		field.Value, field.Constant = l.expression(value), n.Find("readonly").Exists()
	}
	class.Fields = append(class.Fields, field)
	return value.Exists() && !static
}

// constructor lowers the written constructor, or the one that the language supplies, with the fields' first values.
func (l *lowering) constructor(class, written syntax.Node, fields []syntax.Node) {
	initialise := func() (assignments []*ir.Node) {
		for _, field := range fields {
			at := l.At(field)
			assignments = append(assignments, l.Assign(at, l.Member(at, l.this(at), l.fieldName(field)), l.Operand(field.Field("value"))))
		}
		return assignments
	}
	at := l.At(class)
	if written.Exists() {
		at = l.At(written)
	}
	l.Method(at, "constructor", func(fn *ir.Func) {
		fn.Kind = ir.Constructor
		l.owning(fn, func() {
			if written.Exists() {
				l.body(fn, written, initialise)
				return
			}
			var inherited *ir.Node
			if len(fn.Class.Bases) > 0 {
				inherited = l.Call(at, l.Node(ir.Super, at), l.Node(ir.Spread, at, l.arguments(at)))
			}
			fn.Body = l.Node(ir.Block, at, inherited, l.Node(ir.Block, at, initialise()...))
		})
	})
}
