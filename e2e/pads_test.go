package e2e

import (
	"slices"
	"strings"
	"testing"

	"kickabout/app/games"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/text"
)

func TestEveryBoardHasRulesAndKeepsTheRestBehindMore(t *testing.T) {
	for _, rules := range games.All().Library() {
		kind := string(rules.Spec().Kind)
		t.Run(kind, func(t *testing.T) {
			s := newScene(t)
			board := s.without(s.begin(kind), "Resign", "Draw", "SHA-256")
			if len(board.Rows) > 3 {
				t.Errorf("a fourth row hides the far goal:\n%s", read(board))
			}
			watching := s.run(s.visitor, s.discord.DM(s.visitor), "/watch match:"+string(subjectOf(s.begin(kind+" visibility:public"))))
			for _, on := range []message{board, watching} {
				s.without(s.private(s.press(s.visitor, on, "Rules"), text.English.T(kind+".help")), "Schoolyard", "/move")
			}
			s.private(s.press(s.away, board, "More"), "Resign")
			s.without(s.press(s.visitor, board, "More"), "Resign")
		})
	}
}

func TestRulesTellAMatchsVariantAndAPuzzleHasThemToo(t *testing.T) {
	s := newScene(t)
	s.private(s.press(s.home, s.begin("paper-soccer rules:schoolyard"), "Rules"), "Schoolyard")
	s.private(s.press(s.home, s.press(s.home, s.run(s.home, s.games, "/puzzle game:quoridor"), "More"), "Rules"), "the far row")
}

func TestHelpOpensOnTheRules(t *testing.T) {
	s := newScene(t)
	for _, rules := range games.All().Library() {
		kind := string(rules.Spec().Kind)
		first := s.private(s.run(s.away, s.games, "/help game:"+kind), text.English.T(kind+".help"))
		s.without(first, "kickabout.png", "/move", "Schoolyard", "SHA-256")
		s.see(s.press(s.away, s.see(s.press(s.away, first, "Picture"), "kickabout.png"), "Back"), first.Content)
		more := s.without(s.see(s.press(s.away, first, "More"), "/move", "/play"), "kickabout.png")
		s.see(more, map[string]string{"paper-soccer": "Schoolyard", "dice-soccer": "no roll was changed"}[kind])
	}
}

func TestAReplaysNotationsAreBehindMore(t *testing.T) {
	s := newScene(t)
	replay := s.press(s.home, s.press(s.home, s.resign(s.home, s.contested("")), "Replay"), "◀️")
	s.without(s.see(replay, "Turn 4 of 5", "GIF"), "Notation", "Numbered", "With commas")
	s.see(s.press(s.home, replay, "More"), "Turn 4 of 5", "Notation", "Numbered", "With commas")
}

func TestAFencesHintStaysInThePicker(t *testing.T) {
	s := newScene(t)
	// Only a fence stops the AI from stepping home.
	replay := s.run(s.home, s.games, "/record game:quoridor record:1. d1 e8 2. c1 e7 3. b1 e6 4. a1 e5 5. a2 e4 6. a3 e3 7. a4 e2")
	board := s.see(s.press(s.home, replay, "Play on from here"), "**Home** to move")
	plain := s.press(s.home, board, "━ Fence")
	board = s.await(s.press(s.home, s.press(s.home, plain, "Back"), "Hint"), hinted)
	fence := string(s.stored(board).HintLeft()[0])
	picker := s.see(s.press(s.home, board, "━ Fence"), hinted+fence, fence+" 💡")
	if samePicture(plain, picker) {
		t.Error("the picker's picture lacks the hint")
	}
	s.without(s.press(s.home, s.see(s.pick(s.home, picker, fence), hinted), "Place it"), hinted)
}

func TestAHintOfSeveralStepsStaysWhileItIsFollowed(t *testing.T) {
	s := newScene(t)
	dm := s.discord.DM(s.home)
	board := s.run(s.home, dm, "/play paper-soccer size:large level:easy")
	for range 40 { // until the coach advises a bounce
		board = s.await(s.press(s.home, s.await(board, "**Home** to move"), "Hint"), hinted)
		hint := s.stored(board).HintLeft()
		arrow := func(step int) string { return text.Arrows[hint[step][0]-'0'] }
		if board = s.press(s.home, board, arrow(0)); len(hint) == 1 {
			s.without(board, hinted)
			continue
		}
		s.restart(0)
		s.see(board, hinted+arrow(1))
		s.see(s.press(s.home, board, "Undo"), hinted+arrow(0)+arrow(1))
		return
	}
	t.Error("no hint had two steps")
}

func groupScene(t *testing.T, options string) (*scene, message) {
	t.Parallel()
	s := newStage(t, sandbox.Options{UserInstall: true}).start()
	s.games = s.discord.Group("friends", s.home, s.away)
	return s, s.press(s.away, s.run(s.home, s.games, "/play "+options), "Join")
}

func (s *scene) countBoards() int {
	isBoard := func(m message) bool { return m.Only == "" && len(m.Files) > 0 }
	return len(slices.DeleteFunc(s.discord.Messages(s.games, s.home), func(m message) bool { return !isBoard(m) }))
}

func TestInAGroupNoPressLeadsToASecondBoardAfterARestart(t *testing.T) {
	s, board := groupScene(t, "quoridor")
	s.restart(0)
	s.press(s.home, s.pick(s.home, s.aside(s.home, board, "━ Fence"), "e3h"), "Place it")
	board = s.await(board, "Fences: e3h")
	s.restart(0)
	s.private(s.aside(s.home, board, down), "not your turn")
	s.run(s.away, s.games, "/move e8")
	board = s.await(board, "Last move: e8")
	s.restart(0)
	board = s.offerDraw(s.home, board)
	s.restart(0)
	s.resign(s.home, board)
	if fixture.Must(t, s.stop()); s.countBoards() != 1 {
		t.Errorf("there are %d boards", s.countBoards())
	}
}

func TestInAGroupAnyPressMendsABoardThatMissedTheEnd(t *testing.T) {
	for kind, buttons := range map[string][]string{
		"paper-soccer": {up, "Rules", "More", "🔄"}, "dice-soccer": {"Roll"}, "quoridor": {"━ Fence"}, "bounce-out": {"Aim"},
	} {
		for _, button := range buttons {
			t.Run(kind+" "+button, func(t *testing.T) {
				s, old := groupScene(t, kind)
				s.restart(0)
				s.press(s.away, s.run(s.away, s.games, "/resign"), "Resign")
				s.posted(s.games, s.home, "wins:")
				s.press(s.home, old, button)
				s.until("the old board is mended", func() bool { return !strings.Contains(read(s.discord.Current(old)), "[More]") })
			})
		}
	}
}
