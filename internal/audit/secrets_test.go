package audit

import (
	"context"
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"secaudit/internal/audit/contract"
	"secaudit/internal/secrets"
)

func newPassword() string { return "Kq7" + secrets.Expand("{{alnum:14}}") }

func TestASecretIsHiddenWhereItIsRepeatedHoweverManyFilesHoldOthers(t *testing.T) {
	password := newPassword()
	files := map[string]string{"z.py": fmt.Sprintf("password = %q\n", password), "zz.py": fmt.Sprintf("connect(%q)\n", password)}
	for i := range 50 {
		files[fmt.Sprintf("a%d.py", i)] = fmt.Sprintf("password = \"%dx%s\"\n", i, secrets.Expand("{{alnum:18}}"))
	}
	tr := newTrial(t, files)
	tr.says(tr.brief("hunt-1"), true, "connect(")
	tr.says(tr.brief("hunt-1"), false, password)
}

func TestASecretWhoseFindingIsFilteredOutIsHiddenWhereItIsRepeated(t *testing.T) {
	password := newPassword()
	tr := newTrial(t, map[string]string{"tests/conf.py": fmt.Sprintf("password = %q\n", password), "a.py": fmt.Sprintf("connect(%q)\n", password)})
	tr.says(tr.brief("hunt-1"), true, `connect("***`)
	tr.submit("late", `{"findings": [], "hardening": ["The tests also use `+password+`"]}`)
	tr.says(tr.stored(), false, password)
}

func TestASecretThatOnlyAnImportedToolKnowsIsHidden(t *testing.T) {
	tr, imported := trial{T: t}, filepath.Join(t.TempDir(), "found.json")
	tr.must(os.WriteFile(imported, []byte(`{"SourceMetadata": {"Data": {"Filesystem": {"file": "a.py", "line": 1}}}, "DetectorName": "Vault", "Raw": "quinceandmedlar"}
		{"SourceMetadata": {"Data": {"Filesystem": {"file": "a.py", "line": 2}}}, "DetectorName": "Vault", "Raw": "e"}`), 0o644))
	tr = newTrial(t, map[string]string{"a.py": "enter('quinceandmedlar')\npin('e')\nleave('quinceandmedlar')\n"}, imported)
	tr.says(tr.brief("hunt-1"), true, "enter('***", "leave('***")
	tr.submit("late", `{"findings": [], "hardening": ["Anyone can use quinceandmedlar"]}`)
	tr.says(tr.stored(), false, "quinceandmedlar")
	tr.says(tr.stored(), true, "Anyone can use ***")
}

func TestProseLosesAllOfASecretThatAnotherBegins(t *testing.T) {
	short := newPassword()
	tr := newTrial(t, map[string]string{"a.py": fmt.Sprintf("password = %q\ndb_password = %q\n", short, short+"Zx81vW")})
	tr.submit("late", fmt.Sprintf(`{"findings": [], "hardening": ["Anyone can use %sZx81vW here"]}`, short))
	tr.says(tr.finish().Document.Audit.Hardening[0].Title, false, "Zx81vW")
}

func TestACauseAndAnImportedRecordLoseTheTargetsSecrets(t *testing.T) {
	password := newPassword()
	records, err := contract.EncodeRecords([]contract.Record{{
		Verdict: contract.NeedsValidation, Fingerprint: "a", Title: "Way in", Description: "Anyone can use " + password,
		Trace:            []contract.Step{{Kind: contract.Sink, File: "a.py", Line: 2, Scope: "top", Description: "Here."}},
		Evidence:         []contract.Evidence{{File: "a.py", Line: 2, Description: "Here."}},
		ClaimedRootCause: "None.", Blockers: []string{"None."}, ValidationPlan: &contract.ValidationPlan{Local: "Try."},
	}})
	tr, imported := trial{T: t}, filepath.Join(t.TempDir(), "findings.json")
	tr.must(err)
	tr.must(os.WriteFile(imported, records, 0o644))
	tr = newTrial(t, map[string]string{"a.py": fmt.Sprintf("password = %q\nconnect(password)\n", password)}, imported)
	tr.says(tr.brief("hunt-1"), true, "Anyone can use")
	tr.says(tr.brief("hunt-1"), false, password)
	result, err := tr.run.Finish(t.Context(), FinishOptions{Partial: true, Cause: "it choked on " + password})
	tr.must(err)
	tr.says(result.Document.Audit.Cause, false, password)
}

func TestASecretIsLearntFromVerdictsUnderEachOfTheirNames(t *testing.T) {
	for _, form := range []string{`{"verdicts": %s}`, `{"records": %s}`, "%s"} {
		tr := newTrial(t, map[string]string{"a.py": "seed('ann', 'qu1nce')\nshow(order)\n"})
		tr.submit("hunt-1", `{"units": {"U1": "done"}, "findings": [
			{"at": "a.py:2", "quote": "show(", "cwe": 639, "severity": "high", "title": "Any order", "why": "No test."}]}`)
		tr.submit("critique-1", `{"missing": []}`)
		tr.submit("verify-1", fmt.Sprintf(form, `{"C1": {"verdict": "confirm", "attack": "Use qu1nce.", "secrets": ["qu1nce"]}}`))
		tr.says(tr.brief("recheck-1"), false, "qu1nce")
	}
}

// stored joins every file of the run.
func (t trial) stored() string {
	var all strings.Builder
	t.must(filepath.WalkDir(t.run.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		all.Write(data)
		return err
	}))
	return all.String()
}

func TestANamedValueIsHiddenInFilesThatItsReplyDoesNotCite(t *testing.T) {
	const value = "qu1nce-medlar"
	encoded := base64.StdEncoding.EncodeToString([]byte(value))
	tr := newTrial(t, map[string]string{
		"a.py": "import os, flask\napp = flask.Flask(__name__)\n@app.get('/hook/" + value + "')\n" +
			"def hook():\n    os.system(flask.request.args['c'] + '" + value + "' + '" + encoded + "')\n",
		".secaudit/knowledge/hooks.md": "Hooks end in " + value + ".\n",
	})
	tr.finish()
	tr.says(tr.stored(), true, "/hook/"+value, "end in "+value, encoded)
	tr.submit("late", `{"findings": [], "secrets": ["`+value+`"]}`)
	tr.finish()
	tr.says(tr.stored()+tr.brief("recon-1")+tr.brief("hunt-1"), false, value, encoded)
	tr.says(tr.brief("hunt-1"), true, "GET /hook/***", "Hooks end in ***")
}

func TestANamedValueStaysHiddenWhenOneOfItsFilesIsMended(t *testing.T) {
	tr := newTrial(t, map[string]string{"a.py": "seed('qu1nce')\n", "b.py": "enter('qu1nce')\n"})
	tr.submit("late", `{"findings": [], "secrets": ["qu1nce"]}`)
	s, err := tr.run.load()
	tr.must(err)
	tr.must(os.WriteFile(filepath.Join(s.Root, "a.py"), []byte("seed(given)\n"), 0o644))
	tr.run, _, err = Start(t.Context(), Options{Path: s.Root})
	tr.must(err)
	tr.says(tr.brief("hunt-1"), true, "enter('***")
}

func TestANamedWordIsHiddenOnlyWhereItMayBeTheSecret(t *testing.T) {
	tr := newTrial(t, map[string]string{"a.py": "administer()\n", "b.py": "enter('admin')\n", "c.py": "leave()  # quince\n"})
	tr.submit("late", `{"findings": [], "secrets": ["admin", "quince"]}`)
	tr.says(tr.brief("hunt-1"), true, "administer()", "enter('***", "leave()  # ***")
}

func TestANamedValueThatNoFileHoldsLeavesEarlierReplies(t *testing.T) {
	tr := newTrial(t, map[string]string{"a.py": "show(order)\n"})
	tr.submit("late", `{"findings": [], "hardening": ["The ignored settings hold qu1nce"]}`)
	tr.says(tr.stored(), true, "qu1nce")
	tr.submit("late", `{"findings": [], "secrets": ["qu1nce"]}`)
	tr.says(tr.stored(), false, "qu1nce")
}

func TestAFunctionThatIsNamedAfterATokenIsStoredMasked(t *testing.T) {
	token := secrets.Expand("ghp_{{crc62:{{alnum:30}}}}")
	tr := newTrial(t, map[string]string{"a.js": fmt.Sprintf("module.exports = {%q: function () { show(order) }}\n", token)})
	index, err := os.ReadFile(tr.run.path(indexFile(1)))
	tr.must(err)
	tr.says(string(index), true, "ghp_")
	tr.says(string(index), false, token)
}

func TestADiffFindsAFileThatIsNamedAfterATokenInTheBase(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	token := secrets.Expand("ghp_{{crc62:{{alnum:30}}}}")
	tr := newTrial(t, map[string]string{token + ".py": "old()\n", ".secaudit/knowledge/" + token + ".md": "Keys name a tenant.\n"})
	tr.says(tr.brief("hunt-1"), false, token)
	s, err := tr.run.load()
	tr.must(err)
	for _, args := range []string{"init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm base"} {
		tr.must(exec.Command("git", append([]string{"-C", s.Root}, strings.Fields(args)...)...).Run())
	}
	tr.must(os.WriteFile(filepath.Join(s.Root, token+".py"), []byte("old()\nadded()\n"), 0o644))
	tr.run, _, err = Start(t.Context(), Options{Path: s.Root, Diff: "HEAD"})
	tr.must(err)
	tr.says(tr.brief("hunt-1"), true, "\n1| old()", "\n+2| added()", "Keys name a tenant.")
	tr.says(tr.brief("hunt-1"), false, token)
}

func TestPointingAtASecretOutsideTheScopeRefusesNothing(t *testing.T) {
	tr := newTrial(t, map[string]string{"a.py": "show(order)\n", "users.db": "\x00\x01ann"})
	tr.submit("hunt-1", `{"units": {"U1": "done"}, "findings": [], "secret_lines": ["users.db:1"]}`)
	tr.says(tr.brief("critique-1"), true, "a.py")
}

// onWait runs a step when its context is first asked whether to stop waiting.
type onWait struct {
	context.Context
	step func()
}

func (c onWait) Done() <-chan struct{} {
	c.step()
	return c.Context.Done()
}

func TestFinishHidesACredentialThatIsLearntWhileItWaitsForTheLock(t *testing.T) {
	tr := newTrial(t, map[string]string{"a.py": "import os, flask\nos.system(flask.request.args['c'] + 'qu1nce')\n"})
	tr.says(tr.finish().Document.Findings[0].Location.Snippet, true, "qu1nce")
	unlock, err := lock(t.Context(), tr.run.path(privateDir))
	tr.must(err)
	reply := sync.OnceFunc(func() {
		unlock()
		tr.submit("late", `{"findings": [], "secret_lines": ["a.py:2"]}`)
	})
	_, err = tr.run.Finish(onWait{t.Context(), reply}, FinishOptions{Partial: true, Cause: "it choked on qu1nce"})
	tr.must(err)
	written, err := os.ReadFile(tr.run.path(reportFile))
	tr.must(err)
	tr.says(string(written), true, "os.system", "it choked on")
	tr.says(string(written), false, "qu1nce")
}
