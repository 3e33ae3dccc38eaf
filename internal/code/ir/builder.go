package ir

import (
	"slices"
	"strconv"

	"secaudit/internal/finding"
	"secaudit/internal/target"
)

// A Builder makes the nodes of one file and binds its names. Names are bound by Finish, so a declaration anywhere in
// a scope covers all of that scope.
type Builder struct {
	File *File

	scope *scope
	class *Class
	uses  []use
	nodes []Node
	kids  []*Node
}

type scope struct {
	parent *scope
	fn     *Func
	// Most scopes have few variables, and so no index of them.
	vars   []*Var
	byName map[string]*Var
}

type use struct {
	name  *Node
	scope *scope
}

// assigned marks a Name that is a target, until Finish.
const assigned Flags = New

// NewBuilder starts a file, inside its top-level function.
func NewBuilder(source *target.File, module string) *Builder {
	file := &File{Source: source, Module: module}
	file.Top = &Func{File: file, Span: finding.Span{End: len(source.Text)}}
	file.Funcs = []*Func{file.Top}
	return &Builder{File: file, scope: &scope{fn: file.Top}}
}

// Node makes a node with no text.
func (b *Builder) Node(op Op, at finding.Span, kids ...*Node) *Node {
	// Nodes and their kid lists are cut from slabs, which spares the collector millions of small objects.
	slab := min(16+len(b.File.Source.Text)/256, 255)
	if len(b.nodes) == 0 {
		b.nodes = newSlab[Node](slab)
	}
	n := &b.nodes[0]
	b.nodes = b.nodes[1:]
	n.Op, n.Start, n.End = op, int32(at.Start), int32(at.End)
	if len(kids) > 0 {
		if len(b.kids) < len(kids) {
			b.kids = newSlab[*Node](max(slab, len(kids)))
		}
		n.Kids, b.kids = b.kids[:len(kids):len(kids)], b.kids[len(kids):]
		copy(n.Kids, kids)
	}
	b.scope.fn.Size++
	return n
}

// newSlab has at least a length, and all the room that the allocator rounds it up to.
func newSlab[T any](length int) []T {
	slab := slices.Grow([]T(nil), length)
	return slab[:cap(slab)]
}

// Text makes a node that has a Text: a constant, Member, Keyword, Binary, Break, Continue or Label.
func (b *Builder) Text(op Op, at finding.Span, text string, kids ...*Node) *Node {
	n := b.Node(op, at, kids...)
	n.Text = text
	return n
}

// Name makes a use of a name in the current scope.
func (b *Builder) Name(at finding.Span, name string) *Node {
	n := b.Text(Name, at, name)
	n.Index = -1
	b.uses = append(b.uses, use{n, b.scope})
	return n
}

// Use makes a use of one particular variable, whatever its name means here.
func (b *Builder) Use(at finding.Span, v *Var) *Node {
	n := b.Name(at, v.Name)
	n.Index = v.index
	return n
}

// Import makes a reference to a module. where is FromRoot, BelowAnyRoot, WithPrefix, Aliased or 0.
func (b *Builder) Import(at finding.Span, module string, where Flags) *Node {
	b.File.Imports = append(b.File.Imports, module)
	return b.Text(Import, at, module).With(where)
}

// Symbol makes a reference to a dotted name outside the project, such as "template.raw", which no variable can hide.
func (b *Builder) Symbol(at finding.Span, name string) *Node { return b.Text(Import, at, name) }

// Call makes a call.
func (b *Builder) Call(at finding.Span, callee *Node, arguments ...*Node) *Node {
	var few [8]*Node
	return b.Node(Call, at, append(append(few[:0], callee), arguments...)...)
}

// Assign makes an assignment.
func (b *Builder) Assign(at finding.Span, target, value *Node) *Node {
	if target.Is(Name) {
		target.Flags |= assigned
	}
	return b.Node(Assign, at, target, value)
}

// Func is the function being built.
func (b *Builder) Func() *Func { return b.scope.fn }

// Class is the innermost class being built, or nil.
func (b *Builder) Class() *Class { return b.class }

// Declare returns the variable of this name in the current block, which it makes if there is none.
func (b *Builder) Declare(name string) *Var { return b.declare(b.scope, name) }

// DeclareInFunc is Declare for the outermost block of the current function.
func (b *Builder) DeclareInFunc(name string) *Var {
	s := b.scope
	for s.parent != nil && s.parent.fn == s.fn {
		s = s.parent
	}
	return b.declare(s, name)
}

// DeclareGlobal makes the name mean the top-level variable in the current block.
func (b *Builder) DeclareGlobal(name string) *Var {
	top := b.scope
	for top.parent != nil {
		top = top.parent
	}
	v := b.declare(top, name)
	b.scope.bind(v)
	return v
}

// Temporary makes a variable that no name refers to. Read it with Use.
func (b *Builder) Temporary() *Var { return b.newVar(b.scope.fn, "#"+strconv.Itoa(len(b.File.Vars))) }

// Define declares a name that stands for an import, a function or a class throughout the current block.
func (b *Builder) Define(name string, definition *Node) *Var {
	v := b.Declare(name)
	v.Definition = definition
	return v
}

// Lookup is the variable that a name means so far, or nil.
func (b *Builder) Lookup(name string) *Var { return b.scope.lookup(name) }

func (b *Builder) declare(s *scope, name string) *Var {
	v := s.own(name)
	if v == nil {
		v = b.newVar(s.fn, name)
		s.bind(v)
	}
	return v
}

func (b *Builder) newVar(fn *Func, name string) *Var {
	v := &Var{Name: name, Func: fn, Slot: fn.Slots, index: int32(len(b.File.Vars))}
	fn.Slots++
	b.File.Vars = append(b.File.Vars, v)
	return v
}

func (s *scope) bind(v *Var) {
	const few = 12
	if s.byName != nil {
		s.byName[v.Name] = v
	} else if s.vars = append(s.vars, v); len(s.vars) > few {
		s.byName = make(map[string]*Var, 2*few)
		for _, v := range s.vars {
			s.byName[v.Name] = v
		}
	}
}

// own is the variable that this very scope gives a name, or nil.
func (s *scope) own(name string) *Var {
	if s.byName != nil {
		return s.byName[name]
	}
	for _, v := range slices.Backward(s.vars) {
		if v.Name == name {
			return v
		}
	}
	return nil
}

func (s *scope) lookup(name string) *Var {
	for ; s != nil; s = s.parent {
		if v := s.own(name); v != nil {
			return v
		}
	}
	return nil
}

// InBlock builds something inside a new block scope.
func (b *Builder) InBlock(build func() *Node) *Node {
	b.scope = &scope{parent: b.scope, fn: b.scope.fn}
	defer func() { b.scope = b.scope.parent }()
	return build()
}

// Function builds a function and returns its closure. build declares the parameters and sets the body. Build the
// decorators beforehand, since their names belong to the enclosing scope.
func (b *Builder) Function(at finding.Span, name string, build func(*Func)) *Node {
	parent := b.scope.fn
	fn := &Func{
		Name: name, Span: at, NameAt: at.Start, File: b.File, Parent: parent, Depth: parent.Depth + 1,
		Index: int32(len(b.File.Funcs)),
	}
	b.File.Funcs = append(b.File.Funcs, fn)
	b.scope = &scope{parent: b.scope, fn: fn}
	build(fn)
	b.scope = b.scope.parent
	n := b.Node(Function, at)
	n.Index = fn.Index
	return n
}

// Method builds a function of the class being built.
func (b *Builder) Method(at finding.Span, name string, build func(*Func)) {
	class := b.class
	b.Function(at, name, func(fn *Func) {
		fn.Class = class
		class.Methods = append(class.Methods, fn)
		build(fn)
	})
}

// Template builds a template that a render call finds by name. body receives the variable that holds its values.
func (b *Builder) Template(at finding.Span, name string, body func(values *Var) *Node) {
	b.Function(at, name, func(fn *Func) {
		b.File.Templates = append(b.File.Templates, fn)
		fn.Params = []Param{{Var: b.Temporary(), Span: at}}
		fn.Body = body(fn.Params[0].Var)
	})
}

// ClassDef builds a class. build sets its bases and fields, and adds its methods with Method.
func (b *Builder) ClassDef(at finding.Span, name string, build func(*Class)) *Node {
	class := &Class{
		Name: name, Span: at, File: b.File, Parent: b.scope.fn, Outer: b.class, Index: int32(len(b.File.Classes)),
	}
	b.File.Classes = append(b.File.Classes, class)
	b.class = class
	build(class)
	b.class = class.Outer
	n := b.Node(ClassDef, at)
	n.Index = class.Index
	return n
}

// Finish binds every name and returns the file, with top as its top-level code.
func (b *Builder) Finish(top *Node) *File {
	b.File.Top.Body = top
	for _, u := range b.uses {
		v := b.File.Var(u.name)
		if v == nil {
			v = u.scope.lookup(u.name.Text)
		}
		writes := u.name.Flags&assigned != 0
		u.name.Flags = 0
		if v == nil {
			continue
		}
		u.name.Index = v.index
		if fn := u.scope.fn; fn != v.Func {
			if last := len(v.Writers) - 1; writes && (last < 0 || v.Writers[last] != fn) {
				v.Writers = append(v.Writers, fn)
			}
			capture(fn, v)
		}
	}
	return b.File
}

// maxCaptures bounds the list that closures are told apart by. Variables past it are captured all the same.
const maxCaptures = 64

func capture(fn *Func, v *Var) {
	if v.Global() {
		return
	}
	v.Captured = true
	for ; fn != nil && fn != v.Func; fn = fn.Parent {
		if len(fn.Captures) < maxCaptures && !slices.Contains(fn.Captures, v) {
			fn.Captures = append(fn.Captures, v)
		}
	}
}
