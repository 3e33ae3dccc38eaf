package taint

import (
	"path"
	"slices"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/link"
)

func (f *frame) definition(file *ir.File, n *ir.Node) *value {
	switch n.Op {
	case ir.Import:
		return f.imported(file, n)
	case ir.Member:
		owner := f.definition(file, n.Kids[0])
		if n.Flags&ir.OrItself != 0 && !f.hasMember(owner, n.Text) {
			return owner
		}
		return f.lookup(owner, n.Text, nil)
	case ir.Function:
		return f.closure(f.function(file.Funcs[n.Index]))
	case ir.ClassDef:
		return f.classValue(f.class(file.Classes[n.Index]))
	case ir.Name:
		if v := file.Var(n); v != nil {
			return f.variable(v)
		}
	}
	return f.static(f.function(file.Top), nil, n)
}

func (f *frame) hasMember(v *value, name string) bool {
	for _, s := range v.shapes {
		if m, ok := s.(module); ok && m.Lookup(name, f.fn.File) != nil {
			return true
		}
	}
	return slices.ContainsFunc(v.objects, func(o *object) bool { return o.owner != nil && o.owner.stored(&o.record, name) != nil })
}

func (f *frame) imported(file *ir.File, n *ir.Node) *value {
	found, known := f.imports[n]
	if !known {
		if m := f.modules.Import(file, n.Text, n.Flags, f.isLibrary); m != nil {
			found = keptShapes(module{m})
		} else {
			found = keptShapes(symbol{f.model.Symbol(n.Text)})
		}
		f.imports[n] = found
	}
	if m, ok := found.shapes[0].(module); ok && len(m.Files) > 0 && m.Files[0].Exports != nil {
		return f.global(m.Files[0].Exports)
	}
	return found
}

func (p *program) isLibrary(name string) bool { return p.model.Symbol(name).Known }

// moduleMember is a name at the top level of a module, or a module inside it.
func (f *frame) moduleMember(m *link.Module, name string) *value {
	if v := f.moduleName(m, name, 0); v != nil && v != unknown {
		return v
	}
	if inner := f.modules.Module(m.Name + "/" + name); inner != nil {
		return f.shaped(module{inner})
	}
	// A module that lacks the name may only share its own with a library.
	return f.withShapes(f.shaped(symbol{f.model.Member(f.model.Symbol(m.Name), name)}), []shape{symbol{f.model.Member(f.model.Symbol(path.Base(m.Name)), name)}})
}

// maxWildcardDepth bounds the chain of modules that pass on all of each other's names.
const maxWildcardDepth = 4

func (f *frame) moduleName(m *link.Module, name string, depth int) *value {
	if v := m.Lookup(name, f.fn.File); v != nil {
		return f.global(v)
	}
	if len(m.Files) != 1 || depth >= maxWildcardDepth || m.Files[0].ImplicitMembers {
		return nil
	}
	return f.wildcardName(m.Files[0], name, depth+1)
}

// wildcardName looks for a name in the project's modules and classes whose members a file imports whole.
func (f *frame) wildcardName(file *ir.File, name string, depth int) *value {
	for _, wildcard := range file.Wildcards {
		from := f.definition(file, wildcard)
		for _, s := range from.shapes {
			switch s := s.(type) {
			case module:
				if v := f.moduleName(s.Module, name, depth); v != nil && v != unknown {
					return v
				}
			case *class:
				if s.member(f.program, name).exists() {
					return f.lookup(from, name, nil)
				}
			}
		}
		if v := f.field(f.newValue(value{objects: from.objects}), name); v != nil && len(v.shapes) > 0 {
			return v
		}
	}
	return nil
}

// free gives the value of a name that no scope declares.
func (f *frame) free(name string) *value {
	file := f.fn.File
	if f.globals != nil {
		if included := f.stored(&f.globals.record, name); included != nil {
			return included
		}
	}
	key := freeName{file, name}
	if known := f.freeNames[key]; known != nil {
		return known
	}
	if v := f.modules.Module(file.Module).Lookup(name, file); v != nil {
		return f.global(v)
	}
	if v := f.wildcardName(file, name, 0); v != nil {
		return v
	}
	var shapes []shape
	if m := f.modules.Module(name); m != nil && file.ImplicitMembers {
		shapes = append(shapes, module{m})
	} else {
		shapes = append(f.wildcardSymbols(file, name), symbol{f.model.Symbol(name)})
	}
	f.freeNames[key] = keptShapes(shapes...)
	return f.freeNames[key]
}

type freeName struct {
	file *ir.File
	name string
}

// wildcardSymbols lists the known symbols that a name may mean through the libraries that a file imports whole.
func (f *frame) wildcardSymbols(file *ir.File, name string) (shapes []shape) {
	for _, wildcard := range file.Wildcards {
		for _, s := range f.definition(file, wildcard).shapes {
			if m, ok := s.(module); ok {
				s = symbol{f.model.Symbol(m.Name)}
			}
			if library, ok := s.(symbol); ok {
				if member := f.model.Member(library.Symbol, name); member.Known {
					shapes = append(shapes, symbol{member})
				}
			}
		}
	}
	return shapes
}
