# Node's request and response, which Express, Fastify, NestJS and Next.js extend or imitate. Handlers are often
# registered in ways that cannot be followed, so the customary parameter names count too.
types:
  - {symbol: ["?.{req,request}", "{express,fastify,next}.{Request,FastifyRequest,NextApiRequest}", "http.IncomingMessage.raw"], is: http.IncomingMessage}
  - symbol: ["?.{res,resp,response,reply}", "{express,fastify,next}.{Response,FastifyReply,NextApiResponse}",
      "http.ServerResponse.{status,code,type,contentType,set,header,setHeader,writeHead,cookie,clearCookie,raw}"]
    is: http.ServerResponse

sources:
  - symbol: "http.IncomingMessage.{query,body,params,param,headers,header,get,cookies,url,originalUrl,path,hostname,file,files,fields,payload,rawBody,rawHeaders,nextUrl}"
    origin: request
  - {symbol: "http.IncomingMessage.{json,text,formData}", on: call, origin: request}
  # Lambda functions, and Nuxt's server routes.
  - {symbol: ["?.event.{body,queryStringParameters,pathParameters}", "{,h3.}{readBody,getQuery,getRouterParam}"], origin: request}
  - {symbol: "http.IncomingMessage.on", when: [{is: data}], origin: request}
  - {symbol: ["?.{socket,ws}.on", "{socket*,ws}.**.on.on"], unless: [{is: [connection, connect, disconnect, close, error, open, end]}], origin: request}
  - {symbol: ["jsonwebtoken.verify", "jose.jwtVerify", "**.verifyIdToken", "@nestjs.jwt.JwtService.verify*"], on: call, origin: user, only: true}
  - {symbol: "passport-local{,.Strategy}", on: call, origin: request}
  - {symbol: ["http.IncomingMessage.{user,auth,currentUser,userId,uid,account}", "http.IncomingMessage.session.{*user*,uid,passport,account*,email,login}",
      "http.ServerResponse.locals.{user,currentUser,userId}"], origin: user, only: true}

sanitizers:
  # These are always text, so they cannot hold a query operator.
  - {symbol: ["http.IncomingMessage.{params,headers,header,get,url,originalUrl,path,hostname}", "passport-local{,.Strategy}"], kind: nosql}
  # The request's own address is on this site.
  - {symbol: "http.IncomingMessage.{url,originalUrl,path,hostname,nextUrl.pathname,nextUrl.origin}", kind: redirect}
  - {symbol: "http.IncomingMessage.{headers,header,get,url,originalUrl,path,hostname}", kind: [cr, lf]}
  - {symbol: "http.IncomingMessage.{get,header}", when: [{is: [referer, referrer, host]}], kind: redirect}
  - {symbol: "http.IncomingMessage.headers.{referer,host}", kind: redirect}
  # A link cannot make its follower's browser send these.
  - {symbol: "http.IncomingMessage.headers.{host,x-forwarded-*}", kind: likely-html}
  # A token is its own proof of ownership.
  - {symbol: "var.*token", on: assign, kind: choice}
  # The upload middleware chooses these.
  - {symbol: ["{http.IncomingMessage.{file,files,files.*},?.*file}.{path,filepath,tempFilePath,destination,size}", "http.IncomingMessage.file.filename"]}

propagators:
  - {symbol: "http.ServerResponse.*", does: nothing}

marks:
  - {symbol: ["http.IncomingMessage.{isAuthenticated,jwtVerify}", "jsonwebtoken.verify", "jose.jwtVerify", "**.verifyIdToken"], mark: login}
  - {symbol: op.test, when: [{written: '(?i)\b(req|request|ctx|state|session)\.(session\.)?(user\w*|uid|(is)?logged_?in|(is)?authenticated)\b'}], mark: login}
  - {symbol: op.test, when: [{written: '(?i)\b(\w*user|session|auth|token|decoded|payload|claims)\??\.(is_?admin|admin|roles?|permissions?|scopes?|is_?staff)\b'}], mark: role}
  - {symbol: "http.ServerResponse.{setHeader,set,header,headers,writeHead,type,contentType}", when: [{arg: all, written: 'text/(plain|csv|css)|application/|image/|[''"`]attachment\b|^.(json|text|txt).$'}], mark: not-html}
  - {symbol: "?.file.originalname", on: read, mark: keeps-upload-name}
  - {symbol: op.test, when: [{written: '(?i)mime|ext(name|ension)?s?\b|endsWith|allowed'}], mark: checks-upload}
  - {symbol: "**.{setHeader,set,header}", when: [{is: access-control-allow-credentials}], mark: allows-credentials}
  - {symbol: op.test, when: [{written: '(?i)origin'}], mark: tests-origin}
  - {symbol: ["*csrf*.**", "csurf", "lusca.**", "**.*csrf*"], mark: csrf}
  - {symbol: key.autoescape, on: assign, when: [{is: false}], mark: no-autoescape}
  - {symbol: ["*limit*.**", "*slow-down*.**", "*brute*.**", "*captcha*.**", "@nestjs.throttler.**", "@{fastify,upstash}.*limit*.**", "**.{*ratelimit*,*limiter*,*loginattempt*,*lockout*}"], mark: throttled}
  - {symbol: "http.IncomingMessage.body.{email,user*name,login}", on: read, mark: names-account}
  - {symbol: ["key.select", "key.toJSON", "**.toJSON", "key.defaultScope"], on: assign, mark: hides-fields}
  - {symbol: "**.password{,Hash}", on: assign, when: [{is: "null"}], mark: hides-fields}
  - {symbol: "key.password{,Hash}", on: assign, mark: has-passwords}
  - {symbol: ["**.{find*,update*,create*,delete*,push,addToSet,includes}"], when: [{arg: all, from: user}], mark: user-key}
  - {symbol: "key.{whitelist,forbidNonWhitelisted}", on: assign, when: [{is: true}], mark: strips-unknown}
  - {symbol: express-session, mark: server-sessions}
  - {symbol: "**.session.regenerate", mark: new-session}
  - {symbol: ["http.ServerResponse.{status,sendStatus,code,redirect,send,json,end,render}", "koa.Context.{throw,redirect,assert}", "{Response,next.server.NextResponse}.**", "**.{*error,*exception,*unauthori*,*forbidden*}"], mark: denies}
  - {symbol: "koa.Context.status", on: assign, when: [{is: "405"}], mark: refuses-method}
  - {symbol: "http.ServerResponse.{status,sendStatus,code}", when: [{is: "405"}], mark: refuses-method}
  - {symbol: "koa.Context.{status,body}", on: assign, mark: denies}
  - {symbol: "?.{next,done}", when: [{is: present}], mark: denies}
  - {symbol: "**.{can,canView*,canRead*,canEdit*,canUpdate*,canDelete*,canAccess*,canManage*,*permission*,*isOwner*,*ownership*,check*access*,has*access*}", mark: owner}
  - {symbol: "**.equals", when: [{arg: [0, receiver], from: user}], mark: owner}
  - {symbol: http.ServerResponse.attachment, mark: not-html}
  # The role that comes with some content is that of a message or an attachment, not of an account.
  - {symbol: http.IncomingMessage.body.content, on: read, mark: takes-content}

routes:
  - {symbol: "{http,https,http2}.{createServer,createSecureServer}", handler: last, params: [http.IncomingMessage, http.ServerResponse]}

renders:
  - {symbol: "http.ServerResponse.{render,view}", template: 0, values: 1, engine: [ejs, pug, handlebars]}
  - {symbol: "ejs.{renderFile,include}", template: 0, values: 1, engine: ejs}
  - {symbol: "{pug,jade}.{renderFile,include}", template: 0, values: 1, engine: pug}
  - {symbol: handlebars.include, template: 0, values: 1, engine: handlebars}
