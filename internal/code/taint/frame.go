package taint

import (
	"secaudit/internal/code/ir"
	"secaudit/internal/code/model"
)

// A frame interprets one function in one context.
type frame struct {
	*program
	fn      *function
	summary *summary

	state     state
	epochs    int32
	slotCount int
	// inputCount counts the fields of inputs that the frame has told apart, and work the values taken over from callees.
	inputCount, work int
	// borrowed holds the slots of records that other frames made.
	borrowed map[*record]*table[int]

	// env holds the function's captured variables, and outer those of the enclosing function.
	env, outer *value
	// globals is set in top-level code. lasting says that the objects made here outlive calls.
	globals *object
	lasting bool
	// kept takes the frame's place as their owner once it has ended.
	kept *frame
	// sourced says that data from a source may have been read here.
	sourced bool
	// A scratch frame evaluates something outside any run of its function, and so sees none of its variables.
	// initialising is the class whose members are in scope there.
	scratch      bool
	initialising *class

	// at is the assignment or call being run.
	at        *ir.Node
	exits     []exit
	handler   *handler
	loopDepth int
	// walked is the collection of the innermost loop, and walker the name that it gives to each element.
	walked *value
	walker *ir.Node
	// computedBy holds the call that last gave each variable its data.
	computedBy map[*ir.Var]*ir.Node
	// pruned counts the branches that constants have decided. filled says that a loop has put data in an older object.
	pruned     int
	filled     bool
	collecting *value
	including  []*ir.File

	end            junction
	result, thrown *value
	outcomes       [2]outcomeOfCall
	// closures lists the functions defined here and not called, and entries the handlers registered here.
	closures []*function
	entries  []entryCall
	// tested holds, for each of closures, the clearings that were in force where it was defined.
	tested [][]clearing

	facts
}

// facts are what a function does, itself or through its callees.
type facts struct {
	marks      model.Marks
	weaknesses uint64
	// exposure is above 0 within a few calls of a sink that matters for data of unknown origin.
	exposure int
	// registers says that it adds routes.
	registers bool
}

const maxExposure = 3

func (a facts) oneCallAway() facts {
	a.exposure--
	return a
}

func (a *facts) add(b facts) {
	a.marks |= b.marks
	a.weaknesses |= b.weaknesses
	a.registers = a.registers || b.registers
	a.exposure = max(a.exposure, b.exposure)
}

func (p *program) newFrame(fn *function) *frame {
	f := p.frames.one()
	f.program, f.fn, f.summary, f.slotCount, f.at = p, fn, &p.noSummary, fn.Slots, fn.start()
	return f
}

func (p *program) scratchFrame(within *function, c *class) *frame {
	f := p.newFrame(within)
	f.scratch, f.lasting, f.initialising = true, true, c
	return f
}

// static evaluates a type, a base class or a default value.
func (p *program) static(within *function, c *class, n *ir.Node) *value {
	if c != nil && !c.File.ImplicitMembers {
		c = nil
	}
	f := p.scratchFrame(within, c)
	if n.Is(ir.Name) {
		return f.name(n, false)
	}
	return f.eval(n)
}

// conclude moves to the state in which the function ends. One that never does is taken as it was last seen.
func (f *frame) conclude() {
	if f.end.reached {
		f.state = f.end.joined
	}
	f.state.dead = false
}

func (f *frame) mark(marks model.Marks) {
	f.marks |= marks
	f.allMarks |= marks
}
