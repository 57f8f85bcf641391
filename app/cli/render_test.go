package cli

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"kickabout/e2e/fixture"
)

func TestRenderReadsARecordHoweverItWasSaved(t *testing.T) {
	draw := func(record string, saved encoding.Encoding) []byte {
		in, out := filepath.Join(t.TempDir(), "in.txt"), filepath.Join(t.TempDir(), "out.png")
		data, err := saved.NewEncoder().Bytes([]byte(record))
		fixture.Must(t, err)
		fixture.Must(t, os.WriteFile(in, data, 0o600))
		fixture.Must(t, Run(t.Context(), []string{"render", "--game=quoridor", in, out}, nil, io.Discard, io.Discard))
		picture, err := os.ReadFile(out)
		fixture.Must(t, err)
		return picture
	}
	for _, record := range []string{"1. e2 e8\r\n2. e3 e7\r\n", "game: quoridor\r\nplayer: Žofie\r\nplayer: b\r\n"} {
		want := draw(record, unicode.UTF8)
		for _, saved := range []encoding.Encoding{unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
			if !bytes.Equal(draw(record, saved), want) {
				t.Errorf("%q is drawn differently from %v", record, saved)
			}
		}
	}
}

func TestRenderAsksWhichOfSeveralGamesToDraw(t *testing.T) {
	in, out := filepath.Join(t.TempDir(), "in.txt"), filepath.Join(t.TempDir(), "out.png")
	const first, second = `[White "A"] [Black "B"] 1. e2 e8 1-0`, `[White "C"] [Black "D"] 1. d1 0-1`
	draw := func(record string, flags ...string) ([]byte, error) {
		fixture.Must(t, os.WriteFile(in, []byte(record), 0o600))
		command := append([]string{"render", "--game=quoridor", in, out}, flags...)
		if err := Run(t.Context(), command, nil, io.Discard, io.Discard); err != nil {
			return nil, err
		}
		return os.ReadFile(out)
	}
	if _, err := draw(first + second); err == nil || !strings.HasSuffix(err.Error(), "1 to 2. Use --number.\n1. A – B 1-0\n2. C – D 0-1") {
		t.Errorf("without a number: %v", err)
	}
	want, err := draw(second)
	fixture.Must(t, err)
	if got, err := draw(first+second, "--number=2"); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the second game is drawn differently: %v", err)
	}
}
