//go:build linux && (amd64 || arm64)

package sandbox

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// TestMain lets the test binary serve as the proof, for steps that a shell lacks.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) != "proof" {
		os.Exit(m.Run())
	}
	var err error
	switch os.Args[1] {
	case "dial":
		_, err = net.Dial(os.Args[2], os.Args[3])
	case "serve":
		var listener net.Listener
		if listener, err = net.Listen("tcp", "localhost:0"); err == nil {
			_, err = net.Dial("tcp", listener.Addr().String())
		}
	case "reserve":
		_, err = unix.Mmap(-1, 0, 1<<30, unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	case "hold":
		memory, _ := unix.Mmap(-1, 0, 100<<20, unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_SHARED)
		for i := 0; i < len(memory); i += 4096 {
			memory[i] = 1
		}
		time.Sleep(time.Minute)
	case "memfd":
		_, err = unix.MemfdCreate("proof", 0)
	}
	fmt.Println("error:", err)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
}

// newTarget skips the test on a machine that cannot run bubblewrap at all.
func newTarget(t *testing.T) string {
	t.Helper()
	if err := exec.Command("bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true").Run(); err != nil {
		t.Skip("bubblewrap does not work here:", err)
	}
	target := t.TempDir()
	write(t, filepath.Join(target, "app.txt"), "source\n")
	return target
}

func script(t *testing.T, target, text string, limits Limits) *Result {
	t.Helper()
	command := Command{Args: []string{"sh", "-c", text}, Target: target, Limits: limits, Stdin: []byte("input\n")}
	if strings.Contains(text, "./proof") {
		write(t, filepath.Join(target, "proof"), string(must(os.ReadFile(must(os.Executable())))))
	}
	result, err := Run(t.Context(), command)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func expect(t *testing.T, result *Result, want string) {
	t.Helper()
	if !strings.Contains(string(result.Output), want) {
		t.Errorf("got %q (exit %d, stopped at %q), want %q", result.Output, result.ExitCode, string(result.Stopped), want)
	}
}

func TestProofRuns(t *testing.T) {
	result := script(t, newTarget(t), "cat app.txt - >~/copy; cat ~/copy >/dev/stderr; ./proof serve; exit 7", Limits{})
	expect(t, result, "source\ninput\nerror: <nil>\n")
	if result.ExitCode != 7 || result.Stopped != "" {
		t.Errorf("got %+v", result)
	}
}

func TestNoServerOutsideIsReached(t *testing.T) {
	target := newTarget(t)
	t.Chdir(target)
	for _, server := range [][2]string{{"tcp", "127.0.0.1:0"}, {"unix", "app.sock"}, {"unix", fmt.Sprint("@sandbox-test-", os.Getpid())}} {
		listener := must(net.Listen(server[0], server[1]))
		t.Cleanup(func() { _ = listener.Close() })
		_ = must(net.Dial(server[0], listener.Addr().String())).Close()
		if server[1] == "app.sock" {
			_ = os.Chmod(server[1], 0o777)
		}
		expect(t, script(t, target, fmt.Sprint("./proof dial ", server[0], " ", listener.Addr()), Limits{}), "error: dial")
	}
}

func TestHomeAndEnvironmentAreHidden(t *testing.T) {
	target, home := newTarget(t), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("DIARY", "private words")
	write(t, filepath.Join(home, "diary"), "private words")
	if err := os.Symlink(filepath.Join(home, "diary"), filepath.Join(target, "link")); err != nil {
		t.Fatal(err)
	}
	result := script(t, target, "cat link ~/diary /proc/[0-9]*/environ; env; ls "+home, Limits{})
	expect(t, result, "HOME=/scratch")
	expect(t, result, "': No such file")
	if strings.Contains(string(result.Output), "private words") {
		t.Errorf("got %q", result.Output)
	}
	if err := Check(t.Context(), filepath.Dir(home)); err == nil || !strings.Contains(err.Error(), "home folder") {
		t.Errorf("a target that holds the home folder gave %v", err)
	}
}

func TestOnlyScratchIsWritable(t *testing.T) {
	target := newTarget(t)
	for _, path := range []string{target, filepath.Join(target, "app.txt")} {
		if err := os.Chmod(path, 0o777); err != nil {
			t.Fatal(err)
		}
	}
	expect(t, script(t, target, "for f in app.txt new /new /dev/new /tmp/new ~/new; do (echo x >$f) 2>/dev/null && echo $f; done | xargs echo wrote", Limits{}),
		"wrote /tmp/new /scratch/new\n")
	if text := must(os.ReadFile(filepath.Join(target, "app.txt"))); string(text) != "source\n" {
		t.Errorf("the target now holds %q", text)
	}
}

func TestLimits(t *testing.T) {
	target := newTarget(t)
	for name, test := range map[string]struct {
		script  string
		limits  Limits
		want    string
		stopped Limit
	}{
		"time":            {"exec >&- 2>&-; sleep 60", Limits{Time: time.Second}, "", LimitTime},
		"output":          {"yes word", Limits{Output: 12}, "word\nword\n", LimitOutput},
		"one's memory":    {"./proof reserve", Limits{Memory: 512 << 20}, "cannot allocate memory", ""},
		"all memory":      {"for i in 1 2 3; do ./proof hold & done; wait", Limits{Memory: 256 << 20}, "", LimitMemory},
		"unowned memory":  {"./proof memfd", Limits{}, "not implemented", ""},
		"processes":       {"for i in $(seq 30); do sleep 1 & done", Limits{Processes: 10}, "fork", ""},
		"file size":       {"head -c 9000 /dev/zero >~/f; wc -c <~/f", Limits{FileSize: 4096}, "4096\n", ""},
		"disk":            {"for i in 1 2 3; do head -c 500000 /dev/zero >~/$i; done", Limits{Disk: 1 << 20}, "No space left", ""},
		"no capabilities": {"grep CapPrm /proc/self/status", Limits{}, "0000000000000000", ""},
	} {
		t.Run(name, func(t *testing.T) {
			result := script(t, target, test.script, test.limits)
			expect(t, result, test.want)
			if result.Stopped != test.stopped || result.Stopped == LimitOutput && string(result.Output) != test.want {
				t.Errorf("stopped at %q with %q", string(result.Stopped), result.Output)
			}
		})
	}
}

func TestNothingOutlivesTheCommand(t *testing.T) {
	target := newTarget(t)
	// The daemon holds a lock on a file of the target for as long as it lives.
	const daemon = "exec 9<app.txt; flock 9; setsid sleep 600 >&- 2>&- & echo locked; "
	for _, end := range []string{"exit", "sleep 600"} {
		expect(t, script(t, target, daemon+end, Limits{Time: time.Second}), "locked")
		if err := exec.Command("flock", "--wait", "20", filepath.Join(target, "app.txt"), "true").Run(); err != nil {
			t.Errorf("the daemon outlived %q: %v", end, err)
		}
	}
}

func TestCancelling(t *testing.T) {
	target := newTarget(t)
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := Run(ctx, Command{Args: []string{"sleep", "600"}, Target: target}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestNothingRunsWithoutASandbox(t *testing.T) {
	tools, target := t.TempDir(), t.TempDir()
	t.Setenv("PATH", tools)
	marker := filepath.Join(target, "ran")
	refused := func() {
		t.Helper()
		_, err := Run(t.Context(), Command{Args: []string{"/bin/sh", "-c", ": >" + marker}, Target: target})
		if _, missing := os.Stat(marker); !errors.Is(err, ErrUnavailable) || missing == nil {
			t.Errorf("got %v, and the marker gave %v", err, missing)
		}
	}
	refused()
	write(t, filepath.Join(tools, "bwrap"), "#!/bin/sh\necho no namespaces >&2; exit 1\n")
	refused()
}
