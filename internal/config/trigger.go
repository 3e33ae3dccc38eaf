package config

import (
	"slices"
	"strings"
)

// privilegedTriggers lists the triggers that fill a context with an outsider's text and also give the job secrets or a
// token that writes. A pull request from a fork gets neither under pull_request, and may change the workflow anyway.
// It gives nil for a context that is not known to depend on the trigger.
func privilegedTriggers(context string) []string {
	payload, _, _ := strings.Cut(strings.TrimPrefix(context, "github.event."), ".")
	switch {
	case context == "github.head_ref", payload == "pull_request":
		return []string{"pull_request_target"}
	case payload == "issue":
		return []string{"issues", "issue_comment"}
	case payload == "comment":
		return []string{"issue_comment", "commit_comment", "discussion_comment"}
	case payload == "discussion":
		return []string{"discussion", "discussion_comment"}
	case payload == "commits", payload == "head_commit":
		return []string{"push"}
	case payload == "workflow_run":
		return []string{"workflow_run"}
	}
	return nil
}

// outsiderUnder is the origin of a context that holds an outsider's text, under a workflow's triggers. An action has none,
// and like a workflow that others call, it runs under any.
func outsiderUnder(triggers []string, context string) origin {
	needed := privilegedTriggers(context)
	if needed == nil || len(triggers) == 0 || slices.ContainsFunc(triggers, func(trigger string) bool {
		return trigger == "workflow_call" || slices.Contains(needed, trigger) || strings.HasPrefix(trigger, "pull_request_review")
	}) {
		return outsider
	}
	return unprivileged
}
