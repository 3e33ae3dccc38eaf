package taint

import "slices"

// A state is what a frame's slots hold at one point: its variables, and the fields of the objects that it has written.
// Slots live in a tree of pages that branches share, so a branch costs only as much as it changes.
type state struct {
	root   *page
	height int
	// epoch marks the pages that this state alone refers to, and may change in place.
	epoch   int32
	cleared []clearing
	// dead says that control never gets here.
	dead bool
}

const (
	pageBits = 3
	pageSize = 1 << pageBits
)

type page struct {
	epoch int32
	// weak has a bit for each value that counts as weak. Most are never read again, so none is copied until it is.
	weak   uint8
	values [pageSize]*value
	pages  *[pageSize]*page
}

func (m *arena) get(s *state, slot int) *value {
	p, at := s.leaf(slot), slot%pageSize
	if p != nil && p.weak&(1<<at) != 0 {
		return m.weakened(p.values[at])
	}
	return p.value(at)
}

// peek is get without regard to weakness.
func (s *state) peek(slot int) *value { return s.leaf(slot).value(slot % pageSize) }

// leaf is the page that holds a slot, or nil.
func (s *state) leaf(slot int) *page {
	if slot>>(pageBits*(s.height+1)) != 0 {
		return nil
	}
	p := s.root
	for level := s.height; level > 0 && p != nil; level-- {
		p = p.pages[slot>>(pageBits*level)%pageSize]
	}
	return p
}

func (m *arena) set(s *state, slot int, v *value) {
	p := m.ownLeaf(s, slot)
	p.values[slot%pageSize], p.weak = v, p.weak&^(1<<(slot%pageSize))
}

// setWeak stores a value that may not have been stored.
func (m *arena) setWeak(s *state, slot int, v *value) {
	p := m.ownLeaf(s, slot)
	p.values[slot%pageSize], p.weak = v, p.weak|1<<(slot%pageSize)
}

// ownLeaf is the page that holds a slot, made this state's own.
func (m *arena) ownLeaf(s *state, slot int) *page {
	for slot>>(pageBits*(s.height+1)) != 0 {
		m.grow(s)
	}
	at := &s.root
	for level := s.height; ; level-- {
		if *at == nil || (*at).epoch != s.epoch {
			*at = m.copyPage(*at, s.epoch, level)
		}
		if level == 0 {
			return *at
		}
		at = &(*at).pages[slot>>(pageBits*level)%pageSize]
	}
}

func (m *arena) grow(s *state) {
	root := m.copyPage(nil, s.epoch, 1)
	root.pages[0] = s.root
	s.root, s.height = root, s.height+1
}

func (m *arena) copyPage(p *page, epoch int32, level int) *page {
	c := m.pages.one()
	if c.epoch = epoch; level > 0 {
		c.pages = m.forks.one()
	}
	if p != nil && level > 0 {
		*c.pages = *p.pages
	} else if p != nil {
		c.values, c.weak = p.values, p.weak
	}
	return c
}

// differences calls visit for each slot in which two states may differ.
func (m *arena) differences(a, b state, visit func(slot int)) {
	for a.height < b.height {
		m.grow(&a)
	}
	for b.height < a.height {
		m.grow(&b)
	}
	comparePages(a.root, b.root, a.height, 0, visit)
}

func comparePages(a, b *page, level, first int, visit func(int)) {
	if a == b {
		return
	}
	for i := range pageSize {
		if level > 0 {
			comparePages(a.below(i), b.below(i), level-1, first+i<<(pageBits*level), visit)
		} else if a.value(i) != b.value(i) || a.value(i) != nil && (a.weak^b.weak)&(1<<i) != 0 {
			visit(first + i)
		}
	}
}

func (p *page) below(i int) *page {
	if p == nil {
		return nil
	}
	return p.pages[i]
}

func (p *page) value(i int) *value {
	if p == nil {
		return nil
	}
	return p.values[i]
}

// fork returns a copy of the current state.
func (f *frame) fork() state {
	f.epochs += 2
	copied := f.state
	f.state.epoch, copied.epoch = f.epochs-1, f.epochs
	return copied
}

// A junction gathers the states that arrive at one point.
type junction struct {
	joined state
	// last is the state that arrived last. The next is compared with it, since the two have the most in common.
	last    state
	reached bool
	// watched marks the head of a loop. pruned is the frame's count when the turn began.
	watched bool
	pruned  int
}

// arrive adds the current state to a junction, and reports whether a loop needs another turn: because more data has
// come, or because a constant that decided a branch has gone.
func (f *frame) arrive(j *junction) (grew bool) {
	if f.state.dead {
		return false
	}
	if !j.reached {
		j.joined, j.last, j.reached = f.fork(), f.fork(), true
		return false
	}
	f.differences(j.last, f.state, func(slot int) {
		if f.state.peek(slot) == nil && !j.watched {
			f.setWeak(&j.joined, slot, f.settle(j.joined.peek(slot), j.joined.cleared))
			return
		} else if j.joined.peek(slot) == nil {
			f.setWeak(&j.joined, slot, f.settled(f.state.peek(slot)))
			return
		}
		before, here := f.get(&j.joined, slot), f.get(&f.state, slot)
		both := f.join(f.settle(before, j.joined.cleared), f.settled(here))
		if here == nil {
			both = f.weakened(both)
		}
		if j.watched && !grew && both != before {
			grew = both.known.kind != before.known.kind && f.pruned > j.pruned || both.liveData() > before.liveData() ||
				len(both.objects) > len(before.objects) && f.holdsData(both)
		}
		f.set(&j.joined, slot, both)
	})
	if !slices.Equal(j.joined.cleared, f.state.cleared) {
		j.joined.cleared = commonClearings(j.joined.cleared, f.state.cleared)
	}
	j.last = f.fork()
	return grew
}

// leave adds the current state to a junction, and ends the path.
func (f *frame) leave(j *junction) {
	f.arrive(j)
	f.state.dead = true
}

// resume goes on from a junction, joined by the current state.
func (f *frame) resume(j *junction) {
	if j.reached {
		f.arrive(j)
		f.state = j.joined
	}
}

func (m *arena) weakened(v *value) *value {
	if v == nil || v.weak {
		return v
	}
	c := m.clone(v)
	c.weak = true
	return c
}
