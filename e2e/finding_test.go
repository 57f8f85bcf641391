package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
)

func TestSeeksMeetAcrossServers(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		abroad := s.discord.Channel(2, "abroad")
		waiting := s.see(s.run(s.home, s.games, "/seek game:quoridor"), "seeks an opponent")
		s.see(s.press(s.home, waiting, "Play the AI meanwhile"), "AI (very easy)")
		s.see(s.run(s.visitor, abroad, "/seek game:quoridor clock:3+2"), "seeks an opponent")
		s.see(s.pick(s.away, s.run(s.away, abroad, "/lobby"), "quoridor"), "to move", "Home is on")
		s.await(waiting, "to move")
		s.see(s.posted(s.games, s.home, "has begun"), "<@"+s.home.ID+">")

		s.press(s.home, s.run(s.home, s.games, "/admin"), "Seeks meet other servers")
		s.see(s.run(s.home, s.games, "/seek game:quoridor clock:3+2"), "seeks an opponent")
		s.see(s.run(s.away, s.games, "/seek game:quoridor clock:3+2"), "to move", "Home is on")
	})
}

func TestFarRatingsMeetOnlyAfterAWait(t *testing.T) {
	s := newScene(t)
	s.resign(s.away, s.contested(""))
	dm := s.discord.DM(s.away)
	s.run(s.home, s.games, "/seek game:quoridor")
	s.pass(time.Second)
	later := s.see(s.run(s.away, dm, "/seek game:quoridor"), "seeks an opponent")
	s.pass(time.Minute)
	s.await(later, "An opponent is found")
	s.see(s.posted(dm, s.away, "to move"), "Home is on")
}

func TestAPublicChallengeIsInEveryLobby(t *testing.T) {
	s := newScene(t)
	s.run(s.home, s.games, "/play quoridor visibility:public")
	abroad := s.discord.Channel(2, "abroad")
	s.private(s.run(s.visitor, s.discord.DM(s.visitor), "/lobby"), "[Join 1]")
	s.see(s.press(s.away, s.run(s.away, abroad, "/lobby"), "Join 1"), "**Home** to move")
}

func TestChallengesLeadNowhereDead(t *testing.T) {
	s := newScene(t)
	var last message
	for range 10 {
		last = s.run(s.home, s.games, "/play quoridor opponent:@Away")
	}
	s.see(s.run(s.away, s.games, "/play paper-soccer level:easy"), "to move") // invitations do not count
	s.private(s.run(s.home, s.games, "/play quoridor"), "Finish or resign one")
	s.press(s.home, s.private(s.run(s.home, s.games, "/resign match:"+string(subjectOf(last))), "has not started"), "Leave")
	s.await(last, "withdrawn")

	board := s.see(s.press(s.away, s.run(s.away, s.games, "/lobby"), "Join 1"), "to move")
	watch := "/watch match:" + string(subjectOf(board))
	s.until("the refusal links to the board", func() bool { return strings.HasSuffix(s.run(s.visitor, s.games, watch).Content, board.ID) })
	stands := s.discord.Channel(1, "stands")
	s.run(s.visitor, stands, watch)
	s.await(board, "1 spectator")
	s.without(s.run(s.away, stands, "/board match:"+string(subjectOf(board))), "spectator")
}

func TestABoardAndItsReminderSpeakTheirOwnRoomsLanguage(t *testing.T) {
	s := newScene(t)
	dm := s.discord.DM(s.away)
	s.pick(s.away, s.run(s.away, dm, "/settings"), "it")
	mine := s.run(s.home, s.games, "/play paper-soccer visibility:private time:1h")
	s.see(s.run(s.away, dm, "/join "+s.inviteCode(s.home, s.games)), "Tocca a **Home**")
	s.press(s.home, s.await(mine, "to move"), up)
	s.posted(dm, s.away, "Tocca a **Away**")
	s.pass(31 * time.Minute)
	s.posted(dm, s.away, "tocca a te")
}

// notices counts the messages in a channel that tell someone of their move.
func (s *scene) notices(in channel, u user) int {
	return len(slices.DeleteFunc(s.discord.Messages(in, u), func(m message) bool {
		return !strings.Contains(m.Content, "it is your move") || !slices.Equal(m.Pinged, []string{u.ID})
	}))
}

func TestOneNoticeATurnAndNoneWhilePlaying(t *testing.T) {
	s := newScene(t)
	dm := s.discord.DM(s.away)
	s.pick(s.home, s.run(s.home, s.games, "/settings"), "channel")
	s.pick(s.away, s.run(s.away, s.games, "/settings"), "dm")
	wait := func(d time.Duration) {
		s.pass(d)
		fixture.Must(t, s.app.Service.Clock.RunDue(t.Context()))
	}
	board := s.alternate(s.begin("quoridor"), up, down)
	if wait(2 * time.Minute); s.stored(board).Call.Seats != 0 {
		t.Error("Home is called two minutes after a move of their own")
	}
	wait(4 * time.Minute)
	notice := s.see(s.posted(s.games, s.home, "it is your move"), "/"+board.ID)
	board = s.press(s.home, board, up)
	s.until("the notice is removed", func() bool { return s.discord.Current(notice) == nil })
	wait(2 * time.Minute)
	s.see(s.posted(dm, s.away, "it is your move"), "/"+board.ID)
	s.restart(0)
	wait(20 * time.Minute)
	if s.notices(dm, s.away) != 1 || s.notices(s.games, s.away) != 0 {
		t.Error("there is a second notice")
	}

	s.discord.SetState(dm, sandbox.Closed)
	s.press(s.home, s.press(s.away, board, down), up)
	wait(6 * time.Minute)
	s.until("the notice comes to the channel", func() bool { return s.notices(s.games, s.away) == 1 })
}

func TestAClockForTheWholeMatch(t *testing.T) {
	s := newScene(t)
	board := s.see(s.begin("paper-soccer clock:3 + 30"), "Home 3:00 · Away 3:00", "3+30")
	s.pass(2 * time.Minute)
	board = s.alternate(board, up, up, up, up)
	if left := s.stored(board).Left; left[0] > 2*time.Minute || left[0] < 80*time.Second || left[1] < 200*time.Second {
		t.Errorf("left: %v", left)
	}
	s.restart(time.Hour)
	if fixture.Must(t, s.app.Service.Clock.RunDue(t.Context())); s.stored(board).Status != game.Running {
		t.Fatal("downtime was charged")
	}
	s.pass(121 * time.Second)
	s.await(board, "**Away** wins: on time")
	fixture.Must(t, s.stored(board).Verify())
}
