package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// ErrNoAnswer is what a user sees as "This interaction failed".
var ErrNoAnswer = errors.New("the application did not respond")

type wireInteraction struct {
	ID             string         `json:"id"`
	Application    string         `json:"application_id"`
	Type           int            `json:"type"`
	Token          string         `json:"token"`
	Version        int            `json:"version"`
	Server         string         `json:"guild_id,omitempty"`
	Channel        string         `json:"channel_id"`
	Member         *wireMember    `json:"member,omitempty"`
	User           *User          `json:"user,omitempty"`
	Locale         string         `json:"locale"`
	AppPermissions string         `json:"app_permissions"`
	Context        int            `json:"context"`
	Place          wireChannel    `json:"channel"`
	Owners         map[int]string `json:"authorizing_integration_owners"`
	Message        *wireMessage   `json:"message,omitempty"`
	Data           wireData       `json:"data"`
}

type wireMember struct {
	User        *User    `json:"user,omitempty"`
	Permissions string   `json:"permissions"`
	Roles       []string `json:"roles"`
}

type wireData struct {
	wireOption
	Resolved struct {
		Users       map[string]*User        `json:"users,omitempty"`
		Members     map[string]wireMember   `json:"members,omitempty"`
		Attachments map[string]wireUserFile `json:"attachments,omitempty"`
	} `json:"resolved,omitzero"`
	CustomID      string   `json:"custom_id,omitempty"`
	ComponentType int      `json:"component_type,omitempty"`
	Values        []string `json:"values,omitempty"`
}

// Command runs a line such as "/play quoridor opponent:@Ben".
func (s *Sandbox) Command(u *User, in *Channel, line string) (*Answer, error) {
	return s.typeLine(slashCommand, u, in, line)
}

// Suggest asks for suggestions for the last option of a line.
func (s *Sandbox) Suggest(u *User, in *Channel, line string) (*Answer, error) {
	return s.typeLine(autocomplete, u, in, line)
}

func (s *Sandbox) typeLine(kind int, u *User, in *Channel, line string) (*Answer, error) {
	s.mu.Lock()
	data, err := s.parse(u, in, line, kind == autocomplete)
	if err == nil && kind == slashCommand { // a file is not uploaded until the command is sent
		err = s.attach(u, in, data.Options, &data)
	}
	s.mu.Unlock()
	if err != nil {
		return nil, err
	}
	return s.interact(&interaction{kind: kind, user: u, channel: in}, data)
}

// Click presses a control, with a value if it is a select. As on a slow phone,
// the control may be one that the message no longer has.
func (s *Sandbox) Click(u *User, m *Message, customID string, values ...string) (*Answer, error) {
	return s.interact(&interaction{kind: click, user: u, channel: m.Channel, original: m.ID},
		wireData{CustomID: customID, ComponentType: 2 + len(values), Values: values})
}

func (s *Sandbox) interact(i *interaction, data wireData) (*Answer, error) {
	event, err := s.open(i, data)
	if err != nil {
		return nil, err
	}
	for _, delay := range s.faults.deliveries() {
		if delay == 0 {
			s.deliver(i.channel, event)
		} else {
			time.AfterFunc(delay, func() { s.deliver(i.channel, event) })
		}
	}
	select {
	case answer := <-i.answer:
		return answer, nil
	case <-time.After(answerWindow):
		return nil, ErrNoAnswer
	}
}

func (s *Sandbox) open(i *interaction, data wireData) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i.channel.state == Deleted || i.kind == click && s.messages[i.original] == nil {
		return nil, errors.New("that is gone")
	}
	if i.channel.state == Locked {
		return nil, errors.New("this thread is locked")
	}
	if i.channel.state == Archived { // using a thread wakes it
		i.channel.state = Normal
	}
	i.id, i.sent, i.answer = s.newID(), time.Now(), make(chan *Answer, 1)
	if i.expires = i.sent.Add(tokenLife); s.faults.strikes() {
		i.expires = i.sent
	}
	w := s.describeInteraction(i, data)
	if s.interactions[w.Token] = i; i.sent.Sub(s.pruned) > tokenLife {
		s.pruned = i.sent
		maps.DeleteFunc(s.interactions, func(_ string, old *interaction) bool { return i.sent.Sub(old.sent) > tokenLife })
	}
	return marshal(w), nil
}

func (s *Sandbox) describeInteraction(i *interaction, data wireData) *wireInteraction {
	in := i.channel
	w := &wireInteraction{
		ID: i.id, Application: s.Bot.ID, Type: i.kind, Token: "interaction-" + rand.Text(), Version: 1, Data: data,
		Server: in.Server, Channel: in.ID, Place: in.wire(), Context: in.context(), Owners: map[int]string{},
		User: i.user, Locale: i.user.Locale, AppPermissions: s.granted(in).wire(),
	}
	if s.installedIn(in) {
		w.Owners[serverInstall] = cmp.Or(in.Server, "0")
	}
	if s.UserInstall {
		w.Owners[userInstall] = i.user.ID
	}
	if w.Server != "" {
		own := ViewChannel | useExternalApps
		if i.user.Admin {
			own |= manageServer
		}
		if !i.user.NoActivities {
			own |= useActivities
		}
		w.User, w.Member = nil, &wireMember{i.user, own.wire(), strings.Fields(i.user.Role)}
	}
	if i.kind == click {
		w.Message = s.wire(s.messages[i.original])
	}
	return w
}

func (p Permission) wire() string { return strconv.FormatInt(int64(p), 10) }

// UseEndpoints sends interactions over HTTP from now on, to each of the URLs in turn.
func (s *Sandbox) UseEndpoints(urls ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endpoints = urls
}

func (s *Sandbox) deliver(in *Channel, event []byte) {
	s.mu.Lock()
	endpoints, turn, to := s.endpoints, s.delivered, s.sessionFor(in)
	s.delivered++
	s.mu.Unlock()
	if len(endpoints) == 0 {
		to.dispatch("INTERACTION_CREATE", event)
		return
	}
	go func() {
		if response, err := s.SendSigned(endpoints[turn%len(endpoints)], time.Now(), event); err == nil {
			_ = response.Body.Close() // the answer comes through the callback route
		}
	}()
}

// SendSigned posts a body to an interactions endpoint, signed as of a time.
func (s *Sandbox) SendSigned(url string, at time.Time, body []byte) (*http.Response, error) {
	r, err := http.NewRequestWithContext(context.Background(), http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	stamp := strconv.FormatInt(at.Unix(), 10)
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("X-Signature-Timestamp", stamp)
	r.Header.Set("X-Signature-Ed25519", hex.EncodeToString(ed25519.Sign(s.key, append([]byte(stamp), body...))))
	return (&http.Client{Timeout: answerWindow}).Do(r)
}
