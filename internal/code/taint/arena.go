package taint

import "slices"

// An arena holds what a function makes while it is interpreted. Nearly all of that is of no use once the function has
// its summary, so the next function uses the same memory again: that spares the collector, and stays in the cache.
//
// Regions nest as calls do, and everything belongs to the innermost one. Whatever must outlive it goes through keep.
type arena struct {
	values      slab[value]
	shapes      slab[shape]
	taints      slab[taint]
	objects     slab[object]
	references  slab[*object]
	inputs      slab[input]
	roots       slab[*input]
	fields      slab[entry[*input]]
	slots       slab[entry[int]]
	pages       slab[page]
	forks       slab[[pageSize]*page]
	lists       slab[*value]
	given       slab[argument]
	resolutions slab[resolution]
	frames      slab[frame]
	// owners lists the frames that have made shared objects, and so hold fields that outlive the region.
	owners []*frame

	slabs   []stack
	regions []int
}

// A stack can forget all that came since its latest mark.
type stack interface {
	mark()
	unwind()
}

func newArena() *arena {
	m := &arena{}
	m.slabs = []stack{
		&m.values, &m.shapes, &m.taints, &m.objects, &m.references, &m.inputs, &m.roots, &m.fields, &m.slots, &m.pages,
		&m.forks, &m.lists, &m.given, &m.resolutions, &m.frames,
	}
	return m
}

func (m *arena) beginRegion() {
	m.regions = append(m.regions, len(m.owners))
	for _, s := range m.slabs {
		s.mark()
	}
}

func (m *arena) endRegion() {
	last := len(m.regions) - 1
	for _, f := range m.owners[m.regions[last]:] {
		f.outlive()
	}
	m.owners, m.regions = m.owners[:m.regions[last]], m.regions[:last]
	for _, s := range m.slabs {
		s.unwind()
	}
}

// A slab hands out zeroed items of one type. A nil slab, and one that is full, takes them from the heap.
type slab[T any] struct {
	used  []T
	marks []int
}

// Bounds on the items in a slab. Past the upper one, the collector has to find what a huge function no longer uses.
const (
	leastSlab = 1 << 6
	mostSlab  = 1 << 15
)

func (s *slab[T]) mark() { s.marks = append(s.marks, len(s.used)) }

func (s *slab[T]) unwind() {
	last := len(s.marks) - 1
	clear(s.used[s.marks[last]:])
	s.used, s.marks = s.used[:s.marks[last]], s.marks[:last]
}

func (s *slab[T]) take(n int) []T {
	if s == nil || len(s.used)+n > mostSlab {
		return make([]T, n)
	}
	from, to := len(s.used), len(s.used)+n
	if to > cap(s.used) {
		// The items in use stay where they are, for as long as anything refers to them.
		s.used = make([]T, from, min(max(4*to, leastSlab), mostSlab))
	}
	s.used = s.used[:to]
	return s.used[from:to:to]
}

func (s *slab[T]) one() *T { return &s.take(1)[0] }

// copy gives nil for no items.
func (s *slab[T]) copy(items []T) []T {
	if len(items) == 0 {
		return nil
	}
	copied := s.take(len(items))
	copy(copied, items)
	return copied
}

// append is like the built-in one.
func (s *slab[T]) append(list []T, item T) []T {
	if len(list) == cap(list) {
		grown := s.take(max(2*len(list), 2))
		list = grown[:copy(grown, list)]
	}
	return append(list, item)
}

// unionIn returns a itself unless b adds to it.
func unionIn[T comparable](s *slab[T], a, b []T, limit int) []T {
	if len(a) == 0 {
		return b
	}
	a = slices.Clip(a)
	for _, item := range b {
		if len(a) < limit && !slices.Contains(a, item) {
			a = s.append(a, item)
		}
	}
	return a
}

// union is unionIn for the heap.
func union[T comparable](a, b []T, limit int) []T { return unionIn(nil, a, b, limit) }
