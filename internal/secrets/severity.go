package secrets

import (
	"path"
	"strings"

	"secaudit/internal/check"
	"secaudit/internal/finding"
	"secaudit/internal/keyword"
	"secaudit/internal/target"
)

// lower gives a secret the severity that its place calls for, if that is below its check's.
func (s *secret) lower(draft *finding.Draft, file *target.File) {
	to := func(severity finding.Severity, reason string) {
		if severity.Rank() < draft.Severity.Rank() {
			draft.Severity, draft.Evidence = severity, append(draft.Evidence, reason)
		}
	}
	generated := isRandom(file.Text[s.Start:s.End]) && !isWordAndCount(file.Text[s.Start:s.End])
	switch {
	case isPublicByDesign(draft.ID, file, s.Start):
		to(finding.Medium, "Used in this way it is public by design, and guarded only by the limits set on it: severity lowered.")
	case s.detector == check.PrivateKey && (target.IsTest(file.Path) || target.IsIllustration(file.Path)):
		to(finding.Low, "Keys among tests and examples are mostly made for them: severity lowered.")
	case s.detector == check.PrivateKey && anyListed("dev development localhost snakeoil", wordsOf(path.Base(file.Path))):
		to(finding.Medium, "Its file is named as a key for development: severity lowered.")
	case s.detector == check.PrivateKey && isEndToEnd(file.Path):
		to(finding.Medium, "Its file is named as one for end-to-end tests: severity lowered.")
	case draft.ID == laravelCheck && (target.IsTest(file.Path) || target.IsIllustration(file.Path) || target.IsDevelopment(file.Path) || isTooling(file.Path, true)):
		to(finding.Medium, "No provider issues such a key, and among tests, examples and development settings it is mostly made for them: severity lowered.")
	case (draft.Generic || s.detector == check.PrivateKey) && isSample(file, s.Start):
		to(finding.Medium, "It stands in an example in an API's description: severity lowered.")
	case draft.Generic && !generated && runsOwnServices(file):
		to(finding.Low, "The pipeline starts its own services, which such a plain value mostly opens: severity lowered.")
	case s.detector == check.SigningKey && runsOwnServices(file):
		to(finding.Medium, "The pipeline starts its own services, so the key mostly serves a program under test: severity lowered.")
	case !generated && s.isLocalDefault(file):
		to(finding.Medium, "It is a plain value for development or for a service on the same machine, so it is weak rather than leaked: severity lowered.")
	case !generated && s.isStockDefault(file):
		to(finding.Medium, "It is a default that each installation is meant to replace, so it is weak rather than leaked: severity lowered.")
	case draft.Generic && (s.detector != check.Connection || !isRemote(lineAfter(file.Text, s.End))) && isTooling(file.Path, generated):
		to(finding.Medium, "It stands in a developer's tool or in seed data, which mostly opens a local set-up: severity lowered.")
	case s.detector == check.SigningKey && !generated && (target.IsDevelopment(file.Path) || isCompared(file, s.Start)):
		to(finding.Medium, "It is a plain key for development, or one that the program only tests for: severity lowered.")
	case s.detector == check.SigningKey && !generated && anyOf(strings.ToLower(lineBefore(file.Text, s.Start)), strings.Contains, "s3_ s3. aws_ minio stripe"):
		to(finding.Medium, "That service issues generated keys, so a plain one is a stand-in or opens a local copy: severity lowered.")
	case s.detector == check.Password && isInDecoy(file, s.Start):
		to(finding.Medium, "The function around it is named as a decoy, such as one that evens out the time of a login: severity lowered.")
	case s.detector == check.Password && !generated && s.isBareWord(file):
		to(finding.Medium, "It is not generated, and nothing beside it says what it opens: severity lowered.")
	case s.doubt != "":
		to(finding.Severities()[max(draft.Severity.Rank()-1, 0)], s.doubt)
	}
}

// isLocalDefault reports whether a password opens a container started beside it, a service at a local address, or a
// set-up for development. A script may as well reach a real server, so there the password must be plain words.
func (s *secret) isLocalDefault(file *target.File) bool {
	if s.detector != check.Password && s.detector != check.Connection || anyListed("prod production live", wordsOf(file.Path)) {
		return false
	}
	value := file.Text[s.Start:s.End]
	before, after := lineBefore(file.Text, s.Start), lineAfter(file.Text, s.End)
	plain := isPlainWords(value) || keyword.OneOf(strings.ToLower(strings.TrimRight(value, digits)), "test dev demo")
	switch {
	case anyOf(after, strings.HasPrefix, "@localhost @127.0.0.1"), strings.Contains(after, "-h 127.0.0.1"):
		return plain
	case s.detector == check.Connection && isRemote(after):
		return false
	case target.IsDevelopment(file.Path), target.InFolder(file.Path, "dev develop development"), keyword.AnyIn(before, "docker run ", "cypress "):
		return true
	case isPipeline(file.Path) && anyOf(ahead(file.Text, max(s.Start-2*nearby, 0), 3*nearby), strings.Contains, "localhost 127.0.0.1"):
		return true
	}
	return (plain || isComment(before)) && isContainerSetUp(file) || plain && (strings.HasPrefix(strings.TrimSpace(before), "-e ") || isTaskScript(file.Path))
}

// isRemote reports whether what follows the password of an address names a host with a domain.
func isRemote(afterPassword string) bool {
	return strings.Contains(afterPassword[:skip(afterPassword, 1, nearby, isName)], ".")
}

// isStockDefault reports whether a password is one that a variable overrides, or a stock one in a file of settings.
// In a program such a password is an account that ships with it, and stays as it is.
func (s *secret) isStockDefault(file *target.File) bool {
	if s.detector != check.Password || anyListed("prod production live", wordsOf(file.Path)) {
		return false
	}
	value := file.Text[s.Start:s.End]
	before := lineBefore(file.Text, s.Start)
	if strings.Contains(before, "user="+value+" ") && !strings.Contains(before+lineAfter(file.Text, s.End), "host=") {
		return true // a database on the same machine, whose account has its own name for a password
	}
	if keyword.OneOf(value, "test demo passwd pwd") || isTemplatesFallback(file, s.Start) {
		return true
	}
	if isProgram(file.Path) {
		return isFallback(before) || isSettingsField(file, before)
	}
	if strings.Contains(before, "'"+value+"'@") {
		return true // SQL that gives an account its own name for a password
	}
	return anyListed("password pass pwd secret secretpassword root admin guest test demo postgres mysql changeit", wordsOf(value)) && !holds(value, isDigit) ||
		strings.LastIndex(before, "${") > strings.LastIndexByte(before, '}')
}

// accountWords say what a password opens.
const accountWords = "default initial admin root master hash user username login host connect connection db database datasource sql " +
	"mysql postgres mongo smtp mail email ftp ssh ldap redis"

// isSample reports whether a value in an API's description stands under the key of an example, or in the JSON that a
// program quotes for such a description.
func isSample(file *target.File, at int) bool {
	const reach = 3000
	if target.LanguageOf(file.Path) != "" {
		return strings.HasSuffix(file.Text[:at], `\"`) && strings.Contains(ahead(file.Text, 0, longestKey), "```json")
	}
	above := file.Text[max(at-reach, 0):at]
	return keyword.OneOf(target.Extension(file.Path), ".json .yaml .yml") && anyOf(above, strings.Contains, `"example": "examples": example: examples:`) &&
		anyOf(ahead(file.Text, 0, longestKey), strings.Contains, "operationId openapi swagger")
}

// isBareWord reports whether a password is as likely a label, a name or a dummy: it is very short or not compared with anything,
// and nothing names an account or a service on its line or, if it has a digit, in the lines above.
func (s *secret) isBareWord(file *target.File) bool {
	value, before := file.Text[s.Start:s.End], lineBefore(file.Text, s.Start)
	if anyListed("prod production live", wordsOf(file.Path)) {
		return false
	} else if isCompared(file, s.Start) {
		return len(value) <= 3 && all(value, isLetter) // what a form sends in place of a password that it does not show
	}
	if isComment(before) || isRegular(value) {
		return true
	}
	if holds(value, isDigit) {
		before = file.Text[max(s.Start-nearby, 0):s.Start]
	}
	return !anyListed(accountWords, wordsOf(before))
}

func isCompared(file *target.File, at int) bool {
	return anyOf(strings.TrimRight(lineBefore(file.Text, at), `"' `), strings.HasSuffix, "== != equals(")
}

// isFallback reports whether the code before a literal reads a setting, for which the literal stands in.
func isFallback(before string) bool {
	before = strings.TrimRight(before, `"' `)
	return anyOf(before, strings.HasSuffix, "?? ?: ||") || strings.HasSuffix(before, ",") && anyOf(strings.ToLower(before), strings.Contains, "env( environ.get(")
}

// isTemplatesFallback reports whether an offset lies in the branch that a template takes when a variable is not set.
func isTemplatesFallback(file *target.File, at int) bool {
	above := file.Text[max(at-commentReach, 0):at]
	tag := strings.LastIndex(above, "{%")
	return tag >= 0 && strings.HasPrefix(strings.TrimLeft(above[tag:], "{%- "), "else")
}

// isSettingsField reports whether the code before a literal declares a field that Pydantic fills from the environment.
func isSettingsField(file *target.File, before string) bool {
	return strings.HasSuffix(strings.TrimRight(before, `"' `), ": str =") && strings.Contains(ahead(file.Text, 0, longestValue), "BaseSettings")
}

// isInDecoy reports whether the function that starts just above an offset is named as a fake.
func isInDecoy(file *target.File, at int) bool {
	above := file.Text[max(at-2*nearby, 0):at]
	start := max(strings.LastIndex(above, "def "), strings.LastIndex(above, "func "), strings.LastIndex(above, "function "))
	return start >= 0 && anyListed("fake dummy decoy", wordsOf(lineAfter(above, start)))
}

// isTooling reports whether a file serves a project's developers. A script may hold a real key, so a generated value
// needs a name that speaks of tests or seeds.
func isTooling(name string, generated bool) bool {
	words := wordsOf(name)
	if anyListed("prod production live deploy workflows", words) || target.IsTest(name) {
		return false // a test's secrets are dropped later, unless the team says that the path is not one
	}
	if strings.Contains(name, "-ci.") {
		return false // a pipeline holds real privileges
	}
	return anyListed("test tests testing vagrant seed seeds seeder seeders dredd storybook cypress pytest ci fixtures magefile dummy devtools runtests quicktest", words) ||
		isEndToEnd(name) || strings.HasSuffix(path.Dir(name), "tests") || strings.Contains(name, "database/factories/") || !generated && keyword.OneOf(target.Extension(name), ".bru .http .rest") ||
		!generated && target.InFolder(name, "tools tool extra contrib hack .vscode .idea")
}

func isEndToEnd(name string) bool { return anyOf("/"+name, strings.Contains, "/e2e .e2e -e2e _e2e") }

// isWordAndCount reports whether a value is letters and then 123, 1234 or so on, as people make passwords up.
func isWordAndCount(value string) bool {
	word := strings.TrimRight(value, digits)
	return len(value)-len(word) >= 3 && strings.HasPrefix("1234567890", value[len(word):]) && all(word, isLetter)
}

func isPlainWords(value string) bool { return all(value, isName) && !holds(value, isDigit) }

// isContainerSetUp reports whether a file is a Compose file, under any name, or is kept with a project's containers.
func isContainerSetUp(file *target.File) bool {
	return target.InFolder(file.Path, "docker .docker") || target.LanguageOf(file.Path) == "" &&
		(strings.Contains(strings.ToLower(file.Path), "compose") || strings.Contains("\n"+ahead(file.Text, 0, longestValue), "\nservices:\n") && anyOf(file.Text, strings.Contains, "image: environment:"))
}

// isTaskScript reports whether a file holds the commands that a project's developers run.
func isTaskScript(name string) bool {
	return target.InFolder(name, "scripts script hack") || keyword.OneOf(strings.ToLower(path.Base(name)), "makefile justfile taskfile.yml taskfile.yaml package.json")
}

// runsOwnServices reports whether a file is a CI pipeline with service containers, which live as long as one job.
func runsOwnServices(file *target.File) bool {
	return isPipeline(file.Path) && strings.Contains(ahead(file.Text, 0, longestKey), "services:")
}

func isPipeline(name string) bool {
	return anyOf(name, strings.Contains, ".github/workflows/ .gitea/workflows/ .forgejo/workflows/ .gitlab-ci. .travis. .drone. .woodpecker "+
		"bitbucket-pipelines. azure-pipelines.")
}
