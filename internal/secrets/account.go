package secrets

import (
	"slices"
	"strings"

	"secaudit/internal/check"
	"secaudit/internal/finding"
	"secaudit/internal/keyword"
)

// mostDefinitions bounds the functions whose calls are sought in one text, which keeps the search linear.
const mostDefinitions = 16

// accountTriggers find the passwords of accounts that code or a script makes or uses, and stored hashes.
func accountTriggers() []trigger {
	list := []trigger{
		{"passw", (*search).passwordParameter},
		{"htpasswd -", func(s *search, _, end int) { s.lastWord(end, 4) }},
		{"ctl add_user ", func(s *search, _, end int) { s.lastWord(end, 2) }},
	}
	for word := range strings.FieldsSeq("user( account( admin( register( signup( sign_up( login( log_in( signin( sign_in( authenticate(") {
		list = append(list, trigger{word, (*search).accountCall})
	}
	for word := range strings.FieldsSeq("users accounts logins credentials passwords") {
		list = append(list, trigger{word + " = {", (*search).accountTable})
	}
	for word := range strings.FieldsSeq("$2a$ $2b$ $2y$ $5$ $6$ $y$ $apr1$ $argon2 $pbkdf2 pbkdf2_sha pbkdf2:sha scrypt:") {
		list = append(list, trigger{word, (*search).storedHash})
	}
	return list
}

// accountTable looks for the passwords in users = {"admin": "password", ...}. An administrator's entry tells such a table
// from one of display names or roles.
func (s *search) accountTable(_, at int) {
	var passwords []finding.Span
	hasAdministrator := false
	entries, _ := arguments(s.text, at)
	for _, start := range entries {
		key, after, isEntry := quoted(s.text, start)
		if !isEntry {
			continue
		}
		span, _, isText := quoted(s.text, skip(s.text, after, nearby, func(b byte) bool { return b == ':' || isBlank(b) }))
		value := s.text[span.Start:span.End]
		if !isText || holds(value, isSpace) || strings.Contains(value, "@") && strings.Contains(value, ".") {
			return
		}
		passwords = append(passwords, span)
		hasAdministrator = hasAdministrator || keyword.OneOf(s.text[key.Start:key.End], "admin administrator root") && !all(value, isLetter)
	}
	for _, span := range passwords {
		if hasAdministrator {
			s.positional(span, check.Password, "A table of accounts holds a literal password.")
		}
	}
}

// accountCall looks for the password in create_user("name", "password"), where an e-mail address may come between.
func (s *search) accountCall(start, at int) {
	words := wordsOf(s.text[skipBack(s.text, start, longestName, isWord):at])
	makes := len(words) > 1 && keyword.OneOf(words[0], "create add register make seed") && keyword.OneOf(words[len(words)-1], "user superuser account admin")
	if !makes && !keyword.OneOf(strings.Join(words, ""), "login signin signup authenticate loginuser authenticateuser") {
		return
	}
	starts, _ := arguments(s.text, at)
	for i, start := range starts[:min(len(starts), 3)] {
		span, _, ok := quoted(s.text, start)
		value := s.text[span.Start:span.End]
		if !ok || holds(value, isSpace) || strings.HasPrefix(value, "/") {
			return
		}
		if _, host, _ := strings.Cut(value, "@"); i > 0 && !strings.Contains(host, ".") {
			if holds(value, func(b byte) bool { return !isLetter(b) }) {
				s.positional(span, check.Password, "A literal value is passed to a call that makes an account or logs in.")
			} else { // it may as well be a surname or a role
				s.conceal(span)
			}
			return
		}
	}
}

// passwordParameter looks, if the word is a parameter of a function that is being defined, at that function's calls.
func (s *search) passwordParameter(start, _ int) {
	if s.syntax != source || len(s.defined) == mostDefinitions {
		return
	}
	before := lineBefore(s.text, start)
	open := strings.LastIndexByte(before, '(')
	if open < 0 || strings.Contains(before[open:], ")") {
		return
	}
	nameStart := skipBack(before, open, longestName, isWord)
	callee := before[nameStart : open+1]
	if !anyOf(strings.TrimSpace(before[:nameStart]), strings.HasSuffix, "def function func fun fn void") || len(callee) < 4 || slices.Contains(s.defined, callee) {
		return
	}
	parameters, _ := arguments(s.text, start-len(before)+open+1)
	nameAt := func(at int) string { return s.text[at:skip(s.text, at, longestName, isWord)] }
	if keyword.OneOf(nameAt(parameters[0]), "self cls") {
		parameters = parameters[1:]
	}
	position := len(slices.DeleteFunc(parameters, func(at int) bool { return at > start })) - 1
	if position < 0 || roleOf(nameAt(skipBack(s.text, start, longestName, isWord))) != password {
		return
	}
	s.defined = append(s.defined, callee)
	for at := 0; ; at += len(callee) {
		next := strings.Index(s.text[at:], callee)
		if next < 0 {
			return
		}
		if at += next; !isWord(byteAt(s.text, at-1)) {
			s.call(at+len(callee), position, check.Password)
		}
	}
}

// lastWord takes the last word of a command for a password, if the rest of the command has that many.
func (s *search) lastWord(at, count int) {
	line := strings.TrimRight(lineAfter(s.text, at), " \t\r")
	if words := strings.Fields(line); len(words) == count && !strings.ContainsAny(line, "|><\\") {
		s.positional(s.shellWord(at+len(line)-len(words[count-1])), check.Password, "A command sets a user's password.")
	}
}

// storedHash hides a password's hash wherever it stands, since a weak password is soon found from it.
func (s *search) storedHash(start, at int) {
	const shortest = 30
	end := skip(s.text, at, nearby, func(b byte) bool { return isBase64(b) || among(b, "$.=,:_-") })
	if hash := s.text[start:end]; len(hash) >= shortest && strings.Count(hash, "$") >= 2 {
		s.conceal(finding.Span{Start: start, End: end})
	}
}
