package sandbox

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// The gateway's operations.
const (
	opHeartbeat = 1
	opIdentify  = 2
	opResume    = 6
)

const replayLength = 256

// socket is one connection. Writes come from many goroutines.
type socket struct {
	mu   sync.Mutex
	conn *websocket.Conn
}

func (c *socket) send(data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	_ = c.conn.SetWriteDeadline(time.Now().Add(answerWindow))
	_ = c.conn.WriteMessage(websocket.TextMessage, data) // its reader will notice
}

// close with code 0 just cuts the line.
func (c *socket) close(code int) {
	if code != 0 {
		_ = c.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second))
	}
	_ = c.conn.Close()
}

// session outlives its connections, and keeps what a resume must replay.
type session struct {
	id    string
	count int // of shards

	mu     sync.Mutex
	socket *socket // nil while it is disconnected
	muted  bool
	seq    int
	replay [replayLength][]byte
}

func (s *session) dispatch(name string, data []byte) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seq++
	s.replay[s.seq%replayLength] = fmt.Appendf(nil, `{"op":0,"s":%d,"t":%q,"d":%s}`, s.seq, name, data)
	if s.socket != nil && !s.muted {
		s.socket.send(s.replay[s.seq%replayLength])
	}
}

func (s *session) attach(c *socket, after int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.socket, s.muted = c, false
	for seq := max(after+1, s.seq-replayLength+1); seq <= s.seq; seq++ {
		c.send(s.replay[seq%replayLength])
	}
}

// with runs change under the session's lock, if there is a session.
func (s *session) with(change func()) {
	if s != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		change()
	}
}

func (s *Sandbox) socketURL(path string) string {
	return "ws" + strings.TrimPrefix(s.URL, "http") + "/" + path + "/"
}

func (s *Sandbox) sessionFor(c *Channel) *session {
	server, _ := strconv.ParseInt(c.Server, 10, 64) // DMs go to shard 0
	for shard, candidate := range s.sessions {
		if int(server>>22)%candidate.count == shard {
			return candidate
		}
	}
	return nil
}

// Connected counts the shards that have a live connection.
func (s *Sandbox) Connected() (n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, current := range s.sessions {
		current.with(func() {
			if current.socket != nil && !current.muted {
				n++
			}
		})
	}
	return n
}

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
		if conn.ReadJSON(&packet) != nil {
			return
		}
		if packet.Op == opHeartbeat {
			current.with(func() {
				if !current.muted {
					c.send([]byte(`{"op":11}`))
				}
			})
			continue
		}
		var l login
		if json.Unmarshal(packet.Data, &l) != nil || packet.Op != opIdentify && packet.Op != opResume {
			c.close(4001)
			return
		}
		if current = s.logIn(c, packet.Op, l, r.URL.Path); current == nil {
			c.send([]byte(`{"op":9,"d":false}`))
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
	case op == opResume:
		if path != "/resume/" {
			s.violate("a resume must go to resume_gateway_url")
		}
		for _, old := range s.sessions {
			if old.id == l.Session {
				old.attach(c, l.Seq)
				old.dispatch("RESUMED", []byte("{}"))
				return old
			}
		}
	case shard >= count:
		c.close(4010)
	case count < s.Shards:
		c.close(4011)
	case l.Intents != 0:
		s.violate("the bot asked for intents")
		c.close(4014)
	case time.Since(s.identified) < 5*s.Pace:
		s.faults.tooSoon.Add(1)
	default:
		s.identified, s.sessions[shard] = time.Now(), &session{id: rand.Text(), count: count, socket: c}
		s.sessions[shard].dispatch("READY", fmt.Appendf(nil, `{"v":10,"session_id":%q,"resume_gateway_url":%q,"user":{"id":%q},"guilds":[]}`,
			s.sessions[shard].id, s.socketURL("resume"), s.Bot.ID))
		s.announce()
		return s.sessions[shard]
	}
	return nil
}
