package check

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"secaudit/internal/keyword"
)

// Words is a list that may be written as a single word.
type Words []string

// UnmarshalYAML accepts a scalar or a sequence. It keeps each word as written, so that null and true are words too.
func (w *Words) UnmarshalYAML(node *yaml.Node) error {
	items := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		items = node.Content
	}
	for _, item := range items {
		if item.Kind == yaml.AliasNode {
			item = item.Alias
		}
		if item.Kind != yaml.ScalarNode {
			return fmt.Errorf("line %d: expected a word or a list of words", item.Line)
		}
		*w = append(*w, item.Value)
	}
	return nil
}

// Args names arguments of a call.
type Args []Arg

// An Arg names an argument, or a field inside one.
type Arg struct {
	Kind ArgKind
	// Position serves AtPosition and FromPosition, and Keyword serves ByKeyword.
	Position int
	Keyword  string
	// Path leads into the argument.
	Path []string
}

// An ArgKind is a way to name arguments.
type ArgKind uint8

// The ways to name arguments.
const (
	ByKeyword ArgKind = iota
	AtPosition
	FromPosition
	LastArg
	NamedArgs
	AllArgs
	ReceiverArg
	ResultArg
	// PreviousArgs are the arguments of the call before this one in a chain.
	PreviousArgs
)

// UnmarshalYAML reads names such as "0", "1+", "url" and "1.where".
func (a *Args) UnmarshalYAML(node *yaml.Node) error {
	var words Words
	if err := words.UnmarshalYAML(node); err != nil {
		return err
	}
	for _, word := range words {
		*a = append(*a, parseArg(word))
	}
	return nil
}

func parseArg(word string) Arg {
	parts := strings.Split(word, ".")
	arg := Arg{Keyword: parts[0], Path: parts[1:]}
	number, onwards := strings.CutSuffix(parts[0], "+")
	if position, err := strconv.Atoi(number); err == nil {
		arg.Kind, arg.Position = AtPosition, position
		if onwards {
			arg.Kind = FromPosition
		}
	}
	switch parts[0] {
	case "last":
		arg.Kind = LastArg
	case "named":
		arg.Kind = NamedArgs
	case "all":
		arg.Kind = AllArgs
	case "receiver":
		arg.Kind = ReceiverArg
	case "result":
		arg.Kind = ResultArg
	case "previous":
		arg.Kind = PreviousArgs
	}
	return arg
}

// A Regexp is a regular expression that is checked when it is loaded and compiled when it is first used.
type Regexp struct {
	keywords func() []sketchedWord
	compiled func() *regexp.Regexp
}

// A sketchedWord is a keyword in lower case.
type sketchedWord struct {
	lower  string
	sketch keyword.Sketch
}

// UnmarshalYAML checks the expression's syntax.
func (r *Regexp) UnmarshalYAML(node *yaml.Node) error {
	var source string
	if err := node.Decode(&source); err != nil {
		return err
	}
	if _, err := syntax.Parse(source, syntax.Perl); err != nil {
		return fmt.Errorf("line %d: %w", node.Line, err)
	}
	*r = MustRegexp(source)
	return nil
}

// Given is false for a field that was left out.
func (r Regexp) Given() bool { return r.compiled != nil }

// Finds reports whether the expression is given and matches somewhere in text.
func (r Regexp) Finds(text string) bool {
	return r.MayFind(text, new(keyword.SketchOf(text))) && r.compiled().MatchString(text)
}

// MayFind is a quick test of a text, which all that Finds would accept passes.
func (r Regexp) MayFind(text string, sketch *keyword.Sketch) bool {
	if !r.Given() {
		return false
	}
	keywords, lower := r.keywords(), ""
	for i := range keywords {
		if !sketch.Covers(&keywords[i].sketch) {
			continue
		}
		if lower == "" {
			lower = strings.ToLower(text)
		}
		if strings.Contains(lower, keywords[i].lower) {
			return true
		}
	}
	return len(keywords) == 0
}

// Allows reports whether the expression is left out or matches somewhere in text.
func (r Regexp) Allows(text string) bool { return !r.Given() || r.Finds(text) }

// Captures lists the last group of each match in text.
func (r Regexp) Captures(text string) (groups []string) {
	if r.Given() {
		for _, match := range r.compiled().FindAllStringSubmatch(text, -1) {
			groups = append(groups, match[len(match)-1])
		}
	}
	return groups
}

// MustRegexp makes a Regexp of an expression that is known to be valid.
func MustRegexp(source string) Regexp {
	return Regexp{
		compiled: sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) }),
		keywords: sync.OnceValue(func() (words []sketchedWord) {
			parsed, _ := syntax.Parse(source, syntax.Perl)
			for _, literal := range keyword.Of(parsed) {
				words = append(words, sketchedWord{strings.ToLower(literal.Text), literal.Sketch()})
			}
			return words
		}),
	}
}
