package discord

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"kickabout/kit/chore"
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
	// patience is how long an interaction may go without an answer before it is deferred. Discord waits 3 s.
	patience   = 2 * time.Second
	firstLimit = 3 * time.Second
	retryPause = 100 * time.Millisecond
)

// Reply answers one interaction. It defers by itself when the handler or an
// upload is slow, and then takes the routes that are still open.
type Reply struct {
	client   *Client
	to       *Interaction
	watchdog *time.Timer
	answered func()

	mu       sync.Mutex
	first    int // the type of the first answer, or 0
	repeated bool
}

// NewReply starts the clock. Answered is called once, after the first answer. Close the Reply when done.
func (c *Client) NewReply(ctx context.Context, i *Interaction, answered func()) *Reply {
	r := &Reply{client: c, to: i, answered: sync.OnceFunc(answered)}
	r.watchdog = time.AfterFunc(r.patienceLeft(), func() { _ = r.Defer(ctx) }) // the handler's own answer will report the failure
	return r
}

func (r *Reply) patienceLeft() time.Duration { return patience - time.Since(r.to.Received) }

// Close stops the clock.
func (r *Reply) Close() { r.watchdog.Stop() }

// callback tries again while the token lives. A repeat is harmless, because Discord takes one answer only.
func (r *Reply) callback(ctx context.Context, query string, b body) ([]byte, error) {
	path := "interactions/" + r.to.ID + "/" + r.to.Token + "/callback" + query
	for {
		answer, err := r.client.send(ctx, route{lane: firstAnswer, method: http.MethodPost, path: path}, b)
		failure := Failure(err)
		pause := max(failure.RetryAfter, retryPause)
		tooLate := time.Since(r.to.Received)+pause > firstLimit-retryPause
		if err == nil || failure.Refused() || ctx.Err() != nil || tooLate {
			return answer, err
		}
		chore.Sleep(ctx, pause)
	}
}

// unlessAnswered forgives the refusal that says that an earlier try got through.
func unlessAnswered(err error) error {
	if Failure(err).Code == AlreadyAnswered {
		return nil
	}
	return err
}

// answerBriefly gives a first answer that has nothing to upload, unless one has been given.
func (r *Reply) answerBriefly(ctx context.Context, kind int, b body) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.first != 0 {
		return nil
	}
	defer r.answered()
	r.first = kind
	_, err := r.callback(ctx, "", b)
	return unlessAnswered(err)
}

// errOvertaken says that an upload was so slow that a deferral has become the first answer.
var errOvertaken = errors.New("deferred instead")

// answerInFull gives a first answer with a message. If that is still on its way when
// patience ends, a deferral races it, and Discord takes whichever arrives first.
func (r *Reply) answerInFull(ctx context.Context, kind int, query string, b body, fallback int) ([]byte, error) {
	defer r.answered()
	r.first = kind
	uploading, abandon := context.WithCancel(ctx)
	defer abandon()
	deferred := make(chan bool, 1)
	race := time.AfterFunc(r.patienceLeft(), func() {
		_, err := r.callback(ctx, "", deferralBody(fallback))
		if deferred <- err == nil; err == nil {
			abandon()
		}
	})
	answer, err := r.callback(uploading, query, b)
	if !race.Stop() && <-deferred {
		r.first = fallback
		return nil, errOvertaken
	}
	return answer, err
}

// deferralBody makes a command's placeholder private, because a deferred message can neither ping nor turn private later.
func deferralBody(kind int) body {
	if kind == laterEdit {
		return encode(callback[deferral]{Type: laterEdit})
	}
	return encode(callback[deferral]{laterMessage, &deferral{ephemeral}})
}

// Defer buys time, unless an answer has been given.
func (r *Reply) Defer(ctx context.Context) error {
	switch r.to.Kind {
	case Autocomplete:
		return r.Suggest(ctx, nil)
	case Click:
		return r.answerBriefly(ctx, laterEdit, deferralBody(laterEdit))
	}
	return r.Thinking(ctx)
}

// Thinking shows that a private answer is on its way.
func (r *Reply) Thinking(ctx context.Context) error {
	return r.answerBriefly(ctx, laterMessage, deferralBody(laterMessage))
}

// Suggest answers an autocomplete request.
func (r *Reply) Suggest(ctx context.Context, choices []Choice) error {
	choices = append([]Choice{}, choices[:min(len(choices), MaxChoices)]...)
	return r.answerBriefly(ctx, suggest, encode(callback[suggestions]{suggest, &suggestions{choices}}))
}

// Owed reports that the user still waits: there is no answer, or only the placeholder of one.
func (r *Reply) Owed() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.first == 0 || r.first == laterMessage
}

// Repeated reports that an answer was sent twice, so that Discord may have the one copy and may yet get the other.
func (r *Reply) Repeated() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.repeated
}

// editOriginal is called with the mutex held.
func (r *Reply) editOriginal(ctx context.Context, m Message) error {
	to, content := r.to.Original().route(http.MethodPatch), m.body(0)
	_, err := r.client.sendWhenClear(ctx, to, content)
	if MayArrive(err) {
		r.repeated = true
		_, err = r.client.sendWithRetries(ctx, to, content)
	}
	if err == nil && r.first == laterMessage {
		r.first = newMessage
	}
	return err
}

// Private sends a message that only the user sees.
func (r *Reply) Private(ctx context.Context, m Message) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.first == 0 {
		_, err := r.answerInFull(ctx, newMessage, "", m.answerOfType(newMessage, ephemeral), laterMessage)
		if !errors.Is(err, errOvertaken) {
			return unlessAnswered(err)
		}
	}
	if r.first == laterMessage {
		return r.editOriginal(ctx, m)
	}
	_, err := r.client.sendWhenClear(ctx, webhookRoute(http.MethodPost, r.to.webhook(), ""), m.body(ephemeral))
	return err
}

// Removable is Private, and returns the message's handle. That is not usable if the message had to be a follow-up.
func (r *Reply) Removable(ctx context.Context, m Message) (Handle, error) {
	original := r.Owed()
	err := r.Private(ctx, m)
	r.mu.Lock()
	defer r.mu.Unlock()
	if err != nil || !original || r.first != newMessage {
		return Handle{}, err
	}
	return r.to.Original(), nil
}

// Vanish leaves nothing: no answer to a command, and of a click not the private message that it was on.
// If Discord will not remove that, it shows a short text instead.
func (r *Reply) Vanish(ctx context.Context, instead string) error {
	if err := r.Defer(ctx); err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.client.DeleteBy(ctx, r.to.Original()); err == nil || Failure(err).Code == MessageGone {
		r.first = newMessage
		return nil
	}
	return r.editOriginal(ctx, Message{Content: instead})
}

// Update replaces the message that was clicked. After an error nobody knows what it shows.
func (r *Reply) Update(ctx context.Context, m Message) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.first == 0 {
		_, err := r.answerInFull(ctx, editMessage, "", m.answerOfType(editMessage, 0), laterEdit)
		if !errors.Is(err, errOvertaken) {
			return err
		}
	}
	return r.editOriginal(ctx, m)
}

// Post sends a message that the channel sees, and returns its ID.
func (r *Reply) Post(ctx context.Context, m Message) (string, Handle, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.first == 0 {
		if id, err := r.postAsFirstAnswer(ctx, m); !errors.Is(err, errOvertaken) {
			return id, r.to.Original(), err
		}
	}
	if r.first == laterMessage { // a follow-up would take the place of the private placeholder
		if err := r.editOriginal(ctx, Message{Content: "👇"}); err != nil {
			return "", Handle{}, err
		}
	}
	return r.client.PostBy(ctx, r.to.Original(), m)
}

func (r *Reply) postAsFirstAnswer(ctx context.Context, m Message) (string, error) {
	answer, err := r.answerInFull(ctx, newMessage, "?with_response=true", m.answerOfType(newMessage, 0), laterMessage)
	if len(answer) == 0 && unlessAnswered(err) == nil { // it is posted, but the answer with its ID was lost
		r.repeated = true
		made, err := decode[created](r.client.sendWithRetries(ctx, r.to.Original().route(http.MethodGet), body{}))
		if made.Flags&ephemeral != 0 { // it was a deferral that got through
			r.first = laterMessage
			return "", errOvertaken
		}
		return made.ID, err
	}
	made, err := decode[created](answer, err)
	return made.Interaction.MessageID, err
}

// MayArrive reports that a request has failed without a clear no, so that it may have been carried out, or may still be.
func MayArrive(err error) bool {
	failure, sent := errors.AsType[*Error](err)
	return sent && !failure.Unsent && (failure.Status == 0 || failure.Status >= http.StatusInternalServerError)
}
