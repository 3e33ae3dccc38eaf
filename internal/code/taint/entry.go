package taint

import (
	"slices"
	"strings"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
	"secaudit/internal/code/routes"
)

// An entryCall is a call that a framework makes.
type entryCall struct {
	callee *value
	fn     *function
	class  *class
	rule   *check.Route
	// converted names the parameters that can only be numbers or the like.
	converted []string
	// route is nil for middleware.
	route *routes.Group
}

// enterLater calls a handler once all that it may use exists: when this function ends, or once every file has loaded.
func (f *frame) enterLater(entry entryCall) {
	if f.lasting || len(entry.callee.objects)+len(entry.callee.taints) == 0 {
		entry.callee = keep(entry.callee)
		f.pending = append(f.pending, entry)
	} else {
		f.entries = append(f.entries, entry)
	}
}

func (p *program) runEntries() {
	for len(p.pending) > 0 {
		entry := p.pending[0]
		p.pending = p.pending[1:]
		if entry.fn.File.ImplicitMembers && entry.class != nil && entry.fn.decorated && len(entry.fn.Decorators) > 0 {
			// The annotations of an interface's method hold for its implementations.
			for _, fn := range entry.class.overriders(entry.fn.Name) {
				if len(fn.Params) == len(entry.fn.Params) && fn.class != entry.class {
					fn.called = true
					p.pending = append(p.pending, entryCall{callee: unknown, fn: fn, class: fn.class, rule: entry.rule})
				}
			}
		}
		p.guarded(entry.fn.File, func() {
			if entry.fn.Parent == nil {
				return // a page, which has run already
			}
			p.newFrame(entry.fn).enterHandler(entry)
		})
	}
}

// enterHandler calls a handler with the arguments that its framework gives.
func (f *frame) enterHandler(entry entryCall) {
	fn, rule := entry.fn, entry.rule
	c := &call{node: fn.start(), event: check.OnCall}
	if c.receiver.value = f.field(entry.callee, thisKey); entry.class != nil && (c.receiver.value == nil || len(c.receiver.value.objects) == 0) {
		c.receiver.value = f.shaped(instance{entry.class})
	}
	caller, scratch := f.fn, f.scratch
	f.fn, f.scratch = fn, true
	for i := range fn.Params {
		param, v := &fn.Params[i], unknown
		node := paramNode(param)
		switch {
		case i < len(rule.Params) && rule.Params[i] != "_":
			v = f.read(f.shaped(symbol{f.model.Symbol(rule.Params[i])}), nil, node)
		case i >= len(rule.Params) && rule.Inputs && entry.mayCapture(param) && !f.finds(&rule.Injected, f.declaration(fn, param)):
			v = f.source(requestOrigin, f.operators.variable, &call{node: node, event: check.OnRead, name: param.Var.Name})
			if slices.Contains(entry.converted, param.Var.Name) {
				v = f.cleaned(v, f.model.AllKinds)
			}
		case param.Default != nil:
			v = f.defaultValue(fn, param.Default)
			fn.marks |= f.defaults[param.Default].marks
		}
		f.runChecks(fn, param, rule.Checks)
		a := argument{value: v, spread: param.Kind != ir.Single}
		switch param.Kind {
		case ir.KeywordRest:
			a.keyword = "*"
		case ir.Single:
			a.keyword = param.Var.Name
		}
		c.arguments = append(c.arguments, a)
	}
	f.callFunction(fn, entry.callee, c, false)
	f.fn, f.scratch = caller, scratch
}

// mayCapture is false if a parameter would have to be named in the route's path, and is not.
func (e entryCall) mayCapture(param *ir.Param) bool {
	if !e.rule.Captured.Given() || e.route == nil || e.route.Path() == "" {
		return true
	}
	return slices.Contains(e.rule.Captured.Captures(e.route.Path()), strings.TrimPrefix(param.Var.Name, "$"))
}

// runChecks gives a handler the guards in those methods of a parameter's class that the framework calls first.
func (f *frame) runChecks(fn *function, param *ir.Param, names check.Words) {
	if len(names) == 0 || param.Var.Type == nil {
		return
	}
	typ := f.shaped(f.typeOf(fn, param.Var.Type).shapes...)
	for _, name := range names {
		for _, method := range functionsIn(f.lookup(typ, name, nil)) {
			fn.marks |= f.generic(method).marks & (f.routeMap.Closed | f.model.Marks("owner"))
		}
	}
}
