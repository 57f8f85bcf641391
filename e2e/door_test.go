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
	"kickabout/game/calendar"
	"kickabout/store"
	"kickabout/text"
)

// setup opens the page of /admin for the panel and the posts.
func (s *scene) setup(in channel) message {
	s.t.Helper()
	return s.press(s.home, s.run(s.home, in, "/admin"), "🚪")
}

func (s *scene) postPanel(in channel) message {
	s.t.Helper()
	s.press(s.home, s.setup(in), "Post the panel here")
	s.awaitPosts()
	return s.posted(in, s.visitor, "Looking for a game")
}

// awaitPosts waits until no panel and no daily puzzle is behind, or is waiting to be edited.
func (s *scene) awaitPosts() {
	s.t.Helper()
	s.until("the posts are current", func() bool {
		soon := strconv.FormatInt(s.options.Now().Add(20*pace).UnixMilli(), 10)
		return s.countRows("(SELECT community FROM posts WHERE due_at <= "+soon+" UNION SELECT community FROM errands) behind") == 0
	})
}

// settled returns a post once it is current.
func (s *scene) settled(post message) message {
	s.t.Helper()
	s.awaitPosts()
	return s.discord.Current(post)
}

// public returns the messages in a channel that everyone sees, and that hold a text.
func (s *scene) public(in channel, words string) []message {
	return slices.DeleteFunc(s.discord.Messages(in, s.visitor), func(m message) bool {
		return m.Only != "" || !strings.Contains(read(m), words)
	})
}

func (s *scene) wantPublic(n int, in channel, words string) {
	s.t.Helper()
	if found := len(s.public(in, words)); found != n {
		s.t.Fatalf("%d public messages hold %q, not %d", found, words, n)
	}
}

func TestTapsFromThePanel(t *testing.T) {
	s := newScene(t)
	panel, taps := s.postPanel(s.games), map[user]int{}
	tap := func(u user, m message, name string) message {
		taps[u]++
		return s.press(u, m, name)
	}
	s.private(tap(s.visitor, tap(s.visitor, panel, "Learn"), up), "Well done!", "Next lesson")

	challenge := tap(s.home, tap(s.home, panel, "Play"), "Paper soccer")
	board := tap(s.away, s.await(panel, "[Join Home]"), "Join Home")
	s.await(challenge, "has moved")
	board = tap(s.away, tap(s.home, board, up), right)
	if moves := len(s.stored(board).Log); moves != 2 {
		t.Fatalf("%d moves were played", moves)
	}
	t.Logf("taps to finish a lesson: %d; to a first move: %d for who joins, %d for who hosts", taps[s.visitor], taps[s.away], taps[s.home])
	if taps[s.visitor] > 2 || taps[s.away] > 2 || taps[s.home] > 3 {
		t.Error("that is more than it was")
	}
}

func TestNothingIsPostedUnaskedAndEachButtonLeavesThePanelAlone(t *testing.T) {
	s := newScene(t)
	page := s.press(s.home, s.private(s.run(s.home, s.games, "/admin"), "Members cannot see me yet"), "Set up")
	s.pass(48 * time.Hour)
	s.awaitPosts()
	s.wantPublic(0, s.games, "")
	s.private(s.press(s.away, page, "Post the panel here"), "Manage Server")
	s.private(s.press(s.home, s.setup(s.discord.OpenThread(s.games, "thread")), "Post the panel here"), "archived")
	s.discord.Deny(s.games, sandbox.AttachFiles)
	s.private(s.press(s.home, page, "Daily puzzle here"), "Attach Files")
	s.discord.Deny(s.games, 0)

	for range 2 { // a double tap
		s.press(s.home, page, "Post the panel here")
		s.awaitPosts()
	}
	s.wantPublic(1, s.games, "")
	s.see(s.press(s.home, s.without(s.run(s.home, s.games, "/admin"), "Members cannot see me"), "Log"), "changed the panel")
	panel := s.posted(s.games, s.visitor, "Looking for a game")
	for _, l := range text.Languages {
		s.away.Locale = string(l)
		for _, button := range panel.Controls() {
			s.private(s.answered(s.discord.Click(s.away, panel, button.ID)))
		}
	}
	s.see(s.settled(panel), "Looking for a game", "**Away** is up for a game")
	s.wantPublic(1, s.games, "")
}

func TestAnAdminSetsEverythingUpInFiveTaps(t *testing.T) {
	s := newScene(t)
	s.pass(s.untilNext(10, 0, "Europe/Berlin"))
	page := s.pick(s.home, s.press(s.home, s.run(s.home, s.games, "/admin"), "Set up"), "Europe/Berlin")
	page = s.press(s.home, s.press(s.home, page, "Post the panel here"), "Daily puzzle here")
	event := s.press(s.home, page, "Arena on Fridays at 20:00")
	starts := s.storedCup(event).StartsAt
	if local := starts.In(calendar.Zone("Europe/Berlin").Location()); local.Weekday() != time.Friday || local.Hour() != 20 {
		t.Errorf("it starts at %v", local)
	}
	s.wantDailies(1)
	panel := s.see(s.posted(s.games, s.visitor, "Looking for a game"), "<t:"+strconv.FormatInt(starts.Unix(), 10))
	s.private(s.press(s.visitor, panel, "🏆"), event.ID)

	s.private(s.press(s.away, page, "Arena on Fridays at 20:00"), "Manage Server")
	elsewhere := s.discord.Channel(1, "events")
	if again := s.press(s.home, s.setup(elsewhere), "Arena on Fridays at 20:00"); subjectOf(again) != subjectOf(event) {
		t.Error("there is a second weekly event")
	}
	s.see(s.settled(panel), "<#"+elsewhere.ID+">")
}

func TestThePanelStaysCurrent(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		panel := s.see(s.postPanel(s.discord.Channel(1, "start")), "Nobody just now", "No event is planned", "Not solved yet")
		s.run(s.visitor, s.games, "/play quoridor visibility:private")
		s.run(s.visitor, s.games, "/play quoridor opponent:@Away")
		challenge := s.run(s.home, s.games, "/play paper-soccer")
		s.without(s.see(s.settled(panel), "**Home** · Paper soccer · 1 day"), "Visitor")
		challenge = s.press(s.home, challenge, "Live: 2 minutes")
		s.see(s.settled(panel), "2 minutes a turn")
		s.press(s.home, challenge, "Withdraw")
		s.run(s.home, s.games, "/tournament name:Spring *Cup*")
		s.restart(time.Minute)
		s.see(s.settled(panel), "Nobody just now", `Spring \*Cup\*`, "sign-up is open")

		board := s.contested("")
		edits := s.settled(panel).Edits
		if s.press(s.home, board, up); s.settled(panel).Edits != edits {
			s.t.Error("a move has edited the panel")
		}
		s.resign(s.away, board)
		s.see(s.settled(panel), "**Quoridor**: Home 1")
		s.run(s.away, s.games, "/settings name:Renamed")
		s.see(s.settled(panel), "Renamed")
		s.press(s.home, s.run(s.home, s.games, "/admin void:"+string(subjectOf(board))), "Void")
		s.without(s.settled(panel), "Home", "Renamed")

		s.resign(s.away, s.contested(""))
		s.press(s.visitor, panel, "🙋")
		s.see(s.settled(panel), "Renamed", "[⚔️Challenge Visitor]")
		s.press(s.home, s.run(s.home, s.games, "/admin bar:@Visitor"), "Bar")
		s.without(s.settled(panel), "Visitor")
		s.private(s.press(s.visitor, panel, "🙋"), "barred")
		s.press(s.away, panel, "🙋")
		s.awaitPosts()
		s.press(s.away, s.run(s.away, s.games, "/forget-me"), "Erase my data")
		s.without(s.see(s.settled(panel), "Home"), "Renamed", "Away")
	})
}

func TestADeletedPanelStaysAwayUntilAnAdminAsks(t *testing.T) {
	s := newScene(t)
	s.discord.Delete(s.postPanel(s.games))
	s.run(s.home, s.games, "/play quoridor")
	s.awaitPosts()
	s.wantPublic(0, s.games, "Looking for a game")
	s.see(s.run(s.home, s.games, "/admin"), "has been deleted")

	s.see(s.postPanel(s.games), "[Join Home]")
	s.without(s.run(s.home, s.games, "/admin"), "⚠️")
	start := s.discord.Channel(1, "start")
	s.postPanel(start)
	s.wantPublic(0, s.games, "Looking for a game")
	s.press(s.home, s.setup(s.games), "Remove the panel")
	s.awaitPosts()
	s.wantPublic(0, start, "")
}

func TestAPanelThatTheBotMayNotEdit(t *testing.T) {
	s := newScene(t)
	start := s.discord.Channel(1, "start")
	panel := s.postPanel(start)
	s.discord.Deny(start, sandbox.ViewChannel)
	s.run(s.home, s.games, "/play quoridor")
	s.until("the edit is refused", func() bool { return s.countRows("posts WHERE refusals > 0") == 1 })
	s.see(s.press(s.away, panel, "Standings"), "[Join Home]") // a click's answer needs no permission
	s.private(s.posted(start, s.away, "Leaderboard"))
	s.see(s.run(s.home, s.games, "/admin"), "Discord has refused it")

	s.run(s.away, s.games, "/play paper-soccer")
	s.discord.Deny(start, 0)
	s.await(panel, "[Join Away]")
	s.awaitPosts()
	s.without(s.run(s.home, s.games, "/admin"), "⚠️")
}

func TestABareChallengeShowsItsBoardAndOffersTheAIAndAPace(t *testing.T) {
	s := newScene(t)
	for _, kind := range []string{"dice-soccer", "quoridor", "bounce-out seats:4"} {
		s.see(s.run(s.visitor, s.games, "/play "+kind), "kickabout.png", "Play the AI meanwhile")
	}
	s.without(s.run(s.visitor, s.games, "/play quoridor clock:3+2"), "Live", "Slow")
	challenge := s.see(s.run(s.home, s.games, "/play paper-soccer"), "kickabout.png: Paper soccer", "1 day a turn")
	s.see(s.press(s.home, challenge, "Play the AI meanwhile"), "AI (very easy)")
	s.private(s.press(s.away, challenge, "Live: 2 minutes"), "Only the host")
	s.press(s.home, challenge, "Live: 2 minutes")
	live := s.see(s.press(s.home, challenge, "Live: 2 minutes"), "2 minutes a turn", "Slow: 1 day")
	if m := s.stored(s.press(s.away, live, "Join")); m.Allowance() != 2*time.Minute {
		t.Errorf("a turn has %v", m.Allowance())
	}
	if s.press(s.home, live, "Slow: 1 day"); s.stored(live).TurnTime != 2*time.Minute {
		t.Error("the pace has changed after the start")
	}

	crowd := s.run(s.home, s.games, "/play bounce-out seats:3")
	s.without(s.press(s.away, crowd, "Join"), "Slow")
	if s.press(s.home, crowd, "Slow: 1 day"); s.stored(crowd).TurnTime != 2*time.Minute {
		t.Error("the pace has changed under a player who had joined")
	}
	unanswered := s.press(s.home, s.run(s.home, s.games, "/play quoridor"), "Live: 2 minutes")
	s.pass(16 * time.Minute)
	s.await(unanswered, "nobody accepted in time")
}

func TestASlowMatchTellsWhoeverHasNotTurnedThatOff(t *testing.T) {
	s := newScene(t)
	// This is what earlier releases stored for someone who had turned the notice off.
	_, err := s.app.Store.Update(t.Context(), nil, func(tx *store.Tx) error {
		return tx.SaveNote(t.Context(), game.UserID(s.away.ID), "profile", "{}")
	})
	fixture.Must(t, err)
	s.run(s.home, s.games, "/settings name:Host")
	board := s.press(s.home, s.begin("quoridor"), up)
	if s.stored(board).ToNotice != 0 {
		t.Error("a notice is planned for someone who wants none")
	}
	board = s.press(s.away, board, down)
	s.pass(6 * time.Minute)
	notice := s.see(s.posted(s.games, s.home, "it is your move"), "<@"+s.home.ID+">")
	s.private(s.press(s.home, notice, "Stop these notices"), "/settings")
	if s.stored(s.alternate(s.discord.Current(board), up, down)).ToNotice != 0 {
		t.Error("the button has not stopped them")
	}
}

func TestMembersWhoAreUpForAGameAreChallenged(t *testing.T) {
	s := newScene(t)
	panel := s.postPanel(s.games)
	s.private(s.press(s.away, s.run(s.away, s.games, "/lobby"), "I’m up for a game"), "You are listed")
	card := s.press(s.visitor, panel, "I’m up for a game")
	panel = s.see(s.settled(panel), "Challenge Away", "Challenge Visitor")
	s.see(s.run(s.home, s.games, "/lobby"), "Challenge Away")
	s.private(s.pick(s.home, s.press(s.home, panel, "Play"), s.away.ID), "Which game")
	s.private(s.press(s.away, panel, "Challenge Away"), "That is you")

	s.see(s.press(s.visitor, card, "Not any more"), "not listed")
	s.private(s.press(s.home, panel, "Challenge Visitor"), "no longer up")
	challenge := s.press(s.home, s.press(s.home, panel, "Challenge Away"), "Quoridor")
	if !slices.Equal(challenge.Pinged, []string{s.away.ID}) {
		t.Errorf("it pinged %v", challenge.Pinged)
	}
	s.press(s.away, challenge, "Accept")
	s.see(s.settled(panel), "Nobody just now")

	s.press(s.visitor, panel, "I’m up for a game")
	s.see(s.settled(panel), "Visitor")
	s.restart(time.Hour)
	s.without(s.settled(panel), "Visitor")
	s.press(s.away, panel, "Ping me for games")
	s.pass(8 * 24 * time.Hour)
	if fixture.Must(t, s.app.Service.Regulars.RemoveIdle(t.Context())); s.countRows("regulars") != 1 {
		t.Error("not just the one who wants pings is kept")
	}
}

func TestPingsAreOptInAndRateLimited(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		panel, late := s.postPanel(s.games), s.discord.User("Late")
		pingsAre := func(want ...user) {
			s.t.Helper()
			var got, wanted []string
			for _, u := range want {
				wanted = append(wanted, u.ID)
			}
			s.until("the pings", func() bool {
				got = nil
				for _, m := range s.public(s.games, "Stop pings") {
					got = append(got, m.Pinged...)
				}
				return len(got) >= len(wanted)
			})
			if !slices.Equal(got, wanted) {
				s.t.Fatalf("pinged: %v, not %v", got, wanted)
			}
		}
		rallied := func() int {
			who := asking(s.home)
			who.Place.Community = game.Community(s.games.Server)
			pinged, err := s.app.Service.Regulars.Rally(s.t.Context(), who)
			fixture.Must(s.t, err)
			return len(pinged)
		}
		s.press(s.home, panel, "Ping me for games")
		if rallied() != 0 {
			s.t.Fatal("someone is pinged who has not asked, or for their own challenge")
		}
		s.press(s.away, panel, "Ping me for games")
		s.press(s.home, panel, "I’m up for a game")
		pingsAre(s.away)

		s.press(late, panel, "Ping me for games")
		if rallied() != 0 {
			s.t.Fatal("the server has a second ping at once")
		}
		s.restart(16 * time.Minute)
		s.run(s.home, s.games, "/play quoridor")
		pingsAre(s.away, late)
		s.private(s.press(late, s.public(s.games, "waiting for an opponent")[0], "Stop pings"), "You get no ping")
		s.pass(5 * time.Hour)
		s.run(s.home, s.games, "/play paper-soccer")
		pingsAre(s.away, late, s.away)
		s.see(s.press(s.away, s.public(s.games, "waiting for an opponent")[1], "Join"), "to move")
	})
}
