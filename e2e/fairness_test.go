package e2e

import (
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/rating"
)

func (s *scene) standing(u user, community game.Community) rating.Standing {
	s.t.Helper()
	standing, err := s.app.Store.Standing(s.t.Context(), rating.Ladder{Kind: "quoridor", Community: community}, game.UserID(u.ID))
	fixture.Must(s.t, err)
	return standing
}

func TestARatingCannotBeFarmed(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		for range 5 {
			s.see(s.resign(s.away, s.begin("quoridor")), "unrated")
		}
		s.see(s.resign(s.away, s.alternate(s.begin("quoridor"), up, down, up)), "unrated")
		s.see(s.resign(s.away, s.see(s.contested("casual:true"), "unrated")), "unrated")
		s.private(s.run(s.home, s.games, "/leaderboard"), "Nobody is ranked")

		for range 2 {
			s.resign(s.away, s.contested(""))
		}
		// However certain a rating is, one opponent does not establish it.
		fixture.Execute(s.t, s.options.Database, `UPDATE standings SET deviation = 50`)
		board := s.private(s.run(s.home, s.games, "/leaderboard"), "Provisional\n- Home **1747?**", "at least 3 different opponents")
		s.without(board, "1. ")
		s.private(s.run(s.home, s.games, "/stats"), "**1747?** ± 100")
	})
}

func TestAnAdminVoidsAndBars(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		s.resign(s.home, s.contested(""))
		club := game.Community(s.games.Server)
		before := s.standing(s.home, club)
		board := s.resign(s.away, s.contested(""))
		question := s.private(s.pick(s.home, s.run(s.home, s.games, "/admin"), string(subjectOf(board))), "Void **Quoridor")
		s.private(s.press(s.away, question, "Void"), "Manage Server")
		s.see(s.press(s.home, question, "Void"), "no longer counts")
		s.private(s.press(s.home, question, "Void"), "nothing to void")
		s.private(s.run(s.home, s.games, "/stats"), "**1338?**", "1 loss in a row", "1500 → 1338", "against Away: 0 W 0 D 1 L")
		for _, after := range []rating.Standing{s.standing(s.home, club), s.standing(s.home, "")} {
			if after != before {
				s.t.Errorf("%+v became %+v", before, after)
			}
		}

		cup, _ := s.event("format:swiss", 3)
		s.press(s.home, s.run(s.home, s.games, "/admin bar:@Away"), "Bar")
		s.await(cup, "2 players")
		s.without(s.private(s.run(s.home, s.games, "/leaderboard"), "Home"), "Away")
		s.private(s.run(s.home, s.games, "/admin"), "Barred: <@"+s.away.ID+">")
		s.press(s.away, s.run(s.away, s.games, "/forget-me"), "Erase my data")
		for _, command := range []string{"/play quoridor", "/seek", "/tournament"} {
			s.private(s.run(s.away, s.games, command), "barred you")
		}
		s.private(s.press(s.away, s.run(s.home, s.games, "/play quoridor"), "Join"), "barred you")
		s.see(s.run(s.away, s.discord.Channel(2, "abroad"), "/play quoridor"), "Who is in?")
		s.run(s.home, s.games, "/admin unbar:@Away")
		s.see(s.begin("quoridor"), "to move")
	})
}

func TestSettingsAreNeverStale(t *testing.T) {
	s := newScene(t)
	over := s.resign(s.away, s.contested(""))
	s.resign(s.away, s.alternate(s.begin("paper-soccer"), up, up, up, up))
	cup, _ := s.event("game:quoridor time:1h", 3)
	s.press(s.away, s.pick(s.away, s.run(s.away, s.games, "/settings name:Winger"), "red"), "Reminders")
	s.pick(s.home, s.pick(s.home, s.run(s.home, s.games, "/settings name:Keeper"), "white"), "it")
	s.without(s.private(s.run(s.visitor, s.games, "/leaderboard"), "Keeper", "Winger"), "Home", "Away")

	again := s.see(s.press(s.away, s.see(s.press(s.home, over, "Rematch"), "**Keeper**"), "Accetta"), "Tocca a **Winger**")
	s.startCup(s.await(cup, "Keeper, Winger"))
	inCup, err := s.load(s.storedCup(cup).MatchesOf(game.UserID(s.away.ID))[0])
	fixture.Must(t, err)
	for _, m := range []*game.Match{s.stored(again), inCup} {
		if p := m.Players[m.SeatOf(game.Actor{User: game.UserID(s.away.ID)})]; p.Preferences.Shirt != "red" || !p.Preferences.NoReminders {
			t.Errorf("%+v", p)
		}
	}

	shared := s.run(s.away, s.games, "/play quoridor second-player:Rude")
	s.press(s.home, s.run(s.home, s.games, "/admin"), "Nomi personalizzati")
	s.without(s.await(again, "Tocca a **Away**"), "Keeper")
	s.without(s.await(shared, "**Away** to move"), "Rude")
	s.without(s.run(s.away, s.games, "/play quoridor second-player:Rude"), "Rude", "Winger")
	s.without(s.private(s.run(s.home, s.games, "/stats"), "<@"+s.away.ID+">"), "Keeper", "Winger")
}
