package target

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFileThatChangesAfterListingIsRefused(t *testing.T) {
	for name, change := range map[string]func(path string) error{
		"grown":    func(path string) error { return os.WriteFile(path, []byte("one, two and three"), 0o644) },
		"shrunk":   func(path string) error { return os.Truncate(path, 1) },
		"replaced": func(path string) error { return os.Rename(path+".new", path) },
	} {
		root := t.TempDir()
		path := filepath.Join(root, "a")
		if err := errors.Join(os.WriteFile(path, []byte("one"), 0o644), os.WriteFile(path+".new", []byte("two"), 0o644)); err != nil {
			t.Fatal(err)
		}
		snapshot := Folder(t.Context(), root, nil, nil)
		if err := change(path); err != nil {
			t.Fatal(err)
		}
		if _, err := snapshot.Read("a", MB); !errors.Is(err, errChanged) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestDecode(t *testing.T) {
	for name, saved := range map[string]string{
		"plain": "a\nb\n", "CRLF": "a\r\nb\r\n", "CR": "a\rb\r", "mark": "\ufeffa\nb\n",
		"UTF-16LE": "\xff\xfea\x00\r\x00\n\x00b\x00\n\x00", "UTF-16BE": "\xfe\xff\x00a\x00\n\x00b\x00\n",
	} {
		if got := Decode([]byte(saved)); got != "a\nb\n" || IsBinary([]byte(saved)) {
			t.Errorf("%s: %q, binary: %v", name, got, IsBinary([]byte(saved)))
		}
	}
}

func TestRoles(t *testing.T) {
	for path, want := range map[string]string{
		"tests/a.py": "test", "a/test_b.py": "test", "a/b_test.go": "test", "a/b.spec.ts": "test", "src/test/java/A.java": "test",
		"web/cypress.config.ts": "test", "phpunit.xml": "test", "a/db.mock.ts": "test", "scripts/test-postgres.sh": "test", "test.py": "", "jest.js": "",
		"shop/settings/dev.py": "dev", "docker-compose.dev.yml": "dev", ".env.development": "dev",
		"docs/a.py": "illustration", "README.md": "illustration", ".env.example": "illustration", "ui/Key.story.tsx": "illustration", "story.ts": "",
		"vendor/acme/lib/A.php": "vendored", "static/vendor/jquery.js": "vendored",
		"latest.py": "", "contest/a.py": "", ".github/workflows/test.yml": "", "infra/dev.tf": "", "shop/settings/local.py": "",
		"src/main/java/com/example/test/LoadTest.java": "", "src/main/java/shop/vendor/api/A.java": "", "vendor/views.py": "",
	} {
		got := ""
		for role, is := range map[string]bool{
			"test": IsTest(path), "dev": IsDevelopment(path), "illustration": IsIllustration(path), "vendored": VendoredFolder(path) != "",
		} {
			if is {
				got += role
			}
		}
		if got != want {
			t.Errorf("%s is %q, want %q", path, got, want)
		}
	}
}

func TestPatch(t *testing.T) {
	for _, c := range []struct{ name, patch, path, want string }{
		{"new file", "--- /dev/null\n+++ b/a.py\n@@ -0,0 +1,2 @@\n+x\n+y\n", "a.py", "x\ny\n"},
		{"two hunks", "--- a/a.py\n+++ b/a.py\n@@ -2 +2 @@\n-w\n+x\n@@ -4 +4,2 @@ def f():\n y\n+z\n", "a.py", "\nx\n\ny\nz\n"},
		{"wrong counts, trimmed context", "--- a/a.py\n+++ b/a.py\n@@ -1,9 +1,1 @@\n x\n\n+y\n", "a.py", "x\n\ny\n"},
		{"no numbers", "--- a.py\t2024-01-01\n+++ a.py\t2024-01-02\n@@ ... @@\n+x\n", "a.py", "x\n"},
		{"quoted name", "--- \"a/\\303\\251.py\"\n+++ \"b/\\303\\251.py\"\n@@ -1 +1 @@\n+x\n\\ No newline at end of file\n", "é.py", "x\n"},
		{"name that leaves the root", "--- a/../../a.py\n+++ b/../../a.py\n@@ -1 +1 @@\n+x\n", "a.py", "x\n"},
		{"series", strings.Repeat("--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n+x\n-- \n2.39\n", 2), "(change 2)/a.py", "x\n"},
	} {
		after, _, err := Patch("p.patch", c.patch)
		if err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		if file, err := after.Read(c.path, MB); err != nil || file.Text != c.want {
			t.Errorf("%s: %+v, %v", c.name, file, err)
		}
	}
	if _, _, err := Patch("p.patch", "--- a heading\n"); !errors.Is(err, ErrNoPatch) {
		t.Errorf("prose gave %v", err)
	}
}

func TestByteSize(t *testing.T) {
	for text, want := range map[string]ByteSize{"2000": 2000, "500kb": 500 * KB, "1.5 MiB": 1536 * KB, "0": 0, "-1MB": 0, "MB": 0, "9GB": 0, "1BM": 0} {
		var got ByteSize
		if err := got.UnmarshalText([]byte(text)); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q: %d, %v", text, got, err)
		}
	}
}

func FuzzPatch(f *testing.F) {
	f.Add("Subject: a\n--- a/a.py\n+++ \"b/../a.py\"\n@@ -1,2 +3,2 @@\n one\n-two\n+three\n\\ No newline\n-- \n")
	f.Fuzz(func(t *testing.T, text string) {
		after, _, err := Patch("a.patch", text)
		if err != nil {
			return
		}
		for _, entry := range after.Entries {
			if strings.HasPrefix(entry.Path, "/") || strings.Contains("/"+entry.Path+"/", "/../") {
				t.Fatalf("%q leads out of the root", entry.Path)
			}
		}
	})
}
