package keyword

import (
	"flag"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestSketchCoversEachLiteralInAText(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	// The Kelvin sign folds to "k", and the long s to "s".
	text := rapid.StringOfN(rapid.SampledFrom([]rune("kKsS_@[\u212a\u017fé")), 0, 6, -1)
	rapid.Check(t, func(t *rapid.T) {
		literal := Literal{Text: text.Draw(t, "literal")}
		respell := rapid.SampledFrom([]func(string) string{strings.ToUpper, strings.ToLower, strings.NewReplacer("k", "\u212a").Replace})
		whole := text.Draw(t, "before") + respell.Draw(t, "case")(literal.Text) + text.Draw(t, "after")
		if sketch := SketchOf(whole); regexp.MustCompile("(?i)"+regexp.QuoteMeta(literal.Text)).MatchString(whole) && !sketch.Covers(new(literal.Sketch())) {
			t.Fatalf("%q is ruled out of %q", literal.Text, whole)
		}
	})
}

func TestSketchRulesOutAnAbsentLiteral(t *testing.T) {
	if sketch := SketchOf("user.isActive()"); sketch.Covers(new(Literal{Text: "admin"}.Sketch())) {
		t.Fatal("admin is not ruled out")
	}
}
