package taint

import (
	"slices"

	"secaudit/internal/code/model"
)

// A flow is a path from a seed along edges. It ends with edge, and before holds the rest.
type flow struct {
	edge   *edge
	before *flow
	// first is the flow's first edge, with the function that it starts in.
	first  *seed
	origin string
	clean  model.Kinds
	flags  flags
	picks  uint8
	length int
	// cells counts the shared places that the data has been through.
	cells int
}

// A visit is the arrival at an input of data in one condition.
type visit struct {
	clean model.Kinds
	flags flags
	entry *function
}

// maxVisits bounds the conditions in which one input is searched from. It keeps the search linear.
const maxVisits = 32

// maxEntries bounds the entry points that are told apart for one input or one sink.
const maxEntries = 8

// maxCells bounds the shared places on one flow. Each joins unrelated calls, so a longer flow is seldom real.
const maxCells = 2

type search struct {
	queue []*flow
	// likely holds the kinds that suggest safety. A flow that has one must not stand in for a flow that lacks it.
	likely model.Kinds
}

// search finds the flows into every site.
func (p *program) search() {
	s := &search{likely: p.model.Screened}
	for _, site := range p.siteList {
		s.likely |= site.Check.Likely
	}
	// Requests go first, so that the bounds cut only flows that matter less.
	for _, requests := range []bool{true, false} {
		for _, start := range p.seeds {
			if origin := start.from.origin; requests == (origin == requestOrigin) {
				s.from(start, origin)
			}
		}
	}
}

func (s *search) from(start *seed, origin string) {
	s.queue = s.queue[:0]
	s.follow(&flow{first: start, origin: origin}, &start.edge)
	for i := 0; i < len(s.queue); i++ {
		at := s.queue[i]
		switch in := at.edge.to; {
		case at.edge.spreads:
			in.each(func(in *input) { s.leave(at, in) })
		case in.role == fromCell && in.key == anyKey:
			in.parent.each(func(in *input) { s.leave(at, in) })
		case in.role == fromCell && in.parent != nil:
			s.leave(at, in)
			s.leave(at, in.parent)
		default:
			s.leave(at, in)
		}
	}
}

func (s *search) leave(at *flow, in *input) {
	if !at.isNewTo(in) {
		return
	}
	earlier, _ := in.visits.get(at.origin)
	in.visits.set(at.origin, append(earlier, visit{at.clean & (in.reach | s.likely), at.flags, at.first.fn}))
	for i := range in.edges {
		s.follow(at, &in.edges[i])
	}
}

// isNewTo reports whether searching on from an input could find anything that earlier visits have not.
func (fl *flow) isNewTo(in *input) bool {
	if in.reach&^fl.clean == 0 {
		return false
	}
	earlier, _ := in.visits.get(fl.origin)
	if len(earlier) >= maxVisits {
		return false
	}
	alike := 0
	for _, v := range earlier {
		if v.flags != fl.flags || v.clean&^fl.clean != 0 {
			continue
		}
		if alike++; v.entry == fl.first.fn || fl.origin != requestOrigin || fl.cells > 0 || alike >= maxEntries || len(earlier) >= maxVisits/2 {
			return false
		}
	}
	return true
}

func (s *search) follow(at *flow, e *edge) {
	if at.edge != nil && at.flags&wrapped != 0 && e.flags&shallow != 0 || at.picks+e.picks > maxPicks {
		return
	}
	clean, have := at.clean|e.clean, (at.flags|e.flags)&^shallow
	if at.edge != nil && at.edge.spreads && e.from != at.edge.to {
		have |= blurred
	}
	if e.flags&changed != 0 && e.flags&wrapped == 0 {
		have &^= wrapped
	}
	if site := e.site; site != nil && (site.Check.Safe(clean) || !slices.Contains(site.Check.Origins, at.origin) || !site.accepts(have) ||
		len(site.paths) >= 4*maxEntries && (at.origin != requestOrigin || at.length > 0 && len(site.paths) >= 16*maxEntries)) {
		return
	}
	origin, cells := at.origin, at.cells
	if e.to != nil && e.to.role == fromCell {
		// A shared collection mixes all that is put in it, as a database does. So a request's data comes out as stored
		// data, and no other comes out at all.
		if cells++; e.to.key == anyKey && origin == requestOrigin {
			origin = storedOrigin
		} else if e.to.key == anyKey || origin == unknownOrigin || cells > maxCells {
			return
		}
	}
	next := flow{edge: e, before: at, first: at.first, origin: origin, clean: clean, flags: have, picks: at.picks + e.picks,
		length: at.length + 1, cells: cells}
	if e.site != nil {
		e.site.paths = append(e.site.paths, new(next))
	} else if e.spreads || e.to.role == fromCell || next.isNewTo(e.to) {
		s.queue = append(s.queue, new(next))
	}
}
