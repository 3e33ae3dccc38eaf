package code

import (
	"cmp"
	"slices"
	"strings"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/taint"
	"secaudit/internal/finding"
	"secaudit/internal/target"
)

// A Program is the analysed source of a target.
type Program struct{ analyses []*analysis }

// Result is what the checks found.
func (p *Program) Result() (result finding.Result) {
	for _, one := range p.analyses {
		result.Add(finding.Result{Drafts: one.Drafts, Gaps: one.Gaps, Ran: one.ran})
	}
	return result
}

// Frameworks lists the frameworks and libraries that the code imports, of those that are described.
func (p *Program) Frameworks() (names []string) {
	for _, one := range p.analyses {
		names = append(names, one.frameworks...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Routes lists the entry points by file and line.
func (p *Program) Routes() (routes []finding.Route) {
	for _, one := range p.analyses {
		routes = append(routes, one.Routes...)
	}
	slices.SortStableFunc(routes, func(a, b finding.Route) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return routes
}

func (p *Program) of(language target.Language) *analysis {
	if at := slices.IndexFunc(p.analyses, func(one *analysis) bool { return one.language == language }); at >= 0 {
		return p.analyses[at]
	}
	return nil
}

// HasLanguage reports whether source in a language was analysed.
func (p *Program) HasLanguage(language target.Language) bool { return p.of(language) != nil }

// Imports reports whether the code imports a module or anything inside it. "/" and "." both separate its parts.
func (p *Program) Imports(language target.Language, module string) bool {
	return p.HasLanguage(language) && p.of(language).imports[moduleKey(module)]
}

// Calls reports whether the code calls a library's symbol, such as "golang.org/x/net/html.Parse".
func (p *Program) Calls(language target.Language, symbol string) bool {
	return p.HasLanguage(language) && p.of(language).called()[moduleKey(symbol)]
}

// Cleared gives the reason why the dangerous call on a line is harmless, if the analysis shows that it is.
func (p *Program) Cleared(file string, line int, cwe string) (reason string, ok bool) {
	place := taint.Place{File: file, Line: line, CWE: cwe}
	if slices.ContainsFunc(p.analyses, func(one *analysis) bool { return one.Harmless[place] }) {
		return "what the call is given is constant, or has been cleaned", true
	}
	return "", false
}

// A Function is a function, a method, a template, or a file's top level, which has the name "<module>".
type Function struct {
	Name          string
	File          string
	Line, EndLine int
	// Callees are the positions, in the same list, of the functions that it calls.
	Callees []int
	// Templates are the files that it renders.
	Templates []string
}

// Functions lists every function, file by file, and each before those inside it.
func (p *Program) Functions() (all []Function) {
	for _, one := range p.analyses {
		positions := map[*ir.Func]int{}
		for _, file := range one.files {
			for _, fn := range file.Funcs {
				at := file.Source.Locate(fn.Span)
				positions[fn] = len(all)
				all = append(all, Function{Name: fn.Scope(), File: at.File, Line: at.Line, EndLine: at.EndLine})
			}
		}
		for _, call := range one.Calls {
			caller := &all[positions[call.Caller]]
			if at, listed := positions[call.Callee]; !listed {
				caller.Templates = append(caller.Templates, call.Callee.File.Source.Path)
			} else if call.Callee != call.Caller {
				caller.Callees = append(caller.Callees, at)
			}
		}
	}
	return all
}
