- id: PY-HASH-001
  category: code
  severity: medium
  confidence: medium
  applies_to: [python]
  title: Broken hash function
  description: MD5 and SHA-1 have known collisions, so they prove nothing about who wrote the data.
  remediation: Use `hashlib.sha256`, or pass `usedforsecurity=False` where the hash protects nothing.
  references: [CWE-328, CWE-327]
  flow:
    sinks:
      - {symbol: ["hashlib.{md5,sha1}", "{md5,sha}.new", "Crypto.Hash.{MD2,MD4,MD5,SHA,SHA1}.new", "cryptography.**.hashes.MD5"], unless: [&harmless {arg: usedforsecurity, is: false}, {from: sensitive}]}
      - {symbol: hashlib.new, when: [{matches: '(?i)^(md[245]|sha-?1?)$'}], unless: [*harmless, {arg: 1, from: sensitive}]}
  examples:
    fires: ["import hashlib\nhashlib.md5(data)"]
    quiet: ["import hashlib\nhashlib.md5(data, usedforsecurity=False)"]

- id: PY-HASH-002
  category: code
  severity: high
  confidence: high
  applies_to: [python]
  title: Password hashed with a fast function
  description: Whoever gets the hashes can try billions of passwords a second.
  remediation: Use `argon2.PasswordHasher`, `bcrypt.hashpw`, `generate_password_hash` or Django's `make_password`.
  references: [CWE-916, CWE-327]
  flow:
    kind: secret
    semantic: true
    sources:
      - {symbol: ["**.{*password,*passwd,pwd,pw,pass,passw,psw,*_pw,*_pwd,*_pass,*password1}"], on: read, origin: holds a password}
      - {symbol: "var.{*password,*passwd,pwd,pw,passw,psw,*_pwd,*password1}", on: assign, origin: holds a password}
    sinks:
      - {symbol: ["hashlib.{md5,sha*,blake2*}", "Crypto.Hash.{MD*,SHA*}.new", "passlib.hash.{*md5*,*sha1,des_crypt}.{hash,encrypt}"], arg: 0}
      - {symbol: "hashlib.{sha2*,sha3*,sha512}.update", arg: 0}
      - {symbol: hashlib.new, arg: 1}
  examples:
    fires: ["import hashlib\ndef store(password): return hashlib.sha256(password.encode()).hexdigest()", "import flask, hashlib\nhashlib.new('md5', flask.request.form['pw'].encode())"]
    quiet: ["import hashlib\ndef store(password, salt): return hashlib.scrypt(password.encode(), salt=salt, n=2**17, r=8, p=1)"]

- id: PY-HASH-003
  exclude_paths: ["**/settings/ci.py"]
  category: code
  severity: high
  confidence: high
  applies_to: [python]
  title: Weak method for password hashes
  description: The hashes are fast to compute, so whoever gets them can guess the passwords.
  remediation: Put `Argon2PasswordHasher` first in `PASSWORD_HASHERS`, and leave each library's method and rounds at their defaults.
  references: [CWE-916]
  flow:
    sinks:
      - {symbol: var.PASSWORD_HASHERS, on: assign, when: [{arg: 0.0, matches: 'MD5|\.(Unsalted)?SHA1|CryptPass'}], unless: [{arg: 0.0, matches: BCrypt}]}
      - {symbol: "**.generate_password_hash", when: [{arg: [1, method], matches: '^(md5|sha\d+|plain)$'}]}
      - {symbol: hashlib.pbkdf2_hmac, when: [{arg: [3, iterations], matches: '^\d{1,4}$'}]}
      - {symbol: ["**.{password,*pass*hash,hash*pass*,pw_hash}", "return.{*hash*pass*,*pass*hash,hash_pw*}"], on: assign, when: [{written: '^hashlib\.(sha[2-5]|blake)'}], unless: [{written: '(?i)pass|pw'}]}
      - {symbol: passlib.context.CryptContext, when: [{arg: [schemes.0, 0.0], matches: 'md5|sha1|^hex_|des_crypt|plaintext'}]}
  examples:
    fires: ["PASSWORD_HASHERS = ['django.contrib.auth.hashers.MD5PasswordHasher']", "import hashlib\ndef keep(user, raw): user.password_hash = hashlib.sha256(raw).hexdigest()"]
    quiet: ["PASSWORD_HASHERS = ['django.contrib.auth.hashers.Argon2PasswordHasher']"]

- id: PY-CIPHER-001
  category: code
  severity: medium
  confidence: high
  applies_to: [python]
  title: Weak cipher or mode
  description: DES, RC4 and Blowfish can be broken, and the ECB mode shows which blocks are equal.
  remediation: Use `cryptography.fernet.Fernet` or `AESGCM`.
  references: [CWE-327]
  flow:
    sinks:
      - {symbol: ["Crypto.Cipher.{DES,DES3,ARC2,ARC4,Blowfish,XOR}.new", "cryptography.**.{algorithms.{TripleDES,ARC4,Blowfish,IDEA,RC2},modes.ECB}", "pyDes.{des,triple_des}"]}
      - {symbol: Crypto.Cipher.AES.new, when: [{arg: [1, mode], is: [MODE_ECB, absent]}]}
  examples:
    fires: ["from Crypto.Cipher import AES\nAES.new(key, AES.MODE_ECB)"]
    quiet: ["from Crypto.Cipher import AES\nAES.new(key, AES.MODE_GCM)"]

- id: PY-CIPHER-002
  category: code
  severity: medium
  confidence: high
  applies_to: [python]
  title: Fixed initialisation vector
  description: With the same vector each time, equal messages give equal ciphertexts, and in a counter mode they reveal each other.
  remediation: Make a new one for each message with `os.urandom`, and store it beside the ciphertext.
  references: [CWE-329]
  flow:
    sinks:
      - {symbol: "Crypto.Cipher.*.new", when: [{arg: [2, iv, IV, nonce], is: constant}]}
      - {symbol: ["cryptography.**.modes.{CBC,CTR,GCM,CFB,OFB}", "cryptography.**.{AESGCM,ChaCha20Poly1305}.encrypt"], when: [{is: constant}]}
  examples:
    fires: ["from Crypto.Cipher import AES\nAES.new(key, AES.MODE_CBC, b'0000000000000000')"]
    quiet: ["import os\nfrom Crypto.Cipher import AES\nAES.new(key, AES.MODE_CBC, os.urandom(16))"]

- id: PY-CIPHER-003
  category: code
  severity: medium
  confidence: high
  applies_to: [python]
  title: Key too short
  description: RSA and DSA keys of 1024 bits or fewer are within reach of factoring.
  remediation: Generate the key with `key_size=3072`.
  references: [CWE-326]
  flow:
    sinks:
      - {symbol: ["Crypto.PublicKey.{RSA,DSA}.generate", rsa.newkeys, "cryptography.**.{rsa,dsa}.generate_private_key"], when: [{arg: all, is: [256, 512, 768, 1024]}]}
  examples:
    fires: ["from Crypto.PublicKey import RSA\nRSA.generate(1024)"]
    quiet: ["from Crypto.PublicKey import RSA\nRSA.generate(3072)"]

- id: PY-CIPHER-004
  category: code
  severity: high
  confidence: high
  applies_to: [python]
  title: Fixed encryption key
  description: Everyone who can read the source can decrypt the data.
  remediation: Make a new key, and read it with `os.environ` or from a secret manager.
  references: [CWE-798, CWE-321]
  flow:
    sinks:
      - {symbol: ["Crypto.Cipher.*.new", "cryptography.**.{Fernet,AESGCM,algorithms.AES}"], when: [{arg: [0, key], is: constant, written: '^b?["'']|^(KEY|key)$'}]}
  examples:
    fires: ["from Crypto.Cipher import AES\nAES.new(b'sixteen byte key', AES.MODE_GCM)", "from Crypto.Cipher import AES\nKEY = b'sixteen byte key'\nAES.new(KEY, AES.MODE_GCM)"]
    quiet: ["import os\nfrom Crypto.Cipher import AES\nAES.new(os.environb[b'KEY'], AES.MODE_GCM)"]

- id: PY-RANDOM-001
  category: code
  severity: medium
  confidence: high
  applies_to: [python]
  title: Token from a generator that can be predicted
  description: A few outputs of the `random` module reveal all the others, so an attacker can work out the token.
  remediation: Use `secrets.token_urlsafe`, `secrets.randbelow` or `secrets.choice`.
  references: [CWE-330, CWE-338]
  flow:
    from: random
    kind: unpredictable
    semantic: true
    sinks:
      - {symbol: "{var,key,return}.{*token*,*secret*,*password*,*passwd*,*otp*,*nonce*,*salt,*session*,sid,*api*key*,*csrf*,pin,*_pin,*reset*,*verif*code*,*auth*code*,*cookie*,*generate*key*,iv,*voucher*,*coupon*,*invite*code*,*mfa*,*2fa*,*card*number,cvv}", on: assign, input: "!wrapped"}
      - {symbol: &held "**.{*token,*secret,*otp,otp_code,api_key,pin,reset_code,verif*code}", on: assign, input: "!wrapped"}
      - {symbol: "**.{set_cookie,set_password}", arg: [0, 1, value]}
      - {symbol: "{flask,django.http.HttpRequest}.session.*", on: assign}
      - {symbol: op.set, arg: [0, 1], when: [{arg: receiver, written: '(?i)session|token'}]}
      - {symbol: "**.{send_header,set_header,add_header}", arg: 1, when: [{is: Set-Cookie}]}
    sanitizers:
      - {symbol: "var.{*token*,*secret*,*password*,*passwd*,*otp*,*nonce*,*salt,*session*,sid,*api*key*,*csrf*,pin,*_pin,*reset*,*verif*code*,*auth*code*,*cookie*,iv,*voucher*,*coupon*,*invite*code*,*mfa*,*2fa*,*card*number,cvv}", on: assign}
      - {symbol: *held, on: read}
  examples:
    fires: ["import random\nreset_token = str(random.randint(0, 999999))", "import random\nuser.otp = random.randint(1000, 9999)"]
    quiet: ["import random, secrets\ndelay = random.random()\nreset_token = secrets.token_urlsafe()"]

- id: PY-RANDOM-002
  category: code
  severity: medium
  confidence: medium
  applies_to: [python]
  title: Token made from what an attacker can guess
  description: The value is built from the clock, a user's name or the `random` module, so it can be worked out.
  remediation: Use `secrets.token_urlsafe`.
  references: [CWE-330, CWE-340]
  flow:
    sinks:
      - {symbol: "random.{choice,choices,sample}", when: [{written: 'digits\b|^.0123456789|ascii_letters'}], route: request}
      - symbol: "{var,return}.{token,*_token,session_id,sid,reset_code,otp,api_key}"
        on: assign
        when: [{written: '^(str|int|f["'']|base64|b64|hashlib\.sha[2-5]).*(\btime\(\)|now\(\))|^((base64\.)?\w*b64encode|hashlib\.sha[2-5]\d+)\(.*(user|email)'}]
        unless: [{written: '(?i)secret|random|uuid|hmac|sign|key|passw'}]
  examples:
    fires: ["import time\nreset_token = f'{user.id}-{int(time.time())}'"]
    quiet: ["import secrets, time\nreset_token = f'{secrets.token_hex()}-{int(time.time())}'"]

- id: PY-TLS-001
  category: code
  severity: medium
  confidence: high
  applies_to: [python]
  title: Certificate check switched off
  description: Anyone on the network path can pose as the server, and read or change the traffic.
  remediation: Leave `verify` on, or set it to the path of your own authority's certificate. Use `ssl.create_default_context()`, and Paramiko's `RejectPolicy`.
  references: [CWE-295]
  flow:
    sinks:
      - {symbol: ["requests.*", "aiohttp.{TCPConnector,ClientSession.*}", "boto3.{client,resource}", "elasticsearch.*"], when: [{arg: [verify, ssl, verify_ssl, verify_certs], is: false, written: ^False$}]}
      - {symbol: [requests.verify, "**.check_hostname"], on: assign, when: [{written: ^False$}]}
      - {symbol: ssl._create_unverified_context, on: read}
      - {symbol: [ssl._create_unverified_context, "paramiko{,.client}.AutoAddPolicy"]}
      - {symbol: ["urllib3.*", ssl.wrap_socket], when: [{arg: cert_reqs, is: CERT_NONE}]}
  examples:
    fires: ["import requests\nrequests.get(url, verify=False)"]
    quiet: ["import requests\nrequests.get(url, verify='ca.pem')"]

- id: PY-TLS-002
  category: code
  severity: medium
  confidence: high
  applies_to: [python]
  title: Obsolete version of TLS
  description: SSL and TLS before 1.2 have known attacks.
  remediation: Use `ssl.create_default_context()`.
  references: [CWE-326]
  flow:
    sinks:
      - {symbol: "ssl.{SSLContext,wrap_socket}", when: [{arg: all, is: [PROTOCOL_SSLv2, PROTOCOL_SSLv3, PROTOCOL_TLSv1, PROTOCOL_TLSv1_1]}]}
  examples:
    fires: ["import ssl\nssl.SSLContext(ssl.PROTOCOL_TLSv1)"]
    quiet: ["import ssl\nssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)"]

- id: PY-JWT-001
  category: code
  severity: high
  confidence: high
  applies_to: [python]
  title: Token accepted without its signature
  description: The token's signature is not checked, so a client can write any claims into it.
  remediation: Call `jwt.decode(token, key, algorithms=["HS256"])` with no option that switches verification off.
  references: [CWE-347]
  flow:
    sinks:
      - {symbol: jwt.decode, when: [&unverified {arg: [verify, options.verify_signature], is: false}], function: "!reads-issuer"}
      # A token's issuer must be read before its signature, since it says which key to verify with.
      - {symbol: jwt.decode, when: [*unverified], function: reads-issuer, severity: medium, confidence: medium}
      - {symbol: "jwt.{decode,encode}", when: [{arg: [algorithm, algorithms, 2], is: none}]}
      - {symbol: jwt.get_unverified_claims}
      - {symbol: jwt.decode, when: [{arg: [algorithms, 2], from: request}]}
      - {symbol: "base64.*b64decode", when: [{written: '(?i)\[1\]|payload|body|claims'}], function: [splits-token, "!hashes"], program: request, confidence: medium}
  examples:
    fires: ["import jwt\njwt.decode(token, options={'verify_signature': False})", "import base64, flask\ndef claims():\n  token = flask.request.cookies['t']\n  return base64.b64decode(token.split('.')[1])"]
    quiet: ["import jwt\njwt.decode(token, key, algorithms=['HS256'])"]

- id: PY-JWT-002
  category: code
  severity: medium
  confidence: high
  applies_to: [python]
  title: Token that does not expire in time
  description: A stolen token stays valid for a year or for good.
  remediation: Give each token an `exp` claim, and leave `verify_exp` on.
  references: [CWE-613]
  flow:
    sinks:
      - {symbol: jwt.decode, when: [{arg: options.verify_exp, is: false}], unless: [{arg: options.verify_signature, is: false}]}
      - {symbol: "**.JWT_ACCESS_TOKEN_EXPIRES", on: assign, when: [{is: false}]}
      - {symbol: flask_jwt_extended.create_access_token, when: [{arg: expires_delta, is: false}]}
      - {symbol: jwt.encode, when: [{arg: [0.exp, payload.exp], is: absent}, {arg: [0, payload], is: present}], program: request, confidence: medium}
      - {symbol: ["flask_jwt_extended.create_access_token", "jwt.encode"], when: [{arg: all, written: &years 'days *= *(3[6-9]\d|[4-9]\d\d|\d{4})'}]}
      - {symbol: ["**.JWT_ACCESS_TOKEN_EXPIRES", "key.{ACCESS_TOKEN_LIFETIME,exp}"], on: assign, when: [{written: *years}]}
  examples:
    fires: ["import jwt\njwt.decode(token, key, options={'verify_exp': False})", "import flask, jwt\njwt.encode({'sub': flask.request.form['name']}, key)"]
    quiet: ["import jwt\njwt.decode(token, key, options={'verify_aud': False})", "import flask, jwt\nclaims = {'sub': flask.request.form['name']}\nclaims.update({'exp': end})\njwt.encode(claims, key)"]

- id: PY-TIMING-001
  category: code
  severity: low
  confidence: medium
  applies_to: [python]
  title: Signature compared in a time that reveals it
  description: "`==` stops at the first wrong character, so the time that it takes tells how much of a forged signature is right."
  remediation: Compare with `hmac.compare_digest`.
  references: [CWE-208]
  flow:
    sinks:
      - {symbol: op.equal, when: [{arg: all, matches: '^hmac\.(new\.\w*)?digest$|^hmac\.new\.hexdigest$'}]}
  examples:
    fires: ["import hmac\nif hmac.new(key, body, 'sha256').hexdigest() == sent: accept()"]
    quiet: ["import hmac\nif hmac.compare_digest(hmac.new(key, body, 'sha256').hexdigest(), sent): accept()"]
