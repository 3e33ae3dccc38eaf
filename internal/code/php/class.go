package php

import (
	"cmp"
	"strings"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/lower"
	"secaudit/internal/code/syntax"
)

func (l *lowering) classDefinition(n syntax.Node) *ir.Node {
	decorators, members := l.attributes(n), n.Field("body")
	inner := &body{}
	if parent := n.Find("base_clause").Child(0); parent.Exists() {
		inner.parent = l.resolveClass(parent.Text())
	}
	// A trait's methods come before the parent's.
	var bases []*ir.Node
	for member := range members.Children() {
		if member.Kind() == "use_declaration" {
			bases = append(bases, l.listedClasses(member)...)
		}
	}
	bases = append(append(bases, l.listedClasses(n.Find("base_clause"))...), l.listedClasses(n.Find("class_interface_clause"))...)
	return l.ClassDef(l.At(n), n.Field("name").Text(), func(class *ir.Class) {
		class.Decorators, class.Bases = decorators, bases
		l.inBody(inner, func() *ir.Node {
			for member := range members.Children() {
				l.classMember(class, member)
			}
			return nil
		})
		l.applyMiddleware(class)
	})
}

// listedClasses lowers the names that a clause lists.
func (l *lowering) listedClasses(clause syntax.Node) (lowered []*ir.Node) {
	for name := range clause.Children() {
		if isName(name) {
			lowered = append(lowered, l.refer(l.At(name), l.resolveClass(name.Text())))
		}
	}
	return lowered
}

func (l *lowering) classMember(class *ir.Class, n syntax.Node) {
	switch n.Kind() {
	case "method_declaration":
		l.method(class, n)
	case "use_declaration":
		for rule := range n.Find("use_list").Children() {
			l.traitAlias(rule)
		}
	case "enum_case":
		at := l.At(n.Field("name"))
		class.Fields = append(class.Fields, ir.Field{Name: n.Field("name").Text(), Span: at, Type: l.classNamed(at, "self"), Constant: true})
	case "const_declaration", "property_declaration":
		if hooks := n.Find("property_hook_list"); hooks.Exists() && !l.hooks(hooks, n.Find("property_element").Child(0).Text()) {
			return
		}
		typ := l.declaredType(n.Field("type"))
		if typ == nil {
			typ = l.documentedType(n)
		}
		for element := range n.Children() {
			field := ir.Field{Name: strings.TrimPrefix(element.Child(0).Text(), "$"), Span: l.At(element), Type: typ}
			if field.Constant = element.Kind() == "const_element"; !field.Constant && element.Kind() != "property_element" {
				continue
			}
			// A value is shared by all instances, so a placeholder that each of them fills is left out. Eloquent's
			// "guarded" is a setting, whose emptiness has a meaning.
			value := l.expression(element.Child(1))
			if empty := value.Is(ir.Null) || value.Is(ir.List) && len(value.Kids) == 0; !empty || n.Find("static_modifier").Exists() || l.body.parent != "" && field.Name == "guarded" {
				field.Value = value
			}
			class.Fields = append(class.Fields, field)
		}

	}
}

// traitAlias adds the method that "name as alias" gives, which calls the trait's.
func (l *lowering) traitAlias(rule syntax.Node) {
	at, original, alias := l.At(rule), rule.Child(0), lower.Last(rule)
	if rule.Kind() != "use_as_clause" || alias.Kind() != "name" {
		return
	}
	l.Method(at, alias.Text(), func(fn *ir.Func) {
		fn.Receiver = l.Declare(this)
		method := l.Member(at, l.Node(ir.Super, at), cmp.Or(lower.Last(original), original).Text())
		fn.Body = l.Node(ir.Return, at, l.Call(at, method, l.Parameter(at, ir.Rest)))
	})
}

// hooks lowers a property's hooks as its accessors, unless it also stores a value, which those would hide. They then
// become plain methods.
func (l *lowering) hooks(list syntax.Node, variable string) (stores bool) {
	property := strings.TrimPrefix(variable, "$")
	stores = strings.Contains(list.Text(), this+"->"+property)
	for hook := range list.Children() {
		stores = stores || !hook.Field("body").Exists() || hook.Find("name").Text() == "set" && hook.Find("=>").Exists()
	}
	for hook := range list.Children() {
		l.Method(l.At(hook), property, func(fn *ir.Func) {
			fn.Kind, fn.Receiver = ir.Getter, l.Declare(this)
			if hook.Find("name").Text() == "set" {
				if fn.Kind = ir.Setter; !hook.Field("parameters").Exists() {
					fn.Params = []ir.Param{{Var: l.Declare("$value"), Span: fn.Span}}
				}
			}
			if stores {
				fn.Kind, fn.Name = ir.Plain, property+"::"+hook.Find("name").Text()
			}
			l.function(fn, hook, &body{receiver: this, parent: l.body.parent})
		})
	}
	return stores
}

func (l *lowering) method(class *ir.Class, n syntax.Node) {
	name, decorators := n.Field("name").Text(), l.attributes(n)
	inner := &body{receiver: this, parent: l.body.parent}
	l.Method(l.At(n), name, func(fn *ir.Func) {
		switch visibility := strings.ToLower(n.Find("visibility_modifier").Text()); {
		case n.Find("static_modifier").Exists():
			fn.Kind, inner.receiver = ir.ClassMethod, calledClass
		case strings.EqualFold(name, "__construct"), name == class.Name && l.namespace == "":
			fn.Kind = ir.Constructor
		case visibility == "" || visibility == "public":
			decorators = append(decorators, l.thinkAction(class, n)...)
		}
		fn.Decorators, fn.Receiver = decorators, l.Declare(inner.receiver)
		l.function(fn, n, inner)
	})
}

// thinkAction gives a public method of a ThinkPHP controller the path by which that framework reaches it.
func (l *lowering) thinkAction(class *ir.Class, n syntax.Node) []*ir.Node {
	name := n.Field("name").Text()
	application, below, isController := strings.Cut(module(l.namespace)+"/", "/controller/")
	if strings.HasSuffix(l.File.Source.Path, "Controller.class.php") {
		application, below, isController = strings.Cut(module(l.namespace)+"/", "/Controller/")
	}
	if !isController || strings.HasPrefix(name, "_") || name == "initialize" || !n.Field("body").Exists() {
		return nil
	}
	at := l.At(n.Field("name"))
	application = strings.TrimPrefix(application+"/", "app/")
	path := application + strings.ReplaceAll(below, "/", ".") + strings.TrimSuffix(class.Name, "Controller")
	return []*ir.Node{l.Call(at, l.Symbol(at, "think.action"), l.String(at, strings.ToLower(path)+"/"+name))}
}
