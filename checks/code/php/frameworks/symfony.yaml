detect: Symfony
also: Doctrine
types:
  - {symbol: ["Symfony.Component.HttpFoundation.{Request,Request.createFromGlobals,RequestStack.get*Request}", laravel.Request, jinja.globals.app.request], is: symfony.Request}
  - {symbol: "Symfony.Bundle.FrameworkBundle.Controller.{Abstract,}Controller", is: symfony.Controller}
  - {symbol: ["Symfony.Component.Routing.{Annotation,Attribute}.Route", Sensio.Bundle.FrameworkExtraBundle.Configuration.Route], is: symfony.Route}
  - {symbol: ["**.getRepository", "Doctrine.ORM.EntityRepository", "Doctrine.Bundle.DoctrineBundle.Repository.ServiceEntityRepository", "?.*Repository"], is: doctrine.Repository}
  - {symbol: ["**.createQueryBuilder", "Doctrine.{ORM,DBAL.Query}.QueryBuilder", "?.{$qb,*queryBuilder}", "doctrine.Builder.{select,addSelect,from,*join,*where,*having,*orderBy,*groupBy,set*,update,delete}"], is: doctrine.Builder}
  - {symbol: [Doctrine.DBAL.Connection, "**.getConnection"], is: sql.Client}

sources:
  - {symbol: ["{symfony.Request,?.$request}.{query,request,cookies,headers,files}.{get,all,getString}", "symfony.Request.{get,getContent,getPayload,toArray,getQueryString,getRequestUri,getPathInfo,getUri}"], on: call, origin: request}
  - {symbol: "Symfony.Component.HttpKernel.Attribute.Map{QueryParameter,QueryString,RequestPayload,UploadedFile}", origin: request}
  - {symbol: "{symfony.Controller.createForm,?.$form}.**.getData", on: call, origin: request}
  - {symbol: ["doctrine.Repository.find*", "**.getQuery.get*Result"], on: call, origin: stored, only: true}
  - {symbol: ["{symfony.Controller,**.Security,**.getToken}.getUser"], on: call, origin: user, only: true}
  - {symbol: Symfony.Component.Security.Http.Attribute.CurrentUser, origin: user}

sanitizers:
  - {symbol: ["symfony.Controller.generateUrl", "**.{RouterInterface,UrlGeneratorInterface}.generate", "?.{*router,*urlGenerator}.generate"], kind: [html, redirect, ssrf]}
  - {symbol: "**.{guessExtension,slug}", on: call}
  - {symbol: "**.getClientOriginal{Name,Extension}", kind: path}
  - {symbol: ["symfony.Request.{getRequestUri,getUri,getPathInfo}"], kind: redirect}
  - {symbol: "symfony.Request.headers.get", when: [{is: referer}], kind: redirect}
  - {symbol: "**.expr.{literal,in,notIn}", kind: [sql, quoted]}

propagators:
  - {symbol: ["symfony.Request.*.{getInt,getBoolean,getAlpha,getAlnum,getDigits,getEnum,has}", "doctrine.Builder.setParameter{,s}"], does: nothing}

renders:
  - {symbol: "symfony.Controller.{render,renderView,renderForm}", template: 0, values: 1, engine: twig}

marks:
  - {symbol: "**.{denyAccessUnlessGranted,isGranted}", mark: login}
  - {symbol: "**.{denyAccessUnlessGranted,isGranted}", unless: [{matches: '^(IS_AUTHENTICATED|ROLE_USER$)'}], mark: role}
  - {symbol: "**.{persist,flush}", mark: write}

routers:
  - {symbol: symfony.Route, prefix: [0, $path]}
routes:
  - {symbol: symfony.Route, path: [0, $path], methods: $methods, name: ^__invoke$, inputs: true, captured: '\{!?(\w+)', injected: &injected '^\??[A-Z\\]|^#\[(CurrentUser|Autowire|MapEntity)'}
  - {symbol: symfony.routes.add, path: 0, handler: 1, methods: 2, inputs: true, injected: *injected}
uses:
  - {symbol: symfony.routes.import, prefix: 0, arg: 1}
policies:
  - {symbol: symfony.access_control, paths: 0, guard: 1}
guards:
  - {written: '\b(IsGranted|Security)\(|''(ROLE_|IS_AUTHENTICATED(_FULLY|_REMEMBERED)?'')', mark: login}
  - {written: 'ROLE_([A-TV-Z]|U[^S]|USER_)|IsGranted\((attribute: *)?([''"]([a-z]|[A-HJ-QS-Z])|\w+::)|is_granted\(.[a-z]', mark: role}
  - {written: PUBLIC_ACCESS|IS_AUTHENTICATED_ANONYMOUSLY, mark: public}
