package taint

import (
	"regexp/syntax"
	"slices"
	"strings"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
	"secaudit/internal/code/model"
)

// A home-made filter is mostly a pattern that removes or refuses some characters. What it leaves decides which kinds of
// sink the data is safe for.

// An alphabet is a set of ASCII characters. No other character has a meaning in a sink.
type alphabet [128]bool

func (a *alphabet) addRange(first, last rune) {
	for r := first; r <= last && int(r) < len(a); r++ {
		a[r] = true
	}
}

func (a *alphabet) addText(text string) {
	for _, r := range text {
		a.addRange(r, r)
	}
}

// addOwn adds the characters that one node of a pattern stands for.
func (a *alphabet) addOwn(re *syntax.Regexp) {
	switch re.Op {
	case syntax.OpLiteral:
		a.addText(string(re.Rune))
	case syntax.OpCharClass:
		for bounds := range slices.Chunk(re.Rune, 2) {
			a.addRange(bounds[0], bounds[1])
		}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		a.addRange(0, rune(len(a)))
	}
}

// addMatched adds the characters that a match can hold.
func (a *alphabet) addMatched(re *syntax.Regexp) {
	a.addOwn(re)
	for _, sub := range re.Sub {
		a.addMatched(sub)
	}
}

// addCaught adds the characters that a pattern matches wherever they stand. Two dots count as a dot, since a single one
// leads nowhere.
func (a *alphabet) addCaught(re *syntax.Regexp) {
	switch re.Op {
	case syntax.OpLiteral:
		if len(re.Rune) == 1 || string(re.Rune) == ".." {
			a.addOwn(re)
		}
	case syntax.OpCharClass:
		a.addOwn(re)
	case syntax.OpCapture, syntax.OpPlus, syntax.OpStar, syntax.OpAlternate:
		for _, sub := range re.Sub {
			a.addCaught(sub)
		}
	}
}

// uncaught is what is left of a text in which none of the patterns matches.
func uncaught(patterns []*syntax.Regexp) (left alphabet) {
	for _, re := range patterns {
		left.addCaught(re)
	}
	for i, caught := range left {
		left[i] = !caught
	}
	return left
}

// isAnchored reports whether each match of a pattern reaches the start, or the end, of the text.
func isAnchored(re *syntax.Regexp, edge syntax.Op) bool {
	switch re.Op {
	case syntax.OpConcat, syntax.OpCapture:
		if edge == syntax.OpEndText {
			return isAnchored(re.Sub[len(re.Sub)-1], edge)
		}
		return isAnchored(re.Sub[0], edge)
	case syntax.OpAlternate:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !isAnchored(sub, edge) })
	}
	return re.Op == edge
}

// parsePattern gives nil for a pattern that Go's syntax does not cover, such as one that looks ahead.
func parsePattern(text string, form check.FilterForm) *syntax.Regexp {
	switch form {
	case check.PlainText:
		return &syntax.Regexp{Op: syntax.OpLiteral, Rune: []rune(text)}
	case check.AnyCharacter:
		class := &syntax.Regexp{Op: syntax.OpCharClass}
		for _, r := range text {
			class.Rune = append(class.Rune, r, r)
		}
		return class
	case check.Delimited:
		end := strings.LastIndex(text, text[:min(1, len(text))])
		if end <= 0 || strings.ContainsAny(text[end+1:], "mx") {
			return nil
		}
		text = text[1:end]
	case check.FromStart:
		text = "^(?:" + text + ")"
	case check.WholeText:
		text = "^(?:" + text + ")$"
	}
	re, err := syntax.Parse(strings.ReplaceAll(text, `\Z`, `\z`), syntax.Perl)
	if err != nil {
		return nil
	}
	return re
}

// textsIn lists the texts that some arguments, or the lists among them, hold. complete is false if any is not known.
func (f *frame) textsIn(c *call, names check.Args) (texts []string, complete bool) {
	complete = true
	for _, a := range f.pick(c, names) {
		items := f.choices(a)
		if len(items) == 0 {
			items = []*value{a.value}
		}
		for _, item := range items {
			if item.known.kind == wholeText {
				texts = append(texts, item.known.text)
			} else {
				complete = false
			}
		}
	}
	return texts, complete && len(texts) > 0
}

func (f *frame) patternsIn(c *call, filter check.Filter) (patterns []*syntax.Regexp) {
	texts, _ := f.textsIn(c, filter.Pattern)
	for _, text := range texts {
		if re := parsePattern(text, filter.Form); re != nil {
			patterns = append(patterns, re)
		}
	}
	return patterns
}

// safetyOf asks the sanitizers of op.alphabet what a text of these characters is safe for.
func (f *frame) safetyOf(letters alphabet, n *ir.Node) (kinds model.Kinds) {
	var text []byte
	for char, possible := range letters {
		if possible {
			text = append(text, byte(char))
		}
	}
	c := &call{node: n, event: check.OnCall, arguments: []argument{{value: f.constantValue(wholeText, string(text))}}}
	if rules := f.operators.alphabet.Rules; rules != nil && len(text) < len(letters) {
		for _, rule := range rules.Sanitizers {
			if f.matches(&rule.Match, c, check.OnCall) {
				kinds |= f.model.Kinds(rule.Kind)
			}
		}
	}
	return kinds
}

// kindsGiven is the safety that a sanitizer gives to the result of a call.
func (f *frame) kindsGiven(rule *check.Sanitizer, v *value, c *call) model.Kinds {
	if len(rule.Pattern) == 0 {
		return f.model.Kinds(rule.Kind)
	} else if !f.holdsData(v) {
		return 0
	}
	patterns := f.patternsIn(c, rule.Filter)
	if len(patterns) == 0 {
		return 0
	}
	var left alphabet
	if len(rule.With) == 0 {
		left.addMatched(patterns[0])
		return f.safetyOf(left, c.node)
	}
	replacements, known := f.textsIn(c, rule.With)
	inserted := strings.Join(replacements, "")
	if !known || strings.ContainsAny(inserted, `$\`) {
		return 0 // the replacement may put back what was matched
	}
	left = uncaught(patterns)
	left.addText(inserted)
	return f.safetyOf(left, c.node)
}

// searched is what the outcomes of a search for a pattern vouch for.
func (f *frame) searched(rule *check.Test, c *call) (outcome *test) {
	subjects := f.vouchSubjects(rule, c)
	if len(subjects) == 0 {
		return nil
	}
	patterns := f.patternsIn(c, rule.Filter)
	if len(patterns) == 0 {
		return nil
	}
	if re := patterns[0]; len(patterns) == 1 && isAnchored(re, syntax.OpBeginText) && isAnchored(re, syntax.OpEndText) {
		var matched alphabet
		matched.addMatched(re)
		return outcome.with(true, narrowed(subjects, f.safetyOf(matched, c.node))...)
	}
	return outcome.with(false, narrowed(subjects, f.safetyOf(uncaught(patterns), c.node))...)
}
