package sandbox

import (
	"maps"
	"net/http"
	"strconv"
	"time"
)

// Discord's limits on invalid requests and logins. The windows are in units of Options.Pace.
const (
	mostInvalid, invalidWindow = 10_000, 600
	mostLogins, loginWindow    = 1000, 24 * 60 * 60
)

// underWay is how long after a 429 a request may still arrive that left before it.
const underWay = 750 * time.Millisecond

// quota is a route's limit: so many requests in so many paces, for each channel, server or webhook.
type quota struct {
	bucket          string
	requests, paces int
}

type window struct {
	left   int
	resets time.Time
}

// Limit is a kind of 429.
type Limit int

// The kinds of 429.
const (
	RouteLimit  Limit = iota + 1 // one route in one channel or webhook
	GlobalLimit                  // all that is sent as the bot
	EdgeLimit                    // from the network's edge, in HTML
)

// ban is a wait that the bot has been given.
type ban struct {
	kind        Limit
	told, until time.Time
}

type limits struct {
	windows map[string]*window
	bans    map[string]*ban
	pruned  time.Time
	next    Limit
	length  time.Duration
}

// LimitNext answers the next edit or post of a message with a 429, and holds the bot to the wait.
func (s *Sandbox) LimitNext(kind Limit, wait time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.limits.next, s.limits.length = kind, wait
}

func (s *Sandbox) paces(n int) time.Duration { return time.Duration(n) * s.Pace }

// admit counts a request against the limits, and writes their headers.
func (s *Sandbox) admit(header http.Header, r *http.Request, e endpoint, arrived time.Time) *refusal {
	if e.quota.bucket == "" {
		return nil
	}
	l, now := &s.limits, time.Now()
	l.prune(now)
	bucket := e.quota.bucket + " " + r.PathValue("channel") + r.PathValue("server") + r.PathValue("token")
	scopes := map[Limit]string{RouteLimit: bucket, EdgeLimit: "edge"}
	if e.asBot {
		scopes[GlobalLimit] = "global"
	}
	if scope, fits := scopes[l.next]; fits && e.draws {
		l.bans[scope], l.next = &ban{kind: l.next, until: now.Add(l.length)}, 0
	}
	for _, scope := range scopes {
		if b := l.bans[scope]; b != nil && now.Before(b.until) {
			return b.refuse(now, arrived)
		}
	}
	if e.asBot && !s.global.Allow() {
		return tooMany(GlobalLimit, time.Second).forbidden()
	}
	w := l.windows[bucket]
	if w == nil || !now.Before(w.resets) {
		w = &window{e.quota.requests, now.Add(s.paces(e.quota.paces))}
		l.windows[bucket] = w
	}
	w.left--
	header.Set("X-RateLimit-Bucket", e.quota.bucket)
	header.Set("X-RateLimit-Limit", strconv.Itoa(e.quota.requests))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(max(w.left, 0)))
	header.Set("X-RateLimit-Reset", strconv.FormatFloat(float64(w.resets.UnixMilli())/1000, 'f', 3, 64))
	header.Set("X-RateLimit-Reset-After", strconv.FormatFloat(seconds(w.resets.Sub(now)), 'f', 3, 64))
	if w.left < 0 {
		return tooMany(RouteLimit, w.resets.Sub(now)).forbidden()
	}
	return nil
}

func (b *ban) refuse(now, arrived time.Time) *refusal {
	refused := tooMany(b.kind, b.until.Sub(now))
	if b.told.IsZero() {
		b.told, refused.injected = now, true
	}
	if arrived.Sub(b.told) > underWay {
		return refused.forbidden()
	}
	return refused
}

// forgive lets a new process hit each ban once more, since the last one may have died before it stored the wait.
func (l *limits) forgive() {
	for _, b := range l.bans {
		b.told = time.Time{}
	}
}

func (l *limits) prune(now time.Time) {
	if now.Sub(l.pruned) > time.Minute {
		l.pruned = now
		maps.DeleteFunc(l.windows, func(_ string, w *window) bool { return now.After(w.resets) })
		maps.DeleteFunc(l.bans, func(_ string, b *ban) bool { return now.After(b.until) })
	}
}

// seconds rounds up to Discord's precision.
func seconds(d time.Duration) float64 { return float64(d.Milliseconds()+1) / 1000 }
