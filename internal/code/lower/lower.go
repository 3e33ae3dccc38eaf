// Package lower holds what the front ends share: shorthands for the IR that several languages need, the steps of a
// walk over a syntax tree, and the reading of source text.
package lower

import (
	"slices"

	"secaudit/internal/code/ir"
	"secaudit/internal/finding"
	"secaudit/internal/target"
)

// A Builder adds shorthands to the IR's builder.
type Builder struct {
	*ir.Builder
	shared map[string]*ir.Node
	jumps  map[*ir.Func]*jumps
}

// New starts a file, inside its top-level function.
func New(source *target.File, module string) Builder {
	return Builder{Builder: ir.NewBuilder(source, module)}
}

// String makes a constant text.
func (b *Builder) String(at finding.Span, text string) *ir.Node { return b.Text(ir.String, at, text) }

// Member makes a read of a field or a method.
func (b *Builder) Member(at finding.Span, object *ir.Node, name string) *ir.Node {
	return b.Text(ir.Member, at, name, object)
}

// Entry makes a Pair with a constant key.
func (b *Builder) Entry(at finding.Span, key string, value *ir.Node) *ir.Node {
	return b.Node(ir.Pair, at, b.String(at, key), value)
}

// Unbound makes a name that no variable can take.
func (b *Builder) Unbound(at finding.Span, name string) *ir.Node {
	n := b.Text(ir.Name, at, name)
	n.Index = -1
	return n
}

// Shared is Symbol for one that no finding points at, such as a built-in type. One node serves the whole file.
func (b *Builder) Shared(symbol string) *ir.Node {
	if b.shared[symbol] == nil {
		Put(&b.shared, symbol, b.Symbol(finding.Span{}, symbol))
	}
	return b.shared[symbol]
}

// Set assigns to a variable.
func (b *Builder) Set(at finding.Span, v *ir.Var, value *ir.Node) *ir.Node {
	return b.Assign(at, b.Use(at, v), value)
}

// Uses reads each of some variables.
func (b *Builder) Uses(at finding.Span, variables []*ir.Var) (nodes []*ir.Node) {
	for _, v := range variables {
		nodes = append(nodes, b.Use(at, v))
	}
	return nodes
}

// Either runs one node or the other, each of which may be nil.
func (b *Builder) Either(at finding.Span, one, other *ir.Node) *ir.Node {
	return b.Node(ir.If, at, b.Node(ir.Opaque, at), one, other)
}

// Sequence is one node for several, of which some may be nil.
func (b *Builder) Sequence(at finding.Span, nodes ...*ir.Node) *ir.Node {
	if nodes = slices.DeleteFunc(nodes, func(n *ir.Node) bool { return n == nil }); len(nodes) == 1 {
		return nodes[0]
	}
	return b.Node(ir.Block, at, nodes...)
}

// Generator makes a function's body return all that it yields.
func (b *Builder) Generator(at finding.Span, body *ir.Node) *ir.Node {
	return b.Node(ir.Return, at, b.Node(ir.Collect, at, body))
}

// Yield gives a value to a generator or, with each, all its elements.
func (b *Builder) Yield(at finding.Span, value *ir.Node, each bool) *ir.Node {
	if each {
		value = b.Node(ir.Spread, at, value)
	}
	return b.Node(ir.Yield, at, value)
}

// Parameter adds to the current function a parameter that has no name, and returns it as the argument of a call.
func (b *Builder) Parameter(at finding.Span, kind ir.ParamKind) *ir.Node {
	fn := b.Func()
	fn.Params = append(fn.Params, ir.Param{Var: b.Temporary(), Kind: kind, Span: at})
	return b.passed(at, fn.Params[len(fn.Params)-1])
}

// maxArguments bounds the parameters that Arguments lists.
const maxArguments = 128

// Arguments lists all that the current function is given, even beyond its parameters.
func (b *Builder) Arguments(at finding.Span) *ir.Node {
	fn := b.Func()
	if last := len(fn.Params) - 1; last < 0 || fn.Params[last].Kind != ir.Rest {
		b.Parameter(at, ir.Rest)
	}
	var all []*ir.Node
	for _, param := range fn.Params[:min(len(fn.Params), maxArguments)] {
		all = append(all, b.passed(at, param))
	}
	return b.Node(ir.List, at, all...)
}

func (b *Builder) passed(at finding.Span, param ir.Param) *ir.Node {
	if param.Kind == ir.Rest {
		return b.Node(ir.Spread, at, b.Use(at, param.Var))
	}
	return b.Use(at, param.Var)
}

// Keyword is a call's named argument, or nil.
func Keyword(call *ir.Node, name string) *ir.Node {
	if !call.Is(ir.Call) {
		return nil
	}
	if at := slices.IndexFunc(call.Kids, func(n *ir.Node) bool { return n.Is(ir.Keyword) && n.Text == name }); at >= 0 {
		return call.Kids[at]
	}
	return nil
}

// Put adds to a map that is made on first use, as most of a front end's maps stay empty.
func Put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
