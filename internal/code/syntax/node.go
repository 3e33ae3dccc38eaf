package syntax

import (
	"iter"

	"secaudit/internal/finding"
)

// entry has the layout of flat_node.
type entry struct {
	start, end, after uint32
	symbol, field     uint16
}

type tree struct {
	grammar *Grammar
	text    string
	entries []entry
	damaged bool
}

// A Node is a place in a tree. The zero Node stands for an absent one, and every method accepts it.
type Node struct {
	tree  *tree
	index uint32
}

// Exists is false for an absent node.
func (n Node) Exists() bool { return n.tree != nil }

// Damaged reports whether the parser recovered from a syntax error anywhere in the file.
func (n Node) Damaged() bool { return n.tree != nil && n.tree.damaged }

// Kind is the grammar's name for the node: a rule's name, a token's own text, or "ERROR".
func (n Node) Kind() string {
	if n.tree == nil {
		return ""
	}
	if symbol := int(n.tree.entries[n.index].symbol); symbol < len(n.tree.grammar.kinds) {
		return n.tree.grammar.kinds[symbol]
	}
	return "ERROR"
}

// Named is false for keywords and operators.
func (n Node) Named() bool {
	if n.tree == nil {
		return false
	}
	symbol := int(n.tree.entries[n.index].symbol)
	return symbol >= len(n.tree.grammar.named) || n.tree.grammar.named[symbol]
}

// Span is the node's place in the text.
func (n Node) Span() finding.Span {
	if n.tree == nil {
		return finding.Span{}
	}
	e := &n.tree.entries[n.index]
	return finding.Span{Start: int(e.start), End: int(e.end)}
}

// Text is the node's source.
func (n Node) Text() string {
	if n.tree == nil {
		return ""
	}
	e := &n.tree.entries[n.index]
	return n.tree.text[e.start:e.end]
}

// FieldName is the part that the node plays in its parent, or empty.
func (n Node) FieldName() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.grammar.fields[n.tree.entries[n.index].field]
}

// All yields every child, keywords and operators too.
func (n Node) All() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if n.tree == nil {
			return
		}
		entries := n.tree.entries
		for i := n.index + 1; i < entries[n.index].after; i = entries[i].after {
			if !yield(Node{n.tree, i}) {
				return
			}
		}
	}
}

// Children yields the named children.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for child := range n.All() {
			if child.Named() && !yield(child) {
				return
			}
		}
	}
}

// Child is the named child at a position, counted from 0.
func (n Node) Child(position int) Node {
	for child := range n.Children() {
		if position == 0 {
			return child
		}
		position--
	}
	return Node{}
}

// Field is the first child that plays the named part.
func (n Node) Field(name string) Node {
	for child := range n.All() {
		if child.FieldName() == name {
			return child
		}
	}
	return Node{}
}

// Find is the first child of a kind, such as "async" or "modifiers".
func (n Node) Find(kind string) Node {
	for child := range n.All() {
		if child.Kind() == kind {
			return child
		}
	}
	return Node{}
}
