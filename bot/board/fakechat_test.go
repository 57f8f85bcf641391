package board

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"kickabout/bot/discord"
	"kickabout/game"
)

// chat is Discord. A message's content is the fingerprint that was drawn on it.
type chat struct {
	messages map[string]*posted
	nonces   map[string]string
	// closed holds the code with which a room refuses the bot's own requests.
	closed map[game.Room]int
	tokens map[discord.Handle]*posted
	serial int
}

type posted struct {
	id, content string
	room        game.Room
	deleted     bool
	// written is when it was last posted or edited.
	written time.Time
}

// The rooms. The bot is not in the group.
const group, stands game.Room = "group", "stands"

var playRooms = []game.Room{"hall", "hall", "yard", "shed", group}

func refusal(code int) error { return &discord.Error{Status: http.StatusForbidden, Code: code} }

func (w *world) newToken(m *posted) discord.Handle {
	w.serial++
	token := (&discord.Interaction{Token: strconv.Itoa(w.serial), Received: time.Now()}).Original()
	w.tokens[token] = m
	return token
}

func (w *world) create(room game.Room, content string) *posted {
	w.serial++
	m := &posted{id: strconv.Itoa(w.serial), room: room}
	w.messages[m.id] = m
	_ = w.overwrite(m, content) // its room is there
	return m
}

func (w *world) overwrite(m *posted, content string) error {
	switch {
	case w.closed[m.room] == discord.ChannelGone:
		return refusal(discord.ChannelGone)
	case m.deleted:
		return refusal(discord.MessageGone)
	}
	if versionOf(content) != 0 && versionOf(content) < versionOf(m.content) {
		w.met["older pictures on newer ones"]++
	}
	w.trace("message %s in %s shows %q", m.id, m.room, content)
	m.content, m.written = content, w.now
	w.noteSight(m)
	return nil
}

func versionOf(content string) int { return SeenVersion(Row{Shown: content}) }

// fakeChat is one process's way to it.
type fakeChat struct{ *process }

const (
	clientTimeout = 10 * time.Second
	longestDelay  = 45 * time.Second
)

// request has its effect when it arrives, also if its sender has given up or died by then.
func (c fakeChat) request(effect func() error) error {
	c.lastRequest = c.now
	answer, way := error(&discord.Error{Cause: "timeout"}), c.lag(200*time.Millisecond, longestDelay)
	switch {
	case c.strikes(30):
		c.sleep(min(way, clientTimeout))
		return &discord.Error{Status: http.StatusTooManyRequests, RetryAfter: time.Second + c.upTo(30*time.Second)}
	case !c.strikes(40):
		c.after(way, func() { answer = effect() })
	}
	c.sleep(min(way+time.Millisecond+c.lag(200*time.Millisecond, clientTimeout), clientTimeout))
	if c.strikes(40) {
		return &discord.Error{Status: http.StatusBadGateway}
	}
	return answer
}

func (c fakeChat) inRoom(room string, effect func() error) error {
	return c.request(func() error {
		if code := c.closed[game.Room(room)]; code != 0 {
			return refusal(code)
		}
		return effect()
	})
}

func (c fakeChat) byToken(h discord.Handle, effect func(*posted) error) error {
	return c.request(func() error {
		if c.tokens[h] == nil {
			return &discord.Error{Status: http.StatusUnauthorized}
		}
		return effect(c.tokens[h])
	})
}

func (c fakeChat) Post(_ context.Context, channel string, m discord.Message) (string, error) {
	err := c.inRoom(channel, func() error {
		if c.nonces[m.Nonce] == "" {
			c.nonces[m.Nonce] = c.create(game.Room(channel), m.Content).id
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	return c.nonces[m.Nonce], nil
}

func (c fakeChat) PostBy(_ context.Context, h discord.Handle, m discord.Message) (string, discord.Handle, error) {
	var made *posted
	err := c.byToken(h, func(beside *posted) error {
		if c.closed[beside.room] == discord.ChannelGone {
			return refusal(discord.ChannelGone)
		}
		made = c.create(beside.room, m.Content)
		return nil
	})
	if err != nil {
		return "", h, err
	}
	return made.id, c.newToken(made), nil
}

func (c fakeChat) Edit(_ context.Context, channel, message string, m discord.Message) error {
	return c.inRoom(channel, func() error { return c.overwrite(c.messages[message], m.Content) })
}

func (c fakeChat) EditBy(_ context.Context, h discord.Handle, m discord.Message) error {
	return c.byToken(h, func(target *posted) error { return c.overwrite(target, m.Content) })
}

func (c fakeChat) Delete(_ context.Context, channel, message string) error {
	return c.inRoom(channel, func() error {
		c.messages[message].deleted = true
		return nil
	})
}

func (c fakeChat) StartThread(_ context.Context, channel, _, _ string) error {
	return c.inRoom(channel, func() error { return nil })
}

func (c fakeChat) Parent(context.Context, string) (string, error) {
	return "hall", c.request(func() error { return nil })
}

func (c fakeChat) OpenDM(_ context.Context, user string) (string, error) {
	return "dm " + user, c.request(func() error { return nil })
}

type fakeMessages struct{}

func (fakeMessages) Board(s Subject, _ Row) discord.Message {
	return discord.Message{Content: Fingerprint(s)}
}
func (fakeMessages) Elsewhere(Subject, Row) discord.Message {
	return discord.Message{Content: signposted}
}
func (fakeMessages) Replaced(Subject, Row) discord.Message {
	return discord.Message{Content: "replaced"}
}
func (fakeMessages) ThreadName(Subject, Row) string { return "thread" }

func (fakeMessages) Ping(Subject, Row, game.Seats) discord.Message {
	return discord.Message{Content: "ping"}
}
func (fakeMessages) Rehoused(Subject, Row, game.Seats) discord.Message {
	return discord.Message{Content: "rehoused"}
}
