package secrets

import (
	"slices"
	"strings"

	"secaudit/internal/finding"
	"secaudit/internal/keyword"
)

// literalsAfter looks at the literals that follow a credential's name on its line, as in fill("#password", "tiger7")
// and <input type="password" value="tiger7">.
func (g *guesser) literalsAfter(at int) {
	end := at + len(lineAfter(g.text, at))
	for at = skip(g.text, at, 1, isQuote); at < end; at++ {
		if !isQuote(g.text[at]) {
			continue
		}
		span, after, ok := quoted(g.text[:end], at)
		if !ok {
			return
		}
		// A literal with a name of its own is that name's business.
		label := strings.TrimRight(lineBefore(g.text, at), " ")
		named := anyOf(label, strings.HasSuffix, "= : => [") && !anyOf(label, strings.HasSuffix, "value= == !=")
		if value := g.text[span.Start:span.End]; !named && !isFieldName(value) && byteAt(g.text, after) != ':' {
			g.guessIfPasswordLike(at)
		}
		at = after - 1
	}
}

// isFieldName reports whether a value names a field, as new_password2 does.
func isFieldName(value string) bool {
	stem := strings.TrimRight(value, "12")
	return len(value)-len(stem) == 1 && !holds(stem, isDigit) && strings.Contains(strings.ToLower(stem), "password")
}

// accountArguments looks at the arguments of a call whose name speaks of accounts, as in User(7, "ann", "tiger7").
func (g *guesser) accountArguments(start, _ int) {
	if start < g.called {
		return
	}
	g.called = skip(g.text, start, longestName, isName)
	if byteAt(g.text, g.called) != '(' {
		return
	}
	callee := g.text[skipBack(g.text, start, longestName, isName):g.called]
	words := wordsOf(callee[strings.LastIndexByte(callee, '.')+1:])
	starts, _ := arguments(g.text, g.called+1)
	if anyListed("get find has is delete remove filter", words) || strings.HasPrefix(ahead(g.text, starts[0]+1, 1), "/") {
		return
	}
	// The first text is the account's name.
	account := slices.IndexFunc(starts, func(at int) bool { return !isDigit(byteAt(g.text, at)) })
	for _, at := range starts[account+1:] {
		if span, _, ok := quoted(g.text, at); ok && !isFieldName(g.text[span.Start:span.End]) {
			g.guessIfPasswordLike(at)
		}
	}
}

// hashedLiteral looks at the text in md5('tiger'): a constant is seldom hashed unless it is a password.
func (g *guesser) hashedLiteral(_, at int) {
	if span, after, ok := quoted(g.text, at); ok && among(byteAt(g.text, after), "),.") && !holds(g.text[span.Start:span.End], isSpace) {
		g.guess(span)
	}
}

// accountRow looks at what follows an administrator's name in a list, as in ("admin", "tiger7").
func (g *guesser) accountRow(start, at int) {
	if byteAt(g.text, start-1) == g.text[at-1] && among(byteAt(g.text, at), ",:") {
		g.guessIfPasswordLike(skip(g.text, at+1, 2, isBlank))
	}
}

// insertedAccount looks at the row in INSERT INTO users VALUES (...), where no list of columns says which is the password.
func (g *guesser) insertedAccount(start, at int) {
	end := skipBack(g.text, start, 3, func(b byte) bool { return isSpace(b) || isQuote(b) })
	table := wordsOf(g.text[skipBack(g.text, end, longestName, isWord):end])
	if at = skip(g.text, at, nearby, isSpace); len(table) == 0 || byteAt(g.text, at) != '(' ||
		!keyword.OneOf(table[len(table)-1], "user users account accounts admin admins login logins member members credentials") {
		return
	}
	named := false // the first text is the account's name
	values, _ := arguments(g.text, at+1)
	for _, start := range values {
		span, _, ok := quoted(g.text, start)
		if !ok && isLetter(byteAt(g.text, start)) {
			span = finding.Span{Start: start, End: skip(g.text, start, longestName, isWord)}
			ok = byteAt(g.text, span.End) != '(' && holds(g.text[span.Start:span.End], isLower)
		}
		if value := g.text[span.Start:span.End]; ok && named && !holds(value, isSpace) && (isPasswordLike(value) || all(value, isWord)) {
			g.guess(span)
		}
		named = named || ok
	}
}

// sampleValue looks at the example or the default that a schema, an option or an annotation gives for a credential.
func (g *guesser) sampleValue(start, end int) {
	end = skip(g.text, end, longestName, isWord)
	if !keyword.OneOf(strings.ToLower(g.text[start:end]), "example examples default defaultvalue default_value") || isWord(byteAt(g.text, skipBack(g.text, start, 1, isBlank)-1)) {
		return
	}
	operator := skip(g.text, end, 3, func(b byte) bool { return isQuote(b) || b == ' ' })
	width := assigner(ahead(g.text, operator, 4))
	if width == 0 || !g.describesCredential(start) {
		return
	}
	at := skip(g.text, operator+width, longestName, func(b byte) bool { return isBlank(b) || b == '[' })
	if item := skip(g.text, at, longestName, isSpace); strings.HasPrefix(g.text[item:], "- ") {
		at = item + len("- ")
	}
	span, _, ok := quoted(g.text, at)
	if !ok && g.syntax == settings {
		line, _, _ := strings.Cut(lineAfter(g.text, at), " #")
		line, _, _ = strings.Cut(line, ", ")
		span = finding.Span{Start: at, End: at + len(strings.TrimRight(line, " }]"))}
	}
	if span.End > span.Start && !isSyntax(g.text[span.Start:span.End]) {
		g.guess(span)
	}
}

// describesCredential reports whether the member at an offset belongs to the description of a credential: one that is
// named earlier in its brackets, by the block above it, or by the declaration below its annotation.
func (g *guesser) describesCredential(at int) bool {
	const reach = 8
	before := lineBefore(g.text, at)
	if holdsCredentialName(before[strings.LastIndexAny(before, ")}")+1:]) {
		return true
	}
	if strings.HasPrefix(strings.TrimSpace(before), "@") {
		for line := range strings.Lines(ahead(g.text, at-len(before), reach*nearby)) {
			if !strings.HasPrefix(strings.TrimSpace(line), "@") {
				return holdsCredentialName(line)
			}
		}
	}
	indentOf := func(line string) int {
		return skip(line, 0, len(line), func(b byte) bool { return isBlank(b) || b == '-' })
	}
	indent, lineStart := indentOf(before), at-len(before)
	for i := 0; i < reach && byteAt(g.text, lineStart-1) == '\n'; i++ {
		line := lineBefore(g.text, lineStart-1)
		lineStart -= len(line) + 1
		key, value, _ := strings.Cut(line, ":")
		switch key = strings.Trim(key, " \t-\"'"); {
		case indentOf(line) > indent || key == "":
		case key == "name":
			return holdsCredentialName(value)
		case indentOf(line) < indent && key != "schema":
			return holdsCredentialName(key)
		default:
			indent = indentOf(line)
		}
	}
	return false
}

func holdsCredentialName(text string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(text, func(r rune) bool { return r >= 0x80 || !isName(byte(r)) }), namesCredential)
}
