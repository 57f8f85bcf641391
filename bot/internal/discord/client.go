package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/time/rate"

	"kickabout/internal/throttle"
)

// Client calls Discord's REST API.
type Client struct {
	session *discordgo.Session
	// global and channels pace the routes that are outside interactions.
	global   *rate.Limiter
	channels *throttle.Keyed[string]
	// pausedUntil is the end of a global 429, in Unix nanoseconds.
	pausedUntil atomic.Int64
}

const requestTimeout = 10 * time.Second

func init() {
	// Its log lines hold URLs, and so tokens. What matters comes back as errors.
	discordgo.Logger = func(int, int, string, ...any) {}
}

// NewClient returns a client for the Discord at base, which keeps to so many requests a second.
func NewClient(token string, base *url.URL, perSecond int) *Client {
	session, _ := discordgo.New("Bot " + token) // it never fails
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost, transport.WriteBufferSize = 128, 128, 32<<10
	session.Client = &http.Client{Transport: redirect{base, transport}, Timeout: requestTimeout}
	session.ShouldRetryOnRateLimit, session.MaxRestRetries = false, 0
	return &Client{
		session: session, global: rate.NewLimiter(rate.Limit(perSecond*9/10), max(perSecond/10, 1)),
		channels: throttle.New[string](45*time.Second/time.Duration(perSecond), 5),
	}
}

// Close drops the idle connections.
func (c *Client) Close() { c.session.Client.Transport.(redirect).next.CloseIdleConnections() }

// redirect sends discordgo's requests to the configured host and to version 10 of the API.
type redirect struct {
	base *url.URL
	next *http.Transport
}

func (r redirect) RoundTrip(original *http.Request) (*http.Response, error) {
	request, target := *original, *original.URL
	target.Scheme, target.Host = r.base.Scheme, r.base.Host
	target.Path = "/api/v10/" + strings.TrimPrefix(target.Path, "/api/v"+discordgo.APIVersion+"/")
	request.URL, request.Host = &target, ""
	return r.next.RoundTrip(&request)
}

// Error is a request that failed. It never holds a URL, since that may hold a token.
type Error struct {
	Status     int // 0 if no answer came
	Code       int
	RetryAfter time.Duration
	Cause      string
}

// Discord's codes that the bot acts on.
const (
	ChannelGone     = 10003
	MessageGone     = 10008
	TooManyEdits    = 30046
	AlreadyAnswered = 40060
	ThreadArchived  = 50083
	ThreadExists    = 160004
)

func (e *Error) Error() string {
	return fmt.Sprintf("discord: %s (status %d, code %d)", e.Cause, e.Status, e.Code)
}

// Refused reports that asking again would get the same answer.
func (e *Error) Refused() bool {
	return e.Status >= 400 && e.Status < 500 && e.Status != http.StatusTooManyRequests && e.Code != TooManyEdits
}

// Failure returns the Error in err, or an empty one.
func Failure(err error) *Error {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure
	}
	return &Error{}
}

func scrub(err error) *Error {
	if limited, ok := errors.AsType[*discordgo.RateLimitError](err); ok {
		return &Error{Status: http.StatusTooManyRequests, RetryAfter: limited.RetryAfter, Cause: limited.Message}
	}
	if rest, ok := errors.AsType[*discordgo.RESTError](err); ok {
		failure := &Error{Status: rest.Response.StatusCode, Cause: http.StatusText(rest.Response.StatusCode)}
		if rest.Message != nil {
			failure.Code, failure.Cause = rest.Message.Code, rest.Message.Message
		}
		return failure
	}
	if transport, ok := errors.AsType[*url.Error](err); ok {
		return &Error{Cause: transport.Err.Error()}
	}
	return &Error{Cause: "a bad answer from the gateway or a proxy"}
}

// send gives each request a bucket of its own, because discordgo never frees
// its buckets, shares one among all edits, and sleeps in them without a bound.
func (c *Client) send(ctx context.Context, method, route string, b body) ([]byte, error) {
	answer, err := c.session.RequestWithLockedBucket(method, discordgo.EndpointAPI+route, b.kind, b.data,
		discordgo.NewRatelimiter().LockBucket(""), 0, discordgo.WithContext(ctx))
	if err != nil {
		return nil, scrub(err)
	}
	return answer, nil
}

// insist is send for what the bot cannot do without. It outlasts a hiccup, but not a refusal.
func (c *Client) insist(ctx context.Context, method, route string, b body) ([]byte, error) {
	const tries, longestWait = 6, 30 * time.Second
	for try := 1; ; try++ {
		answer, err := c.send(ctx, method, route, b)
		failure := Failure(err)
		switch {
		case failure.Status == http.StatusUnauthorized && failure.Code == 0: // an interaction's token has a code
			return nil, ErrToken
		case err == nil || failure.Refused() || failure.RetryAfter > longestWait || try == tries || ctx.Err() != nil:
			return answer, err
		}
		sleep(ctx, max(failure.RetryAfter, retryPause<<(try-1)))
	}
}

// paced sends a request that counts toward the global limit and a channel's.
// A wait for the channel comes back as a 429, so that it holds up no other.
func (c *Client) paced(ctx context.Context, method, channel, route string, b body) ([]byte, error) {
	wait := time.Until(time.Unix(0, c.pausedUntil.Load()))
	if wait <= 0 {
		_, wait = c.channels.Reserve(method+channel, time.Now())
	}
	if wait > 0 {
		return nil, &Error{Status: http.StatusTooManyRequests, RetryAfter: wait, Cause: "held back to stay within the limits"}
	}
	if err := c.global.Wait(ctx); err != nil {
		return nil, err
	}
	answer, err := c.send(ctx, method, "channels/"+channel+route, b)
	if failure := Failure(err); failure.RetryAfter > 0 && strings.Contains(failure.Cause, "global") {
		c.pausedUntil.Store(time.Now().Add(failure.RetryAfter).UnixNano())
	}
	return answer, err
}

type created struct {
	ID          string `json:"id"`
	Interaction struct {
		MessageID string `json:"response_message_id"`
	} `json:"interaction"`
}

func decode[T created | Application | Sharding](answer []byte, err error) (value T, _ error) {
	if err == nil {
		err = json.Unmarshal(answer, &value)
	}
	return value, err
}

// Post sends a message to a channel and returns its ID.
func (c *Client) Post(ctx context.Context, channel string, m Message) (string, error) {
	made, err := decode[created](c.paced(ctx, http.MethodPost, channel, "/messages", encode(m.payload(0), m.Files...)))
	return made.ID, err
}

// Edit replaces a message in a channel.
func (c *Client) Edit(ctx context.Context, channel, message string, m Message) error {
	_, err := c.paced(ctx, http.MethodPatch, channel, "/messages/"+message, encode(m.payload(0), m.Files...))
	return err
}

// Delete removes a message from a channel.
func (c *Client) Delete(ctx context.Context, channel, message string) error {
	_, err := c.paced(ctx, http.MethodDelete, channel, "/messages/"+message, body{})
	return err
}

// StartThread opens a thread on a message. The thread gets the message's ID.
func (c *Client) StartThread(ctx context.Context, channel, message, name string) error {
	_, err := c.paced(ctx, http.MethodPost, channel, "/messages/"+message+"/threads", encode(thread{Cut(name, 100)}))
	if Failure(err).Code == ThreadExists {
		return nil
	}
	return err
}

// Application is what Discord knows of the bot.
type Application struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	PublicKey string `json:"verify_key"`
	Endpoint  string `json:"interactions_endpoint_url"`
}

// ErrToken says that Discord does not take the token.
var ErrToken = errors.New("DISCORD_TOKEN was rejected; reset the token on the Bot page of https://discord.com/developers/applications and set the new one")

// Application asks who the token belongs to.
func (c *Client) Application(ctx context.Context) (Application, error) {
	return decode[Application](c.insist(ctx, http.MethodGet, "applications/@me", body{}))
}

// Register replaces all of the application's commands.
func (c *Client) Register(ctx context.Context, application string, commands []Command) error {
	_, err := c.insist(ctx, http.MethodPut, "applications/"+application+"/commands", encode(commands))
	return err
}
