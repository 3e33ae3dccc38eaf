package secrets

import (
	"slices"
	"strings"

	"secaudit/internal/check"
	"secaudit/internal/keyword"
)

// A role is what a name says about the value that it holds.
type role int

const (
	ordinary role = iota
	// transient is a name such as "csrftoken" or "sessionid": a random value is masked, but soon expires and is no finding.
	transient
	// maybeKey is a name such as "key" or "salt": only a long random value is a secret.
	maybeKey
	// accessToken is a name such as "api_key" or "client_secret".
	accessToken
	signingKey
	password
)

func (r role) detector() check.Detector {
	switch r {
	case password:
		return check.Password
	case signingKey:
		return check.SigningKey
	default:
		return check.NamedToken
	}
}

const (
	// qualifiers may follow the word that gives a name its meaning, as in SECRET_KEY_BASE.
	qualifiers = "base value val str string bytes hex b raw plain plaintext text prod production live dev staging test " +
		"default new old current primary secondary admin root hmac jwt aes rsa hs v confirmation confirm phrase"
	// describers show that a name holds something about a secret, or a secret in a safe form.
	describers = "public pub publishable site hashed hash encrypted sealed masked redacted invalid wrong incorrect missing " +
		"bad empty no is has use show hide allow enable disable require requires forgot forgotten reset change confirm " +
		"enter label msg message err error field param attr attribute prop property header column col type url path " +
		"route icon btn button title hint placeholder pattern regex min max existing event action permission"
	// lookups precede "key" or "token" in names that have nothing to do with access.
	lookups = "cache primary foreign sort partition row idempotency translation map object file gpg pgp host socket " +
		"websocket routing storage lock unique index page next continuation sync cancel csrf xsrf device project issue " +
		"search verify verification recaptcha fingerprint"
	passwordWords = "password passwd passphrase passcode passwort pwd pword"
	signingWords  = "secret signing sign signature encryption encrypt crypto crypt cipher jwt hmac aes des fernet master raw"
)

// roleOf judges a name by its last meaningful word and the words before it.
func roleOf(name string) role {
	if !all(name, isName) {
		if anyOf(name, strings.HasSuffix, "密钥") {
			return accessToken
		}
		return password // the triggers outside ASCII are otherwise all words for a password
	}
	words := wordsOf(name)
	for len(words) > 1 && keyword.OneOf(words[len(words)-1], qualifiers) {
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		return ordinary
	}
	last, before := words[len(words)-1], words[:len(words)-1]
	// What precedes the last dot is the owner, as in form.password, and says nothing about the value.
	own := wordsOf(name[strings.LastIndexByte(name, '.')+1:])
	if anyListed(describers, own[:max(len(own)-1, 0)]) {
		return ordinary
	}
	switch {
	case isPasswordWord(last, before) && name != "PWD" && name != "OLDPWD":
		return password
	case strings.HasSuffix(last, "secret"):
		if len(own) == 1 && last == "secret" || anyOf(strings.Join(words, ""), strings.Contains, "session cookie jwt sign hmac token csrf") {
			return signingKey
		}
		return accessToken
	case strings.HasSuffix(last, "key"):
		return keyRole(append(slices.Clip(before), strings.TrimSuffix(last, "key")), own)
	case strings.HasSuffix(last, "token"):
		if anyListed(lookups, before) || anyOf(last, strings.HasPrefix, "csrf xsrf") {
			return transient
		}
		if last != "token" || anyListed("api access auth secret admin bearer refresh private bot service app", before) {
			return accessToken
		}
		return maybeKey
	case anyOf(strings.Join(words, ""), strings.HasSuffix, "sessionid sessid"):
		return transient
	case keyword.OneOf(last, "auth authorization authentication credential credentials salt sk"):
		return maybeKey
	}
	return ordinary
}

func isPasswordWord(last string, before []string) bool {
	if anyOf(last, strings.HasSuffix, passwordWords) {
		return last != "nopasswd"
	}
	if owner, found := strings.CutSuffix(last, "pass"); found {
		return keyword.OneOf(owner, "db mysql pg admin user root smtp mail ftp ssh store key redis my require") ||
			owner == "" && !anyListed("by one two first second last single multi render proxy fastcgi uwsgi grpc low high must should", before)
	}
	return keyword.OneOf(last, "pw rootpw bindpw masterauth")
}

func keyRole(before, own []string) role {
	switch {
	case anyListed(lookups, before), len(own) > 1 && own[0] == "key":
		return ordinary
	case anyListed("api access client consumer", before):
		return accessToken
	case slices.Contains(before, "secret"), anyListed(signingWords, before[max(len(before)-2, 0):]):
		return signingKey
	case anyListed("subscription license account auth app application private service", before):
		return accessToken
	case before[len(before)-1] != "" && !anyListed("p priv secret", before[len(before)-1:]):
		return ordinary // monkey, hotkey
	}
	return maybeKey
}

// isLabel reports whether a value is only a spelling of its own name, as in PASSWORD = "password" or
// apiKey = "X-Api-Key". Programs hold such strings to name a field or a setting.
func isLabel(name, value string) bool {
	if holds(value, isDigit) || !all(value, func(b byte) bool { return isName(b) || among(b, " :/") }) {
		return false
	}
	nameWords, valueWords := wordsOf(name[strings.LastIndexByte(name, '.')+1:]), wordsOf(value)
	joinedName, joinedValue := strings.Join(nameWords, ""), strings.Join(valueWords, "")
	switch {
	case len(nameWords) == 0:
		return false
	case joinedName == joinedValue:
		return value != "secret"
	case nameWords[0] == "key" && joinedName == "key"+joinedValue:
		return true
	case nameWords[0] == "page" && strings.Contains(joinedValue, "pass"):
		return true
	case len(valueWords) == 1 && keyword.OneOf(value, "url jwt") && keyword.OneOf(nameWords[len(nameWords)-1], "secret key"):
		return true // which field is the secret one, or under which key its settings are kept
	case len(valueWords) < 2:
		return false
	case strings.HasSuffix(joinedName, "metakey") && !isRandom(value), nameWords[0] == "key" && strings.Contains(strings.ToLower(name), joinedValue):
		return true // the key under which a secret is stored
	case strings.HasSuffix(joinedName, "sessionkey") && len(valueWords) > 2 && slices.Contains(valueWords, nameWords[0]) && !isVocabulary(nameWords[0]):
		return true // the same, in a session
	case strings.Contains(value, ":") && !strings.Contains(value, " ") && valueWords[len(valueWords)-1] == nameWords[len(nameWords)-1]:
		return true // the path of a setting
	}
	return strings.Contains(joinedName, joinedValue) || strings.HasPrefix(value, "X-") || strings.Count(value, ".") > 1 && !isRandom(value) ||
		strings.Contains(value, ".") && strings.Contains(joinedValue, nameWords[len(nameWords)-1])
}
