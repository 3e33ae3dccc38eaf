package target

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"secaudit/internal/cores"
	"secaudit/internal/finding"
)

// A Commit is a commit, or an annotated tag, with what it changed.
type Commit struct {
	finding.Commit
	// Order counts from the oldest commit. A commit comes after its parents.
	Order int
	// Tag is the name of an annotated tag, whose ID is that of the commit that it points to.
	Tag     string
	Message string
	// Written lists the files whose content differs from that in every parent, and Deleted those that were removed.
	Written []Entry
	Deleted []string
}

// A History is a fixed list of commits.
type History struct {
	// Gaps says where the history is cut short.
	Gaps []finding.Gap

	repository *Repository
	commits    string
	whole      bool
	missing    map[string]bool
}

// History lists the commits of a range such as main..HEAD, or of every ref if it is empty.
func (r *Repository) History(ctx context.Context, revisions string) (*History, error) {
	selection := append([]string{"--end-of-options"}, strings.Fields(revisions)...)
	h := &History{repository: r, whole: len(selection) == 1}
	if h.whole {
		selection = []string{"--all"}
	}
	var err error
	if h.commits, err = r.run(ctx, slices.Concat([]string{"rev-list", "--date-order", "--reverse"}, selection, []string{"--"})...); err != nil {
		return nil, err
	}
	return h, errors.Join(h.findShallow(ctx), h.findMissing(ctx, selection))
}

// Whole reports whether the history is that of every ref.
func (h *History) Whole() bool { return h.whole }

func (h *History) cutShort(reason string) {
	h.Gaps = append(h.Gaps, finding.Gap{Kind: finding.Failed, Path: ".", Reason: "History is cut short: " + reason})
}

// findShallow adds a gap if one of the commits has lost its parents.
func (h *History) findShallow(ctx context.Context) error {
	out, err := h.repository.run(ctx, "rev-parse", "--git-path", "shallow")
	if err != nil {
		return err
	}
	name := strings.TrimSpace(out)
	if !filepath.IsAbs(name) {
		name = filepath.Join(h.repository.dir, name)
	}
	boundary, _ := os.ReadFile(name) // only a shallow clone has the file
	if slices.ContainsFunc(strings.Fields(string(boundary)), func(id string) bool { return strings.Contains(h.commits, id) }) {
		h.cutShort("this is a shallow clone. Run git fetch --unshallow.")
	}
	return nil
}

// findMissing notes what a partial clone lacks, since asking git for any of it would end the process that reads.
func (h *History) findMissing(ctx context.Context, selection []string) error {
	settings, err := h.repository.run(ctx, "config", "--get-regexp", `^(extensions\.partialclone|remote\..*\.promisor)$`)
	if saidNothing(err) || settings == "" {
		return nil
	}
	out, err := h.repository.run(ctx, slices.Concat([]string{"rev-list", "--objects", "--quiet", "--missing=print"}, selection, []string{"--"})...)
	h.missing = map[string]bool{}
	for id := range strings.FieldsSeq(out) {
		h.missing[strings.TrimPrefix(id, "?")] = true
	}
	if len(h.missing) > 0 {
		h.cutShort(fmt.Sprintf("this is a partial clone that lacks %d objects. Clone it again without --filter.", len(h.missing)))
	}
	return err
}

// Walk visits the commits that touch the target's folder, oldest first, and then their annotated tags. It reads no
// blob. If it fails on the way, it adds a gap.
func (h *History) Walk(ctx context.Context, visit func(*Commit)) {
	if err := errors.Join(h.walkCommits(ctx, visit), h.walkTags(ctx, visit)); err != nil {
		first, _, _ := strings.Cut(err.Error(), "\n")
		h.cutShort(first + ".")
	}
}

// commitsPerCall is how many commits one git process compares with their parents. Several such run at once.
const commitsPerCall = 2000

func (h *History) walkCommits(ctx context.Context, visit func(*Commit)) (err error) {
	// With -c a merge lists the files that differ from all its parents: those written while resolving it.
	args := []string{
		"diff-tree", "--stdin", "-r", "--root", "-c", "--raw", "-z", "--no-abbrev", "--no-renames", "--encoding=UTF-8",
		"--format=tformat:%H%x00%an%x00%aI%x00%B",
	}
	if h.repository.Prefix == "" {
		args = append(args, "--always")
	} else {
		args = append(args, "--", ".")
	}
	type answer struct {
		out string
		err error
	}
	pending := make(chan chan answer, cores.Count()-1)
	go func() {
		defer close(pending)
		for ids := range slices.Chunk(strings.Fields(h.commits), commitsPerCall) {
			answered := make(chan answer, 1)
			pending <- answered
			go func() {
				out, err := h.repository.runWith(ctx, strings.Join(ids, "\n")+"\n", args...)
				answered <- answer{out, err}
			}()
		}
	}()
	order := 0
	for answered := range pending {
		got := <-answered
		err = cmp.Or(err, got.err)
		for commit := range h.parseCommits(got.out) {
			commit.Order, order = order, order+1
			visit(commit)
		}
	}
	return err
}

func (h *History) parseCommits(out string) iter.Seq[*Commit] {
	next := func() (field string) {
		field, out, _ = strings.Cut(out, "\x00")
		out = strings.TrimLeft(out, "\n")
		return field
	}
	// What outlives the visit is copied, so that it does not keep the whole output alive.
	kept := func() string { return strings.Clone(next()) }
	return func(yield func(*Commit) bool) {
		for out != "" {
			commit := &Commit{Commit: finding.Commit{ID: kept(), Author: kept(), Date: kept()}, Message: next()}
			for out = strings.TrimLeft(out, "\x00\n"); strings.HasPrefix(out, ":"); {
				var record string
				record, out, _ = strings.Cut(out, "\x00")
				h.addChange(commit, record, strings.TrimPrefix(kept(), h.repository.Prefix))
			}
			if out = strings.TrimLeft(out, "\x00\n"); !yield(commit) {
				return
			}
		}
	}
}

// addChange reads a raw record: a colon for each parent, then their modes and the new one, their ids and the new one.
func (h *History) addChange(commit *Commit, record, path string) {
	fields := strings.Fields(strings.TrimLeft(record, ":"))
	parents := len(record) - len(strings.TrimLeft(record, ":"))
	if len(fields) < 2*parents+2 {
		return // git was stopped in the middle of the record, which its exit status reports
	}
	switch mode, id := fields[parents], fields[2*parents+1]; {
	case mode == absentMode:
		commit.Deleted = append(commit.Deleted, path)
	case mode != linkMode && mode != submoduleMode && !h.missing[id]:
		commit.Written = append(commit.Written, Entry{Path: path, Blob: strings.Clone(id)})
	}
}

func (h *History) walkTags(ctx context.Context, visit func(*Commit)) error {
	if h.repository.Prefix != "" {
		return nil
	}
	out, err := h.repository.run(ctx, "for-each-ref", "--sort=taggerdate",
		"--format=%(*objectname)%00%(refname:lstrip=2)%00%(taggername)%00%(taggerdate:iso-strict)%00%(contents)%00", "refs/tags")
	order := strings.Count(h.commits, "\n")
	for fields := strings.Split(out, "\x00"); len(fields) >= 5; fields = fields[5:] {
		if id := strings.TrimSpace(fields[0]); id != "" && (h.whole || strings.Contains(h.commits, id)) {
			visit(&Commit{Commit: finding.Commit{ID: id, Author: fields[2], Date: fields[3]}, Tag: fields[1], Message: fields[4], Order: order})
			order++
		}
	}
	return err
}
