package e2e

import (
	"slices"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
)

func (s *scene) pings() (users []string) {
	for _, m := range s.discord.Messages(s.games, s.home) {
		users = append(users, m.Pinged...)
	}
	return users
}

func TestOneReminderAndThenALossOnTime(t *testing.T) {
	s := newScene(t)
	board := s.alternate(s.begin("paper-soccer time:1h"), up, up)
	s.pass(31 * time.Minute)
	reminder := s.see(s.posted(s.games, s.home, "it is your move"), "/"+board.ID)
	s.restart(0)
	s.pass(10 * time.Minute)
	fixture.Must(t, s.app.Service.Clock.RunDue(t.Context()))
	if !slices.Equal(s.pings(), []string{s.away.ID, s.home.ID}) {
		t.Errorf("pinged %v", s.pings())
	}
	s.press(s.home, board, up)
	s.until("the reminder is removed", func() bool { return s.discord.Current(reminder) == nil })
	s.pass(61 * time.Minute)
	s.await(board, "**Home** wins: on time")
}

func TestDowntimeIsNotCharged(t *testing.T) {
	s := newScene(t)
	board := s.alternate(s.begin("quoridor time:5m"), up, down)
	s.restart(48 * time.Hour)
	if fixture.Must(t, s.app.Service.Clock.RunDue(t.Context())); s.stored(board).Status != game.Running {
		t.Fatal("the match was lost while the bot was down")
	}
	s.pass(6 * time.Minute)
	s.await(board, "**Away** wins: on time")
}

func TestWhatTimeDoesToOtherMatches(t *testing.T) {
	s := newScene(t)
	unplayed, challenge := s.begin("dice-soccer time:1m"), s.run(s.home, s.games, "/play quoridor")
	solo := []message{
		s.run(s.home, s.games, "/play paper-soccer level:easy time:1m"),
		s.run(s.home, s.games, "/play quoridor opponent:@Home time:1m"),
	}
	s.pass(25 * time.Hour)
	s.await(unplayed, "Called off: a player never moved")
	s.await(challenge, "nobody accepted in time")
	if s.stored(unplayed).Rated != nil || s.stored(solo[0]).Status != game.Running || s.stored(solo[1]).Status != game.Running ||
		len(s.pings()) != 1 {
		t.Errorf("something was rated, timed out or pinged: %v", s.pings())
	}
}

func TestTheHostIsPingedAfterALongWait(t *testing.T) {
	s := newScene(t)
	challenge := s.run(s.home, s.games, "/play paper-soccer")
	s.pass(time.Hour)
	s.press(s.away, challenge, "Join")
	if ping := s.posted(s.games, s.home, "has begun"); !slices.Equal(ping.Pinged, []string{s.home.ID}) {
		t.Errorf("pinged %v", ping.Pinged)
	}
}
