package model

import (
	"encoding/binary"
	"strings"
)

// A word is one part of a dotted name.
type word struct {
	name string
	// class is nil for a word that no pattern names or matches, as most are.
	class *wordClass
	// first and latest are symbols that end in the word. One of them is usually the next to be asked for.
	first, latest *Symbol
}

// A wordClass holds the words that no pattern tells apart. It is known by its address.
type wordClass struct{ _ byte }

// words compares each name with the patterns once, wherever it comes up later.
type words struct {
	literals map[string]bool
	globs    []glob
	classes  map[string]*wordClass
	known    map[string]*word
	// asked is the latest word. Several questions in a row are about one.
	asked *word
}

func newWords() words {
	return words{literals: map[string]bool{}, classes: map[string]*wordClass{}, known: map[string]*word{}}
}

func (t *words) word(name string) *word {
	if t.asked != nil && t.asked.name == name {
		return t.asked
	}
	w := t.known[name]
	if w == nil {
		// The copy lies near other names in memory, and not somewhere in a file.
		w = &word{name: strings.Clone(name), class: t.classOf(name)}
		t.known[w.name] = w
	}
	t.asked = w
	return w
}

func (t *words) classOf(name string) *wordClass {
	if t.literals[name] {
		return &wordClass{}
	}
	lower := strings.ToLower(name)
	letters, matching := lettersOf(lower), make([]byte, 0, 32)
	for i := range t.globs {
		if t.globs[i].matches(lower, letters) {
			matching = binary.AppendUvarint(matching, uint64(i))
		}
	}
	class := t.classes[string(matching)]
	if class == nil && len(matching) > 0 {
		class = &wordClass{}
		t.classes[string(matching)] = class
	}
	return class
}
