package javascript

import (
	"strings"
	"testing"

	"secaudit/internal/code/ir"
	"secaudit/internal/target"
)

func lowered(t *testing.T, front ir.FrontEnd, name, source string) *ir.File {
	t.Helper()
	file, err := front.Lower(t.Context(), &target.File{Path: name, Text: source})
	if err != nil || file.Damaged {
		t.Fatalf("%s: error %v, or a syntax error", source, err)
	}
	return file
}

func TestLower(t *testing.T) {
	front := FrontEnd(ir.Engine{})
	for _, c := range []struct{ name, source, want string }{
		{"a.js", "x = `a${b}\\n`", `(assign x (concat "a" b "\n"))`},
		{"a.js", "tag`a${b}`", `(call tag (list "a") b)`},
		{"a.js", "x ??= +y", `(assign x (or x (cast (derive y) (import number))))`},
		{"a.js", "const {a, b: [, c = 1], ...d} = e", `(assign (object (pair "a" a) (pair "b" (list #1 (or c 1))) (spread d)) e)`},
		{"a.js", "a?.b?.[c]?.(...d)", `(call (index a.b c) (spread d))`},
		{"a.js", "typeof a !== 'string'", `(not (call (import typeof.string) a))`},
		{"a.js", "a.indexOf(b) === -1", `(not (call a.includes b))`},
		{"a.js", "/^a$/i.test(b)", `(call (cast "/^a$/i" (import RegExp)).test b)`},
		{"a.js", "Object.prototype.hasOwnProperty.call(a, b)", `(call a.hasOwnProperty b)`},
		{"a.js", "f.apply(null, a)", `(call f (spread a))`},
		{"a.js", "for (const k in o) f(k)", `(each _ o (call f k) k)`},
		{"a.js", "a: for (;;) continue a", `(block _ (label a (loop true (continue a) _)))`},
		{"a.js", "switch (a) { case 1: b; default: c }", `(switch a (case (block b) 1) (case (block c)))`},
		{"a.js", "try { a } catch (e) { b } finally { c }", `(try (block a) (block c) (catch e (block b)))`},
		{"a.js", "function* f(a) { yield* a }", `(function f[a] (return (collect (block (yield (spread a))))))`},
		{"a.js", "exports.f = a => a", `(assign module.exports.f (function f[a] (block (return a))))`},
		{"lib/a.js", "require(__dirname + '/../b/index.js').c()", `(call (import b).c)`},
		{"a.js", "function A(b) { this.b = b }; A.prototype.c = function () {}",
			`(class A (function constructor[b] (block (assign this.b b))) (function c[] (block)))`},
		{"a.jsx", "<a href={b} id='c'><D e={f} /></a>", `(opaque (opaque (call D (object (pair "e" f)))) (call (import jsx.a.href) b))`},
		{"a.ts", "class A { b = 1; constructor(private c: C) {} }",
			`(class A (function constructor[c] (block (assign this.c c) (assign this.b 1))))`},
		{"a.ts", "sql<{n: number; m: Array<string>}>`a${b}`.run()", `(call (call sql (list "a") b).run)`},
		{"a.tsx", `<A b="/c?d=1&e_f=2" g={h} />`, `(pair "g" h))))`},
		{"a.tsx", `<A g={h}><b>&&</b></A>`, `(pair "children" (opaque)))))`},
		{"a.ts", "a.b<import('c').D>()", `(call a.b)`},
		{"a.ts", "f(<B>a!, c as any)", `(call f (cast a B) c)`},
		{"a.html", "<!-- <script>x</script> --><SCRIPT>a({{ b }}, '<%= c %>')</SCRIPT>", `(call a $value "$value")`},
		{"a.vue", `<template><p v-for="(a, i) in b" v-html="a"></p></template>`,
			`(class default (function render[] (block (assign b this.b) (each a b (block (call (import vue.html) a))))))`},
	} {
		file := lowered(t, front, c.name, c.source)
		if got := file.Print(file.Top.Body); !strings.HasSuffix(got, " "+c.want+")") {
			t.Errorf("%s\n got %s\nwant %s", c.source, got, c.want)
		}
	}
}

func TestDefinitions(t *testing.T) {
	front := FrontEnd(ir.Engine{})
	for source, want := range map[string]string{
		`import x from "node:fs"`:                    `(import fs).default`,
		`import x from "./b.js"`:                     `(import src/b).default`,
		`import {y as x} from "@/lib/b"`:             `(import @/lib/b).y`,
		`const {exec: x} = require("child_process")`: `(import child_process).exec`,
		`export {y as x} from ".."`:                  `(import .).y`,
	} {
		file := lowered(t, front, "src/a.js", source)
		if got := file.Print(file.Vars[0].Definition); got != want || file.Vars[0].Name != "x" {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestDirectives(t *testing.T) {
	for body, want := range map[string]int{`"use strict"; "use server"`: 1, `return "use server"`: 0} {
		if got := lowered(t, FrontEnd(ir.Engine{}), "a.js", "function f() {"+body+"}").Funcs[1].Decorators; len(got) != want {
			t.Errorf("%s: got %d decorators", body, len(got))
		}
	}
}

func TestScriptsKeepTheirPlace(t *testing.T) {
	file := lowered(t, FrontEnd(ir.Engine{}), "a.html", "<p>é</p>\n<script>{% if a %}\nb(c)</script>")
	if got := file.Text(file.Top.Body.Kid(1)); got != "b(c)" {
		t.Errorf("got %q", got)
	}
}

func TestValidFormsThatTheGrammarsRefuse(t *testing.T) {
	for name, source := range map[string]string{
		"styled.tsx": "const A = styled(B)<{ c: () => void }>`d: e`;",
		"prose.tsx":  "type A = B & C; const d = <p>Terms & conditions, and Q&A</p>;",
		"types.ts":   "export type * from './a'; declare const b: { c: (string, any) => any };",
		"page.html":  "<script>var root = [[@{/}]], may = [[${@access.has('a')}]], n = [(${n})];</script>",
		"model.ts":   "type A = (any) => void; interface B {\n  c: import('d').E[]\n  in: string\n}",
		"link.tsx":   "const a = <a href='/b?c=1&d_e=2'>f</a>;",
		"part.vue":   `<script lang="ts">a<{b: C}>` + "`d`</script>",
		"ejs.js":     "const a = {b: <%- c %>, <% if (d) { %> e: 1 <% } %>}",
		"php.js":     "const a = {<?php echo b('c'); ?>: d('<?= e('f') ?>')}",
		"old.js":     "function a() {}\n<!-- é end-->\nb()",
		"bare.js":    "import a from 'a'\n\n(function () {}())",
		"go.html":    "<script>const a = [{[ .B ]}];</script>",
		"page.xhtml": "<script><![CDATA[\na(b[c[0]]);\n]]></script>",
	} {
		if lowered(t, FrontEnd(ir.Engine{}), name, source).Damaged {
			t.Errorf("%s is taken for damaged", name)
		}
	}
}

func TestPageWithoutScriptsIsNotCode(t *testing.T) {
	page := &target.File{Path: "a.html", Text: `<script src="a.js"></script><script type="text/template"><p></script>`}
	if file, err := FrontEnd(ir.Engine{}).Lower(t.Context(), page); file != nil || err != nil {
		t.Errorf("got %v, %v", file, err)
	}
}

func FuzzLower(f *testing.F) {
	f.Add("import a, {b as c} from 'd'\n@e() export default class F extends G { h = 1; async i({j}: K, ...l) { for (const m of l) super.n(`${m}`) } }")
	f.Add("<template><a v-for='b in c' :href=b onclick='d.e()'/></template><script>export default {data() { return {c: <f g={1}/>} }}</script>")
	front := FrontEnd(ir.Engine{})
	f.Fuzz(func(t *testing.T, source string) {
		for _, name := range []string{"a.js", "a.ts", "a.vue", "a.html"} {
			if file, err := front.Lower(t.Context(), target.NewFile(name, []byte(source))); err == nil && file != nil && file.Print(file.Top.Body) == "" {
				t.Fatal("no top level")
			}
		}
	})
}

func TestNestedUpdatesStayLinear(t *testing.T) {
	const depth = 18
	file := lowered(t, FrontEnd(ir.Engine{}), "a.js", strings.Repeat("a[", depth)+"b"+strings.Repeat("]++", depth))
	nodes := 0
	file.Top.Body.Walk(func(*ir.Node) { nodes++ })
	if nodes > 20*depth {
		t.Errorf("got %d nodes", nodes)
	}
}
