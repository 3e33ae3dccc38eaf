package scan

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"secaudit/internal/finding"
	"secaudit/internal/policy"
	"secaudit/internal/report"
	"secaudit/internal/secrets"
)

// withTokens is a database with a token between a name and a password, one at the end of a value that fills several
// pages, and one in a table without row ids.
func withTokens(t *testing.T) (database string, tokens []string) {
	data, err := os.ReadFile("testdata/accounts.db")
	if err != nil {
		t.Fatal(err)
	}
	database, tokens = string(data), strings.Fields(secrets.Expand(strings.Repeat("ghp_{{crc62:{{alnum:30}}}} ", 3)))
	for i, token := range tokens {
		database = strings.ReplaceAll(database, strings.Repeat(string(rune('A'+i)), len(token)), token)
	}
	return database, tokens
}

func TestADatabaseIsSearchedAndShowsNoOtherValue(t *testing.T) {
	database, tokens := withTokens(t)
	doc := scanFolder(t, tree{"data/shop.db": database}.write(t, t.TempDir()), policy.Settings{})
	if len(doc.Findings) != len(tokens) || len(doc.Gaps) != 1 || doc.Gaps[0].Kind != finding.Partial {
		t.Errorf("got %v and %v", doc.Findings, doc.Gaps)
	}
	for _, secret := range append(tokens, "quince") {
		if strings.Contains(render(t, doc, report.JSON), secret) {
			t.Errorf("%s is shown", secret)
		}
	}
}

func TestADatabaseIsSearchedInHistory(t *testing.T) {
	database, tokens := withTokens(t)
	root := tree{"shop.db": database}.write(t, t.TempDir())
	for _, args := range []string{"init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm base"} {
		if err := exec.Command("git", append([]string{"-C", root}, strings.Fields(args)...)...).Run(); err != nil {
			t.Skip(err)
		}
	}
	outcome, err := Run(t.Context(), Options{Paths: []string{root}, History: true})
	if err != nil {
		t.Fatal(err)
	}
	if found := outcome.Document.Findings; len(found) != len(tokens) || !found[0].Commit.InTree {
		t.Errorf("got %v", found)
	}
}

func TestADamagedDatabaseIsListedByItsPath(t *testing.T) {
	files := tree{"a.txt": "text", "data/shop.db": "SQLite format 3" + strings.Repeat("\x00", 100)}
	if gaps := scanFolder(t, files.write(t, t.TempDir()), policy.Settings{}).Gaps; len(gaps) != 1 || gaps[0].Path != "data/shop.db" {
		t.Errorf("got %v", gaps)
	}
}
