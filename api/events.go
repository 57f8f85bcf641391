package api

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/live"
)

// keepAlive is how often an idle stream sends a comment, and polls in case a notification was lost.
const keepAlive = 10 * time.Second

type event struct {
	Match match      `json:"match"`
	Moves []logEntry `json:"moves" doc:"Those since the last event. Put each at its index."`
}

func (a *API) routeEvents(spec huma.API) {
	data := spec.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[event](), true, "")
	responses := okOrProblem("Each event's data", "text/event-stream", data)
	responses["204"] = &huma.Response{Description: "The match is over, and its last event has been seen"}
	register(a, spec, huma.Operation{
		Method: http.MethodGet, Path: "/games/{id}/events", OperationID: "events", Security: tokenOptional,
		Summary:   "Follow a match as server-sent events. Each event's id is the match's version; the stream ends with the match.",
		Responses: responses,
	}, a.events)
}

func (a *API) events(ctx context.Context, in *struct {
	Address
	Seen int `header:"Last-Event-ID" minimum:"0"`
}) (*huma.StreamResponse, error) {
	m, err := a.Service.Matches.Get(ctx, askerOf(ctx), in.ID)
	if err != nil {
		return nil, err
	}
	if !a.guard.streams.Hold(ctx, askerOf(ctx).Caller()) {
		return nil, tooMany("streams", keepAlive)
	}
	id, allSeen, bell := m.ID, m.Status.Over() && in.Seen == m.Version, a.Service.Live.Follow(ctx, m.ID)
	return &huma.StreamResponse{Body: func(stream huma.Context) {
		if allSeen {
			stream.SetStatus(http.StatusNoContent)
			return
		}
		seen := shown{version: in.Seen}
		a.stream(ctx, stream, bell, func(w io.Writer) (bool, error) {
			m, err := a.Service.Matches.Get(ctx, askerOf(ctx), id)
			if err != nil {
				return false, err
			}
			if seen == shownOf(m) {
				return !m.Status.Over(), comment(w)
			}
			err, seen = writeEvent(w, m, seen.version), shownOf(m)
			return !m.Status.Over(), err
		})
	}}, nil
}

// shown is the part of a match whose change triggers an event.
type shown struct {
	version    int
	drawOffers game.Seats
}

func shownOf(m *access.View) shown { return shown{m.Version, m.DrawOffers} }

func comment(w io.Writer) error {
	_, err := io.WriteString(w, ":\n\n")
	return err
}

// stream calls send at once, at each notification and at each keepAlive. After any failure the client reconnects.
func (a *API) stream(ctx context.Context, to huma.Context, bell *live.Bell, send func(io.Writer) (more bool, err error)) {
	_, w := humago.Unwrap(to)
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	for control := http.NewResponseController(w); ; {
		_ = control.SetWriteDeadline(time.Now().Add(2 * keepAlive)) // a server's connection supports deadlines
		if more, err := send(w); err != nil || control.Flush() != nil || !more {
			return
		}
		select {
		case <-bell.Rings:
		case <-time.After(keepAlive):
		case <-ctx.Done():
			return
		case <-a.closing:
			return
		}
	}
}

// writeEvent writes an event piece by piece, since its moves may be very many.
func writeEvent(w io.Writer, m *access.View, seen int) error {
	v, err := encodeMatch(m)
	if err != nil {
		return err
	}
	data, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return writeMoves(w, fmt.Sprintf("id: %d\ndata: {\"match\":%s,\"moves\":", m.Version, data), logAfter(m.Match, seen), "}\n\n")
}
