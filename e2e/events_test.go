package e2e

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/text"
)

func TestATournamentWithByesAndNoShows(t *testing.T) {
	s := newScene(t)
	cup := s.run(s.home, s.games, "/tournament game:quoridor")
	people := []user{s.home, s.away, s.visitor}
	for n := range 2 {
		people = append(people, s.discord.User("Guest "+strconv.Itoa(n)))
	}
	for _, u := range people {
		cup = s.press(u, cup, "Sign up")
	}
	s.private(s.press(s.away, cup, "Start"), "Only the host")
	s.see(s.startCup(s.see(cup, "5 players")), "Home – bye → Home", "Guest 0 – Guest 1")
	s.until("both first matches ping their players", func() bool { return len(s.pings()) == 4 })

	s.resign(s.away, s.posted(s.games, s.home, "**Away** to move"))
	s.pass(6 * time.Minute) // Guest 0 never moves
	s.posted(s.games, s.home, "Guest 1 is on e9, heads for row 1 and has 10 fences.")
	s.await(cup, "Guest 0 – Guest 1 → Guest 1")
	s.resign(people[4], s.posted(s.games, s.home, "**Home** to move"))
	s.await(cup, "Home – Visitor")
	s.resign(s.home, s.posted(s.games, s.home, "**Home** to move"))
	s.await(cup, "**Visitor** wins the cup!")
}

// event opens a tournament of Home's, and signs so many people up: Home, Away, Visitor and guests.
func (s *scene) event(options string, entrants int) (message, []user) {
	s.t.Helper()
	cup, people := s.run(s.home, s.games, "/tournament "+options), []user{s.home, s.away, s.visitor}
	for len(people) < entrants {
		people = append(people, s.discord.User("Guest "+strconv.Itoa(len(people))))
	}
	for _, u := range people[:entrants] {
		cup = s.press(u, cup, "Sign up")
	}
	return cup, people
}

// startCup has Home start a tournament and confirm that. It returns its message once that shows it.
func (s *scene) startCup(cup message) message {
	s.t.Helper()
	asked := s.private(s.press(s.home, cup, "Start"))
	s.answered(s.discord.Click(s.home, asked, asked.Controls()[0].ID)) // its label is in Home's language
	s.until("the sign-up gives way to the standings", func() bool { return len(s.discord.Current(cup).Files) > 0 })
	return s.discord.Current(cup)
}

func (s *scene) storedCup(cup message) *tournament.Tournament {
	s.t.Helper()
	t, err := s.app.Store.Tournament(s.t.Context(), subjectOf(cup))
	fixture.Must(s.t, err)
	return t
}

// concede has someone resign the match that they are playing in a tournament.
func (s *scene) concede(cup message, u user) {
	s.t.Helper()
	id := s.storedCup(cup).MatchesOf(game.UserID(u.ID))[0]
	s.press(u, s.run(u, s.games, "/resign match:"+string(id)), "Resign")
}

// manage opens a player's part of the host's panel.
func (s *scene) manage(cup message, u user) message {
	s.t.Helper()
	return s.pick(s.home, s.private(s.press(s.home, s.discord.Current(cup), "Manage")), u.ID)
}

func (s *scene) firstTie(panel message) message {
	s.t.Helper()
	return s.pick(s.home, panel, panel.Controls()[0].Options[0].Value)
}

func TestASwissFromItsStartTimeToItsChampion(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		cup, _ := s.event("game:quoridor format:swiss name:@everyone *cup* start:2h rounds:3", 3)
		s.see(cup, "@\u200beveryone \\*cup\\*", "3 to 128 players", "Start: <t:", "Swiss")
		s.restart(2 * time.Hour)
		cup = s.see(s.await(cup, "Round 1 of 3"), "Points (Buchholz, Berger)", "1. Visitor 1 (½, ½)")

		late := s.discord.User("Late")
		s.press(late, cup, "Sign up")
		s.concede(cup, s.away)
		s.private(s.press(late, s.await(cup, "Round 2 of 3"), "Standings"), "Round 2 of 3 · ", "Late")
		s.press(s.away, s.private(s.press(s.away, cup, "Leave"), "Withdraw from"), "Leave")
		s.concede(cup, s.away)
		s.concede(cup, s.visitor)
		if s.await(cup, "Round 3 of 3"); s.storedCup(cup).MatchesOf(game.UserID(s.away.ID)) != nil {
			s.t.Error("Away is paired after withdrawing")
		}
		s.concede(cup, s.visitor)
		s.await(cup, "**Home** wins the cup!")
		if news := s.posted(s.games, s.home, "/"+cup.ID); !slices.Equal(news.Pinged, []string{s.home.ID}) {
			s.t.Errorf("%s pinged %v", read(news), news.Pinged)
		}
	})
}

func TestAHostPausesDropsAndCorrects(t *testing.T) {
	s := newScene(t)
	cup, _ := s.event("game:dice-soccer format:league best-of:3", 3)
	cup = s.see(s.startCup(cup), "best of 3", "Points (Berger, Wins)")
	s.private(s.press(s.away, cup, "Manage"), "Only the host")
	paused := s.see(s.press(s.home, s.press(s.home, cup, "Manage"), "Pause"), "Paused")
	s.private(s.press(s.away, paused, "Resume"), "Only the host")
	if s.concede(cup, s.away); s.storedCup(cup).MatchesOf(game.UserID(s.away.ID)) != nil {
		t.Error("a match has started in a pause")
	}
	s.press(s.home, paused, "Resume")
	s.see(s.manage(cup, s.away), "(1:0) Away")
	s.see(s.press(s.home, s.press(s.home, s.manage(cup, s.away), "Drop"), "Drop"), "Dropped")
	asked := s.see(s.press(s.home, s.firstTie(s.manage(cup, s.home)), "Visitor wins"), "calls off their running match")
	s.see(s.press(s.home, asked, "Visitor wins"), "✅")
	s.await(cup, "**Visitor** wins the cup!")
	s.posted(s.games, s.home, "/"+cup.ID)

	s.press(s.home, s.firstTie(s.manage(cup, s.home)), "Home wins")
	s.until("the new champion is announced", func() bool {
		return slices.ContainsFunc(s.discord.Messages(s.games, s.home), func(m message) bool {
			return strings.Contains(m.Content, "**Home** wins the cup!") && slices.Equal(m.Pinged, []string{s.home.ID})
		})
	})
	s.see(s.press(s.home, s.run(s.home, s.games, "/admin"), "Log"), "dropped <@"+s.away.ID+">", "set a result in")
}

func TestALeagueOpensARoundEachDay(t *testing.T) {
	s := newScene(t)
	cup, _ := s.event("format:league time:72h", 4)
	s.see(s.startCup(cup), "Round 1 of 3")
	s.pass(25 * time.Hour)
	if s.await(cup, "Round 2 of 3"); len(s.storedCup(cup).MatchesOf(game.UserID(s.home.ID))) != 2 {
		t.Error("the first round's match has not stayed beside the second's")
	}
}

func TestACorrectedKnockoutIsPlayedOnFromThere(t *testing.T) {
	s := newScene(t)
	cup, _ := s.event("game:quoridor", 3)
	cup = s.startCup(cup)
	s.concede(cup, s.away)
	final := s.await(s.posted(s.games, s.home, "**Home** to move"), "Visitor")
	asked := s.see(s.press(s.home, s.firstTie(s.manage(cup, s.away)), "Away wins"), "played again: Home – Visitor")
	if s.stored(final).Status != game.Running {
		t.Error("the final has ended before the answer")
	}
	s.press(s.home, asked, "Away wins")
	s.await(final, "cancelled by an organiser")
	s.await(cup, "Home – Away")
}

func TestAnEventIsInTheLobbyAndCanBeBroughtBack(t *testing.T) {
	s := newScene(t)
	cup, _ := s.event("name:Spring format:swiss", 1)
	s.discord.Delete(cup)
	details := func(u user, in channel) message { return s.press(u, s.run(u, in, "/lobby"), "Spring · Swiss") }
	cup = s.see(s.press(s.away, details(s.away, s.games), "Post it here"), "Spring", "1 player", "[Sign up]")

	hall := s.discord.Channel(1, "hall")
	s.see(s.press(s.home, details(s.home, hall), "Post it here"), "[Sign up]")
	s.await(cup, "Spring goes on in another place")
	s.without(s.run(s.home, s.discord.Channel(2, "abroad"), "/lobby"), "Spring")
}

func TestEventsExpireAndOneMemberCannotTakeThemAll(t *testing.T) {
	s := newScene(t)
	for options, refusal := range map[string]string{
		"start:soon": "no time that I can read", "start:31d": "within 30 days", "rounds:3": "Only a Swiss", "clock:fast": "like 3+2",
	} {
		s.private(s.run(s.away, s.games, "/tournament "+options), refusal)
	}
	empty := s.run(s.away, s.games, "/tournament")
	s.run(s.away, s.games, "/tournament start:3d")
	s.private(s.run(s.away, s.games, "/tournament"), "limit for one member")
	s.pass(25 * time.Hour)
	s.await(empty, "too few signed up")
	s.see(s.run(s.away, s.games, "/tournament"), "Sign-up is open")
}

func TestAFullSwissFitsDiscordInEveryLanguage(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{Forgetful: true}).start()
	cup, people := s.event("format:swiss name:"+strings.Repeat("*", game.MaxName), 128)
	for _, u := range people[:40] {
		s.run(u, s.games, "/settings name:"+strings.Repeat("_", game.MaxName))
	}
	s.private(s.answered(s.discord.Click(s.discord.User("Extra"), cup, cup.Controls()[0].ID)), "Every seat is taken")
	cup = s.startCup(s.await(cup, `\_…, …`))
	for _, l := range text.Languages {
		s.pick(s.home, s.run(s.home, s.games, "/settings"), string(l))
		s.see(s.press(s.home, s.press(s.home, cup, "Standings"), "▶️"), "2 / 8", "17. ")
		s.see(s.press(s.home, s.press(s.home, cup, "Manage"), "▶️"), "2 / 6")
		s.see(s.firstTie(s.pick(s.home, s.press(s.home, cup, "Manage"), s.home.ID)), l.T("event.neither"))
	}
}

func TestInABounceOutCupWhoeverMovedGoesThrough(t *testing.T) {
	s := newScene(t)
	cup, _ := s.event("game:bounce-out time:1m", 3)
	cup = s.startCup(cup)
	s.posted(s.games, s.home, "has begun")
	s.run(s.visitor, s.games, "/move 0/1") // Away is the better seed, and never moves
	s.until("the tie is decided", func() bool {
		s.pass(20 * time.Second)
		return s.storedCup(cup).Slots[3].Entrant != tournament.Undecided
	})
	s.await(cup, "Away – Visitor → Visitor")
}
