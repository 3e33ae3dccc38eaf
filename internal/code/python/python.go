// Package python lowers Python source to the shared IR.
package python

import (
	"context"
	"path"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-python/bindings/go"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/lower"
	"secaudit/internal/code/syntax"
	"secaudit/internal/code/template/jinja"
	"secaudit/internal/target"
)

// FrontEnd returns the front end for Python.
func FrontEnd() ir.FrontEnd {
	parser := syntax.NewGrammar(grammar.Language())
	return ir.FrontEnd{
		Language: target.Python,
		Engines: []ir.Engine{
			jinja.Engine(jinja.Jinja), jinja.Engine(jinja.Flask), jinja.Engine(jinja.Django), jinja.Engine(jinja.Tornado), jinja.Engine(jinja.Bottle),
			jinja.Engine(jinja.Mako),
		},
		Wants: func(name string) bool { return target.LanguageOf(name) == target.Python || mayBeOpenAPI(name) },
		Lower: func(ctx context.Context, source *target.File) (*ir.File, error) {
			if mayBeOpenAPI(source.Path) {
				return lowerOpenAPI(source), nil
			}
			root, err := parser.Parse(ctx, source.Text)
			if err != nil {
				return nil, err
			}
			defer root.Release()
			return lowerSource(source, root), nil
		},
	}
}

type lowering struct {
	lower.Tree
	// nonlocal holds the names that the current function assigns to without declaring them.
	nonlocal map[string]bool
	// yields says that the current function is a generator.
	yields bool
	// template names the template that the current function's results fill, if a decorator gives one.
	template *ir.Node
	// errorHandler is the decorator that makes the current function answer errors, if one does.
	errorHandler *ir.Node
	// firstVar is the position among the file's variables at which those of the current function start.
	firstVar int
	// outside says that names mean what they have meant so far, although a parameter or a target may be about to hide them.
	outside bool
	// tables holds the list that each variable was last given, if it was written out.
	tables map[*ir.Var]*ir.Node
}

func lowerSource(source *target.File, root syntax.Node) *ir.File {
	module := strings.TrimSuffix(source.Path, path.Ext(source.Path))
	isPackage := path.Base(module) == "__init__"
	if isPackage {
		module = path.Dir(module)
	}
	l := &lowering{tables: map[*ir.Var]*ir.Node{}}
	l.Builder, l.Expression = lower.New(source, module), l.expression
	l.File.Package, l.File.Damaged = isPackage, root.Damaged()
	return l.Finish(l.block(root))
}

func (l *lowering) importModules(n syntax.Node) {
	for name := range n.Children() {
		module, alias := aliased(name)
		if alias == "" {
			// "import a.b" binds a. The whole name is still recorded as imported.
			l.File.Imports = append(l.File.Imports, strings.ReplaceAll(module, ".", "/"))
			module, _, _ = strings.Cut(module, ".")
			alias = module
		}
		l.define(alias, l.module(name, module))
	}
}

func (l *lowering) importNames(n syntax.Node) {
	from := n.Field("module_name")
	module := l.module(from, from.Text())
	if n.Find("wildcard_import").Exists() {
		l.File.Wildcards = append(l.File.Wildcards, module)
	}
	for name := range n.Children() {
		if name.FieldName() != "name" {
			continue
		}
		member, alias := aliased(name)
		if alias == "" {
			alias = member
		}
		l.File.Imports = append(l.File.Imports, module.Text+"/"+member)
		l.define(alias, l.Member(name.Span(), module, member))
	}
}

func aliased(name syntax.Node) (original, alias string) {
	if name.Kind() == "aliased_import" {
		return name.Field("name").Text(), name.Field("alias").Text()
	}
	return name.Text(), ""
}

func (l *lowering) module(at syntax.Node, dotted string) *ir.Node {
	name := strings.TrimLeft(dotted, ".")
	dots := len(dotted) - len(name)
	name = strings.ReplaceAll(name, ".", "/")
	if dots == 0 {
		return l.Import(at.Span(), name, ir.BelowAnyRoot)
	}
	return l.Import(at.Span(), path.Join(path.Dir(l.File.Source.Path), strings.Repeat("../", dots-1), name), ir.FromRoot)
}

// define keeps a name's first import, since later ones are fallbacks under "except ImportError".
func (l *lowering) define(name string, definition *ir.Node) {
	if v := l.DeclareInFunc(name); v.Definition == nil {
		v.Definition = definition
	}
}
