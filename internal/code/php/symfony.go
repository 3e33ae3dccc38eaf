package php

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/lower"
	"secaudit/internal/finding"
	"secaudit/internal/target"
)

func isSecuritySettings(name string) bool {
	folder, base := path.Split("/" + name)
	return (base == "security.yaml" || base == "security.yml") && (strings.HasSuffix(folder, "/config/packages/") || strings.HasSuffix(folder, "/config/"))
}

// An accessRule is an entry of Symfony's access_control.
type accessRule struct {
	Path    string
	Role    yaml.Node
	Roles   yaml.Node
	AllowIf yaml.Node `yaml:"allow_if"`
}

// lowerSecuritySettings lowers each entry of access_control as the call symfony.access_control(paths, roles). It
// returns nil for a file with none.
func lowerSecuritySettings(source *target.File) *ir.File {
	var settings struct {
		Security struct {
			AccessControl []accessRule `yaml:"access_control"`
		}
	}
	err := yaml.Unmarshal([]byte(source.Text), &settings)
	if err == nil && len(settings.Security.AccessControl) == 0 {
		return nil
	}
	b := lower.New(source, source.Path)
	b.File.Damaged = err != nil
	var at finding.Span
	var calls []*ir.Node
	for _, rule := range settings.Security.AccessControl {
		var paths, roles []*ir.Node
		for _, pattern := range globs(rule.Path) {
			paths = append(paths, b.String(at, pattern))
		}
		for _, role := range scalars(&rule.Role, &rule.Roles, &rule.AllowIf) {
			roles = append(roles, b.String(at, role))
		}
		calls = append(calls, b.Call(at, b.Symbol(at, "symfony.access_control"), b.Node(ir.List, at, paths...), b.Node(ir.List, at, roles...)))
	}
	return b.Finish(b.Node(ir.Block, at, calls...))
}

// globs gives path patterns for a regular expression. A part that is not plain text stands for any part.
func globs(expression string) []string {
	expression, whole := strings.CutSuffix(strings.TrimPrefix(expression, "^"), "$")
	parts := strings.Split(strings.ReplaceAll(expression, "[^/]", "."), "/")
	for i, part := range parts {
		if strings.ContainsAny(part, `()[]{}|*+?\%`) {
			parts[i] = "*"
		}
	}
	pattern := strings.Join(parts, "/")
	if whole {
		return []string{pattern}
	}
	return []string{pattern + "*", pattern + "*/**"}
}

func isRouteSettings(name string) bool {
	folder, base := path.Split("/" + name)
	extension := target.Extension(name)
	return (extension == ".yaml" || extension == ".yml") && strings.Contains(folder, "/config/") &&
		(strings.Contains(folder, "/config/rout") || strings.HasPrefix(base, "routes.") || strings.HasPrefix(base, "routing."))
}

// A routeEntry is a route, or the import of the routes in a Resource.
type routeEntry struct {
	Path, Prefix, Methods, Resource yaml.Node
	Controller                      string
	Defaults                        struct {
		Controller string `yaml:"_controller"`
	}
}

// lowerRouteSettings lowers each route as the call symfony.routes.add(path, handler, methods), and each import of
// another such file, or of a folder of controllers, as symfony.routes.import(prefix, file).
func lowerRouteSettings(source *target.File) *ir.File {
	l := &lowering{Tree: lower.Tree{Builder: lower.New(source, source.Path)}}
	var entries map[string]yaml.Node
	l.File.Damaged = yaml.Unmarshal([]byte(source.Text), &entries) != nil
	var calls []*ir.Node
	// Of two imports of a controller, the later one counts.
	for _, name := range slices.SortedFunc(maps.Keys(entries), func(a, b string) int { return cmp.Or(entries[a].Line-entries[b].Line, cmp.Compare(a, b)) }) {
		var route routeEntry
		if node := entries[name]; node.Decode(&route) == nil {
			calls = append(calls, l.routeEntry(source.Lines(node.Line, node.Line), &route)...)
		}
	}
	return l.Finish(l.Node(ir.Block, l.File.Top.Span, calls...))
}

func (l *lowering) routeEntry(at finding.Span, route *routeEntry) (calls []*ir.Node) {
	if resources := scalars(&route.Resource); len(resources) > 0 {
		imported := resources[0]
		if place := path.Join(path.Dir(l.File.Source.Path), imported); path.Ext(place) == "" {
			imported = place + "/**"
		} else if !isRouteSettings(place) {
			return nil
		}
		return []*ir.Node{l.Call(at, l.Symbol(at, "symfony.routes.import"), l.String(at, route.Prefix.Value), l.String(at, imported))}
	}
	class, method, _ := strings.Cut(cmp.Or(route.Controller, route.Defaults.Controller), "::")
	if !strings.Contains(class, `\`) {
		return nil // a service's id
	}
	methods := l.Node(ir.List, at)
	for _, written := range scalars(&route.Methods) {
		for name := range strings.SplitSeq(written, "|") {
			methods.Kids = append(methods.Kids, l.String(at, name))
		}
	}
	handler := l.Member(at, l.refer(at, strings.TrimPrefix(class, `\`)), cmp.Or(method, "__invoke"))
	for _, pattern := range scalars(&route.Path) {
		calls = append(calls, l.Call(at, l.Symbol(at, "symfony.routes.add"), l.String(at, pattern), handler, methods))
	}
	return calls
}

// scalars lists the texts in some settings, each of which is a text, a list, or a map such as one by language.
func scalars(settings ...*yaml.Node) (texts []string) {
	for _, n := range settings {
		if n.Kind == yaml.ScalarNode && n.Value != "" {
			texts = append(texts, n.Value)
		}
		for i, item := range n.Content {
			if n.Kind != yaml.MappingNode || i%2 == 1 {
				texts = append(texts, scalars(item)...)
			}
		}
	}
	return texts
}
