package taint

import (
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"secaudit/internal/check"
	"secaudit/internal/code/golang"
	"secaudit/internal/code/ir"
	"secaudit/internal/code/java"
	"secaudit/internal/code/javascript"
	"secaudit/internal/code/model"
	"secaudit/internal/code/php"
	"secaudit/internal/code/python"
	"secaudit/internal/target"
)

const probe = `[{id: PROBE, category: code, severity: high, confidence: high, applies_to: ["*"], title: T, remediation: R,
  references: [CWE-20], flow: {sources: [{symbol: "**.source"}], sinks: [{symbol: "**.sink", arg: 0}]}}]`

type noTemplates struct{}

func (noTemplates) Find(string, []string, *ir.File) *ir.Func { return nil }

// What refers to the arena once every function has ended would read whatever a later function put there.
func TestNothingThatLastsLiesInTheArena(t *testing.T) {
	set := check.BuiltIn()
	set.Add("probe.yaml", probe)
	for _, front := range []ir.FrontEnd{python.FrontEnd(), javascript.FrontEnd(ir.Engine{}), java.FrontEnd(), php.FrontEnd(), golang.FrontEnd()} {
		checks := slices.DeleteFunc(set.Group("code/"+string(front.Language)), func(c *check.Check) bool { return c.Flow == nil })
		frameworks, err := check.Frameworks(front.Language)
		if err != nil {
			t.Fatal(err)
		}
		rules, err := model.New(frameworks, checks, set.IsOwn)
		if err != nil {
			t.Fatal(err)
		}
		p := newProgram(t.Context(), rules, lowerSamples(t, front, checks), noTemplates{})
		if p.solve(); len(p.seeds) == 0 || len(p.gaps) > 0 {
			t.Fatalf("%s: %d seeds, and the gaps %v", front.Language, len(p.seeds), p.gaps)
		}
		search := &leakSearch{seen: map[reference]bool{}, leaks: map[string]bool{}}
		for _, s := range p.slabs {
			for _, chunk := range reflect.ValueOf(s).Elem().FieldByName("chunks").Seq2() {
				search.chunks = append(search.chunks, chunk)
			}
		}
		search.walk(reflect.ValueOf(p), "")
		for field := range search.leaks {
			t.Errorf("%s: %s refers to the arena", front.Language, field)
		}
	}
}

// lowerSamples makes one program of the checks' examples and the engine's own test programs.
func lowerSamples(t *testing.T, front ir.FrontEnd, checks []*check.Check) (files []*ir.File) {
	t.Helper()
	texts := map[string][]byte{}
	for _, c := range checks {
		for i, text := range slices.Concat(c.Examples.Fires, c.Examples.Quiet) {
			texts[fmt.Sprint(c.ID, "-", i, "/", c.ExampleFile())] = []byte(text)
		}
	}
	names, _ := filepath.Glob("../testdata/*.txtar")
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			texts[filepath.Base(name)+"/"+file.Name] = file.Data
		}
	}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if !front.Wants(name) {
			continue
		}
		if file, err := front.Lower(t.Context(), target.NewFile(name, texts[name])); err != nil {
			t.Fatal(err)
		} else if file != nil {
			files = append(files, file)
		}
	}
	return files
}

type reference struct {
	address uintptr
	to      reflect.Type
}

// A leakSearch finds the fields that point into some chunks.
type leakSearch struct {
	chunks []reflect.Value
	seen   map[reference]bool
	leaks  map[string]bool
}

func (s *leakSearch) walk(v reflect.Value, field string) {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer && s.isNew(v, field), kind == reflect.Interface:
		s.walk(v.Elem(), field)
	case kind == reflect.Slice && v.Len() > 0 && s.isNew(v, field), kind == reflect.Array, kind == reflect.Map:
		for key, item := range v.Seq2() {
			s.walk(key, field)
			s.walk(item, field)
		}
	case kind == reflect.Struct && strings.HasSuffix(v.Type().PkgPath(), "/taint") && v.Type() != reflect.TypeFor[arena]():
		for declared, inner := range v.Fields() {
			s.walk(inner, v.Type().Name()+"."+declared.Name)
		}
	}
}

// isNew reports whether a pointer or a slice leads to memory outside the chunks that has not been searched.
func (s *leakSearch) isNew(v reflect.Value, field string) bool {
	at := reference{v.Pointer(), v.Type()}
	if slices.ContainsFunc(s.chunks, func(chunk reflect.Value) bool { return at.address-chunk.Pointer() < chunk.Type().Elem().Size() }) {
		s.leaks[field] = true
		return false
	}
	seen := s.seen[at]
	s.seen[at] = true
	return !seen
}
