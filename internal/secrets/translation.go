package secrets

import (
	"path"
	"strings"

	"secaudit/internal/keyword"
	"secaudit/internal/target"
)

const (
	languages = "af ar az bg bn ca cs cy da de el en eo es et eu fa fi fr ga gl he hi hr hu hy id is it ja ka kk ko lt lv mk ms " +
		"nb nl nn no pl pt ro ru si sk sl sq sr sv sw ta th tr uk uz vi zh"
	// translationWords name only translations, and textWords other things too.
	translationWords = "i18n intl l10n nls locale locales localization localizations localisation lang langs language languages translation translations"
	textWords        = "messages strings labels texts wording captions phrases dictionary dictionaries german french spanish dutch italian"
	// foreignPasswords say "password" in the languages that write it in ASCII, at least as a stem.
	foreignPasswords = "passwort kennwort wachtwoord wagwoord passord adgangskode kodeord losenord salasana parool parola parole senha " +
		"contrasena contrasenya contrasinal pasahitza heslo haslo geslo lozinka zaporka jelszo sifre pasvorto cyfrinair nenosiri sandi"
)

// isTranslation reports whether a file holds a program's messages, in which "password" is followed by its translation.
func isTranslation(name string) bool {
	name = strings.ToLower(name)
	extension := path.Ext(name)
	stem := strings.TrimSuffix(path.Base(name), extension)
	switch {
	case keyword.OneOf(extension, ".po .pot .xlf .xliff .resx .resw .strings .stringsdict .xcstrings .arb .lang"),
		target.InFolder(name, translationWords+" _locales") && target.LanguageOf(name) != target.Java:
		return true
	case extension == ".properties":
		return anyOf(stem, strings.Contains, "messages strings labels") || target.InFolder(name, "bundle bundles") ||
			strings.Contains(stem, "_") && endsInLocale(stem) && !anyOf(stem, strings.Contains, "config database jdbc settings")
	}
	return extension == ".json" && len(stem) <= len("zh-hans") && keyword.OneOf(stem[:skip(stem, 0, 3, isLetter)], languages) && endsInLocale(stem) &&
		!anyOf(name, strings.Contains, "conf setting env secret")
}

// isTranslatedLabel reports whether a value is written as a caption is, and either says "password" in another language
// or stands in a file whose path hints at text for users. Such a file may hold settings too, so other values count there.
func isTranslatedLabel(name, value string) bool {
	if holds(value, isDigit) || holds(value, func(b byte) bool { return among(b, "!@#$%^&*+=_") }) || isTokenAmongWords(value) {
		return false
	}
	if isUpper(value[0]) && anyOf(strings.ToLower(value), strings.HasSuffix, foreignPasswords) {
		return true
	}
	stem := strings.TrimSuffix(name, path.Ext(name))
	words := wordsOf(stem)
	if anyListed(translationWords, words) || anyOf(stem, strings.Contains, "i18n l10n") || anyListed(textWords, wordsOf(path.Base(stem))) && target.LanguageOf(name) == "" {
		return true
	}
	return !isLower(value[0]) && !anyListed("config conf settings env secret secrets application deploy prod", words) &&
		(anyListed(textWords, words) || endsInLocale(strings.ToLower(path.Base(stem))) || endsInLocale(strings.ToLower(path.Base(path.Dir(name)))))
}

// endsInLocale reports whether a name in lower case is a locale or ends in one, as de, app_pt_br and values-zh-rcn do.
func endsInLocale(name string) bool {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '-' || r == '.' })
	last := len(parts) - 1
	return last >= 0 && keyword.OneOf(parts[last], languages) || last > 0 && keyword.OneOf(parts[last-1], languages) &&
		(len(parts[last]) == 2 || len(parts[last]) == 3 && parts[last][0] == 'r' || keyword.OneOf(parts[last], "hans hant latn cyrl 419"))
}
