package secrets

import (
	"path"
	"slices"
	"strings"

	"secaudit/internal/check"
	"secaudit/internal/finding"
	"secaudit/internal/target"
)

// A secret is a stretch of text to report and to mask. With neither a check nor a detector, it is only masked.
type secret struct {
	finding.Span
	check    *check.Check
	detector check.Detector
	// name is the variable or setting that holds it, if known.
	name     string
	evidence string
	// doubt is a reason to lower the severity by one level.
	doubt string
	// chosen marks what a person may have made up, and so may be guessed from a part or a digest.
	chosen bool
	// reference marks a value that only points to a secret, and so is not masked.
	reference bool
	// wrapped is the secret itself when the span holds it in base64.
	wrapped string
}

// generic reports whether only the surroundings suggest a secret, so that the noise filters apply.
func (s *secret) generic() bool {
	return s.detector != "" && s.detector != check.PrivateKey
}

func (s *secret) specificity() int {
	rank := slices.Index([]check.Detector{
		check.NamedToken, check.SigningKey, check.Password, check.WebToken, check.Connection, check.CredentialFile,
		"", check.PrivateKey,
	}, s.detector)
	if s.reference || s.check == nil && s.detector == "" {
		return -1
	}
	return rank
}

// A syntax says how a file writes its values.
type syntax int

const (
	freeText syntax = iota // shell, markup, logs and prose: a bare value ends at a space
	settings               // a bare value runs to the end of its line
	source                 // a value is quoted, and anything bare is an expression
)

func syntaxOf(name string) syntax {
	if isProgram(name) {
		return source
	}
	switch target.Extension(name) {
	case ".yaml", ".yml", ".properties", ".ini", ".cfg", ".cnf", ".env":
		return settings
	case ".scala", ".groovy", ".gradle", ".swift", ".dart", ".m", ".mm", ".lua", ".pl", ".pm", ".r", ".ex", ".exs", ".erl",
		".hs", ".clj", ".vb", ".fs", ".tf", ".hcl", ".jsp", ".jspf", ".svelte", ".pyi", ".proto", ".graphql", ".css", ".scss",
		".map", ".json", ".ipynb", ".stub", ".coffee", ".sol":
		return source
	}
	return freeText
}

// A search is one pass over one text.
type search struct {
	rules  *rules
	path   string
	text   string
	syntax syntax
	found  []secret
	// named, keyed and tokened are the offsets up to which names, private keys and web tokens have been read.
	// Skipping triggers before them keeps the search linear.
	named, keyed, tokened int
	// defined lists the functions with a password parameter whose calls have been read.
	defined []string
}

// A trigger is a word at which a detector takes a closer look.
type trigger struct {
	word string
	look func(s *search, start, end int)
}

func triggers() []trigger {
	list := []trigger{
		{"://", (*search).address},
		{webTokenStart, (*search).webToken},
		{"private key-", (*search).armouredKey},
		{"private key b", (*search).armouredKey},
		{"private-lines:", (*search).puttyKey},
		{`"kty"`, (*search).jsonWebKey},
		{"bearer ", (*search).bearer},
		{"basic ", (*search).basic},
		{"chpasswd", (*search).chpasswd},
		{"identified ", (*search).sqlPassword},
		{"insert into", (*search).sqlInsert},
	}
	for word := range strings.FieldsSeq("pass pw secret token key auth credential salt _sk sessionid session_id sessid 密码 密钥 口令 비밀번호 パスワード пароль") {
		list = append(list, trigger{word, (*search).assignment})
	}
	return slices.Concat(list, callTriggers(), commandTriggers(), accountTriggers())
}

// find returns the secrets of a text, sorted by start. Depth counts the layers of base64 around the text.
func (r *rules) find(name, text string, depth int) []secret {
	s := &search{rules: r, path: name, text: text, syntax: syntaxOf(name)}
	matches := r.matcher.Find(text, func(word, start int) {
		t := &r.triggers[word]
		t.look(s, start, start+len(t.word))
	})
	for _, match := range matches {
		s.token(match)
	}
	s.credentialFile(strings.ToLower(path.Base(name)))
	if depth < maxDepth {
		s.encoded(depth)
	}
	slices.SortStableFunc(s.found, func(a, b secret) int { return a.Start - b.Start })
	return s.found
}

// report records a value that its surroundings show to be a secret.
func (s *search) report(span finding.Span, detector check.Detector, name, evidence string) *secret {
	value := s.text[span.Start:span.End]
	s.found = append(s.found, secret{
		Span: span, detector: detector, name: name, evidence: evidence,
		chosen:    detector != check.NamedToken && detector != check.WebToken || !isRandom(value),
		reference: isReference(s.path, value),
	})
	return &s.found[len(s.found)-1]
}

// conceal records a value that is not worth a finding, but might be a secret all the same.
func (s *search) conceal(span finding.Span) {
	s.found = append(s.found, secret{Span: span, chosen: true})
}
