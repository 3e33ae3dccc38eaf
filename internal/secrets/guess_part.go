package secrets

import (
	"regexp"
	"strings"

	"secaudit/internal/finding"
)

// partOfPassword matches what gives a part of a value, which is its group: a sentence such as "starts with 'ti'", or a
// test such as SUBSTR(x, 1, 1) = 't'. Either may stand inside a string or an address, with its signs escaped.
const partOfPassword = `(?i)(?:\b(?:digit|letter|character)|(?:start|begin|end)s_? ?with\(?|\d\)(?: |%20)*(?:=|%3D)+)(?: is)?(?: |%20)*` +
	`(?:\\*['"]|%2[27])([^'"\\%\s]{1,16})`

// passwordPart looks, at a word such as "digit" or "substr" near "password", for the characters that are given away.
func (g *guesser) passwordPart(pattern func() *regexp.Regexp, start int) {
	after := lineAfter(g.text, start)
	if !strings.Contains(strings.ToLower(lineBefore(g.text, start)+after), "passw") {
		return
	}
	if match := pattern().FindStringSubmatchIndex(after); match != nil && isAlnum(after[match[2]]) {
		g.conceal(finding.Span{Start: start + match[2], End: start + match[3]})
	}
}
