package config

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"secaudit/internal/check"
	"secaudit/internal/finding"
	"secaudit/internal/target"
)

func analyse(t *testing.T, a *Analyser, files []txtar.File) finding.Result {
	t.Helper()
	var units []*Unit
	for _, file := range files {
		unit, err := a.Examine(t.Context(), target.NewFile(file.Name, file.Data))
		if err != nil {
			t.Fatalf("%s: %v", file.Name, err)
		}
		if unit != nil {
			units = append(units, unit)
		}
	}
	return a.Link(t.Context(), units)
}

// TestProjects scans each archive in testdata. A line that ends in "want ID..." must have just those findings of
// medium severity or more, and every other line none.
func TestProjects(t *testing.T) {
	a, wanted := New(check.BuiltIn()), regexp.MustCompile(`(?:#|//) want (.*)`)
	names, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		var got, want []string
		files := txtar.Parse([]byte(target.Decode(data))).Files
		for _, file := range files {
			for i, line := range strings.Split(string(file.Data), "\n") {
				if match := wanted.FindStringSubmatch(line); match != nil {
					for id := range strings.FieldsSeq(match[1]) {
						want = append(want, file.Name+":"+strconv.Itoa(i+1)+" "+id)
					}
				}
			}
		}
		for _, draft := range analyse(t, a, files).Drafts {
			if draft.Severity.Rank() >= finding.Medium.Rank() {
				got = append(got, draft.Location.File+":"+strconv.Itoa(draft.Location.Line)+" "+draft.ID)
			}
		}
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, want)
		}
	}
}

func TestManyLookUpsInALargeMapAreAllEvaluated(t *testing.T) {
	const entries = 1000
	var text strings.Builder
	for i := range entries {
		text.WriteString("k" + strconv.Itoa(i) + " = \"private\"\n")
	}
	for _, lookUp := range []string{`local.acls[each.key]`, `lookup(local.acls, each.key, "private")`} {
		module := "locals {\nacls = {\n" + text.String() + "last = \"public-read\"\n}\n}\n" +
			"resource \"aws_s3_bucket_acl\" \"all\" {\nfor_each = local.acls\nacl = " + lookUp + "\n}\n"
		result := analyse(t, New(check.BuiltIn()), []txtar.File{{Name: "main.tf", Data: []byte(module)}})
		if len(result.Gaps) > 0 || !slices.ContainsFunc(result.Drafts, func(d finding.Draft) bool { return d.ID == "AWS-021" }) {
			t.Errorf("%s: got %d findings and %v", lookUp, len(result.Drafts), result.Gaps)
		}
	}
}

func TestKinds(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{"build/api.Dockerfile", "", "dockerfile"},
		{"Dockerfile.php", "", "dockerfile"},
		{"dockerfile_test.go", "", ""},
		{"Dockerfile.dockerignore", "", ""},
		{"stack.yml", "services:\n  a:\n    image: b", "compose"},
		{"config/services.yaml", "services:\n  App: {autowire: true}", ""},
		{"a.json", `{"kind": "Pod", "apiVersion": "v1"}`, "kubernetes"},
		{"openapi.yaml", "schemas:\n  apiVersion: a\n  kind: b", ""},
		{"stack.template", `{"Resources": {"A": {"Type": "AWS::S3::Bucket"}}}`, "cloudformation"},
		{"site.conf", "server {\n listen 80;\n}", "nginx"},
		{"site.conf.j2", "<VirtualHost *:80>", "apache"},
		{"supervisord.conf", "[program:a]\ncommand=b", ""},
		{".env.example", "", ""},
		{".env.production", "", "dotenv"},
		{".cursor/mcp.json", "", "agent"},
		{"app/settings.json", "", ""},
	} {
		if got := KindOf(target.NewFile(c.path, []byte(c.text))); got != c.want {
			t.Errorf("%s: got %q, want %q", c.path, got, c.want)
		}
	}
}

func TestWhatAnExpressionYields(t *testing.T) {
	for expression, want := range map[string]origin{
		"github.event['issue']['title']":                      outsider,
		"GitHub.Event.Commits[0].Author.Name":                 outsider,
		"toJSON(github.event.commits.*.message)":              outsider,
		"format('{0}', github.head_ref)":                      outsider,
		"github.head_ref || 'main'":                           outsider,
		"github.ref == 'a' && (github.head_ref || 'b')":       outsider,
		"github.ref_name":                                     caller,
		"github.event.ref":                                    caller,
		"github.event.merge_group.head_ref":                   caller,
		"github.event.pull_request.milestone.title":           caller,
		"github.event.pull_request.head.ref":                  outsider,
		"github.head_ref && 'pr' || 'push'":                   trusted,
		"github.event.issue.title == 'a'":                     trusted,
		"!github.event.issue.body":                            trusted,
		"startsWith(github.head_ref, 'a')":                    trusted,
		"'github.head_ref'":                                   trusted,
		"fromJSON('{\"a\": 1}')[github.head_ref]":             trusted,
		"github.event.pull_request.base.ref":                  trusted,
		"needs.build.result || github.event.pull_request.id ": trusted,
	} {
		if got := (&workflowScope{}).yields("${{ " + expression + " }}"); got != want {
			t.Errorf("%s: got %d, want %d", expression, got, want)
		}
	}
}

// FuzzAnalyser reads one text as every kind, and expects findings only on lines that the file has.
func FuzzAnalyser(f *testing.F) {
	a := New(check.BuiltIn())
	for _, c := range check.BuiltIn().All() {
		if c.Structured != nil && strings.HasSuffix(c.ID, "01") {
			f.Add(c.Examples.Fires[0])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, path := range []string{
			"Dockerfile", "compose.yaml", "a.yaml", "values.yaml", "a.tf", "a.tf.json", ".github/workflows/a.yml", ".gitlab-ci.yml",
			"nginx.conf", "httpd.conf", "application.yml", "application.properties", "web.xml", "php.ini", ".env", ".mcp.json",
		} {
			file := target.NewFile(path, []byte(text))
			if unit, _ := a.Examine(t.Context(), file); unit != nil {
				result := a.Link(t.Context(), []*Unit{unit})
				for _, draft := range result.Drafts {
					if draft.Span.End > len(file.Text) || draft.Location.Line < 1 {
						t.Fatalf("%s: %s at %v", path, draft.ID, draft.Span)
					}
				}
				if len(result.Gaps) > 0 && strings.Contains(result.Gaps[0].Reason, "internal error") {
					t.Fatal(result.Gaps[0])
				}
			}
		}
	})
}
