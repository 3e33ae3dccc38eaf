package database

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"secaudit/internal/cores"
	"secaudit/internal/deps/advisory"
	"secaudit/internal/deps/ecosystem"
	"secaudit/internal/target"
)

const maxRecordSize = 64 * target.MB

// Progress is told how far a step has come, from several goroutines. total is negative when it is not known.
type Progress func(step string, done, total int64)

// A Change says what an update or an import left in one ecosystem's database.
type Change struct {
	Ecosystem ecosystem.Ecosystem
	Info
	// Incremental is set when only the records that had changed were downloaded. Fetched counts them.
	Incremental bool
	Fetched     int
}

// A batch collects reduced records. It is safe for concurrent use.
type batch struct {
	mu      sync.Mutex
	entries map[ecosystem.Ecosystem][]entry
	// covered holds the ecosystems that some record names alone. One ecosystem's archive also has records that it shares
	// with others, and those few must not pass for the others' whole database.
	covered map[ecosystem.Ecosystem]bool
	// newest is the time of the latest record, and packed that of the latest file in an archive.
	newest, packed time.Time
}

func newBatch() *batch {
	return &batch{entries: map[ecosystem.Ecosystem][]entry{}, covered: map[ecosystem.Ecosystem]bool{}}
}

// add reads one record, and returns its id.
func (b *batch) add(r io.Reader) (id string, err error) {
	data, err := target.ReadAtMost(r, maxRecordSize)
	if err != nil {
		return "", err
	}
	record, err := advisory.ParseRecord([]byte(target.Decode(data)))
	if err != nil {
		return "", fmt.Errorf("not an OSV record: %w", err)
	}
	named := record.Ecosystems()
	reduced := map[ecosystem.Ecosystem][]entry{}
	for _, e := range named {
		if !slices.Contains(ecosystem.All(), e) {
			continue
		}
		reduced[e] = nil
		for key, a := range record.Reduce(advisory.NewOrder(e)) {
			line, err := newEntry(key, a)
			if err != nil {
				return "", err
			}
			reduced[e] = append(reduced[e], line)
		}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for e, lines := range reduced {
		b.entries[e] = append(b.entries[e], lines...)
		if len(named) == 1 {
			b.covered[e] = true
		}
	}
	b.newest = later(b.newest, record.Modified)
	return record.ID, nil
}

// later gives the later of two times. It passes over a b that is further in the future than a time zone explains, since
// one wrong date must not make a whole archive look new.
func later(a, b time.Time) time.Time {
	if b.After(a) && time.Until(b) < 24*time.Hour {
		return b
	}
	return a
}

func (b *batch) addArchive(ctx context.Context, name string, report func(done, total int64)) error {
	archive, err := zip.OpenReader(name)
	if err != nil {
		return err
	}
	defer archive.Close()
	files := slices.DeleteFunc(archive.File, func(file *zip.File) bool {
		return target.Extension(file.Name) != ".json" || strings.HasPrefix(path.Base(file.Name), ".")
	})
	for _, file := range files {
		b.packed = later(b.packed, file.Modified)
	}
	return inParallel(ctx, cores.Count(), len(files), report, func(_ context.Context, i int) error {
		content, err := files[i].Open()
		if err == nil {
			defer content.Close()
			_, err = b.add(content)
		}
		if err != nil {
			return fmt.Errorf("%q: %w", files[i].Name, err)
		}
		return nil
	})
}

// inParallel runs job for each number below count, and stops at the first error.
func inParallel(ctx context.Context, workers, count int, report func(done, total int64), job func(context.Context, int) error) error {
	var next, done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range workers {
		group.Go(func() error {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				if ctx.Err() != nil {
					return context.Cause(ctx)
				}
				if err := job(ctx, i); err != nil {
					return err
				}
				report(done.Add(1), int64(count))
			}
			return nil
		})
	}
	return group.Wait()
}

// Import replaces the database of each ecosystem that the archives cover. If one of them cannot be read, nothing changes.
func (f Folder) Import(ctx context.Context, archives []string, progress Progress) ([]Change, error) {
	entries, dated := map[ecosystem.Ecosystem][]entry{}, map[ecosystem.Ecosystem]time.Time{}
	for _, name := range archives {
		b := newBatch()
		err := b.addArchive(ctx, name, func(done, total int64) { progress("Reading "+name, done, total) })
		if err == nil && len(b.covered) == 0 {
			err = errors.New("it holds no advisories for a supported ecosystem")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for e := range b.covered {
			entries[e], dated[e] = append(entries[e], b.entries[e]...), later(dated[e], b.exported(name))
		}
	}
	var changes []Change
	for _, e := range slices.Sorted(maps.Keys(entries)) {
		slices.Sort(entries[e])
		info, err := f.write(e, header{Dated: dated[e].Unix()}, slices.Compact(entries[e]))
		if err != nil {
			return changes, err
		}
		changes = append(changes, Change{Ecosystem: e, Info: info})
	}
	return changes, nil
}

// exported is when an archive was made, by the times inside it. Copying a file resets its own time, so that counts only
// if the archive has no other.
func (b *batch) exported(name string) time.Time {
	const earliestRealYear = 2000
	latest := later(b.newest, b.packed)
	if info, err := os.Stat(name); err == nil && latest.Year() < earliestRealYear {
		return later(latest, info.ModTime())
	}
	return latest
}
