detect: next
types:
  - {symbol: [next.server.NextRequest, Request], is: http.IncomingMessage}
  - {symbol: ["next.GetServerSidePropsContext"], is: next.Context}
  - {symbol: next.Context.req, is: http.IncomingMessage}
  - {symbol: next.Context.res, is: http.ServerResponse}
sources:
  - {symbol: ["next.Context.{query,params,searchParams,resolvedUrl}", "next.headers.{headers,cookies}"], origin: request}
  - {symbol: ["next.navigation.{useSearchParams,useParams}", "next.router.useRouter.{query,asPath}"], origin: browser}
  - {symbol: ["next-auth.**.{getServerSession,getToken}", "next-auth.getServerSession", "@clerk.**.{auth,currentUser,getAuth}", "**.auth.getUser"], origin: user, only: true}
marks:
  - {symbol: ["next-auth.**.{getServerSession,getToken}", "next-auth.{getServerSession,auth}", "@clerk.**.{auth,currentUser,getAuth}", "**.auth.getUser"], mark: login}
propagators:
  - {symbol: "next.navigation.{redirect,notFound}", does: exit}
routes:
  - {symbol: next.api, path: 0, handler: 1, params: [http.IncomingMessage, http.ServerResponse]}
  - {symbol: "next.route.*", path: 0, handler: 1, params: [http.IncomingMessage, next.Context]}
  # Only a page of the app router gets its segments still encoded.
  - {symbol: next.page, path: 0, handler: 1, method: GET, params: next.Context, segments: '\[(\w+)\]'}
  - {symbol: next.props, path: 0, handler: 1, method: GET, params: next.Context}
  - {symbol: directive.server, method: POST, inputs: true}
policies:
  - {symbol: next.middleware, paths: 0, guard: 1}
guards:
  - {written: 'clerkMiddleware|authMiddleware|\bwithAuth\b', mark: login}
