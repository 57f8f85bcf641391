package e2e

import (
	"strings"
	"testing"
	"time"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
)

// moveElsewhere plays as another front end would, so that no click redraws the board.
func (s *scene) moveElsewhere(board message, u user, typed string) {
	s.t.Helper()
	_, err := s.app.Service.Matches.Play(s.t.Context(), asking(u), subjectOf(board), game.Attempt{Text: typed, Version: game.AnyVersion})
	fixture.Must(s.t, err)
}

// ownRequests counts the requests that were not first answers.
func (s *scene) ownRequests() int {
	traffic := s.discord.Traffic()
	return traffic.Requests - traffic.Answers
}

func (s *scene) awaitRefusals(n int) {
	s.t.Helper()
	s.until("Discord refuses", func() bool { return s.discord.Traffic().Injected >= n })
}

func (s *scene) metrics() string {
	return string(s.fetch("GET", "http://"+s.app.Ops+"/metrics", "").body)
}

func TestA429IsWaitedOutAndThenTheNewestBoardIsSentOnce(t *testing.T) {
	for name, kind := range map[string]sandbox.Limit{"a route's": sandbox.RouteLimit, "the edge's": sandbox.EdgeLimit} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			board := s.begin("paper-soccer")
			before := s.ownRequests()
			s.discord.LimitNext(kind, 60*pace)
			s.moveElsewhere(board, s.home, "n")
			s.awaitRefusals(1)
			s.moveElsewhere(board, s.away, "n")
			s.moveElsewhere(board, s.home, "n")
			if newest := s.await(board, "Lines drawn: 3"); newest.Edits != board.Edits+1 || s.ownRequests() != before+2 {
				t.Errorf("%d edits in %d requests", newest.Edits-board.Edits, s.ownRequests()-before)
			}
		})
	}
}

func TestAGlobal429PausesEveryChannelAcrossARestartButNoClick(t *testing.T) {
	s := newScene(t)
	first, other := s.begin("paper-soccer"), s.discord.Channel(2, "other")
	second := s.press(s.away, s.run(s.home, other, "/play quoridor"), "Join")
	third := s.begin("dice-soccer")
	s.restart(0) // no token is left to draw with
	s.discord.LimitNext(sandbox.GlobalLimit, 60*pace)
	s.moveElsewhere(first, s.home, "n")
	s.until("the pause is noted", func() bool { return strings.Contains(s.log.String(), "global limit was reached") })
	s.moveElsewhere(second, s.home, "e2")
	s.see(s.press(s.home, third, "Roll"), "The die shows")
	s.restart(0)
	s.await(first, "Lines drawn: 1")
	s.await(second, "Last move: e2")
	if traffic := s.discord.Traffic(); traffic.Invalid != 1 {
		t.Errorf("%+v", traffic)
	}
}

func TestABusyChannelNeverEmptiesItsBucket(t *testing.T) {
	s := newScene(t)
	var boards []message
	for range 9 {
		boards = append(boards, s.begin("paper-soccer"))
	}
	s.restart(0)
	for _, board := range boards {
		s.moveElsewhere(board, s.home, "n")
	}
	for _, board := range boards {
		s.await(board, "Lines drawn: 1")
	}
	if traffic := s.discord.Traffic(); traffic.Refused+traffic.Injected > 0 {
		t.Errorf("%+v", traffic)
	}
}

func TestNearABanOnlyClicksAreAnswered(t *testing.T) {
	s := newScene(t)
	s.troubled = true
	left, clicked := s.begin("paper-soccer"), s.begin("quoridor")
	_, err := s.app.Service.Quota.Tally(t.Context(), "invalid requests", 5000, time.Now(), 600*pace)
	fixture.Must(t, err)
	s.until("it says what to do", func() bool { return strings.Contains(s.log.String(), "give the bot its permissions back") })
	s.moveElsewhere(left, s.home, "n")
	s.see(s.alternate(clicked, up, down, up, down), "Last move: e7")
	if s.see(s.discord.Current(left), "Kick-off"); !strings.Contains(s.metrics(), "kickabout_discord_invalid_requests 5000") {
		t.Error("the metric does not tell")
	}
}

func TestInvalidSessionsCostFewLogins(t *testing.T) {
	s := newScene(t)
	board := s.begin("paper-soccer")
	s.discord.InvalidateSessions(8 * pace)
	s.until("a second session", func() bool { return strings.Count(s.log.String(), "connected to the gateway") == 2 })
	s.see(s.press(s.home, board, up), "Lines drawn: 1")
	if logins := s.discord.Traffic().Logins; logins > 4 { // the first, two in the bad spell, and the last
		t.Errorf("%d logins", logins)
	}
}

func TestARequestToReconnectIsAResume(t *testing.T) {
	s := newScene(t)
	board := s.begin("paper-soccer")
	s.discord.AskToResume()
	s.see(s.press(s.home, board, up), "Lines drawn: 1")
	if traffic := s.discord.Traffic(); traffic.Logins != 1 || traffic.Resumes != 1 {
		t.Errorf("%+v", traffic)
	}
}

func TestTheLastLoginsOfTheDayAreNotUsed(t *testing.T) {
	for name, spend := range map[string]func(*scene){
		"by Discord's count": func(s *scene) { s.discord.SpendLogins(900) },
		"by the bot's own": func(s *scene) {
			_, err := s.app.Service.Quota.Tally(t.Context(), "logins", 900, time.Now(), 24*time.Hour/time.Second*pace)
			fixture.Must(s.t, err)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.troubled = true
			spend(s)
			before := s.discord.Traffic().Logins
			s.discord.DropGateway(4009, false)
			s.until("it says why it is offline", func() bool { return strings.Contains(s.log.String(), "Look for a restart loop") })
			if s.discord.Traffic().Logins != before || !strings.Contains(s.metrics(), "kickabout_discord_logins_left 99\n") {
				t.Errorf("it logged in, or the metric does not tell: %+v", s.discord.Traffic())
			}
		})
	}
}

func TestShardsStartRoundByRound(t *testing.T) {
	t.Parallel()
	order := newStage(t, sandbox.Options{Shards: 6, Concurrency: 2}).start().discord.LoginOrder()
	for i, shard := range order {
		if shard/2 != i/2 || len(order) != 6 {
			t.Fatal("they started in the order", order)
		}
	}
}

func TestTheEntryPointIsKeptAndNoFailedRegistrationStopsAMatch(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{Activities: true}).start()
	board := s.begin("paper-soccer")
	s.troubled = true
	s.discord.RefuseCommands(true)
	s.restart(0)
	if s.see(s.press(s.home, board, up), "Lines drawn: 1"); !strings.Contains(s.log.String(), "0.description: this rule is newer") {
		t.Error("the log does not name the field")
	}
}

func TestASlowUploadCostsNoClick(t *testing.T) {
	s := newScene(t)
	board := s.begin("paper-soccer")
	s.discord.DelayUploads(3500 * time.Millisecond)
	for i, u := range []user{s.home, s.away} { // the second meets the first one's upload
		answer, err := s.discord.Click(u, board, "play:"+string(subjectOf(board))+":"+string(rune('2'+i))+":0")
		if fixture.Must(t, err); answer.Type != sandbox.LaterEdit {
			t.Errorf("click %d was answered with type %d", i, answer.Type)
		}
	}
	s.discord.DelayUploads(0)
	s.await(board, "Lines drawn: 2")
}
