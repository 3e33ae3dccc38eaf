package target

import (
	"bytes"
	"os"
	"testing"
)

func FuzzDatabaseText(f *testing.F) {
	sample, err := os.ReadFile("../scan/testdata/accounts.db")
	if err != nil {
		f.Fatal(err)
	}
	if text, ok := DatabaseText(sample); !ok || !bytes.Contains(text, []byte("\nquince\n")) {
		f.Errorf("got %q", text)
	}
	f.Add(sample)
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, _ := DatabaseText(data); len(text) > 2*len(data) {
			t.Errorf("%d bytes gave %d", len(data), len(text))
		}
	})
}
