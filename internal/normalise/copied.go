package normalise

import (
	"regexp"
	"strings"
	"sync"

	"secaudit/internal/finding"
	"secaudit/internal/target"
)

// bannerLength is how far into a script its banner is looked for.
const bannerLength = 400

var version = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\bv?\d+\.\d+\.\d+\b|\bv\d+\.\d+\b`) })

func (l *Lead) limitIfCopied(source *Source) {
	if source != nil && l.Severity.Rank() > finding.Medium.Rank() && isCopiedLibrary(source.File) {
		l.limit("It stands in a library that was copied into the project.")
	}
}

// isCopiedLibrary reports whether a file is someone else's library that was copied in among the project's own: a script
// under a release's banner or name, or a file in the folder of a library that is usually installed that way.
func isCopiedLibrary(file *target.File) bool {
	if head := file.Text[:min(len(file.Text), bannerLength)]; target.LanguageOf(file.Path) == target.JavaScript && strings.HasPrefix(head, "/*") {
		banner, _, _ := strings.Cut(strings.ToLower(head), "*/")
		if (strings.HasPrefix(banner, "/*!") || strings.Contains(banner, "@license") || strings.Contains(banner, "released under")) && version().MatchString(banner) {
			return true
		}
	}
	if strings.HasSuffix(file.Path, ".standalone.js") || strings.HasSuffix(file.Path, ".bundle.js") || strings.HasSuffix(file.Path, ".umd.js") {
		return true
	}
	return target.InFolder(file.Path, "phpmailer swiftmailer smarty tcpdf fpdf mpdf dompdf phpexcel phpqrcode simplepie htmlpurifier adodb "+
		"phpseclib nusoap pclzip geshi ckeditor fckeditor tinymce tiny_mce ueditor kindeditor codemirror")
}
