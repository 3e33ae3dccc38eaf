package config

import (
	"slices"
	"strconv"
	"strings"

	"secaudit/internal/config/tree"
)

// prepareWorkflow gives a GitHub workflow or action the facts "@trigger", "@job_count" and "@step". A value with an
// expression is unknown, and has the fact "@untrusted", "@unprivileged" or "@input" for each that can yield text from
// outside.
func prepareWorkflow(root *tree.Node) {
	var triggers []string
	for _, trigger := range slices.Concat(root.Get("on").Items(), root.Get("on").Entries()) {
		if trigger.Kind != tree.Scalar {
			if trigger == root.Get("on") {
				continue
			}
			trigger = trigger.Derive(tree.Scalar, trigger.Key)
		}
		root.AddFact("@trigger", trigger)
		triggers = append(triggers, trigger.Text)
	}
	nameEntries(root.Get("jobs"))
	root.AddFact("@job_count", root.Derive(tree.Scalar, strconv.Itoa(len(root.Get("jobs").Entries()))))
	workflow := newWorkflowScope(root, triggers)
	workflow.describe(root.Get("env"))
	for _, job := range slices.Concat(root.Get("jobs").Entries(), root.Get("runs").Items()) {
		scope := workflow.with("matrix", job.Get("strategy", "matrix")).with("env", job.Get("env"))
		for _, setting := range job.Entries() {
			if setting.Key != "steps" {
				scope.describe(setting)
			}
		}
		for _, step := range job.Get("steps").Items() {
			step.Name = job.Name
			scope.with("env", step.Get("env")).describe(step)
			root.AddFact("@step", step)
		}
	}
}

// An origin says who can choose the text that an expression yields.
type origin int

const (
	trusted      origin = iota
	caller              // someone who may start or call the workflow, or push to the repository
	unprivileged        // an outsider, but under no trigger that gives the job anything to steal
	outsider            // anyone who can open an issue or a pull request
)

// A workflowScope holds the origin of the inputs, variables and matrix values that are defined at a place.
type workflowScope struct {
	origins  map[string]origin
	triggers []string
	outer    *workflowScope
}

func newWorkflowScope(root *tree.Node, triggers []string) *workflowScope {
	scope := &workflowScope{origins: map[string]origin{}, triggers: triggers}
	for _, trigger := range root.Get("on").Entries() {
		for _, input := range trigger.Get("inputs").Entries() {
			name := "inputs." + strings.ToLower(input.Key)
			free := !slices.Contains([]string{"boolean", "number", "choice", "environment"}, input.Value("type"))
			scope.origins[name] = max(scope.origins[name], when(free, caller))
		}
	}
	return scope.with("env", root.Get("env"))
}

// with gives an inner scope in which the entries of a map are defined under a context's name.
func (s *workflowScope) with(context string, definitions *tree.Node) *workflowScope {
	inner := &workflowScope{origins: map[string]origin{}, triggers: s.triggers, outer: s}
	for _, definition := range definitions.Entries() {
		inner.origins[context+"."+strings.ToLower(definition.Key)] = trusted
		for node := range definition.All() {
			name := context + "." + strings.ToLower(node.Key)
			for _, expression := range expressions(node.Text) {
				inner.origins[name] = max(inner.origins[name], s.yields(expression))
			}
		}
	}
	return inner
}

func (s *workflowScope) describe(root *tree.Node) {
	if root == nil {
		return
	}
	for node := range root.All() {
		rest := node.Derive(tree.Scalar, "")
		for _, expression := range expressions(node.Text) {
			if node.Key != "if" { // a condition is judged as written
				node.Kind = tree.Unknown
			}
			fact := rest.Derive(tree.Scalar, expression)
			if fact.Span = rest.Find(expression); fact.Span != rest.Span {
				rest.Span.Start = fact.Span.End
			}
			switch s.yields(expression) {
			case outsider:
				node.AddFact("@untrusted", fact)
			case unprivileged:
				node.AddFact("@unprivileged", fact)
			case caller:
				node.AddFact("@input", fact)
			}
		}
	}
}
