# Django REST framework and Django Ninja.
detect: [rest_framework, ninja]
types:
  - {symbol: "rest_framework.**.{request,Request}", is: django.http.HttpRequest}
sources:
  - {symbol: ["django.http.HttpRequest.{data,query_params}", "**.validated_data", "rest_framework.**.kwargs"], on: read, origin: request}
  - {symbol: var.validated_data, on: assign, origin: request}
policies:
  - {symbol: key.DEFAULT_PERMISSION_CLASSES, on: assign, unless: [{matches: AllowAny}], written: 'api_view|APIView|ViewSet'}
marks:
  - {symbol: key.DEFAULT_PERMISSION_CLASSES, on: assign, when: [{written: '^\W*[\w.]*IsAuthenticated\W*$'}], mark: signed-in-by-default}
  - {symbol: key.DEFAULT_THROTTLE_CLASSES, on: assign, mark: throttle}
routers:
  - {symbol: "rest_framework.routers.*Router"}
  - {symbol: "ninja.{NinjaAPI,Router}", guards: auth}
routes:
  - {symbol: "{rest_framework.routers.*Router,?.router}.register", path: [0, prefix], handler: [1, viewset]}
  - {extends: &views "rest_framework.{views,generics,viewsets}.{*View,*ViewSet}", name: '^(get|post|put|patch|delete|list|retrieve)$', method: GET, params: django.http.HttpRequest, inputs: true}
  - {extends: *views, name: '^create$', method: POST, params: django.http.HttpRequest, inputs: true}
  - {extends: *views, name: '^(partial_)?update$', method: PUT, params: django.http.HttpRequest, inputs: true}
  - {extends: *views, name: '^destroy$', method: DELETE, params: django.http.HttpRequest, inputs: true}
  - {symbol: rest_framework.decorators.action, path: url_path, methods: methods, method: GET, params: django.http.HttpRequest, inputs: true}
  - {symbol: "ninja.{NinjaAPI,Router}.{get,post,put,patch,delete}", path: 0, guards: auth, params: django.http.HttpRequest, inputs: true, returns: json.answer}
uses:
  - {symbol: "ninja.{NinjaAPI,Router}.add_router", prefix: 0, arg: 1, mounts: true}
guards:
  - {written: 'IsAuthenticated|django_auth|\w+(Bearer|Auth)\(\)', mark: login}
  - {written: 'IsAdminUser|Django(Model|Object)Permissions|permission_classes\W+(\w+\.)?(Is|Has|Can)[^A]', mark: role}
  - {written: 'IsOwner|IsAuthor([^i]|$)', mark: owner}
  - {written: 'permission_classes[\s=(\[]*[\])]', mark: public}
  - {written: '^DEFAULT_PERMISSION_CLASSES', mark: login}
