package e2e

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/quoridor"
)

// click is a control, with a value if it is a select.
type click struct {
	id     string
	values []string
}

func (c click) action() string { return strings.SplitN(c.id, ":", 4)[3] + strings.Join(c.values, "") }

// anyClick chooses among a message's usable controls that start with a verb, in a way that ends any game in time.
func anyClick(m *game.Match, on message, verb string, random *rand.Rand) click {
	usable := slices.DeleteFunc(on.Controls(), func(c sandbox.Component) bool { return c.Disabled || !strings.HasPrefix(c.ID, verb+":") })
	c := usable[random.IntN(len(usable))]
	if state, ok := m.State.(*quoridor.State); ok && random.IntN(10) > 0 {
		run, _ := quoridor.ParseAction(string(m.Rules.Think(state, state.Mover, "runner", game.Budget{Random: random})[0]))
		from := state.Pawns[state.Mover]
		direction := [3]string{"543", "6-2", "701"}[1+cmp.Compare(run.To.Row(), from.Row())][1+cmp.Compare(run.To.File(), from.File())]
		if i := slices.IndexFunc(usable, func(c sandbox.Component) bool { return strings.HasSuffix(c.ID, ":"+string(direction)) }); i >= 0 {
			c = usable[i]
		}
	}
	if c.Options != nil {
		return click{c.ID, []string{c.Options[random.IntN(len(c.Options))].Value}}
	}
	return click{id: c.ID}
}

// shows reports that a message has the controls of a match as it stands.
func shows(board message, m *game.Match) bool {
	return board != nil && len(board.Rows) > 0 && strings.Contains(board.Controls()[0].ID, ":"+string(m.ID)+":"+strconv.Itoa(m.Version)+":")
}

// mover returns a person whom the match waits for, if any.
func mover(m *game.Match, people ...user) (user, game.Seat) {
	for _, u := range people {
		if seat := (m.Waiting() & m.Players.Of(game.Actor{User: game.UserID(u.ID)})).First(); seat != game.Nobody {
			return u, seat
		}
	}
	return nil, game.Nobody
}

// playOut plays a match to its end with buttons and selects alone.
func (s *scene) playOut(board message) message {
	s.t.Helper()
	for random := fixture.Random(1); ; {
		var m *game.Match
		var u user
		s.until("a person's turn on the board", func() bool {
			m, board = s.stored(board), s.discord.Current(board)
			u, _ = mover(m, s.home, s.away, s.visitor)
			return shows(board, m) && (u != nil || m.Status.Over())
		})
		if m.Status.Over() {
			fixture.Must(s.t, m.Verify())
			return s.see(board)
		}
		var panel message
		if m.Simultaneous() {
			panel = s.press(u, board, "Aim")
		} else {
			c := anyClick(m, board, "play", random)
			panel = s.answered(s.discord.Click(u, board, c.id, c.values...))
		}
		for panel.Only != "" && len(panel.Files) > 0 {
			c := anyClick(m, panel, "order", random)
			panel = s.answered(s.discord.Click(u, panel, c.id, c.values...))
		}
	}
}
