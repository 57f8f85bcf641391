package e2e

import (
	"testing"

	"kickabout/e2e/fixture"
)

// offerDraw returns the board once it shows the offer.
func (s *scene) offerDraw(u user, board message) message {
	s.t.Helper()
	s.pressInMore(u, s.discord.Current(board), "Draw")
	return s.await(board, "Draw offered by **"+u.Name+"**")
}

func (s *scene) awaitNoOffer(board message) message {
	s.t.Helper()
	s.until("the offer is gone", func() bool { return usable(s.discord.Current(board), "draw:") == "" })
	return s.without(s.discord.Current(board), "Draw offered")
}

func TestADrawIsSeenDeclinedWithdrawnAndAgreed(t *testing.T) {
	for kind, move := range map[string]string{"quoridor": "e2", "bounce-out": "0/1"} {
		t.Run(kind, func(t *testing.T) {
			s := newScene(t)
			plain := s.begin(kind)
			offered := s.offerDraw(s.away, plain)
			if s.awaitAsides(s.games, s.away, 0); samePicture(plain, offered) || len(offered.Rows) > 4 {
				t.Errorf("the offer is not in the picture, or the pad is too high:\n%s", read(offered))
			}
			s.private(s.press(s.visitor, offered, "Decline"), "not playing")
			s.private(s.press(s.away, offered, "Accept"), "You have agreed already")
			s.without(s.press(s.home, offered, "Decline"), "Draw offered", "Accept")

			s.pressInMore(s.away, s.offerDraw(s.away, plain), "Withdraw offer")
			s.awaitNoOffer(plain)
			s.private(s.press(s.home, offered, "Accept"), "No draw is on offer")

			s.offerDraw(s.away, plain)
			s.run(s.home, s.games, "/move "+move)
			s.awaitNoOffer(plain)
			end := s.see(s.press(s.home, s.offerDraw(s.away, plain), "Accept"), "It is a draw", "by agreement")
			fixture.Must(t, s.stored(end).Verify())
		})
	}
}

func TestOnOwnBoardsEachSideHasItsOwnButtonsForADraw(t *testing.T) {
	s := newScene(t)
	s.without(s.aside(s.visitor, s.run(s.visitor, s.games, "/play quoridor level:easy"), "More"), "Draw")
	mine := s.begin("quoridor")
	theirs := s.run(s.away, s.discord.DM(s.away), "/board")
	mine = s.without(s.offerDraw(s.home, mine), "Accept")
	s.without(s.see(s.await(theirs, "Accept"), "Decline"), "Withdraw")
	s.press(s.home, mine, "Withdraw offer")
	s.awaitNoOffer(theirs)
}

func TestAPostedDrawButtonStillOffersAndAccepts(t *testing.T) {
	s := newScene(t)
	board := s.begin("quoridor")
	old := "draw:" + string(subjectOf(board)) + ":1:"
	s.see(s.answered(s.discord.Click(s.home, board, old)), "Draw offered")
	s.see(s.answered(s.discord.Click(s.away, board, old)), "It is a draw")
}

func TestOneOfThreeWithdrawsOnlyTheirOwnOffer(t *testing.T) {
	s := newScene(t)
	board := s.press(s.visitor, s.press(s.away, s.run(s.home, s.games, "/play bounce-out seats:3"), "Join"), "Join")
	board = s.see(s.press(s.away, s.offerDraw(s.home, board), "Accept"), "by **Home**, **Away**")
	board = s.see(s.press(s.home, board, "Decline"), "offered by **Away**")
	s.without(s.press(s.visitor, board, "Decline"), "Draw offered")
}

func TestAProgramDeclinesAndWithdrawsADraw(t *testing.T) {
	p := newScene(t).program()
	host := p.call(201, "POST /games", "", `{"game": "quoridor"}`)
	guest := p.call(200, "POST /games/join", "", `{"code": "`+host.Code+`"}`)
	draw := "POST /games/" + host.Match.ID + "/draw"
	for _, token := range []string{host.Token, guest.Token} {
		p.call(200, draw, host.Token, "")
		p.call(200, draw+"/decline", token, "")
		p.call(409, draw+"/accept", guest.Token, "")
	}
	p.call(200, draw, host.Token, "")
	if end := p.call(200, draw+"/accept", guest.Token, ""); string(end.Status) != `"finished"` {
		t.Errorf("it is %s", end.Status)
	}
}
