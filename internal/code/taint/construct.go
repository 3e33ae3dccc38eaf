package taint

import (
	"slices"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
)

// construct makes an instance of one of the project's classes.
func (f *frame) construct(cl *class, callee *value, c *call) *value {
	if cl.Converts && len(c.arguments) == 1 && c.node.Flags&ir.New == 0 {
		return f.withShapes(c.arguments[0].value, []shape{instance{cl}})
	}
	self := f.withShapes(f.holding(f.newObject(), instance{cl}), f.inheritedGroup(cl, c))
	if cl.Parent.Parent != nil {
		f.write(self, envKey, f.newValue(value{objects: callee.objects, taints: callee.taints}), true)
	}
	own := *c
	own.receiver = argument{value: self}
	f.initialise(cl, &own)
	return self
}

func (f *frame) constructBases(super *value, c *call) *value {
	c.receiver = argument{value: orUnknown(f.receiverOf(nil))}
	for _, base := range super.shapes {
		if above := classOf(base); above != nil {
			f.initialise(above, c)
		} else if library, ok := base.(symbol); ok {
			f.initialiseAs([]symbol{library}, c)
		}
	}
	return unknown
}

// initialise runs a class's constructor on the call's receiver.
func (f *frame) initialise(cl *class, c *call) {
	constructors := cl.constructors(f.program)
	if fitting := slices.DeleteFunc(slices.Clone(constructors), func(fn *function) bool { return !fn.takes(c.arguments, false) }); len(fitting) > 0 {
		constructors = fitting
	}
	for _, fn := range constructors {
		f.callFunction(fn, nil, c, len(constructors) == 1)
	}
	if len(constructors) > 0 {
		return
	}
	if cl.Record {
		for i, a := range c.arguments {
			if a.keyword == "" && !a.spread && i < len(cl.Fields) {
				c.arguments[i].keyword = cl.Fields[i].Name
			}
		}
	}
	f.initialiseAs(cl.libraryBases(f.program), c)
}

// initialiseAs stands in for a constructor that the project does not hold: each argument becomes a field.
func (f *frame) initialiseAs(bases []symbol, c *call) {
	inherited := call{node: c.node, event: check.OnCall, arguments: c.arguments}
	for _, base := range bases {
		inherited.symbols = append(inherited.symbols, base)
	}
	f.observe(&inherited)
	for _, a := range c.arguments {
		switch {
		case a.keyword == "*":
			f.copyFields(c.receiver.value, a.value)
		case a.keyword != "":
			f.write(c.receiver.value, a.keyword, a.value, true)
		default:
			f.write(c.receiver.value, anyKey, f.derived(opaque, a.value), false)
		}
	}
}
