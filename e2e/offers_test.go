package e2e

import "testing"

func TestReportIsOfferedToThePlayersOfAServersMatch(t *testing.T) {
	s := newScene(t)
	s.without(s.resign(s.away, s.contested("visibility:private")), "Report")
	board := s.resign(s.away, s.contested(""))
	s.private(s.press(s.away, board, "Report"), "Report this match?")
	s.private(s.press(s.away, s.press(s.away, board, "Replay"), "Report"), "Report this match?")
	s.without(s.press(s.visitor, board, "Replay"), "Report")
}

func TestStatsShowNoCustomNameWhereThoseAreOff(t *testing.T) {
	s := newScene(t)
	s.run(s.away, s.games, "/settings name:Rude")
	s.resign(s.away, s.contested(""))
	s.see(s.run(s.home, s.games, "/stats"), "Rude")
	s.press(s.home, s.run(s.home, s.games, "/admin"), "Custom names")
	s.without(s.see(s.run(s.home, s.games, "/stats"), "<@"+s.away.ID+">"), "Rude")
	s.without(s.see(s.run(s.home, s.games, "/stats player:@Away"), "## Away"), "Rude")
}
