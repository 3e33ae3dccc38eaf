package scan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"secaudit/internal/finding"
	"secaudit/internal/policy"
	"secaudit/internal/target"
)

// maxPasted bounds standard input and a patch file, which are held in memory.
const maxPasted = 64 * target.MB

// An input is what a scan looks at.
type input struct {
	place
	// title names the target in the document.
	title string
	// head is what is scanned, and base what it is compared with, if anything. With a history, both are nil.
	head, base *target.Snapshot
	history    *target.History
	kind       inputKind
}

type inputKind int

const (
	folderInput inputKind = iota
	// loneInput is a folder of which one file is all that is scanned.
	loneInput
	diffInput
	stagedInput
	historyInput
	pastedInput
	patchInput
)

// complete reports whether the scan sees all that there is, so that what it does not find is gone.
func (in *input) complete() bool {
	return len(in.names) == 0 && (in.kind == folderInput || in.kind == loneInput || in.kind == diffInput || in.kind == historyInput && in.history.Whole())
}

// probe finds out what the options ask to scan. A folder is listed later, once the policy says what to leave out.
func probe(ctx context.Context, options Options) (*input, error) {
	modes := 0
	for _, set := range []bool{options.Diff != "", options.Staged, options.History} {
		if set {
			modes++
		}
	}
	piped := slices.Contains(options.Paths, "-")
	switch {
	case modes > 1:
		return nil, errors.New("give only one of --diff, --staged and --history")
	case piped && (modes > 0 || len(options.Paths) > 1):
		return nil, errors.New("standard input (-) cannot be scanned together with a path, --diff, --staged or --history")
	case !piped && options.StdinName != "":
		return nil, errors.New("--stdin-name names standard input: give - as the path")
	case piped:
		return probeStdin(ctx, options)
	}
	where, err := locate(options.Paths)
	if err != nil && options.History && options.Range == "" {
		return nil, fmt.Errorf("%w: write a range of commits as --history=RANGE", err)
	} else if err != nil {
		return nil, err
	}
	in := &input{place: where}
	absolute, _ := filepath.Abs(in.root) // without it the title is ".", which does no harm
	if in.title = filepath.Base(absolute); len(in.names) == 1 {
		in.title = in.names[0]
	}
	if in.repository != nil && in.repository.Bare() && !options.History && len(in.names) == 0 {
		return nil, fmt.Errorf("%s is a bare repository, which has no files to scan: search it with --history, or clone it", in.title)
	}
	if modes > 0 {
		return in, in.probeGit(ctx, options)
	}
	if len(in.names) == 1 && isPatchName(in.names[0]) {
		if file, err := target.Named(ctx, in.root, in.names[0]).Read(in.names[0], maxPasted); err == nil {
			return in, in.probePatch(file)
		}
	}
	return in, nil
}

func isPatchName(name string) bool {
	return target.Extension(name) == ".patch" || target.Extension(name) == ".diff"
}

func (in *input) probeGit(ctx context.Context, options Options) (err error) {
	if in.repository == nil {
		return fmt.Errorf("%s is not in a git repository, which --diff, --staged and --history need", in.title)
	}
	switch {
	case options.Staged:
		in.kind = stagedInput
		in.head, in.base, err = in.repository.Staged(ctx)
	case options.History:
		in.kind = historyInput
		in.history, err = in.repository.History(ctx, options.Range)
	default:
		in.kind = diffInput
		var commit string
		if commit, err = in.repository.MergeBase(ctx, options.Diff); err == nil {
			in.base, err = in.repository.Revision(ctx, commit)
		}
	}
	return err
}

const stdinName = "stdin"

func probeStdin(ctx context.Context, options Options) (*input, error) {
	var data []byte
	var readErr error
	if !await(ctx, func() { data, readErr = target.ReadAtMost(options.Stdin, maxPasted) }) {
		return nil, context.Cause(ctx)
	}
	if readErr != nil {
		return nil, fmt.Errorf("standard input: %w", readErr)
	}
	if len(data) == 0 {
		return nil, errors.New("standard input is empty")
	}
	where, err := locate(nil)
	if err != nil {
		return nil, err
	}
	name := cmp.Or(options.StdinName, stdinName)
	if working, err := os.Getwd(); err == nil && filepath.IsAbs(name) {
		if name, err = filepath.Rel(working, name); err != nil || !filepath.IsLocal(name) {
			name = filepath.Base(options.StdinName)
		}
	}
	name = target.LocalPath(name)
	in := &input{place: where, title: name, kind: pastedInput, head: target.Memory(map[string]string{name: string(data)})}
	if name == stdinName || isPatchName(name) {
		return in, in.probePatch(target.NewFile(name, data))
	}
	return in, nil
}

// probePatch turns the input into the hunks of a file, if that is a patch.
func (in *input) probePatch(file *target.File) error {
	after, before, err := target.Patch(file.Path, file.Text)
	if errors.Is(err, target.ErrNoPatch) {
		return nil
	}
	in.kind, in.head, in.base, in.names = patchInput, after, before, nil
	return err
}

// policy reads the team's policy: for a diff from its base, so that a change cannot excuse itself.
func (in *input) policy(ctx context.Context) (policy.Policy, error) {
	if in.kind != diffInput {
		return policy.FromFolder(ctx, in.root)
	}
	p, err := policy.Load(in.base)
	if err != nil {
		err = fmt.Errorf("in the base of the diff: %w", err)
	}
	return p, err
}

// list settles which files are in scope.
func (in *input) list(ctx context.Context, exclude target.Exclusion) {
	if in.kind == folderInput || in.kind == diffInput {
		in.head = target.Folder(ctx, in.root, in.names, exclude)
		if in.kind == folderInput && len(in.head.Entries) == 1 {
			in.kind = loneInput
		}
	} else if in.head != nil {
		in.head = in.head.Narrow(in.names, exclude)
	}
	if in.base != nil {
		in.base = in.base.Narrow(in.names, exclude)
	}
}

// maskPaths hides the tokens in the names of what was listed. From then on a file is known by its masked path alone.
func (in *input) maskPaths(mask func(path string) string) {
	in.title, in.prefix = mask(in.title), mask(in.prefix)
	if in.head != nil {
		in.head = in.head.Masked(mask)
	}
	if in.base != nil {
		in.base = in.base.Masked(mask)
	}
}

// exclusion leaves out what the team excludes and what a package manager installed, each under its outermost folder.
func (s *scanner) exclusion(named []string) target.Exclusion {
	return func(path string) (finding.Gap, bool) {
		if target.MatchAny(s.settings.Exclude, strings.TrimSuffix(path, "/")) {
			for _, folder := range target.Folders(path) {
				if target.MatchAny(s.settings.Exclude, strings.TrimSuffix(folder, "/")) {
					path = folder
					break
				}
			}
			return finding.Gap{Kind: finding.Excluded, Path: path, Reason: "Excluded by the settings."}, true
		}
		gap, installed := target.Installed(path)
		return gap, installed && !s.included(path) && !slices.ContainsFunc(named, func(name string) bool {
			return strings.HasPrefix(name+"/", gap.Path) && target.Under([]string{name}, path)
		})
	}
}

// included reports whether the team wants a path examined in full, or something below it if it is a folder.
func (s *scanner) included(path string) bool {
	return target.MatchAny(s.settings.Include, strings.TrimSuffix(path, "/")) ||
		strings.HasSuffix(path, "/") && slices.ContainsFunc(s.settings.Include, func(pattern string) bool { return strings.HasPrefix(pattern, path) })
}
