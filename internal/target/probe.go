package target

import (
	"bytes"
	"iter"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"secaudit/internal/finding"
	"secaudit/internal/keyword"
)

// HeadSize is how much of a file IsBinary needs to see.
const HeadSize = 8000

// IsBinary tells from the start of a file that it is not text. A stray zero byte does not make text binary, or one in
// a comment would hide a source file from the scan.
func IsBinary(head []byte) bool {
	head = head[:min(len(head), HeadSize)]
	if isUTF16(head) {
		return bytes.HasPrefix(head[2:], []byte{0, 0}) // UTF-32
	}
	zeros := bytes.Count(head, []byte{0})
	if zeros == 0 {
		return false
	}
	wholeLines := head[:bytes.LastIndexByte(head, '\n')+1]
	return zeros*20 > len(head) || len(wholeLines) == 0 || !utf8.Valid(wholeLines)
}

// isUTF16 goes by the byte-order mark.
func isUTF16(head []byte) bool {
	return bytes.HasPrefix(head, []byte{0xff, 0xfe}) || bytes.HasPrefix(head, []byte{0xfe, 0xff})
}

// IsBinaryByDesign reports whether a binary file has only the name of source: a video stream that ends in ".ts", or the
// attributes that macOS stores beside a file.
func IsBinaryByDesign(name string, head []byte) bool {
	const syncByte = 0x47
	return strings.HasPrefix(path.Base(name), "._") || strings.HasSuffix(Extension(name), "ts") && head[0] == syncByte
}

// Folders yields each folder above a path, outermost first: its name, and its path ending in "/".
func Folders(name string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for end := 0; ; {
			dir, _, more := strings.Cut(name[end:], "/")
			if end += len(dir) + 1; !more || !yield(dir, name[:end]) {
				return
			}
		}
	}
}

// InFolder reports whether a folder above a path is in a list, whose names are in lower case with spaces between them.
func InFolder(name, list string) bool {
	for folder := range Folders(name) {
		if keyword.OneOf(strings.ToLower(folder), list) {
			return true
		}
	}
	return false
}

// Installed is the Exclusion of the folders that a package manager or a tool fills.
func Installed(name string) (finding.Gap, bool) {
	for dir, folder := range Folders(name) {
		switch dir {
		case "node_modules", "bower_components", "jspm_packages", "site-packages", "dist-packages", ".venv", ".tox", ".nox",
			"__pycache__", ".mypy_cache", ".pytest_cache", ".ruff_cache", ".terraform", ".hg", ".svn":
			return finding.Gap{Kind: finding.Excluded, Path: folder, Reason: "Installed or cached by a tool."}, true
		}
	}
	return finding.Gap{}, false
}

// VendoredFolder is the folder of copied third-party code that holds a file, ending in "/", or empty.
func VendoredFolder(name string) string {
	for dir, folder := range Folders(name) {
		switch dir {
		case "vendored", "_vendor", "third_party", "third-party", "thirdparty", "3rdparty", "vendor":
			// An application about trade has its own code under these names: a Java package, or a folder of modules.
			// Copied code lies in a folder for each library, or is a script for the browser.
			language := LanguageOf(name)
			ownModule := dir == "vendor" && language != "" && Extension(name) != ".js" && !strings.Contains(name[len(folder):], "/")
			if language != Java && language != Kotlin && !ownModule {
				return folder
			}
		}
	}
	return ""
}

// LooksPasted reports whether a source file lacks the opening that a whole file of its language has.
func LooksPasted(file *File) bool {
	var openings []string
	switch LanguageOf(file.Path) {
	case Python:
		openings = []string{"\nimport ", "\nfrom "}
	case JavaScript:
		openings = []string{"import ", "require(", "export ", "exports", "<template"}
	case Java:
		openings = []string{"import ", "package "}
	case Go:
		openings = []string{"\npackage "}
	case PHP:
		openings = []string{"<?"}
	default:
		return false
	}
	text := "\n" + file.Text
	return !slices.ContainsFunc(openings, func(opening string) bool { return strings.Contains(text, opening) })
}

// IsMinified reports whether a file is a script or a style sheet that a tool minified or bundled, or the map of one.
func IsMinified(file *File) bool {
	switch Extension(file.Path) {
	case ".map":
		return strings.HasSuffix(file.Path, ".js.map") || strings.HasSuffix(file.Path, ".css.map")
	case ".js", ".mjs", ".cjs", ".css":
		const packedLine = 300
		lines := strings.Count(file.Text, "\n") + 1
		return strings.Contains(path.Base(file.Path), ".min.") || isBuilt(file) ||
			len(file.Text)/lines > packedLine && len(file.Text) > 16*packedLine && !oneLongValue(file.Text)
	}
	return false
}

// isBuilt reports whether a script is the output of a compiler or a bundler. Only dist/ says so by its name alone:
// a folder called build or out often holds a project's own scripts.
func isBuilt(file *File) bool {
	lastLine := file.Text[strings.LastIndexByte(strings.TrimRight(file.Text, "\n"), '\n')+1:]
	return anyOf(folders(file.Path), "dist", ".next", ".nuxt", ".output", ".svelte-kit") ||
		strings.HasPrefix(lastLine, "//# sourceMappingURL=") || strings.HasPrefix(file.Text, "/******/")
}

// oneLongValue tells source that embeds an image or a table of numbers from packed code, which is dense in statements.
func oneLongValue(text string) bool {
	return (strings.Count(text, ";")+strings.Count(text, "{"))*400 < len(text)
}
