package taint

import (
	"slices"

	"secaudit/internal/code/ir"
)

// name gives the value of a Name. reads is false for the callee of a call, which is not a read of a source.
func (f *frame) name(n *ir.Node, reads bool) *value {
	variable := f.fn.File.Var(n)
	if variable != nil && variable.Definition == nil {
		return f.variable(variable)
	}
	var v *value
	if variable != nil {
		v = f.variable(variable)
	} else if owner := f.memberOwner(n.Text); owner != nil {
		return f.member(owner, n.Text, n)
	} else {
		v = f.free(n.Text)
	}
	if reads {
		return f.read(v, nil, n)
	}
	return v
}

func (f *frame) variable(v *ir.Var) *value {
	var held *value
	switch {
	case v.Global():
		return f.global(v)
	case v.Func != f.fn.Func || f.scratch:
		if v.Definition == nil {
			return f.declared(v, orUnknown(f.captured(v)))
		}
	case v.Captured:
		if held = f.stored(&f.env.objects[0].record, v.Name); held != nil && len(v.Writers) > 0 {
			held = f.softened(held)
		}
	default:
		held = f.get(&f.state, v.Slot)
	}
	return f.heldBy(v, held)
}

// heldBy is a variable's value, given what has been stored in it.
func (f *frame) heldBy(v *ir.Var, held *value) *value {
	if held != nil && !held.weak {
		return held
	}
	if held != nil {
		held = f.clone(held)
		held.weak, held.known.soft = false, true
	}
	if v.Definition != nil {
		return f.join(held, f.defined(v))
	}
	if held == nil {
		held = f.named(v.Name, unknown, &ir.Node{Op: ir.Name, Text: v.Name, Start: f.at.Start, End: f.at.End})
	}
	return f.declared(v, held)
}

func (f *frame) captured(v *ir.Var) *value {
	if env := f.envOf(v.Func); env != nil {
		held := f.field(env, v.Name)
		for _, o := range env.objects {
			if o.shared && len(v.Writers) > 0 {
				held = f.withTaints(orUnknown(held), f.cellTaints(o, v.Name))
			}
		}
		if held != nil {
			return f.softened(held)
		}
	}
	return nil
}

// envOf is the value that holds the captured variables of the current function or one around it, or nil.
func (f *frame) envOf(fn *ir.Func) *value {
	if f.scratch || fn.Parent == nil || fn.File != f.fn.File {
		return nil
	}
	if fn == f.fn.Func {
		return f.env
	}
	env := f.outer
	for depth := f.fn.Depth - 1; depth > fn.Depth && env != nil; depth-- {
		env = f.field(env, upKey)
	}
	return env
}

// globalsOf is the object that holds a file's top-level variables, as this frame sees them.
func (f *frame) globalsOf(file *ir.File) *object {
	if f.globals != nil && file == f.fn.File {
		return f.globals
	}
	return f.load(file).globals
}

func (f *frame) global(v *ir.Var) *value {
	own := f.globals != nil && v.Func.File == f.fn.File
	if v.Definition != nil && !own {
		return f.defined(v)
	}
	for _, writer := range v.Writers[:min(len(v.Writers), maxWriters)] {
		if !own && !f.loading {
			f.generic(f.function(writer))
		}
	}
	globals := f.globalsOf(v.Func.File)
	held := f.objectField(globals, v.Name)
	if held == nil && !own {
		return f.withTaints(f.declared(v, unknown), f.cellTaints(globals, v.Name))
	}
	if held = f.heldBy(v, held); len(v.Writers) > 0 || v.Open && !own {
		return f.withTaints(f.softened(held), f.cellTaints(globals, v.Name))
	}
	return held
}

// maxWriters bounds the functions that are analysed to learn what a variable or a field may hold.
const maxWriters = 4

// defined is the import, function or class that a variable stands for.
func (f *frame) defined(v *ir.Var) *value {
	if known := f.definitions[v]; known != nil {
		return known
	}
	if slices.Contains(f.defining, v) {
		return unknown
	}
	f.defining = append(f.defining, v)
	defer func() { f.defining = f.defining[:len(f.defining)-1] }()
	result := f.definition(v.Func.File, v.Definition)
	if len(result.shapes) > 0 && len(result.objects)+len(result.taints) == 0 && v.Global() && !f.loading {
		f.definitions[v] = keep(result)
	}
	return result
}

// closure is a function together with the variables that it captures.
func (f *frame) closure(fn *function) *value {
	env := f.envOf(fn.Parent)
	if env == nil {
		return fn.value
	}
	return f.newValue(value{shapes: fn.value.shapes, objects: env.objects, taints: env.taints})
}
