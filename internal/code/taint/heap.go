package taint

import (
	"strings"

	"secaudit/internal/code/ir"
)

// Keys that no program can write. All start with "<".
const (
	anyKey    = "<any>"    // whatever was stored under a key that is not known
	textKey   = "<text>"   // the text in a builder
	lengthKey = "<length>" // of a list
	keysKey   = "<keys>"   // the data in a map's computed keys
	baseKey   = "<base>"   // the input whose fields a map was filled with
	thisKey   = "<this>"   // the receiver of a method value
	envKey    = "<env>"    // the variables that an instance's methods capture
	upKey     = "<up>"     // the variables of the next function out
)

func isData(key string) bool {
	return key == anyKey || key == textKey || !strings.HasPrefix(key, "<")
}

// isName tells the name of a field from a position and from the engine's own keys.
func isName(key string) bool { return key != "" && key[0] > '<' }

// A record has fields, each kept in a slot of the frame that writes it.
type record struct {
	owner *frame
	slots table[int]
}

// An object is a list, a map, an instance or a set of variables that the analysis saw being made.
type object struct {
	record
	// shared marks an object that outlives calls, because top-level code made it.
	shared bool
	// hidden marks variables and modules, whose contents are not part of a value that refers to them.
	hidden bool
	// escaped says that a library may have changed it.
	escaped bool
	// loopDepth counts the loops around the place where it was made.
	loopDepth uint8
	// results marks the list of a call's several results.
	results bool

	// cell receives what other frames write to a shared object, and added keeps the shapes of those values.
	cell  *input
	added table[*value]
	// contents are the fields as the function that made the object left them.
	contents []entry[*value]
	// kept is the copy that outlives the owner, for an object that is not shared.
	kept *object
}

// maxFields bounds the work of one operation on all the fields of a record.
const maxFields = 256

func (f *frame) newObject() *object {
	var o *object
	if f.lasting {
		o = &object{}
		f.shared = append(f.shared, o)
	} else {
		o = f.objects.one()
	}
	o.owner, o.shared, o.loopDepth = f, f.lasting, uint8(f.loopDepth)
	return o
}

// slotsOf is where this frame keeps a record's fields, or nil if it has written none.
func (f *frame) slotsOf(r *record) *table[int] {
	if r.owner == f {
		return &r.slots
	}
	return f.borrowed[r]
}

// stored is what this frame has put under a key, or nil.
func (f *frame) stored(r *record, key string) *value {
	if slots := f.slotsOf(r); slots != nil {
		if slot, ok := slots.get(key); ok {
			return f.get(&f.state, slot)
		}
	}
	return nil
}

func (f *frame) store(r *record, key string, v *value) {
	slots := f.slotsOf(r)
	if slots == nil {
		if f.borrowed == nil {
			f.borrowed = map[*record]*table[int]{}
		}
		slots = &table[int]{}
		f.borrowed[r] = slots
	}
	slot, ok := slots.get(key)
	if !ok {
		slot = f.slotCount
		f.slotCount++
		room := &f.slots
		if f.lasting {
			room = nil
		}
		slots.add(room, key, slot)
	}
	f.set(&f.state, slot, v)
}

// eachStored visits what this frame has put in a record.
func (f *frame) eachStored(r *record, visit func(key string, v *value)) {
	if slots := f.slotsOf(r); slots != nil {
		for _, e := range slots.entries[:min(len(slots.entries), maxFields)] {
			if v := f.get(&f.state, e.value); v != nil {
				visit(e.key, v)
			}
		}
	}
}

// written is what this frame has put where a key may read it. It is certain if nothing else can be there.
func (f *frame) written(r *record, key string) (v *value, certain bool) {
	if slots := f.slotsOf(r); slots == nil || len(slots.entries) == 0 {
		return nil, false
	}
	if key == anyKey {
		f.eachStored(r, func(key string, field *value) {
			if isData(key) {
				v = f.join(v, field)
			}
		})
		return v, false
	}
	if v = f.stored(r, key); v != nil && !v.weak || !isData(key) {
		return v, v != nil && !v.weak
	}
	return f.join(v, f.stored(r, anyKey)), false
}

// field is the data under a key of a value, or nil if there is none.
func (f *frame) field(base *value, key string) (v *value) {
	for _, o := range base.objects {
		v = f.join(v, f.objectField(o, key))
	}
	if len(base.taints) > 0 {
		v = f.join(v, f.inputFields(base.taints, key))
	}
	if v != nil && (v.weak || base.mixed && v.known.kind != notConstant) {
		v = f.clone(v)
		v.weak, v.mixed, v.known.soft = false, true, true
	}
	return v
}

func (f *frame) objectField(o *object, key string) *value {
	v, certain := f.written(&o.record, key)
	if base := f.stored(&o.record, baseKey); base != nil && !certain && isData(key) {
		v = f.join(v, f.field(f.newValue(value{taints: base.taints}), key))
		for _, copied := range base.objects {
			held, _ := f.written(&copied.record, key)
			v = f.join(v, held)
		}
	}
	if v != nil && (o.escaped || key == anyKey) {
		v = f.softened(v)
	}
	if !o.shared || certain && o.owner != f {
		return v
	}
	if o.owner != f && o.owner != nil {
		if initial, _ := o.owner.written(&o.record, key); initial != nil {
			v = f.join(v, f.softened(initial))
		}
	}
	if added, ok := o.added.get(key); ok {
		v = f.join(v, added)
	}
	if o.hidden || !isData(key) || v != nil && v.callable() {
		return v
	}
	return f.withTaints(orUnknown(v), f.cellTaints(o, key))
}

// inputFields is what the inputs of some taints hold under a key, or nil.
func (f *frame) inputFields(taints []taint, key string) (v *value) {
	if len(taints) == 1 {
		written, t := f.inputField(taints[0], key)
		if t.from == nil {
			return written
		}
		return f.join(written, f.valueOf(t))
	}
	// Joining the fields one by one would copy the list for each.
	var fields taintSet
	var rest value
	for _, t := range taints {
		written, t := f.inputField(t, key)
		switch v = f.join(v, written); {
		case t.from == nil:
		case t.exact() && t.from.given != nil:
			v = f.join(v, f.valueOf(t))
		default:
			fields.add(t)
			rest.mixed, rest.vague = rest.mixed || t.exact(), rest.vague || !t.live()
		}
	}
	switch fields.count {
	case 0:
		return v
	case 1:
		return f.join(v, f.valueOf(fields.all[0]))
	}
	rest.taints = f.listed(&fields)
	return f.join(v, f.newValue(rest))
}

// inputField gives what this frame has written under a key of a taint's input, and the data that came in there. Either
// may be absent.
func (f *frame) inputField(t taint, key string) (written *value, field taint) {
	if !t.exact() {
		if isName(key) {
			if t.picks++; t.flags&joined != 0 {
				t.flags |= blurred
			}
		}
		if !isData(key) || t.picks > maxPicks {
			return nil, taint{}
		}
		t.flags |= part | changed
		return nil, t
	}
	if t.from.role == fromSource && !isData(key) {
		return nil, taint{}
	}
	written, certain := f.written(&t.from.record, key)
	if certain {
		return written, taint{}
	}
	if in := t.from.field(key); in != nil {
		t.from = in
	} else {
		t.flags |= changed | shallow
		t.picks++
	}
	if t.from.role == fromSource {
		t.flags |= part
		f.noteInput(t.from)
	}
	if !t.exact() && !t.live() {
		return orUnknown(written), taint{}
	}
	return written, t
}

// write stores a value under a key of every place that base may be. Unless certain, the old value may survive.
func (f *frame) write(base *value, key string, v *value, certain bool) {
	certain = certain && key != anyKey && base.places() == 1
	for _, o := range base.objects {
		f.filled = f.filled || int(o.loopDepth) < f.loopDepth && v.liveData() > 0
		f.put(&o.record, key, v, certain)
		if o.shared && o.owner != f {
			f.publish(o, key, v)
		}
	}
	for _, t := range base.taints {
		if t.exact() {
			f.put(&t.from.record, key, v, certain && t.from.definite())
		}
	}
}

func (f *frame) put(r *record, key string, v *value, certain bool) {
	if old := f.stored(r, key); !certain && old == nil {
		v = f.weakened(v)
	} else if !certain {
		v = f.join(old, v)
	}
	f.store(r, key, v)
}

// mutable is a value that can be written to. If the expression's own is not, it gets an object, which is assigned back.
func (f *frame) mutable(n *ir.Node, v *value) *value {
	if v.places() > 0 {
		return v
	}
	v = f.clone(v)
	v.objects, v.known = []*object{f.newObject()}, constant{}
	for n.Is(ir.Ref) || n.Is(ir.Cast) {
		n = n.Kids[0]
	}
	if f.isPlace(n) {
		f.rebind(n, v)
	}
	return v
}

// isPlace reports whether a node is a variable or a field of one, which can be read again without effect.
func (f *frame) isPlace(n *ir.Node) bool {
	for n.Is(ir.Member) || n.Is(ir.Index) && (n.Kid(1).Is(ir.String) || n.Kid(1).Is(ir.Number)) {
		n = n.Kids[0]
	}
	if !n.Is(ir.Name) {
		return false
	}
	v := f.fn.File.Var(n)
	return v != nil && v.Definition == nil || v == nil && f.fn.File.ImplicitMembers
}
