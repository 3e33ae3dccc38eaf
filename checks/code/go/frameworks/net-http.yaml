# net/http, and the routers and helpers that add little to it: gorilla and httprouter.
detect: [net/http, github.com/gin-gonic/gin, github.com/labstack/echo, github.com/gofiber/fiber, github.com/beego/beego, github.com/astaxie/beego]
types:
  - {symbol: "net/http.Request.{WithContext,Clone}", is: net.http.Request}
  - {symbol: net/http.Request.URL, is: net.url.URL}
  - {symbol: ["net/http.Request.{Form,PostForm,Header}", net/http.Header], is: net.url.Values}
  - {symbol: net/http.DefaultClient, is: net.http.Client}
  - {symbol: net/http.ResponseWriter.Header, is: go.ResponseHeader}
  - {symbol: "net/http.{NewServeMux,DefaultServeMux}", is: net.http.ServeMux}
  - {symbol: ["github.com/gorilla/mux.{NewRouter,Router,Route}", "gorilla.Router.{Subrouter,PathPrefix,Path,Methods,Host,Schemes,Name,NewRoute,StrictSlash,Handle*}"], is: gorilla.Router}
  - {symbol: "github.com/julienschmidt/httprouter.{New,Router}", is: httprouter.Router}
  - {symbol: ["github.com/gorilla/sessions.{*Store,New*Store}.{Get,New}", github.com/gorilla/sessions.Session], is: gorilla.Session}
  - {symbol: "github.com/gorilla/websocket.Upgrader.Upgrade", is: github.com.gorilla.websocket.Conn}

sources:
  - {symbol: "net/http.Request.{URL,Form,PostForm,MultipartForm,Header,Body,RequestURI}", on: read, origin: request, only: true, unless: &outgoing [{arg: receiver, matches: '\.NewRequest'}]}
  - {symbol: "net/http.Request.{FormValue,PostFormValue,PathValue,FormFile,MultipartReader,Cookie,Cookies,CookiesNamed,Referer,UserAgent,BasicAuth,URL.Query}", on: call, origin: request, only: true, unless: *outgoing}
  - {symbol: ["github.com/gorilla/mux.Vars", "github.com/julienschmidt/httprouter.{Params.ByName,ParamsFromContext}", "net/http/httputil.DumpRequest", "github.com/gorilla/websocket.Conn.{ReadMessage,NextReader}"], on: call, origin: request}
  - {symbol: github.com/julienschmidt/httprouter.Params.Value, origin: request}
  - {symbol: github.com/gorilla/websocket.Conn.ReadJSON, origin: request, to: 0}
  - {symbol: "**.{FormValue,PostFormValue,PostForm}", on: call, when: [{matches: '(?i)passw(or)?d$|^(pass|pwd)$'}], origin: sensitive}
  - {symbol: gorilla.Session.Values, origin: user, only: true}
  - {symbol: github.com/gin-contrib/sessions.Session.Get, origin: user, only: true}

sanitizers:
  # These start with "/", or name the page that the client came from.
  - {symbol: "net/http.Request.{RequestURI,URL.Path,URL.RequestURI,URL.EscapedPath,URL.String}", kind: [ssrf, redirect]}
  - {symbol: strings.TrimPrefix, when: [{written: 'URL\.Path|RequestURI'}], kind: [ssrf, redirect], undoes: true}
  - {symbol: net/http.Request.Referer, kind: redirect}
  - {symbol: "net/http.Request.{RequestURI,URL.RawQuery,URL.String,URL.RequestURI,Referer,UserAgent,Header,Cookie}", kind: [cr, lf]}
  # mime/multipart drops the folders from a file's name.
  - {symbol: ["**.FormFile.Filename", "mime/multipart.FileHeader.Filename", "**.MultipartForm.**.Filename"], kind: path}

propagators:
  - {symbol: net/http.HandlerFunc, does: first}
  - {symbol: net/http.StripPrefix, does: same, receiver: 1}
  - {symbol: ["net/http.{,Client.}{Get,Head,Post,PostForm,Do}", "net/http.Request.Context", "gorilla.Session", "net/http.ResponseWriter.*"], does: nothing}

marks:
  - {symbol: "**.{StatusUnauthorized,ErrUnauthorized}", on: read, mark: login}
  - {symbol: "**.{StatusForbidden,ErrForbidden}", on: read, mark: owner}
  - {symbol: ["net/http.{Error,ResponseWriter.WriteHeader}", "**.{AbortWithStatus*,AbortWithError,SendStatus,Status,NewHTTPError,JSON}"], when: [{arg: [0, 2], is: "401"}], mark: login}
  - {symbol: "go.ResponseHeader.{Set,Add}", when: [{matches: '(?i)content-?type$'}, {arg: 1, matches: &mediaType '^\w+/|\.(MIME|Content|TypeBy)\w+$'}], unless: [{arg: 1, matches: '(?i)html|svg'}], mark: not-html}
  - {symbol: "go.ResponseHeader.{Set,Add}", when: [{matches: '(?i)content-?type$'}], unless: [{arg: 1, matches: *mediaType}], mark: chooses-type}
  - {symbol: "go.ResponseHeader.{Set,Add}", when: [{matches: '(?i)content-?type$'}, {arg: 1, matches: '(?i)html'}], mark: sends-html}
  - {symbol: "go.ResponseHeader.{Set,Add}", when: [{matches: '(?i)allow-?credentials$'}, {arg: 1, is: "true"}], mark: shares-credentials}
  - {symbol: "net/http.ListenAndServe", when: [{arg: 1, is: "null"}], unless: [{matches: '^(localhost|127\.0\.0\.1|\[::1\])'}], mark: serves-default-mux}

routers:
  - {symbol: ["net/http.NewServeMux", "github.com/gorilla/mux.NewRouter", "github.com/julienschmidt/httprouter.New", "gorilla.Router.{Subrouter,Methods,Host,Schemes,NewRoute,StrictSlash}"]}
  - {symbol: "gorilla.Router.{PathPrefix,Path}", prefix: 0}

routes:
  - {symbol: ["net/http.{,ServeMux.}{Handle,HandleFunc}", "gorilla.Router.{Handle,HandleFunc}"], path: 0, handler: 1, methods: methods, name: ^ServeHTTP$}
  - {symbol: "gorilla.Router.{Handler,HandlerFunc}", handler: 0, methods: methods, name: ^ServeHTTP$}
  - {symbol: "httprouter.Router.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS}", path: 0, handler: 1}
  - {symbol: "httprouter.Router.{Handle,Handler,HandlerFunc}", methods: 0, path: 1, handler: 2, name: ^ServeHTTP$}

uses:
  - {symbol: gorilla.Router.Use, arg: all}
  - {symbol: "net/http.{,ServeMux.}Handle", when: &stripped [{arg: 1, written: 'StripPrefix\('}], prefix: 0, arg: 1}
  - {symbol: ["net/http.{,ServeMux.}Handle", gorilla.Router.Handle], unless: *stripped, arg: 1}

guards:
  - {written: '\b(BasicAuth\w*|JWT\w*|(echo|gin)?jwt(ware|auth)?\.\w+|KeyAuth\w*|keyauth\.New|basicauth\.New|\w*[aA]uth(N|Handler|Required|User)?)\b', mark: login}
  - {written: '(?i)casbin|rbac|admin_?auth', mark: role}
inputs:
  # A server is sent only a path, so code that reads these mostly handles a request on its way out.
  - {matches: '(^|\.)URL\.(Host|Scheme)$', kind: likely-ssrf}
