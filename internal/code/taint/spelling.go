package taint

import (
	"slices"
	"strings"

	"secaudit/internal/code/ir"
)

// spellings holds, by a name in lower case, the ways in which the project's methods and the rules write it.
type spellings map[string][]string

func (s spellings) add(name string) {
	if lower := strings.ToLower(name); !slices.Contains(s[lower], name) {
		s[lower] = append(s[lower], name)
	}
}

func (p *program) spellingsOf(name string) []string {
	if p.spellings == nil {
		p.spellings = spellings{}
		for _, file := range p.files {
			for _, class := range file.Classes {
				for _, m := range class.Methods {
					p.spellings.add(m.Name)
				}
			}
		}
		for _, literal := range p.model.Literals() {
			p.spellings.add(literal)
		}
	}
	return p.spellings[strings.ToLower(name)]
}

// declaredSpelling is the name under which a receiver knows a method that a call writes in another letter case.
func (f *frame) declaredSpelling(receiver *value, written string, n *ir.Node) string {
	candidates := f.spellingsOf(written)
	if len(candidates) == 0 || len(candidates) == 1 && candidates[0] == written {
		return written
	}
	knows := func(name string) bool {
		found := f.declaredMethod(receiver, name, n)
		return found.callable() || slices.ContainsFunc(found.shapes, hasRules)
	}
	if !knows(written) {
		if at := slices.IndexFunc(candidates, knows); at >= 0 {
			return candidates[at]
		}
	}
	return written
}
