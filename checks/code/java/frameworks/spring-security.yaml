detect: org.springframework.security
sources:
  - symbol:
      - org.springframework.security.core.{context.SecurityContextHolder.getContext,Authentication.get*,userdetails.UserDetails.get*}
      - org.springframework.security.core.annotation.{AuthenticationPrincipal,CurrentSecurityContext}
      - java.security.Principal.getName
    origin: user
    only: true
sanitizers:
  - {symbol: ["org.springframework.security.crypto.**.*PasswordEncoder.encode", "?.*passwordEncoder.encode"], kind: secret}
marks:
  - {symbol: "**.sessionCreationPolicy", when: [{is: STATELESS}], mark: stateless}
  - {symbol: "**.oauth2ResourceServer", mark: stateless}
propagators:
  # A matcher stands for its method and its path.
  - {symbol: ["**.{AntPath,Mvc}RequestMatcher{,.antMatcher}", "**.PathPatternRequestMatcher.**.{matcher,pathPattern}", "**.MvcRequestMatcher.Builder.**.pattern"], does: list}
policies:
  - {symbol: ["**.securityMatcher", "**.HttpSecurity.{antMatcher,mvcMatcher,requestMatcher}"], paths: all, scope: true}
  - {symbol: "**.securityMatchers", scope: true}
  - symbol: "**.{requestMatchers,antMatchers,mvcMatchers,pathMatchers}.{permitAll,anonymous,denyAll,authenticated,fullyAuthenticated,hasRole,hasAnyRole,hasAuthority,hasAnyAuthority,access}"
    paths: previous
  - symbol: "**.{anyRequest,anyExchange}.{permitAll,denyAll,authenticated,fullyAuthenticated,hasRole,hasAnyRole,hasAuthority,hasAnyAuthority,access}"
guards:
  - {written: '^@?(Pre|Post)Authorize\(.*(has[A-Z]\w*\(|@\w+\.|#)|^@?(Secured|RolesAllowed)\b|^(has(Any)?(Role|Authority)|access|denyAll)\b', mark: [login, role]}
  - {written: '^@?(Pre|Post)Authorize\(.*is(Fully)?Authenticated|^(fullyA|a)uthenticated\b', mark: login}
  - {written: '^@?PreAuthorize\(.*(permitAll|isAnonymous)|^(permitAll|anonymous)\b|^@?Anonymous(Access)?\b', mark: public}
