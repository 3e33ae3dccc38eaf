package scan

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"secaudit/internal/finding"
	"secaudit/internal/imported"
	"secaudit/internal/normalise"
	"secaudit/internal/secrets"
	"secaudit/internal/target"
)

// imports holds other scanners' results.
type imports struct {
	// byPath is keyed by the path from the target's root.
	byPath map[string][]imported.Result
	gaps   []finding.Gap
}

// claimResults moves to the imports those paths that hold results. A shell turns --import *.sarif into one import and
// several paths, and scanning those in place of the target would pass.
func (o *Options) claimResults() {
	if len(o.Imports) == 0 {
		return
	}
	o.Paths = slices.DeleteFunc(slices.Clone(o.Paths), func(path string) bool {
		extension := target.Extension(path)
		holdsResults := extension == ".sarif"
		if extension == ".json" || extension == ".jsonl" {
			_, err := imported.Read(path)
			holdsResults = err == nil
		}
		if holdsResults {
			o.Imports = append(slices.Clip(o.Imports), path)
		}
		return holdsResults
	})
}

// readImports runs before the analysis, since the masked views must hide what only another tool takes for a secret.
func readImports(paths []string, in *input, maskPath func(string) string) (imports, error) {
	all := imports{byPath: map[string][]imported.Result{}}
	if len(paths) > 0 && in.kind != folderInput && in.kind != diffInput && in.kind != stagedInput {
		return all, errors.New("--import needs the scanned files: it cannot be given with --history, a patch or standard input")
	}
	for _, path := range paths {
		read, err := imported.Read(path)
		if err != nil {
			return all, fmt.Errorf("--import: %w", err)
		}
		gap := func(kind finding.GapKind, reason string) {
			all.gaps = append(all.gaps, finding.Gap{Kind: kind, Path: filepath.Base(path), Reason: reason})
		}
		if read.Empty {
			gap(finding.Partial, "The imported file is empty: either TruffleHog found nothing, or the tool failed.")
		}
		for _, tool := range read.Failed {
			gap(finding.Failed, "The imported run of "+tool+" did not succeed, so its results may be incomplete.")
		}
		resolved := map[string]string{}
		for _, result := range read.Results {
			if result.Path == "" {
				gap(finding.Partial, "The results of "+result.Rule+" name no file, and were not imported.")
				continue
			}
			if resolved[result.Path] == "" {
				resolved[result.Path] = maskPath(in.resolve(result.Path))
			}
			result.Path = resolved[result.Path]
			all.byPath[result.Path] = append(all.byPath[result.Path], result)
		}
	}
	return all, nil
}

// foldImports adds the imported results to the leads.
func (r *run) foldImports() {
	if len(r.imports.byPath) == 0 && len(r.imports.gaps) == 0 {
		return
	}
	gaps, gone := slices.Clone(r.imports.gaps), sync.OnceValue(r.goneFiles)
	own := map[string][]normalise.Lead{}
	for _, lead := range r.head.leads {
		if r.imports.byPath[lead.Location.File] != nil {
			own[lead.Location.File] = append(own[lead.Location.File], lead)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(r.imports.byPath)) {
		for _, result := range r.imports.byPath[path] {
			for _, value := range result.Secrets {
				r.known.Add(value)
			}
		}
		e := r.head.file(path)
		if e == nil && (!r.in.complete() || target.Exists(r.in.root, path)) {
			gaps = append(gaps, finding.Gap{Kind: finding.Excluded, Path: path, Reason: "Imported results in a file that is out of scope."})
			continue
		}
		source, _ := r.open(r.head, path) // a result whose file cannot be read is kept without a snippet
		importer := normalise.Importer{Normaliser: r.normaliser, Source: source, Leads: own[path], Cleared: r.cleared}
		var earlier []*target.File
		if r.base != nil && source != nil {
			earlier = r.earlierVersions(e, source.File, gone)
		}
		for _, result := range normalise.SpecificFirst(r.imports.byPath[path]) {
			if e != nil && e.database {
				result = onOwnLine(result, own[path])
			}
			lead := importer.Lead(result)
			if !r.inScope(lead.Category) {
				gaps = append(gaps, finding.Gap{Kind: finding.Excluded, Path: path, Reason: "Imported results of a category that is out of scope."})
				continue
			}
			if result.Suppressed != "" && !r.untrusted {
				lead.Status, lead.StatusReason = finding.Accepted, cmp.Or(lead.StatusReason, result.Suppressed)
			}
			r.head.leads = append(r.head.leads, lead)
			if earlier != nil {
				r.addToBase(lead, source.File, earlier)
			}
		}
	}
	for _, gap := range gaps {
		gap.Reason = r.secrets.Mask(gap.Reason)
		r.head.gaps = append(r.head.gaps, gap)
	}
}

// onOwnLine moves a secret in a database to our own lead for its value, since no other tool counts its lines as we do.
func onOwnLine(result imported.Result, own []normalise.Lead) imported.Result {
	if len(result.Secrets) == 0 {
		return result
	}
	subject := secrets.Digest(result.Secrets[0])
	if at := slices.IndexFunc(own, func(lead normalise.Lead) bool { return lead.Subject == subject }); at >= 0 {
		result.Line, result.EndLine = own[at].Location.Line, own[at].Location.Line
	}
	return result
}

func (r *run) cleared(file string, line int, cwe string) (reason string, ok bool) {
	if r.head.program == nil {
		return "", false
	}
	return r.head.program.Cleared(file, line, cwe)
}

// addToBase takes an imported lead for an old one if the base holds its lines. The other tool did not see the base.
func (r *run) addToBase(lead normalise.Lead, now *target.File, earlier []*target.File) {
	span := now.Lines(lead.Location.Line, lead.Location.EndLine)
	lines := strings.TrimSpace(now.Text[span.Start:span.End])
	if lines == "" {
		return
	}
	ordinal := strings.Count(now.Text[:span.Start], lines)
	for _, file := range earlier {
		if parts := strings.SplitN(file.Text, lines, ordinal+2); len(parts) == ordinal+2 {
			lead.Location.File, lead.Location.Line = file.Path, file.Line(len(file.Text)-len(parts[ordinal+1])-len(lines))
			r.base.leads = append(r.base.leads, lead)
			return
		}
	}
}

// earlierVersions returns a file as the base has it or, if it has none at that path, the files that are gone.
func (r *run) earlierVersions(e *examined, now *target.File, gone func() []*target.File) []*target.File {
	if e.unchanged {
		return []*target.File{now}
	}
	if before, err := r.open(r.base, e.path); err == nil {
		return []*target.File{before.File}
	}
	return gone()
}

func (r *run) goneFiles() (files []*target.File) {
	for _, e := range r.base.files {
		if r.head.file(e.path) != nil {
			continue
		}
		if source, err := r.open(r.base, e.path); err == nil {
			files = append(files, source.File)
		}
	}
	return files
}
