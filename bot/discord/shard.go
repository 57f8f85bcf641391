package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"kickabout/kit/chore"
)

// shard keeps one session alive. The loop is its own, because discordgo's logs in again at once and without bound.
type shard struct {
	*Gateway
	id int
	// live says that it has a session, and ailing that a heartbeat's answer is late.
	live, ailing atomic.Bool
	// hadTurn reports that this shard has logged in or given up, so that the next round of shards can start.
	hadTurn func()

	session  session // empty when there is none to resume
	sequence atomic.Int64
	// failures counts the connections in a row that did not last.
	failures int
}

type session struct {
	ID  string `json:"session_id"`
	URL string `json:"resume_gateway_url"`
}

// Lengths of time, in units of Settings.Pace.
const (
	// steady is how long a connection must last to count as a success.
	steady   = 60
	maxPause = 24
)

// maxResumes is how many tries in a row a session gets.
const maxResumes = 8

var finalCloses = map[int]error{
	4004: ErrToken,
	4010: errors.New("the gateway refused a shard; check SHARDS and SHARD_COUNT"),
	4011: errors.New("the gateway wants more shards; raise SHARD_COUNT or leave it unset"),
	4012: errors.New("the gateway no longer speaks this version; upgrade Kickabout"),
	4013: errors.New("the gateway refused the intents as invalid"),
	4014: errors.New("the gateway refused the intents as not allowed"),
}

// sessionEnders are the close codes after which a resume would be refused.
var sessionEnders = []int{4003, 4007, 4009}

var (
	errAskedToResume  = errors.New("the gateway asked for a new connection")
	errInvalidSession = errors.New("the gateway declared the session invalid")
	errSilent         = errors.New("a heartbeat went unanswered")
)

func (s *shard) run(ctx context.Context) error {
	defer s.hadTurn()
	for ctx.Err() == nil {
		err := s.connect(ctx)
		if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
			if final := finalCloses[closed.Code]; final != nil {
				return final
			}
			if slices.Contains(sessionEnders, closed.Code) {
				s.session = session{}
			}
		}
		if errors.Is(err, ErrToken) {
			return err
		}
		if s.failures++; s.failures%maxResumes == 0 {
			s.session = session{}
		}
		s.pause(ctx, s.failures, fmt.Errorf("shard %d: %w", s.id, err))
	}
	return nil
}

// pause backs off: a tenth of Pace after one failure, and twice as long after each further one.
func (g *Gateway) pause(ctx context.Context, failures int, cause error) {
	if ctx.Err() != nil {
		return
	}
	pace := g.client.Pace
	wait := min(pace/10<<min(failures-1, 10), maxPause*pace)
	wait = max(wait+rand.N(wait/4+1), Failure(cause).RetryAfter)
	g.client.Log.Warn("the gateway will be tried again", "in", wait.Round(time.Millisecond), "error", cause)
	chore.Sleep(ctx, wait)
}

// connect resumes the session or starts one, and returns when the connection has ended.
func (s *shard) connect(ctx context.Context) error {
	if s.session.ID == "" {
		return s.logIn(ctx)
	}
	c, err := dial(ctx, s.session.URL)
	if err != nil {
		return err
	}
	defer c.close(closeToResume)
	if err := send(c, opResume, resumption{s.client.Token, s.session.ID, s.sequence.Load()}); err != nil {
		return err
	}
	return s.listen(ctx, c, func() {})
}

func (s *shard) logIn(ctx context.Context) error {
	turn, err := s.logins.await(ctx, s.id, s.failures > 1)
	if err != nil {
		return err
	}
	c, err := dial(ctx, turn.url)
	if err != nil {
		return err
	}
	defer c.close(closeToResume)
	if err := s.logins.count(ctx); err != nil {
		return err
	}
	s.sequence.Store(0)
	answered := sync.OnceFunc(func() {
		_ = s.logins.finish(context.WithoutCancel(ctx), turn) // the gap that was claimed still holds
		s.hadTurn()
	})
	defer answered()
	properties := map[string]string{"os": runtime.GOOS, "browser": "kickabout", "device": "kickabout"}
	if err := send(c, opIdentify, identity{Token: s.client.Token, Shard: [2]int{s.id, s.count}, Properties: properties}); err != nil {
		return err
	}
	err = s.listen(ctx, c, answered)
	s.session.URL = cmp.Or(s.session.URL, turn.url)
	return err
}

// listen reads until the connection ends. It calls ready once Discord has taken the login.
func (s *shard) listen(ctx context.Context, c *connection, ready func()) error {
	connected, end := context.WithCancelCause(ctx)
	acks := make(chan struct{}, 1)
	var heart sync.WaitGroup
	heart.Go(func() {
		end(s.beat(connected, c, acks))
		if ctx.Err() != nil {
			c.close(websocket.CloseNormalClosure) // the bot is stopping, and should show as offline
		}
		c.close(closeToResume)
	})
	end(s.read(c, acks, ready))
	heart.Wait()
	return context.Cause(connected)
}

func (s *shard) read(c *connection, acks chan<- struct{}, ready func()) error {
	var since time.Time
	defer func() {
		if since.IsZero() {
			return
		}
		if s.live.Store(false); time.Since(since) > steady*s.client.Pace {
			s.failures = 0
		}
	}()
	for opened := time.Now(); !since.IsZero() || time.Since(opened) < openTimeout; {
		p, err := c.read(2*c.heartbeat + openTimeout)
		if err == nil {
			err = s.take(c, p, acks)
		}
		if err != nil {
			return err
		}
		if since.IsZero() && (p.Event == "READY" || p.Event == "RESUMED") {
			ready()
			since = time.Now()
			s.live.Store(true)
			s.client.Log.Info("connected to the gateway", "shard", fmt.Sprintf("%d of %d", s.id+1, s.count))
		}
	}
	return errors.New("no session within " + openTimeout.String())
}

// take acts on one packet. An error ends the connection.
func (s *shard) take(c *connection, p packet, acks chan<- struct{}) error {
	switch p.Op {
	case opDispatch:
		s.sequence.Store(p.Sequence)
		return s.dispatch(p)
	case opHeartbeat:
		return s.sendHeartbeat(c)
	case opHeartbeatAck:
		select {
		case acks <- struct{}{}:
		default:
		}
	case opReconnect:
		return errAskedToResume
	case opInvalidSession:
		if string(p.Data) != "true" {
			s.session = session{}
		}
		return errInvalidSession
	}
	return nil
}

func (s *shard) dispatch(p packet) error {
	switch p.Event {
	case "READY":
		return json.Unmarshal(p.Data, &s.session)
	case "INTERACTION_CREATE":
		if i := readInteraction(p.Data); i != nil {
			s.handle(i)
		}
	}
	return nil
}

func (s *shard) sendHeartbeat(c *connection) error {
	if last := s.sequence.Load(); last != 0 {
		return send(c, opHeartbeat, &last)
	}
	return send[*int64](c, opHeartbeat, nil)
}

// beat sends heartbeats until ctx ends or one is not answered within half their interval.
func (s *shard) beat(ctx context.Context, c *connection, acks <-chan struct{}) error {
	for chore.Sleep(ctx, rand.N(c.heartbeat)); ctx.Err() == nil; {
		next := time.Now().Add(c.heartbeat)
		if err := s.sendHeartbeat(c); err != nil {
			return err
		}
		if !s.awaitAck(ctx, c, acks) {
			return errSilent
		}
		chore.Sleep(ctx, time.Until(next))
	}
	return nil
}

// awaitAck waits for a heartbeat's ack. A late ack marks the shard unhealthy well before the connection is dropped.
func (s *shard) awaitAck(ctx context.Context, c *connection, acks <-chan struct{}) bool {
	within := func(d time.Duration) bool {
		select {
		case <-acks:
		case <-ctx.Done():
		case <-time.After(d):
			return false
		}
		return true
	}
	if within(c.heartbeat / 8) {
		return true
	}
	s.ailing.Store(true)
	defer s.ailing.Store(false)
	return within(3 * c.heartbeat / 8)
}
