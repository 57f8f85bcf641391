package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"kickabout/game"
	"kickabout/internal/kit/throttle"
	"kickabout/internal/table"
	"kickabout/internal/text"
)

const (
	helloWithin    = 5 * time.Second
	writeWithin    = 10 * time.Second
	requestTimeout = 20 * time.Second
	// keepAlive is also how often a socket looks for a change that it was not told of.
	keepAlive = 15 * time.Second
)

// Any origin may connect: a socket proves itself with a pass, never with a cookie.
var upgrader = websocket.Upgrader{
	ReadBufferSize: 512, WriteBufferPool: &sync.Pool{}, HandshakeTimeout: helloWithin,
	CheckOrigin: func(*http.Request) bool { return true },
}

// hello is a socket's first message. The pass travels here, so that no address holds it.
type hello struct {
	Match    game.ID
	Pass     string
	Language string
	// Puzzle asks for the puzzles instead of a match. Solver is a secret that a guest's browser has made up, to keep their streak.
	Puzzle bool
	Solver string
}

// request is any later message. Each gets one reply, in order.
type request struct {
	Key string
	Do  string
	// Run names moves that were sent without waiting for each other. Once one is refused, the rest are too.
	Run     string
	Version int
	Move    string
	Stop    int
}

// message is what the page gets: a new state, a reply, or both. An empty one shows that the line is alive.
type message struct {
	State   *state   `json:"state,omitempty"`
	Key     string   `json:"key,omitempty"`
	Problem *problem `json:"problem,omitempty"`
	// Final says that connecting again would not help.
	Final    bool      `json:"final,omitempty"`
	Seat     *seat     `json:"seat,omitempty"`
	Position *position `json:"position,omitempty"`
	Hint     *hint     `json:"hint,omitempty"`
	Review   *review   `json:"review,omitempty"`
}

// socket is one open page. Only its serving goroutine touches it.
type socket struct {
	*Site
	hello
	conn     *websocket.Conn
	who      table.Asker
	language text.Language
	// revision and version are those that the page has.
	revision, version int
	refusedRun        string
}

func (s *Site) serveSocket(w http.ResponseWriter, r *http.Request) {
	client := throttle.ClientOf(r, s.ClientHeader)
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return
	}
	if !s.open.TryRLock() {
		_ = conn.Close() // the page will try again
		return
	}
	// On a goroutine of its own, so that the HTTP server's buffers and stack are let go.
	go func() {
		defer s.open.RUnlock()
		ctx, cancel := context.WithCancel(s.alive)
		defer cancel()
		context.AfterFunc(ctx, func() { _ = conn.Close() })
		k := &socket{Site: s, conn: conn, who: table.Asker{Client: client, OnPage: true}}
		if err := k.serve(ctx); err != nil {
			k.part(ctx, err)
		}
	}()
}

// part tells the page why the socket ends, unless the line is what failed.
func (k *socket) part(ctx context.Context, err error) {
	if errors.Is(err, errLine) {
		return
	}
	refusal, refused := errors.AsType[*game.Refusal](err)
	_ = k.send(message{Problem: k.explain(ctx, k.language, err), Final: refused && refusal.Class != game.Limited})
}

var errLine = errors.New("the connection has ended")

func (k *socket) send(m message) error {
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	if k.conn.SetWriteDeadline(time.Now().Add(writeWithin)) != nil || k.conn.WriteMessage(websocket.TextMessage, data) != nil {
		return errLine
	}
	return nil
}

func read[T hello | request](conn *websocket.Conn, within time.Duration) (value T, err error) {
	_ = conn.SetReadDeadline(time.Now().Add(within)) // the read reports a closed socket
	_, data, err := conn.ReadMessage()
	if err != nil {
		return value, errLine
	}
	if json.Unmarshal(data, &value) != nil {
		return value, errUnreadable
	}
	return value, nil
}

// greet reads the hello, while the socket counts against its address.
func (k *socket) greet(ctx context.Context) (err error) {
	ctx, done := context.WithCancel(ctx)
	defer done()
	if !k.pages.Hold(ctx, "greeting "+k.who.Client) {
		return errSlowDown
	}
	k.conn.SetReadLimit(maxMessage)
	if k.hello, err = read[hello](k.conn, helloWithin); err != nil {
		return err
	}
	k.language = text.Match(k.Language)
	if k.Pass == "" && k.Puzzle {
		k.who.Guest, k.who.TokenHash = true, table.HashSecret(k.Solver)
	}
	return k.checkPass(ctx)
}

// checkPass runs before all that is done or shown, so that a revoked pass stops at once.
func (k *socket) checkPass(ctx context.Context) error {
	if k.Pass == "" {
		return nil
	}
	who, err := k.Table.Passes.Open(ctx, k.Pass)
	if err == nil {
		who.Client = k.who.Client
		k.who = who
	}
	return err
}

func (k *socket) serve(ctx context.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if err := k.greet(ctx); err != nil {
		return err
	}
	if !k.pages.Hold(ctx, cmp.Or(string(k.who.User), k.who.Client)) {
		return errSlowDown
	}
	k.Match = game.ID(game.NormalizeName(string(k.Match)))
	bell, requests, ticker := k.Table.Live.Follow(ctx, k.Match), make(chan request), time.NewTicker(keepAlive)
	defer ticker.Stop()
	failure := make(chan error, 1)
	go func() { failure <- k.listen(ctx, requests) }()
	for err = k.begin(ctx); err == nil; {
		select {
		case <-bell:
			err = k.refresh(ctx, false)
		case <-ticker.C:
			err = k.refresh(ctx, true)
		case r := <-requests:
			err = k.answer(ctx, r)
		case err = <-failure:
		}
	}
	return err
}

// listen passes on the page's requests until the line ends. The page answers each empty message with one.
func (k *socket) listen(ctx context.Context, requests chan<- request) error {
	allowance := rate.NewLimiter(rate.Every(messageEvery), messageBurst)
	for {
		r, err := read[request](k.conn, 4*keepAlive)
		if err != nil {
			return err
		}
		if allowance.Wait(ctx) != nil { // a hasty page is slowed down, and loses nothing
			return errLine
		}
		if r.Do == "" {
			continue
		}
		select {
		case requests <- r:
		case <-ctx.Done():
			return errLine
		}
	}
}

func (k *socket) begin(ctx context.Context) error {
	if !k.Puzzle {
		return k.refresh(ctx, false)
	}
	var m message
	if err := k.practise(ctx, request{Do: "resume"}, &m); err != nil {
		return err
	}
	return k.send(m)
}

// refresh sends the match if the page does not have it as it is. Otherwise it may send a sign of life.
func (k *socket) refresh(ctx context.Context, always bool) error {
	var m message
	if err := k.checkPass(ctx); err != nil {
		return err
	}
	if !k.Puzzle {
		v, err := k.Table.Matches.Get(ctx, k.who, k.Match)
		if err == nil {
			err = k.show(v, &m)
		}
		if err != nil {
			return err
		}
	}
	if m.State == nil && !always {
		return nil
	}
	return k.send(m)
}

// show puts a view into a message, if it is news.
func (k *socket) show(v *table.View, m *message) (err error) {
	if v == nil || v.Revision <= k.revision {
		return nil
	}
	m.State, err = k.matchState(v, k.version, k.language)
	k.revision, k.version = v.Revision, v.Version
	return err
}
