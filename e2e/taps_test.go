package e2e

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/tutor"
)

// guardedScene has the guard against double taps on, and a clock that moves only when it is told to.
func guardedScene(t *testing.T) *scene {
	t.Parallel()
	s, frozen := newStage(t, sandbox.Options{}), time.Now()
	s.options.NoPauses, s.options.Now = false, func() time.Time { return frozen.Add(time.Duration(s.ahead.Load())) }
	return s.start()
}

// pressAfter presses a button some milliseconds after the last press.
func (s *scene) pressAfter(ms time.Duration, u user, m message, name string) message {
	s.t.Helper()
	s.ahead.Add(int64(ms * time.Millisecond))
	return s.press(u, m, name)
}

// calmly has Home press some buttons, each on the answer to the one before.
func (s *scene) calmly(m message, names ...string) message {
	s.t.Helper()
	for _, name := range names {
		m = s.pressAfter(1000, s.home, m, name)
	}
	return m
}

// doings sums up all that Home has done in matches and puzzles.
func (s *scene) doings(id game.ID) string {
	if m, err := s.load(id); err == nil {
		own := slices.DeleteFunc(m.Log, func(e game.Entry) bool { return e.Seat != game.Nobody && m.Players[e.Seat].Role == game.AI })
		return fmt.Sprint(len(own), m.Status, m.DrawOffers, m.Assisted, m.Drafts)
	}
	puzzle, err := s.app.Service.Puzzles.Do(s.t.Context(), asking(s.home), game.Kind(id), tutor.Look)
	fixture.Must(s.t, err)
	return strconv.Itoa(puzzle.Version)
}

// slip is Home's second tap, which must do nothing.
func (s *scene) slip(id game.ID, on message, button sandbox.Component) {
	s.t.Helper()
	before := s.doings(id)
	answer, err := s.discord.Click(s.home, on, button.ID)
	if err != nil && s.discord.Current(on) == nil { // the first tap has taken it down
		return
	}
	if fixture.Must(s.t, err); answer.Type != sandbox.LaterEdit || s.doings(id) != before {
		s.t.Errorf("a second tap on %s has acted", button.ID)
	}
}

func labels(m message) (all []string) {
	for _, c := range m.Controls() {
		all = append(all, c.Label)
	}
	return all
}

// everyPad opens each kind of pad for Home.
var everyPad = map[string]func(s *scene) message{
	"paper soccer": func(s *scene) message { return s.press(s.away, s.run(s.home, s.games, "/play paper-soccer"), "Join") },
	"bounces": func(s *scene) message {
		return s.calmly(s.run(s.home, s.games, "/play paper-soccer second-player:Cousin"), up, downRight, left)
	},
	"paper soccer's AI": func(s *scene) message {
		return s.await(s.calmly(s.run(s.home, s.games, "/play paper-soccer level:very-easy"), up), "to move")
	},
	"the roll": func(s *scene) message { return s.run(s.home, s.games, "/play dice-soccer second-player:Cousin") },
	"the steps": func(s *scene) message {
		return s.run(s.home, s.games, "/play dice-soccer second-player:Cousin auto-roll:true")
	},
	"the pieces": func(s *scene) message {
		return s.run(s.home, s.games, "/play dice-soccer second-player:Cousin auto-roll:true hints:off")
	},
	"Quoridor's AI": func(s *scene) message {
		return s.await(s.calmly(s.run(s.home, s.games, "/play quoridor level:very-easy"), up), "to move")
	},
	"a fence": func(s *scene) message {
		picker := s.calmly(s.run(s.home, s.games, "/play quoridor second-player:Cousin"), "━ Fence")
		s.ahead.Add(int64(time.Second))
		return s.pick(s.home, picker, "e3h")
	},
	"a draw on offer": func(s *scene) message {
		board := s.press(s.away, s.run(s.home, s.games, "/play quoridor"), "Join")
		_, err := s.app.Service.Matches.OfferDraw(s.t.Context(), asking(s.away), subjectOf(board))
		fixture.Must(s.t, err)
		return s.await(board, "Draw offered")
	},
	"More": func(s *scene) message {
		return s.calmly(s.press(s.away, s.run(s.home, s.games, "/play quoridor"), "Join"), "More")
	},
	"Bounce Out": func(s *scene) message { return s.press(s.away, s.run(s.home, s.games, "/play bounce-out"), "Join") },
	"the aim": func(s *scene) message {
		return s.calmly(s.press(s.away, s.run(s.home, s.games, "/play bounce-out"), "Join"), "Aim")
	},
	"paper soccer's puzzle": func(s *scene) message { return s.run(s.home, s.games, "/puzzle game:paper-soccer") },
	"Quoridor's puzzle":     func(s *scene) message { return s.run(s.home, s.games, "/puzzle game:quoridor") },
}

func TestNoButtonOfAnyPadActsTwice(t *testing.T) {
	for name, open := range everyPad {
		t.Run(name, func(t *testing.T) {
			s := guardedScene(t)
			for place, places := 0, 1; place < places; place++ {
				s.home, s.away = s.discord.User(fmt.Sprint("Home ", place)), s.discord.User(fmt.Sprint("Away ", place))
				s.games = s.discord.Channel(1, fmt.Sprint("pad-", place))
				pad := open(s)
				if len(pad.Rows) > 4 {
					t.Fatalf("too many rows:\n%s", read(pad))
				}
				if places = len(pad.Controls()); place < places && !pad.Controls()[place].Disabled && pad.Controls()[place].Options == nil {
					s.tapTwice(pad, place)
				}
			}
		})
	}
}

// tapTwice presses a pad's button, and then all that can have come under the finger.
func (s *scene) tapTwice(pad message, place int) {
	s.t.Helper()
	s.ahead.Add(int64(time.Second))
	_, err := s.discord.Click(s.home, pad, pad.Controls()[place].ID)
	if fixture.Must(s.t, err); pad.Controls()[place].Label == "Hint" {
		s.await(pad, hinted)
	}
	for range 3 { // after 100, 200 and 300 ms
		s.ahead.Add(int64(100 * time.Millisecond))
		for _, m := range s.discord.Messages(s.games, s.home) {
			for i, under := range m.Controls() {
				moved := m.ID != pad.ID || !slices.Equal(labels(m), labels(pad))
				if (moved || i == place) && under.Options == nil {
					s.slip(subjectOf(pad), m, under)
				}
			}
		}
	}
}

func TestARunOfBouncesIsNotSlowed(t *testing.T) {
	s := guardedScene(t)
	board := s.calmly(s.run(s.home, s.games, "/play paper-soccer second-player:Cousin"), up, downRight, left)
	board = s.pressAfter(50, s.home, board, upLeft)
	if log := s.stored(board).Log; len(log) != 4 {
		t.Fatalf("a quick step in another direction was dropped: %v", log)
	}
	if board = s.pressAfter(400, s.home, board, upLeft); len(s.stored(board).Log) != 5 {
		t.Errorf("a second step in the same direction was dropped: %v", s.stored(board).Log)
	}
}

func TestAPadThatDropsUnderTheFingerPlaysNoOtherArrow(t *testing.T) {
	for name, leaveBelow := range map[string]func(s *scene, board message){
		"a private answer": func(s *scene, board message) { s.private(s.calmly(board, "Rules")) },
		"a reminder": func(s *scene, _ message) {
			s.pass(31 * time.Minute)
			s.posted(s.games, s.home, "it is your move")
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := guardedScene(t)
			board := s.begin("paper-soccer time:1h")
			board = s.pressAfter(1000, s.away, s.calmly(board, up), downRight)
			leaveBelow(s, board)
			board = s.see(s.calmly(s.discord.Current(board), left), "Bounce!")
			s.until("the board is the last message", func() bool { return len(s.discord.Messages(s.games, s.home)) == 1 })
			s.ahead.Add(int64(200 * time.Millisecond))
			s.slip(subjectOf(board), board, s.button(board, upLeft))
			s.see(s.calmly(board, upLeft), "Lines drawn: 4")
		})
	}
}
