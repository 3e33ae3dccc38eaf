package taint

import (
	"slices"
	"strings"

	"secaudit/internal/code/model"
)

// An input is data that comes into a function from outside, or a field of such data. Inputs are the nodes of the graph
// along which findings are searched for.
type input struct {
	role role
	// live says that data from a source may be in the input. Only live data is followed into computed values, sinks
	// and callees: any other input serves just to tell what is stored in it, and what it is.
	live bool
	// fuel is how many calls further down live data is followed.
	fuel  fuel
	depth int16
	// position numbers the parameter that the input is, or is a field of, among its summary's roots.
	position int16

	record
	parent *input
	key    string
	fields table[*input]

	// given is what the function's context says of the input, and plain is its value as it comes in.
	given, plain *value
	// origin is that of a source.
	origin string

	// reach holds the kinds of the sinks that the data may get to. outlet is nil while there are none.
	reach model.Kinds
	*outlet
	// kept is the copy that outlives the owner.
	kept *input
}

// An outlet says where an input's data goes, and which data has been searched for from there.
type outlet struct {
	edges []edge
	// visits are kept by origin.
	visits table[[]visit]
}

// rank orders inputs by how surely they hold an attacker's data.
func (in *input) rank() int {
	switch {
	case in.role == fromSource && in.origin == requestOrigin:
		return 3
	case in.role == fromSource:
		return 2
	case in.live:
		return 1
	}
	return 0
}

type role uint8

const (
	fromCaller role = iota
	fromSource
	// fromCell is a field of an object that outlives calls, which any function may have written.
	fromCell
)

// Bounds on the fields of an input. Past them, a field stands for the whole.
const (
	maxInputDepth  = 6
	maxInputFields = 64
	// maxInputs is shared by all the inputs of a frame. The deeper a field, the sooner it is reached.
	maxInputs = 192
)

// field is the input for one of this one's fields, or nil past the bounds.
func (in *input) field(key string) *input {
	if known, ok := in.fields.get(key); ok {
		return known
	}
	depth := in.depth
	if key != upKey && key != envKey {
		depth++
	}
	if depth > maxInputDepth {
		return nil
	}
	var inputs *slab[input]
	var fields *slab[entry[*input]]
	if f := in.owner; f != nil {
		if depth > 1 && (f.inputCount*int(depth) > maxInputs || len(in.fields.entries) >= maxInputFields) {
			return nil
		}
		f.inputCount++
		inputs, fields = &f.inputs, &f.fields
	}
	child := inputs.one()
	child.owner, child.role, child.parent, child.key, child.depth, child.origin = in.owner, in.role, in, key, depth, in.origin
	child.live = in.live && in.role != fromCell
	child.fuel, child.position = in.fuel, in.position
	in.fields.add(fields, key, child)
	return child
}

func (in *input) within(outer *input) bool {
	for ; in != nil; in = in.parent {
		if in == outer {
			return true
		}
	}
	return false
}

// definite reports whether the input is one place, and not any element of a collection.
func (in *input) definite() bool {
	for ; in != nil; in = in.parent {
		if in.key == anyKey {
			return false
		}
	}
	return true
}

// each visits the input and all its fields.
func (in *input) each(visit func(*input)) {
	visit(in)
	for _, e := range in.fields.entries {
		e.value.each(visit)
	}
}

// label names a part of a source, such as "args.id".
func (in *input) label() string {
	if in.parent == nil {
		return in.key
	}
	if in.parent.key == "var" {
		return in.key
	}
	if strings.HasPrefix(in.key, "<") {
		return in.parent.label()
	}
	return in.parent.label() + "." + in.key
}

// plainValue is an input as it comes in, with what its context says of it.
func (m *arena) plainValue(in *input) *value { return m.inputValue(taint{from: in}) }

// inputValue is plainValue for an input that something has happened to.
func (m *arena) inputValue(t taint) *value {
	in := t.from
	plain := t == taint{from: in}
	if plain && in.plain != nil {
		return in.plain
	}
	v := m.onlyTaint(t)
	if in.given != nil {
		v.shapes, v.known = in.given.shapes, in.given.known
	}
	if plain && in.owner != nil {
		in.plain = v
	}
	return v
}

// An edge leads from an input to a sink, or to an input of a function that it is passed to.
type edge struct {
	to   *input
	site *site
	// taint is the data as it arrives there.
	taint
	// spreads says that the data may be in any field of the input that it leads to.
	spreads bool
}

// A seed is an edge from a source, in the function that knows it for one.
type seed struct {
	edge
	fn *function
}

// connect records that data goes along an edge, beyond which lie sinks of some kinds.
func (f *frame) connect(e edge, reach model.Kinds) {
	if reach &^= e.clean; reach == 0 {
		return
	}
	if e.from.role == fromSource {
		f.seeds = append(f.seeds, &seed{e, f.fn})
		return
	}
	if e.from.outlet == nil {
		e.from.outlet = &outlet{}
	}
	repeats := func(other edge) bool {
		other.step = e.step
		return other == e
	}
	if slices.ContainsFunc(e.from.edges[max(len(e.from.edges)-maxReach, 0):], repeats) {
		return
	}
	e.from.edges = append(e.from.edges, e)
	e.from.reach |= reach
}
