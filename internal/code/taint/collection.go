package taint

import (
	"slices"
	"strconv"
	"strings"
)

// newList makes an empty list.
func (f *frame) newList() *value {
	list := f.holding(f.newObject())
	f.setLength(list, 0)
	return list
}

// listOf makes a list with any number of one element.
func (f *frame) listOf(element *value) *value {
	list := f.holding(f.newObject())
	f.write(list, anyKey, orUnknown(element), false)
	return list
}

// length is that of a list, if it is known.
func (f *frame) length(list *value) (int, bool) {
	if len(list.objects) != 1 || list.places() != 1 {
		return 0, false
	}
	o, holder := list.objects[0], f
	if o.shared && o.owner != nil && f.stored(&o.record, lengthKey) == nil {
		holder = o.owner
	}
	stored := holder.stored(&o.record, lengthKey)
	if stored == nil || stored.known.kind != number {
		return 0, false
	}
	length, _ := strconv.Atoi(stored.known.text)
	return length, true
}

func (f *frame) setLength(list *value, length int) {
	f.write(list, lengthKey, f.constantValue(number, strconv.Itoa(length)), true)
}

// push adds an element at the end of a list.
func (f *frame) push(list, element *value) {
	if length, known := f.length(list); known && length < maxFields/2 && int(list.objects[0].loopDepth) >= f.loopDepth && (list.objects[0].owner == f || !list.objects[0].shared) {
		f.write(list, strconv.Itoa(length), element, true)
		f.setLength(list, length+1)
		return
	}
	f.write(list, anyKey, element, false)
	for _, o := range list.objects {
		f.store(&o.record, lengthKey, unknown)
	}
}

// items lists the elements of a list in order, if their number is known.
func (f *frame) items(list *value) (items []*value, known bool) {
	length, known := f.length(list)
	for i := range length {
		items = append(items, orUnknown(f.field(list, strconv.Itoa(i))))
	}
	return items, known
}

// element is any one element of a collection. A collection's type may stand for its elements'.
func (f *frame) element(collection *value) *value {
	element := orUnknown(f.field(collection, anyKey))
	if len(element.shapes) > 0 {
		return element
	}
	if slices.ContainsFunc(collection.shapes, isSink) {
		return f.withShapes(element, slices.DeleteFunc(slices.Clone(collection.shapes), isSink))
	}
	return f.withShapes(element, collection.shapes)
}

// isSink reports whether a shape is a symbol whose call is watched. What such a call returns is not that function.
func isSink(s shape) bool {
	sym, ok := s.(symbol)
	return ok && sym.Rules != nil && len(sym.Rules.Sinks) > 0 && len(sym.Rules.Sources) == 0
}

// pushAll adds the elements of a collection at the end of a list.
func (f *frame) pushAll(list, collection *value) {
	items, known := f.items(collection)
	for _, item := range items {
		f.push(list, item)
	}
	if !known {
		f.write(list, lengthKey, unknown, true)
		f.push(list, f.element(collection))
	}
}

// copyFields copies the entries of one map into another.
func (f *frame) copyFields(to, from *value) {
	if base := f.newValue(value{taints: from.taints, mixed: true}); len(from.taints) > 0 && to.places() == len(to.objects) {
		for _, o := range to.objects {
			f.eachStored(&o.record, func(key string, _ *value) {
				if overriding := f.field(base, key); isData(key) && overriding != nil {
					f.put(&o.record, key, overriding, false)
				}
			})
		}
		f.write(to, baseKey, base, false)
	} else if len(from.taints) > 0 || len(from.objects) == 0 {
		f.writeAnywhere(to, f.mapTaints(f.element(base), func(t *taint) { t.flags &^= part }))
	}
	for _, o := range from.objects {
		copyField := func(key string, v *value) {
			if isData(key) || key == baseKey || key == keysKey {
				f.write(to, key, v, isData(key) && !v.weak && !from.mixed)
			}
		}
		if o.shared && o.owner != f && o.owner != nil {
			o.owner.eachStored(&o.record, copyField)
		}
		f.eachStored(&o.record, copyField)
	}
}

// writeAnywhere stores a value under a key that is not known, which may be any of those that are there.
func (f *frame) writeAnywhere(base, v *value) {
	for _, o := range base.objects {
		if len(v.taints)+len(v.objects) == 0 {
			o.escaped = true
			continue
		}
		var overwriting *value
		f.eachStored(&o.record, func(key string, _ *value) {
			if !isData(key) {
				return
			}
			if !isName(strings.TrimPrefix(key, "$")) || key == anyKey {
				f.put(&o.record, key, v, false)
				return
			}
			if overwriting == nil {
				overwriting = f.mapTaints(v, func(t *taint) { t.flags |= blurred })
			}
			f.put(&o.record, key, overwriting, false)
		})
	}
	f.write(base, anyKey, v, false)
}

// writeComputed stores a value under a computed key, and remembers the data in the key.
func (f *frame) writeComputed(base, key, v *value) {
	f.writeAnywhere(base, v)
	if keys := f.derived(0, key); len(keys.taints) > 0 {
		f.write(base, keysKey, keys, false)
	}
}

// keyOf is the key that a value selects.
func (f *frame) keyOf(base, key *value) string {
	if !key.known.whole() || !isData(key.known.text) {
		if f.wantForPrecision(key); len(base.shapes) > 0 && len(base.taints) == 0 {
			f.want(key, wantConstant)
		}
		return anyKey
	}
	if key.known.kind == number && strings.HasPrefix(key.known.text, "-") {
		back, _ := strconv.Atoi(key.known.text)
		if length, known := f.length(base); known {
			return strconv.Itoa(length + back)
		}
		return anyKey
	}
	return key.known.text
}

// keys stands for any key of a collection. Only those of untrusted data are untrusted, and of a caller's collection only
// the caller knows whether it is that or a map with such data among its values.
func (f *frame) keys(collection *value) *value {
	held := f.newValue(value{objects: collection.objects})
	all := []*value{f.field(held, keysKey)}
	for _, t := range slices.Concat(collection.taints, orUnknown(f.field(held, baseKey)).taints) {
		if whole := f.onlyTaint(t); t.exact() && t.from.role == fromCaller {
			all = append(all, f.field(whole, keysKey))
		} else {
			all = append(all, whole)
		}
	}
	return f.derived(0, all...)
}
