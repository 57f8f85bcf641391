package game

import (
	"crypto/rand"
	"strings"
	"unicode"
)

// Code is an invitation to a match: eight signs, about 38 bits.
type Code string

// codeSigns leaves out the signs that are mistaken for others: 0 O, 1 I L, 2 Z, 5 S, U.
const codeSigns = "346789ABCDEFGHJKMNPQRTVWXY"

// NewCode returns a random one.
func NewCode() Code {
	code := make([]byte, 0, 8)
	for len(code) < cap(code) {
		for _, r := range rand.Text() { // its letters are uniform, and its digits are dropped
			if r >= 'A' && r <= 'Z' && len(code) < cap(code) {
				code = append(code, codeSigns[r-'A'])
			}
		}
	}
	return Code(code)
}

// ParseCode drops case, spaces and punctuation from a typed code.
func ParseCode(text string) Code {
	return Code(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToUpper(r)
		}
		return -1
	}, text))
}

// Spaced writes the code in two halves, for reading.
func (c Code) Spaced() string { return string(c[:len(c)/2] + "-" + c[len(c)/2:]) }
