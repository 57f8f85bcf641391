package e2e

import (
	"testing"
	"time"

	"kickabout/game"
)

func TestASignUpsButtonsAskFirst(t *testing.T) {
	s := newScene(t)
	cup, _ := s.event("name:Spring", 3)
	s.private(s.press(s.away, cup, "Call it off"), "Only the host")
	start := s.private(s.press(s.home, cup, "Start"), "Start Spring now? Players: 3")
	// Older messages have the same custom ID under the label Withdraw.
	withdraw := "cup:" + string(subjectOf(cup)) + ":4:cancel"
	callOff := s.private(s.answered(s.discord.Click(s.home, cup, withdraw)), "Call off Spring for everyone?")
	if status := s.storedCup(cup).Status; status != game.Open {
		t.Fatalf("it is %s before any answer", status)
	}
	s.press(s.home, callOff, "Call it off")
	s.await(cup, "cancelled by an organiser")
	s.press(s.home, start, "Start")
	if status := s.storedCup(cup).Status; status != game.CalledOff {
		t.Errorf("it is %s", status)
	}
}

func TestASwissSaysWhyItHasFewerRounds(t *testing.T) {
	s := newScene(t)
	cup, _ := s.event("game:quoridor format:swiss rounds:5", 3)
	s.private(s.press(s.home, cup, "Start"), "ends by round 3 of 5")
	s.see(s.startCup(cup), "ends by round 3 of 5")
	for _, loser := range []user{s.away, s.visitor, s.visitor} {
		s.concede(cup, loser)
	}
	s.see(s.await(cup, "**Home** wins the cup!"), "It ended after round 3 of 5: those left could not be paired")
	s.see(s.posted(s.games, s.home, "/"+cup.ID), "It ended after round 3 of 5")
}

func TestNobodyWinsAnEventThatNobodyPlays(t *testing.T) {
	for _, options := range []string{
		"game:paper-soccer format:swiss", "game:dice-soccer format:league", "game:bounce-out", "game:quoridor",
	} {
		t.Run(options, func(t *testing.T) {
			s := newScene(t)
			cup, _ := s.event(options+" time:1m", 3)
			s.startCup(cup)
			s.until("it is over", func() bool {
				s.pass(20 * time.Second)
				return s.storedCup(cup).Status.Over()
			})
			s.await(cup, "Nobody made a move, so there is no champion.")
			if news := s.posted(s.games, s.home, "/"+cup.ID); len(news.Pinged) > 0 {
				t.Errorf("%s pinged %v", read(news), news.Pinged)
			}
		})
	}
}
