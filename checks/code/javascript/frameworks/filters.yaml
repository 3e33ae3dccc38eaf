# The calls from which programs make their own validators and cleaners.
sanitizers:
  - {symbol: "**.{replace,replaceAll}", pattern: 0, form: delimited, with: 1, when: [{matches: '^/.+/\w*g\w*$'}]}
  - {symbol: "**.replaceAll", pattern: 0, form: text, with: 1}
  - {symbol: "**.match", pattern: 0, form: delimited, when: [&literal {matches: '^/.+/\w*$'}]}

tests:
  - {symbol: "**.{test,exec}", pattern: receiver, form: delimited, subject: 0, when: [{arg: receiver, matches: '^/.+/\w*$'}], through: &respell [toLowerCase, toUpperCase, trim, toString, String, Number]}
  - {symbol: "**.match", pattern: 0, form: delimited, subject: receiver, when: [*literal], through: *respell}
  - {symbol: "**.includes", pattern: 0, form: text, subject: receiver}
  - {symbol: "**.{includes,has,hasOwnProperty}", subject: 0, against: receiver, through: *respell}
  - {symbol: "{Number.is{Integer,SafeInteger,Finite},isFinite}", subject: 0, through: *respell}
  - {symbol: isNaN, subject: 0, safe: false, through: *respell}
  - {symbol: Number.isNaN, subject: 0, safe: false, when: [{written: '^Number\('}], through: *respell}
  - {symbol: "{assert,assert.ok,assert.strict,tiny-invariant,invariant}", subject: 0, safe: asserted}

propagators:
  - {symbol: Array.every, does: every, receiver: 0}
  - {symbol: Array.some, does: some, receiver: 0}
