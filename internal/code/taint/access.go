package taint

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
	"secaudit/internal/code/model"
	"secaudit/internal/code/routes"
	"secaudit/internal/finding"
)

// A route is an endpoint with its full path, its guards and all its marks.
type route struct {
	finding.Route
	*endpoint
	marks model.Marks
}

// label names a route without its file, so that it can be part of a finding's identity.
func (r *route) label() string {
	if r.Path == "" {
		return r.Handler
	}
	return r.Method + " " + r.Path
}

// family is the file in which the route's guards are written, and so its siblings'.
func (r *route) family() string {
	if r.listed != nil {
		return r.listedIn.Source.Path
	}
	if r.fn != nil && r.fn.Parent == nil {
		return path.Dir(r.File) // a page is the only route in its file
	}
	return r.File
}

// resolveRoutes lists the routes in the order of their handlers.
func (p *program) resolveRoutes() (all []*route) {
	for _, e := range p.endpoints {
		p.guarded(nil, func() { all = append(all, p.resolveRoute(e)) })
	}
	slices.SortStableFunc(all, func(a, b *route) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, strings.Compare(a.Path, b.Path), strings.Compare(a.Method, b.Method))
	})
	return slices.CompactFunc(all, func(a, b *route) bool { return a.fn == b.fn && a.class == b.class && a.label() == b.label() })
}

// A guarding is what a class or a handler says of its own routes: a group with its guards, and their source.
type guarding struct {
	group   routes.Group
	written []string
}

func (p *program) newGuarding(guards []guard) *guarding {
	own := &guarding{}
	for _, g := range guards {
		own.written = append(own.written, g.written)
	}
	p.guard(&own.group, "", false, guards)
	return own
}

func (p *program) resolveRoute(e *endpoint) *route {
	r := &route{endpoint: e, Route: finding.Route{Method: e.method, Framework: e.rule.Framework, Inputs: []string{}, Sinks: []string{}}}
	group := e.group
	var written []string
	nest := func(own *guarding) {
		inner := own.group
		p.routeMap.Mount(group, &inner, "")
		group, written = &inner, append(written, own.written...)
	}
	var file *ir.File
	var span finding.Span
	if e.listed != nil {
		file, span, r.Handler = e.listedIn, e.listed.Span(), e.listed.Kids[len(e.listed.Kids)-1].Dotted()
	}
	if e.class != nil {
		if e.class.guarding == nil {
			e.class.guarding = p.newGuarding(p.classGuards(e.class))
		}
		nest(e.class.guarding)
		file, span, r.Handler = e.class.File, e.class.Span, e.class.Name
	}
	if fn := e.fn; fn != nil {
		nest(p.newGuarding(p.handlerGuards(fn)))
		file, span, r.Handler = fn.File, finding.Span{Start: fn.NameAt, End: fn.Span.End}, fn.Scope()
		if fn.Name == "" && fn.Parent != nil {
			r.Handler = "<anonymous>"
		} else if e.class != nil && e.class.Name != "" {
			r.Handler = e.class.Name + "." + fn.Name
		}
		r.marks, r.Inputs = fn.marks, append(r.Inputs, narrowest(fn.inputs)...)
		r.Sinks = append(r.Sinks, slices.Sorted(slices.Values(p.model.Weaknesses(fn.weaknesses)))...)
	}
	location := file.Source.Locate(span)
	r.File, r.Line, r.EndLine = location.File, location.Line, location.EndLine
	path, guards, marks := p.routeMap.Resolve(group, r.Method, r.File, written)
	r.Path, r.Guards = path, append([]string{}, guards...)
	if r.marks&p.routeMap.Closed != 0 && marks&p.routeMap.Closed == 0 {
		r.Guards = append(r.Guards, "a test in the handler")
	}
	r.marks |= marks
	if r.marks&p.model.Marks("role") != 0 {
		r.marks |= p.model.Marks("login")
	}
	return r
}

// narrowest sorts the names of inputs, and leaves out those of which a part is named.
func narrowest(inputs []string) []string {
	return slices.DeleteFunc(slices.Sorted(slices.Values(inputs)), func(name string) bool {
		return slices.ContainsFunc(inputs, func(other string) bool { return strings.HasPrefix(other, name+".") })
	})
}

// maxCallers bounds the search for the routes that lead to a function.
const maxCallers = 64

// A routeFinder finds the routes from which a function is called.
type routeFinder struct {
	handled map[*function][]*route
	found   map[*function][]*route
}

func newRouteFinder(all []*route) *routeFinder {
	finder := &routeFinder{map[*function][]*route{}, map[*function][]*route{}}
	for _, r := range all {
		finder.handled[r.fn] = append(finder.handled[r.fn], r)
	}
	return finder
}

func (finder *routeFinder) routesTo(fn *function) []*route {
	found, known := finder.found[fn]
	if known {
		return found
	}
	queue := []*function{fn}
	for i := 0; i < len(queue); i++ {
		if own := finder.handled[queue[i]]; len(own) > 0 {
			found = union(found, own, maxEntries)
		} else {
			queue = union(queue, queue[i].callers, maxCallers)
		}
	}
	finder.found[fn] = found
	return found
}

// routeFlaws reports the routes that the checks of routes describe.
func (p *program) routeFlaws(all []*route) (drafts []finding.Draft) {
	families := map[string][]*route{}
	for _, r := range all {
		families[r.family()] = append(families[r.family()], r)
	}
	for _, r := range all {
		for _, c := range p.model.RouteChecks {
			for i := range c.Flow.Routes {
				if draft, flawed := p.routeFlaw(c, &c.Flow.Routes[i], r, families[r.family()]); flawed {
					drafts = append(drafts, draft)
					break
				}
			}
		}
	}
	return drafts
}

func (p *program) routeFlaw(c *model.Check, rule *check.RouteFlaw, r *route, family []*route) (finding.Draft, bool) {
	line := r.Method + " " + r.Path + " " + r.Handler
	if r.fn == nil || !p.model.Satisfies(r.marks, rule.Route) || !p.model.Satisfies(p.allMarks, rule.Program) ||
		!rule.Matches.Allows(line) || rule.Except.Finds(line) || !c.Applies(r.File, c.AppliesTo...) {
		return finding.Draft{}, false
	}
	evidence := []string{fmt.Sprintf("`%s` %s.", r.label(), describeMarks(rule.Route, r))}
	if rule.Siblings != "" {
		comparison, differs := p.compareSiblings(r, family, rule.Siblings)
		if !differs {
			return finding.Draft{}, false
		}
		evidence = append(evidence, comparison)
	}
	source, at := r.fn.File.Source, r.Line
	if r.listed != nil {
		source = r.listedIn.Source
		at = source.Line(int(r.listed.Kid(0).End))
	}
	span := source.Lines(at, at)
	span.Start += len(source.Text[span.Start:span.End]) - len(strings.TrimLeft(source.Text[span.Start:span.End], " \t"))
	draft := c.Draft(source, span, evidence...)
	draft.Confidence = cmp.Or(rule.Confidence, draft.Confidence)
	draft.Scope, draft.EntryPoints = r.fn.Scope(), []string{r.label()}
	return draft, true
}

// describeMarks says of a route what made a rule match it. Marks that mean nothing to a reader are left out.
func describeMarks(words []string, r *route) string {
	description := "has no guard"
	if len(r.Guards) > 0 {
		description = "is guarded by " + strings.Join(r.Guards, ", ")
	}
	for _, word := range words {
		if phrase := describeMark(word); phrase != "" {
			description += ", and " + phrase
		}
	}
	return description
}

func describeMark(word string) string {
	switch word {
	case "!login":
		return "does not check that the caller is signed in"
	case "!role":
		return "checks no role"
	case "!owner":
		return "ties nothing to the current user"
	case "!throttle":
		return "does not limit attempts"
	case "write":
		return "changes stored data"
	case "stored":
		return "reads stored data"
	case "sensitive":
		return "handles a password or a key"
	case "command":
		return "runs a command"
	}
	return ""
}

// compareSiblings reports whether a route lacks a mark that at least half of the others in its file have.
func (p *program) compareSiblings(r *route, family []*route, mark string) (comparison string, differs bool) {
	wanted := p.model.Marks(mark)
	if r.marks&wanted != 0 {
		return "", false
	}
	var example *route
	others, marked := 0, 0
	for _, sibling := range family {
		if sibling.fn == r.fn || sibling.marks&p.routeMap.Public != 0 {
			continue
		}
		if others++; sibling.marks&wanted != 0 {
			if marked++; example == nil || sibling.Path == r.Path {
				example = sibling
			}
		}
	}
	if marked == 0 || 2*marked < others {
		return "", false
	}
	return fmt.Sprintf("%d of the %d other routes beside it have a %s guard, such as `%s` (%s).",
		marked, others, mark, example.label(), strings.Join(example.Guards, ", ")), true
}
