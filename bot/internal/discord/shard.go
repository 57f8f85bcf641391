package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// shard supervises one connection, since discordgo would reconnect for ever, or deadlock trying.
type shard struct {
	*Gateway
	id      int
	session *session // nil when there is none to resume
}

type session struct {
	*discordgo.Session
	resumeAt atomic.Pointer[url.URL]
	conn     atomic.Pointer[net.Conn]
	dropped  chan struct{}
}

const (
	openTimeout = 20 * time.Second
	firstPause  = 100 * time.Millisecond
	maxPause    = time.Minute
)

var finalCloses = map[int]error{
	4004: ErrToken,
	4010: errors.New("the gateway refused a shard; check SHARDS and SHARD_COUNT"),
	4011: errors.New("the gateway wants more shards; raise SHARD_COUNT or leave it unset"),
	4012: errors.New("the gateway no longer speaks this version; upgrade Kickabout"),
	4013: errors.New("the gateway refused the intents as invalid"),
	4014: errors.New("the gateway refused the intents as not allowed"),
}

var errStuck = errors.New("no session within " + openTimeout.String())

func (s *shard) run(ctx context.Context) error {
	for pause := firstPause; ctx.Err() == nil; pause = min(2*pause, maxPause) {
		err := s.open(ctx)
		closed, _ := errors.AsType[*websocket.CloseError](err)
		switch {
		case err == nil:
			began := time.Now()
			if s.watch(ctx); time.Since(began) > time.Second {
				pause = firstPause
			}
		case errors.Is(err, ErrToken):
			return err
		case closed != nil && finalCloses[closed.Code] != nil:
			return finalCloses[closed.Code]
		case closed != nil || errors.Is(err, discordgo.ErrWSShardBounds) || errors.Is(err, errStuck) || pause == maxPause:
			s.session = nil
			fallthrough
		case ctx.Err() == nil:
			s.Log.Warn("the gateway will be tried again", "shard", s.id, "error", err)
		}
		sleep(ctx, pause)
	}
	return nil
}

func (s *shard) open(ctx context.Context) error {
	if s.session == nil || s.session.resumeAt.Load() == nil {
		if err := s.awaitIdentify(ctx, s.id); err != nil {
			return err
		}
		s.session = s.newSession()
	} else {
		// If the resume is refused, discordgo identifies at once, out of turn. A shard out of bounds makes it fail instead.
		s.session.setShard(2, 2)
	}
	current, opened := s.session, make(chan error, 1)
	go func() {
		err := current.Open()
		current.setShard(s.id, s.Count)
		opened <- err
	}()
	select {
	case err := <-opened:
		if _, isRequest := errors.AsType[*url.Error](err); isRequest {
			return scrub(err)
		}
		return err
	case <-ctx.Done():
	case <-time.After(openTimeout):
	}
	current.cut()
	return errStuck
}

func (s *shard) newSession() *session {
	inner, _ := discordgo.New(s.Client.session.Token) // it never fails
	inner.Client, inner.ShouldRetryOnRateLimit = s.Client.session.Client, false
	inner.ShouldReconnectOnError, inner.StateEnabled, inner.SyncEvents, inner.Compress = false, false, true, false
	inner.Identify.Intents, inner.ShardID, inner.ShardCount = discordgo.IntentsNone, s.id, s.Count
	current := &session{Session: inner, dropped: make(chan struct{}, 1)}
	inner.Dialer = &websocket.Dialer{HandshakeTimeout: openTimeout / 2, Proxy: current.steer, NetDialContext: current.dial}
	inner.AddHandler(func(_ *discordgo.Session, event *discordgo.Event) {
		if created, ok := event.Struct.(*discordgo.InteractionCreate); ok && created.Interaction != nil {
			if i := flatten(created.Interaction); i != nil {
				s.Handle(i)
			}
		} else if event.Type == "READY" {
			current.noteResumeURL(event.RawData)
		}
	})
	inner.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) {
		select {
		case current.dropped <- struct{}{}:
		default:
		}
	})
	return current
}

// watch returns when the connection has ended, and ends it if heartbeats go unanswered.
func (s *shard) watch(ctx context.Context) {
	s.Log.Info("connected to the gateway", "shard", fmt.Sprintf("%d of %d", s.id+1, s.Count))
	s.live.Add(1)
	current, lastAck, ticker := s.session, time.Now(), time.NewTicker(s.Silence/8)
	defer ticker.Stop()
	for ctx.Err() == nil && time.Since(lastAck) < s.Silence {
		select {
		case <-current.dropped:
			s.live.Add(-1)
			return
		case <-ctx.Done():
		case <-ticker.C:
			if current.TryRLock() {
				lastAck = current.LastHeartbeatAck
				current.RUnlock()
			}
		}
	}
	s.live.Add(-1)
	current.cut()
	select {
	case <-current.dropped:
	case <-ctx.Done():
	case <-time.After(openTimeout):
		s.session = nil
	}
}

func (s *session) setShard(id, count int) {
	s.Lock()
	defer s.Unlock()
	s.ShardID, s.ShardCount = id, count
}

func (s *session) noteResumeURL(ready json.RawMessage) {
	var fields struct {
		URL string `json:"resume_gateway_url"`
	}
	if json.Unmarshal(ready, &fields) == nil {
		if address, err := url.Parse(fields.URL); err == nil {
			s.resumeAt.Store(address)
		}
	}
}

// steer is the one hook that sees the address before it is dialled.
func (s *session) steer(request *http.Request) (*url.URL, error) {
	request.URL.RawQuery = "v=10&encoding=json"
	if address := s.resumeAt.Load(); address != nil && address.Host != "" {
		request.URL.Host, request.Host = address.Host, address.Host
		request.URL.Path = address.Path
	}
	return http.ProxyFromEnvironment(request)
}

func (s *session) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err == nil {
		s.conn.Store(&conn)
	}
	return conn, err
}

// cut closes the socket under discordgo. Without a close frame the session can still be resumed.
func (s *session) cut() {
	if conn := s.conn.Load(); conn != nil {
		_ = (*conn).Close() // it may be closed already
	}
}
