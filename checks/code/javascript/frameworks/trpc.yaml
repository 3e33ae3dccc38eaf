detect: "@trpc/server"
sources:
  - {symbol: trpc.Call.input, on: read, origin: request}
  - {symbol: "trpc.Call.ctx.{user,userId,session}", on: read, origin: user, only: true}
sanitizers:
  # The procedure's schema fixes each field's type.
  - {symbol: trpc.Call.input, on: read, kind: nosql}
propagators:
  - {symbol: "@trpc.server.initTRPC.**.middleware", does: first}
marks:
  - {symbol: "@trpc.server.TRPCError", when: [{arg: 0.code, is: UNAUTHORIZED}], mark: [login, denies]}
  - {symbol: "@trpc.server.TRPCError", when: [{arg: 0.code, is: FORBIDDEN}], mark: [role, denies]}
routers:
  - {symbol: "@trpc.server.initTRPC.**.procedure.**.use", guards: 0}
  - {symbol: "@trpc.server.initTRPC.**.procedure.**.{input,output,meta}"}
routes:
  - {symbol: "@trpc.server.initTRPC.**.procedure.**.{query,subscription}", method: GET, handler: 0, guards: receiver, params: trpc.Call}
  - {symbol: "@trpc.server.initTRPC.**.procedure.**.mutation", method: POST, handler: 0, guards: receiver, params: trpc.Call}
guards:
  - {written: '^public\w*Procedure', mark: public}
  - {written: '^\w*[pP]rocedure\s*\.(input|meta)\(', mark: validates}
