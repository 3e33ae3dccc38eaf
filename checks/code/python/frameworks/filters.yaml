# The calls from which programs make their own validators and cleaners.
sanitizers:
  - {symbol: re.sub, pattern: 0, with: 1, unless: [{arg: [3, count], is: present}]}
  - {symbol: re.compile.sub, pattern: receiver, with: 0}
  - {symbol: "**.replace", pattern: 0, form: text, with: 1, unless: [{arg: 2, is: present}]}
  - {symbol: re.findall, pattern: 0}

tests:
  - {symbol: re.search, pattern: 0, subject: 1, through: &respell [lower, upper, casefold, strip, str]}
  - {symbol: re.match, pattern: 0, form: start, subject: 1, through: *respell}
  - {symbol: re.fullmatch, pattern: 0, form: whole, subject: 1, through: *respell}
  - {symbol: re.compile.search, pattern: receiver, subject: 0, through: *respell}
  - {symbol: re.compile.match, pattern: receiver, form: start, subject: 0, through: *respell}
  - {symbol: re.compile.fullmatch, pattern: receiver, form: whole, subject: 0, through: *respell}
  - {symbol: "**.__contains__", pattern: 0, form: text, subject: receiver}
  - {symbol: "**.__contains__", subject: 0, against: receiver, through: *respell, unless: [&slash {arg: receiver, written: '^["''][^"'']*/[^"'']*["'']$'}]}
  - {symbol: "**.__contains__", subject: 0, when: [*slash], kind: screened}
  - {symbol: "**.{isdigit,isdecimal,isnumeric,isalnum,isalpha,isidentifier}", subject: receiver, through: *respell}

propagators:
  - {symbol: all, does: every, receiver: 0}
  - {symbol: any, does: some, receiver: 0}
