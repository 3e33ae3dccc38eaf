package target

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"secaudit/internal/cores"
	"secaudit/internal/finding"
)

// Folder lists the regular files under root, or under the given names inside it. It follows no link, and leaves out
// what git ignores and does not track. A file that is named is listed whether or not git ignores it. exclude may be nil.
func Folder(ctx context.Context, root string, names []string, exclude Exclusion) *Snapshot {
	if len(names) == 0 {
		names = []string{"."}
	}
	return (&walker{ctx: ctx, root: root, exclude: exclude}).walk(names, nil)
}

// Named lists those of the files and folders that exist under root, whether or not git ignores them.
func Named(ctx context.Context, root string, names ...string) *Snapshot {
	w := &walker{ctx: ctx, root: root}
	return w.walk(slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, err := os.Lstat(w.native(name))
		return errors.Is(err, fs.ErrNotExist)
	}), map[string]bool{})
}

func (w *walker) walk(names []string, ignored map[string]bool) *Snapshot {
	w.group.SetLimit(cores.Count())
	for _, name := range names {
		if name == "." {
			w.enter(name, ignored)
			continue
		}
		switch name, info, err := w.reach(name); {
		case err != nil:
			w.leaveOut(finding.Failed, name, "Could not be read: "+cause(err).Error()+".")
		case info.IsDir():
			w.enter(name, ignored)
		default:
			w.add(name, info)
		}
	}
	_ = w.group.Wait() // the walk turns its errors into gaps
	return newSnapshot(w.entries, w.gaps, func(entry Entry) (Content, error) { return openListed(w.native(entry.Path), entry) })
}

// reach goes down to a name, and stops short at a folder on the way that is a link.
func (w *walker) reach(name string) (reached string, info fs.FileInfo, err error) {
	for part := range strings.SplitSeq(name, "/") {
		reached = path.Join(reached, part)
		if info, err = os.Lstat(w.native(reached)); err != nil || !info.IsDir() {
			break
		}
	}
	return reached, info, err
}

type walker struct {
	ctx     context.Context
	root    string
	exclude Exclusion
	group   errgroup.Group

	mu      sync.Mutex
	entries []Entry
	gaps    []finding.Gap
}

func (w *walker) native(name string) string { return nativePath(w.root, name) }

func (w *walker) leaveOut(kind finding.GapKind, name, reason string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.gaps = append(w.gaps, finding.Gap{Kind: kind, Path: name, Reason: reason})
}

func (w *walker) excluded(name string) bool {
	if w.exclude == nil {
		return false
	}
	gap, excluded := w.exclude(name)
	if excluded {
		w.leaveOut(gap.Kind, gap.Path, gap.Reason)
	}
	return excluded
}

func (w *walker) add(name string, info fs.FileInfo) {
	switch {
	case w.excluded(name):
	case info.Mode()&fs.ModeSymlink != 0:
		w.leaveOut(finding.Excluded, name, linkReason)
	case !info.Mode().IsRegular():
		w.leaveOut(finding.Excluded, name, "Not a regular file.")
	default:
		w.mu.Lock()
		defer w.mu.Unlock()
		w.entries = append(w.entries, Entry{Path: name, Size: info.Size(), info: info})
	}
}

const linkReason = "A symbolic link, which is never followed."

// enter lists one folder. ignored holds the paths that git ignores, and is nil until git has been asked.
func (w *walker) enter(dir string, ignored map[string]bool) {
	if dir != "." && w.excluded(dir+"/") {
		return
	}
	children, err := os.ReadDir(w.native(dir))
	if err == nil {
		err = context.Cause(w.ctx)
	}
	if err != nil {
		w.leaveOut(finding.Failed, dir+"/", "The folder could not be listed: "+cause(err).Error()+".")
		return
	}
	if ignored == nil || holdsRepository(children) {
		ignored = w.ignoredUnder(dir)
	}
	for _, child := range children {
		name := path.Join(dir, child.Name())
		switch {
		case child.Name() == ".git":
		case child.IsDir() && ignored[name]:
			w.leaveOut(finding.Excluded, name+"/", ignoredReason)
		case ignored[name]:
			w.leaveOut(finding.Excluded, name, ignoredReason)
		case child.IsDir():
			if !w.group.TryGo(func() error { w.enter(name, ignored); return nil }) {
				w.enter(name, ignored)
			}
		default:
			if info, err := child.Info(); err != nil {
				w.leaveOut(finding.Failed, name, "Could not be read: "+cause(err).Error()+".")
			} else {
				w.add(name, info)
			}
		}
	}
}

const ignoredReason = "Ignored by git and not tracked."

func holdsRepository(children []fs.DirEntry) bool {
	return slices.ContainsFunc(children, func(child fs.DirEntry) bool { return child.Name() == ".git" })
}

// ignoredUnder asks git what it ignores in a folder. Without an answer, every file is scanned.
func (w *walker) ignoredUnder(dir string) map[string]bool {
	ignored := map[string]bool{}
	repository, err := FindRepository(w.native(dir))
	if err != nil {
		return ignored
	}
	// Git waits for ever on a .gitignore that is a named pipe.
	ctx, cancel := context.WithTimeout(w.ctx, 10*time.Second)
	defer cancel()
	names, err := repository.ignored(ctx)
	if err != nil {
		w.leaveOut(finding.Partial, dir+"/", "Files that git ignores were scanned too: "+err.Error()+".")
	}
	for _, name := range names {
		ignored[path.Join(dir, name)] = true
	}
	return ignored
}

// cause strips the path from an error of the file system, since a document must not depend on the checkout path.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// errChanged says that a file was written to or replaced between being listed and being read.
var errChanged = errors.New("it changed during the scan")

// openListed opens only the very file that was listed, so that nothing put in its place can lead out of the root.
func openListed(native string, entry Entry) (Content, error) {
	file, err := os.OpenFile(native, os.O_RDONLY|syscall.O_NONBLOCK|noFollow, 0)
	if err != nil {
		return Content{}, cause(err)
	}
	if now, err := file.Stat(); err != nil || !os.SameFile(now, entry.info) || !now.ModTime().Equal(entry.info.ModTime()) {
		_ = file.Close()
		return Content{}, errChanged
	}
	return Content{&listedFile{file: file, left: entry.Size}, entry.Size}, nil
}

// A listedFile fails if it turns out longer or shorter than it was listed.
type listedFile struct {
	file *os.File
	left int64
}

func (f *listedFile) Read(p []byte) (int, error) {
	n, err := f.file.Read(p)
	f.left -= int64(n)
	switch {
	case f.left < 0, f.left > 0 && err == io.EOF:
		return n, errChanged
	case f.left == 0 && n < len(p):
		return n, io.EOF // a short read shows the end without another system call
	}
	return n, cause(err)
}

func (f *listedFile) Close() error { return f.file.Close() }

// Modified is when the file was last written. It is zero unless the snapshot is of a folder.
func (e Entry) Modified() time.Time {
	if e.info == nil {
		return time.Time{}
	}
	return e.info.ModTime()
}
