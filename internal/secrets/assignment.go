package secrets

import (
	"strings"

	"secaudit/internal/finding"
	"secaudit/internal/keyword"
)

const longestName = 80

// A binding is a name with the literal value that the text gives it, or compares it with.
type binding struct {
	name     string
	value    finding.Span
	bare     bool
	compared bool
}

// assignment looks at the name around a word such as "pass" or "key", and at the value bound to it in any syntax.
func (s *search) assignment(start, end int) {
	if start < s.named {
		return
	}
	start = skipBack(s.text, start, longestName, isName)
	end = skip(s.text, end, longestName, isName)
	s.named = end
	name := strings.TrimLeft(s.text[start:end], "-.")
	var b binding
	var ok bool
	if owner, method := splitMethod(name); method != "" && byteAt(s.text, end) == '(' {
		name = owner
		b, ok = s.literal(end + 1)
		b.compared = true
	} else if b, ok = s.boundAfter(start, end); !ok {
		b, ok = s.comparedBefore(start)
	}
	if ok && b.value.End > b.value.Start {
		if strings.HasPrefix(s.text[start:], "-D") {
			name = name[1:]
		}
		b.name = name
		s.judge(b)
	}
}

// splitMethod splits password.equals into its owner and the comparing method.
func splitMethod(name string) (owner, method string) {
	dot := strings.LastIndexByte(name, '.')
	if dot > 0 && hasPrefixFold(name[dot+1:], "equals") {
		return name[:dot], name[dot+1:]
	}
	return name, ""
}

// judge decides whether a bound value is a secret.
func (s *search) judge(b binding) {
	if strings.HasPrefix(s.text[b.value.Start:b.value.End], "${") {
		// The default in ${OTHER:value} is this name's value, whatever the variable is called.
		if colon := skip(s.text, b.value.Start+2, longestName, isName); byteAt(s.text, colon) == ':' {
			if fallback, ok := s.expansionDefault(colon + 1); ok {
				b.value = fallback.value
			}
		}
	}
	value := s.text[b.value.Start:b.value.End]
	if len(value) < 3 {
		return
	}
	role := roleOf(b.name)
	if role == ordinary || isSealed(value) || isInjection(value) {
		return
	}
	if isSyntax(value) {
		if role == password && !isKeyword(value) && holds(value, isAlnum) && !strings.Contains(value, "://") {
			s.conceal(b.value)
		}
		return
	}
	if scheme, rest, spaced := strings.Cut(value, " "); spaced && keyword.OneOf(strings.ToLower(scheme), "bearer basic token") {
		b.value.Start, value = b.value.End-len(rest), rest
	}
	name := b.name
	if holds(name, isDigit) && isRandom(name) {
		name = "" // it may itself be a secret
	}
	if !b.bare && isRandom(value) {
		s.concealRest(b.value.End)
	}
	if c := s.rules.formatNamed(b.name, value); c != nil {
		s.found = append(s.found, secret{Span: b.value, check: c, name: name, evidence: "The name and the value have this provider's format."})
		return
	}
	switch s.weigh(b, role, value) {
	case harmless:
		return
	case doubtful:
		s.conceal(b.value)
	case credible:
		evidence := "A literal value is bound to a name that denotes a credential."
		if b.compared {
			evidence = "A credential is compared with a literal value."
		}
		found := s.report(b.value, role.detector(), name, evidence)
		if role == maybeKey {
			found.doubt = "The name may also denote something harmless: severity lowered."
		} else if role == accessToken && found.chosen {
			found.doubt = "The value does not look generated, as most tokens are: severity lowered."
		}
		if found.reference {
			return
		}
	}
	if !strings.ContainsAny(value, "=:") {
		s.named = max(s.named, b.value.End)
	}
}

// concealRest masks the literals that continue the one which ends at an offset, as when a long token is split over lines.
func (s *search) concealRest(end int) {
	const mostParts = 16
	for range mostParts {
		at := skip(s.text, skip(s.text, end, 1, isQuote), nearby, func(b byte) bool { return isSpace(b) || among(b, `+.\`) })
		part, after, ok := quoted(s.text, at)
		if value := s.text[part.Start:part.End]; !ok || s.syntax != source || len(value) < leastRepeat || oddness(value) < 0.3 || byteAt(s.text, after) == ':' {
			return
		}
		s.conceal(part)
		end = part.End
	}
}

// A verdict says what to do with a value.
type verdict int

const (
	harmless verdict = iota
	doubtful         // masked, but not reported
	credible         // masked and reported, subject to the noise filters
)

func (s *search) weigh(b binding, role role, value string) verdict {
	random := isRandom(value)
	switch {
	case isTranslation(s.path) && strings.Contains(value, `\u`):
		return harmless // a word with an escaped letter
	case role == maybeKey, role == transient:
		if !random || len(value) < 16 || !isOpaque(value) || !holds(value, isLower) && strings.Contains(value, "_") {
			return harmless
		}
		if isTranslation(s.path) && !isTokenAmongWords(value) || role == transient || isUUID(value) && !strings.Contains(strings.ToLower(b.name), "token") {
			return doubtful
		}
	case role != password && len(value) < 6 && (role == accessToken || b.bare && all(value, isDigit)), !random && isTranslation(s.path) && !holds(value, isDigit):
		return harmless
	case isTranslation(s.path) && !isTokenAmongWords(value), isPasswordHash(value), !b.compared && isTranslatedLabel(s.path, value):
		return doubtful
	case (b.name == "PW" || strings.HasPrefix(b.name, "PW-")) && s.syntax == source && isCapitalised(value):
		return doubtful // the code of Palau, with a place's name
	case !b.compared && (!b.bare || s.syntax == source || isUpper(value[0])) && isLabel(b.name, value):
		return doubtful
	case role == password && strings.EqualFold(b.name, "password") && isDigest(value) &&
		(s.syntax == source || strings.Contains(ahead(s.text, b.value.End, nearby), "salt")):
		return doubtful
	case role == password && s.syntax == source && isUUID(value) && isCapitalised(b.name):
		return doubtful // the id of a product in an enumeration
	case role == signingKey && len(wordsOf(b.name)) == 1 && isProse(value):
		return doubtful
	}
	return credible
}
