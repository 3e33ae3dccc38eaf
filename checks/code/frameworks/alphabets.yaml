# What a text is safe for once a filter has left it only some characters. Argument 0 holds all that it may still have.
sanitizers:
  - {symbol: op.alphabet, unless: [{matches: /}], kind: path}
  # Without a dot, only a path that is taken as absolute leaves its folder.
  - {symbol: op.alphabet, unless: [{matches: '\.'}], kind: likely-path}
  - {symbol: op.alphabet, unless: [{matches: <}], kind: html}
  - {symbol: op.alphabet, unless: [{matches: '\r'}], kind: cr}
  - {symbol: op.alphabet, unless: [{matches: '\n'}], kind: lf}
  - {symbol: op.alphabet, unless: [{matches: '[''"\\(; ]'}], kind: [sql, quoted]}
  - {symbol: op.alphabet, unless: [{matches: '[''"`$;|&<>(\n ]'}], kind: command}
  - {symbol: op.alphabet, unless: [{matches: '[''"`$\\({\[<*=]'}], kind: [code, script, template, expression, xpath, ldap]}
  - {symbol: op.alphabet, unless: [{matches: '[/\\:.@]'}], kind: [ssrf, redirect]}
  - {symbol: op.alphabet, unless: [{matches: '[(*+{]'}], kind: regex}

tests:
  - {symbol: op.equal, subject: all, safe: unchanged}
  - {symbol: op.equal, subject: 0, when: [{arg: 1, is: constant}], unless: [{matches: …}], through: [lower, upper, casefold, strip, trim, toLowerCase, toUpperCase, ToLower, ToUpper, TrimSpace, strtolower, strtoupper]}
