package scan

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"secaudit/internal/finding"
	"secaudit/internal/imported"
	"secaudit/internal/normalise"
	"secaudit/internal/secrets"
	"secaudit/internal/target"
	"secaudit/internal/triage"
)

// examined is what is kept of one file. It depends only on the file's path and bytes, the checks and the settings.
type examined struct {
	path string
	// read is set if the file was searched as text, and skipped if a limit of the scan kept it from being examined.
	read, skipped bool
	// unanalysed is set for a test that was searched for nothing but secrets.
	unanalysed bool
	// database is set for a SQLite database whose values were listed.
	database bool
	// unreadable is set for a file that is named as source and is not text.
	unreadable bool
	// unchanged is set if the base of the scan holds the same content at the same path.
	unchanged bool
	// source is kept only if an analyser holds a unit of the file.
	source   *normalise.Source
	leads    []normalise.Lead
	comments triage.Comments
	gaps     []finding.Gap
}

// searched reports whether the search for secrets could read the file.
func (e *examined) searched() bool { return e.read || e.database }

func (e *examined) leaveOut(kind finding.GapKind, reason string) {
	e.gaps = append(e.gaps, finding.Gap{Kind: kind, Path: e.path, Reason: reason})
}

// skip records that a limit cut the scan short. No baseline excuses that.
func (e *examined) skip(reason string) {
	e.skipped = true
	e.gaps = append(e.gaps, finding.Gap{Kind: finding.Failed, Path: e.path, Reason: reason, BaselineState: finding.New})
}

// examine reads a file once and hands it to all who want it. earlier is the id of its content in the base, or empty.
func (s *scanner) examine(ctx context.Context, snapshot *target.Snapshot, entry target.Entry, earlier string, buffer *[]byte) *examined {
	e := &examined{path: entry.Path}
	if err := s.examineContent(ctx, snapshot, entry, earlier, buffer, e); err != nil {
		s.fail(ctx, e, err)
	}
	return e
}

func (s *scanner) fail(ctx context.Context, e *examined, err error) {
	if ctx.Err() != nil {
		e.skip(s.failure(ctx, err))
	} else {
		e.leaveOut(finding.Failed, s.failure(ctx, err))
	}
}

// failure words an error as the reason of a gap. An error may quote the file.
func (s *scanner) failure(ctx context.Context, err error) string {
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		err = context.Cause(ctx)
	}
	return "Not examined: " + strings.TrimSuffix(s.secrets.Mask(err.Error()), ".") + "."
}

func (s *scanner) examineContent(ctx context.Context, snapshot *target.Snapshot, entry target.Entry, earlier string, buffer *[]byte, e *examined) (err error) {
	defer containCrash(&err)
	content, err := snapshot.Open(entry)
	if err != nil {
		return err
	}
	defer content.Close()
	body, err := e.start(content, buffer)
	if e.unreadable && len(s.takers(e, 0)) > 0 {
		e.gaps = nil // it is no ordinary binary file
		return errors.New("it is named as source but is not text: save it as UTF-8, or exclude it")
	}
	if body == nil {
		e.unchanged = err == nil && earlier != "" // no change to a binary file can matter
		return err
	}
	if e.database {
		if !s.inScope(finding.Secrets) {
			e.gaps = []finding.Gap{{Kind: finding.Excluded, Path: e.path, Reason: "A SQLite database, which only the scope secrets examines."}}
		}
		return s.stream(ctx, body, "", e)
	}
	size := target.ByteSize(content.Size)
	takers := s.takers(e, size)
	if size > s.settings.MaxFileSize && len(takers) == 0 {
		return s.stream(ctx, body, earlier, e)
	}
	data, err := body.all()
	if err != nil {
		return err
	}
	file := target.NewFile(e.path, data)
	file.Fragment = s.kind == pastedInput || s.kind == patchInput || s.kind == loneInput && target.LooksPasted(file)
	// A checkout on Windows may differ from its blob in line ends alone.
	e.unchanged = earlier != "" && (isBlob(earlier, data) || len(file.Text) != len(data) && isBlob(earlier, []byte(file.Text)))
	return s.examineText(ctx, file, takers, e)
}

func isBlob(id string, data []byte) bool {
	test := target.NewBlobTest(id, int64(len(data)))
	test.Write(data)
	return test.Passed()
}

// takers lists the analysers that will examine a file, and records why any other that wants it will not.
func (s *scanner) takers(e *examined, size target.ByteSize) (takers []analyser) {
	for _, a := range s.analysers {
		limit, wanted := a.takes(e.path, s.settings.MaxFileSize)
		if !wanted {
			continue
		}
		switch gap, aside := s.setAside(e.path, a.category); {
		case aside:
			e.gaps, e.unanalysed = append(e.gaps, gap), s.vendored(e.path) == ""
		case size > limit:
			e.leaveOut(finding.Partial, fmt.Sprintf("Larger than %s, so %s. Raise --max-file-size to analyse it.", limit, s.onlySecrets()))
		default:
			takers = append(takers, a)
		}
	}
	return takers
}

// setAside gives the gap of a file that a category's analysers leave alone because of where it lies.
func (s *scanner) setAside(file string, category finding.Category) (gap finding.Gap, aside bool) {
	if folder := s.vendored(file); folder != "" {
		return finding.Gap{Kind: finding.Excluded, Path: folder, Reason: "Vendored code, " + s.onlySecrets() + "."}, true
	}
	if category == finding.Deps || !s.unreportedTest(file) {
		return gap, false
	}
	reason := "The tests and fixtures here were " + s.onlySecrets() + ": --severity-threshold info reports their flaws."
	return finding.Gap{Kind: finding.Excluded, Path: testFolder(file), Reason: reason}, true
}

// unreportedTest reports whether every flaw in a file would drop below the threshold. Tests are a third of many
// repositories, and hold files that are broken on purpose.
func (s *scanner) unreportedTest(file string) bool {
	return !s.normaliser.Reports(finding.Info) && s.normaliser.Environment(file) == finding.Test
}

// testFolder is the outermost folder of tests above a file, or else the outermost folder.
func testFolder(file string) string {
	for _, folder := range target.Folders(file) {
		if target.IsTest(folder + "any") {
			return folder
		}
	}
	return outermostFolder(file)
}

func outermostFolder(file string) string {
	for _, folder := range target.Folders(file) {
		return folder
	}
	return "./"
}

func (s *scanner) onlySecrets() string {
	if s.inScope(finding.Secrets) {
		return "searched only for secrets"
	}
	return "not analysed"
}

func (s *scanner) vendored(file string) string {
	if folder := target.VendoredFolder(file); folder != "" && !s.included(file) {
		return folder
	}
	return ""
}

func (s *scanner) source(file *target.File) *normalise.Source {
	source := &normalise.Source{
		File: file,
		View: sync.OnceValue(func() *secrets.View {
			return s.secrets.View(file).Hiding(imported.Hidden(file, s.imports.byPath[file.Path]))
		}),
		Foreign: s.vendored(file.Path) != "" || target.IsMinified(file) && !s.included(file.Path),
	}
	if !s.untrusted {
		source.Comments = triage.FindComments(file, func(span finding.Span) string { return source.View().Slice(span) })
	}
	return source
}

func (s *scanner) examineText(ctx context.Context, file *target.File, takers []analyser, e *examined) error {
	source := s.source(file)
	if !source.Foreign && !target.IsIllustration(file.Path) {
		e.comments = source.Comments
	}
	if s.inScope(finding.Secrets) {
		s.keepSecrets(source, s.secrets.Examine(ctx, file), e)
		if ctx.Err() != nil {
			return ctx.Err()
		}
	} else if s.inScope(finding.Code) || s.inScope(finding.Config) {
		s.known.AddDrafts(file, s.secrets.Examine(ctx, file).Drafts) // masking does not depend on the scope
	}
	if len(takers) == 0 && !source.Foreign {
		s.noteUnanalysedSource(file, e)
	}
	if len(takers) > 0 && source.Foreign {
		e.leaveOut(finding.Excluded, "Minified or built, so "+s.onlySecrets()+".")
		return nil
	}
	for _, a := range takers {
		if kept, err := a.examine(ctx, file); err != nil {
			s.fail(ctx, e, err)
		} else if kept {
			e.source = source
		}
	}
	return nil
}

// noteUnanalysedSource keeps a program that no code check reads from looking clean.
func (s *scanner) noteUnanalysedSource(file *target.File, e *examined) {
	if !s.inScope(finding.Code) || s.unreportedTest(e.path) {
		return
	}
	if language := target.UnanalysedLanguage(e.path); language != "" {
		e.gaps = append(e.gaps, finding.Gap{
			Kind: finding.Partial, Path: outermostFolder(e.path), Reason: "Source in " + language + " has no code checks, and was " + s.onlySecrets() + ".",
		})
	} else if target.Extension(e.path) == "" && strings.HasPrefix(file.Text, "#!") {
		e.gaps = append(e.gaps, finding.Gap{
			Kind: finding.Partial, Path: outermostFolder(e.path), Reason: "Scripts with no extension were " + s.onlySecrets() + ".",
		})
	}
}

// stream searches a database, or a file that is over the size limit, for secrets. Masking needs them whatever the scope.
func (s *scanner) stream(ctx context.Context, body *body, earlier string, e *examined) error {
	if !s.inScope(finding.Secrets) && !s.inScope(finding.Code) && !s.inScope(finding.Config) {
		return nil
	}
	reader := body.stream()
	if earlier != "" {
		test := target.NewBlobTest(earlier, body.content.Size)
		reader = io.TeeReader(reader, test)
		defer func() { e.unchanged = test.Passed() }()
	}
	return s.secrets.Stream(ctx, e.path, reader, func(piece *target.File, result finding.Result) {
		if s.inScope(finding.Secrets) {
			s.keepSecrets(s.source(piece), result, e)
		} else {
			s.known.AddDrafts(piece, result.Drafts)
		}
	})
}

func (s *scanner) keepSecrets(source *normalise.Source, result finding.Result, e *examined) {
	e.gaps, e.leads = append(e.gaps, result.Gaps...), append(e.leads, s.secretLeads(source, result)...)
}

func (s *scanner) secretLeads(source *normalise.Source, result finding.Result) (leads []normalise.Lead) {
	s.known.AddDrafts(source.File, result.Drafts)
	for _, draft := range result.Drafts {
		if !s.checks.Disabled(draft.ID) {
			leads = append(leads, s.normaliser.Lead(draft, func(string) *normalise.Source { return source }))
		}
	}
	return leads
}
