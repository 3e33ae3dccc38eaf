# The language, its standard library, and small libraries that every kind of program uses.
types:
  - {symbol: ["database/sql.{Open,OpenDB,Tx,Conn}", "database/sql.DB.{Begin,BeginTx,Conn}"], is: database.sql.DB}
  - {symbol: ["database/sql.Row", "database/sql.{DB,Stmt}.Query*"], is: database.sql.Rows}
  - {symbol: "database/sql.DB.Prepare*", is: database.sql.Stmt}
  - {symbol: ["{html,text}/template.{New,Must,ParseFiles,ParseGlob,ParseFS,Template}"], is: go.Template}
  - {symbol: "go.Template.{New,Parse*,Funcs,Delims,Option,Lookup,Clone}", is: go.Template}
  - {symbol: ["html/template.{New,Must,ParseFiles,ParseGlob,ParseFS}", "html/template.Template.{New,Parse*,Funcs,Delims,Option,Lookup,Clone}"], is: html.template.Template}
  - {symbol: ["text/template.{New,Must,ParseFiles,ParseGlob,ParseFS}", "text/template.Template.{New,Parse*,Funcs,Delims,Option,Lookup,Clone}"], is: text.template.Template}
  - {symbol: "regexp.{MustCompile,Compile}", is: regexp.Regexp}
  - {symbol: ["bytes.{Buffer,NewBuffer,NewBufferString}"], is: strings.Builder}
  - {symbol: "net/url.{Parse,ParseRequestURI}", is: net.url.URL}
  - {symbol: "net/url.{URL.Query,ParseQuery}", is: net.url.Values}
  - {symbol: "os/exec.Command*", is: os.exec.Cmd}
  - {symbol: ["math/rand{,/v2}{,.New,.Rand}"], is: go.rand}
  - {symbol: ["github.com/{golang-jwt/jwt,dgrijalva/jwt-go,form3tech-oss/jwt-go}{,/v4,/v5}"], is: go.jwt}
  - {symbol: ["github.com/{google/uuid,gofrs/uuid,gofrs/uuid/v5,satori/go.uuid}"], is: go.uuid}
  - {symbol: ["go.mongodb.org/mongo-driver{,/v2}/mongo{,.**}.Collection", "{gopkg.in/mgo.v2,github.com/globalsign/mgo}{,.**}.{C,Collection}"], is: go.mongo.Collection}
  - {symbol: ["github.com/jackc/pgx{,/v4,/v5}{,/pgxpool}.{Conn,Pool,Tx,Connect*,New,NewWithConfig}", "go.pgx.Begin*"], is: go.pgx}
  - {symbol: "go.pgx.Query*", is: database.sql.Rows}
  - {symbol: "github.com/Masterminds/squirrel", is: squirrel}

sources:
  # What is decoded from a request is a request of its own, so that each field can be tested by itself.
  - {symbol: &unmarshal ["**.Unmarshal", "**.mapstructure{,.v2}.Decode"], when: [{from: request}], origin: request, to: 1}
  - {symbol: &decode ["encoding/*.Decoder.Decode", "**.NewDecoder.Decode"], when: [{arg: receiver, from: request}], origin: request, to: 0}
  - {symbol: ["{net,crypto/tls}.{Listen,ListenTCP,Listener}.Accept*", "github.com/aws/aws-lambda-go/events.{APIGateway*Request,ALBTargetGroupRequest,LambdaFunctionURLRequest}"], origin: request}
  - {symbol: "github.com/valyala/fasthttp.RequestCtx.{QueryArgs,PostArgs,PostBody,FormValue,UserValue}", on: call, origin: request}
  - {symbol: database/sql.Rows.Scan, origin: stored, to: all}
  - {symbol: "go.mongo.Collection.Find*.{Decode,All,One}", origin: stored, to: last}
  - {symbol: ["archive/zip.{File,*Reader.File,ReadCloser.File}", "archive/tar.{Header,*Reader.Next}"], origin: archive}
  - {symbol: ["go.rand.{Int*,Uint*,Float*,N,Perm}"], on: call, origin: random}
  - {symbol: go.rand.Read, origin: random, to: 0}
  - {symbol: ["runtime/debug.Stack"], origin: error}
  - {symbol: runtime.Stack, origin: error, to: 0}
  - {symbol: ["github.com/{sashabaranov/go-openai,openai/openai-go}.**.Choices", "github.com/anthropics/anthropic-sdk-go.**.Messages.New.Content"], on: read, origin: model, only: true}
  - {symbol: "github.com/tmc/langchaingo/llms.GenerateFromSinglePrompt", origin: model, only: true}
  - {symbol: "**.{Value,Get,MustGet,GetString,GetInt*,GetUint*,Locals}", on: call, when: [{arg: receiver, written: '(?i)^(c|ctx|\w*context|sess\w*)$|\.(Context\(\)|Default\(\w+\))$'}, {written: '(?i)user|claims|uid|principal|identity|account|role|auth|admin'}], origin: user, only: true}
  - {symbol: "go.jwt.{Parse,ParseWithClaims}", origin: user, only: true}
  - {symbol: go.jwt.ParseWithClaims, origin: user, to: 1}
  - {symbol: "**.{*CurrentUser*,*UserFromContext,*UserFromCtx,*UserIDFromContext,*LoggedInUser}", on: call, origin: user}

sanitizers:
  - {symbol: [int, int8, int16, int32, int64, uint, uint16, uint32, uint64, float32, float64, "time.{Time,Duration}", go.uuid.UUID, bool, error], on: read}
  - {symbol: "validated.{oneof,uuid*,ulid,numeric,number,alpha,alphanum,hexadecimal,boolean,datetime}", on: read}
  - {symbol: "validated.{ip*,hostname*,fqdn}", on: read, kind: [sql, command, html, path, cr, lf]}
  - {symbol: [bool, error], on: read, kind: [secret, owner, guessable, digest]}
  - symbol: ["strconv.{Atoi,Itoa,Parse*,Format*}", "time.{Parse*,Unix*}", "go.uuid.{Parse,MustParse,FromString*}", "encoding/hex.EncodeToString", "crypto/*.Sum*", "**.{ObjectIDFromHex,ObjectIdHex}", "github.com/spf13/cast.{ToInt*,ToUint*,ToFloat*,ToBool}"]
    on: call
  - {symbol: ["encoding/base64.*.EncodeToString"], kind: [html, sql, command, cr, lf]}
  - {symbol: ["html.EscapeString", "{html,text}/template.{HTMLEscape*,JSEscape*}", "encoding/json.Marshal*", "github.com/microcosm-cc/bluemonday.**.Sanitize*", "template.func.{html,js,urlquery}"], kind: html}
  - {symbol: "html.UnescapeString", kind: html, undoes: true}
  - {symbol: ["net/url.{QueryEscape,PathEscape}", "net/url.Values.Encode", "{html,text}/template.URLQueryEscaper"], kind: &encoded [html, path, ssrf, redirect, cr, lf]}
  - {symbol: net/url.URL.String, when: [{arg: receiver.Host, is: [constant, absent]}], kind: ssrf}
  - {symbol: "net/url.{QueryUnescape,PathUnescape}", kind: *encoded, undoes: true}
  - {symbol: ["strconv.Quote*", "encoding/json.Marshal*"], kind: [cr, lf]}
  - {symbol: "{strings,bytes}.{Replace,ReplaceAll}", when: [{arg: 1, is: "\n"}], kind: lf}
  - {symbol: "{strings,bytes}.{Replace,ReplaceAll}", when: [{arg: 1, is: "\r"}], kind: cr}
  - {symbol: "{strings,bytes}.ReplaceAll", when: [{arg: 1, is: ".."}], kind: path}
  - {symbol: "{strings,bytes}.ReplaceAll", when: [{arg: 1, is: "<"}], kind: html}
  - {symbol: "strings.NewReplacer.Replace", when: [{arg: receiver, written: '"\\n"'}], kind: lf}
  - {symbol: "strings.NewReplacer.Replace", when: [{arg: receiver, written: '"\\r"'}], kind: cr}
  - {symbol: "regexp.Regexp.ReplaceAll*", when: [{arg: receiver, matches: '^\[\^(\\[wd_.-]|[\w -])+\]\+?$'}]}
  - {symbol: ["{path,path/filepath}.{Base,Ext}", "github.com/cyphar/filepath-securejoin.SecureJoin"], kind: path}
  - {symbol: "{path,path/filepath}.{Clean,Join}", when: [{matches: '^/…?$'}], kind: path}
  - {symbol: ["github.com/lib/pq.Quote*", "github.com/jackc/pgx.**.Sanitize"], kind: sql}
  - {symbol: "**.{shellescape.Quote*,go-shellquote.Join}", kind: command}
  - {symbol: "**.EscapeFilter", kind: ldap}
  - {symbol: ["regexp.QuoteMeta", "github.com/dlclark/regexp2.Escape"], kind: regex}
  - {symbol: ["golang.org/x/crypto/{bcrypt,scrypt,argon2,pbkdf2}.*", "crypto/{pbkdf2.Key,*.Sum*}", "**.{Seal,Sum,SignedString}"], on: call, kind: secret}
  - {symbol: "regexp.Regexp.Find*", when: [{arg: receiver, matches: &anchored '^(\(\?i\))?(\^|\\A).*(\$|\\z)$'}], unless: [{arg: receiver, matches: &loose '(^|[^\\])\.[*+{]|\[\^|\\S'}]}
  - {symbol: "**.AuthCodeURL", kind: *encoded}
  - {symbol: "github.com/gosimple/slug.Make*"}
  - {symbol: "strings.NewReplacer.Replace", when: [{arg: receiver, written: '"<",'}], kind: html}
  - {symbol: strings.Map, kind: screened}
  # These write XML, in which they escape every text.
  - {symbol: ["encoding/xml.Marshal*", "github.com/gorilla/feeds.**.To{Rss,Atom,JSON}"], kind: html}

prefixes:
  - {matches: '\r?\n\r?\n', kind: mail}

tests:
  - {symbol: [builtin.contains, slices.Contains], subject: 1, unless: [{from: request}], when: [{arg: 1, written: '(?i)host|domain|origin'}], kind: [ssrf, redirect]}
  - {symbol: strings.EqualFold, subject: 0, when: [{arg: 1, is: constant}]}
  - {symbol: "regexp.Regexp.{Match,MatchString}", subject: 0, when: [{arg: receiver, matches: *anchored}], unless: [{arg: receiver, matches: *loose}]}
  - {symbol: "regexp.{Match,MatchString}", subject: 1, when: [{matches: *anchored}], unless: [{matches: *loose}]}
  - {symbol: ["strconv.{Atoi,ParseInt,ParseUint,ParseFloat}", "go.uuid.{Parse,Validate,FromString}"], subject: 0, safe: "false"}
  - {symbol: net.ParseIP, subject: 0, kind: [sql, command, argument, html, path, cr, lf]}
  - {symbol: ["path/filepath.IsLocal", "io/fs.ValidPath"], subject: 0, kind: path}
  - {symbol: "strings.{Contains,HasPrefix}", subject: 0, when: [{arg: 1, matches: '^\.\.'}], safe: "false", kind: path}
  - {symbol: strings.ContainsAny, subject: 0, when: [{arg: 1, matches: /}], safe: "false", kind: path}
  - {symbol: strings.ContainsAny, subject: 0, when: [{arg: 1, matches: '\r'}, {arg: 1, matches: '\n'}], safe: "false", kind: [cr, lf, mail]}
  # A prefix proves containment only of a path that has been cleaned, which one that is joined as text or just read has not.
  - {symbol: strings.HasPrefix, subject: 0, unless: [{matches: '…|\.(\w*FormValue|Query\w*|Params?|PostForm)\b'}, {arg: 1, from: request}, {arg: 1, matches: '^(\.\.|/$)'}], kind: path}
  - {symbol: strings.HasPrefix, subject: 0, when: [{arg: 1, matches: '^(https?://[^/]+/|/\w|…/)'}], unless: [{arg: 1, from: request}], kind: [ssrf, redirect]}
  - {symbol: strings.HasPrefix, subject: 0, when: [{arg: 1, is: //}], safe: "false", kind: redirect}
  - {symbol: strings.HasPrefix, subject: 0, when: [{arg: 1, is: "-"}], safe: "false", kind: argument}
  - {symbol: strings.HasSuffix, subject: 0, when: [{written: '(?i)host|domain'}, {arg: 1, matches: '^\.'}], kind: [ssrf, redirect]}
  - {symbol: "net.**.{IsPrivate,IsLoopback}", subject: receiver, safe: "false", kind: ssrf}
  - {symbol: [time.Parse, time.ParseInLocation], subject: 1, safe: "false"}
  - {symbol: [encoding/hex.DecodeString, "net/netip.Parse{Addr,Prefix}", "time.{ParseDuration,LoadLocation}"], subject: 0, safe: "false", kind: [sql, command, html, cr, lf]}

propagators:
  - {symbol: ["fmt.{Sprintf,Errorf}", template.func.printf], does: format, receiver: 0}
  - {symbol: "fmt.{Sprint,Sprintln}", does: concat, receiver: 0}
  - {symbol: "strings.Builder.{Write,WriteString,WriteByte,WriteRune}", does: build}
  - {symbol: "strings.Builder.{String,Bytes}", does: concat}
  - {symbol: "strings.Builder.Reset", does: clear}
  - {symbol: ["fmt.{Fprint,Fprintf,Fprintln}", io.WriteString], does: build, receiver: 0, unless: [{matches: 'ResponseWriter$|\.Writer$|\.Response$|^os\.'}]}
  - {symbol: ["{strings,bytes}.{Trim*,ToLower,ToUpper,Clone,NewReader,Fields,Split*,Cut*}", "io{,/ioutil}.ReadAll", "{path,path/filepath}.{Clean,Abs,Dir,FromSlash,ToSlash}", "net/url.{Parse,ParseRequestURI,*Unescape}", "bytes.NewBuffer*", net/url.JoinPath, "regexp.{MustCompile,Compile}", "{html,text}/template.{ParseFiles,Must}", "go.Template.{Parse,ParseFiles,Lookup}"], from: 0}
  - {symbol: ["{html,text}/template.ParseFS", go.Template.ParseFS], from: 1}
  - {symbol: ["{strings,bytes}.{Join,Replace,ReplaceAll}", "{path,path/filepath}.Join"], from: all}
  - {symbol: net/url.URL.JoinPath, from: receiver}
  - {symbol: ["copy", "io.{Copy,CopyN,CopyBuffer}", maps.Copy], from: 1, to: 0, unless: [{matches: 'ResponseWriter$|\.Writer$|\.Response$|^os\.'}]}
  - {symbol: *unmarshal, unless: [{from: request}], from: 0, to: 1}
  - {symbol: *decode, unless: [{arg: receiver, from: request}], from: receiver, to: 0}
  - {symbol: "io.{ReadFull,ReadAtLeast}", from: 0, to: 1}
  - {symbol: "**.{Read,ReadAt}", from: receiver, to: 0}
  - {symbol: ["github.com/gorilla/schema.*.Decode", "github.com/jinzhu/copier.Copy"], from: 1, to: 0}
  - {symbol: "strings.Builder.ReadFrom", from: 0, to: receiver}
  - {symbol: "fmt.{Sscan,Sscanf,Fscan,Fscanf}", from: 0, to: 1+}
  - {symbol: "text/template.Template.Execute*", from: last, to: 0}
  - {symbol: ["net/url.Values.Get", "sync.Map.Load"], does: get}
  - {symbol: ["net/url.Values.Set", "sync.Map.{Store,LoadOrStore}"], does: set}
  - {symbol: net/url.Values.Add, from: 1, to: receiver}
  - {symbol: "container/list.*.{PushBack,PushFront}", does: append}
  # A cache gives what was stored, and nothing of the key.
  - {symbol: ["?.*cache.{Get,Peek}", "github.com/{patrickmn/go-cache,hashicorp/golang-lru,dgraph-io/ristretto,allegro/bigcache}.**.{Get,Peek}"], does: nothing}
  # Squirrel binds values. Text that becomes part of a statement is a sink where it is given.
  - {symbol: ["squirrel.{Expr,And,Or}", "squirrel.**.{Where,Having,Values,Set,SetMap}"], does: nothing}
  - {symbol: image.DecodeConfig, does: nothing}
  # A file's name holds nothing of what was written to it.
  - {symbol: "{os.{File,Create*,OpenFile},io/ioutil.TempFile}.Name", does: nothing}
  - {symbol: ["mime.WordDecoder.Decode*", "**.DecodeHeader"], from: 0}
  - {symbol: "sync.Pool.Put", does: nothing}
  - {symbol: "sync/atomic.{Value,Pointer}.Store", from: 0, to: receiver}
  - {symbol: [delete, sync.Map.Delete], does: remove, receiver: 0}
  - {symbol: clear, does: clear, receiver: 0}
  - {symbol: template.func.index, does: get, receiver: 0}
  - {symbol: ["{slices,maps}.{Clone,DeleteFunc,Compact*,Clip}", "context.{WithCancel,WithTimeout,WithDeadline}"], does: first}
  - {symbol: ["{log,github.com/sirupsen/logrus}.{Fatal*,Panic*}", os.Exit], does: exit}
  - {symbol: "**.Open", when: [{arg: receiver, from: archive}], does: nothing}
  # What a file, a query, a program or a server gives is not what it was asked.
  - symbol: ["{os,io/ioutil}.{Open*,Create*,ReadFile,ReadDir,Stat,Lstat,Getenv,LookupEnv}", "database/sql.{DB,Stmt}.*", "go.pgx.*", "go.mongo.Collection.*", "os/exec.Command*", "archive/zip.**.Open*", "{strings,bytes}.{Contains*,Has*,Index*,LastIndex*,Count,Equal*,Compare}", "regexp.{,Regexp.}Match*", builtin.contains, "errors.{Is,As}", "template.func.{len,eq,ne,lt,le,gt,ge,not}"]
    does: nothing

renders:
  - {symbol: html/template.Template.Execute, template: receiver, values: 1, engine: go-html}
  - {symbol: html/template.Template.ExecuteTemplate, template: [1, receiver], values: 2, engine: go-html}
  - {symbol: text/template.Template.Execute, when: [{matches: &response '(ResponseWriter|Context\.(Writer|Response(\.Writer)?))$'}], template: receiver, values: 1, engine: go-text}
  - {symbol: text/template.Template.ExecuteTemplate, when: [{matches: *response}], template: 1, values: 2, engine: go-text}

marks:
  - {symbol: ["database/sql.DB.{Exec*,Prepare*,Query*}", "go.pgx.{Exec,Query*}"], when: [{arg: [0, 1], matches: '(?i)^\s*(insert|update|delete)\b'}], mark: write}
  - {symbol: ["go.mongo.Collection.{Insert*,Update*,Delete*,Replace*,Remove*,FindOneAnd*}", "os.{Remove,RemoveAll}"], mark: write}
  - {symbol: ["golang.org/x/crypto/{bcrypt,scrypt,argon2,pbkdf2}.*", crypto/pbkdf2.Key, "github.com/alexedwards/argon2id.*"], mark: slow-hash}
  - {symbol: "go.jwt.{Parse,ParseWithClaims}", mark: login}
  - {symbol: "**.{Enforce,HasRole,HasPermission,IsAdmin}", mark: role}
  - {symbol: ["{path,path/filepath}.Ext", net/http.DetectContentType, strings.HasSuffix, "github.com/{h2non/filetype,gabriel-vasile/mimetype}.*"], mark: tests-file-type}
  - {symbol: "**.{VerifyPeerCertificate,VerifyConnection}", on: assign, mark: verifies-peer}
  - {symbol: op.test, when: [{written: '(?i)insecure|skip\w*(verif|tls|ssl)|(ignore|disable|no)_?(tls|ssl|cert|verif)|self_?signed'}], mark: verifies-peer}
  - {symbol: [op.equal, builtin.contains, slices.Contains, "strings.{HasSuffix,EqualFold}", "**.{*allow*,*valid*,MatchString}"], when: [{arg: all, written: '(?i)^\w*origin$'}], unless: [{arg: all, matches: ^$}], mark: tests-origin}
  - {symbol: "crypto/cipher.{New*Encrypter,NewCTR,NewOFB,NewGCM.Seal,AEAD.Seal}", mark: encrypts}
  - {symbol: ["**.{Read,ReadFull,PutUint*}", copy, op.set], mark: fills-bytes}
  - {symbol: ["**.IsLinkLocalUnicast", "{code.dny.dev/ssrf,github.com/doyensec/safeurl}.**"], mark: screens-addresses}
