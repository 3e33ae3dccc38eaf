package taint

import (
	"slices"

	"secaudit/internal/code/ir"
)

// bind gives the value of each root of a function's summary. One that the call does not give is nil.
func (f *frame) bind(fn *function, c *call) []*value {
	bound := f.lists.take(firstParam + len(fn.Params))
	bound[receiverRoot] = c.receiver.value
	params := bound[firstParam:]
	kindAt := func(kind ir.ParamKind) int {
		return slices.IndexFunc(fn.Params, func(p ir.Param) bool { return p.Kind == kind })
	}
	rest, keywords := kindAt(ir.Rest), kindAt(ir.KeywordRest)
	if rest >= 0 {
		params[rest] = f.newList()
	}
	if keywords >= 0 {
		params[keywords] = f.holding(f.newObject())
	}
	next := 0
	for _, a := range c.arguments {
		switch {
		case a.spread:
			f.bindSpread(fn, params, next, a)
		case a.keyword != "":
			if at := slices.IndexFunc(fn.Params, func(p ir.Param) bool { return p.Var.Name == a.keyword && p.Kind == ir.Single }); at >= 0 {
				params[at] = a.value
			} else if keywords >= 0 {
				f.write(params[keywords], a.keyword, a.value, true)
			}
		case next < len(params) && fn.Params[next].Kind == ir.Single:
			params[next] = a.value
			next++
		case rest >= 0:
			f.push(params[rest], a.value)
		}
	}
	for i, v := range params {
		if n := fn.Params[i].Default; v == nil && n != nil && c.event != "" {
			params[i] = f.defaultValue(fn, n)
		}
	}
	return bound
}

func (f *frame) bindSpread(fn *function, params []*value, next int, a argument) {
	for i := next; i < len(params); i++ {
		switch param := fn.Params[i]; {
		case param.Kind == ir.Rest && a.keyword == "":
			f.pushAll(params[i], a.value)
			return
		case param.Kind == ir.KeywordRest && a.keyword != "":
			f.copyFields(params[i], a.value)
		case param.Kind == ir.Single && params[i] == nil && a.keyword != "":
			params[i] = f.field(a.value, param.Var.Name)
		case param.Kind == ir.Single && params[i] == nil:
			params[i] = f.element(a.value)
		}
	}
}

// A staticValue is a value that is evaluated once, with what its evaluation does.
type staticValue struct {
	value *value
	facts
}

func (f *frame) defaultValue(fn *function, n *ir.Node) *value {
	known, ok := f.defaults[n]
	if !ok {
		f.defaults[n] = staticValue{value: unknown}
		scratch := f.scratchFrame(fn, nil)
		known = staticValue{keep(scratch.eval(n)), scratch.facts}
		f.defaults[n] = known
	}
	f.facts.add(known.facts)
	return known.value
}
