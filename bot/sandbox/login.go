package sandbox

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

type login struct {
	Token   string `json:"token"`
	Intents int    `json:"intents"`
	Shard   [2]int `json:"shard"`
	Session string `json:"session_id"`
	Seq     int    `json:"seq"`
}

func (s *Sandbox) serveGateway(w http.ResponseWriter, r *http.Request) {
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	c := &socket{conn: conn}
	defer c.close(0)
	if r.URL.Query().Get("v") != "10" {
		c.close(4012)
		return
	}
	c.send(fmt.Appendf(nil, `{"op":10,"d":{"heartbeat_interval":%d}}`, (41 * s.Pace).Milliseconds()))
	var current *session
	defer func() {
		current.with(func() {
			if current.socket == c {
				current.socket = nil
			}
		})
	}()
	for {
		var packet struct {
			Op   int             `json:"op"`
			Data json.RawMessage `json:"d"`
		}
		if err := conn.ReadJSON(&packet); err != nil {
			if websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway) {
				current.with(func() { current.ended = current.socket == c })
			}
			return
		}
		if packet.Op == opHeartbeat {
			muted := false
			if current.with(func() { muted = current.muted }); !muted {
				c.send([]byte(`{"op":11}`))
			}
			continue
		}
		var l login
		if json.Unmarshal(packet.Data, &l) != nil || packet.Op != opIdentify && packet.Op != opResume {
			c.close(4001)
			return
		}
		if current = s.logIn(c, packet.Op, l, r.URL.Path); current == nil {
			c.invalidate()
		}
	}
}

func (s *Sandbox) logIn(c *socket, op int, l login, path string) *session {
	s.mu.Lock()
	defer s.mu.Unlock()
	shard, count := l.Shard[0], max(l.Shard[1], 1)
	switch {
	case strings.TrimPrefix(l.Token, "Bot ") != s.Token:
		c.close(4004)
	case c.spent.Load():
		s.violate("after op 9 a login needs a new connection")
		c.close(4005)
	case op == opResume:
		return s.resume(c, l, path)
	case shard >= count:
		c.close(4010)
	case count < s.Shards:
		c.close(4011)
	case l.Intents != 0:
		s.violate("the bot asked for intents")
		c.close(4014)
	default:
		return s.identify(c, shard, count)
	}
	return nil
}

func (s *Sandbox) resume(c *socket, l login, path string) *session {
	if path != "/resume/" {
		s.violate("a resume must go to resume_gateway_url")
	}
	for _, old := range s.sessions {
		if old.id != l.Session {
			continue
		}
		ended := false
		if old.with(func() { ended = old.ended }); ended {
			s.violate("a session that was closed with 1000 or 1001 cannot be resumed")
			return nil
		}
		s.traffic.Resumes++
		old.attach(c, l.Seq)
		old.dispatch("RESUMED", []byte("{}"))
		return old
	}
	return nil
}

func (s *Sandbox) identify(c *socket, shard, count int) *session {
	t, bucket := &s.traffic, shard%s.Concurrency
	if t.logins = append(t.logins, time.Now()); t.logins.within(s.paces(loginWindow)) > mostLogins {
		s.violate("more than 1,000 logins in a day: the token is reset")
		s.Token += "-reset"
		c.close(4004)
		return nil
	}
	if time.Since(s.identified[bucket]) < s.paces(5) {
		s.faults.tooSoon.Add(1)
		s.violate("two logins in one bucket within 5 s")
		return nil
	}
	if s.identified[bucket] = time.Now(); time.Now().Before(s.hostileUntil) {
		return nil
	}
	if !slices.Contains(t.shards, shard) {
		t.shards = append(t.shards, shard)
	}
	fresh := &session{id: rand.Text(), count: count, socket: c}
	s.sessions[shard] = fresh
	fresh.dispatch("READY", fmt.Appendf(nil, `{"v":10,"session_id":%q,"resume_gateway_url":%q,"user":{"id":%q},"guilds":[]}`,
		fresh.id, s.socketURL("resume"), s.Bot.ID))
	s.announce()
	return fresh
}
