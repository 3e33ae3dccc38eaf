- id: JS-PATH-001
  category: code
  severity: high
  confidence: high
  applies_to: [javascript]
  title: Path traversal
  description: Untrusted data becomes part of a file's path, so `../` in it reaches files outside the intended folder.
  remediation: Take `path.basename(name)`, give `sendFile` a `root`, or check that `path.resolve(folder, name)` starts with the folder and a separator.
  references: [CWE-22]
  flow:
    from: [request, model]
    kind: [path, likely-path]
    sinks:
      - {symbol: &files "fs.{readFile,writeFile,appendFile,createReadStream,createWriteStream,open,unlink,rm,rmdir,readdir,mkdir,truncate,chmod,remove,outputFile,readJson,writeJson,emptyDir}{,Sync}", arg: 0, input: "!opaque"}
      # What a library makes of a request value is more often a record's field than the value itself.
      - {symbol: *files, arg: 0, input: opaque, confidence: low}
      - {symbol: "fs.{rename,copyFile,cp,copy,move,symlink,link}{,Sync}", arg: [0, 1], input: "!opaque"}
      - {symbol: &sends "http.ServerResponse.{sendFile,sendfile,download}", arg: 0, unless: &rooted [{arg: [1.root, 2.root], is: present}], input: "!opaque"}
      - {symbol: *sends, arg: 0, unless: *rooted, input: opaque, confidence: low}
      - {symbol: ["rimraf{,.sync}", "http.IncomingMessage.files.**.mv", "?.*file.mv"], arg: 0}
      - {symbol: "http.ServerResponse.render", arg: 0, input: "!opaque", confidence: medium}
  examples:
    fires: ['exports.f = (req, res) => res.sendFile(require("path").join(__dirname, req.query.name));']
    quiet:
      - 'exports.f = (req, res) => res.sendFile(req.query.name, {root: __dirname});'
      - |
        const fs = require("fs"), path = require("path");
        exports.f = (req) => {
          const file = path.resolve("/srv/files", req.query.name);
          if (file.startsWith("/srv/files/")) fs.readFileSync(file);
        };
      - 'exports.f = (req) => require("fs").readFileSync(`certs/${new URL(req.query.url).hostname}/ca.pem`);'
      - |
        require("kysely");
        exports.f = async (req, db) => require("fs").rmSync((await db.selectFrom("files").where("id", "=", req.params.id).executeTakeFirst()).path);
      - |
        const {eq} = require("drizzle-orm");
        exports.f = async (req, db) => require("fs").rmSync((await db.select().from(files).where(eq(files.id, req.params.id)))[0].path);
      - |
        const fs = require("fs"), path = require("path"), root = path.resolve(process.env.FILES);
        exports.f = (req) => {
          const file = path.resolve(root, req.query.name);
          if (file !== root && !file.startsWith(root + path.sep)) throw new Error("outside");
          fs.readFileSync(file);
        };

- id: JS-PATH-002
  category: code
  severity: high
  confidence: high
  applies_to: [javascript]
  title: Archive entry written outside its folder
  description: An entry's name becomes a file's path, so an archive with `../` in a name overwrites other files.
  remediation: Check that `path.resolve(folder, name)` starts with the folder and a separator before writing.
  references: [CWE-22]
  flow:
    from: archive
    kind: path
    sinks:
      - {symbol: "fs.{writeFile,createWriteStream,outputFile}{,Sync}", arg: 0}
  examples:
    fires:
      - 'for (const e of new (require("adm-zip"))("a.zip").getEntries()) require("fs").writeFileSync("out/" + e.entryName, e.getData());'
      - 'require("unzipper").Parse().on("entry", (e) => e.pipe(require("fs").createWriteStream("out/" + e.path)));'
    quiet: ['for (const e of new (require("adm-zip"))("a.zip").getEntries()) require("fs").writeFileSync(require("path").basename(e.entryName), e.getData());']

- id: JS-UPLOAD-001
  category: code
  severity: medium
  confidence: medium
  applies_to: [javascript]
  title: Upload stored with no check of its type
  description: The client chooses the stored file's extension, so it can place a page or a script on the server.
  remediation: Allow a fixed list of extensions, in multer's `fileFilter` or before `mv`, and store the file under a generated name.
  references: [CWE-434]
  flow:
    sinks:
      - {symbol: multer, when: [{arg: 0.storage, is: present}, {arg: 0.fileFilter, is: absent}], program: keeps-upload-name}
      - {symbol: ["http.IncomingMessage.files.**.mv"], when: [{from: request}], function: "!checks-upload"}
  examples:
    fires:
      - |
        const multer = require("multer");
        multer({storage: multer.diskStorage({filename: (req, file, done) => done(null, file.originalname)})});
    quiet: ['require("multer")({dest: "uploads"});']

- id: JS-SSRF-001
  category: code
  severity: high
  confidence: high
  applies_to: [javascript]
  title: Server-side request forgery
  description: Untrusted data chooses the host of an outgoing request, so its sender can reach internal services through the server.
  remediation: Keep the scheme and host constant, or parse the address with `new URL` and compare its `hostname` with a fixed list.
  references: [CWE-918]
  flow:
    from: [request, model]
    kind: [ssrf, likely-ssrf]
    sinks:
      - symbol: &clients ["{fetch,node-fetch,cross-fetch,isomorphic-fetch,undici.fetch,undici.request}", "{http,https}.{get,request}", "@nestjs.axios.HttpService.{get,post,put,patch,delete,request}",
          "{axios,axios.create,got,request,request-promise,request-promise-native,needle,superagent,ky}{,.get,.post,.put,.patch,.delete,.head,.request,.stream}",
          "{puppeteer,playwright}.**.goto", "?.page.goto"]
        arg: 0
        input: "!wrapped"
        function: "!sets-host"
        unless: &filtered [{arg: all, written: '(?i)(agent|dispatcher)\s*:.*(ssrf|filter|useAgent)'}]
      - {symbol: *clients, arg: [0, 0.url], input: "!wrapped", function: sets-host, confidence: low}
      - {symbol: *clients, arg: [0.url, 0.uri, 0.host, 0.hostname, 0.baseURL], function: "!sets-host", unless: *filtered}
      # An agent that refuses private addresses can often be switched off.
      - {symbol: *clients, arg: [0, 0.url], input: "!wrapped", when: *filtered, confidence: low}
      - {symbol: needle, arg: 1, when: [{is: [get, post, put, delete]}]}
  examples:
    fires: ['exports.f = (req) => require("axios").get(req.query.url);', 'exports.f = (req) => require("http").get({host: req.body.host});']
    quiet:
      - 'exports.f = (req) => fetch(`https://api.example.com/items/${req.query.id}`, {body: req.body.text});'
      - 'exports.f = (req) => ["example.com"].includes(new URL(req.query.url).hostname) && fetch(req.query.url);'
      - 'exports.f = async (req) => { await require("guard").assertUrlIsSafe(req.query.url); fetch(req.query.url); };'

- id: JS-REDIRECT-001
  category: code
  severity: medium
  confidence: high
  applies_to: [javascript]
  title: Open redirect
  description: Untrusted data chooses where a visitor is sent, so a link to this site can lead to a forged one.
  remediation: Redirect only to entries of a fixed list, or check that `new URL(target, origin).origin` is the site's own.
  references: [CWE-601]
  flow:
    from: [request, browser]
    kind: redirect
    sinks:
      - {symbol: ["{http.ServerResponse,koa.Context,hono.Context}.{redirect,location}", "next.navigation.{redirect,permanentRedirect}", "{next.server.NextResponse,Response}.redirect"], arg: all, input: "!opaque"}
      - {symbol: "http.ServerResponse.{setHeader,set,header}", arg: 1, when: [{is: location}]}
      - {symbol: http.ServerResponse.writeHead, arg: [1.Location, 1.location]}
      - {symbol: ["location", "location.href"], on: assign}
      - {symbol: ["location.{assign,replace}", "window.open"], arg: 0}
  examples:
    fires: ["exports.f = (req, res) => res.redirect(req.query.next);", "window.location.href = location.hash.slice(1);"]
    quiet: ['exports.f = (req, res) => res.redirect("/items/" + req.params.id);', "location.href = location.pathname;"]

- id: JS-XXE-001
  category: code
  severity: high
  confidence: high
  applies_to: [javascript]
  title: XML parsed with external entities
  description: The parser replaces entities, so a document can make it read local files or call other hosts.
  remediation: Leave `noent` and `dtdload` off.
  references: [CWE-611]
  flow:
    sinks:
      - {symbol: "libxmljs*.parseXml*", when: [{arg: [1.noent, 1.replaceEntities, 1.dtdload], is: true}]}
  examples:
    fires: ['exports.f = (req) => require("libxmljs").parseXmlString(req.body, {noent: true});']
    quiet: ['exports.f = (req) => require("libxmljs").parseXmlString(req.body, {noblanks: true});']

- id: JS-DESER-001
  category: code
  severity: critical
  confidence: high
  applies_to: [javascript]
  title: Unsafe deserialisation
  description: Untrusted data goes to a deserialiser that rebuilds and runs functions.
  remediation: Use `JSON.parse`, or js-yaml's `load` with its default schema in version 4 or later.
  references: [CWE-502]
  flow:
    from: request
    kind: deserialize
    sinks:
      - {symbol: ["node-serialize.unserialize", "serialize-to-js.deserialize", "funcster.deepDeserialize", "cryo.parse"], arg: 0}
      - {symbol: "js-yaml.{load,loadAll}", arg: 0, when: [{arg: 1.schema, written: 'FULL|extend'}]}
      # Before version 4 this is unsafe with any schema.
      - {symbol: "js-yaml.{load,loadAll}", arg: 0, when: [{arg: 1, is: absent}], confidence: low}
  examples:
    fires: ['exports.f = (req) => require("node-serialize").unserialize(Buffer.from(req.cookies.profile, "base64").toString());']
    quiet: ["exports.f = (req) => JSON.parse(req.cookies.profile);"]

- id: JS-PROTO-001
  category: code
  severity: high
  confidence: medium
  applies_to: [javascript]
  title: Prototype pollution
  description: A client chooses the keys of a nested write, so the key `__proto__` changes every object in the process.
  remediation: Keep the data in a `Map` or in `Object.create(null)`, or reject the keys `__proto__`, `constructor` and `prototype`.
  references: [CWE-1321]
  flow:
    from: [request, browser]
    kind: [prototype, likely-prototype]
    sinks:
      - {symbol: op.nested, arg: 0, function: sets-key}
      - {symbol: ["{merge-deep,deep-extend,mixin-deep,defaults-deep}", "hoek.merge"], arg: 1+}
      # Current releases of Lodash refuse the prototype's keys.
      - {symbol: "lodash.{merge,mergeWith,defaultsDeep}", arg: 1+, severity: medium}
      - {symbol: "lodash.{set,setWith}", arg: 1, severity: medium}
      - {symbol: ["{set-value,dset.dset}", "{object-path,dot-prop}.set"], arg: 1}
      - {symbol: ["$.extend", "extend"], arg: 1+, when: [{is: true}]}
  examples:
    fires:
      - "const all = {}; exports.f = (req) => { all[req.body.group][req.body.name] = req.body.value; };"
      - |
        function merge(to, from) {
          for (const key in from) {
            if (typeof from[key] === "object") merge(to[key], from[key]);
            else to[key] = from[key];
          }
        }
        exports.f = (req) => merge({}, req.body);
    quiet:
      - "const all = {}; exports.f = (req) => { all[req.body.name] = req.body.value; };"
      - |
        function same(a, b) {
          for (const key in b) if (!same(a[key], b[key])) return false;
          return true;
        }
        exports.f = (req) => same({}, req.body);

- id: JS-REDOS-001
  category: code
  severity: medium
  confidence: high
  applies_to: [javascript]
  title: Regular expression built from a request
  description: A client writes the pattern, and can write one that blocks the event loop for minutes.
  remediation: Escape the text with `RegExp.escape` or `escape-string-regexp`, or search with `includes`.
  references: [CWE-1333]
  flow:
    from: request
    kind: regex
    sinks:
      - {symbol: RegExp, arg: 0}
      - {symbol: key.$regex, on: assign, input: "!opaque", confidence: medium}
  examples:
    fires: ["exports.f = (req) => new RegExp(req.query.q);"]
    quiet: ['exports.f = (req) => new RegExp(req.query.q.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));']

- id: JS-REDOS-002
  category: code
  severity: medium
  confidence: high
  applies_to: [javascript]
  title: Regular expression with nested repetition on a request value
  description: The pattern repeats a group that itself repeats, so a short text that almost matches takes exponential time.
  remediation: Remove the inner or the outer repetition, or match with `re2`.
  references: [CWE-1333, CWE-400]
  flow:
    from: request
    kind: backtracking
    sinks:
      - {symbol: "**.{test,exec}", arg: 0, when: [{arg: receiver, matches: &nested '\((\?:)?\(?(\[[^\]]+\]|\\?[\w.])\)?[+*]((\[[^\]]+\]|\\?.)[?*])?\)([+*]|\{\d+,\})'}]}
      - {symbol: "**.{match,matchAll,replace,search,split}", arg: receiver, when: [{matches: *nested}]}
  examples:
    fires: ['const words = /^(\w+\s?)*$/; exports.f = (req) => words.test(req.body.name);']
    quiet: ['const words = /^\w+(\s\w+)*$/; exports.f = (req) => words.test(req.body.name);']
