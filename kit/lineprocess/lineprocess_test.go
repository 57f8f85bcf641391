package lineprocess

import (
	"strings"
	"testing"
	"time"
)

func TestAnEngineReadsItsInputHoweverItWasSaved(t *testing.T) {
	echo := func(history []string, _ time.Duration) (string, error) { return strings.Join(history, "+"), nil }
	for name, input := range map[string]string{
		"UTF-8":            "5 a b\n",
		"UTF-8 with a BOM": "\ufeff5 a b\r\n",
		"UTF-16":           "\xff\xfe5\x00 \x00a\x00 \x00b\x00\r\x00\n\x00",
	} {
		var out strings.Builder
		if err := Serve(strings.NewReader(input), &out, echo); err != nil || out.String() != "a+b\n" {
			t.Errorf("%s: %q, %v", name, out.String(), err)
		}
	}
}

func TestAFirstAnswerMayBeOneLetterAndMayStartWithABOM(t *testing.T) {
	for _, line := range []string{"0", "\ufeff0"} {
		echo := Process{Command: []string{"cat"}}
		if answer, err := echo.Ask(t.Context(), line, 20*time.Second); err != nil || answer != "0" {
			t.Errorf("%q came back as %q, %v", line, answer, err)
		}
		echo.Stop()
	}
}
