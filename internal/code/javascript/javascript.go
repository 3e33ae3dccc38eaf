// Package javascript lowers JavaScript and TypeScript to the shared IR: modules, JSX, Vue components, the scripts in
// HTML pages, and the scripts into which template engines translate their templates.
package javascript

import (
	"context"
	"strings"

	jsgrammar "github.com/tree-sitter/tree-sitter-javascript/bindings/go"
	tsgrammar "github.com/tree-sitter/tree-sitter-typescript/bindings/go"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/lower"
	"secaudit/internal/code/syntax"
	"secaudit/internal/finding"
	"secaudit/internal/target"
)

// Grammars parses the dialects. Each loads on first use.
type Grammars struct{ js, ts, tsx *syntax.Grammar }

// NewGrammars returns the grammars, which the front end and its template engines share.
func NewGrammars() *Grammars {
	return &Grammars{
		js:  syntax.NewGrammar(jsgrammar.Language()),
		ts:  syntax.NewGrammar(tsgrammar.LanguageTypescript()),
		tsx: syntax.NewGrammar(tsgrammar.LanguageTSX()),
	}
}

// FrontEnd returns the front end for JavaScript and TypeScript. Besides nunjucks, its template engines are those that
// translate to JavaScript, which share its grammars.
func FrontEnd(nunjucks ir.Engine, engines ...func(*Grammars) ir.Engine) ir.FrontEnd {
	grammars := NewGrammars()
	front := ir.FrontEnd{
		Language: target.JavaScript,
		Wants: func(name string) bool {
			return target.LanguageOf(name) == target.JavaScript || isPage(name) || namesModules(name)
		},
		Lower:   grammars.lower,
		Engines: []ir.Engine{nunjucks},
	}
	for _, engine := range engines {
		front.Engines = append(front.Engines, engine(grammars))
	}
	return front
}

func (g *Grammars) of(dialect string) *syntax.Grammar {
	switch dialect {
	case "ts", "mts", "cts":
		return g.ts
	case "tsx":
		return g.tsx
	}
	return g.js
}

func (g *Grammars) lower(ctx context.Context, source *target.File) (*ir.File, error) {
	dialect := strings.TrimPrefix(target.Extension(source.Path), ".")
	switch {
	case namesModules(source.Path):
		return lowerAliases(source), nil
	case dialect == "vue":
		return g.lowerVue(ctx, source)
	case isPage(source.Path):
		return g.lowerPage(ctx, source)
	case strings.Contains(source.Text[:min(len(source.Text), 512)], "@flow"):
		dialect = "tsx"
	}
	root, err := lower.Parse(ctx, g.of(dialect), source.Text, mend)
	if err != nil {
		return nil, err
	}
	defer root.Release()
	l := newLowering(source, moduleName(source.Path), nil)
	l.File.Damaged = root.Damaged()
	return l.Finish(l.program(root)), nil
}

type lowering struct {
	lower.Tree
	// owner is the function that "this" and "arguments" belong to, or nil at the top level.
	owner *owner
	// free collects the names that nothing had declared when they were read, while a template is lowered.
	free map[string]finding.Span
	// engine and values belong to the template being lowered.
	engine string
	values *ir.Var
	// implicit lists names that were assigned to before any declaration.
	implicit []string
	// constants holds the texts that constants are declared with, which a computed key may name.
	constants map[*ir.Var]string
	// commonJS holds the first value of the exports, once the file has mentioned them.
	commonJS *ir.Node
	// serverModule says that the file begins with "use server".
	serverModule bool
}

// An owner is a function that is not an arrow.
type owner struct {
	fn              *ir.Func
	this, arguments *ir.Var
	readsArguments  bool
}

func newLowering(source *target.File, module string, script *Script) *lowering {
	l := &lowering{}
	l.Builder, l.Expression = lower.New(source, module), l.expression
	if script != nil {
		l.Script = &script.Script
	}
	return l
}

func (l *lowering) program(root syntax.Node) *ir.Node {
	l.serverModule = hasDirective(root, "use server")
	body := l.statements(root)
	body = append(body, l.fileRoutes(root, body)...)
	body = append(body, l.nestMounts(body)...)
	for _, name := range l.implicit {
		// These two are the window's own, so they stay symbols.
		if name != "location" && name != "onmessage" {
			l.Declare(name)
		}
	}
	return l.Node(ir.Block, l.At(root), append([]*ir.Node{l.commonJS}, body...)...)
}

// hasDirective looks among the bare texts with which a block starts.
func hasDirective(block syntax.Node, directive string) bool {
	for statement := range block.Children() {
		if statement.Kind() != "expression_statement" || statement.Child(0).Kind() != "string" {
			break
		}
		if statement.Child(0).Child(0).Text() == directive {
			return true
		}
	}
	return false
}
