- id: JS-XSS-001
  category: code
  severity: high
  confidence: high
  applies_to: [javascript]
  title: Cross-site scripting in a response
  description: Untrusted data is sent as HTML without escaping, so it can run script in a visitor's session.
  remediation: Escape the value with `escape-html`, render it through a template that escapes, or answer with `res.json`.
  references: [CWE-79]
  flow:
    from: [request, stored, model]
    kind: [html, likely-html]
    sinks:
      - {symbol: ["http.ServerResponse.{send,write,end}", "hono.Context.html", "nestjs.response"], arg: 0, input: [joined, "!wrapped"], when: [{matches: '<[a-zA-Z/!]'}]}
      - {symbol: "http.ServerResponse.{send,write,end}", arg: 0, input: [part, "!wrapped", "!opaque"], when: [{from: request}], unless: [{from: stored}, &object {written: '^\{'}, &built {is: collection}], function: "!not-html"}
      - {symbol: "http.ServerResponse.{send,write,end}", arg: 0, input: [joined, "!wrapped", "!opaque"], when: [{from: request}], unless: [*object, *built], function: "!not-html"}
      # What a library gives back may be a record or a stream, unless it is joined with text afterwards.
      - {symbol: "http.ServerResponse.{send,write,end}", arg: 0, input: [joined, "!wrapped", opaque], when: [{from: request, matches: '…'}], function: "!not-html"}
      - {symbol: ["koa.Context.body", "http.ServerResponse.body"], on: assign, input: [joined, "!wrapped"], when: [{matches: '^\s*<'}]}
      - {symbol: [Response, next.server.NextResponse], arg: 0, when: [{arg: 1, written: text/html}]}
  examples:
    fires:
      - 'exports.f = (req, res) => res.status(404).send(`<p>No ${req.query.name}</p>`);'
      - 'exports.f = (req, res) => res.send(req.params.name);'
      - 'exports.f = (req, res) => res.send("No " + require("title-case")(req.query.name));'
    quiet:
      - 'exports.f = (req, res) => res.send({name: req.query.name});'
      - 'exports.f = (req, res) => res.send("<p>" + require("escape-html")(req.query.name));'
      - 'exports.f = (req, res) => { res.setHeader("Content-Type", "text/plain"); res.end("No " + req.query.name); };'
      - 'exports.f = (req, res) => res.send({...req.body.item, saved: true});'
      - 'exports.f = (req, res) => { const item = {...req.body.item, saved: true}; res.send(item); };'
      - 'exports.f = (req, res) => res.send(require("bucket").download(`files/${req.params.name}`));'
      - 'exports.f = (req, res) => { res.headers({"Content-Disposition": "attachment"}); res.send("Dear " + req.query.name); };'

- id: JS-XSS-002
  category: code
  severity: high
  confidence: high
  applies_to: [javascript]
  title: Cross-site scripting in a template
  description: A template writes untrusted data without escaping, so it can run script in a visitor's session.
  remediation: Use the escaping form of output, which is `<%= %>` in EJS, `=` or `#{}` in Pug, `{{ }}` in Handlebars and no `safe` filter in Nunjucks.
  references: [CWE-79]
  flow:
    from: [request, stored, model]
    kind: [html, likely-html]
    sinks:
      - {symbol: [template.raw, "{handlebars,hbs}.SafeString"], arg: 0}
      - {symbol: "template.{escaped,link,unquoted}", arg: 0, program: no-autoescape, confidence: medium}
  examples:
    with: {views/raw.ejs: "<p><%- name %></p>", views/escaped.ejs: "<p><%= name %></p>"}
    fires: ['exports.f = (req, res) => res.render("raw", {name: req.query.name});']
    quiet: ['exports.f = (req, res) => res.render("escaped", {name: req.query.name});']

- id: JS-XSS-003
  category: code
  severity: high
  confidence: high
  applies_to: [javascript]
  title: Cross-site scripting in the browser
  description: Untrusted data is put into the page as HTML, so it can run script in a visitor's session.
  remediation: Set `textContent`, let the framework write the value as text, or pass it through `DOMPurify.sanitize`.
  references: [CWE-79]
  flow:
    from: [browser, request, model]
    kind: [html, likely-html]
    sinks:
      - {symbol: "**.{innerHTML,outerHTML,srcdoc}", on: assign}
      - {symbol: ["document.{write,writeln}", "**.{createContextualFragment,setHTMLUnsafe,bypassSecurityTrust*,trustAsHtml}", "vue.html", "jsx.iframe.{srcdoc,srcDoc}", "html-react-parser"], arg: all}
      - {symbol: "**.insertAdjacentHTML", arg: 1}
      - {symbol: "jsx.*.dangerouslySetInnerHTML", arg: 0}
      - {symbol: "$.**.{html,append,prepend,after,before,replaceWith,wrap}", arg: 0, input: "!opaque"}
      - {symbol: ["$", "$.parseHTML"], arg: 0, when: [{matches: '^\s*<'}]}
      - {symbol: "**.html", arg: 0, when: [{from: browser}], input: ["!wrapped", "!opaque"]}
  examples:
    file: page.jsx
    fires:
      - 'document.getElementById("a").innerHTML = new URLSearchParams(location.search).get("q");'
      - |
        import { useParams } from "react-router-dom";
        const Note = ({text}) => <p dangerouslySetInnerHTML={{__html: text}} />;
        export const Page = () => <Note text={useParams().text} />;
    quiet:
      - 'document.getElementById("a").textContent = location.hash;'
      - 'document.body.innerHTML = DOMPurify.sanitize(location.hash);'

- id: JS-XSS-004
  category: code
  severity: medium
  confidence: medium
  applies_to: [javascript]
  title: Link or script address taken from the page's address
  description: Untrusted data is the whole address of a link, frame or script, so a `javascript:` address or a foreign script can run in the page.
  remediation: Parse it with `new URL(value, location.origin)` and check its `protocol` and `origin`.
  references: [CWE-79]
  flow:
    from: browser
    kind: redirect
    sinks:
      - {symbol: ["jsx.a.href", "jsx.{iframe,script,embed}.src", "jsx.form.action"], arg: 0, input: "!opaque"}
      - {symbol: ["document.{getElementById,querySelector,createElement}.href"], on: assign, input: "!opaque"}
      - {symbol: "**.{script,iframe,frame}.src", on: assign}
  examples:
    file: page.jsx
    fires: ['export const Back = () => <a href={new URLSearchParams(location.search).get("back")}>Back</a>;']
    quiet:
      - 'export const Back = () => <a href={"/items/" + location.hash}>Back</a>;'
      - 'export const Save = () => <a href={new URL("export", document.baseURI)}>Save</a>;'

- id: JS-XSS-005
  category: code
  severity: medium
  confidence: high
  applies_to: [javascript]
  title: Template escaping switched off
  description: The engine writes every value as it is, so any untrusted value in any template can run script.
  remediation: Leave `autoescape` on, and mark only trusted HTML as safe.
  references: [CWE-79]
  flow:
    sinks:
      - {symbol: key.autoescape, on: assign, when: [{is: false}]}
      - {symbol: key.noEscape, on: assign, when: [{is: true}]}
      - {symbol: "**.{sceProvider,$sceProvider}.enabled", when: [{is: false}]}
  examples:
    fires: ['require("nunjucks").configure("views", {autoescape: false});']
    quiet: ['require("nunjucks").configure("views", {autoescape: true});']

- id: JS-XSS-006
  category: code
  severity: medium
  confidence: medium
  applies_to: [javascript]
  title: Stored data put into the page as HTML
  description: A field from a server's answer or a database is put into the page as HTML. If a user wrote it, it can run script in a visitor's session.
  remediation: Set `textContent`, let the framework write the value as text, or pass it through `DOMPurify.sanitize`.
  references: [CWE-79]
  flow:
    from: stored
    kind: html
    sinks:
      - {symbol: "**.{innerHTML,outerHTML}", on: assign, input: &field [part, "!opaque"]}
      - {symbol: ["jsx.*.dangerouslySetInnerHTML", vue.html, "**.bypassSecurityTrustHtml", "$.**.{html,append,prepend}"], arg: 0, input: *field}
      - {symbol: "**.insertAdjacentHTML", arg: 1, input: *field}
  examples:
    fires: ['fetch("/notes/1").then((answer) => answer.json()).then((note) => { document.body.innerHTML = note.text; });']
    quiet: ['fetch("/notes/1").then((answer) => answer.json()).then((note) => { document.body.textContent = note.text; });']

- id: JS-XSS-007
  category: code
  severity: medium
  confidence: medium
  applies_to: [javascript]
  title: Template writes where HTML escaping does not protect
  description: Untrusted data lands in a script, an event handler or an attribute with no quotes, where it can run although it is escaped.
  remediation: Write the value into a quoted `data-` attribute, and read it from there with `dataset`.
  references: [CWE-79]
  flow:
    from: request
    kind: script
    sinks:
      - {symbol: template.unquoted, arg: 0}
  examples:
    with: {views/bare.ejs: "<script>show(<%= page %>)</script>", views/quoted.ejs: '<p data-page="<%= page %>">'}
    fires: ['exports.f = (req, res) => res.render("bare", {page: req.query.page});']
    quiet: ['exports.f = (req, res) => res.render("quoted", {page: req.query.page});']
