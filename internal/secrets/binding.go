package secrets

import (
	"strings"

	"secaudit/internal/finding"
	"secaudit/internal/keyword"
	"secaudit/internal/target"
)

// boundAfter reads the value that follows the name from start to end.
func (s *search) boundAfter(start, end int) (binding, bool) {
	text := s.text
	opener, next := byteAt(text, start-1), byteAt(text, end)
	switch {
	case opener == '<' && (next == '>' || next == ' '):
		return s.element(end)
	case opener == '{' && byteAt(text, start-2) == '$' && next == ':':
		return s.expansionDefault(end + 1)
	case next == '(':
		return s.setter(text[start:end], end+1)
	case next == '<' || next == '\n' || next == ',':
		return s.pairedValue(start, end)
	}
	at := end
	if closer := skip(text, end, 3, func(b byte) bool { return b == '\\' }); isQuote(byteAt(text, closer)) {
		if opener != text[closer] && opener != ':' && opener != '/' {
			return binding{}, false // the last word of a sentence
		}
		at = closer + 1
		if b, ok := s.pairedValue(start, at); ok {
			return b, true
		}
		if strings.HasSuffix(strings.TrimRight(text[max(start-4, 0):start-1], " "), "?") {
			return binding{}, false // a branch of a conditional
		}
	}
	enclosed := at > end
	if comma := skip(text, at, 2, isBlank); enclosed && byteAt(text, comma) == ',' {
		return s.secondArgument(start, comma+1)
	}
	at = skip(text, at, 2, func(b byte) bool { return b == ']' || b == ')' })
	operator := skip(text, at, longestName, isBlank)
	rest := ahead(text, operator, 4)
	if width := comparison(rest); width > 0 {
		b, ok := s.literal(operator + width)
		b.compared = true
		return b, ok
	}
	if width := assigner(rest); width > 0 {
		return s.assigned(start, operator, operator+width)
	}
	switch {
	case enclosed && isQuote(text[at-1]):
		return binding{}, false // a string by itself, and no lookup that may fail
	case strings.HasPrefix(rest, "||"), strings.HasPrefix(rest, "??"), strings.HasPrefix(rest, "or ") && s.syntax == source:
		return s.literal(operator + 2)
	case !enclosed && (operator > at || next == '['):
		return s.juxtaposed(start, end, operator)
	}
	return binding{}, false
}

// comparison is the length of the equality operator with which a text starts, or 0.
func comparison(text string) int {
	if strings.HasPrefix(text, "==") || strings.HasPrefix(text, "!=") {
		return skip(text, 2, 1, func(b byte) bool { return b == '=' })
	}
	return 0
}

// assigner is the length of the assignment operator with which a text starts, or 0.
func assigner(text string) int {
	if text == "" || !among(text[0], "=:?|<\xef") || strings.HasPrefix(text, "::") {
		return 0
	}
	for _, operator := range [...]string{"=>", ":=", "?=", "?:", "||=", "??=", "<-", "=", ":", "："} {
		if strings.HasPrefix(text, operator) {
			return len(operator)
		}
	}
	return 0
}

// assigned reads the value after an assignment operator.
func (s *search) assigned(start, operator, at int) (binding, bool) {
	if b, ok := s.literal(at); ok {
		return b, true
	}
	if s.text[operator] == ':' && s.syntax != settings {
		if b, ok := s.afterType(at); ok {
			return b, true
		}
	}
	if b, ok := s.environmentDefault(at); ok {
		return b, true
	}
	return s.bare(start, operator, at)
}

// literal reads a quoted value, which may stand on the next line or inside a conversion such as []byte(...).
func (s *search) literal(at int) (binding, bool) {
	text := s.text
	from := at
	if at = skip(text, at, nearby, isBlank); s.syntax == source {
		at = skip(text, at, nearby, isSpace)
	}
	if encoder := "new TextEncoder().encode"; strings.HasPrefix(text[at:], encoder) {
		at += len(encoder)
	}
	if open := skip(text, at, 40, func(b byte) bool { return isName(b) || among(b, "[]: ") }); byteAt(text, open) == '(' {
		if isConversion(text[at:open]) {
			at = skip(text, open+1, nearby, isSpace)
		}
	}
	value, after, ok := quoted(text, at)
	if !ok || value.Start == value.End {
		return binding{}, ok
	}
	content := text[value.Start:value.End]
	if !isAlnum(content[0]) && text[at] != '\\' && insideString(lineBefore(text, from), text[value.Start-1]) {
		return binding{}, true // the quote closes a string such as "password=" and opens none
	}
	following := strings.TrimLeft(ahead(text, after, 8), " ")
	switch {
	case strings.Contains(content, "\n") && !isRandom(strings.TrimSpace(content)),
		text[at] == 'f' && strings.Contains(content, "{"),
		text[at] == '`' && strings.Contains(content, "${") && !isRandom(content[:strings.Index(content, "${")]),
		text[at] == '`' && target.LanguageOf(s.path) == target.Shell,
		anyOf(following, strings.HasPrefix, "+ % .join .format .$ .repeat") && !isRandom(content),
		strings.HasPrefix(following, ":") && strings.Contains(text[from:at], "\n"):
		return binding{}, true
	}
	return binding{value: value}, true
}

// isConversion reports whether a call gives its argument in another type. One such as getString looks it up instead.
func isConversion(callee string) bool {
	return callee == "" || anyOf(strings.ToLower(callee), strings.HasSuffix, "byte bytes string str .from ::from some") &&
		!anyListed("get param read opt query", wordsOf(callee[strings.LastIndexAny(callee, ".:")+1:]))
}

func insideString(before string, quote byte) bool {
	return (strings.Count(before, string(quote))-strings.Count(before, `\`+string(quote)))%2 == 1
}

// afterType reads the value in "name: Type = value", "name string = value" and "name[] = value".
func (s *search) afterType(at int) (binding, bool) {
	at = skip(s.text, at, 2, isBlank)
	end := skip(s.text, at, 40, func(b byte) bool { return isWord(b) || among(b, "[]<>?&|. ") })
	if declared := strings.ToLower(s.text[at:end]); byteAt(s.text, end) != '=' ||
		!anyOf(declared, strings.Contains, "str byte final text char [") {
		return binding{}, false
	}
	return s.literal(end + 1)
}

// environmentDefault reads the fallback in getenv("NAME", "value") and in env.NAME || "value".
func (s *search) environmentDefault(at int) (binding, bool) {
	at = skip(s.text, at, 2, isBlank)
	end := skip(s.text, at, longestName, isName)
	if end-at < 3 || !anyOf(s.text[at:end], strings.Contains, "env Env ENV") {
		return binding{}, false
	}
	if among(byteAt(s.text, end), "([") {
		var starts []int
		if starts, end = arguments(s.text, end+1); len(starts) > 1 {
			return s.argument(starts[1])
		}
	}
	end = skip(s.text, end, 2, isBlank)
	if keyword.OneOf(ahead(s.text, end, 2), "|| ?? or ?:") {
		return s.literal(end + 2)
	}
	return binding{}, false
}

// argument reads a literal argument, with or without a keyword.
func (s *search) argument(at int) (binding, bool) {
	at = skip(s.text, at, nearby, isSpace)
	for _, keyword := range [...]string{"default=", "fallback=", "key="} {
		if strings.HasPrefix(s.text[at:], keyword) {
			at += len(keyword)
		}
	}
	return s.literal(at)
}

// secondArgument reads the value in calls such as define("NAME", "value") and getenv("NAME", "value").
func (s *search) secondArgument(start, at int) (binding, bool) {
	open := skipBack(s.text, start-1, nearby, func(b byte) bool { return isSpace(b) || b == '\\' }) - 1
	if byteAt(s.text, open) != '(' {
		return binding{}, false
	}
	callee := wordsOf(s.text[skipBack(s.text, open, longestName, isName):open])
	// A plain get("password", "none") mostly reads a request, and its default is no credential.
	setting := isUpper(s.text[start]) && anyListed("get fetch", callee)
	if !setting && !anyListed("getenv env environ environment define set setenv putenv put setdefault config settings property header", callee) {
		return binding{}, false
	}
	return s.argument(at)
}

// setter reads the value in setPassword("value") and in a builder's .password("value").
func (s *search) setter(callee string, at int) (binding, bool) {
	dot := strings.LastIndexByte(callee, '.')
	method := callee[dot+1:]
	if method != "PASSWORD" && !hasPrefixFold(method, "set") && !hasPrefixFold(method, "with") && (dot != 0 || !hasPrefixFold(method, "password")) {
		return binding{}, false
	}
	b, ok := s.literal(at)
	return b, ok && byteAt(s.text, b.value.End+1) != ','
}

// comparedBefore reads the value in "value" == name and "value".equals(name).
func (s *search) comparedBefore(start int) (binding, bool) {
	end := skipBack(s.text, start, 2, func(b byte) bool { return b == ' ' || b == '$' })
	switch before := s.text[:end]; {
	case strings.HasSuffix(before, ".equals("):
		end -= len(".equals(")
	case strings.HasSuffix(before, "=="), strings.HasSuffix(before, "!="):
		end = skipBack(s.text, end, 4, func(b byte) bool { return among(b, "=! ") })
	default:
		return binding{}, false
	}
	if !isQuote(byteAt(s.text, end-1)) {
		return binding{}, false
	}
	before := lineBefore(s.text, end-1)
	open := strings.LastIndexByte(before, s.text[end-1])
	return binding{value: finding.Span{Start: end - len(before) + open, End: end - 1}, compared: true}, open >= 0
}
