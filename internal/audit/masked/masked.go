// Package masked reads an audit's target as it was when the run began, and keeps its secrets out of all that is shown:
// those that the scanner knows, and the credentials that agents point out. It also finds the lines that agents quote.
package masked

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"secaudit/internal/audit/digest"
	"secaudit/internal/audit/inventory"
	"secaudit/internal/finding"
	"secaudit/internal/pick"
	"secaudit/internal/policy"
	"secaudit/internal/secrets"
	"secaudit/internal/target"
)

const maxFileSize = 64 * target.MB

// A Target says where an audit's source is, and whose policy applies to it.
type Target struct {
	Root string
	// Base is the commit with which a diff is compared, and from which the policy then comes.
	Base string
	// Untrusted ignores the target's own policy.
	Untrusted bool
}

// A Source reads the target as it was when the run began, and masks what comes from it. It is safe for concurrent use.
type Source struct {
	*inventory.Index
	Target
	// Team is the policy as it was when the source was made.
	Team    policy.Policy
	secrets *secrets.Analyser
	// credentials are those that agents have shown, and hider has their values.
	credentials []Credential
	hider       hider

	mutex  sync.Mutex
	opened map[string]*File
}

// New reads the policy of a target, whose checks add to the secrets that are masked.
func New(ctx context.Context, where Target, ix *inventory.Index) (*Source, error) {
	src := &Source{Index: ix, Target: where, opened: map[string]*File{}}
	var err error
	if src.Team, err = src.ReadPolicy(ctx); err != nil {
		return nil, err
	}
	checks, err := src.Team.Checks(nil)
	if err != nil {
		return nil, err
	}
	src.secrets = secrets.New(checks)
	return src, nil
}

// Knowing returns a source that hides some credentials. A run only ever adds to its list of them.
func (src *Source) Knowing(credentials []Credential) *Source {
	if len(credentials) <= len(src.credentials) {
		return src
	}
	values := map[basis][]string{}
	for _, c := range credentials {
		if f, err := src.Open(c.File); err == nil {
			values[c.Basis] = append(values[c.Basis], f.slice(c.Span))
		}
	}
	return src.hiding(slices.Clone(credentials), slices.Concat(src.hider.named, values[namedValue]), slices.Concat(src.hider.guessed, values[guessed]))
}

// Told returns a source that also hides some values, whether or not a file in scope holds them.
func (src *Source) Told(values []string) *Source {
	if len(values) == 0 {
		return src
	}
	return src.hiding(src.credentials, slices.Concat(src.hider.named, values), src.hider.guessed)
}

func (src *Source) hiding(credentials []Credential, named, guessed []string) *Source {
	next := &Source{
		Target: src.Target, Team: src.Team, secrets: src.secrets, credentials: credentials, opened: map[string]*File{},
		hider: hider{named: pick.Distinct(named), guessed: pick.Distinct(guessed), encoded: new(secrets.Known)},
	}
	for _, value := range next.hider.named {
		next.hider.encoded.Add(value)
	}
	next.Index = src.Masked(func(text *string) { next.Hide(false, text) })
	return next
}

// A ChangedError says that the source is no longer what the run began with.
type ChangedError struct{ Path string }

func (e *ChangedError) Error() string {
	return e.Path + " has changed since this audit began. Restore it, or run `secaudit audit start` again, which keeps the verdicts on unchanged code"
}

// read reads a file of the index again, and fails if it has changed.
func (src *Source) read(path string) (*target.File, error) {
	f := src.File(path)
	if f == nil {
		return nil, fmt.Errorf("%s is not a text file in the audit's scope", path)
	}
	text, err := target.Named(context.Background(), src.Root, path).Read(path, maxFileSize)
	if err != nil || digest.Of(text.Text) != f.Hash {
		return nil, &ChangedError{path}
	}
	return text, nil
}

// Open reads a file of the index with its masked views. It gives a *ChangedError if the file has changed, even if it
// was opened before.
func (src *Source) Open(path string) (*File, error) {
	text, err := src.read(path)
	if err != nil {
		return nil, err
	}
	src.mutex.Lock()
	defer src.mutex.Unlock()
	if src.opened[path] == nil {
		scanned := src.secrets.View(text)
		spans := slices.Concat(src.hider.spans(text.Text, false), src.File(path).Repeats)
		for _, c := range pick.Where(src.credentials, func(c Credential) bool { return c.File == path }) {
			spans = append(spans, c.Span)
		}
		src.opened[path] = &File{src.File(path), text, scanned, scanned.Hiding(spans)}
	}
	return src.opened[path], nil
}

// Gone reports whether a file, by its path from the root of the git repository, no longer exists.
func (src *Source) Gone(path string) bool {
	relative, inside := strings.CutPrefix(path, src.Prefix)
	return inside && !target.Exists(src.Root, relative)
}

// A File is an unchanged file of the target, with its text.
type File struct {
	*inventory.File
	text *target.File
	// scanned hides what the scanner knows, and view also what agents have shown.
	scanned, view *secrets.View
}

// Line is one line, masked.
func (f *File) Line(number int) string { return f.view.Lines(number, number) }

// Raw is a range of lines with nothing masked. It is for comparing, and never for showing.
func (f *File) Raw(first, last int) string { return f.slice(f.text.Lines(first, last)) }

// Parts gives the file's text and its masked view.
func (f *File) Parts() (*target.File, *secrets.View) { return f.text, f.view }

func (f *File) snippet(line int) string { return f.view.Snippet(f.text.Lines(line, line)) }

func (f *File) slice(span finding.Span) string { return f.text.Text[span.Start:span.End] }
