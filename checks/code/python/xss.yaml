- id: PY-XSS-001
  category: code
  severity: high
  confidence: high
  applies_to: [python]
  title: Cross-site scripting in a response
  description: Untrusted data is sent as HTML without escaping, so it can run script in a visitor's session.
  remediation: Escape the value with `markupsafe.escape`, render it through a template that escapes, or answer with JSON.
  references: [CWE-79]
  flow:
    from: [request, stored, model]
    kind: [html, likely-html]
    sanitizers:
      - {symbol: ["**.{jsonify,dumps,JsonResponse,*Response,make_response,to_dict,as_dict,model_dump}"], on: call}
    sinks:
      - symbol: &html ["{flask,bottle,fastapi}.answer", "flask.{Response,make_response}", django.http.HttpResponse, fastapi.HTMLResponse, "tornado.web.RequestHandler.{write,finish}", "http.Handler.wfile.write", pyramid.response.Response, "sanic{,.response}.html", bottle.HTTPResponse]
        arg: &body [0, 0.0, content]
        input: [joined, "!wrapped"]
        function: "!not-html"
        unless: &typed [{arg: [mimetype, content_type, media_type], matches: '^[^h]*$|json|plain'}, {arg: 0.2.Content-Type, matches: 'json|plain'}, {written: '^(\w+\.)*(jsonify|redirect)\b|^[\[{]'}]
      - {symbol: *html, arg: *body, input: [part, "!wrapped", "!opaque"], when: [{arg: *body, from: request}], unless: *typed, function: "!not-html"}
      - {symbol: "falcon.Response.{text,body}", on: assign, input: joined, when: [{matches: '<\w'}]}
      - {symbol: [aiohttp.web.Response, fastapi.Response], arg: [0, text, body, content], input: "!wrapped", when: [{arg: [content_type, media_type], matches: html|svg}]}
      - {symbol: view.error, arg: *body, input: [joined, "!wrapped"], when: [{arg: *body, matches: '<\w'}], unless: [{written: ^render_template_string}]}
      - {symbol: aiohttp.web.Response, arg: [text, body], input: "!wrapped", when: [{arg: headers.Content-Type, matches: html}]}
  examples:
    fires:
      - "import flask\n@flask.Flask('a').route('/<name>')\ndef greet(name): return f'<p>Hello {name}', 200"
      - "from django.http import HttpResponse\ndef greet(request): return HttpResponse(request.GET.get('name'))"
      - "import flask\n@app.errorhandler(404)\ndef lost(error): return f'<p>No {flask.request.url}', 404"
    quiet:
      - "import flask, html\n@flask.Flask('a').route('/<name>')\ndef greet(name): return f'<p>Hello {html.escape(name)}'"
      - "import flask\n@flask.Flask('a').route('/<name>')\ndef greet(name): return {'text': 'Hello ' + name}, 200"
      - "import flask\n@flask.Flask('a').route('/<name>')\ndef greet(name): return flask.Response('Hello ' + name, mimetype='text/plain')"

- id: PY-XSS-002
  category: code
  severity: high
  confidence: high
  applies_to: [python]
  exclude_paths: ["**/*[-_]subject.*", "**/subject.*"] # the subject of an email is plain text
  title: Cross-site scripting in a template
  description: A template writes untrusted data without escaping, so it can run script in a visitor's session.
  remediation: Remove the `safe` filter and leave `autoescape` on, or clean the HTML with `nh3.clean`.
  references: [CWE-79]
  flow:
    from: [request, stored, model]
    kind: [html, likely-html]
    sinks:
      - {symbol: template.raw, arg: 0, unless: [{written: '^\w*form\b|\w\.(id|pk)$'}]}
      - {symbol: template.unfiltered, arg: 0, program: "!mako-filters"}
      - {symbol: flask.render_template_string, arg: named, when: [{matches: '\|\s*safe\b|autoescape false'}]}
      # With escaping off everywhere, only the values that are likeliest to be free text are singled out.
      - {symbol: template.escaped, arg: 0, program: unescaped, when: [&text {written: '(?i)(text|comment|body|content|message|query|search|\bq|^name)$'}]}
      - {symbol: template.escaped, arg: 0, program: plain-jinja, route: own-jinja, when: [*text]}
  examples:
    with: {templates/raw.html: "<p>{{ name|safe }}", templates/escaped.html: "<p>{{ name }}", templates/lines.html: "<p>{{ name|replace('-', '<br>')|safe }}"}
    fires: ["import flask\nflask.render_template('raw.html', name=flask.request.args['name'])", "import flask\nflask.render_template('lines.html', name=flask.request.args['name'])"]
    quiet: ["import flask\nflask.render_template('escaped.html', name=flask.request.args['name'])"]

- id: PY-XSS-003
  category: code
  severity: high
  confidence: high
  applies_to: [python]
  title: Untrusted data marked as safe HTML
  description: Templates write a marked string as it is, so untrusted data in it can run script in a visitor's session.
  remediation: Build the HTML with `format_html("<b>{}</b>", value)` or `Markup("<b>{}</b>").format(value)`, which escape the value.
  references: [CWE-79]
  flow:
    from: [request, stored, model]
    kind: [html, likely-html]
    sinks:
      - {symbol: ["{markupsafe,flask,jinja2}.Markup", "django.utils.{safestring,html}.{mark_safe,SafeString,format_html}"], arg: 0, function: "!unmarks"}
      - {symbol: "streamlit.{markdown,write}", arg: 0, when: [{arg: unsafe_allow_html, is: true}]}
  examples:
    fires: ["import flask, markupsafe\nmarkupsafe.Markup('<b>%s</b>' % flask.request.args['name'])"]
    quiet:
      - |
        import flask, markupsafe
        markupsafe.Markup('<b>{}</b>').format(flask.request.args['name'])
        def plain():
            return markupsafe.Markup(flask.request.args['name']).striptags()
      - |
        import flask, markupsafe, mistune
        markupsafe.Markup(mistune.create_markdown()(flask.request.args["text"]))

- id: PY-XSS-004
  category: code
  severity: medium
  confidence: medium
  applies_to: [python]
  title: Cross-site scripting where HTML escaping is not enough
  description: The template writes untrusted data into a script, an event handler or an attribute without quotes, where it needs no `<` or quote to run script.
  remediation: Put the attribute in quotes, and pass data to scripts with the `tojson` or `json_script` filter.
  references: [CWE-79]
  flow:
    from: request
    kind: script
    sinks:
      - {symbol: template.unquoted, arg: 0, input: "!opaque"}
  examples:
    with: {templates/bare.html: "<input value={{ name }}>", templates/json.html: "<script>show({{ name|tojson }})</script>"}
    fires: ["import flask\nflask.render_template('bare.html', name=flask.request.args['name'])"]
    quiet: ["import flask\nflask.render_template('json.html', name=flask.request.args['name'])"]

- id: PY-XSS-005
  category: code
  severity: medium
  confidence: medium
  applies_to: [python]
  title: Link address taken from the request
  description: Untrusted data is the whole address of a link, frame or script, so it can be a `javascript:` address.
  remediation: Check the address with `url_has_allowed_host_and_scheme`, or test `urlsplit(address).scheme` and `netloc`.
  references: [CWE-79]
  flow:
    from: request
    kind: redirect
    sinks:
      - {symbol: template.link, arg: 0, input: [part, "!changed"]}
  examples:
    with: {templates/whole.html: '<a href="{{ back }}">', templates/part.html: '<a href="/items/{{ back }}">'}
    fires: ["import flask\nflask.render_template('whole.html', back=flask.request.args['back'])"]
    quiet: ["import flask\nflask.render_template('part.html', back=flask.request.args['back'])"]

- id: PY-XSS-007
  category: code
  severity: medium
  confidence: low
  applies_to: [python]
  title: Template writes what looks like a user's text without escaping
  description: The value's name suggests text that a user wrote, and nothing on the route cleans it. Its source was not traced.
  remediation: Remove the `safe` filter, or clean the HTML with `nh3.clean`.
  references: [CWE-79]
  flow:
    sinks:
      - {symbol: template.raw, when: [{written: '(?i)^[\w.\[\]''"]*(comment|review|\bbio|body|message|\bnotes?|feedback|query|search|username|description|\.content|\.text)[\]''"]*$'}], unless: [{is: constant}], route: "!cleans-html"}
  examples:
    with: {templates/notes.html: "<p>{{ note.body|safe }}", templates/chart.html: "<p>{{ chart|safe }}"}
    fires: ["import flask\nflask.render_template('notes.html', note=load())"]
    quiet: ["import flask\nflask.render_template('chart.html', chart=draw())"]

- id: PY-XSS-006
  category: code
  severity: medium
  confidence: high
  applies_to: [python]
  exclude_paths: ["**/management/commands/**"]
  title: Template escaping switched off
  description: The engine writes every value as it is, so any untrusted value in any template can run script.
  remediation: Set `autoescape=True`, and mark only trusted HTML as safe.
  references: [CWE-79]
  flow:
    sinks:
      - {symbol: [jinja2.Environment, aiohttp_jinja2.setup, fastapi.Jinja2Templates, tornado.web.Application], when: [{arg: autoescape, is: [false, "null"]}]}
      - {symbol: jinja2.Environment, when: [{arg: autoescape, is: absent}, {arg: loader, matches: 'FileSystem|Package'}], program: request, confidence: medium}
      - {symbol: mistune.create_markdown, when: [{arg: [0, escape], is: false}]}
      - {symbol: [key.autoescape, "jinja2.Environment.autoescape"], on: assign, when: [{is: false}]}
  examples:
    fires:
      - |
        import jinja2
        jinja2.Environment(autoescape=False)
      - |
        import mistune
        mistune.create_markdown(escape=False)
    quiet: ["import jinja2\njinja2.Environment(autoescape=True)"]

- id: PY-XSS-008
  category: code
  severity: high
  confidence: medium
  applies_to: [python]
  title: Template filter that marks its input as safe HTML
  description: The filter does not escape or clean its value, so every template that uses it on a user's text can run script.
  remediation: Pass the value through `conditional_escape`, or the HTML through `nh3.clean`, before marking it.
  references: [CWE-79]
  flow:
    from: unknown
    kind: html
    sinks:
      - {symbol: ["{markupsafe,flask}.Markup", "django.utils.{safestring,html}.mark_safe"], arg: 0, function: [template-filter, "!cleans-html"]}
  examples:
    fires: ["from django.utils.safestring import mark_safe\nfrom django import template\n@template.Library().filter\ndef rich(value): return mark_safe(markdown(value))"]
    quiet: ["from django.utils.html import escape, mark_safe\nfrom django import template\n@template.Library().filter\ndef rich(value): return mark_safe(escape(value))"]

- id: PY-XSS-009
  category: code
  severity: medium
  confidence: medium
  applies_to: [django]
  title: Record's text marked as safe HTML
  description: A model or an admin column pastes a text field into HTML and marks it as safe, so whoever wrote the field can run script.
  remediation: Build the HTML with `format_html("<b>{}</b>", self.title)`, which escapes the value.
  references: [CWE-79]
  flow:
    kind: html
    sources:
      - {symbol: "**.{name,title,text,body,content,description,comment,message,bio,notes}", on: read, when: [{arg: receiver, written: '^(self|obj)$'}], origin: is a record's text}
    sinks:
      - {symbol: "django.utils.{safestring,html}.mark_safe", arg: 0, input: "!opaque", when: [{written: '\b(self|obj)\.'}]}
  examples:
    fires: ["from django.utils.html import mark_safe\ndef badge(obj): return mark_safe(f'<b>{obj.title}</b>')"]
    quiet: ["from django.utils.html import escape, mark_safe\ndef badge(obj): return mark_safe(f'<b>{escape(obj.title)}</b>')"]
