package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Message is a message at one moment. An edit makes a new one.
type Message struct {
	ID      string      `json:"id"`
	Channel *Channel    `json:"-"`
	Content string      `json:"content"`
	Rows    []Component `json:"components"`
	Files   []File      `json:"files"`
	Only    string      `json:"only,omitempty"` // the user who alone sees it
	Pinged  []string    `json:"pinged"`
	Edits   int         `json:"edits"`
}

// File is an attachment.
type File struct {
	Name string `json:"name"`
	Alt  string `json:"alt"`
	Kind string `json:"content_type"`
	Size int    `json:"-"`
	Data []byte `json:"-"`
}

// Component is a row, a button or a select.
type Component struct {
	Type     int    `json:"type"`
	ID       string `json:"custom_id,omitempty"`
	Style    int    `json:"style,omitempty"`
	Label    string `json:"label,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`
	Emoji    struct {
		Name string `json:"name"`
	} `json:"emoji,omitzero"`
	Placeholder string      `json:"placeholder,omitempty"`
	Options     []Option    `json:"options,omitempty"`
	Components  []Component `json:"components,omitempty"`
}

// Option is a line of a select.
type Option struct {
	Label   string `json:"label"`
	Value   string `json:"value"`
	Default bool   `json:"default,omitempty"`
}

// Controls lists a message's buttons and selects.
func (m *Message) Controls() (all []Component) {
	for _, row := range m.Rows {
		all = append(all, row.Components...)
	}
	return all
}

// draft is what the bot sends for a message. A field that is left out stays as it was.
type draft struct {
	Content     *string      `json:"content"`
	Components  *[]Component `json:"components"`
	Attachments *[]struct {
		ID          json.Number `json:"id"`
		Description string      `json:"description"`
	} `json:"attachments"`
	Mentions *struct {
		Parse []string `json:"parse"`
		Users []string `json:"users"`
	} `json:"allowed_mentions"`
	Flags        int      `json:"flags"`
	Nonce        string   `json:"nonce"`
	EnforceNonce bool     `json:"enforce_nonce"`
	Choices      []Choice `json:"choices"`
	Name         string   `json:"name"` // a thread's
	Recipient    string   `json:"recipient_id"`
}

// request is a message, or a callback with one inside.
type request struct {
	draft
	Type        int         `json:"type"`
	Data        *draft      `json:"data"`
	Permissions *Permission `json:"permissions,string"` // a new role's
	uploads     map[string]File
	commands    []command
	form        url.Values
}

const (
	maxFile       = 10 << 20
	ephemeralFlag = 64
)

func readRequest(r *http.Request) (*request, error) {
	req := &request{uploads: map[string]File{}}
	kind, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type")) // no type is no body
	switch {
	case kind == "":
		return req, nil
	case kind == "application/x-www-form-urlencoded":
		err := r.ParseForm()
		req.form = r.PostForm
		return req, err
	case r.Method == http.MethodPut:
		return req, json.NewDecoder(r.Body).Decode(&req.commands)
	case kind == "application/json":
		return req, json.NewDecoder(r.Body).Decode(req)
	}
	for form := multipart.NewReader(r.Body, parameters["boundary"]); ; {
		part, err := form.NextRawPart()
		if errors.Is(err, io.EOF) {
			return req, nil
		}
		var data []byte
		if err == nil {
			data, err = io.ReadAll(io.LimitReader(part, maxFile+1))
		}
		if err == nil && part.FormName() == "payload_json" {
			err = json.Unmarshal(data, req)
		} else if err == nil {
			req.uploads[part.FormName()] = File{Name: part.FileName(), Kind: part.Header.Get("Content-Type"), Size: len(data), Data: data}
		}
		if err != nil {
			return nil, err
		}
	}
}

// rules collects the first rule that is broken.
type rules struct {
	field  string // the one being checked
	broken *refusal
}

func (r *rules) need(holds bool, rule string) {
	if !holds && r.broken == nil {
		r.broken = invalid(r.field, rule)
	}
}

func (r *rules) length(what, text string, least, most int) {
	if n := utf8.RuneCountInString(text); n < least || n > most {
		r.need(false, fmt.Sprintf("%s must have %d to %d characters: %.120q", what, least, most, text))
	}
}

func (r *rules) rows(rows []Component) {
	r.need(len(rows) <= 5, "a message has at most 5 rows")
	var ids []string
	for _, row := range rows {
		r.need(row.Type == 1 && len(row.Components) >= 1 && len(row.Components) <= 5, "a row has 1 to 5 components")
		for _, c := range row.Components {
			r.length("a custom_id", c.ID, 1, 100)
			r.need(!slices.Contains(ids, c.ID), "a custom_id is used twice: "+c.ID)
			ids = append(ids, c.ID)
			if c.Type == 2 {
				r.length("a label", c.Label, 0, 80)
				r.need(c.Label+c.Emoji.Name != "" && c.Style >= 1 && c.Style <= 4, "a button needs a style, and a label or an emoji")
				r.need(c.Emoji.Name == "" || emoji.MatchString(c.Emoji.Name), "not an emoji: "+c.Emoji.Name)
				continue
			}
			r.need(c.Type == 3 && len(row.Components) == 1, "a select is alone in its row")
			r.need(len(c.Options) >= 1 && len(c.Options) <= 25, "a select has 1 to 25 options")
			r.length("a placeholder", c.Placeholder, 0, 150)
			for i, o := range c.Options {
				r.length("an option's label", o.Label, 1, 100)
				r.length("an option's value", o.Value, 1, 100)
				repeats := func(other Option) bool { return other.Value == o.Value || other.Default && o.Default }
				r.need(!slices.ContainsFunc(c.Options[:i], repeats), "options repeat a value or a default")
			}
		}
	}
}

var (
	emoji        = regexp.MustCompile(`^(?:[\x{1f300}-\x{1faff}⚽✅⬜]\x{fe0f}?|\pS\x{fe0f})$`)
	escapeInLink = regexp.MustCompile(`(?:^|[^\\])\[[^\]\n]*\\[^\n]*?\]\(http`)
	userMention  = regexp.MustCompile(`<@!?(\d+)>`)
)

// apply returns a message as a draft leaves it.
func (s *Sandbox) apply(m Message, d *draft, uploads map[string]File) (*Message, *refusal) {
	r := rules{field: "allowed_mentions"}
	r.need(d.Mentions != nil && len(d.Mentions.Parse) == 0, "allowed_mentions must be sent, and must not parse the text")
	r.field = "nonce"
	r.length("a nonce", d.Nonce, 0, 25)
	if d.Content != nil {
		m.Content = *d.Content
	}
	if d.Components != nil {
		m.Rows = *d.Components
	}
	r.field = "attachments"
	r.need(d.Attachments != nil || len(uploads) == 0, "attachments must list the new files")
	if d.Attachments != nil {
		r.need(len(*d.Attachments) == len(uploads) && len(uploads) <= 10, "attachments must list the new files, at most 10")
		m.Files = nil
		for _, a := range *d.Attachments {
			file, ok := uploads["files["+a.ID.String()+"]"]
			r.need(ok && file.Size > 0 && file.Size <= maxFile, "an attachment is unknown, empty or over 10 MiB")
			r.need(strings.Contains(file.Kind, "/"), "an attachment needs a content type")
			r.length("alt text", a.Description, 0, 1024)
			if file.Alt = a.Description; s.Forgetful {
				file.Data = nil
			}
			m.Files = append(m.Files, file)
		}
	}
	r.field = "content"
	r.need(!escapeInLink.MatchString(m.Content), "a masked link shows its backslashes")
	r.length("content", m.Content, 0, 2000)
	r.need(strings.TrimSpace(m.Content) != "" || len(m.Files)+len(m.Rows) > 0, "a message cannot be empty")
	r.field = "components"
	r.rows(m.Rows)
	return &m, r.broken
}

// create posts a message. Only this notifies; an edit never does.
func (s *Sandbox) create(c *Channel, only string, d *draft, uploads map[string]File) (*Message, *refusal) {
	m, refused := s.apply(Message{ID: s.newID(), Channel: c, Only: only}, d, uploads)
	if refused != nil {
		return nil, refused
	}
	for _, found := range userMention.FindAllStringSubmatch(m.Content, -1) {
		if slices.Contains(d.Mentions.Users, found[1]) {
			m.Pinged = append(m.Pinged, found[1])
		}
	}
	s.add(m)
	return m, nil
}

func (s *Sandbox) add(m *Message) {
	if m.Only == "" || !s.Forgetful {
		m.Channel.order = append(m.Channel.order, m.ID)
	}
	s.put(m)
}

func (s *Sandbox) edit(id string, d *draft, uploads map[string]File) (*Message, *refusal) {
	old := s.messages[id]
	if old == nil {
		return nil, unknownMessage
	}
	m, refused := s.apply(*old, d, uploads)
	if refused != nil {
		return nil, refused
	}
	m.Edits++
	s.put(m)
	return m, nil
}

// wireMessage is a message as Discord sends it.
type wireMessage struct {
	ID          string           `json:"id"`
	ChannelID   string           `json:"channel_id"`
	Author      *User            `json:"author"`
	Content     string           `json:"content"`
	Components  []Component      `json:"components"`
	Attachments []wireAttachment `json:"attachments"`
	Flags       int              `json:"flags"`
}

type wireAttachment struct {
	ID       string `json:"id"`
	Filename string `json:"filename"`
	Size     int    `json:"size"`
	URL      string `json:"url"`
}

func (s *Sandbox) wire(m *Message) *wireMessage {
	w := &wireMessage{ID: m.ID, ChannelID: m.Channel.ID, Author: s.Bot, Content: m.Content, Components: m.Rows}
	for i, file := range m.Files {
		n := strconv.Itoa(i)
		w.Attachments = append(w.Attachments, wireAttachment{m.ID + n, file.Name, file.Size, s.URL + "/files/" + m.ID + "/" + n})
	}
	if m.Only != "" {
		w.Flags = ephemeralFlag
	}
	return w
}
