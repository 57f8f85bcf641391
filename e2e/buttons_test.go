package e2e

import (
	"bytes"
	"slices"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/bounceout"
	"kickabout/game/dicesoccer"
	"kickabout/game/record"
)

// hinted starts the line of a board that spells a hint out.
const hinted = "\n💡 "

// awaitAsides waits until someone has so many private messages in a channel.
func (s *scene) awaitAsides(in channel, u user, want int) {
	s.t.Helper()
	s.until("the private messages are as many as they should be", func() bool {
		return len(slices.DeleteFunc(s.discord.Messages(in, u), func(m message) bool { return m.Only == "" })) == want
	})
}

func samePicture(a, b message) bool { return bytes.Equal(a.Files[0].Data, b.Files[0].Data) }

func TestPrivateAnswersDoNotPileUp(t *testing.T) {
	s := newScene(t)
	board := s.begin("paper-soccer")
	for range 3 {
		s.private(s.press(s.away, board, up), "not your turn")
		s.awaitAsides(s.games, s.away, 1)
	}
	s.run(s.home, s.games, "/move n")
	s.awaitAsides(s.games, s.home, 0)
	s.press(s.away, s.await(board, "**Away** to move"), up)
	s.awaitAsides(s.games, s.away, 0)
}

func TestATypedMoveIsConfirmedWhereItsBoardIsNot(t *testing.T) {
	s := newScene(t)
	s.begin("paper-soccer")
	s.private(s.run(s.home, s.discord.DM(s.home), "/move n"), "Played.")
}

func TestAHintIsOnTheBoardUntilTheTurnEnds(t *testing.T) {
	for _, kind := range []string{"paper-soccer", "quoridor"} {
		t.Run(kind, func(t *testing.T) {
			s := newScene(t)
			dm := s.discord.DM(s.home)
			plain := s.run(s.home, dm, "/play "+kind)
			advised := s.await(s.press(s.home, plain, "Hint"), hinted)
			if s.awaitAsides(dm, s.home, 0); advised.ID != plain.ID || samePicture(plain, advised) {
				t.Error("the hint is not in the board's picture")
			}
			board := s.await(s.without(s.press(s.home, advised, up), hinted), "**Home** to move")
			if board = s.press(s.home, board, "Undo"); len(s.stored(board).Log) != 0 {
				t.Errorf("Undo left %v", s.stored(board).Log)
			}
		})
	}
}

func TestARollIsExplained(t *testing.T) {
	s, random := newScene(t), fixture.Random(1)
	board, told := s.run(s.home, s.games, "/play dice-soccer opponent:@Home"), map[string]bool{}
	for m := s.stored(board); !m.Status.Over(); m = s.stored(board) {
		if m.State.(*dicesoccer.State).Die == 0 {
			board = s.press(s.home, board, "Roll")
			if under := board.Rows[len(board.Rows)-1].Components[0]; len(board.Rows) > 4 || !under.Disabled || under.Label != "Roll" {
				t.Fatalf("Roll has made way:\n%s", read(board))
			}
		}
		state := s.stored(board).State.(*dicesoccer.State)
		if steps := state.Steps(); dicesoccer.Shirt(steps[0].Piece) != state.Die {
			told["free"] = s.see(board, "any may") != nil
		}
		if last := state.Last; last != nil {
			s.see(board, last.From.String(), last.To.String())
			if last.Scored != "" {
				told["goal"] = s.see(board, "scores") != nil
			}
		}
		s.moveElsewhere(board, s.home, string(m.Rules.Think(state, state.Mover, game.Easy, game.Budget{Time: patience, Random: random})[0]))
		s.until("the board follows", func() bool {
			board = s.discord.Current(board)
			return shows(board, s.stored(board))
		})
		if len(told) == 2 {
			return
		}
	}
	t.Errorf("the match brought only %v", told)
}

func TestALockCanBeTakenBackAndTheLaunchIsSeen(t *testing.T) {
	s := newScene(t)
	board := s.begin("bounce-out")
	first := s.pick(s.home, s.press(s.home, board, "Aim"), "3")
	panel := s.private(s.press(s.home, board, "Aim"), "Power 3")
	s.until("the first panel is gone", func() bool { return s.discord.Current(first) == nil })
	locked := s.private(s.press(s.home, panel, "Lock in"), "until the launch")
	s.await(board, "still aiming: **Away** ·")
	s.restart(0)
	panel = s.private(s.press(s.home, locked, "Take back"), "Power 3")
	s.await(board, "still aiming: **Home**, **Away** ·")
	s.press(s.home, s.pick(s.home, panel, "4"), "Lock in")

	s.private(s.run(s.away, s.games, "/move -90/5"), "-90")
	last := s.press(s.away, board, "Aim")
	s.press(s.away, last, "Lock in")
	s.awaitAsides(s.games, s.away, 0)
	s.awaitAsides(s.games, s.home, 0)
	m := s.stored(s.see(s.await(board, "Round 2"), "round.gif"))
	if fixture.Must(t, m.Verify()); m.State.(*bounceout.State).Last.Orders[0].Power != 4 || len(m.Log) != 2 {
		t.Errorf("the log is %v", m.Log)
	}
	s.private(s.run(s.away, s.games, "/move - 90/5"), "Locked in", "Ball 2: ➡️ 90° · Power 5")
}

func TestAMatchOfThreeHasPlacesAndCountsInTheStats(t *testing.T) {
	s := newScene(t)
	lobby := s.run(s.home, s.games, "/play bounce-out seats:4 opponent:@Visitor")
	lobby = s.pick(s.home, lobby, "easy")
	s.press(s.home, s.private(s.press(s.home, lobby, "Start"), "Start without **Visitor**"), "Start")
	s.await(lobby, "still aiming")

	board := s.pick(s.home, s.press(s.away, s.run(s.home, s.games, "/play bounce-out seats:3"), "Join"), "easy")
	s.press(s.away, s.pressInMore(s.away, board, "Resign"), "Resign")
	s.private(s.press(s.away, s.discord.Current(board), "Aim"), "You are out")
	s.see(s.resign(s.home, board), "🥇", "🥈", "🥉")
	s.see(s.run(s.away, s.games, "/stats game:bounce-out"), "Against the AI")

	lobby = s.pick(s.home, s.run(s.home, s.games, "/play bounce-out seats:3"), "easy")
	s.see(s.pick(s.home, lobby, "easy"), "AI (easy) 1", "AI (easy) 2")
}

func TestDirectionsFollowTheBoardInSight(t *testing.T) {
	s := newScene(t)
	board := s.alternate(s.begin("paper-soccer"), upRight)
	s.run(s.away, s.discord.DM(s.away), "/board")
	s.await(board, "moves elsewhere")
	s.run(s.away, s.games, "/move down")
	s.await(board, "Last turn: "+down)
}

func TestResigningIsForTheSeatThatWasAsked(t *testing.T) {
	s := newScene(t)
	board := s.press(s.home, s.run(s.home, s.games, "/play paper-soccer second-player:Cousin"), up)
	question := s.private(s.pressInMore(s.home, board, "Resign"), "Cousin")
	s.press(s.home, board, up)
	s.press(s.home, question, "Resign")
	s.await(board, "**Home** wins: by resignation")
}

func TestARematchCanBeOfferedAgainAndHelpStartsItsGame(t *testing.T) {
	s := newScene(t)
	end := s.resign(s.home, s.begin("paper-soccer"))
	s.see(s.press(s.away, s.press(s.home, end, "Rematch"), "Decline"), "was declined")
	s.see(s.press(s.home, end, "Rematch"), "challenges you", "[Accept]")

	help := s.private(s.run(s.visitor, s.games, "/help game:dice-soccer"))
	s.see(s.press(s.visitor, help, "▶️"), "Dice Soccer", "[🎲Roll]")
}

func TestPacingToAndFroIsADraw(t *testing.T) {
	s := newScene(t)
	board := s.alternate(s.begin("quoridor"), up, down, down, up, up, down, down, up)
	m := s.stored(s.see(board, "It is a draw", "the third repetition"))
	fixture.Must(t, m.Verify())
	read, err := record.ParseNotation(record.Notation(m, func(p game.Player) string { return p.Name }), s.app.Service.Library)
	if fixture.Must(t, err); !read.Outcome.Equal(m.Outcome) {
		t.Errorf("its record ends as %v", read.Outcome)
	}
}
