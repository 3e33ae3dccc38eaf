package taint

import (
	"slices"
	"strconv"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
)

// pick lists the arguments of a call that a rule names. The result must not be changed.
func (f *frame) pick(c *call, names check.Args) (picked []argument) {
	if len(names) == 1 && len(names[0].Path) == 0 && names[0].Kind != check.ByKeyword {
		return f.pickWhole(c, names[0])
	}
	for _, name := range names {
		for _, a := range f.pickWhole(c, name) {
			for _, key := range name.Path {
				if a.value != nil {
					a = argument{value: f.option(a.value, key), node: entryNode(a.node, key)}
				}
			}
			if a.value != nil {
				picked = f.given.append(picked, a)
			}
		}
	}
	return picked
}

// option is a field of an argument. An object that top-level code made counts as that code wrote it, since whatever
// other functions might add would hide every constant and every absence.
func (f *frame) option(v *value, key string) *value {
	if len(v.objects) == 1 && v.objects[0].shared && v.objects[0].owner != nil {
		o := v.objects[0]
		if _, added := o.added.get(key); !added && f.stored(&o.record, key) == nil || o.owner == f {
			if written, _ := o.owner.written(&o.record, key); written != nil || !slices.ContainsFunc(v.taints, taint.exact) {
				return written
			}
		}
	}
	return f.field(v, key)
}

func (f *frame) pickWhole(c *call, name check.Arg) (picked []argument) {
	switch name.Kind {
	case check.ReceiverArg:
		if c.receiver.value != nil {
			return f.given.append(nil, c.receiver)
		}
	case check.AllArgs:
		return c.arguments
	case check.NamedArgs:
		return f.namedArguments(c)
	case check.PreviousArgs:
		if previous := c.receiver.node; previous.Is(ir.Call) {
			return f.arguments(previous.Kids[1:])
		}
	case check.ByKeyword:
		for _, a := range c.arguments {
			switch a.keyword {
			case name.Keyword:
				picked = f.given.append(picked, a)
			case "*":
				picked = f.given.append(picked, argument{value: f.field(a.value, name.Keyword), node: entryNode(a.node, name.Keyword)})
			}
		}
	case check.AtPosition, check.FromPosition, check.LastArg:
		return f.pickPositional(c, name)
	}
	return picked
}

func (f *frame) pickPositional(c *call, name check.Arg) (picked []argument) {
	if at := name.Position; name.Kind == check.AtPosition && at >= 0 && at < len(c.arguments) &&
		!slices.ContainsFunc(c.arguments[:at+1], func(a argument) bool { return a.keyword != "" || a.spread }) {
		return c.arguments[at : at+1 : at+1]
	}
	position := 0
	for _, a := range c.arguments {
		if a.keyword != "" {
			continue
		}
		if a.spread {
			a.value = f.element(a.value)
		}
		switch {
		case name.Kind == check.LastArg:
			picked = f.given.append(nil, a)
		case position == name.Position, position > name.Position && name.Kind == check.FromPosition, a.spread && position < name.Position:
			picked = f.given.append(picked, a)
		}
		position++
	}
	return picked
}

// namedArguments gives a call's keyword arguments as one map, and each map that it unpacks as itself.
func (f *frame) namedArguments(c *call) (picked []argument) {
	var named *value
	for _, a := range c.arguments {
		if a.keyword == "*" {
			picked = f.given.append(picked, a)
		} else if a.keyword != "" {
			if named == nil {
				named = f.holding(f.newObject())
				picked = f.given.append(picked, argument{value: named, node: c.node})
			}
			f.write(named, a.keyword, a.value, true)
		}
	}
	return picked
}

// entryNode is the node of a literal's entry, or else the literal's own.
func entryNode(literal *ir.Node, key string) *ir.Node {
	if literal.Is(ir.Cast) {
		return entryNode(literal.Kid(0), key)
	}
	if position, err := strconv.Atoi(key); err == nil && literal.Is(ir.List) && position >= 0 {
		return orNode(literal.Kid(position), literal)
	}
	if literal.Is(ir.Object) || literal.Is(ir.Call) {
		for _, kid := range literal.Kids {
			if kid.Is(ir.Pair) && kid.Kid(0).Is(ir.String) && kid.Kids[0].Text == key {
				return kid.Kid(1)
			} else if kid.Is(ir.Keyword) && kid.Text == key {
				return kid.Kid(0)
			}
		}
	}
	return literal
}

func (m *arena) valuesOf(arguments []argument) []*value {
	values := m.lists.take(len(arguments))
	for i, a := range arguments {
		values[i] = a.value
	}
	return values
}

// words lists the texts in arguments, looking inside lists. An unknown text counts as its symbol's last part.
func (f *frame) words(arguments []argument) (words []string) {
	for _, a := range arguments {
		items, known := f.items(a.value)
		if !known {
			items = []*value{a.value}
		}
		for _, item := range items {
			if f.want(item, wantConstant); item.known.isText() {
				words = append(words, item.known.text)
			} else if at := slices.IndexFunc(item.shapes, isA[symbol]); at >= 0 {
				words = append(words, hole+item.shapes[at].(symbol).Name)
			}
		}
	}
	return words
}
