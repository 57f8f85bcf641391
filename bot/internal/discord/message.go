// Package discord is the bot's only contact with Discord. It wraps discordgo,
// adds the fields that it lacks and keeps clear of its traps.
package discord

import (
	"bytes"
	"encoding/json"
	"mime/multipart"
	"net/textproto"
	"path"
	"strconv"
	"strings"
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
	MaxChoices = 25
	MaxLabel   = 80
	rowLength  = 5
	maxAlt     = 1024
)

// Button returns a grey button. It needs an emoji or a label.
func Button(id, emoji, label string) Component {
	return Component{Type: 2, ID: id, Style: Grey, Emoji: Emoji{emoji}, Label: Cut(label, MaxLabel)}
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

// Cut shortens a text to so many characters.
func Cut(text string, most int) string {
	if len(text) > most {
		if signs := []rune(text); len(signs) > most {
			return string(signs[:most-1]) + "…"
		}
	}
	return text
}

// Escape keeps a user's text from turning into markup, a link or a mention.
func Escape(text string) string {
	var out strings.Builder
	for _, r := range text {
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

const ephemeral = 1 << 6

// payload is a Message as Discord takes it.
type payload struct {
	Content      string       `json:"content"`
	Components   []actionRow  `json:"components"`
	Attachments  []attachment `json:"attachments"`
	Mentions     mentions     `json:"allowed_mentions"`
	Flags        int          `json:"flags,omitempty"`
	Nonce        string       `json:"nonce,omitempty"`
	EnforceNonce bool         `json:"enforce_nonce,omitempty"`
}

type actionRow struct {
	Type       int `json:"type"`
	Components Row `json:"components"`
}

type attachment struct {
	ID          int    `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

type mentions struct {
	Parse [0]string `json:"parse"`
	Users []string  `json:"users,omitempty"`
}

func (m *Message) payload(flags int) *payload {
	p := &payload{
		Content: m.Content, Components: []actionRow{}, Attachments: []attachment{},
		Mentions: mentions{Users: m.Pings}, Flags: flags, Nonce: m.Nonce, EnforceNonce: m.Nonce != "",
	}
	for _, row := range m.Rows {
		p.Components = append(p.Components, actionRow{1, row})
	}
	for i, file := range m.Files {
		p.Attachments = append(p.Attachments, attachment{i, file.Name, Cut(file.Alt, maxAlt)})
	}
	return p
}

type callback[T payload | suggestions | deferral] struct {
	Type int `json:"type"`
	Data *T  `json:"data,omitempty"`
}

type suggestions struct {
	Choices []Choice `json:"choices"`
}

type deferral struct {
	Flags int `json:"flags"`
}

type thread struct {
	Name string `json:"name"`
}

type body struct {
	kind string
	data []byte
}

type request interface {
	*payload | callback[payload] | callback[suggestions] | callback[deferral] | thread | []Command
}

var fileKinds = map[string]string{".png": "image/png", ".gif": "image/gif", ".txt": "text/plain; charset=utf-8"}

// encode has no errors to report: these types always marshal, and a buffer takes everything.
func encode[T request](value T, files ...File) body {
	data, _ := json.Marshal(value)
	if len(files) == 0 {
		return body{"application/json", data}
	}
	out := bytes.NewBuffer(make([]byte, 0, len(data)+len(files[0].Data)+1024))
	form := multipart.NewWriter(out)
	_ = form.WriteField("payload_json", string(data))
	for i, file := range files {
		part, _ := form.CreatePart(textproto.MIMEHeader{
			"Content-Disposition": {multipart.FileContentDisposition("files["+strconv.Itoa(i)+"]", file.Name)},
			"Content-Type":        {fileKinds[path.Ext(file.Name)]},
		})
		_, _ = part.Write(file.Data)
	}
	_ = form.Close()
	return body{form.FormDataContentType(), out.Bytes()}
}
