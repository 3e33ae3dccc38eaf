package inventory

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"secaudit/internal/audit/digest"
	"secaudit/internal/code"
	"secaudit/internal/finding"
	"secaudit/internal/keyword"
	"secaudit/internal/pick"
	"secaudit/internal/scan"
	"secaudit/internal/target"
)

// Build indexes the files of a scan, and adds a gap to its document for each that cannot be read. It also returns the
// text of each file that hunters may be given, for the plan.
func Build(outcome *scan.Outcome) (*Index, map[string]*target.File) {
	doc := outcome.Document
	ix := &Index{Prefix: doc.Metadata.Prefix, Languages: doc.Metadata.Languages, Frameworks: doc.Metadata.Frameworks}
	texts := map[string]*target.File{}
	for _, path := range outcome.Files() {
		text, _, err := outcome.Open(path)
		if err != nil {
			doc.Gaps = append(doc.Gaps, finding.Gap{Kind: finding.Failed, Path: path, Reason: "Not audited: " + outcome.Mask(err.Error()) + "."})
			continue
		}
		f := &File{Path: path, Kind: kindOf(text, outcome.Settings), Lines: text.LineCount(), Hash: digest.Of(text.Text), Changed: outcome.Changed(path)}
		f.Outlined = f.Kind == SettingsKind && keyword.StartsWithAny(strings.ToLower(filepath.Base(path)), "openapi swagger")
		if f.Outlined {
			f.Outline = outline(text.Text)
		}
		f.Repeats = outcome.Repeats(text)
		f.Size = len(text.Text) + f.Lines*len("123| ")
		if f.Kind.Hunted() {
			texts[path] = text
		}
		ix.Files = append(ix.Files, f)
	}
	for _, found := range doc.Findings {
		if f := ix.File(found.Location.File); f != nil && found.Category == finding.Secrets {
			f.Secrets = true
		}
	}
	if outcome.Program != nil {
		ix.addFunctions(outcome.Program.Functions(), outcome.Mask)
		ix.addRoutes(doc.Routes)
	}
	ix.addDigests()
	return ix, texts
}

// addFunctions masks the names, since a function may be named by a string.
func (ix *Index) addFunctions(functions []code.Function, mask func(string) string) {
	references := map[int]Reference{}
	for i, fn := range functions {
		if at, found := ix.position(fn.File); found && ix.Files[at].Kind.Hunted() {
			f := ix.Files[at]
			references[i] = Reference{at, len(f.Functions)}
			f.Functions = append(f.Functions, Function{Name: mask(fn.Name), First: fn.Line, Last: min(fn.EndLine, f.Lines)})
		}
	}
	for i, from := range references {
		caller := &ix.Files[from[0]].Functions[from[1]]
		for _, callee := range functions[i].Callees {
			if to, listed := references[callee]; listed {
				caller.Uses = append(caller.Uses, to)
			}
		}
		for _, template := range functions[i].Templates {
			if at, found := ix.position(template); found {
				caller.Uses = append(caller.Uses, Reference{at, wholeFile})
			}
		}
	}
}

// addRoutes also counts a guard as used by the handler, since a framework calls it and the handler does not.
func (ix *Index) addRoutes(routes []finding.Route) {
	const maxNamesakes = 3
	lastName := func(name string) string { return strings.TrimPrefix(path.Ext("."+name), ".") }
	named := map[string][]Reference{}
	for i, f := range ix.Files {
		for j, fn := range f.Functions {
			named[lastName(fn.Name)] = append(named[lastName(fn.Name)], Reference{i, j})
		}
	}
	for _, r := range routes {
		f := ix.File(r.File)
		if f == nil {
			continue
		}
		f.Routes = append(f.Routes, Route{Name: strings.TrimSpace(r.Method + " " + r.Path), Line: r.Line, Guards: r.Guards})
		at := slices.IndexFunc(f.Functions, func(fn Function) bool { return fn.Name != TopLevel && fn.First >= r.Line && fn.First <= r.EndLine })
		for _, guard := range r.Guards {
			if found := named[lastName(guard)]; at >= 0 && len(found) <= maxNamesakes {
				f.Functions[at].Uses = slices.Concat(found, f.Functions[at].Uses)
			}
		}
	}
}

func (ix *Index) addDigests() {
	var settings []string
	for _, f := range ix.Files {
		if f.Kind == SettingsKind {
			settings = append(settings, f.Path, f.Hash)
		}
	}
	shared := digest.Of(settings...)
	for _, f := range ix.Files {
		parts := []string{f.Hash, shared}
		for _, ref := range ix.Uses([]Piece{f.Whole()}, len(ix.Files)) {
			parts = append(parts, ix.FileOf(ref).Hash)
		}
		for _, r := range f.Routes {
			parts = append(parts, r.Name+" "+strings.Join(r.Guards, " "))
		}
		f.Digest = digest.Of(pick.Distinct(parts)...)
		f.Affected = slices.ContainsFunc(ix.Uses([]Piece{f.Whole()}, 2), func(ref Reference) bool {
			return ix.FileOf(ref) != f && ix.FileOf(ref).Changed
		})
	}
}
