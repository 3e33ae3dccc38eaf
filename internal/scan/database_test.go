package scan

import (
	"os"
	"os/exec"
	"path/filepath"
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
	if len(doc.Findings) != len(tokens) || doc.Metadata.Files != 1 || len(doc.Gaps) != 1 || doc.Gaps[0].Kind != finding.Partial {
		t.Errorf("got %v and %v", doc.Findings, doc.Gaps)
	}
	for _, secret := range append(tokens, "quince") {
		if strings.Contains(render(t, doc, report.JSON), secret) {
			t.Errorf("%s is shown", secret)
		}
	}
}

// withValues is a database of one page, with one row of some short values.
func withValues(values ...string) string {
	record := []byte{byte(len(values) + 1)}
	for _, value := range values {
		record = append(record, byte(13+2*len(value)))
	}
	record = append(record, strings.Join(values, "")...)
	page := make([]byte, 512)
	copy(page, "SQLite format 3\x00\x02")
	copy(page[100:], "\x0d\x00\x00\x00\x01\x00\x00\x00\x01\x00") // a table's leaf, with one cell at 256
	copy(page[256:], append([]byte{byte(len(record)), 1}, record...))
	return string(page)
}

func TestAValueOfADatabaseCountsWhateverStandsAroundIt(t *testing.T) {
	token := secrets.Expand("ghp_{{crc62:{{alnum:30}}}}")
	for _, values := range [][]string{
		{"\x80\x04\x00\x8c(" + token + "\x94."},
		{"caf\xe9 " + token},
		{"# secaudit" + ":ignore SEC-GITHUB quince", token},
		{"# example", `{"password": "Kq7` + secrets.Expand("{{alnum:14}}") + `"}`},
	} {
		doc := scanFolder(t, tree{"shop.db": withValues(values...)}.write(t, t.TempDir()), policy.Settings{})
		if len(doc.Findings) != 1 || doc.Findings[0].Status != finding.Open {
			t.Errorf("%q gave %v", values, doc.Findings)
		}
	}
}

func TestAnImportedSecretJoinsOursInADatabase(t *testing.T) {
	token := secrets.Expand("ghp_{{crc62:{{alnum:30}}}}")
	root := tree{"shop.db": withValues("ann", token)}.write(t, t.TempDir())
	results := tree{
		"found.json": `{"SourceMetadata": {"Data": {"Filesystem": {"file": "shop.db", "line": 1}}}, "DetectorName": "Github", "Raw": "` + token + `"}`,
	}.write(t, t.TempDir())
	outcome, err := Run(t.Context(), Options{Paths: []string{root}, Imports: []string{filepath.Join(results, "found.json")}})
	if err != nil {
		t.Fatal(err)
	}
	alone := scanFolder(t, root, policy.Settings{}).Findings[0]
	if found := outcome.Document.Findings; len(found) != 1 || found[0].Fingerprint != alone.Fingerprint || len(found[0].Tools) != 1 {
		t.Errorf("got %v", found)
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
