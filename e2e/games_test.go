package e2e

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"kickabout/app/games"
	"kickabout/game"
	"kickabout/game/bounceout"
	"kickabout/game/dicesoccer"
)

func TestEveryGameIsPlayedWithButtonsAlone(t *testing.T) {
	for _, rules := range games.All().Library() {
		kind := string(rules.Spec().Kind)
		t.Run(kind+" between people", func(t *testing.T) {
			s := newScene(t)
			end := s.see(s.playOut(s.begin(kind)), "**Home** 1", "**Away** 1")
			s.see(s.press(s.home, s.press(s.away, end, "Rematch"), "Accept"), "[More]")
		})
		t.Run(kind+" against the AI", func(t *testing.T) {
			s := newScene(t)
			end := s.playOut(s.run(s.home, s.discord.DM(s.home), "/play "+kind+" level:hard"))
			s.restart(0)
			s.see(s.press(s.home, end, "Rematch"), "AI (hard)")
		})
	}
}

func TestDiceCannotBeRolledAgainAndCanBeChecked(t *testing.T) {
	s := newScene(t)
	unrolled := s.begin("dice-soccer")
	seed := s.stored(unrolled).Seed
	s.private(s.aside(s.visitor, s.without(unrolled, seed.Commitment()), "More"), seed.Commitment())
	board := s.see(s.press(s.home, unrolled, "Roll"), "The die shows "+"123456"[seed.Draw("roll", 0, 6):][:1])
	s.restart(0)
	s.private(s.press(s.home, unrolled, "Roll"), "has changed")
	s.private(s.run(s.home, s.games, "/move roll"), "rolled already")
	if strings.Contains(read(board), string(seed)) {
		t.Error("the seed shows before the end")
	}
	s.see(s.resign(s.home, board), string(seed), seed.Commitment(), "0 moves · thought for 0:00:00", "The match took")
}

func TestWithoutHintsEveryPieceIsOfferedAndAWrongOneIsExplained(t *testing.T) {
	s := newScene(t)
	board := s.see(
		s.run(s.home, s.games, "/play dice-soccer hints:off auto-roll:true second-player:Cousin face-to-face:true"),
		"The die shows",
		"without hints",
		"Cousin",
	)
	if len(board.Controls()) != dicesoccer.TeamSize+4 { // with Roll, Rules, More and Learn
		t.Fatalf("not all pieces:\n%s", read(board))
	}
	s.private(s.press(s.home, board, "1 · c1")) // the keeper is hemmed in, whatever the roll
}

func TestFencesArePreviewedAndOnlyLegalOnesOffered(t *testing.T) {
	s := newScene(t)
	board := s.begin("quoridor")
	choosing := s.private(s.press(s.home, board, "━ Fence"))
	preview := s.private(s.pick(s.home, choosing, "e3h"))
	if bytes.Equal(preview.Files[0].Data, choosing.Files[0].Data) || len(s.stored(preview).Log) != 0 {
		t.Error("the preview does not show, or was played")
	}
	if !bytes.Equal(s.discord.Current(board).Files[0].Data, board.Files[0].Data) {
		t.Error("the opponent sees the preview")
	}
	s.press(s.home, preview, "Place it")
	board = s.see(s.await(board, "Fences: e3h"), "has 9 fences")
	s.awaitAsides(s.games, s.home, 0)
	if offered := read(
		s.press(s.away, board, "━ Fence"),
	); strings.Contains(offered, " d3h") || strings.Contains(offered, " f3h") ||
		!strings.Contains(offered, " g3h") {
		t.Errorf("offered:\n%s", offered)
	}
	s.private(s.run(s.away, s.games, "/move e3v"), "would cross")
}

func TestABounceOutRound(t *testing.T) {
	s := newScene(t)
	lobby := s.run(s.home, s.games, "/play bounce-out seats:4")
	s.private(s.press(s.home, lobby, "Start"), "at least two")
	lobby = s.press(s.visitor, s.press(s.visitor, s.press(s.away, lobby, "Join"), "Join"), "Leave")
	s.private(s.pick(s.away, lobby, "easy"), "Only the host")
	board := s.press(s.home, s.see(s.pick(s.home, lobby, "easy"), `AI \(easy\)`), "Start")
	board = s.await(board, "still aiming: **Home**, **Away** ·")

	s.private(s.press(s.visitor, board, "Aim"), "not playing")
	s.private(
		s.pick(s.home, s.press(s.home, s.press(s.home, s.press(s.home, board, "Aim"), "Ball 2"), "↻ 5°"), "2"),
		"Ball 2: ⬆️ 5° · Power 2",
	)
	s.restart(0)
	mine, theirs := s.private(s.press(s.home, board, "Aim"), "5° · Power 2"), s.press(s.away, board, "Aim")
	if now := s.discord.Current(
		board,
	); read(now) != read(board) || !bytes.Equal(now.Files[0].Data, board.Files[0].Data) ||
		strings.Contains(theirs.Content, "Power 2") {
		t.Error("the orders show to others")
	}
	s.press(s.away, theirs, "Lock in")
	s.await(board, "still aiming: **Home** ·")
	s.press(s.home, mine, "Lock in") // the other's lock has not outdated it
	board = s.see(s.await(board, "Round 2"), "round.gif")
	if played := s.stored(board).State.(*bounceout.State).Last.Orders[1]; played != (bounceout.Order{Angle: 5, Power: 2}) ||
		len(board.Files) != 1 || board.Files[0].Size > 1_000_000 {
		t.Errorf("launched with %v", played)
	}
	s.until("the panels are gone", func() bool { return s.discord.Current(mine) == nil && s.discord.Current(theirs) == nil })
	s.private(s.press(s.visitor, board, "🎞️"), "round.gif")
}

func TestRoundsEndOnTimeAndAnIdleMatchByItself(t *testing.T) {
	s := newScene(t)
	board := s.begin("bounce-out")
	s.pick(s.home, s.press(s.home, board, "Aim"), "1")
	for _, next := range []string{"Round 2", "Round 3", "nobody played on"} {
		s.pass(3 * time.Minute)
		s.await(board, next)
	}
	if m := s.stored(board); m.Log[0].Seat != 0 || m.Status != game.CalledOff || m.Verify() != nil {
		t.Errorf("%s, with the log %v", m.Status, m.Log)
	}
}
