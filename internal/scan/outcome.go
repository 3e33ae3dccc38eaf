package scan

import (
	"fmt"

	"secaudit/internal/finding"
	"secaudit/internal/imported"
	"secaudit/internal/normalise"
	"secaudit/internal/policy"
	"secaudit/internal/secrets"
	"secaudit/internal/target"
)

// maxOpened bounds a file that is read again after the scan.
const maxOpened = 64 * target.MB

// An Outcome is a finished scan.
type Outcome struct {
	Document *finding.Document
	// Program is nil unless code is in scope.
	Program Program
	// Root is the folder to which the document's paths are relative.
	Root string
	// Settings are those that applied: the options over the team's over the defaults.
	Settings policy.Settings
	// Funnel counts the leads after each filter.
	Funnel []normalise.Count

	run *run
}

// Files lists the text files that were in scope, sorted.
func (o *Outcome) Files() (paths []string) {
	for _, e := range o.run.head.files {
		if e.read {
			paths = append(paths, e.path)
		}
	}
	return paths
}

// Changed reports whether a file differs from the base of a diff, the index or a patch. With no base, every file does.
func (o *Outcome) Changed(path string) bool {
	e := o.run.head.file(path)
	return e != nil && !e.unchanged
}

// Open returns a text file that was in scope, and its masked view. Only the view's text may be shown to anyone.
func (o *Outcome) Open(path string) (*target.File, *secrets.View, error) {
	source, err := o.run.open(o.run.head, o.run.secrets.MaskPath(path))
	if err != nil {
		return nil, nil, err
	}
	return source.File, source.View().Hiding(o.Repeats(source.File)), nil
}

// Repeats finds the secrets in a file that it need not give away by itself: those of the whole target, even if their
// findings were filtered out, and those that another tool reported.
func (o *Outcome) Repeats(file *target.File) []finding.Span {
	return append(o.run.known.Spans(file.Text), imported.Hidden(file, o.run.imports.byPath[file.Path])...)
}

// Mask hides the secrets in a text that belongs to no file.
func (o *Outcome) Mask(text string) string { return o.run.mask(text) }

// Triage gives further open findings in the same target the statuses that the team has decided for them.
func (o *Outcome) Triage(findings []finding.Finding) {
	o.run.team.Decisions.Apply(findings, o.run.in.prefix, o.Gone)
}

// Gone reports whether a file, by its path from the root of the git repository, no longer exists. The matcher asks.
func (o *Outcome) Gone(path string) bool { return o.run.gone(path) }

// open returns a file of an analysis, and reads it again if it was not kept.
func (s *scanner) open(a *analysis, path string) (*normalise.Source, error) {
	e := a.file(path)
	if e == nil || !e.read || a.snapshot == nil {
		return nil, fmt.Errorf("%s is not a text file in the scan's scope", path)
	}
	if e.source != nil {
		return e.source, nil
	}
	file, err := a.snapshot.Read(path, max(s.settings.MaxFileSize, maxOpened))
	if err != nil {
		return nil, err
	}
	return s.source(file), nil
}
