package secrets

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"secaudit/internal/check"
	"secaudit/internal/finding"
	"secaudit/internal/target"
)

// signals lists a text's findings that are not noise, as "ID value".
func signals(t *testing.T, a *Analyser, path, text string) (found []string) {
	file := target.NewFile(path, []byte(text))
	for _, draft := range a.Examine(t.Context(), file).Drafts {
		if filter, _ := Noise(file, &draft); filter == "" {
			found = append(found, draft.ID+" "+file.Text[draft.Span.Start:draft.Span.End])
		}
	}
	return found
}

func TestEveryCheckFiresOnItsExampleAndNotOnItsNearMiss(t *testing.T) {
	set := check.BuiltIn()
	a := New(set)
	if len(a.Checks()) < 120 || len(set.Broken()) > 0 {
		t.Fatalf("%d checks; broken: %v", len(a.Checks()), set.Broken())
	}
	for _, c := range a.Checks() {
		fires := func(example string) bool {
			found := signals(t, a, cmp.Or(c.Examples.File, "notes.txt"), Expand(example))
			return slices.ContainsFunc(found, func(s string) bool { return strings.HasPrefix(s, c.ID+" ") })
		}
		if len(c.Examples.Fires) == 0 || !fires(c.Examples.Fires[0]) || fires(c.Examples.Quiet[0]) {
			t.Errorf("%s fails its examples", c.ID)
		}
	}
}

// Each row is a file's name, a check and a text in which the secret stands between « and ».
const reported = `
app.py SIGNING-KEY app.secret_key = '«correct horse Staple»'
app.py SIGNING-KEY app.config['SECRET_KEY'] = '«dev»'
app.py SIGNING-KEY SECRET_KEY = '«please-put-your-key-here»'
app.py SIGNING-KEY SECRET_KEY = os.environ.get("APP_KEY", "«fallback»")
app.py SIGNING-KEY jwt.encode({"a": 1, "b": 2}, "«tiger»", algorithm="HS256")
app.py PASSWORD connect(host="db.example.com", password="«hunter2»")
app.py PASSWORD if request.form['password'] == '«opensesame»':
app.py PASSWORD if '«opensesame»' == password:
app.py PASSWORD db_pass: str = "«hunter2»"
app.py PASSWORD x = os.getenv("DB_PASSWORD", "«hunter2»")
app.py PASSWORD get(url, auth=("shop", "«hunter2»"))
app.py PASSWORD dsn = "host=db password=«hunter2» user=shop"
app.py GENERIC api_key = "«{{letters:32}}»"
app.py PASSWORD password = "«$uperSonic»"
app.py PASSWORD connect()  # password: «hunter2»
a.txt PASSWORD The password is «hunter2».
app.js SIGNING-KEY session({secret: '«purple monkey»'})
app.js SIGNING-KEY const s = process.env.JWT_SECRET || '«shhhh»'
app.js GENERIC headers: {Authorization: 'Bearer «{{alnum:30}}»'}
app.js PASSWORD headers: {Authorization: 'Basic «{{encode:shop:hunter2}}»'}
app.go SIGNING-KEY var jwtKey = []byte("«my_secret»")
app.go PASSWORD const dbPassword string = "«hunter2»"
App.java PASSWORD source.setPassword("«hunter2»");
App.java PASSWORD if (password.equals("«hunter2»")) {
App.java PASSWORD if ("«hunter2»".equals(password)) {
App.java PASSWORD DriverManager.getConnection(url, "shop", "«hunter2»");
App.cs PASSWORD var c = "Server=db;Password=«hunter2»;User Id=sa";
app.php PASSWORD define('DB_PASSWORD', '«hunter2»');
app.php PASSWORD ['password' => '«hunter2»']
app.c PASSWORD #define ADMIN_PASSWORD "«hunter2»"
a.json PASSWORD {"log": "{\"password\": \"«hunter2»\"}"}
a.xml PASSWORD <server><password>«hunter2»</password></server>
a.xml PASSWORD <property name="db.password" value="«hunter2»"/>
a.xml PASSWORD <entry key="db.password">«hunter2»</entry>
shop_db.properties PASSWORD password=«sunshine»
a.properties PASSWORD spring.datasource.password=«root»
a.properties PASSWORD db.password=${DB_PASSWORD:«hunter2»}
a.yaml PASSWORD - name: DB_PASSWORD⏎  value: «hunter2»
a.yaml PASSWORD password: |⏎  «hunter2»
a.yaml PASSWORD password: «hun;ter=2» # for the shop
a.yaml PASSWORD 密码: «hunter2»
.env PASSWORD POSTGRES_PASSWORD=«postgres»
Dockerfile PASSWORD ENV DB_PASSWORD «hunter2»
Dockerfile PASSWORD RUN echo "root:«hunter2»" | chpasswd
a.properties PASSWORD db.password=${P:«hunter2»}
a.yaml PASSWORD DB_PASSWORD: ${DB_PASSWORD:-«hunter2»}
a.tf SIGNING-KEY raw_key = "«{{alnum:14}}»"
a.tf SIGNING-KEY disk_encryption_key_raw = "«{{alnum:14}}»"
redis.conf PASSWORD requirepass «hunter2»
a.sql PASSWORD CREATE USER shop IDENTIFIED BY '«hunter2»';
a.sql PASSWORD CREATE ROLE shop WITH PASSWORD '«hunter2»';
a.sql PASSWORD ALTER USER shop IDENTIFIED BY «hunter2»;
a.sql PASSWORD INSERT INTO users (name, password) VALUES ('a,b', '«hunter2»');
a.sh PASSWORD tool --password «hunter2» --verbose
a.sh PASSWORD mysql -u root -p«hunter2» shop
a.sh PASSWORD curl -u shop:«hunter2» https://shop.internal
a.csv PASSWORD name,password⏎shop,«hunter2»
a.csv PASSWORD Accounts⏎name;password;note⏎shop;«hunter2»;a
a.txt CONNECTION redis://:«hun@ter2»@cache.example.com:6379
a.py PASSWORD User.objects.create_superuser("admin", "a@shop.test", "«admin123»")
a.py PASSWORD User(password_hash=generate_password_hash("«admin123»"))
a.py PASSWORD ADMIN_PAGE_PASSWORD = "«hunter»"
a.yaml PASSWORD env: [{name: DB_PASSWORD, value: «hunter2»}, {name: A, value: b}]
nginx.conf GENERIC proxy_set_header X-Api-Key «{{alnum:24}}»;
config.xml GENERIC <preference name="x"/><preference name="API_KEY" value="«{{alnum:30}}»"/>
locales/de.json GENERIC "apiKey": "«{{alnum:32}}»"
App.java PASSWORD String body = "{\"password\": \"«hunter2»\"}";
a.py SIGNING-KEY SECRET_SESSION_KEY = "«purple-monkey-dishwasher»"
a.txt SLACK «xwfp-{{digits:12}}-{{digits:13}}-{{hex:32}}»
a.txt SLACK-WEBHOOK https://hooks.slack-gov.com/triggers/E{{upper:9}}/{{digits:13}}/«{{hex:32}}»
a.txt GOOGLE-API «AQ.Ab{{alnum:48}}»
a.sql PASSWORD grant all on shop.* to shop identified by '«hunter2»';
a.txt GITHUB x\n«ghp_{{crc62:{{alnum:30}}}}»
a.txt GITHUB sample = "«ghp_{{alnum:36}}»"
a.json PRIVATE-KEY {"k": "-----BEGIN PRIVATE KEY-----\n«{{base64:64}}\n{{base64:10}}==»\n-----END PRIVATE KEY-----"}
a.json PRIVATE-KEY {"kty": "EC", "d": "«{{alnum:43}}»"}
a.ppk PRIVATE-KEY Private-Lines: 1⏎«{{base64:48}}»⏎Private-MAC: 00
.pgpass CREDENTIAL-FILE db:5432:shop:shop:«hun:ter2»
.htpasswd CREDENTIAL-FILE shop:«$apr1${{alnum:8}}${{alnum:22}}»
.npmrc CREDENTIAL-FILE //registry.internal/:_authToken=«{{hex:32}}»
config.json CREDENTIAL-FILE {"auths": {"r": {"auth": "«{{encode:shop:hunter2}}»"}}}
`

func TestSecretsAreFoundAndMasked(t *testing.T) {
	a := New(check.BuiltIn())
	for row := range strings.Lines(strings.TrimSpace(reported)) {
		fields := strings.SplitN(strings.ReplaceAll(Expand(row), "⏎", "\n"), " ", 3)
		before, rest, _ := strings.Cut(fields[2], "«")
		value, after, _ := strings.Cut(rest, "»")
		text := before + value + after
		for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
			if got := signals(t, a, fields[0], saved); !slices.Equal(got, []string{"SEC-" + fields[1] + " " + value}) {
				t.Errorf("%q: got %q", saved, got)
			}
		}
		if masked := a.View(&target.File{Path: fields[0], Text: text}).Text(); strings.Contains(masked, value) {
			t.Errorf("not masked: %s", masked)
		}
	}
}

const silent = `
app.js {key: 'Ctrl+Shift+P'}
app.js if (password === '(unchanged)') {
Shop_de.properties login.password=Passwort
Shop_pt_BR.properties login.password=Senha
a.py "host": "mail_settings",⏎"password": "mail_settings",⏎"port": "mail_settings",
values.yaml ## Example:⏎## oidc:⏎##   id: shop⏎##   clientSecret: {{alnum:30}}
a.txt smtp://ann:pass@mail.shop.test?to=bob@shop.test
a.json "secretKey": "this_is_not_real"
a.py schema = {"secret": "url"}
public/intl/messages/de-DE.json "password": "Passwort",
i18n/nl.json "OIDCClientSecret": "Clientgeheim",
countries.json "PW": "Palau", "PW-004": "Airai"
package-lock.json "pgpass": "1.x"
yarn.lock pgpass: "npm:1.x"⏎"@types/jsonwebtoken": "npm:^9.0.2"
.github/workflows/tests.yml db_password: root
a.php $db->exec("INSERT INTO users (name, password) VALUES ('admin', '".digest('x')."')");
a.php const SECRET_META_KEY = '_totp_key'; $PAGE_CHANGEPASSWORD = 'changepasswd'; $a['password'] = '**masked**';
a.js secretBean.key = "secretBean"; x = {DB_PASSWORD: 'database:password'}
a.py >>> get(address, auth=("ada", "hunter2"))
a.properties %dev.db.password=hunter2
.env DB_PASSWORD=changethis
a.yaml {jsonwebtoken: "..4.2.2"}
locale/de.json "client-key": "LwM2M-Client-Schlüssel", "secret-key": "LwM2M-clientsleutel", "series-key": "Tijdreeks-sleutel"
a.env KAFKA_PASSWORD=CLUSTER_API_SECRET
a.php const SETUP_SECRET_SESSION_KEY = 'mfa-setup-backup-codes';
a.go tmplUserSettingsPassword = "user/settings/password"
a.ts this.secret = ` + "`ol_whs_${randomString(32)}`" + `;
Makefile echo "INSERT INTO users (name, password) VALUES ('admin', '$$password_hash');"
a.js words("WITH AS IDENTIFIED CONSTRAINED BY PRESENT BEGIN")
A.java about = "Replies to the call identified by 'requestId' parameter."
a.php $pass = Request::paramString('http_login2');
ci.yml SECRET_KEY: "ci-not-a-real-secret"
a.sh echo "refs: password=@e?, submit=@e?"
a.txt AccountName=devstoreaccount1;AccountKey={{base64:86}}==
nsswitch.conf passwd: compat
a.xml <Description><![CDATA[fail=0⏎pass=1]]></Description>
a.ts enum Brand { NordPass = "{{hex:8}}-{{hex:4}}-{{hex:4}}-{{hex:4}}-{{hex:12}}" }
a.go if settings.SecretKey == "CHANGE-ME-OR-FAIL" {
a.py if user.password == "LDAP":
a.py def load():⏎    """Set it so:⏎    export SHOP_SECRET_KEY="your-secret-key"⏎    """
a.yml key_file: ${PEM_KEY:lwm2mserver_key.pem}
a.html.twig <pre><code>client_secret={{lower:50}}</code></pre>
A.java @Operation(description = "Send " +⏎  "{\"password\": \"{{lower:20}}\"}")
shop/test.py class Base(TestCase):⏎    ann.set_password("tiger7")
app.js {key: 'userProfileSettingsPanel2'}
app.js type = shown ? 'password' : 'text'
app.js if (typeof password === 'string') {
app.js const PASSWORD = "password"
app.js apiKey: "X-Api-Key"
app.py query = "password='" + password + "'"
app.py query = "password=" + password + "&user=" + user
app.py query = "password='%s'" % password
app.py word = input("Enter password: ") or input("Again: ")
app.py password = request.form["password"]
app.py password_label = "Kennwort"
app.py password = "hunter2"  # dummy value
app.py password = "<your password>"
app.py hmac.new(pepper.encode('utf-8'), text)
app.py word = form.get("password", "absent")
app.php 'password' => env('DB_PASSWORD'),⏎'port' => 5432,
App.java String CIPHER_KEY = "org.shop.request.cipher";
a.xml <!--⏎<user password="hunter2"/> -->
a.txt users.filter(password=password):
app.php 'password' => 'required|min:8',
app.php 'password' => 'The password is incorrect.',
locales/de.json "password": "Passwort",
lang/aa/auth.php 'password' => 'crwdns6846:0crwdne6846:0',
Item.vue <Dialog :secret="secret" />
help.js 'DLG_LOGIN_PASSWORD':'text/sdatabase/password.html#bm_id7426984',
urls.py "http://us:pa@ex.co:42/"
start.sh DB_PASSWORD="$(read_secret "${FILE}")"
i18n/ResourceBundle_sv.properties login.password=L\u00F6senord
a.json {"password": "密码"}
package.json {"jsonwebtoken": ">=10.2.11", "cookie-secret": "1.0.0-beta"}
a.json {"integrity": "sha512-{{base64:86}}==", "key": "sha256-{{base64:43}}="}
a.yaml password: ENC[AES256_GCM,data:{{base64:40}}]
a.yaml password: Ag{{base64:400}}
a.yaml password: ${{ secrets.DB_PASSWORD }}
a.yaml password:⏎  type: string
a.yaml publicKey: {{base64:44}}
a.yaml key: {{hex:8}}-{{hex:4}}-{{hex:4}}-{{hex:4}}-{{hex:12}}
a.sh PASSWORD=$1 tool --password "$PASSWORD"
a.sh PASSWORD= tool
Cookie.php $value = $secret ?? 'deleted';
Db.java /** <pre>⏎ * source.setPassword("hunter2");⏎ * </pre> */
messages/nl.json "smtp_password": "SMTP-wachtwoord",
settings.py EMAIL_PASSWORD = "xyz"
mail.tsx licenseKey: "{{base32:5}}-{{base32:4}}-{{base32:4}}-{{base32:4}}-XXXX"
a.xml <uri>/login?password=&amp;user=shop</uri>
app.py kind = "password" or "token2"
a.md Set the password: it must be long.
a.txt https://user:password@host/ and https://host:8080/a@b
a.txt ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx AKIA{{base32:9}}EXAMPLE
a.txt {{base64:60}}/AKIA{{base32:16}}/{{base64:20}}
a.go if strings.HasPrefix(text, "-----BEGIN RSA PRIVATE KEY-----") { return parseTraditionalPrivateKey(text) }
`

func TestLookAlikesAreSilent(t *testing.T) {
	a := New(check.BuiltIn())
	for row := range strings.Lines(strings.TrimSpace(silent)) {
		path, text, _ := strings.Cut(strings.ReplaceAll(Expand(row), "⏎", "\n"), " ")
		if got := signals(t, a, path, text); got != nil {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestATeamsCheckNeedsOnlyItsPattern(t *testing.T) {
	set := check.BuiltIn()
	set.Add("acme.yaml", `
- id: ACME-001
  category: secrets
  severity: high
  confidence: high
  applies_to: ["*"]
  pattern: 'acme_live_([A-Za-z0-9]{32})'
  exclude_paths: ["fixtures/"]
  title: Acme API key in source
  remediation: Rotate the key and read it from the environment.
  references: [CWE-798]`)
	a, value := New(set), Expand("{{alnum:32}}")
	if got := signals(t, a, "a.py", `api_key = "acme_live_`+value+`"`); !slices.Equal(got, []string{"ACME-001 " + value}) {
		t.Errorf("got %q", got)
	}
	excluded := &target.File{Path: "fixtures/a", Text: "acme_live_" + value}
	if signals(t, a, excluded.Path, excluded.Text) != nil || strings.Contains(a.View(excluded).Text(), value) {
		t.Error("an excluded path must be silent and still masked")
	}
}

func TestChecksumsSetConfidence(t *testing.T) {
	a := New(check.BuiltIn())
	for example, want := range map[string]finding.Confidence{
		"npm_{{crc62:{{alnum:30}}}}": "high", "npm_{{alnum:36}}": "medium",
		"{{crchex:glsa_{{alnum:32}}}}": "high", "glsa_{{alnum:32}}_{{hex:8}}": "medium",
		"{{bech32:AGE-SECRET-KEY-}}": "high", "AGE-SECRET-KEY-1{{bech32data:58}}": "medium",
	} {
		if drafts := a.Examine(t.Context(), &target.File{Text: Expand(example)}).Drafts; len(drafts) != 1 || drafts[0].Confidence != want {
			t.Errorf("%s: got %v", example, drafts)
		}
	}
	if !checksumHolds(check.Bech32, "A12UEL5L") {
		t.Error("the first test vector of BIP 173 is refused")
	}
}

func TestMasks(t *testing.T) {
	a, token := New(check.BuiltIn()), Expand("ghp_{{alnum:36}}")
	for text, want := range map[string]string{
		"t = " + token:                                   "t = ghp_********" + token[36:],
		"password = '" + token + "'":                     "password = '********'",
		"password='hunter2'\nlogin(hunter2) hunter22":    "password='********'\nlogin(********) hunter22",
		"password='hun/ter2' hun%2Fter2":                 "password='********' ********",
		"password='hunter22' {{encode:me:hunter22}}":     "password='********' bW********=",
		"a: {{encode:x " + token + " y}}":                "a: ********",
		"It uses the password 'tiger' twice.":            "It uses the password '********' twice.",
		"csrftoken={{alnum:32}}; sessionid={{lower:32}}": "csrftoken=********; sessionid=********",
		"password = '#Winter'":                           "password = '********'",
		"password = '${DB_PASSWORD}'":                    "password = '${DB_PASSWORD}'",
		"-----BEGIN PRIVATE KEY-----\n{{base64:64}}\n{{alnum:3}}=\n-----END PRIVATE KEY-----": "-----BEGIN PRIVATE KEY-----\n********\n********\n-----END PRIVATE KEY-----",
	} {
		if got := a.Mask(Expand(text)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEveryPartOfASplitTokenIsMasked(t *testing.T) {
	parts := strings.Fields(Expand("{{alnum:20}} {{alnum:18}} {{alnum:16}}"))
	for _, joint := range []string{"' + '", "'\n    '", "' . '"} {
		file := &target.File{Path: "a.py", Text: "token = ('" + strings.Join(parts, joint) + "')"}
		masked := New(check.BuiltIn()).View(file).Text()
		if slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(masked, part) }) {
			t.Errorf("not masked: %s", masked)
		}
	}
}

func TestAWeakDefaultIsNotHigh(t *testing.T) {
	for _, row := range []struct {
		path, text string
		want       finding.Severity
	}{
		{"run.sh", "docker run \\\n  -e POSTGRES_PASSWORD=shop postgres", finding.Medium},
		{"compose.yaml", "POSTGRES_PASSWORD: shop", finding.Medium},
		{"compose.yaml", "POSTGRES_PASSWORD: {{alnum:16}}", finding.High},
		{"compose.prod.yaml", "POSTGRES_PASSWORD: shop", finding.High},
		{"monitoring.yml", "services:\n  db:\n    image: db\n    environment:\n      - DB_PASSWORD=shop", finding.Medium},
		{"docker/postgres/env", "POSTGRES_PASSWORD=shop", finding.Medium},
		{"scripts/run.sh", "export DB_PASSWORD=shop", finding.Medium},
		{"scripts/run.sh", "export DB_PASSWORD=Summer2031", finding.High},
		{"scripts/run.sh", "psql postgres://shop:shop@db.shop.test", finding.High},
		{"Taskfile.yml", "POSTGRES_PASSWORD: shop", finding.Medium},
		{"dev/config.toml", `password = "shop2"`, finding.Medium},
		{"dev/config.toml", `password = "{{alnum:16}}"`, finding.High},
		{"a.properties", "store.password=changeit", finding.Medium},
		{"a.properties", "db.password=${DB_PASS:shop}", finding.Medium},
		{"a.properties", "db.password=sunshine", finding.High},
		{"a.properties", "db.password=root_pwd", finding.Medium},
		{"settings.py", `PASSWORD = os.getenv("DB_PASSWORD", "shop2")`, finding.Medium},
		{"settings.py", `PASSWORD = os.getenv("DB_PASSWORD", "{{alnum:16}}")`, finding.High},
		{"tools/upload.pl", `password => 'shop2',`, finding.Medium},
		{"tools/upload.pl", `password => '{{alnum:16}}',`, finding.High},
		{"server/prepareTestDb.ts", `user.setPassword('shop1234')`, finding.Medium},
		{".ci/compose.yaml", "URL: postgresql://shop:{{alnum:16}}@postgres/shop", finding.Medium},
		{"config.js", `if (config.sessionSecret === 'secret') {`, finding.Medium},
		{"policies.js", `'users/update-password': 'is-authenticated',`, finding.Medium},
		{"users.js", `const DEFAULT_PASSWORD = 'welcome';`, finding.High},
		{"users.js", `if (password === 'opensesame') {`, finding.High},
		{"helper", `set password_string "sunshine"`, finding.Medium},
		{"app.yml", "host: db.shop.test\npassword: Summer2031", finding.High},
		{"post.json", `{"operationId": "a", "example": {"secret": "{{alnum:20}}"}}`, finding.Medium},
		{".env.testing", "APP_KEY=base64:{{base64:43}}=", finding.Medium},
		{".env", "APP_KEY=base64:{{base64:43}}=", finding.High},
		{"seed.py", `User(password="test")`, finding.Medium},
		{"etc/dev-shop.key", "-----BEGIN PRIVATE KEY-----\n{{base64:64}}\n{{base64:64}}\n-----END PRIVATE KEY-----", finding.Medium},
		{".devtools/reset.php", `password_hash('admin', 1)`, finding.Medium},
		{"install.php", `password_hash('admin', 1)`, finding.High},
		{".github/workflows/ci.yml", "SECRET_KEY: {{hex:64}}\nservices:", finding.Medium},
		{".github/workflows/ci.yml", "API_KEY: {{hex:64}}\nservices:", finding.High},
		{"form.go", `if password != "old" {`, finding.Medium},
		{".env.dev", "APP_KEY=base64:{{base64:43}}=", finding.Medium},
		{"storage.php", `'secret' => env('S3_SECRET', 'your-secret'),`, finding.Medium},
		{"login.py", "def check_dummy():\n    user.set_password('shop1234')", finding.Medium},
		{"login.py", "def add_admin():\n    user.set_password('shop1234')", finding.High},
		{"db.py", "class Db(BaseSettings):\n    DB_PASSWORD: str = 'shop'", finding.Medium},
		{"user.sql", "CREATE USER 'shop'@'%' IDENTIFIED BY 'shop';", finding.Medium},
		{"Texts.java", "String A = \"```json\";\n\n" + `String B = "{\"apiKey\":\"{{alnum:30}}\"}";`, finding.Medium},
		{"static/map.js", "load('AIza{{alnum:35}}')", finding.Medium},
		{"src/firebase.ts", "apiKey: 'AIza{{alnum:35}}',\nauthDomain: host", finding.Medium},
		{"static/chat.js", "gemini('AIza{{alnum:35}}')", finding.High},
		{"server.js", "load('AIza{{alnum:35}}')", finding.High},
		{"a.html", "https://shop.test/a?X-Amz-Credential=AKIA{{base32:16}}/", finding.Medium},
		{"a.md", "?jwt={{encode:https://shop.test/a?X-Amz-Credential=AKIA" + Expand("{{base32:16}}") + "/}}", finding.Medium},
		{"Makefile", "run:\n\tADMIN_PASSWORD=test123 go run .", finding.Medium},
		{".env", "services:\n  db:\n    environment:\n      DB_PASSWORD: shop", finding.Medium},
		{"options.go", `dsn := "user=shop password=shop dbname=shop"`, finding.Medium},
		{"options.go", `dsn := "user=shop password=shop host=db.shop.test"`, finding.High},
		{"config/nl.json", `"smtp_password": "sunshine",`, finding.High},
		{"src/DataFixtures/Users.php", `const DEFAULT_PASSWORD = 'welcome';`, finding.Medium},
		{"database/factories/Hook.php", `$secret = 'purple-monkey';`, finding.Medium},
		{"e2etest_service.go", "-----BEGIN PRIVATE KEY-----\n{{base64:64}}\n{{base64:64}}\n-----END PRIVATE KEY-----", finding.Medium},
		{"a.html", `<a href="https://chat.test/join?authKey={{alnum:40}}">`, finding.Medium},
		{"a.js", `get("https://chat.test/join?authKey={{alnum:40}}")`, finding.High},
		{"a.html", "id = AKIA{{base32:16}}", finding.High},
		{"a.html", "https://shop.test/a.png?sv=2024-11-04&sp=r&sig={{alnum:43}}%3D", finding.Medium},
		{"a.html", "https://shop.test/a.png?sv=2024-11-04&sp=rw&sig={{alnum:43}}%3D", finding.High},
		{"a.env", "URL=amqp://guest:guest@127.0.0.1:5672", finding.Medium},
		{"a.env", "URL=amqp://guest:guest@queue.shop.test:5672", finding.High},
	} {
		drafts := New(check.BuiltIn()).Examine(t.Context(), &target.File{Path: row.path, Text: Expand(row.text)}).Drafts
		if len(drafts) != 1 || drafts[0].Severity != row.want {
			t.Errorf("%s: %v, want %s", row.text, drafts, row.want)
		}
	}
}

func TestTheOutputOfACommandIsNoSecret(t *testing.T) {
	if found := signals(t, New(check.BuiltIn()), "Makefile", "printf \"COOKIE_SECRET=`pwgen -1s 32`\""); len(found) > 0 {
		t.Error(found)
	}
}

func TestSubjectFollowsTheValue(t *testing.T) {
	a, token := New(check.BuiltIn()), Expand("ghp_{{alnum:36}}")
	subject := func(text string) string {
		return a.Examine(t.Context(), &target.File{Text: Expand(text)}).Drafts[0].Subject
	}
	if plain := subject(token); len(plain) != 16 || plain != subject("\n{{encode:"+token+"}}") || plain == subject("ghp_{{letters:36}}") {
		t.Error("a token's digest must follow its value alone")
	}
	if got := subject("password = '{{alnum:40}}'"); len(got) != 2 {
		t.Errorf("a password's digest is %s", got)
	}
}

func TestNoSliceShowsATokensMiddle(t *testing.T) {
	a := New(check.BuiltIn())
	filler := rapid.StringOf(rapid.RuneFrom([]rune("ab key=\"':\n密")))
	rapid.Check(t, func(t *rapid.T) {
		token := Expand(fmt.Sprintf("%d ghp_{{alnum:36}}", rapid.Int().Draw(t, "seed")))
		text := filler.Draw(t, "before") + token + " " + filler.Draw(t, "after")
		view := a.View(&target.File{Path: "a.py", Text: text})
		start := rapid.IntRange(0, len(text)).Draw(t, "start")
		slice := view.Slice(finding.Span{Start: start, End: rapid.IntRange(start, len(text)).Draw(t, "end")})
		for at := len(token) - 36; at+6 <= len(token); at++ {
			if strings.Contains(slice, token[at:at+6]) {
				t.Fatalf("%q shows the token", slice)
			}
		}
		if strings.Count(view.Text(), "\n") != strings.Count(text, "\n") {
			t.Fatal("lines moved")
		}
	})
}

func TestStreamAgreesWithExamine(t *testing.T) {
	a := New(check.BuiltIn())
	var text strings.Builder
	for i := range 5000 {
		text.WriteString(Expand(fmt.Sprintf("%d ghp_{{alnum:36}} %s", i, strings.Repeat(" ", 450))))
		if i%2000 < 3 {
			text.WriteString("\r\n")
		}
	}
	place := func(drafts []finding.Draft) (places []string) {
		for _, d := range drafts {
			places = append(places, fmt.Sprint(d.Location, d.Subject))
		}
		return places
	}
	want := place(a.Examine(t.Context(), target.NewFile("a", []byte(text.String()))).Drafts)
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text.String())) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, saved := range []string{text.String(), string(wide)} {
		var got []string
		err := a.Stream(t.Context(), "a", strings.NewReader(saved), func(_ *target.File, r finding.Result) { got = append(got, place(r.Drafts)...) })
		if err != nil || len(want) != 5000 || !slices.Equal(got, want) {
			t.Errorf("streamed %d of %d: %v", len(got), len(want), err)
		}
	}
}

func TestTextCutAnywhereIsRead(t *testing.T) {
	a := New(check.BuiltIn())
	for path, text := range rows() {
		for cut := range len(text) {
			for _, name := range []string{path, "a.txt"} {
				readAll(t, a, name, text[:cut])
				readAll(t, a, name, text[cut:])
			}
		}
	}
}

// rows yields the file name and the text of each row of both tables.
func rows() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for row := range strings.Lines(strings.TrimSpace(reported + silent + guessed)) {
			path, text, _ := strings.Cut(strings.NewReplacer("«", "", "»", "", "⏎", "\n").Replace(Expand(row)), " ")
			if !yield(path, text) {
				return
			}
		}
	}
}

func readAll(t *testing.T, a *Analyser, path, text string) {
	file := target.NewFile(path, []byte(text))
	view := a.View(file)
	for _, draft := range a.Examine(t.Context(), file).Drafts {
		Noise(file, &draft)
		view.Snippet(draft.Span)
	}
	if strings.Count(view.Text(), "\n") != strings.Count(file.Text, "\n") {
		t.Errorf("masking moved the lines of %q", text)
	}
}

func FuzzExamine(f *testing.F) {
	for path, text := range rows() {
		f.Add(path, text)
	}
	a := New(check.BuiltIn())
	f.Fuzz(func(t *testing.T, path, text string) { readAll(t, a, path, text) })
}
