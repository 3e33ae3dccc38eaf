package ir

import (
	"secaudit/internal/finding"
	"secaudit/internal/target"
)

// An Alias lets the files in and below Folder import Module by the name Pattern. A "*" stands for the same text in both.
type Alias struct{ Folder, Pattern, Module string }

// A File is a lowered source file or template. It never changes once its Builder has finished.
type File struct {
	Source *target.File
	// Module is the name under which the file is imported, with "/" between its parts. Files that share a Module
	// share their top-level names, as in a Go or Java package or a PHP namespace.
	Module string
	// Package marks a file that makes its folder a package, so that the folder is not on the search path.
	Package bool
	// ImplicitMembers says that a bare name can mean a member of the enclosing class.
	ImplicitMembers bool
	// Root, if set, is the name by which the file's folder is imported WithPrefix, as a go.mod gives it.
	Root string
	// Aliases are further names of modules, as a tsconfig.json gives them.
	Aliases []Alias
	// Guesses give the name to look for BelowAnyRoot when no alias covers one of this file's Aliased imports.
	Guesses map[string]string
	// CallsText says that calling a text calls the function of that name, in lower case.
	CallsText bool
	// AnyCase says that a call may write the name of a method in any letter case.
	AnyCase bool
	// Damaged says that the parser recovered from a syntax error.
	Damaged bool

	// Top is the code that runs when the file is loaded. Its variables are the module's members.
	Top *Func
	// Exports, if set, is the top-level variable whose value an Import gives in place of the module.
	Exports *Var
	// Wildcards are modules or classes whose members are visible as bare names.
	Wildcards []*Node
	// Templates are functions that a render call finds by Name. Each takes one parameter: the values given to it.
	Templates []*Func
	// Settings are the keys and values of a settings file that code can read.
	Settings map[string]string

	Vars    []*Var
	Funcs   []*Func
	Classes []*Class
	// Imports lists the Text of every Import.
	Imports []string
}

// Var is the variable that a Name refers to, or nil if no scope declares it.
func (f *File) Var(name *Node) *Var {
	if name.Index < 0 {
		return nil
	}
	return f.Vars[name.Index]
}

// Text is the source of a node.
func (f *File) Text(n *Node) string {
	if n == nil || int(n.End) > len(f.Source.Text) || n.Start > n.End {
		return ""
	}
	return f.Source.Text[n.Start:n.End]
}

// A Var is a declared variable.
type Var struct {
	Name string
	// Type, if known, is a Name, Member or Import that leads to a class or a symbol. Give a collection its elements'
	// type only where the collection's own type does not matter.
	Type *Node
	// Definition is the Import, Member of an Import, Function or ClassDef that the name stands for from the start.
	// Such a variable needs no assignment. Set it with Builder.Define.
	Definition *Node
	// Open marks a top-level variable that other files may assign to.
	Open bool

	// The builder fills in the rest.
	// Captured says that an inner function uses the variable.
	Captured bool
	index    int32
	Func     *Func
	// Slot numbers the variable within its function.
	Slot int
	// Writers lists the inner functions that assign to it.
	Writers []*Func
}

// Global reports whether the variable belongs to the top level.
func (v *Var) Global() bool { return v.Func.Parent == nil }

// A ParamKind says which arguments a parameter takes.
type ParamKind uint8

// The kinds of parameter.
const (
	Single      ParamKind = iota
	Rest                  // the remaining positional arguments
	KeywordRest           // the remaining named arguments
)

// A Param is a parameter. Lower a pattern as a parameter and an assignment at the start of the body.
type Param struct {
	Var        *Var
	Kind       ParamKind
	Span       finding.Span
	Default    *Node
	Decorators []*Node
}

// A FuncKind says how a function is called.
type FuncKind uint8

// The kinds of function.
const (
	Plain FuncKind = iota
	Constructor
	// Getter and Setter run when the member of their name is read or written.
	Getter
	Setter
	// ClassMethod receives its class, not an instance.
	ClassMethod
)

// A Func is a function, a method, a closure or a file's top level.
type Func struct {
	// Name is empty for an anonymous function.
	Name string
	Kind FuncKind
	Span finding.Span
	// NameAt is the offset of the line on which to report the function: its name, not its first decorator.
	NameAt int
	// Receiver is the variable for self or this. A closure that has none uses the enclosing function's.
	Receiver *Var
	Params   []Param
	// Results are the declared result types.
	Results []*Node
	// Decorators are decorators, annotations and attributes: each a Call, or a Name or Member.
	Decorators []*Node
	// Body is nil for an abstract method.
	Body *Node
	// Extends names the class, in the same module, of a method that is declared outside it, as in Go.
	Extends string

	// The builder fills in the rest.
	File   *File
	Parent *Func
	Class  *Class
	// Captures lists the variables of enclosing functions, other than the top level, that this or an inner one uses.
	Captures []*Var
	// Slots counts the variables, and Size the nodes.
	Slots, Size int
	// Depth counts the enclosing functions.
	Depth int
	Index int32
}

// Scope names the function in findings, such as "Orders.find". An anonymous one takes the enclosing function's name.
func (f *Func) Scope() string {
	switch {
	case f.Name == f.File.Source.Path:
		return "<template>" // a scope is part of a finding's identity, which outlives a file's name
	case f.Class != nil && f.Class.Name != "":
		return f.Class.Name + "." + f.Name
	case f.Extends != "":
		return f.Extends + "." + f.Name
	case f.Name == "" && f.Parent != nil:
		return f.Parent.Scope()
	case f.Name == "":
		return "<module>"
	}
	return f.Name
}

// A Class is a class, struct, interface, trait or enum.
type Class struct {
	Name string
	Span finding.Span
	// Bases are the types that it extends, implements, embeds or uses.
	Bases      []*Node
	Decorators []*Node
	Fields     []Field
	// Structural marks an interface that any class with its methods implements.
	Structural bool
	// Record marks a class with no written constructor whose arguments fill its Fields in order or by name.
	Record bool
	// Converts marks a type whose call, unless it is New, gives its one argument that type.
	Converts bool
	// Alias marks a name for its base together with a note, its one decorator, that applies to parameters of the type.
	Alias bool

	// The builder fills in the rest.
	Methods []*Func
	File    *File
	// Parent is the function in which the class is declared, and Outer the class, if any.
	Parent *Func
	Outer  *Class
	Index  int32
}

// A Field is a declared member of a class.
type Field struct {
	Name string
	Span finding.Span
	Type *Node
	// Value is held by the class and shared by its instances. Lower an instance's own initial values into its
	// constructors. A nested class is a field whose Value is a ClassDef.
	Value      *Node
	Constant   bool
	Decorators []*Node
}
