package api

import (
	"context"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"kickabout/game"
	"kickabout/internal/throttle"
)

// Rate allows a burst, and then one every so often.
type Rate struct {
	Burst int
	Every time.Duration
}

// Limits bound what one client may ask for.
type Limits struct {
	Seats, AIMoves, Pictures, Replays Rate
	Streams                           int
}

// DefaultLimits are the limits that the manual states.
var DefaultLimits = Limits{
	Seats: Rate{20, 3 * time.Second}, AIMoves: Rate{200, 200 * time.Millisecond},
	Pictures: Rate{50, 100 * time.Millisecond}, Replays: Rate{3, 10 * time.Second}, Streams: 20,
}

// Limits for all clients together.
const (
	maxBody     = 4 << 10
	maxRequests = 128 // under way at once, streams aside
	maxStreams  = 2000
)

type guard struct {
	seats, aiMoves, pictures, replays *throttle.Keyed[string]
	requests                          atomic.Int64
	filming                           sync.Mutex
}

func newGuard(l Limits) *guard {
	bucket := func(r Rate) *throttle.Keyed[string] { return throttle.New[string](r.Every, r.Burst) }
	return &guard{seats: bucket(l.Seats), aiMoves: bucket(l.AIMoves), pictures: bucket(l.Pictures), replays: bucket(l.Replays)}
}

func tooMany(what string, wait time.Duration) *problem {
	p := newProblem(http.StatusTooManyRequests, "rate-limited", "Too many "+what+". Wait as long as Retry-After says.")
	p.retryAfter = wait
	return p
}

func spend(ctx context.Context, bucket *throttle.Keyed[string], what string) error {
	if _, wait := bucket.Reserve(callerOf(ctx).client, time.Now()); wait > 0 {
		return tooMany(what, wait)
	}
	return nil
}

// caller is who sent a request.
type caller struct {
	client string
	actor  game.Actor
}

type callerKey struct{}

func callerOf(ctx context.Context) caller { return ctx.Value(callerKey{}).(caller) }

func hashToken(token string) string { return game.Seed(token).Commitment() }

// client is an IPv4 address, or an IPv6 network, since one user has all of a /64.
func (a *API) client(r *http.Request) string {
	remote, _ := netip.ParseAddrPort(r.RemoteAddr) // the server wrote it
	address := remote.Addr()
	if hops := strings.Join(r.Header.Values(a.ClientHeader), ","); hops != "" {
		if last, err := netip.ParseAddr(strings.TrimSpace(hops[strings.LastIndex(hops, ",")+1:])); err == nil {
			address = last
		}
	}
	if address = address.Unmap(); address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

func (a *API) admit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, "/events") {
			defer a.guard.requests.Add(-1)
			if a.guard.requests.Add(1) > maxRequests {
				tooMany("requests at once", time.Second).write(w)
				return
			}
		}
		who := caller{client: a.client(r)}
		if words := strings.Fields(r.Header.Get("Authorization")); len(words) == 2 && strings.EqualFold(words[0], "bearer") {
			who.actor.TokenHash = hashToken(words[1])
		}
		r.Header.Set("Content-Type", "application/json") // whatever curl -d claims
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, who)))
	})
}
