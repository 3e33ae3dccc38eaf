package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Lower returns a word as the lists of valid words spell it.
func Lower[Word ~string](word Word) Word {
	return Word(strings.ToLower(strings.TrimSpace(string(word))))
}

// OneOf returns nil if word is among valid, and otherwise an error that names it and the nearest valid word. If
// none is near and they are few, it names them all.
func OneOf[Word ~string](what string, word Word, valid []Word) error {
	const near, few = 2, 8
	if slices.Contains(valid, word) {
		return nil
	}
	if len(valid) == 0 {
		return fmt.Errorf("unknown %s %q", what, word)
	}
	distance := func(other Word) int {
		return levenshtein.ComputeDistance(strings.ToLower(string(word)), strings.ToLower(string(other)))
	}
	nearest := slices.MinFunc(valid, func(a, b Word) int { return distance(a) - distance(b) })
	if distance(nearest) > max(near, len(word)/3) && len(valid) <= few {
		return fmt.Errorf("unknown %s %q: choose from %q", what, word, valid)
	}
	return fmt.Errorf("unknown %s %q: did you mean %q?", what, word, nearest)
}
