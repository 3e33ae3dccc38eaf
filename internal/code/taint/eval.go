package taint

import (
	"slices"
	"strconv"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
)

// eval runs a node, which may be nil, and gives its value, which never is.
func (f *frame) eval(n *ir.Node) *value {
	if n == nil || f.state.dead {
		return unknown
	}
	switch n.Op {
	case ir.Name:
		return f.settled(f.name(n, true))
	case ir.Member:
		return f.member(f.eval(n.Kids[0]), n.Text, n)
	case ir.Index:
		return f.index(n)
	case ir.Call:
		return f.call(n, nil)
	case ir.Assign:
		v := f.eval(n.Kid(1))
		f.at = n
		f.assign(n.Kid(0), v, n.Kid(1))
		return v
	case ir.String:
		return f.constantValue(wholeText, n.Text)
	case ir.Number:
		return f.numberValue(n.Text)
	case ir.Bool:
		return f.constantValue(boolean, n.Text)
	case ir.Null:
		return f.constantValue(null, "null")
	case ir.Binary:
		return f.binary(n)
	case ir.Not:
		return f.negated(f.condition(n.Kid(0)))
	case ir.And, ir.Or:
		return f.logical(n)
	case ir.Import:
		return f.read(f.imported(f.fn.File, n), nil, n)
	case ir.Function:
		return f.define(f.function(f.fn.File.Funcs[n.Index]))
	case ir.ClassDef:
		return f.defineClass(f.class(f.fn.File.Classes[n.Index]))
	}
	if n.Op >= ir.Block {
		return f.control(n)
	}
	return f.compound(n)
}

func (f *frame) compound(n *ir.Node) *value {
	switch n.Op {
	case ir.Concat:
		return f.concat(n, f.evalAll(n.Kids)...)
	case ir.Derive:
		return f.derived(0, f.evalAll(n.Kids)...)
	case ir.List:
		list := f.newList()
		for _, kid := range n.Kids {
			f.addTo(list, kid)
		}
		return list
	case ir.Object:
		return f.record(n)
	case ir.Keyword, ir.Spread:
		return f.eval(n.Kid(0))
	case ir.Ref:
		return f.reference(n)
	case ir.Cast:
		return f.typed(f.eval(n.Kid(0)), f.typeOf(f.fn, n.Kid(1)))
	case ir.Super:
		return f.super()
	case ir.Collect:
		return f.collect(n)
	case ir.Yield:
		if f.collecting != nil {
			f.addTo(f.collecting, n.Kid(0))
			return unknown
		}
	}
	f.evalAll(n.Kids)
	return unknown
}

func (f *frame) evalAll(nodes []*ir.Node) []*value {
	values := f.lists.take(len(nodes))
	for i, n := range nodes {
		values[i] = f.eval(n)
	}
	return values
}

func (f *frame) addTo(list *value, element *ir.Node) {
	if element.Is(ir.Spread) {
		f.pushAll(list, f.eval(element))
	} else {
		f.push(list, f.eval(element))
	}
}

// collect gathers what a body yields. A return in the body ends only the body.
func (f *frame) collect(n *ir.Node) *value {
	outer, end, result := f.collecting, f.end, f.result
	list := f.newList()
	f.collecting, f.end = list, junction{}
	f.eval(n.Kid(0))
	f.resume(&f.end)
	// A generator that never ends still gives its elements.
	f.collecting, f.end, f.result, f.state.dead = outer, end, result, false
	return list
}

func (f *frame) record(n *ir.Node) *value {
	record := f.holding(f.newObject())
	for i, kid := range n.Kids {
		if !kid.Is(ir.Pair) {
			f.copyFields(record, f.eval(kid))
			continue
		}
		key, v := f.keyOf(record, f.eval(kid.Kid(0))), f.eval(kid.Kid(1))
		if key != anyKey {
			f.operation(f.model.Ruled(f.operators.key, key), check.OnAssign, kid, argument{value: v, node: kid.Kid(1)})
		}
		if i >= maxFields-2 {
			key = anyKey
		}
		f.write(record, key, v, true)
	}
	return record
}

func (f *frame) reference(n *ir.Node) *value {
	v := f.eval(n.Kid(0))
	if v.known.kind != notConstant && v.places() > 0 {
		v = f.softened(v)
	}
	return f.mutable(n, v)
}

func (f *frame) index(n *ir.Node) *value {
	base := f.eval(n.Kid(0))
	chooser := f.eval(n.Kid(1))
	element := f.entry(base, f.keyOf(base, chooser), n)
	// An element that is picked by a number that can be predicted can be predicted too.
	if at := slices.IndexFunc(chooser.taints, func(t taint) bool { return t.from.origin == randomOrigin }); at >= 0 {
		return f.withTaints(element, f.derived(0, f.newValue(value{taints: chooser.taints[at : at+1]})).taints)
	}
	return element
}

// entry reads what a collection holds under a key.
func (f *frame) entry(base *value, key string, n *ir.Node) *value {
	position, err := strconv.Atoi(key)
	switch text := base.known.text; {
	case err == nil && base.known.kind == wholeText && position >= 0 && position < len(text) && len(base.taints) == 0:
		return f.newValue(value{known: constant{kind: wholeText, text: text[position : position+1], soft: base.known.soft}})
	case err == nil:
		if v := f.field(base, key); v != nil && len(v.shapes) > 0 {
			return f.settled(v)
		} else {
			return f.settled(f.withShapes(orUnknown(v), base.shapes))
		}
	case key == anyKey:
		return f.settled(f.join(f.anyMember(base), f.element(base)))
	}
	return f.member(base, key, n)
}
