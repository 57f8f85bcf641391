package e2e

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
)

// timeLeft reads a message's countdown.
func (s *scene) timeLeft(m message) time.Duration {
	unix, err := strconv.ParseInt(regexp.MustCompile(`<t:(\d+):R>`).FindStringSubmatch(m.Content)[1], 10, 64)
	fixture.Must(s.t, err)
	return time.Unix(unix, 0).Sub(s.options.Now())
}

func TestADeletedBoardIsPostedAgainWithTheTurnsWholeTime(t *testing.T) {
	s := newScene(t)
	board := s.alternate(s.begin("paper-soccer time:1h"), up, up)
	s.discord.Delete(board)
	s.moveElsewhere(board, s.home, "n")
	board = s.posted(s.games, s.home, "Lines drawn: 3")

	s.pass(31 * time.Minute)
	s.posted(s.games, s.home, "it is your move")
	s.discord.Delete(board) // and nothing happens that would tell the bot
	s.pass(30 * time.Minute)
	if board = s.posted(s.games, s.home, "**Away** to move"); s.timeLeft(board) < 58*time.Minute {
		t.Errorf("%v are left", s.timeLeft(board))
	}
	s.pass(61 * time.Minute)
	s.await(board, "**Home** wins: on time")
}

func TestALockedThreadsMatchGoesOnInItsChannel(t *testing.T) {
	s := newScene(t)
	thread := s.discord.OpenThread(s.games, "ours")
	board := s.alternate(s.press(s.away, s.run(s.home, thread, "/play paper-soccer time:1h"), "Join"), up, up)
	s.discord.SetState(thread, sandbox.Locked)
	s.pass(61 * time.Minute)
	if ping := s.posted(s.games, s.home, "goes on here"); !slices.Equal(ping.Pinged, []string{s.home.ID, s.away.ID}) {
		t.Errorf("pinged %v", ping.Pinged)
	}
	s.see(s.press(s.home, s.posted(s.games, s.home, "**Home** to move"), up), "Lines drawn: 3")
	if traffic := s.discord.Traffic(); traffic.Injected+traffic.Refused != 1 {
		t.Errorf("%s was refused twice: %+v", board.ID, traffic)
	}
}

func TestADeletedChannelsMatchGoesOnInDMs(t *testing.T) {
	s := newScene(t)
	mine, theirs := s.discord.DM(s.home), s.discord.DM(s.away)
	board := s.begin("paper-soccer")
	s.discord.SetState(s.games, sandbox.Deleted)
	s.moveElsewhere(board, s.home, "n")
	s.posted(theirs, s.away, "goes on here")
	s.press(s.away, s.posted(theirs, s.away, "**Away** to move"), down)
	s.posted(mine, s.home, "Lines drawn: 2")
}

func TestWithNoPlaceForABoardTheClockStandsAndNobodyLoses(t *testing.T) {
	s := newScene(t)
	s.discord.SetState(s.discord.DM(s.home), sandbox.Closed)
	s.discord.SetState(s.discord.DM(s.away), sandbox.Closed)
	board := s.alternate(s.begin("paper-soccer time:1m"), up, up)
	s.discord.SetState(s.games, sandbox.Deleted)
	s.pass(2 * time.Minute)
	s.until("the turn is held", func() bool { return s.stored(board).Unseen != 0 })
	s.pass(73 * time.Hour)
	s.until("it ends", func() bool { return s.stored(board).Status.Over() })
	if m := s.stored(board); m.Status != game.CalledOff {
		t.Errorf("it ended as %+v", m.Outcome)
	}
}

func TestABoardInSightIsLostOnTimeEvenIfTheBotCannotTouchIt(t *testing.T) {
	s := newScene(t)
	board := s.alternate(s.begin("paper-soccer time:1m"), up, up)
	s.restart(0)
	s.discord.Deny(s.games, sandbox.ViewChannel)
	s.pass(2 * time.Minute)
	s.until("it is lost", func() bool { return s.stored(board).Status == game.Finished })
}

func TestCountdownsAreRightAfterDowntime(t *testing.T) { newScene(t).countdownsFollowDowntime() }

// countdownsFollowDowntime stops the bot as soon as a reminder shows, and checks the board and the reminder two days on.
func (s *scene) countdownsFollowDowntime() {
	board := s.alternate(s.begin("quoridor time:1h"), up, down)
	s.pass(31 * time.Minute)
	reminder := s.posted(s.games, s.home, "it is your move")
	s.restart(48 * time.Hour)
	s.until("both countdowns have moved", func() bool {
		return min(s.timeLeft(s.discord.Current(board)), s.timeLeft(s.discord.Current(reminder))) > 27*time.Minute
	})
}

func TestOnlyNeededPermissionsAreAskedForAndOnlyOnce(t *testing.T) {
	s := newScene(t)
	s.discord.Deny(s.games, sandbox.CreateThreads|sandbox.SendInThreads)
	s.run(s.home, s.games, "/play quoridor")
	s.press(s.home, s.run(s.home, s.games, "/admin"), "A thread for each match")
	s.run(s.away, s.games, "/play quoridor")
	s.posted(s.games, s.away, "Create Public Threads, Send Messages in Threads")
	s.run(s.home, s.games, "/play quoridor")
	fixture.Must(t, s.stop())
	if slices.ContainsFunc(s.discord.Messages(s.games, s.home), func(m message) bool { return strings.Contains(m.Content, "I lack") }) {
		t.Error("Home was warned")
	}
}

func TestFriendsPlayWhereTheBotIsNot(t *testing.T) {
	for name, place := range map[string]func(*scene) channel{
		"their DM": func(s *scene) channel { return s.discord.Group("two", s.home, s.away) },
		"a group":  func(s *scene) channel { return s.discord.Group("three", s.home, s.away, s.visitor) },
		"a server": func(s *scene) channel {
			s.discord.SetInstalled(s.games, false)
			return s.games
		},
		"a server with only the commands": func(s *scene) channel {
			s.discord.SetCommandsOnly(s.games)
			return s.games
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newStage(t, sandbox.Options{UserInstall: true}).start()
			in := place(s)
			board := s.see(s.press(s.away, s.run(s.home, in, "/play paper-soccer time:1h"), "Join"), "no reminders")
			s.private(s.run(s.away, in, "/watch"), "not in this chat")
			s.run(s.home, in, "/move n")
			s.await(board, "Lines drawn: 1")

			s.restart(0)
			s.run(s.away, in, "/move n") // the old board's token is gone, so this one's draws a new board
			board = s.posted(in, s.home, "Lines drawn: 2")

			s.restart(0)
			s.moveElsewhere(board, s.home, "n")
			s.until("the bot finds that it cannot draw", func() bool {
				boards, err := s.app.Store.Boards(t.Context(), subjectOf(board))
				return err == nil && boards[0].Stranded
			})
			s.pass(2 * time.Hour)
			s.until("the turn that Away cannot see is held", func() bool { return s.stored(board).Unseen != 0 })
			board = s.see(s.press(s.away, board, "🔄"), "Lines drawn: 3")
			s.pass(61 * time.Minute)
			s.await(board, "**Home** wins: on time")
			if traffic := s.discord.Traffic(); traffic.Injected+traffic.Refused > 0 {
				t.Errorf("it tried the channel: %+v", traffic)
			}
		})
	}
}
