- id: PHP-PATH-001
  category: code
  severity: high
  confidence: high
  applies_to: [php]
  title: Path traversal
  description: Untrusted data chooses a file, and `../` leads out of the intended folder.
  remediation: Reduce the name with `basename`, or resolve it with `realpath` and test that it starts with the folder.
  references: [CWE-22]
  flow:
    from: request
    kind: [path, likely-path]
    sinks:
      - {symbol: [file_get_contents, fopen, file, readfile], arg: 0, unless: [{matches: '^https?:'}, {written: '(?i)url|uri\b|link|endpoint'}]}
      - {symbol: [file_put_contents, unlink, rmdir, mkdir, scandir, opendir, glob, touch, chmod, highlight_file, show_source, parse_ini_file, readgzfile, SplFileObject, wp_delete_file, ZipArchive.open], arg: 0}
      - {symbol: [copy, rename, symlink], arg: [0, 1]}
      - {symbol: move_uploaded_file, arg: 1}
      - {symbol: ["response.{download,file}", "File.{get,put,delete,append,copy,move,deleteDirectory}", symfony.Controller.file, Symfony.Component.HttpFoundation.BinaryFileResponse, "Symfony.Component.Filesystem.Filesystem.{remove,dumpFile,readFile}", download], arg: 0}
      - {symbol: "laravel.Storage.{get,download,response,delete,put,path}", arg: 0, confidence: medium}
  examples:
    fires:
      - |
        <?php readfile('/srv/files/' . $_GET['name']);
    quiet:
      - |
        <?php readfile('/srv/files/' . basename($_GET['name']));
      - |
        <?php $path = realpath('/srv/files/' . $_GET['name']); if (strpos($path, '/srv/files/') !== 0) { exit; } readfile($path);

- id: PHP-PATH-002
  category: code
  severity: high
  confidence: high
  applies_to: [php]
  title: Archive entry written outside its folder
  description: The name of an entry can hold `../`, and so overwrite any file.
  remediation: Use `ZipArchive::extractTo`, or reduce each name with `basename`.
  references: [CWE-22]
  flow:
    from: archive
    kind: path
    sinks:
      - {symbol: [file_put_contents, fopen], arg: 0, unless: [{matches: '^zip:'}]}
      - {symbol: copy, arg: 1}
  examples:
    fires:
      - |
        <?php $zip = new ZipArchive(); file_put_contents('out/' . $zip->getNameIndex(0), $zip->getFromIndex(0));
    quiet:
      - |
        <?php $zip = new ZipArchive(); file_put_contents('out/' . basename($zip->getNameIndex(0)), $zip->getFromIndex(0));

- id: PHP-UPLOAD-001
  category: code
  severity: high
  confidence: high
  applies_to: [php]
  title: Upload saved with the extension that the client chose
  description: A client can upload a `.php` file, and run it by asking for it. The type that a browser reports proves nothing.
  remediation: Test the extension with `in_array($extension, $allowed, true)`, or name the file yourself.
  references: [CWE-434]
  flow:
    from: request
    kind: upload
    sinks:
      - {symbol: move_uploaded_file, arg: 1, unless: [{arg: 1, matches: '\.\w{2,4}$'}]}
      - {symbol: ["**.{move,storeAs,storePubliclyAs}", "**.putFileAs"], arg: last, when: [{arg: 1, is: present}], function: "!file-type", unless: [{arg: last, matches: '\.\w{2,4}$'}, {arg: receiver, written: '(?i)(service|repository)(\(\))?$'}], confidence: medium}
      - {symbol: "**.storeAs", arg: 1, function: "!file-type", confidence: medium}
  examples:
    fires:
      - |
        <?php move_uploaded_file($_FILES['f']['tmp_name'], 'uploads/' . basename($_FILES['f']['name']));
    quiet:
      - '<?php $service->move($node, $_POST["parent"]);'
      - |
        <?php $name = $_FILES['f']['name'];
        if (!in_array(strtolower(pathinfo($name, PATHINFO_EXTENSION)), ['png', 'jpg'])) { exit; }
        move_uploaded_file($_FILES['f']['tmp_name'], "uploads/$name");

- id: PHP-SSRF-001
  category: code
  severity: high
  confidence: high
  applies_to: [php]
  title: Server-side request forgery
  description: The client chooses the address that the server asks for, which can be an internal one.
  remediation: Keep the scheme and host constant, or test `parse_url($url, PHP_URL_HOST)` against a list. In WordPress, use `wp_safe_remote_get`.
  references: [CWE-918]
  flow:
    from: request
    kind: [ssrf, likely-ssrf]
    sinks:
      - {symbol: [curl_init, fsockopen, stream_socket_client, get_headers, SoapClient, "wp_remote_{get,post,head,request}", "{http.Client,laravel.Http}.{get,post,put,patch,delete,head}"], arg: 0}
      - {symbol: [file_get_contents, fopen, file, readfile, getimagesize, simplexml_load_file], arg: 0, when: [{written: '(?i)url|uri\b|link|endpoint|https?:'}]}
      - {symbol: curl_setopt, arg: 2, when: [{arg: 1, is: CURLOPT_URL}]}
      - {symbol: "http.Client.request", arg: 1}
  examples:
    fires:
      - |
        <?php $c = curl_init(); curl_setopt($c, CURLOPT_URL, $_GET['address']);
      - |
        <?php $page = file_get_contents($_GET['url']);
    quiet:
      - |
        <?php curl_init('https://api.example.com/items?q=' . $_GET['q']);

- id: PHP-REDIRECT-001
  category: code
  severity: medium
  confidence: high
  applies_to: [php]
  title: Open redirect
  description: A link to this site can send a visitor on to any other.
  remediation: Redirect to a named route or a path from a fixed list. In WordPress, use `wp_safe_redirect`.
  references: [CWE-601]
  flow:
    from: request
    kind: redirect
    sinks:
      - {symbol: header, arg: 0, when: [{matches: '(?i)^(location|refresh):'}]}
      - {symbol: [redirect, "redirect.{to,away}", wp_redirect, symfony.Controller.redirect, "{Symfony.Component.HttpFoundation,Illuminate.Http}.RedirectResponse", "{think,Think}.Controller.redirect"], arg: 0}
      - {symbol: "**.withHeader", arg: 1, when: [{is: Location}]}
  examples:
    fires:
      - |
        <?php header('Location: ' . $_GET['next']);
    quiet:
      - |
        <?php header('Location: /items.php?id=' . $_GET['id']);
      - |
        <?php header('Location: ' . BASE . '/items.php?id=' . $_GET['id']);

- id: PHP-XXE-001
  category: code
  severity: high
  confidence: high
  applies_to: [php]
  title: XML parsed with external entities
  description: The document can name a file or an address, and the parser reads it.
  remediation: Remove the flags `LIBXML_NOENT` and `LIBXML_DTDLOAD`.
  references: [CWE-611]
  flow:
    sinks:
      - {symbol: ["simplexml_load_{string,file}", SimpleXMLElement, "**.{loadXML,load}", "XMLReader.{open,XML,xml}"], when: [{arg: all, written: 'LIBXML_(NOENT|DTDLOAD)'}]}
      - {symbol: "DOMDocument.{substituteEntities,resolveExternals}", on: assign, when: [{is: "true"}], confidence: medium}
  examples:
    fires:
      - |
        <?php simplexml_load_string($xml, 'SimpleXMLElement', LIBXML_NOENT | LIBXML_NOCDATA);
    quiet:
      - |
        <?php simplexml_load_string($xml, 'SimpleXMLElement', LIBXML_NOCDATA);

- id: PHP-DESERIAL-001
  category: code
  severity: critical
  confidence: high
  applies_to: [php]
  title: Untrusted data deserialised
  description: The data can make objects of any loaded class, whose `__wakeup` and `__destruct` then run.
  remediation: Use `json_decode`, or pass `['allowed_classes' => false]`.
  references: [CWE-502]
  flow:
    from: request
    kind: deserialize
    sinks:
      - {symbol: [unserialize, maybe_unserialize, igbinary_unserialize], arg: 0, unless: [{arg: 1, written: allowed_classes}]}
  examples:
    fires:
      - |
        <?php unserialize(base64_decode($_COOKIE['cart']));
    quiet:
      - |
        <?php unserialize($_COOKIE['cart'], ['allowed_classes' => false]);
