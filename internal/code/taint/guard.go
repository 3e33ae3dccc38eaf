package taint

import (
	"cmp"
	"slices"
	"strings"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
	"secaudit/internal/code/model"
	"secaudit/internal/code/routes"
)

// A guard is a decorator, middleware, base class or setting that may stand between a request and a handler.
type guard struct {
	// name holds names only. written is the source, which is matched and never shown.
	name, written string
	// functions are those that it runs.
	functions []*function
	// wrappers wrap middleware or a handler. What counts is what they do of themselves, whatever they are given.
	wrappers []*function
}

// maxWritten bounds the source that is matched against the names of guards.
const maxWritten = 300

func (f *frame) guardOf(n *ir.Node, v *value) guard {
	g := guard{name: guardName(n)}
	if text := f.fn.File.Text(n); !n.Is(ir.Function) {
		g.written = text[:min(len(text), maxWritten)]
	}
	if n.Is(ir.Call) {
		callee := f.eval(n.Kids[0])
		v = f.join(v, callee)
		if wrapped := f.functionsGiven(n); wrapped != nil {
			g.wrappers, v = functionsIn(callee), wrapped
		}
	}
	items, _ := f.items(v)
	for _, item := range append(items, v) {
		if item.known.kind == wholeText && len(item.known.text) < maxWritten {
			g.written += " '" + item.known.text + "'"
		}
		for _, s := range item.shapes {
			if fn := functionOf(s); fn != nil {
				g.functions, g.written = append(g.functions, fn), g.written+" "+fn.Name
			} else if c := classOf(s); c != nil && !n.Is(ir.Name) || c != nil && c.Parent.File != f.fn.File {
				g.written += " " + c.Name
			}
		}
	}
	return g
}

// functionsGiven is the project's functions among the named arguments of a call, or nil.
func (f *frame) functionsGiven(call *ir.Node) (given *value) {
	for _, n := range call.Kids[1:] {
		if n.Is(ir.Name) || n.Is(ir.Member) {
			if v := f.eval(n); v.callable() {
				given = f.join(given, v)
			}
		}
	}
	return given
}

func functionsIn(v *value) (functions []*function) {
	for _, s := range v.shapes {
		if fn := functionOf(s); fn != nil {
			functions = append(functions, fn)
		}
	}
	return functions
}

// guardName shows a guard with its arguments, where they are names or single words.
func guardName(n *ir.Node) string {
	var inner []string
	switch {
	case n == nil:
		return ""
	case n.Is(ir.String) && !strings.ContainsAny(n.Text, " /=") && len(n.Text) < 24:
		return n.Text
	case n.Is(ir.String) && strings.Contains(n.Text, ",") && !strings.ContainsAny(n.Text, " /="):
		first, _, _ := strings.Cut(n.Text, ",")
		return guardName(&ir.Node{Op: ir.String, Text: first})
	case n.Is(ir.Function):
		return "middleware"
	case n.Is(ir.Call), n.Is(ir.List):
		for _, kid := range n.Kids {
			if name := guardName(kid); name != "" && len(inner) < 4 {
				inner = append(inner, name)
			}
		}
	}
	if n.Is(ir.Call) && len(inner) > 1 {
		return inner[0] + "(" + strings.Join(inner[1:], ", ") + ")"
	}
	return cmp.Or(strings.Join(inner, ", "), n.Dotted())
}

// guardsIn takes arguments as middleware, and sees to it that those of the project are called with params.
func (f *frame) guardsIn(arguments []argument, params []string) (guards []guard) {
	for _, a := range arguments {
		if a.node == nil || a.value.known.isText() && strings.Contains(a.value.known.text, "/") {
			continue
		}
		guards = append(guards, f.guardOf(a.node, a.value))
		for _, s := range a.value.shapes {
			if fn := functionOf(s); fn != nil && fn.Body != nil && len(params) > 0 {
				fn.called = true
				f.enterLater(entryCall{callee: a.value, fn: fn, rule: &check.Route{Params: params}})
			}
		}
	}
	return guards
}

func (p *program) guard(g *routes.Group, prefix string, ordered bool, guards []guard) {
	for _, one := range guards {
		p.routeMap.Use(g, p.deferred(one), prefix, ordered)
	}
}

// writtenMarks are those that a guard has by its source text.
func (p *program) writtenMarks(written string) model.Marks {
	marks, known := p.guardMarks[written]
	if !known {
		for _, rule := range p.model.Guards {
			if given := p.model.Marks(rule.Mark...); marks&given != given && p.finds(&rule.Written, written) {
				marks |= given
			}
		}
		p.guardMarks[written] = marks
	}
	return marks
}

// deferred gives a guard's marks once they are asked for, when the functions that it runs have been analysed.
func (p *program) deferred(g guard) routes.Guard {
	var marks model.Marks
	known := false
	return routes.Guard{Name: g.name, Marks: func() model.Marks {
		if known {
			return marks
		}
		known = true
		marks = p.writtenMarks(g.written)
		take := func(own model.Marks) {
			// Where a description tells refusals apart, middleware that only looks at the user guards nothing.
			if denies := p.model.Marks("denies"); marks&p.routeMap.Public == 0 && own&denies == p.allMarks&denies {
				marks |= own & (p.routeMap.Closed | p.model.Marks("owner"))
			}
		}
		var wrapping model.Marks
		for _, fn := range g.wrappers {
			wrapping |= p.generic(fn).marks
		}
		take(wrapping)
		for _, fn := range g.functions {
			take(fn.marks | wrapping)
		}
		return marks
	}}
}

// addUse mounts the groups and adds the middleware that a call is given. It reports whether it took any.
func (f *frame) addUse(rule *check.Use, c *call, mountsOnly bool) bool {
	parent, prefix := f.groupOf(c), f.pathIn(c, rule.Prefix)
	key := registration{node: c.node, group: parent}
	fresh := !f.used[key]
	f.used[key] = true
	picked := f.pick(c, rule.Arg)
	if len(rule.Arg) == 0 && c.decorated != nil {
		picked = []argument{{value: c.decorated, node: c.node}}
	}
	var middleware []argument
	mounted := false
	for _, a := range picked {
		f.want(a.value, wantFunction|wantInstance)
		if children := f.groupsIn(a.value); len(children) > 0 {
			for _, child := range children {
				if mounted = true; fresh || !parent.File {
					f.mountBehind(parent, child, prefix, middleware, rule)
				}
			}
		} else if f.mountModules(parent, a.value, prefix) {
			mounted = true
		} else if !mountsOnly {
			middleware = append(middleware, a)
		}
	}
	if guards := f.guardsIn(middleware, rule.Params); fresh && !mounted && !rule.Mounts {
		f.guard(parent, prefix, rule.Ordered, guards)
	}
	return mounted || len(middleware) > 0
}

// groupsIn lists the group that a value is, or those in a list of routes.
func (f *frame) groupsIn(v *value) (groups []*routes.Group) {
	if g := groupIn(v); g != nil {
		return []*routes.Group{g}
	}
	items, _ := f.items(v)
	for _, item := range items {
		if g := groupIn(item); g != nil {
			groups = append(groups, g)
		}
	}
	return groups
}

// wrapGroup takes a function that is given a group and returns a handler for middleware around that group, as in
// requireLogin(mux). The handler then stands for the group.
func (f *frame) wrapGroup(fn *function, result *value, c *call) *value {
	if !result.callable() || !c.node.Is(ir.Call) || len(fn.Results) != 1 {
		return result
	}
	for _, a := range c.arguments {
		if g := groupIn(a.value); g != nil {
			if key := (registration{node: c.node, group: g}); !f.used[key] {
				f.used[key] = true
				f.guard(g, "", false, []guard{f.guardOf(c.node.Kids[0], fn.value)})
			}
			return f.withShapes(result, []shape{group{g}})
		}
	}
	return result
}

// mountBehind mounts a group behind the middleware that the same call lists before it.
func (f *frame) mountBehind(parent, child *routes.Group, prefix string, middleware []argument, rule *check.Use) {
	between := &routes.Group{}
	f.routeMap.Mount(parent, between, prefix)
	f.guard(between, "", false, f.guardsIn(middleware, rule.Params))
	f.routeMap.Mount(between, child, "")
}

// mountModules mounts the routes of the modules that a value is, or names. "folder/**" names all those in a folder.
func (f *frame) mountModules(parent *routes.Group, v *value, prefix string) (mounted bool) {
	var files []*ir.File
	if items, _ := f.items(v); len(items) > 0 {
		v = items[0]
	}
	if folder, isFolder := strings.CutSuffix(v.known.text, "/**"); isFolder {
		files = slices.DeleteFunc(slices.Clone(f.files), func(file *ir.File) bool { return !strings.HasPrefix(file.Source.Path, folder+"/") })
	} else if v.known.isText() && strings.Contains(v.known.text, ".") {
		if m := f.modules.Import(f.fn.File, strings.ReplaceAll(v.known.text, ".", "/"), ir.BelowAnyRoot, f.isLibrary); m != nil {
			files = m.Files
		} else {
			files = f.includable(v.known.text)
		}
	}
	for _, s := range v.shapes {
		if m, ok := s.(module); ok {
			files = append(files, m.Files...)
		}
	}
	for _, file := range files {
		f.routeMap.Mount(parent, f.unit(file).group, prefix)
	}
	return len(files) > 0
}

func (f *frame) addPolicy(rule *check.Policy, c *call) {
	key := registration{node: c.node}
	if f.used[key] {
		return
	}
	f.used[key] = true
	paths := func(names check.Args) []string {
		return slices.DeleteFunc(f.words(f.pick(c, names)), func(word string) bool { return strings.HasPrefix(word, hole) })
	}
	policy := routes.Policy{Paths: paths(rule.Paths), Except: paths(rule.Except), Written: rule.Written}
	given := f.words(f.pick(c, rule.Paths))
	if len(given) > 0 && strings.HasPrefix(given[0], hole) {
		policy.Method = routes.Method(strings.TrimPrefix(given[0], hole))
	}
	outermost := f.fn.Func
	for outermost.Depth > 1 {
		outermost = outermost.Parent
	}
	if rule.Scope {
		f.policyScopes[outermost] = policy.Paths
		return
	}
	if count := len(f.pick(c, rule.Paths)); count == 0 || len(given) == 1 && policy.Method != "" {
		var scoped bool
		if policy.Paths, scoped = f.policyScopes[outermost]; !scoped {
			policy.Paths = []string{"/**"}
		}
	}
	// A project of several applications keeps each in a module of its own. One with no routes is their library.
	if module, _, ok := strings.Cut(f.fn.File.Source.Path, "/src/"); ok && slices.ContainsFunc(f.endpoints, func(e *endpoint) bool {
		return e.fn != nil && strings.HasPrefix(e.fn.File.Source.Path, module+"/src/")
	}) {
		policy.Folder = module + "/"
	}
	if len(rule.Prefix) > 0 {
		if policy.Prefix = f.pathIn(c, rule.Prefix); policy.Prefix != "" {
			f.routeMap.AddPolicy(policy)
		}
		return
	}
	g := guard{name: c.name, written: c.name + "("}
	if picked := f.pick(c, rule.Guard); len(picked) > 0 && picked[0].node != nil {
		g = f.guardOf(picked[0].node, picked[0].value)
	} else if len(c.arguments) > 0 {
		g.written += f.fn.File.Text(c.arguments[0].node)
	}
	policy.Guard = f.deferred(g)
	f.routeMap.AddPolicy(policy)
}
