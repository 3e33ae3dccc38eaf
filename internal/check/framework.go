package check

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"secaudit/checks"
	"secaudit/internal/target"
)

// A Framework describes a library, or a language's own library, to the engine. All checks of the language share it.
type Framework struct {
	// Name is the file's name.
	Name string `yaml:"-"`
	// Detect lists modules, any of which, once imported, switches the description on. With none it is always on.
	Detect Words `yaml:"detect"`
	// Also lists other libraries that the description fits. They switch it on, but are not reported under its name.
	Also        Words        `yaml:"also"`
	Types       []Type       `yaml:"types"`
	Sources     []Source     `yaml:"sources"`
	Sanitizers  []Sanitizer  `yaml:"sanitizers"`
	Prefixes    []Prefix     `yaml:"prefixes"`
	Inputs      []Input      `yaml:"inputs"`
	Constraints []Constraint `yaml:"constraints"`
	Tests       []Test       `yaml:"tests"`
	Propagators []Propagator `yaml:"propagators"`
	Renders     []Render     `yaml:"renders"`
	Marks       []Mark       `yaml:"marks"`
	Routers     []Router     `yaml:"routers"`
	Routes      []Route      `yaml:"routes"`
	Uses        []Use        `yaml:"uses"`
	Policies    []Policy     `yaml:"policies"`
	Guards      []Guard      `yaml:"guards"`
}

// A Type gives symbols a further name, so that many ways to one thing need one set of rules.
type Type struct {
	Symbol Words  `yaml:"symbol"`
	Is     string `yaml:"is"`
}

// A Prefix makes data safe when it is joined on after known text.
type Prefix struct {
	Matches Regexp `yaml:"matches"`
	Kind    Words  `yaml:"kind"`
}

// An Input makes the parts of a request safe whose names match, such as "headers.host".
type Input struct {
	Matches Regexp `yaml:"matches"`
	Kind    Words  `yaml:"kind"`
	// Beyond limits the rule to paths through more functions than this.
	Beyond int `yaml:"beyond"`
}

// A Constraint finds, in the source of a field of a schema, a limit that leaves no room for free text.
type Constraint struct {
	Written Regexp `yaml:"written"`
}

// A Test is a call whose result vouches for its subject, in the branch that it guards.
type Test struct {
	Match   `yaml:",inline"`
	Subject Args `yaml:"subject"`
	// Kind defaults to every kind.
	Kind Words `yaml:"kind"`
	// Safe is the result on which the subject is safe: "true" (the default), "false", or "returns" for a call that
	// fails otherwise. With "asserted" the subject is a condition that holds once the call returns. With "unchanged" the
	// call compares two subjects, and each is as safe as the other where they are equal.
	Safe string `yaml:"safe"`
	// Against names an argument that must hold no untrusted data, such as the list in a membership test.
	Against Args `yaml:"against"`
	// Filter stands in place of Kind and Safe, for a call that is true where its pattern is found.
	Filter `yaml:",inline"`
	// Through names functions, such as those that change letter case, whose result stands for their operand as a subject.
	Through Words `yaml:"through"`
}

// A Render is a call that runs a template.
type Render struct {
	Match    `yaml:",inline"`
	Template Args `yaml:"template"`
	// Values names the arguments whose fields the template sees.
	Values Args `yaml:"values"`
	// Engine lists engines. The first that takes the template's extension is used.
	Engine Words `yaml:"engine"`
}

// A Mark records that a function does something. It passes to the function's callers, its routes and the program.
type Mark struct {
	Match `yaml:",inline"`
	Mark  Words `yaml:"mark"`
}

// A Router is a call that makes a group of routes, inside its receiver's group if that is one. As a decorator of a
// class, it groups the class's routes.
type Router struct {
	Match  `yaml:",inline"`
	Prefix Args `yaml:"prefix"`
	Guards Args `yaml:"guards"`
	// Scope names a function argument inside which routes join the new group.
	Scope Args `yaml:"scope"`
}

// A Route says how a function becomes an entry point: by a call or a decorator (Symbol), by its class's base
// (Extends) or by its place (File).
type Route struct {
	// Framework is the name of the description that holds the rule.
	Framework string `yaml:"-"`
	Match     `yaml:",inline"`
	Extends   Words `yaml:"extends"`
	File      Words `yaml:"file"`
	// Except lists the files that File leaves out, and Unreachable finds them by the start of their source.
	Except      Words  `yaml:"except"`
	Unreachable Regexp `yaml:"unreachable"`
	// Name is a regular expression for the functions that are handlers: in a class, in a file, or in a class given as
	// Handler. A file's top level has the name "<module>".
	Name Regexp `yaml:"name"`
	// Handler names the argument that holds the handler. With none, the symbol is a decorator.
	Handler Args `yaml:"handler"`
	Path    Args `yaml:"path"`
	// Methods names the argument that holds the HTTP methods. Without it they are read from the symbol's or the
	// handler's name, and failing that Method is used, or ANY.
	Methods Args   `yaml:"methods"`
	Method  string `yaml:"method"`
	Guards  Args   `yaml:"guards"`
	// Params gives the handler's first parameters a symbol each. "_" leaves one as it is.
	Params Words `yaml:"params"`
	// Inputs says that the other parameters come from the request, except those that Injected matches.
	Inputs   bool   `yaml:"inputs"`
	Injected Regexp `yaml:"injected"`
	// Captured, if given, finds in the route's path the only parameters that are inputs. Its last group is the name.
	Captured Regexp `yaml:"captured"`
	// Checks names the methods that the framework calls on a parameter's class before it calls the handler.
	Checks Words `yaml:"checks"`
	// Converted finds the parameters that the route's path converts, such as <int:id>. Its last group is the name.
	Converted Regexp `yaml:"converted"`
	// Segments finds, in the same way, those that cannot hold a "/".
	Segments Regexp `yaml:"segments"`
	// Returns is a symbol that is taken to be called with the handler's result.
	Returns string `yaml:"returns"`
}

// A Use is a call on a group or a route that adds middleware to it, or mounts another group in it.
type Use struct {
	Match  `yaml:",inline"`
	Prefix Args `yaml:"prefix"`
	// Arg names the middleware and groups. With none, the symbol is a decorator of the middleware.
	Arg Args `yaml:"arg"`
	// Ordered says that it covers only routes that are added after it.
	Ordered bool `yaml:"ordered"`
	// Mounts says that its middleware is only for what it mounts, even where that is not known.
	Mounts bool `yaml:"mounts"`
	// Params is as in a Route.
	Params Words `yaml:"params"`
}

// A Policy is a call that sets the guard of every route under some paths. The first policy that covers a route wins.
type Policy struct {
	Match `yaml:",inline"`
	// Paths names arguments with path patterns, or is "previous": those of the call before it in the chain.
	Paths Args `yaml:"paths"`
	// Except names arguments with path patterns that it leaves out.
	Except Args `yaml:"except"`
	// Guard names the argument that holds the guard. With none, the call itself is the guard.
	Guard Args `yaml:"guard"`
	// Prefix names the argument with a path that goes before that of each route. Such a policy is no guard.
	Prefix Args `yaml:"prefix"`
	// Scope says that it is no guard, and that its paths are those of the function's later policies which name none.
	Scope bool `yaml:"scope"`
	// Written limits it to the handlers with a decorator or a base class whose source matches.
	Written Regexp `yaml:"written"`
}

// A Guard gives marks to a route by the source of its decorators, middleware, base classes, class fields and
// parameters.
type Guard struct {
	Written Regexp `yaml:"written"`
	Mark    Words  `yaml:"mark"`
}

// Frameworks returns the descriptions for a language: those common to all languages, then its own.
func Frameworks(language target.Language) ([]*Framework, error) {
	common, _ := fs.Glob(checks.Files, "code/frameworks/*.yaml")
	own, _ := fs.Glob(checks.Files, "code/"+string(language)+"/frameworks/*.yaml")
	var all []*Framework
	for _, name := range append(common, own...) {
		data, _ := checks.Files.ReadFile(name)
		framework := &Framework{Name: strings.TrimSuffix(path.Base(name), ".yaml")}
		decoder := yaml.NewDecoder(bytes.NewReader(data))
		decoder.KnownFields(true)
		if err := errors.Join(decoder.Decode(framework), framework.validate()); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for i := range framework.Routes {
			framework.Routes[i].Framework = framework.Name
		}
		all = append(all, framework)
	}
	return all, nil
}

func (f *Framework) validate() error {
	errs := []error{
		validateAll(f.Sources), validateAll(f.Sanitizers), validateAll(f.Tests), validateAll(f.Propagators),
		validateAll(f.Renders), validateAll(f.Marks), validateAll(f.Routers), validateAll(f.Uses), validateAll(f.Policies),
	}
	for _, s := range f.Sources {
		errs = append(errs, required("a source's origin", s.Origin != ""))
	}
	for _, t := range f.Tests {
		errs = append(errs, OneOf("safe", t.Safe, []string{"", "true", "false", "returns", "asserted", "unchanged"}), t.validateForm())
	}
	for _, s := range f.Sanitizers {
		errs = append(errs, s.validateForm())
	}
	for _, r := range f.Routes {
		if len(r.Extends) == 0 && len(r.File) == 0 {
			errs = append(errs, r.validate())
		}
	}
	return errors.Join(errs...)
}

// IsOwn reports whether a check is a team's own, and not built in.
func (s *Set) IsOwn(c *Check) bool { return slices.Contains(s.own, c) }
