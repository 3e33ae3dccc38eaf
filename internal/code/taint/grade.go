package taint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/model"
	"secaudit/internal/finding"
)

// A grader decides how far a flow is to be believed. Only evidence of a kind that is seldom wrong keeps a finding
// above medium severity.
type grader struct {
	*program
	finder *routeFinder
	// requested holds the folded names of all that the program reads from requests. It is nil until it is asked for.
	requested map[string]bool
	// purified holds the folded names of the fields that are given cleaned markup. It is nil until it is asked for.
	purified map[string]bool
	// constraints remembers where each name of a field is constrained.
	constraints map[string][]constraint
}

// A grade holds the reasons to doubt a flow. A weakness makes it likely harmless, and a reservation leaves that open.
type grade struct{ weakness, reservation string }

// surest is the flow that best shows a flaw: one with the least doubt, from the surest origin, and then the shortest.
func (g *grader) surest(s *site, flows []*flow) (best *flow, bestGrade grade) {
	slices.SortStableFunc(flows, func(a, b *flow) int { return cmp.Or(s.doubt(a.origin)-s.doubt(b.origin), a.length-b.length) })
	for _, fl := range flows {
		g.qualifyInput(fl)
		own := grade{weakness: s.weakness(fl)}
		if fl.origin != unknownOrigin && own.weakness == "" {
			if own.reservation = g.reservation(s, fl); own.reservation == "" {
				return fl, own
			}
		}
		if best == nil || bestGrade.weakness != "" && own.reservation != "" {
			best, bestGrade = fl, own
		}
	}
	return best, bestGrade
}

// qualifyInput gives a flow the safety that its data has by the part of the request which it is.
func (g *grader) qualifyInput(fl *flow) {
	if fl.first.from.origin != requestOrigin {
		return
	}
	if g.startsInSegment(fl) {
		fl.clean |= g.model.Kinds([]string{model.LikelyPrefix + "path"})
	}
	for _, rule := range g.model.Inputs {
		if g.finds(&rule.Matches, fl.first.from.label()) && fl.scopes() > rule.Beyond {
			fl.clean |= g.model.Kinds(rule.Kind)
		}
	}
}

// startsInSegment reports whether a flow's data is a parameter that each of its handler's routes takes from between
// two slashes of the path.
func (g *grader) startsInSegment(fl *flow) bool {
	fn, in := fl.first.fn, fl.first.from
	all := g.finder.handled[fn]
	if len(all) == 0 || in.label() != in.key && in.label() != "params."+in.key && !strings.HasPrefix(in.label(), "Path") {
		return false
	}
	declared := "" // an annotation may give the parameter another name in the path
	if at := slices.IndexFunc(fn.Params, func(p ir.Param) bool { return p.Var.Name == in.key }); at >= 0 {
		declared = g.declaration(fn, &fn.Params[at])
	}
	return !slices.ContainsFunc(all, func(r *route) bool {
		return !slices.ContainsFunc(r.rule.Segments.Captures(r.Path), func(name string) bool {
			return name == strings.TrimPrefix(in.key, "$") || strings.Contains(declared, "@Path") && strings.Contains(declared, `"`+name+`"`)
		})
	})
}

// doubt orders origins by how surely they make a flaw. 0 is the surest.
func (s *site) doubt(origin string) int {
	switch origin {
	case unknownOrigin:
		return 2
	case requestOrigin, browserOrigin, s.Check.Origins[0]:
		return 0
	}
	return 1
}

// Bounds on a path, in the functions that it crosses.
const (
	// maxDirectScopes is the most for a path through unknown code to have no reservation, and maxTracedScopes for any.
	maxDirectScopes = 3
	maxTracedScopes = 6
	// maxVagueness is the most for a path through unknown code to have no weakness.
	maxVagueness = 6
	// maxSureScopes is the most for a path with a doubtful step to stay above info.
	maxSureScopes = 9
	// Shared places count for sharedScopes, since they join calls that may never follow each other. Fields that are
	// read from what was only known as a whole count for pickScopes.
	sharedScopes = 2
	pickScopes   = 3
)

// weakness says why a flow is likely harmless, if it is.
func (s *site) weakness(fl *flow) string {
	switch escaper := s.escaper(fl); {
	case fl.clean&s.Check.Likely != 0:
		return "where the data comes from, or a test or filter on its way, makes it likely harmless"
	case escaper != nil:
		return fmt.Sprintf("the data passes `%s`, which makes it safe on at least one of its paths", escaper.Scope())
	case fl.flags&opaque == 0:
		return ""
	case fl.picks > 0 && fl.origin == requestOrigin && !s.Check.Flow.Semantic && isIdentifier(fl.first.from.key):
		return "the data is an id, and what reaches this place is likely a field of the record that it names"
	case fl.scopes()+sharedScopes*min(fl.cells, 1)+pickScopes*min(int(fl.picks), 1) > maxVagueness:
		return "the data passes unknown code on a long path, and may be no part of the value that arrives"
	}
	return ""
}

// escaper is a function that returns the flow's data as it is on one path and clean on another, or nil. The first path is
// usually there for what is no text, or for an error.
func (s *site) escaper(fl *flow) *function {
	for _, st := range fl.steps() {
		if st.what == returned && st.fn != fl.first.fn && st.fn.cleans != 0 && !s.Check.Flow.Semantic && s.Check.Safe(st.fn.cleans|fl.clean) {
			return st.fn
		}
	}
	return nil
}

func isIdentifier(name string) bool {
	return name == "pk" || strings.HasSuffix(strings.ToLower(name), "id")
}

// reservation says why a flow that would be above medium severity is not sure enough for that, if it is not.
func (g *grader) reservation(s *site, fl *flow) string {
	if s.severity().Rank() <= finding.Medium.Rank() {
		return ""
	}
	if fl.origin == s.Check.ID {
		// A check's own sources mostly go by names, which mean other things in clients, tools and libraries.
		if len(g.endpoints) > 0 && s.needsKind("secret", "digest") && len(g.finder.routesTo(fl.first.fn)) == 0 {
			return "the data is known only by its name, and no route is known to lead to it"
		}
		return ""
	}
	switch {
	case fl.scopes() > maxTracedScopes && (s.Check.Flow.Semantic || !fl.isDirect()):
		return "the path is long, and some step of it may never be taken"
	case s.Check.Flow.Semantic:
		return ""
	}
	if reason := g.doubtOfPath(s, fl); reason != "" {
		return reason
	}
	return g.doubtOfSource(s, fl)
}

// isDirect reports whether a request's data is only handed on and joined, so that no step of the flow is a guess.
func (fl *flow) isDirect() bool {
	return fl.origin == requestOrigin && fl.flags&(opaque|wrapped) == 0 && fl.picks == 0 && fl.cells == 0
}

// doubtOfPath says why the data may not arrive as it was sent.
func (g *grader) doubtOfPath(s *site, fl *flow) string {
	switch {
	case fl.clean&g.model.Screened&^g.model.Harmless(fl.first.from.origin) != 0:
		return "the data passes a test or a filter whose effect could not be worked out"
	case fl.flags&recalled != 0:
		return "the data is read from a field that once held it, and what happened to it on its way there is not known"
	case fl.flags&blurred != 0 && fl.cells == 0:
		return "the data is somewhere in a larger value, and may not be in the field that arrives"
	case fl.flags&handed != 0:
		return "the data is given to an object of a library, whose answer may hold none of it"
	case fl.origin == storedOrigin || fl.cells > 0:
		if fl.cells > 0 && !s.needsKind("html") {
			return "the data passes a variable that functions share, which may hold something else by then"
		} else if !g.isRequested(s, fl) {
			return "the data is kept between requests, and nothing shows that a client can set this field"
		} else if s.needsKind("html") && g.isPurified(s, fl) {
			return "the program passes this field through a cleaner of HTML where it fills it"
		}
	case fl.flags&opaque != 0 && (fl.scopes() > maxDirectScopes || fl.picks > 0 || fl.flags&joined == 0 && s.needsKind("html", "sql")):
		return "the data passes unknown code, which may escape it or leave it out"
	}
	return ""
}

// doubtOfSource says why an attacker may not be free to choose the data.
func (g *grader) doubtOfSource(s *site, fl *flow) string {
	switch scopes := fl.scopes(); {
	case fl.origin == archiveOrigin && s.doubt(fl.origin) > 0 && scopes > 1:
		return "the archive is read elsewhere, and nothing shows that a client supplies it"
	case fl.first.from.origin != requestOrigin:
		return ""
	case len(fl.first.fn.File.Templates) > 0 && len(g.finder.routesTo(fl.first.fn)) == 0:
		return "no route is known to show this template, so the page that includes it may set the parameter"
	case fl.origin == requestOrigin && scopes > maxDirectScopes && !s.needsKind("html") && len(g.finder.routesTo(fl.first.fn)) == 0:
		return "the path is not short, and no route is known to lead to its start"
	case s.mayBeFeature(fl) && g.isForAdministrators(fl.first.fn):
		return "only administrators reach it, and they are often meant to choose this value"
	case g.isConstrained(fl):
		return fmt.Sprintf("a schema limits what `%s` can hold", fl.first.from.key)
	}
	return ""
}

func (s *site) severity() finding.Severity { return cmp.Or(s.Severity, s.Check.Severity) }

func (s *site) needsKind(names ...string) bool {
	return slices.ContainsFunc(s.Check.Flow.Kind, func(kind string) bool { return slices.Contains(names, kind) })
}

// mayBeFeature reports whether a program could offer a flow on purpose. It may let someone choose an address, a folder,
// a template or a whole statement, but never break out of a value in a page, a query or a command.
func (s *site) mayBeFeature(fl *flow) bool {
	return !s.needsKind("html") && (fl.flags&joined == 0 || !s.needsKind("sql", "nosql", "command", "ldap", "xpath", "code"))
}

// isForAdministrators reports whether each route to a function is guarded as an administrator's, or is named as one
// and is not known to be open.
func (g *grader) isForAdministrators(fn *function) bool {
	named := func(text string) bool {
		text = strings.ToLower(text)
		return strings.Contains(text, "admin") || strings.Contains(text, "install")
	}
	all := g.finder.routesTo(fn)
	if len(all) == 0 {
		return named(fn.File.Source.Path) || fn.marks&g.model.Marks("admin") != 0
	}
	return !slices.ContainsFunc(all, func(r *route) bool {
		isPage := r.fn != nil && r.fn.Parent == nil
		return r.marks&g.model.Marks("admin") == 0 && (r.marks&g.model.Marks("login") == 0 && !isPage || !named(r.Path+" "+r.File))
	})
}

// apply lowers a draft as its flow's grade asks.
func (gr grade) apply(draft *finding.Draft, s *site, fl *flow) {
	note := func(evidence string) { draft.Evidence = append(draft.Evidence, evidence) }
	switch {
	case draft.Confidence == finding.LowConfidence:
	case gr.weakness != "":
		draft.Confidence = finding.LowConfidence
		note("Confidence is low: " + gr.weakness + ".")
	case gr.reservation != "":
		draft.Confidence, draft.Severity = finding.MediumConfidence, finding.Medium
		note("Severity and confidence are medium: " + gr.reservation + ".")
	case s.doubt(fl.origin) > 0 && draft.Confidence == finding.HighConfidence:
		draft.Confidence = finding.MediumConfidence
		note("Confidence is medium: the code does not show who controls that data.")
	}
	if draft.Confidence == finding.LowConfidence && draft.Severity.Rank() > finding.Medium.Rank() {
		draft.Severity = finding.Medium
		note("Severity is medium, because confidence is low.")
	}
	if distinctScopes(draft.Trace)+sharedScopes*min(fl.cells, 1) > maxSureScopes && (fl.flags&(opaque|wrapped) != 0 || fl.picks > 0 || fl.cells > 0) {
		draft.Confidence, draft.Severity = finding.LowConfidence, finding.Info
		note("Lowered to info: the path is so long that some step of it is likely never taken.")
	}
	if fl.origin == unknownOrigin && draft.Severity.Rank() > finding.Low.Rank() {
		draft.Severity = finding.Severities()[min(draft.Severity.Rank()-1, finding.Medium.Rank())]
		note("Severity is lowered: no path from untrusted input was found.")
	}
}

func distinctScopes(trace []finding.Step) int {
	scopes := map[string]bool{}
	for _, s := range trace {
		scopes[s.Scope] = true
	}
	return len(scopes)
}
