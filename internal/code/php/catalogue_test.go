package php

import (
	"testing"

	"secaudit/internal/target"
)

func TestOnlyLiteralsAreACatalogue(t *testing.T) {
	for text, want := range map[string]bool{
		"<?php\n/** Lines */\nreturn [\n  // Log in\n  'failed' => 'It\\'s $5', \"b\" => ['c' => 1.5, 'd' => null], # e\n];\n": true,
		"\ufeff<?php\r\nreturn array('a' => 'b' . 'c');\r\n?>\r\n":                                                             true,

		`<?php return ['a' => $_GET['a']];`:          false,
		`<?php return ['a' => "$name"];`:             false,
		`<?php return ['a' => system('id')];`:        false,
		`<?php return 'system'('id');`:               false,
		"<?php return `id`;":                         false,
		`<?php return require 'other.php';`:          false,
		`<?php $lang['a'] = 'b';`:                    false,
		`<?php return []; ?><?= $_GET['a'] ?>`:       false,
		"<?php // ?><?php echo $_GET['a'];\nreturn;": false,
		"<?php // a\recho $_GET['a'];\nreturn;\n":    false,
		`<?php return ['a\\', eval($x), ''];`:        false,
		`<?php /* open`:                              false,
		`<b>text</b><?php return [];`:                false,
	} {
		if got := isCatalogue(target.NewFile("resources/Lang/de/auth.php", []byte(text))); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
	if isCatalogue(target.NewFile("config/app.php", []byte("<?php return ['debug' => true];"))) {
		t.Error("settings are taken for translations")
	}
}
