package scan

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"secaudit/internal/finding"
	"secaudit/internal/identity"
	"secaudit/internal/policy"
	"secaudit/internal/report"
	"secaudit/internal/target"
)

// readBaseline reads the baseline that a flag names or, failing that, the one that the team keeps in its repository.
func readBaseline(ctx context.Context, options Options, in *input, team policy.Policy) (doc *finding.Document, err error) {
	switch name := path.Clean(filepath.ToSlash(team.Settings.Baseline)); {
	case options.Baseline != "":
		doc, err = report.Read(options.Baseline)
	case team.Settings.Baseline != "":
		snapshot := target.Named(ctx, in.root, name)
		if in.kind == diffInput {
			snapshot = in.base
		}
		var file *target.File
		if file, err = snapshot.Read(name, 256*target.MB); err == nil {
			doc, err = report.Parse(name, []byte(file.Text))
		}
	}
	if err != nil {
		return nil, fmt.Errorf("baseline: %w", err)
	}
	return doc, nil
}

// gone reports whether a file, by its path from the root of the repository, is no longer there.
func (r *run) gone(path string) bool {
	if relative, inside := strings.CutPrefix(path, r.in.prefix); inside && r.in.base != nil && r.in.base.Has(relative) {
		return !r.in.head.Has(relative)
	}
	return r.in.gone(path)
}

// A comparison matches this scan's findings with those of an earlier one.
type comparison struct {
	earlier []finding.Finding
	// prefix is that of the earlier scan.
	prefix  string
	matches []identity.Match
}

// compare marks each finding that the earlier scan already had as unchanged, and any other as new.
func (r *run) compare(findings, earlier []finding.Finding, prefix string) comparison {
	matches := identity.Compare(identity.Records(earlier, prefix), identity.Records(findings, r.in.prefix), r.gone)
	for i, match := range matches {
		f := &findings[i]
		switch {
		case f.BaselineState == finding.Unchanged:
		case match.Known() && !wasHarmless(&earlier[match.Earlier], f):
			f.BaselineState = finding.Unchanged
		case len(match.Gained) > 0:
			f.Evidence = append(slices.Clip(f.Evidence), "New: it is now reached from "+strings.Join(match.Gained, ", ")+".")
			fallthrough
		default:
			f.BaselineState = finding.New
		}
	}
	return comparison{earlier, prefix, matches}
}

// wasHarmless reports whether a finding could fail no run before and can now, as when it moves out of a test.
func wasHarmless(before, now *finding.Finding) bool {
	return before.Severity == finding.Info && now.Severity != finding.Info ||
		before.Confidence == finding.LowConfidence && now.Confidence != finding.LowConfidence
}

// resolved lists the earlier findings that this scan would have seen and did not.
func (r *run) resolved(c comparison, failed map[string]bool) (resolved []finding.Finding) {
	matched := make([]bool, len(c.earlier))
	for _, match := range c.matches {
		if match.Earlier >= 0 {
			matched[match.Earlier] = true
		}
	}
	for i, f := range c.earlier {
		file, inside := strings.CutPrefix(c.prefix+f.Location.File, r.in.prefix)
		if !matched[i] && inside && r.normaliser.Reports(f.Severity) && len(f.Tools) == 0 &&
			(f.Commit != nil) == (r.in.kind == historyInput) && r.lookedFor(f.ID, file, failed) {
			f.Location.File, f.BaselineState = file, ""
			resolved = append(resolved, f)
		}
	}
	return resolved
}

// lookedFor reports whether this scan would have seen a finding of a check in a file. failed holds the paths of
// failed gaps.
func (r *run) lookedFor(id, file string, failed map[string]bool) bool {
	category, known := r.checks.Category(id)
	if !known || !r.inScope(category) || r.checks.Disabled(id) || r.cutShort || failed["."] || failed[file] {
		return false
	}
	if e := r.head.file(file); e != nil {
		return e.read && !e.unanalysed || category == finding.Secrets && e.searched()
	}
	return r.in.base != nil && r.in.base.Has(file) || r.in.complete() && r.gone(r.in.prefix+file)
}

// reopenNewlySuppressed undoes each inline suppression that the base did not have, and lists it.
func reopenNewlySuppressed(findings []finding.Finding, c comparison) (added []finding.Suppression) {
	for i, match := range c.matches {
		f := &findings[i]
		if f.Status == finding.Open || match.Known() && c.earlier[match.Earlier].Status != finding.Open {
			continue
		}
		added = append(added, finding.Suppression{State: finding.Added, File: f.Location.File, Line: f.Location.Line, Subject: f.ID, Reason: f.StatusReason})
		f.Status, f.StatusReason = finding.Open, ""
		f.Evidence = append(slices.Clip(f.Evidence), "A comment suppresses it, but the base has no such suppression for this finding.")
	}
	return added
}

// compareGaps marks a gap as unchanged if it was there before, in a file that has not changed. A gap that is already
// marked new stays so: it comes from this scan's limits, and may hide anything.
func (r *run) compareGaps(gaps []finding.Gap) {
	earlier := map[finding.Gap]bool{}
	note := func(gaps []finding.Gap) {
		for _, gap := range gaps {
			gap.BaselineState = ""
			earlier[gap] = true
		}
	}
	if r.base != nil {
		note(r.base.gaps)
	}
	if r.baseline != nil {
		note(r.baseline.Gaps)
	}
	for i := range gaps {
		gap := &gaps[i]
		e := r.head.file(gap.Path)
		switch changed := r.base != nil && e != nil && !e.unchanged; {
		case r.base == nil && r.baseline == nil:
			gap.BaselineState = ""
		case earlier[*gap] && !changed && !r.cutShort:
			gap.BaselineState = finding.Unchanged
		default:
			gap.BaselineState = cmp.Or(gap.BaselineState, finding.New)
		}
	}
}
