package discord

import (
	"context"
	"net/http"
	"sync"
	"time"
)

// The callback types.
const (
	newMessage   = 4
	laterMessage = 5
	laterEdit    = 6
	editMessage  = 7
	suggest      = 8
)

const (
	// patience is how long a handler has before its interaction is deferred. Discord waits 3 s.
	patience   = 2 * time.Second
	firstLimit = 3 * time.Second
	retryPause = 100 * time.Millisecond
)

// Reply answers one interaction. It defers by itself when the handler is slow,
// and then takes the routes that are still open.
type Reply struct {
	client   *Client
	to       *Interaction
	watchdog *time.Timer
	answered func()

	mu    sync.Mutex
	first int // the type of the first answer, or 0
}

// NewReply starts the clock. Answered is called once, after the first answer. Close the Reply when done.
func (c *Client) NewReply(ctx context.Context, i *Interaction, answered func()) *Reply {
	r := &Reply{client: c, to: i, answered: answered}
	r.watchdog = time.AfterFunc(patience-time.Since(i.Received), func() { _ = r.Defer(ctx) }) // the handler's own answer will report the failure
	return r
}

// Close stops the clock.
func (r *Reply) Close() { r.watchdog.Stop() }

// callback tries again while the token lives. A repeat is harmless, because Discord takes one answer only.
func (r *Reply) callback(ctx context.Context, kind int, query string, b body) (answer []byte, err error) {
	defer r.answered()
	r.first = kind
	for {
		answer, err = r.client.send(ctx, http.MethodPost, "interactions/"+r.to.ID+"/"+r.to.Token+"/callback"+query, b)
		failure := Failure(err)
		pause := max(failure.RetryAfter, retryPause)
		if err == nil || failure.Refused() || ctx.Err() != nil || time.Since(r.to.Received)+pause > firstLimit-retryPause {
			return answer, err
		}
		time.Sleep(pause)
	}
}

// landed forgives the refusal that says that an earlier try got through.
func landed(_ []byte, err error) error {
	if Failure(err).Code == AlreadyAnswered {
		return nil
	}
	return err
}

// Defer buys time, unless an answer has been given. A command is deferred in
// private, because a deferred message can neither ping nor turn private later.
func (r *Reply) Defer(ctx context.Context) error {
	if r.to.Kind == Autocomplete {
		return r.Suggest(ctx, nil)
	}
	if r.to.Kind == Slash {
		return r.Thinking(ctx)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.first != 0 {
		return nil
	}
	return landed(r.callback(ctx, laterEdit, "", encode(callback[deferral]{Type: laterEdit})))
}

// Thinking shows that a private answer is on its way.
func (r *Reply) Thinking(ctx context.Context) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.first != 0 {
		return nil
	}
	return landed(r.callback(ctx, laterMessage, "", encode(callback[deferral]{laterMessage, &deferral{ephemeral}})))
}

// Suggest answers an autocomplete request.
func (r *Reply) Suggest(ctx context.Context, choices []Choice) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.first != 0 {
		return nil
	}
	choices = append([]Choice{}, choices[:min(len(choices), MaxChoices)]...)
	return landed(r.callback(ctx, suggest, "", encode(callback[suggestions]{suggest, &suggestions{choices}})))
}

// Private sends a message that only the user sees.
func (r *Reply) Private(ctx context.Context, m Message) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch r.first {
	case 0:
		return landed(r.callback(ctx, newMessage, "", encode(callback[payload]{newMessage, m.payload(ephemeral)}, m.Files...)))
	case laterMessage:
		r.first = newMessage
		return r.client.EditBy(ctx, r.to.handle("@original"), m)
	}
	_, err := r.client.send(ctx, http.MethodPost, r.to.webhook(), encode(m.payload(ephemeral), m.Files...))
	return err
}

// Update replaces the message that was clicked.
func (r *Reply) Update(ctx context.Context, m Message) (Handle, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	handle := r.to.handle("@original")
	if r.first != 0 {
		return handle, r.client.EditBy(ctx, handle, m)
	}
	_, err := r.callback(ctx, editMessage, "", encode(callback[payload]{editMessage, m.payload(0)}, m.Files...))
	return handle, err // after AlreadyAnswered nobody knows what the message shows
}

// Post sends a message that the channel sees, and returns its ID.
func (r *Reply) Post(ctx context.Context, m Message) (string, Handle, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	original := r.to.handle("@original")
	switch r.first {
	case 0:
		answer, err := r.callback(ctx, newMessage, "?with_response=true", encode(callback[payload]{newMessage, m.payload(0)}, m.Files...))
		if len(answer) == 0 && landed(answer, err) == nil { // it is posted, but the answer with its ID was lost
			made, err := decode[created](r.client.insist(ctx, http.MethodGet, original.route, body{}))
			return made.ID, original, err
		}
		made, err := decode[created](answer, err)
		return made.Interaction.MessageID, original, err
	case laterMessage: // a follow-up would take the place of the private placeholder
		r.first = newMessage
		if err := r.client.EditBy(ctx, original, Message{Content: "👇"}); err != nil {
			return "", Handle{}, err
		}
	}
	made, err := decode[created](r.client.send(ctx, http.MethodPost, r.to.webhook(), encode(m.payload(0), m.Files...)))
	return made.ID, r.to.handle(made.ID), err
}
