// Command parseonly reads the files of the working directory and parses its source, as a scan does, and does nothing
// more. Its time is the floor under a full scan.
package main

import (
	"context"
	"fmt"
	goparser "go/parser"
	"go/token"
	"os"

	java "github.com/tree-sitter/tree-sitter-java/bindings/go"
	javascript "github.com/tree-sitter/tree-sitter-javascript/bindings/go"
	php "github.com/tree-sitter/tree-sitter-php/bindings/go"
	python "github.com/tree-sitter/tree-sitter-python/bindings/go"
	typescript "github.com/tree-sitter/tree-sitter-typescript/bindings/go"
	"golang.org/x/sync/errgroup"

	"secaudit/internal/code/syntax"
	"secaudit/internal/cores"
	"secaudit/internal/target"
)

// maxParsed is the default of --max-file-size.
const maxParsed = 2 << 20

// grammars holds a grammar for each extension or, failing that, language.
type grammars map[string]*syntax.Grammar

func main() {
	typed := syntax.NewGrammar(typescript.LanguageTypescript())
	all := grammars{
		".ts": typed, ".mts": typed, ".cts": typed,
		".tsx":                    syntax.NewGrammar(typescript.LanguageTSX()),
		".vue":                    nil, // read only: its scripts cannot be parsed until they are cut out
		string(target.JavaScript): syntax.NewGrammar(javascript.Language()),
		string(target.Python):     syntax.NewGrammar(python.Language()),
		string(target.Java):       syntax.NewGrammar(java.Language()),
		string(target.PHP):        syntax.NewGrammar(php.LanguagePHP()),
	}
	cores.SpareOne()
	ctx := context.Background()
	var workers errgroup.Group
	workers.SetLimit(cores.Count())
	for _, entry := range target.Folder(ctx, ".", nil, target.Installed).Entries {
		workers.Go(func() error { return all.parse(ctx, entry.Path) })
	}
	if err := workers.Wait(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

// parse ignores syntax errors, which cost a scan the same time.
func (g grammars) parse(ctx context.Context, path string) error {
	data, err := os.ReadFile(path)
	language := target.LanguageOf(path)
	if err != nil || language == "" || len(data) > maxParsed || target.VendoredFolder(path) != "" {
		return err
	}
	file := target.NewFile(path, data)
	grammar, byExtension := g[target.Extension(path)]
	if !byExtension {
		grammar = g[string(language)]
	}
	if language == target.Go {
		_, _ = goparser.ParseFile(token.NewFileSet(), path, data, goparser.SkipObjectResolution)
	} else if grammar != nil && !target.IsMinified(file) {
		_, _ = grammar.Parse(ctx, file.Text)
	}
	return nil
}
