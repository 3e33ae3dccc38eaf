package check

// A Filter names the pattern of a call that searches a text or replaces parts of it. The characters that the pattern
// leaves then decide what a sanitizer or a test makes the text safe for.
type Filter struct {
	Pattern Args       `yaml:"pattern"`
	Form    FilterForm `yaml:"form"`
}

// A FilterForm says how a call reads its pattern. The default is a regular expression that may match anywhere.
type FilterForm string

// The other forms.
const (
	// Delimited is a regular expression between two marks, with flags after it.
	Delimited FilterForm = "delimited"
	// FromStart and WholeText are regular expressions that must match there.
	FromStart FilterForm = "start"
	WholeText FilterForm = "whole"
	// PlainText stands for itself, and AnyCharacter for each of its characters.
	PlainText    FilterForm = "text"
	AnyCharacter FilterForm = "characters"
)

func (f Filter) validateForm() error {
	return OneOf("form", f.Form, []FilterForm{"", Delimited, FromStart, WholeText, PlainText, AnyCharacter})
}
