package code_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// Each archive is one program. Data from source() must reach a sink() on just the lines that end in "flaw".
func TestFlows(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range archives {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			found := map[string]bool{}
			for _, draft := range link(t, archive.Files...).Result().Drafts {
				if draft.ID == "PROBE" {
					found[fmt.Sprint(draft.Location.File, ":", draft.Location.Line)] = true
				}
			}
			for _, file := range archive.Files {
				for i, line := range strings.Split(string(file.Data), "\n") {
					if place := fmt.Sprint(file.Name, ":", i+1); found[place] != strings.HasSuffix(line, " flaw") {
						t.Errorf("%s: reported is %t: %s", place, found[place], strings.TrimSpace(line))
					}
				}
			}
		})
	}
}

func TestFollowsDeepChains(t *testing.T) {
	const depth = 10_000
	var text strings.Builder
	for i := range depth {
		fmt.Fprintf(&text, "def f%d(x):\n    return f%d(x + 'a')\n", i, i+1)
	}
	fmt.Fprintf(&text, "def f%d(x):\n    sink(x)\ndef start():\n    f0(source())\n", depth)
	drafts := link(t, txtar.File{Name: "a.py", Data: []byte(text.String())}).Result().Drafts
	if len(drafts) != 1 || drafts[0].Trace[0].Scope != "start" {
		t.Fatalf("got %d findings", len(drafts))
	}
}

// Each of these values is vouched for by tests of all those before it.
func TestFollowsChainsOfTestedValues(t *testing.T) {
	const length = 100
	text := `function f() { const v0 = source() + "a";`
	for i := range length {
		text += fmt.Sprintf("const v%d = v%d || v0;\n", i+1, i)
	}
	text += fmt.Sprintf("return v%d; }\nsink(f());", length)
	if drafts := link(t, txtar.File{Name: "a.js", Data: []byte(text)}).Result().Drafts; len(drafts) != 1 {
		t.Fatalf("got %d findings", len(drafts))
	}
}
