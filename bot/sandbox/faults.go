package sandbox

import (
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// faults are the injected failures of single requests and interactions, drawn from a seed.
type faults struct {
	mu          sync.Mutex
	random      *rand.Rand
	share       float64
	struck      int
	tooSoon     atomic.Int64
	uploadDelay atomic.Int64
}

// SetFaults makes that share of requests and of interactions go wrong: 429s, 5xx, slow and
// dropped answers, interactions that come twice or late, and tokens that expire at once.
// Bad spells come too: a minute's 429 on a route, on all of them or from the edge, sessions
// declared invalid, requests to resume, deleted boards and locked threads. The app gains an Entry Point command.
func (s *Sandbox) SetFaults(seed uint64, share float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.spells.last = time.Now(); share > 0 {
		s.addEntryPoint()
	}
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

// draw returns 0 for no fault, or else a kind of fault from 1 to kinds.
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

func (f *faults) currentShare() float64 {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.share
}

func (f *faults) shuffled(n int) []int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.random.Perm(n)
}

type requestFault int

const (
	briefLimit requestFault = iota + 1
	badGateway
	falseFailure // done, but reported as failed
	slowRequest
	lostAnswer // done, but the connection breaks
	lostRequest
	lastRequestFault = lostRequest
)

// fail writes the response for an injected fault.
func (s *Sandbox) fail(w http.ResponseWriter, r *http.Request, fault requestFault) {
	refused := &refusal{status: http.StatusInternalServerError, Message: "500: Internal Server Error"}
	if fault == briefLimit {
		refused = tooMany(RouteLimit, slowness/2)
	}
	refused.injected = true
	s.mu.Lock()
	if fault == falseFailure || fault == lostAnswer {
		s.traffic.lost[r.URL.Path] = true
	} else {
		s.count(r, refused)
	}
	s.mu.Unlock()
	switch fault {
	case badGateway:
		http.Error(w, "<html>Bad Gateway</html>", http.StatusBadGateway)
	case lostAnswer, lostRequest:
		panic(http.ErrAbortHandler)
	default:
		refuse(w, refused)
	}
}

// DelayUploads makes every request with a file take that much longer.
func (s *Sandbox) DelayUploads(by time.Duration) { s.faults.uploadDelay.Store(int64(by)) }

// ExpireTokens ends the life of every interaction's token so far.
func (s *Sandbox) ExpireTokens() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, i := range s.interactions {
		i.expires = time.Now()
	}
}

// RefuseCommands sets whether registering commands fails.
func (s *Sandbox) RefuseCommands(refuse bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.commandsRefused = refuse
}

// Delete removes a message, as a moderator would.
func (s *Sandbox) Delete(m *Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.deleteMessage(m.ID)
}

// DropGateway ends every connection with a close code, or without one if it is 0.
func (s *Sandbox) DropGateway(code int, resumable bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.eachConnected(func(current *session) {
		current.socket.close(code)
		current.socket = nil
	})
	if !resumable {
		clear(s.sessions)
	}
}

// MuteGateway leaves the connections open, but lets nothing through, not even the answer to a heartbeat.
func (s *Sandbox) MuteGateway() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.eachConnected(func(current *session) { current.muted = true })
}

// AskToResume sends op 7 on every connection.
func (s *Sandbox) AskToResume() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.askToResume()
}

func (s *Sandbox) askToResume() {
	s.eachConnected(func(current *session) {
		current.socket.send([]byte(`{"op":7,"d":null}`))
		current.muted = true
	})
}

// InvalidateSessions sends op 9 on every connection, and for a while again after each login.
func (s *Sandbox) InvalidateSessions(lasting time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.invalidateSessions(lasting)
}

func (s *Sandbox) invalidateSessions(lasting time.Duration) {
	s.hostileUntil = time.Now().Add(lasting)
	s.eachConnected(func(current *session) { current.socket.invalidate() })
	clear(s.sessions)
}

// RevokeToken replaces the bot's token and closes the gateway as Discord then does.
func (s *Sandbox) RevokeToken() {
	s.mu.Lock()
	s.Token += "-new"
	s.mu.Unlock()
	s.DropGateway(4004, false)
}
