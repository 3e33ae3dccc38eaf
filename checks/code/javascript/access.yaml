- id: JS-AUTH-001
  category: code
  severity: medium
  confidence: medium
  applies_to: [javascript]
  exclude_paths: ["**/app/**/page.*"] # a layout guards these
  title: Route lacks the sign-in check that its siblings have
  description: Most routes beside this one require a signed-in user. This one changes data, runs commands or serves administrators, and does not.
  remediation: Add the middleware or guard that the other routes use, or mark the route as public.
  references: [CWE-306, CWE-862]
  flow:
    routes:
      - {siblings: login, route: ["!public", write], except: &open '(?i)log.?(in|out)|sign.?(in|up|out)|regist|forgot|reset|verif|confirm|callback|hook|token|auth|contact|subscribe|^POST \S*/(users?|sessions?)/? '}
      - {siblings: login, route: ["!public", command], except: *open}
      - {siblings: login, route: ["!public", "!refuses-method"], matches: '(?i)^(PUT|PATCH|DELETE) |/admin', except: *open}
  examples:
    fires:
      - |
        const app = require("express")();
        const requireLogin = (req, res, next) => req.isAuthenticated() ? next() : res.sendStatus(401);
        app.get("/notes", requireLogin, (req, res) => res.json([]));
        app.post("/notes", requireLogin, (req, res) => res.json([]));
        app.delete("/notes/:id", (req, res) => res.json([]));
    quiet:
      - |
        const app = require("express")();
        app.post("/login", (req, res) => res.json([]));
        app.put("/notes", (req, res) => res.sendStatus(405));
        app.use((req, res, next) => req.isAuthenticated() ? next() : res.sendStatus(401));
        app.post("/notes", (req, res) => res.json([]));
        app.delete("/notes/:id", (req, res) => res.json([]));

- id: JS-AUTH-002
  category: code
  severity: medium
  confidence: medium
  applies_to: [javascript]
  exclude_paths: ["**/app/**/page.*"] # a layout guards these
  title: Administrative route with no role check
  description: The route is for administrators, and any signed-in user can call it.
  remediation: Check the user's role in middleware or a guard on this route.
  references: [CWE-862, CWE-285]
  flow:
    routes:
      - {matches: '(?i)^\S+ \S*/admin', route: [login, "!role", "!public"], except: '(?i)log.?(in|out)|sign.?(in|out)'}
  examples:
    fires:
      - |
        const requireLogin = (req, res, next) => req.isAuthenticated() ? next() : res.sendStatus(401);
        require("express")().get("/admin/users", requireLogin, (req, res) => res.json([]));
    quiet:
      - |
        const requireAdmin = (req, res, next) => req.isAuthenticated() && req.user.isAdmin ? next() : res.sendStatus(403);
        require("express")().get("/admin/users", requireAdmin, (req, res) => res.json([]));

- id: JS-IDOR-001
  category: code
  severity: medium
  confidence: medium
  applies_to: [javascript]
  title: Object chosen by the request with no tie to the user
  description: A signed-in user names a record by its id, and nothing on the route compares the record with that user or checks a role.
  remediation: "Add the owner to the query, as in `findOne({_id: id, owner: req.user.id})`, or take the id from the session."
  references: [CWE-639]
  flow:
    from: request
    kind: choice
    semantic: true
    sinks:
      - {symbol: "**.{findByPk,findById,findByIdAnd*}", arg: 0, route: &unowned [login, "!role", "!owner", "!user"], unless: &shared [{arg: receiver, written: '(?i)product|categor|\btag|article|\bpost|course|\bbook\b'}, {written: '^(JSON\.parse|req\.(query|body)$)'}]}
      - {symbol: "**.{find,findOne,findByPk,findById,findUnique}", arg: [0, 0._id, 0.where.id], input: "!wrapped", when: [{arg: receiver, written: '(?i)\b(user|account)s?(Model)?$'}],
          route: [login, write, "!role", "!owner"], function: "!user-key"}
      - symbol: ["{mongodb.Collection,sequelize.Model,typeorm.Repository}.{find,findOne*,update*,delete*,destroy,remove}", "prisma.Client.*.{findUnique*,findFirst*,update,delete}"]
        arg: [0._id, 0.id, 0.userId, 0.where.id, 0.where.userId, 1.where.id]
        route: *unowned
        unless: *shared
      - {symbol: "sql.Client.*", arg: 1, when: [{matches: '(?i)\bwhere\s+(\w+\.)?(user_?)?id\s*=\s*(\?|\$\d)\s*;?\s*$'}], route: *unowned, unless: [{matches: &public '(?i)\bfrom\s+\W?(product|categor|tag|article|post|course|books?\b)'}]}
      - {symbol: "sql.Client.prepare.{get,all,run}", arg: all, when: [{arg: receiver, written: '(?i)\bwhere\s+(user_?)?id\s*=\s*\?\W*$'}], route: *unowned, unless: [{arg: receiver, written: *public}]}
      - {symbol: knex.where, arg: [0.id, 0.user_id], route: *unowned, unless: *shared}
      - {symbol: knex.where, arg: last, when: [{is: [id, user_id]}], route: *unowned, unless: *shared}
  examples:
    fires:
      - |
        const Note = require("mongoose").model("Note");
        const requireLogin = (req, res, next) => req.isAuthenticated() ? next() : res.sendStatus(401);
        require("express")().delete("/notes/:id", requireLogin, (req) => Note.findByIdAndDelete(req.params.id));
    quiet:
      - |
        const Note = require("mongoose").model("Note");
        const requireLogin = (req, res, next) => req.isAuthenticated() ? next() : res.sendStatus(401);
        require("express")().delete("/notes/:id", requireLogin, (req) => Note.deleteOne({_id: req.params.id, owner: req.user.id}));

- id: JS-MASS-001
  category: code
  severity: medium
  confidence: medium
  applies_to: [javascript]
  title: Mass assignment
  description: The whole request body becomes a record's fields, so a client can set those that the form does not show, such as a role or an owner.
  remediation: Copy the allowed fields by name, or parse the body with a schema that drops unknown keys.
  references: [CWE-915]
  flow:
    kind: fields
    sources:
      - {symbol: ["http.IncomingMessage.{body,json}", "@nestjs.common.Body"], origin: body}
    sinks:
      - {symbol: ["mongodb.Collection{,.create,.insert,.insertOne}", "{sequelize.Model,typeorm.Repository,knex}.{create,build,save,insert,update,upsert}"], arg: 0, input: &whole ["!part", "!changed", "!opaque"], unless: [{arg: 1.fields, is: present}], route: "!role", program: "!strips-unknown"}
      - {symbol: ["mongodb.Collection.{update*,find*AndUpdate}", "typeorm.Repository.update"], arg: 1, input: *whole, route: "!role", program: "!strips-unknown"}
      - {symbol: "**.{update,set,updateOne}", arg: 0, when: [{arg: receiver, from: [stored, user]}], unless: [{arg: 1, is: present}], input: *whole, route: "!role", program: "!strips-unknown"}
      - {symbol: "prisma.Client.*.{create,update}", arg: 0.data, input: *whole, route: "!role", program: "!strips-unknown"}
      - {symbol: Object.assign, arg: 1+, when: [{written: '(?i)^[\w.]*(user|account|profile)s?(\[.*\])?$'}], input: *whole, route: "!role", program: "!strips-unknown"}
      - {symbol: ["Object.assign", "lodash.{assign,extend}"], arg: 1+, when: [{from: [stored, user]}], input: *whole, route: "!role", program: "!strips-unknown"}
  examples:
    fires: ['const User = require("mongoose").model("User"); exports.f = (req) => User.create(req.body);']
    quiet: ['const User = require("mongoose").model("User"); exports.f = (req) => User.create({name: req.body.name});']

- id: JS-MASS-002
  category: code
  severity: high
  confidence: medium
  applies_to: [javascript]
  title: Client chooses its own role
  description: A role from the request is stored, on a route that checks no role, so anyone can make an administrator.
  remediation: Set `role` to a constant here, and change it only on a route for administrators.
  references: [CWE-915, CWE-269]
  flow:
    kind: choice
    semantic: true
    sources:
      - {symbol: "http.IncomingMessage.body.{role,isAdmin,is_admin,admin}", origin: claim}
    sinks:
      - {symbol: ["key.{role,isAdmin,is_admin,admin}", "?.*user.{role,isAdmin,is_admin,admin}"], on: assign, route: [write, "!role", "!takes-content"], input: ["!wrapped", "!opaque"]}
      - {symbol: "sql.Client.*", arg: 1, when: [{matches: '(?i)^\s*(insert\s+into|update)\s+\W?(user|account)'}], route: "!role"}
  examples:
    fires: ['const User = require("mongoose").model("User"); exports.f = (req) => User.create({name: req.body.name, role: req.body.role});']
    quiet:
      - 'const User = require("mongoose").model("User"); exports.f = (req) => User.create({name: req.body.name, role: "member"});'
      - 'const Turn = require("mongoose").model("Turn"); exports.f = (req) => Turn.create({content: req.body.content, role: req.body.role});'

- id: JS-TRUST-001
  category: code
  severity: high
  confidence: medium
  applies_to: [javascript]
  title: Role taken from the client
  description: The client sends the value that decides what it may do.
  remediation: Read the role from `req.user`, as the session or a verified token gives it.
  references: [CWE-807]
  flow:
    kind: choice
    semantic: true
    sources:
      - {symbol: "http.IncomingMessage.{body,query,cookies,headers}.{role,isAdmin,is_admin,admin,x-role,x-admin,x-user-role}", origin: claim}
    sinks:
      - {symbol: op.equal, arg: [0, 1], when: [{arg: [0, 1], is: [admin, administrator]}], route: "!role"}
      - {symbol: op.test, arg: 0, when: [{written: '(?i)\.(cookies|query|headers)\.(is_?)?admin\b'}]}
  examples:
    fires: ['exports.f = (req, res) => { if (req.cookies.role === "admin") res.json([]); };']
    quiet: ['exports.f = (req, res) => { if (req.user.role === "admin") res.json([]); };']

- id: JS-TRUST-002
  category: code
  severity: high
  confidence: medium
  applies_to: [javascript]
  title: Price taken from the client
  description: The client sends the amount that it is charged.
  remediation: Take only the product's id and the quantity from `req.body`, and read the price from the product's record.
  references: [CWE-602, CWE-472]
  flow:
    kind: choice
    semantic: true
    sources:
      - {symbol: "http.IncomingMessage.{body,query}.{price,amount,total,*Price,totalAmount}", origin: claim}
    sinks:
      - {symbol: "stripe.**.{charges,paymentIntents}.create", arg: 0.amount}
      - {symbol: "**.{create,insertOne}", arg: [0.price, 0.total, 0.totalPrice, 0.totalAmount, 0.data.total], when: [{arg: receiver, written: '(?i)\b(order|purchase|cart)s?(Model)?$'}], route: "!role"}
  examples:
    fires: ['exports.f = (req) => require("stripe")().paymentIntents.create({amount: req.body.price * 100});']
    quiet: ['exports.f = (req, prices) => require("stripe")().paymentIntents.create({amount: prices[req.body.product]});']

- id: JS-AUTH-003
  category: code
  severity: medium
  confidence: medium
  applies_to: [javascript]
  exclude_paths: ["**/app/**/page.*"] # a layout guards these
  title: Administrative route open to everyone
  description: The route is for administrators, and nothing on its way checks who calls it, although other routes do.
  remediation: Add the middleware or guard that checks the user and the role.
  references: [CWE-306, CWE-862]
  flow:
    routes:
      - {matches: '(?i)^\S+ \S*/(admin|debug|internal)\b', route: ["!login", "!public"], program: login, except: '(?i)log.?(in|out)|sign.?(in|out)'}
  examples:
    fires:
      - |
        const app = require("express")();
        app.get("/me", (req, res) => res.json(req.isAuthenticated()));
        app.get("/debug/users", (req, res) => res.json([]));
    quiet:
      - |
        const app = require("express")();
        app.use("/debug", (req, res, next) => req.isAuthenticated() ? next() : res.sendStatus(401));
        app.get("/debug/users", (req, res) => res.json([]));

- id: JS-AUTH-004
  category: code
  severity: low
  confidence: medium
  applies_to: [javascript]
  title: Sign-in with no limit on attempts
  description: Nothing in the project limits the rate of requests or locks an account, so passwords can be guessed at full speed unless a proxy prevents it.
  remediation: Put `express-rate-limit` or `@nestjs/throttler` on the route.
  references: [CWE-307]
  flow:
    sinks:
      - {symbol: ["{express.Router,koa.Router,fastify.FastifyInstance}.post", "@nestjs.common.Post"], when: [{matches: '(?i)(^|/)(log-?in|sign-?in)/?$'}], program: "!throttled"}
  examples:
    fires: ['require("express")().post("/login", (req, res) => res.end());']
    quiet: ['require("express")().post("/login", require("express-rate-limit")({limit: 5}), (req, res) => res.end());']

- id: JS-AUTH-005
  category: code
  severity: low
  confidence: medium
  applies_to: [javascript]
  title: Answer tells whether an account exists
  description: A visitor who is not signed in gets a particular message for an unknown name, and so can list the accounts.
  remediation: Answer alike for an unknown name and a wrong password, such as `res.status(401).send("Wrong name or password")`.
  references: [CWE-204]
  flow:
    sinks:
      - symbol: ["http.ServerResponse.{send,json}", http.IncomingMessage.flash]
        when: [{arg: [0, 1], matches: &telling '(?i)^(the |this )?(user(name)?|account|e-?mail)( address)? (is )?(not found|not registered|does ?n.t exist)\W*$|^(no such|unknown|invalid|incorrect) (login )?user(name)?\W*$'}]
        route: &signing-in [names-account, "!login"]
      - {symbol: "key.{*error*,*message,msg}", on: assign, when: [{matches: *telling}], route: *signing-in}
  examples:
    fires: ['exports.f = (req, res, users) => users.has(req.body.email) || res.status(404).json({error: "User not found"});']
    quiet: ['exports.f = (req, res, users) => users.has(req.body.email) || res.status(401).json({error: "Invalid user or password"});']
