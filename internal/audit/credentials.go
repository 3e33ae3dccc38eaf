package audit

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"secaudit/internal/audit/lenient"
	"secaudit/internal/audit/masked"
	"secaudit/internal/finding"
	"secaudit/internal/pick"
)

// namedSecrets reads the values that a reply calls secret, at its top or in any of its answers.
func namedSecrets(top lenient.Value) (values []string) {
	holders := slices.Concat([]lenient.Value{top}, top.Get("findings", "candidates", "vulnerabilities").Items(), top.Get("hardening").Items())
	for _, answers := range []lenient.Value{top, top.Get("leads"), top.Get("verdicts", "records")} {
		holders = slices.AppendSeq(holders, maps.Values(answers.ByID()))
	}
	for _, holder := range pick.Where(holders, lenient.Value.IsObject) {
		for _, item := range holder.Get("secrets", "secret").Items() {
			if text := item.Text(); len(text) >= masked.LeastCredential && !strings.Contains(text, "***") {
				values = append(values, text)
			}
		}
	}
	return pick.Distinct(values)
}

// secretLines reads the places at which a reply points, so that it need not repeat a value.
func (r *reader) secretLines(top lenient.Value) (lines []masked.Place) {
	for _, item := range top.Get("secret_lines").Items() {
		if name, _, _ := cited(item.Text()); name != "" && r.File(name) == nil && !r.Gone(r.Prefix+name) {
			continue // no brief or report shows a line of a file that is out of scope
		}
		if at, ok := r.place(item, lenient.Value{}, lenient.Value{}); ok {
			_, _, last := cited(item.Text())
			for line := at.Line; line <= min(max(at.Line, last), at.File.Lines); line++ {
				lines = append(lines, masked.Place{File: at.File, Line: line})
			}
		}
	}
	return lines
}

// learn records what a reply discloses, and the lines of every claim of a credential. It reports whether any is new.
func (s *state) learn(src *masked.Source, told masked.Disclosure) bool {
	told.Lines = slices.Clone(told.Lines)
	for _, c := range s.Claims {
		f := &c.Finding
		alreadyMasked := c.Origin == fromScanner && f.Category == finding.Secrets && strings.Contains(f.Location.Snippet, "***")
		if !masked.IsCredential(f.CWE) || alreadyMasked {
			continue
		}
		if opened, err := src.Open(f.Location.File); err == nil {
			told.Lines = append(told.Lines, masked.Place{File: opened, Line: f.Location.Line})
		}
	}
	before := len(s.Credentials)
	s.Credentials = src.Learn(s.Credentials, told)
	return len(s.Credentials) > before
}

// hideCredentials masks the known credentials in all that agents have written, however long before they were known.
func (s *state) hideCredentials(src *masked.Source) {
	src.Hide(false, &s.Architecture, &s.Options.Note, &s.Cause, &s.Shortfall)
	for _, u := range s.Units {
		src.Hide(false, &u.Focus, &u.Note)
	}
	for _, c := range s.Claims {
		src.HideInFinding(&c.Finding)
		src.Hide(masked.IsCredential(c.Finding.CWE), &c.Reason)
		if c.Proof != nil {
			c.Proof.hideCredentials(src)
		}
	}
	for i := range s.Hardening {
		note := &s.Hardening[i]
		src.Hide(src.HoldsCredential(note.File, note.Line), &note.Title, &note.Description)
	}
	for i := range s.Proofs {
		s.Proofs[i].hideCredentials(src)
	}
	for i := range s.ScanGaps {
		src.Hide(false, &s.ScanGaps[i])
	}
	for i := range s.Checks {
		src.Hide(false, &s.Checks[i].Text)
	}
	for i := range s.Log {
		src.Hide(true, &s.Log[i].Text)
	}
}

func (p *Proof) hideCredentials(src *masked.Source) { src.Hide(false, &p.Command, &p.Input, &p.Output) }

func (scanned *storedScan) hideCredentials(src *masked.Source) {
	for _, findings := range [][]finding.Finding{scanned.Document.Findings, scanned.Document.Resolved, scanned.Earlier} {
		for i := range findings {
			src.HideInFinding(&findings[i])
		}
	}
	doc := scanned.Document
	for i := range doc.Routes {
		r := &doc.Routes[i]
		src.Hide(false, &r.Path, &r.Handler)
		for _, list := range [][]string{r.Guards, r.Inputs} {
			for j := range list {
				src.Hide(false, &list[j])
			}
		}
	}
	for i := range doc.Gaps {
		src.Hide(false, &doc.Gaps[i].Reason)
	}
	for i := range doc.Suppressions {
		src.Hide(false, &doc.Suppressions[i].Reason)
	}
}

// hideEverywhere masks what a reply has shown to be secret in the whole run. Reports from before then are removed.
func (r *Run) hideEverywhere(s *state, src *masked.Source, told masked.Disclosure) error {
	learnt := s.learn(src, told)
	src = src.Knowing(s.Credentials).Told(told.Values)
	s.hideCredentials(src)
	if !learnt && len(told.Values) == 0 {
		return nil
	}
	var scanned storedScan
	if err := r.readJSON(scanFile(s.Number), &scanned); err != nil {
		return err
	}
	scanned.hideCredentials(src)
	for _, stale := range reportFiles() {
		r.remove(stale)
	}
	return errors.Join(r.writeJSON(scanFile(s.Number), scanned), r.writeJSON(indexFile(s.Number), src.Index))
}
