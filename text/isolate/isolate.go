// Package isolate keeps right-to-left text from reordering what stands around it. Without that, "A 1:0 B" with two
// Hebrew or Arabic names is laid out as "B 1:0 A". It uses the isolates of Unicode's bidirectional algorithm (UAX #9).
package isolate

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

// The invisible signs round an isolate, whose direction is that of its first letter.
const (
	Open  = '\u2068'
	Close = '\u2069'
)

// firstRightToLeft is where the Hebrew block begins. No sign before it is right-to-left or steers direction.
const firstRightToLeft = '\u0590'

func classOf(r rune) bidi.Class {
	properties, _ := bidi.LookupRune(r)
	return properties.Class()
}

// pullsLeftward includes Arabic digits, which reorder the signs between them as letters do.
func pullsLeftward(r rune) bool {
	if r < firstRightToLeft {
		return false
	}
	class := classOf(r)
	return class == bidi.R || class == bidi.AL || class == bidi.AN
}

// Text returns a user's text so that it cannot move anything else on its line. It drops overrides and isolates that
// do not pair up, and then isolates the whole if any right-to-left sign is still outside one. Any other text
// stays as it is, and so does one that has been through here.
func Text(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return pullsLeftward(r) || unicode.Is(unicode.Bidi_Control, r) }) {
		return text
	}
	var kept strings.Builder
	depth, loose := 0, false
	for _, r := range text {
		switch {
		case r == Open && depth < deepest:
			depth++
		case r == Close && depth > 0:
			depth--
		case unicode.Is(unicode.Bidi_Control, r):
			continue
		case depth > 0:
			r = inOneParagraph(r)
		case pullsLeftward(r):
			loose = true
		}
		kept.WriteRune(r)
	}
	text = kept.String() + strings.Repeat(string(Close), depth)
	if loose {
		return string(Open) + strings.Map(inOneParagraph, text) + string(Close)
	}
	return text
}

// deepest is more than the product nests, and far below the depth at which the algorithm ignores isolates.
const deepest = 4

// inOneParagraph replaces a paragraph break, which would end every isolate.
func inOneParagraph(r rune) rune {
	if classOf(r) == bidi.B {
		return ' '
	}
	return r
}

// Cut shortens a text to so many characters, and closes any isolate that it cuts into.
func Cut(text string, most int) string {
	if len(text) <= most {
		return text
	}
	signs := []rune(text)
	if len(signs) <= most {
		return text
	}
	kept, open := 0, 0
	for _, r := range signs {
		depth := open
		switch r {
		case Open:
			depth++
		case Close:
			depth = max(depth-1, 0)
		}
		if kept+1+depth >= most { // there must be room for the ellipsis too
			break
		}
		kept, open = kept+1, depth
	}
	return string(signs[:kept]) + "…" + strings.Repeat(string(Close), open)
}

// Part is an isolate's text, or the text between two isolates.
type Part struct {
	Text        []rune
	RightToLeft bool
}

// Parts divides a left-to-right line at its outermost isolates, and leaves their signs out.
func Parts(line []rune) []Part {
	parts, depth, directed := []Part{{}}, 0, false
	for _, r := range line {
		switch last := &parts[len(parts)-1]; r {
		case Open:
			if depth++; depth == 1 {
				parts, directed = append(parts, Part{}), false
			}
		case Close:
			if depth = max(depth-1, 0); depth == 0 {
				parts = append(parts, Part{})
			}
		default:
			class := classOf(r)
			if depth == 1 && !directed && (class == bidi.L || class == bidi.R || class == bidi.AL) {
				last.RightToLeft, directed = class != bidi.L, true
			}
			last.Text = append(last.Text, r)
		}
	}
	return parts
}
