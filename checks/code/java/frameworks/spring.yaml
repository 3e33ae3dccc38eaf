# Spring MVC, WebFlux and messaging, with their views, Spring's data access and Spring AI.
detect: org.springframework
types:
  - {symbol: ["org.springframework.ui.{Model,ModelMap,ExtendedModelMap}", org.springframework.web.servlet.ModelAndView, "spring.Model.{addAttribute,addObject}"], is: spring.Model}
  - {symbol: ["org.springframework.jdbc.core.{JdbcTemplate,JdbcOperations,simple.SimpleJdbcTemplate}", "org.springframework.jdbc.core.namedparam.NamedParameterJdbc{Template,Operations}", "**.get{Jdbc,NamedParameterJdbc}Template", "?.jdbcTemplate"], is: spring.Jdbc}
  - {symbol: "org.springframework.data.**.*Repository", is: spring.data.Repository}
  - {symbol: ["org.springframework.web.multipart.{MultipartFile,commons.CommonsMultipartFile}", servlet.Request.getFile], is: spring.Upload}
  - {symbol: ["org.springframework.web.client.{RestTemplate,RestOperations,AsyncRestTemplate}", "?.restTemplate"], is: spring.RestTemplate}
  - {symbol: ["org.springframework.http.{ResponseEntity,ResponseEntity.*}"], is: spring.Response}
sources:
  - {symbol: "org.springframework.web.bind.annotation.{RequestParam,PathVariable,RequestBody,RequestHeader,CookieValue,RequestPart,MatrixVariable}", origin: request}
  - {symbol: ["spring.Upload.get{OriginalFilename,InputStream,Bytes,ContentType,Resource}", "org.springframework.web.bind.ServletRequestUtils.get*String*", "org.springframework.web.util.WebUtils.getCookie", "org.springframework.web.socket.*Message.getPayload"], on: call, origin: request}
  - {symbol: ["org.springframework.http.{HttpEntity,RequestEntity}.get{Body,Headers}", "org.springframework.web.{reactive.function.server,servlet.function}.ServerRequest.{param*,queryParam*,pathVariable*,headers,cookies,body*,formData}", "org.springframework.{web.server.ServerWebExchange.getRequest,http.server.reactive.ServerHttpRequest}.get{QueryParams,Headers,Cookies,Body}"], on: call, origin: request}
  - {symbol: ["spring.Jdbc.query*", "spring.data.Repository.{find*,get*,read*,query*,search*,stream*}", "org.springframework.data.mongodb.core.Mongo{Template,Operations}.find*"], on: call, origin: stored, only: true}
  - {symbol: "org.springframework.ai.chat.**.{call,stream}", origin: model, only: true}
  - {symbol: ["el.{request,httpServletRequest}.get{Parameter,Header,QueryString}", "el.{param,RequestParameters}"], origin: request}
sanitizers:
  - {symbol: ["org.springframework.web.util.{HtmlUtils.htmlEscape*,JavaScriptUtils.javaScriptEscape}", "el.strings.escape*", "el.suffix.{html,xhtml,xml,esc,url,js_string}"], kind: html}
  - {symbol: ["el.suffix.{c,size,length,number,date,datetime,time}", "el.{dates,numbers,temporals}.*", "org.springframework.util.DigestUtils.md5*"]}
  - {symbol: "org.springframework.web.util.UriUtils.encode{,PathSegment,QueryParam}", kind: [html, cr, lf, ssrf, redirect]}
  - {symbol: "org.springframework.util.StringUtils.getFilename{,Extension}", kind: path}
  # The builder of LDAP queries encodes each value.
  - {symbol: "**.{where,and,or}.{is,like,gte,lte,whitespaceWildcardsLike}", on: call, kind: ldap}
prefixes:
  - {matches: '^(redirect|forward):(/[^/\\…]|\w[\w.-]*[/?]|https?://[^/…]+/)', kind: redirect}
  - {matches: '^(redirect|forward):', kind: template}
propagators:
  - {symbol: "spring.Model.{addAttribute,addObject,put}", does: set}
  - {symbol: "spring.Model.{addAllAttributes,addAllObjects,putAll}", does: extend}
  - {symbol: "spring.Model.{getAttribute,get}", does: get}
  - {symbol: "spring.Model.{getModel,getModelMap,asMap}", does: same}
  - {symbol: ["org.springframework.http.ResponseEntity", "spring.Response.{ok,body}"], does: first}
  - {symbol: org.springframework.beans.BeanUtils.copyProperties, from: 0, to: 1}
  - {symbol: "org.springframework.web.util.UriComponentsBuilder.**.{path,pathSegment,queryParam,queryParams,query,fragment,buildAndExpand}", from: receiver}
  - {symbol: "org.springframework.core.env.*Environment.get{,Required}Property", does: setting}
  - {symbol: ["spring.RestTemplate.*", "spring.Jdbc.{update,batchUpdate}", "spring.Response.{header,headers,location,status}"], does: nothing}
renders:
  - {symbol: [spring.view, thymeleaf.include, freemarker.include], template: 0, values: 1+, engine: [jsp, thymeleaf, freemarker]}
marks:
  - {symbol: ["spring.data.Repository.{save*,delete*,remove*,update*,insert*}", "spring.Jdbc.{update,batchUpdate}"], mark: write}
  - {symbol: "spring.data.Repository.*By*And{User*,Owner*,Author*,Account*,Tenant*}", mark: owner}
  - {symbol: org.springframework.security.crypto.password.DelegatingPasswordEncoder, unless: [{matches: '(?i)noop|md|sha|ldap'}], mark: upgrades-hashes}
  - {symbol: spring.Response.contentType, unless: [{written: '(?i)html|xml'}], mark: not-html}
  - {symbol: "org.springframework.web.bind.WebDataBinder.set{Allowed,Disallowed}Fields", mark: bind-filter}
  - {symbol: "org.springframework.expression.spel.support.SimpleEvaluationContext.*", mark: simple-evaluation}
  - {symbol: "org.springframework.web.**.{setAllowCredentials,allowCredentials}", when: [{is: "true"}], mark: cors-credentials}
routers:
  - {symbol: org.springframework.web.bind.annotation.RequestMapping, prefix: [0, value, path]}
routes:
  - symbol: org.springframework.web.bind.annotation.{Request,Get,Post,Put,Patch,Delete}Mapping
    path: [0, value, path]
    methods: method
    segments: '\{(\w+)(?::\.\+)?\}'
    inputs: true
    injected: &injected '@\w*(Principal|User|Session|RequestAttribute|Value|Autowired|RequestParam|PathVariable|RequestBody|RequestHeader|RequestPart)\w*|\b(Model|ModelMap|ModelAndView|BindingResult|Errors|Principal|Authentication|Locale|RedirectAttributes|\w*Session\w*|\w*Servlet\w+)\b \w+$|^(final )?Map<'
  - {symbol: "org.springframework.graphql.data.method.annotation.{Query,Mutation,Schema}Mapping", method: GRAPHQL, path: [0, value, name], inputs: true, injected: *injected}
  - {symbol: org.springframework.messaging.handler.annotation.MessageMapping, method: WS, path: [0, value], inputs: true, injected: *injected}
policies:
  - {symbol: "**.addInterceptor.**.addPathPatterns", paths: 0+, except: except, guard: receiver}
  - {symbol: "**.addInterceptor.excludePathPatterns", except: all, guard: receiver}
guards:
  - {written: '(?i)addInterceptor\([^)]*(auth|login|jwt|token|session|security)', mark: login}
