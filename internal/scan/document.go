package scan

import (
	"cmp"
	"context"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"secaudit/internal/check"
	"secaudit/internal/finding"
	"secaudit/internal/normalise"
	"secaudit/internal/target"
)

// Version names this build.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return strings.TrimPrefix(info.Main.Version, "v")
	}
	return "0.0.0-dev"
}

// document normalises what was found, compares it with what was known, and applies the team's decisions.
func (r *run) document(ctx context.Context, started time.Time) *finding.Document {
	doc := &finding.Document{SchemaVersion: finding.SchemaVersion}
	doc.Findings, r.funnel = r.normaliser.Findings(r.head.leads)
	r.maskKnown(doc.Findings)
	loosened, policyGaps := r.loosenedPolicy(ctx)
	doc.Gaps = slices.Concat(r.head.gaps, r.team.Gaps, policyGaps, r.brokenChecks(), r.inputGaps())
	failed := map[string]bool{}
	for i, gap := range doc.Gaps {
		doc.Gaps[i].Path, doc.Gaps[i].Reason = r.secrets.MaskPath(gap.Path), r.known.Mask(gap.Reason)
		// A hunk seldom parses as a whole document, and that is not the patch's fault.
		if e := r.head.file(gap.Path); r.kind == patchInput && gap.Kind == finding.Failed && e != nil && !e.skipped {
			doc.Gaps[i].Kind = finding.Partial
		}
		failed[gap.Path] = failed[gap.Path] || gap.Kind == finding.Failed
	}
	r.compareGaps(doc.Gaps)
	doc.Gaps = tidyGaps(doc.Gaps)

	if r.base != nil {
		earlier, _ := r.normaliser.Findings(r.base.leads)
		r.maskKnown(earlier)
		compared := r.compare(doc.Findings, earlier, r.in.prefix)
		doc.Resolved = r.resolved(compared, failed)
		if r.kind != stagedInput {
			loosened = append(loosened, reopenNewlySuppressed(doc.Findings, compared)...)
		}
	}
	if r.baseline != nil {
		compared := r.compare(doc.Findings, r.baseline.Findings, r.baseline.Metadata.Prefix)
		if r.base == nil && r.in.complete() {
			doc.Resolved = r.resolved(compared, failed)
		}
	}
	doc.Suppressions = r.tidySuppressions(append(loosened, r.applyDecisions(doc.Findings, failed)...))
	doc.Findings = slices.DeleteFunc(doc.Findings, func(f finding.Finding) bool { return !r.normaliser.Reports(f.Severity) })
	open := 0
	for i := range doc.Findings {
		if f := &doc.Findings[i]; f.Status == finding.Open {
			open++
		} else {
			f.StatusReason = r.mask(f.StatusReason)
		}
	}
	r.funnel = append(r.funnel, normalise.Count{Step: "the severity threshold", Left: len(doc.Findings)}, normalise.Count{Step: "triage", Left: open})

	doc.Checks, doc.Summary = r.checkRuns(r.head, doc.Findings), finding.Summarise(doc.Findings)
	doc.Metadata = r.metadata(started)
	if r.head.program != nil {
		doc.Routes = r.maskRoutes(r.head.program.Routes())
	}
	return doc
}

func (r *run) metadata(started time.Time) finding.Metadata {
	metadata := finding.Metadata{
		Target:      r.in.title,
		StartedAt:   started.UTC().Format(time.RFC3339),
		FinishedAt:  time.Now().UTC().Format(time.RFC3339),
		Scope:       slices.DeleteFunc(finding.Categories(), func(c finding.Category) bool { return !r.inScope(c) }),
		ToolVersion: Version(),
		Prefix:      r.in.prefix,
		Compared:    r.base != nil || r.baseline != nil,
	}
	languages := map[string]bool{}
	for _, e := range r.head.files {
		if !e.searched() {
			continue
		}
		metadata.Files++
		if language := target.LanguageOf(e.path); language != "" && r.vendored(e.path) == "" {
			languages[string(language)] = true
		}
	}
	metadata.Languages = slices.Sorted(maps.Keys(languages))
	if r.head.program != nil {
		metadata.Frameworks = r.head.program.Frameworks()
	}
	return metadata
}

// inputGaps says what this kind of input keeps a scan from seeing.
func (r *run) inputGaps() (gaps []finding.Gap) {
	partial := func(path, reason string) {
		gaps = append(gaps, finding.Gap{Kind: finding.Partial, Path: path, Reason: reason})
	}
	switch r.kind {
	case stagedInput:
		if r.inScope(finding.Code) && len(r.head.files) > 0 {
			partial(".", "Data flow was followed among the staged files alone.")
		}
	case pastedInput, loneInput:
		if r.kind == pastedInput && len(r.analysers) > 0 && r.in.title == stdinName {
			partial(stdinName, "Its kind is unknown, so it was "+r.onlySecrets()+". Name it with --stdin-name, such as app.py.")
		} else if kept := keptFiles(r.head.files); len(kept) > 0 && kept[0].Fragment {
			partial(kept[0].Path, "Examined as a fragment, without the rest of the program.")
		}
	case patchInput:
		for _, e := range r.head.files {
			if e.path != r.in.title {
				partial(e.path, "Only the lines in the patch were examined. Apply it and scan with --diff to see the whole program.")
			}
		}
	case folderInput, diffInput, historyInput:
	}
	if r.kind == pastedInput && len(r.head.files) > 0 && !r.head.files[0].searched() && !r.head.files[0].skipped && !r.head.files[0].unreadable {
		gaps = append(gaps, finding.Gap{Kind: finding.Failed, Path: r.in.title, Reason: "Not examined: standard input is not text."})
	}
	// An empty mount or a pattern that is too wide must not pass for a clean target.
	if r.in.complete() && r.kind != historyInput && !slices.ContainsFunc(r.head.files, func(e *examined) bool { return e.searched() || e.skipped }) &&
		!slices.ContainsFunc(r.head.gaps, func(gap finding.Gap) bool { return gap.Kind == finding.Failed }) {
		gaps = append(gaps, finding.Gap{Kind: finding.Failed, Path: ".", Reason: "No file was examined: the folder holds no text file that is in scope."})
	}
	return gaps
}

// tidyGaps sorts gaps and lists each once.
func tidyGaps(gaps []finding.Gap) []finding.Gap {
	slices.SortFunc(gaps, func(a, b finding.Gap) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), cmp.Compare(a.Kind, b.Kind), strings.Compare(a.Reason, b.Reason))
	})
	return slices.Compact(gaps)
}

func (s *scanner) brokenChecks() (gaps []finding.Gap) {
	for _, broken := range s.checks.Broken() {
		gaps = append(gaps, finding.Gap{Kind: finding.Failed, Path: broken.Origin, Reason: "The check " + broken.ID + " did not run: " + s.brokenReason(broken)})
	}
	return gaps
}

func (s *scanner) brokenReason(broken check.Broken) string {
	return s.secrets.Mask(strings.ReplaceAll(broken.Err.Error(), "\n", "; "))
}

// checkRuns says how every check ended.
func (s *scanner) checkRuns(a *analysis, findings []finding.Finding) []finding.CheckRun {
	runs := map[string]finding.CheckRun{}
	for _, listed := range s.checks.Index() {
		run := finding.CheckRun{ID: listed.ID, Status: finding.Skipped}
		switch {
		case listed.Disabled:
			run.Reason = "Disabled in the settings."
		case !s.inScope(listed.Category):
			run.Reason = "Out of scope."
		case !a.ran[listed.ID]:
			run.Reason = "No file that it applies to."
		default:
			run.Status = finding.Ran
		}
		runs[run.ID] = run
	}
	for _, broken := range s.checks.Broken() {
		runs[broken.ID] = finding.CheckRun{ID: broken.ID, Status: finding.Errored, Reason: s.brokenReason(broken)}
	}
	for i := range findings {
		run := runs[findings[i].ID]
		if run.Status != finding.Errored {
			run.ID, run.Status, run.Reason = findings[i].ID, finding.Ran, ""
		}
		run.Findings++
		runs[run.ID] = run
	}
	return slices.SortedFunc(maps.Values(runs), func(a, b finding.CheckRun) int { return strings.Compare(a.ID, b.ID) })
}
