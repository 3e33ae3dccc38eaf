// Package routes turns groups, mounts, middleware and policies into each entry point's full path and guards.
package routes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"secaudit/internal/check"
	"secaudit/internal/code/model"
)

// A Map collects what a program says about its routes, in the order in which it says it.
type Map struct {
	// Public is the mark that opens a route on purpose, and Closed the marks that it overrides.
	Public, Closed model.Marks

	policies []Policy
	clock    int
}

// A Guard is something that a request passes before it reaches a handler. One with no marks guards nothing.
type Guard struct {
	Name string
	// Marks is asked only once the whole program has been analysed.
	Marks func() model.Marks
}

// A Group holds routes and other groups. Each route is itself a group, so that calls can be chained on to it.
type Group struct {
	Prefix string
	// File marks the group that holds whatever a file adds to no other.
	File bool
	// Guessed marks a group that was made inside a parameter whose own group is not known.
	Guessed bool

	mount *mount
	uses  []use
}

type mount struct {
	parent *Group
	prefix string
	at     int
}

type use struct {
	Guard
	prefix string
	// from is the time from which it applies.
	from int
}

// A Policy guards the routes whose paths match.
type Policy struct {
	Paths, Except []string
	// Method and Folder, if set, limit it to one HTTP method and to the handlers in one folder.
	Method, Folder string
	// Written, if given, must match something that is written on the handler.
	Written check.Regexp
	Guard   Guard
	// Prefix, if set, goes before the paths that it covers, in place of a guard.
	Prefix string
}

// Mount puts a group inside another, in place of wherever it was.
func (m *Map) Mount(parent, child *Group, prefix string) {
	for above := parent; above != nil; above = above.parent() {
		if above == child {
			return
		}
	}
	m.clock++
	child.mount = &mount{parent, prefix, m.clock}
}

func (g *Group) parent() *Group {
	if g.mount == nil {
		return nil
	}
	return g.mount.parent
}

// Path is as much of a group's path as is known so far.
func (g *Group) Path() string {
	if g.mount == nil {
		return g.Prefix
	}
	return join(g.mount.parent.Path(), join(g.mount.prefix, join(g.Prefix, "")))
}

// Use adds a guard to the routes of a group that lie under a prefix: all of them, or if ordered those added later.
func (m *Map) Use(g *Group, guard Guard, prefix string, ordered bool) {
	m.clock++
	u := use{Guard: guard, prefix: prefix}
	if ordered {
		u.from = m.clock
	}
	g.uses = append(g.uses, u)
}

// AddPolicy adds a policy after those known so far.
func (m *Map) AddPolicy(policy Policy) { m.policies = append(m.policies, policy) }

// Resolve gives a route's full path, the names of its guards, outermost first, and their marks. written is the
// source of the handler's decorators and bases.
func (m *Map) Resolve(route *Group, method, file string, written []string) (path string, names []string, marks model.Marks) {
	public := false
	add := func(guards []Guard) {
		var level model.Marks
		for _, guard := range slices.Backward(guards) {
			own := guard.Marks()
			if public {
				own &^= m.Closed
			}
			if level |= own; own != 0 && guard.Name != "" && !slices.Contains(names, guard.Name) {
				names = append(names, guard.Name)
			}
		}
		if marks&m.Closed != 0 {
			level &^= m.Public
		}
		marks |= level
		public = public || level&m.Public != 0 && level&m.Closed == 0
	}
	addedAt := m.clock + 1
	for g := route; g != nil; g = g.parent() {
		add(g.guards(path, addedAt))
		path = join(g.Prefix, path)
		if g.mount != nil {
			path, addedAt = join(g.mount.prefix, path), g.mount.at
		}
	}
	applies := func(p Policy) bool {
		return covers(p.Paths, path) && !covers(p.Except, path) && strings.HasPrefix(file, p.Folder) &&
			(p.Method == "" || p.Method == method) && (!p.Written.Given() || slices.ContainsFunc(written, p.Written.Finds))
	}
	if at := slices.IndexFunc(m.policies, func(p Policy) bool { return p.Prefix == "" && p.Guard.Marks() != 0 && applies(p) }); at >= 0 {
		add([]Guard{m.policies[at].Guard})
	}
	// Where several applications share their routes, the one that leaves a route out is the one that serves it.
	leavesOut := func(p Policy) bool { return p.Prefix != "" && covers(p.Except, cmp.Or(path, "/")) }
	if at := slices.IndexFunc(m.policies, func(p Policy) bool { return p.Prefix != "" && applies(p) }); at >= 0 && !slices.ContainsFunc(m.policies, leavesOut) {
		path = join(m.policies[at].Prefix, path)
	}
	slices.Reverse(names)
	return path, names, marks
}

func (g *Group) guards(path string, addedAt int) (guards []Guard) {
	for _, u := range g.uses {
		prefix := join(strings.TrimRight(u.prefix, "*/"), "")
		if u.from <= addedAt && strings.HasPrefix(path+"/", prefix+"/") {
			guards = append(guards, u.Guard)
		}
	}
	return guards
}

func covers(patterns []string, path string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		pattern = strings.ReplaceAll(strings.ReplaceAll(join(pattern, ""), "{", `\{`), "}", `\}`)
		return pattern == "/**" || doublestar.MatchUnvalidated(pattern, path)
	})
}

// join puts two parts of a path together, each with one "/" before it. A part may be an anchored regular expression.
func join(prefix, rest string) string {
	prefix = strings.TrimSuffix(strings.TrimPrefix(prefix, "^"), "$")
	if prefix == "" {
		return rest
	}
	prefix = "/" + strings.TrimPrefix(prefix, "/")
	if rest == "" {
		return prefix
	}
	return strings.TrimSuffix(prefix, "/") + rest
}

// Method reads an HTTP method from a name such as "get", "doPost", "do_PUT" or "DeleteMapping". It is empty for
// any other name.
func Method(name string) string {
	bare := strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(name, "do"), "add"), "on_")
	bare = strings.TrimSuffix(strings.TrimPrefix(strings.ToUpper(strings.TrimPrefix(bare, "_")), "METHOD"), "MAPPING")
	if slices.Contains([]string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"}, bare) {
		return bare
	}
	return ""
}
