//go:build linux && (amd64 || arm64)

package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// A plan gathers what bwrap is started with. It keeps the first error, after which it must not be run.
type plan struct {
	args       []string
	attributes syscall.SysProcAttr
	passed     []*os.File // descriptors 3 and up
	opened     []*os.File
	err        error
}

func (p *plan) add(args ...string) { p.args = append(p.args, args...) }

func (p *plan) note(err error) {
	if p.err == nil {
		p.err = err
	}
}

func (p *plan) close() {
	for _, file := range p.opened {
		_ = file.Close()
	}
}

func (p *plan) pipe() (r, w *os.File) {
	r, w, err := os.Pipe()
	p.note(err)
	p.note(w.Chmod(0o622)) // so that another user can open it again as /dev/stdout
	p.opened = append(p.opened, r, w)
	return r, w
}

func (p *plan) memoryFile(data []byte) *os.File {
	descriptor, err := unix.MemfdCreate("sandbox", unix.MFD_CLOEXEC)
	p.note(err)
	file := os.NewFile(uintptr(descriptor), "sandbox")
	p.opened = append(p.opened, file)
	_, err = file.WriteAt(data, 0)
	p.note(err)
	return file
}

// pass returns the number of a descriptor from which bwrap can read data.
func (p *plan) pass(data []byte) string {
	p.passed = append(p.passed, p.memoryFile(data))
	return strconv.Itoa(2 + len(p.passed))
}

// mountSystem shows the tools, and of /etc only what they need to start.
func (p *plan) mountSystem() {
	p.add("--proc", "/proc", "--dev", "/dev", "--perms", "0755", "--dir", "/etc")
	for _, pattern := range []string{
		"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64",
		"/etc/alternatives", "/etc/ld.so.cache", "/etc/java*", "/etc/php", "/etc/mime.types",
	} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			p.add("--ro-bind-try", path, path)
			if home := realHome(); within(path, home) {
				p.add("--tmpfs", home, "--remount-ro", home)
			}
		}
	}
	user := os.Getuid()
	if user == 0 {
		user = nobody
	}
	p.file("/etc/hosts", []byte("127.0.0.1 localhost sandbox\n::1 localhost\n"))
	p.file("/etc/passwd", fmt.Appendf(nil, "sandbox:x:%d:%[1]d::%s:/bin/sh\n", user, ScratchDir))
}

func (p *plan) file(path string, data []byte) {
	p.add("--perms", "0644", "--file", p.pass(data), path)
}

func (p *plan) mountScratch(size int64) {
	for _, dir := range []string{ScratchDir, "/tmp", "/dev/shm"} {
		p.add("--size", strconv.FormatInt(size, 10), "--perms", "0777", "--tmpfs", dir)
	}
}

// mountTarget covers the target's sockets and named pipes, since a read-only mount does not
// stop a command from talking through them.
func (p *plan) mountTarget(target string) {
	root, err := filepath.Abs(target)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err == nil && within(root, realHome()) {
		err = errors.New("it holds the home folder, which a proof must not see")
	}
	if err != nil {
		p.note(fmt.Errorf("cannot use %s as the sandbox's target: %w", target, err))
		return
	}
	p.add("--ro-bind", root, TargetDir)
	p.note(fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		inside := filepath.Join(TargetDir, path)
		switch {
		case err != nil && path == ".":
			return fmt.Errorf("cannot use %s as the sandbox's target: %w", target, err)
		case err != nil:
			p.add("--tmpfs", inside, "--remount-ro", inside)
		case entry.Type()&(fs.ModeSocket|fs.ModeNamedPipe) != 0:
			p.add("--ro-bind", os.DevNull, inside)
		}
		return nil
	}))
}

// realHome returns the home folder without links, or "" if there is none.
func realHome() string {
	home, err := filepath.EvalSymlinks(os.Getenv("HOME"))
	if err != nil || !filepath.IsAbs(home) {
		return ""
	}
	return home
}

func within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}
