- id: PY-AUTH-001
  category: code
  severity: medium
  confidence: medium
  applies_to: [python]
  title: Route lacks the sign-in check that its siblings have
  description: Most routes beside this one require a signed-in user. This one changes data, runs commands or serves administrators, and does not.
  remediation: Add the decorator or dependency that the other routes use, such as `@login_required`.
  references: [CWE-862, CWE-306]
  flow:
    routes:
      - {siblings: login, route: ["!public", "!owner", "!scoped", write], except: &open '(?i)log.?(in|out)|sign.?(in|up|out)|regist|/join\b|forgot|reset|recover|verif|confirm|activat|callback|hook|token|auth|contact|subscribe|^POST \S*/(users?|sessions?)/? '}
      - {siblings: login, route: ["!public", command], except: *open}
      - {siblings: login, route: ["!public", "!owner", "!scoped"], matches: '(?i)^(PUT|PATCH|DELETE) ', except: *open}
      - {siblings: login, route: ["!public", stored], matches: '(?i)/(users?|accounts?|customers?|patients?|orders?|invoices?|export|payments?|transactions?)\b', except: *open}
      - {route: ["!login", "!public", "!owner", "!scoped", write], program: login, matches: '(?i)^(PUT|PATCH|DELETE) |delete|remove', except: *open}
      - {route: ["!login", "!public"], program: login, matches: '(?i)^(GET|ANY) \S*/(users|accounts|customers|patients|employees|invoices|dump|backup|logs|export\w*|payments|transactions)/? '}
  examples:
    fires:
      - |
        import flask, flask_login
        app = flask.Flask("shop")
        @app.get("/notes")
        @flask_login.login_required
        def notes(): return []
        @app.delete("/notes/<int:number>")
        def remove(number): return []
    quiet:
      - |
        import flask, flask_login
        app = flask.Flask("shop")
        @app.get("/notes")
        @flask_login.login_required
        def notes(): return []
        @app.get("/about")
        def about(): return []
      - |
        import flask, flask_login
        app = flask.Flask("shop")
        @app.get("/notes")
        @flask_login.login_required
        def notes(): return []
        @app.delete("/notes/<int:number>")
        @allows.requires(CanDeleteNote)
        def remove(number): return []

- id: PY-AUTH-002
  category: code
  severity: medium
  confidence: medium
  applies_to: [python]
  title: Administrative route with no role check
  description: The route is for administrators, and any signed-in user can call it.
  remediation: Check the user's role on this route, as with `@permission_required` or a test of `current_user.is_admin`.
  references: [CWE-862, CWE-285]
  flow:
    routes:
      - {matches: '(?i)^\S+ \S*/(admin|staff/)', route: [login, "!role", "!public"], except: &entrance '(?i)log.?(in|out)|sign.?(in|out)|/(setup|install)\b'}
      - {matches: '(?i)promote|impersonat|make.?(admin|staff|superuser)|(set|change|update|assign|grant).?role|/role\b', route: [login, "!role", "!owner", "!scoped", "!public", write]}
      - {siblings: role, matches: '(?i)(^DELETE .*|delete.?|remove.?)user|approve', route: [login, "!role", "!owner", "!scoped", "!public", write], except: '(?i)\bme\b|_me\b'}
  examples:
    fires: ["import flask, flask_login\n@flask.Flask('a').get('/admin/users')\n@flask_login.login_required\ndef users(): return []"]
    quiet: ["import flask\nfrom flask_login import current_user\n@flask.Flask('a').get('/admin/users')\ndef users(): return [] if current_user.is_admin else flask.abort(403)", "import flask\nfrom flask_login import current_user\n@flask.Flask('a').get('/admin/users')\ndef users(): return flask.abort(403) if current_user.role not in STAFF else []"]

- id: PY-AUTH-003
  category: code
  severity: high
  confidence: medium
  applies_to: [python]
  title: Administrative route open to everyone
  description: The route's name says that it is for administrators or for debugging, and nothing checks who calls it.
  remediation: Require a signed-in administrator, as with `@login_required` and a role check, or remove the route.
  references: [CWE-862, CWE-306]
  flow:
    routes:
      - {matches: '(?i)^\S+ \S*/_?(admin|debug|internal)', route: ["!login", "!public", "!claimed-role", stored], except: *entrance}
      - {matches: '(?i)^\S+ \S*/_?(admin|debug|internal)', route: ["!login", "!public", "!claimed-role", write], except: *entrance}
      - {matches: '(?i)^\S+ /admin', route: ["!login", "!public", "!claimed-role", "!password-test"], program: login, except: *entrance}
  examples:
    fires: ["import flask\n@flask.Flask('a').get('/admin/users')\ndef users(): return db.cursor().execute('SELECT name FROM users').fetchall()"]
    quiet:
      - "import flask\n@flask.Flask('a').get('/products')\ndef products(): return db.cursor().execute('SELECT name FROM products').fetchall()"
      - "import flask\n@flask.Flask('a').get('/setup/admin')\ndef first_user(): return db.cursor().execute('SELECT name FROM users').fetchall()"

- id: PY-AUTH-004
  category: code
  severity: low
  confidence: medium
  applies_to: [python]
  title: Sign-in with no limit on attempts
  description: Nothing in the application slows or counts failed attempts, so passwords can be guessed at full speed unless a proxy limits them.
  remediation: Limit the route with Flask-Limiter, `django-axes`, `slowapi` or a throttle class.
  references: [CWE-307]
  flow:
    routes:
      - {matches: '(?i)^\S*(POST|ANY)\S* \S*/(\w*log.?in|sign.?in|token|auth|authenticate|session)/? |^MUTATION .*\b(log.?in|sign.?in)', route: [sensitive, "!throttle"], program: "!throttle"}
      - {matches: '(?i)^\S*(POST|ANY)\S* \S*/(log.?in|sign.?in)/? ', route: [password-test, "!throttle"], program: "!throttle"}
      - {matches: '^\S*POST', route: [password-test, "!write", "!throttle"], program: "!throttle"}
      - {matches: '(?i)^\S*(POST|ANY)\S* \S*((otp|mfa|2fa)\W?verif|verify\W?(otp|pin|mfa|2fa))', route: [proof, "!throttle"], program: "!throttle"}
  examples:
    fires: ["import flask\n@flask.Flask('a').post('/login')\ndef login(): return check(flask.request.form['password'])", "import flask\n@flask.Flask('a').route('/', methods=['GET', 'POST'])\ndef enter(): return find().verify(flask.request.form['pw'])"]
    quiet: ["import flask\n@flask.Flask('a').post('/login')\n@limiter.limit('5/minute')\ndef login(): return check(flask.request.form['password'])"]

- id: PY-AUTH-005
  category: code
  severity: low
  confidence: high
  applies_to: [python]
  title: Any password is accepted
  description: With no validator, users can choose passwords such as `1`.
  remediation: List `MinimumLengthValidator` and `CommonPasswordValidator` in `AUTH_PASSWORD_VALIDATORS`.
  references: [CWE-521]
  flow:
    sinks:
      - {symbol: var.AUTH_PASSWORD_VALIDATORS, on: assign, when: [{written: '^\[\s*\]$'}], function: settings}
  examples:
    fires: ["INSTALLED_APPS = []\nAUTH_PASSWORD_VALIDATORS = []"]
    quiet: ["INSTALLED_APPS = []\nAUTH_PASSWORD_VALIDATORS = [{'NAME': 'MinimumLengthValidator'}]"]

- id: PY-AUTH-006
  category: code
  severity: high
  confidence: medium
  applies_to: [django, drf]
  title: Anyone may change the view's records
  description: The view updates or deletes records, and lets every caller in.
  remediation: Set `permission_classes` to `IsAuthenticated` or stricter, or on one of Django's own views add `LoginRequiredMixin`.
  references: [CWE-862, CWE-306]
  flow:
    sinks:
      - {symbol: "generic.{ModelViewSet,*Update*APIView,*DestroyAPIView}", when: [{arg: permission_classes, written: 'AllowAny|^\W*$'}], unless: [{arg: [get_permissions, http_method_names], is: present}]}
      - {symbol: "generic.{UpdateView,DeleteView}", unless: [{arg: all, written: 'Mixin|method_decorator'}, {arg: &scoped [get_queryset, get_object, dispatch], is: present}], program: "!login-everywhere"}
  examples:
    file: views.py
    fires: ["from rest_framework import viewsets\nclass Orders(viewsets.ModelViewSet):\n  queryset = Order.objects.all()\n  permission_classes = [AllowAny]", "from django.views import generic\nclass Drop(generic.DeleteView):\n  model = Order"]
    quiet: ["from rest_framework import viewsets\nclass Orders(viewsets.ReadOnlyModelViewSet):\n  queryset = Order.objects.all()\n  permission_classes = [AllowAny]", "from django.views import generic\nclass Drop(LoginRequiredMixin, generic.DeleteView):\n  model = Order"]

- id: PY-IDOR-001
  category: code
  severity: medium
  confidence: medium
  applies_to: [python]
  title: Object chosen by the request with no tie to the user
  description: A signed-in user names a record by its id, and nothing on the route compares the record with that user or checks a role.
  remediation: Add the owner to the query, as in `filter(pk=pk, owner=request.user)`, or take the id from the session.
  references: [CWE-639]
  flow:
    from: request
    kind: choice
    semantic: true
    sinks:
      - {symbol: ["sqlalchemy.Query.{get,get_or_404}", peewee.Model.get_by_id], arg: 0, route: &unowned [login, "!role", "!owner", "!scoped", "!password-test"], unless: [&shared {arg: [receiver, 0], written: '(?i)product|categor|\btag|article|\bpost|course|book\b'}]}
      # Anyone may read a post, but only its author may change it.
      - {symbol: ["sqlalchemy.Query.{get,get_or_404,filter_by}", "sqlalchemy.{Session.get,get_or_404}", "django.QuerySet.{get,filter}", django.shortcuts.get_object_or_404], arg: [0, 1, id, pk], when: [{arg: [receiver, 0], written: '\b(Blog)?(Post|Article)\b'}], route: [login, "!role", "!owner", "!scoped", write, alters]}
      - {symbol: ["sqlalchemy.{Session.get,get_or_404}", fastapi.Depends.get], arg: 1, when: [{written: '^(\w+\.)?[A-Z]'}], route: *unowned, unless: [*shared]}
      - {symbol: ["sqlalchemy.Query.filter_by", "django.QuerySet{,.get,.get_or_404,.get_or_none,.filter}", django.shortcuts.get_object_or_404], arg: [id, pk, username, uuid, ref, reference, order_id, invoice_id, account_number, order_number], route: *unowned, unless: [*shared, {arg: password, is: present}]}
      - {symbol: op.equal, arg: 1, when: [{written: '^(models\.)?[A-Z]\w*\.id$'}], route: *unowned, unless: [*shared]}
      # A query that is scoped to an owner whom the client names is not scoped at all.
      - {symbol: ["sqlalchemy.Query.filter_by", "django.QuerySet{,.get,.filter}", django.shortcuts.get_object_or_404], arg: [user_id, owner_id, account_id, customer_id, patient_id, student_id, employee_id, recipient_id], route: &unchecked [login, "!role", "!owner", "!password-test"], unless: [*shared]}
      - {symbol: op.equal, arg: 1, when: [{written: '^(models\.)?[A-Z]\w*\.(user|owner|account|customer|patient)_id$'}], route: *unchecked, unless: [*shared]}
      - {symbol: "**.get", arg: 0, when: [{arg: receiver, written: '(?i)^(users|accounts|orders|invoices|notes|documents|messages|profiles)(_db)?$'}], route: *unowned}
      - {symbol: "**.{find_one,update_one,delete_one}", arg: [0._id, 0.id, 0.user_id], route: *unowned, unless: [*shared]}
      - {symbol: "sql.Client.{execute,fetch*}", arg: 1, when: [{matches: '(?i)\bwhere\s+(\w+\.)?((\w+_)?id|\w+_(number|no))\s*=\s*(\?|%s|\$\d|:\w+)\s*(;\s*$|$|limit|order)'}], route: *unowned, unless: [*shared]}
  examples:
    fires: ["import django\ndef show(request):\n  if request.user.is_authenticated: return Invoice.objects.get(pk=request.GET['id'])", "import django\ndef edit_post(request):\n  if request.user.is_authenticated: return Post.objects.get(pk=request.GET['id']).delete()", "import flask, sqlalchemy\n@flask.Flask('a').get('/cards/<user_id>')\ndef cards(user_id):\n  if 'id' in flask.session: sqlalchemy.select(Card).filter_by(user_id=user_id)"]
    quiet:
      - |
        import django
        def show(request):
          if request.user.is_authenticated: return Invoice.objects.get(pk=request.GET['id'], owner=request.user)
      - |
        import django.core.signing
        def leave(request):
          if request.user.is_authenticated: return User.objects.get(pk=django.core.signing.Signer().unsign(request.GET["id"]))
      - "import django\ndef like(request):\n  if request.user.is_authenticated: return Post.objects.get(pk=request.GET['id']).save()"
      - "import flask, sqlalchemy\ndef own(n, user_id): sqlalchemy.select(Card).filter_by(id=n, user_id=user_id)\n@flask.Flask('a').get('/cards/<n>')\ndef card(n):\n  if 'id' in flask.session: own(n, flask.session['id'])"

- id: PY-IDOR-003
  category: code
  severity: high
  confidence: medium
  applies_to: [django, drf]
  title: View serves every user's records to any user
  description: The view takes its objects from the whole table, and asks only that the caller is signed in.
  remediation: Override `get_queryset` to filter by `self.request.user`, or add a permission class with `has_object_permission`.
  references: [CWE-639]
  flow:
    sinks:
      - symbol: &records "generic.{ModelViewSet,Retrieve*APIView,UpdateAPIView,DestroyAPIView}"
        when:
          - &private {arg: [queryset, model], written: '(?i)^(models\.)?\w*(user|profile|account|order|invoice|payment|transaction|message|document|note|ticket|record|patient|appointment|booking|address|task|todo|file|report|wallet)\w*(\.objects\.(all|\w+_related|order_by)\(|$)'}
          - &signed-in {arg: permission_classes, written: '^\W*(\w+\.)?IsAuthenticated\W*$'}
        unless: [&filtered {arg: [get_queryset, get_object, get_permissions, filter_backends], is: present}]
      - {symbol: *records, when: [&owned {arg: owner, matches: 'ForeignKey$|OneToOneField$'}, *signed-in], unless: [*filtered]}
      - {symbol: *records, when: [*private], unless: &defaulted [*filtered, {arg: [1, permission_classes], is: present}], program: signed-in-by-default}
      - {symbol: *records, when: [*owned], unless: *defaulted, program: signed-in-by-default}
      - {symbol: "generic.{DetailView,UpdateView,DeleteView}", when: [*private, {written: LoginRequiredMixin}], unless: [{arg: 2, is: present}, {arg: *scoped, is: present}]}
      - {symbol: "generic.{UpdateView,DeleteView}", when: [*owned, {written: LoginRequiredMixin}], unless: [{arg: 2, is: present}, {arg: *scoped, is: present}]}
  examples:
    file: views.py
    fires: ["from rest_framework import viewsets\nclass Orders(viewsets.ModelViewSet):\n  queryset = Order.objects.all()\n  permission_classes = [IsAuthenticated]", "from django.views import generic\nclass Show(LoginRequiredMixin, generic.DetailView):\n  model = Invoice"]
    quiet: ["from rest_framework import viewsets\nclass Orders(viewsets.ModelViewSet):\n  queryset = Order.objects.all()\n  permission_classes = [IsAuthenticated]\n  def get_queryset(self): return self.request.user.orders", "from django.views import generic\nclass Show(LoginRequiredMixin, OwnerMixin, generic.DetailView):\n  model = Invoice"]

- id: PY-IDOR-002
  category: code
  severity: high
  confidence: medium
  applies_to: [python]
  title: Identity taken from a plain cookie or header
  description: The client can set the cookie or header to any value, and so act as any user.
  remediation: Keep the user's id in the signed session, as in `session["user_id"]`.
  references: [CWE-639, CWE-565]
  flow:
    kind: choice
    semantic: true
    sources:
      - {symbol: ["**.{cookies,COOKIES}.{user,username,user_id,userid,uid,account_id}", "**.{headers,META}.{*x*user*id,x-user*,HTTP_X_USER*}"], on: read, origin: &identity is an identity that the client sends}
      - {symbol: "var.x_user*", on: assign, origin: *identity}
      - {symbol: "**.get_cookie", when: [{is: [user, username, user_id, uid]}, {arg: secret, is: absent}], origin: *identity}
    sinks:
      - {symbol: ["{sqlalchemy.Query,django.QuerySet}.{get*,filter*}", "sqlalchemy.Session.get", "sql.Client.execute", "**.find_one"], arg: all, input: "!opaque"}
      - {symbol: op.equal, arg: 1, when: [{written: '^(models\.)?[A-Z]\w*\.\w+$'}]}
      - {symbol: "return.{*current_user*,*logged*user}", on: assign, input: "!opaque"}
  examples:
    fires: ["import django\ndef show(request): return Member.objects.get(pk=request.COOKIES['user_id'])", "def get_current_user(self): return self.get_cookie('user')", "import django\ndef show(request): return Member.objects.get(pk=int(request.COOKIES['uid']))"]
    quiet: ["import django\ndef show(request): return Member.objects.get(pk=request.session['user_id'])"]

- id: PY-MASS-002
  category: code
  severity: medium
  confidence: medium
  applies_to: [python]
  title: A user's privileges can be written
  description: The fields that the form, schema or view takes let a client set `is_staff` or a role.
  remediation: List the allowed fields in `Meta.fields`, and change privileges only on a route for administrators.
  references: [CWE-915]
  flow:
    sinks:
      - {symbol: "meta.{*ModelSerializer,ModelForm}", when: [{arg: model, written: '(?i)user|profile|account'}, {arg: fields, is: __all__}], unless: [&fixed {arg: [read_only_fields, extra_kwargs], is: present}]}
      - {symbol: "meta.{*ModelSerializer,ModelForm}", when: [{arg: model, written: '(?i)user\W*$'}, {arg: exclude, is: present}], unless: [*fixed, {arg: exclude, matches: &rank '^(is_(staff|superuser|admin)|role)$'}]}
      - {symbol: "meta.{*ModelSerializer,ModelForm}", when: [{arg: model, written: '(?i)user\W*$'}, {arg: fields, matches: *rank}, {arg: fields, is: password}], unless: &read-only [{arg: [read_only_fields, extra_kwargs], written: 'is_|role|fields'}, {arg: all, written: '^(is_\w+|role) =.*(read_only|Method)'}]}
      - {symbol: "meta.{*ModelSerializer,ModelForm}", when: [{arg: class, matches: '^Me[A-Z]|Profile|Regist|Sign[uU]p'}, {arg: fields, matches: *rank}], unless: *read-only}
      - {symbol: "schema.field.*{Regist*,Signup*,ProfileUpdate}.{role,is_admin,is_staff,is_superuser}"}
      - {symbol: "**.{is_admin,is_staff,is_superuser}", on: assign, when: [{written: '^\S+ in request\.|^request\.(POST|form|data|json)\S+ == '}], route: [request, "!role"]}
  examples:
    fires: ["from django import forms\nclass Join(forms.ModelForm):\n  class Meta:\n    model = User\n    fields = '__all__'", "from django import forms\nclass Edit(forms.ModelForm):\n  class Meta:\n    model = User\n    exclude = ['password']", "import flask\ndef edit(user): user.is_admin = 'admin' in request.form"]
    quiet: ["from django import forms\nclass Join(forms.ModelForm):\n  class Meta:\n    model = User\n    fields = ['email']"]

- id: PY-MASS-001
  category: code
  severity: medium
  confidence: medium
  applies_to: [python]
  title: Mass assignment
  description: The whole request body becomes a record's fields, so a client can set those that the form does not show, such as a role or an owner.
  remediation: Copy the allowed fields by name, or parse the body with a schema that lists them.
  references: [CWE-915]
  flow:
    from: request
    kind: fields
    sanitizers:
      - {symbol: ["**.{model_dump,cleaned_data,validated_data,parse_args,kwargs}"]}
      - {symbol: "**.dict", on: call, when: [{arg: receiver, is: present}], unless: [{arg: receiver, written: 'request\.'}]}
    sinks:
      - {symbol: [sqlalchemy.Model, sqlalchemy.Query.values, django.db.models.Model, "django.QuerySet.{create,create_user,update,modify}"], arg: named, input: &whole ["!part", "!wrapped", "!opaque"], route: "!role"}
      - {symbol: ["sqlalchemy.Query.update", "**.__dict__.update", "**.insert_one"], arg: 0, input: *whole, route: "!role"}
      - {symbol: "**.update", arg: 0, input: *whole, route: "!role", when: [{arg: receiver, written: '(?i)^((current_)?user|users\w*\[.*\]|profile|account)$'}]}
      - {symbol: "**.update_one", arg: 1.$set, input: *whole, route: "!role"}
      - {symbol: setattr, arg: 1, input: "!opaque", route: "!role"}
      - {symbol: "**.execute", arg: 0, input: ["!part", joined], when: [{matches: '(?i)^\s*(update \S+ set …|insert into \S+ \(…\))'}], route: "!role"}
  examples:
    fires: ["import flask\ndef edit(user):\n  for name, value in flask.request.json.items(): setattr(user, name, value)", "import mongoengine, flask\nclass User(mongoengine.Document): pass\ndef join(): User(**flask.request.json).save()", "import flask\ndef edit(user): user.update(flask.request.json)"]
    quiet: ["import flask\ndef edit(user):\n  for name in ('city', 'phone'): setattr(user, name, flask.request.json[name])"]

- id: PY-TRUST-001
  category: code
  severity: high
  confidence: medium
  applies_to: [python]
  title: Role taken from the client
  description: The client sends the value that decides what it may do.
  remediation: Read the role from the session or the user's record, as in `current_user.is_admin`.
  references: [CWE-284, CWE-807]
  flow:
    from: request
    kind: choice
    semantic: true
    sinks:
      - {symbol: op.equal, arg: [0, 1], input: &sent "!opaque", when: [{arg: all, is: [admin, administrator]}, {arg: all, written: '(?i)role|level|type|group|cookie'}], route: "!role"}
      - {symbol: "op.{equal,test}", arg: 0, input: *sent, when: [{written: '(?i)(cookies|headers|args|request\.GET)\W+(get\W+)?(x-)?(is.?)?(admin|manager|staff|superuser)\b|cookies\W+(get\W+)?(is.?)?(logged.?in|authenticated)\b'}]}
      - {symbol: op.test, arg: 0, input: *sent, when: [{from: request, written: '(?i)\bis_?admin\W*$'}], route: ["!write", "!role"]}
      - {symbol: op.test, arg: 0, input: *sent, when: [{from: request, written: '(?i)^request\..*\bis_?admin\W*$'}], route: [login, "!role"]}
  examples:
    fires: ["import flask\nif flask.request.cookies.get('role') == 'admin': purge()"]
    quiet: ["import flask\nif flask.session.get('role') == 'admin': purge()"]

- id: PY-TRUST-002
  category: code
  severity: high
  confidence: medium
  applies_to: [python]
  title: Client chooses its own role
  description: A role or an administrator's flag is copied from the request into a record, on a route that checks no role.
  remediation: Set the field to a constant such as `is_admin=False`, and change it only on a route for administrators.
  references: [CWE-915, CWE-269]
  flow:
    kind: choice
    semantic: true
    sources:
      - {symbol: &role "**.{role,admin,is_admin,isAdmin,is_staff,is_superuser}", on: read, origin: is a role that the client sends, when: [{arg: receiver, from: request}], unless: [{arg: receiver, from: [stored, user]}]}
      - {symbol: *role, on: read, origin: is a role that the client sends, when: [{arg: receiver, written: '^(payload|body|user|req|\w*data|\w+_(in|create|update))$'}], unless: [{arg: receiver, from: [stored, user]}]}
    sinks:
      - {symbol: ["{sqlalchemy.Session,?.session}.add", "**.insert_one"], arg: [0.role, 0.admin, 0.is_admin, 0.is_superuser], route: "!role"}
      - {symbol: ["django.QuerySet.{create,create_user,update}", django.db.models.Model], arg: [role, admin, is_admin, is_staff, is_superuser], route: "!role"}
      - {symbol: "{sqlalchemy.Query.*,django.QuerySet.*,**.*user,**.*profile}.{role,admin,is_admin,is_staff,is_superuser}", on: assign, route: "!role"}
      - {symbol: "**.{execute,fetch*}", arg: all, when: [{matches: '(?i)^\s*(insert|update)\s'}], route: "!role"}
      - {symbol: op.test, arg: 0, when: [{written: '(?i)admin\W*$'}], route: [write, "!login"]}
  examples:
    fires: ["import django\ndef join(request): Member.objects.create(role=request.POST['role'])"]
    quiet: ["import django\ndef join(request): Member.objects.create(name=request.POST['name'], role='guest')"]

- id: PY-TRUST-003
  category: code
  severity: high
  confidence: medium
  applies_to: [python]
  title: Price taken from the client
  description: The client sends the price that it pays.
  remediation: Read the price from the product's record, as in `product.price`.
  references: [CWE-602, CWE-472]
  flow:
    kind: choice
    semantic: true
    sources:
      - {symbol: "**.{price,unit_price,total,total_price}", on: read, when: [{arg: receiver, from: request, written: '(request\.\w+(\(\))?|^\w*data|^body|^payload|^form)$'}], unless: [{arg: receiver, from: stored}], origin: is a price that the client sends}
    sinks:
      - {symbol: "**.execute", arg: 1, when: [{matches: '(?i)^\s*insert\s+into\s+\w*(order|cart|payment|purchase)'}], route: "!role"}
      - {symbol: ["**.{*order*,*payment*,*purchase*,*cart*,charge*}{,.objects.create}", "stripe.**.create"], arg: all, route: "!role"}
  examples:
    fires: ["import flask, stripe\nstripe.PaymentIntent.create(amount=int(flask.request.form['price']))"]
    quiet: ["import flask, stripe\nstripe.PaymentIntent.create(amount=find(flask.request.form['product']).price)"]

- id: PY-TRUST-004
  category: code
  severity: low
  confidence: medium
  applies_to: [python]
  title: Client writes into its own session
  description: Other code trusts what the session holds, and here the client chooses a key of it, or its identity, with nothing checked.
  remediation: Keep the key constant, and set `session["user_id"]` only from a record whose password has been checked.
  references: [CWE-501]
  flow:
    from: request
    kind: choice
    semantic: true
    sinks:
      - {symbol: op.set, arg: 0, when: [{arg: receiver, matches: '^(flask|django.*|\?\.request)\.session$'}]}
      - {symbol: "{flask,django.http.HttpRequest}.session.{user*,uid,role,*admin}", on: assign, route: ["!stored", "!sensitive", "!password-test"]}
  examples:
    fires: ["import flask\ndef switch(): flask.session['user_id'] = flask.request.args['user']"]
    quiet: ["import flask\ndef switch(): flask.session['language'] = flask.request.args['language']"]

- id: PY-AUTH-007
  category: code
  severity: high
  confidence: medium
  applies_to: [python]
  title: Password reset with no proof of identity
  description: The route stores a new password, and reads no token, code or old password, so anyone can take over any account.
  remediation: Mail the user a token from `secrets.token_urlsafe`, and set the password only for a request that has it.
  references: [CWE-640, CWE-306]
  flow:
    routes:
      - {matches: '(?i)(reset|change|update|forgot|new).?pass|password.?(reset|change)', except: '(?i)token|code|key|uid', route: [request, sensitive, write, "!login", "!user", "!proof", "!password-test"]}
  examples:
    fires: ["import flask\n@flask.Flask('a').post('/reset-password')\ndef reset(): db.execute('UPDATE a SET h = ? WHERE n = ?', (hash(flask.request.form['password']), flask.request.form['name']))"]
    quiet: ["import flask\n@flask.Flask('a').post('/reset-password')\ndef reset(): db.execute('UPDATE a SET h = ? WHERE t = ?', (hash(flask.request.form['password']), flask.request.form['token']))"]

- id: PY-AUTH-008
  category: code
  severity: low
  confidence: medium
  applies_to: [python]
  title: API open by default
  description: Every view that names no permission class of its own serves anonymous callers.
  remediation: Set `DEFAULT_PERMISSION_CLASSES` to `IsAuthenticated`, and give `AllowAny` only to the public views.
  references: [CWE-862, CWE-276]
  flow:
    sinks:
      - {symbol: key.DEFAULT_PERMISSION_CLASSES, on: assign, when: [{matches: AllowAny}]}
  examples:
    fires: ["API = {'DEFAULT_PERMISSION_CLASSES': ['rest_framework.permissions.AllowAny']}"]
    quiet: ["API = {'DEFAULT_PERMISSION_CLASSES': ['rest_framework.permissions.IsAuthenticated']}"]
