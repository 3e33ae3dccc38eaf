package secrets

import (
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"slices"
	"strings"

	"secaudit/internal/finding"
	"secaudit/internal/keyword"
)

const (
	// A value shorter than leastRepeat cannot be told from ordinary text, and one shorter than distinctive is
	// matched only as a whole word.
	leastRepeat = 4
	distinctive = 8
	// indexedLength bounds the part of a value that is looked up. A longer value is then compared in full.
	indexedLength = 64
)

// A spelling is one way to write a secret.
type spelling struct {
	text    string
	chosen  bool
	encoded bool
}

// spellings finds any of many strings at an offset in constant time.
type spellings struct {
	byHead map[string][]spelling
	// lengths lists, for the first bytes of a string, the lengths of the heads that start with them.
	lengths map[string][]int
	begins  [256]bool
}

func newSpellings() *spellings {
	return &spellings{byHead: map[string][]spelling{}, lengths: map[string][]int{}}
}

// repeats finds where the value of a secret stands again in the text, as it is or encoded, with nothing around it to
// give it away.
func repeats(text string, found []secret) []secret {
	index := newSpellings()
	for _, s := range found {
		if s.wrapped != "" {
			index.addForms(s.wrapped, s.chosen)
		} else {
			index.addForms(text[s.Start:s.End], s.chosen)
		}
	}
	return index.find(text)
}

func (x *spellings) find(text string) (again []secret) {
	for at := 0; len(x.byHead) > 0 && at+leastRepeat <= len(text); at++ {
		if !x.begins[text[at]] {
			continue
		}
		match, end := x.longestAt(text, at)
		if end == at {
			continue
		}
		repeat := secret{Span: finding.Span{Start: at, End: end}, chosen: match.chosen}
		if match.encoded {
			// The characters next to it hold the secret's first and last bits.
			repeat.Start, repeat.End = skipBack(text, at, 2, isEncoded), skip(text, end, 2, isEncoded)
		}
		again = append(again, repeat)
		at = end - 1
	}
	return again
}

func (x *spellings) addForms(value string, chosen bool) {
	// Masking the word "password" wherever it stands would hide the code and show the value.
	if len(value) < leastRepeat || all(value, isName) && !holds(value, isDigit) && isVocabulary(value) {
		return
	}
	if !x.add(spelling{text: value, chosen: chosen}) || len(value) > longestValue {
		return
	}
	if escaped := url.QueryEscape(value); escaped != value {
		x.add(spelling{text: escaped, chosen: true})
	}
	if plain, err := url.PathUnescape(value); err == nil && plain != value {
		x.add(spelling{text: plain, chosen: true})
	}
	if plain, err := base64.StdEncoding.DecodeString(value); err == nil && len(plain) >= distinctive && all(string(plain), isPrintable) {
		x.add(spelling{text: string(plain), chosen: true})
	}
	x.add(spelling{text: hex.EncodeToString([]byte(value)), chosen: true})
	// In base64, a value has three forms, by its offset. Each is cut to the characters that depend on it alone.
	for offset := range 3 {
		form := base64.RawStdEncoding.EncodeToString(append(make([]byte, offset), value...))
		if form = form[(offset*8+5)/6 : (offset+len(value))*8/6]; len(form) >= distinctive-2 {
			x.add(spelling{text: form, chosen: true, encoded: true})
		}
	}
}

func isVocabulary(value string) bool {
	return !slices.ContainsFunc(wordsOf(value), func(word string) bool {
		return !keyword.OneOf(word, passwordWords+" pass secret key token api access auth client")
	})
}

// add reports whether the spelling is new.
func (x *spellings) add(s spelling) bool {
	if len(s.text) < leastRepeat {
		return false
	}
	head := ahead(s.text, 0, indexedLength)
	// Values that share a long head, such as web tokens with one header, are limited in number to keep look-ups quick.
	if known := x.byHead[head]; slices.Contains(known, s) || len(known) >= nearby {
		return false
	}
	x.byHead[head] = append(x.byHead[head], s)
	if start := head[:leastRepeat]; !slices.Contains(x.lengths[start], len(head)) {
		x.lengths[start] = append(x.lengths[start], len(head))
	}
	x.begins[head[0]] = true
	return true
}

func (x *spellings) longestAt(text string, at int) (best spelling, end int) {
	end = at
	for _, length := range x.lengths[text[at:at+leastRepeat]] {
		for _, s := range x.byHead[ahead(text, at, length)] {
			if at+len(s.text) > end && strings.HasPrefix(text[at:], s.text) && s.fits(text, at) {
				best, end = s, at+len(s.text)
			}
		}
	}
	return best, end
}

// fits rejects a short or plain value where it is a part of a name, or is called or has a member like a name.
func (s *spelling) fits(text string, at int) bool {
	plain := all(s.text, isLetter) && !isRandom(s.text)
	if s.encoded || len(s.text) >= distinctive && !plain {
		return true
	}
	end := at + len(s.text)
	before, after := byteAt(text, at-1), byteAt(text, end)
	return !isWord(before) && !isWord(after) &&
		(!plain || before != '.' && after != '(' && (after != '.' || !isLetter(byteAt(text, end+1))))
}
