package knowledge

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"secaudit/internal/target"
)

func TestBuiltinCards(t *testing.T) {
	library := New()
	for _, id := range slices.Concat(AttackClasses(), Companions()) {
		if cards, err := library.Find(id); err != nil || cards[0].Kind != Surface || len(cards[0].CWEs()) == 0 {
			t.Errorf("the surface %s needs a card that names its CWEs (%v)", id, err)
		}
	}
	for _, card := range library.All() {
		if !strings.HasPrefix(card.Text, "# ") || strings.Count(card.Text, "\n- ") < 2 || len(card.Text) > 2000 {
			t.Errorf("%s needs a heading and a list of decisions, in 2,000 bytes", card.ID)
		}
		for _, id := range card.CWEs() {
			if _, err := library.Find(id); err != nil {
				t.Errorf("%s: %v", card.ID, err)
			}
		}
	}
}

func TestChoose(t *testing.T) {
	team := func(name, text string) Card { return TeamCard(target.NewFile(name, []byte(text))) }
	library := New(
		team("roles.md", "Staff are trusted."),
		team("Flask.MD", "Our guard is @member."),
		team("queries.md", "\uFEFF# Queries\r\n\r\nAPPLIES TO: cwe-89, gorm.\r\n"),
		team("long.md", "Applies to: 89\n"+strings.Repeat("x", 5000)),
	)
	for _, test := range []struct{ ids, chosen, omitted string }{
		{"", "roles", ""},
		{"flask unknown FLASK", "roles flask Flask", ""},
		{"CWE-89 gorm", "roles CWE-89 queries gorm", "long"},
	} {
		cards, omitted := library.Choose(5000, strings.Fields(test.ids)...)
		var chosen []string
		for _, card := range cards {
			chosen = append(chosen, card.ID)
		}
		if strings.Join(chosen, " ") != test.chosen || strings.Join(omitted, " ") != test.omitted {
			t.Errorf("%q: chose %v and omitted %v", test.ids, chosen, omitted)
		}
	}
}

func TestBlock(t *testing.T) {
	for id, want := range map[string]string{
		"access-control": "ATTACK-CLASSES.md#Access control", "ai-and-llm": "AI-AND-LLM.md#Core discipline", "flask": "",
	} {
		if got := Block(id); got != want {
			t.Errorf("%s: got %q", id, got)
		}
	}
}

func TestEveryCitedWeaknessAndFrameworkHasACard(t *testing.T) {
	library := New()
	// These describe a language's own library, or many libraries of one kind.
	general := strings.Fields("common go java javascript python libraries llm sql node-http alphabets filters")
	cwe, wanted := regexp.MustCompile(`CWE-\d+`), map[string]string{}
	checks := os.DirFS("../../checks")
	err := fs.WalkDir(checks, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".yaml" {
			return err
		}
		if id := strings.TrimSuffix(path.Base(name), ".yaml"); path.Base(path.Dir(name)) == "frameworks" && !slices.Contains(general, id) {
			wanted[id] = name
		}
		text, err := fs.ReadFile(checks, name)
		for _, id := range cwe.FindAllString(string(text), -1) {
			wanted[id] = name
		}
		return err
	})
	if err != nil || wanted["CWE-89"] == "" || wanted["flask"] == "" {
		t.Fatalf("the checks were not read: %v", err)
	}
	for id, name := range wanted {
		if _, err := library.Find(id); err != nil {
			t.Errorf("%s needs a card for %s", name, id)
		}
	}
}
