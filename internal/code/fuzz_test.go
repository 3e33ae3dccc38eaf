package code_test

import (
	"strings"
	"testing"

	"secaudit/internal/check"
	"secaudit/internal/code"
	"secaudit/internal/target"
)

// The engine must take whatever a front end makes of damaged source.
func FuzzLink(f *testing.F) {
	set := check.BuiltIn()
	for _, c := range set.All() {
		if c.Flow != nil && len(c.Examples.Fires) > 0 {
			f.Add(c.ExampleFile(), c.Examples.Fires[0])
		}
	}
	analyser := code.New(set, code.Options{})
	f.Fuzz(func(t *testing.T, name, text string) {
		unit, err := analyser.Examine(t.Context(), target.NewFile(name, []byte(text)))
		if err != nil {
			return
		}
		for _, gap := range analyser.Link(t.Context(), []*code.Unit{unit}).Result().Gaps {
			if strings.Contains(gap.Reason, "crashed") {
				t.Fatal(gap.Reason)
			}
		}
	})
}
