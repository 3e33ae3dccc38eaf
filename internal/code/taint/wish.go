package taint

import (
	"slices"

	"secaudit/internal/check"
)

// A wish says what a function could make use of, if it knew it of an input.
type wish struct {
	in   *input
	what wants
	// conditions are those of wantMatch.
	conditions []*check.Condition
}

type wants uint8

const (
	wantSymbol wants = 1 << iota
	wantInstance
	wantFunction
	wantConstant
	// wantMatch asks for a constant or a symbol, but only for one that meets a rule's condition.
	wantMatch
)

// Bounds on the wishes of one summary, apart from those for captured variables, and on the conditions of one wish.
const (
	maxWishes     = 12
	maxConditions = 8
)

// wishFor is nil if nothing is asked of the input.
func (s *choice) wishFor(in *input) *wish {
	if at := slices.IndexFunc(s.wishes, func(w wish) bool { return w.in == in }); at >= 0 {
		return &s.wishes[at]
	}
	return nil
}

// want asks to be analysed again for callers that know more of a value.
func (f *frame) want(v *value, what wants, conditions ...*check.Condition) {
	for _, t := range v.taints {
		if !t.exact() || t.from.role != fromCaller || t.from.owner != f {
			continue
		}
		s := f.summary
		w := s.wishFor(t.from)
		if w == nil && len(s.wishes) >= maxWishes+len(f.fn.Captures) {
			continue
		} else if w == nil {
			s.wishes = f.wishes.append(s.wishes, wish{in: t.from})
			w = &s.wishes[len(s.wishes)-1]
		}
		w.what |= what
		for _, c := range conditions {
			if len(w.conditions) < maxConditions && !slices.Contains(w.conditions, c) {
				w.conditions = append(w.conditions, c)
			}
		}
	}
}

// wantForPrecision asks for a constant that would only narrow where data goes, if there is any data.
func (f *frame) wantForPrecision(v *value) {
	if f.summary.live.any() && len(v.taints) == 1 && v.taints[0].from.depth == 0 {
		f.want(v, wantConstant)
	}
}
