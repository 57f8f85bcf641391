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
	"kickabout/internal/table"
)

// keepAlive is also how often a stream looks for a change that it was not told of.
const keepAlive = 10 * time.Second

type event struct {
	Match match      `json:"match"`
	Moves []logEntry `json:"moves" doc:"Those since the last event. Put each at its index."`
}

func (a *API) routeEvents(spec huma.API) {
	data := spec.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[event](), true, "")
	register(a, spec, huma.Operation{
		Method: http.MethodGet, Path: "/games/{id}/events", OperationID: "events", Security: tokenOptional,
		Summary: "Follow a match as server-sent events. Each event's id is the match's version; the stream ends with the match.",
		Responses: map[string]*huma.Response{
			"200":     response("Each event's data", "text/event-stream", data),
			"204":     {Description: "The match is over, and its last event has been seen"},
			"default": problemResponse(),
		},
	}, a.events)
}

func (a *API) events(ctx context.Context, in *struct {
	Address
	Seen int `header:"Last-Event-ID" minimum:"0"`
}) (*huma.StreamResponse, error) {
	m, err := a.table.Matches.Get(ctx, askerOf(ctx), in.ID)
	if err != nil {
		return nil, err
	}
	if !a.guard.streams.Hold(ctx, askerOf(ctx).Client) {
		return nil, tooMany("streams", keepAlive)
	}
	id, allSeen, bell := m.ID, m.Status.Over() && in.Seen == m.Version, a.table.Live.Follow(ctx, m.ID)
	return &huma.StreamResponse{Body: func(stream huma.Context) {
		if allSeen {
			stream.SetStatus(http.StatusNoContent)
			return
		}
		_, w := humago.Unwrap(stream)
		w.Header().Set("Content-Type", "text/event-stream")
		w.Header().Set("Cache-Control", "no-store")
		for seen, more := a.send(ctx, w, id, in.Seen); more; seen, more = a.send(ctx, w, id, seen) {
			select {
			case <-bell.Rings:
			case <-time.After(keepAlive):
			case <-ctx.Done():
				return
			case <-a.closing:
				return
			}
		}
	}}, nil
}

// send writes what is new since a version, or else a comment. After any failure the client reconnects.
func (a *API) send(ctx context.Context, w http.ResponseWriter, id game.ID, seen int) (version int, more bool) {
	m, err := a.table.Matches.Get(ctx, askerOf(ctx), id)
	if err != nil {
		return seen, false
	}
	control := http.NewResponseController(w)
	_ = control.SetWriteDeadline(time.Now().Add(2 * keepAlive)) // a server connection always can
	if m.Version == seen {
		_, err = io.WriteString(w, ":\n\n")
	} else {
		err = writeEvent(w, m, seen)
	}
	return m.Version, err == nil && control.Flush() == nil && !m.Status.Over()
}

// writeEvent writes an event piece by piece, since its moves may be very many.
func writeEvent(w io.Writer, m *table.View, seen int) error {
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
