// Package php lowers PHP source to the shared IR.
//
// Variables keep their "$", and functions are named in lower case, as PHP ignores the case of their names. A namespace
// is a module, and the global one is ".".
package php

import (
	"context"
	"regexp"
	"slices"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-php/bindings/go"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/lower"
	"secaudit/internal/code/syntax"
	"secaudit/internal/code/template/blade"
	"secaudit/internal/code/template/jinja"
	"secaudit/internal/code/template/script"
	"secaudit/internal/finding"
	"secaudit/internal/target"
)

// FrontEnd returns the front end for PHP.
func FrontEnd() ir.FrontEnd {
	p := parser{syntax.NewGrammar(grammar.LanguagePHP())}
	return ir.FrontEnd{
		Language: target.PHP,
		Wants: func(name string) bool {
			return target.LanguageOf(name) == target.PHP || target.Extension(name) == ".inc" || isSecuritySettings(name) || isRouteSettings(name)
		},
		Lower: p.lower,
		Engines: []ir.Engine{
			{Name: "blade", Extensions: []string{blade.Extension}, Lower: p.lowerBlade},
			{Name: "php", Extensions: []string{".php", ".phtml", ".inc", ".html.php"}, Lower: p.lowerView},
			jinja.Engine(jinja.Twig),
		},
	}
}

type parser struct{ *syntax.Grammar }

type lowering struct {
	lower.Tree
	// code is what was parsed.
	code string

	names
	routing
	page page
	body *body
	// byReference holds, for each function and method of the file, the positions of the parameters declared with "&".
	byReference map[string][]int
	// isView says that the file is lowered as a template, and so declares nothing.
	isView bool
}

func (p parser) lower(ctx context.Context, source *target.File) (*ir.File, error) {
	switch hasTag := strings.Contains(source.Text, "<?"); {
	case isSecuritySettings(source.Path):
		return lowerSecuritySettings(source), nil
	case isRouteSettings(source.Path):
		return lowerRouteSettings(source), nil
	case strings.HasSuffix(strings.ToLower(source.Path), blade.Extension):
		return p.lowerBlade(ctx, source)
	case !hasTag && !source.Fragment || isCatalogue(source):
		return nil, nil
	}
	l, root, err := p.start(ctx, source, nil)
	if source.Fragment && !strings.HasPrefix(strings.TrimSpace(source.Text), "<") {
		if l, root, err = p.start(ctx, source, surround(source, "<?php ", "")); root.Damaged() {
			if member, tree, _ := p.start(ctx, source, surround(source, "<?php class Fragment {", "\n}")); tree.Exists() && !tree.Damaged() {
				l, root = member, tree
			}
		}
	}
	if err != nil {
		return nil, err
	}
	defer root.Release()
	return l.Finish(l.inBody(&body{}, func() *ir.Node { return l.block(root) })), nil
}

func surround(source *target.File, before, after string) *script.Script {
	s := &script.Script{Source: source}
	s.Glue(0, before)
	s.Copy(0, len(source.Text))
	s.Glue(len(source.Text), after)
	return s
}

// start parses a file, or the script that stands for it.
func (p parser) start(ctx context.Context, source *target.File, s *script.Script) (*lowering, syntax.Node, error) {
	l := &lowering{code: source.Text, byReference: map[string][]int{}}
	l.Script, l.Expression = s, l.expression
	if s != nil {
		l.code = s.Code()
	}
	root, err := lower.Parse(ctx, p.Grammar, l.code, mend)
	if s == nil && root.Damaged() && strings.Contains(l.code, "<?=") {
		return p.start(ctx, source, withLongEchoes(source))
	}
	l.home = root.Find("namespace_definition").Field("name").Text()
	l.Builder = lower.New(source, module(l.home))
	l.File.CallsText, l.File.AnyCase = true, true
	if l.File.Damaged = root.Damaged(); l.home != "" {
		l.File.Wildcards = []*ir.Node{l.Import(finding.Span{}, module(""), ir.FromRoot)}
	}
	l.findReferences(root)
	l.findClasses(root, "")
	return l, root, err
}

// mend rewrites the valid forms that the grammar refuses: the visibility of a promoted property's setter, the pipe
// operator, which becomes a bar, a constant named self, a cast of a match, readonly before a visibility, a comma that
// ends a group of imports, and the constants of an enum, which are left out.
func mend(code string) string {
	code = lower.Overwrite(code, `\b(?:public|protected)\s+(\w+\(set\))`, "")
	code = lower.Overwrite(code, `\b(?:public|protected|private)(\(set\))`, "")
	code = lower.Overwrite(code, `\s\|(>)\s`, "")
	code = lower.Overwrite(code, `[.(,=]\s*(self)\s*[;.,)]`, "SELF")
	code = lower.Overwrite(code, `(\((?:int|float)\))\s*match\b`, "0 +")
	code = lower.Overwrite(code, `(\((?:string|bool|array|object)\))\s*match\b`, "")
	code = lower.Overwrite(code, `\b(readonly)\s+(?:public|protected|private)\b`, "")
	code = lower.Overwrite(code, `\buse\s[\w\\ ]+\{[^{}]*(,)\s*\}`, "")
	if enum := regexp.MustCompile(`(?m)^\s*enum\s`).FindStringIndex(code); enum != nil {
		const constant = `(?m)^[ \t]*((?:(?:final|public|protected|private)\s+)*const\s(?:'[^']*'|"[^"]*"|[^;'"])*;)`
		return code[:enum[0]] + lower.Overwrite(code[enum[0]:], constant, "")
	}
	return code
}

func (p parser) lowerBlade(ctx context.Context, source *target.File) (*ir.File, error) {
	if isPlainText(source) {
		return nil, nil
	}
	l, root, err := p.start(ctx, source, blade.Translate(source))
	if err != nil {
		return nil, err
	}
	return l.view(root, blade.Name(source.Path)), nil
}

// isPlainText reports whether a view is a mail or a report, which no browser runs. A part of a page can lack tags too,
// but then it has a layout or no words of its own.
func isPlainText(source *target.File) bool {
	hasProse := func(line string) bool {
		line = strings.TrimSpace(line)
		return line != "" && !strings.ContainsAny(line[:1], "@{")
	}
	lines := strings.Split(source.Text, "\n")
	return len(lines) > 2 && !strings.Contains(source.Text, "<") && !strings.Contains(source.Text, "@extends") && slices.ContainsFunc(lines, hasProse)
}

// lowerView lowers a page that a function includes or a framework renders. A file that writes nothing is no page.
func (p parser) lowerView(ctx context.Context, source *target.File) (*ir.File, error) {
	if !strings.Contains(source.Text, "?>") && !strings.Contains(source.Text, "echo") {
		return nil, nil
	}
	l, root, err := p.start(ctx, source, nil)
	if err != nil {
		return nil, err
	}
	return l.view(root, source.Path), nil
}

func (l *lowering) view(root syntax.Node, name string) *ir.File {
	at := finding.Span{End: len(l.File.Source.Text)}
	l.isView = true
	l.Template(at, name, func(values *ir.Var) *ir.Node {
		return l.inBody(&body{extracted: values}, func() *ir.Node {
			return l.Node(ir.Block, at, l.unpack(at, values, true), l.block(root))
		})
	})
	return l.Finish(nil)
}

// builtIn calls one of the language's constructs, such as echo, as a function.
func (l *lowering) builtIn(at finding.Span, name string, arguments ...*ir.Node) *ir.Node {
	return l.Call(at, l.Name(at, name), arguments...)
}
