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
	copies      slab[copied]
	wishes      slab[wish]
	bindings    slab[binding]
	frames      slab[frame]
	// shared lists the objects that outlive their regions.
	shared []*object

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
		&m.forks, &m.lists, &m.given, &m.resolutions, &m.copies, &m.wishes, &m.bindings, &m.frames,
	}
	return m
}

func (m *arena) beginRegion() {
	m.regions = append(m.regions, len(m.shared))
	for _, s := range m.slabs {
		s.mark()
	}
}

func (m *arena) endRegion() {
	last := len(m.regions) - 1
	for _, o := range m.shared[m.regions[last]:] {
		o.owner = o.owner.keep()
	}
	m.shared, m.regions = m.shared[:m.regions[last]], m.regions[:last]
	for _, s := range m.slabs {
		s.unwind()
	}
}

// A slab hands out zeroed items of one type. A nil slab, and one that is full, takes them from the heap.
type slab[T any] struct {
	chunks []*[chunkSize]T
	// used counts the items up to the next free one, through all the chunks.
	used  int
	marks []int
}

// Past maxChunks, it is for the collector to find what a huge function no longer uses.
const (
	chunkSize = 1 << 8
	maxChunks = 1 << 9
)

func (s *slab[T]) mark() { s.marks = append(s.marks, s.used) }

func (s *slab[T]) unwind() {
	mark := s.marks[len(s.marks)-1]
	for at := mark; at < s.used; at += chunkSize - at%chunkSize {
		clear(s.chunks[at/chunkSize][at%chunkSize : min(at%chunkSize+s.used-at, chunkSize)])
	}
	s.used, s.marks = mark, s.marks[:len(s.marks)-1]
}

func (s *slab[T]) take(n int) []T {
	if s == nil || n > chunkSize || s.used >= (maxChunks-1)*chunkSize {
		return make([]T, n)
	}
	chunk, from := uint(s.used)/chunkSize, int(uint(s.used)%chunkSize)
	if from+n > chunkSize {
		chunk, from = chunk+1, 0
	}
	if int(chunk) == len(s.chunks) {
		s.chunks = append(s.chunks, new([chunkSize]T))
	}
	s.used = int(chunk)*chunkSize + from + n
	return s.chunks[chunk][from : from+n : from+n]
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
