package secrets

import (
	"encoding/csv"
	"slices"
	"strings"

	"secaudit/internal/check"
	"secaudit/internal/finding"
	"secaudit/internal/keyword"
	"secaudit/internal/target"
)

// credentialFile reads the files whose purpose is to hold credentials, and which give them no telling name.
func (s *search) credentialFile(name string) {
	switch strings.TrimLeft(name, "._") {
	case "netrc", "authinfo":
		s.netrc()
	case "pgpass", "pgpass.conf":
		s.fields(4, true)
	case "htpasswd", "shadow", "passwd-s3fs":
		s.fields(1, false)
	case "htdigest":
		s.fields(2, false)
	case "master.key", "vault-token", "vault_pass", "vault_pass.txt", "vault-password", "vault_password", "erlang.cookie":
		s.fields(0, true)
	case "npmrc", "yarnrc", "yarnrc.yml", "pypirc", "s3cfg", "boto", "my.cnf", "git-credentials", "terraformrc":
		for i := range s.found {
			if s.found[i].generic() {
				s.found[i].detector, s.found[i].doubt = check.CredentialFile, ""
			}
		}
	case "config.json", "dockercfg", "dockerconfigjson", "auth.json":
		s.registryLogins()
	default:
		if keyword.OneOf(target.Extension(name), ".csv .tsv") {
			s.table()
		}
	}
}

func (s *search) stored(span finding.Span) {
	s.positional(span, check.CredentialFile, "The file is one in which a tool keeps its credentials.")
}

func (s *search) netrc() {
	for at, previous := 0, ""; at < len(s.text); {
		at = skip(s.text, at, len(s.text), isSpace)
		word := finding.Span{Start: at, End: skip(s.text, at, len(s.text), func(b byte) bool { return !isSpace(b) })}
		at = word.End
		if content, after, ok := quoted(s.text, word.Start); ok {
			word, at = content, after
		}
		if previous == "password" {
			s.stored(word)
		}
		previous = s.text[word.Start:word.End]
	}
}

// fields reports one field of each line of a file whose fields are separated by colons.
func (s *search) fields(index int, toEnd bool) {
	at := 0
	for line := range strings.Lines(s.text) {
		start := at
		at += len(line)
		fields := strings.SplitN(strings.TrimRight(line, " \t\n"), ":", index+1)
		if len(fields) <= index || strings.HasPrefix(line, "#") {
			continue
		}
		value := fields[index]
		start += len(strings.Join(fields, ":")) - len(value)
		if !toEnd {
			value, _, _ = strings.Cut(value, ":")
		}
		if span := (finding.Span{Start: start, End: start + len(value)}); isPasswordHash(value) {
			s.report(span, check.CredentialFile, "", "The file holds password hashes, which can be cracked offline.")
		} else {
			s.stored(span)
		}
	}
}

// registryLogins reads the "auth" members of a container registry's settings.
func (s *search) registryLogins() {
	at := 0
	for part := range strings.SplitAfterSeq(s.text, `"auth"`) {
		at += len(part)
		if span, ok := s.userAndPassword(skip(s.text, at, 8, func(b byte) bool { return among(b, ": \"") })); ok {
			s.stored(span)
		}
	}
}

// headerRows is how far down a table's header may stand, under a title or notes.
const headerRows = 6

// table reads the password column of a CSV file, such as a browser or a cloud console exports.
func (s *search) table() {
	reader := csv.NewReader(strings.NewReader(s.text))
	reader.FieldsPerRecord, reader.LazyQuotes = -1, true
	head := ahead(s.text, 0, longestValue)
	reader.Comma = slices.MaxFunc([]rune{',', ';', '\t'}, func(a, b rune) int {
		return strings.Count(head, string(a)) - strings.Count(head, string(b))
	})
	column := -1
	for row := 0; row < headerRows && column < 0; row++ {
		header, _ := reader.Read()
		column = slices.IndexFunc(header, func(title string) bool {
			title = strings.ReplaceAll(strings.TrimSpace(title), " ", "_")
			return all(title, isName) && !holds(title, isDigit) && (roleOf(title) == password || strings.EqualFold(title, "secret_access_key"))
		})
		// Below the first row, two fields are more likely a setting and its value than a header.
		if row > 0 && len(header) < 3 {
			column = -1
		}
	}
	if column < 0 || isTranslation(s.path) {
		return
	}
	file := target.File{Text: s.text}
	for record, err := reader.Read(); err == nil; record, err = reader.Read() {
		if column < len(record) {
			line, offset := reader.FieldPos(column)
			start := min(file.Lines(line, line).Start+offset-1, len(s.text))
			span := finding.Span{Start: start, End: min(start+len(record[column]), len(s.text))}
			if byteAt(s.text, start) == '"' {
				span.Start, span.End = start+1, min(start+1+len(record[column])+strings.Count(record[column], `"`), len(s.text))
			}
			s.positional(span, check.Password, "The value stands in a table's password column.")
		}
	}
}
