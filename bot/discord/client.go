package discord

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"golang.org/x/time/rate"

	"kickabout/kit/chore"
)

// Settings set up a Client. Only the first three are needed.
type Settings struct {
	Token string
	API   *url.URL
	// PerSecond is this process's share of the global limit.
	PerSecond int
	// Pace is the unit of the waits: a second, but for tests.
	Pace    time.Duration
	Ledger  Ledger
	Log     *slog.Logger
	Metrics prometheus.Registerer
}

// Client calls Discord's REST API. Every request leaves through send, which keeps to the limits.
type Client struct {
	Settings
	// uploads has connections of its own, so that no short answer queues behind a picture.
	plain, uploads *http.Client
	global         *rate.Limiter
	buckets        *buckets
	budget         *budget
	// forbidden holds the 403s, so that they are not asked for again.
	forbidden *lru.Cache[string, refusal]
	requests  *prometheus.CounterVec

	// rejected closes when Discord no longer takes the token.
	rejected chan struct{}
	reject   func()
}

type refusal struct {
	*Error
	until time.Time
}

const (
	requestTimeout = 10 * time.Second
	maxAnswer      = 4 << 20
	refusalLife    = 3600 // paces
	userAgent      = "DiscordBot (https://github.com/bwmarrin/discordgo, v" + discordgo.VERSION + ") Kickabout"
)

// NewClient returns a client. With a Ledger, call Recall first, then Run, and Flush last.
func NewClient(s Settings) *Client {
	s.Pace, s.Log = cmp.Or(s.Pace, time.Second), cmp.Or(s.Log, slog.New(slog.DiscardHandler))
	c := &Client{
		Settings: s, plain: newHTTPClient(), uploads: newHTTPClient(),
		global:  rate.NewLimiter(rate.Limit(s.PerSecond*9/10), max(s.PerSecond/10, 1)),
		buckets: newBuckets(), budget: newBudget(s.Ledger, s.Log, s.Pace), rejected: make(chan struct{}),
	}
	c.forbidden, _ = lru.New[string, refusal](mostBuckets) // only a size below 1 fails
	c.reject = sync.OnceFunc(func() { close(c.rejected) })
	c.requests = promauto.With(s.Metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "kickabout_discord_requests_total", Help: "Requests to Discord, by the answer's status; 0 is no answer.",
	}, []string{"status"})
	promauto.With(s.Metrics).NewGaugeFunc(prometheus.GaugeOpts{
		Name: "kickabout_discord_invalid_requests",
		Help: "Answers of 401, 403 and 429 to all processes in the last ten minutes. Discord bans at 10,000.",
	}, func() float64 { return float64(c.budget.invalidRequests()) })
	return c
}

func newHTTPClient() *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost, transport.WriteBufferSize = 128, 128, 32<<10
	return &http.Client{Transport: transport, Timeout: requestTimeout}
}

// Recall reads what Discord has said to earlier and other processes.
func (c *Client) Recall(ctx context.Context) error { return c.budget.share(ctx) }

// Run keeps the ledger until ctx ends.
func (c *Client) Run(ctx context.Context) { c.budget.run(ctx) }

// Flush writes the last news to the ledger. Call it once Run has returned and no request is left.
func (c *Client) Flush(ctx context.Context) { c.budget.flush(ctx) }

// Rejected closes once Discord no longer takes the token.
func (c *Client) Rejected() <-chan struct{} { return c.rejected }

// Close drops the idle connections.
func (c *Client) Close() {
	c.plain.CloseIdleConnections()
	c.uploads.CloseIdleConnections()
}

// Reconsider forgets a channel's refusals, because there is reason to think that they are over.
func (c *Client) Reconsider(channel string) {
	for name := range channelMethods {
		c.forbidden.Remove(waitName(channelRoute(name, channel, "")))
	}
}

// send makes one request. One that must wait comes back at once, as an unsent 429, so that it holds up no other.
func (c *Client) send(ctx context.Context, r route, b body) ([]byte, error) {
	if err := c.clear(ctx, r); err != nil {
		return nil, err
	}
	var taken *bucket
	if r.lane != firstAnswer {
		var wait time.Duration
		if taken, wait = c.buckets.take(r, time.Now()); wait > 0 {
			return nil, heldBack(wait, "until the route's limit resets")
		}
	}
	response, answer, err := c.exchange(ctx, r, b) //nolint:bodyclose // it has been read and closed
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		err = c.noteFailure(r, readFailure(response, answer))
	}
	if taken != nil { // last, so that the next request finds the failure noted
		c.buckets.settle(r, taken, response, time.Now())
	}
	if err != nil {
		return nil, err
	}
	return answer, nil
}

// clear returns the reason why a request must not leave, after waiting its turn under the global limit.
func (c *Client) clear(ctx context.Context, r route) error {
	if err := c.obstacle(r); err != nil || r.lane != asBot {
		return err
	}
	if err := c.global.Wait(ctx); err != nil {
		return heldBack(c.Pace, "by the global limit")
	}
	return c.obstacle(r) // Discord may have spoken meanwhile
}

func (c *Client) obstacle(r route) error {
	now := time.Now()
	if r.lane == asBot {
		select {
		case <-c.rejected:
			return ErrToken
		default:
		}
		if earlier, ok := c.forbidden.Peek(waitName(r)); ok && now.Before(earlier.until) {
			return earlier.Error
		}
	}
	if held := c.budget.check(r, now); held != nil {
		return held
	}
	return nil
}

// exchange does without discordgo's request method, which hides the headers and cannot read a 429 that is not JSON.
func (c *Client) exchange(ctx context.Context, r route, b body) (*http.Response, []byte, error) {
	request, err := http.NewRequestWithContext(ctx, r.method, c.API.String()+"/api/v10/"+r.path, bytes.NewReader(b.data))
	if err != nil {
		return nil, nil, withoutURL(err)
	}
	request.Header.Set("User-Agent", userAgent)
	request.Header.Set("Authorization", cmp.Or(r.authorization, "Bot "+c.Token))
	if b.kind != "" {
		request.Header.Set("Content-Type", b.kind)
	}
	client := c.plain
	if b.hasFiles {
		client = c.uploads
	}
	response, err := client.Do(request)
	if err != nil {
		c.requests.WithLabelValues("0").Inc()
		return nil, nil, withoutURL(err)
	}
	c.requests.WithLabelValues(strconv.Itoa(response.StatusCode)).Inc()
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	if err := errors.Join(err, response.Body.Close()); err != nil {
		return nil, nil, withoutURL(err)
	}
	return response, answer, nil
}

func withoutURL(err error) *Error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	return &Error{Cause: err.Error()}
}

func (c *Client) noteFailure(r route, failure *Error) error {
	c.budget.note(r, failure, time.Now())
	switch {
	case r.lane != asBot:
	case failure.Status == http.StatusUnauthorized:
		c.reject()
		return ErrToken
	case failure.Status == http.StatusForbidden && r.resource != "":
		c.forbidden.Add(waitName(r), refusal{failure, time.Now().Add(refusalLife * c.Pace)})
	}
	return failure
}

// sendWhenClear is send, but sits out short waits.
func (c *Client) sendWhenClear(ctx context.Context, r route, b body) ([]byte, error) {
	for giveUp := time.Now().Add(requestTimeout / 2); ; {
		answer, err := c.send(ctx, r, b)
		failure := Failure(err)
		if failure.Status != http.StatusTooManyRequests || time.Now().Add(failure.RetryAfter).After(giveUp) || ctx.Err() != nil {
			return answer, err
		}
		chore.Sleep(ctx, failure.RetryAfter)
	}
}

// sendWithRetries is for what the bot cannot do without and may safely repeat. It outlasts a hiccup, but not a refusal.
func (c *Client) sendWithRetries(ctx context.Context, r route, b body) ([]byte, error) {
	const tries = 6
	for try := 1; ; try++ {
		answer, err := c.sendWhenClear(ctx, r, b)
		failure := Failure(err)
		hopeless := errors.Is(err, ErrToken) || failure.Refused() || failure.Status == http.StatusTooManyRequests
		if err == nil || hopeless || try == tries || ctx.Err() != nil {
			return answer, err
		}
		chore.Sleep(ctx, retryPause<<(try-1))
	}
}
