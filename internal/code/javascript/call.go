package javascript

import (
	"secaudit/internal/code/ir"
	"secaudit/internal/code/syntax"
	"secaudit/internal/finding"
)

func (l *lowering) call(n syntax.Node) *ir.Node {
	if module := l.required(n); module != nil {
		return module
	}
	at, function, list := l.At(n), n.Field("function"), n.Field("arguments")
	if list.Kind() == "template_string" {
		return l.taggedTemplate(n)
	}
	if name := function.Field("property").Text(); (name == "every" || name == "some") && list.Child(0).Exists() && !list.Child(1).Exists() {
		return l.Call(at, l.Symbol(at, "Array."+name), l.eachResult(function.Field("object"), list.Child(0)))
	}
	callee, arguments := l.Operand(function), l.Expressions(list)
	if callee.Is(ir.Member) {
		if indirect := l.indirectCall(at, callee, arguments); indirect != nil {
			return indirect
		}
	}
	if l.values != nil && len(arguments) > 0 && function.Text() == "include" {
		return l.include(at, arguments)
	}
	if len(arguments) == 1 && callee.Text == "promisify" {
		return l.promisified(at, arguments[0])
	}
	return l.recursing(l.Call(at, callee, arguments...))
}

// eachResult lists what a predicate gives for each element. One that is a single expression is lowered in place, so that
// it tests the variables around it and not copies of them.
func (l *lowering) eachResult(collection, predicate syntax.Node) *ir.Node {
	at, walked := l.At(predicate), l.Operand(collection)
	name, body := predicate.Field("parameter"), predicate.Field("body")
	if all := predicate.Field("parameters"); all.Exists() && !all.Child(1).Exists() {
		if name = all.Child(0); name.Kind() == "required_parameter" {
			name = name.Field("pattern")
		}
	}
	return l.InBlock(func() *ir.Node {
		var element *ir.Var
		var result *ir.Node
		if name.Kind() == "identifier" && body.Kind() != "statement_block" {
			element = l.Declare(name.Text())
			result = l.Operand(body)
		} else {
			element = l.Temporary()
			result = l.Call(at, l.Operand(predicate), l.Use(at, element))
		}
		return l.Node(ir.Collect, at, l.Node(ir.Each, at, l.Use(at, element), walked, l.Yield(at, result, false)))
	})
}

// taggedTemplate passes the texts as a list, then each value, as the language does.
func (l *lowering) taggedTemplate(n syntax.Node) *ir.Node {
	at, template := l.At(n), n.Field("arguments")
	if n.Field("function").Text() == "String.raw" {
		return l.template(template)
	}
	arguments := []*ir.Node{nil}
	var texts []*ir.Node
	for part := range template.Children() {
		if part.Kind() == "template_substitution" {
			arguments = append(arguments, l.Operand(part))
		} else {
			texts = append(texts, l.String(at, stringValue(part)))
		}
	}
	arguments[0] = l.Node(ir.List, at, texts...)
	return l.Call(at, l.Operand(n.Field("function")), arguments...)
}

// indirectCall lowers f.call, f.apply and f.bind in terms of f, or returns nil.
func (l *lowering) indirectCall(at finding.Span, callee *ir.Node, arguments []*ir.Node) *ir.Node {
	function := callee.Kids[0]
	if len(arguments) == 0 || arguments[0].Is(ir.String) || arguments[0].Is(ir.Concat) {
		return nil
	}
	receiver, rest := arguments[0], arguments[1:]
	switch callee.Text {
	case "call":
		return l.callOn(at, function, receiver, rest)
	case "apply":
		if function.Text != "Reflect" && receiver.Is(ir.Name) && isCapitalised(receiver.Text) {
			return nil // a library's own apply, given a class
		}
		if function.Text == "Reflect" && len(rest) == 2 {
			function, receiver, rest = receiver, rest[0], rest[1:]
		}
		if len(rest) == 1 {
			rest[0] = l.Node(ir.Spread, at, rest[0])
		}
		return l.callOn(at, function, receiver, rest)
	case "bind":
		if len(rest) == 0 && (receiver.Is(ir.Null) || receiver.Text == "this" || function.Is(ir.Member)) {
			return function
		}
		if receiver.Is(ir.Null) || receiver.Text == "this" {
			return l.bound(at, append([]*ir.Node{function}, rest...))
		}
	}
	return nil
}

// bound is a closure that calls a function with some first arguments, and then its own.
func (l *lowering) bound(at finding.Span, call []*ir.Node) *ir.Node {
	var steps []*ir.Node
	var held []*ir.Var
	for i, part := range call {
		held = append(held, l.Temporary())
		steps = append(steps, l.Set(at, held[i], part))
	}
	return l.Node(ir.Block, at, append(steps, l.Function(at, "", func(fn *ir.Func) {
		fn.Body = l.Node(ir.Return, at, l.Node(ir.Call, at, append(l.Uses(at, held), l.Parameter(at, ir.Rest))...))
	}))...)
}

func (l *lowering) callOn(at finding.Span, function, receiver *ir.Node, arguments []*ir.Node) *ir.Node {
	holder := function.Kid(0)
	switch {
	case function.Is(ir.Member) && (holder.Is(ir.List) || holder.Is(ir.Object) || holder.Text == "prototype"):
		return l.Call(at, l.Member(at, receiver, function.Text), arguments...)
	case receiver.Text == "this" && function.Is(ir.Name) && isCapitalised(function.Text) && l.Func().Kind == ir.Constructor:
		return l.Call(at, l.Node(ir.Super, at), arguments...)
	case receiver.Is(ir.Null) || receiver.Text == "this" || function.Is(ir.Member) && holder.Dotted() == receiver.Dotted():
		return l.Call(at, function, arguments...)
	}
	// The function becomes a method of the receiver, which gives it its "this".
	self := l.Temporary()
	method := func() *ir.Node { return l.Member(at, l.Use(at, self), "<borrowed>") }
	return l.Node(ir.Block, at, l.Set(at, self, receiver), l.Assign(at, method(), function), l.Call(at, method(), arguments...))
}

// promisified wraps a function of this file, so that it returns what it passes to its callback. Promises are seen
// through, so any other function is as good as its wrapper.
func (l *lowering) promisified(at finding.Span, function *ir.Node) *ir.Node {
	v := l.Lookup(function.Text)
	if !function.Is(ir.Name) || v == nil || !v.Definition.Is(ir.Function) {
		return function
	}
	return l.Function(at, "", func(wrapper *ir.Func) {
		var arguments []*ir.Node
		for range len(l.File.Funcs[v.Definition.Index].Params) - 1 {
			arguments = append(arguments, l.Parameter(at, ir.Single))
		}
		result := l.Temporary()
		callback := l.Function(at, "", func(fn *ir.Func) {
			l.Parameter(at, ir.Single) // the error
			fn.Body = l.Set(at, result, l.Parameter(at, ir.Single))
		})
		wrapper.Body = l.Node(ir.Block, at, l.Call(at, l.Use(at, v), append(arguments, callback)...), l.Node(ir.Return, at, l.Use(at, result)))
	})
}
