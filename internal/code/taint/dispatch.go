package taint

import (
	"slices"
	"strings"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
	"secaudit/internal/code/model"
)

// functionNamedBy is the function that a text names, in a language that can call one. Any other value stays as it is.
func (f *frame) functionNamedBy(v *value) *value {
	if !f.fn.File.CallsText || v.callable() {
		return v
	}
	if f.want(v, wantConstant); v.known.kind != wholeText {
		return v
	}
	return f.free(strings.ToLower(v.known.text))
}

// method finds what a call on a receiver calls.
func (f *frame) method(c *call, n *ir.Node) *value {
	receiver := c.receiver.value
	typed, project := false, false
	for _, s := range receiver.shapes {
		sym, isSymbol := s.(symbol)
		_, isGroup := s.(group)
		typed, project = typed || isSymbol && !sym.Guess, project || !isSymbol && !isGroup
	}
	if typed && !project && len(receiver.objects) == 0 {
		symbols, _ := f.memberSymbols(receiver, c.name, n)
		return f.shaped(symbols...)
	}
	var callee *value
	if f.fn.File.ImplicitMembers && c.node.Flags&ir.New == 0 && !slices.ContainsFunc(receiver.shapes, isA[module]) {
		callee = f.declaredMethod(receiver, c.name, n)
	} else {
		inputs := f.fn.inputs // a method's name is no input
		callee = f.lookup(receiver, c.name, n)
		f.fn.inputs = inputs
	}
	if project && !callee.callable() {
		// A field that cannot be called does not hide the method of its name.
		if declared := f.declaredMethod(receiver, c.name, n); declared.callable() {
			return declared
		}
		if stored := f.callbacksIn(receiver, c.name); len(stored) > 0 {
			f.want(callee, wantFunction)
			return f.newValue(value{shapes: stored, mixed: true})
		}
	}
	if !project && !callee.callable() && slices.ContainsFunc(receiver.objects, func(o *object) bool {
		return f.stored(&o.record, c.name) == nil && f.stored(&o.record, anyKey) != nil
	}) {
		// What a collection holds under computed keys is its data, not its methods.
		symbols, _ := f.memberSymbols(receiver, c.name, n)
		callee = f.shaped(symbols...)
	}
	if typed || project {
		return callee
	}
	f.want(receiver, wantInstance|wantSymbol)
	if !callee.callable() && !slices.ContainsFunc(callee.shapes, hasRules) && !c.receiver.node.Is(ir.Super) {
		return f.withShapes(callee, f.methodsByOnlyName(c.name, receiver))
	}
	return callee
}

// declaredMethod finds a method in a language whose fields cannot be called, and may share their names with methods.
func (f *frame) declaredMethod(receiver *value, name string, n *ir.Node) *value {
	shapes, _ := f.memberSymbols(receiver, name, n)
	for _, s := range receiver.shapes {
		if c := classOf(s); c != nil {
			m := c.member(f.program, name)
			if len(shapes) == 0 && len(receiver.shapes) == 1 && m.methods != nil {
				return m.methods
			}
			shapes = union(shapes, m.overloads(), maxShapes)
		}
	}
	return f.newValue(value{shapes: shapes, mixed: receiver.mixed && len(receiver.shapes) > 1})
}

// methodsByOnlyName guesses the method of a receiver of unknown class, where the project has few of that name.
func (f *frame) methodsByOnlyName(name string, receiver *value) (shapes []shape) {
	const shortestTellingName, most = 5, 2
	candidates := f.methodsByName[name]
	if len(candidates) > most || len(name) < shortestTellingName || receiver.known.kind != notConstant ||
		slices.ContainsFunc(receiver.taints, func(t taint) bool { return t.from.origin == requestOrigin }) {
		return nil
	}
	for _, fn := range candidates {
		shapes = append(shapes, method{fn})
	}
	return shapes
}

// A callTarget is a function that a call may run.
type callTarget struct {
	fn       *function
	receiver *value
	shifted  bool
}

// isDescribedAPI reports whether a call is of a library's sink or source. Where the project is itself that library, the
// description says all that matters, and the body is not entered.
func (c *call) isDescribedAPI() bool {
	for sym, rules := range c.rules() {
		isSource := slices.ContainsFunc(rules.Sources, func(s *check.Source) bool { return s.Only && s.Origin == requestOrigin })
		isSink := slices.ContainsFunc(rules.Sinks, func(s model.Sink) bool { return len(s.When) == 0 && len(s.Check.Origins) > 0 })
		if sym.Known && (isSource || isSink) {
			return true
		}
	}
	return false
}

func (f *frame) targets(callee *value, c *call) (targets []callTarget, classes []*class) {
	for _, s := range callee.shapes {
		switch s := s.(type) {
		case *function:
			if s.Body != nil {
				targets = append(targets, callTarget{fn: s, receiver: c.receiver.value})
			}
		case method:
			targets = f.dispatch(targets, s.function, callee, c)
		case *class:
			classes = append(classes, s)
		}
	}
	fits := func(t callTarget) bool { return t.fn.takes(c.arguments, t.shifted) }
	if len(targets) > 1 && targets[0].fn.File.ImplicitMembers && slices.ContainsFunc(targets, fits) {
		targets = f.bestOverloads(slices.DeleteFunc(targets, func(t callTarget) bool { return !fits(t) }), c)
	}
	return targets, classes
}

// bestOverloads keeps the overloads whose parameters' types match the most arguments. Of those that match equally, a
// function is taken to call another, and not itself.
func (f *frame) bestOverloads(targets []callTarget, c *call) (best []callTarget) {
	most := -1
	for _, t := range targets {
		score := 1
		if t.fn == f.fn {
			score = 0
		}
		for i, param := range t.fn.Params[:min(len(t.fn.Params), len(c.arguments))] {
			if param.Var.Type != nil && f.hasType(c.arguments[i].value, f.typeOf(t.fn, param.Var.Type)) {
				score += 2
			}
		}
		if score > most {
			most, best = score, nil
		}
		if score == most {
			best = append(best, t)
		}
	}
	return best
}

func (f *frame) hasType(v *value, t *declaredType) bool {
	return slices.ContainsFunc(t.shapes, func(s shape) bool {
		sym, isSymbol := s.(symbol)
		if wanted, isClass := s.(instance); isClass {
			return slices.ContainsFunc(v.shapes, func(have shape) bool {
				own, ok := have.(instance)
				return ok && slices.Contains(own.resolve(f.program).lineage, wanted.class)
			})
		}
		return slices.Contains(v.shapes, s) || isSymbol && (sym.Name == "String" && v.known.isText() ||
			(sym.Name == "int" || sym.Name == "long") && v.known.kind == number || sym.Name == "boolean" && v.known.kind == boolean)
	})
}

// dispatch adds the implementations of a method that a call may reach.
func (f *frame) dispatch(targets []callTarget, fn *function, callee *value, c *call) []callTarget {
	t := callTarget{fn: fn, receiver: c.receiver.value}
	if bound := f.field(callee, thisKey); bound != nil && (len(callee.objects) > 0 || t.receiver == nil) {
		t.receiver = bound
	}
	t.receiver = orUnknown(t.receiver)
	onClass := slices.ContainsFunc(t.receiver.shapes, isA[*class])
	switch {
	case fn.Kind == ir.Getter || fn.Kind == ir.Setter:
		return targets
	case onClass && fn.Receiver != nil && fn.Kind != ir.ClassMethod && len(c.arguments) > 0 && c.arguments[0].keyword == "":
		t.receiver, t.shifted = c.arguments[0].value, true
	}
	overriders := fn.class.overriders(fn.Name)
	if onClass && len(overriders) > 0 {
		f.want(t.receiver, wantInstance)
	}
	if c.receiver.node.Is(ir.Super) || onClass {
		overriders = nil
	}
	// Where every implementation is followed, the receiver's class would only narrow where data goes.
	followsAll := fn.abstract && len(overriders) > 0 && len(overriders) <= maxTargets
	if (len(overriders) > 0 || fn.abstract) && (!followsAll || f.summary.live.any() || f.sourced) {
		f.want(t.receiver, wantInstance|wantFunction)
	}
	if !fn.abstract {
		return append(targets, t)
	}
	if len(overriders) <= maxTargets {
		for _, t.fn = range overriders {
			targets = append(targets, t)
		}
	}
	return targets
}

// takes reports whether a function has as many parameters as a call has arguments.
func (fn *function) takes(arguments []argument, shifted bool) bool {
	count := len(arguments)
	if shifted {
		count--
	}
	if last := len(fn.Params) - 1; last >= 0 && fn.Params[last].Kind == ir.Rest {
		return count >= last
	}
	return count == len(fn.Params)
}
