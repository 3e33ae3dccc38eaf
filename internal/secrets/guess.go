package secrets

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"secaudit/internal/finding"
	"secaudit/internal/keyword"
	"secaudit/internal/pattern"
)

// A guesser looks for what may be a credential, on evidence too weak for a finding. It runs only for a masked view,
// where a wrong guess costs a reader one word and a missed one leaks.
type guesser struct {
	search
	// mentioned and called are the offsets up to which names have been read.
	mentioned, called int
}

// A cue is a word at which the guesser takes a closer look.
type cue struct {
	words string
	look  func(g *guesser, start, end int)
}

// cues finds the words of all cues in one pass.
type cues struct {
	matcher *pattern.Matcher
	words   []string
	looks   []func(g *guesser, start, end int)
}

func newCues() *cues {
	c := &cues{}
	part := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(partOfPassword) })
	for _, cue := range []cue{
		{"pass pw secret token key cred 密码 口令", (*guesser).mention},
		{"example default", (*guesser).sampleValue},
		{"user account admin member login log_in signin sign_in signup register auth( authenticat cred pass connect bind", (*guesser).accountArguments},
		{"md5( sha1( sha2( sha256( sha512( bcrypt( .hash(", (*guesser).hashedLiteral},
		{"values", (*guesser).insertedAccount},
		{"substr digit letter character starts begins ends", func(g *guesser, start, _ int) { g.passwordPart(part, start) }},
		{`admin" admin' root" root'`, (*guesser).accountRow},
	} {
		for word := range strings.FieldsSeq(cue.words) {
			c.words, c.looks = append(c.words, word), append(c.looks, cue.look)
		}
	}
	c.matcher = pattern.NewMatcher(nil, c.words...)
	return c
}

// guesses returns what may be a credential in a text, and where such a value stands again.
func (c *cues) guesses(name, text string) []secret {
	g := &guesser{search: search{path: name, text: text, syntax: syntaxOf(name)}}
	c.matcher.Find(text, func(word, start int) { c.looks[word](g, start, start+len(c.words[word])) })
	g.pairs()
	// A guess may be wrong, so it spreads neither as an ordinary word nor to a name in the code.
	index := newSpellings()
	for _, found := range g.found {
		if value := text[found.Start:found.End]; isPasswordLike(value) && !isVocabulary(value) {
			index.addForms(value, true)
		}
	}
	for _, again := range index.find(text) {
		if !g.inCode(again.Start) {
			g.found = append(g.found, again)
		}
	}
	return g.found
}

// guess hides a value, unless it only points to a secret.
func (g *guesser) guess(span finding.Span) {
	if value := g.text[span.Start:span.End]; len(value) >= 3 && !isReference(g.path, value) && !isKeyword(value) && !isTerm(value) {
		g.conceal(span)
	}
}

// guessIfPasswordLike hides the literal at an offset if it has the look of a password.
func (g *guesser) guessIfPasswordLike(at int) {
	if span, _, ok := quoted(g.text, at); ok && isPasswordLike(g.text[span.Start:span.End]) {
		g.guess(span)
	}
}

// inCode reports whether an offset lies in a program, outside its comments and strings.
func (g *guesser) inCode(at int) bool {
	before := lineBefore(g.text, at)
	return g.syntax == source && !insideString(before, '"') && !insideString(before, '\'') && !insideString(before, '`') && !inComment(g.text, at)
}

// isPasswordLike reports whether a value is neither a word nor a name, a number, an address or a term of the trade:
// it mixes letters with digits or signs, as people do when they must choose a password.
func isPasswordLike(value string) bool {
	const shortest, longest = 5, 128
	if len(value) < shortest || len(value) > longest || !all(value, func(b byte) bool { return isName(b) || among(b, "!@#$%^&*+?~") }) {
		return false
	}
	if all(value, isDigit) {
		return len(value) > shortest && (isRegular(value) || strings.HasPrefix(value, "123"))
	}
	_, host, _ := strings.Cut(value, "@")
	switch {
	case !holds(value, isLetter), among(value[0], "#$%@&.-_"), strings.Contains(host, "."), host == "localhost", isTerm(value):
		return false
	case strings.ContainsAny(strings.TrimRight(value, "!#")[1:], "!@#$"):
		return true
	}
	if stem := strings.TrimRight(value, digits); len(value) == len(stem)+1 && keyword.OneOf(strings.ToLower(strings.TrimRight(stem, "-_")), items) {
		return false
	}
	// A dotted name, or one that goes on with a word, is an identifier: S3_BUCKET, 30-day.
	lastPart := value[strings.LastIndexAny(value, "-_")+1:]
	return holds(lastPart, isDigit) && !strings.Contains(value, ".") && strings.Count(value, "-") < 2
}

// items are what programs number, as in user1 and user2.
const items = "user host file value topic token key name item field group node server client"

// terms are the words beside which a number makes the name of an algorithm, a standard, a type or a measure.
const terms = "sha md hs rs es ps aes des rsa rc cbc gcm ecb ctr hmac pbkdf argon id i d blake b s chacha poly ed curve secp k r p " +
	"crc base utf latin iso ascii ucs cp mb x pkcs oauth oauthlib saml tls tlsv ssl sslv http ipv v rfc cve cwe ghsa a jdk fa fido " +
	"u f h ec int uint float bit bits byte bytes char chars character characters digit digits px em rem ms m min st nd rd th " +
	"n l sqlite psycopg boto urllib python win log j web proto arg param line step col"

// isTerm reports whether a value is a name such as sha256, AES-256-GCM or 32-byte.
func isTerm(value string) bool {
	if !holds(value, isDigit) || !all(value, isName) {
		return false
	}
	words := strings.FieldsFunc(strings.ToLower(value), func(r rune) bool { return !isLower(byte(r)) })
	return len(words) > 0 && len(value) < recognisableLength &&
		!slices.ContainsFunc(words, func(word string) bool { return !keyword.OneOf(word, terms) })
}
