package javascript

import (
	"regexp"
	"strings"

	"secaudit/internal/code/lower"
)

// mend rewrites the valid forms that the grammars refuse.
func mend(text string) string {
	// Type arguments on a tagged template, as in sql<{n: number}>`…`, and types that start with import("m").
	text = lower.Overwrite(text, "[\\w)](<(?:[^<>`]|=>|<[^<>`]*>)+>)`", "")
	text = lower.Overwrite(text, `<(\s*import\([^()]*\)\.)`, "")
	text = lower.Overwrite(text, `[:|(]\s*(import\([^()]*\))\.\w+(?:[<\[]| [&|] )`, "m")
	// "using", a cast in a pattern, and a member such as in_use, which is taken for the operator unless a semicolon
	// precedes it.
	text = lower.Overwrite(text, `\b((?:await\s+)?using)\s+\w+\s*=`, "const")
	text = lower.Overwrite(text, `[\[ ]\w+( as \w+)\] = `, "")
	text = lower.Overwrite(text, `[\w\]>'"]\n[ \t]*([ \t])in(?:stanceof)?(?:[_$\d]\w*)?\??:`, ";")
	// A re-export of types, and a function type whose parameters are named as types are.
	text = lower.Overwrite(text, `\bexport\s+(type)\s+\*`, "")
	text = lower.Overwrite(text, `(?::|\btype \w+ =)\s*\(((?:(?:string|number|boolean|any),?\s*)+)\)\s*=>`, "")
	// The tags of a script that the server fills in with EJS or PHP.
	text = lower.Overwrite(text, `(<%[=-].*?%>|<\?(?:php|=).*?\?>)`, "$v")
	text = lower.Overwrite(text, `(<%.*?%>)`, "")
	// A comment of HTML, and an import with no semicolon before a parenthesis.
	text = lower.Overwrite(text, `(?m)^[ \t]*(<!--.*)`, "")
	text = lower.Overwrite(text, `(?m)^import .*['"](\r?\n)`, ";")
	// Bare ampersands in JSX. Where such an ampersand is an operator after all, a bar is one too.
	text = lower.Overwrite(text, `\w\s+(&)\s+[A-Za-z]`, "|")
	text = lower.Overwrite(text, `\s[A-Z](&)[A-Z]\b`, "|")
	markup := regexp.MustCompile(`\w="[^"]*"|\w='[^'\n]*'|>&+<`)
	return markup.ReplaceAllStringFunc(text, func(found string) string { return strings.ReplaceAll(found, "&", "?") })
}
