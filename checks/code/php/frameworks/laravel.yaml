detect: [Illuminate, Laravel]
types:
  - {symbol: ["Illuminate.{Http.Request,Foundation.Http.FormRequest,Support.Facades.{Request,Input}}", Request, Input, request], is: laravel.Request}
  - {symbol: [Route, Illuminate.Support.Facades.Route, Illuminate.Routing.Router, "?.$router",
      "laravel.Router.{middleware,withoutMiddleware,prefix,name,as,namespace,controller,domain,where,scopeBindings}"], is: laravel.Router}
  - {symbol: ["laravel.Router.{get,post,put,patch,delete,options,any,match,resource,apiResource}", "laravel.Route.*"], is: laravel.Route}
  - {symbol: ["Illuminate.Database.Eloquent.{Model,Relations.Pivot}", Illuminate.Foundation.Auth.User, Eloquent, "laravel.Model.{find,findOrFail,first,firstOrFail}"], is: laravel.Model}
  - {symbol: [DB, Illuminate.Support.Facades.DB, "Illuminate.Database.{Connection,ConnectionInterface,DatabaseManager,Capsule.Manager}", laravel.DB.connection], is: laravel.DB}
  - {symbol: [laravel.Model, laravel.DB.table, "Illuminate.Database.{Eloquent,Query}.Builder", "Illuminate.Contracts.Database.*.Builder",
      "laravel.Query.{query,newQuery,where*,orWhere*,with*,select*,*join,order*,group*,having*,latest,oldest,limit,take,skip,when,has*,belongsTo*}"], is: laravel.Query}
  - {symbol: [Auth, Illuminate.Support.Facades.Auth, auth, laravel.Auth.guard], is: laravel.Auth}
  - {symbol: [Storage, Illuminate.Support.Facades.Storage, laravel.Storage.disk], is: laravel.Storage}
  - {symbol: [Http, Illuminate.Support.Facades.Http, "laravel.Http.{with*,timeout,retry,accept*,as*}"], is: laravel.Http}
  - {symbol: [Response, Illuminate.Support.Facades.Response], is: response}
  - {symbol: [Redirect, Illuminate.Support.Facades.Redirect], is: redirect}
  - {symbol: "Illuminate.Support.Facades.View", is: View}
  - {symbol: "Illuminate.Support.Facades.File", is: File}

sources:
  - symbol: "laravel.Request.{input,get,query,post,all,only,except,json,string,str,collect,array,header,cookie,file,allFiles,route,segment,segments,path,url,fullUrl,userAgent,bearerToken,getContent,validate,validated,safe,old}"
    on: call
    origin: request
  - {symbol: [request, old], when: [{is: present}], on: call, origin: request}
  - {symbol: "laravel.Request.*", on: read, origin: request, unless: [{arg: receiver, written: '^\$this$'}, {arg: receiver, is: declaring}]}
  - {symbol: ["laravel.Query.{get,all,first*,find*,paginate,simplePaginate,pluck,value,sole,cursor}", "laravel.DB.{select,selectOne}", "**.{firstOrFail,findOrFail,paginate}"], on: call, origin: stored, only: true}
  - {symbol: "laravel.Model.{*name,*title,*body,*content,*description,*comment,*message,*text,*html,bio,notes}", on: read, origin: stored}
  - {symbol: ["laravel.Auth.{user,id,check,guest}", laravel.Request.user], on: call, origin: user, only: true}

sanitizers:
  - {symbol: ["laravel.Request.{server,attributes}", config, env, csrf_token]}
  - {symbol: [__, trans], when: [{is: constant}, {arg: 1, is: absent}]}
  - {symbol: [e, clean, "**.Js.from", "**.{Purifier,Purify}.clean"], kind: html}
  - {symbol: ["**.Str.slug", str_slug, bcrypt, "**.{hashName,guessExtension}", "laravel.Request.**.{store,storePublicly,extension}", "laravel.Request.file.path"], on: call}
  - {symbol: [route, action, asset, back, "**.URL.{route,signedRoute,temporarySignedRoute}"], on: call, kind: [html, script, redirect, ssrf]}
  - {symbol: "laravel.Request.{path,url,fullUrl}", kind: [redirect, ssrf]}
  - {symbol: "**.getClientOriginal{Name,Extension}", kind: path}
  # The database gives a record its key.
  - {symbol: laravel.Model.id, on: read, kind: likely-path}

inputs:
  # An upload stands for its temporary file.
  - {matches: '^file(\.[^.]+)?$', kind: likely-path}

tests:
  - {symbol: laravel.constrained, subject: all, safe: returns}

propagators:
  - {symbol: "{laravel.Router,laravel.Route}.{name,names,as,namespace,controller,domain,where*,scopeBindings,withoutMiddleware,with*,missing,defaults,parameters,shallow}", does: same}
  - {symbol: "laravel.Request.{has,hasAny,hasFile,filled,missing,boolean,integer,float,date,enum,is,isMethod,routeIs,ajax,wantsJson,expectsJson,ip,method}", does: nothing}
  - {symbol: ["laravel.Query.{count,exists,sum,avg,max,min,delete,update,insert*}", "**.{links,render}", "**.{Config,Cache}.get"], does: nothing}
  - {symbol: "**.{where*,orWhere*,orderBy,skip,take}", does: same}
  - {symbol: "**.Cache.{remember,rememberForever,flexible}", does: invoke, receiver: last}
  - {symbol: [abort, dd], does: exit}
  - {symbol: [base_path, collect], does: first}
  - {symbol: [data_get, "**.Arr.get"], does: get, receiver: 0}

renders:
  - {symbol: [view, View.make, response.view, blade.render], template: 0, values: 1+, engine: [blade, php]}
  - {symbol: "Illuminate.Mail.Mailable.**.{view,markdown}", template: 0, values: 1+, engine: blade}
  - {symbol: blade.render_when, template: 1, values: 2+, engine: [blade, php]}

marks:
  - {symbol: ["laravel.Query.{create,forceCreate,insert*,update*,upsert,delete,destroy,forceDelete,save,increment,decrement,truncate}", "laravel.DB.{insert,update,delete,statement}", "?.*.{save,delete}"], mark: write}
  - {symbol: ["**.{authorize,authorizeForUser,can,cannot,cant,hasRole,hasAnyRole,hasPermission*,isAdmin,tokenCan}", "**.Gate.{allows,denies,check,any,inspect}"], mark: role}
  - {symbol: "{laravel.Auth.user,laravel.Request.user}.**.{find*,first*,where*}", mark: owner}
  - {symbol: "**.{find,findOrFail,first,where*}", when: [{arg: receiver, written: '^\$(this->)?(user|team|tenant|account|company|organi[sz]ation|workspace)\w*->'}], mark: owner}
  - {symbol: "**.{where,whereBelongsTo}", when: [{arg: all, from: user}], mark: owner}
  - {symbol: laravel.Model.guarded, on: assign, when: [{written: '^(\[|array\()\s*([''"]id[''"])?\s*[\])]$'}], mark: unguarded}
  - {symbol: laravel.Model.fillable, on: assign, when: [{matches: '^(role(_id)?|is_admin|admin|balance)$'}], mark: unguarded}
  - {symbol: laravel.Model.unguard, mark: unguarded}
  - {symbol: "**.{validate,make}", when: [{arg: all, written: '\b(mimes|mimetypes|extensions):|[''"|]image[''"|]|File::(types|image)'}], mark: file-type}
  - {symbol: "**.streamDownload", mark: not-html}

routers:
  - {symbol: laravel.Router.prefix, prefix: 0}
  - {symbol: laravel.Router.middleware, guards: 0+}
  - {symbol: laravel.Router.group, prefix: 0.prefix, guards: 0.middleware, scope: last}
  - {symbol: "laravel.Router.{resource,apiResource}", prefix: 0, scope: 1}
routes:
  - {symbol: "laravel.Router.{get,post,put,patch,delete,options,any}", path: 0, handler: last, name: ^__invoke$, segments: '(?i)\{(\w*(?:name|file|id|slug|key))\??\}', checks: authorize, inputs: true, injected: &typed '^(#\[|\??[A-Z\\])', returns: laravel.returned}
  - {symbol: laravel.Router.match, methods: 0, path: 1, handler: last, name: ^__invoke$, checks: authorize, inputs: true, injected: *typed, returns: laravel.returned}
uses:
  - {symbol: include, arg: 0, when: [{matches: routes/}]}
  - {symbol: "laravel.Route.{middleware,can}", arg: 0+}
guards:
  - {written: '(?i)[''",](auth\b|jwt|verified|signed|sanctum|passport|client[''":])|\bAuthenticate\w*::', mark: login}
  - {written: '(?i)[''",]((can|roles?|permissions?|abilit(y|ies)|scopes?|role_or_permission):|[\w.-]*(admin|staff)[\w.-]*[''",])|authorizeResource|(Admin|Role|Permission)\w*::class', mark: role}
  - {written: '[''"]guest[''":]', mark: public}
