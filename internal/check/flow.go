package check

import (
	"errors"
	"fmt"
	"strings"

	"secaudit/internal/finding"
)

// Flow finds a flaw in code: data that reaches a sink, a call with unsafe arguments, or a route that lacks a guard.
// docs/data-flow.md is the reference for this form and for framework descriptions.
type Flow struct {
	// From lists the origins that must reach a sink. With none, and no Sources, every match of a sink is a finding.
	From Words `yaml:"from"`
	// Kind names the safety that the sinks need. Data is safe once it is clean for every kind listed.
	Kind Words `yaml:"kind"`
	// Semantic says that the flaw lies in who chose the value, not in its form, so only sanitizers of Kind clean it.
	Semantic    bool         `yaml:"semantic"`
	Sources     []Source     `yaml:"sources"`
	Sinks       []Sink       `yaml:"sinks"`
	Sanitizers  []Sanitizer  `yaml:"sanitizers"`
	Propagators []Propagator `yaml:"propagators"`
	Routes      []RouteFlaw  `yaml:"routes"`
}

// An Event is what the code does with a symbol.
type Event string

// The events.
const (
	OnCall   Event = "call"
	OnRead   Event = "read"
	OnAssign Event = "assign"
)

// A Match picks out uses of symbols.
type Match struct {
	Symbol Words `yaml:"symbol"`
	// On defaults to a call, and for sources and sanitizers to a call or a read.
	On Event `yaml:"on"`
	// When lists conditions that must all hold, and Unless conditions of which none may.
	When   []Condition `yaml:"when"`
	Unless []Condition `yaml:"unless"`
}

// A Condition tests an argument. It holds if any argument that Arg names passes every test given.
type Condition struct {
	Arg Args `yaml:"arg"`
	// Is lists constants or last parts of symbols, in any letter case, or "absent", "present", "constant", "collection" or "declaring".
	Is Words `yaml:"is"`
	// Matches is a regular expression for the known text, in which "…" stands for each unknown part.
	Matches Regexp `yaml:"matches"`
	// Written is a regular expression for the argument's source.
	Written Regexp `yaml:"written"`
	// From lists origins, one of which the argument must carry.
	From Words `yaml:"from"`
}

// A Source gives data an origin.
type Source struct {
	Match  `yaml:",inline"`
	Origin string `yaml:"origin"`
	// To names arguments that the call fills, in place of its result.
	To Args `yaml:"to"`
	// Only says that the result carries nothing of the receiver and the arguments.
	Only bool `yaml:"only"`
}

// A Sink is a dangerous use.
type Sink struct {
	Match `yaml:",inline"`
	Arg   Args `yaml:"arg"`
	// Input lists what must have happened to the data on its way, or with "!" must not.
	Input Words `yaml:"input"`
	// Function, Route and Program list marks that the enclosing function, the route or the whole program must have,
	// or with "!" must lack.
	Function Words `yaml:"function"`
	Route    Words `yaml:"route"`
	Program  Words `yaml:"program"`
	// Severity and Confidence override the check's.
	Severity   finding.Severity   `yaml:"severity"`
	Confidence finding.Confidence `yaml:"confidence"`
}

// InputWords lists what can happen to data between a source and a sink.
func InputWords() []string { return []string{"part", "wrapped", "changed", "joined", "opaque"} }

// A Sanitizer makes its result safe.
type Sanitizer struct {
	Match `yaml:",inline"`
	// Kind defaults to the check's own kinds or, in a framework, to every kind.
	Kind Words `yaml:"kind"`
	// Undoes reverses the rule: the result is no longer safe for Kind.
	Undoes bool `yaml:"undoes"`
	// Filter stands in place of Kind. With names what replaces each match. Without it, the result is the matches.
	Filter `yaml:",inline"`
	With   Args `yaml:"with"`
}

// A Propagator says how data moves through a call that is outside the project.
type Propagator struct {
	Match `yaml:",inline"`
	Does  Action `yaml:"does"`
	// From and To apply when Does is empty. To defaults to the result.
	From Args `yaml:"from"`
	To   Args `yaml:"to"`
	// Receiver names the argument that Does acts on, for a function such as array_push(list, value).
	Receiver Args `yaml:"receiver"`
}

// An Action is a behaviour that the engine knows in detail.
type Action string

// The actions.
const (
	DoesAppend   Action = "append"
	DoesPrepend  Action = "prepend"
	DoesGet      Action = "get"
	DoesSet      Action = "set"
	DoesRemove   Action = "remove"
	DoesShift    Action = "shift"
	DoesClear    Action = "clear"
	DoesExtend   Action = "extend"
	DoesSame     Action = "same"
	DoesCopy     Action = "copy"
	DoesFirst    Action = "first"
	DoesList     Action = "list"
	DoesElements Action = "elements"
	DoesElement  Action = "element"
	DoesKeys     Action = "keys"
	DoesEntries  Action = "entries"
	DoesMap      Action = "map"
	DoesFilter   Action = "filter"
	DoesEvery    Action = "every"
	DoesSome     Action = "some"
	DoesThen     Action = "then"
	DoesPromise  Action = "promise"
	DoesInvoke   Action = "invoke"
	DoesConcat   Action = "concat"
	DoesBuild    Action = "build"
	DoesFormat   Action = "format"
	DoesSetting  Action = "setting"
	DoesNothing  Action = "nothing"
	DoesExit     Action = "exit"
)

func actions() []Action {
	return []Action{
		"", DoesAppend, DoesPrepend, DoesGet, DoesSet, DoesRemove, DoesShift, DoesClear, DoesExtend, DoesSame, DoesCopy, DoesFirst,
		DoesList, DoesElements, DoesElement, DoesKeys, DoesEntries, DoesMap, DoesFilter, DoesThen, DoesPromise, DoesInvoke,
		DoesEvery, DoesSome, DoesConcat, DoesBuild, DoesFormat, DoesSetting, DoesNothing, DoesExit,
	}
}

// A RouteFlaw reports a route at its handler.
type RouteFlaw struct {
	// Matches and Except are regular expressions for the line "METHOD path handler".
	Matches Regexp `yaml:"matches"`
	Except  Regexp `yaml:"except"`
	// Route and Program list marks, as in a Sink.
	Route   Words `yaml:"route"`
	Program Words `yaml:"program"`
	// Siblings names a mark that the route lacks and most routes beside it have.
	Siblings   string             `yaml:"siblings"`
	Confidence finding.Confidence `yaml:"confidence"`
}

func (f *Flow) validate() error {
	var errs []error
	if len(f.Sinks) == 0 && len(f.Routes) == 0 {
		errs = append(errs, errors.New("give sinks or routes"))
	}
	follows := len(f.From) > 0 || len(f.Sources) > 0
	for _, s := range f.Sinks {
		errs = append(errs, s.validate(), required("a sink's arg", !follows || len(s.Arg) > 0 || s.On == OnAssign))
		for _, word := range s.Input {
			errs = append(errs, OneOf("input", strings.TrimPrefix(word, "!"), InputWords()))
		}
		if s.Severity != "" {
			errs = append(errs, OneOf("severity", s.Severity, finding.Severities()))
		}
		if s.Confidence != "" {
			errs = append(errs, OneOf("confidence", s.Confidence, finding.Confidences()))
		}
	}
	errs = append(errs, validateAll(f.Sources), validateAll(f.Sanitizers), validateAll(f.Propagators))
	if err := errors.Join(errs...); err != nil {
		return fmt.Errorf("flow: %w", err)
	}
	return nil
}

func validateAll[Rule interface{ validate() error }](rules []Rule) error {
	var errs []error
	for _, rule := range rules {
		errs = append(errs, rule.validate())
	}
	return errors.Join(errs...)
}

func (m Match) validate() error {
	return errors.Join(required("symbol", len(m.Symbol) > 0), OneOf("on", m.On, []Event{"", OnCall, OnRead, OnAssign}))
}

func (p Propagator) validate() error {
	return errors.Join(p.Match.validate(), OneOf("does", p.Does, actions()),
		required("a propagator's does or from", p.Does != "" || len(p.From) > 0))
}
