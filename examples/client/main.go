// Client plays any Kickabout game over the JSON API. Put your engine in choose.
//
//	go run ./examples/client -game quoridor -level easy
//	go run ./examples/client -code ABCD-EFGH
package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strconv"
	"time"
)

type match struct {
	ID       string          `json:"id"`
	Version  int             `json:"version"`
	ToMove   []int           `json:"to_move"`
	Position json.RawMessage `json:"position"`
	Legal    []string        `json:"legal_moves"`
	Result   json.RawMessage `json:"result"`
}

func choose(m match) string { return m.Legal[rand.IntN(len(m.Legal))] }

// client is also the answer to taking a seat, and each event of the stream.
type client struct {
	base  string
	Token string `json:"token"`
	Seat  int    `json:"seat"`
	Code  string `json:"code"`
	Match match  `json:"match"`
}

func main() {
	base := flag.String("url", "http://127.0.0.1:8081", "where the API is")
	game := flag.String("game", "paper-soccer", "the game to create")
	level := flag.String("level", "", "play the AI at this level, instead of waiting for an opponent")
	code := flag.String("code", "", "join with this invite code, instead of creating a match")
	flag.Parse()
	if err := play(context.Background(), *base, *game, *level, *code, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func play(ctx context.Context, base, game, level, code string, out io.Writer) error {
	c := &client{base: base + "/api/v1/games"}
	path, wish := "", map[string]string{"name": "Example", "game": game, "level": level}
	if code != "" {
		path, wish = "/join", map[string]string{"name": "Example", "code": code}
	}
	body, _ := json.Marshal(wish) // strings always marshal
	if err := c.call(ctx, http.MethodPost, path, body, func(r io.Reader) error { return json.NewDecoder(r).Decode(c) }); err != nil {
		return err
	}
	if c.Code != "" {
		_, _ = fmt.Fprintln(out, "Waiting for an opponent: /join", c.Code)
	}
	for c.Match.Result == nil { // a stream that breaks is opened again
		follow := func(r io.Reader) error { return c.follow(ctx, r) }
		if err := c.call(ctx, http.MethodGet, "/"+c.Match.ID+"/events", nil, follow); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintf(out, "Played as seat %d. Result: %s\n", c.Seat, c.Match.Result)
	return err
}

func (c *client) follow(ctx context.Context, events io.Reader) error {
	lines := bufio.NewScanner(events)
	lines.Buffer(nil, 1<<20)
	played := 0
	for lines.Scan() {
		data, isEvent := bytes.CutPrefix(lines.Bytes(), []byte("data: "))
		if !isEvent {
			continue
		}
		if err := json.Unmarshal(data, c); err != nil {
			return err
		}
		if c.Match.Version < played || !slices.Contains(c.Match.ToMove, c.Seat) {
			continue
		}
		move := fmt.Appendf(nil, `{"version": %d, "move": %q}`, c.Match.Version, choose(c.Match))
		update := func(r io.Reader) error { return json.NewDecoder(r).Decode(&c.Match) }
		err := c.call(ctx, http.MethodPost, "/"+c.Match.ID+"/moves", move, update)
		if err != nil {
			return err
		}
		played = c.Match.Version
	}
	return nil
}

func (c *client) call(ctx context.Context, method, path string, body []byte, read func(io.Reader) error) error {
	request, err := http.NewRequestWithContext(ctx, method, c.base+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+c.Token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if seconds, err := strconv.Atoi(response.Header.Get("Retry-After")); err == nil {
		time.Sleep(time.Duration(seconds) * time.Second)
		return c.call(ctx, method, path, body, read)
	}
	if response.StatusCode >= 400 {
		problem, _ := io.ReadAll(response.Body) // the status says enough
		return fmt.Errorf("%s: %s", response.Status, problem)
	}
	return read(response.Body)
}
