package secrets

import (
	"fmt"
	"strings"

	"secaudit/internal/keyword"
	"secaudit/internal/target"
)

// replacement says what to write in place of the literal that a name holds, in the file's own language.
func replacement(path, name string) string {
	name = strings.Trim(name, "-.")
	own := name
	if syntaxOf(path) == source {
		own = name[strings.LastIndexByte(name, '.')+1:]
	}
	words := wordsOf(own)
	if len(words) > 1 && keyword.OneOf(words[0], "set with") {
		words = words[1:]
	}
	variable := strings.ToUpper(strings.Join(words, "_"))
	if variable == "" {
		variable = "SECRET"
	} else if all(own, isWord) && !holds(own, isLower) {
		variable = own
	}
	format := environmentRead(path)
	if format == "" || fmt.Sprintf(format, variable) == name {
		return fmt.Sprintf("Remove the value of `%s` from this file and supply it at deployment, for example as the variable `%s`.", name, variable)
	}
	return fmt.Sprintf("Replace the value of `%s` with `%s`.", name, fmt.Sprintf(format, variable))
}

func environmentRead(path string) string {
	switch target.LanguageOf(path) {
	case target.Python:
		return `os.environ["%s"]`
	case target.JavaScript:
		return "process.env.%s"
	case target.Java, target.Kotlin:
		return `System.getenv("%s")`
	case target.Go:
		return `os.Getenv("%s")`
	case target.PHP, target.C:
		return `getenv("%s")`
	case target.Ruby:
		return `ENV.fetch("%s")`
	case target.CSharp:
		return `Environment.GetEnvironmentVariable("%s")`
	case target.Rust:
		return `std::env::var("%s")`
	case target.Shell:
		return `"${%s:?}"`
	default:
		return ""
	}
}
