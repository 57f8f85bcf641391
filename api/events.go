package api

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"kickabout/game"
)

// keepAlive is also how often a stream looks for a change that it was not told of.
const keepAlive = 10 * time.Second

// streams tells each stream that its match has changed. The stream then reads
// the match for itself, so nothing queues up behind a slow reader.
type streams struct {
	mu       sync.Mutex
	byMatch  map[game.ID]map[chan struct{}]bool
	byClient map[string]int
	total    int
	closing  chan struct{}
}

func newStreams() *streams {
	return &streams{byMatch: map[game.ID]map[chan struct{}]bool{}, byClient: map[string]int{}, closing: make(chan struct{})}
}

func (s *streams) wake(id game.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for bell := range s.byMatch[id] {
		select {
		case bell <- struct{}{}:
		default:
		}
	}
}

// open returns nil if the client, or all of them, have too many streams. The stream lasts as long as ctx.
func (s *streams) open(ctx context.Context, id game.ID, client string, most int) <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byClient[client] >= most || s.total >= maxStreams {
		return nil
	}
	bell := make(chan struct{}, 1)
	if s.byMatch[id] == nil {
		s.byMatch[id] = map[chan struct{}]bool{}
	}
	s.byMatch[id][bell], s.byClient[client], s.total = true, s.byClient[client]+1, s.total+1
	context.AfterFunc(ctx, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.total--
		if delete(s.byMatch[id], bell); len(s.byMatch[id]) == 0 {
			delete(s.byMatch, id)
		}
		if s.byClient[client]--; s.byClient[client] == 0 {
			delete(s.byClient, client)
		}
	})
	return bell
}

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
			"200":     {Description: "Each event's data", Content: map[string]*huma.MediaType{"text/event-stream": {Schema: data}}},
			"204":     {Description: "The match is over, and its last event has been seen"},
			"default": problemResponse(),
		},
	}, a.events)
}

func (a *API) events(ctx context.Context, in *struct {
	Address
	Seen int `header:"Last-Event-ID" minimum:"0"`
}) (*huma.StreamResponse, error) {
	m, err := a.visible(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	bell := a.streams.open(ctx, m.ID, callerOf(ctx).client, a.Limits.Streams)
	if bell == nil {
		return nil, tooMany("streams", keepAlive)
	}
	return &huma.StreamResponse{Body: func(stream huma.Context) {
		if m.Status.Over() && in.Seen == m.Version {
			stream.SetStatus(http.StatusNoContent)
			return
		}
		_, w := humago.Unwrap(stream)
		w.Header().Set("Content-Type", "text/event-stream")
		w.Header().Set("Cache-Control", "no-store")
		for seen, more := in.Seen, true; more; {
			seen, more = a.send(ctx, w, m.ID, seen)
			if more {
				select {
				case <-bell:
				case <-time.After(keepAlive):
				case <-ctx.Done():
					return
				case <-a.streams.closing:
					return
				}
			}
		}
	}}, nil
}

// send writes what is new since a version, or else a comment. After any failure the client reconnects.
func (a *API) send(ctx context.Context, w http.ResponseWriter, id game.ID, seen int) (version int, more bool) {
	m, err := a.visible(ctx, id)
	if err != nil {
		return seen, false
	}
	message := ":\n\n"
	if m.Version != seen {
		v, viewErr := a.view(m)
		data, err := json.Marshal(event{v, logAfter(m, seen)})
		if viewErr != nil || err != nil {
			return seen, false
		}
		message = fmt.Sprintf("id: %d\ndata: %s\n\n", m.Version, data)
	}
	control := http.NewResponseController(w)
	_ = control.SetWriteDeadline(time.Now().Add(2 * keepAlive)) // a server connection always can
	_, err = fmt.Fprint(w, message)
	return m.Version, err == nil && control.Flush() == nil && !m.Status.Over()
}
