package secrets

import (
	"path"
	"strings"

	"secaudit/internal/keyword"
	"secaudit/internal/target"
)

// The built-in checks whose values are, in some uses, handed to every visitor.
const (
	googleKeyCheck = "SEC-GOOGLE-API"
	awsKeyIDCheck  = "SEC-AWS-KEY-ID"
	azureSASCheck  = "SEC-AZURE-SAS"
)

// isPublicByDesign reports whether a value in a provider's format is used in a way that its provider means to be public.
func isPublicByDesign(id string, file *target.File, at int) bool {
	before := lineBefore(file.Text, at)
	switch id {
	case googleKeyCheck:
		return isClientKey(file, at)
	case awsKeyIDCheck:
		return isSignersID(before)
	case azureSASCheck:
		return isLinkToMedia(before)
	case namedTokenCheck:
		// A page hands the address of its link to whoever opens it.
		_, address, isLink := strings.Cut(before[max(strings.LastIndex(before, "<"), 0):], `<a href="http`)
		return isLink && !strings.Contains(address, `"`) && keyword.OneOf(target.Extension(file.Path), ".html .htm")
	}
	return false
}

// isSignersID reports whether an address goes on to name the key that signed it, which tells nothing of its secret half.
func isSignersID(before string) bool {
	return anyOf(before, strings.HasSuffix, "X-Amz-Credential= ?AWSAccessKeyId= &AWSAccessKeyId= amp;AWSAccessKeyId= SubscriptionId=")
}

// isClientKey reports whether a Google key serves a browser or a phone. One for a language model is billed by use and
// cannot be tied to a site, so it is a secret there too.
func isClientKey(file *target.File, at int) bool {
	around := strings.ToLower(ahead(file.Text, max(at-nearby, 0), 2*nearby))
	if !strings.HasPrefix(file.Text[at:], "AIza") || anyOf(around, strings.Contains, "gemini generativelanguage genai generativeai") {
		return false
	}
	return keyword.OneOf(path.Base(file.Path), "google-services.json GoogleService-Info.plist AndroidManifest.xml") ||
		anyOf(around, strings.Contains, "authdomain firebaseapp.com maps/api/js maps/embed") ||
		keyword.OneOf(target.Extension(file.Path), ".html .htm .vue .svelte") ||
		keyword.OneOf(target.Extension(file.Path), ".js .map") && target.InFolder(file.Path, "static public assets wwwroot")
}

// isLinkToMedia reports whether the address before a signature names a picture or a film, and grants no more than reading.
func isLinkToMedia(before string) bool {
	mark := strings.LastIndexByte(before, '?')
	if mark < 0 || !anyOf(strings.ToLower(before[:mark]), strings.HasSuffix, ".png .jpg .jpeg .gif .webp .svg .mp4 .webm .mp3") {
		return false
	}
	_, permissions, _ := strings.Cut(before[mark:], "sp=")
	return permissions == "" || strings.HasPrefix(permissions, "r&")
}
