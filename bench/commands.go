package main

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"secaudit/internal/finding"
	"secaudit/internal/report"
)

const reconReply = `{"summary":"A web application.","roles":["user"],"assets":["data"],"threats":["Tampering: input"],"surfaces":[]}`

// callLines lists what a user types, in an order in which each call finds what it needs. The working directory is a
// repository in which App0.py is staged, and ../ is a folder for results.
func callLines() []string {
	lines := []string{"scan --staged", commitStep, "scan --diff HEAD~1", "scan --history", "scan --output ../out"}
	for _, scope := range finding.Categories() {
		lines = append(lines, "scan --scope "+string(scope))
	}
	for _, format := range report.Formats() {
		lines = append(lines, "scan --format "+string(format))
	}
	lines = append(lines, "scan --baseline ../out/findings.json", "scan --import ../out/findings.sarif",
		"routes", "context App0.py:7", "validate ../out/findings.json")
	for _, format := range report.Formats() {
		lines = append(lines, "report ../out/findings.json --format "+string(format))
	}
	return append(lines, "comment ../out --dry-run --fail-on never",
		"audit start", "audit next", "audit brief recon-1", "audit submit recon-1 ../reply.json", "audit brief hunt-1",
		"audit status", "audit finish --partial", "audit start --fresh --allow-exec", "audit exec recon-1 -- true",
		"triage --from ../out/findings.json --path App0.py --status accepted --reason measured")
}

// commitStep stands among the calls where the staged file is committed.
const commitStep = "git commit"

func (b *bench) calls() error {
	header("Command", "One file", "A usual repository", "Ten times that", "Time, memory", "Target")
	b.each(func(c corpus) error {
		files, err := readTree(c.dir, "mealie", "docker", ".github", "poetry.lock", "pyproject.toml")
		if err != nil {
			return err
		}
		sizes := files.sizes(c.language)
		sizes[0] = tree{"README": "The staged file is the only source.\n"}
		var dirs [3]string
		for i, size := range sizes {
			if dirs[i], err = b.workspace(size); err != nil {
				return err
			}
		}
		for _, line := range callLines() {
			var usages [3]usage
			for i, dir := range dirs {
				if line != commitStep {
					usages[i] = b.time(b.call(dir, line))
				} else if _, err := b.git(dir, "commit", "--message", "Change"); err != nil {
					return err
				}
			}
			if line != commitStep {
				b.sizesRow("`"+strings.ReplaceAll(line, "../", "")+"`", usages)
			}
		}
		return nil
	}, "mealie")
	note("The usual repository is Mealie's back end, lockfile and configuration. Each size has one more file, with a flaw, as its change.")
	return nil
}

// workspace makes a repository with a staged flaw, in a folder of its own that also holds a reply.
func (b *bench) workspace(files tree) (string, error) {
	dir, err := b.repository(files, dialects()[0].flaws(1))
	if err != nil {
		return "", err
	}
	parent, err := b.write(tree{"reply.json": reconReply})
	if err != nil {
		return "", err
	}
	// Under root, audit exec reads its target as another user.
	if err := os.Chmod(dir, 0o755); err != nil {
		return "", err
	}
	moved := filepath.Join(parent, filepath.Base(dir))
	return moved, os.Rename(dir, moved)
}

func (b *bench) call(dir, line string) command {
	args := strings.Fields(line)
	if args[0] == "scan" {
		args = append(args, "--fail-on", "never")
	}
	call := b.secaudit(dir, args...)
	call.once = args[0] == "audit" || args[0] == "triage"
	return call
}

func (b *bench) sizesRow(name string, usages [3]usage) {
	ratios, result := tenfold(usages[1], usages[2])
	row(name, b.show(usages[0]), b.show(usages[1]), b.show(usages[2]), ratios, result)
}

func (b *bench) languages() error {
	header("Full scan of", "One file", "The folder", "Ten times that", "Time, memory", "Target")
	folders := map[string]string{
		"mealie": "mealie", "outline": "server/routes", "gogs": "internal", "bookstack": "app",
		"thingsboard": "application/src/main/java/org/thingsboard/server/controller",
	}
	b.each(func(c corpus) error {
		files, err := readTree(c.dir, folders[c.name])
		if err != nil {
			return err
		}
		var usages [3]usage
		for i, size := range files.sizes(c.language) {
			usages[i] = b.timeTree(size)
		}
		b.sizesRow(string(c.language)+": "+count(files.sourceLines())+" lines of "+c.name, usages)
		return nil
	}, slices.Collect(maps.Keys(folders))...)
	return nil
}

func (b *bench) fixedCalls() error {
	header("Command", "Time, memory")
	for _, archive := range b.osvArchives() {
		call := b.secaudit(b.scratch, "db", "import", archive)
		call.env, call.once = []string{"SECAUDIT_HOME=" + b.temp("home-"+filepath.Base(archive))}, true
		row("`db import "+filepath.Base(archive)+"`", b.show(b.time(call)))
	}
	if b.archives == "" {
		row("`db import`", b.explain(lacking("give --osv DIR")))
	}
	for _, line := range []string{"--version", "db status", "checks list", "checks test", "knowledge CWE-89", "skill install --project"} {
		dir, err := b.write(nil)
		if err != nil {
			return err
		}
		row("`"+line+"`", b.show(b.time(b.call(dir, line))))
	}
	return nil
}
