package taint

import (
	"slices"
	"strconv"

	"secaudit/internal/check"
	"secaudit/internal/code/ir"
	"secaudit/internal/code/link"
)

// An action is a call as a propagator's "does" sees it.
type action struct {
	*frame
	// call is a copy, which lets the original stay on the stack.
	call call
	// subject is what the action is done to, and operands are the other positional arguments.
	subject  argument
	operands []argument
}

// act gives the result of an action, or nil if the call does not have its form.
func (f *frame) act(rule *check.Propagator, c *call) *value {
	a := action{frame: f, call: *c, subject: c.receiver}
	if len(rule.Receiver) > 0 {
		picked := f.pick(c, rule.Receiver)
		if len(picked) == 0 {
			return nil
		}
		a.subject = picked[0]
	}
	for _, operand := range c.arguments {
		if operand.keyword == "" && (len(rule.Receiver) == 0 || operand.node != a.subject.node || operand.value != a.subject.value) {
			a.operands = append(a.operands, operand)
		}
	}
	if rule.Does == check.DoesGet && len(rule.From) > 0 {
		a.operands = f.pick(c, rule.From)
	}
	a.subject.value = orUnknown(a.subject.value)
	switch rule.Does {
	case check.DoesAppend, check.DoesPrepend, check.DoesSet, check.DoesRemove, check.DoesShift, check.DoesClear, check.DoesExtend:
		return a.change(rule.Does)
	case check.DoesMap, check.DoesFilter, check.DoesThen, check.DoesPromise, check.DoesInvoke:
		return a.callBackOnce(rule.Does)
	case check.DoesConcat, check.DoesBuild, check.DoesFormat, check.DoesSetting:
		return a.text(rule.Does)
	case check.DoesEvery, check.DoesSome:
		return f.quantified(a.subject, rule.Does == check.DoesEvery)
	}
	return a.view(rule.Does)
}

// operand is the value of a positional argument, or nil.
func (a action) operand(position int) *value {
	if position < 0 || position >= len(a.operands) {
		return nil
	}
	return a.operands[position].value
}

// tracked reports whether the subject's entries are known apart, as opposed to a library's object of the same name.
func (a action) tracked() bool {
	v := a.subject.value
	return v.places() > 0 || len(v.taints) > 0 || v.known.isText()
}

func (a action) view(does check.Action) *value {
	subject := a.subject.value
	switch does {
	case check.DoesGet:
		return a.get()
	case check.DoesSame:
		return subject
	case check.DoesCopy:
		return a.copy(subject)
	case check.DoesFirst:
		return orUnknown(a.operand(0))
	case check.DoesList:
		list := a.newList()
		a.addOperands(list)
		return list
	case check.DoesElements:
		return a.listOf(a.element(subject))
	case check.DoesElement:
		return a.element(subject)
	case check.DoesKeys:
		return a.listOf(a.keys(subject))
	case check.DoesEntries:
		pair := a.newList()
		a.push(pair, a.keys(subject))
		a.push(pair, a.element(subject))
		return a.listOf(pair)
	case check.DoesExit:
		a.state.dead = true
	}
	return unknown
}

// copy gives a collection with the same entries, which can be changed without changing the original.
func (a action) copy(original *value) *value {
	if _, isList := a.length(original); isList {
		list := a.newList()
		a.pushAll(list, original)
		return list
	}
	copied := a.holding(a.newObject(), original.shapes...)
	a.copyFields(copied, original)
	return copied
}

func (a action) get() *value {
	subject := a.subject.value
	if len(a.operands) == 0 {
		return nil
	}
	key := a.keyOf(subject, a.operand(0))
	if !a.tracked() && !slices.ContainsFunc(subject.shapes, func(s shape) bool { _, ok := s.(symbol); return !ok }) {
		// The subject may be a library's client as well as a map, so the result is both a member and a call's result.
		return a.join(a.entry(subject, key, a.call.node), a.derived(opaque, a.valuesOf(a.call.arguments)...))
	}
	v := a.entry(subject, key, a.call.node)
	if fallback := a.operand(1); fallback != nil && !v.known.whole() {
		if fallback.known.kind != notConstant && len(fallback.taints) == 0 {
			return v
		}
		return a.join(v, fallback)
	}
	return v
}

func (a action) addOperands(list *value) {
	for _, operand := range a.operands {
		if operand.spread {
			a.pushAll(list, operand.value)
		} else {
			a.push(list, operand.value)
		}
	}
}

func (a action) change(does check.Action) *value {
	if does == check.DoesRemove || does == check.DoesShift {
		return a.remove(does == check.DoesShift)
	}
	subject := a.mutable(a.subject.node, a.subject.value)
	switch does {
	case check.DoesAppend:
		a.addOperands(subject)
	case check.DoesPrepend:
		items, known := a.items(subject)
		if known {
			a.refill(subject, append(a.valuesOf(a.operands), items...))
		} else {
			a.addOperands(subject)
		}
	case check.DoesSet:
		if len(a.operands) < 2 {
			return nil
		}
		last := len(a.operands) - 1
		if key := a.keyOf(subject, a.operand(last-1)); key == anyKey {
			a.writeComputed(subject, a.operand(last-1), a.operand(last))
		} else {
			a.write(subject, key, a.operand(last), true)
		}
	case check.DoesClear:
		a.refill(subject, nil)
	case check.DoesExtend:
		for _, operand := range slices.Concat(a.operands, a.namedArguments(&a.call)) {
			if _, isList := a.length(subject); isList {
				a.pushAll(subject, operand.value)
			} else {
				a.copyFields(subject, operand.value)
			}
		}
	}
	return subject
}

// refill replaces all that a collection holds.
func (a action) refill(collection *value, items []*value) {
	if collection.places() != 1 || len(collection.objects) != 1 || collection.objects[0].owner != a.frame {
		for _, item := range items {
			a.write(collection, anyKey, item, false)
		}
		return
	}
	o := collection.objects[0]
	a.eachStored(&o.record, func(key string, _ *value) {
		if isData(key) {
			a.store(&o.record, key, unknown)
		}
	})
	a.setLength(collection, 0)
	for _, item := range items {
		a.push(collection, item)
	}
}

func (a action) remove(first bool) *value {
	subject := a.subject.value
	items, isList := a.items(subject)
	key := strconv.Itoa(len(items) - 1)
	if first {
		key = "0"
	} else if len(a.operands) > 0 {
		key = a.keyOf(subject, a.operand(0))
	}
	position, err := strconv.Atoi(key)
	switch {
	case isList && err == nil && position >= 0 && position < len(items):
		removed := items[position]
		a.refill(subject, slices.Delete(items, position, position+1))
		return removed
	case !a.tracked():
		return nil
	case err == nil || key == anyKey || isList:
		removed := a.element(subject)
		if len(subject.objects) > 0 {
			a.write(subject, lengthKey, unknown, true)
			a.writeAnywhere(subject, removed)
		}
		return removed
	}
	removed := a.get()
	a.write(subject, key, unknown, true)
	return removed
}

func (a action) text(does check.Action) *value {
	n, subject := a.call.node, a.subject.value
	switch does {
	case check.DoesFormat:
		named := a.valuesOf(a.namedArguments(&a.call))
		if len(named) == 0 {
			named = []*value{a.operand(0)}
		}
		return a.format(n, subject, a.valuesOf(a.operands), named[0])
	case check.DoesSetting:
		return a.setting()
	case check.DoesConcat:
		if _, isList := a.length(subject); isList {
			return a.add(n, subject, orUnknown(a.operand(0)))
		}
		if a.call.receiver.value == nil && a.subject.node == nil {
			return a.concat(n, a.valuesOf(a.operands)...)
		}
		return a.concat(n, append([]*value{subject}, a.valuesOf(a.operands)...)...)
	}
	if a.subject.node == nil && a.call.receiver.value == nil || n.Op == ir.Call && n.Flags&ir.New != 0 {
		subject = a.holding(a.newObject())
	}
	subject = a.mutable(a.subject.node, subject)
	before := a.field(a.newValue(value{objects: subject.objects, taints: slices.DeleteFunc(slices.Clone(subject.taints), func(t taint) bool { return !t.exact() })}), textKey)
	parts := a.valuesOf(a.operands)
	if before != nil {
		parts = slices.Insert(parts, 0, before)
	}
	a.write(subject, textKey, a.concat(n, parts...), true)
	return subject
}

// setting looks a key up in the settings files nearest to the code.
func (a action) setting() *value {
	key, fallback := orUnknown(a.operand(0)), a.operand(1)
	holders := slices.DeleteFunc(slices.Clone(a.settings), func(file *ir.File) bool {
		_, has := file.Settings[key.known.text]
		return !has || key.known.kind != wholeText
	})
	if file := link.Nearest(holders, a.fn.File, func(file *ir.File) string { return file.Source.Path }); file != nil {
		return a.softened(a.constantValue(wholeText, file.Settings[key.known.text]))
	}
	if stored := a.field(a.subject.value, a.keyOf(a.subject.value, key)); stored != nil && len(stored.taints) > 0 && len(a.subject.value.objects) > 0 {
		return stored
	}
	if fallback != nil {
		return a.softened(fallback)
	}
	return unknown
}

// callBackOnce runs the actions that call a function.
func (a action) callBackOnce(does check.Action) *value {
	subject := a.subject.value
	if does == check.DoesInvoke {
		if a.want(subject, wantFunction|wantInstance); !subject.callable() {
			return nil
		}
		return a.callBack(subject, &a.call, a.operands...)
	}
	at := slices.IndexFunc(a.operands, func(operand argument) bool {
		a.want(operand.value, wantFunction)
		return operand.value.callable() || slices.ContainsFunc(operand.value.shapes, hasRules) && len(operand.value.taints) == 0
	})
	if at < 0 {
		return nil
	}
	callback := a.operand(at)
	switch does {
	case check.DoesThen:
		return a.callBack(callback, &a.call, argument{value: subject})
	case check.DoesPromise:
		settled := a.holding(a.newObject(), symbol{a.operators.settle})
		a.callBack(callback, &a.call, argument{value: settled})
		return orUnknown(a.field(settled, anyKey))
	}
	// A table that top-level code walks is often one of routes, whose rows must not be mixed.
	if rows, known := a.items(subject); known && a.lasting && does == check.DoesMap && len(rows) <= maxReach {
		results := a.newList()
		for _, row := range rows {
			a.push(results, a.callBack(callback, &a.call, argument{value: row}))
		}
		return results
	}
	element := a.element(subject)
	// The element goes to every parameter, since libraries put keys and running totals before or after it.
	results := a.callBack(callback, &a.call, argument{value: a.listOf(element), spread: true})
	if does == check.DoesFilter {
		results = a.settle(element, results.test.side(true))
	}
	return a.listOf(results)
}
