package e2e

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/pitch"
	"kickabout/service"
	"kickabout/text"
)

func TestTwoPeoplePlayFromChallengeToRematch(t *testing.T) {
	s := newScene(t)
	challenge := s.see(s.run(s.home, s.games, "/play paper-soccer opponent:@Away"), "challenges you", "[Decline]", "[Withdraw]")
	if !slices.Equal(challenge.Pinged, []string{s.away.ID}) {
		t.Errorf("pinged %v", challenge.Pinged)
	}
	s.private(s.press(s.visitor, challenge, "Accept"), "for someone else")
	board := s.see(s.press(s.away, challenge, "Accept"), "**Home** to move", "Home attacks upward")
	board = s.alternate(board, upRight, up, up, up)
	if board = s.press(s.home, board, upLeft); s.button(board, up).Style != red || board.ID != challenge.ID || len(board.Files) != 1 {
		t.Fatalf("the own goal is not red, or this is another message:\n%s", read(board))
	}
	end := s.see(s.press(s.away, board, up), "**Home** wins: own goal", "**Home** 1662 (+162)", "**Away** 1338 (-162)")
	s.private(s.press(s.visitor, end, "Review"), "A mistake in turn", "kickabout.png")

	rematch := s.see(s.press(s.home, end, "Rematch"), "challenges you")
	s.see(s.press(s.away, rematch, "Accept"), "**Away** to move", "Away attacks upward")
}

func TestThePadOffersExactlyTheLegalSteps(t *testing.T) {
	s, random := newScene(t), fixture.Random(3)
	board := s.run(s.home, s.games, "/play paper-soccer opponent:@Home size:small rules:schoolyard mode:best-of-3")
	for !strings.Contains(board.Content, "wins") {
		if strings.Contains(board.Content, "Scored") {
			board = s.press(s.home, board, "⚽")
		}
		m := s.stored(board)
		for d, arrow := range text.Arrows {
			button := board.Controls()[slices.IndexFunc(board.Controls(), func(c sandbox.Component) bool { return c.Emoji.Name == arrow })]
			before, after := m.State.(*papersoccer.State), m.State.Clone().(*papersoccer.State)
			legal, mover := after.Play(0, papersoccer.Moves(pitch.Direction(d))[0]) == nil, before.Rally.Mover
			if button.Disabled == legal || (button.Style == green) != (after.Score[mover] > before.Score[mover]) ||
				(button.Style == red) != (after.Score[1-mover] > before.Score[1-mover]) {
				t.Fatalf("after %s, %s is %+v", before.History(), arrow, button)
			}
		}
		board = s.press(s.home, board, text.Arrows[fixture.AnyMove(m, random)[0]-'0'])
	}
}

func TestBestOfThreeSurvivesARestartInMidTurn(t *testing.T) {
	s := newScene(t)
	board := s.see(
		s.alternate(s.begin("paper-soccer mode:best-of-3"), up, up, up, up, up, up),
		"Scored (own goal)",
		"**Away** to move",
		"Score 1:0",
	)
	board = s.press(s.away, s.see(s.press(s.away, board, "⚽"), "Kick-off!", "Lines drawn: 0"), up)
	board = s.see(s.press(s.away, s.press(s.home, board, downRight), left), "Bounce!")
	s.restart(time.Hour)
	board = s.see(s.press(s.away, board, upLeft), "**Home** to move")
	s.see(s.alternate(board, up, up, up, upRight, up), "**Home** wins: goal", "Score 2:0")
}

func TestClicksThatPlayNothing(t *testing.T) {
	s := newScene(t)
	first := s.begin("paper-soccer")
	s.private(s.press(s.away, first, up), "not your turn")
	s.private(s.press(s.visitor, first, up), "not playing")
	s.alternate(first, up, up)
	s.private(s.press(s.home, first, left), "has changed")
	s.private(s.answered(s.discord.Click(s.home, first, "from-a-later-release")), "do not know that button")
	if log := s.stored(first).Log; len(log) != 2 {
		t.Errorf("log %v", log)
	}
}

func TestOfRacingClicksOneCounts(t *testing.T) {
	s := newScene(t)
	board := s.run(s.home, s.games, "/play paper-soccer opponent:@Home")
	var clicks sync.WaitGroup
	for _, arrow := range text.Arrows {
		clicks.Go(func() {
			if _, err := s.discord.Click(s.home, board, s.button(board, arrow).ID); err != nil {
				t.Error(err)
			}
		})
	}
	clicks.Wait()
	m := s.stored(board)
	if s.await(board, "Last turn: "+text.Arrows[m.Log[0].Move[0]-'0']); len(m.Log) != 1 {
		t.Errorf("log %v", m.Log)
	}
}

// playUnseen commits a move while the bot is down, as a crash between commit and display leaves it.
func (s *scene) playUnseen(board message, u user, typed string) {
	fixture.Must(s.t, s.stop())
	matches := service.New(service.Config{Store: fixture.Open(s.t, s.options.Database), Library: s.app.Service.Library}).Matches
	_, err := matches.Play(s.t.Context(), asking(u), subjectOf(board), game.Attempt{Text: typed, Version: game.AnyVersion})
	fixture.Must(s.t, err)
}

func TestABoardThatIsBehindCatchesUp(t *testing.T) {
	s := newScene(t)
	board := s.begin("paper-soccer")
	s.playUnseen(board, s.home, "n")
	board = s.start().await(board, "**Away** to move")

	s.playUnseen(board, s.away, "n")
	s.discord.SetState(s.games, sandbox.Forbidden) // now only a click can redraw it
	if s.start().see(s.press(s.away, board, left), "**Home** to move"); len(s.stored(board).Log) != 2 {
		t.Error("the click was played as well")
	}
}

func TestAMatchAgainstTheAIInADM(t *testing.T) {
	s := newScene(t)
	dm := s.discord.DM(s.home)
	board := s.see(s.run(s.home, dm, "/play paper-soccer"), "AI (very easy) downward")
	thinking := s.see(s.press(s.home, board, up), "is thinking")
	live := func(c sandbox.Component) bool {
		return !c.Disabled && !slices.Contains([]string{"Rules", "More", "Learn"}, c.Label)
	}
	if slices.ContainsFunc(thinking.Controls(), live) {
		t.Error("the pad can be used while the AI thinks")
	}
	board = s.see(s.press(s.home, s.await(board, "**Home** to move"), "Undo"), "Kick-off!", "assisted")
	s.await(s.press(s.home, board, "Hint"), hinted)

	s.playUnseen(board, s.home, "ne")
	s.start().pass(time.Minute)
	s.await(board, "Last turn")
	if end := s.playOut(board); !strings.Contains(end.Content, "wins") || s.stored(end).Rated != nil {
		t.Errorf("rated, or not over:\n%s", read(end))
	}
}

func TestUndoBetweenPeopleStaysWithinTheTurn(t *testing.T) {
	s := newScene(t)
	board := s.alternate(s.begin("paper-soccer"), up, downRight, left)
	s.private(s.press(s.away, board, "Undo"), "not your turn")
	board = s.see(s.press(s.home, board, "Undo"), "Lines drawn: 2")
	for _, verb := range []string{"undo", "hint"} {
		id := strings.Replace(s.button(board, "More").ID, "more", verb, 1)
		s.private(
			s.answered(s.discord.Click(s.home, board, id)),
			map[string]string{"undo": "nothing to take back", "hint": "only for matches against the AI"}[verb],
		)
	}
}

func TestTypedTurnsAreAllOrNothing(t *testing.T) {
	s := newScene(t)
	s.private(s.run(s.home, s.games, "/move n"), "no match going")
	board := s.alternate(s.begin("paper-soccer"), up, downRight)
	s.private(s.run(s.home, s.games, "/move w n"), "Step 2, “n”, is not legal")
	s.private(s.run(s.home, s.games, "/move w @everyone"), "Step 2, “@\u200b”")
	s.run(s.home, s.games, "/move W, NE")
	s.await(board, "Last turn: "+left+upRight)

	other := s.begin("quoridor")
	s.begin("dice-soccer")
	s.private(s.run(s.home, s.games, "/move e2"), "several matches")
	offered, err := s.discord.Suggest(s.home, s.games, "/move e2 match:QUOR")
	if fixture.Must(t, err); len(offered.Choices) != 1 {
		t.Fatalf("offered %v", offered.Choices)
	}
	s.run(s.home, s.games, "/move E3 H match:"+offered.Choices[0].Value)
	s.await(other, "Last move: e3h")
}

func TestBoardBringsTheMatchBack(t *testing.T) {
	s := newScene(t)
	old := s.begin("paper-soccer")
	board := s.see(s.run(s.away, s.games, "/board"), "**Home** to move")
	if retired := s.await(old, "has moved"); len(retired.Rows)+len(retired.Files) > 0 {
		t.Error("the old message still has its pad or picture")
	}
	s.run(s.home, s.games, "/move n")
	s.await(board, "**Away** to move")
}

func TestResigningAsksFirstAndWorksOutOfTurn(t *testing.T) {
	s := newScene(t)
	board := s.begin("paper-soccer")
	s.press(s.away, s.pressInMore(s.away, board, "Resign"), "Never mind")
	s.awaitAsides(s.games, s.away, 0)
	s.see(s.resign(s.away, board), "**Home** wins: by resignation")
}

func TestWhoCanBeChallenged(t *testing.T) {
	s := newScene(t)
	s.discord.User("Robot").Bot = true
	s.private(s.run(s.home, s.games, "/play paper-soccer opponent:@Robot"), "Other bots")
	s.private(s.run(s.home, s.discord.DM(s.home), "/play paper-soccer opponent:@Away"), "server that you share")
	s.private(s.run(s.home, s.games, "/play paper-soccer opponent:@Away level:easy"), "not both")
	s.see(s.run(s.home, s.games, "/play paper-soccer opponent:@Kickabout"), "AI (very easy)")
	s.see(s.press(s.away, s.run(s.home, s.games, "/play paper-soccer opponent:@Away"), "Decline"), "was declined")
	open := s.see(s.run(s.home, s.games, "/play paper-soccer"), "Who is in?")
	s.private(s.press(s.home, open, "Join"), "already in")
	s.private(s.press(s.away, open, "Withdraw"), "Only the host")
	s.see(s.press(s.home, open, "Withdraw"), "was withdrawn")
	for range 9 {
		s.run(s.home, s.games, "/play quoridor")
	}
	s.private(s.run(s.home, s.games, "/play quoridor"), "10 unfinished matches")
	s.discord.SetState(s.games, sandbox.Forbidden)
	s.private(s.run(s.away, s.games, "/play paper-soccer"), "Send Messages, Attach Files")
}
