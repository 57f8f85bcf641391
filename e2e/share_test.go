package e2e

import (
	"testing"
	"time"
)

func (s *scene) shared(m message, texts ...string) message {
	s.t.Helper()
	if m.Only != "" || len(m.Pinged) > 0 {
		s.t.Fatalf("it is private, or has pinged:\n%s", read(m))
	}
	return s.see(m, append(texts, "Posted by")...)
}

func TestResultsReplaysStatsAndLeaderboardsArePostedOnRequest(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		const post = "Post to the channel"
		board, chat := s.resign(s.away, s.contested("")), s.discord.Channel(1, "chat")
		replay := s.run(s.home, chat, "/replay")
		result := s.shared(s.press(s.home, replay, "Post the result"), "**Home** wins", "kickabout.png")
		s.private(s.press(s.home, replay, "Post the result"), "just been posted")
		s.private(s.press(s.visitor, result, "Replay"), "Turn")
		s.press(s.home, replay, "GIF")
		s.press(s.home, s.posted(chat, s.home, post), post)
		s.until("the GIF is posted", func() bool { return len(s.public(chat, ".gif")) == 1 })
		s.without(s.shared(s.press(s.home, s.see(s.run(s.home, chat, "/stats"), "against Away"), post), "1 W"), "Away")
		s.without(s.run(s.home, chat, "/stats player:@Away"), post)
		s.without(s.run(s.home, s.discord.DM(s.home), "/stats"), post)
		s.shared(s.press(s.away, s.run(s.away, chat, "/leaderboard"), post), "### Quoridor")
		s.without(s.shared(s.press(s.away, s.run(s.away, chat, "/leaderboard game:paper-soccer"), post)), "Quoridor")

		s.press(s.home, s.run(s.home, s.games, "/admin void:"+string(subjectOf(board))), "Void")
		s.pass(time.Minute)
		s.without(s.shared(s.press(s.home, replay, "Post the result"), "voided"), "(+")
		s.visitor.Muted = true
		s.private(s.press(s.visitor, s.run(s.visitor, chat, "/leaderboard"), post), "may not send messages")
		s.press(s.home, s.run(s.home, s.games, "/admin bar:@Away"), "Bar")
		s.private(s.press(s.away, s.run(s.away, chat, "/leaderboard"), post), "barred")
	})
}

func TestOnlyAPlayerPostsAPrivateMatchAndIsAskedFirst(t *testing.T) {
	s := newScene(t)
	board, chat := s.resign(s.away, s.contested("visibility:private")), s.discord.Channel(1, "chat")
	s.private(s.press(s.visitor, s.press(s.visitor, board, "Replay"), "Post the result"), "not playing")
	asked := s.private(s.press(s.away, s.run(s.away, chat, "/replay"), "Post the result"), "This match is private")
	s.wantPublic(0, chat, "")
	s.without(s.shared(s.press(s.away, asked, "Post to the channel"), "**Home** wins"), "Replay")
}
