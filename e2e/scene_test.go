// Package e2e plays the whole product: real discordgo over a socket, a real
// database, real processes and a real browser, with the sandbox as Discord.
package e2e

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"kickabout/app"
	"kickabout/bot/sandbox"
	"kickabout/config"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/service/access"
	"kickabout/text"
)

const (
	pace = 50 * time.Millisecond
	// patience only ends a test that would otherwise hang.
	patience = 40 * time.Second
)

type (
	user    = *sandbox.User
	channel = *sandbox.Channel
	message = *sandbox.Message
)

// journal is a log that can be read while it is written.
type journal struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (j *journal) Write(p []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.Write(p)
}

func (j *journal) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.String()
}

// scene is a bot, and a server with three people in it. Home is its admin.
type scene struct {
	t                   testing.TB
	discord             *sandbox.Sandbox
	options             app.Options
	app                 *app.App
	stop                func() error
	log                 journal
	troubled            bool         // errors in the log are expected
	ahead               atomic.Int64 // of the wall clock
	home, away, visitor user
	games               channel
}

// newStage returns a scene whose bot has not started.
func newStage(t testing.TB, o sandbox.Options) *scene {
	o.Pace, o.RateLimit = pace, cmp.Or(o.RateLimit, 5000)
	discord, err := sandbox.Start("127.0.0.1:0", o)
	fixture.Must(t, err)
	address, err := url.Parse(discord.URL)
	fixture.Must(t, err)
	s := &scene{
		t:       t,
		discord: discord,
		home:    discord.User("Home"),
		away:    discord.User("Away"),
		visitor: discord.User("Visitor"),
		games:   discord.Channel(1, "games"),
	}
	s.home.Admin = true
	s.options = app.Options{
		Settings: config.Settings{
			Token:      discord.Token,
			Database:   fixture.SQLite(t),
			DiscordAPI: address,
			RateLimit:  o.RateLimit,
			HTTPAddr:   "127.0.0.1:0",
			OpsAddr:    "127.0.0.1:0",
		},
		Log:      slog.New(slog.NewTextHandler(&s.log, nil)),
		Pace:     pace,
		NoPauses: true,
		Now:      func() time.Time { return time.Now().Add(time.Duration(s.ahead.Load())) },
	}
	t.Cleanup(s.finish)
	return s
}

func newScene(t *testing.T) *scene {
	t.Parallel()
	return newStage(t, sandbox.Options{}).start()
}

func (s *scene) start() *scene {
	ctx, cancel := context.WithCancel(context.Background())
	running, err := app.Start(ctx, s.options)
	s.app, s.stop = running, sync.OnceValue(func() error {
		cancel()
		return running.Wait()
	})
	if err != nil {
		s.stop = nil
		s.t.Fatal(err)
	}
	s.until("the bot is ready", running.Bot.Healthy)
	fixture.Must(s.t, running.Service.Clock.Begin(ctx)) // it stood still until the gateway was up, and pass must find it running
	return s
}

// restart stops the bot, lets time pass, and starts it with nothing in memory.
func (s *scene) restart(down time.Duration) {
	fixture.Must(s.t, s.stop())
	s.ahead.Add(int64(down))
	s.start()
}

// pass lets time go by with the bot up.
func (s *scene) pass(d time.Duration) {
	_, err := s.app.Store.Beat(s.t.Context(), s.options.Now().Add(d), 2*d)
	fixture.Must(s.t, err)
	s.ahead.Add(int64(d))
}

// finish holds every test to what must always be so.
func (s *scene) finish() {
	if s.stop != nil {
		if err := s.stop(); err != nil && !s.troubled {
			s.t.Error(err)
		}
	}
	s.discord.Close()
	for _, violation := range s.discord.Violations() {
		s.t.Error("Discord forbids this:", violation)
	}
	log := s.log.String()
	if strings.Contains(log, s.options.Token) || strings.Contains(log, "interaction-") {
		s.t.Error("a token is in the log")
	}
	if strings.Contains(log, "DATA RACE") || !s.troubled && strings.Contains(log, "level=ERROR") {
		s.t.Error("the bot logged an error")
	}
	if s.t.Failed() {
		s.t.Log(log[max(len(log)-5000, 0):])
	}
}

func eventually(holds func() bool) bool {
	for began := time.Now(); !holds(); time.Sleep(min(5*time.Millisecond+time.Since(began)/2, 250*time.Millisecond)) {
		if time.Since(began) > patience {
			return false
		}
	}
	return true
}

func (s *scene) until(what string, holds func() bool) {
	s.t.Helper()
	if !eventually(holds) {
		s.t.Fatal("this never came:", what)
	}
}

// read returns all the words of a message.
func read(m message) string {
	words := m.Content
	for _, c := range m.Controls() {
		words += fmt.Sprintf("\n[%s%s%s]", c.Emoji.Name, c.Label, c.Placeholder)
		for _, o := range c.Options {
			words += " " + o.Label
		}
	}
	for _, file := range m.Files {
		words += "\n" + file.Name + ": " + file.Alt
	}
	return words
}

// see checks that a message holds some texts.
func (s *scene) see(m message, texts ...string) message {
	s.t.Helper()
	if strings.Contains(read(m), text.Missing) || slices.ContainsFunc(texts, func(t string) bool { return !strings.Contains(read(m), t) }) {
		s.t.Fatalf("want %q in:\n%s", texts, read(m))
	}
	return m
}

// without checks that a message holds none of some texts.
func (s *scene) without(m message, texts ...string) message {
	s.t.Helper()
	if slices.ContainsFunc(texts, func(t string) bool { return strings.Contains(read(m), t) }) {
		s.t.Fatalf("want none of %q in:\n%s", texts, read(m))
	}
	return m
}

// private checks that only one user sees a message, and that it holds some texts.
func (s *scene) private(m message, texts ...string) message {
	s.t.Helper()
	if m.Only == "" {
		s.t.Fatalf("everyone sees:\n%s", read(m))
	}
	return s.see(m, texts...)
}

// await returns a message once it holds a text.
func (s *scene) await(m message, text string) message {
	s.t.Helper()
	eventually(func() bool {
		m = s.discord.Current(m)
		return strings.Contains(read(m), text)
	})
	return s.see(m, text)
}

// posted returns the latest message in a channel that holds a text, once there is one.
func (s *scene) posted(in channel, viewer user, text string) (found message) {
	s.t.Helper()
	s.until("a message with "+text, func() bool {
		for _, m := range s.discord.Messages(in, viewer) {
			if strings.Contains(read(m), text) {
				found = m
			}
		}
		return found != nil
	})
	return s.see(found)
}

// answered returns the message that an answer made or changed, waiting for a deferred one.
func (s *scene) answered(answer *sandbox.Answer, err error) message {
	s.t.Helper()
	fixture.Must(s.t, err)
	m := answer.Message
	if m != nil && (answer.Type == sandbox.LaterMessage || answer.Type == sandbox.LaterEdit) {
		deferred := m
		s.until("the deferred answer", func() bool {
			m = s.discord.Current(deferred)
			return m == nil || m.Edits > deferred.Edits
		})
	}
	if m == nil { // it has been taken down
		return &sandbox.Message{}
	}
	return s.see(m)
}

func (s *scene) run(u user, in channel, line string) message {
	s.t.Helper()
	answer := s.answered(s.discord.Command(u, in, line))
	if answer.Content != "👇" {
		return answer
	}
	// The bot was slow, so its public answer follows a private placeholder.
	var below []message
	s.until("the answer below the placeholder", func() bool {
		all := s.discord.Messages(in, u)
		below = all[1+slices.IndexFunc(all, func(m message) bool { return m.ID == answer.ID }):]
		return len(below) > 0
	})
	return s.see(below[0])
}

// button returns the usable button with a label or an emoji.
func (s *scene) button(m message, name string) sandbox.Component {
	s.t.Helper()
	i := slices.IndexFunc(m.Controls(), func(c sandbox.Component) bool { return !c.Disabled && (c.Label == name || c.Emoji.Name == name) })
	if i < 0 {
		s.t.Fatalf("no usable button %q in:\n%s", name, read(m))
	}
	return m.Controls()[i]
}

// press presses a button on the message as it was given.
func (s *scene) press(u user, m message, name string) message {
	s.t.Helper()
	return s.answered(s.discord.Click(u, m, s.button(m, name).ID))
}

// pick chooses a value in whichever select offers it.
func (s *scene) pick(u user, m message, value string) message {
	s.t.Helper()
	for _, c := range m.Controls() {
		if slices.ContainsFunc(c.Options, func(o sandbox.Option) bool { return o.Value == value }) {
			return s.answered(s.discord.Click(u, m, c.ID, value))
		}
	}
	s.t.Fatalf("no select offers %q in:\n%s", value, read(m))
	return nil
}

// aside presses a button, and returns its private answer. That is a follow-up if the board had to be drawn first.
func (s *scene) aside(u user, board message, name string) message {
	s.t.Helper()
	known := map[string]bool{}
	for _, m := range s.discord.Messages(board.Channel, u) {
		known[m.ID] = true
	}
	answer := s.press(u, board, name)
	s.until("a private answer", func() bool {
		for _, m := range s.discord.Messages(board.Channel, u) {
			if answer.Only == "" && m.Only != "" && !known[m.ID] {
				answer = m
			}
		}
		return answer.Only != ""
	})
	return answer
}

// pressInMore presses one of the buttons behind a board's More.
func (s *scene) pressInMore(u user, board message, name string) message {
	s.t.Helper()
	return s.press(u, s.aside(u, board, "More"), name)
}

func subjectOf(m message) game.ID { return game.ID(strings.Split(m.Controls()[0].ID, ":")[1]) }

// load reads a match from the database, secrets and all.
func (s *scene) load(id game.ID) (*game.Match, error) {
	return fixture.Stored(s.t.Context(), s.app.Store, s.app.Service.Library, id)
}

// asking returns a user as the service knows them.
func asking(u user) access.Asker { return access.Asker{Actor: game.Actor{User: game.UserID(u.ID)}} }

// stored returns the match that a board shows.
func (s *scene) stored(board message) *game.Match {
	s.t.Helper()
	m, err := s.load(subjectOf(board))
	fixture.Must(s.t, err)
	return m
}

// begin has Home challenge Away, who accepts.
func (s *scene) begin(gameAndOptions string) message {
	s.t.Helper()
	return s.press(s.away, s.run(s.home, s.games, "/play "+gameAndOptions+" opponent:@Away"), "Accept")
}

// alternate has Home and Away press in turn, Home first.
func (s *scene) alternate(board message, buttons ...string) message {
	s.t.Helper()
	for i, name := range buttons {
		board = s.press([]user{s.home, s.away}[i%2], board, name)
	}
	return board
}

// contested returns a match of Quoridor that has been played far enough to be rated.
func (s *scene) contested(options string) message {
	s.t.Helper()
	return s.alternate(s.begin("quoridor "+options), up, down, up, down)
}

func (s *scene) resign(u user, board message) message {
	s.t.Helper()
	s.press(u, s.pressInMore(u, s.discord.Current(board), "Resign"), "Resign")
	return s.await(board, "wins:")
}

const (
	up, upRight, right, downRight, down, downLeft, left, upLeft = "⬆️", "↗️", "➡️", "↘️", "⬇️", "↙️", "⬅️", "↖️"

	green, red = 3, 4
)
