package taint

import (
	"slices"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
	"secaudit/internal/code/model"
)

// A function is one of the project's, with what has been learnt of it.
type function struct {
	*ir.Func
	unit *unit
	// class is that of the nearest enclosing method.
	class  *class
	symbol *model.Symbol
	value  *value
	// nameNode stands for the place of its name.
	nameNode *ir.Node
	object   *object
	abstract bool
	// types holds those of its variables, by slot.
	types []*declaredType

	// contexts is the root of the tree of its summaries. variants counts them, and active those being worked out.
	contexts         choice
	variants, active int
	// captured stands for its captured variables in the wishes of contexts.
	captured *input
	// costly says that one of them took much work.
	costly bool

	facts
	// cleans holds the kinds for which some return gives back an input that the function has made clean.
	cleans  model.Kinds
	callees []*function
	// callers is as linkCallers last found it.
	callers []*function
	inputs  []string
	// called says that something in the project calls the function or registers it.
	called    bool
	decorated bool
	// handles says that it is a route's handler.
	handles bool
	// decorations are the guards that its decorators may be.
	decorations []guard
	// returns is called with each result of a handler.
	returns *model.Symbol
}

func (p *program) function(declaration *ir.Func) *function {
	u := p.unit(declaration.File)
	if fn := u.functions[declaration.Index]; fn != nil {
		return fn
	}
	fn := &function{Func: declaration, unit: u, abstract: isAbstract(declaration)}
	u.functions[declaration.Index] = fn
	fn.value = keptShapes(fn)
	if declaration.Parent != nil {
		fn.class = p.function(declaration.Parent).class
	}
	owner := u.symbol
	if declaration.Class != nil {
		fn.class = p.class(declaration.Class)
		owner = fn.class.symbol
	} else if declaration.Extends != "" {
		owner = p.model.Member(owner, declaration.Extends)
	}
	fn.symbol = p.model.Ruled(owner, declaration.Name)
	return fn
}

func (fn *function) start() *ir.Node {
	if fn.nameNode == nil {
		fn.nameNode = &ir.Node{Start: int32(fn.NameAt), End: int32(fn.NameAt)}
	}
	return fn.nameNode
}

// encloses reports whether the function defines others. The first of them would follow it in its file's list.
func (fn *function) encloses() bool {
	return int(fn.Index)+1 < len(fn.File.Funcs) && fn.File.Funcs[fn.Index+1].Parent == fn.Func
}

// isAbstract reports whether a function is only a place for subclasses to fill.
func isAbstract(fn *ir.Func) bool {
	return fn.Body == nil || fn.Class != nil && len(fn.Body.Kids) == 1 && fn.Body.Kids[0].Is(ir.Throw) && fn.Body.Kids[0].Kid(0).Kid(1).Dotted() == ""
}

// properties is the object that holds what is stored on the function itself.
func (fn *function) properties() *object {
	if fn.object == nil {
		fn.object = &object{shared: true, hidden: true}
	}
	return fn.object
}

func (fn *function) forget() { fn.contexts.refinements, fn.variants = nil, 0 }

func (fn *function) receiverShapes() []shape {
	switch {
	case fn.Class == nil && fn.Extends == "" || fn.class == nil:
		return nil
	case fn.Kind == ir.ClassMethod:
		return []shape{fn.class}
	}
	return []shape{instance{fn.class}}
}

func (f *frame) run() {
	fn, roots := f.fn, f.summary.roots
	if fn.Depth > 1 {
		f.outer = f.plainValue(roots[envRoot])
	}
	if fn.encloses() {
		env := f.newObject()
		env.hidden, f.env = true, f.holding(env)
		if f.outer != nil {
			f.store(&env.record, upKey, f.outer)
		}
	}
	if fn.Receiver != nil {
		receiver := f.plainValue(roots[receiverRoot])
		if !slices.ContainsFunc(receiver.shapes, func(s shape) bool { return classOf(s) != nil }) {
			receiver = f.withShapes(receiver, fn.receiverShapes())
		}
		f.setVariable(fn.Receiver, f.declared(fn.Receiver, receiver))
	}
	for i := range fn.Params {
		f.setVariable(fn.Params[i].Var, f.parameter(&fn.Params[i], roots[firstParam+i]))
	}
	f.eval(fn.Body)
	if fn.Kind == ir.Constructor || len(fn.Results) > 0 {
		f.finish(unknown)
	} else {
		f.finish(f.softened(f.constantValue(null, "null")))
	}
	f.conclude()
	f.export()
	f.runLeftovers()
	f.summary.add(f.facts)
	fn.add(f.facts)
	fn.costly = fn.costly || f.overworked()
	f.effort += fn.Size + f.work
}

func paramNode(param *ir.Param) *ir.Node {
	return &ir.Node{Op: ir.Name, Index: -1, Text: param.Var.Name, Start: int32(param.Span.Start), End: int32(param.Span.End)}
}

// parameter is an input with what the parameter's name, type and decorators say of it.
func (f *frame) parameter(param *ir.Param, in *input) *value {
	v := f.plainValue(in)
	var symbols []shape
	if s := f.model.Ruled(f.operators.variable, param.Var.Name); s.Rules != nil {
		v = f.named(param.Var.Name, v, paramNode(param))
	}
	if param.Var.Type != nil {
		symbols = f.typeOfVariable(param.Var).rules
	}
	for _, decorator := range param.Decorators {
		if decorator.Is(ir.Call) {
			decorator = decorator.Kids[0]
		}
		symbols = union(symbols, f.typeOf(f.fn, decorator).rules, maxShapes)
	}
	if len(symbols) > 0 {
		c := &call{node: paramNode(param), event: check.OnRead, name: param.Var.Name, symbols: symbols}
		f.observe(c)
		v = f.qualify(v, c)
	}
	return f.declared(param.Var, v)
}

// define evaluates a function's definition: it runs the decorators, and sees to it that the body is analysed.
func (f *frame) define(fn *function) *value {
	v := f.closure(fn)
	if fn.Depth > 1 && !slices.Contains(f.closures[max(len(f.closures)-maxReach, 0):], fn) {
		f.closures, f.tested = append(f.closures, fn), append(f.tested, f.state.cleared)
	}
	f.decorate(fn, v)
	return v
}

// runLeftovers calls the handlers and closures that the function defined but did not call, with what they capture.
func (f *frame) runLeftovers() {
	facts := f.facts
	for i := 0; i < len(f.entries); i++ {
		f.enterHandler(f.entries[i])
		f.state.dead = false
	}
	f.facts = facts
	// What is learnt while files load is soon forgotten.
	for i := 0; i < len(f.closures) && !f.loading; i++ {
		if fn := f.closures[i]; fn != nil {
			called, cleared := fn.called, f.state.cleared
			f.state.cleared = addClearings(cleared, f.tested[i])
			f.callFunction(fn, f.closure(fn), &call{node: f.at}, false)
			fn.called, f.state.dead, f.state.cleared = called, false, cleared
		}
	}
}
