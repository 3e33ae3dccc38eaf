# SQL needs two kinds of safety. Escaping gives "sql", and holds only between quotes, which give "quoted".
types:
  - {symbol: [pdo, Pdo, "?.*pdo", "?.{$dbh,dbh}"], is: PDO}
  - {symbol: [MySQLi, Mysqli, MySqli, MySQLI, mysqli_connect, mysqli_init, "?.*mysqli"], is: mysqli}
  - {symbol: [PDO, mysqli, SQLite3, "?.{*db,*conn,*connection,*database,$con,$link}", "**.{db,conn,pdo}"], is: sql.Client}
  - {symbol: ["Psr.Http.Message.{Server,}RequestInterface", "Slim.{Http,Psr7}.Request"], is: psr.Request}
  - {symbol: ["GuzzleHttp.Client{,Interface}", "Symfony.Contracts.HttpClient.HttpClientInterface", "Symfony.Component.HttpClient.HttpClient.create"], is: http.Client}
  - {symbol: ["Twig.Environment", Twig_Environment, "?.*twig"], is: twig}
  - {symbol: ["Psr.Log.LoggerInterface", Monolog.Logger, "?.*logger", Log, "{Illuminate.Support.Facades,think.facade}.Log"], is: psr.Logger}
  - {symbol: ["MongoDB.{Client.*.*,Database.*,Client.selectCollection}", "MongoClient.*.*", MongoCollection], is: MongoDB.Collection}

sources:
  - symbol: ["$_{GET,POST,REQUEST,COOKIE,FILES}", "$HTTP_{GET_VARS,POST_VARS,COOKIE_VARS,RAW_POST_DATA}",
      "$_SERVER.{HTTP_*,REQUEST_URI,QUERY_STRING,PHP_SELF,PATH_INFO,PATH_TRANSLATED,PHP_AUTH_USER,PHP_AUTH_PW,CONTENT_TYPE}"]
    on: read
    origin: request
  - {symbol: [getallheaders, apache_request_headers], on: call, origin: request}
  - {symbol: "filter_input{,_array}", on: call, origin: request, unless: [{is: [INPUT_ENV, INPUT_SERVER]}]}
  - {symbol: getenv, when: [{matches: '^(HTTP_(USER|REFERER|X_|CLIENT|COOKIE)|QUERY_STRING|REQUEST_URI)'}], origin: request}
  - {symbol: [file_get_contents, fopen, file], when: [{is: "php://input"}], origin: request}
  - {symbol: ["{psr.Request,?.$request}.get{QueryParams,ParsedBody,CookieParams,UploadedFiles,Header,HeaderLine,Headers,Body,Param,Params,QueryParam}", "**.input.{get,post,get_post,post_get,cookie}", "**.request.get{Get,Post,Var,JSON}"], on: call, origin: request}
  - symbol: ["{mysql,mysqli,pg,sqlite,sqlsrv,mssql,oci,odbc}_{fetch*,result}", "**.{fetch,fetchAll,fetchObject,fetchColumn,fetchArray,fetchAssoc*,fetchAllAssoc*,fetch_assoc,fetch_array,fetch_row,fetch_object,fetch_all,querySingle,result_array,row_array}",
      "sql.Client.query", mysqli_query, "MongoDB.Collection.find{,One}"]
    on: call
    origin: stored
    only: true
  - {symbol: "**.bind_result", on: call, origin: stored, to: all}
  - {symbol: "$_SESSION.{*name,*mail,*search*,*query*,*comment*}", on: read, origin: stored}
  - {symbol: $_SESSION, on: read, origin: user}
  - {symbol: ["ZipArchive.{getNameIndex,statIndex}", zip_entry_name], on: call, origin: archive, only: true}
  - {symbol: [rand, mt_rand, uniqid, lcg_value, str_shuffle], on: call, origin: random}
  - {symbol: ["{mysql,mysqli}_error", mysqli_connect_error, pg_last_error, "**.errorInfo", debug_backtrace], on: call, origin: error, only: true}
  - {symbol: "sql.Client.{error,connect_error}", on: read, origin: error}
  - {symbol: ["OpenAI.**.{chat,completions,responses}.create", "?.*.{chat,completions}.create"], on: call, origin: model, only: true}

sanitizers:
  - symbol: [php.number, intval, floatval, doubleval, boolval, abs, round, floor, ceil, number_format, ip2long, long2ip, strtotime, date, preg_match, preg_match_all,
      md5, sha1, crc32, hash, hash_hmac, password_hash, crypt, bin2hex, "**.Uuid.fromString"]
  - {symbol: "**.{tmp_name,num_rows,insert_id,affected_rows}", on: read}
  - {symbol: "$_FILES.**.{size,error}"}
  - {symbol: "$_FILES.**.name", kind: path}
  - {symbol: "**.{*id,*_at,*_on,*date,*time,*count,total,price,amount,quantity,qty}", on: read, when: [{arg: receiver, from: stored}], unless: [{arg: receiver, from: request}]}
  - {symbol: "$_SERVER.{HTTP_HOST,HTTP_REFERER,REQUEST_URI,PHP_SELF}", kind: redirect}
  - {symbol: "$_SERVER.HTTP_HOST", kind: [html, path, ssrf, upload]}
  - {symbol: "$_SERVER.HTTP_X_FORWARDED_{HOST,PROTO,PORT,PREFIX,SERVER,SSL}", kind: html}
  # A link cannot make its follower's browser send these headers, and a browser encodes the markup in an address.
  - {symbol: "$_SERVER.{HTTP_X_*,HTTP_REMOTE_USER,HTTP_CLIENT_IP,REQUEST_URI,HTTP_REFERER}", kind: likely-html}
  - {symbol: filter_var, when: [{arg: 1, matches: &numeric 'FILTER_(VALIDATE_(INT|FLOAT|BOOL|IP|MAC)|SANITIZE_NUMBER)'}]}
  - {symbol: filter_input, when: [{arg: 2, matches: *numeric}]}
  - {symbol: [filter_var, filter_var_array, filter_input, filter_input_array], when: [{arg: [1, 2], matches: 'FILTER_(SANITIZE_(STRING|(FULL_)?SPECIAL|ENCODED|EMAIL)|VALIDATE_EMAIL)'}], kind: html}
  - {symbol: filter_var, when: [{arg: 1, matches: _EMAIL}], kind: [cr, lf]}
  # What is left is letters, digits and a few harmless marks.
  - {symbol: preg_replace, when: [{matches: '^.(\[\^(\w-\w|\\[wd.-]|[\w.,@ -])+\]|\\[WD])[+*]?.[a-z]*$'}]}
  - {symbol: [htmlspecialchars, htmlentities, strip_tags, json_encode, highlight_string, "**.{purify,xss_clean,escapeHtml,html_escape,*esc_html*,*esc_attr*,*esc_url*,*esc_js}"], kind: html}
  - {symbol: [urlencode, rawurlencode, http_build_query, base64_encode], kind: [html, script, sql, quoted, command, path, ssrf, redirect, cr, lf, ldap, xpath]}
  - {symbol: [urldecode, rawurldecode, base64_decode], kind: [html, likely-html, sql, command, path], undoes: true}
  - {symbol: [html_entity_decode, htmlspecialchars_decode], kind: [html, likely-html], undoes: true}
  - {symbol: [addslashes, "{mysql,mysqli}_{real_,}escape_string", "{pg,sqlite}_escape_string", "**.{real_escape_string,escape_string,escapeString}"], kind: sql}
  - {symbol: stripslashes, kind: sql, undoes: true}
  - {symbol: ["**.{quote,quoteIdentifier,qstr}", "sql.Client.escape", "pg_escape_{literal,identifier}"], kind: [sql, quoted]}
  - {symbol: [escapeshellarg, escapeshellcmd], kind: command}
  - {symbol: [crypt, password_hash], kind: guess}
  - {symbol: var_export, kind: code}
  - {symbol: dirname, when: [{written: PHP_SELF}], kind: likely-html}
  - {symbol: basename, kind: path}
  - {symbol: pathinfo, when: [{arg: 1, matches: 'BASENAME|FILENAME|EXTENSION'}], kind: path}
  - {symbol: "pathinfo.{basename,filename,extension}", kind: path}
  - {symbol: ldap_escape, kind: ldap}
  - {symbol: str_replace, when: [{arg: 1, matches: '\\2[aA]'}], kind: ldap}
  - {symbol: preg_quote, kind: regex}
  - {symbol: json_encode, kind: [script, cr, lf]}
  - {symbol: [str_replace, preg_replace], when: [{matches: '\r|\\[rsR]'}], kind: cr}
  - {symbol: [str_replace, preg_replace], when: [{matches: '\n|\\[nsR]'}], kind: lf}
  - {symbol: ["DateTime{,Immutable}{,.createFromFormat}.format", "date_create{,_from_format}.format", "{Carbon,Carbon.Carbon}.**.{format,to*String}"], on: call, when: [{is: [constant, absent]}]}
  - {symbol: [substr, mb_substr], when: [{arg: 2, is: 1}], kind: [html, path]}
  - {symbol: strtr, when: [{arg: 1, written: '[''"]<[''"]\s*=>'}], kind: html}
  - {symbol: array_intersect, unless: [{arg: 1, from: request}]}

prefixes:
  - {matches: '([''"]%?|[''"][^''" =(),]+|…|^[^'']*(''[^'']*''[^'']*)*''[^'']*)$', kind: quoted}
  - {matches: '(?i)^(location:|refresh:.*url=)\s*(https?://[^/]+/|/[^/…]|[?#]|[\w.-]+[/?#]|…/\w|.*[?#])', kind: redirect}

# A program that reads these in one place and uses them far away has its own filters, which are seldom seen through.
inputs:
  - {matches: '^(\$_|HTTP_|PHP_SELF|REQUEST_URI|QUERY_STRING|PATH_INFO)|php://input', beyond: 2, kind: [likely-html, likely-path]}
  - {matches: '^PHP_SELF', beyond: 1, kind: likely-html}

# The rules of Laravel and CodeIgniter, and Symfony's constraints.
constraints:
  - {written: '[''"|](in(_list)?[:\[]|integer|numeric|boolean|uuid|ulid|alpha\w*|date\b|digits|regex|exists:|is_natural|timezone)|Rule::(in|enum|exists)\(|Assert.(Choice|Regex|Uuid|Locale)'}

tests:
  - {symbol: is_string, subject: 0, safe: "false", kind: not-text}
  - {symbol: is_array, subject: 0, safe: "false", kind: not-collection}
  - {symbol: [is_int, is_integer, is_float, is_bool, "**.{Uuid.isValid,isUuid}"], subject: 0}
  - {symbol: filter_var, when: [{arg: 1, matches: *numeric}], subject: 0}
  - {symbol: filter_var, when: [{arg: 1, is: FILTER_VALIDATE_EMAIL}], subject: 0, kind: [cr, lf]}
  - {symbol: in_array, subject: 0, against: 1, kind: upload}
  - {symbol: in_array, subject: 0, against: 1, when: [{written: '(?i)host|domain|origin'}], kind: [ssrf, redirect]}
  - {symbol: op.equal, subject: 0, against: 1, when: [{written: '(?i)ext'}], kind: upload}
  - {symbol: preg_match, subject: 1, when: [{matches: '^.(\^|\\A).*(\$|\\z).[a-zA-Z]*$'}], unless: [{matches: '(^|[^\\])\.[*+{]|\[\^|\\[SWD]'}]}
  - {symbol: preg_match, subject: 1, when: [{matches: '^.(\[\^[^\]]+\]|\\[WD])[+*]?.[a-z]*$'}], safe: "false"}
  - {symbol: preg_match, subject: 1, when: [{matches: '(?i)\\\..*(jpe?g|png|pdf).*\$'}], kind: upload}
  - {symbol: [str_contains, strpos, stripos, strstr], subject: 0, when: [{arg: 1, matches: '^\.\./?$'}], safe: "false", kind: path}
  - {symbol: str_starts_with, subject: 0, against: 1, when: [{matches: realpath}], kind: path}
  - {symbol: str_starts_with, subject: 0, when: [{arg: 1, matches: '^https?://[^/]+/'}], kind: [ssrf, redirect]}
  # These give 0 where the path starts with the folder.
  - {symbol: [strpos, strncmp], subject: 0, against: 1, when: [{matches: realpath}], safe: "false", kind: path}
  - {symbol: ["DateTime{,Immutable}.createFromFormat", date_create_from_format], subject: 1, when: [{is: constant}], unless: [{matches: '[*?+]'}]}
  - {symbol: filter_var, when: [{arg: 1, is: FILTER_VALIDATE_DOMAIN}, {arg: 2, is: FILTER_FLAG_HOSTNAME}], subject: 0, kind: [sql, quoted, command, html, path, cr, lf]}
  - {symbol: strspn, subject: 0, safe: returns, kind: screened}
  - {symbol: "ctype_{digit,alnum,alpha}", subject: 0, when: [{written: '^str_replace\('}], kind: screened}
  - {symbol: [str_starts_with, "**.Str.startsWith"], subject: 0, when: [{arg: 1, matches: '^data:'}], kind: [path, ssrf]}

propagators:
  - symbol: [count, sizeof, strlen, mb_strlen, "{str,stri,strr,mb_str}pos", "str{,case,n,ncase}cmp", "str_{contains,starts_with,ends_with}", in_array, array_key_exists,
      "is_*", "ctype_*", "*_exists", filesize, filemtime, gettype, get_class, class_basename, "*_num_rows", "*_insert_id", "*_affected_rows", password_verify, hash_equals, time, getimagesize,
      mime_content_type, finfo_file, "**.{rowCount,lastInsertId,getCode,getRealPath,getPathname,getSize}", tempnam, file_put_contents, fwrite, move_uploaded_file, unlink, mail, curl_init,
      "{mysql,mysqli,pg}_{connect,query,prepare}", "sql.Client.{prepare,exec}", "{PDO,mysqli,SQLite3}"]
    does: nothing
  - {symbol: exit, does: exit}
  - {symbol: [trim, ltrim, rtrim, strtolower, strtoupper, mb_strtolower, strval, stripslashes, addslashes, substr, mb_substr, nl2br, htmlspecialchars, htmlentities, strip_tags], from: 0}
  - {symbol: [parse_url, json_decode, urldecode, rawurldecode, base64_decode, ucfirst, ucwords, dirname, strstr, strrchr, stristr, utf8_encode, utf8_decode, mb_convert_encoding], from: 0}
  - {symbol: [implode, join, array_merge], from: all}
  - {symbol: [str_replace, str_ireplace, preg_replace], from: [1, 2]}
  # A pattern of plain classes captures only harmless text.
  - {symbol: [preg_match, preg_match_all], from: 1, to: 2, unless: [{matches: '^[/#~!@]([^.\[\\…<''";]|\\[dw./-]|\[[\w.\\-]+\])*(\)\.\*\$?.\w*)?$'}]}
  - {symbol: [parse_str, mb_parse_str], from: 0, to: 1}
  - {symbol: sprintf, does: format, receiver: 0}
  - {symbol: array_push, does: append, receiver: 0}
  - {symbol: array_unshift, does: prepend, receiver: 0}
  - {symbol: array_pop, does: remove, receiver: 0}
  - {symbol: array_shift, does: shift, receiver: 0}
  - {symbol: [array_values, array_reverse, array_slice], does: elements, receiver: 0}
  - {symbol: [explode, preg_split], does: elements, receiver: 1}
  - {symbol: [array_unique, iterator_to_array, get_object_vars], does: first}
  - {symbol: array_keys, does: keys, receiver: 0}
  - {symbol: [reset, end, current, next], does: element, receiver: 0}
  - {symbol: array_map, does: map, receiver: 1}
  - {symbol: [array_walk, array_reduce], does: map, receiver: 0}
  - {symbol: array_filter, does: filter, receiver: 0}
  - {symbol: "{SplStack,SplQueue,SplDoublyLinkedList,ArrayObject}.{push,enqueue,append}", does: append}

renders:
  - {symbol: include, template: 0, values: 1, engine: php}
  - {symbol: "twig.{render,display}", template: 0, values: 1, engine: twig}
  - {symbol: "**.load.view", template: 0, values: 1, engine: php}

marks:
  - {symbol: ["**.{validate,validated,validateWithBag,set_rules}", "**.Validator.make"], mark: validates}
  - {symbol: header, when: [{matches: '(?i)^content-(type:\s*(application/|text/(plain|csv|css|calendar)|image/(png|jpe?g|gif))|disposition:\s*attachment)'}], mark: not-html}
  - {symbol: &queries ["{mysql,mysqli,pg}_{query,prepare,query_params}", "**.{query,exec,prepare,executeStatement}"], when: [{arg: all, matches: '(?i)^\s*(insert|update|delete|replace|drop|truncate)\s'}], mark: write}
  - {symbol: ["{mysql,mysqli,pg}_query", "**.{query,exec}"], when: [{arg: all, from: request, matches: '(?i)^\s*(insert|update|delete|replace)\s'}], mark: submits}
  - {symbol: "**.{execute,bind_param,bindParam,bindValue,mysqli_stmt_bind_param,insert,update,delete,save}", when: [{arg: all, from: request}], mark: submits}
  - {symbol: *queries, when: [{arg: all, from: user}], mark: owner}
  - {symbol: "**.{execute,bind_param,bindParam,bindValue,mysqli_stmt_bind_param}", when: [{arg: all, from: user}], mark: owner}
  - {symbol: "{$_GET,$_POST,$_REQUEST,$_SESSION,$_SERVER}.{*csrf*,*xsrf*,*token*,*nonce*}", on: read, mark: csrf}
  - {symbol: "**.{*csrf*,*xsrf*,*nonce*,check*token*,verify*token*,valid*token*}", mark: csrf}
  - {symbol: [password_hash, password_verify, crypt, bcrypt, wp_hash_password, "**.Hash.make", "**.{hashPassword,encodePassword}"], mark: slow-hash}
  - {symbol: "**.{*require*auth*,*require*login*,*check*auth*,*check*login*,*logged*in,auth_redirect}", mark: login}
  - {symbol: "**.{*require*admin*,*require*role*,*check*admin,*check*permission*,isAdmin,has*role,has*permission*}", mark: role}
  - {symbol: op.test, when: [{written: '(?i)debug|environment|_env\b|is_?dev'}], mark: tests-environment}

routes:
  - {file: ["*.php", "*.phtml"], name: '^<module>$',
      unreachable: '(?im)^(if\s*\(\s*!\s*\\?defined\s*\([^)]*\)\s*\)\s*\{?|\\?defined\s*\([^)]*\)\s*(or|\|\|))\s*(die|exit)\b'}
