package scan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"secaudit/internal/cores"
	"secaudit/internal/target"
)

// grace is how long work that is under way may go on after the timeout or an interruption.
const grace = 2 * time.Second

// execute examines the files of a snapshot in parallel, and notes which are the same in base, which may be nil.
// It returns one result for each entry, in the entries' order, even when ctx ends first. With whole set, no other files
// will join them, so that the analysis across files can begin.
func (s *scanner) execute(ctx context.Context, snapshot, base *target.Snapshot, whole bool) []*examined {
	entries := snapshot.Entries
	order := s.schedule(entries)
	var early *headStart
	if whole {
		early = s.headStart(entries, order)
	}
	finished := make([]atomic.Pointer[examined], len(entries))
	var done atomic.Int64
	await(ctx, func() {
		inParallel(len(order), func(i int, buffer *[]byte) {
			if ctx.Err() != nil {
				return
			}
			var earlier target.Entry
			if base != nil {
				earlier, _ = base.Find(entries[order[i]].Path)
			}
			finished[order[i]].Store(s.examine(ctx, snapshot, entries[order[i]], earlier.Blob, buffer))
			s.progress(int(done.Add(1)), len(order))
			if early != nil && ctx.Err() == nil {
				early.examined(ctx, order[i], finished)
			}
		})
	})

	scheduled := make([]bool, len(entries))
	for _, i := range order {
		scheduled[i] = true
	}
	results := make([]*examined, len(entries))
	for i := range results {
		if results[i] = finished[i].Load(); results[i] != nil {
			continue
		}
		results[i] = &examined{path: entries[i].Path}
		if scheduled[i] {
			results[i].skip("Not examined: " + context.Cause(ctx).Error() + ".")
		} else {
			results[i].skip(fmt.Sprintf("Not examined: --max-files keeps only the %d most recently changed files.", len(order)))
		}
	}
	return results
}

// schedule returns the indexes of the entries to examine. The largest come first, so that no core is left alone with
// a large file at the end.
func (s *scanner) schedule(entries []target.Entry) []int {
	order := make([]int, len(entries))
	for i := range order {
		order[i] = i
	}
	if limit := s.settings.MaxFiles; limit > 0 && limit < len(order) {
		slices.SortStableFunc(order, func(a, b int) int { return entries[b].Modified().Compare(entries[a].Modified()) })
		order = order[:limit]
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(entries[b].Size, entries[a].Size) })
	return order
}

// inParallel calls work with each number below n, in rising order, on every core. Each core has a buffer of its own.
func inParallel(n int, work func(i int, buffer *[]byte)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(cores.Count(), n) {
		workers.Go(func() {
			var buffer []byte
			for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
				work(int(i), &buffer)
			}
		})
	}
	workers.Wait()
}

// await runs work, and gives up on it if it outlasts ctx by more than the grace. It reports whether work finished.
func await(ctx context.Context, work func()) bool {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	select {
	case <-done:
		return true
	case <-ctx.Done():
	}
	select {
	case <-done:
		return true
	case <-time.After(grace):
		return false
	}
}
