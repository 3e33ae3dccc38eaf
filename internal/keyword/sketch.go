package keyword

import "unicode/utf8"

// A Sketch has a bit for each pair of neighbouring characters in a text, whatever their case. Comparing two rules out
// nearly every keyword that a short text lacks, at the same cost however long they are.
type Sketch [4]uint64

// SketchOf sketches a text that is to be searched.
func SketchOf(text string) Sketch {
	s, plain := sketch(text)
	if !plain {
		// Some other letters fold to those of ASCII.
		return Sketch{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}
	}
	return s
}

// Sketch is what the sketch of any text that holds the literal covers.
func (l Literal) Sketch() Sketch {
	if s, plain := sketch(l.Text); plain {
		return s
	}
	return Sketch{}
}

// sketch also reports whether the text is all ASCII.
func sketch(text string) (s Sketch, plain bool) {
	var before, all byte
	for i := range len(text) {
		all |= text[i]
		folded := text[i] | ('a' - 'A')
		if pair := before*29 + folded; i > 0 {
			s[pair/64] |= 1 << (pair % 64)
		}
		before = folded
	}
	return s, all < utf8.RuneSelf
}

// Covers reports whether a text may hold a literal, by their sketches.
func (s *Sketch) Covers(literal *Sketch) bool {
	return literal[0]&^s[0]|literal[1]&^s[1]|literal[2]&^s[2]|literal[3]&^s[3] == 0
}
