package model

import (
	"slices"
	"strings"
)

// A state is a place in a tree of symbol patterns.
type state struct {
	id      int
	literal map[string]*state
	globs   []glob
	// gap is where "**" leads. A state that loops is such a place: any part keeps it in play.
	gap   *state
	loops bool
	// loose says that the pattern starts with "**", so that it says little about where a symbol comes from.
	loose bool

	attach []func(*Rules)
	types  []string
}

type glob struct {
	// pieces is the lower-case text around each "*".
	pieces []string
	// letters must all be in a name that matches, which rules out nearly every name at once.
	letters uint32
	next    *state
}

func (g *glob) matches(lower string, letters uint32) bool {
	return g.letters&^letters == 0 && g.fits(lower)
}

func (g *glob) fits(lower string) bool {
	last := len(g.pieces) - 1
	rest, ok := strings.CutPrefix(lower, g.pieces[0])
	for _, piece := range g.pieces[1:last] {
		if ok {
			_, rest, ok = strings.Cut(rest, piece)
		}
	}
	return ok && strings.HasSuffix(rest, g.pieces[last])
}

// step appends the states that a part leads to.
func (s *state) step(to []*state, name, lower string) []*state {
	if s.loops {
		to = append(to, s)
	}
	if next := s.literal[name]; next != nil {
		to = next.enter(to)
	}
	if len(s.globs) == 0 {
		return to
	}
	letters := lettersOf(lower)
	for i := range s.globs {
		if g := &s.globs[i]; g.matches(lower, letters) {
			to = g.next.enter(to)
		}
	}
	return to
}

// lettersOf has a bit for each letter in a text. Other characters share those bits.
func lettersOf(text string) (set uint32) {
	for i := range len(text) {
		set |= 1 << (text[i] % 32)
	}
	return set
}

func (s *state) enter(to []*state) []*state {
	if s.gap != nil {
		return append(to, s, s.gap)
	}
	return append(to, s)
}

// insert adds patterns to the tree, and calls mark on the state at the end of each.
func (t *symbols) insert(patterns []string, inProject bool, mark func(*state)) {
	for _, pattern := range patterns {
		for _, plain := range alternatives(pattern) {
			at := t.anchored
			if rest, loose := strings.CutPrefix(plain, "**."); loose && inProject {
				at, plain = t.everywhere, rest
			} else if loose {
				at, plain = t.libraries, rest
			}
			for part := range strings.SplitSeq(strings.ReplaceAll(plain, "/", "."), ".") {
				at = t.extend(at, part)
			}
			mark(at)
		}
	}
}

func (t *symbols) extend(from *state, part string) *state {
	switch {
	case part == "**":
		if from.gap == nil {
			from.gap = t.newState(from.loose, true)
		}
		return from.gap
	case strings.Contains(part, "*"):
		pieces := strings.Split(strings.ToLower(part), "*")
		same := func(g glob) bool { return slices.Equal(g.pieces, pieces) }
		if at := slices.IndexFunc(from.globs, same); at >= 0 {
			return from.globs[at].next
		}
		g := glob{pieces, lettersOf(strings.Join(pieces, "")), t.newState(from.loose, false)}
		if from.globs = append(from.globs, g); !slices.ContainsFunc(t.globs, same) {
			t.globs = append(t.globs, g)
		}
		return g.next
	}
	if from.literal[part] == nil {
		if from.literal == nil {
			from.literal = map[string]*state{}
		}
		t.literals[part] = true
		from.literal[part] = t.newState(from.loose, false)
	}
	return from.literal[part]
}

func (t *symbols) newState(loose, loops bool) *state {
	t.states++
	return &state{id: t.states, loose: loose, loops: loops}
}

// alternatives expands each {a,b} in a pattern.
func alternatives(pattern string) []string {
	end := strings.IndexByte(pattern, '}')
	start := strings.LastIndexByte(pattern[:max(end, 0)], '{')
	if start < 0 {
		return []string{pattern}
	}
	var all []string
	for choice := range strings.SplitSeq(pattern[start+1:end], ",") {
		all = append(all, alternatives(pattern[:start]+strings.TrimSpace(choice)+pattern[end+1:])...)
	}
	return all
}
