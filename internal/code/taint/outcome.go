package taint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
	"secaudit/internal/code/model"
	"secaudit/internal/finding"
)

// An Outcome is all that the analysis of one language found.
type Outcome struct {
	Drafts []finding.Draft
	Gaps   []finding.Gap
	Routes []finding.Route
	Calls  []Call
	// Harmless lists the dangerous calls whose arguments are all constant or cleaned.
	Harmless map[Place]bool
}

// A Call says that a function uses another, or a template.
type Call struct{ Caller, Callee *ir.Func }

// A Place is a line on which a call of one class of flaw stands.
type Place struct {
	File string
	Line int
	CWE  string
}

func (p *program) outcome() *Outcome {
	p.search()
	p.linkCallers()
	all := p.resolveRoutes()
	g := &grader{program: p, finder: newRouteFinder(all), constraints: map[string][]constraint{}}
	var reports []*report
	for _, draft := range p.routeFlaws(all) {
		reports = append(reports, &report{Draft: draft, inferred: true})
	}
	out := &Outcome{Harmless: map[Place]bool{}}
	for _, fn := range p.functions {
		for _, callee := range fn.callees {
			out.Calls = append(out.Calls, Call{fn.Func, callee.Func})
		}
	}
	for _, s := range p.siteList {
		source := s.fn.File.Source
		if r := p.report(s, g); r != nil && s.Check.Applies(source.Path, s.Check.AppliesTo...) {
			reports = append(reports, r)
		}
		for line := source.Line(int(s.node.Start)); len(s.Check.Origins) > 0 && line <= source.Line(s.span().Start); line++ {
			place := Place{source.Path, line, s.Check.CWE()}
			harmless, seen := out.Harmless[place]
			out.Harmless[place] = (harmless || !seen) && !s.doubtful && len(s.paths) == 0
		}
	}
	out.Drafts = weighTogether(reports)
	for _, r := range all {
		out.Routes = append(out.Routes, r.Route)
	}
	out.Gaps = p.gaps
	return out
}

// span is the place to report. In a chain of calls over several lines, it starts at the method's own name.
func (s *site) span() finding.Span {
	span := s.node.Span()
	if callee := s.node.Kid(0); s.node.Op == ir.Call && callee.Is(ir.Member) {
		text := s.fn.File.Text(callee)
		if strings.Contains(text, "\n") && strings.HasSuffix(text, callee.Text) && int(callee.End) <= span.End {
			span.Start = int(callee.End) - len(callee.Text)
		}
	}
	return span
}

// inContext reports whether the routes that lead to a function have the marks that a site asks for.
func (p *program) inContext(s *site, fn *function, finder *routeFinder) (*route, bool) {
	if len(s.Route) == 0 {
		return nil, true
	}
	all := finder.routesTo(fn)
	if at := slices.IndexFunc(all, func(r *route) bool { return p.model.Satisfies(r.marks, s.Route) }); at >= 0 {
		return all[at], true
	}
	return nil, len(all) == 0 && p.model.Satisfies(fn.marks, s.Route)
}

// marksAround is the marks of a function and, for a callback, those of the functions that it is written and called in.
func (p *program) marksAround(fn *function) model.Marks {
	marks := fn.marks
	for fn.Name == "" && fn.Depth > 1 && slices.Contains(p.function(fn.Parent).callees, fn) && !fn.handles {
		fn = p.function(fn.Parent)
		marks |= fn.marks
	}
	return marks
}

// report gives nil for a site that is no flaw.
func (p *program) report(s *site, g *grader) *report {
	finder := g.finder
	if !p.model.Satisfies(p.marksAround(s.fn), s.Function) || !p.model.Satisfies(p.allMarks, s.Program) {
		return nil
	}
	draft := s.Check.Draft(s.fn.File.Source, s.span())
	draft.Scope, draft.Severity, draft.Confidence = s.fn.Scope(), s.severity(), cmp.Or(s.Confidence, draft.Confidence)
	if len(s.Check.Origins) == 0 {
		if _, found := p.inContext(s, s.fn, finder); !found {
			return nil
		}
		draft.Evidence = []string{s.describeUse()}
		if s.subject != "" {
			draft.Remediation = fmt.Sprintf("Change `%s` here. %s", s.subject, draft.Remediation)
		}
		return &report{Draft: draft}
	}
	flows := slices.DeleteFunc(slices.Clone(s.paths), func(fl *flow) bool {
		_, found := p.inContext(s, fl.first.fn, finder)
		return !found
	})
	if len(flows) == 0 {
		return nil
	}
	best, grade := g.surest(s, flows)
	s.describeFlow(&draft, best)
	grade.apply(&draft, s, best)
	if r, _ := p.inContext(s, best.first.fn, finder); r != nil {
		draft.Evidence = append(draft.Evidence, fmt.Sprintf("`%s` %s.", r.label(), describeMarks(s.Route, r)))
	}
	for _, fl := range flows {
		if fl.origin != unknownOrigin {
			draft.EntryPoints = append(draft.EntryPoints, entryPoints(fl.first.fn, finder)...)
		}
		for _, r := range finder.handled[fl.first.fn] {
			if at, listed := slices.BinarySearch(r.Sinks, draft.CWE); !listed && fl.origin == requestOrigin {
				r.Sinks = slices.Insert(r.Sinks, at, draft.CWE)
			}
		}
	}
	slices.Sort(draft.EntryPoints)
	draft.EntryPoints = slices.Compact(draft.EntryPoints)
	return &report{
		Draft: draft, cause: s.escaper(best), inferred: s.infersAbsence(),
		markup: s.needsKind("html"), plain: best.isPlain(), returned: best.isReturned(), stored: s.originOf(best) == storedOrigin,
	}
}

func entryPoints(fn *function, finder *routeFinder) (names []string) {
	for _, r := range finder.routesTo(fn) {
		names = append(names, r.label())
	}
	if len(names) == 0 {
		return []string{fn.Scope()}
	}
	return names
}

func (s *site) describeUse() string {
	switch {
	case s.subject == "":
		return "This is a use that the check describes as unsafe."
	case s.event == check.OnAssign:
		return fmt.Sprintf("`%s` is given an unsafe value.", s.subject)
	case len(s.When)+len(s.Unless) > 0:
		return fmt.Sprintf("`%s` is used with unsafe arguments.", s.subject)
	}
	return fmt.Sprintf("`%s` is used.", s.subject)
}

// originOf is the origin that a flow's data had where it came in, by the name that a reader is given.
func (s *site) originOf(fl *flow) string {
	origin := fl.origin
	if fl.cells > 0 {
		origin = fl.first.from.origin
	}
	if origin == s.Check.ID {
		return s.Check.Meaning
	}
	return origin
}

func (s *site) describeFlow(draft *finding.Draft, fl *flow) {
	sink := "this place"
	if s.subject != "" {
		sink = "`" + s.subject + "`"
	} else if s.node.Op == ir.Return {
		sink = "the response"
	} else if len(s.fn.File.Templates) > 0 {
		sink = "the template's output"
	}
	steps := fl.steps()
	origin := s.originOf(fl)
	for _, st := range steps {
		next := st.describe(origin)
		if last := len(draft.Trace) - 1; last < 0 || next.File != draft.Trace[last].File || next.Line != draft.Trace[last].Line {
			draft.Trace = append(draft.Trace, next)
		}
	}
	end := finding.Step{
		Kind: finding.Sink, File: draft.Location.File, Line: draft.Location.Line, Scope: draft.Scope, Description: "It reaches " + sink + ".",
	}
	if last := draft.Trace[len(draft.Trace)-1]; len(draft.Trace) > 1 && last.File == end.File && last.Line == end.Line {
		draft.Trace = draft.Trace[:len(draft.Trace)-1]
	}
	draft.Trace = append(draft.Trace, end)
	if steps[0].node.Dotted() == s.subject || s.node.Op == ir.Index || s.node.Op == ir.Name || s.node.Op == ir.Binary {
		sink = "this use"
		draft.Trace[len(draft.Trace)-1].Description = "It is used here."
	}
	draft.Evidence = []string{fmt.Sprintf("%s, and reaches %s with nothing on the way that makes it safe there.",
		strings.TrimSuffix(draft.Trace[0].Description, "."), sink)}
	if name := cmp.Or(s.argument, steps[0].node.Dotted()); name == s.subject && name != "" {
		draft.Remediation = fmt.Sprintf("Do not trust `%s` here. %s", name, draft.Remediation)
	} else if name != "" {
		draft.Remediation = fmt.Sprintf("`%s` must not reach %s as it is. %s", name, sink, draft.Remediation)
	}
}
