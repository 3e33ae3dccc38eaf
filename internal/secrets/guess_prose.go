package secrets

import (
	"iter"
	"strings"

	"secaudit/internal/finding"
	"secaudit/internal/keyword"
)

// mention looks at what follows a name such as "password": words in a sentence, or literals on a line of code.
func (g *guesser) mention(start, end int) {
	if start < g.mentioned {
		return
	}
	start = skipBack(g.text, start, longestName, isName)
	end = skipBack(g.text, skip(g.text, end, longestName, isName), 1, func(b byte) bool { return b == '.' })
	g.mentioned = end
	name := g.text[start:end]
	if !namesCredential(name) && !g.isSpacedKey(name, start) {
		return
	}
	g.literalsAfter(end)
	if !g.inCode(start) && !isQuote(byteAt(g.text, end)) {
		g.sentenceAfter(name, end)
		g.sentenceBefore(start)
	}
}

func namesCredential(name string) bool {
	return name != "" && (roleOf(name) >= accessToken || anyOf(strings.ToLower(name), strings.HasSuffix, "credential credentials creds"))
}

// isSpacedKey reports whether a word ends a name such as "API key".
func (g *guesser) isSpacedKey(word string, start int) bool {
	return byteAt(g.text, start-1) == ' ' && roleOf(g.text[skipBack(g.text, start-1, longestName, isLetter):start-1]+"_"+word) >= accessToken
}

// wordsAfter yields the words that follow an offset in its sentence, without the quotes and inline markup around them.
// A colon or an equals sign that links two words is a word of its own.
func (g *guesser) wordsAfter(at int) iter.Seq[finding.Span] {
	text := g.text[:at+len(lineAfter(g.text, at))]
	return func(yield func(finding.Span) bool) {
		for at < len(text) {
			word := finding.Span{Start: at, End: at + 1}
			switch b := text[at]; {
			case isBlank(b) || isQuote(b) || among(b, "*,|") || b >= 0x80 || b == '\\' && isQuote(byteAt(text, at+1)):
				at++
				continue
			case b == '\\':
				return
			case b == '<':
				name := skip(text, at+1, 1, func(b byte) bool { return b == '/' })
				length := strings.IndexByte(text[at:], '>')
				if length < 0 || !keyword.OneOf(text[name:skip(text, name, longestName, isLetter)], "b i u em strong code kbd tt samp span td th dt dd") {
					return
				}
				at += length + 1
				continue
			case b != ':' && b != '=':
				word.End = skip(g.text, at+1, longestValue, func(b byte) bool { return ' ' < b && b < 0x80 && !among(b, "\"'`<,|\\") })
			}
			at = word.End
			whole := g.text[word.Start:word.End]
			if len(whole) > 1 && !keyword.OneOf(whole, arrows) {
				word.End = word.Start + len(strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(whole, "-->"), "*/"), ".;:)*"))
			}
			if !yield(word) || among(whole[len(whole)-1], ".;") {
				return
			}
			if len(whole) > 1 && strings.HasSuffix(whole, ":") {
				at--
			}
		}
	}
}

// arrows link a name to its value, as "is" does.
const arrows = "-> -->"

// sentenceAfter looks for the value in "the password for ann is tiger7", and in "Password: tiger".
func (g *guesser) sentenceAfter(name string, at int) {
	reach := 7
	if name == "pass" { // mostly the verb
		reach = 2
	}
	// linked says that the next word is given as the value, and subject that the sentence is still about the name.
	linked, subject := !all(name, isName), false
	count := 0
	for word := range g.wordsAfter(at) {
		value := g.text[word.Start:word.End]
		if count++; count > reach {
			return
		}
		subject = subject || count == 1 && keyword.OneOf(value, "for of")
		if keyword.OneOf(value, ": = is was "+arrows) || count <= 2 && keyword.OneOf(value, "to as") && among(byteAt(g.text, word.End+1), `"'`) {
			linked = count == 1 || subject || count == 2 && all(value, isLetter)
			continue
		}
		stated := linked && roleOf(name) == password
		if isPasswordLike(value) && !all(value, isDigit) && !isFieldName(value) ||
			stated && (g.isPlainPassword(word) || strings.Contains(value, "@") && holds(value, isDigit) && g.endsClause(word.End)) {
			g.guess(word)
		}
		linked = linked && keyword.OneOf(value, "now still just always")
	}
}

// states are what a sentence says a password is, other than by giving it.
const states = "correct incorrect right wrong valid invalid set unset blank good bad weak strong short long same different " +
	"known given shown sent lost kept present absent there here not it that this these one ok okay fine safe secure insecure " +
	"random plain plaintext clear cleartext mandatory necessary sensitive private public ready new old done true equal unique " +
	"default value values name user username email hash salt data below above see read temporary compatible use reset"

// isPlainPassword reports whether a word that a sentence links to "password" is the password, and no remark on it.
func (g *guesser) isPlainPassword(word finding.Span) bool {
	value := g.text[word.Start:word.End]
	if len(value) < leastRepeat || !all(value, isWord) || !holds(value, isLower) && !all(value, isDigit) || isVocabulary(value) || keyword.OneOf(strings.ToLower(value), states) {
		return false
	}
	before := strings.TrimRight(lineBefore(g.text, word.Start), " ")
	if opener := byteAt(g.text, word.Start-1); isQuote(opener) && byteAt(g.text, word.End) == opener || strings.HasSuffix(before, "<code>") {
		return true
	}
	// After an equals sign, or before a comma, a bare word is mostly a variable in a sample of code.
	if strings.HasSuffix(before, "=") || strings.HasSuffix(before, ":") && among(byteAt(g.text, word.End), ",;") {
		return false
	}
	return g.endsClause(word.End) && !anyOf(value, strings.HasSuffix, "ed ing ble ly ive ful ent")
}

func (g *guesser) endsClause(at int) bool {
	rest := strings.TrimLeft(lineAfter(g.text, at), " \t")
	return rest == "" || among(rest[0], ".,;)<\"'*") && !isAlnum(byteAt(rest, 1)) || anyOf(rest, strings.HasPrefix, "--> <br #} %> for")
}

// sentenceBefore looks for the value in "use tiger7 as the password".
func (g *guesser) sentenceBefore(at int) {
	before := lineBefore(g.text, at)
	link := max(strings.LastIndex(before, " as "), strings.LastIndex(before, " is "))
	if link < 0 || strings.Count(before[link:], " ") > 4 {
		return
	}
	end := skipBack(g.text, at-len(before)+link, 1, isQuote)
	start := skipBack(g.text, end, longestName, func(b byte) bool { return !isSpace(b) && !isQuote(b) })
	if isPasswordLike(g.text[start:end]) {
		g.guess(finding.Span{Start: start, End: end})
	}
}

// pairs looks for user:password and user/password outside code.
func (g *guesser) pairs() {
	text := g.text
	for at := 0; ; at++ {
		next := strings.IndexAny(text[at:], ":/,")
		if next < 0 {
			return
		}
		at += next
		end, from := at, at+1
		if text[at] == '/' && byteAt(text, at-1) == ' ' && byteAt(text, from) == ' ' {
			end, from = at-1, from+1
		}
		if !isAlnum(byteAt(text, end-1)) || !isAlnum(byteAt(text, from)) && byteAt(text, from) != '`' {
			continue
		}
		start := skipBack(text, end, longestName, func(b byte) bool { return isName(b) || b == '@' })
		if before := byteAt(text, start-1); !isSpace(before) && !among(before, "\x00\"'`>(*") {
			continue
		}
		for word := range g.wordsAfter(from) {
			if word.Start <= from+1 && g.isPair(finding.Span{Start: start, End: end}, text[at], word) {
				g.guess(word)
			}
			break
		}
	}
}

// isPair reports whether two words are an account and its password. The look for a comment costs most, and comes last.
func (g *guesser) isPair(left finding.Span, separator byte, right finding.Span) bool {
	user, value := strings.ToLower(g.text[left.Start:left.End]), g.text[right.Start:right.End]
	if separator == ',' {
		return isDigest(value) && all(user, isLetter) && !g.inCode(left.Start)
	}
	likely := isPasswordLike(value)
	if !likely && (len(value) < leastRepeat || !all(value, isWord) || !holds(value, isLetter)) || isTerm(user) || !holds(user, isLetter) {
		return false
	}
	wellKnown := keyword.OneOf(user, "admin administrator root guest demo") || strings.Contains(user, "@") && strings.Contains(user, ".") && !strings.HasPrefix(user, "git@")
	// In "user:password", the word stands for itself.
	if word, _, _ := strings.Cut(value, "@"); !wellKnown && !holds(word, isDigit) && isVocabulary(word) {
		return false
	}
	switch {
	case separator == '/':
		return likely && wellKnown && inComment(g.text, left.Start) || (likely || wellKnown) && g.isAnnounced(left.Start)
	case likely && wellKnown:
		return !g.inCode(left.Start)
	case likely && !isDigit(value[0]), wellKnown && user != value:
		return inComment(g.text, left.Start) || g.isAnnounced(left.Start)
	}
	return g.isAnnounced(left.Start)
}

// isAnnounced reports whether the text before an offset, which is not code, promises an account.
func (g *guesser) isAnnounced(at int) bool {
	before := strings.ReplaceAll(strings.ToLower(lineBefore(g.text, at)), " ", "")
	return anyOf(before, strings.Contains, "credential creds login: account: account- auth: loginwith loginas loginusing signinwith signinas defaultlogin") &&
		(g.syntax != source || inComment(g.text, at))
}
