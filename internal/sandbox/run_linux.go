//go:build linux && (amd64 || arm64)

package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unicode"
)

// nobody is the user and group of a command that root starts. The kernel exempts root from
// the limit on processes, even without capabilities.
const nobody = 65534

// launcher runs last before the command. Its line on descriptor 3 tells a sandbox that failed
// from a command that failed.
const launcher = `test -r . -a -x . || { echo "the target is not readable by user $(id -u)"; exit 1; }
echo >&3 && exec "$@" 3>&-`

func run(ctx context.Context, command Command) (*Result, error) {
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, fmt.Errorf("%w: install the bubblewrap package (%w)", ErrUnavailable, err)
	}
	var p plan
	defer p.close()
	started, startedEnd := p.pipe()
	p.passed = append(p.passed, startedEnd)
	output, outputEnd := p.pipe()
	stdin := p.memoryFile(command.Stdin)
	p.isolate()
	p.mountSystem()
	p.mountScratch(command.Limits.Disk)
	p.mountTarget(command.Target)
	p.launch(command)
	if p.err != nil {
		return nil, p.err
	}

	limited, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer time.AfterFunc(command.Limits.Time, func() { stop(LimitTime) }).Stop()
	cmd := exec.CommandContext(limited, bwrap, p.args...)
	cmd.Env, cmd.SysProcAttr, cmd.ExtraFiles = []string{}, &p.attributes, p.passed
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, outputEnd, outputEnd
	// The group holds the sandbox's first process, whose death ends all the others.
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }

	// --die-with-parent follows the thread that started bwrap.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	err = cmd.Start()
	_, _ = startedEnd.Close(), outputEnd.Close()
	if err != nil {
		return nil, errors.Join(ctx.Err(), fmt.Errorf("%w: %w", ErrUnavailable, err))
	}
	go watchMemory(limited, cmd.Process.Pid, command.Limits.Memory, stop)

	text, readErr := io.ReadAll(io.LimitReader(output, command.Limits.Output+1))
	if int64(len(text)) > command.Limits.Output {
		text = bytes.TrimRightFunc(text[:command.Limits.Output], func(r rune) bool { return !unicode.IsSpace(r) })
		stop(LimitOutput)
	}
	_ = cmd.Wait() // ProcessState and the context's cause say how it ended
	if err := errors.Join(ctx.Err(), readErr); err != nil {
		return nil, err
	}
	if count, _ := started.Read(make([]byte, 1)); count == 0 {
		return nil, fmt.Errorf("%w: bubblewrap, util-linux and user namespaces are needed, and setting up gave %q",
			ErrUnavailable, bytes.TrimSpace(text))
	}
	result := &Result{Output: text, ExitCode: cmd.ProcessState.ExitCode()}
	if errors.As(context.Cause(limited), &result.Stopped) {
		result.ExitCode = -1
	}
	return result, nil
}

func (p *plan) isolate() {
	// A session of its own leaves the command no terminal to type into.
	p.attributes.Setsid = true
	p.add("--die-with-parent", "--unshare-ipc", "--unshare-pid", "--unshare-net", "--unshare-uts", "--unshare-cgroup-try")
	p.add("--hostname", "sandbox", "--cap-drop", "ALL", "--seccomp", p.pass(systemCallFilter()))
	p.add("--setenv", "PATH", "/usr/local/bin:/usr/bin:/bin:/usr/local/go/bin")
	p.add("--setenv", "HOME", ScratchDir, "--setenv", "LANG", "C.UTF-8")
	if os.Getuid() != 0 {
		p.add("--unshare-user")
		return
	}
	// bwrap's own user namespace holds one user. This one holds them all, so that root can
	// mount the target wherever it is, and then become nobody.
	p.add("--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID")
	p.attributes.Cloneflags = syscall.CLONE_NEWUSER
	p.attributes.UidMappings = p.sameIDs("/proc/self/uid_map")
	p.attributes.GidMappings = p.sameIDs("/proc/self/gid_map")
	p.attributes.GidMappingsEnableSetgroups = true
}

// sameIDs maps each id that this process can name to itself.
func (p *plan) sameIDs(mapFile string) []syscall.SysProcIDMap {
	text, err := os.ReadFile(mapFile)
	p.note(err)
	var ranges []syscall.SysProcIDMap
	for line := range strings.Lines(string(text)) {
		var first, outside, size int
		_, err := fmt.Sscan(line, &first, &outside, &size)
		p.note(err)
		ranges = append(ranges, syscall.SysProcIDMap{ContainerID: first, HostID: first, Size: size})
	}
	return ranges
}

func (p *plan) launch(command Command) {
	p.add("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", TargetDir, "--")
	if os.Getuid() == 0 {
		id := strconv.Itoa(nobody)
		p.add("setpriv", "--reuid", id, "--regid", id, "--clear-groups", "--inh-caps=-all", "--")
	}
	limits := command.Limits
	p.add("prlimit", "--core=0", "--nofile=1024",
		fmt.Sprint("--cpu=", int64(limits.Time.Seconds())+1),
		fmt.Sprint("--data=", limits.Memory),
		fmt.Sprint("--nproc=", limits.Processes),
		fmt.Sprint("--fsize=", limits.FileSize),
		"--", "sh", "-c", launcher, "sandbox")
	p.add(command.Args...)
}
