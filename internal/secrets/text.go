package secrets

import (
	"slices"
	"strings"

	"secaudit/internal/finding"
	"secaudit/internal/keyword"
)

const (
	// nearby bounds every look along a line, which may be megabytes long.
	nearby = 200
	// longestValue bounds a value that has no format of its own.
	longestValue = 8192
)

func isDigit(b byte) bool  { return '0' <= b && b <= '9' }
func isUpper(b byte) bool  { return 'A' <= b && b <= 'Z' }
func isLower(b byte) bool  { return 'a' <= b && b <= 'z' }
func isLetter(b byte) bool { return isLower(b | 0x20) }
func isAlnum(b byte) bool  { return isLetter(b) || isDigit(b) }
func isWord(b byte) bool   { return isAlnum(b) || b == '_' }
func isBlank(b byte) bool  { return b == ' ' || b == '\t' }
func isSpace(b byte) bool  { return isBlank(b) || b == '\n' || b == '\r' }
func isQuote(b byte) bool  { return b == '"' || b == '\'' || b == '`' }
func isName(b byte) bool   { return isWord(b) || b == '-' || b == '.' }
func isHex(b byte) bool    { return isDigit(b) || 'a' <= b|0x20 && b|0x20 <= 'f' }
func isBase64(b byte) bool { return isAlnum(b) || b == '+' || b == '/' }
func isURL64(b byte) bool  { return isWord(b) || b == '-' }

func among(b byte, set string) bool { return strings.IndexByte(set, b) >= 0 }

// byteAt is 0 outside the text.
func byteAt(text string, at int) byte {
	if uint(at) < uint(len(text)) {
		return text[at]
	}
	return 0
}

// skip moves forward over at most limit bytes of a class.
func skip(text string, at, limit int, class func(byte) bool) int {
	for end := min(len(text), at+limit); at < end && class(text[at]); {
		at++
	}
	return at
}

// skipBack moves backward over at most limit bytes of a class.
func skipBack(text string, at, limit int, class func(byte) bool) int {
	for end := max(0, at-limit); at > end && class(text[at-1]); {
		at--
	}
	return at
}

func all(text string, class func(byte) bool) bool {
	return skip(text, 0, len(text), class) == len(text)
}

func holds(text string, class func(byte) bool) bool {
	return !all(text, func(b byte) bool { return !class(b) })
}

// ahead is the text from an offset, up to a limit.
func ahead(text string, at, limit int) string {
	return text[min(at, len(text)):min(at+limit, len(text))]
}

// lineBefore is the nearby text that precedes an offset on its line.
func lineBefore(text string, at int) string {
	before := text[max(at-nearby, 0):at]
	return before[max(strings.LastIndexByte(before, '\n'), strings.LastIndexByte(before, '\r'))+1:]
}

// lineAfter is the nearby text that follows an offset on its line.
func lineAfter(text string, at int) string {
	after, _, _ := strings.Cut(ahead(text, at, nearby), "\n")
	return after
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

func anyListed(list string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return keyword.OneOf(word, list) })
}

// anyOf reports whether test, such as strings.HasPrefix, holds for a text and some word of a list.
func anyOf(text string, test func(text, word string) bool, list string) bool {
	for word := range strings.FieldsSeq(list) {
		if test(text, word) {
			return true
		}
	}
	return false
}

// wordsOf splits a name such as "dbAPIKey_2" into lower-case words: db, api, key. Digits only separate.
func wordsOf(name string) []string {
	words := make([]string, 0, 4)
	for at := 0; at < len(name); {
		if !isLetter(name[at]) {
			at++
			continue
		}
		end := skip(name, at, len(name), isUpper)
		if end-at <= 1 {
			end = skip(name, end, len(name), isLower)
		} else if isLower(byteAt(name, end)) {
			end--
		}
		words = append(words, strings.ToLower(name[at:end]))
		at = end
	}
	return words
}

// quoted reads the string literal that starts at an offset, and returns its content and the offset after it. It
// knows prefixes such as b and r, tripled quotes, and quotes that are escaped because they stand in another string.
func quoted(text string, at int) (content finding.Span, after int, ok bool) {
	at = skip(text, at, 2, func(b byte) bool { return among(b, "bBrRuUfLN@") })
	open := skip(text, at, 3, func(b byte) bool { return b == '\\' })
	switch {
	case strings.HasPrefix(ahead(text, at, 6), "&quot;"):
		open += len("&quot;")
	case !isQuote(byteAt(text, open)):
		return content, at, false
	case byteAt(text, open+1) == text[open] && byteAt(text, open+2) == text[open]:
		open += 3
	default:
		open++
	}
	quote := text[at:open]
	multiline := quote == "`" || quote == `"""` || quote == "'''"
	for end := open; end < min(len(text), open+longestValue); end++ {
		switch {
		case text[end] == quote[0] && strings.HasPrefix(text[end:], quote):
			if quote != "'" || byteAt(text, end+1) != '\'' || end == open {
				return finding.Span{Start: open, End: end}, end + len(quote), true
			}
			end++ // SQL and YAML double a quote to escape it
		case text[end] == '\\':
			end++
		case text[end] == '\n' && !multiline:
			return content, at, false
		}
	}
	return content, at, false
}

// arguments returns the offset of each argument in the list that opens just before an offset, and the list's end.
func arguments(text string, at int) (starts []int, end int) {
	starts = append(starts, skip(text, at, nearby, isSpace))
	depth := 0
	for limit := min(len(text), at+3*nearby); at < limit; at++ {
		switch b := text[at]; {
		case isQuote(b):
			if _, after, ok := quoted(text[:limit], at); ok {
				at = after - 1
			}
		case among(b, "([{"):
			depth++
		case among(b, ")]}"):
			if depth--; depth < 0 {
				return starts, at + 1
			}
		case b == ',' && depth == 0:
			starts = append(starts, skip(text, at+1, nearby, isSpace))
		}
	}
	return starts, at
}
