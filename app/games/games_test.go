package games_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"kickabout/app/games"
	"kickabout/bot/pad"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/record"
	"kickabout/render"
	"kickabout/text"
)

func position(t *testing.T, s game.State) []byte {
	t.Helper()
	public, err := s.Public()
	fixture.Must(t, err)
	return public
}

// played returns a match of random moves with random options, to its end or for at most 300 moves.
func played(t *testing.T, rules game.Rules, seed uint64, visit func(*game.Match, game.Move)) *game.Match {
	random, options := fixture.Random(seed), game.Options{}
	for _, o := range rules.Spec().Options {
		options[o.Name] = o.Values[random.IntN(len(o.Values))]
	}
	m := fixture.Start(t, rules, 2+random.IntN(rules.Spec().MaxSeats-1), options)
	for m.Status == game.Running && len(m.Log) < 300 {
		move := fixture.AnyMove(m, random)
		visit(m, move)
		fixture.Play(t, m, move)
	}
	return m
}

// TestEveryGameKeepsTheContract holds each game to what game.State promises.
func TestEveryGameKeepsTheContract(t *testing.T) {
	for _, rules := range games.All().Library() {
		for seed := range uint64(20) {
			m := played(t, rules, seed, func(m *game.Match, move game.Move) {
				seat, before := m.Waiting().First(), position(t, m.State)
				if read, err := m.State.Parse(
					seat,
					strings.ToUpper(string(move)),
					false,
				); err != nil ||
					!slices.Equal(read, []game.Move{move}) {
					t.Fatalf("%s: %s reads back as %v, %v", m.Kind, move, read, err)
				}
				fixture.Must(t, m.State.Clone().Play(seat, move))
				if _, refused := errors.AsType[*game.Refusal](
					m.State.Play(seat, "nonsense"),
				); !refused ||
					!bytes.Equal(before, position(t, m.State)) {
					t.Fatalf("%s: nonsense or a move on a clone changed the position", m.Kind)
				}
			})
			fixture.Must(t, m.Verify())
			if (m.State.Waiting() == 0) != (m.Outcome != nil) {
				t.Fatalf("%s: waiting for %b with outcome %v", m.Kind, m.State.Waiting(), m.Outcome)
			}
			if m.Outcome != nil && strings.Contains(text.English.T("reason."+string(m.Outcome.Reason)), text.Missing) {
				t.Errorf("%s has no text", m.Outcome.Reason)
			}
		}
	}
}

func TestNotationReadsBackHoweverItIsSaved(t *testing.T) {
	library := games.All().Library()
	for _, rules := range library {
		m := played(t, rules, 7, func(*game.Match, game.Move) {})
		clean := record.Notation(m, text.English.Player)
		for _, saved := range []string{
			clean, strings.ReplaceAll(clean, "\n", " \r\n\r\n"), "# ours\n" + strings.ToUpper(clean),
			strings.ReplaceAll(clean, ": ", "\t:"),
		} {
			read, err := record.ParseNotation(saved, library)
			fixture.Must(t, err)
			if !bytes.Equal(position(t, read.State), position(t, m.State)) || !read.Outcome.Equal(m.Outcome) {
				t.Errorf("%s reads back differently", m.Kind)
			}
		}
	}
}

func TestBadNotationNamesTheCause(t *testing.T) {
	const head = "game: quoridor\nplayer: a\nplayer: b\n"
	for notation, cause := range map[string]string{
		"": "the game line", head + "e2": "line 4", head + "1: e2\n2: e2": "move 2 (e2)", head + "2: e8": "not-your-turn",
		"game: quoridor": "player lines", head + "size: small": "unknown-option", strings.Repeat("\n", record.MaxNotation+1): "longer than",
	} {
		if _, err := record.ParseNotation(notation, games.All().Library()); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.60q: %v", notation, err)
		}
	}
}

func TestVerifyNoticesAForgedResult(t *testing.T) {
	m := played(t, games.All()[0].Rules, 1, func(*game.Match, game.Move) {})
	if m.Outcome = game.Victory(m.Outcome.Winner().Other(), m.Outcome.Reason); m.Verify() == nil {
		t.Error("it agrees")
	}
}

func FuzzTypedMoves(f *testing.F) {
	for _, typed := range []string{"n ne e", "⬆️↗️", "012", "E3 H", "8486", "roll", "b3 to c4", "90/5 - 270/10", "", "\xff", "0000"} {
		f.Add(typed, true)
	}
	library := games.All().Library()
	f.Fuzz(func(t *testing.T, typed string, flipped bool) {
		for _, rules := range library {
			s := fixture.Start(t, rules, 2, nil).State
			_ = s.Clone().Play(0, game.Move(typed)) // a button's move is not parsed first, and must not panic either
			moves, err := s.Parse(0, typed, flipped)
			for i := 0; i < len(moves) && err == nil; i++ {
				if err = s.Play(0, moves[i]); err == nil && len(strings.Fields(string(moves[i]))) != 1 {
					t.Errorf("%q would break the log", moves[i])
				}
			}
			if refusal, ok := errors.AsType[*game.Refusal](
				err,
			); err != nil &&
				(!ok || strings.HasPrefix(text.English.Refusal(refusal, strings.TrimSpace), text.Missing)) {
				t.Errorf("%v cannot be explained", err)
			}
		}
	})
}

func FuzzNotation(f *testing.F) {
	for _, moves := range []string{
		"paper-soccer\n1: 0\n2: 3 resign", "bounce-out\n1: 90/5\n0: time\n2: resign", "dice-soccer\n1: roll a3a4",
		"quoridor\n1: e3h\n2: 67",
	} {
		f.Add("player: a\nplayer: b\ngame: " + moves)
	}
	library := games.All().Library()
	f.Fuzz(func(t *testing.T, notation string) {
		m, err := record.ParseNotation(notation, library)
		if err != nil {
			return
		}
		again, err := record.ParseNotation(record.Notation(m, text.English.Player), library)
		if err != nil || !bytes.Equal(position(t, m.State), position(t, again.State)) {
			t.Errorf("what was read does not read back: %v", err)
		}
	})
}

// FuzzPresses gives each game's controls the part of a button's ID that is theirs, and draws what comes of it.
func FuzzPresses(f *testing.F) {
	const actions = "0 choose0.e3h choose.v choose.e2 choose.zz choose0.i9h place. a3 back 2.turn.355 1.power.99 lock"
	for _, action := range strings.Fields(actions) {
		f.Add(action)
	}
	all := games.All()
	f.Fuzz(func(t *testing.T, action string) {
		for _, g := range all {
			m := fixture.Start(t, g.Rules, 2, nil)
			if game.Offers[game.Automatic](g.Rules) {
				fixture.Play(t, m, m.State.Legal(0)[0])
			}
			before := position(t, m.State)
			effect, err := m.Press(0, action)
			if !bytes.Equal(before, position(t, m.State)) {
				t.Fatalf("%s: a press changed the position", m.Kind)
			}
			if _, refused := errors.AsType[*game.Refusal](err); err == nil {
				drawCursor(t, g, m, effect.Cursor)
			} else if !refused {
				t.Errorf("%s: %v cannot be explained", m.Kind, err)
			}
		}
	})
}

// drawCursor holds a board with a cursor to Discord's limits, and checks that its usable controls lead somewhere.
func drawCursor(t *testing.T, g games.Entry, m *game.Match, cursor string) {
	view := &pad.View{Scene: render.NewScene(m, text.English), Active: true, ID: func(action string) string { return action }}
	view.Viewer, view.Cursor = 0, cursor
	rows := g.Pad.Rows(view)
	if len(rows) > 5 || len(render.PNG(view.Still(g.Painter).Paint)) == 0 {
		t.Errorf("%s: too many rows, or no picture", m.Kind)
	}
	for _, control := range slices.Concat(rows...) {
		action := control.ID
		if control.Options != nil {
			action += control.Options[0].Value
		}
		effect, err := m.Press(0, action)
		if err == nil && effect.Move != "" {
			err = m.State.Clone().Play(0, effect.Move)
		}
		if !control.Disabled && err != nil || len(control.ID) > 60 {
			t.Errorf("%s: with the cursor %q it offers %q: %v", m.Kind, cursor, action, err)
		}
	}
}
