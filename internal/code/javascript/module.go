package javascript

import (
	"path"
	"strings"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/lower"
	"secaudit/internal/code/syntax"
	"secaudit/internal/finding"
	"secaudit/internal/target"
)

// moduleName drops what an import may leave out: the extension, and a last part "index".
func moduleName(name string) string {
	if target.LanguageOf(name) == target.JavaScript {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	if path.Base(name) == "index" {
		return path.Dir(name)
	}
	return name
}

// importOf refers to the module that a specifier names.
func (l *lowering) importOf(at finding.Span, specifier string) *ir.Node {
	specifier = strings.TrimPrefix(specifier, "node:")
	if strings.HasPrefix(specifier, ".") {
		return l.Import(at, moduleName(path.Join(path.Dir(l.File.Source.Path), specifier)), ir.FromRoot)
	}
	if strings.Contains(specifier, "/") && target.LanguageOf(specifier) == target.JavaScript {
		specifier = strings.TrimSuffix(specifier, path.Ext(specifier))
	}
	if guess := guessModule(specifier); guess != "" {
		lower.Put(&l.File.Guesses, specifier, guess)
	}
	return l.Import(at, specifier, ir.Aliased)
}

// guessModule is the end of the path that a customary alias stands for. A bundler's own aliases are not read.
func guessModule(specifier string) string {
	first, rest, nested := strings.Cut(specifier, "/")
	switch strings.TrimLeft(first, "@~#$") {
	case "", "app", "src", "root":
		if nested {
			return moduleName(rest)
		}
	case "lib", "libs", "server", "api", "core", "common", "shared", "modules", "features", "components", "pages", "hooks",
		"store", "routes", "controllers", "services", "models", "entities", "repositories", "middleware", "middlewares",
		"utils", "helpers", "config", "db", "database":
		// A project that aliases its folders, or sets a base folder, imports them under these names.
		if alias := strings.TrimLeft(specifier, "@~#$"); nested || alias != specifier {
			return moduleName(alias)
		}
	}
	return ""
}

// imported refers to one of a module's exports.
func (l *lowering) imported(at finding.Span, module *ir.Node, name string) *ir.Node {
	export := l.Member(at, module, name)
	if name != "default" || !module.Is(ir.Import) {
		return export
	}
	return export.With(ir.OrItself)
}

func (l *lowering) importStatement(n syntax.Node) {
	at := l.At(n)
	if clause := n.Find("import_require_clause"); clause.Exists() {
		l.Define(clause.Child(0).Text(), l.importOf(at, stringValue(clause.Field("source"))))
		return
	}
	module := l.importOf(at, stringValue(n.Field("source")))
	for binding := range n.Find("import_clause").Children() {
		switch binding.Kind() {
		case "identifier":
			l.Define(binding.Text(), l.imported(at, module, "default"))
		case "namespace_import":
			l.Define(binding.Child(0).Text(), module)
		default:
			for specifier := range binding.Children() {
				name, alias := aliased(specifier)
				l.Define(alias, l.imported(l.At(specifier), module, name))
			}
		}
	}
}

func aliased(specifier syntax.Node) (name, alias string) {
	name = stringValue(specifier.Field("name"))
	if written := specifier.Field("alias"); written.Exists() {
		return name, stringValue(written)
	}
	return name, name
}

// required lowers require("m") and import("m"). It is nil for any other call.
func (l *lowering) required(call syntax.Node) *ir.Node {
	if name := call.Field("function").Text(); name != "require" && name != "import" {
		return nil
	}
	specifier, known := staticPath(call.Field("arguments").Child(0))
	if !known {
		return nil
	}
	return l.importOf(l.At(call), specifier)
}

// staticPath evaluates a specifier that is built from text and __dirname.
func staticPath(n syntax.Node) (specifier string, known bool) {
	separator, parts := "", n
	switch n.Kind() {
	case "string", "string_fragment":
		return stringValue(n), true
	case "identifier":
		return ".", n.Text() == "__dirname"
	case "call_expression":
		if callee := n.Field("function").Text(); callee != "path.join" && callee != "path.resolve" {
			return "", false
		}
		separator, parts = "/", n.Field("arguments")
	case "binary_expression", "template_string", "template_substitution":
	default:
		return "", false
	}
	var texts []string
	for part := range parts.Children() {
		text, known := staticPath(part)
		if !known {
			return "", false
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, separator), true
}

// isImport reports whether a value is a module or a member of one.
func isImport(value *ir.Node) bool {
	return value.Is(ir.Import) || value.Is(ir.Member) && value.Kids[0].Is(ir.Import)
}

// exports reads the CommonJS exports. "module.exports" and "exports" are the same variable.
func (l *lowering) exports(at finding.Span) *ir.Node {
	if l.File.Exports == nil {
		l.File.Exports = l.DeclareGlobal("module.exports")
		l.commonJS = l.Set(at, l.File.Exports, l.Node(ir.Object, at))
	}
	return l.Use(at, l.File.Exports)
}

// exportStatement makes each export a top-level variable of its exported name.
func (l *lowering) exportStatement(n syntax.Node) *ir.Node {
	at := l.At(n)
	first := len(l.File.Funcs)
	declaration := n.Field("declaration")
	var lowered *ir.Node
	switch {
	case n.Field("source").Exists():
		l.reexport(n)
	case declaration.Exists():
		lowered = l.statement(declaration)
		if lowered.Is(ir.ClassDef) {
			class := l.File.Classes[lowered.Index]
			class.Decorators = append(class.Decorators, l.decorators(n)...)
		}
		if n.Find("default").Exists() {
			lowered = l.Node(ir.Block, at, lowered, l.exportAs("default", l.Name(at, declaration.Field("name").Text())))
		}
	case n.Field("value").Exists():
		lowered = l.exportAs("default", l.named(n.Field("value"), "default"))
	case n.Find("=").Exists():
		lowered = l.Assign(at, l.exports(at), l.Operand(n.Child(0)))
	default:
		var aliases []*ir.Node
		for specifier := range n.Find("export_clause").Children() {
			if name, alias := aliased(specifier); name != alias {
				aliases = append(aliases, l.exportAs(alias, l.Name(at, name)))
			}
		}
		lowered = l.Node(ir.Block, at, aliases...)
	}
	for _, fn := range l.File.Funcs[first:] {
		if l.serverModule && fn.Parent == l.File.Top && fn.Name != "" {
			fn.Decorators = append(fn.Decorators, l.Symbol(at, serverDirective))
		}
	}
	return lowered
}

func (l *lowering) exportAs(name string, value *ir.Node) *ir.Node {
	at := value.Span()
	v := l.Declare(name)
	if value.Is(ir.Name) {
		if original := l.Lookup(value.Text); original != nil && original.Definition != nil {
			value = original.Definition
		}
	}
	if !value.Is(ir.Function) && !value.Is(ir.ClassDef) && !isImport(value) {
		return l.Set(at, v, value)
	}
	v.Definition = value
	return nil
}

func (l *lowering) reexport(n syntax.Node) {
	module := l.importOf(l.At(n), stringValue(n.Field("source")))
	if n.Find("*").Exists() {
		l.File.Wildcards = append(l.File.Wildcards, module)
	}
	if namespace := n.Find("namespace_export"); namespace.Exists() {
		l.Define(l.keyName(namespace.Child(0)), module)
	}
	for specifier := range n.Find("export_clause").Children() {
		name, alias := aliased(specifier)
		l.Define(alias, l.imported(l.At(specifier), module, name))
	}
}
