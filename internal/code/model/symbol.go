package model

import (
	"encoding/binary"
	"maps"
	"slices"
	"strings"
)

// A Symbol is a dotted name. Equal names are the same Symbol.
type Symbol struct {
	*Matched
	// Name is the last part.
	Name string
	// Guess marks a symbol that stands for a value of unknown type.
	Guess bool
	// Called is set by the engine.
	Called bool

	depth  int32
	parent *Symbol
	// dotted is filled on first use.
	dotted string
}

// Matched is what the patterns make of a symbol. Symbols that no pattern tells apart share one.
type Matched struct {
	// Rules is nil if no rule matches.
	Rules *Rules
	// Known says that a pattern which does not start with "**" matches the symbol or a member of it.
	Known bool
	// Telling says that knowing this symbol can change which rules match its members.
	Telling bool
	// Continues says that a pattern goes on from here to a member.
	Continues bool

	states []*state
	// next is kept by the class of the member's word.
	next  map[*wordClass]*Matched
	plain *Matched
	// nameless stands in for symbols whose full names are not worth keeping.
	nameless *Symbol
}

// maxSymbolDepth bounds the names of long call chains.
const maxSymbolDepth = 12

type symbols struct {
	// Patterns start in one of three trees. Those in libraries do not match what the project defines.
	anchored, everywhere, libraries *state
	states                          int

	library, project, guessed *Symbol
	matched                   map[string]*Matched
	typing                    []string
	words
	// members holds the symbols that are not the first with their word.
	members map[member]*Symbol
}

type member struct {
	parent *Symbol
	word   *word
}

func newSymbols() symbols {
	t := symbols{matched: map[string]*Matched{}, words: newWords(), members: map[member]*Symbol{}}
	t.anchored, t.everywhere, t.libraries = t.newState(false, false), t.newState(true, true), t.newState(true, true)
	t.library = &Symbol{Matched: &Matched{states: []*state{t.anchored, t.everywhere, t.libraries}}}
	t.project = &Symbol{Matched: &Matched{states: []*state{t.anchored, t.everywhere}}}
	return t
}

// Symbol is a name outside the project. "/" counts as ".".
func (m *Model) Symbol(name string) *Symbol { return m.descend(m.symbols.library, name) }

// Defined is the name of something that the project defines.
func (m *Model) Defined(name string) *Symbol { return m.descend(m.symbols.project, name) }

// Literals lists the names that patterns spell out.
func (m *Model) Literals() []string { return slices.Sorted(maps.Keys(m.symbols.literals)) }

// Guessed stands for a value of unknown type in the variable of this name.
func (m *Model) Guessed(name string) *Symbol {
	if m.symbols.guessed == nil {
		m.symbols.guessed = m.Symbol("?")
	}
	return m.Member(m.symbols.guessed, name)
}

func (m *Model) descend(at *Symbol, name string) *Symbol {
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '.' || r == '/' }) {
		at = m.Member(at, part)
	}
	return at
}

// Member is the symbol of a member.
func (m *Model) Member(parent *Symbol, name string) *Symbol {
	t := &m.symbols
	if parent.depth >= maxSymbolDepth || parent.Guess && !parent.Telling {
		parent = parent.nameless
	}
	w := t.word(name)
	if w.latest != nil && w.latest.parent == parent {
		return w.latest
	}
	child := w.first
	if child != nil && child.parent != parent {
		child = t.members[member{parent, w}]
	}
	if child == nil {
		child = &Symbol{Matched: t.after(parent.Matched, w), Name: w.name, parent: parent, depth: parent.depth + 1}
		if child.Guess = parent.Guess || name == "?"; w.first == nil {
			w.first = child
		} else {
			t.members[member{parent, w}] = child
		}
	}
	w.latest = child
	return child
}

// Ruled is the symbol of a member if some rule could depend on it, and otherwise one that stands for all the rest.
// It spares making a symbol of every name in a program.
func (m *Model) Ruled(parent *Symbol, name string) *Symbol {
	if matched := m.symbols.after(parent.Matched, m.symbols.word(name)); matched.Rules == nil && !matched.Telling {
		return matched.nameless
	}
	return m.Member(parent, name)
}

// after is what the patterns make of a member.
func (t *symbols) after(parent *Matched, w *word) *Matched {
	if w.class == nil {
		if parent.plain == nil {
			parent.plain = t.match(t.follow(parent.states, w.name))
		}
		return parent.plain
	}
	next := parent.next[w.class]
	if next == nil {
		if next = t.match(t.follow(parent.states, w.name)); parent.next == nil {
			parent.next = map[*wordClass]*Matched{}
		}
		parent.next[w.class] = next
	}
	return next
}

// follow steps every state, and adds those of the further names that the result has.
func (t *symbols) follow(from []*state, name string) (to []*state) {
	lower := strings.ToLower(name)
	to = make([]*state, 0, len(from)+2)
	for _, s := range from {
		to = s.step(to, name, lower)
	}
	for _, s := range to {
		for _, typ := range s.types {
			if slices.Contains(t.typing, typ) {
				continue
			}
			t.typing = append(t.typing, typ)
			states := t.library.states
			for part := range strings.SplitSeq(strings.ReplaceAll(typ, "/", "."), ".") {
				states = t.follow(states, part)
			}
			t.typing = t.typing[:len(t.typing)-1]
			to = append(to, states...)
		}
	}
	slices.SortFunc(to, func(a, b *state) int { return a.id - b.id })
	return slices.Compact(to)
}

func (t *symbols) match(states []*state) *Matched {
	key := make([]byte, 0, 32)
	for _, s := range states {
		key = binary.AppendUvarint(key, uint64(s.id))
	}
	if known := t.matched[string(key)]; known != nil {
		return known
	}
	m := &Matched{states: states}
	m.nameless = &Symbol{Matched: m, Name: "?", Guess: true}
	for _, loose := range []bool{false, true} {
		for _, s := range states {
			if s.loose != loose || s == t.everywhere || s == t.libraries {
				continue
			}
			m.Known = m.Known || !loose
			m.Continues = m.Continues || s.loops || len(s.literal)+len(s.globs) > 0
			m.Telling = m.Known || m.Continues
			for _, attach := range s.attach {
				if m.Rules == nil {
					m.Rules = &Rules{}
				}
				attach(m.Rules)
			}
		}
	}
	t.matched[string(key)] = m
	return m
}

// String is the dotted name.
func (s *Symbol) String() string {
	if s.parent == nil || s.parent.Name == "" {
		return s.Name
	}
	if s.dotted == "" {
		s.dotted = s.parent.String() + "." + s.Name
	}
	return s.dotted
}

// CalledNames lists the symbols outside the project that the engine saw called.
func (m *Model) CalledNames() map[string]bool {
	names := map[string]bool{}
	collect := func(s *Symbol) {
		if s == nil || s.Guess || !s.Called {
			return
		}
		root := s
		for root.parent != nil {
			root = root.parent
		}
		if root == m.symbols.library {
			names[s.String()] = true
		}
	}
	for _, w := range m.symbols.known {
		collect(w.first)
	}
	for _, s := range m.symbols.members {
		collect(s)
	}
	return names
}
