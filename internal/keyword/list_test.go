package keyword

import "testing"

func TestOneOf(t *testing.T) {
	for word, want := range map[string]bool{"passwd": true, "pass": true, "key": true, "": false, "wd": false, "pass key": false, "Key": false} {
		if OneOf(word, "passwd pass key") != want {
			t.Errorf("%q: want %t", word, want)
		}
	}
}
