package terraform

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"secaudit/internal/config/tree"
	"secaudit/internal/finding"
)

// A scope evaluates expressions to fresh nodes. Unlike HCL's own evaluator it keeps the place of every part of a
// value, and what is known of a value whose other parts are not.
type scope struct {
	*module
	file  *File
	bound *binding
}

// A binding names the element of a for_each, and links to those of the blocks around it.
type binding struct {
	name  string
	value *tree.Node
	outer *binding
}

func (s scope) bind(name string, value *tree.Node) scope {
	s.bound = &binding{name, value, s.bound}
	return s
}

func (s scope) node(kind tree.Kind, place hcl.Range) *tree.Node {
	s.budget--
	return &tree.Node{Kind: kind, File: s.file.Source, Span: finding.Span{Start: place.Start.Byte, End: max(place.Start.Byte, place.End.Byte)}}
}

// copyTo makes result a deep copy of value, with every part placed where result stands.
func (s scope) copyTo(result, value *tree.Node) *tree.Node {
	s.depth++
	defer func() { s.depth-- }()
	s.budget--
	if value == nil || s.budget < 0 || s.depth > tree.MaxDepth {
		result.Kind = tree.Unknown
		return result
	}
	result.Kind, result.Text, result.Open = value.Kind, value.Text, value.Open
	if value.Via != "" && (result.Via == "" || value.Kind == tree.Unknown) {
		result.Via = value.Via
	}
	for _, child := range value.Children {
		part := result.Derive(tree.Unknown, "")
		part.Via = result.Via
		result.Add(child.Key, s.copyTo(part, child))
	}
	return result
}

func known(node *tree.Node, text string) *tree.Node {
	node.Kind, node.Text = tree.Scalar, text
	return node
}

func (s scope) evaluate(expression hclsyntax.Expression) *tree.Node {
	result := s.node(tree.Unknown, expression.Range())
	s.depth++
	defer func() { s.depth-- }()
	if s.budget < 0 || s.depth > tree.MaxDepth {
		return result
	}
	switch e := expression.(type) {
	case *hclsyntax.LiteralValueExpr:
		result.Kind, result.Text = literal(e.Val)
	case *hclsyntax.ParenthesesExpr:
		return s.evaluate(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return s.evaluate(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		return s.concatenate(result, s.evaluateAll(e.Parts), "")
	case *hclsyntax.TupleConsExpr:
		result.Kind, result.Children = tree.List, s.evaluateAll(e.Exprs)
	case *hclsyntax.ObjectConsExpr:
		s.object(result, e)
	case *hclsyntax.ObjectConsKeyExpr:
		if name := hcl.ExprAsKeyword(e.Wrapped); name != "" && !e.ForceNonLiteral {
			return known(result, name)
		}
		return s.evaluate(e.Wrapped)
	case *hclsyntax.ScopeTraversalExpr:
		return s.copyTo(result, s.reference(result, e.Traversal))
	case *hclsyntax.RelativeTraversalExpr, *hclsyntax.IndexExpr:
		return s.copyTo(result, s.peek(result, e))
	case *hclsyntax.SplatExpr:
		result.Via = s.evaluate(e.Source).Via
	case *hclsyntax.ConditionalExpr:
		return s.conditional(result, e)
	case *hclsyntax.UnaryOpExpr:
		return unary(result, e.Op, s.evaluate(e.Val).Value())
	case *hclsyntax.BinaryOpExpr:
		return binary(result, e.Op, s.evaluate(e.LHS), s.evaluate(e.RHS))
	case *hclsyntax.FunctionCallExpr:
		if e.ExpandFinal || len(e.Args) == 0 {
			break
		}
		if e.Name == "lookup" || e.Name == "element" {
			return s.lookup(result, s.peek(result, e.Args[0]), s.evaluateAll(e.Args[1:]))
		}
		return s.call(result, e.Name, s.evaluateAll(e.Args))
	}
	return result
}

func (s scope) evaluateAll(expressions []hclsyntax.Expression) []*tree.Node {
	values := make([]*tree.Node, len(expressions))
	for i, expression := range expressions {
		values[i] = s.evaluate(expression)
	}
	return values
}

func literal(value cty.Value) (tree.Kind, string) {
	switch {
	case value.IsNull():
		return tree.Null, ""
	case !value.IsKnown() || value.Type() == cty.Number && value.AsBigFloat().IsInf():
		return tree.Unknown, ""
	case value.Type() == cty.String:
		return tree.Scalar, value.AsString()
	case value.Type() == cty.Bool:
		return tree.Scalar, strconv.FormatBool(value.True())
	case value.Type() == cty.Number:
		number, _ := value.AsBigFloat().Float64()
		return tree.Scalar, strconv.FormatFloat(number, 'f', -1, 64)
	}
	return tree.Unknown, ""
}

func (s scope) concatenate(result *tree.Node, parts []*tree.Node, separator string) *tree.Node {
	texts := make([]string, len(parts))
	result.Kind = tree.Scalar
	for i, part := range parts {
		texts[i] = part.Text
		if part.Kind != tree.Scalar {
			texts[i], result.Kind = tree.Placeholder, tree.Unknown
		}
		if part.Via != "" && (result.Via == "" || part.Kind == tree.Unknown) {
			result.Via = part.Via
		}
		s.budget -= (len(texts[i]) + len(separator)) / 8
		if s.budget < 0 {
			return result.Derive(tree.Unknown, "")
		}
	}
	result.Text = strings.Join(texts, separator)
	return result
}

func (s scope) object(result *tree.Node, e *hclsyntax.ObjectConsExpr) {
	result.Kind, result.Span.End = tree.Map, e.OpenRange.End.Byte
	for _, item := range e.Items {
		key := s.evaluate(item.KeyExpr)
		if key.Kind != tree.Scalar {
			result.Open = true
			continue
		}
		value := result.Add(key.Text, s.evaluate(item.ValueExpr))
		value.Span.Start = key.Span.Start
		if value.Kind >= tree.Map {
			value.Span.End = key.Span.End
		}
	}
}

func (s scope) conditional(result *tree.Node, e *hclsyntax.ConditionalExpr) *tree.Node {
	condition := s.evaluate(e.Condition)
	switch condition.Value() {
	case "true":
		result = s.evaluate(e.TrueResult)
	case "false":
		result = s.evaluate(e.FalseResult)
	default:
		result.Via = s.evaluate(e.TrueResult).Via
		return result
	}
	if result.Via == "" {
		result.Via = condition.Via
	}
	return result
}

func unary(result *tree.Node, operation *hclsyntax.Operation, operand string) *tree.Node {
	switch {
	case operand == "":
		return result
	case operation == hclsyntax.OpLogicalNot:
		return known(result, strconv.FormatBool(operand == "false"))
	}
	return known(result, strings.TrimPrefix("-"+operand, "--"))
}

func binary(result *tree.Node, operation *hclsyntax.Operation, left, right *tree.Node) *tree.Node {
	result.Via = left.Via
	if operation == hclsyntax.OpLogicalAnd || operation == hclsyntax.OpLogicalOr {
		decisive := strconv.FormatBool(operation == hclsyntax.OpLogicalOr)
		if left.Value() == decisive || right.Value() == decisive {
			return known(result, decisive)
		}
		if left.Kind == tree.Scalar && right.Kind == tree.Scalar {
			return known(result, left.Text)
		}
		return result
	}
	if operation == hclsyntax.OpEqual || operation == hclsyntax.OpNotEqual {
		if left.Kind == tree.Unknown || right.Kind == tree.Unknown || left.Kind >= tree.Map && right.Kind >= tree.Map {
			return result
		}
		equal := left.Kind == right.Kind && left.Text == right.Text
		return known(result, strconv.FormatBool(equal == (operation == hclsyntax.OpEqual)))
	}
	a, errLeft := strconv.Atoi(left.Value())
	b, errRight := strconv.Atoi(right.Value())
	if errLeft == nil && errRight == nil {
		if value, err := operation.Impl.Call([]cty.Value{cty.NumberIntVal(int64(a)), cty.NumberIntVal(int64(b))}); err == nil {
			result.Kind, result.Text = literal(value)
		}
	}
	return result
}
