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
	"kickabout/kit/address"
	"kickabout/kit/throttle"
	"kickabout/service/access"
	"kickabout/service/live"
	"kickabout/text"
	"kickabout/web/screen"
)

const (
	helloWithin    = 5 * time.Second
	writeWithin    = 10 * time.Second
	requestTimeout = 20 * time.Second
	keepAlive      = 25 * time.Second
)

// Any origin may connect: a socket proves itself with a pass, never with a cookie.
var upgrader = websocket.Upgrader{
	ReadBufferSize: 512, WriteBufferPool: &sync.Pool{}, HandshakeTimeout: helloWithin,
	CheckOrigin: func(*http.Request) bool { return true },
}

// socket is one open page. Only its serving goroutine touches it.
type socket struct {
	*Site
	screen.Hello
	conn     *websocket.Conn
	who      access.Asker
	language text.Language
	bell     *live.Bell
	// revision and version are those that the page has.
	revision, version int
	refusedRun        string
	attendance        attendance
	// Searches run beside the serving goroutine, and hand it their replies.
	searching sync.WaitGroup
	found     chan screen.Message
}

func (s *Site) serveSocket(w http.ResponseWriter, r *http.Request) {
	visitor := throttle.Caller{Address: address.Of(r, s.ClientHeader)}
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
		context.AfterFunc(ctx, func() { _ = conn.Close() })
		k := &socket{Site: s, conn: conn, who: access.Asker{Visitor: visitor, OnPage: true}, found: make(chan screen.Message)}
		if err := k.serve(ctx); err != nil {
			k.part(ctx, err)
		}
		cancel()
		k.searching.Wait()
	}()
}

// part tells the page why the socket ends, unless the line is what failed.
func (k *socket) part(ctx context.Context, err error) {
	if errors.Is(err, errLine) {
		return
	}
	refusal, refused := errors.AsType[*game.Refusal](err)
	_ = k.send(screen.Message{Problem: k.explainParting(ctx, err), Final: refused && refusal.Class != game.Limited})
}

var errLine = errors.New("the connection has ended")

func (k *socket) send(m screen.Message) error {
	if m.State != nil {
		m.State.Release = releaseStamp()
	}
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	if k.conn.SetWriteDeadline(time.Now().Add(writeWithin)) != nil || k.conn.WriteMessage(websocket.TextMessage, data) != nil {
		return errLine
	}
	return nil
}

func read[T screen.Hello | screen.Request](conn *websocket.Conn, within time.Duration) (value T, err error) {
	_ = conn.SetReadDeadline(time.Now().Add(within)) // the read reports a closed socket
	_, data, err := conn.ReadMessage()
	if err != nil {
		return value, errLine
	}
	if json.Unmarshal(data, &value) != nil {
		return value, screen.ErrUnreadable
	}
	return value, nil
}

// greet reads the hello, while the socket counts against its address.
func (k *socket) greet(ctx context.Context) (err error) {
	done := k.greetings.Take(k.who.Visitor)
	if done == nil {
		return errSlowDown
	}
	defer done()
	k.conn.SetReadLimit(maxMessage)
	if k.Hello, err = read[screen.Hello](k.conn, helloWithin); err != nil {
		return err
	}
	k.Match = cmp.Or(k.Mistakes, k.Match) // the pass is that match's
	k.language, k.who.Visitor = text.Match(k.Language), visitorAt(k.who.Visitor.Address, k.Browser)
	return k.checkPass(ctx)
}

// holdReserved lets in a player whose clock may be running, however many other pages are open.
func (k *socket) holdReserved(ctx context.Context) bool {
	v, err := k.Service.Matches.Get(ctx, k.who, k.Match)
	if err != nil || v.Own == 0 || v.Status.Over() {
		return false
	}
	return k.reserved.Hold(ctx, throttle.Caller{Person: k.who.Holder() + " in " + string(v.ID)})
}

func (k *socket) checkPass(ctx context.Context) error {
	if k.Pass == "" && k.Browser == "" && k.who.Guest { // a guest for as long as this socket lasts
		return nil
	}
	who, err := k.Service.SignIns.Enter(ctx, k.Pass, k.Browser, k.Match, access.Asker{Visitor: k.who.Visitor})
	if err == nil {
		who, err = k.Service.Together.AsSpectator(ctx, who, k.Match)
	}
	if err == nil && (k.Pass != "" || k.Puzzle || who.SignedIn()) { // anyone else only watches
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
	k.Match = game.ID(game.NormalizeName(string(k.Match)))
	if !k.pages.Hold(ctx, k.who.Caller()) && !k.holdReserved(ctx) {
		return errSlowDown
	}
	k.bell = k.Service.Live.Follow(ctx, k.Match)
	requests, ticker := make(chan screen.Request), time.NewTicker(keepAlive)
	defer ticker.Stop()
	defer k.leaveSeek()
	failure := make(chan error, 1)
	go func() { failure <- k.listen(ctx, requests) }()
	for err = k.begin(ctx); err == nil; {
		select {
		case <-k.bell.Rings:
			err = k.hear(ctx)
		case <-ticker.C:
			err = k.tick(ctx)
		case <-k.attendance.rollCalls:
			err = k.send(screen.Message{})
		case r := <-requests:
			if r.Do == "" {
				k.attend(true)
				continue
			}
			if k.bell.Relayed() { // it may be the news that the pass is revoked
				err = k.refresh(ctx)
			}
			if err == nil {
				err = k.answer(ctx, r)
			}
		case reply := <-k.found:
			err = k.send(reply)
		case err = <-failure:
		}
	}
	return err
}

// listen passes on the page's requests until the line ends. The page answers each empty message with one.
func (k *socket) listen(ctx context.Context, requests chan<- screen.Request) error {
	allowance := rate.NewLimiter(rate.Every(messageEvery), messageBurst)
	for {
		r, err := read[screen.Request](k.conn, 3*keepAlive)
		if err != nil {
			return err
		}
		if allowance.Wait(ctx) != nil { // a hasty page is slowed down, and loses nothing
			return errLine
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
		return k.refresh(ctx)
	}
	var m screen.Message
	if err := k.practise(ctx, screen.Request{Do: "resume"}, &m); err != nil {
		return err
	}
	return k.send(m)
}

// hear passes a change on. One that this process has committed is at hand, and cannot have revoked the pass.
func (k *socket) hear(ctx context.Context) error {
	if k.bell.Relayed() {
		return k.refresh(ctx)
	}
	return k.push(k.Service.Matches.AfterOwnCommit(ctx, k.who, k.Match))
}

// tick shows the page that the line is alive, and looks for a change that the socket was not told of, well within the shortest turn.
func (k *socket) tick(ctx context.Context) error {
	if err := k.refresh(ctx); err != nil {
		return err
	}
	return k.send(screen.Message{})
}

// refresh checks the pass, and sends the match if the page lacks it.
func (k *socket) refresh(ctx context.Context) error {
	if err := k.checkPass(ctx); err != nil || k.Puzzle {
		return err
	}
	return k.push(k.Service.Matches.Get(ctx, k.who, k.Match))
}

func (k *socket) push(v *access.View, err error) error {
	var m screen.Message
	if err == nil {
		err = k.show(v, &m)
	}
	if err != nil || m.State == nil {
		return err
	}
	return k.send(m)
}

// show puts a view into a message, if it is news.
func (k *socket) show(v *access.View, m *screen.Message) (err error) {
	if v == nil || v.Revision <= k.revision {
		return nil
	}
	k.followSeek(v)
	m.State, err = k.Sketchers.Match(v, k.version, k.language)
	k.revision, k.version = v.Revision, v.Version
	return err
}
