package terraform

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"secaudit/internal/config/tree"
)

// peek evaluates an expression without copying what it refers to, so that one entry of a large map costs no more than
// that entry. The value may be shared, or nil. Its origin is noted in result.
func (s scope) peek(result *tree.Node, expression hclsyntax.Expression) *tree.Node {
	s.depth++
	defer func() { s.depth-- }()
	if s.budget--; s.depth > tree.MaxDepth {
		return nil
	}
	switch e := expression.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return s.reference(result, e.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return s.traverse(s.peek(result, e.Source), e.Traversal)
	case *hclsyntax.IndexExpr:
		return s.index(s.peek(result, e.Collection), s.evaluate(e.Key).Value())
	}
	return s.evaluate(expression)
}

// reference is peek for a chain of names.
func (s scope) reference(result *tree.Node, traversal hcl.Traversal) *tree.Node {
	for b := s.bound; b != nil; b = b.outer {
		if b.name == traversal.RootName() {
			return s.traverse(b.value, traversal[1:])
		}
	}
	if len(traversal) < 2 {
		return result.Derive(tree.Unknown, traversal.RootName()) // a type, or a keyword of the block
	}
	result.Via = traversal.RootName() + "." + stepKey(traversal[1])
	defined := s.definitions[result.Via]
	if defined == nil {
		return result.Derive(tree.Unknown, "")
	}
	if defined.value == nil {
		defined.value = result.Derive(tree.Unknown, "") // what a cycle sees
		defined.value = scope{module: s.module, file: defined.file}.evaluate(defined.expression)
	}
	return s.traverse(defined.value, traversal[2:])
}

func stepKey(step hcl.Traverser) (key string) {
	switch step := step.(type) {
	case hcl.TraverseAttr:
		key = step.Name
	case hcl.TraverseIndex:
		_, key = literal(step.Key)
	}
	return key
}

func (m *module) traverse(value *tree.Node, steps hcl.Traversal) *tree.Node {
	for _, step := range steps {
		value = m.index(value, stepKey(step))
	}
	return value
}

// index gives an element, or nil. Any part of an unknown value is unknown and has the same origin.
func (m *module) index(value *tree.Node, key string) *tree.Node {
	const smallMap = 16
	if value != nil && value.Kind == tree.Unknown {
		return &tree.Node{Kind: tree.Unknown, Via: value.Via}
	}
	if n, err := strconv.Atoi(key); err == nil && value != nil && value.Kind == tree.List && n >= 0 && n < len(value.Children) {
		return value.Children[n]
	}
	if len(value.Entries()) <= smallMap {
		return value.Get(key)
	}
	if m.byKey[value] == nil {
		m.byKey[value] = make(map[string]*tree.Node, len(value.Children))
		for _, entry := range slices.Backward(value.Children) {
			m.byKey[value][entry.Key] = entry
		}
	}
	return m.byKey[value][key]
}

// lookup gives the entry under the first argument, or else the second argument.
func (s scope) lookup(result, collection *tree.Node, arguments []*tree.Node) *tree.Node {
	if collection == nil || len(arguments) == 0 {
		return result
	}
	if collection.Via != "" && (result.Via == "" || isUnknown(collection)) {
		result.Via = collection.Via
	}
	if arguments[0].Kind != tree.Scalar {
		return result
	}
	found := s.index(collection, arguments[0].Text)
	if found == nil && len(arguments) == 2 && !collection.Open {
		return arguments[1]
	}
	return s.copyTo(result, found)
}
