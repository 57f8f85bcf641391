package sandbox

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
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
	// spent says that op 9 was sent, after which only a new connection may log in.
	spent atomic.Bool
}

func (c *socket) send(data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	_ = c.conn.SetWriteDeadline(time.Now().Add(answerWindow))
	_ = c.conn.WriteMessage(websocket.TextMessage, data) // its reader will notice
}

func (c *socket) invalidate() {
	c.spent.Store(true)
	c.send([]byte(`{"op":9,"d":false}`))
}

// close with code 0 drops the connection without a close frame.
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
	ended  bool // the bot closed it with 1000 or 1001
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

// eachConnected visits the sessions that have a connection, each under its lock.
func (s *Sandbox) eachConnected(visit func(*session)) {
	for _, current := range s.sessions {
		current.with(func() {
			if current.socket != nil {
				visit(current)
			}
		})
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
	s.eachConnected(func(current *session) {
		if !current.muted {
			n++
		}
	})
	return n
}
