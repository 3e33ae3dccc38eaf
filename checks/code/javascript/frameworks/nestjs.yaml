detect: ["@nestjs/common"]
sources:
  - {symbol: ["@nestjs.common.{Body,Query,Param,Headers,HostParam,UploadedFile,UploadedFiles}", "@nestjs.graphql.Args", "@nestjs.websockets.MessageBody"], origin: request}
  - {symbol: "@nestjs.common.{createParamDecorator,Session}", origin: user, only: true}
sanitizers:
  - {symbol: "@nestjs.common.Parse{Int,Float,Bool,UUID,Enum,Date}Pipe"}
  - {symbol: "@nestjs.common.{Param,Headers}", kind: nosql}
routers:
  - {symbol: "@nestjs.common.Controller", prefix: [0, 0.path]}
routes:
  - {symbol: "@nestjs.common.{Get,Post,Put,Patch,Delete,All,Options,Head}", path: 0, returns: nestjs.response}
  - {symbol: ["@nestjs.graphql.{Query,Mutation}", "@nestjs.websockets.SubscribeMessage"]}
uses:
  - {symbol: nestjs.mount, prefix: 0, arg: 1}
policies:
  - {symbol: "**.setGlobalPrefix", prefix: 0, except: [1.exclude, 1.exclude.0.path, 1.exclude.1.path, 1.exclude.2.path]}
  - {symbol: "**.apply{,.exclude}.forRoutes", paths: [0+, 0+.path], guard: previous}
  - {symbol: "**.useGlobalGuards", guard: 0}
  - {symbol: "@nestjs.common.Module", when: [{written: 'APP_GUARD[^}]*(Auth|Jwt|JWT|Token)'}]}
marks:
  - {symbol: "@nestjs.common.UseGuards", mark: login}
guards:
  - {written: 'APP_GUARD[^}]*(Auth|Jwt|JWT|Token)', mark: login}
  - {written: 'UseGuards\(.*(Auth|Jwt|JWT|Session|Token|Login)|^@?Auth\(', mark: login}
  - {written: 'UseGuards\(.*(Role|Admin|Permission|Polic|Abilit)|^@?(Roles|Permissions|RequirePermissions?|CheckPolicies)\(', mark: [login, role]}
  - {written: '^@?(Public|SkipAuth|AllowAnonymous)\(', mark: public}
