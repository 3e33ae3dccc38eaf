package masked

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"secaudit/internal/audit/digest"
	"secaudit/internal/finding"
	"secaudit/internal/keyword"
	"secaudit/internal/pick"
)

// A Credential is a stretch of the source that an agent has shown to be secret, and that the scanner did not know. The
// state keeps its place and never its value.
type Credential struct {
	File  string       `json:"file"`
	Span  finding.Span `json:"span"`
	Basis basis        `json:"basis"`
	// Line and Column find it again once its file has changed.
	Line   string `json:"line"`
	Column int    `json:"column"`
}

// A basis says why a text is taken for a credential, and so how widely it is hidden.
type basis string

const (
	// A named value was given by an agent, and a guessed one stands on a reported line. Both are hidden by value.
	namedValue basis = "named"
	guessed    basis = "guessed"
	// What stands beside a secret is hidden only there.
	adjacent basis = "adjacent"
)

const (
	// LeastCredential is the length of the shortest value that is masked.
	LeastCredential = 3
	// longestWord is the length above which a value is not taken for an ordinary word.
	longestWord = 12
)

var (
	commentMarker = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[\s;,)"'])(#|//|/\*|<!--|-- )\s*`) })
	stringLiteral = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` + "`[^`]*`")
	})
	bareWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("[^\\s\"'`=:,;()<>/\\[\\]]{5,}") })
)

// IsCredential reports whether a weakness is one whose flawed line holds a credential.
func IsCredential(cwe string) bool {
	return keyword.OneOf(strings.TrimPrefix(cwe, "CWE-"), "798 259 321 1391 1392 1393 1394 260 540 615")
}

// A Disclosure is what a reply says is secret: lines, and values. Files are those that the reply is about.
type Disclosure struct {
	Lines         []Place
	Values, Files []string
}

// Learn adds to a run's credentials those that are disclosed, and new.
func (src *Source) Learn(credentials []Credential, told Disclosure) []Credential {
	seen := map[Credential]bool{}
	for _, c := range credentials {
		seen[c] = true
	}
	add := func(found ...Credential) {
		for _, c := range found {
			if !seen[c] {
				seen[c], credentials = true, append(credentials, c)
			}
		}
	}
	add(src.placesOf(told)...)
	named := src.Knowing(credentials).hider.named
	for _, at := range told.Lines {
		add(at.File.credentialsAt(at.Line, named)...)
	}
	return credentials
}

// placesOf gives a place of each disclosed value in every file that holds it, so that the run still knows the value
// when some of them change. A place is hidden, so where the value may be an ordinary word it counts only in the
// reply's own files, or if there is no other.
func (src *Source) placesOf(told Disclosure) (places []Credential) {
	if len(told.Values) == 0 {
		return nil
	}
	placed, doubtful := map[string]bool{}, map[string]Credential{}
	for _, listed := range src.Files {
		text, err := src.read(listed.Path)
		if err != nil {
			continue
		}
		f := &File{File: listed, text: text}
		for _, value := range told.Values {
			at := strings.Index(text.Text, value)
			if at < 0 {
				continue
			}
			spans := hider{named: []string{value}}.spans(text.Text, false)
			if spans != nil {
				at = spans[0].Start
			}
			if place := f.credential(at, len(value), namedValue); spans != nil || slices.Contains(told.Files, f.Path) {
				places, placed[value] = append(places, place), true
			} else {
				doubtful[value] = place
			}
		}
	}
	for _, value := range told.Values {
		if place, found := doubtful[value]; found && !placed[value] {
			places = append(places, place)
		}
	}
	return places
}

func (f *File) credential(start, length int, why basis) Credential {
	line := f.text.Lines(f.text.Line(start), f.text.Line(start))
	return Credential{f.Path, finding.Span{Start: start, End: start + length}, why, lineMark(f.slice(line)), start - line.Start}
}

// credentialsAt lists the literals of a line, but for those that are keys, and its trailing comment. A line with no
// literal is hidden whole, unless its secret is already known.
func (f *File) credentialsAt(line int, known []string) (found []Credential) {
	whole := f.text.Lines(line, line)
	text := f.slice(whole)
	add := func(at []int, why basis) {
		found = append(found, f.credential(whole.Start+at[0], at[1]-at[0], why))
	}
	why := guessed
	if keyword.AnyIn(text, known...) || f.scanned.Slice(whole) != text {
		why = adjacent
	}
	literals := stringLiteral().FindAllStringIndex(text, -1)
	for _, at := range literals {
		before, value, after := text[:at[0]], text[at[0]+1:at[1]-1], text[at[1]:]
		subscript := strings.HasSuffix(before, "[") && strings.HasPrefix(after, "]") && strings.TrimRight(before, "[ =(,") == before[:len(before)-1]
		if value == "" || subscript || strings.HasSuffix(before, ".get(") || strings.HasPrefix(after, ":") && strings.TrimSpace(after) != ":" {
			continue
		}
		if keyword.AnyIn(value, " ", "/", ".html") {
			add([]int{at[0] + 1, at[1] - 1}, adjacent)
		} else {
			add([]int{at[0] + 1, at[1] - 1}, why)
		}
	}
	bare := len(found) == 0
	if comment := trailingComment(text, literals); comment != nil {
		add(comment, adjacent)
	}
	if why == adjacent {
		return found
	}
	if indent := len(text) - len(strings.TrimLeft(text, " \t")); bare && indent < len(text) {
		add([]int{indent, len(text)}, adjacent)
	}
	for _, at := range bareWord().FindAllStringIndex(text, -1) {
		if word := text[at[0]:at[1]]; strings.ContainsAny(word, "0123456789") && strings.ContainsFunc(word, unicode.IsLetter) {
			add(at, guessed)
		}
	}
	return found
}

// trailingComment finds the text of the comment that ends a line, whose literals stand at the given places.
func trailingComment(line string, literals [][]int) []int {
	for _, marker := range commentMarker().FindAllStringSubmatchIndex(line, -1) {
		quoted := slices.ContainsFunc(literals, func(at []int) bool { return at[0] < marker[2] && marker[2] < at[1] })
		if end := len(strings.TrimRight(line, " \t\r\n")); !quoted && marker[1] < end {
			return []int{marker[1], end}
		}
	}
	return nil
}

// lineMark tells a line from others by its punctuation, and by 8 bits of its text: too few to confirm a guess.
func lineMark(line string) string {
	shape := strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \t\"'=(),", r) {
			return r
		}
		return 'x'
	}, line)
	return digest.Of(shape)[:6] + digest.Of(line)[:2]
}

// StillThere finds an earlier run's credentials in the source as it is now.
func (src *Source) StillThere(earlier []Credential) (now []Credential) {
	marks := map[string]map[string][]int{}
	for _, c := range earlier {
		f, err := src.Open(c.File)
		if err != nil {
			continue
		}
		if marks[c.File] == nil {
			marks[c.File] = map[string][]int{}
			for number := 1; number <= f.Lines; number++ {
				line := f.text.Lines(number, number)
				mark := lineMark(f.slice(line))
				marks[c.File][mark] = append(marks[c.File][mark], line.Start)
			}
		}
		for _, start := range marks[c.File][c.Line] {
			if start, length := start+c.Column, c.Span.End-c.Span.Start; start+length <= len(f.text.Text) {
				if found := f.credential(start, length, c.Basis); !slices.Contains(now, found) {
					now = append(now, found)
				}
			}
		}
	}
	return now
}

// credentialLines gives the lines of a file that hold a credential, with the file if there are any.
func (src *Source) credentialLines(path string) (f *File, lines []int) {
	own := pick.Where(src.credentials, func(c Credential) bool { return c.File == path })
	if len(own) == 0 {
		return nil, nil
	}
	f, err := src.Open(path)
	if err != nil {
		return nil, nil
	}
	for _, c := range own {
		lines = append(lines, f.text.Line(c.Span.Start))
	}
	return f, pick.Distinct(lines)
}

// HoldsCredential reports whether a credential that an agent has shown stands on a line.
func (src *Source) HoldsCredential(path string, line int) bool {
	_, lines := src.credentialLines(path)
	return slices.Contains(lines, line)
}
