package target

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Repository is the git repository that holds a target.
type Repository struct {
	// Prefix is the target's folder relative to the root of the repository, ending in "/", or empty.
	Prefix string

	dir string
	// top is the root of the work tree. A bare repository has none.
	top   string
	blobs blobReaders
}

// FindRepository finds the repository that holds a folder, without starting git.
func FindRepository(dir string) (*Repository, error) {
	resolved, err := filepath.Abs(dir)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	if err != nil {
		return nil, err
	}
	holds := func(dir, name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	}
	prefix := ""
	for top := resolved; ; top = filepath.Dir(top) {
		if holds(top, ".git") {
			return &Repository{Prefix: prefix, dir: resolved, top: top}, nil
		}
		if filepath.Dir(top) == top {
			break
		}
		prefix = filepath.Base(top) + "/" + prefix
	}
	if holds(resolved, "HEAD") && holds(resolved, "objects") && holds(resolved, "refs") {
		return &Repository{dir: resolved}, nil
	}
	return nil, fmt.Errorf("%s is not in a git repository", dir)
}

// Bare reports whether the repository has no work tree.
func (r *Repository) Bare() bool { return r.top == "" }

// command prepares a call to git in which nothing that the repository's own settings name can run, and nothing is
// fetched or written. Callers use only plumbing commands that apply no filter to the work tree.
func (r *Repository) command(ctx context.Context, args ...string) *exec.Cmd {
	fixed := []string{
		"--no-pager", "--no-optional-locks", "--no-replace-objects", "--literal-pathspecs",
		"-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull, "-c", "core.alternateRefsCommand=",
		"-c", "log.showSignature=false", "-c", "core.untrackedCache=false",
		// The defaults map whole packs and cache 96 MB in each process.
		"-c", "core.packedGitWindowSize=32m", "-c", "core.packedGitLimit=128m", "-c", "core.deltaBaseCacheLimit=64m",
	}
	if r.top != "" {
		fixed = append(fixed, "--work-tree="+r.top)
	}
	cmd := exec.CommandContext(ctx, "git", append(fixed, args...)...)
	cmd.Dir = r.dir
	cmd.WaitDelay = time.Second
	// A hook is given variables that would point git at the hook's repository, whatever the target.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_COMMON_DIR"
	})
	cmd.Env = append(cmd.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_TERMINAL_PROMPT=0", "GIT_FLUSH=0", "LC_ALL=C")
	return cmd
}

// run calls git and returns what it printed.
func (r *Repository) run(ctx context.Context, args ...string) (string, error) {
	return r.runWith(ctx, "", args...)
}

func (r *Repository) runWith(ctx context.Context, input string, args ...string) (string, error) {
	var stdout strings.Builder
	var stderr bytes.Buffer
	cmd := r.command(ctx, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	if err := cmd.Run(); err != nil {
		return stdout.String(), gitError(ctx, err, &stderr)
	}
	return stdout.String(), nil
}

func gitError(ctx context.Context, err error, stderr *bytes.Buffer) error {
	if ctx.Err() != nil {
		return fmt.Errorf("git did not finish: %w", context.Cause(ctx))
	}
	if errors.Is(err, exec.ErrNotFound) {
		return errors.New("the git program is not installed")
	}
	said := stderr.String()
	if _, fatal, found := strings.Cut(said, "fatal: "); found {
		said = fatal
	}
	if said, _, _ = strings.Cut(strings.TrimSpace(said), "\n"); said != "" {
		return errors.New("git: " + said)
	}
	return fmt.Errorf("git: %w", err)
}

// ignored lists the files and whole folders that git ignores and does not track.
func (r *Repository) ignored(ctx context.Context) ([]string, error) {
	if r.top == "" {
		return nil, nil
	}
	out, err := r.run(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	return records(out), err
}

func records(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}

var errUnknownRevision = errors.New("unknown revision")

// saidNothing reports whether git answered "no" by its exit code, as opposed to failing with a message.
func saidNothing(err error) bool {
	_, silent := errors.AsType[*exec.ExitError](err)
	return silent
}

// unborn reports whether the current branch has no commit yet.
func (r *Repository) unborn(ctx context.Context) bool {
	_, err := r.resolve(ctx, "HEAD")
	return errors.Is(err, errUnknownRevision)
}
