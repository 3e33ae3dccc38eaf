# The language's own library, Node's core modules, and the small libraries that every kind of application uses.
types:
  - {symbol: ["{fs.promises,fs-extra,graceful-fs,mz.fs}", "?.fs"], is: fs}
  - {symbol: ["path.{posix,win32}", upath], is: path}
  - {symbol: ["{underscore,lodash-es,lodash.fp,es-toolkit,es-toolkit.compat}", _], is: lodash}
  - {symbol: [bcryptjs, bcrypt-nodejs, bcrypt-ts, "@node-rs.{bcrypt,argon2}"], is: bcrypt}
  - {symbol: [isomorphic-dompurify, dompurify], is: DOMPurify}
  - {symbol: "{global,globalThis,window}.eval", is: eval}
  - {symbol: "url.URL", is: URL}

sources:
  - {symbol: ["Math.random", "lodash.{random,sample,sampleSize,uniqueId}", "crypto.pseudoRandomBytes", "uuid.v1"], origin: random}
  # An answer holds what its server has stored, and nothing of the question.
  - {symbol: ["{fetch,node-fetch}", "axios{,.create}.{get,post,put}", "$.{ajax,get,getJSON,post}", "**.HttpClient.{get,post}"], on: call, origin: stored, only: true}
  - {symbol: "**.responseText", on: read, origin: stored}
  - {symbol: "**.on", when: [{is: entry}], origin: archive}
  - {symbol: ["**.{entry,zipEntry,entries}.{path,fileName,entryName}", "adm-zip.getEntries", "unzipper.Open.*.files", "jszip.loadAsync.files"], origin: archive}

sanitizers:
  - symbol: ["{parseInt,parseFloat,Number,BigInt,Boolean,Date,isNaN}", "Number.*", "Date.{parse,UTC}", "lodash.{toInteger,toNumber,parseInt}",
      "validator.to{Int,Float,Boolean,Date}", "**.{toFixed,toISOString,getTime,digest}", "{bcrypt,argon2}.{hash,hashSync}", "crypto.{pbkdf2,scrypt}Sync",
      "{moment,dayjs,slugify}"]
    on: call
  - {symbol: [number, "Math.{floor,ceil,round,trunc,abs,min,max}"], kind: [sql, nosql, command, code, html, script, path, ssrf, redirect, regex, prototype, cr, lf]}
  - {symbol: "**.toString", when: [{is: [hex, base64url]}], kind: [sql, command, code, html, path, cr, lf]}
  - {symbol: ["String", "**.{toString,toLowerCase,toUpperCase,trim,split,replace,substring,substr}", "JSON.stringify", "Buffer.from"], kind: nosql}
  # The database chooses these.
  - {symbol: "**.{_id,createdAt,updatedAt}", on: read, when: [{arg: receiver, from: stored}], unless: [{arg: receiver, from: request}], kind: html}
  # Whoever chooses the code has no need of its result, and that is reported where it runs.
  - {symbol: eval, on: call, kind: html}
  # One character breaks out of nothing.
  - {symbol: "**.{substring,substr,slice}", when: [{is: 0}, {arg: 1, is: 1}], kind: [html, path]}
  - {symbol: "URL.{search,pathname,hash}", kind: likely-html}
  - {symbol: "URL.{hostname,port}", kind: [path, html, cr, lf]}
  - {symbol: ["encodeURIComponent", "{querystring,qs}.{escape,stringify}", "{URLSearchParams,URL.searchParams}.toString"], kind: [html, script, path, ssrf, redirect, cr, lf, nosql]}
  - {symbol: [encodeURI, escape], kind: [html, cr, lf]}
  - {symbol: ["decodeURI{,Component}", unescape, "querystring.unescape"], kind: [html, path, ssrf, redirect, cr, lf], undoes: true}
  - {symbol: ["{he,html-entities}.decode", "{lodash,validator}.unescape"], kind: html, undoes: true}
  - {symbol: ["JSON.stringify", "util.inspect"], kind: [cr, lf, code, script]}
  # A part of the page's own address can lead anywhere.
  - {symbol: ["**.searchParams", "url.parse.query", "{querystring,qs}.parse"], kind: redirect, undoes: true}
  - {symbol: "location.href.{split,match}", when: [{matches: "="}], kind: redirect, undoes: true}
  - {symbol: JSON.parse, kind: nosql, undoes: true}
  - symbol: ["{escape-html,sanitize-html,xss,serialize-javascript,striptags,lodash.escape}", "xss.{filterXSS,escapeHtml}", "DOMPurify.sanitize", "dompurify.*.sanitize",
      "{he,html-entities,entities}.{encode*,escape*}", "{validator,html-escaper}.escape", "xss-filters.*", "**.{escapeHtml,htmlEscape,encodeHtml,htmlEncode,sanitizeHtml,escapeExpression,escapeXML,encodeForHTML*}"]
    kind: html
  - {symbol: "**.replace", when: [{matches: '^/.*<.*/\w*g'}], unless: [{matches: '^/(\[\^|.*<\\?/?[a-z]{2})'}], kind: html}
  - {symbol: "**.replaceAll", when: [{matches: '^(<$|/\[[^^].*<)'}], kind: html}
  - {symbol: "**.{replace,replaceAll}", when: [{matches: '^/(\[\^(\\[wds]|[\w ,@-]|\\-)+\]|\\[WD])[+*]?/\w*g'}]}
  - {symbol: "**.{replace,replaceAll}", when: [{matches: '^/(\[\^[\w\\ .-]+\])[+*]?/\w*g'}], kind: [sql, command, code, html, path, cr, lf]}
  - {symbol: "**.{replace,replaceAll}", when: [{matches: '^/.*\\[rs].*/\w*g'}], kind: cr}
  - {symbol: "**.{replace,replaceAll}", when: [{matches: '^/.*\\[ns].*/\w*g'}], kind: lf}
  - {symbol: "**.replace", when: [{arg: 1, matches: '^\\\$[&1]$'}], kind: regex}
  - {symbol: ["escape-string-regexp", "RegExp.escape", "**.{escapeRegExp*,escapeRegex*,regexEscape}"], kind: regex}
  - {symbol: ["path.{basename,extname}", "sanitize-filename", "filenamify"], kind: path}
  # A class of characters with both kinds of slash in it.
  - {symbol: "**.{replace,replaceAll}", when: [{matches: '^/\[[^^].*\][+*]?/\w*g'}, {matches: '^/.*/.*\]'}, {matches: '\\\\'}], unless: [{arg: 1, matches: '[/\\]'}], kind: path}
  - {symbol: ["shell-quote.quote", "shell-escape", "shescape.**", "**.escapeShell*"], kind: command}
  - {symbol: ["ldap-escape.*", "ldapjs.{escape*,*Filter}"], kind: ldap}
  - {symbol: ["mongo-sanitize", "express-mongo-sanitize.sanitize"], kind: nosql}
  - {symbol: "**.{hashed*,encrypted*}", on: read, kind: secret}
  - {symbol: ["lodash.pick", "express-validator.matchedData"], kind: fields}
  - {symbol: ["**.{parse,parseAsync,safeParse,safeParseAsync,validate,validateAsync}"], on: call, when: [{arg: receiver, written: '(?i)schema|^(z|joi|yup)\.'}], kind: [nosql, prototype, fields]}
  - {symbol: &screens "**.{assert*url*safe*,assert*safe*url*,assert*public*url*}", on: call, kind: ssrf}
  - {symbol: "**.charAt", when: [{is: constant}], kind: [html, path]}
  - {symbol: "**.split.pop", when: [{arg: receiver, written: 'split\([''"][/.][''"]\)$'}], kind: path}
  - {symbol: "path.parse.{name,base,ext}", on: read, kind: path}
  - {symbol: "**.toLocale{Date,Time}String", on: call}
  # A schema for one value that leaves no room for free text.
  - {symbol: &narrow ["zod{,.z}{,.coerce}.{enum,nativeEnum,literal,number,int,bigint,boolean,date,uuid}.**.{parse,parseAsync,safeParse,safeParseAsync}",
      "zod{,.z}.string.**.{uuid,cuid,cuid2,ulid,nanoid,date,datetime}.**.{parse,parseAsync,safeParse,safeParseAsync}"], on: call, unless: [&loose {arg: receiver, written: '\.or\('}]}

# Zod, Joi, Yup, Valibot, TypeBox, express-validator, class-validator and JSON Schema.
constraints:
  - written: '(?i)^(z|joi|yup|v|t|type)\b[^{]*\.(enum|nativeEnum|picklist|literal|number|integer|boolean|bool|date|datetime|uuid|guid|cuid2?|ulid|nanoid|objectId|alphanum|token|hex|regex|pattern|matches|valid|oneOf|refine|custom)\('
  - written: '^\w+(Param|Schema|Validator)\b|\.(is(Int|Numeric|Float|UUID|MongoId|Alpha\w*|In|Boolean|Slug|Date|ISO8601|Hex\w*)|toInt|matches)\('
  - written: '^@?(Is(Enum|In|Int|Number\w*|UUID|MongoId|Alpha\w*|Boolean|Date\w*|Hex\w*|Locale|TimeZone)|Matches)\('
  - written: '^\{[^{]*\b(enum|pattern|type:\s*.(integer|number|boolean)|format:\s*.uuid)\b'

tests:
  - {symbol: typeof.string, subject: 0, safe: false, kind: not-text}
  - {symbol: typeof.object, subject: 0, safe: false, kind: not-collection}
  - {symbol: "**.{includes,has}", subject: 0, against: receiver, when: [{written: '(?i)host|origin|domain'}], kind: [ssrf, redirect]}
  - {symbol: ["Object.hasOwn", "lodash.{includes,has}"], subject: 1, against: 0}
  - {symbol: ["typeof.{number,boolean,undefined}", "net.isIP*", "uuid.validate", "**.ObjectId.isValid",
      "validator.is{Int,Numeric,Float,Decimal,UUID,Alpha,Alphanumeric,MongoId,Hexadecimal,Boolean,Slug,IP,FQDN,In}", "lodash.is{Number,Integer,Finite}", "**.isNumber"], subject: 0}
  - {symbol: ["typeof.string", "lodash.isString", "validator.is*"], subject: 0, kind: nosql}
  - {symbol: typeof.object, subject: 0, safe: false, kind: nosql}
  - {symbol: "**.test", subject: 0, when: [{arg: receiver, matches: '^/?\^.*\$(/[^m]*)?$'}], unless: [{arg: receiver, matches: '(^|[^\\])\.[*+{]|\[\^|\\S'}]}
  - {symbol: "**.match", subject: receiver, when: [{matches: '^/?\^.*\$(/[^m]*)?$'}], unless: [{matches: '(^|[^\\])\.[*+{]|\[\^|\\S'}]}
  - {symbol: "**.test", subject: 0, safe: false, when: [{arg: receiver, matches: '^/\[\^[\w\\ .-]+\]'}]}
  - {symbol: "**.startsWith", subject: receiver, against: 0, unless: [{matches: '^(/|\.\.|https?:?/*)$'}], kind: [path, ssrf, redirect]}
  - {symbol: "**.startsWith", subject: receiver, safe: false, when: [{matches: '^\.\.'}], kind: path}
  - {symbol: ["path-is-inside", "is-path-inside", "**.{isPathInside,isInsideDir*,isSubPath,isWithinDir*}"], subject: all, kind: path}
  - {symbol: "**.startsWith", subject: receiver, safe: false, when: [{is: //}], kind: redirect}
  - {symbol: "**.includes", subject: receiver, safe: false, when: [{matches: '^\.\./?$'}], kind: path}
  - {symbol: "**.includes", subject: 0, safe: false, when: [{arg: receiver, is: __proto__}], kind: prototype}
  - {symbol: "**.{*pollut*,is*safe*key,is*forbidden*key}", subject: all, safe: returns, kind: likely-prototype}
  # Code that looks an id up goes on only if the record exists.
  - {symbol: "**.{exists,findById,findByPk,findUnique*,findOne*}", subject: [0, 0.id, 0.where.id], when: [{written: '(?i)id\b'}], safe: returns, kind: likely-path}
  - {symbol: "**.findFirst*", subject: 0.where, when: [{arg: 0.where, written: '^(\{\s*\w+:\s*)*\{\s*id\b[^{},]*[\s,}]*$'}], safe: returns, kind: likely-path}
  - {symbol: "**.where", subject: 1, when: [{written: '(?i)id\W?$'}], safe: returns, kind: likely-path}
  - {symbol: *screens, subject: 0, safe: returns, kind: ssrf}
  - {symbol: *narrow, subject: 0, safe: returns, kind: screened, unless: [*loose]}
  - {symbol: ["semver.valid", "validator.is{Date,ISO8601,Port,Hash,Locale,SemVer,HexColor}", "**.isValidObjectId"], subject: 0}

propagators:
  - {symbol: "**.{push,add}", does: append}
  - {symbol: "**.unshift", does: prepend}
  - {symbol: "**.pop", does: remove}
  - {symbol: "**.shift", does: shift}
  - {symbol: "{Map,WeakMap}.get", does: get}
  - {symbol: "{Map,WeakMap,URLSearchParams,FormData,Headers}.{set,append}", does: set}
  - {symbol: "{Map,WeakMap,Set}.delete", does: remove}
  - {symbol: "{Map,Set}.clear", does: clear}
  - {symbol: "**.at", does: get}
  # A cache gives what was stored, and nothing of the key.
  - {symbol: "{memory-cache,node-cache,lru-cache,lru-cache.LRUCache,quick-lru,keyv}.get", does: nothing}
  - {symbol: "**.{map,flatMap,forEach}", does: map}
  - {symbol: "**.{filter,find,findLast}", does: filter}
  - {symbol: ["lodash.{map,flatMap,each,forEach}", "async.{each,map}*"], does: map, receiver: 0}
  - {symbol: "**.{sort,reverse,toSorted,toReversed,flat,values}", does: elements}
  - {symbol: "**.concat", does: concat}
  - {symbol: ["Object.values", "Array.from", "Set"], does: elements, receiver: 0}
  - {symbol: ["Object.{keys,getOwnPropertyNames}", "Reflect.ownKeys"], does: keys, receiver: 0}
  - {symbol: "Object.entries", does: entries, receiver: 0}
  - {symbol: ["Object.assign", "lodash.{assign,extend,merge,defaults}"], does: extend, receiver: 0}
  - {symbol: ["Reflect.get", "lodash.get"], does: get, receiver: 0}
  - {symbol: "Reflect.set", does: set, receiver: 0}
  - {symbol: ["Array", "Array.of"], does: list}
  - {symbol: ["Promise.{resolve,all}", "Object.{freeze,seal,create}", "structuredClone", "lodash.clone*"], does: first}
  - {symbol: "Promise.{race,any}", does: element, receiver: 0}
  - {symbol: "**.then", does: then}
  - {symbol: "**.{finally,lean,toObject,toJSON}", does: same}
  - {symbol: Promise, does: promise}
  - {symbol: util.format, does: format, receiver: 0}
  - {symbol: ["path.{join,resolve,normalize}", "URL{,SearchParams}", "url.{parse,resolve,format}", "{querystring,qs}.parse"], from: all}
  - {symbol: ["URL{,.searchParams}.get", "URLSearchParams.{get,getAll}", "**.searchParams.get"], from: receiver}
  - {symbol: "**.{slice,substring,substr,split,trim,toString,toLowerCase,toUpperCase,padStart,join}", from: receiver}
  - {symbol: ["JSON.{parse,stringify}", "Buffer.from", "{String,btoa,atob,decodeURI,decodeURIComponent,encodeURIComponent}", "Math.{floor,ceil,round,trunc}"], from: 0}
  - {symbol: ["**.charAt", "crypto.createHash.{update,update.digest}"], from: [receiver, 0]}
  - {symbol: "**.fill", from: 0, to: [receiver, result]}
  - {symbol: "{fetch,node-fetch}.{json,text}", does: same}
  - {symbol: "**.{replace,replaceAll}", from: [receiver, 1]}
  - {symbol: ["**.{includes,indexOf,lastIndexOf,findIndex,startsWith,endsWith,test,has,hasOwnProperty,localeCompare}", "typeof.*", "Array.isArray",
      "fs.{exists,stat,lstat,access,readFile,readdir,createReadStream}*", "bcrypt.compare*", "crypto.timingSafeEqual"], does: nothing}
  - {symbol: "**.{length,size}", on: read, does: nothing}
  - {symbol: process.exit, does: exit}
  - {symbol: "zod{,.z}.object.**.{parse,parseAsync}", does: first}

marks:
  - {symbol: ["**.{safeParse,safeParseAsync,parseAsync,validateAsync,validateSync,validationResult,matchedData}", "{zod,joi,yup,valibot}.**.{parse,validate,attempt}", "?.*schema.{parse,validate}"], mark: validates}
  - {symbol: ["{bcrypt,argon2}.*", "crypto.{scrypt,pbkdf2}*", "Bun.password.*"], mark: slow-hash}
  - {symbol: "URL.{host,hostname}", on: assign, unless: [{from: request}], mark: sets-host}
  - {symbol: ["jsonwebtoken.verify", "jose.jwtVerify"], mark: verifies-token}
  - {symbol: [op.test, op.equal], when: [{written: 'NODE_ENV|[''"]env[''"]|(?i)\bis_?(dev|prod)'}], mark: tests-environment}
  - {symbol: op.set, mark: sets-key}
prefixes:
  # A key with a namespace before it is not the prototype's.
  - {matches: '^\w+[:/-]$', kind: likely-prototype}
