// Package contract holds the two files that an audit shares with Cloudflare's security-audit
// skill, verdict records and the coverage ledger, as Go types and as validators.
//
// The validators judge the raw text with JavaScript's JSON semantics, because that skill's
// validators do, and both must give one verdict.
package contract

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
)

// The names of the two files in a run folder.
const (
	RecordsFile = "findings.json"
	LedgerFile  = "coverage-ledger.json"
)

const (
	// MaxBytes is the size of the largest valid file.
	MaxBytes = 5 << 20
	// MaxProblems is the number of problems at which a validator stops reporting.
	MaxProblems = 100
)

// A Kind is one of the two files. Its value is the plural noun for the file's items.
type Kind string

// The kinds of file.
const (
	KindRecords Kind = "verdict records"
	KindLedger  Kind = "coverage units"
)

// A Problem is one broken rule. Its text is safe to print: quoted values are escaped and cut.
type Problem struct {
	Path    string // such as $[0].trace[1].kind
	Message string
	Mend    string
}

func (p Problem) String() string { return p.Path + ": " + p.Message + "; " + p.Mend }

// Problems is the error for an invalid file, one problem a line.
type Problems []Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}

// A Result is the verdict on one file, which is valid when it has no Problems.
type Result struct {
	Kind     Kind
	Count    int
	Problems Problems
}

// Err returns the problems as an error, or nil for a valid file.
func (r Result) Err() error {
	if len(r.Problems) == 0 {
		return nil
	}
	return r.Problems
}

// Recognises reports whether data is meant as one of the two files, valid or not. Both are
// arrays, where a findings document is an object.
func Recognises(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(data, byteOrderMark+" \t\r\n"), []byte("["))
}

// Validate judges data as the kind of file that its items resemble. An empty array is taken
// for verdict records.
func Validate(data []byte) Result { return validate(data, "") }

// ValidateRecords judges data as verdict records.
func ValidateRecords(data []byte) Result { return validate(data, KindRecords) }

func validate(data []byte, kind Kind) Result {
	var c checker
	root := c.parse(data)
	if kind == "" {
		kind = kindOf(root)
	}
	if root == nil {
		return Result{Kind: kind, Problems: c.problems}
	}
	if c.is(root, typeArray) && c.withinLimits(root, kind) {
		if kind == KindLedger {
			c.ledger(root)
		} else {
			c.records(root)
		}
	}
	return Result{Kind: kind, Count: len(root.items), Problems: c.problems}
}

// kindOf counts the telling keys of each kind, since a unit may carry any extra key and a
// broken item may lack any one.
func kindOf(root *node) Kind {
	lead := 0
	for _, item := range root.list() {
		for key := range item.fields {
			switch key {
			case "coverage_id", "canonical_refs", "starting_paths", "local_checks", "prior_status", "attempts":
				lead++
			case "verdict", "fingerprint", "title", "trace", "evidence":
				lead--
			}
		}
	}
	if lead > 0 {
		return KindLedger
	}
	return KindRecords
}

// encode gives the text of a file, and only if it is valid.
func encode[T Record | Unit](items []T, kind Kind) ([]byte, error) {
	data, err := List[T](items).MarshalJSON()
	if err != nil {
		return nil, fmt.Errorf("encode %s: %w", kind, err)
	}
	// Indentation is for readers, and gives way when the file would outgrow its limit.
	var indented bytes.Buffer
	if json.Indent(&indented, data, "", "  ") == nil && indented.Len() <= MaxBytes {
		data = indented.Bytes()
	}
	if err := validate(data, kind).Err(); err != nil {
		return nil, err
	}
	return data, nil
}

// A List is a slice that is written as [] when nil, since null never stands in for an array.
type List[T any] []T

// MarshalJSON implements json.Marshaler.
func (l List[T]) MarshalJSON() ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(append([]T{}, l...))
	return text.Bytes(), err
}
