package javascript

import (
	"path"
	"slices"
	"strings"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/syntax"
)

// fileRoutes lowers what Next.js makes of a file's place and exports as calls of the symbols "next.route.METHOD",
// "next.api", "next.page", "next.props" and "next.middleware", each with a path and a handler.
func (l *lowering) fileRoutes(root syntax.Node, body []*ir.Node) (calls []*ir.Node) {
	at := l.At(root)
	register := func(symbol, export string, paths *ir.Node) {
		v := l.Lookup(export)
		if v == nil {
			return
		}
		handler := l.Use(at, v)
		for _, statement := range body {
			// The call itself shows which function is the handler, and which only wrap it.
			if statement.Is(ir.Assign) && statement.Kids[0].Text == export && statement.Kids[1].Is(ir.Call) {
				handler = statement.Kids[1]
			}
		}
		calls = append(calls, l.Call(at, l.Symbol(at, symbol), paths, handler))
	}
	module := "/" + l.File.Module + "/"
	_, inApp, isApp := strings.Cut(module, "/app/")
	_, inPages, isPages := strings.Cut(module, "/pages/")
	switch name := path.Base(module); {
	case isApp && name == "route":
		for _, method := range []string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"} {
			register("next.route."+method, method, l.String(at, address(strings.TrimSuffix(inApp, "route/"))))
		}
	case isApp && name == "page":
		register("next.page", "default", l.String(at, address(strings.TrimSuffix(inApp, "page/"))))
	case isPages && strings.HasPrefix(inPages, "api/"):
		register("next.api", "default", l.String(at, address(inPages)))
	case isPages:
		register("next.props", "getServerSideProps", l.String(at, address(inPages)))
	case slices.Contains([]string{"/middleware/", "/src/middleware/", "/proxy/", "/src/proxy/"}, module):
		for _, export := range []string{name, "default"} {
			register("next.middleware", export, l.matchedPaths(root))
		}
	}
	return calls
}

// address drops the folders that only group routes.
func address(folders string) string {
	parts := slices.DeleteFunc(strings.Split(folders, "/"), func(part string) bool { return part == "" || part[0] == '(' || part[0] == '@' })
	return "/" + strings.Join(parts, "/")
}

// matchedPaths lists, as globs, the paths in a middleware's "export const config = {matcher}".
func (l *lowering) matchedPaths(root syntax.Node) *ir.Node {
	at := l.At(root)
	var globs []*ir.Node
	add := func(pattern syntax.Node) {
		glob := stringValue(pattern)
		if wild := strings.IndexAny(glob, ":("); wild >= 0 {
			glob = glob[:strings.LastIndexByte(glob[:wild], '/')+1] + "**"
		}
		globs = append(globs, l.String(at, glob))
	}
	for statement := range root.Children() {
		for entry := range statement.Field("declaration").Child(0).Field("value").Children() {
			if name, value := l.entryOf(entry); name == "matcher" && value.Kind() == "string" {
				add(value)
			} else if name == "matcher" {
				for pattern := range value.Children() {
					add(pattern)
				}
			}
		}
	}
	if globs == nil {
		return l.String(at, "/**")
	}
	return l.Node(ir.List, at, globs...)
}
