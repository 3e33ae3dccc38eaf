package config

import (
	"slices"
	"strings"

	"secaudit/internal/check"
	"secaudit/internal/keyword"
)

// isKey ignores letter case, "_" and "-", so that one check serves Terraform and CloudFormation, and every spelling
// that Spring accepts.
func isKey(word check.Word, key string) bool { return matchWord(word, key, true) }

func isValue(word check.Word, text string) bool {
	switch word.Text {
	case "true":
		return isOneOf(text, "true", "yes", "on", "1")
	case "false":
		return isOneOf(text, "false", "no", "off", "0")
	}
	return matchWord(word, text, false)
}

func isOneOf(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, text) })
}

// matchWord compares without regard to ASCII case and, if relaxed, to "_" and "-".
func matchWord(word check.Word, text string, relaxed bool) bool {
	pattern, star, resume := word.Text, -1, 0
	for p, t := 0, 0; p < len(pattern) || t < len(text); {
		switch {
		case p < len(pattern) && word.Glob && pattern[p] == '*':
			p, star, resume = p+1, p+1, t
		case p < len(pattern) && t < len(text) && keyword.Lower(pattern[p]) == keyword.Lower(text[t]):
			p, t = p+1, t+1
		case relaxed && p < len(pattern) && (pattern[p] == '_' || pattern[p] == '-'):
			p++
		case relaxed && t < len(text) && (text[t] == '_' || text[t] == '-'):
			t++
		case star >= 0 && resume < len(text):
			resume++
			p, t = star, resume
		default:
			return false
		}
	}
	return true
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
