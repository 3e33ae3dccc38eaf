package taint

import (
	"slices"
	"unicode"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
)

// library gives the result of a call of something that the project does not hold.
func (f *frame) library(callee *value, c *call) *value {
	if c.rendered {
		return f.shaped(c.symbols...)
	}
	if receiver := c.receiver.value; receiver != nil && receiver.callable() && !slices.ContainsFunc(c.symbols, hasRules) &&
		f.fn.File.ImplicitMembers {
		return f.callBack(receiver, c, c.arguments...) // the one method of a functional interface
	}
	if slices.Contains(c.symbols, shape(symbol{f.operators.settle})) {
		f.write(callee, anyKey, orUnknown(action{operands: c.arguments}.operand(0)), false)
		return unknown
	}
	result, described := f.propagate(c)
	if !described {
		result = f.passThrough(callee, c)
	}
	if !slices.ContainsFunc(result.shapes, func(s shape) bool { return !isIdle(s) }) || slices.ContainsFunc(c.symbols, isTelling) {
		result = f.withShapes(result, c.symbols)
	}
	if described {
		return result
	}
	if len(result.objects) == 0 && result.known.kind == notConstant && (c.node.Op == ir.Call && c.node.Flags&ir.New != 0 || f.lasting) {
		result = f.clone(result)
		result.objects = []*object{f.newObject()}
	}
	return f.callArguments(result, c)
}

// passThrough is the result of a call that nothing describes: it may hold anything that went in.
func (f *frame) passThrough(callee *value, c *call) *value {
	var few [6]*value
	from := append(few[:0], c.receiver.value)
	if c.receiver.value == nil {
		from[0] = f.newValue(value{taints: callee.taints})
	}
	for _, a := range c.arguments {
		switch {
		case a.value.callable():
		case f.holdsData(a.value) && f.isObject(c.receiver):
			from = append(from, f.derived(handed, a.value))
		default:
			from = append(from, a.value)
		}
		for _, o := range a.value.objects {
			o.escaped = true
		}
	}
	return f.derived(opaque, from...)
}

// isObject reports whether a receiver is a variable or a field, and not a module, a class or the result of a call.
func (f *frame) isObject(receiver argument) bool {
	n := receiver.node
	if receiver.value == nil || !n.Is(ir.Name) && !n.Is(ir.Member) || n.Text == "" || unicode.IsUpper(rune(n.Text[0])) && n.Is(ir.Name) {
		return false
	}
	for n.Is(ir.Member) {
		n = n.Kids[0]
	}
	if !n.Is(ir.Name) {
		return false
	}
	v := f.fn.File.Var(n)
	if v == nil {
		return f.fn.File.ImplicitMembers && f.memberOwner(n.Text) != nil
	}
	return !v.Definition.Is(ir.Import) && !v.Definition.Is(ir.Member)
}

// callArguments calls the functions that were given to a library, with the call's result.
func (f *frame) callArguments(result *value, c *call) *value {
	given := result
	for _, a := range c.arguments {
		if !a.value.callable() {
			continue
		}
		if slices.ContainsFunc(c.symbols, hasRules) {
			given = f.qualify(result, c)
		}
		f.state.dead = false
		returned := f.callBack(a.value, c, argument{value: f.listOf(given), spread: true})
		result = f.withTaints(result, f.derived(opaque, returned).taints)
	}
	return result
}

// callBack calls a function on a library's behalf. The library may not call it, so nothing that it does is certain.
func (f *frame) callBack(callback *value, c *call, arguments ...argument) *value {
	uncertain := f.clone(callback)
	uncertain.mixed = true
	return f.invoke(uncertain, &call{node: c.node, event: check.OnCall, arguments: arguments})
}

// propagate applies the most specific description of how data moves through a call.
func (f *frame) propagate(c *call) (result *value, described bool) {
	for _, rules := range c.rules() {
		for _, rule := range rules.Propagators {
			if rule.Does != "" && described || !f.matches(&rule.Match, c, check.OnCall) {
				continue
			}
			if rule.Does == "" {
				result, described = f.join(result, f.move(rule, c)), true
			} else if result = f.act(rule, c); result != nil {
				return result, true
			}
		}
		if described && result == nil {
			return f.derived(opaque, append(f.valuesOf(c.arguments), c.receiver.value)...), true
		} else if described {
			return result, true
		}
	}
	return nil, false
}

// move applies a from-and-to rule, and gives what it puts in the result, or nil.
func (f *frame) move(rule *check.Propagator, c *call) *value {
	from := f.valuesOf(f.pick(c, rule.From))
	data := f.derived(0, from...)
	f.fill(c, rule.To, data)
	if len(rule.To) > 0 && !slices.ContainsFunc(rule.To, func(a check.Arg) bool { return a.Kind == check.ResultArg }) {
		return nil
	}
	if len(from) == 1 && f.textOf(from[0]).known.isText() {
		// Trimming, encoding and their like keep enough of a text for rules to recognise it.
		data = f.clone(data)
		data.known = f.softened(f.textOf(from[0])).known
	}
	return data
}
