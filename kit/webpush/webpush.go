// Package webpush sends messages by Web Push (RFC 8030, 8291 and 8292), and only to the browsers' known push services.
package webpush

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"time"

	protocol "github.com/SherClockHolmes/webpush-go"
)

// Key is the pair by which push services know a sender (VAPID). Browsers subscribe to its public half.
type Key struct{ Private, Public string }

// NewKey returns a fresh one.
func NewKey() (k Key, err error) {
	k.Private, k.Public, err = protocol.GenerateVAPIDKeys()
	return k, err
}

// Message is one push.
type Message struct {
	Payload []byte
	// Topic is any text. A message replaces one of the same topic that is still undelivered.
	Topic string
	// TTL is how long the service keeps it for a browser that is out of reach.
	TTL time.Duration
	// Site is the sender's https address, by which the service can reach them.
	Site string
}

// ErrGone says that a subscription has ended for good.
var ErrGone = errors.New("the subscription has ended")

// Unavailable is a failure that is worth another try.
type Unavailable struct {
	Cause string
	// RetryAfter is the wait that the service has asked for, if any.
	RetryAfter time.Duration
}

func (u *Unavailable) Error() string { return u.Cause }

// paddedSize is that of every message, so that its length tells the service nothing.
const paddedSize = 2048

// Client sends pushes. The zero value uses the default transport.
type Client struct{ Transport http.RoundTripper }

// Send returns nil once the service has the message, or else ErrGone, *Unavailable, or an error that another try would not mend.
// No error holds the endpoint or a key.
func (c Client) Send(ctx context.Context, from Key, to Subscription, m Message) error {
	if err := to.Check(); err != nil {
		return err
	}
	topic := sha256.Sum256([]byte(m.Topic + to.Auth)) // with the secret, a service cannot tell which browsers share a topic
	response, err := protocol.SendNotificationWithContext(ctx, slices.Clone(m.Payload),
		&protocol.Subscription{Endpoint: to.Endpoint, Keys: protocol.Keys{P256dh: to.P256dh, Auth: to.Auth}},
		&protocol.Options{
			HTTPClient: oneRequest{cmp.Or(c.Transport, http.DefaultTransport)}, RecordSize: paddedSize,
			Topic: base64.RawURLEncoding.EncodeToString(topic[:24]), TTL: int(m.TTL.Seconds()), Urgency: protocol.UrgencyHigh,
			Subscriber: m.Site, VAPIDPrivateKey: from.Private, VAPIDPublicKey: from.Public,
		})
	if err != nil {
		return err
	}
	_, _ = io.CopyN(io.Discard, response.Body, 4096) // which lets the connection be used again
	_ = response.Body.Close()                        // the status has the say
	return outcome(response)
}

func outcome(r *http.Response) error {
	switch status := r.StatusCode; {
	case status/100 == 2:
		return nil
	case status == http.StatusNotFound || status == http.StatusGone:
		return ErrGone
	case status == http.StatusTooManyRequests || status >= 500:
		return &Unavailable{Cause: fmt.Sprint("status ", status), RetryAfter: retryAfter(r.Header.Get("Retry-After"))}
	default:
		return fmt.Errorf("refused with status %d", status)
	}
}

func retryAfter(header string) time.Duration {
	if at, err := http.ParseTime(header); err == nil {
		return time.Until(at)
	}
	seconds, _ := strconv.ParseUint(header, 10, 31) // 0 if there is none
	return time.Duration(seconds) * time.Second
}

// oneRequest takes the place of http.Client, which would follow redirects, and put the endpoint into its errors.
type oneRequest struct{ transport http.RoundTripper }

func (o oneRequest) Do(r *http.Request) (*http.Response, error) {
	response, err := o.transport.RoundTrip(r)
	if err != nil {
		return nil, &Unavailable{Cause: err.Error()}
	}
	return response, nil
}
