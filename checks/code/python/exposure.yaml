- id: PY-EXPOSE-001
  category: code
  severity: medium
  confidence: medium
  applies_to: [python]
  title: Password or key written to a log
  description: Logs are kept longer and read by more people than the data that they describe.
  remediation: Leave the value out of the message, or log an identifier such as `user.id` in its place.
  references: [CWE-532]
  flow:
    from: sensitive
    kind: secret
    semantic: true
    sinks:
      - {symbol: "logging.{debug,info,warn,warning,error,exception,critical,log}", arg: all, input: "!opaque"}
      - {symbol: print, arg: all, input: "!opaque", route: password-test, unless: [{matches: '(?i)^\s*select '}]}
      - {symbol: print, arg: all, input: "!opaque", function: request, unless: [{matches: '(?i)^\s*select '}]}
  examples:
    fires: ["import logging\ndef sign_in(name, password): logging.info(f'{name} tried {password}')"]
    quiet: ["import logging\ndef sign_in(name, password): logging.info(f'{name} tried')"]

- id: PY-EXPOSE-002
  category: code
  severity: low
  confidence: medium
  applies_to: [python]
  title: Internal error sent to the client
  description: An exception's text or stack trace shows queries, paths and library versions to whoever caused it.
  remediation: Log it with `logger.exception`, and answer with a fixed message.
  references: [CWE-209]
  flow:
    kind: detail
    semantic: true
    sources:
      - {symbol: ["traceback.format_*", sys.exc_info, "except.{Exception,BaseException,Error,500,{Database,Operational,Programming,SQLAlchemy,PyMongo,CalledProcess}Error}"], on: call, origin: &detail describes an internal error}
      - {symbol: "?.kwargs.exc_info", on: read, origin: *detail}
    sinks:
      - {symbol: &answers ["{flask,bottle,fastapi,json}.answer", view.error, "flask.{Response,make_response,jsonify}", "django.http.{HttpResponse,JsonResponse}", rest_framework.response.Response, "fastapi.{*Response,HTTPException}", "aiohttp.web.{Response,json_response}", "tornado.web.RequestHandler.{write,finish}", http.Handler.wfile.write], arg: all}
      - {symbol: ["template.{raw,escaped}", flask.flash], arg: 0}
    sanitizers: &sent
      - {symbol: ["flask.{Response,make_response,jsonify}", "fastapi.*Response"], on: call}
  examples:
    fires: ["import flask, traceback\nflask.jsonify(error=traceback.format_exc())", "import flask\n@app.errorhandler(Exception)\ndef fail(error): return str(error), 500", "import flask\ntry: run()\nexcept (KeyError, Exception) as error: flask.flash(str(error))"]
    quiet: ["import logging, traceback\nlogging.error(traceback.format_exc())", "import flask\n@app.errorhandler(404)\ndef fail(error): return str(error), 404"]

- id: PY-EXPOSE-003
  category: code
  severity: high
  confidence: medium
  applies_to: [python]
  title: Password, key or personal data sent in a response
  description: The response holds a stored password or its hash, a key, a reset code, or a card or identity number.
  remediation: List the fields to send by name, as with a `response_model` or a serializer's `fields`, and leave this one out.
  references: [CWE-200, CWE-359]
  flow:
    kind: disclosure
    semantic: true
    sources:
      - {symbol: "**.{password,passwd,pwd,password_hash,hashed_password,ssn,*social*security*,credit_card*,card_number,cvv,ccn,reset_token,pw_hash,otp_secret,totp_secret}", on: read, origin: is a stored password or personal data, unless: [{arg: receiver, from: request}, {arg: receiver, written: '(?i)form|request'}]}
      - {symbol: "var.{code,pin}", on: assign, origin: is a code that only its owner should get, when: [{from: random}]}
      - {symbol: "django.QuerySet.{values,values_list}", when: [{arg: all, is: password}], origin: is a stored password}
      - {symbol: ["django.QuerySet.values", vars, "**.model_to_dict"], when: [{arg: [receiver, 0], written: '^(User\.objects[^"'']*|(request\.|current_)?user|u)$'}, {arg: [1, fields, exclude], is: absent}], unless: [{is: constant}], origin: &record is a user's whole record}
      - {symbol: django.core.serializers.serialize, when: [{arg: 1, written: '^User\.objects'}, {arg: fields, is: absent}], origin: *record}
      - {symbol: "**.__dict__", on: read, when: [{arg: receiver, written: '^(u|(current_)?user)$'}], origin: *record}
      - {symbol: ["**.{settings,config,app,current_app}.{*secret*key,*database*uri,*database*url,DATABASES}", "{flask.Flask{,.config},django.conf.settings}.{*secret*key,*database*uri,DATABASES}"], on: read, origin: is a secret of the server}
      - {symbol: "var.{reset_token,reset_code,otp,otp_code}", on: assign, origin: is a code that only its owner should get, unless: [{from: request}, {written: '^$|request'}]}
    sinks:
      - {symbol: *answers, arg: all, input: "!opaque"}
      - {symbol: "template.{raw,escaped}", arg: 0, input: "!opaque", when: [{written: '(?i)\.(passw\w+|pwd)$'}]}
      - {symbol: "return.{to_dict,as_dict,to_json,serialize}", on: assign, input: [wrapped, "!opaque"], program: request}
    sanitizers:
      - {symbol: ["flask.{Response,make_response,jsonify}", "fastapi.*Response", "**.{to_dict,as_dict,to_json,serialize}"], on: call, unless: [{is: json}]}
  examples:
    fires: ["import flask\ndef show(user): return flask.jsonify(name=user.name, password=user.password)", "from django.http import JsonResponse\nJsonResponse(list(User.objects.values()), safe=False)"]
    quiet: ["import flask\ndef show(user): return flask.jsonify(name=user.name)", "from django.http import JsonResponse\nJsonResponse(list(User.objects.values('name')), safe=False)"]

- id: PY-EXPOSE-004
  category: code
  severity: high
  confidence: medium
  applies_to: [python]
  title: Server's settings sent in a response
  description: The environment and the application's settings hold its keys and passwords.
  remediation: Remove the route, or send only named values that are not secret, such as `app.config["VERSION"]`.
  references: [CWE-200, CWE-497]
  flow:
    kind: disclosure
    semantic: true
    sources:
      - {symbol: [os.environ, flask.Flask.config], on: read, origin: holds the server's settings}
    sinks:
      - {symbol: *answers, arg: all, input: ["!part", "!opaque"]}
      - {symbol: *answers, arg: all, when: [{arg: all, written: '(environ|\.config)\.items\(\)[\]}]'}]}
    sanitizers: *sent
  examples:
    fires: ["import flask, os\nflask.jsonify(dict(os.environ))"]
    quiet: ["import flask, os\nflask.jsonify(version=os.environ['VERSION'])"]

- id: PY-EXPOSE-005
  category: code
  severity: high
  confidence: medium
  applies_to: [python]
  title: Password stored as plain text
  description: The password is saved as the user typed it, so whoever reads the database can sign in as anyone, here and wherever it is reused.
  remediation: Store `generate_password_hash(password)`, or call Django's `set_password`.
  references: [CWE-256, CWE-312]
  flow:
    from: request
    kind: secret
    semantic: true
    sinks:
      - {symbol: ["django.QuerySet.{create,update}", peewee.Model.create], arg: [password, passwd, pwd], input: "!opaque", route: &unhashed ["!hashes", sensitive]}
      - {symbol: django.db.models.Model, arg: password, input: "!opaque", route: *unhashed, when: [{arg: password, from: sensitive}]}
      - {symbol: ["{sqlalchemy.Session,?.session}.add", "**.{insert_one,insert}"], arg: 0.password, input: "!opaque", route: *unhashed, function: sensitive}
      - {symbol: django.db.models.Model.save, arg: receiver.password, input: [part, "!opaque"], route: *unhashed, function: sensitive}
      - {symbol: django.db.models.Model.save, arg: [receiver.pwd, receiver.passwd], input: [part, "!opaque"], route: *unhashed, function: sensitive}
      - {symbol: "{sqlalchemy.Session,?.session}.add", arg: 0.password, input: "!opaque", when: [{written: '(?i)user$'}], route: request, program: ["!hashes", sensitive]}
      - {symbol: "**.append", arg: 0.password, input: "!opaque", route: *unhashed, when: [{arg: receiver, written: '(?i)user|account'}]}
      - {symbol: op.set, arg: 1.password, input: "!opaque", route: *unhashed, when: [{arg: receiver, written: '(?i)user|account'}]}
      - {symbol: "**.execute", arg: all, input: "!opaque", route: *unhashed, when: [{matches: '(?is)^\s*(insert\s.*passw|update\s.*set\s.*passw)'}, {arg: all, from: sensitive}]}
  examples:
    fires: ["import django\ndef join(request): Member.objects.create(password=request.POST['password'])", "import flask\ndef join(): users.append({'password': flask.request.form['password']})"]
    quiet: ["from django.contrib.auth.hashers import make_password\ndef join(request): Member.objects.create(password=make_password(request.POST['password']))",
      "import django\nclass Address(django.db.models.Model): ...\ndef keep(address: Address): address.save()\ndef join(request): len(request.POST['password']); keep(request.POST['address'])"]

- id: PY-EXPOSE-006
  category: code
  severity: medium
  confidence: medium
  applies_to: [python]
  title: Password kept in a cookie
  description: The browser stores the cookie as plain text and sends it with every request. Flask's session cookie is signed, not encrypted.
  remediation: Keep only the user's id, as in `session["user_id"] = user.id`.
  references: [CWE-312, CWE-315]
  flow:
    kind: secret
    semantic: true
    sources:
      - {symbol: "**.{password,passwd}", on: read, origin: holds a password}
    sinks:
      - {symbol: "**.set_cookie", arg: [1, value], input: "!opaque"}
      - {symbol: "flask.session.*", on: assign, input: "!opaque"}
  examples:
    fires: ["import flask\nflask.session['password'] = flask.request.form['password']"]
    quiet: ["import flask\nflask.session['name'] = flask.request.form['name']"]

- id: PY-EXPOSE-007
  category: code
  severity: high
  confidence: medium
  applies_to: [python]
  title: Whole user records sent in a response
  description: The query reads the users' table with its passwords, and the rows are sent as they are.
  remediation: Name the columns to send in the `SELECT`, and leave the password out.
  references: [CWE-200]
  flow:
    from: stored
    kind: disclosure
    semantic: true
    sinks:
      - {symbol: *answers, arg: all, input: "!opaque", function: reads-passwords, when: [{arg: all, written: 'dict\(|fetch(all|one)\(\)$|\.find\(|(^|[:=] ?)(rows?|users?|results?|data)\W*$'}], unless: [{arg: all, written: '^f?["'']'}]}
      - {symbol: json.answer, arg: 0, input: ["!part", "!opaque"], when: [{written: '^\w+\.query\((\w+\.)?(User|Employee|Customer)\)[^\n]*\.(all|first|one)\(\)$'}], function: "!modelled"}
      - {symbol: "key.{password,password_hash,ssn,card_number}", on: assign, when: [{written: '^\w+\[\d+\]$'}], route: ["!password-test", "!write"], program: request}
    sanitizers: *sent
  examples:
    fires: ["import flask\ndef users(db): return flask.jsonify([dict(row) for row in db.execute('SELECT * FROM users').fetchall()])", "import fastapi, sqlalchemy\n@fastapi.FastAPI().get('/users')\ndef users(db): return db.query(User).all()"]
    quiet: ["import flask\ndef users(db): return flask.jsonify([row['name'] for row in db.execute('SELECT * FROM users').fetchall()])", "import fastapi, sqlalchemy\n@fastapi.FastAPI().get('/users')\ndef users(db) -> list[Shown]: return db.query(User).all()"]

- id: PY-EXPOSE-008
  category: code
  severity: low
  confidence: medium
  applies_to: [python]
  title: Sign-in tells which accounts exist
  description: A wrong password gets another answer than an unknown name, so anyone can test which names have an account.
  remediation: Give both cases the same answer, such as "Invalid name or password".
  references: [CWE-204, CWE-203]
  flow:
    sinks:
      - symbol: ["{flask,bottle,fastapi,json}.answer", "flask.{flash,abort}", "django.http.{HttpResponse,JsonResponse}", "django.{shortcuts.render,contrib.messages.error}", rest_framework.response.Response, fastapi.HTTPException]
        when: [{arg: all, written: &unknown '(?i)["''][^"'']*(user(name)?|e-?mail|account)([^"'']{0,24}| \{[^}]*\}.?) (not found|(does not|doesn.t) exist|not registered)|no (such )?(user|account)\b|unknown (user|e-?mail|account)|invalid user(name)?["''.!]'}]
        route: [sensitive, "!login"]
      - {symbol: "var.{error*,msg,message}", on: assign, when: [{written: *unknown}], route: [sensitive, "!login"]}
  examples:
    fires: ["import flask\ndef sign_in(name, password):\n  if not find(name): flask.abort(404, 'User not found')"]
    quiet: ["import flask\ndef sign_in(name, password):\n  if not find(name): flask.abort(401, 'Invalid username or password')"]

- id: PY-EXPOSE-009
  category: code
  severity: high
  confidence: medium
  applies_to: [python]
  title: Password compared as plain text
  description: The typed password is compared with the stored one as it is, so passwords are stored without a hash.
  remediation: Store `generate_password_hash(password)`, and test with `check_password_hash`.
  references: [CWE-256, CWE-916]
  flow:
    from: request
    kind: secret
    semantic: true
    sinks:
      - {symbol: "{sqlalchemy.Query,django.QuerySet}.{filter_by,filter,get}", arg: password, input: "!opaque", unless: [{arg: password, written: '^request\.\w+(\.\w*dict\(\))?$'}], program: &plain ["!hashes", "!stores-passwords"]}
      - {symbol: op.equal, arg: all, input: "!opaque", when: [{arg: all, written: '(?i)^(user|row|account|record)[\w\[\]]*\W+password\W*$'}], program: *plain}
      - {symbol: "**.find_one", arg: 0.password, input: "!opaque", when: [{written: password}], program: *plain}
      - {symbol: "**.execute", arg: 1, input: "!opaque", when: [{matches: '(?is)^\s*select\s.*\swhere\s.*\bpassword\s*=\s*(\?|%s)'}], program: *plain}
  examples:
    fires: ["import django\ndef enter(request): Member.objects.get(password=request.POST['password'])"]
    quiet: ["import django\ndef enter(request): Member.objects.get(name=request.POST['name']).check_password(request.POST['password'])"]

- id: PY-EXPOSE-010
  category: code
  severity: medium
  confidence: medium
  applies_to: [django, sqlalchemy]
  title: Card or identity number stored as plain text
  description: The column holds the whole number unencrypted, so it is in every backup and every leak of the database.
  remediation: Store a payment provider's token or the last four digits, or encrypt the column, as with `cryptography.fernet.Fernet`.
  references: [CWE-312]
  flow:
    sinks:
      - {symbol: "var.{ssn,social_security*,credit_card,credit_card_number,card_number,cvv,cvc}", on: assign, when: [{written: '^(models\.(Char|Text)Field|(\w+\.)?(Column|mapped_column))\('}], unless: [{written: '(?i)crypt'}]}
  examples:
    fires: ["from django.db import models\nclass Card(models.Model):\n  card_number = models.CharField()"]
    quiet: ["from django.db import models\nclass Card(models.Model):\n  last_four = models.CharField()"]

- id: PY-EXPOSE-011
  category: code
  severity: low
  confidence: medium
  applies_to: [python]
  title: Password in the query string
  description: Addresses are kept in browser history and in the logs of servers and proxies.
  remediation: Take the password from the body of a POST, as in `request.form["password"]`.
  references: [CWE-598]
  flow:
    sinks:
      - {symbol: "{flask.request.args,django.http.HttpRequest.{GET,query_params},fastapi.Request.query_params}.password", on: read}
  examples:
    fires: ["import flask\nflask.request.args.get('password')"]
    quiet: ["import flask\nflask.request.form.get('password')"]

- id: PY-EXPOSE-012
  category: code
  severity: medium
  confidence: medium
  applies_to: [python]
  title: Request with credentials written to a log
  description: The whole body of a sign-in is logged, or all headers or cookies, and so are the passwords and tokens in them.
  remediation: Log named fields only, such as `request.form["username"]`.
  references: [CWE-532]
  flow:
    sinks:
      - {symbol: ["logging.{debug,info,warn,warning,error}", print], when: [{arg: all, from: request, written: '(^|\{|[%+] )(request\.(POST|form|json|data|body|get_json\(\))|data|body|payload)(\}|$)'}], function: password-test}
      - {symbol: "logging.{debug,info,warn,warning,error}", when: [{arg: all, written: '(^|[({])request\.(headers|cookies|COOKIES|META)([)}]|$)'}]}
  examples:
    fires: ["import logging\nfrom flask import request\ndef enter(user):\n  logging.info(request.form)\n  user.check_password(request.form['password'])"]
    quiet: ["import logging\nfrom flask import request\ndef enter(user):\n  logging.info(request.form['name'])\n  user.check_password(request.form['password'])"]

- id: PY-EXPOSE-013
  category: code
  severity: high
  confidence: medium
  applies_to: [python]
  title: Schema that sends a user's password
  description: Every response that is built from this schema holds the password or its hash.
  remediation: Leave the field out of `fields`, or give it `write_only=True`.
  references: [CWE-200]
  flow:
    sinks:
      - {symbol: "meta.{Django,SQLAlchemy}ObjectType", when: [{arg: model, written: &users '(?i)user(model)?\W*$'}], unless: [{arg: [exclude, exclude_fields], is: present}, {arg: [fields, only_fields], written: '^[\[(]'}]}
      - {symbol: "meta.*ModelSerializer", when: [{arg: model, written: *users}, {arg: fields, is: password}, {arg: fields, is: id}], unless: [{arg: all, written: 'write_only|(Obfuscated|Masked|Hidden)\w*Field'}]}
      - {symbol: "schema.field.*{Out,Response,Read,Public}.{*password,password_hash}"}
      - {symbol: "meta.*Schema", when: [{arg: fields, is: [password, password_hash]}, {arg: fields, is: id}], unless: [{arg: all, written: load_only}, {arg: load_only, is: present}]}
  examples:
    fires: ["class Person(DjangoObjectType):\n  class Meta:\n    model = User", "class UserOut(BaseModel):\n  hashed_password: str"]
    quiet: ["class Person(ModelSerializer):\n  password = CharField(write_only=True)\n  class Meta:\n    model = User\n    fields = ['id', 'password']"]
