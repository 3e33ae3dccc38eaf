package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"secaudit/internal/agent/agenttest"
	"secaudit/internal/audit"
	"secaudit/internal/audit/contract"
	"secaudit/internal/finding"
	"secaudit/internal/report"
	"secaudit/internal/sandbox"
)

func TestAuditScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/audit",
		Setup: func(env *testscript.Env) error {
			env.Setenv("SECAUDIT_HOME", filepath.Join(env.WorkDir, "home"))
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "sandbox" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return sandbox.Check(t.Context(), "testdata") == nil, nil
		},
	})
}

// An auditor is a scripted agent. It knows only what the commands print, and reports each line that calls leak.
type auditor struct {
	*testing.T
	target, home string
	// briefs holds the whole text of each assignment that it has read.
	briefs map[string]string
}

func newAuditor(t *testing.T) *auditor {
	t.Parallel()
	return &auditor{t, t.TempDir(), t.TempDir(), map[string]string{}}
}

const auditedViews = `import os
from flask import Flask, request
from store import find

app = Flask(__name__)


@app.get("/ping")
def ping():
    os.system("ping " + request.args["host"])
    return ""


@app.get("/orders")
def orders():
    return leak(find(request.args["id"]))
`

func (a *auditor) withApp() *auditor {
	a.write("app.py", auditedViews)
	a.write("store.py", "def find(number):\n    return ORDERS[number]\n")
	a.write("tools/report.rb", "def report(user)\n  leak(user.card)\nend\n")
	return a
}

// withModules writes files that are each large enough to need a hunter of a deep audit.
func (a *auditor) withModules(n int) *auditor {
	for i := range n {
		a.write(fmt.Sprintf("m%02d/lib.rs", i), "fn open() {\n    leak(key);\n}\n"+strings.Repeat("// "+strings.Repeat("some words ", 8)+"\n", 250))
	}
	return a
}

func (a *auditor) write(name, text string) {
	path := filepath.Join(a.target, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		a.Fatal(err)
	}
}

func (a *auditor) command(input string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(a.Context(), "secaudit", append([]string{"audit"}, args...)...)
	cmd.Dir, cmd.Env, cmd.Stdin = a.target, append(os.Environ(), "SECAUDIT_HOME="+a.home), strings.NewReader(input)
	return cmd
}

func (a *auditor) run(input string, args ...string) string {
	a.Helper()
	output, err := a.command(input, args...).CombinedOutput()
	if err != nil {
		a.Fatalf("audit %v: %v\n%s", args, err, output)
	}
	return string(output)
}

func (a *auditor) status() (status audit.Status) {
	if err := json.Unmarshal([]byte(a.run("", "status", "--format", "json")), &status); err != nil {
		a.Fatal(err)
	}
	return status
}

func (a *auditor) reply(assignment audit.Assignment) string {
	var brief string
	for page, more := 1, true; more; page++ {
		text := a.run("", "brief", assignment.ID, "--page", strconv.Itoa(page))
		if len(text) > 25_000 {
			a.Errorf("page %d of %s has %d bytes", page, assignment.ID, len(text))
		}
		brief, more = brief+text, strings.Contains(text, "That was page")
	}
	a.briefs[assignment.ID] = brief
	return agenttest.Answer(brief)
}

// drive hands in every assignment with submit, finishes, and returns the report and the roles in their order.
func (a *auditor) drive(submit func(id, reply string)) (*finding.Document, []audit.Role) {
	var roles []audit.Role
	step := a.status().Step
	for ; len(step.Assignments) > 0; step = a.status().Step {
		roles = append(roles, step.Assignments[0].Role)
		for _, assignment := range step.Assignments {
			submit(assignment.ID, a.reply(assignment))
			a.checkFiles(step.Run)
		}
	}
	a.run("", "finish")
	doc, err := report.Read(step.Run)
	if err != nil {
		a.Fatal(err)
	}
	return doc, roles
}

func (a *auditor) submit(id, reply string) { a.run(reply, "submit", id, "-") }

// checkFiles wants both of the contract's files valid, and each record named in the ledger.
func (a *auditor) checkFiles(run string) {
	a.Helper()
	records, recordsErr := os.ReadFile(filepath.Join(run, contract.RecordsFile))
	ledger, ledgerErr := os.ReadFile(filepath.Join(run, contract.LedgerFile))
	var listed []struct{ Fingerprint string }
	if err := errors.Join(recordsErr, ledgerErr, contract.ValidateRecords(records).Err(), contract.Validate(ledger).Err(), json.Unmarshal(records, &listed)); err != nil {
		a.Fatal(err)
	}
	for _, record := range listed {
		if !strings.Contains(string(ledger), record.Fingerprint) {
			a.Errorf("the ledger lacks the record %s", record.Fingerprint)
		}
	}
}

func (a *auditor) wantVerified(doc *finding.Document, want ...string) {
	a.Helper()
	var got []string
	for _, f := range doc.Findings {
		if f.Status == finding.Open && f.Verification == finding.BySource {
			got = append(got, fmt.Sprintf("%s:%d %s", f.Location.File, f.Location.Line, f.CWE))
		}
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		a.Errorf("verified %q, want %q", got, want)
	}
}

func (a *auditor) wantAppFlaws(doc *finding.Document) {
	a.Helper()
	a.wantVerified(doc, "app.py:10 CWE-78", "app.py:16 CWE-200", "tools/report.rb:2 CWE-200")
}

func TestAuditProfiles(t *testing.T) {
	for profile, phases := range map[string]string{
		"quick": "[recon hunt critique verify]", "standard": "[recon hunt critique verify recheck]", "deep": "[recon hunt critique verify recheck]",
	} {
		t.Run(profile, func(t *testing.T) {
			a := newAuditor(t).withApp()
			a.run("", "start", "--profile", profile)
			doc, roles := a.drive(a.submit)
			if a.wantAppFlaws(doc); fmt.Sprint(roles) != phases || doc.Audit.Status != finding.AuditComplete {
				t.Errorf("phases %v, status %s", roles, doc.Audit.Status)
			}
		})
	}
}

func TestAuditSurvivesKillsAndDoubleSubmits(t *testing.T) {
	a := newAuditor(t).withApp()
	// Each try lives a little longer, until one ends by itself, so the kills fall all through the command.
	killed := func(input string, after func(), args ...string) {
		for life := time.Millisecond; ; life += time.Millisecond + life/3 {
			cmd := a.command(input, args...)
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			timer := time.AfterFunc(life, func() { _ = cmd.Process.Kill() })
			err := cmd.Wait()
			if alive := timer.Stop(); err == nil {
				return
			} else if alive {
				t.Fatalf("audit %v after a kill: %v", args, err)
			}
			after()
		}
	}
	killed("", func() {}, "start")
	run := a.status().Step.Run
	doc, _ := a.drive(func(id, reply string) {
		killed(reply, func() {
			if output, err := exec.CommandContext(t.Context(), "secaudit", "validate", run+"/"+contract.RecordsFile, run+"/"+contract.LedgerFile).CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, output)
			}
		}, "submit", id, "-")
		if output := a.run(reply, "submit", id, "-"); !strings.Contains(output, "already recorded") {
			t.Errorf("a second submit of %s: %s", id, output)
		}
	})
	killed("", func() {}, "finish")
	if a.wantAppFlaws(doc); a.status().Claims["duplicate"] > 0 {
		t.Error("a reply was recorded twice")
	}
	if _, err := report.Read(run); err != nil {
		t.Error(err)
	}
}

func TestAuditTakesSixteenSubmitsAtOnce(t *testing.T) {
	const hunters = 16
	a := newAuditor(t).withModules(hunters)
	a.run("", "start", "--profile", "deep")
	a.submit("recon-1", `{"summary": "A library."}`)
	var submits []*exec.Cmd
	for _, assignment := range a.status().Step.Assignments {
		submits = append(submits, a.command(a.reply(assignment), "submit", assignment.ID, "-"))
	}
	if len(submits) != hunters {
		t.Fatalf("%d hunters", len(submits))
	}
	var all sync.WaitGroup
	var want []string
	for i, cmd := range submits {
		want = append(want, fmt.Sprintf("m%02d/lib.rs:2 CWE-200", i))
		all.Go(func() {
			if output, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, output)
			}
		})
	}
	all.Wait()
	doc, _ := a.drive(a.submit)
	a.wantVerified(doc, want...)
}

func TestAuditRunsAddUp(t *testing.T) {
	a := newAuditor(t).withApp()
	a.run("", "start")
	a.drive(a.submit)

	a.run("", "start")
	doc, roles := a.drive(a.submit)
	if a.wantAppFlaws(doc); len(roles) > 0 || len(doc.Audit.Changes.StillOpen) != 3 || len(doc.Audit.Changes.New) > 0 {
		t.Errorf("on unchanged source: phases %v, changes %+v", roles, doc.Audit.Changes)
	}

	// The handler's callee changes, and with it the handler's verdict is open again.
	a.write("store.py", "def find(number):\n    leak(number)\n    return ORDERS[number]\n")
	a.run("", "start")
	doc, _ = a.drive(a.submit)
	if hunt := a.briefs["hunt-1"]; !strings.Contains(hunt, "### app.py") || strings.Contains(hunt, "### tools/report.rb") {
		t.Errorf("the wrong units were reopened:\n%s", hunt)
	}
	if changes := doc.Audit.Changes; len(changes.New) != 1 || len(changes.StillOpen) != 3 {
		t.Errorf("after a change to a callee: %+v", changes)
	}

	a.write("tools/report.rb", "def report(user)\nend\n")
	a.write("app.py", "# moved down\n"+auditedViews)
	a.run("", "start")
	doc, _ = a.drive(a.submit)
	a.wantVerified(doc, "app.py:11 CWE-78", "app.py:17 CWE-200", "store.py:2 CWE-200")
	if changes := doc.Audit.Changes; len(changes.New) > 0 || len(changes.Fixed) != 1 || doc.Resolved[0].Location.File != "tools/report.rb" {
		t.Errorf("after a fix: %+v", changes)
	}
}

func TestAuditKeepsToItsAllowanceAndSpendsTheNextRunOnGaps(t *testing.T) {
	a := newAuditor(t).withModules(8)
	a.run("", "start")
	a.drive(a.submit)
	first, size := a.status(), 0
	for _, brief := range a.briefs {
		size += len(brief)
	}
	if allowed := 150_000 + first.Lines*40/3; size > allowed || first.Units[contract.Deferred] == 0 {
		t.Errorf("briefs of %d bytes where %d are allowed, and units %v", size, allowed, first.Units)
	}
	a.run("", "start")
	a.drive(a.submit)
	if second := a.status(); second.Kept != first.Units[contract.Covered] || second.Units[contract.Covered] <= second.Kept {
		t.Errorf("first %v, then %v with %d kept", first.Units, second.Units, second.Kept)
	}
}

func TestAuditBudgetReservesVerification(t *testing.T) {
	for _, budget := range []int{2, 3, 5} {
		t.Run(strconv.Itoa(budget), func(t *testing.T) {
			a := newAuditor(t).withModules(6)
			a.run("", "start", "--profile", "deep", "--budget", strconv.Itoa(budget))
			doc, _ := a.drive(a.submit)
			status := a.status()
			if status.Issued > budget || status.Claims["confirm"] == 0 || status.Claims["unjudged"] > 0 || !strings.Contains(doc.Audit.Cause, "budget") {
				t.Errorf("%d assignments, claims %v, cause %q", status.Issued, status.Claims, doc.Audit.Cause)
			}
		})
	}
}
