package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// The gateway's operations.
const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

const (
	openTimeout = 20 * time.Second
	maxPacket   = 16 << 20
	// closeToResume is a close code other than 1000 and 1001, which would end the session.
	closeToResume = 4900
)

type packet struct {
	Op       int             `json:"op"`
	Data     json.RawMessage `json:"d"`
	Sequence int64           `json:"s,omitempty"`
	Event    string          `json:"t,omitempty"`
}

// connection is one socket to the gateway.
type connection struct {
	socket    *websocket.Conn
	heartbeat time.Duration
	writing   sync.Mutex
}

// dial connects and reads the greeting.
func dial(ctx context.Context, address string) (*connection, error) {
	dialer := websocket.Dialer{Proxy: http.ProxyFromEnvironment, HandshakeTimeout: openTimeout / 2}
	socket, _, err := dialer.DialContext(ctx, address+"?v=10&encoding=json", nil) //nolint:bodyclose // the dialer closes it
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(maxPacket)
	c := &connection{socket: socket}
	stop := context.AfterFunc(ctx, func() { c.close(closeToResume) })
	defer stop()
	var hello struct {
		Interval int64 `json:"heartbeat_interval"`
	}
	greeting, err := c.read(openTimeout / 2)
	if err == nil && (greeting.Op != opHello || json.Unmarshal(greeting.Data, &hello) != nil || hello.Interval <= 0) {
		err = fmt.Errorf("the gateway began with op %d, not with a greeting", greeting.Op)
	}
	if err != nil {
		c.close(closeToResume)
		return nil, err
	}
	c.heartbeat = time.Duration(hello.Interval) * time.Millisecond
	return c, nil
}

func (c *connection) read(within time.Duration) (p packet, err error) {
	_ = c.socket.SetReadDeadline(time.Now().Add(within)) // the read reports a closed socket
	_, data, err := c.socket.ReadMessage()
	if err != nil {
		return p, err
	}
	err = json.Unmarshal(data, &p)
	return p, err
}

func send[T identity | resumption | *int64](c *connection, op int, data T) error {
	encoded, err := json.Marshal(data)
	if err != nil {
		return err
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	return errors.Join(c.socket.SetWriteDeadline(time.Now().Add(requestTimeout)), c.socket.WriteJSON(packet{Op: op, Data: encoded}))
}

// close may be called twice, and from any goroutine.
func (c *connection) close(code int) {
	_ = c.socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second))
	_ = c.socket.Close()
}

type identity struct {
	Token      string            `json:"token"`
	Intents    int               `json:"intents"`
	Shard      [2]int            `json:"shard"`
	Properties map[string]string `json:"properties"`
}

type resumption struct {
	Token    string `json:"token"`
	Session  string `json:"session_id"`
	Sequence int64  `json:"seq"`
}
