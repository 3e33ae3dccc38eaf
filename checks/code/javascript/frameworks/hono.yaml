detect: hono
types:
  - {symbol: "hono.Hono.{get,post,put,patch,delete,all,use}", is: hono.Hono}
  - {symbol: hono.Context.req, is: http.IncomingMessage}
sources:
  - {symbol: "hono.Context.req.{parseBody,queries}", origin: request}
routers:
  - {symbol: hono.Hono}
routes:
  - {symbol: "hono.Hono.{get,post,put,patch,delete,all}", path: 0, handler: last, guards: 1+, params: hono.Context}
uses:
  - {symbol: hono.Hono.use, prefix: 0, arg: 0+, ordered: true, params: hono.Context}
  - {symbol: hono.Hono.route, prefix: 0, arg: 0+, mounts: true}
