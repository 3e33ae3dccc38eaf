package scan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"secaudit/internal/cores"
	"secaudit/internal/finding"
	"secaudit/internal/normalise"
	"secaudit/internal/target"
)

// maxVersionSize is the size above which a version is streamed, and so searched whole.
const maxVersionSize = 16 * target.MB

// A version is a file's content as one commit wrote it.
type version struct {
	blob   string
	commit *target.Commit
}

// A timeline is the history of one path.
type timeline struct {
	examined
	// versions lists, oldest first, the contents that stood at this path before any other.
	versions []version
	// copies lists the contents that stood at another path first.
	copies []copied
	// leaks holds the first sighting of each secret, by its value.
	leaks map[string]*leak
	// suspect is set once a check has matched, even if only noise.
	suspect bool
}

type copied struct {
	version
	from *timeline
}

// A leak is one secret at one path.
type leak struct {
	normalise.Lead
	value  string
	commit *target.Commit
}

// A historySearch looks for secrets in every version of every file.
type historySearch struct {
	*scanner
	in        *input
	timelines map[string]*timeline
	gaps      []finding.Gap
	done      atomic.Int64
	total     int
}

// searchHistory reads each distinct blob once. Only a blob that moved is read again, and only if its new path could
// give another result.
func (s *scanner) searchHistory(ctx context.Context, in *input, exclude target.Exclusion) *analysis {
	h := &historySearch{scanner: s, in: in, timelines: map[string]*timeline{}}
	h.plan(ctx, exclude)
	sorted := slices.SortedFunc(maps.Values(h.timelines), func(a, b *timeline) int { return strings.Compare(a.path, b.path) })
	h.search(ctx, sorted)
	for _, t := range sorted {
		t.versions = nil
		for _, c := range t.copies {
			if c.from.suspect || c.from.searched() && path.Base(c.from.path) != path.Base(t.path) {
				t.versions = append(t.versions, c.version)
			}
		}
		h.total += len(t.versions)
	}
	h.search(ctx, sorted)
	return h.analysis(ctx, sorted)
}

// plan sorts the blobs by path, and searches the messages on the way.
func (h *historySearch) plan(ctx context.Context, exclude target.Exclusion) {
	first := map[string]*timeline{}
	excluded := map[finding.Gap]bool{}
	h.in.history.Walk(ctx, func(commit *target.Commit) {
		for _, entry := range commit.Written {
			if h.timelines[entry.Path] == nil {
				if !target.Under(h.in.names, entry.Path) {
					continue
				}
				if gap, out := exclude(entry.Path); out {
					excluded[gap] = true
					continue
				}
			}
			switch t, from := h.timeline(entry.Path), first[entry.Blob]; {
			case from == nil:
				first[entry.Blob], t.versions = t, append(t.versions, version{entry.Blob, commit})
			case from != t:
				t.copies = append(t.copies, copied{version{entry.Blob, commit}, from})
			}
		}
		if len(h.in.names) == 0 {
			h.searchMessage(ctx, commit)
		}
		commit.Written, commit.Message = nil, ""
	})
	h.total = len(first)
	h.gaps = slices.AppendSeq(slices.Clone(h.in.history.Gaps), maps.Keys(excluded))
}

func (h *historySearch) timeline(name string) *timeline {
	if h.timelines[name] == nil {
		h.timelines[name] = &timeline{examined: examined{path: h.secrets.MaskPath(name)}}
	}
	return h.timelines[name]
}

func (h *historySearch) searchMessage(ctx context.Context, commit *target.Commit) {
	name := "(commit message)"
	if commit.Tag != "" {
		name = "(tag message)"
	}
	file := target.NewFile(name, []byte(commit.Message))
	if result := h.secrets.Examine(ctx, file); len(result.Drafts) > 0 {
		h.record(h.timeline(name), commit, file, result)
	}
}

// search reads the versions of the timelines in batches, each through a git process of its own. Neighbouring paths
// stay together, since git stores them as differences from one another.
func (h *historySearch) search(ctx context.Context, timelines []*timeline) {
	const batchesPerCore, smallestBatch = 8, 200
	size := max(smallestBatch, (h.total-int(h.done.Load()))/(batchesPerCore*cores.Count()))
	var batches [][]*timeline
	filled := size
	for _, t := range timelines {
		if filled >= size {
			batches, filled = append(batches, nil), 0
		}
		batches[len(batches)-1], filled = append(batches[len(batches)-1], t), filled+len(t.versions)
	}
	inParallel(len(batches), func(i int, buffer *[]byte) { h.searchBatch(ctx, batches[i], buffer) })
}

func (h *historySearch) searchBatch(ctx context.Context, batch []*timeline, buffer *[]byte) {
	var ids []string
	for _, t := range batch {
		for _, v := range t.versions {
			ids = append(ids, v.blob)
		}
	}
	next, stop := iter.Pull2(h.in.repository.Blobs(ctx, ids))
	defer stop()
	for _, t := range batch {
		var seen seenLines
		for _, v := range t.versions {
			content, err, _ := next()
			if err == nil && ctx.Err() == nil {
				err = h.searchVersion(ctx, t, v, content, &seen, buffer)
			}
			if ctx.Err() != nil {
				t.skip(h.failure(ctx, ctx.Err()))
				break
			}
			if errors.Is(err, target.ErrMissing) {
				t.leaveOut(finding.Failed, "History is cut short: "+err.Error()+".")
			} else if err != nil {
				t.leaveOut(finding.Failed, fmt.Sprintf("In commit %.12s: %s", v.commit.ID, h.failure(ctx, err)))
			}
			h.progress(int(h.done.Add(1)), h.total)
		}
	}
}

func (h *historySearch) searchVersion(ctx context.Context, t *timeline, v version, content target.Content, seen *seenLines, buffer *[]byte) (err error) {
	defer containCrash(&err)
	body, err := t.start(content, buffer)
	if body == nil {
		return err
	}
	if target.ByteSize(content.Size) > maxVersionSize {
		return h.secrets.Stream(ctx, t.path, body.stream(), func(piece *target.File, result finding.Result) { h.record(t, v.commit, piece, result) })
	}
	data, err := body.all()
	if err != nil {
		return err
	}
	file := target.NewFile(t.path, data)
	// The new parts only say whether the file is worth a search: lines, masks and filters need all of it.
	if parts := seen.unseen(file.Text); len(parts) < len(file.Text) && !h.holdsNews(ctx, t, &target.File{Path: t.path, Text: parts}) {
		return nil
	}
	h.record(t, v.commit, file, h.secrets.Examine(ctx, file))
	return nil
}

func (h *historySearch) holdsNews(ctx context.Context, t *timeline, parts *target.File) bool {
	if parts.Text == "" {
		return false
	}
	return slices.ContainsFunc(h.sightings(t, parts, h.secrets.Examine(ctx, parts)), func(sighting *leak) bool {
		known := t.leaks[sighting.value]
		return known == nil || sighting.Severity.Rank() > known.Severity.Rank() || sighting.Comment != nil && known.Comment == nil
	})
}

// sightings grades the secrets of a text, and returns those that reach the threshold.
func (h *historySearch) sightings(t *timeline, file *target.File, result finding.Result) (found []*leak) {
	if len(result.Drafts) == 0 {
		return nil
	}
	t.suspect = true
	for _, lead := range h.secretLeads(h.source(file), result) {
		if h.normaliser.Reports(lead.Severity) {
			found = append(found, &leak{Lead: lead, value: strings.Clone(file.Text[lead.Span.Start:lead.Span.End])})
		}
	}
	return found
}

// record keeps the earliest sighting of each secret. A suppression beside any sighting covers them all.
func (h *historySearch) record(t *timeline, commit *target.Commit, file *target.File, result finding.Result) {
	t.gaps = append(t.gaps, result.Gaps...)
	for _, sighting := range h.sightings(t, file, result) {
		key := sighting.value
		sighting.commit = commit
		kept, other := sighting, t.leaks[key]
		if other != nil && cmp.Or(kept.Severity.Rank()-other.Severity.Rank(), other.commit.Order-commit.Order) <= 0 {
			kept, other = other, kept
		}
		if other != nil && other.Comment != nil {
			kept.Comment, kept.Status, kept.StatusReason = other.Comment, other.Status, other.StatusReason
		}
		if t.leaks == nil {
			t.leaks = map[string]*leak{}
		}
		t.leaks[key] = kept
	}
}

// analysis gives one lead for each secret and path, and none for a path to which the secret came by a rename.
func (h *historySearch) analysis(ctx context.Context, sorted []*timeline) *analysis {
	a := &analysis{gaps: h.gaps, ran: map[string]bool{}}
	inTree := h.stillInTree(context.WithoutCancel(ctx), sorted)
	for _, t := range sorted {
		t.read = t.read || slices.ContainsFunc(t.copies, func(c copied) bool { return c.from.read })
		a.files, a.gaps = append(a.files, &t.examined), append(a.gaps, t.gaps...)
		oldestFirst := slices.SortedFunc(maps.Values(t.leaks), func(a, b *leak) int {
			return cmp.Or(a.commit.Order-b.commit.Order, a.Location.Line-b.Location.Line, a.Location.Column-b.Location.Column)
		})
		for _, found := range oldestFirst {
			key := found.value
			if slices.ContainsFunc(found.commit.Deleted, func(name string) bool {
				from := h.timelines[name]
				return from != nil && from.leaks[key] != nil && from.leaks[key].commit.Order < found.commit.Order &&
					from.leaks[key].Severity.Rank() >= found.Severity.Rank()
			}) {
				continue
			}
			commit := found.commit.Commit
			commit.Author, commit.InTree = h.secrets.Mask(commit.Author), inTree[key]
			if found.Commit = &commit; found.commit.Tag != "" {
				found.Evidence = append(found.Evidence, "It stands in the message of the tag "+h.secrets.Mask(found.commit.Tag)+".")
			}
			a.leads = append(a.leads, found.Lead)
		}
	}
	for _, c := range h.secrets.Checks() {
		a.ran[c.ID] = true
	}
	return a
}

// stillInTree says which secrets HEAD holds, at any path at which they were ever seen.
func (h *historySearch) stillInTree(ctx context.Context, timelines []*timeline) map[string]bool {
	head := sync.OnceValues(func() (*target.Snapshot, error) {
		snapshot, err := h.in.repository.Revision(ctx, "HEAD")
		if err != nil {
			return nil, err
		}
		return snapshot.Masked(h.secrets.MaskPath), nil
	})
	inTree := map[string]bool{}
	for _, t := range timelines {
		if len(t.leaks) == 0 {
			continue
		}
		snapshot, err := head()
		if err != nil {
			break // HEAD names no commit, so the tree is empty
		}
		entry, found := snapshot.Find(t.path)
		if !found {
			continue
		}
		content, err := snapshot.Open(entry)
		if err == nil {
			err = h.noteSecrets(ctx, t.path, content, inTree)
			_ = content.Close()
		}
		if err != nil {
			t.leaveOut(finding.Partial, "Whether HEAD still holds its secrets is unknown: "+err.Error()+".")
		}
	}
	return inTree
}

// noteSecrets adds the values of a file's secrets to a set.
func (h *historySearch) noteSecrets(ctx context.Context, name string, content target.Content, values map[string]bool) error {
	body, err := (&examined{path: name}).start(content, new([]byte))
	if body == nil {
		return err
	}
	return h.secrets.Stream(ctx, name, body.stream(), func(piece *target.File, result finding.Result) {
		for _, draft := range result.Drafts {
			values[strings.Clone(piece.Text[draft.Span.Start:draft.Span.End])] = true
		}
	})
}
