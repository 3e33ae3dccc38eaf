# FastAPI and Starlette.
detect: [fastapi, starlette]
types:
  - {symbol: [starlette, "fastapi.{responses,requests,templating,routing,applications,exceptions,websockets}"], is: fastapi}
  - {symbol: ["?.request", jinja.globals.request, fastapi.WebSocket], is: fastapi.Request}
  - {symbol: ["fastapi.{FastAPI,Starlette,Router}", "?.{app,router,*_router}"], is: fastapi.APIRouter}
  # A dependency with no declared type is known by what is asked of it.
  - {symbol: fastapi.Depends.query, is: sqlalchemy.Query}
  - {symbol: fastapi.Depends.add, is: sqlalchemy.Session.add}
  - {symbol: fastapi.Depends.commit, is: sqlalchemy.Session.commit}
  - {symbol: fastapi.Depends.execute, is: sql.Client.execute}
  - {symbol: fastapi.UploadFile, is: http.Upload}
sources:
  - {symbol: "fastapi.Request.{query_params,path_params,headers,cookies,url.query,url.path}", on: read, origin: request}
  - {symbol: "fastapi.Request.{json,body,form,stream,receive*}", on: call, origin: request}
  - {symbol: "fastapi.Request.{session,user,state.user*}", on: read, origin: user, only: true}
  - {symbol: "fastapi.{Depends,Security}", on: call, when: [{written: '(?i)user|auth|token|admin|current|principal|identity|login|require'}], origin: user, only: true}
  - {symbol: "fastapi.{Depends,Security}", on: call, when: [{matches: ^fastapi\.security\.}], origin: user, only: true}
  - {symbol: "fastapi.security.HTTPAuthorizationCredentials.credentials", on: read, origin: sensitive}
  - {symbol: fastapi.Depends.get, when: [{written: '^(\w+\.)?[A-Z][a-z]'}], origin: stored, only: true}
sanitizers:
  # The framework converts each input to its declared type.
  - {symbol: [int, float, bool, uuid.UUID, "datetime.{date,datetime}", "pydantic.{*Int,*Float,UUID*,IPv*}", typing.Literal, "enum.*Enum", decimal.Decimal], on: read}
propagators:
  - {symbol: "fastapi.{Depends,Security,RedirectResponse,FileResponse}", does: nothing}
renders:
  - {symbol: "{fastapi.Jinja2Templates,?.templates}.TemplateResponse", template: [0, 1, name], values: [1, 2, context], engine: jinja}
routers:
  - {symbol: "fastapi.{FastAPI,APIRouter}{,.__init__}", prefix: prefix, guards: dependencies}
routes:
  - {symbol: &methods "fastapi.APIRouter.{get,post,put,patch,delete,api_route,route,websocket}", when: [{arg: response_class, written: HTML}], path: [0, path], methods: methods, guards: dependencies, segments: &segments '\{(\w+)\}', inputs: true, injected: &injected 'Depends\([^)]|Security\(|:\s*(\w+\.)?(Request|Response|WebSocket|BackgroundTasks|\w*Session\w*|\w+Dep\w*|Current\w+)\b|^(request|db|session)\b', returns: fastapi.answer}
  - {symbol: *methods, path: [0, path], methods: methods, guards: dependencies, segments: *segments, inputs: true, injected: *injected, returns: json.answer}
  - {symbol: fastapi.APIRouter.add_api_route, path: [0, path], handler: [1, endpoint], methods: methods, guards: dependencies, segments: *segments, inputs: true, injected: *injected, returns: json.answer}
  - {symbol: "fastapi.{Route,APIRouter.add_route}", path: [0, path], handler: [1, endpoint], methods: methods, method: GET, params: fastapi.Request}
  - {extends: fastapi.endpoints.HTTPEndpoint, name: '^(get|post|put|patch|delete)$', params: fastapi.Request}
uses:
  - {symbol: fastapi.APIRouter.include_router, arg: [dependencies, 0, router], prefix: prefix, mounts: true}
guards:
  - {written: '(?i)(Depends|Security)\(.*(user|auth|token|bearer|jwt|api_?key|security|credential|admin|principal|identity|login|logged)|^requires\(|^(Active|Auth\w*|Verified)User', mark: login}
  - {written: '(?i)(Depends|Security)\(.*(admin|superuser|role|permission|scope)|^(Current)?(Admin|Super)[A-Z]?[a-z]*(Dep)?$', mark: role}
marks:
  - {symbol: "fastapi.APIRouter.*", when: [{arg: response_model, is: present}], mark: modelled}
