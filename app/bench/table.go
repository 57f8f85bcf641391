package bench

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"kickabout/bot/sandbox"
)

// table is two simulated people in a channel of their own.
type table struct {
	discord *sandbox.Sandbox
	people  [2]*sandbox.User
	channel *sandbox.Channel
	options string
	board   *sandbox.Message
}

var errRefused = errors.New("the bot answered in private")

func newTable(discord *sandbox.Sandbox, n int, options string) *table {
	t := &table{discord: discord, channel: discord.Channel(n, "bench"), options: options}
	for i := range t.people {
		t.people[i] = discord.User("Player " + strconv.Itoa(2*n+i))
	}
	return t
}

func (t *table) take(answer *sandbox.Answer, err error) (*sandbox.Answer, error) {
	if err == nil && (answer.Message.Only != "" || answer.Type == sandbox.LaterEdit) {
		return nil, errRefused
	}
	if err == nil {
		t.board = answer.Message
	}
	return answer, err
}

func (t *table) begin() error {
	_, err := t.take(t.discord.Command(t.people[0], t.channel, "/play paper-soccer "+t.options))
	if err == nil && t.options == "" {
		_, err = t.take(t.discord.Click(t.people[1], t.board, t.board.Controls()[0].ID))
	}
	return err
}

// steps returns the pad's usable buttons: those that keep the match going, if there are any.
func (t *table) steps() []sandbox.Component {
	noStep := func(c sandbox.Component) bool { return c.Disabled || !strings.HasPrefix(c.ID, "play:") }
	steps := slices.DeleteFunc(t.board.Controls(), noStep)
	if safe := slices.DeleteFunc(slices.Clone(steps), func(c sandbox.Component) bool { return c.Style != 1 }); len(safe) > 0 {
		return safe
	}
	return steps
}

var errThinking = errors.New("the AI is thinking")

// step presses a button for whoever is to move. After the end it first starts a new match.
func (t *table) step(random *rand.Rand) (*sandbox.Answer, error) {
	if t.board != nil {
		t.board = t.discord.Current(t.board)
	}
	if t.board == nil || len(t.board.Rows) < 3 {
		if err := t.begin(); err != nil {
			return nil, err
		}
	}
	steps, mover := t.steps(), t.people[0]
	if len(steps) == 0 {
		return nil, errThinking
	}
	if strings.Contains(t.board.Content, "**"+t.people[1].Name+"**") {
		mover = t.people[1]
	}
	return t.take(t.discord.Click(mover, t.board, steps[random.IntN(len(steps))].ID))
}

// occupyAI replies to the AI at once, until ctx ends.
func (t *table) occupyAI(ctx context.Context) {
	for random := rand.New(rand.NewPCG(2, rand.Uint64())); ctx.Err() == nil; {
		if _, err := t.step(random); err != nil {
			time.Sleep(20 * time.Millisecond)
		}
	}
}
