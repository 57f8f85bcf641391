package sandbox

import (
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"time"
)

// faults are the mishaps of single requests and interactions, drawn from a seed.
type faults struct {
	mu      sync.Mutex
	random  *rand.Rand
	share   float64
	struck  int
	tooSoon atomic.Int64
}

// SetFaults makes that share of requests and of interactions go wrong: 429s, 5xx, slow and
// dropped answers, interactions that come twice or late, and tokens that expire at once.
func (s *Sandbox) SetFaults(seed uint64, share float64) {
	s.faults.mu.Lock()
	defer s.faults.mu.Unlock()
	s.faults.random, s.faults.share = rand.New(rand.NewPCG(seed, 0)), share
}

// Faults counts those injected so far.
func (s *Sandbox) Faults() int {
	s.faults.mu.Lock()
	defer s.faults.mu.Unlock()
	return s.faults.struck
}

// EarlyLogins counts the identifies that were refused for coming too soon after another.
func (s *Sandbox) EarlyLogins() int { return int(s.faults.tooSoon.Load()) }

// draw returns one of so many faults, from 1, or mostly 0.
func (f *faults) draw(kinds int) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.share == 0 || f.random.Float64() >= f.share {
		return 0
	}
	f.struck++
	return 1 + f.random.IntN(kinds)
}

func (f *faults) strikes() bool { return f.draw(1) != 0 }

const slowness = 300 * time.Millisecond

// deliveries returns the delay of each copy of an interaction.
func (f *faults) deliveries() []time.Duration {
	return [][]time.Duration{{0}, {0, 0}, {0, slowness}, {slowness}}[f.draw(3)]
}

func (f *faults) around(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch f.draw(6) {
		case 0:
			next(w, r)
		case 1:
			refuse(w, &refusal{status: http.StatusTooManyRequests, Message: "You are being rate limited.", RetryAfter: 0.15})
		case 2:
			http.Error(w, "<html>Bad Gateway</html>", http.StatusBadGateway)
		case 3: // done, but reported as failed
			next(httptest.NewRecorder(), r)
			refuse(w, &refusal{status: http.StatusInternalServerError, Message: "500: Internal Server Error"})
		case 4:
			time.Sleep(slowness)
			next(w, r)
		case 5: // done, but the answer is lost
			next(httptest.NewRecorder(), r)
			fallthrough
		default:
			panic(http.ErrAbortHandler)
		}
	}
}

// ChannelState is what has become of a channel.
type ChannelState int

// The states of a channel.
const (
	Normal    ChannelState = iota
	Deleted                // for good
	Archived               // until something is posted or clicked in it
	Closed                 // a DM that takes no new messages
	Forbidden              // the bot may only look
)

// SetState changes a channel.
func (s *Sandbox) SetState(c *Channel, state ChannelState) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c.state = state
}

// Delete removes a message, as a moderator would.
func (s *Sandbox) Delete(m *Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, _ = s.remove(m.Channel, m, nil)
}

// DropGateway ends every connection with a close code, or without one if it is 0.
func (s *Sandbox) DropGateway(code int, resumable bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, current := range s.sessions {
		current.with(func() {
			if current.socket != nil {
				current.socket.close(code)
				current.socket = nil
			}
		})
	}
	if !resumable {
		clear(s.sessions)
	}
}

// MuteGateway leaves the connections open, but lets nothing through, not even the answer to a heartbeat.
func (s *Sandbox) MuteGateway() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, current := range s.sessions {
		current.with(func() { current.muted = true })
	}
}

// RevokeToken replaces the bot's token and closes the gateway as Discord then does.
func (s *Sandbox) RevokeToken() {
	s.mu.Lock()
	s.Token += "-new"
	s.mu.Unlock()
	s.DropGateway(4004, false)
}
