package secrets

import (
	"fmt"
	"strings"
	"testing"

	"secaudit/internal/check"
	"secaudit/internal/finding"
	"secaudit/internal/target"
)

// Each row is the paths of some files, and their text with places for a key and its translation.
const catalogues = `
po/de.po app/de/LC_MESSAGES/django.po|msgid "%s"⏎msgstr "%s"
src/de.json public/_locales/de/messages.json assets/text/pt-BR.json ui/de/common.json web/app.de.json package.nls.de.json data/strings.json lib/app_de.arb|{"%s": "%s"}
config/locales/devise.de.yml ui/de.yml text/messages.de.yaml data/de-DE/login.yml ui/labels.yml|de:⏎  %s: %s
active.de.toml site/de.toml|%s = "%s"
web/Login_de.properties web/app_zh_Hant.properties web/de.properties web/app-de.properties ui/de-DE.ini ui/de-DE.com_users.de.ini ui/de/login.ftl ui/de.lang|%s = %s
ui/messages.xlf|<trans-unit id="%s"><source>Password</source><target>%s</target></trans-unit>
Resources/Login.de.resx Strings/de-DE/Resources.resw|<data name="%s"><value>%s</value></data>
res/values/strings.xml res/values-de/login.xml res/values-pt-rBR/login.xml|<string name="%s">%s</string>
App/de.lproj/Localizable.strings|"%s" = "%s";
resources/lang/de/auth.php inc/de_DE.php inc/lang.de.php inc/german.php|<?php return ['%s' => '%s'];
src/de.ts src/i18n.js src/messages/de.js src/texts.ts src/nls/de/login.js src/login.de.tsx|export default {%s: '%s'};
app/translations.py app/strings_de.py app/texts/de.py|TEXTS = {"%s": "%s"}
data/translations.csv data/de_DE.csv|key,de⏎%s,%s
`

func loudest(t *testing.T, a *Analyser, path, text string) finding.Severity {
	file, severity := target.NewFile(path, []byte(strings.ReplaceAll(text, "⏎", "\n"))), finding.Info
	for _, draft := range a.Examine(t.Context(), file).Drafts {
		if filter, _ := Noise(file, &draft); filter == "" && draft.Severity.Rank() > severity.Rank() {
			severity = draft.Severity
		}
	}
	return severity
}

func TestTranslationsHideLabelsButNotTokens(t *testing.T) {
	a := New(check.BuiltIn())
	labels := map[string]string{
		"password": "Passwort", "smtp_password": "SMTP-Kennwort", "db_password": "Lykilord", "admin_password": "Mot de passe",
		"client_secret": "Clientgeheimnis", "secret_key": "Geheimer Schlüssel", "api_token": "Zugriffsmarke", "root_password": "Hasło",
	}
	for row := range strings.Lines(strings.TrimSpace(catalogues)) {
		paths, form, _ := strings.Cut(row, "|")
		for path := range strings.FieldsSeq(paths) {
			for key, label := range labels {
				if got := loudest(t, a, path, fmt.Sprintf(form, key, label)); got.Rank() >= finding.Medium.Rank() {
					t.Errorf("%s: the label %s is %s", path, label, got)
				}
			}
			if got := loudest(t, a, path, fmt.Sprintf(form, "password", Expand("ghp_{{crc62:{{alnum:30}}}}"))); got.Rank() < finding.High.Rank() {
				t.Errorf("%s: a token is %s", path, got)
			}
		}
	}
}

func TestSeverityFollowsThePlace(t *testing.T) {
	a := New(check.BuiltIn())
	for _, c := range []struct {
		path, text string
		want       finding.Severity
	}{
		{"app/form.js", `x = {password: "Passwort"}`, finding.Info},
		{"config/de.yml", "db_password: Sonnenblume", finding.High},
		{"src/de/shop/Db.java", `String dbPassword = "Sonnenblume";`, finding.High},
		{"src/messages/queue.py", `db_password = "sonnenblume"`, finding.High},
		{"ui/de.yml", "db_password: Sonne2blume", finding.High},
		{"messages_si.properties", "help=Sign in [ User: admin | Pass: shopmrs123A ]", finding.Info},
		{"users.xml", `<c name="password" value="{{hex:39}}"/>⏎<c name="salt"/>`, finding.Info},
		{"start.sh", "DB_PASSWORD=${DB_PASSWORD:-Shop123}", finding.Medium},
		{"start.sh", "DB_PASSWORD=Shop123", finding.High},
		{"build.sh", "export SECRET_KEY=dummy", finding.Info},
		{"db.yml.j2", "{% if db %}⏎{% else %}⏎db_password: Market12345⏎{% endif %}", finding.Medium},
		{"db.yml.j2", "{% if db %}⏎{% else %}⏎{% endif %}⏎db_password: Shop123", finding.High},
		{".github/workflows/build.yml", "DB_HOST: localhost⏎DB_PASSWORD: Shop123", finding.Medium},
		{".github/workflows/build.yml", "DB_HOST: db.shop.io⏎DB_PASSWORD: Shop123", finding.High},
		{"package.json", `{"e2e": "cypress run --env USER=admin,PASSWORD=Shop123"}`, finding.Medium},
	} {
		if got := loudest(t, a, c.path, Expand(c.text)); got != c.want {
			t.Errorf("%s: %s: got %s, want %s", c.path, c.text, got, c.want)
		}
	}
}
