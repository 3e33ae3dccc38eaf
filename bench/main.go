// Command bench builds secaudit and prints, as Markdown tables, each of its figures beside its peer's and its target.
// Run it from the root of the repository:
//
//	go run ./bench --corpora DIR [--labels DIR] [--semgrep-rules DIR] [--osv DIR] [--only NAME,...] [--runs N]
//
// README.md says what each table needs.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// A part prints one table.
type part struct {
	section, name, title string
	print                func(*bench) error
}

func parts() []part {
	return []part{
		{"accuracy", "apps", "Labelled applications", (*bench).applications},
		{"accuracy", "owasp", "OWASP Benchmark", (*bench).owasp},
		{"accuracy", "features", "xAST", (*bench).xast},
		{"accuracy", "marks", "Securibench Micro and go-test-bench", (*bench).marks},
		{"accuracy", "samples", "CredSweeper's samples", (*bench).secretSamples},
		{"accuracy", "noise", "Findings on mature projects", (*bench).noise},
		{"accuracy", "import", "Other scanners' results, imported", (*bench).imports},
		{"peers", "secrets", "Secrets against betterleaks", (*bench).secrets},
		{"peers", "small", "One small file against gitleaks", (*bench).smallFile},
		{"peers", "deps", "Dependencies against osv-scanner", (*bench).deps},
		{"peers", "config", "Configuration against Trivy", (*bench).config},
		{"peers", "history", "History against betterleaks", (*bench).history},
		{"peers", "change", "One changed file", (*bench).change},
		{"peers", "bandit", "Full scan against Bandit", (*bench).bandit},
		{"peers", "semgrep", "Full scan against Semgrep CE", func(b *bench) error { return b.semgrep(mature) }},
		{"commands", "calls", "Commands, scopes and formats", (*bench).calls},
		{"commands", "languages", "Languages", (*bench).languages},
		{"commands", "fixed", "Commands that take no repository", (*bench).fixedCalls},
		{"scaling", "floor", "Full scan against only reading and parsing", (*bench).floor},
		{"scaling", "cores", "Two cores against one", (*bench).cores},
		{"scaling", "million", "A million lines", (*bench).millionLines},
		{"scaling", "growth", "Ten times the input", (*bench).growth},
		{"unseen", "semgrep-unseen", "Full scan against Semgrep CE, on projects that speed was not tuned on", func(b *bench) error { return b.semgrep(unseen) }},
	}
}

// A bench is one run of the benchmarks.
type bench struct {
	ctx                                 context.Context
	corporaDir, labels, rules, archives string
	runs                                int
	limit                               time.Duration

	corpora []corpus
	// picked holds the corpora that --only names. If it is empty, all are used.
	picked  []string
	scratch string
	// fullScans keeps the timing of each corpus, which several tables compare with.
	fullScans map[string]usage
	failed    bool
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	b := &bench{ctx: ctx, fullScans: map[string]usage{}}
	folderFlag(&b.corporaDir, "corpora", "the `DIR` that holds a checkout of each row of bench/corpora.tsv")
	folderFlag(&b.labels, "labels", "the `DIR` that holds NAME.tsv for each labelled application")
	folderFlag(&b.rules, "semgrep-rules", "the `DIR` of a checkout of semgrep/semgrep-rules")
	folderFlag(&b.archives, "osv", "the `DIR` that holds OSV's archives, as ECOSYSTEM.zip")
	only := flag.String("only", "", "run only these sections or tables, and only on these corpora: `NAME,...`")
	flag.IntVar(&b.runs, "runs", 5, "time a quick command up to `N` times, and take the median")
	flag.DurationVar(&b.limit, "limit", time.Minute, "stop a timed command after this long")
	flag.Parse()
	if b.corporaDir == "" || flag.NArg() > 0 || b.runs < 1 || b.limit <= 0 {
		flag.Usage()
		return errors.New("give --corpora DIR, no other argument, and --runs and --limit above zero")
	}
	if b.corpora, err = listCorpora(b.corporaDir); err != nil {
		return err
	}
	chosen, err := b.choose(*only)
	if err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp("", "secaudit-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if err := b.build(); err != nil {
		return err
	}
	return b.print(chosen)
}

func folderFlag(dir *string, name, help string) {
	flag.Func(name, help, func(value string) (err error) {
		if _, err = os.Stat(value); err == nil {
			*dir, err = filepath.Abs(value)
		}
		return err
	})
}

// choose applies --only.
func (b *bench) choose(only string) ([]part, error) {
	var known, named []string
	for _, p := range parts() {
		known = append(known, p.section, p.name)
	}
	for name := range strings.FieldsFuncSeq(only, func(r rune) bool { return r == ',' }) {
		switch {
		case slices.Contains(known, name):
			named = append(named, name)
		case slices.ContainsFunc(b.corpora, func(c corpus) bool { return c.name == name }):
			b.picked = append(b.picked, name)
		default:
			slices.Sort(known)
			return nil, fmt.Errorf("--only: %q is neither a corpus nor one of %s", name, strings.Join(slices.Compact(known), ", "))
		}
	}
	return slices.DeleteFunc(parts(), func(p part) bool {
		return len(named) > 0 && !slices.Contains(named, p.section) && !slices.Contains(named, p.name)
	}), nil
}

// build compiles the programs, and installs the advisories in a data folder of this run's own.
func (b *bench) build() error {
	cmd := exec.CommandContext(b.ctx, "go", "build", "-o", b.temp("bin")+string(filepath.Separator), "./cmd/secaudit", "./bench/measure", "./bench/parseonly")
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("building, which needs the root of the repository as the working directory: %w", err)
	}
	if archives := b.osvArchives(); len(archives) > 0 {
		_, err := b.output(b.secaudit(b.scratch, append([]string{"db", "import"}, archives...)...))
		return err
	}
	return nil
}

func (b *bench) print(chosen []part) error {
	fmt.Printf("# Benchmarks\n\n%s/%s, %d cores, %s.\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), time.Now().Format(time.DateOnly))
	for i, p := range chosen {
		if i == 0 || p.section != chosen[i-1].section {
			fmt.Printf("\n## %s\n", strings.ToUpper(p.section[:1])+p.section[1:])
		}
		fmt.Printf("\n### %s\n", p.title)
		if err := p.print(b); err != nil {
			note(b.explain(err))
		}
		if err := b.ctx.Err(); err != nil {
			return err
		}
	}
	if b.failed {
		return errors.New("some commands failed: see the tables")
	}
	return nil
}

// temp names a path in the folder that is deleted when the run ends.
func (b *bench) temp(names ...string) string {
	return filepath.Join(append([]string{b.scratch}, names...)...)
}
