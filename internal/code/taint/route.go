package taint

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
	"secaudit/internal/code/model"
	"secaudit/internal/code/routes"
)

// routing is what the program has said of its routes so far.
type routing struct {
	routeMap  *routes.Map
	endpoints []*endpoint
	// Code that is interpreted more than once must not add its groups and routes again.
	groups     map[registration]*routes.Group
	registered map[registration]*endpoint
	used       map[registration]bool
	guardMarks map[string]model.Marks
	// policyScopes holds the paths to which a function has limited its policies.
	policyScopes map[*ir.Func][]string
	// scope is the group that the function being run was given to.
	scope *routes.Group
	// pending lists the handlers that are yet to be called.
	pending []entryCall
}

type registration struct {
	node  *ir.Node
	fn    *function
	group *routes.Group
	path  string
}

func newRouting(rules *model.Model) routing {
	return routing{
		routeMap: &routes.Map{Public: rules.Marks("public"), Closed: rules.Marks("login", "role")},
		groups:   map[registration]*routes.Group{}, registered: map[registration]*endpoint{}, used: map[registration]bool{},
		guardMarks: map[string]model.Marks{}, policyScopes: map[*ir.Func][]string{},
	}
}

// An endpoint is a route with its handler.
type endpoint struct {
	rule   *check.Route
	group  *routes.Group
	method string
	// fn is nil for a class that leaves all its handling to a library.
	fn    *function
	class *class
	// guessed says that the group which it was added to is not known.
	guessed bool
	// byBase says that only its class's base makes it a route.
	byBase bool
	// listed is the call that registers it, in the file listedIn, where that call is also given its guards.
	listed   *ir.Node
	listedIn *ir.File
}

// register applies the rules for routes, and gives the call's result if one took it.
func (f *frame) register(c *call) (result *value) {
	for sym, rules := range c.rules() {
		routed := false
		// An annotation that can be either makes a route of a method, and a group of a class.
		isGroup := len(rules.Routers) > 0 && c.decorated != nil && functionOf(c.decorated.shapes[0]) == nil
		for _, rule := range rules.Routes {
			if !routed && !isGroup && f.matches(&rule.Match, c, check.OnCall) {
				if added := f.addRoutes(rule, sym, c); added != nil {
					result, routed = f.shaped(append([]shape{group{added}}, c.symbols...)...), true
					// A call that is given its guards gives its router back, so what is chained on to it is a sibling.
					if len(rule.Handler) > 0 && len(rule.Guards) > 0 && groupIn(c.receiver.value) != nil {
						result = c.receiver.value
					}
				}
			}
		}
		if routed {
			return result
		}
		for _, rule := range rules.Routers {
			if result == nil && f.matches(&rule.Match, c, check.OnCall) {
				result = f.addGroup(rule, c)
			}
		}
		for _, rule := range rules.Uses {
			if f.matches(&rule.Match, c, check.OnCall) && f.addUse(rule, c, len(rules.Routes) > 0) && result == nil {
				result = f.withShapes(orUnknown(c.receiver.value), c.symbols)
			}
		}
		if result != nil {
			return result
		}
	}
	return nil
}

func groupIn(v *value) *routes.Group {
	for _, s := range orUnknown(v).shapes {
		if g, ok := s.(group); ok {
			return g.Group
		}
	}
	return nil
}

// groupOf is the group that a call adds to.
func (f *frame) groupOf(c *call) *routes.Group {
	if f.registers = true; c.receiver.value != nil {
		f.want(c.receiver.value, wantInstance)
	}
	return cmp.Or(groupIn(c.receiver.value), f.scope, f.unit(f.fn.File).group)
}

// pathIn is the first path among some arguments.
func (f *frame) pathIn(c *call, names check.Args) string {
	for _, word := range f.words(f.pick(c, names)) {
		if !strings.HasPrefix(word, hole) || strings.Contains(word, "/") {
			return word
		}
	}
	return ""
}

// inheritedGroup is the group that a new instance is, if its class extends a library's router.
func (f *frame) inheritedGroup(cl *class, c *call) []shape {
	for _, base := range cl.libraryBases(f.program) {
		if base.Rules != nil && len(base.Rules.Routers) > 0 {
			return f.addGroup(base.Rules.Routers[0], &call{node: c.node, arguments: c.arguments}).shapes
		}
	}
	return nil
}

func (f *frame) addGroup(rule *check.Router, c *call) *value {
	parent := f.groupOf(c)
	key := registration{node: c.node, group: parent}
	g, known := f.groups[key]
	if c.receiver.node.Is(ir.Super) {
		// A subclass's constructor sets up the group that its receiver already is.
		prefix := f.pathIn(c, rule.Prefix)
		if g = groupIn(c.receiver.value); g != nil && !known {
			f.groups[key], g.Prefix = g, cmp.Or(prefix, g.Prefix)
			f.guard(g, "", false, f.guardsIn(f.pick(c, rule.Guards), nil))
		}
		return unknown
	} else if !known {
		g = &routes.Group{Prefix: f.pathIn(c, rule.Prefix), Guessed: parent.Guessed || parent.File && orUnknown(c.receiver.value).fromOutside()}
		f.groups[key] = g
		f.routeMap.Mount(parent, g, "")
		f.guard(g, "", false, f.guardsIn(f.pick(c, rule.Guards), nil))
	}
	result := f.shaped(append([]shape{group{g}}, c.symbols...)...)
	if c.decorated != nil && classOf(c.decorated.shapes[0]) != nil {
		cl := classOf(c.decorated.shapes[0])
		if cl.group == nil || g.Prefix != "" {
			cl.group = g
		}
	}
	for _, scope := range f.pick(c, rule.Scope) {
		outer := f.scope
		if f.scope = g; scope.value.callable() {
			f.callBack(scope.value, c, argument{value: result})
		} else {
			f.mountModules(g, scope.value, "")
		}
		f.scope = outer
	}
	return result
}

// maxPaths bounds the paths that a caller's list gives to one handler.
const maxPaths = 4

// addRoutes is addRoute for each path that a call may be given: its own, or those in a caller's list that a loop walks.
func (f *frame) addRoutes(rule *check.Route, sym *model.Symbol, c *call) (added *routes.Group) {
	var listed []argument
	if picked := f.pick(c, rule.Path); len(picked) > 0 && len(picked[0].value.taints) == 1 {
		if t := picked[0].value.taints[0]; t.exact() && t.from.role == fromCaller && t.from.key == anyKey {
			for i := range maxPaths {
				listed = append(listed, argument{value: orUnknown(f.field(f.plainValue(t.from.parent), strconv.Itoa(i)))})
			}
		}
	}
	paths := f.words(listed)
	if len(paths) == 0 {
		paths = []string{f.pathIn(c, rule.Path)}
	}
	for _, path := range paths {
		added = f.addRoute(rule, sym, c, path)
	}
	return added
}

// addRoute registers the handlers that a call names or decorates. It returns the route's own group, or nil.
func (f *frame) addRoute(rule *check.Route, sym *model.Symbol, c *call, route string) *routes.Group {
	handler := c.decorated
	var guards []guard
	if len(rule.Handler) > 0 {
		picked := f.pick(c, rule.Handler)
		// One that is given by name cannot also be among the arguments that are unpacked.
		if at := slices.IndexFunc(picked, func(a argument) bool { return a.keyword != "" }); at >= 0 {
			picked = picked[at : at+1]
		}
		if len(picked) == 0 || groupIn(picked[len(picked)-1].value) != nil {
			return nil
		}
		handler, guards = f.unwrap(picked[len(picked)-1])
		others := slices.DeleteFunc(slices.Clone(f.pick(c, rule.Guards)), func(a argument) bool { return a.node == picked[len(picked)-1].node })
		guards = append(f.guardsIn(others, rule.Params), guards...)
	} else {
		guards = f.guardsIn(f.pick(c, rule.Guards), nil)
	}
	if handler == nil || len(handler.shapes) == 0 {
		return nil
	}
	parent := f.groupOf(c)
	// A library's handler still makes a route, where the group and the path leave no doubt that this is one.
	foreign := !handler.callable() && !slices.ContainsFunc(handler.shapes, func(s shape) bool { return classOf(s) != nil })
	if foreign && (len(rule.Handler) == 0 || len(rule.Guards) == 0 || parent.File || !strings.HasPrefix(route, "/")) {
		return nil
	}
	if fn := functionOf(handler.shapes[0]); c.decorated != nil && fn != nil && fn.Class != nil && parent.File {
		parent = cmp.Or(fn.class.group, parent)
	}
	key := registration{node: c.node, fn: functionOf(handler.shapes[0]), group: parent, path: route}
	g, known := f.groups[key]
	if !known {
		g = &routes.Group{Prefix: route}
		f.groups[key] = g
		f.routeMap.Mount(parent, g, "")
		f.guard(g, "", false, guards)
	}
	method := f.methodsIn(rule, c, cmp.Or(routes.Method(c.name), routes.Method(sym.Name)))
	for _, s := range handler.shapes {
		e := endpoint{rule: rule, group: g, method: method, fn: functionOf(s), guessed: parent.File || parent.Guessed}
		if len(rule.Handler) > 0 && len(rule.Guards) > 0 {
			e.listed, e.listedIn = c.node, f.fn.File
		}
		if foreign {
			f.addEndpoint(e, registration{node: c.node, path: route}, nil)
		} else if e.fn != nil {
			if e.fn.Class != nil || e.fn.Extends != "" {
				e.class = e.fn.class
			}
			f.addEndpoint(e, registration{node: c.node, fn: e.fn, path: route}, handler)
		} else if e.class = classOf(s); e.class != nil {
			f.noteRouted(e.class)
			f.addClass(e, registration{node: c.node, path: route})
		}
	}
	return g
}

func (f *frame) methodsIn(rule *check.Route, c *call, named string) string {
	var methods []string
	for _, word := range f.words(f.pick(c, rule.Methods)) {
		if method := routes.Method(strings.TrimPrefix(word, hole)); method != "" {
			methods = append(methods, method)
		}
	}
	return cmp.Or(strings.Join(methods, ","), named)
}

// unwrap finds the handler inside calls that wrap it, which count as its guards.
func (f *frame) unwrap(a argument) (handler *value, wrappers []guard) {
	if items, isList := f.items(a.value); isList && len(items) == 2 && items[1].known.kind == wholeText {
		return f.lookup(items[0], items[1].known.text, nil), nil
	} else if isList && len(items) > 0 {
		return items[len(items)-1], nil
	}
	f.want(a.value, wantFunction|wantInstance)
	if !a.node.Is(ir.Call) {
		return a.value, nil
	}
	inner := slices.Clone(a.node.Kids[1:])
	if callee := a.node.Kids[0]; callee.Is(ir.Member) {
		inner = append(inner, callee.Kids[0])
	}
	for _, n := range inner {
		if n.Is(ir.Keyword) || n.Is(ir.Object) {
			continue
		}
		found, more := f.unwrap(argument{value: f.eval(n), node: n})
		if isClass := slices.ContainsFunc(found.shapes, isA[*class]); found.callable() || isClass {
			callee := f.eval(a.node.Kids[0])
			wrapper := f.guardOf(a.node.Kids[0], callee)
			if a.node.Kids[0].Is(ir.Name) {
				wrapper.functions, wrapper.wrappers = nil, functionsIn(callee)
			}
			return found, append([]guard{wrapper}, more...)
		}
	}
	return a.value, nil
}

// addEndpoint records a route, and sees to it that its handler is called. callee holds what the handler captures.
func (f *frame) addEndpoint(e endpoint, key registration, callee *value) {
	if e.fn != nil {
		e.method = cmp.Or(e.method, routes.Method(e.fn.Name))
		e.fn.called, e.fn.handles = true, true
		if e.rule.Returns != "" && e.fn.returns == nil {
			e.fn.returns = f.model.Symbol(e.rule.Returns)
			e.fn.forget()
		}
		entry := entryCall{callee: orUnknown(callee), fn: e.fn, class: e.class, rule: e.rule, route: e.group, converted: e.rule.Converted.Captures(e.group.Prefix)}
		f.enterLater(entry)
	}
	e.method = cmp.Or(e.method, e.rule.Method, "ANY")
	if known := f.registered[key]; known == nil {
		f.registered[key], f.endpoints = &e, append(f.endpoints, &e)
	} else if known.guessed && !e.guessed {
		*known = e
	}
}
