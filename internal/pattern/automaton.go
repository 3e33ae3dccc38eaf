package pattern

import "secaudit/internal/keyword"

// An automaton finds many keywords in one pass, ignoring ASCII case (Aho and Corasick, with every transition stored).
type automaton struct {
	// class maps a byte to its column. Folding case here saves lower-casing the text.
	class [256]uint8
	// next has a row for each state and holds the offset of the next state's row. Rows from accepting on belong to
	// states in which a keyword ends, so that the inner loop needs one load and one comparison per byte.
	next      []uint32
	accepting uint32
	width     uint32
	// ends lists, for each accepting state, the keywords that end there.
	ends    [][]int32
	longest int
}

// A hit is the end of a keyword, or of several, in the text.
type hit struct {
	end   int
	state uint32
}

func newAutomaton(keywords []string) *automaton {
	a := &automaton{width: 1}
	size := 1
	for _, word := range keywords {
		size += len(word)
		a.longest = max(a.longest, len(word))
		for _, b := range []byte(word) {
			if b = keyword.Lower(b); a.class[b] == 0 {
				a.class[b] = uint8(a.width)
				a.width++
			}
		}
	}
	for b := byte('A'); b <= 'Z'; b++ {
		a.class[b] = a.class[keyword.Lower(b)]
	}
	a.link(a.trie(keywords, size))
	return a
}

// A node is a prefix of a keyword. Its children form a list, since most nodes have one.
type node struct {
	child, sibling, fallback uint32
	column                   uint8
	ends                     []int32
}

func (a *automaton) trie(keywords []string, size int) []node {
	nodes := make([]node, 1, size)
	for k, keyword := range keywords {
		var at uint32
		for _, b := range []byte(keyword) {
			child := findChild(nodes, at, a.class[b])
			if child == 0 {
				child = uint32(len(nodes))
				nodes = append(nodes, node{sibling: nodes[at].child, column: a.class[b]})
				nodes[at].child = child
			}
			at = child
		}
		nodes[at].ends = append(nodes[at].ends, int32(k))
	}
	return nodes
}

func findChild(nodes []node, parent uint32, column uint8) uint32 {
	child := nodes[parent].child
	for child != 0 && nodes[child].column != column {
		child = nodes[child].sibling
	}
	return child
}

// link gives each node its longest proper suffix in the trie, and then writes the table.
func (a *automaton) link(nodes []node) {
	order := make([]uint32, 1, len(nodes))
	for i := 0; i < len(order); i++ {
		parent := order[i]
		for child := nodes[parent].child; child != 0; child = nodes[child].sibling {
			n := &nodes[child]
			for suffix := parent; suffix != 0 && n.fallback == 0; {
				suffix = nodes[suffix].fallback
				n.fallback = findChild(nodes, suffix, n.column)
			}
			n.ends = append(n.ends, nodes[n.fallback].ends...)
			order = append(order, child)
		}
	}

	rows := make([]uint32, len(nodes))
	for i := range nodes {
		if nodes[i].ends == nil {
			rows[i] = a.accepting
			a.accepting += a.width
		}
	}
	for i := range nodes {
		if nodes[i].ends != nil {
			rows[i] = a.accepting + uint32(len(a.ends))*a.width
			a.ends = append(a.ends, nodes[i].ends)
		}
	}
	a.next = make([]uint32, len(nodes)*int(a.width))
	for _, at := range order {
		row := a.next[rows[at]:][:a.width]
		copy(row, a.next[rows[nodes[at].fallback]:])
		for child := nodes[at].child; child != 0; child = nodes[child].sibling {
			row[nodes[child].column] = rows[child]
		}
	}
}

const (
	lanes     = 4
	laneBytes = 1024
)

// scan calls found, in the order of the text, with each keyword's index and the offset at which it ends.
//
// Each step waits for the load before it, so four stretches of the text are walked side by side.
func (a *automaton) scan(text string, found func(keyword, end int)) {
	var hits [lanes][]hit
	for start := 0; start < len(text); {
		if length := min((len(text)-start)/lanes, laneBytes); length > 4*a.longest {
			a.walkLanes(text, start, length, &hits)
			start += lanes * length
		} else {
			hits[0] = a.walk(text, start, hits[0])
			start = len(text)
		}
		for lane := range hits {
			for _, h := range hits[lane] {
				for _, keyword := range a.ends[(h.state-a.accepting)/a.width] {
					found(int(keyword), h.end)
				}
			}
			hits[lane] = hits[lane][:0]
		}
	}
}

// stateAt is the state before the byte at offset, which depends only on one keyword's length of text.
func (a *automaton) stateAt(text string, offset int) (state uint32) {
	for i := max(offset-a.longest, 0); i < offset; i++ {
		state = a.next[state+uint32(a.class[text[i]])]
	}
	return state
}

func (a *automaton) walk(text string, start int, hits []hit) []hit {
	state := a.stateAt(text, start)
	for i := start; i < len(text); i++ {
		if state = a.next[state+uint32(a.class[text[i]])]; state >= a.accepting {
			hits = append(hits, hit{i + 1, state})
		}
	}
	return hits
}

func (a *automaton) walkLanes(text string, start, length int, hits *[lanes][]hit) {
	var states [lanes]uint32
	for lane := range states {
		states[lane] = a.stateAt(text, start+lane*length)
	}
	block := text[start : start+lanes*length]
	for i := 0; i < length; {
		i = a.advance(block, i, &states)
		for lane, state := range states {
			if state >= a.accepting {
				hits[lane] = append(hits[lane], hit{start + lane*length + i, state})
			}
		}
	}
}

// advance steps every lane from offset i until one accepts or all end. It makes no call, so it runs in registers.
func (a *automaton) advance(block string, i int, states *[lanes]uint32) int {
	length := len(block) / lanes
	t0, t1, t2, t3 := block[:length], block[length:][:length], block[2*length:][:length], block[3*length:][:length]
	s0, s1, s2, s3 := states[0], states[1], states[2], states[3]
	next := a.next
	for uint(i) < uint(length) {
		s0 = next[s0+uint32(a.class[t0[i]])]
		s1 = next[s1+uint32(a.class[t1[i]])]
		s2 = next[s2+uint32(a.class[t2[i]])]
		s3 = next[s3+uint32(a.class[t3[i]])]
		i++
		if max(s0, s1, s2, s3) >= a.accepting {
			break
		}
	}
	*states = [lanes]uint32{s0, s1, s2, s3}
	return i
}
