# The language, its standard library, and the small libraries that need no description of their own.
types:
  - {symbol: ["pathlib.{Path,PurePath,PosixPath,PurePosixPath}", "pathlib.Path.{joinpath,resolve,absolute,parent,expanduser,cwd,home,with_*}"], is: pathlib.Path}
  - {symbol: ["requests.{Session,session,api}", "httpx.{,Async}Client", httpx], is: requests}
  - {symbol: ["logging.{getLogger,Logger}", "loguru.logger", "structlog.get*logger", "**.{log,logger,_log,_logger,LOG,LOGGER}"], is: logging}
  - {symbol: ["{builtins,__builtin__}.eval"], is: eval}
  - {symbol: ["{builtins,__builtin__}.exec"], is: exec}
  - {symbol: ["{builtins,io,codecs,aiofiles}.open", file], is: open}
  - {symbol: [urllib2, "six.moves.urllib.request"], is: urllib.request}
  - {symbol: [urlparse, "six.moves.urllib.parse"], is: urllib.parse}
  - {symbol: [cPickle, _pickle, dill, cloudpickle], is: pickle}
  - {symbol: [posixpath, ntpath], is: os.path}
  - {symbol: [Cryptodome], is: Crypto}
  - {symbol: [jose.jwt], is: jwt}
  - {symbol: [regex], is: re}
  - {symbol: ["{pymongo.MongoClient,motor.*.*Client}.*.*", "flask_pymongo.PyMongo.db.*", "**.{collection,*_collection}", "**.mongo*.db.*", "**.{get_database,get_default_database}.*", "**.get_collection"], is: pymongo.Collection}
  - {symbol: ["jinja2.{,sandbox.Sandboxed,environment.}Environment", "**.jinja_env"], is: jinja2.Environment}
  - {symbol: ["mako.{lookup.TemplateLookup,template.Template}", "?.*lookup"], is: mako.Source}

sources:
  - {symbol: [cgi.FieldStorage, "**.environ.{QUERY_STRING,PATH_INFO,REQUEST_URI,HTTP_*}", "socket.socket{,.accept}.{recv,recvfrom}", "?.{websocket,ws}.{recv,receive*}"], origin: request}
  - {symbol: "streamlit.{text_input,text_area,chat_input,file_uploader,query_params}", origin: request}
  - {symbol: "pymongo.Collection.{find*,aggregate}", origin: stored, only: true}
  - {symbol: ["traceback.{format_*,extract_*}", sys.exc_info], origin: error}
  - {symbol: "{,numpy.}random{,.Random}.{random,rand*,choice,choices,sample,getrandbits,uniform,*variate,gauss,triangular}", on: call, origin: random, only: true}
  - {symbol: "var.{current_*user,auth*_user,logged*_user,principal}", on: assign, origin: user}
  - {symbol: uuid.uuid1, on: call, origin: random}
  - {symbol: ["tarfile.{open,TarFile}.{getmembers,getnames,next}", "zipfile.ZipFile.{namelist,infolist}"], origin: archive, only: true}
  - {symbol: ["{openai,litellm}.**.{create,acreate,completion}", "anthropic.**.create", "ollama.**.{chat,generate}", "**.generate_content", "**.{llm,chain}.{invoke,ainvoke,predict}"], on: call, origin: model, only: true}
  - {symbol: "**.{pw,pass,passw,psw,pword,*_pw,*_pwd,*_pass,userpass,newpass}", on: read, origin: sensitive, when: [{arg: receiver, from: request}]}
  - {symbol: "var.{pw,passw,psw,pword,*_pwd}", on: assign, origin: sensitive}
  - {symbol: "**.{get_current_*user,current_user*,get_logged*user,logged*user,get_auth*user,get_session_user,*user_from_{token,request,session,cookie}}", on: call, origin: user}
  - {symbol: "**.get", when: [{arg: receiver, written: '(?i)^(\w+\.)?(\w*sessions|\w*tokens|session_store)$'}], origin: user}
  - {symbol: "var.{otp,otp_code,reset_code,reset_link,reset_url}", on: assign, origin: sensitive}

sanitizers:
  - {symbol: [int, float, bool, complex, round, abs, ord, decimal.Decimal, uuid.UUID, "ipaddress.*", "datetime.**.{strptime,fromisoformat,fromtimestamp,date,datetime}", "{django.QuerySet,sqlalchemy.Query}.count", "**.{hexdigest,hex,slugify,isoformat,naturalday,naturaltime}", secrets.token_hex], on: call}
  - {symbol: "**.{get,getlist}", when: [{arg: type, is: [int, float]}]}
  - {symbol: "**.{pk,_meta}", on: read, kind: [html, script, redirect], unless: [{arg: receiver, from: request}]}
  - {symbol: "**.{id,*_id,*_at}", on: read, when: [{arg: receiver, from: stored}]}
  - {symbol: ["{html,cgi,markupsafe,markupsafe.Markup,jinja2,flask,xml.sax.saxutils}.escape", "{bleach,nh3}.{clean,linkify}", "**.{escape_html,html_escape,escape_for_html,sanitize_html}"], kind: html}
  - {symbol: "**.replace", when: [{is: "<"}], kind: html}
  - {symbol: "{html,xml.sax.saxutils}.unescape", kind: html, undoes: true}
  - {symbol: ["{shlex,pipes}.quote", shlex.join], kind: command}
  - {symbol: ["urllib{,.parse}.{quote,quote_plus,urlencode}"], kind: [html, script, cr, lf, command, xpath, template]}
  - {symbol: "urllib{,.parse}.{unquote,unquote_plus}", kind: [html, script, cr, lf, command, xpath, template], undoes: true}
  - {symbol: "base64.*encode", kind: [html, script, cr, lf, command, sql, xpath, template]}
  - {symbol: "base64.*decode", kind: [html, script, cr, lf, command, sql, xpath, template], undoes: true}
  - {symbol: [os.path.basename, "pathlib.Path.{name,stem,suffix}", "**.{secure_filename,safe_join,get_valid_filename,sanitize_filename}"], kind: path}
  - {symbol: "**.secure_filename", kind: [html, command, cr, lf]}
  - {symbol: re.escape, kind: [regex, nosql]}
  - {symbol: re.sub, when: [{matches: '^(\[\^(\\[wds]|[\w .,@-])+\]|\\[WD])[+*]?$'}], kind: [sql, command, html, script, code, template, xpath, ldap, cr, lf]}
  - {symbol: ["**.escape_filter_chars", "**.escape_rdn", "**.escape_dn_chars"], kind: ldap}
  - {symbol: "**.replace", when: [{is: "'"}, {arg: 1, is: ["&apos;", ""]}], kind: xpath}
  - {symbol: "**.replace", when: [{is: "\n"}], kind: lf}
  - {symbol: "**.replace", when: [{is: "\r"}], kind: cr}
  - {symbol: [repr, json.dumps], kind: [cr, lf]}
  - {symbol: "schema.{narrow,bounded}"}
  - {symbol: schema.bounded, kind: bound}
  - {symbol: jwt.decode, kind: choice}
  # A value that the server signed is one that the server chose.
  - {symbol: ["**.unsign{,_object}", "django.core.signing.loads", "itsdangerous.**.loads"], on: call, kind: choice}
  # It escapes HTML unless it is told not to, which PY-XSS-006 reports.
  - {symbol: mistune.create_markdown, kind: html}
  - {symbol: "**.sub", on: read, kind: choice}
  - {symbol: "**.replace", when: [{is: "'"}, {arg: 1, is: "''"}], kind: sql}
  - {symbol: filter, when: [{written: '^str\.is(alnum|alpha|digit)$'}]}
  - {symbol: "re.{match,search,fullmatch}.group{,s}", when: [{arg: receiver, written: '^re\.\w+\(r?["'']([\w^$()+*?{},|:-]|\\[dw.]|\[[\w-]+\])+["''],'}]}
  - {symbol: "var.{*name,ext,*_ext,*extension,suffix}", on: assign, when: [{written: '^[\w.]+\.r?split\(["''][/.]["''](, 1)?\)\[-1\](\.lower\(\))?$|^(os\.path\.)?splitext\([\w.]+\)\[-?1\]'}], kind: path}

prefixes:
  # The system looks up each folder of a path, and finds none that is named by half a file's name.
  - {matches: '\w[_-]$', kind: likely-path}

# Pydantic, marshmallow, and the forms and serializers of Django and WTForms.
constraints:
  - {written: '\b(field_)?validator\(|\bvalidates\(|AfterValidator|\b(pattern|regex|choices)\s*=|OneOf\(|Regexp\(|(Choice|Integer|Float|Decimal|UUID|Slug|Boolean|Date\w*|Select|Regex)Field\('}

tests:
  - {symbol: "**.__contains__", subject: 0, against: receiver, kind: [ssrf, redirect], when: [{written: '(?i)host|netloc|domain'}]}
  - {symbol: "**.__contains__", subject: receiver, kind: path, safe: "false", when: [{is: ["..", "../", "/"]}]}
  - {symbol: "**.__contains__", subject: receiver, kind: xpath, safe: "false", when: [{is: "'"}]}
  - {symbol: "**.__contains__", subject: receiver, kind: code, safe: "false", when: [{is: ["'", '"']}, {arg: receiver, written: '\[1:-1\]$'}]}
  - {symbol: "**.get", subject: 0, against: receiver, kind: likely-path, unless: [{is: constant}]}
  # An id that some collection has is one that the program gave out.
  - {symbol: "**.{get,__contains__}", subject: 0, kind: likely-path, when: [{written: '^(\w+_)?(uu)?id$'}], unless: [{arg: receiver, written: '^request\b'}]}
  - {symbol: isinstance, subject: 0, when: [{arg: 1, is: [int, float, bool, Decimal, UUID, date, datetime]}], unless: [{arg: 1, written: '\b(str|bytes|list|dict|tuple|set)\b'}]}
  - {symbol: isinstance, subject: 0, kind: nosql, when: [{arg: 1, is: str}]}
  - {symbol: re.fullmatch, subject: 1, unless: [{matches: &anything '(^|[^\\])\.[*+{]|\\S|\[\^'}]}
  - {symbol: "re.{match,search}", subject: 1, when: [{matches: &whole '(\$|\\Z)$'}], unless: [{matches: *anything}]}
  - {symbol: re.compile.fullmatch, subject: 0, unless: [&any-text {arg: receiver, matches: *anything}]}
  - {symbol: "re.compile.{match,search}", subject: 0, when: [{arg: receiver, matches: *whole}], unless: [*any-text]}
  - {symbol: [int, float, uuid.UUID, "ipaddress.*", socket.inet_aton], subject: 0, safe: returns}
  - {symbol: ["os.path.{abspath,realpath,normpath}.startswith", str.startswith], subject: receiver, against: 0, kind: path, unless: [{is: ["/", ".", ".."]}]}
  - {symbol: "**.startswith", subject: receiver, kind: [ssrf, redirect], when: [{matches: '^https?://[^/]+/'}]}
  - {symbol: "**.is_relative_to", subject: receiver, kind: path}
  - {symbol: "**.relative_to", subject: receiver, kind: path, safe: returns}
  - {symbol: op.equal, subject: all, kind: path, when: [{arg: all, written: 'commonpath|commonprefix'}]}
  - {symbol: "**.{url_has_allowed_host_and_scheme,is_safe_url,is_safe_redirect*,url_is_safe}", subject: [0, url], kind: [redirect, ssrf]}
  - {symbol: "**.{netloc,hostname}", on: read, subject: receiver, kind: redirect, safe: "false"}
  - {symbol: "ipaddress.*.{is_private,is_loopback}", on: read, subject: receiver, kind: ssrf, safe: "false"}
  - {symbol: re.match, subject: 1, kind: redirect, when: [{matches: '^\^?/(\[[\w-]+\]|\\w|\w)([^*?{|][^|]*)?$'}]}
  - {symbol: ["datetime.**.{strptime,fromisoformat}", "{zoneinfo.ZoneInfo,pytz.timezone}", "{bytes,bytearray}.fromhex", "bson{,.objectid}.ObjectId"], subject: 0, safe: returns}
  - {symbol: "**.__contains__", subject: receiver, kind: path, safe: "false", when: [{written: '^os\.(path\.)?sep$'}]}
  - {symbol: "**.replace.{isalnum,isalpha,isdigit}", subject: receiver, kind: screened}

propagators:
  - {symbol: "**.{append,add,put,put_nowait,appendleft}", does: append}
  - {symbol: "**.insert", from: 1, to: receiver}
  - {symbol: "**.{get,getlist,getall,getone,getvalue,getfirst}", does: get}
  - {symbol: "**.setdefault", does: set}
  - {symbol: "**.pop", does: remove}
  - {symbol: "**.{popleft,get_nowait}", does: shift}
  - {symbol: "**.clear", does: clear}
  - {symbol: "**.{update,extend}", does: extend}
  - {symbol: "**.{copy,to_dict,dict,model_dump}", does: copy}
  - {symbol: [list, dict, "copy.{copy,deepcopy}", collections.deque], does: copy, receiver: 0}
  - {symbol: "**.values", does: elements}
  - {symbol: "**.keys", does: keys}
  - {symbol: "**.{items,iteritems}", does: entries}
  - {symbol: "**.format", does: format}
  - {symbol: ["io.{StringIO,BytesIO}.write", "StringIO.StringIO.write"], does: build}
  - {symbol: "configparser.*.set", does: set}
  - {symbol: "configparser.*.get", does: get, from: 1}
  - {symbol: getattr, does: get, receiver: 0}
  - {symbol: setattr, does: set, receiver: 0}
  # A library's own exception is not the one that the project raised with a client's text in it.
  - {symbol: "except.*{Failed,Denied,DoesNotExist,NotFound}", does: nothing}
  - {symbol: ["except.{*Exception,*Error}", tuple, iter, "asyncio.{run,create_task,ensure_future,wait_for}"], does: first}
  - {symbol: "hmac.new.{digest,hexdigest}", does: nothing}
  - {symbol: typing.cast, does: same, receiver: 1}
  - {symbol: [set, frozenset, sorted, reversed], does: elements, receiver: 0}
  - {symbol: [next, "{random,secrets}.choice"], does: element, receiver: 0}
  - {symbol: enumerate, does: entries, receiver: 0}
  - {symbol: map, does: map, receiver: 1}
  - {symbol: filter, does: filter, receiver: 1}
  - {symbol: asyncio.gather, does: list}
  - {symbol: [str, int, bytes, unicode, repr, "**.{escape,unescape,secure_filename}", "os.path.{abspath,realpath,normpath,expanduser}", "urllib{,.parse}.{quote*,unquote*,parse_qs*,urlparse,urlsplit}", "base64.*", "{json,ujson,orjson,simplejson}.{load*,dump*}", "io.{StringIO,BytesIO}", textwrap.dedent], from: 0}
  - {symbol: "**.{strip,lstrip,rstrip,lower,upper,title,capitalize,casefold,encode,decode,split,rsplit,splitlines,partition,rpartition,removeprefix,removesuffix,read,readline,readlines}", from: receiver}
  - {symbol: ["jinja2.Template", "jinja2.Environment.from_string"], from: 0}
  - {symbol: "jinja2.{Template,Environment.from_string}.render", from: receiver}
  - {symbol: re.compile, from: 0}
  - {symbol: "re.{sub,subn}", from: [1, 2]}
  - {symbol: "re.{match,fullmatch,search,findall,finditer,split}", from: 1}
  - {symbol: urllib.parse.urljoin, from: all}
  - {symbol: "**.replace", from: [receiver, 1]}
  # A filter takes its value as an argument, where the method of the same name has a receiver.
  - {symbol: "jinja.filters.{replace,lower,upper,title,capitalize,strip,decode,split,format}", from: all}
  - {symbol: "**.join", from: [receiver, all]}
  - {symbol: [len, type, id, hash, isinstance, hasattr, range, "os.path.{exists,is*,getsize}", "**.{__contains__,startswith,endswith,count,exists}"], does: nothing}
  # What these give back is not the caller's text.
  - {symbol: [open, eval, "os.{popen,system,listdir}", "subprocess.*", "asyncio.create_subprocess_*", "urllib.request.urlopen", "requests.{get,post,put,patch,delete,head,request}", "pathlib.Path.read_*", "pickle.load*", "**.{check_password*,checkpw,authenticate,xpath}"], does: nothing}
  - {symbol: ["{os.getenv,os.environ.get}"], does: setting}
  - {symbol: [sys.exit, exit, quit], does: exit}
  - {symbol: "**.__mul__", from: receiver}
  - {symbol: schema.narrow, does: first}
  - {symbol: "**.joinpath", from: [receiver, all]}

renders:
  - {symbol: "jinja2.Environment.get_template.{render,render_async}", template: previous, values: [0, named], engine: jinja}
  - {symbol: "mako.Source.get_template.{render,render_unicode}", template: previous, values: named, engine: mako}
  - {symbol: "mako.Source.{render,render_unicode}", template: previous, values: named, engine: mako}
  - {symbol: flask_mako.render_template, template: 0, values: named, engine: mako}

marks:
  - {symbol: "pymongo.Collection.{insert*,update*,delete*,replace_one,remove,find_one_and_*}", mark: write}
  - {symbol: "os.{remove,unlink}", mark: write}
  - {symbol: jinja2.Environment, when: [{arg: autoescape, is: [absent, false]}], mark: plain-jinja}
  - {symbol: jinja2.Environment.get_template, mark: own-jinja}
  - {symbol: ["**.{check_password*,checkpw,verify_password,authenticate}", "**.{PasswordHasher,CryptContext,pwd_context,*crypt,pbkdf2*}.verify"], mark: password-test}
  - {symbol: ["**.{*limiter*,*ratelimit*,*rate_limit*,*throttl*,*captcha*,*lockout*}", "**.{*failed*attempt*,*login*attempt*,locked_until}"], on: read, mark: throttle}
  - {symbol: ["**.{*limiter*,*ratelimit*,*rate_limit*,*throttl*,*captcha*,*lockout*}"], mark: throttle}
  - {symbol: "**.{has_perm*,has_role,has_any_role,check_permission*,check_object_permissions}", mark: role}
  - {symbol: "{flask_allows,flask_allows2,flask_principal}.Permission", mark: role}
  - {symbol: "jinja2.sandbox.*Environment.from_string", mark: sandboxed}
  - {symbol: [open, "os.{remove,unlink,listdir}", "shutil.*", "**.{open,read_text,read_bytes,write_*,unlink,send_*,FileResponse,save}"], mark: opens}
  - {symbol: "**.{abort,*redirect*,*Exception,*unauthori*,*forbidden*,*denied,*auth*error,*auth*failed,*Response,jsonify}", mark: denies}
  - {symbol: "return.*", on: assign, when: [{written: '\b40[13]\b'}], mark: denies}
  - {symbol: "http.Upload.*", on: read, mark: upload}
  - {symbol: "http.Upload.*", mark: upload}
  - {symbol: "jwt.{decode,get_unverified_claims}", mark: login}
  - {symbol: [op.equal, "{hmac,secrets}.compare_digest"], when: [{arg: all, written: '(?i)api.?key|authorization|["'']x-[\w-]*(token|key)|(admin|auth|access)_(token|key)'}], unless: [{arg: all, is: ["null", ""]}], mark: login}
  - {symbol: "lxml.etree.XMLParser", when: [{arg: resolve_entities, is: [false, internal]}], mark: inert-xml}
  - {symbol: "lxml.etree.XMLParser", when: [{arg: resolve_entities, is: [true, absent]}], mark: entities}
  - {symbol: ["{bleach,nh3}.clean", "**.{escape,sanitize*,clean_html}"], mark: cleans-html}
  - {symbol: "**.{add,create,insert_one}", when: [{arg: all, from: sensitive}], mark: stores-passwords}
  - {symbol: "**.execute", when: [{matches: '(?is)^\s*insert\s.*passw'}, {arg: all, from: sensitive}], mark: stores-passwords}
  - {symbol: "**.setFeature", when: [{written: 'external'}, {arg: 1, is: [true, 1]}], mark: entities}
  - {symbol: op.test, when: [{from: request, written: '<|>'}], mark: bounded}
  - {symbol: "**.{*hash*,set_password,make_password,*crypt*,*digest,md5,sha*}", mark: hashes}
  - {symbol: "var.{INSTALLED_APPS,ALLOWED_HOSTS}", on: assign, mark: settings}
  - {symbol: ["**.{endswith,allowed_file*,is_allowed*,*allowed_ext*,*valid*image*,from_buffer}", "imghdr.what", "PIL.Image.open"], mark: file-type}
  - {symbol: "**.__contains__", when: [{arg: [0, receiver], written: '(?i)ext|suffix|type'}], mark: file-type}
  - {symbol: "**.{dev*,test*,local*,debug*}.DEBUG", on: assign, mark: development-settings}
  - {symbol: "**.execute", when: [{matches: '(?is)^\s*select\s+(\*\s+from\s+\W?users?\b|.*passw.*\sfrom\s)'}], mark: reads-passwords}
  - {symbol: op.equal, when: [{arg: all, written: '(\.|\[.)(user|owner|author|creator|created_by|customer|tenant|org|organization|account|sender|recipient|receiver|patient|employee|member|student|seller|buyer)(_id)?\W*$'}], unless: [{arg: all, is: [constant, "null"]}, {arg: 1, from: request, written: '^\w+$|request'}, &given {arg: [1, user_id, owner_id], written: '^(user|owner|account|customer|patient)_id$'}], mark: owner}
  # Whether such an id is the signed-in user's is known only where it comes from.
  - {symbol: [op.equal, "**.{filter,filter_by,get,get_object_or_404}"], when: [*given], mark: scoped}
  - {symbol: "**.{filter,filter_by,get,get_object_or_404}", when: [{arg: &owners [user, user_id, owner, owner_id, author, author_id, created_by, tenant, tenant_id, organization, organization_id], is: present}], unless: [{arg: *owners, from: request}, *given], mark: owner}
  # A lookup within the tenant that middleware has put on the request or the view.
  - {symbol: "**.{filter,filter_by,get,get_object_or_404,Q}", when: [{arg: named, written: '\b(\w*space|tenant|team|org\w*|company|household|group|account|site|shop)(_id)?\s*=\s*(self\.)?(request\.|g\.|self\.)(current_)?(\w*space|tenant|team|org|company|household|group|account|site|shop)'}], mark: owner}
  - {symbol: ["{click,typer}.**.{command,option,argument,callback}", "**.cli.command", "?.*.command"], mark: command-line}
  - {symbol: "django.core.management.**.{stdout,stderr,style}", on: read, mark: command-line}
  - {symbol: "**.{mimetype,content_type,Content-Type}", on: assign, when: [{matches: '^[^h]*$|json|plain'}], mark: not-html}
  - {symbol: "**.{set_header,send_header}", when: [{is: Content-Type}, {arg: 1, matches: 'json|^text/plain'}], mark: not-html}
  - {symbol: mako.Source, when: [{arg: default_filters, is: present}], mark: mako-filters}
  - {symbol: "pymongo.Collection.*", when: [{arg: 0, from: user}], mark: owner}
  - {symbol: "pymongo.Collection.find{,_one}", when: [{arg: receiver, written: '(?i)users?\W*$|users_col'}, {arg: [1, projection], is: absent}], mark: reads-passwords}
  - {symbol: "op.{test,equal}", when: [{arg: all, from: request}, {arg: all, written: '(?i)["''](x-)?(is.?)?admin'}], mark: claimed-role}
  - {symbol: op.test, when: [{from: request, written: '(?i)^(auth_?(token|header)|authorization|token|api_?key|bearer)$'}], mark: login}
  - {symbol: ["**.__contains__", op.equal], when: [{arg: [all, receiver], written: '(?i)(\.|["''])(roles?|permissions|scopes|groups|user_?type)\W*$'}], unless: [{arg: [all, receiver], from: request}], mark: role}
  - {symbol: "**.__contains__", when: [{from: user}, {arg: receiver, written: '\.\w+s(\.all\(\))?$'}], mark: owner}
  - {symbol: op.equal, when: [{arg: all, from: request}, {arg: all, from: sensitive, written: '(?i)pass|pw'}], unless: [{arg: all, written: '(?i)confirm|repeat|2\W*$|again|token|key|^None$|^..$'}], mark: password-test}
  - {symbol: "**.execute", when: [{matches: '(?is)^\s*select\s.*\swhere\s.*passw\w*\s*='}], mark: password-test}
  - {symbol: "**.{*token*,*code*,*otp*,pin,*answer*,*secret*,key,old_*,current_pass*}", on: read, mark: proof}
  - {symbol: "var.{*token*,*code*,*otp*,pin,*answer*,key,old_*,current_pass*}", on: assign, mark: proof}
  - {symbol: "**.split", when: [{is: "."}, {arg: receiver, written: '(?i)token|jwt'}], mark: splits-token}
  - {symbol: ["django.template.Library.filter", "**.{,app_}template_filter"], mark: template-filter}
  - {symbol: "return.{edit*,update*,delete*,remove*,*_edit,*_update,*_delete}", on: assign, mark: alters}
  - {symbol: "**.{verify*,check*}", when: [{arg: all, from: sensitive, written: '(?i)pass|pw'}], mark: password-test}
  - {symbol: "**.__contains__", when: [{arg: receiver, written: '(?i)(sessions|tokens|api_keys)$'}], mark: login}
  - {symbol: op.test, when: [{written: '(current_user|\.user)\.(level|rank|is_\w+|can\w*)\b'}], unless: [{written: 'is_(authenticated|anonymous|active|verified)'}], mark: role}
  # Markup that is made only to be turned back into plain text.
  - {symbol: "{markupsafe,flask,jinja2}.Markup.{unescape,striptags}", when: [{arg: receiver, written: 'Markup\('}], mark: unmarks}
  - {symbol: "jwt.decode.get", when: [{is: iss}], mark: reads-issuer}
  - {symbol: jwt.decode.iss, on: read, mark: reads-issuer}

guards:
  - {written: '^(\w+\.)*[a-z_]*admin[a-z_]*(\(| \w|$)', mark: role}
  - {written: '^(\w+\.)*(authed\w*|requires?_\w*auth\w*|\w*auth\w*_required|fresh_\w+_required)\b', mark: login}
  - {written: 'login_required|LoginRequired', mark: cookie-session}
  - {written: '(?i)limit|throttle', mark: throttle}
