package imported

import (
	"slices"
	"strings"

	"secaudit/internal/finding"
)

// classify finds what SARIF has no field for: whether a result is a secret or an advisory, and its value or package.
func classify(result *Result, rule *sarifRule, snippet string) {
	switch tool := strings.ToLower(result.Tool); {
	case strings.HasSuffix(tool, "leaks"):
		result.Category, result.Severity = finding.Secrets, finding.High
		if snippet != "" { // results that were stripped of their snippets say nothing of the value
			result.Secrets = []string{snippet}
		}
		result.Generic = strings.HasPrefix(rule.ID, "generic")
	case slices.Contains(rule.Properties.Tags, "secret"), slices.Contains(rule.Properties.Tags, "secrets"):
		result.Category = finding.Secrets
	case result.CWE == "CWE-798", result.CWE == "CWE-259", result.CWE == "CWE-321":
		result.Category, result.Generic = finding.Secrets, true
		if _, value, quoted := strings.Cut(result.Message, "password: '"); quoted {
			result.Secrets = []string{strings.TrimSuffix(value, "'")}
		}
	case isAdvisory(rule.ID), slices.Contains(rule.Properties.Tags, "vulnerability"):
		result.Category, result.References = finding.Deps, append([]string{rule.ID}, result.References...)
		if name := field(result.Message, "Package"); name != "" {
			result.Package = &finding.Package{Name: name, Version: field(result.Message, "Installed Version"), Fixed: field(result.Message, "Fixed Version")}
			result.Message, result.Help = rule.FullDescription.Text, ""
		}
	case field(result.Message, "Message") != "":
		result.Message, result.Help = field(result.Message, "Message"), ""
	case result.Title == "Blacklist" && result.Message != "": // Bandit's name for dozens of its rules
		result.Title, _, _ = strings.Cut(strings.TrimSuffix(result.Message, "."), ". ")
	}
}

func isAdvisory(id string) bool {
	return strings.HasPrefix(id, "CVE-") || strings.HasPrefix(id, "GHSA-") || strings.HasPrefix(id, "PYSEC-") || strings.HasPrefix(id, "RUSTSEC-")
}

// field reads a line of the form "Name: value", of which Trivy's messages are made.
func field(message, name string) string {
	for line := range strings.Lines(message) {
		if value, found := strings.CutPrefix(line, name+": "); found {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
