package php

import (
	"slices"
	"strings"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/lower"
	"secaudit/internal/code/syntax"
	"secaudit/internal/finding"
)

// arguments lowers a call's arguments. callee is the name of the function or method, in lower case.
func (l *lowering) arguments(list syntax.Node, callee string) (lowered []*ir.Node) {
	for argument := range list.Children() {
		lowered = append(lowered, l.argument(argument, slices.Contains(l.byReference[callee], len(lowered))))
	}
	return lowered
}

func (l *lowering) argument(n syntax.Node, byReference bool) (lowered *ir.Node) {
	value := lower.Last(n)
	if byReference && value.Kind() == "variable_name" {
		lowered = l.Node(ir.Ref, l.At(n), l.target(value))
	} else {
		lowered = l.Operand(value)
	}
	if name := n.Field("name"); name.Exists() {
		return l.Text(ir.Keyword, l.At(n), "$"+name.Text(), lowered)
	}
	return lowered
}

func isReference(call syntax.Node) bool {
	return call.Field("arguments").Find("variadic_placeholder").Exists()
}

// call makes a call, or for "f(...)" gives the function itself.
func (l *lowering) call(n syntax.Node, callee *ir.Node, arguments []*ir.Node) *ir.Node {
	if isReference(n) {
		return callee
	}
	return l.Call(l.At(n), callee, arguments...)
}

func (l *lowering) functionCall(n syntax.Node) *ir.Node {
	at, function := l.At(n), n.Field("function")
	if !isName(function) && isReference(n) {
		return l.callable(l.Operand(function))
	} else if !isName(function) {
		return l.dynamicCall(at, l.Operand(function), l.arguments(n.Field("arguments"), ""))
	}
	name := strings.ToLower(strings.TrimPrefix(function.Text(), `\`))
	arguments := l.arguments(n.Field("arguments"), name)
	if lowered := l.construct(at, name, arguments); lowered != nil {
		return lowered
	}
	callee := l.functionNamed(l.At(function), function.Text())
	if position := callbackPosition(name); position >= 0 && position < len(arguments) {
		arguments[position] = l.callable(arguments[position])
	}
	if name == "register_rest_route" && len(arguments) >= 3 {
		return l.restRoutes(at, callee, arguments)
	}
	return l.resolved(name, l.call(n, callee, arguments))
}

// construct lowers the functions that work on variables, or that are calls themselves. It returns nil for others.
func (l *lowering) construct(at finding.Span, name string, arguments []*ir.Node) *ir.Node {
	switch {
	case name == "die" || name == "exit":
		return l.builtIn(at, "exit", arguments...)
	case name == "get_defined_vars":
		return l.definedVariables(at)
	case name == "func_get_args" && l.Func() != l.File.Top && !l.isView:
		return l.Arguments(at)
	case len(arguments) == 0:
		return nil
	}
	switch first := arguments[0]; {
	case name == "isset":
		return l.isSet(at, arguments)
	case name == "empty":
		return l.Node(ir.Not, at, l.present(first))
	case (name == "array_merge" || name == "array_replace") && !slices.ContainsFunc(arguments, isPositional):
		for _, more := range arguments[1:] {
			first = l.Either(at, first, more)
		}
		return first
	case name == "compact":
		return l.compact(at, arguments)
	case name == "extract", name == "parse_str" && len(arguments) == 1:
		values := l.Temporary()
		arguments[0] = l.Assign(first.Span(), l.Use(at, values), first)
		return l.Node(ir.Block, at, l.builtIn(at, name, arguments...), l.unpack(at, values, false))
	case name == "define" && first.Is(ir.String) && len(arguments) > 1:
		return l.Set(at, l.global(first.Text), arguments[1])
	case name == "settype" && first.Is(ir.Name) && len(arguments) == 2 && l.scalar(arguments[1].Text) != nil:
		return l.Assign(at, l.variable(at, first.Text), l.Node(ir.Cast, at, first, l.scalar(arguments[1].Text)))
	case name == "call_user_func":
		return l.dynamicCall(at, first, arguments[1:])
	case name == "call_user_func_array" && len(arguments) == 2:
		return l.dynamicCall(at, first, []*ir.Node{l.Node(ir.Spread, arguments[1].Span(), arguments[1])})
	}
	return nil
}

// isPositional reports whether merging a node would number its entries anew, or it stands for several arrays.
func isPositional(n *ir.Node) bool { return n.Is(ir.List) || n.Is(ir.Spread) }

func (l *lowering) isSet(at finding.Span, places []*ir.Node) (all *ir.Node) {
	for _, place := range places {
		test := l.present(place)
		if test == place {
			test = l.Text(ir.Binary, at, "!=", place, l.Node(ir.Null, at))
		}
		if all != nil {
			test = l.Node(ir.And, at, all, test)
		}
		all = test
	}
	return all
}

// present lowers a test of an entry under a computed key as a test of that key. It leaves other places as they are.
func (l *lowering) present(place *ir.Node) *ir.Node {
	if key := place.Kid(1); place.Is(ir.Index) && key != nil && !key.Is(ir.String) && !key.Is(ir.Number) {
		return l.builtIn(place.Span(), "array_key_exists", key, place.Kids[0])
	}
	return place
}

// dynamicCall calls a value. A text can name any function, so the value also goes to "call_user_func".
func (l *lowering) dynamicCall(at finding.Span, function *ir.Node, arguments []*ir.Node) *ir.Node {
	callee := l.callable(function)
	call := l.Call(at, callee, arguments...)
	if function.Is(ir.Member) {
		call.Kids[0] = l.Node(ir.Block, at, function) // the property's value, and not a method of the same name
	}
	if callee != function || function.Is(ir.Function) || !isPlain(function) {
		return call
	}
	return l.Node(ir.Block, at, l.builtIn(at, "call_user_func", function), call)
}

// callable lowers 'name', 'Class::name' and [object, 'name'] as the function that they stand for.
func (l *lowering) callable(n *ir.Node) *ir.Node {
	at := n.Span()
	switch {
	case n.Is(ir.String):
		if class, method, ok := strings.Cut(n.Text, "::"); ok {
			return l.Member(at, l.refer(at, strings.TrimPrefix(class, `\`)), method)
		}
		return l.functionNamed(at, `\`+strings.TrimPrefix(n.Text, `\`))
	case n.Is(ir.Concat) && len(n.Kids) == 2 && n.Kids[0].Text == "__NAMESPACE__" && n.Kids[1].Is(ir.String):
		return l.callable(l.String(at, l.namespace+n.Kids[1].Text))
	case n.Is(ir.List) && len(n.Kids) == 2:
		object, method := n.Kids[0], n.Kids[1]
		if object.Is(ir.String) {
			object = l.refer(at, strings.TrimPrefix(object.Text, `\`))
		}
		if method.Is(ir.String) {
			return l.Member(at, object, method.Text)
		}
		return l.Node(ir.Index, at, object, method)
	}
	return n
}

// callbackPosition is the position of the argument that a function calls, or -1.
func callbackPosition(function string) int {
	switch function {
	case "array_map", "register_shutdown_function", "set_error_handler", "set_exception_handler", "ob_start":
		return 0
	case "array_filter", "array_walk", "array_walk_recursive", "array_reduce", "usort", "uasort", "uksort",
		"preg_replace_callback", "add_action", "add_filter", "add_shortcode", "map_deep":
		return 1
	case "add_menu_page", "add_options_page", "add_management_page", "add_theme_page", "add_plugins_page", "add_users_page":
		return 4
	case "add_submenu_page":
		return 5
	}
	return -1
}

// resolved gives a container's result the class that it was asked for, as in app(Store::class).
func (l *lowering) resolved(name string, call *ir.Node) *ir.Node {
	class := call.Kid(1)
	if name != "app" && name != "resolve" && name != "make" && name != "get" || !call.Is(ir.Call) ||
		!class.Is(ir.Member) || !strings.HasSuffix(l.File.Text(call.Kid(1)), class.Text) || !class.Kids[0].Is(ir.Import) {
		return call
	}
	return l.Node(ir.Cast, call.Span(), call, class)
}

func (l *lowering) methodCall(n syntax.Node) *ir.Node {
	at, method, list := l.At(n), n.Field("name"), n.Field("arguments")
	name := strings.ToLower(method.Text())
	scope := strings.ToLower(n.Field("scope").Text())
	if scope == "parent" && name == "__construct" {
		return l.Call(at, l.Node(ir.Super, at), l.arguments(list, name)...)
	}
	var receiver *ir.Node
	switch inInstance := l.body.receiver == this; {
	case scope == "parent" && inInstance:
		receiver = l.Node(ir.Super, at)
	case (scope == "self" || scope == "static") && inInstance:
		receiver = l.Name(l.At(n.Field("scope")), this)
	case scope != "":
		receiver = l.class(n.Field("scope"))
	default:
		receiver = l.Operand(n.Field("object"))
	}
	callee := l.access(finding.Span{Start: at.Start, End: max(at.Start, l.At(method).End)}, receiver, method)
	if lowered := l.laravelCall(at, name, callee, list); lowered != nil {
		return lowered
	}
	callee, arguments := l.slimRoute(name, callee, l.arguments(list, name))
	return l.resolved(name, l.call(n, callee, arguments))
}

func (l *lowering) creation(n syntax.Node) *ir.Node {
	at, class := l.At(n), n.Child(0)
	if class.Kind() == "anonymous_class" {
		return l.Call(at, l.classDefinition(class), l.arguments(class.Find("arguments"), "")...).With(ir.New)
	}
	callee := l.class(class)
	creation := l.Call(at, callee, l.arguments(n.Find("arguments"), "__construct")...).With(ir.New)
	if isName(class) || !isPlain(callee) {
		return creation
	}
	return l.Node(ir.Block, at, l.builtIn(at, "new", callee), creation)
}
