package php

import (
	"strings"

	"secaudit/internal/keyword"
	"secaudit/internal/target"
)

// isCatalogue reports whether a file holds translations and no code. Such files are most of the PHP in many
// applications, and are not worth parsing.
func isCatalogue(source *target.File) bool {
	if !target.InFolder(source.Path, "lang langs language languages locale locales localization i18n l10n translation translations") {
		return false
	}
	rest, tagged := strings.CutPrefix(strings.TrimSpace(source.Text), "<?php")
	rest = strings.TrimSuffix(rest, "?>")
	for tagged && rest != "" {
		token := literalToken(rest)
		if token == "" {
			return false
		}
		rest = rest[len(token):]
	}
	return tagged
}

// literalToken is the start of some code if that can be part of returning literals, and otherwise empty.
func literalToken(code string) string {
	switch first := code[0]; {
	case first <= ' ' || strings.IndexByte("[],;=>.)", first) >= 0:
		return code[:1]
	case first == '\'' || first == '"':
		return plainString(code)
	case strings.HasPrefix(code, "/*"):
		if end := strings.Index(code[2:], "*/"); end >= 0 {
			return code[:end+4]
		}
	case first == '#' || strings.HasPrefix(code, "//"):
		if line, _, _ := strings.Cut(code, "\n"); !strings.Contains(line, "?>") && !strings.Contains(line, "\r") {
			return line
		}
	case strings.HasPrefix(code, "array("):
		return "array("
	default:
		isName := func(r rune) bool { return r == '_' || r >= '0' && r <= '9' || r|' ' >= 'a' && r|' ' <= 'z' }
		word := code[:len(code)-len(strings.TrimLeftFunc(code[1:], isName))]
		if strings.Trim(word, "0123456789") == "" || keyword.OneOf(word, "return true false null") {
			return word
		}
	}
	return ""
}

// plainString is the string literal that starts some code, or empty if it may hold a variable or has no end.
func plainString(code string) string {
	for i := 1; i < len(code); i++ {
		switch code[i] {
		case '\\':
			i++
		case code[0]:
			return code[:i+1]
		case '$':
			if code[0] == '"' {
				return ""
			}
		}
	}
	return ""
}
