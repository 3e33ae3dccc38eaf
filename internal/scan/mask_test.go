package scan

import (
	"strings"
	"testing"

	"secaudit/internal/finding"
	"secaudit/internal/policy"
	"secaudit/internal/report"
	"secaudit/internal/secrets"
)

func TestASecretFromAnyFileIsMaskedWhateverTheScope(t *testing.T) {
	password := "Kq7" + secrets.Expand("{{alnum:14}}")
	address := "postgres://ann:" + password + "@db.acme.io/shop"
	for name, text := range map[string]string{"small.txt": address, "large.txt": address + strings.Repeat("\n", 2000), "shop.db": withValues(address)} {
		root := tree{
			name:         text,
			"a.py":       "import os, flask\nos.system(flask.request.args['c'] + '" + password + "')\n",
			"Dockerfile": "FROM alpine:3\nRUN curl https://acme.io/" + password + " | sh\n",
		}.write(t, t.TempDir())
		for _, scope := range []finding.Category{finding.Code, finding.Config} {
			doc := scanFolder(t, root, policy.Settings{Scope: []finding.Category{scope}, MaxFileSize: 1000})
			if shown := render(t, doc, report.JSON); strings.Contains(shown, password) || !strings.Contains(shown, "********") {
				t.Errorf("%s, from %s: %v", scope, name, doc.Findings)
			}
			for _, gap := range doc.Gaps {
				if gap.Kind == finding.Partial {
					t.Errorf("%s, from %s: %v", scope, name, gap)
				}
			}
		}
	}
}
