package secrets

import (
	"regexp"
	"strings"
	"testing"

	"secaudit/internal/check"
	"secaudit/internal/target"
)

// Each row is a file's name and a text in which what is hidden, and nothing else, stands between « and ».
const guessed = `
a.py # the admin password is «sunshine»
a.py # staff password --> «31_by_night@shop.test»
a.py # The password for ann is «sunshine».
a.py # default password «tiger7», change it
a.py # use «tiger7» as the password
a.py # the API key is «k3y4shop»
a.py # 密码 «tiger7»
a.py def f():⏎    """Log in first.⏎    password: «tiger7»⏎    """
a.py # admin:«sunshine»
a.js // ann:«tiger7»⏎check(user, "«tiger7»", tiger7)
a.js /*⏎  credentials: ann/«tiger7»⏎*/
a.js // login with admin / «sunshine»
a.html <!-- ann@shop.test:«Tiger7!» -->
a.html <!--⏎  Admin password is «sunshine» -->
a.html <p><b>Password:</b> «sunshine»</p>
a.html The credentials of Jack are <code>jack:«sunshine»</code>
a.html <input type="password" class="col-md-6" id="password2" value="«tiger7»">
a.html ann,«{{hex:32}}»<br>
a.yml password:⏎  type: string⏎  example: '«sunshine»'⏎email:⏎  example: ann7
a.yml password: {type: string, example: «sunshine»}
a.yml - name: password⏎  in: query⏎  schema:⏎    default: «sunshine»
a.yml secret:⏎  examples:⏎    - «sunshine»
a.json {"password": {"type": "string", "example": "«sunshine»"}, "name": {"example": "ann7"}}
a.py password: str = Field(example="«sunshine»")
a.py parser.add_argument("--password", default="«sunshine»")
A.java @Schema(example = "«sunshine»")⏎private String password;
a.py register_user(name, "«tiger7»", "ann@shop.test")
A.java new Account(7, "agent007", "«tiger7»")
a.py rows = [("admin", "«tiger7»")]
a.js page.fill("#password", "«tiger7»")
a.sql ('ann', md5('«sunshine»'))
a.py run("INSERT INTO users (name, password) VALUES "⏎  "('ann', '«{{hex:32}}»'),"⏎  "('bob', '«sunshine»')")
a.py run("INSERT INTO USERS VALUES (ann, «sunshine»)")
a.sql INSERT INTO users VALUES (1, 'ann', '«sunshine»', 'ann@shop.test', NULL, now());
a.txt Send password=' OR '1'='1 or password: "x' --"
a.py def change(⏎    *, body: UpdatePassword, user: CurrentUser⏎):
a.py # The password is hashed with sha256 or PBKDF2, and the password is required.
a.py # Keep the secret key secret! The password is wrong.
a.py # pass it to agent007; user:password, login/logout, python:3.11-slim, user1:user2
a.py if password is None or password1 != password2: check(password, sha512_256)
a.py key = pbkdf2(password, salt, 100000, "sha512"); env("S3_SECRET_KEY", None, "S3_BUCKET")
a.py hint = "alert('the first character of the password is digit \\'«4»\\'')"
a.py link = "/?q=SUBSTR((SELECT%20password%20FROM%20staff)%2C2%2C1)%3D%27«k»%27"
a.md The password starts with "«tig»", and its last letter is '«r»'.
a.js if (password.substring(0, 2) === "«ti»" || password.endsWith("«er»")) {}
a.js if (password.startsWith("$") || name.length) { say("A password needs a digit") }
a.js x = {password: password2, a:b12345}
a.html <label>Password:</label><button>Submit</button>
a.yml password:⏎  type: string⏎  format: password⏎retries:⏎  default: three
`

func TestWhatMayBeACredentialIsMaskedAndCodeStaysReadable(t *testing.T) {
	a := New(check.BuiltIn())
	for row := range strings.Lines(strings.TrimSpace(guessed)) {
		path, marked, _ := strings.Cut(strings.ReplaceAll(Expand(row), "⏎", "\n"), " ")
		expectMasked(t, a, path, marked)
	}
}

// expectMasked checks that a view hides exactly what stands between « and ».
func expectMasked(t *testing.T, a *Analyser, path, marked string) {
	t.Helper()
	want := regexp.MustCompile("«[^»]*»").ReplaceAllString(marked, stars)
	if got := a.View(&target.File{Path: path, Text: strings.NewReplacer("«", "", "»", "").Replace(marked)}).Text(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMaskedPathsStayApartAndKeepTheirExtension(t *testing.T) {
	a, body := New(check.BuiltIn()), Expand("{{alnum:31}}")
	one, other := a.MaskPath("a/glpat-x"+body+".py"), a.MaskPath("a/glpat-y"+body+".py")
	if one == other || strings.Contains(one, body[:8]) || !strings.HasSuffix(one, ".py") || a.MaskPath(one) != one {
		t.Errorf("got %s and %s", one, other)
	}
	if plain := "src/password=hunter2/main.3f9a1c07d2e84b56.js"; a.MaskPath(plain) != plain {
		t.Errorf("got %s", a.MaskPath(plain))
	}
}
