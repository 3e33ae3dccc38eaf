package taint

import (
	"iter"
	"slices"
	"strings"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
	"secaudit/internal/code/model"
)

// rules yields the rules of each of a call's symbols.
func (c *call) rules() iter.Seq2[*model.Symbol, *model.Rules] {
	return func(yield func(*model.Symbol, *model.Rules) bool) {
		for _, s := range c.symbols {
			if sym, ok := s.(symbol); ok && sym.Rules != nil && !yield(sym.Symbol, sym.Rules) {
				return
			}
		}
	}
}

// read applies the rules for reading a value's symbols.
func (f *frame) read(v, receiver *value, n *ir.Node) *value {
	if n == nil || !slices.ContainsFunc(v.shapes, hasRules) {
		return v
	}
	c := &call{node: n, event: check.OnRead, name: n.Text, receiver: argument{value: receiver, node: n.Kid(0)}, symbols: v.shapes}
	f.observe(c)
	if v.callable() {
		return v // a function holds no data, whatever its name says
	}
	return f.qualify(v, c)
}

// operation raises one of the engine's own symbols, and gives the call that stands for that.
func (f *frame) operation(s *model.Symbol, event check.Event, n *ir.Node, arguments ...argument) call {
	if s.Rules == nil {
		return call{node: n}
	}
	c := call{node: n, event: event, name: s.Name, arguments: f.given.copy(arguments), symbols: f.shapes.append(nil, symbol{s})}
	f.observe(&c)
	return c
}

func (f *frame) raiseOperator(s *model.Symbol, n *ir.Node, operand *value) {
	f.operation(s, check.OnCall, n, argument{value: operand, node: n})
}

// observe applies the rules that watch a call without changing its result: sinks, marks, policies and renders.
func (f *frame) observe(c *call) {
	for _, rules := range c.rules() {
		for _, sink := range rules.Sinks {
			if (!sink.Check.NeedsData || f.mayHoldData(c)) && f.matches(&sink.Match, c, check.OnCall) {
				f.reach(sink, c)
			}
		}
		for _, rule := range rules.Marks {
			if marks := f.model.Marks(rule.Mark...); f.marks&marks != marks && f.matches(&rule.Match, c, check.OnCall) {
				f.mark(marks)
			}
		}
		for _, rule := range rules.Policies {
			if f.matches(&rule.Match, c, check.OnCall) {
				f.addPolicy(rule, c)
			}
		}
		for _, rule := range rules.Renders {
			if f.matches(&rule.Match, c, check.OnCall) {
				f.render(rule, c)
				c.rendered = true
			}
		}
	}
}

// mayHoldData is false if nothing that a rule could pick from a call holds live data. Testing such a rule's conditions
// would ask callers for what they know, and have the function analysed again for nothing.
func (f *frame) mayHoldData(c *call) bool {
	holds := func(a argument) bool { return a.value != nil && (len(a.value.objects) > 0 || f.holdsData(a.value)) }
	return holds(c.receiver) || slices.ContainsFunc(c.arguments, holds) || c.receiver.node.Is(ir.Call)
}

// qualify applies the rules that change a call's result: sanitizers, sources and tests.
func (f *frame) qualify(result *value, c *call) *value {
	if !slices.ContainsFunc(c.symbols, hasRules) {
		return result
	}
	var sourced *value
	only := false
	for sym, rules := range c.rules() {
		for _, rule := range rules.Sources {
			if !f.matches(&rule.Match, c, check.OnCall, check.OnRead, check.OnAssign) || f.rereads(result, sourceKey{rule.Origin, sym}, c) {
				continue
			}
			data := f.source(rule.Origin, sym, c)
			if len(rule.To) > 0 {
				f.fill(c, rule.To, data)
			} else {
				sourced, only = f.join(sourced, data), only || rule.Only
			}
		}
	}
	if sourced != nil {
		result = f.clone(result)
		if result.known = f.softened(result).known; only {
			result.taints, result.objects = nil, nil
		}
		// The source is what the value is. Whatever else it carries is only derived from.
		result = f.mapTaints(result, func(t *taint) {
			if t.from.origin == sourced.taints[0].from.origin && t.exact() {
				t.flags |= changed
			}
		})
		if result.known.kind != null && (result.known.kind == notConstant || sourced.taints[0].from.origin != sensitiveOrigin || result.known.text != "") {
			result = f.withTaints(result, sourced.taints)
		}
	}
	return f.applyTests(f.sanitize(result, c), c)
}

// rereads reports whether a value only kept a source's symbol when it was stored. Reading it again must not undo the
// tests that its data has passed since.
func (f *frame) rereads(v *value, key sourceKey, c *call) bool {
	if c.event != check.OnRead || len(v.taints) == 0 || key.origin != requestOrigin {
		return false
	}
	in := f.sources[key]
	return in != nil && slices.ContainsFunc(v.taints, func(t taint) bool { return t.from != in && t.from.within(in) })
}

type sourceKey struct {
	origin string
	symbol *model.Symbol
}

// source is the data that a call reads. A constant first argument names a part of it, as a key would.
func (f *frame) source(origin string, sym *model.Symbol, c *call) *value {
	f.mark(f.model.Marks(origin))
	f.sourced = true
	in := f.sources[sourceKey{origin, sym}]
	if in == nil {
		in = newSource(origin, sym.Name)
		f.sources[sourceKey{origin, sym}] = in
	}
	t := taint{step: f.stepAt(nil, entered, c.node), clean: f.model.Harmless(origin)}
	if key := c.node.Kid(1); c.event == check.OnRead && (c.node.Op == ir.Member && c.node.Text != sym.Name || c.node.Op == ir.Index && key.Is(ir.String) && key.Text != sym.Name) {
		t.flags = recalled
	}
	switch {
	case c.node.Op == ir.Name && c.event != check.OnCall && c.name != sym.Name:
		in = in.field(c.name)
	case c.event == check.OnCall && len(c.arguments) > 0 && c.arguments[0].value.known.kind == wholeText && origin == requestOrigin:
		in, t.flags = in.field(c.arguments[0].value.known.text), part
	case c.event == check.OnCall && len(c.arguments) > 0 || origin != requestOrigin:
		// Nothing says that two such reads give the same data, so a test of one must not vouch for the other.
		in = newSource(origin, sym.Name)
	}
	f.noteInput(in)
	t.from = in
	return f.inputValue(t)
}

func newSource(origin, name string) *input {
	return &input{role: fromSource, live: true, fuel: fuelOf(origin), origin: origin, key: name}
}

const maxInputsListed = 24

func (f *frame) noteInput(in *input) {
	if in.origin == requestOrigin && len(f.fn.inputs) < maxInputsListed && in.depth <= 1 && !strings.HasPrefix(in.key, "#") {
		f.fn.inputs = union(f.fn.inputs, []string{in.label()}, maxInputsListed)
	}
}

// fill puts data into the arguments that a call writes to.
func (f *frame) fill(c *call, names check.Args, data *value) {
	for _, a := range f.pick(c, names) {
		filled := f.mutable(a.node, a.value)
		place := a.node
		for place.Is(ir.Ref) || place.Is(ir.Cast) {
			place = place.Kids[0]
		}
		if slices.ContainsFunc(data.taints, taint.exact) && f.isPlace(place) {
			f.rebind(place, f.withTaints(filled, data.taints))
			// A second copy inside the object would outlive the tests of its fields. Only a caller's object needs one.
			if !slices.ContainsFunc(filled.taints, func(t taint) bool { return t.exact() && t.from.role == fromCaller }) {
				continue
			}
		}
		f.writeAnywhere(filled, f.mapTaints(data, func(t *taint) { t.flags |= changed }))
	}
}

func (f *frame) sanitize(v *value, c *call) *value {
	for _, rules := range c.rules() {
		for _, rule := range rules.Sanitizers {
			if len(v.taints)+len(v.objects) == 0 || !f.matches(&rule.Match, c, check.OnCall, check.OnRead, check.OnAssign) {
				continue
			}
			kinds := f.kindsGiven(rule, v, c)
			if kinds == 0 {
				continue
			}
			if c.event == check.OnCall && len(v.objects) > 0 {
				v = f.newValue(value{shapes: v.shapes, taints: f.derived(0, v).taints})
			}
			v = f.mapTaints(v, func(t *taint) {
				if t.clean |= kinds; rule.Undoes {
					t.clean &^= kinds
				}
			})
		}
	}
	return v
}

func (f *frame) applyTests(result *value, c *call) *value {
	if !f.mayHoldData(c) {
		return result
	}
	for _, rules := range c.rules() {
		for _, rule := range rules.Tests {
			if !f.matches(&rule.Match, c, check.OnCall) || slices.ContainsFunc(f.pick(c, rule.Against), f.untrusted) {
				continue
			}
			if tested := f.computedTest(rule, result, c); tested != nil {
				result = tested
				continue
			}
			var vouched []clearing
			for _, a := range f.pick(c, rule.Subject) {
				kinds := f.model.Kinds(rule.Kind)
				if len(a.value.objects) > 0 && (kinds == f.model.Screened || len(rule.Kind) == 1 && strings.HasPrefix(rule.Kind[0], model.LikelyPrefix)) {
					a.value = f.newValue(value{taints: f.flatten(a.value)}) // a validator or a query looks at an object's fields
				}
				vouched = append(vouched, f.vouch(a.node, a.value, kinds)...)
				if len(rule.Kind) == 0 {
					vouched = append(vouched, f.vouchParts(a.value)...)
				}
			}
			if rule.Safe == "returns" {
				f.clear(vouched)
			}
			if len(vouched) > 0 {
				result = f.clone(result)
				result.test = result.test.with(rule.Safe != "false", vouched...)
			}
		}
	}
	return result
}

// untrusted reports whether an argument holds data from a request, or may be the caller's text or list to choose.
func (f *frame) untrusted(a argument) bool {
	return slices.ContainsFunc(slices.Concat(f.flatten(a.value), a.value.taints), func(t taint) bool {
		ofParameter := t.from.role == fromCaller && t.from.position >= firstParam
		if ofParameter {
			f.want(a.value, wantConstant)
		}
		return t.from.origin == requestOrigin || ofParameter && !a.value.known.whole()
	})
}
