package taint

import (
	"slices"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
)

// An argument is a value with the node that gave it, if one did.
type argument struct {
	value *value
	node  *ir.Node
	// keyword is the name of a named argument. spread marks a collection of arguments, and with a keyword of "*" one
	// of named arguments.
	keyword string
	spread  bool
}

// A call is a call, or a read or an assignment seen as one.
type call struct {
	node  *ir.Node
	event check.Event
	// name is that of the member or variable.
	name      string
	receiver  argument
	arguments []argument
	// symbols are the names by which rules know the callee.
	symbols []shape
	// decorated is the function or class that the call decorates.
	decorated *value
	// rendered says that the call ran a template, and so gives nothing of its arguments.
	rendered bool
}

// call evaluates a call, or a decorator of a function or class.
func (f *frame) call(n *ir.Node, decorated *value) *value {
	c := &call{node: n, event: check.OnCall, decorated: decorated}
	target := n
	if n.Op == ir.Call {
		target = n.Kids[0]
	}
	callee := f.callee(target, c)
	if n.Op == ir.Call {
		c.arguments = f.arguments(n.Kids[1:])
	}
	if f.state.dead {
		return unknown
	}
	f.at = n
	if target.Is(ir.Super) {
		return f.constructBases(callee, c)
	}
	return f.settled(f.invoke(callee, c))
}

func (f *frame) callee(n *ir.Node, c *call) *value {
	switch {
	case n.Is(ir.Member):
		c.receiver, c.name = argument{value: f.eval(n.Kids[0]), node: n.Kids[0]}, n.Text
	case n.Is(ir.Index):
		c.receiver = argument{value: f.eval(n.Kid(0)), node: n.Kid(0)}
		if c.name = f.keyOf(c.receiver.value, f.eval(n.Kid(1))); !isData(c.name) || c.name == anyKey || c.name == "" || c.name[0] <= '9' {
			return f.entry(c.receiver.value, c.name, n)
		}
	case n.Is(ir.Name):
		c.name = n.Text
		if f.fn.File.Var(n) == nil {
			c.receiver.value = f.memberOwner(n.Text)
		}
		if c.receiver.value == nil {
			return f.functionNamedBy(f.name(n, false))
		}
	case n.Is(ir.Import):
		return f.imported(f.fn.File, n)
	default:
		return f.eval(n)
	}
	if f.fn.File.AnyCase && n.Is(ir.Member) && !n.Kids[0].Is(ir.Import) {
		c.name = f.declaredSpelling(c.receiver.value, c.name, n)
	}
	return f.method(c, n)
}

func (f *frame) arguments(nodes []*ir.Node) []argument {
	arguments := f.given.take(len(nodes))[:0]
	for _, n := range nodes {
		a := argument{value: f.eval(n), node: n}
		switch {
		case n.Is(ir.Keyword):
			a.keyword, a.node = n.Text, n.Kid(0)
		case n.Is(ir.Spread) && n.Flags&ir.Keywords != 0:
			a.keyword, a.spread, a.node = "*", true, n.Kid(0)
		case n.Is(ir.Spread):
			items, known := f.items(a.value)
			for _, item := range items {
				arguments = append(arguments, argument{value: item, node: n.Kid(0)})
			}
			if known {
				continue
			}
			a.spread, a.node = true, n.Kid(0)
		}
		arguments = append(arguments, a)
	}
	return arguments
}

// invoke calls a value.
func (f *frame) invoke(callee *value, c *call) *value {
	targets, classes := f.targets(callee, c)
	f.noteSymbols(callee, c, targets, classes)
	f.observe(c)
	if result := f.register(c); result != nil {
		return f.qualify(result, c)
	}
	if len(targets) > 0 && c.isDescribedAPI() {
		targets = nil
	}
	var result *value
	certain := len(targets)+len(classes) == 1 && !callee.mixed
	for _, t := range targets {
		own := *c
		if own.receiver.value = t.receiver; t.shifted {
			own.arguments = c.arguments[1:]
		}
		if t.fn.Receiver != nil && c.node.Is(ir.Call) && c.node.Flags&ir.New != 0 {
			own.receiver.value = f.holding(f.newObject())
			result = f.join(result, own.receiver.value)
		}
		if v := f.callFunction(t.fn, callee, &own, certain); own.receiver.value == t.receiver || len(v.objects) > 0 {
			result = f.join(result, v)
		}
	}
	for _, cl := range classes {
		result = f.join(result, f.construct(cl, callee, c))
	}
	if result == nil {
		f.want(callee, wantFunction|wantInstance|wantSymbol)
		result = f.library(callee, c)
	} else if len(targets) == 1 {
		result = f.wrapGroup(targets[0].fn, result, c)
	}
	return f.qualify(result, c)
}

// noteSymbols lists the names by which rules know a callee. A function of the project goes by its own name.
func (f *frame) noteSymbols(callee *value, c *call, targets []callTarget, classes []*class) {
	resolved := len(targets)+len(classes) > 0
	for _, s := range callee.shapes {
		switch s := s.(type) {
		case symbol:
			if s.Called = true; !resolved || !s.Guess {
				c.symbols = f.shapes.append(c.symbols, s)
			}
		case *class:
			c.symbols = f.shapes.append(c.symbols, symbol{s.symbol})
		default:
			if fn := functionOf(s); fn != nil && fn.symbol.Rules != nil {
				c.symbols = append(c.symbols, symbol{fn.symbol})
			}
		}
	}
	if c.receiver.value != nil && slices.ContainsFunc(callee.shapes, isA[method]) {
		// A method that the project declares but does not implement is also known by the library's and the guessed names.
		if symbols, _ := f.memberSymbols(c.receiver.value, c.name, c.node.Kid(0)); !resolved {
			c.symbols = union(c.symbols, symbols, maxShapes)
		}
	} else if len(c.symbols) == 0 && !resolved && c.name != "" {
		c.symbols = []shape{symbol{f.model.Guessed(c.name)}}
	}
}

// callFunction applies a function's summary. closure is the value that held the function, if any.
func (f *frame) callFunction(fn *function, closure *value, c *call, certain bool) *value {
	bound := f.bind(fn, c)
	if fn.Depth > 1 {
		if bound[envRoot] = closure; fn.Class != nil && c.receiver.value != nil {
			bound[envRoot] = f.field(c.receiver.value, envKey)
		}
	}
	f.noteCallee(fn)
	s := f.specialise(fn, bound)
	f.fn.inputs = union(f.fn.inputs, fn.inputs, maxInputsListed)
	a := &application{frame: f, bound: bound, callee: fn, node: c.node}
	if s.running {
		return a.recurse(s)
	}
	// A method that never returns may be overridden by one that does.
	result := a.apply(s, certain && (s.returns || fn.Class == nil || len(fn.class.overriders(fn.Name)) == 0))
	if len(fn.Results) == 1 {
		return f.typed(result, f.typeOf(fn, fn.Results[0]))
	}
	return f.typedResults(result, fn)
}

func (f *frame) noteCallee(fn *function) {
	if fn != f.fn {
		fn.called = true
	}
	if at := slices.Index(f.closures[max(len(f.closures)-maxReach, 0):], fn); at >= 0 {
		f.closures[max(len(f.closures)-maxReach, 0)+at] = nil
	}
	if callees := f.fn.callees; !slices.Contains(callees[max(len(callees)-maxFields, 0):], fn) {
		f.fn.callees = append(callees, fn)
	}
}
