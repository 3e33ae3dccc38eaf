# Flask and Quart, their extensions for REST, sign-in, tokens and sockets, and Connexion.
detect: [flask, quart, connexion, flask_restful, flask_restx]
types:
  - {symbol: [quart, "flask.{globals,helpers,templating,wrappers,json}"], is: flask}
  - {symbol: [connexion.request, jinja.globals.request, "?.request", flask.Request], is: flask.request}
  - {symbol: ["flask.{Quart,current_app}", "connexion.{App,FlaskApp}{,.app}"], is: flask.Flask}
  - {symbol: [flask_restx, flask_restplus], is: flask_restful}
  - {symbol: ["werkzeug.{,wrappers.}Response", flask.Flask.response_class], is: flask.Response}
  - {symbol: ["flask.{Flask,Blueprint}", flask_smorest.Blueprint, "?.{app,application,bp,blueprint,*_bp,*_blueprint}"], is: flask.Scaffold}
  - {symbol: ["flask.request.files.{*,get,getlist}"], is: http.Upload}
sources:
  - {symbol: "flask.request.{args,form,values,json,data,files,cookies,headers,url,full_path,query_string,referrer,user_agent,view_args,stream,authorization,base_url}", on: read, origin: request}
  - {symbol: ["flask.request.{get_json,get_data}", "flask_restful.reqparse.RequestParser.parse_args"], on: call, origin: request}
  - {symbol: "flask_restful.{Api,Namespace}.payload", origin: request}
  - {symbol: ["flask_wtf.FlaskForm.*.data", "?.form.*.data"], on: read, origin: request}
  - symbol: [flask.session, "flask.g.{user*,current*,me,uid,account*,member*,identity,claims,auth*,jwt*}", "{flask_login,flask_security,flask_user,flask_jwt_extended,jinja.globals}.current_user", "flask_jwt_extended.get_{jwt*,current_user}", flask_jwt.current_identity, "flask_httpauth.*.current_user"]
    origin: user
sanitizers:
  - {symbol: flask.url_for, kind: [redirect, ssrf, html, script, cr, lf]}
  - {symbol: "wtforms.{,fields.}{Integer,Float,Decimal,Boolean,Date,DateTime,Select,Radio}Field.data"}
propagators:
  - {symbol: "{flask,flask_restful,flask_smorest}.abort", does: exit}
  - {symbol: "flask.{redirect,send_file,send_from_directory}", does: nothing}
  - {symbol: "flask.views.*.as_view", does: same}
  - {symbol: flask.render_template_string, from: [0, source]}
renders:
  - {symbol: "flask.{render_template,stream_template}", template: 0, values: named, engine: flask}
  - {symbol: "flask_themes{,2}.render_theme_template", template: 1, values: named, engine: flask}
marks:
  - {symbol: [flask.session.__contains__, "flask_jwt_extended.verify_jwt_in_request"], mark: login}
  - {symbol: ["flask_wtf{,.csrf}.{CSRFProtect,CsrfProtect}", flask_seasurf.SeaSurf, "**.validate_on_submit"], mark: csrf}
  - {symbol: "**.{SESSION_COOKIE_SAMESITE,*csrf*}", on: assign, unless: [{is: ["null", None, false]}], mark: csrf}
  - {symbol: flask.request.form, on: read, mark: form}
  - {symbol: [flask.session, flask_login.current_user], on: read, mark: cookie-session}
  - {symbol: "flask.Flask.jinja_env.autoescape", on: assign, when: [{is: false}], mark: unescaped}
routers:
  - {symbol: [flask.Flask]}
  - {symbol: "{flask,flask_smorest}.Blueprint", prefix: url_prefix}
  - {symbol: "flask_restful.Api{,.namespace}", prefix: prefix, guards: decorators}
routes:
  - {symbol: "flask.Scaffold.{route,get,post,put,patch,delete}", path: [0, rule], methods: methods, method: GET, inputs: true, segments: &segments '<(?:string:)?(\w+)>', converted: &converted '<(?:int|float|uuid|slug):(\w+)>', injected: &injected '^(current_)?user\b|^\*|^_', returns: flask.answer}
  - {symbol: flask.Scaffold.add_url_rule, path: [0, rule], handler: [2, view_func], methods: methods, method: GET, inputs: true, segments: *segments, converted: *converted, injected: *injected, returns: flask.answer}
  - {symbol: "{flask_restful.Api,?.api}.add_resource", handler: 0, path: 1}
  - {symbol: "flask_restful.{Api,Api.namespace,Namespace}.route", path: 0}
  - {extends: "flask.views.{MethodView,View}", name: '^(get|post|put|patch|delete|dispatch_request)$', inputs: true, segments: *segments, converted: *converted, injected: *injected, returns: flask.answer}
  - {extends: flask_restful.Resource, name: '^(get|post|put|patch|delete)$', inputs: true, segments: *segments, converted: *converted, injected: *injected, returns: json.answer}
  - {symbol: "{flask_socketio.SocketIO,?.socketio}.on", path: 0, method: EVENT, inputs: true}
  - {symbol: connexion.operation, methods: 0, path: 1, handler: 2, guards: 3, inputs: true, injected: '^(user|token_info)\b', returns: json.answer}
uses:
  - {symbol: flask.Scaffold.register_blueprint, arg: 0, prefix: url_prefix, mounts: true}
  - {symbol: "flask.Scaffold.before_request"}
guards:
  - {written: '\brequires\(\s*(Is|Can|Has)[A-Z]', mark: [login, role]}
