package game

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// ErrBlankName refuses a name that shows nothing.
var ErrBlankName = Refuse("blank-name")

const zeroWidthNoBreakSpace = '\ufeff'

// CleanName makes a name one line without invisible controls. It refuses one that is too long, or that shows nothing.
// An empty name, or one of spaces, is no name.
func CleanName(name string) (string, error) {
	name = strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if !unicode.IsSpace(r) && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == zeroWidthNoBreakSpace) {
			return -1
		}
		return r
	}, norm.NFC.String(name))), " ")
	switch {
	case utf8.RuneCountInString(name) > MaxName:
		return "", ErrTooLong.With("Most", strconv.Itoa(MaxName))
	case name != "" && !strings.ContainsFunc(name, shows):
		return "", ErrBlankName
	}
	return name, nil
}

// PlainName drops the invisible signs that steer the direction of text, such as the isolate round a name that is shown.
func PlainName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, name)
}

// shows reports that a sign leaves ink by itself.
func shows(r rune) bool {
	const brailleBlank, nullNotehead = '\u2800', '\U0001d159'
	blank := unicode.In(r, unicode.Space, unicode.Mark, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point)
	return !blank && r != brailleBlank && r != nullNotehead
}
