package render

import (
	"slices"
	"strings"

	"kickabout/render/theme"
)

var captionLabel = Label{Size: 28, Ink: theme.Night, Room: Width - 24}

// FitsCaption reports whether a caption is drawn whole, and large enough for a phone.
func FitsCaption(caption string) bool {
	smallest := captionLabel
	smallest.Size = 24
	tooWide := func(line string) bool { return smallest.width([]rune(line)) > 1000*smallest.Room }
	return Drawable(caption) && !slices.ContainsFunc(captionLabel.wrap(strings.Fields(caption)), tooWide)
}

// drawCaption writes the scene's Caption under the strips, in one or two lines.
func (s *Scene) drawCaption(c Canvas) {
	words := strings.Fields(legible(s.Caption))
	if len(words) == 0 {
		return
	}
	const height, lineHeight = 60, 28
	const middle = Height - height/2 - 1
	c.Draw(Box{Width, height, 0}, 0, Height-height, s.Shirts[s.CaptionFor].Bright())
	lines := captionLabel.wrap(words)
	for i, line := range lines {
		captionLabel.Draw(c, line, Width/2, middle+lineHeight*i-lineHeight*(len(lines)-1)/2)
	}
}

// wrap returns words as one line if they fit, or else as the two that are most alike in length.
func (l Label) wrap(words []string) []string {
	width := func(line string) int { return l.width([]rune(line)) / 1000 }
	best := []string{strings.Join(words, " ")}
	widest := width(best[0])
	if widest <= l.Room {
		return best
	}
	for i := 1; i < len(words); i++ {
		first, second := strings.Join(words[:i], " "), strings.Join(words[i:], " ")
		if wider := max(width(first), width(second)); wider < widest {
			best, widest = []string{first, second}, wider
		}
	}
	return best
}
