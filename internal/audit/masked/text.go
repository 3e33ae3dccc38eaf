package masked

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"secaudit/internal/audit/inventory"
	"secaudit/internal/finding"
	"secaudit/internal/keyword"
	"secaudit/internal/pick"
	"secaudit/internal/secrets"
	"secaudit/internal/target"
)

// Mask hides the secrets that a rule recognises in a text. For what a person or a model wrote, use Masker.
func (src *Source) Mask(text string) string { return src.secrets.Mask(text) }

// Masker masks an agent's text. An agent may have read a password in the files and name it with none of the context
// by which it is recognised, so the secrets of the application, and of the given files, are also masked by value.
func (src *Source) Masker(ctx context.Context, paths ...string) func(string) string {
	var values []string
	for _, path := range src.secretFiles(paths) {
		if f := src.File(path); !f.Secrets && len(f.Repeats) == 0 {
			continue
		}
		f, err := src.Open(path)
		if err != nil {
			continue
		}
		for _, span := range f.Repeats {
			values = append(values, tellingForms(f.slice(span))...)
		}
		for _, draft := range src.secrets.Examine(ctx, f.text).Drafts {
			values = append(values, tellingForms(f.slice(draft.Span))...)
		}
	}
	// A value that begins another must come after it, or the other's end would stay.
	slices.SortStableFunc(values, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, value := range values {
		pairs = append(pairs, value, "********")
	}
	known := strings.NewReplacer(pairs...)
	return func(text string) string {
		text = known.Replace(src.Mask(text))
		src.Hide(false, &text)
		return text
	}
}

// tellingForms lists the ways of writing a secret that give it away. An ordinary word does not until it is quoted.
func tellingForms(value string) []string {
	const shortest = 4
	odd := strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLower(r) })
	switch {
	case len(value) > longestWord || odd && len(value) > shortest:
		return []string{value}
	case len(value) >= shortest:
		return []string{`"` + value + `"`, "'" + value + "'", "`" + value + "`"}
	}
	return nil
}

// secretFiles lists the files whose secrets a reply is most likely to name: its own, then the application's.
func (src *Source) secretFiles(own []string) []string {
	const most, largest = 40, 80_000
	own = slices.Clone(own)
	reported := pick.Where(src.Files, func(f *inventory.File) bool { return f.Secrets && f.Size <= largest })
	others := pick.Where(src.Files, func(f *inventory.File) bool { return !f.Secrets && len(f.Repeats) > 0 && f.Size <= largest })
	for _, f := range pick.AtMost(slices.Concat(reported, others), most) {
		own = append(own, f.Path)
	}
	return pick.Distinct(own)
}

// Without masks values in a text wherever they would be masked if they were named credentials.
func (src *Source) Without(text string, values []string) string {
	return src.without(text, hider{named: values}.spans(text, false))
}

// A hider masks credentials by their values.
type hider struct {
	named, guessed []string
	// encoded, if set, also finds the named values in base64 and the like.
	encoded *secrets.Known
}

// spans finds the values as whole words. An ordinary word would give itself away if it were hidden everywhere, so
// unless the text is about a credential, it counts only where it is written as a value.
func (h hider) spans(text string, aboutOne bool) (spans []finding.Span) {
	inWord := func(r rune) bool {
		return r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_')
	}
	if h.encoded != nil {
		spans = h.encoded.Spans(text)
	}
	padded := " " + text + " "
	for i, value := range slices.Concat(h.named, h.guessed) {
		isNamed := i < len(h.named)
		odd := strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) && (isNamed || r != '_') })
		// Every account of a credential uses these words, so hiding one there would only tell the reader what it is.
		commonplace := keyword.OneOf(strings.ToLower(value), "password secret token key")
		anywhere := aboutOne && !commonplace || len(value) > longestWord && (isNamed || odd) || odd && len(value) > LeastCredential+1
		for from := 0; len(value) >= LeastCredential; {
			at := strings.Index(text[from:], value)
			if at < 0 {
				break
			}
			at, from = from+at, from+at+len(value)
			before, after := rune(padded[at]), rune(padded[from+1])
			asValue := (isNamed || aboutOne) && (before == '=' || before == after && strings.ContainsRune("\"'`", before)) ||
				aboutOne && (before == '/' || before == ':' || strings.HasSuffix(text[:at], " is "))
			if (anywhere || asValue) && (len(value) > longestWord || !inWord(before) && !inWord(after)) {
				spans = append(spans, finding.Span{Start: at, End: from})
			}
		}
	}
	return spans
}

// Hide masks the known credentials in texts. If they are about one, a credential that is an ordinary word is masked
// wherever it stands.
func (src *Source) Hide(aboutOne bool, texts ...*string) {
	for _, text := range texts {
		*text = src.without(*text, src.hider.spans(*text, aboutOne))
	}
}

func (src *Source) without(text string, spans []finding.Span) string {
	if spans == nil {
		return text
	}
	return src.secrets.View(&target.File{Text: text}).Hiding(spans).Text()
}

// HideInFinding masks the known credentials in a finding's prose and snippets.
func (src *Source) HideInFinding(f *finding.Finding) {
	aboutOne := IsCredential(f.CWE)
	src.Hide(aboutOne, &f.Title, &f.Description, &f.Remediation, &f.StatusReason)
	src.hideLines(f.Location.File, f.Location.Line, &f.Location.Snippet)
	for i := range f.Evidence {
		src.Hide(aboutOne, &f.Evidence[i])
	}
	for i := range f.EntryPoints {
		src.Hide(false, &f.EntryPoints[i])
	}
	for i := range f.Trace {
		step := &f.Trace[i]
		src.Hide(aboutOne, &step.Description)
		src.Hide(false, &step.Scope)
		src.hideLines(step.File, step.Line, &step.Snippet)
	}
	if a := f.ImpactAnalysis; a != nil {
		src.Hide(aboutOne, &a.Reachability, &a.AttackScenario, &a.BusinessImpact, &a.FixCode, &a.WhyMissed, &a.ObservedResult)
	}
}

// hideLines renders again each line of a snippet that holds a credential. The snippet starts at the line first.
func (src *Source) hideLines(path string, first int, snippet *string) {
	if *snippet == "" {
		return
	}
	lines := strings.Split(*snippet, "\n")
	f, numbers := src.credentialLines(path)
	for _, number := range numbers {
		if at := number - first; 0 <= at && at < len(lines) {
			lines[at] = f.snippet(number)
		}
	}
	*snippet = strings.Join(lines, "\n")
	src.Hide(false, snippet)
}
