package javascript

import (
	"slices"
	"strings"

	"secaudit/internal/code/ir"
)

// nestMounts lowers NestJS's tree of modules as calls of nestjs.mount(prefix, file): one for each controller that a
// module lists, and one for each module in RouterModule's routes. A class stands for the file that it is imported from.
func (l *lowering) nestMounts(body []*ir.Node) (mounts []*ir.Node) {
	if slices.Contains(l.File.Imports, "@nestjs/common") {
		for _, class := range l.File.Classes {
			for _, decorator := range class.Decorators {
				for _, controller := range listed(decorator.Kid(1), "controllers") {
					mounts = append(mounts, l.nestRoute(controller, l.String(controller.Span(), ""), nil)...)
				}
			}
		}
	}
	if !slices.Contains(l.File.Imports, "@nestjs/core") {
		return mounts
	}
	seen := map[*ir.Node]bool{}
	visit := func(n *ir.Node) {
		if !seen[n] && property(n, "path") != nil {
			mounts = append(mounts, l.nestRoute(n, l.String(n.Span(), ""), seen)...)
		}
	}
	body = slices.Clone(body)
	for _, class := range l.File.Classes {
		body = append(body, class.Decorators...)
	}
	for _, n := range body {
		n.Walk(visit)
	}
	return mounts
}

// nestRoute mounts a class, or the module and the children of a route, which it adds to seen.
func (l *lowering) nestRoute(n, prefix *ir.Node, seen map[*ir.Node]bool) (mounts []*ir.Node) {
	at := n.Span()
	if path := property(n, "path"); path != nil && seen != nil {
		if path.Is(ir.String) {
			path = l.String(at, "/"+strings.Trim(path.Text, "/"))
		}
		seen[n], prefix = true, l.Node(ir.Concat, at, prefix, path)
		for _, child := range listed(n, "children") {
			mounts = append(mounts, l.nestRoute(child, prefix, seen)...)
		}
		n = property(n, "module")
	}
	if !n.Is(ir.Name) {
		return mounts
	}
	if v := l.Lookup(n.Text); v != nil && v.Definition.Is(ir.Member) && v.Definition.Kids[0].Is(ir.Import) {
		mounts = append(mounts, l.Call(at, l.Symbol(at, "nestjs.mount"), prefix, v.Definition.Kids[0]))
	}
	return mounts
}

// property is the value under a key of an object literal, or nil.
func property(object *ir.Node, key string) *ir.Node {
	for i := 0; object.Is(ir.Object) && i < len(object.Kids); i++ {
		if pair := object.Kids[i]; pair.Kid(0).Is(ir.String) && pair.Kids[0].Text == key {
			return pair.Kid(1)
		}
	}
	return nil
}

// listed is the elements of the list under a key of an object literal.
func listed(object *ir.Node, key string) []*ir.Node {
	if list := property(object, key); list.Is(ir.List) {
		return list.Kids
	}
	return nil
}
