# The calls from which programs make their own validators and cleaners.
sanitizers:
  - {symbol: preg_replace, pattern: 0, form: delimited, with: 1, unless: [{arg: 3, is: present}]}
  - {symbol: [str_replace, str_ireplace], pattern: 0, form: text, with: 1}

tests:
  - {symbol: preg_match, pattern: 0, form: delimited, subject: 1, through: &respell [strtolower, strtoupper, mb_strtolower, mb_strtoupper, trim, strval]}
  - {symbol: [str_contains, strpos, strstr], pattern: 1, form: text, subject: 0}
  - {symbol: strpbrk, pattern: 1, form: characters, subject: 0}
  - {symbol: [in_array, array_key_exists, array_search], subject: 0, against: 1, through: *respell}
  - {symbol: [is_numeric, "ctype_{digit,alnum,alpha,xdigit,lower,upper}"], subject: 0, through: *respell}
