package javascript

import (
	"strings"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/syntax"
	"secaudit/internal/finding"
)

// serverDirective decorates each function that "use server" covers.
const serverDirective = "directive.server"

func isFunction(n syntax.Node) bool {
	kind := n.Kind()
	return kind == "arrow_function" || kind == "function_expression" || kind == "generator_function"
}

// named lowers a value. A function or class with no name of its own takes the one given.
func (l *lowering) named(n syntax.Node, name string) *ir.Node {
	if handler := wrappedHandler(n); handler.Exists() && name != "" {
		wrapper, lowered := l.Operand(n.Field("function")), l.named(handler, name)
		fn := l.File.Funcs[lowered.Index]
		fn.Decorators = append(fn.Decorators, wrapper)
		return lowered
	}
	if handler := procedureHandler(n); handler.Exists() {
		return l.Call(l.At(n), l.Operand(n.Field("function")), l.named(handler, name))
	}
	if !isFunction(n) && n.Kind() != "class" {
		return l.expression(n)
	}
	define := l.function
	if n.Kind() == "class" {
		define = l.classDefinition
	}
	own := n.Field("name").Text()
	if own == "" {
		return define(n, name)
	}
	return l.InBlock(func() *ir.Node { return l.Define(own, define(n, own)).Definition })
}

// wrappedHandler is the function in "wrapper((req, res) => ...)". The wrapper is lowered as its decorator, so that each
// handler stays a function of its own, and not one of the many that the wrapper's single closure stands for.
func wrappedHandler(call syntax.Node) syntax.Node {
	arguments := call.Field("arguments")
	if call.Kind() != "call_expression" || !isFunction(arguments.Child(0)) || arguments.Child(1).Exists() ||
		call.Field("function").Kind() == "member_expression" && !strings.Contains(strings.ToLower(call.Field("function").Text()), "async") {
		return syntax.Node{}
	}
	parameters := arguments.Child(0).Field("parameters")
	if !strings.HasPrefix(strings.TrimPrefix(parameters.Child(0).Text(), "_"), "req") || !strings.HasPrefix(parameters.Child(1).Text(), "res") {
		return syntax.Node{}
	}
	return arguments.Child(0)
}

// procedureHandler is the function in tRPC's "someProcedure.query(() => ...)", which has no path and goes by its key.
func procedureHandler(call syntax.Node) syntax.Node {
	callee, handler := call.Field("function"), call.Field("arguments").Child(0)
	if name := callee.Field("property").Text(); (name == "query" || name == "mutation") && isFunction(handler) && strings.Contains(callee.Text(), "rocedure") {
		return handler
	}
	return syntax.Node{}
}

func (l *lowering) function(n syntax.Node, name string) *ir.Node {
	return l.Function(l.At(n), name, func(fn *ir.Func) {
		if n.Kind() == "arrow_function" {
			l.body(fn, n, nil)
			return
		}
		l.owning(fn, func() { l.body(fn, n, nil) })
	})
}

// owning builds a function that has its own "this" and "arguments".
func (l *lowering) owning(fn *ir.Func, build func()) {
	outer := l.owner
	l.owner = &owner{fn: fn, this: l.Declare("this"), arguments: l.Declare("arguments")}
	if fn.Class != nil {
		fn.Receiver = l.owner.this
	}
	build()
	if l.owner.readsArguments {
		fn.Body = l.Node(ir.Block, fn.Span, l.Set(fn.Span, l.owner.arguments, l.Arguments(fn.Span)), fn.Body)
	}
	l.owner = outer
}

func (l *lowering) this(at finding.Span) *ir.Node {
	if l.owner == nil {
		return l.Name(at, "this")
	}
	l.owner.fn.Receiver = l.owner.this
	return l.Use(at, l.owner.this)
}

func (l *lowering) arguments(at finding.Span) *ir.Node {
	l.owner.readsArguments = true
	return l.Use(at, l.owner.arguments)
}

// body lowers a function's signature and body. prologue, if given, adds what runs between the two.
func (l *lowering) body(fn *ir.Func, n syntax.Node, prologue func() []*ir.Node) {
	if name := n.Field("name"); name.Exists() {
		fn.NameAt = l.At(name).Start
	}
	switch {
	case n.Find("get").Exists():
		fn.Kind = ir.Getter
	case n.Find("set").Exists():
		fn.Kind = ir.Setter
	}
	statements := l.parameters(fn, n)
	if result := l.annotation(n.Field("return_type")); result != nil {
		fn.Results = []*ir.Node{result}
	}
	body := n.Field("body")
	if !body.Exists() {
		return
	}
	if prologue != nil {
		statements = append(statements, prologue()...)
	}
	at := l.At(body)
	if body.Kind() != "statement_block" {
		statements = append(statements, l.Node(ir.Return, at, l.expression(body)))
	} else {
		statements = append(statements, l.statements(body)...)
		if hasDirective(body, "use server") {
			fn.Decorators = append(fn.Decorators, l.Symbol(at, serverDirective))
		}
	}
	fn.Body = l.Node(ir.Block, at, statements...)
	if n.Find("*").Exists() {
		fn.Body = l.Generator(at, fn.Body)
	}
}

// parameters declares a function's parameters, and returns the assignments that take its patterns apart.
func (l *lowering) parameters(fn *ir.Func, function syntax.Node) (prologue []*ir.Node) {
	if only := function.Field("parameter"); only.Exists() {
		fn.Params = []ir.Param{{Var: l.Declare(only.Text()), Span: l.At(only)}}
	}
	for n := range function.Field("parameters").Children() {
		at, name := l.At(n), n
		param := ir.Param{Span: at}
		switch n.Kind() {
		case "required_parameter", "optional_parameter":
			name, param.Default, param.Decorators = n.Field("pattern"), l.expression(n.Field("value")), l.decorators(n)
		case "assignment_pattern":
			name, param.Default = n.Field("left"), l.expression(n.Field("right"))
		}
		param.Decorators = append(param.Decorators, pipes(param.Decorators)...)
		if name.Kind() == "rest_pattern" {
			param.Kind, name = ir.Rest, name.Child(0)
		}
		switch name.Kind() {
		case "this":
			continue
		case "identifier":
			param.Var = l.Declare(name.Text())
		default:
			param.Var = l.Temporary()
			prologue = append(prologue, l.Assign(at, l.pattern(name, l.Declare), l.Use(at, param.Var)))
		}
		param.Var.Type = l.annotation(n.Field("type"))
		if fn.Kind == ir.Constructor && (n.Find("accessibility_modifier").Exists() || n.Find("override_modifier").Exists() || n.Find("readonly").Exists()) {
			field := ir.Field{Name: name.Text(), Span: at, Type: param.Var.Type, Decorators: param.Decorators}
			fn.Class.Fields = append(fn.Class.Fields, field)
			prologue = append(prologue, l.Assign(at, l.Member(at, l.this(at), field.Name), l.Use(at, param.Var)))
		}
		fn.Params = append(fn.Params, param)
	}
	return prologue
}

func (l *lowering) decorators(n syntax.Node) (lowered []*ir.Node) {
	for child := range n.Children() {
		if child.Kind() == "decorator" {
			lowered = append(lowered, l.Operand(child.Child(0)))
		}
	}
	return lowered
}

// pipes lists the classes given to a parameter's decorators, as in "@Param('id', ParseIntPipe)". They act on the
// parameter too.
func pipes(decorators []*ir.Node) (classes []*ir.Node) {
	for _, decorator := range decorators {
		for i := 1; decorator.Is(ir.Call) && i < len(decorator.Kids); i++ {
			if argument := decorator.Kids[i]; isCapitalised(argument.Dotted()) {
				classes = append(classes, argument)
			}
		}
	}
	return classes
}
