# The calls from which programs make their own validators and cleaners.
sanitizers:
  - {symbol: "**.replaceAll", pattern: 0, with: 1}
  - {symbol: "**.replace", pattern: 0, form: text, with: 1}

tests:
  - {symbol: "**.matches", pattern: 0, form: whole, subject: receiver, unless: [{arg: 1, is: present}], through: &respell [toLowerCase, toUpperCase, trim, strip]}
  - {symbol: java.util.regex.Pattern.matches, pattern: 0, form: whole, subject: 1, through: *respell}
  - {symbol: "**.contains", pattern: 0, form: text, subject: receiver, unless: [{arg: 1, is: present}]}
  - {symbol: [java.Collection.contains, java.Map.containsKey], subject: 0, against: receiver, through: *respell,
      when: [{arg: receiver, written: '^[A-Z]|(?i)allow|white|valid|permit|safe|support|known|trust'}], unless: [{arg: receiver, written: '(?i)black|block|deny|denied|forbid|invalid|unsafe'}]}
  - {symbol: "**.equals", subject: [receiver, all], safe: unchanged}
  - {symbol: ["**.{Assert,Validate}.{isTrue,state}", "**.Preconditions.{checkArgument,checkState}"], subject: 0, safe: asserted}
  - {symbol: "java.lang.Character.is{Letter,Digit,LetterOrDigit,Alphabetic,JavaIdentifierPart}", subject: 0, kind: screened}
