package keyword

import "strings"

// OneOf reports whether a word is in a list, whose words have spaces between them.
func OneOf(word, list string) bool {
	for at := 0; word != ""; at++ {
		n := strings.Index(list[at:], word)
		if n < 0 {
			break
		}
		at += n
		if end := at + len(word); (at == 0 || list[at-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			return !strings.Contains(word, " ")
		}
	}
	return false
}

// StartsWithAny reports whether a text starts with a word of a list, whose words have spaces between them.
func StartsWithAny(text, list string) bool {
	for prefix := range strings.FieldsSeq(list) {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

// Lower is the small form of an ASCII letter, and any other byte as it is.
func Lower(b byte) byte {
	if 'A' <= b && b <= 'Z' {
		return b + 'a' - 'A'
	}
	return b
}
