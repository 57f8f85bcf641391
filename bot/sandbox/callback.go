package sandbox

import (
	"fmt"
	"net/http"
	"slices"
	"time"
)

const (
	answerWindow = 3 * time.Second
	tokenLife    = 15 * time.Minute
)

// The types of interaction.
const (
	slashCommand = 2
	click        = 3
	autocomplete = 4
)

// The types of first answer.
const (
	NewMessage   = 4
	LaterMessage = 5
	LaterEdit    = 6
	EditMessage  = 7
	Suggestions  = 8
	Launch       = 12
)

var allowedAnswers = map[int][]int{
	slashCommand: {NewMessage, LaterMessage, Launch},
	click:        {NewMessage, LaterMessage, LaterEdit, EditMessage, Launch},
	autocomplete: {Suggestions},
}

// Answer is an interaction's first answer.
type Answer struct {
	Type    int      `json:"type"`
	Message *Message `json:"-"` // what it made or changed
	Choices []Choice `json:"choices"`
	// Opens says that the Activity which was launched has opened. The bot is not told.
	Opens bool          `json:"opens"`
	Took  time.Duration `json:"-"`
}

type interaction struct {
	id       string
	kind     int
	user     *User
	channel  *Channel
	sent     time.Time
	expires  time.Time
	original string   // the clicked message, or the one that the answer made
	own      []string // follow-ups
	answered bool
	answer   chan *Answer
}

func (i *interaction) only(d *draft) string {
	if d.Flags&ephemeralFlag != 0 {
		return i.user.ID
	}
	return ""
}

func (s *Sandbox) callback(r *http.Request, req *request) (_ []byte, refused *refusal) {
	i := s.interactions[r.PathValue("token")]
	switch {
	case i == nil || i.id != r.PathValue("id") || !i.answered && time.Since(i.sent) > answerWindow:
		return nil, unknownInteraction
	case i.answered:
		return nil, alreadyAnswered
	case !slices.Contains(allowedAnswers[i.kind], req.Type) || req.Data == nil && req.Type != LaterEdit && req.Type != Launch:
		return nil, invalid("type", fmt.Sprintf("callback type %d does not fit interaction type %d", req.Type, i.kind))
	}
	answer := &Answer{Type: req.Type, Took: time.Since(i.sent)}
	switch req.Type {
	case NewMessage:
		answer.Message, refused = s.create(i.channel, i.only(req.Data), req.Data, req.uploads)
	case LaterMessage:
		answer.Message = &Message{ID: s.newID(), Channel: i.channel, Only: i.only(req.Data), Content: s.Bot.Name + " is thinking…"}
		s.add(answer.Message)
	case LaterEdit:
		answer.Message = s.messages[i.original]
	case EditMessage:
		answer.Message, refused = s.edit(i.original, req.Data, req.uploads)
	case Launch:
		if !s.Activities {
			refused = noActivity
		}
		answer.Opens = s.activityOpensTo(i.user, i.channel)
	case Suggestions:
		check := rules{field: "data.choices"}
		check.need(req.Data.Choices != nil, "choices must be sent")
		check.choices(req.Data.Choices)
		answer.Choices, refused = req.Data.Choices, check.broken
	}
	if refused != nil {
		return nil, refused
	}
	if answer.Message != nil {
		i.original = answer.Message.ID
	}
	i.answered = true
	i.answer <- answer
	if r.URL.Query().Get("with_response") != "true" {
		return nil, nil
	}
	return fmt.Appendf(nil, `{"interaction":{"id":%q,"type":%d,"response_message_id":%q}}`, i.id, i.kind, i.original), nil
}

func (s *Sandbox) byToken(next func(*interaction, *http.Request, *request) ([]byte, *refusal)) route {
	return func(r *http.Request, req *request) ([]byte, *refusal) {
		switch i := s.interactions[r.PathValue("token")]; {
		case i == nil || time.Now().After(i.expires):
			return nil, expiredToken
		case !i.answered || r.PathValue("application") != s.Bot.ID:
			return nil, unknownWebhook
		case i.channel.state == Deleted:
			return nil, unknownChannel
		default:
			return next(i, r, req)
		}
	}
}

func (s *Sandbox) followUp(i *interaction, _ *http.Request, req *request) ([]byte, *refusal) {
	switch {
	case len(i.own) == 5 && !s.installedIn(i.channel):
		return nil, tooManyFollowUps
	case i.channel.state == Locked:
		return nil, lockedThread
	}
	m, refused := s.create(i.channel, i.only(&req.draft), &req.draft, req.uploads)
	if refused == nil {
		i.own = append(i.own, m.ID)
	}
	return s.answerWith(m, refused)
}

func (s *Sandbox) ownMessage(i *interaction, r *http.Request, req *request) ([]byte, *refusal) {
	id := r.PathValue("message")
	if id == "@original" {
		id = i.original
	}
	if r.Method == http.MethodPatch {
		s.sabotage(id)
	}
	switch {
	case s.messages[id] == nil || id != i.original && !slices.Contains(i.own, id):
		return nil, unknownMessage
	case r.Method == http.MethodGet:
		return s.answerWith(s.messages[id], nil)
	case i.channel.state == Archived:
		return nil, archivedThread
	case i.channel.state == Locked:
		return nil, lockedThread
	case r.Method == http.MethodDelete:
		s.deleteMessage(id)
		return nil, nil
	}
	return s.answerWith(s.edit(id, &req.draft, req.uploads))
}
