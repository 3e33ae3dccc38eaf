// Package pattern runs checks of the pattern form. One pass over a text finds the keywords of every check, and a
// check's regular expression then runs only on the stretches around its keywords.
package pattern

import (
	"regexp"
	"slices"
	"sync"

	"secaudit/internal/check"
	"secaudit/internal/finding"
	"secaudit/internal/keyword"
)

// A Matcher searches a text for many checks at once. It is safe for concurrent use.
type Matcher struct {
	rules     []rule
	automaton *automaton
	// keywords holds the caller's words first, and then those of the rules.
	keywords []trigger
	words    int
	// everywhere lists the rules that have no keyword and so run on the whole text.
	everywhere []int
}

type rule struct {
	check  *check.Check
	shape  func() *shape
	regexp func() *regexp.Regexp
}

// A trigger is a keyword, with the index of the rule that it sets off.
type trigger struct {
	keyword.Literal
	rule int
}

// A Match is a place at which a check's pattern matched.
type Match struct {
	Check *check.Check
	Whole finding.Span
	// Group is the last capture group that took part in the match, or the whole match if none did.
	Group finding.Span
}

// NewMatcher prepares a search for checks that have a pattern, and for plain words in any ASCII case. An expression
// is compiled only when a text first needs it.
func NewMatcher(checks []*check.Check, words ...string) *Matcher {
	m := &Matcher{words: len(words), rules: make([]rule, len(checks))}
	for _, word := range words {
		m.keywords = append(m.keywords, trigger{Literal: keyword.Literal{Text: word}})
	}
	for i, c := range checks {
		m.rules[i] = rule{
			check:  c,
			shape:  sync.OnceValue(func() *shape { return shapeOf(c.Syntax()) }),
			regexp: sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(c.Pattern) }),
		}
		literals := keyword.Of(c.Syntax())
		if literals == nil {
			m.everywhere = append(m.everywhere, i)
		}
		for _, l := range literals {
			m.keywords = append(m.keywords, trigger{l, i})
		}
	}
	texts := make([]string, len(m.keywords))
	for i, k := range m.keywords {
		texts[i] = m.searched(i, k.Text)
	}
	m.automaton = newAutomaton(texts)
	return m
}

// searched is the part of a keyword that the automaton looks for.
func (m *Matcher) searched(index int, text string) string {
	if index < m.words {
		return text
	}
	return text[:min(len(text), keyword.Length)]
}

// A window is a stretch of text in which a rule may match.
type window struct {
	rule int
	finding.Span
}

// Find returns the non-empty matches in a text, in the order of the checks and then of the text. It calls onWord,
// in the order of the text, with the index and the offset of each of the matcher's plain words.
func (m *Matcher) Find(text string, onWord func(word, start int)) []Match {
	var windows []window
	var latest map[int]int
	m.automaton.scan(text, func(index, end int) {
		k := &m.keywords[index]
		start := end - len(m.searched(index, k.Text))
		if index < m.words {
			onWord(index, start)
			return
		}
		if !k.standsAt(text, start) {
			return
		}
		shape := m.rules[k.rule].shape()
		if at, seen := latest[k.rule]; seen && shape.grow(text, start, &windows[at].Span) {
			return
		}
		if latest == nil {
			latest = map[int]int{}
		}
		latest[k.rule] = len(windows)
		windows = append(windows, window{k.rule, shape.around(text, start)})
	})
	for _, rule := range m.everywhere {
		windows = append(windows, window{rule, finding.Span{End: len(text)}})
	}
	slices.SortStableFunc(windows, func(a, b window) int { return a.rule - b.rule })
	var matches []Match
	for _, w := range windows {
		matches = m.rules[w.rule].match(text, w.Span, matches)
	}
	return matches
}

// standsAt checks the whole keyword in its own letter case, since the automaton sees only its start, in any case.
func (l *trigger) standsAt(text string, start int) bool {
	if len(text)-start < len(l.Text) {
		return false
	}
	for i := range len(l.Text) {
		if a, b := text[start+i], l.Text[i]; a != b && (!l.AnyCase || keyword.Lower(a) != keyword.Lower(b)) {
			return false
		}
	}
	return true
}

// around is the stretch that holds every match which covers an offset. It ends at the shape's greatest length or at
// a byte that no match can hold.
func (s *shape) around(text string, at int) finding.Span {
	return finding.Span{Start: s.reachBack(text, at, 0), End: s.reachOn(text, at, at)}
}

// grow extends a window to take in the stretch around a later offset, if the two touch. No byte is visited twice,
// which keeps the search linear however many keywords share a line.
func (s *shape) grow(text string, at int, window *finding.Span) bool {
	if s.reachBack(text, at, window.End) > window.End {
		return false
	}
	window.End = s.reachOn(text, at, max(at, window.End))
	return true
}

func (s *shape) reachBack(text string, at, floor int) int {
	floor = max(floor, at-s.longest-keyword.Length)
	for at > floor && s.holds[text[at-1]] {
		at--
	}
	return at
}

func (s *shape) reachOn(text string, at, from int) int {
	for from < min(len(text), at+s.longest) && s.holds[text[from]] {
		from++
	}
	return from
}

func (r *rule) match(text string, within finding.Span, matches []Match) []Match {
	if within.End-within.Start < r.shape().shortest {
		return matches
	}
	// One more byte on each side lets \b, ^ and $ see what they would see in the whole text.
	offset := max(within.Start-1, 0)
	for _, groups := range r.regexp().FindAllStringSubmatchIndex(text[offset:min(within.End+1, len(text))], -1) {
		last := len(groups) - 2
		for groups[last] < 0 {
			last -= 2
		}
		if groups[1] > groups[0] {
			matches = append(matches, Match{
				Check: r.check,
				Whole: finding.Span{Start: offset + groups[0], End: offset + groups[1]},
				Group: finding.Span{Start: offset + groups[last], End: offset + groups[last+1]},
			})
		}
	}
	return matches
}
