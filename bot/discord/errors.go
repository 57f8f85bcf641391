package discord

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ErrToken says that Discord does not take the token.
var ErrToken = errors.New("DISCORD_TOKEN was rejected; reset the token on the Bot page of " +
	"https://discord.com/developers/applications and set the new one")

// Error is a request that failed. It never holds a URL, since that may hold a token.
type Error struct {
	Status     int // 0 if no answer came
	Code       int
	RetryAfter time.Duration
	Cause      string
	// Unsent says that the request was held back here, and Discord never saw it.
	Unsent bool

	scope scope
}

// scope says what a 429 holds up.
type scope uint8

const (
	ownBucket    scope = iota
	sharedBucket       // a limit shared with other apps, which does not count as an invalid request
	allChannels
	wholeAddress // Discord's proxy has blocked this IP address
)

// Discord's codes that the bot acts on.
const (
	ChannelGone     = 10003
	MessageGone     = 10008
	WebhookGone     = 10015
	TooManyEdits    = 30046
	AlreadyAnswered = 40060
	NoAccess        = 50001
	NoPermission    = 50013
	ThreadArchived  = 50083
	ThreadExists    = 160004
	ThreadLocked    = 160005
)

func (e *Error) Error() string {
	return fmt.Sprintf("discord: %s (status %d, code %d)", e.Cause, e.Status, e.Code)
}

// Refused reports that asking again would get the same answer.
func (e *Error) Refused() bool {
	return e.Status >= 400 && e.Status < 500 && e.Status != http.StatusTooManyRequests
}

// TokenDead reports that an interaction's token no longer works.
func (e *Error) TokenDead() bool { return e.Status == http.StatusUnauthorized || e.Code == WebhookGone }

// invalid reports that the answer counts toward a ban of the address.
func (e *Error) invalid() bool {
	limited := e.Status == http.StatusTooManyRequests && e.scope != sharedBucket
	return limited || e.Status == http.StatusUnauthorized || e.Status == http.StatusForbidden
}

// Failure returns the Error in err, or an empty one.
func Failure(err error) *Error {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure
	}
	return &Error{}
}

func heldBack(wait time.Duration, why string) *Error {
	return &Error{Status: http.StatusTooManyRequests, RetryAfter: wait, Cause: "held back " + why, Unsent: true}
}

// unstatedWait is for a 429 that does not say how long to wait.
const unstatedWait = time.Minute

// readFailure turns an error response into an Error.
func readFailure(response *http.Response, body []byte) *Error {
	var said struct {
		Code       int         `json:"code"`
		Message    string      `json:"message"`
		RetryAfter float64     `json:"retry_after"`
		Global     bool        `json:"global"`
		Fields     fieldErrors `json:"errors"`
		// The OAuth2 routes have these in the place of a message.
		OAuth       string `json:"error"`
		Description string `json:"error_description"`
	}
	fromDiscord := json.Unmarshal(body, &said) == nil
	e := &Error{Status: response.StatusCode, Code: said.Code, Cause: cmp.Or(said.Message, http.StatusText(response.StatusCode))}
	if said.OAuth != "" {
		e.Cause = Cut(strings.TrimSpace(said.OAuth+" "+said.Description), 200)
	}
	if fields := said.Fields.list(""); len(fields) > 0 {
		e.Cause = Cut(e.Cause+": "+strings.Join(fields, "; "), 600)
	}
	header := response.Header
	e.RetryAfter = cmp.Or(fromSeconds(said.RetryAfter), secondsIn(header, "Retry-After"))
	if e.Status != http.StatusTooManyRequests {
		return e
	}
	e.RetryAfter = cmp.Or(e.RetryAfter, secondsIn(header, "X-RateLimit-Reset-After"), unstatedWait)
	switch named := header.Get("X-RateLimit-Scope"); {
	case !fromDiscord:
		e.scope = wholeAddress
	case said.Global || named == "global" || header.Get("X-RateLimit-Global") == "true":
		e.scope = allChannels
	case named == "shared":
		e.scope = sharedBucket
	}
	return e
}

func fromSeconds(seconds float64) time.Duration {
	return time.Duration(max(seconds, 0) * float64(time.Second))
}

func secondsIn(header http.Header, name string) time.Duration {
	seconds, _ := strconv.ParseFloat(header.Get(name), 64) // an absent header is no time
	return fromSeconds(seconds)
}

// fieldErrors mirrors a request's shape, with a list named _errors at each field that is wrong.
type fieldErrors map[string]json.RawMessage

func (f fieldErrors) list(path string) (found []string) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		var inner fieldErrors
		var complaints []struct{ Message string }
		switch {
		case name != "_errors" && json.Unmarshal(f[name], &inner) == nil:
			found = append(found, inner.list(strings.TrimPrefix(path+"."+name, "."))...)
		case json.Unmarshal(f[name], &complaints) == nil:
			for _, complaint := range complaints {
				found = append(found, cmp.Or(path, "the request")+": "+complaint.Message)
			}
		}
	}
	return found
}
