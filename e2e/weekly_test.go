package e2e

import (
	"database/sql"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/tournament"
)

func (s *scene) cup(board message) *tournament.Tournament {
	s.t.Helper()
	cup, err := s.app.Store.Tournament(s.t.Context(), subjectOf(board))
	fixture.Must(s.t, err)
	return cup
}

// passUntilDue lets time go by until a tournament next needs the clock.
func (s *scene) passUntilDue(board message) { s.pass(s.cup(board).Due.Sub(s.options.Now())) }

func (s *scene) offers(line string, want ...string) []sandbox.Choice {
	s.t.Helper()
	offered, err := s.discord.Suggest(s.home, s.games, line)
	fixture.Must(s.t, err)
	if !slices.EqualFunc(offered.Choices, want, func(c sandbox.Choice, part string) bool { return strings.Contains(c.Name, part) }) {
		s.t.Fatalf("%s suggests %v, want %q", line, offered.Choices, want)
	}
	return offered.Choices
}

func TestTheServersZoneAndWhatAStartWasTakenFor(t *testing.T) {
	s := newScene(t)
	s.offers("/tournament start:20:00", "20:00 UTC")
	s.offers("/admin time-zone:kolk", "Asia/Kolkata")
	s.private(s.run(s.home, s.games, "/admin time-zone:Atlantis"), "no time zone")
	s.private(s.run(s.home, s.games, "/admin time-zone:kolkata"), "Time zone: Asia/Kolkata")

	both := s.offers("/tournament start:20h", "in 20 h", "20:00 Asia/Kolkata")
	s.offers("/tournament start:"+both[1].Name, "20:00 Asia/Kolkata")
	s.offers("/tournament start:every fri", "Every Friday at 20:00 (Asia/Kolkata)")
	s.offers("/tournament start:9:00-11:00", "looks like a range")
	s.offers("/tournament start:", "in 1 h", "20:00", "20:00", "Friday", "Every Friday")
	s.private(s.run(s.home, s.games, "/tournament start:9:00-11:00"), "looks like a range")
	if starts := s.cup(s.run(s.home, s.games, "/tournament start:"+both[1].Value)).StartsAt; starts.UTC().Format("15:04") != "14:30" {
		t.Errorf("it starts at %v", starts)
	}
	for options, why := range map[string]string{
		"check-in:true": "needs a start", "length:1h": "Only an arena", "format:arena best-of:3": "no best-of",
	} {
		s.private(s.run(s.home, s.games, "/tournament "+options), why)
	}
}

// weeklyStart is some days away, whenever the test runs.
func weeklyStart() string {
	return "start:every " + time.Now().UTC().AddDate(0, 0, 3).Weekday().String() + " 8pm"
}

func TestAWeeklyEventRemindsChecksInAndComesAgain(t *testing.T) {
	s := newScene(t)
	cup := s.see(s.run(s.home, s.games, "/tournament game:quoridor name:@everyone "+weeklyStart()), "🔁 Every", "Check in during")
	absent := s.discord.User("Absent")
	for _, u := range []user{s.home, s.away, s.visitor, absent} {
		cup = s.press(u, cup, "Sign up")
	}
	s.restart(time.Hour)
	s.passUntilDue(cup)
	reminder := s.see(s.posted(s.games, s.home, "⏰"), "Check in now", "<@"+absent.ID+">")
	if len(reminder.Pinged) != 4 {
		t.Errorf("it pings %v", reminder.Pinged)
	}
	for _, u := range []user{s.home, s.away, s.away} {
		s.private(s.press(u, reminder, "Check in"), "You are checked in")
	}
	cup = s.see(s.press(s.visitor, s.await(cup, "✅ Away"), "Check in"), "✅ Visitor, Absent")
	s.passUntilDue(cup)
	cup = s.without(s.await(cup, "Matches start by themselves"), "Absent")
	s.private(s.press(absent, reminder, "Check in"), "started")

	ask := s.see(s.press(s.home, s.press(s.home, cup, "Manage"), "Call it off"), "also ends the series")
	s.press(s.home, ask, "Skip this one")
	s.await(cup, "cancelled by an organiser")
	next := s.see(s.posted(s.games, s.home, "0 players"), "🔁 Every")
	s.press(s.home, s.press(s.home, s.press(s.home, next, "Manage"), "End the series"), "End the series")
	s.without(s.await(next, "last of its series"), "🔁")
	s.see(s.press(s.home, s.run(s.home, s.games, "/admin"), "Log"), "ended the series")
}

func TestAFullArenasSignUpAndRemindersFitIntoMessages(t *testing.T) {
	s := newScene(t)
	cup := s.run(s.home, s.games, "/tournament format:arena name:"+strings.Repeat("_", game.MaxName)+" "+weeklyStart())
	for i := range s.cup(cup).Capacity() {
		who := asking(s.discord.User(strconv.Itoa(i)))
		who.Name, who.Place = strings.Repeat("*", game.MaxName), s.cup(cup).Place
		_, err := s.app.Service.Cups.SignUp(t.Context(), who, subjectOf(cup))
		fixture.Must(t, err)
	}
	s.await(cup, "256 players")
	s.passUntilDue(cup)
	s.posted(s.games, s.home, "⏰")
	var pinged []string
	for _, m := range s.discord.Messages(s.games, s.home) {
		pinged = append(pinged, m.Pinged...)
	}
	if slices.Sort(pinged); len(pinged) != 256 || len(slices.Compact(pinged)) != 256 {
		t.Errorf("%d pings", len(pinged))
	}
	s.button(s.await(cup, "Check in now"), "Check in")
}

func TestAnArenaInChat(t *testing.T) {
	s := newScene(t)
	cup := s.see(s.run(s.home, s.games, "/tournament game:quoridor format:arena length:15m time:1h"), "Arena, 15 minutes", "A win is 2")
	cup = s.press(s.home, cup, "Sign up")
	s.press(s.home, s.press(s.home, cup, "Start"), "Start")
	cup = s.press(s.away, s.await(cup, "Join and leave at will"), "Join")
	first := s.posted(s.games, s.home, "to move")
	s.private(s.press(s.visitor, s.press(s.visitor, cup, "Standings"), "Join"), "You are in")
	s.press(s.away, s.await(cup, "Visitor"), "Leave")
	s.resign(s.away, first)
	cup = s.await(cup, "1. Home 2 (1, 0)")
	s.see(s.press(s.home, cup, "Standings"), "Match 1 · Home 1\\:0 Away", "Match 2 · Visitor – Home")
	s.passUntilDue(cup)
	cup = s.await(cup, "**Home** wins the cup")
	s.see(s.press(s.home, cup, "Standings"), "not counted")
}

func (s *scene) allowEvents(allowed bool) {
	s.discord.EditRole(sandbox.BotRole, func(r *sandbox.Role) {
		if r.Permissions &^= sandbox.CreateEvents; allowed {
			r.Permissions |= sandbox.CreateEvents
		}
	})
}

// listed waits until the server's Scheduled Events have some statuses.
func (s *scene) listed(want ...sandbox.EventStatus) (events []sandbox.ScheduledEvent) {
	s.t.Helper()
	has := func(e sandbox.ScheduledEvent, status sandbox.EventStatus) bool { return e.Status == status }
	if !eventually(func() bool {
		events = s.discord.ScheduledEvents(s.games)
		return slices.EqualFunc(events, want, has)
	}) {
		s.t.Fatalf("want the statuses %v, got %+v", want, events)
	}
	return events
}

// errandsDone waits until the bot owes no server anything.
func (s *scene) errandsDone() {
	s.t.Helper()
	db, err := sql.Open("sqlite", s.options.Database)
	fixture.Must(s.t, err)
	s.until("the errands are done", func() bool {
		var left int
		return db.QueryRowContext(s.t.Context(), `SELECT COUNT(*) FROM errands`).Scan(&left) == nil && left == 0
	})
	fixture.Must(s.t, db.Close())
}

func TestAScheduledEventFollowsItsTournament(t *testing.T) {
	s := newScene(t)
	s.allowEvents(true)
	s.run(s.away, s.games, "/tournament start:20d") // a member's is not listed
	cup := s.run(s.home, s.games, "/tournament format:arena name:Friday fun "+weeklyStart())
	e := s.listed(sandbox.EventScheduled)[0]
	if e.Name != "Friday fun" || !e.Starts.Equal(s.cup(cup).StartsAt) || e.Ends.Sub(e.Starts) != time.Hour ||
		!strings.HasSuffix(e.Place.Location, s.games.ID) {
		t.Errorf("%+v", e)
	}
	s.press(s.home, s.press(s.home, cup, "Call it off"), "Skip this one")
	s.listed(sandbox.EventCancelled, sandbox.EventScheduled)

	s.restart(0)
	next := s.press(s.home, s.posted(s.games, s.home, "🔁"), "Sign up")
	s.press(s.home, s.press(s.home, next, "Start"), "Start")
	s.listed(sandbox.EventCancelled, sandbox.EventActive)
	s.passUntilDue(next)
	s.listed(sandbox.EventCancelled, sandbox.EventCompleted, sandbox.EventScheduled)
}

func TestATournamentGoesOnWhenDiscordRefusesItsEvent(t *testing.T) {
	s := newScene(t)
	open := func() message {
		cup := s.run(s.home, s.games, "/tournament start:2d")
		s.errandsDone()
		return cup
	}
	callOff := func(cup message) {
		s.press(s.home, s.press(s.home, cup, "Call it off"), "Call it off")
		s.await(cup, "cancelled by an organiser")
		s.errandsDone()
	}
	callOff(open())
	s.listed()

	s.allowEvents(true)
	cup := open()
	s.allowEvents(false)
	callOff(cup)
	theirs := s.listed(sandbox.EventScheduled)[0]

	s.allowEvents(true)
	cup = open()
	s.discord.SetScheduledEvents(s.games) // an admin deletes them
	callOff(cup)
	s.listed()

	theirs.Creator = s.home.ID
	s.discord.SetScheduledEvents(s.games, slices.Repeat([]sandbox.ScheduledEvent{theirs}, 100)...)
	callOff(open())
	s.listed(slices.Repeat([]sandbox.EventStatus{sandbox.EventScheduled}, 100)...)
	if traffic := s.discord.Traffic(); traffic.Invalid != 0 || traffic.Refused != 0 {
		t.Errorf("%+v", traffic)
	}
}

func TestAnArenaWithoutANameIsCalledAnArena(t *testing.T) {
	s := newScene(t)
	s.see(s.run(s.home, s.games, "/tournament format:arena"), "Paper soccer arena")
}
