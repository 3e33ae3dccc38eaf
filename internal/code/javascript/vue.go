package javascript

import (
	"context"
	"strings"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/lower"
	"secaudit/internal/code/syntax"
	"secaudit/internal/code/template/tags"
	"secaudit/internal/finding"
	"secaudit/internal/target"
)

// lowerVue lowers a single-file component. Its template becomes a function, in which v-html is a call of the symbol
// "vue.html" and a bound attribute one of "jsx.TAG.ATTRIBUTE".
func (g *Grammars) lowerVue(ctx context.Context, source *target.File) (*ir.File, error) {
	script := newScript(source)
	dialect := ""
	for t := range tagsOf(source.Text) {
		if isScript(source.Text, t) {
			dialect = t.value(source.Text, "lang")
			script.Copy(t.content.Start, t.content.End)
			script.Glue(t.content.End, "\n;\n")
		}
	}
	template := newScript(source)
	translateVue(template)
	code, err := lower.Parse(ctx, g.of(dialect), script.Code(), mend)
	if err != nil {
		return nil, err
	}
	view, err := g.of(dialect).Parse(ctx, template.Code())
	if err != nil {
		return nil, err
	}
	l := newLowering(source, moduleName(source.Path), script)
	l.File.Damaged = code.Damaged() || view.Damaged()
	at := finding.Span{End: len(source.Text)}
	var body []*ir.Node
	var options syntax.Node
	for statement := range code.Children() {
		if found := componentOptions(statement); found.Exists() {
			options = found
		} else {
			body = append(body, l.statement(statement))
		}
	}
	component := l.ClassDef(at, "default", func(class *ir.Class) {
		class.Bases = []*ir.Node{l.Import(at, "vue", 0)}
		l.componentMembers(class, options)
		l.Script = &template.Script
		l.Method(at, "render", func(fn *ir.Func) {
			l.owning(fn, func() { fn.Body = l.withFreeNames(at, l.this, func() []*ir.Node { return l.statements(view) }) })
		})
	})
	if l.Lookup("default") == nil {
		l.Define("default", component)
	}
	return l.Finish(l.Node(ir.Block, at, append(body, component)...)), nil
}

// componentOptions is the object in "export default {...}" or "export default defineComponent({...})".
func componentOptions(statement syntax.Node) syntax.Node {
	value := statement.Field("value")
	if value.Kind() == "call_expression" {
		value = value.Field("arguments").Child(0)
	}
	if statement.Kind() != "export_statement" || value.Kind() != "object" {
		return syntax.Node{}
	}
	return value
}

// componentMembers makes the options members of a class, as Vue makes them members of "this".
func (l *lowering) componentMembers(class *ir.Class, options syntax.Node) {
	for entry := range options.Children() {
		name, value := l.entryOf(entry)
		first := len(class.Methods)
		switch {
		case value.Kind() == "object" && (name == "methods" || name == "computed"):
			l.properties(class, value)
		case value.Field("body").Exists() && (name == "data" || name == "setup"):
			l.Method(l.At(value), name, func(fn *ir.Func) {
				l.owning(fn, func() {
					l.body(fn, value, nil)
					l.storeResults(fn)
				})
			})
		default:
			l.property(class, name, value)
		}
		if name == "computed" {
			for _, method := range class.Methods[first:] {
				method.Kind = ir.Getter
			}
		}
	}
}

// storeResults makes a method assign each entry of the object that it returns to its receiver.
func (l *lowering) storeResults(method *ir.Func) {
	method.Body.Walk(func(n *ir.Node) {
		if !n.Is(ir.Return) || !n.Kid(0).Is(ir.Object) {
			return
		}
		var stores []*ir.Node
		for _, pair := range n.Kids[0].Kids {
			if at := pair.Span(); pair.Is(ir.Pair) && pair.Kids[0].Is(ir.String) {
				stores = append(stores, l.Assign(at, l.Member(at, l.Use(at, method.Receiver), pair.Kids[0].Text), pair.Kids[1]))
			}
		}
		n.Kids[0] = l.Node(ir.Block, n.Span(), stores...)
	})
}

// translateVue writes the bindings of a component's template as statements.
func translateVue(s *Script) {
	text := s.Source.Text
	var loops []bool // for each open element, whether it has v-for
	closeElement := func(at int) {
		if last := len(loops) - 1; last >= 0 {
			if loops[last] {
				s.Glue(at, "}")
			}
			loops = loops[:last]
		}
	}
	for t := range tagsOf(text) {
		if !t.Closing {
			loops = append(loops, s.vueLoop(t))
			s.vueBindings(t)
		}
		if t.Closing || t.empty {
			closeElement(t.End)
		}
	}
	for len(loops) > 0 {
		closeElement(len(text))
	}
}

// vueLoop opens a loop if the tag has v-for.
func (s *Script) vueLoop(t tag) bool {
	for _, a := range t.Attributes {
		if a.Name != "v-for" {
			continue
		}
		value := s.Source.Text[a.Value.Start:a.Value.End]
		split := max(strings.Index(value, " in "), strings.Index(value, " of "))
		if split < 0 {
			return false
		}
		element := strings.Trim(value[:split], " \t\n()")
		if comma := strings.LastIndexAny(element, "}]") + 1; strings.Contains(element[comma:], ",") {
			element = element[:tags.Next(element, comma, ",")]
		}
		s.Glue(a.Value.Start, "for (const "+element+" of ")
		s.Copy(a.Value.Start+split+len(" in "), a.Value.End)
		s.Glue(a.Value.End, ") {")
		return true
	}
	return false
}

func (s *Script) vueBindings(t tag) {
	for _, a := range t.Attributes {
		if a.Value.Start == a.Value.End {
			continue
		}
		switch name := strings.TrimPrefix(a.Name, "v-bind"); name {
		case "v-html", ":innerhtml":
			s.Call("vue.html", a.Value.Start, a.Value.End)
		case ":href", ":src", ":srcdoc", ":action":
			if !strings.ContainsAny(t.Name, "-:.") {
				s.Call("jsx."+t.Name+"."+name[1:], a.Value.Start, a.Value.End)
			}
		}
	}
}
