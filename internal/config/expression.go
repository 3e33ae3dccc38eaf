package config

import (
	"slices"
	"strings"

	"secaudit/internal/keyword"
)

// expressions lists each ${{ }} of a text.
func expressions(text string) (found []string) {
	for {
		start := strings.Index(text, "${{")
		if start < 0 {
			return found
		}
		end := start
		for quoted := false; end < len(text) && (quoted || !strings.HasPrefix(text[end:], "}}")); end++ {
			quoted = quoted != (text[end] == '\'')
		}
		end = min(end+2, len(text))
		found, text = append(found, text[start:end]), text[end:]
	}
}

// yields finds the least trusted value that an expression can have. Comparisons and tests yield only true or false,
// and the left side of && is the result only when it is empty.
func (s *workflowScope) yields(expression string) origin {
	type group struct {
		alternatives, current origin
		test, opaque          bool // the operand is compared or negated; the function returns none of its arguments
	}
	value := func(g *group) origin { return max(g.alternatives, when(!g.test, g.current)) }
	text := strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(expression, "['", "."), "']", ""))
	open := []group{{}}
	for at := 0; at < len(text); at++ {
		switch c, top := text[at], &open[len(open)-1]; {
		case c == '\'':
			at += strings.IndexByte(text[at+1:], '\'') + 1
		case c == '|' || c == ',':
			top.alternatives, top.current, top.test = value(top), trusted, false
		case c == '&':
			top.current, top.test = trusted, false
		case strings.IndexByte("=!<>", c) >= 0:
			top.test = true
		case c == '(' || c == '[':
			open = append(open, group{opaque: c == '['})
		case (c == ')' || c == ']') && len(open) > 1:
			open = open[:len(open)-1]
			outer := &open[len(open)-1]
			outer.current = max(outer.current, when(!top.opaque, value(top)))
		case c >= 'a' && c <= 'z':
			name, length := contextName(text[at:])
			at += length - 1
			if strings.HasPrefix(text[at+1:], "(") {
				open, at = append(open, group{opaque: !slices.Contains([]string{"format", "join", "tojson", "fromjson", "case"}, name)}), at+1
			} else {
				top.current = max(top.current, s.originOf(name))
			}
		}
	}
	return value(&open[0])
}

// contextName reads a dotted name, leaving out its numeric and * indexes.
func contextName(text string) (name string, length int) {
	for length < len(text) {
		rest := text[length:]
		if index := strings.TrimLeft(rest[1:], "0123456789*"); rest[0] == '[' && strings.HasPrefix(index, "]") {
			length = len(text) - len(index) + 1
			continue
		}
		word := len(rest) - len(strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyz0123456789_-.*"))
		if word == 0 || len(name) > 200 {
			break
		}
		name, length = name+rest[:word], length+word
	}
	return strings.ReplaceAll(name, ".*", ""), length
}

func (s *workflowScope) originOf(name string) origin {
	if input, found := strings.CutPrefix(name, "github.event.inputs."); found {
		name = "inputs." + input
	}
	for scope := s; scope != nil; scope = scope.outer {
		if known, defined := scope.origins[name]; defined {
			return known
		}
	}
	event, isEvent := strings.CutPrefix(name, "github.event.")
	switch field := name[strings.LastIndexByte(name, '.')+1:]; {
	case name == "github.head_ref" || name == "github.event" || name == "github":
		return outsiderUnder(s.triggers, name)
	case name == "github.ref" || name == "github.ref_name" || strings.HasPrefix(name, "inputs"):
		return caller
	case !isEvent:
		return trusted
	case event == "ref" || strings.HasPrefix(event, "merge_group.") && field == "head_ref":
		return caller // a branch of the repository itself, as github.ref is
	case hasAnyPrefix(event, "repository.", "organization.", "sender.", "pull_request.base."):
		return trusted
	case hasAnyPrefix(event, "release.", "label.", "deployment.", "client_payload") || strings.Contains(event, "milestone."):
		return when(strings.HasPrefix(event, "client_payload") || isFreeText(field) || field == "name" || field == "tag_name", caller)
	case isFreeText(field) || keyword.AnyIn(event, "author.name", "committer.name"):
		return outsiderUnder(s.triggers, name)
	}
	return when(slices.Contains([]string{"issue", "pull_request", "comment", "review", "discussion", "commits", "head_commit"}, event),
		outsiderUnder(s.triggers, name))
}

// isFreeText reports whether a field of an event holds text that its author chose.
func isFreeText(field string) bool {
	return slices.Contains([]string{
		"title", "body", "message", "email", "ref", "label", "head_ref", "head_branch", "default_branch", "page_name", "display_title",
		"description", "homepage", "from", "diff_hunk",
	}, field)
}
