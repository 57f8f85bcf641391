package text

import (
	"strconv"
	"testing"
)

func TestAPhrasebookCountsAsTheCatalogDoes(t *testing.T) {
	for _, l := range Languages {
		book := l.Phrasebook([]string{"time."})
		for n := range 1250 {
			if got, want := book.Say("time.days", &n, map[string]string{"N": strconv.Itoa(n)}), l.N("time.days", n); got != want {
				t.Fatalf("%s: got %q, want %q", l, got, want)
			}
		}
	}
}

func TestAPhrasebookLeavesAPlaceholderInANameAlone(t *testing.T) {
	book := Phrasebook{Texts: map[string]string{"met": "{.A} and {.B}"}}
	if got := book.Say("met", nil, map[string]string{"A": "{.B}", "B": "{.A}"}); got != "{.B} and {.A}" {
		t.Error(got)
	}
}
