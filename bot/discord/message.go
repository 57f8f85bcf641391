// Package discord is the bot's only contact with Discord. It takes the wire
// types from discordgo, and keeps to Discord's limits on requests and logins itself.
package discord

import (
	"strings"

	"kickabout/text/isolate"
)

// Message is the whole of a message. An edit replaces everything.
type Message struct {
	Content string
	Rows    []Row
	Files   []File
	Pings   []string // the users who may be notified; nobody else is
	// Nonce makes a second post within minutes return the first one.
	Nonce string
}

// Newer reports that one ID was made after another, which may be empty.
func Newer(id, than string) bool { return len(id) > len(than) || len(id) == len(than) && id > than }

// File is an attachment.
type File struct {
	Name string
	Alt  string
	Data []byte
}

// Row is up to five buttons or one select.
type Row []Component

// Style is a button's colour.
type Style int

// The styles.
const (
	Blue Style = iota + 1
	Grey
	Green
	Red
)

// Component is a button or a select.
type Component struct {
	Type        int      `json:"type"`
	ID          string   `json:"custom_id"`
	Style       Style    `json:"style,omitempty"`
	Label       string   `json:"label,omitempty"`
	Emoji       Emoji    `json:"emoji,omitzero"`
	Disabled    bool     `json:"disabled,omitempty"`
	Placeholder string   `json:"placeholder,omitempty"`
	Options     []Option `json:"options,omitempty"`
}

// Emoji is a Unicode emoji.
type Emoji struct {
	Name string `json:"name"`
}

// Option is one line of a select.
type Option struct {
	Label   string `json:"label"`
	Value   string `json:"value"`
	Default bool   `json:"default,omitempty"`
}

// Discord's limits.
const (
	MaxContent = 2000
	MaxChoices = 25
	MaxLabel   = 80
	rowLength  = 5
	maxAlt     = 1024
)

// Button returns a grey button. It needs an emoji or a label.
func Button(id, emoji, label string) Component {
	return Component{Type: 2, ID: id, Style: Grey, Emoji: Emoji{emoji}, Label: Cut(isolate.Text(label), MaxLabel)}
}

// Select returns a row that holds a select.
func Select(id, placeholder string, options []Option) Row {
	return Row{{Type: 3, ID: id, Placeholder: placeholder, Options: options}}
}

// In returns the button in a style.
func (c Component) In(style Style) Component {
	c.Style = style
	return c
}

// If returns the component, disabled unless it is usable.
func (c Component) If(usable bool) Component {
	c.Disabled = !usable
	return c
}

// Wrap spreads buttons evenly over as few rows as hold them.
func Wrap(buttons []Component) (rows []Row) {
	for left := (len(buttons) + rowLength - 1) / rowLength; left > 0; left-- {
		n := (len(buttons) + left - 1) / left
		rows, buttons = append(rows, buttons[:n:n]), buttons[n:]
	}
	return rows
}

// Cut shortens a text to so many characters. It leaves no isolate open.
func Cut(text string, most int) string { return isolate.Cut(text, most) }

// Escape keeps a user's text from turning into markup, a link or a mention, and from reordering its line.
func Escape(text string) string {
	var out strings.Builder
	for _, r := range isolate.Text(text) {
		switch {
		case strings.ContainsRune("\\*_~`|<>[]()#-:", r):
			out.WriteString(`\` + string(r))
		case r == '@':
			out.WriteString("@\u200b")
		case r < ' ':
			out.WriteByte(' ')
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
