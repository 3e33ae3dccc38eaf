# What holds in every language: the engine's own symbols, and what names say.
sources:
  - {symbol: op.caught, origin: error}
  - symbol:
      - "**.{*password,*passwd,*passphrase,pwd,plain*pass*,raw*pass*,*password1,*password2}"
      - "**.{*client*secret,*secret*key,*private*key,*api*key,*access*token,*refresh*token,*auth*token,*session*token,*reset*token}"
      - "**.{ssn,*social*security*number,*credit*card,*card*number,cvv,cvc}"
    on: read
    origin: sensitive
  - symbol: "var.{*password,*passwd,*passphrase,pwd,*password1,*password2,*client*secret,*secret*key,*private*key,*api*key,*access*token,*refresh*token,*auth*token,*session*token,*reset*token,ssn,*credit*card,*card*number,cvv}"
    on: assign
    origin: sensitive
    unless: [{is: [true, false]}]

sanitizers:
  - {symbol: "**.{*hash*,*encrypt*,*mask*,*redact*,*digest*,*crypt,*pbkdf*}", on: call, kind: secret}
  - {symbol: "var.{*hash*,*encrypted*,*masked*,has_*,is_*,*_required}", on: assign, kind: secret}
  # The project's own filters are judged by their bodies. Where that shows nothing, the name still counts for something.
  - {symbol: ["**.{sanit*,secure*,safe*}{path,name}", "**.{verify*,clean*}{filename,file_name}"], on: call, kind: likely-path}
  - {symbol: "**.{sanit*,purif*,escape*}{html,markup,xss}", on: call, kind: likely-html}
  - {symbol: "**.{sanit*,purif*,clean,clean*{input,html,text,string,name,path,url,param*}}", on: call, kind: screened}
  # A record's fields that the server usually fills.
  - {symbol: "**.{slug,uuid,icon,*ed_at}", on: read, kind: likely-html, unless: [{arg: receiver, from: request}]}

prefixes:
  # The host is settled before the data starts.
  - {matches: '^([a-zA-Z][a-zA-Z0-9+.-]*:)?//[^/?#]+[/?#]|^…[/?#][^/]*[/?#=]|^…/\w', kind: [ssrf, redirect]}
  - {matches: '^…/$', kind: ssrf}
  # Only a file's extension is chosen.
  - {matches: '[^./\\]\.$', kind: likely-path}
  # A path on the same site. A lone "/" is not enough, since "//host" leaves it.
  - {matches: '^(/[^/\\…]|\.\.?/|[?#]|[\w.-]+[/?#])', kind: [ssrf, redirect]}

inputs:
  # A link cannot make its follower's browser send these headers, and a browser encodes the markup in an address.
  - {matches: '(?i)x.forwarded|x.real.ip|(header\w*|meta)\.(http_)?(host|origin)$|^getRequestUR[IL]$', kind: likely-html}
  # An upload itself is content, not a name.
  - {matches: '^(files|FILES)\.[^.]+$|^get(InputStream|Bytes)$', kind: likely-path}

tests:
  - {symbol: "**.{is*valid*,valid,valid_*,validate*,is*safe*,is*allowed*,is*trusted*,is*whitelisted*,is*supported*,check*input*,check*param*,check*valid*}", subject: all, safe: returns, kind: screened}
  - {symbol: op.equal, subject: 0, against: 1, kind: [ssrf, redirect], when: [{arg: 0, written: '(?i)host|netloc|origin|domain|authority'}]}
  # A path may be its folder itself, as well as below it.
  - {symbol: op.equal, subject: 0, against: 1, kind: path, when: [{arg: 1, written: '(?i)(root|base|dir|folder)\w*$'}]}
  - {symbol: "**.{is*valid*,is*safe*,is*allowed*,validate*,check*,assert*}{path,filename,file_name,username}", subject: all, safe: returns, kind: likely-path}
  - {symbol: "**.{is*safe*,is*allowed*,is*public*,is*private*,is*internal*}{url,uri,host,hostname,ip,address}", subject: all, safe: returns, kind: likely-ssrf}
  # The name of a column that the database has.
  - {symbol: "**.{*field*exists,*column*exists,has*column}", subject: all}

renders:
  - {symbol: template.include, template: 0, values: 1+}

marks:
  - {symbol: op.test, when: [{from: user}], mark: login}
  - {symbol: op.test, when: [{written: '(?i)\.is_?(authenticated|logged_?in)\b'}], mark: login}
  - {symbol: op.equal, when: [{arg: all, from: user}], mark: login}
  - {symbol: op.equal, when: [{arg: all, from: user}], unless: [{arg: all, is: [constant, "null", true, false]}], mark: owner}
  - {symbol: op.test, when: [{from: user, written: '(?i)admin|staff|superuser|role|perm|privileg'}], mark: role}
  - {symbol: op.equal, when: [{arg: all, from: user}, {arg: all, written: '(?i)admin|staff|superuser|role'}], mark: role}
  - {symbol: "**.{require*admin*,ensure*admin*,assert*admin*,check*admin,must*admin*}", mark: [login, role, admin]}
  # Libraries that keep harmless markup and drop the rest.
  - symbol: ["{bleach,nh3}.**.clean", "lxml.html.clean.**.clean_html", "{sanitize-html,xss,DOMPurify.sanitize,dompurify.*.sanitize}", "github.com/microcosm-cc/bluemonday.**.Sanitize*",
      "org.{jsoup.Jsoup.clean,owasp.html.**.sanitize}", "**.{purify,htmLawed,wp_kses*}", "**.{Purifier,Purify}.clean", "**.*html*sanitizer*.*sanitize*"]
    mark: purifies

guards:
  - {written: '(?i)^[^,]*(admin|superuser|staff)\w*([^.\w]|$)|[:._]manage\b', mark: admin}
  - {written: '(?i)valid|schema|celebrate', mark: validates}
  - written: '(?i)(login|auth\w*|jwt|token|session|user|sign_?in|api_?key)[_.]?(required|needed|only|guard|middleware|check)|(require|ensure|check|verify|validate|need|must_?be|is|with)s?_?(valid_?)?(log(ged)?_?in|auth|jwt|token|session|user\b|signed_?in|api_?key)|\bauthenticat(e|ed|ion)(_?(user|token|jwt|request|middleware|decorator|wrapper))?\b|\b(auth|protect|protected|secured?)([^.\w]|$)|current_?(active_?)?user'
    mark: login
  - written: '(?i)(admin|staff|staff_member|superuser|roles?|permissions?|scopes?)_?(required|only|guard|middleware|check|accepted|allowed)|(require|ensure|check|verify|has|is|only|must_?be)s?_?(any_?)?(admin|staff|superuser|role|perm|scope|authority)|\bauthori[sz]e[dr]?\b|restrict_?to'
    mark: role
  - written: '(?i)(owner|ownership)_?(required|only|guard|check)|(require|ensure|check|verify|is)_?owner'
    mark: owner
  - written: '(?i)\b(allow_?any|allow_?anonymous|permit_?all|anonymous|anon|public|no_?auth|skip_?auth|login_not_required)\b'
    mark: public
