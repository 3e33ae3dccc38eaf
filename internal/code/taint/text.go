package taint

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/model"
)

// maxText bounds the known text of a value.
const maxText = 400

// textOf sees through a builder to the text in it.
func (f *frame) textOf(v *value) *value {
	if len(v.objects) == 1 && v.known.kind == notConstant {
		if text := f.stored(&v.objects[0].record, textKey); text != nil {
			return f.withTaints(text, v.taints)
		}
	}
	return v
}

// concat joins values as text.
func (f *frame) concat(n *ir.Node, parts ...*value) *value {
	var joinedData taintSet
	result := value{known: constant{kind: wholeText}}
	text := &result.known
	for _, piece := range parts {
		piece = f.textOf(piece)
		if taints := f.flatten(piece); len(taints) > 0 {
			clean := f.cleanAfter(text.text)
			for _, t := range taints {
				t.clean |= clean
				if t.flags = t.flags&^wrapped | changed; len(parts) > 1 {
					t.flags |= joined
					t.step = f.stepAt(t.step, joinedTo, n)
				}
				joinedData.add(t)
			}
		}
		result.vague = result.vague || piece.unexplained()
		known := piece.known
		if known.kind == notConstant || len(text.text)+len(known.text) > maxText {
			known.text = strings.ToValidUTF8(known.text[:min(len(known.text), max(maxText-len(text.text), 0))], "") + hole
			known.kind = partialText
		}
		if known.kind == partialText {
			text.kind = partialText
		}
		if text.soft = text.soft || known.soft; known.text != hole || !strings.HasSuffix(text.text, hole) {
			text.text += known.text
		}
	}
	result.taints = f.listed(&joinedData)
	return f.newValue(result)
}

// cleanAfter is the safety that data gains by being joined on after a text.
func (p *program) cleanAfter(text string) model.Kinds {
	if text == "" || text == hole {
		return 0
	}
	clean, known := p.prefixes[text]
	if !known {
		for _, prefix := range p.model.Prefixes {
			if prefix.Matches.Finds(text) {
				clean |= p.model.Kinds(prefix.Kind)
			}
		}
		p.prefixes[text] = clean
	}
	return clean
}

// placeholders finds printf's verbs and the braces of the other formatting languages.
var placeholders = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%%|\{\{|\}\}|%(\(\w+\)|\d+\$|\[\d+\])?[-+#0]*\d*(\.\d+)?[a-zA-Z]|\$?\{[^{}]*\}`)
})

// format fills the placeholders of a template. named holds the values that placeholders can ask for by name.
func (f *frame) format(n *ir.Node, template *value, positional []*value, named *value) *value {
	rest := func() *value { return f.derived(0, append(positional, named)...) }
	if template.known.kind != wholeText {
		return f.concat(n, template, rest())
	}
	text := template.known.text
	parts := []*value{{taints: template.taints, known: constant{kind: wholeText}}}
	next, from := 0, 0
	for _, at := range placeholders().FindAllStringIndex(text, -1) {
		verb := text[at[0]:at[1]]
		if len(verb) == 2 && verb[0] == verb[1] {
			continue
		}
		var filling *value
		name, _, _ := strings.Cut(strings.TrimLeft(verb, "%$({["), ":")
		name = name[:len(name)-len(strings.TrimLeft(name, identifierBytes))]
		position, err := strconv.Atoi(name)
		switch {
		case verb[0] == '%' && !strings.ContainsAny(verb, "($[") || name == "":
			position = next
			next++
		case verb[0] == '%' && err == nil:
			position--
		case err != nil:
			position = -1
			filling = f.field(orUnknown(named), name)
		}
		if position >= 0 && position < len(positional) {
			filling = positional[position]
		} else if filling == nil {
			filling = rest()
		}
		if verb[0] == '%' && strings.ContainsAny(verb[len(verb)-1:], "difx") {
			filling = f.cleaned(f.derived(0, filling), f.model.AllKinds)
		}
		if strings.HasSuffix(verb, "q") || strings.HasSuffix(verb, "%r") || strings.HasSuffix(verb, "!r}") {
			filling = f.cleaned(f.derived(0, filling), f.model.Kinds([]string{"cr", "lf"})) // quoting spells out line ends
		}
		parts = append(parts, f.constantValue(wholeText, text[from:at[0]]), filling)
		from = at[1]
	}
	if from == 0 {
		parts = append(parts, template, rest())
	} else {
		parts = append(parts, f.constantValue(wholeText, text[from:]))
	}
	return f.concat(n, parts...)
}

const identifierBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

func (m *arena) cleaned(v *value, kinds model.Kinds) *value {
	return m.mapTaints(v, func(t *taint) { t.clean |= kinds })
}
