package taint

import (
	"fmt"
	"slices"
	"strings"

	"secaudit/internal/finding"
)

// One mistake about a program, such as an escaper that is not seen through, gives many findings at once. So the number
// of like findings is evidence of its own.

// A report is a draft with what tells its like.
type report struct {
	finding.Draft
	// cause is the function that likely makes the data safe, or else nil.
	cause *function
	// inferred says that the flaw is a guard which was not found.
	inferred bool
	// markup says that the sink takes HTML, which programs escape in many ways of their own.
	markup bool
	// plain says that the data arrives through no unknown code, and not as the result of a function.
	plain bool
	// returned says that the function which reads the data returns it.
	returned bool
	// stored says that the data comes from a store.
	stored bool
}

const (
	// maxCrowd is how many findings of a check can have one cause, or infer a missing guard, and each count by itself.
	maxCrowd = 5
	// maxSerious is how many findings above medium a check of markup can have before only the plain ones stay there.
	maxSerious = 10
)

func (r *report) serious() bool { return r.Severity.Rank() > finding.Medium.Rank() }

func (r *report) lower(to finding.Severity, reason string) {
	r.Severity, r.Evidence = to, append(r.Evidence, fmt.Sprintf("Lowered to %s: %s.", to, reason))
}

// weighTogether lowers the reports that their number makes doubtful, and gives all as drafts.
func weighTogether(reports []*report) (drafts []finding.Draft) {
	thinCrowds(reports)
	serious, inferred := map[string]int{}, map[string]int{}
	for _, r := range reports {
		if r.inferred {
			inferred[r.ID]++
		} else if r.serious() {
			serious[r.ID]++
		}
	}
	for _, r := range reports {
		switch {
		case !r.serious():
		case r.inferred && inferred[r.ID] > maxCrowd:
			r.lower(finding.Medium, "so many places seem to lack this guard that the program likely has it in another form")
		case r.markup && !r.plain && serious[r.ID] > maxSerious:
			r.lower(finding.Medium, "the data is changed on its way, and so many places seem unsafe that the program likely has a filter which was not seen")
		}
		drafts = append(drafts, r.Draft)
	}
	return drafts
}

// thinCrowds keeps the nearest of the many findings that have one far input or one cause, and lowers the rest. They are
// mended together or, more often, are all wrong for one reason.
func thinCrowds(reports []*report) {
	type likeness struct {
		check, file, description string
		line                     int
		severity                 finding.Severity
		cause                    *function
	}
	crowds := map[likeness][]*report{}
	for _, r := range reports {
		key := likeness{check: r.ID, severity: r.Severity, cause: r.cause}
		if !r.serious() && r.Confidence != finding.LowConfidence || r.cause == nil && distinctScopes(r.Trace) < maxDirectScopes {
			continue
		} else if r.cause == nil {
			input := r.input()
			key.file, key.description, key.line = input.File, input.Description, input.Line
		}
		crowds[key] = append(crowds[key], r)
	}
	for _, crowd := range crowds {
		if len(crowd) <= maxCrowd {
			continue
		}
		nearest := slices.MinFunc(crowd, func(a, b *report) int { return len(a.Trace) - len(b.Trace) })
		reason := fmt.Sprintf("%d such places have one cause, and the nearest stands for them all", len(crowd))
		for _, r := range crowd {
			switch {
			case r == nearest:
				r.Evidence = append(r.Evidence, fmt.Sprintf("It stands for %d other such places, which are lowered.", len(crowd)-1))
			case r.Confidence == finding.LowConfidence:
				r.lower(finding.Info, reason)
			default:
				r.lower(finding.Medium, reason)
			}
		}
	}
}

// input is the step at which the data comes in. A function that reads any parameter or runs any query for its callers is
// many inputs. They are told apart where the flaw is a sure one of a query, a command or the like, or where the data is
// stored and arrives as it was read.
func (r *report) input() finding.Step {
	first := r.Trace[0]
	if at := slices.IndexFunc(r.Trace, func(s finding.Step) bool { return s.Scope != first.Scope }); at > 0 && r.serious() && (!r.markup || r.plain && r.stored) && r.returned {
		return r.Trace[at]
	}
	return first
}

// infersAbsence reports whether a site is a flaw only because its route lacks a mark.
func (s *site) infersAbsence() bool {
	return s.Check.Flow.Semantic && slices.ContainsFunc(s.Route, func(word string) bool { return strings.HasPrefix(word, "!") })
}

func (fl *flow) isReturned() bool {
	steps := fl.steps()
	return slices.ContainsFunc(steps, func(st *step) bool { return st.what == returned && st.fn == steps[0].fn })
}

func (fl *flow) isPlain() bool {
	return fl.flags&opaque == 0 && fl.picks == 0 && fl.cells == 0 && !slices.ContainsFunc(fl.steps(), func(st *step) bool { return st.inner != nil })
}
