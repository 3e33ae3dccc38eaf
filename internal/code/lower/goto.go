package lower

import (
	"slices"

	"secaudit/internal/code/ir"
	"secaudit/internal/finding"
)

const (
	// maxLabels bounds the labels in one list of statements, since each nests it one deeper.
	maxLabels = 16
	// maxRepeats bounds the labels in one function that a goto leads back to, since each repeats what follows it.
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
	labels = labels[:min(len(labels), maxLabels)]
	nested := b.leadingForward(statements, 0, labels)
	for i, label := range slices.Backward(labels) {
		if j := b.jumps[b.Func()]; j != nil && j.last[label.Name] > label.At.Start && j.repeats < maxRepeats {
			j.repeats++
			end := "#end " + label.Name
			first := b.labelled(label.At, gotoPrefix+label.Name, append(nested, b.Text(ir.Break, label.At, end)))
			nested = []*ir.Node{b.labelled(label.At, end, append([]*ir.Node{first}, b.leadingForward(statements, label.Position, labels[i+1:])...))}
		}
	}
	return nested
}

// leadingForward nests the statements from a position on, for the gotos that stand before their labels.
func (b *Builder) leadingForward(statements []*ir.Node, from int, labels []Label) (nested []*ir.Node) {
	if len(labels) == 0 {
		return slices.Clip(statements[from:])
	}
	for _, label := range labels {
		nested = []*ir.Node{b.labelled(label.At, gotoPrefix+label.Name, append(nested, statements[from:label.Position]...))}
		from = label.Position
	}
	return append(nested, statements[from:]...)
}

func (b *Builder) labelled(at finding.Span, name string, body []*ir.Node) *ir.Node {
	return b.Text(ir.Label, at, name, b.Node(ir.Block, at, body...))
}
