package render

import (
	"slices"
	"testing"

	"github.com/go-text/typesetting/font"

	"kickabout/text"
)

func TestARightToLeftNameKeepsItsPlaceAndItsOwnOrderInAPicture(t *testing.T) {
	for line, fromTheLeft := range map[string]string{
		legible("אב") + " 1:0 " + legible("גד"):                  "בא 1:0 דג",
		text.English.T("picture.wins", "Name", legible("אב 7!")): "!7 בא wins",
		legible("Al אב"): "Al בא",
	} {
		var got, want []font.GID
		for _, g := range set([]rune(line)).glyphs {
			got = append(got, g.id)
		}
		for _, sign := range fromTheLeft {
			id, _ := wideFace().NominalGlyph(sign)
			want = append(want, id)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%+q is set as %v, want %v", line, got, want)
		}
	}
}
