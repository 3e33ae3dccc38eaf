package taint

import (
	"slices"

	"secaudit/internal/code/model"
)

// A taint says that a value holds data from an input.
type taint struct {
	from *input
	// step is the last thing that happened to the data. It is nil for an input of the function as it came in.
	step  *step
	clean model.Kinds
	flags flags
	// picks counts the fields that were read from a value of which only the whole was known to hold the data.
	picks uint8
}

// maxPicks bounds those reads. Each makes it less likely that the data is really there.
const maxPicks = 3

// flags record what happened to data on its way. They follow the order of check.InputWords.
type flags uint16

const (
	part flags = 1 << iota
	wrapped
	changed
	joined
	opaque
	// shallow marks a field that is too deep to be told apart. It holds the input's own data, and nothing that was
	// stored in the input's other fields.
	shallow
	// handed marks data that was an argument of an unknown method of some object, as opposed to a function or the receiver.
	handed
	// recalled marks data that was taken to be in a field only because the field once held its source.
	recalled
	// blurred marks data that was taken to be in every field: those of a text that it was joined into, of a recursive
	// call's arguments, or of a map that it was stored in under a computed key.
	blurred
)

// exact reports whether the value is the input itself, so that its fields are the input's fields.
func (t taint) exact() bool { return t.flags&(changed|wrapped) == 0 }

func (t taint) live() bool { return t.from.live }

// fuel is how many calls further down the data is followed: none, unless some sink asks for it.
func (t taint) fuel() fuel {
	if !t.live() || t.clean == allKinds {
		return 0
	}
	return t.from.fuel
}

// valueOf holds a taint's data, and nothing else.
func (m *arena) valueOf(t taint) *value {
	if t.exact() {
		return m.inputValue(t)
	}
	return m.onlyTaint(t)
}

// onlyTaint is valueOf without what the context says of the input.
func (m *arena) onlyTaint(t taint) *value {
	v := m.values.one()
	v.taints = m.taints.take(1)
	v.taints[0] = t
	return v
}

// placeFor finds where a taint goes in a list: the position, which may be the list's length, and what to put there.
// The position is -1 if the list covers the taint already, or has no room.
func placeFor(list []taint, t taint) (int, taint) {
	for at := range list {
		if have := &list[at]; have.from == t.from && have.exact() == t.exact() {
			if t = have.or(t); t == *have {
				return -1, t
			}
			return at, t
		}
	}
	if len(list) < maxTaints {
		return len(list), t
	}
	// Data that surely comes from a source pushes out data that only may, and that pushes out the rest.
	rank := t.from.rank()
	if rank == 0 {
		return -1, t
	}
	return slices.IndexFunc(list, func(have taint) bool { return have.from.rank() < rank }), t
}

// A taintSet gathers the taints of a new value. It lives on the stack, so that the list is made once.
type taintSet struct {
	all   [maxTaints]taint
	count int
}

func (s *taintSet) add(t taint) {
	if at, t := placeFor(s.all[:s.count], t); at >= 0 {
		s.all[at], s.count = t, max(s.count, at+1)
	}
}

// listed is a copy of a set's taints, or nil.
func (m *arena) listed(s *taintSet) []taint { return m.taints.copy(s.all[:s.count]) }

// mergeTaints returns a itself unless b adds to it.
func (m *arena) mergeTaints(a, b []taint) []taint {
	if len(a) == 0 && len(b) <= 1 || len(a) == len(b) && &a[0] == &b[0] {
		return b
	}
	for i, t := range b {
		if at, _ := placeFor(a, t); at >= 0 {
			var merged taintSet
			merged.count = copy(merged.all[:], a)
			for _, t := range b[i:] {
				merged.add(t)
			}
			return m.listed(&merged)
		}
	}
	return a
}

// or gives a taint that is as dangerous as either, with the trace of the one that is less clean.
func (t taint) or(other taint) taint {
	if t.clean&other.clean != t.clean && t.clean&other.clean == other.clean {
		t.step = other.step
	}
	t.clean &= other.clean
	t.picks = min(t.picks, other.picks)
	t.flags = t.flags&other.flags | (t.flags|other.flags)&(changed|joined)
	return t
}
