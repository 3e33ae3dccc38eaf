package scan

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"secaudit/internal/policy"
)

func TestSourceGivesTheSameFindingsHoweverItWasSaved(t *testing.T) {
	sources := tree{
		"a.py": `import os; from flask import request
# WORD
name = "WORD"; os.system(request.args["c"])`,
		"a.js": `const cp = require("child_process")
// WORD
require("express")().get("/WORD", (req) => cp.exec(req.query.c))`,
		"A.java": `import javax.servlet.http.*;
// WORD
class A { String s = "WORD"; void f(HttpServletRequest r) { Runtime.getRuntime().exec(r.getParameter("c")); } }`,
		"a.go": `package a; import ("net/http"; "os/exec")
// WORD
func f(w http.ResponseWriter, r *http.Request) { exec.Command("sh", "-c", "WORD"+r.FormValue("c")) }`,
		"a.php": `<?php
// WORD
system("WORD" . $_GET["c"]);`,
		"b.php": `<?php
$c = $_GET["c"];
system("WORD$c");`,
	}
	for name, saved := range map[string]struct {
		encoding      encoding.Encoding
		word, lineEnd string
	}{
		"GBK":                  {simplifiedchinese.GBK, "用户名称", "\r\n"},
		"GBK with a backslash": {simplifiedchinese.GBK, `用户\"名\" 朶`, "\n"},
		"Shift JIS":            {japanese.ShiftJIS, `表示 \"機能\" 一覧表`, "\r\n"},
		"Big5":                 {traditionalchinese.Big5, "許可成功", "\n"},
		"Latin-1 with escapes": {charmap.ISO8859_1, `\"café\" café\n café\\`, "\n"},
		"Latin-1":              {charmap.ISO8859_1, "déjà vu, café", "\n"},
		"UTF-16":               {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "用户", "\r\n"},
		"CR":                   {unicode.UTF8, "user", "\r"},
	} {
		files := tree{}
		for path, text := range sources {
			encoded, err := saved.encoding.NewEncoder().String(strings.NewReplacer("WORD", saved.word, "\n", saved.lineEnd).Replace(text) + "\n")
			if files[path] = encoded; err != nil {
				t.Fatal(err)
			}
		}
		doc := scanFolder(t, files.write(t, t.TempDir()), policy.Settings{})
		for _, f := range doc.Findings {
			if f.CWE == "CWE-78" && f.Location.Line == 3 {
				delete(files, f.Location.File)
			}
		}
		if len(files) > 0 || len(doc.Gaps) > 0 {
			t.Errorf("%s: no finding in %q, and gaps %v", name, files, doc.Gaps)
		}
	}
}
