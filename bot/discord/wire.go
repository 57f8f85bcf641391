package discord

import (
	"bytes"
	"cmp"
	"encoding/json"
	"mime/multipart"
	"net/textproto"
	"path"
	"strconv"
)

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

type recipient struct {
	ID string `json:"recipient_id"`
}

type body struct {
	kind     string
	data     []byte
	hasFiles bool
}

func (m *Message) body(flags int) body { return encode(m.payload(flags), m.Files...) }

// answerOfType returns the body of a first answer that holds the message.
func (m *Message) answerOfType(kind, flags int) body {
	return encode(callback[payload]{kind, m.payload(flags)}, m.Files...)
}

type request interface {
	*payload | callback[payload] | callback[suggestions] | callback[deferral] | thread | recipient | Command | []json.RawMessage |
		newRole
}

var fileKinds = map[string]string{".png": "image/png", ".gif": "image/gif", ".txt": "text/plain; charset=utf-8", ".zip": "application/zip"}

// encode has no errors to report: these types always marshal, and a buffer takes everything.
func encode[T request](value T, files ...File) body {
	data, _ := json.Marshal(value)
	if len(files) == 0 {
		return body{kind: "application/json", data: data}
	}
	out := bytes.NewBuffer(make([]byte, 0, len(data)+len(files[0].Data)+1024))
	form := multipart.NewWriter(out)
	_ = form.WriteField("payload_json", string(data))
	for i, file := range files {
		part, _ := form.CreatePart(textproto.MIMEHeader{
			"Content-Disposition": {multipart.FileContentDisposition("files["+strconv.Itoa(i)+"]", file.Name)},
			"Content-Type":        {cmp.Or(fileKinds[path.Ext(file.Name)], "application/octet-stream")},
		})
		_, _ = part.Write(file.Data)
	}
	_ = form.Close()
	return body{kind: form.FormDataContentType(), data: out.Bytes(), hasFiles: true}
}
