package connect

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"kickabout/game"
)

const (
	requestTimeout = 20 * time.Second
	// silence is how long the stream may be quiet before it counts as dead: three keep-alives.
	silence      = 30 * time.Second
	longestEvent = 1 << 20
)

// event holds the fields of a stream's event that this client needs.
type event struct {
	Type  string
	Seat  game.Seat
	Match struct {
		ID       game.ID
		Game     game.Kind
		Version  int
		Options  game.Options
		Position struct{ History string }
		Players  []struct {
			Left *int64 `json:"left_ms"`
		}
		Result struct {
			Reason string
			Winner *game.Seat
		}
	}

	whole string
}

// refusal is an answer other than success.
type refusal struct {
	Status int
	Detail string
}

func (r *refusal) Error() string {
	return fmt.Sprintf("the server answered %d: %s", r.Status, r.Detail)
}

// statusOf is 0 for any other error.
func statusOf(err error) int {
	if r, refused := errors.AsType[*refusal](err); refused {
		return r.Status
	}
	return 0
}

// retryable reports whether an error is worth a retry: a network error, a 429 or a 5xx.
func retryable(err error) bool {
	status := statusOf(err)
	return err != nil && (status == 0 || status == http.StatusTooManyRequests || status >= http.StatusInternalServerError)
}

// order is the body of a move or a seek.
type order struct {
	Version *int      `json:"version,omitempty"`
	Move    *string   `json:"move,omitempty"`
	Game    game.Kind `json:"game,omitempty"`
	Clock   string    `json:"clock,omitempty"`
}

func (c Config) request(ctx context.Context, method, path string, body []byte, read func(io.Reader) error) error {
	request, err := http.NewRequestWithContext(ctx, method, c.Server.JoinPath("api/v1", path).String(), bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+c.Token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }() // it has been read
	if response.StatusCode == http.StatusOK {
		return read(response.Body)
	}
	r := &refusal{Status: response.StatusCode, Detail: http.StatusText(response.StatusCode)}
	_ = json.NewDecoder(response.Body).Decode(r) // a proxy's page says no more than its status
	return r
}

func (c Config) post(ctx context.Context, path string, o order) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	body, err := json.Marshal(o)
	if err != nil {
		return err
	}
	return c.request(ctx, http.MethodPost, path, body, func(answer io.Reader) error {
		_, err := io.Copy(io.Discard, answer)
		return err
	})
}

// moves returns a match's log.
func (c Config) moves(ctx context.Context, id game.ID) (moves []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	var log struct{ Moves []struct{ Move string } }
	decode := func(answer io.Reader) error { return json.NewDecoder(answer).Decode(&log) }
	err = c.request(ctx, http.MethodGet, "games/"+string(id)+"/moves", nil, decode)
	for _, entry := range log.Moves {
		moves = append(moves, entry.Move)
	}
	return moves, err
}

// follow reads the stream until it ends. A comment closes each batch of events, and so calls caughtUp.
func (c Config) follow(ctx context.Context, hear func(event), caughtUp func()) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	watchdog := time.AfterFunc(silence, cancel)
	defer watchdog.Stop()
	return c.request(ctx, http.MethodGet, "me/events", nil, func(stream io.Reader) error {
		lines := bufio.NewScanner(stream)
		for lines.Buffer(nil, longestEvent); lines.Scan(); watchdog.Reset(silence) {
			data, isEvent := bytes.CutPrefix(lines.Bytes(), []byte("data: "))
			if e := (event{whole: string(data)}); isEvent {
				if err := json.Unmarshal(data, &e); err != nil {
					return err
				}
				hear(e)
			} else if e.whole == ":" {
				caughtUp()
			}
		}
		return errors.Join(errors.New("the stream has ended"), lines.Err())
	})
}
