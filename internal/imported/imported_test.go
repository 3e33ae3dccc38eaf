package imported

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"secaudit/internal/finding"
	"secaudit/internal/target"
)

func TestTruffleHogsCredentialsAreSplitIntoTheirParts(t *testing.T) {
	for fields, want := range map[string][]string{
		`"Raw": "id", "RawV2": ""`:                                {"id"},
		`"Raw": "id", "RawV2": "id:key"`:                          {"id", "key"},
		`"Raw": "id", "RawV2": "keyid"`:                           {"id", "key"},
		`"Raw": "id", "RawV2": "key"`:                             {"id", "key"},
		`"Raw": "ftp://a:b@host", "RawV2": "ftp://a:b@host/path"`: {"ftp://a:b@host"},
		`"Raw": "one\r\ntwo"`:                                     {"one\ntwo"},
	} {
		all, err := parse(`{"DetectorName": "A", ` + fields + `}`)
		if err != nil || !slices.Equal(all.Results[0].Secrets, want) {
			t.Errorf("%s: got %+v, %v", fields, all.Results, err)
		}
	}
}

func TestASecretWithNoSnippetIsNotTakenForAnEmptyOne(t *testing.T) {
	all, err := parse(`{"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "gitleaks"}}, "results": [{"ruleId": "generic-api-key",
		"locations": [{"physicalLocation": {"artifactLocation": {"uri": "a.py"}, "region": {"startLine": 1}}}]}]}]}`)
	if err != nil {
		t.Fatal(err)
	}
	if hidden := Hidden(target.NewFile("a.py", []byte("enter(quince)")), all.Results); all.Results[0].IsBlank() || len(hidden) != 1 {
		t.Errorf("got %+v, which hides %v", all.Results, hidden)
	}
}

func TestAFailedRunIsNotTakenForACleanOne(t *testing.T) {
	const started = `{"level": "info-0", "logger": "trufflehog", "msg": "running source"}`
	for text, want := range map[string]int{
		started: 0,
		started + `{"level": "error", "logger": "trufflehog", "msg": "error running scan"}`: 1,
		`{"version": "2.1.0", "runs": []}`:                                                  0,
		`{"version": "2.1.0", "runs": null}`:                                                1,
	} {
		if all, err := parse(text); err != nil || len(all.Failed) != want {
			t.Errorf("%s: got %v, %v", text, all.Failed, err)
		}
	}
}

func TestNoRecordIsPassedOver(t *testing.T) {
	const result = `{"DetectorName": "A", "Raw": "one"}`
	for _, text := range []string{result + "}" + result, result + `{"runs": []}`} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), "record 2") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestAValueIsHiddenWhereverItStands(t *testing.T) {
	file := &target.File{Text: "harbour-lantern\nharbour-light, harbour-lantern and harbour-lamp short"}
	var got []string
	for _, span := range Hidden(file, []Result{{Category: finding.Secrets, Line: 1, Secrets: []string{"harbour-lantern", "harbour-lamp", "short"}}}) {
		got = append(got, fmt.Sprint(span.Start, " ", file.Text[span.Start:span.End]))
	}
	if want := []string{"0 harbour-lantern", "31 harbour-lantern", "51 harbour-lamp"}; !slices.Equal(slices.Compact(got), want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTitles(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": "2.1.0", "runs": [{"results": [{"ruleId": "规则.命令-注入"}]}]}`:                                   "命令 注入",
		`{"DetectorName": "A", "SourceMetadata": {"Data": {"Git": {"commit": "0123456789abcdef", "file": "a"}}}}`: "A credential in commit 01234567",
	} {
		if all, err := parse(text); err != nil || all.Results[0].Title != want {
			t.Errorf("%s: got %+v, %v", text, all.Results, err)
		}
	}
}

// FuzzParse checks that whatever another tool says, each result has a place inside its file.
func FuzzParse(f *testing.F) {
	f.Add(`{"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "gitleaks", "rules": [{"id": "a", "properties": {"tags": ["CWE-78"]}}]}},
		"artifacts": [{"location": {"uri": "a"}}], "results": [{"ruleId": "a", "ruleIndex": 0, "message": {"text": "m"}, "locations": [{"physicalLocation":
		{"artifactLocation": {"uri": "a", "index": 0}, "region": {"startLine": 1, "endLine": 2, "snippet": {"text": "two"}}}}]}]}]}`)
	f.Add(`{"SourceMetadata": {"Data": {"Git": {"file": "a", "line": 1}}}, "DetectorName": "A", "Raw": "one", "RawV2": "one:two"}`)
	f.Add(`{"auditReportVersion": 2, "vulnerabilities": {"a": {"via": [{"url": "https://a/b", "severity": "low"}, "b"], "nodes": ["node_modules/a"]}}}`)
	file := &target.File{Path: "a", Text: "one\ntwo\n"}
	f.Fuzz(func(t *testing.T, text string) {
		all, _ := parse(text)
		spans := Hidden(file, all.Results)
		for _, result := range all.Results {
			span, _ := result.Span(file)
			spans = append(spans, span)
		}
		for _, span := range spans {
			if span.Start < 0 || span.Start > span.End || span.End > len(file.Text) {
				t.Fatalf("span %v", span)
			}
		}
	})
}
