package lower

import (
	"slices"

	"secaudit/internal/code/ir"
	"secaudit/internal/finding"
)

const (
	// maxLabels bounds the labels in one list of statements, since each nests it one deeper.
	maxLabels = 16
	// maxRepeats bounds the labels in one function that a goto leads back to, since each doubles what follows it.
	maxRepeats = 3

	gotoPrefix = "#goto "
)

// A Label is the target of a goto.
type Label struct {
	Name string
	At   finding.Span
	// Position is that of the statement after it, in their list.
	Position int
}

// jumps is what is known of the gotos in one function.
type jumps struct {
	// last holds, by label, the offset of the latest goto.
	last    map[string]int
	repeats int
}

// Goto jumps to a label that is given to WithLabels. If it finds none, it does nothing.
func (b *Builder) Goto(at finding.Span, label string) *ir.Node {
	if b.jumps[b.Func()] == nil {
		Put(&b.jumps, b.Func(), &jumps{last: map[string]int{}})
	}
	b.jumps[b.Func()].last[label] = at.Start
	return b.Text(ir.Break, at, gotoPrefix+label)
}

// WithLabels nests a list of statements so that each goto is a break out of what stands before its label. If one leads
// back, the statements after the label run a second time: a Loop around them would catch their break and continue.
func (b *Builder) WithLabels(statements []*ir.Node, labels []Label) []*ir.Node {
	return b.withLabels(statements, 0, labels[:min(len(labels), maxLabels)])
}

func (b *Builder) withLabels(statements []*ir.Node, from int, labels []Label) (before []*ir.Node) {
	if len(labels) == 0 {
		return statements[from:]
	}
	for i, label := range labels {
		at := label.At
		labelled := func(text string, body ...*ir.Node) *ir.Node {
			return b.Text(ir.Label, at, text, b.Node(ir.Block, at, body...))
		}
		before = []*ir.Node{labelled(gotoPrefix+label.Name, append(before, statements[from:label.Position]...)...)}
		from = label.Position
		if j := b.jumps[b.Func()]; j != nil && j.last[label.Name] > at.Start && j.repeats < maxRepeats {
			j.repeats++
			rest, end := b.withLabels(statements, from, labels[i+1:]), "#end "+label.Name
			first := labelled(gotoPrefix+label.Name, append(slices.Clip(rest), b.Text(ir.Break, at, end))...)
			return append(before, labelled(end, append([]*ir.Node{first}, rest...)...))
		}
	}
	return append(before, statements[from:]...)
}
