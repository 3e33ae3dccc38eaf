// Package cli turns flags into calls and results into exit codes. It holds no logic of its own.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"secaudit/internal/check"
	"secaudit/internal/cores"
	"secaudit/internal/escape"
	"secaudit/internal/scan"
	"secaudit/internal/secrets"
)

// An exitCode ends a command whose result is already printed.
type exitCode int

const (
	exitFindings   exitCode = 1
	exitError      exitCode = 2
	exitIncomplete exitCode = 3
)

func (c exitCode) Error() string { return "exit " + strconv.Itoa(int(c)) }

// Main runs the command line of this process and returns its exit code.
func Main() int {
	paceCollector()
	cores.SpareOne()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	// A closed pipe then gives an error to report, where it would end the process in silence.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	err := newRoot().ExecuteContext(ctx)
	var code exitCode
	if err != nil && !errors.As(err, &code) {
		printError(os.Stderr, err)
		code = exitError
	}
	return int(code)
}

// printError masks and escapes an error, which may quote the target.
func printError(w io.Writer, err error) {
	fmt.Fprintln(w, "secaudit:", escape.Block(secrets.New(check.BuiltIn()).Mask(err.Error())))
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "secaudit",
		Short: "Audit a repository for security flaws",
		Long: `Audit a repository for security flaws. "scan" works offline, and finds secrets, vulnerable dependencies, unsafe
configuration and flaws in code. "audit" has a coding agent or a model judge what a scanner cannot.`,
		Example: `  secaudit scan                      # scan the working directory
  secaudit scan --diff origin/main   # fail only on what a branch adds
  secaudit checks list               # see what is looked for`,
		Version:       fmt.Sprintf("%s (%s, %s/%s)", scan.Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetVersionTemplate("secaudit {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlagError)
	root.AddCommand(
		newScan(), newReport(), newValidate(), newTriage(), newRoutes(), newContext(),
		newChecks(), newDB(), newKnowledge(), newSkill(), newAudit(), newComment(),
	)
	for _, cmd := range root.Commands() {
		if cmd.HasSubCommands() && !cmd.Runnable() {
			cmd.RunE = needSubcommand
		}
	}
	completePaths(root)
	return root
}

func explainFlagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		return check.OneOf("flag", "--"+unknown.GetSpecifiedName(), names)
	}
	return fmt.Errorf("%w\nSee %s --help", err, cmd.CommandPath())
}

// needSubcommand makes a mistyped subcommand an error, where cobra would print the help and exit with 0.
func needSubcommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return cmd.Help()
	}
	var names []string
	for _, sub := range cmd.Commands() {
		names = append(names, sub.Name())
	}
	return check.OneOf(cmd.Name()+" command", args[0], names)
}
