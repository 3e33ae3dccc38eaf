package main

import (
	"fmt"
	"strings"

	"secaudit/internal/target"
)

// A dialect holds what is needed to write a program in which a request reaches a shell. In every form, the value is in
// the variable v, and # stands for a number.
type dialect struct {
	language  target.Language
	extension string
	// unit and handler and helper wrap a body, which takes the place of %s.
	unit, handler, helper string
	// call and sink and step are statements. concat wraps a run of terms.
	call, sink, step, concat, term string
}

func dialects() []dialect {
	return []dialect{{
		language: target.Python, extension: ".py",
		unit:    "import os\nfrom flask import Flask, request\napp = Flask(__name__)\n%s",
		handler: "@app.route('/r#')\ndef handle#():\n    v = request.args['q']\n%s    return 'ok'\n",
		helper:  "def pass#(v):\n%s",
		call:    "    pass#(v)\n", sink: "    os.system('ls ' + v)\n", step: "    if len(v) > #: v = v + 'a'\n",
		concat: "    v = ''.join([v%s])\n", term: ", v + 'a#'",
	}, {
		language: target.JavaScript, extension: ".js",
		unit:    "const cp = require('child_process');\nconst app = require('express')();\n%s",
		handler: "app.get('/r#', (req, res) => {\n  let v = req.query.q;\n%s});\n",
		helper:  "function pass#(v) {\n%s}\n",
		call:    "  pass#(v);\n", sink: "  cp.exec('ls ' + v);\n", step: "  if (v.length > #) v = v + 'a';\n",
		concat: "  v = [v%s].join('');\n", term: ", v + 'a#'",
	}, {
		language: target.Java, extension: ".java",
		unit:    "import org.springframework.web.bind.annotation.*;\n@RestController\nclass App# {\n%s}\n",
		handler: "@GetMapping(\"/r#\")\nvoid handle#(@RequestParam String v) throws Exception {\n%s}\n",
		helper:  "void pass#(String v) throws Exception {\n%s}\n",
		call:    "  pass#(v);\n", sink: "  Runtime.getRuntime().exec(v);\n", step: "  if (v.length() > #) v = v + \"a\";\n",
		concat: "  v = String.join(\"\", v%s);\n", term: ", v + \"a#\"",
	}, {
		language: target.Go, extension: ".go",
		unit:    "package app\nimport (\"net/http\"; \"os/exec\"; \"strings\")\n%s",
		handler: "func handle#(w http.ResponseWriter, r *http.Request) {\n\tv := strings.TrimSpace(r.FormValue(\"q\"))\n%s}\n",
		helper:  "func pass#(v string) {\n%s}\n",
		call:    "\tpass#(v)\n", sink: "\texec.Command(\"sh\", \"-c\", v).Run()\n", step: "\tif len(v) > # { v = v + \"a\" }\n",
		concat: "\tv = strings.Join([]string{v%s}, \"\")\n", term: ", v + \"a#\"",
	}, {
		language: target.PHP, extension: ".php",
		unit:    "<?php\n%s",
		handler: "function handle#() {\n  $v = $_GET['q'];\n%s}\n",
		helper:  "function pass#($v) {\n%s}\n",
		call:    "  pass#($v);\n", sink: "  system('ls ' . $v);\n", step: "  if (strlen($v) > #) $v = $v . 'a';\n",
		concat: "  $v = implode('', [$v%s]);\n", term: ", $v . 'a#'",
	}}
}

func numbered(form string, number int) string { return strings.ReplaceAll(form, "#", count(number)) }

func wrap(form string, number int, body string) string {
	return fmt.Sprintf(numbered(form, number), body)
}

func repeat(n int, piece func(int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(piece(i))
	}
	return text.String()
}

func (d dialect) file(number int) string { return fmt.Sprintf("App%d%s", number, d.extension) }

func (d dialect) program(body string) tree { return tree{d.file(0): wrap(d.unit, 0, body)} }

// files gives n files, of which the first has a flaw.
func (d dialect) files(n int) tree {
	files := d.flaws(1)
	body := repeat(20, func(i int) string { return numbered(d.step, i) })
	for i := 1; i < n; i++ {
		files[d.file(i)] = wrap(d.unit, i, wrap(d.handler, i, body))
	}
	return files
}

// depth gives one flaw at the end of n calls.
func (d dialect) depth(n int) tree {
	chain := repeat(n-1, func(i int) string { return wrap(d.helper, i, numbered(d.call, i+1)) })
	return d.program(wrap(d.handler, 0, numbered(d.call, 0)) + chain + wrap(d.helper, n-1, d.sink))
}

// length gives one flaw at the end of a function of n branches.
func (d dialect) length(n int) tree {
	return d.program(wrap(d.handler, 0, repeat(n, func(i int) string { return numbered(d.step, i) })+d.sink))
}

// width gives one flaw after a line of n terms.
func (d dialect) width(n int) tree {
	return d.program(wrap(d.handler, 0, wrap(d.concat, 0, repeat(n, func(i int) string { return numbered(d.term, i) }))+d.sink))
}

// flaws gives n handlers in one file, each with a flaw.
func (d dialect) flaws(n int) tree {
	return d.program(repeat(n, func(i int) string { return wrap(d.handler, i, d.sink) }))
}

const otherTool = "othertool"

// sarif is what another tool would report of a program's sinks.
func (d dialect) sarif(program tree) string {
	const result = `{"ruleId":"shell","level":"error","message":{"text":"A shell runs input."},` +
		`"locations":[{"physicalLocation":{"artifactLocation":{"uri":%q},"region":{"startLine":%d}}}]}`
	var results []string
	for i, line := range strings.SplitAfter(program[d.file(0)], "\n") {
		if line == d.sink {
			results = append(results, fmt.Sprintf(result, d.file(0), i+1))
		}
	}
	return fmt.Sprintf(`{"version":"2.1.0","runs":[{"tool":{"driver":{"name":%q,"rules":[{"id":"shell","properties":{"tags":["CWE-78"]}}]}},`+
		`"results":[%s]}]}`, otherTool, strings.Join(results, ","))
}

// lookUps gives n Terraform resources that each read one entry of a map. The last entry is a flaw.
func lookUps(n int) tree {
	entries := repeat(n-1, func(i int) string { return numbered("    k# = \"private\"\n", i) }) + numbered("    k# = \"public-read\"\n", n-1)
	forms := []string{`local.acls.k#`, `local.acls[lower("K#")]`, `lookup(local.acls, "k#", "private")`}
	resources := repeat(n, func(i int) string {
		return numbered("resource \"aws_s3_bucket_acl\" \"r#\" {\n  acl = "+forms[i%len(forms)]+"\n}\n", i)
	})
	return tree{"main.tf": "locals {\n  acls = {\n" + entries + "  }\n}\n" + resources}
}
