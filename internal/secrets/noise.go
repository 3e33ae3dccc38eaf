package secrets

import (
	"path"
	"strings"

	"secaudit/internal/finding"
	"secaudit/internal/keyword"
	"secaudit/internal/target"
)

// A Filter names a reason to take a match for noise.
type Filter string

// The filters.
const (
	ByMarker      Filter = "marker"      // a word such as "example" stands near the match
	ByPlaceholder Filter = "placeholder" // the value is a placeholder, a reference or prose
	ByEntropy     Filter = "entropy"     // the value is too regular for its kind
)

// The built-in checks whose values are judged in a way of their own.
const (
	signingKeyCheck = "SEC-SIGNING-KEY"
	namedTokenCheck = "SEC-GENERIC"
	connectionCheck = "SEC-CONNECTION"
	laravelCheck    = "SEC-LARAVEL"
)

// Noise says whether a secrets draft of this file is noise: the filter and a sentence for the evidence, or two empty
// strings. Call it for every secrets draft: a token in a provider's format is noise only when it is a placeholder.
func Noise(file *target.File, draft *finding.Draft) (filter Filter, reason string) {
	// The start of a value says enough, and one run of base64 may be the span of thousands of drafts.
	value := ahead(file.Text[:draft.Span.End], draft.Span.Start, 2*nearby)
	if !draft.Generic {
		if isBlankedToken(value) {
			return ByPlaceholder, "The value is a placeholder."
		}
		if strings.Contains(lineBefore(file.Text, draft.Span.Start), "AccountName=devstoreaccount1;") {
			return ByPlaceholder, "The value is the published key of Azure's storage emulator."
		}
		return "", ""
	}
	// A program signs with the key that its source gives it, however the key is worded.
	// It does not if it only shows the key in a docstring, or compares a setting with it.
	before := lineBefore(file.Text, draft.Span.Start)
	inUse := draft.ID == signingKeyCheck && isProgram(file.Path) && !inDocstring(file.Text, draft.Span.Start) &&
		!anyOf(strings.TrimRight(before, `"' `), strings.HasSuffix, "== !=")
	upToHost, _, _ := strings.Cut(value, "@")
	if !strings.ContainsAny(value, "?/") {
		upToHost = value // the sign is a part of the password, unless the address goes on to a query that holds another
	}
	switch {
	case isReference(file.Path, value), strings.HasSuffix(before, "=`") && target.LanguageOf(file.Path) != target.JavaScript && target.LanguageOf(file.Path) != target.Go:
		return ByPlaceholder, "The value refers to a secret that is kept elsewhere."
	case isBoundAttribute(file.Path, before):
		return ByPlaceholder, "The value is an expression that a component's attribute is bound to."
	case strings.Contains(value, "/") && anyOf(value, strings.Contains, ".html .htm# .php .jsp"):
		return ByPlaceholder, "The value is the path of a page."
	case draft.ID == connectionCheck && len(value) <= 2, !inUse && (isPlaceholder(value) || isPhrase(value) || isVariableName(value)),
		draft.ID == connectionCheck && keyword.OneOf(strings.ToLower(upToHost), "password pass passwd pwd pw secret token"):
		return ByPlaceholder, "The value is a placeholder."
	case draft.ID != connectionCheck && isTranslation(file.Path) && !isTokenAmongWords(value) && !strings.HasPrefix(value, webTokenStart),
		isProse(value) && (!inUse || strings.HasSuffix(value, ".")):
		return ByPlaceholder, "The value is prose."
	}
	if marker := markerNear(file.Text, draft.Span); marker != "" {
		return ByMarker, `The word "` + marker + `" stands near the value.`
	}
	switch plain := !isRandom(value); {
	case anyOf(strings.TrimSpace(before), strings.HasPrefix, ">>> %dev. %test."):
		return ByMarker, "The value stands in a sample session, or in a profile for development or tests."
	case isComment(before) && isUnderExampleHeading(file.Text, draft.Span.Start-len(before)):
		return ByMarker, "The value stands in a comment that is headed as an example."
	case isComment(before) && between(file.Text, draft.Span.Start, "<pre>", "</pre>"), isShownInMarkup(file, draft.Span.Start, plain):
		return ByMarker, "The value stands in a page's sample or comment."
	case isInProgramsSample(file, draft.Span.Start):
		return ByMarker, "The value stands in a sample inside a program's documentation."
	case plain && strings.Contains(file.Path, ".github/workflows/") && anyListed("test tests", wordsOf(path.Base(file.Path))):
		return ByMarker, "The value is a plain one in a pipeline that runs tests."
	case plain && path.Base(file.Path) == "test.py" && strings.Contains(file.Text, "TestCase"):
		return ByMarker, "The value is a plain one in a base for tests."
	case plain && strings.HasSuffix(file.Path, "postman_collection.json"):
		return ByMarker, "The value is a plain one in a collection of sample requests."
	case plain && !holds(value, isDigit) && (isComment(before) || isNotice(file.Path)):
		return ByMarker, "The value is a plain word in a comment or a notice."
	case plain && isSharedLabel(file.Text, draft.Span):
		return ByPlaceholder, "The entries around it have the same value, which so names a group and opens nothing."
	case plain && draft.ID == namedTokenCheck && (isRegular(value) || !holds(value, isDigit) && !strings.Contains(strings.ToLower(value), "secret")):
		return ByEntropy, "The value is too regular to be a generated token."
	}
	return "", ""
}

// isProgram reports whether a file is source code other than a shell script, whose variables are settings.
func isProgram(name string) bool {
	language := target.LanguageOf(name)
	return language != "" && language != target.Shell
}

// isSharedLabel reports whether a name of several words is also the value of the lines just above and below.
func isSharedLabel(text string, span finding.Span) bool {
	value := text[span.Start:span.End]
	if !isPlainWords(value) || len(wordsOf(value)) < 2 {
		return false
	}
	start, end := span.Start-len(lineBefore(text, span.Start)), span.End+len(lineAfter(text, span.End))+1
	return end < len(text) && strings.Contains(lineAfter(text, end), value) &&
		strings.Contains(lineBefore(text, len(strings.TrimRight(text[:start], "\r\n"))), value)
}

// isBoundAttribute reports whether the text before a value opens an attribute of Vue or Angular that holds code.
func isBoundAttribute(name, before string) bool {
	attribute := before[strings.LastIndexAny(before, " \t")+1:]
	return keyword.OneOf(target.Extension(name), ".vue .html") && strings.HasSuffix(attribute, `="`) && anyOf(attribute, strings.HasPrefix, ": v- [")
}

// isBlankedToken reports whether a value has a token's format, but filler where the random part should be.
func isBlankedToken(value string) bool {
	return anyOf(strings.ToLower(value), strings.Contains, "example placeholder redacted xxxxxxxx your_ your-api your-key your-token") ||
		isRegular(value)
}

// isNotice reports whether a file is named in capitals like INSTALL.txt, as a project's instructions are.
func isNotice(name string) bool {
	stem, isText := strings.CutSuffix(path.Base(name), ".txt")
	return isText && !holds(stem, isLower)
}

// isShownInMarkup reports whether a value lies in a page's code sample or, if it is plain, in a comment or in escaped markup.
func isShownInMarkup(file *target.File, at int, plain bool) bool {
	extension, text := target.Extension(file.Path), file.Text
	if !keyword.OneOf(extension, ".html .htm .xhtml .xml .jsp .ejs .config .vue .twig .erb .hbs") {
		return false
	}
	inElement := func(name string) bool {
		return between(text, at, "<"+name+">", "</"+name+">") || between(text, at, "<"+name+" ", "</"+name+">")
	}
	return inElement("pre") || inElement("code") || plain &&
		(between(text, at, "<!--", "-->") || strings.Contains(lineBefore(text, at), "&lt;") || strings.HasSuffix(text[:at], "&quot;") && extension == ".html")
}

// isInProgramsSample reports whether a value lies in quoted data inside a statement that builds a text for readers, as
// the description of an API does.
func isInProgramsSample(file *target.File, at int) bool {
	if target.LanguageOf(file.Path) == "" || !strings.Contains(lineBefore(file.Text, at), `\"`) && !isQuote(byteAt(strings.TrimSpace(lineBefore(file.Text, at)), 0)) {
		return false
	}
	statement := file.Text[max(at-commentReach, 0):at]
	statement = statement[max(strings.LastIndex(statement, ";\n"), strings.LastIndex(statement, "\n\n"))+1:]
	return strings.Contains(statement, `\"`) && (strings.Contains(statement, "```") || anyListed("example markdown", wordsOf(statement[:strings.IndexByte(statement, '"')])) ||
		strings.Contains(statement, "@ApiOperation") || strings.Contains(statement, "@Operation"))
}

// isUnderExampleHeading reports whether the run of comments above a line's start has a line that says only "Example:".
func isUnderExampleHeading(text string, lineStart int) bool {
	for limit := lineStart - commentReach; lineStart > limit && byteAt(text, lineStart-1) == '\n'; {
		end := len(strings.TrimSuffix(text[:lineStart-1], "\r"))
		above := lineBefore(text, end)
		if !isComment(above) {
			return false
		}
		if keyword.OneOf(strings.ToLower(strings.Trim(above, "#/*; \t")), "example: examples:") {
			return true
		}
		lineStart = end - len(above)
	}
	return false
}

// markerNear finds a word such as "example" on the line of a span, or in a comment on the line above.
func markerNear(text string, span finding.Span) string {
	before := lineBefore(text, span.Start)
	around := before + " " + lineAfter(text, span.End)
	if lineStart := span.Start - len(before); byteAt(text, lineStart-1) == '\n' {
		if above := lineBefore(text, lineStart-1); isComment(above) {
			around += " " + above
		}
	}
	for field := range strings.FieldsFuncSeq(around, func(r rune) bool { return r <= ' ' || strings.ContainsRune("\"'`(),;=<>", r) }) {
		if field == "e.g." {
			return field
		}
		if strings.ContainsAny(field, "@") || strings.Contains(field, "//") && len(field) > 12 || strings.Contains(strings.Trim(field, "."), ".") {
			continue // a host name or an address
		}
		for _, word := range wordsOf(field) {
			if keyword.OneOf(word, "example dummy sample fake mock placeholder") {
				return word
			}
		}
	}
	return ""
}
