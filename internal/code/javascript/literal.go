package javascript

import (
	"strings"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/lower"
	"secaudit/internal/code/syntax"
)

func (l *lowering) literal(n syntax.Node) *ir.Node {
	at := l.At(n)
	switch n.Kind() {
	case "string":
		return l.String(at, stringValue(n))
	case "template_string":
		return l.template(n)
	case "number":
		return l.Text(ir.Number, at, n.Text())
	case "true", "false":
		return l.Text(ir.Bool, at, n.Kind())
	case "null", "undefined":
		return l.Node(ir.Null, at)
	case "regex":
		// The text keeps its slashes and flags, so that a description can test both.
		return l.Node(ir.Cast, at, l.String(at, n.Text()), l.Symbol(at, "RegExp"))
	case "array":
		return l.List(n, func() *ir.Node { return l.Node(ir.Null, at) }, l.Operand)
	case "object":
		return l.object(n)
	case "jsx_opening_element", "jsx_closing_element", "jsx_text", "html_character_reference":
		return nil
	}
	return l.Node(ir.Opaque, at, l.statements(n)...)
}

// stringValue is the text of a string or of a part of one.
func stringValue(n syntax.Node) string {
	switch n.Kind() {
	case "string":
		if !n.Child(1).Exists() {
			return stringValue(n.Child(0))
		}
		var whole strings.Builder
		for part := range n.Children() {
			whole.WriteString(stringValue(part))
		}
		return whole.String()
	case "escape_sequence":
		return lower.Unescape(n.Text(), "")
	}
	return n.Text()
}

func (l *lowering) template(n syntax.Node) *ir.Node {
	at := l.At(n)
	var parts []*ir.Node
	var text strings.Builder
	for part := range n.Children() {
		if part.Kind() != "template_substitution" {
			text.WriteString(stringValue(part))
			continue
		}
		if text.Len() > 0 {
			parts = append(parts, l.String(at, text.String()))
			text.Reset()
		}
		parts = append(parts, l.Operand(part))
	}
	if parts == nil {
		return l.String(at, text.String())
	}
	if text.Len() > 0 {
		parts = append(parts, l.String(at, text.String()))
	}
	return l.Node(ir.Concat, at, parts...)
}

func (l *lowering) object(n syntax.Node) *ir.Node {
	var entries []*ir.Node
	for entry := range n.Children() {
		var key, value *ir.Node
		switch entry.Kind() {
		case "pair":
			key, value = l.key(entry.Field("key")), l.named(entry.Field("value"), l.keyName(entry.Field("key")))
		case "method_definition":
			key, value = l.key(entry.Field("name")), l.function(entry, l.keyName(entry.Field("name")))
			// Only classes have accessors, so an object holds what its getter gives, which a setter must not replace.
			if entry.Find("get").Exists() {
				value = l.Call(value.Span(), value)
			} else if entry.Find("set").Exists() {
				key = l.String(key.Span(), "set "+key.Text)
			}
		case "shorthand_property_identifier":
			key, value = l.key(entry), l.identifier(entry)
		case "spread_element":
			entries = append(entries, l.expression(entry))
		}
		if value != nil {
			l.markResolvers(key.Text, value)
			entries = append(entries, l.Node(ir.Pair, l.At(entry), key, value))
		}
	}
	return l.Node(ir.Object, l.At(n), entries...)
}

func (l *lowering) key(n syntax.Node) *ir.Node {
	if n.Kind() == "computed_property_name" || n.Kind() == "number" {
		return l.Operand(n)
	}
	return l.String(l.At(n), stringValue(n))
}

// keyName is the name that a key, quoted or not, gives. It is empty for a key that is computed when the code runs.
func (l *lowering) keyName(n syntax.Node) string {
	if n.Kind() != "computed_property_name" {
		return stringValue(n)
	}
	switch n = n.Child(0); n.Kind() {
	case "string":
		return stringValue(n)
	case "template_string":
		if !n.Child(1).Exists() && !n.Find("template_substitution").Exists() {
			return stringValue(n.Child(0))
		}
	case "identifier":
		return l.constants[l.Lookup(n.Text())]
	}
	return ""
}

// markResolvers decorates with the symbol "graphql.resolver" the functions that GraphQL finds under a key.
func (l *lowering) markResolvers(key string, value *ir.Node) {
	switch {
	case value.Is(ir.Object) && (key == "Query" || key == "Mutation"):
		for _, pair := range value.Kids {
			l.markResolvers("resolve", pair.Kid(1))
		}
	case value.Is(ir.Function) && key == "resolve":
		if fn := l.File.Funcs[value.Index]; len(fn.Params) > 1 {
			fn.Decorators = append(fn.Decorators, l.Symbol(fn.Span, "graphql.resolver"))
		}
	}
}
