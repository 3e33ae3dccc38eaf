- id: GO-XSS-001
  category: code
  severity: high
  confidence: high
  applies_to: [go]
  title: Cross-site scripting in a response
  description: Data from the request is written to a page without escaping, so a link can run script as the user who follows it.
  remediation: Render with `html/template`, escape with `html.EscapeString`, or set a `Content-Type` that is not HTML.
  references: [CWE-79]
  flow:
    from: [request, model]
    kind: [html, likely-html]
    sinks:
      - {symbol: "net/http.ResponseWriter.{Write,WriteString}", arg: 0, function: ["!not-html", "!chooses-type"]}
      - {symbol: "net/http.ResponseWriter.{Write,WriteString}", arg: 0, function: ["!not-html", "!sends-html", chooses-type], confidence: low}
      - {symbol: ["fmt.{Fprint,Fprintf,Fprintln}", io.WriteString], arg: 1+, when: [{matches: &response '(ResponseWriter|Context\.(Writer|Response(\.Writer)?))$'}], function: "!not-html",
          unless: [{arg: 1, written: &numbers '^["`][^%]*(%d[^%]*)+["`]$'}]}
      - {symbol: ["fmt.{Fprint,Fprintf,Fprintln}", io.WriteString], arg: 1+, when: [{matches: *response}], unless: [{arg: 1, written: *numbers}], function: sends-html}
      - {symbol: ["net/http.ResponseWriter.{Write,WriteString}", "fiber.Ctx.{Send,SendString,Write,WriteString}"], arg: 0, function: sends-html}
      - {symbol: io.Copy, arg: 1, when: [{matches: *response}], function: "!not-html", input: "!opaque"}
      # A stream that unknown code opened is more often a file than the request's own text.
      - {symbol: io.Copy, arg: 1, when: [{matches: *response}], function: "!not-html", input: opaque, confidence: low}
      - {symbol: gin.Context.String, arg: 1+, function: sends-html}
      - {symbol: gin.Context.String, arg: 1+, function: chooses-type, confidence: medium}
      - {symbol: [gin.Context.Data, echo.Context.Blob], arg: 2, when: [{arg: 1, matches: '(?i)html'}]}
      - {symbol: "echo.Context.{HTML,HTMLBlob}", arg: 1}
      - {symbol: github.com/go-chi/render.HTML, arg: 2}
      - {symbol: "beego.Context.{WriteString,Output.Body}", arg: 0, function: "!not-html"}
  examples:
    fires:
      - |
        package app
        import ("fmt"; "net/http")
        func f(w http.ResponseWriter, r *http.Request) { fmt.Fprintf(w, "<p>%s</p>", r.URL.Query().Get("a")) }
      - |
        package app
        import "github.com/labstack/echo/v4"
        func f(c echo.Context) error { return c.HTML(200, "<p>"+c.Param("a")) }
    quiet:
      - |
        package app
        import ("fmt"; "html"; "net/http")
        func f(w http.ResponseWriter, r *http.Request) { fmt.Fprintf(w, "<p>%s</p>", html.EscapeString(r.FormValue("a"))) }
      - |
        package app
        import "net/http"
        func f(w http.ResponseWriter, r *http.Request) { w.Header().Set("Content-Type", "text/plain"); w.Write([]byte(r.FormValue("a"))) }
      - |
        package app
        import ("fmt"; "net/http")
        func f(w http.ResponseWriter, r *http.Request, s Store) { fmt.Fprintf(w, "%d added", s.Add(r.FormValue("a"))) }
      - |
        package app
        import ("net/http"; "github.com/patrickmn/go-cache")
        func f(w http.ResponseWriter, r *http.Request, pages *cache.Cache) { page, _ := pages.Get("page_" + r.FormValue("a")); w.Write(page.([]byte)) }

- id: GO-XSS-002
  category: code
  severity: high
  confidence: high
  applies_to: [go]
  title: Untrusted data marked as safe markup
  description: '`html/template` does not escape values of the types `HTML`, `JS`, `URL` and their like.'
  remediation: Pass the value as a plain string. If it must hold markup, clean it with a bluemonday policy first.
  references: [CWE-79]
  flow:
    from: [request, stored, model]
    kind: [html, likely-html]
    sinks:
      - {symbol: ["html/template.{HTML,HTMLAttr,JS,JSStr,CSS,Srcset}", github.com/a-h/templ.Raw], arg: 0}
      # An address is still escaped, and only its scheme goes unchecked. A request's path has none.
      - {symbol: [html/template.URL, github.com/a-h/templ.SafeURL], arg: 0, unless: [{written: '^[\w.()]+\.URL\.Path$'}]}
  examples:
    fires:
      - |
        package app
        import ("html/template"; "net/http")
        func f(r *http.Request) { _ = template.HTML("<b>" + r.FormValue("a")) }
    quiet:
      - |
        package app
        import ("html/template"; "net/http")
        func f(r *http.Request) { _ = template.HTML("<b>" + template.HTMLEscapeString(r.FormValue("a"))) }

- id: GO-XSS-003
  category: code
  severity: high
  confidence: high
  applies_to: [go]
  title: Template writes untrusted data unescaped
  description: The page comes from `text/template`, which escapes nothing, or the value passes through a function that marks it as safe.
  remediation: Import `html/template` in place of `text/template`, and do not pipe untrusted values into functions that return `template.HTML`.
  references: [CWE-79]
  flow:
    from: [request, stored, model]
    kind: [html, likely-html]
    sinks:
      - {symbol: template.raw, arg: 0}
      - {symbol: "template.func.{safe*,*unescape*,noescape*,raw*,trust*,tohtml*,ashtml*,str2html*,htmlsafe*}", arg: 0}
      - {symbol: text/template.Template.Execute, arg: 1, when: [{matches: *response}], unless: [{arg: receiver, matches: &judged '\.(html?|t(m?pl)|go(html|tmpl)|gtpl)$|\|\s*html\b|\{\{-?\s*html\b'}], function: "!not-html"}
      - {symbol: text/template.Template.ExecuteTemplate, arg: 2, when: [{matches: *response}], unless: [{arg: 1, matches: *judged}], function: "!not-html"}
  examples:
    with:
      page.html: "<p>{{.Name}} {{.Note | safeHTML}}</p>"
    fires:
      - |
        package app
        import ("net/http"; "text/template")
        func f(w http.ResponseWriter, r *http.Request) { template.Must(template.New("a").Parse("<p>{{.}}")).Execute(w, r.FormValue("a")) }
      - |
        package app
        import ("net/http"; "text/template")
        func f(w http.ResponseWriter, r *http.Request) { t, _ := template.ParseFiles("page.html"); t.Execute(w, map[string]string{"Name": r.FormValue("a")}) }
      - |
        package app
        import "github.com/gin-gonic/gin"
        func f(c *gin.Context) { c.HTML(200, "page.html", gin.H{"Note": c.Query("a")}) }
    quiet:
      - |
        package app
        import "github.com/gin-gonic/gin"
        func f(c *gin.Context) { c.HTML(200, "page.html", gin.H{"Name": c.Query("a")}) }

- id: GO-XSS-004
  category: code
  severity: high
  confidence: medium
  applies_to: [go]
  title: Stored data written to a page unescaped
  description: Text from the database is joined into markup. Whoever stored it can run script as each user who sees it.
  remediation: Render with `html/template`, or escape with `html.EscapeString`.
  references: [CWE-79]
  flow:
    from: stored
    kind: [html, likely-html]
    sinks:
      - {symbol: "net/http.ResponseWriter.{Write,WriteString}", arg: 0, when: [{matches: &markup '</?[a-zA-Z]'}], function: "!not-html"}
      - {symbol: ["fmt.{Fprint,Fprintf,Fprintln}", io.WriteString], arg: 1+, when: [{matches: *response}, {arg: 1+, matches: *markup}], function: "!not-html"}
      - {symbol: "echo.Context.{HTML,HTMLBlob}", arg: 1}
      - {symbol: gin.Context.Data, arg: 2, when: [{arg: 1, matches: '(?i)html'}]}
  examples:
    fires:
      - |
        package app
        import ("database/sql"; "fmt"; "net/http")
        func f(w http.ResponseWriter, rows *sql.Rows) { var a string; rows.Scan(&a); fmt.Fprintf(w, "<p>%s", a) }
    quiet:
      - |
        package app
        import ("database/sql"; "fmt"; "net/http")
        func f(w http.ResponseWriter, rows *sql.Rows) { var a int; rows.Scan(&a); fmt.Fprintf(w, "<p>%v", a) }
