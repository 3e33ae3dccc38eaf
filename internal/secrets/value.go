package secrets

import (
	"strings"

	"secaudit/internal/keyword"
	"secaudit/internal/target"
)

// isReference reports whether a value is a variable, a template or a format that stands for a secret kept elsewhere.
func isReference(path, value string) bool {
	if value == "" {
		return false
	}
	for _, pair := range [...][2]string{{"${", "}"}, {"{{", "}}"}, {"#{", "}"}, {"$(", ")"}, {"<%", "%>"}, {"<?", "?>"}, {"%(", ")s"}, {"{%", "%}"}, {"{$", "}"}, {"%{", "}"}} {
		before, after, opened := strings.Cut(value, pair[0])
		if opened && (strings.Contains(after, pair[1]) || before == "" && (all(after, isName) || strings.HasSuffix(after, "("))) && (before == "" || oddness(before) < 0.3) {
			return true
		}
	}
	if strings.HasPrefix(value, "$(") && strings.Contains(value, " ") {
		return true // a command, cut short at a quote inside it
	}
	first, rest := value[0], value[1:]
	switch last := value[len(value)-1]; {
	case first == '$' && byteAt(rest, 0) == '$' && all(rest[1:], isWord) && len(rest) > 1:
		return !holds(rest, isLower) || strings.Contains(rest, "_") && !holds(rest, isDigit) // make and Compose double the sign of a shell's variable
	case first == '$':
		// Where "$name" is no variable, it is more likely a password with a sign for its S.
		expands := !keyword.OneOf(target.Extension(path), ".py .js .ts .java .go .cs .rb .rs .c .json .properties")
		return len(rest) == 1 || all(rest, func(b byte) bool { return isName(b) || among(b, ":>[]") }) && !isDigit(byteAt(rest, 0)) &&
			(!holds(rest, isLower) || !holds(rest, isDigit) && oddness(rest) < 0.3 && (expands || isVocabulary(rest)))
	case first == '{' && last == '}', first == '<' && last == '>', first == '[' && last == ']', first == '%' && last == '%', first == '@' && last == '@':
		return oddness(value) < 0.3
	case first == '_' && last == '_':
		return !holds(value, isLower)
	case first == '%':
		return len(rest) == 1
	case isQuote(first):
		return last == first && len(rest) > 2 && among(rest[0], " +.&")
	}
	return anyOf(value, strings.HasPrefix, "op:// vault: env: ENV[ os.environ process.env arn: secretsmanager: ssm: ref+ file: classpath:")
}

// isSealed reports whether a value is ciphertext or a digest, which a repository is meant to hold.
func isSealed(value string) bool {
	return anyOf(value, strings.HasPrefix, "ENC( ENC[ {cipher} $ANSIBLE_VAULT encrypted: sha1- sha256- sha384- sha512- sha256: h1: AQICAH") ||
		strings.HasPrefix(value, "Ag") && len(value) > 300
}

// isInjection reports whether a value is SQL that breaks out of a string, as a report or a test gives for a password.
func isInjection(value string) bool {
	lower := strings.ToLower(ahead(value, 0, nearby))
	return strings.HasPrefix(lower, " or ") || keyword.AnyIn(lower, "' or ", `" or `, "') or ", "' union ", "' --")
}

func isPasswordHash(value string) bool {
	return anyOf(value, strings.HasPrefix, "$2a$ $2b$ $2y$ $1$ $5$ $6$ $y$ $apr1$ $argon2 $pbkdf2 $P$ pbkdf2_ pbkdf2: scrypt: {SHA} {SSHA} {bcrypt}")
}

// isDigest reports whether a value could be a password's hash in hexadecimal.
func isDigest(value string) bool { return len(value) >= 32 && all(value, isHex) }

// keywords are values that switch something on, or that name a type or a validation rule.
const keywords = "true false null none nil undefined yes no on off required optional string str text hidden hashed " +
	"boolean bool number int integer object function array any auto empty deleted unknown enabled disabled include omit " +
	"same-origin encrypted nullable sometimes confirmed varchar bytes char input prompt ask error n/a compat files"

func isKeyword(value string) bool {
	head, _, _ := strings.Cut(ahead(value, 0, longestName), "|")
	// The second list marks an account that has no password, since it signs in elsewhere.
	return keyword.OneOf(strings.ToLower(head), keywords) || keyword.OneOf(value, "LDAP OIDC SAML SSO OAUTH")
}

// isVersion reports whether a value starts like 1.2.3 or >=1.2, as it does after a package called some-token.
func isVersion(value string) bool {
	value = strings.TrimLeft(strings.TrimPrefix(value, "npm:"), "^~<>=. v")
	dot := skip(value, 0, 4, isDigit)
	return dot > 0 && keyword.OneOf(value[dot:], ".x .* .x.x") ||
		dot > 0 && byteAt(value, dot) == '.' && isDigit(byteAt(value, dot+1)) && !isAlnum(byteAt(value, skip(value, dot+1, 4, isDigit)))
}

// isSyntax reports whether a value belongs to the program's own vocabulary: a keyword, a version, a path, an address or a selector.
func isSyntax(value string) bool {
	lower := strings.ToLower(ahead(value, 0, nearby))
	switch {
	case !holds(value, isAlnum) && len(value) < 8, isKeyword(value), isVersion(value), strings.Contains(value, "://"):
		return true
	case anyOf(lower, strings.HasPrefix, "data: ssh-rsa ssh-ed25519 pk_live_ pk_test_ phc_ -----begin"):
		return true
	case isRandom(value) && strings.Count(value, "/") < 3 && !strings.HasSuffix(lower, ".pem"):
		return false
	}
	return strings.HasSuffix(value, "/") && !holds(value, isDigit) ||
		anyOf(lower, strings.HasPrefix, `/ ./ ../ ~/ c:\ -- ^ (? input[ [[`) && oddness(value) < 0.4 ||
		among(value[0], "#.") && all(value[1:], isName) && !holds(value, isDigit) ||
		anyOf(lower, strings.HasSuffix, ".html .php .js .json .txt .pem .key .crt .xml .yml .yaml .png .svg .jks .p12 .class () ::class")
}

// isPlaceholder reports whether a value asks to be replaced, or has been blanked out.
func isPlaceholder(value string) bool {
	lower := strings.ToLower(value)
	if anyOf(lower, strings.Contains, "example placeholder redacted xxxxx **** ... … changeme change_me change-me changethis change_this change-this replaceme *masked* "+
		"not-a-real not_a_real not-real not_real do-not-use do_not_use") || len(value) < leastRepeat && !all(value, isAlnum) {
		return true
	}
	return strings.HasSuffix(lower, "-xxxx") || strings.Contains(lower, "-xxxx-") || !isRandom(value) && (anyOf(lower, strings.HasPrefix, "your < [") || strings.Trim(lower, "x*") == "" ||
		anyListed("your here dummy fake sample mock todo tbd fixme unchanged insert replace foo bar foobar xyz unused unset", wordsOf(value)))
}

// isProse reports whether a value reads as a label or a sentence. A few plain words may well be a passphrase.
func isProse(value string) bool {
	if !strings.Contains(strings.TrimSpace(value), " ") {
		word, ended := strings.CutSuffix(value, ".")
		return isForeignWord(value) || ended && all(word, isLetter) && !isRandom(word)
	}
	return oddness(value) < 0.3 && (!isLower(value[0]) && !holds(value, isDigit) || among(value[len(value)-1], ".:?") ||
		anyListed("the a an is are to of for be not must and or in with password secret key token", wordsOf(value)))
}

func isForeignWord(value string) bool {
	return !holds(value, isDigit) && holds(value, func(b byte) bool { return b >= 0x80 }) || strings.HasPrefix(value, `\u`)
}

// isVariableName reports whether a value is the name of a variable that holds a secret, such as CLUSTER_API_SECRET.
func isVariableName(value string) bool {
	return all(value, isWord) && !holds(value, isLower) && strings.Count(value, "_") > 1 && anyOf(value, strings.HasSuffix, "_SECRET _KEY _TOKEN _PASSWORD")
}

// isPhrase reports whether a value is several plain words joined like an identifier, one of them a word for a secret.
func isPhrase(value string) bool {
	words := wordsOf(value)
	return len(words) > 1 && !holds(value, isDigit) && all(value, isName) &&
		anyListed(passwordWords+" key token", words) && !anyListed("super secret admin root", words)
}

// isTokenAmongWords reports whether a value is generated even by the standard of a translation, whose words are odd to
// English and may hold an acronym with a digit.
func isTokenAmongWords(value string) bool {
	return isRandom(value) && (len(value) >= 16 || !strings.Contains(value, "123")) && all(value, isPrintable) && !strings.Contains(value, ":") &&
		oddness(value) > 0.4 && (holds(value, isDigit) || len(value) >= 20 && all(value, isAlnum))
}

// isOpaque reports whether a value is one long encoded word rather than a path, an expression or a dotted name.
func isOpaque(value string) bool {
	separators := 0
	for i := range len(value) {
		if among(value[i], "-_./:") {
			separators++
		} else if !isAlnum(value[i]) && !among(value[i], "+=~%!@#$^&*|") {
			return false
		}
	}
	return separators*7 <= len(value) && holds(value, isLetter) && !strings.HasPrefix(value, "0x")
}

func isCapitalised(value string) bool {
	return isUpper(byteAt(value, 0)) && !holds(value, isDigit) && isLower(byteAt(value, 1))
}

func isUUID(value string) bool {
	return len(value) == 36 && strings.Count(value, "-") == 4 && all(value, func(b byte) bool { return isHex(b) || b == '-' })
}
