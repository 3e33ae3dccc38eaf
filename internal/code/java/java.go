// Package java lowers Java source to the shared IR, and with it the files that a Java application runs or reads:
// JSP pages, web.xml, MyBatis mappers and properties.
package java

import (
	"context"
	"path"

	grammar "github.com/tree-sitter/tree-sitter-java/bindings/go"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/lower"
	"secaudit/internal/code/syntax"
	"secaudit/internal/code/template/el"
	"secaudit/internal/code/template/freemarker"
	"secaudit/internal/code/template/jsp"
	"secaudit/internal/code/template/mybatis"
	"secaudit/internal/code/template/thymeleaf"
	"secaudit/internal/target"
)

// FrontEnd returns the front end for Java.
func FrontEnd() ir.FrontEnd {
	parser := syntax.NewGrammar(grammar.Language())
	pages := ir.Engine{
		Name: "jsp", Extensions: []string{".jsp", ".jspf", ".jspx"},
		Lower: func(ctx context.Context, source *target.File) (*ir.File, error) {
			return lowerPage(ctx, parser, source)
		},
	}
	return ir.FrontEnd{
		Language: target.Java,
		Wants:    wants,
		Engines:  []ir.Engine{thymeleaf.Engine(), freemarker.Engine(), pages},
		Lower: func(ctx context.Context, source *target.File) (*ir.File, error) {
			switch extension := target.Extension(source.Path); {
			case extension == ".properties":
				return lowerProperties(source), nil
			case path.Base(source.Path) == "web.xml":
				return lowerDescriptor(source), nil
			case extension == ".xml":
				return mybatis.Lower(source)
			case jsp.IsPage(source.Path):
				return pages.Lower(ctx, source)
			}
			root, err := lower.Parse(ctx, parser, source.Text, mend)
			if err != nil {
				return nil, err
			}
			defer root.Release()
			return lowerSource(source, root)
		},
	}
}

// mend rewrites the valid forms that the grammar refuses.
func mend(text string) string {
	// The modifiers of a case pattern, the qualifier of a record pattern, and the import of a module.
	text = lower.Overwrite(text, `\bcase ((?:\s*(?:final\s|@\w+(?:\([^()]*\))?))+)`, "")
	text = lower.Overwrite(text, `(?:\binstanceof\s|\bcase\s|[(,])\s*((?:\w+\.)+)[A-Z]\w*\(`, "")
	text = lower.Overwrite(text, `\b(import\s+module\s+[\w.]+;)`, "")
	// An annotation before the dots of a variable number of arguments.
	text = lower.Overwrite(text, `(@\w+)\s*\.\.\.`, "")
	// A constructor's call of another, behind other statements, becomes a call of one of these names.
	text = lower.Overwrite(text, `[;}]\s*(super)\(`, lateSuper)
	return lower.Overwrite(text, `[;}]\s*(this)\(`, lateThis)
}

const lateSuper, lateThis = "$uper", "$his"

func wants(name string) bool {
	extension := target.Extension(name)
	return extension == ".java" || extension == ".properties" || extension == ".xml" || jsp.IsPage(name)
}

type lowering struct {
	lower.Tree
	// owner is the class being lowered, and handler the request handler, if the current function is one.
	owner   *classBody
	handler *handler
	// result receives the value of the innermost switch expression.
	result *ir.Var
	// generics holds the names of the type parameters seen so far.
	generics map[string]bool
	// embedded lowers the expressions in a page or in an annotation's statement.
	embedded el.Scope
	// page is set for a JSP page.
	page *jsp.Page
}

func newLowering(source *target.File, module string) *lowering {
	l := &lowering{}
	l.Builder, l.Expression = lower.New(source, module), l.expression
	l.File.ImplicitMembers, l.embedded = true, el.NewScope(l.Builder.Builder)
	return l
}

func lowerSource(source *target.File, root syntax.Node) (*ir.File, error) {
	// Classes with no package see those in their own folder.
	module := "./" + path.Dir(source.Path)
	for name := range root.Find("package_declaration").Children() {
		module = modulePath(qualifiedName(name))
	}
	l := newLowering(source, module)
	l.File.Damaged = root.Damaged()
	return l.embedded.Finish(l.statements(root))
}
