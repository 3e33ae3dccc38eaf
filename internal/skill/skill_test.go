package skill

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"

	"secaudit/skills"
)

func TestSkillFollowsTheSpecification(t *testing.T) {
	files, err := bundledFiles()
	if err != nil {
		t.Fatal(err)
	}
	text := string(files["SKILL.md"])
	var front struct {
		Name, Description, License, Compatibility string
		Metadata                                  map[string]string
		AllowedTools                              string `yaml:"allowed-tools"`
	}
	decoder := yaml.NewDecoder(strings.NewReader(strings.Split(text, "---\n")[1]))
	decoder.KnownFields(true)
	if err := decoder.Decode(&front); err != nil {
		t.Fatal(err)
	}
	if front.Name != skills.Name || len(front.Description) > 1024 || !strings.Contains(front.Description, "安全审计") || len(front.Compatibility) > 500 {
		t.Errorf("front matter: %+v", front)
	}
	if want := strings.Join(each("Bash(%s *)", allowedCommands()), " "); front.AllowedTools != want {
		t.Errorf("allowed-tools should be: %s", want)
	}
	if lines := strings.Count(text, "\n"); lines >= 150 {
		t.Errorf("%d lines", lines)
	}
	for _, link := range strings.Split(text, "](")[1:] {
		if name, _, _ := strings.Cut(link, ")"); files[name] == nil {
			t.Errorf("the link to %s is broken", name)
		}
	}
}

func TestRulesAreNarrow(t *testing.T) {
	for _, allowed := range allowedCommands() {
		for _, guarded := range []string{"audit exec", "audit run", "triage", "comment", "db update", "skill install"} {
			if strings.HasPrefix("secaudit "+guarded, allowed) {
				t.Errorf("%q covers %q", allowed, guarded)
			}
		}
	}
}

func TestRulesParse(t *testing.T) {
	for _, rules := range []string{bashRules(allowedCommands()), openCodeRules(allowedCommands())} {
		if !json.Valid([]byte(rules)) {
			t.Errorf("not JSON: %s", rules)
		}
	}
	var policy struct {
		Rule []struct{ CommandPrefix []string }
	}
	if err := toml.Unmarshal([]byte(geminiRules(allowedCommands())), &policy); err != nil || len(policy.Rule[0].CommandPrefix) != len(allowedCommands()) {
		t.Errorf("got %+v, %v", policy, err)
	}
}
