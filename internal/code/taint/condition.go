package taint

import (
	"slices"
	"strings"

	"secaudit/internal/check"
	"secaudit/internal/keyword"
)

// matches reports whether a rule applies to a call. usual lists the events that a rule with no "on" covers.
func (f *frame) matches(rule *check.Match, c *call, usual ...check.Event) bool {
	if rule.On != c.event && (rule.On != "" || !slices.Contains(usual, c.event)) {
		return false
	}
	for i := range rule.When {
		if !f.holds(&rule.When[i], c) {
			return false
		}
	}
	for i := range rule.Unless {
		if f.holds(&rule.Unless[i], c) {
			return false
		}
	}
	return true
}

func (f *frame) holds(condition *check.Condition, c *call) bool {
	names := condition.Arg
	if len(names) == 0 {
		names = check.Args{{Kind: check.AtPosition}}
	}
	picked := f.pick(c, names)
	if len(picked) == 0 {
		return slices.Contains(condition.Is, "absent") && f.surelyAbsent(c, names)
	}
	if slices.Contains(condition.Is, "declaring") {
		return slices.ContainsFunc(picked[0].value.shapes, func(s shape) bool {
			return classOf(s) != nil && classOf(s).member(f.program, c.name).field != nil
		})
	}
	fromListed := func(t taint) bool { return slices.Contains(condition.From, t.from.origin) }
	return slices.ContainsFunc(picked, func(a argument) bool {
		return (len(condition.From) == 0 || slices.ContainsFunc(f.flatten(a.value), fromListed)) &&
			(!condition.Written.Given() || f.finds(&condition.Written, f.fn.File.Text(a.node))) && f.passes(condition, a)
	})
}

type question struct {
	pattern *check.Regexp
	text    string
}

type sketched struct {
	text   string
	sketch keyword.Sketch
}

// finds matches a rule's expression, and remembers the answer.
func (p *program) finds(pattern *check.Regexp, text string) bool {
	const longestKept = 1000
	// Several rules in a row ask about one text, and most answers are plain from its sketch.
	if text != p.asked.text {
		p.asked = sketched{text, keyword.SketchOf(text)}
	}
	if !pattern.MayFind(text, &p.asked.sketch) {
		return false
	}
	if len(text) > longestKept {
		return pattern.Finds(text)
	}
	found, known := p.found[question{pattern, text}]
	if !known {
		found = pattern.Finds(text)
		p.found[question{pattern, text}] = found
	}
	return found
}

// surelyAbsent reports whether arguments that were not found could not be hidden in a value of which little is known.
func (f *frame) surelyAbsent(c *call, names check.Args) bool {
	if slices.ContainsFunc(c.arguments, func(a argument) bool { return a.spread && len(a.value.objects) == 0 }) {
		return false
	}
	for _, name := range names {
		for depth := range name.Path {
			outer := name
			outer.Path = name.Path[:depth]
			for _, a := range f.pick(c, check.Args{outer}) {
				if len(a.value.objects) == 0 && !a.value.known.whole() && !a.value.callable() {
					return false
				}
			}
		}
	}
	return true
}

// passes applies a condition's tests of a value, to the value or to any element of a list.
func (f *frame) passes(condition *check.Condition, a argument) bool {
	if len(condition.Is) == 0 && !condition.Matches.Given() {
		return true
	}
	f.want(a.value, wantMatch, condition)
	if len(condition.Is) > 0 {
		a.node = nil // a loop's variable is not surely any one constant
	}
	return f.meets(condition, f.textOf(a.value)) || slices.ContainsFunc(f.choices(a), func(item *value) bool { return f.meets(condition, item) })
}

func (p *program) meets(condition *check.Condition, v *value) bool {
	var few [4]string
	texts := v.texts(few[:0])
	return (!condition.Matches.Given() || slices.ContainsFunc(texts, func(text string) bool { return p.finds(&condition.Matches, text) })) &&
		(len(condition.Is) == 0 || slices.ContainsFunc(condition.Is, func(word string) bool { return v.is(word, texts) }))
}

// texts appends the known text of a value or, if it has none, the names of its symbols.
func (v *value) texts(texts []string) []string {
	if v.known.kind != notConstant {
		return append(texts, v.known.text)
	}
	for _, s := range v.shapes {
		if sym, ok := s.(symbol); ok {
			texts = append(texts, sym.String())
		} else if c := classOf(s); c != nil {
			texts = append(texts, c.symbol.String())
		}
	}
	return texts
}

func (v *value) is(word string, texts []string) bool {
	switch word {
	case "present":
		return true
	case "constant":
		return v.known.kind == wholeText || v.known.kind == number
	case "collection":
		return len(v.objects) > 0 && len(v.taints)+len(v.shapes) == 0 && !v.mixed
	}
	return slices.ContainsFunc(texts, func(text string) bool {
		if at := len(text) - len(word) - 1; v.known.kind == notConstant && at >= 0 && text[at] == '.' {
			text = text[at+1:]
		}
		return strings.EqualFold(text, word)
	})
}
