package bench

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/gorilla/websocket"
)

const clientHeader = "X-Client"

// Page speaks to the touch board's server as the page does.
type Page struct {
	*websocket.Conn
	// State is the latest that has been read.
	State PageState
}

// PageState is the part of a state that simulated players look at.
type PageState struct {
	Status, Code   string
	Version, Mover int
	Can            []string
	Board          struct {
		Turn, Steps string
		Ways        map[string]string
	}
}

// PageMessage is what the server sends.
type PageMessage struct {
	State   *PageState
	Key     string
	Problem struct{ Code string }
	Final   bool
	Seat    PageSeat
	Raw     string `json:"-"`
}

// PageSeat is a match, a pass to it, and the key of the browser that opens it.
type PageSeat struct{ Match, Pass, Browser string }

// PageRequest is what the page sends after its hello.
type PageRequest struct {
	Key, Do, Run, Move string
	Version            int
}

// PostPage calls one of the page's routes that gives a seat, as a client.
func PostPage(ctx context.Context, address, client, route string, form map[string]string) (PageSeat, error) {
	var reply struct {
		Answer  PageSeat
		Problem *struct{ Code string }
	}
	body, _ := json.Marshal(form) // a map of strings cannot fail
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+address+"/play/"+route, bytes.NewReader(body))
	if err != nil {
		return PageSeat{}, err
	}
	request.Header.Set(clientHeader, client)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return PageSeat{}, err
	}
	if err = errors.Join(json.NewDecoder(response.Body).Decode(&reply), response.Body.Close()); err == nil && reply.Problem != nil {
		err = fmt.Errorf("%s was refused: %s", route, reply.Problem.Code)
	}
	return reply.Answer, err
}

// OpenPage connects as a client, and returns the server's first message.
func OpenPage(ctx context.Context, address, client string, seat PageSeat) (*Page, PageMessage, error) {
	//nolint:bodyclose // the dialer closes it
	conn, _, err := websocket.DefaultDialer.DialContext(ctx, "ws://"+address+"/play/live", http.Header{clientHeader: {client}})
	if err != nil {
		return nil, PageMessage{}, err
	}
	p := &Page{Conn: conn}
	if err := conn.WriteJSON(seat); err != nil {
		return p, PageMessage{}, err
	}
	first, err := p.Next()
	return p, first, err
}

// Next returns the next message. It answers and skips heartbeats.
func (p *Page) Next() (m PageMessage, err error) {
	for m.Raw == "" || m.Raw == "{}" {
		_ = p.SetReadDeadline(time.Now().Add(time.Minute)) // the read reports a closed socket
		_, data, err := p.ReadMessage()
		if err != nil {
			return m, err
		}
		if m.Raw = string(data); m.Raw == "{}" {
			_ = p.WriteJSON(PageRequest{}) // the next read reports a closed socket
		}
	}
	if err = json.Unmarshal([]byte(m.Raw), &m); m.State != nil {
		p.State = *m.State
	}
	return m, err
}

// Await reads until the page has a version.
func (p *Page) Await(version int) (err error) {
	for p.State.Version < version && err == nil {
		_, err = p.Next()
	}
	return err
}
