package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"kickabout/game"
	"kickabout/service"
	"kickabout/service/access"
	"kickabout/service/people"
)

type ownEvent struct {
	Type  string    `json:"type" enum:"challenge,turn,waiting,over" doc:"Answer a challenge or a turn. The others are news."`
	Seat  game.Seat `json:"seat" doc:"Yours."`
	Match match     `json:"match"`
}

func encodeOwn(m *access.View) (e ownEvent, err error) {
	switch {
	case m.Status.Over():
		e.Type = "over"
	case !m.Awaits():
		e.Type = "waiting"
	case m.Status == game.Open:
		e.Type = "challenge"
	default:
		e.Type = "turn"
	}
	e.Seat = m.Seat
	e.Match, err = encodeMatch(m)
	return e, err
}

// ownStream is what one program's stream has sent.
type ownStream struct {
	service *service.Service
	token   string
	sent    map[game.ID]shown
	marked  time.Time
}

func (a *API) ownEvents(ctx context.Context, in *struct {
	Authorization string `header:"Authorization" hidden:"true"`
}) (*huma.StreamResponse, error) {
	who, err := askingProgram(ctx)
	if err != nil {
		return nil, err
	}
	if !a.guard.streams.Hold(ctx, who.Caller()) {
		return nil, tooMany("streams", keepAlive)
	}
	s := &ownStream{service: a.Service, token: bearerOf(in.Authorization), sent: map[game.ID]shown{}}
	bell := a.Service.Programs.Follow(ctx, who)
	return &huma.StreamResponse{Body: func(stream huma.Context) {
		a.stream(ctx, stream, bell, func(w io.Writer) (bool, error) { return true, s.send(ctx, w) })
	}}, nil
}

// send checks the token each time, so that revoking it ends the stream.
func (s *ownStream) send(ctx context.Context, w io.Writer) error {
	who, err := s.service.Programs.Open(ctx, s.token)
	if err == nil && time.Since(s.marked) >= people.SeenEvery {
		err, s.marked = s.service.Programs.MarkSeen(ctx, who), time.Now()
	}
	if err != nil {
		return err
	}
	matches, err := s.matches(ctx, who)
	for i := 0; i < len(matches) && err == nil; i++ {
		err = s.write(w, matches[i])
	}
	return errors.Join(err, comment(w))
}

// matches returns the program's unfinished matches, and those that have ended since the last call.
func (s *ownStream) matches(ctx context.Context, who access.Asker) ([]*access.View, error) {
	own, err := s.service.Matches.Own(ctx, who)
	if err != nil {
		return nil, err
	}
	for _, id := range slices.Sorted(maps.Keys(s.sent)) {
		if slices.ContainsFunc(own, func(m *access.View) bool { return m.ID == id }) {
			continue
		}
		m, err := s.service.Matches.Get(ctx, who, id)
		if _, refused := errors.AsType[*game.Refusal](err); refused || err == nil && m.Own == 0 { // it is not theirs any more
			delete(s.sent, id)
		} else if err != nil {
			return nil, err
		} else {
			own = append(own, m)
		}
	}
	return own, nil
}

func (s *ownStream) write(w io.Writer, m *access.View) error {
	if last, known := s.sent[m.ID]; known && last == shownOf(m) {
		return nil
	}
	if s.sent[m.ID] = shownOf(m); m.Status.Over() {
		delete(s.sent, m.ID)
	}
	e, err := encodeOwn(m)
	if err != nil {
		return err
	}
	data, err := json.Marshal(e)
	if err == nil {
		_, err = fmt.Fprintf(w, "data: %s\n\n", data)
	}
	return err
}
