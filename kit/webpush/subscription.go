package webpush

import (
	"crypto/ecdh"
	"encoding/base64"
	"errors"
	"net/url"
	"regexp"
)

// Subscription is where a browser takes pushes, and the keys that they are encrypted for. All of it is secret.
type Subscription struct {
	Endpoint string
	// P256dh and Auth are in URL-safe Base64 without padding, as browsers give them.
	P256dh, Auth string
}

// Why a subscription is refused.
var (
	ErrUnknownService = errors.New("the endpoint is not at a known push service")
	ErrBadKeys        = errors.New("the subscription's keys are malformed")
)

// maxEndpoint is several times the longest in use, and fits an index of PostgreSQL.
const maxEndpoint = 2000

// knownEndpoint matches the text itself, so that no two parsers can disagree about its host. It allows no user, port or fragment.
var knownEndpoint = regexp.MustCompile(`^https://(` +
	`fcm\.googleapis\.com/|jmt17\.google\.com/fcm/send/|` + // Google; the second is for Chromium and for Chrome's previews
	`updates\.push\.services\.mozilla\.com/|` +
	`([a-z0-9-]+\.)+push\.apple\.com/|` +
	`([a-z0-9-]+\.)+notify\.windows\.com/` +
	`)[\w.~%:/?&=+-]+$`)

// Check returns ErrUnknownService, ErrBadKeys or nil.
func (s Subscription) Check() error {
	if len(s.Endpoint) > maxEndpoint || !knownEndpoint.MatchString(s.Endpoint) || s.Host() == "" {
		return ErrUnknownService
	}
	const pointBytes, authBytes = 65, 16
	if _, err := ecdh.P256().NewPublicKey(decode(s.P256dh, pointBytes)); err != nil || len(decode(s.Auth, authBytes)) != authBytes {
		return ErrBadKeys
	}
	return nil
}

// Host names the push service. It is all of a subscription that may be logged.
func (s Subscription) Host() string {
	address, err := url.Parse(s.Endpoint)
	if err != nil {
		return ""
	}
	return address.Host
}

// decode returns nil for a text of the wrong length, which the decoder alone would not: it skips any number of line ends.
func decode(text string, size int) []byte {
	data, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || len(text) != base64.RawURLEncoding.EncodedLen(size) {
		return nil
	}
	return data
}
