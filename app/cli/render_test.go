package cli

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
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
