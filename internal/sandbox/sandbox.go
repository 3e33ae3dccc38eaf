// Package sandbox runs an untrusted command under bubblewrap: with no network but a loopback of
// its own, none of the caller's environment or home, the target and the system's tools read-only,
// a scratch folder that ends with it, and limits. Where that cannot be had, nothing runs.
package sandbox

import (
	"cmp"
	"context"
	"errors"
	"time"
)

// The folders that a command sees.
const (
	TargetDir  = "/target"  // read-only, and the working folder
	ScratchDir = "/scratch" // writable, and HOME
)

// ErrUnavailable is wrapped by the error for a sandbox that could not be set up.
var ErrUnavailable = errors.New("no working sandbox, so nothing was run")

// A Command is a program to run against a target.
type Command struct {
	Args   []string
	Target string // the folder shown at TargetDir
	Stdin  []byte
	Limits Limits
}

// Limits bound a command. Sizes are in bytes, and a field left at zero takes its default.
type Limits struct {
	Time      time.Duration // on the clock; 60 s
	Memory    int64         // the data of each process, and the resident total of all; 2 GiB
	Processes int           // threads count too; 256
	FileSize  int64         // 64 MiB
	Disk      int64         // each of ScratchDir, /tmp and /dev/shm; 256 MiB
	Output    int64         // 64 KiB
}

func (l Limits) withDefaults() Limits {
	return Limits{
		Time:      cmp.Or(max(l.Time, 0), time.Minute),
		Memory:    cmp.Or(max(l.Memory, 0), 2<<30),
		Processes: cmp.Or(max(l.Processes, 0), 256),
		FileSize:  cmp.Or(max(l.FileSize, 0), 64<<20),
		Disk:      cmp.Or(max(l.Disk, 0), 256<<20),
		Output:    cmp.Or(max(l.Output, 0), 64<<10),
	}
}

// A Limit names a limit at which the whole sandbox is stopped. The others make a system call
// fail, which the command reports in its own way.
type Limit string

// The limits that stop a command.
const (
	LimitTime   Limit = "time"
	LimitMemory Limit = "memory"
	LimitOutput Limit = "output"
)

func (l Limit) Error() string { return "stopped at the " + string(l) + " limit" }

// A Result is what a command did.
type Result struct {
	// Output is standard output and standard error together. It is not masked. Output that was
	// cut ends at white space, so that no half of a secret escapes the caller's masking.
	Output   []byte
	ExitCode int   // 128 plus the signal for a command that a signal ended; -1 if it was stopped
	Stopped  Limit // empty if the command ended by itself
}

// Run runs the command, and ends every process that it started. A command that fails or meets
// a limit gives a Result, not an error.
func Run(ctx context.Context, command Command) (*Result, error) {
	if len(command.Args) == 0 || command.Target == "" {
		return nil, errors.New("the sandbox needs a command and a target folder")
	}
	command.Limits = command.Limits.withDefaults()
	return run(ctx, command)
}

// Check returns nil if commands can run against the target, and otherwise says why not.
func Check(ctx context.Context, target string) error {
	_, err := Run(ctx, Command{Args: []string{"true"}, Target: target})
	return err
}
