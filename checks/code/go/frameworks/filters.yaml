# The calls from which programs make their own validators and cleaners.
sanitizers:
  - {symbol: "regexp.Regexp.ReplaceAll{,Literal}{,String}", pattern: receiver, with: 1}
  - {symbol: "regexp.Regexp.Find{,All}{,String}{,Submatch}", pattern: receiver}
  - {symbol: strings.ReplaceAll, pattern: 1, form: text, with: 2}

tests:
  - {symbol: "regexp.Regexp.{Match,MatchString}", pattern: receiver, subject: 0, through: &respell [ToLower, ToUpper, TrimSpace]}
  - {symbol: "strings.{Contains,ContainsRune}", pattern: 1, form: text, subject: 0}
  - {symbol: strings.ContainsAny, pattern: 1, form: characters, subject: 0}
  - {symbol: [builtin.contains, "{slices,golang.org/x/exp/slices}.Contains", github.com/samber/lo.Contains], subject: 1, unless: [{from: request}], through: *respell}
  - {symbol: "unicode.Is{Letter,Digit,Number,Lower,Upper}", subject: 0}
