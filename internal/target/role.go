package target

import (
	"path"
	"slices"
	"strings"
)

// folders lists the names of the folders above a file, in lower case. The packages of a JVM program's main source set
// are left out: com/example is no example.
func folders(file string) []string {
	dir := "/" + strings.ToLower(path.Dir(file)) + "/"
	for _, sources := range []string{"/src/main/", "/java/com/", "/java/org/"} {
		dir, _, _ = strings.Cut(dir, sources)
	}
	return strings.Split(strings.Replace(dir, "/com/example/", "/", 1), "/")
}

// words splits a file's name, in lower case, at dots, dashes and underscores.
func words(file string) []string {
	return strings.FieldsFunc(strings.ToLower(path.Base(file)), func(r rune) bool { return r == '.' || r == '-' || r == '_' })
}

func anyOf(names []string, wanted ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(wanted, name) })
}

// IsTest reports whether a path is that of a test or a fixture.
func IsTest(file string) bool {
	if anyOf(folders(file), "test", "tests", "__tests__", "spec", "testdata", "test-data", "test_data", "fixtures", "fixture",
		"__fixtures__", "mock", "mocks", "__mocks__", "__snapshots__", "e2e", "e2e-tests", "cypress", "unittests", "unit_tests",
		"integration_tests", "integration-tests", "integrationtest", "androidtest", "testfixtures", "testutil", "testutils",
		"test-utils", "test_utils", "testing", "test-env", "test-environments") {
		return true
	}
	name := path.Base(file)
	stem := strings.TrimSuffix(name, path.Ext(name))
	endsIn := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(stem, suffix) })
	}
	if parts := words(file); len(parts) > 1 && anyOf(parts[:1], "cypress", "playwright", "jest", "vitest", "karma", "phpunit") &&
		anyOf(parts[1:], "config", "conf", "setup", "xml") {
		return true
	}
	switch LanguageOf(name) {
	case Shell:
		return strings.HasPrefix(stem, "test-") || strings.HasPrefix(stem, "test_") || isSettings(file) && anyOf(words(file), "test", "testing", "e2e")
	case Python:
		return strings.HasPrefix(stem, "test_") || strings.HasPrefix(stem, "test-") || endsIn("_test", "_tests") || stem == "tests" || stem == "conftest" ||
			isSettings(file) && anyOf(words(file), "test", "testing", "smoketest")
	case JavaScript:
		return endsIn(".test", ".spec", ".mock", ".e2e", "-spec", ".cy", "_test")
	case Go, Ruby, Rust, C:
		return endsIn("_test", "_spec")
	case Java, Kotlin, CSharp, PHP:
		return endsIn("Test", "Tests") && stem != "Test" && !strings.Contains(file, "src/main/")
	}
	return isSettings(file) && anyOf(words(file), "test", "testing", "e2e")
}

// IsDevelopment reports whether a path is that of settings used only in development.
func IsDevelopment(file string) bool {
	if slices.Contains(folders(file), ".devcontainer") {
		return true
	}
	// A "local" module of Django or Node overrides the settings of whichever machine it is on, production included.
	local := slices.Contains(words(file), "local") && LanguageOf(file) == ""
	return isSettings(file) && (local || anyOf(words(file), "dev", "development", "develop"))
}

// isSettings reports whether a file configures an application, so that a word in its name can name an environment.
// Pipelines and cloud resources are left out: those for development hold real privileges.
func isSettings(file string) bool {
	named := anyOf(words(file), "settings", "config", "configuration", "conf", "env", "application", "appsettings", "compose",
		"dockerfile")
	placed := anyOf([]string{strings.ToLower(path.Base(path.Dir(file)))}, "settings", "config", "configs", "conf", "environments")
	return (named || placed) && !strings.HasPrefix(Extension(file), ".tf") && !strings.Contains(file, ".github/")
}

// IsIllustration reports whether a file is documentation, an example or a template to copy.
func IsIllustration(file string) bool {
	switch Extension(file) {
	case ".md", ".mdx", ".markdown", ".rst", ".adoc", ".rdoc", ".dist", ".template":
		return true
	}
	return anyOf(words(file), "example", "examples", "sample", "samples", "readme", "changelog") ||
		strings.Contains(file, ".story.") || strings.Contains(file, ".stories.") ||
		anyOf(folders(file), "doc", "docs", "documentation", "example", "examples", "_examples", "sample", "samples")
}
