package php

import (
	"cmp"
	"strings"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/lower"
	"secaudit/internal/code/syntax"
	"secaudit/internal/finding"
)

// names is what the file has said of names so far. Full names have no leading backslash.
type names struct {
	// home is the file's first namespace, whose module holds all that the file declares.
	home, namespace string
	// classes maps aliases in lower case to the classes and namespaces that they stand for, and others does so for
	// functions and constants.
	classes, others map[string]string
	// declared holds the classes of the file, by their full names in lower case.
	declared map[string]string
	// away holds what the file declares outside its home.
	away map[string]bool
	// noted holds the global names that have been recorded as imports.
	noted map[string]bool
	// modules holds the Import of each namespace.
	modules map[string]*ir.Node
}

func module(namespace string) string { return cmp.Or(strings.ReplaceAll(namespace, `\`, "/"), ".") }

func qualify(namespace, name string) string {
	if namespace == "" {
		return name
	}
	return namespace + `\` + name
}

func split(full string) (namespace, name string) {
	at := strings.LastIndexByte(full, '\\')
	return full[:max(at, 0)], full[at+1:]
}

func (l *lowering) enterNamespace(n syntax.Node) *ir.Node {
	l.namespace = n.Field("name").Text()
	clear(l.classes)
	clear(l.others)
	return l.block(n.Field("body"))
}

func (l *lowering) importNames(n syntax.Node) {
	prefix, clauses := "", n
	if group := n.Field("body"); group.Exists() {
		prefix, clauses = n.Find("namespace_name").Text(), group
	}
	for clause := range clauses.Children() {
		full := strings.TrimPrefix(qualify(prefix, clause.Child(0).Text()), `\`)
		_, last := split(full)
		aliases := &l.classes
		if n.Field("type").Exists() || clause.Field("type").Exists() {
			aliases = &l.others
		}
		lower.Put(aliases, strings.ToLower(cmp.Or(clause.Field("alias").Text(), last)), full)
		l.note(module(full))
	}
}

// note records a name as imported. PHP needs no import for global names, so using one is what shows a framework.
func (l *lowering) note(name string) {
	if !l.noted[name] {
		lower.Put(&l.noted, name, true)
		l.File.Imports = append(l.File.Imports, name)
	}
}

// resolve gives the full name of a class, or of a function or constant that is written with a namespace.
func (l *lowering) resolve(written string) string {
	if full, rooted := strings.CutPrefix(written, `\`); rooted {
		return full
	}
	first, rest, _ := strings.Cut(written, `\`)
	if strings.EqualFold(first, "namespace") {
		return qualify(l.namespace, rest)
	}
	if full, imported := l.classes[strings.ToLower(first)]; imported {
		return full + written[len(first):]
	}
	return qualify(l.namespace, written)
}

// findClasses notes how the file writes its own classes, which it may use before it declares them.
func (l *lowering) findClasses(n syntax.Node, namespace string) {
	for child := range n.Children() {
		switch child.Kind() {
		case "namespace_definition":
			namespace = child.Field("name").Text()
			l.findClasses(child.Field("body"), namespace)
		case "class_declaration", "interface_declaration", "trait_declaration", "enum_declaration":
			full := qualify(namespace, child.Field("name").Text())
			lower.Put(&l.declared, strings.ToLower(full), full)
		}
	}
}

// resolveClass gives the full name of a class. PHP ignores its case, so one of the file's or of PHP's own is spelled as
// it was declared.
func (l *lowering) resolveClass(written string) string {
	const builtIn = "PDO mysqli SQLite3 DOMDocument DOMXPath SimpleXMLElement XMLReader SoapClient SplFileObject ZipArchive MongoClient MongoCollection"
	full := l.resolve(written)
	if !strings.Contains(full, `\`) {
		for name := range strings.SplitSeq(builtIn, " ") {
			if strings.EqualFold(name, full) {
				full = name
			}
		}
	}
	return cmp.Or(l.declared[strings.ToLower(full)], full)
}

// refer makes a reference to what has a full name.
func (l *lowering) refer(at finding.Span, full string) *ir.Node {
	if l.away[full] {
		return l.Name(at, `\`+full)
	}
	namespace, name := split(full)
	l.note(module(cmp.Or(namespace, name)))
	return l.Member(at, l.moduleOf(namespace), name)
}

// moduleOf refers to a namespace, by one node for the whole file.
func (l *lowering) moduleOf(namespace string) *ir.Node {
	if l.modules[namespace] == nil {
		lower.Put(&l.modules, namespace, l.Text(ir.Import, finding.Span{}, module(namespace)).With(ir.FromRoot))
	}
	return l.modules[namespace]
}

// define declares a function or a class of the current namespace.
func (l *lowering) define(name string, definition *ir.Node) *ir.Node {
	if full := qualify(l.namespace, name); l.namespace != l.home {
		lower.Put(&l.away, full, true)
		name = `\` + full
	}
	l.global(name).Definition = definition
	return definition
}

// global is the top-level variable of a name, whatever the name means here.
func (l *lowering) global(name string) (v *ir.Var) {
	l.InBlock(func() *ir.Node {
		v = l.DeclareGlobal(name)
		return nil
	})
	return v
}

// classNamed makes a reference to a class by its name as written.
func (l *lowering) classNamed(at finding.Span, written string) *ir.Node {
	class := l.Class()
	switch folded := strings.ToLower(written); {
	case class == nil || folded != "self" && folded != "static" && folded != "parent":
		return l.refer(at, l.resolveClass(written))
	case folded == "parent" && l.body.parent != "":
		return l.refer(at, l.body.parent)
	}
	self := l.Node(ir.ClassDef, at)
	self.Index = class.Index
	return self
}

// class lowers what stands after "new" or before "::".
func (l *lowering) class(n syntax.Node) *ir.Node {
	switch {
	case !isName(n) && n.Kind() != "relative_scope":
		return l.Operand(n)
	case strings.EqualFold(n.Text(), "static") && l.body.receiver == calledClass:
		return l.Name(l.At(n), calledClass)
	}
	return l.classNamed(l.At(n), n.Text())
}

func isName(n syntax.Node) bool {
	return n.Kind() == "name" || n.Kind() == "qualified_name" || n.Kind() == "relative_name"
}

// functionNamed makes a reference to a function by its name as written.
func (l *lowering) functionNamed(at finding.Span, written string) *ir.Node {
	namespace, name := split(cmp.Or(l.others[strings.ToLower(written)], written))
	name = strings.ToLower(name)
	switch _, imported := l.others[strings.ToLower(written)]; {
	case imported:
		return l.refer(at, qualify(namespace, name))
	case namespace != "":
		return l.refer(at, l.resolve(qualify(namespace, name)))
	case l.away[qualify(l.namespace, name)]:
		return l.refer(at, qualify(l.namespace, name))
	}
	l.note(name)
	return l.Name(at, name)
}

func (l *lowering) constant(n syntax.Node) *ir.Node {
	at, name := l.At(n), strings.TrimPrefix(n.Text(), `\`)
	switch folded := strings.ToLower(name); {
	case folded == "true" || folded == "false":
		return l.Text(ir.Bool, at, folded)
	case folded == "null":
		return l.Node(ir.Null, at)
	case folded == "die" || folded == "exit":
		return l.builtIn(at, "exit")
	case folded == "__class__":
		return l.classNamed(at, "self")
	case strings.Contains(name, `\`):
		return l.refer(at, l.resolve(n.Text()))
	case l.others[folded] != "":
		return l.refer(at, l.others[folded])
	}
	return l.Name(at, name)
}

// declaredType lowers a type, if it is a class or a number.
func (l *lowering) declaredType(n syntax.Node) *ir.Node {
	switch n.Kind() {
	case "named_type":
		return l.classNamed(l.At(n), n.Text())
	case "primitive_type":
		return l.scalar(n.Text())
	case "optional_type":
		return l.declaredType(n.Child(0))
	case "union_type", "intersection_type":
		if strings.EqualFold(n.Child(1).Text(), "null") && !n.Child(2).Exists() {
			return l.declaredType(n.Child(0))
		}
		return l.declaredType(n.Find("named_type"))
	}
	return nil
}

// scalar is the symbol for a type that holds no text, or nil.
func (l *lowering) scalar(name string) *ir.Node {
	switch strings.ToLower(name) {
	case "int", "integer", "float", "double", "real", "bool", "boolean":
		return l.Shared("php.number")
	}
	return nil
}
