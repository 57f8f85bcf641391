package isolate

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// marked writes an isolate as <…>.
var marked = strings.NewReplacer("<", string(Open), ">", string(Close)).Replace

func TestOnlyRightToLeftTextIsIsolatedAndNoneBreaksOut(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "Žiga 🎉 名\n\xff": "Žiga 🎉 名\n\xff", "נועה": "<נועה>", "Sam سلمى": "<Sam سلمى>", "١٢٣": "<١٢٣>",
		"<נועה> 1:0 <سلمى>": "<נועה> 1:0 <سلمى>", "<נועה>\nsecond line": "<נועה>\nsecond line",
		"\u202eevil": "evil", "a\u200f": "a", ">נועה": "<נועה>", "נועה>\u202e": "<נועה>", "<נועה": "<נועה>", "\u2067a": "a",
		"נו\u2029עה\u0085": "<נו עה >", "<<<<<<a": "<<<<a>>>>",
	} {
		if got := Text(marked(text)); got != marked(want) || Text(got) != got {
			t.Errorf("%+q becomes %+q, and then %+q", text, got, Text(got))
		}
	}
}

func TestACutLeavesNoIsolateOpen(t *testing.T) {
	if got := Cut("abcdef", 4) + Cut("äöü", 3) + Cut(marked("<אבגדה>"), 5); got != marked("abc…äöü<אב…>") {
		t.Errorf("%+q", got)
	}
	line := marked("x <אבג> 1:0 <ד <ה> ו> y")
	for most := 1; most < 30; most++ {
		got := Cut(line, most)
		if utf8.RuneCountInString(got) > most || strings.Count(got, string(Open)) != strings.Count(got, string(Close)) {
			t.Errorf("cut to %d: %+q", most, got)
		}
	}
}
