// Package inventory holds what an audit learns from its one scan: each file's kind, hash, functions and routes, and
// what each function uses. It also decides which lines of a file are worth an agent's time.
package inventory

import (
	"slices"
	"strings"

	"secaudit/internal/audit/digest"
	"secaudit/internal/code"
	"secaudit/internal/finding"
	"secaudit/internal/knowledge"
	"secaudit/internal/pick"
	"secaudit/internal/target"
)

// TopLevel names the code of a file that is in no function.
const TopLevel = "<module>"

// An Index is what start learnt about the target. It saves every later step a scan, and changes only by masking.
type Index struct {
	Prefix     string   `json:"prefix,omitempty"`
	Languages  []string `json:"languages"`
	Frameworks []string `json:"frameworks"`
	// Files is sorted by path.
	Files []*File `json:"files"`
	// Cards are the team's own.
	Cards []Card `json:"team_cards,omitempty"`
}

// A Card is the masked text of one of a team's cards. Two in different folders may have the same ID.
type Card struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// A File is one text file that is in scope.
type File struct {
	Path  string `json:"path"`
	Kind  Kind   `json:"kind"`
	Lines int    `json:"lines"`
	// Size estimates its length in a brief, with line numbers.
	Size int    `json:"size"`
	Hash string `json:"hash"`
	// Digest also covers what a verdict on the file rests on: its guards, callees and templates, and the settings.
	Digest string `json:"digest,omitempty"`
	// Changed says that it differs from the base of the diff, and Affected that something it calls or renders does.
	Changed  bool `json:"changed,omitempty"`
	Affected bool `json:"affected,omitempty"`
	// Outlined says that it describes an API, of which briefs show only the operations and their security.
	Outlined bool `json:"outlined,omitempty"`
	// Outline lists those lines.
	Outline []int `json:"outline,omitempty"`
	// Secrets says that the scan found one in it.
	Secrets bool `json:"secrets,omitempty"`
	// Repeats are the places where a secret that the scan or an imported tool found, in any file, stands in this one.
	Repeats []finding.Span `json:"repeats,omitempty"`
	// Functions has each function before those inside it.
	Functions []Function `json:"functions,omitempty"`
	Routes    []Route    `json:"routes,omitempty"`
}

// A Function is a range of lines in its file. It has short keys because a large repository has tens of thousands,
// which every submit reads.
type Function struct {
	Name  string `json:"n"`
	First int    `json:"f"`
	Last  int    `json:"l"`
	// Uses lists its guards, callees and templates.
	Uses []Reference `json:"u,omitempty"`
}

// A Reference is the position of a file in the index, and that of a function in the file or wholeFile. It is a pair to
// keep the stored index small.
type Reference [2]int

const wholeFile = -1

// IsFunction reports whether a reference is to a function, and not to a whole template.
func (ref Reference) IsFunction() bool { return ref[1] != wholeFile }

// A Route is an entry point, listed in the file of its handler. Its name is a method and a path.
type Route struct {
	Name   string   `json:"name"`
	Line   int      `json:"line"`
	Guards []string `json:"guards,omitempty"`
}

// Masked returns a copy in which hide has been applied to the cards and the routes. Functions keep their names, from
// which fingerprints are made.
func (ix *Index) Masked(hide func(*string)) *Index {
	masked := *ix
	masked.Cards, masked.Files = slices.Clone(ix.Cards), slices.Clone(ix.Files)
	for i := range masked.Cards {
		hide(&masked.Cards[i].Text)
	}
	for i, f := range ix.Files {
		if len(f.Routes) == 0 {
			continue
		}
		own := *f
		own.Routes, masked.Files[i] = slices.Clone(f.Routes), &own
		for j := range own.Routes {
			r := &own.Routes[j]
			hide(&r.Name)
			r.Guards = slices.Clone(r.Guards)
			for k := range r.Guards {
				hide(&r.Guards[k])
			}
		}
	}
	return &masked
}

func (ix *Index) position(path string) (int, bool) {
	return slices.BinarySearchFunc(ix.Files, path, func(f *File, path string) int { return strings.Compare(f.Path, path) })
}

// File gives the file at a path, or nil.
func (ix *Index) File(path string) *File {
	if at, found := ix.position(path); found {
		return ix.Files[at]
	}
	return nil
}

// FileOf is the file into which a reference points.
func (ix *Index) FileOf(ref Reference) *File { return ix.Files[ref[0]] }

// Enclosing is the innermost function around a line, or the whole file.
func (f *File) Enclosing(line int) Function {
	for _, fn := range slices.Backward(f.Functions) {
		if fn.First <= line && line <= fn.Last {
			return fn
		}
	}
	return Function{Name: TopLevel, First: 1, Last: f.Lines}
}

// RoutesAt lists the routes whose handler holds a line.
func (f *File) RoutesAt(line int) []Route {
	handler := f.Enclosing(line)
	return pick.Where(f.Routes, func(r Route) bool {
		return handler.Name != TopLevel && handler.First <= r.Line && r.Line <= handler.Last
	})
}

// Uses lists what the functions in some pieces use, to a depth, nearest first.
func (ix *Index) Uses(pieces []Piece, depth int) (found []Reference) {
	seen := map[Reference]bool{}
	visit := func(fn Function) {
		for _, ref := range fn.Uses {
			if !seen[ref] {
				seen[ref], found = true, append(found, ref)
			}
		}
	}
	for _, p := range pieces {
		for _, fn := range ix.File(p.File).Functions {
			if p.First <= fn.First && fn.First <= p.Last {
				visit(fn)
			}
		}
	}
	for done := 0; depth > 1 && done < len(found); depth-- {
		for end := len(found); done < end; done++ {
			if ref := found[done]; ref.IsFunction() {
				visit(ix.FileOf(ref).Functions[ref[1]])
			}
		}
	}
	return found
}

// Digest changes when any file does.
func (ix *Index) Digest() string {
	var parts []string
	for _, f := range ix.Files {
		parts = append(parts, f.Path, f.Hash)
	}
	return digest.Of(parts...)
}

// Library gives the built-in cards with the team's.
func (ix *Index) Library() *knowledge.Library {
	var team []knowledge.Card
	for _, card := range ix.Cards {
		team = append(team, knowledge.TeamCard(&target.File{Path: card.ID + ".md", Text: card.Text}))
	}
	return knowledge.New(team...)
}

// Functions puts the functions of all files in one list. A handler's guards count as its callees.
func (ix *Index) Functions() (all []code.Function) {
	starts := []int{0}
	for i, f := range ix.Files {
		starts = append(starts, starts[i]+len(f.Functions))
	}
	for _, f := range ix.Files {
		for _, fn := range f.Functions {
			listed := code.Function{Name: fn.Name, File: f.Path, Line: fn.First, EndLine: fn.Last}
			for _, ref := range fn.Uses {
				if !ref.IsFunction() {
					listed.Templates = append(listed.Templates, ix.FileOf(ref).Path)
				} else {
					listed.Callees = append(listed.Callees, starts[ref[0]]+ref[1])
				}
			}
			all = append(all, listed)
		}
	}
	return all
}
