// Package taint finds flaws in the IR of one language by following data from sources to sinks.
//
// Each function is interpreted once over abstract values, with its parameters as symbolic inputs, into a summary that
// its callers apply. Where a caller knows something that the function asked for, such as which function a parameter
// holds, the function is interpreted again for that context. On the way, every input records where its data goes.
// Findings are the paths through that graph from a source to a sink.
package taint

import (
	"context"
	"fmt"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/link"
	"secaudit/internal/code/model"
	"secaudit/internal/code/routes"
	"secaudit/internal/finding"
)

const allKinds = ^model.Kinds(0)

// Templates finds the templates that code renders.
type Templates interface {
	// Find returns nil if no template has the name. With no engines, the engine is that of from.
	Find(name string, engines []string, from *ir.File) *ir.Func
}

// A program holds what all frames share.
type program struct {
	*arena
	ctx       context.Context
	model     *model.Model
	modules   *link.Index
	templates Templates
	operators operators

	files         []*ir.File
	settings      []*ir.File
	units         map[*ir.File]*unit
	functions     []*function
	methodsByName map[string][]*function
	spellings     spellings

	// loading is set while top-level code runs, when other files may not have run yet.
	loading bool
	// depth counts the functions being interpreted, and defining lists the variables being resolved.
	depth    int
	defining []*ir.Var
	// noSummary stands in for that of a frame which no function calls.
	noSummary summary
	// effort counts the work of all frames so far.
	effort int

	imports     map[*ir.Node]*value
	definitions map[*ir.Var]*value
	freeNames   map[freeName]*value
	defaults    map[*ir.Node]staticValue
	found       map[question]bool
	asked       sketched
	prefixes    map[string]model.Kinds
	sources     map[sourceKey]*input

	sites    map[siteKey]*site
	siteList []*site
	seeds    []*seed
	// waiting lists the functions that read each cell before it held data, and stale those whose cells now do.
	waiting map[*input][]*function
	stale   []*function
	// allMarks are those of the whole program.
	allMarks model.Marks
	routing
	callbacks callbacks
	gaps      []finding.Gap
}

// operators are the symbols that the engine raises itself.
type operators struct {
	variable, key, returned, equal, test, set, caught, include, settle, alphabet *model.Symbol
}

// A unit is a file with what has been learnt of it.
type unit struct {
	symbol    *model.Symbol
	functions []*function
	classes   []*class
	// globals is nil until the file's top level starts to run.
	globals *object
	group   *routes.Group
	types   map[typeKey]*declaredType
}

// Analyse finds the flaws in the files of one language, which must be sorted by path.
func Analyse(ctx context.Context, rules *model.Model, files []*ir.File, templates Templates) *Outcome {
	p := newProgram(ctx, rules, files, templates)
	p.solve()
	return p.outcome()
}

func newProgram(ctx context.Context, rules *model.Model, files []*ir.File, templates Templates) *program {
	return &program{
		arena: newArena(), ctx: ctx, model: rules, modules: link.New(files), templates: templates, files: files,
		operators: operators{
			variable: rules.Symbol("var"), key: rules.Symbol("key"), returned: rules.Symbol("return"),
			equal: rules.Symbol("op.equal"), test: rules.Symbol("op.test"), set: rules.Symbol("op.set"),
			caught: rules.Symbol("op.caught"), include: rules.Symbol("op.include"), settle: rules.Symbol("op.settle"),
			alphabet: rules.Symbol("op.alphabet"),
		},
		units: map[*ir.File]*unit{}, methodsByName: map[string][]*function{}, imports: map[*ir.Node]*value{},
		definitions: map[*ir.Var]*value{}, freeNames: map[freeName]*value{},
		defaults: map[*ir.Node]staticValue{}, prefixes: map[string]model.Kinds{}, sources: map[sourceKey]*input{},
		sites: map[siteKey]*site{}, found: map[question]bool{}, waiting: map[*input][]*function{}, routing: newRouting(rules),
	}
}

func (p *program) solve() {
	p.loadAll()
	p.solveAll()
	p.revisit()
	p.solveUncalled()
}

// loadAll runs every file's top level. Functions that it calls may see an unfinished program, so their summaries are
// dropped afterwards.
func (p *program) loadAll() {
	var classes []*class
	p.loading = true
	for _, file := range p.files {
		for _, declaration := range file.Funcs {
			p.functions = append(p.functions, p.function(declaration))
		}
		for _, declaration := range file.Classes {
			classes = append(classes, p.class(declaration))
		}
		p.attachMethods(file)
		if len(file.Settings) > 0 {
			p.settings = append(p.settings, file)
		}
	}
	for _, file := range p.files {
		p.guarded(file, func() { p.load(file) })
	}
	p.loading = false
	p.guarded(nil, func() { p.relate(classes) })
	for _, fn := range p.functions {
		fn.forget()
	}
	for _, c := range classes {
		p.guarded(c.File, func() { p.scratchFrame(p.function(c.Parent), nil).defineClass(c) })
	}
	for _, c := range classes {
		p.guarded(c.File, func() { p.routeByBase(c) })
	}
	for _, file := range p.files {
		p.guarded(file, func() { p.routeByPlace(file) })
	}
}

// solveAll interprets every function at least once. Closures come last, since their enclosing functions know more.
func (p *program) solveAll() {
	p.runEntries()
	for _, nested := range []bool{false, true} {
		for _, fn := range p.functions {
			if fn.Parent != nil && fn.Body != nil && (fn.Depth > 1) == nested && !fn.covered(nested) {
				p.guarded(fn.File, func() { p.generic(fn) })
				p.runEntries()
			}
		}
	}
}

// solveUncalled follows the parameters of the functions that nothing calls, where they may lead to a sink.
func (p *program) solveUncalled() {
	for _, fn := range p.functions {
		if fn.called || fn.exposure <= 0 || fn.Name == "" || fn.Depth != 1 {
			continue
		}
		p.guarded(fn.File, func() {
			for _, root := range p.variant(fn, nil, liveness{^uint64(1<<firstParam - 1), littleFuel}, nil).roots {
				if root.position < firstParam {
					continue
				}
				start := &step{what: entered, node: paramNode(&fn.Params[root.position-firstParam]), fn: fn}
				from := &input{role: fromSource, origin: unknownOrigin}
				p.seeds = append(p.seeds, &seed{edge{to: root, spreads: true, taint: taint{from: from, step: start, clean: p.model.Harmless(unknownOrigin)}}, fn})
			}
		})
	}
}

// guarded keeps a crash inside the file whose analysis caused it, and does nothing once the time is up.
func (p *program) guarded(file *ir.File, analyse func()) {
	if p.ctx.Err() != nil {
		return
	}
	p.beginRegion()
	defer p.endRegion()
	defer func() {
		if crash := recover(); crash != nil && p.ctx.Err() == nil {
			p.depth, p.defining, p.scope = 0, nil, nil
			p.fail(file, fmt.Sprintf("Data-flow analysis crashed, which is a bug in secaudit: %v.", crash))
		}
	}()
	analyse()
}

func (p *program) fail(file *ir.File, reason string) {
	gap := finding.Gap{Kind: finding.Failed, Path: ".", Reason: reason}
	if file != nil {
		gap.Path = file.Source.Path
	}
	if len(p.gaps) == 0 || p.gaps[len(p.gaps)-1] != gap {
		p.gaps = append(p.gaps, gap)
	}
}

func (p *program) unit(file *ir.File) *unit {
	u := p.units[file]
	if u == nil {
		u = &unit{
			symbol: p.model.Defined(file.Module), group: &routes.Group{File: true},
			functions: make([]*function, len(file.Funcs)), classes: make([]*class, len(file.Classes)),
		}
		p.units[file] = u
	}
	return u
}

// load runs a file's top level, unless it has started already.
func (p *program) load(file *ir.File) *unit {
	u := p.unit(file)
	if u.globals != nil {
		return u
	}
	p.beginRegion()
	defer p.endRegion()
	f := p.newFrame(p.function(file.Top))
	f.lasting = true
	u.globals = f.newObject()
	u.globals.hidden, f.globals = true, u.globals
	if p.enter(file) {
		scope := p.scope
		p.scope = nil
		f.finish(f.eval(file.Top.Body))
		p.depth, p.scope = p.depth-1, scope
	}
	f.conclude()
	f.fn.add(f.facts)
	return u
}

// maxCallDepth bounds the chain of calls that is followed.
const maxCallDepth = 25_000

// enter counts one more function being interpreted, and reports whether it may be.
func (p *program) enter(file *ir.File) bool {
	if err := p.ctx.Err(); err != nil {
		panic(err)
	}
	if p.depth >= maxCallDepth {
		p.fail(file, fmt.Sprintf("Calls are nested more than %d deep.", maxCallDepth))
		return false
	}
	p.depth++
	return true
}
