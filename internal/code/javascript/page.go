package javascript

import (
	"context"
	"strings"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/template/tags"
	"secaudit/internal/finding"
	"secaudit/internal/target"
)

// isPage reports whether a file is HTML, or a template of it, and so may hold scripts.
func isPage(name string) bool {
	switch target.Extension(name) {
	case ".html", ".htm", ".xhtml", ".ejs", ".hbs", ".handlebars", ".njk", ".swig", ".jinja", ".jinja2", ".j2", ".twig", ".gohtml":
		return true
	}
	return false
}

// lowerPage lowers a page's inline scripts and event attributes as one program.
func (g *Grammars) lowerPage(ctx context.Context, source *target.File) (*ir.File, error) {
	script := newScript(source)
	templated := false
	for t := range tagsOf(source.Text) {
		for _, a := range t.Attributes {
			// A handler that takes no argument and assigns nothing moves no data.
			code := source.Text[a.Value.Start:a.Value.End]
			if strings.HasPrefix(a.Name, "on") && strings.Contains(code, ".") && !strings.ContainsAny(code, "&{<") {
				script.Glue(a.Value.Start, "(function (event) {")
				script.Copy(a.Value.Start, a.Value.End)
				script.Glue(a.Value.End, "\n});\n")
			}
		}
		if isScript(source.Text, t) {
			templated = script.copyAroundTemplateTags(insideCDATA(source.Text, t.content)) || templated
			script.Glue(t.content.End, "\n;\n")
		}
	}
	if script.Code() == "" {
		return nil, nil
	}
	root, err := g.js.Parse(ctx, script.Code())
	if err != nil {
		return nil, err
	}
	l := newLowering(source, source.Path, script)
	// A template's branches need not add up to one valid script.
	l.File.Damaged = root.Damaged() && !templated
	return l.Finish(l.program(root)), nil
}

func isScript(text string, t tag) bool {
	if !strings.EqualFold(t.Name, "script") || strings.TrimSpace(text[t.content.Start:t.content.End]) == "" {
		return false
	}
	kind := t.value(text, "type")
	kind = strings.ToLower(kind)
	return kind == "" || kind == "module" || kind == "text/babel" || strings.HasSuffix(kind, "javascript")
}

// insideCDATA leaves out the marks with which XHTML encloses a script.
func insideCDATA(text string, span finding.Span) finding.Span {
	content := text[span.Start:span.End]
	inner, opened := strings.CutPrefix(strings.TrimLeft(content, " \t\n"), "<![CDATA[")
	if end := strings.LastIndex(content, "]]>"); opened && end >= 0 {
		return finding.Span{Start: span.End - len(inner), End: span.Start + end}
	}
	return span
}

// copyAroundTemplateTags copies a script, with a name in place of each value that a server-side template writes into
// it, and nothing in place of the template's logic. It reports whether there was any of either.
func (s *Script) copyAroundTemplateTags(span finding.Span) (found bool) {
	text := s.Source.Text[:span.End]
	copied := span.Start
	for at := copied; at+2 < len(text); {
		closer, stand := templateTag(text[at:])
		if closer == "" {
			at++
			continue
		}
		s.Copy(copied, at)
		s.Glue(at, stand)
		at = tags.After(text, at, closer)
		copied, found = at, true
	}
	s.Copy(copied, span.End)
	return found
}

// templateTag tells what ends the tag that opens a text of three characters or more, if any, and what stands in for it.
func templateTag(text string) (closer, stand string) {
	opening := text[:3]
	isThymeleaf := opening[0] == '[' && len(text) > 3 && text[3] == '{' && strings.IndexByte("$@#*", text[2]) >= 0
	switch {
	case isThymeleaf && opening[1] == '[':
		return "]]", "$value"
	case isThymeleaf && opening[1] == '(':
		return ")]", "$value"
	case opening == "[{[": // Go's templates, with delimiters that leave the braces to Vue
		return "]}]", "$value"
	case opening == "{{{":
		return "}}}", "$value"
	case opening == "{{#" || opening == "{{/":
		return "}}", ""
	case opening[:2] == "{{":
		return "}}", "$value"
	case opening[:2] == "{%":
		return "%}", ""
	case opening == "<%=" || opening == "<%-":
		return "%>", "$value"
	case opening[:2] == "<%":
		return "%>", ""
	}
	return "", ""
}
