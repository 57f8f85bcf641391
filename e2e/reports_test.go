package e2e

import (
	"strings"
	"testing"
	"time"

	"kickabout/bot/sandbox"
)

func (s *scene) pressReport(u user, board message) message {
	s.t.Helper()
	return s.answered(s.discord.Click(u, board, "report:"+string(subjectOf(board))+":0:"))
}

func TestAReportedMatchIsVoided(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		reports := s.discord.Channel(1, "reports")
		s.visitor.Role = sandbox.Moderators
		s.run(s.home, s.games, "/admin moderators:@Moderators reports:#reports")
		board := s.alternate(s.begin("quoridor"), up, down)
		s.pass(10 * time.Minute)
		board = s.resign(s.away, s.alternate(board, up, down))
		s.private(s.pressReport(s.visitor, board), "not playing")
		question := s.private(s.pressReport(s.away, board), "cannot be taken back")
		s.private(s.press(s.away, question, "Help from an engine"), "have your report")
		s.private(s.press(s.away, question, "Lost on purpose"), "already reported")

		notice := s.without(s.posted(reports, s.visitor, "has reported"), "Away", s.away.ID)
		s.private(s.press(s.away, notice, "Open a report"), "Manage Server")
		card := s.private(s.press(s.visitor, notice, "Open a report"),
			"Home – Away", "**Home** wins", "<@"+s.away.ID+">: Help from an engine", "<@"+s.home.ID+">: a median of 3")
		sheet := strings.Split(string(card.Files[0].Data), "\n")
		if len(sheet) != 5 || !strings.HasPrefix(sheet[2], "  3.   6") || !strings.HasSuffix(sheet[2], "Home: e3") {
			s.t.Errorf("the times are %q", sheet)
		}
		s.private(s.press(s.visitor, card, "Replay"), "Turn 5")
		s.see(s.press(s.visitor, s.press(s.visitor, card, "Void"), "Void"), "no longer counts")
		s.private(s.press(s.visitor, notice, "Open a report"), "dealt with")
		s.private(s.pressReport(s.home, board), "already been voided")
		s.without(s.run(s.visitor, s.games, "/moderate"), "🚩")
	})
}

func TestAReportOutlastsItsAuthorAndIsDismissed(t *testing.T) {
	s := newScene(t)
	s.discord.Channel(1, "results")
	s.takeRole("results:#results reports:#results")
	s.begin("quoridor")
	board := s.resign(s.away, s.contested(""))
	s.press(s.away, s.pressReport(s.away, board), "Name or conduct")
	s.press(s.away, s.run(s.away, s.games, "/forget-me"), "Erase my data")
	s.run(s.visitor, s.games, "/play quoridor")

	fullest := s.private(s.run(s.home, s.games, "/admin"), "Reports are waiting", "Call off a match", "Void a rated")
	card := s.without(s.see(s.pick(s.home, fullest, string(subjectOf(board))), "Former player: Name or conduct"), "Away", s.away.ID)
	question := s.see(s.press(s.home, card, "Dismiss"), "The result stands")
	s.see(s.press(s.home, question, "Dismiss"), "is dismissed")
	s.private(s.press(s.home, question, "Dismiss"), "dealt with")
	panel := s.without(s.run(s.home, s.games, "/admin"), "🚩")
	s.see(s.press(s.home, panel, "Log"), "dismissed a report of **Quoridor")
	s.without(s.press(s.home, panel, "No reports channel"), "announced")
}

func TestAReportOnThePage(t *testing.T) {
	s, board, p := seated(t, "quoridor")
	s.resign(s.away, s.alternate(board, up, down, up, down))
	p.tap("Report")
	p.await("dialog", "cannot be taken back")
	p.shoot("touch-report")
	p.tap("Lost on purpose")
	p.await(".status", "have your report")
	s.see(s.pick(s.home, s.run(s.home, s.games, "/admin"), string(subjectOf(board))), "<@"+s.home.ID+">: Lost on purpose")
}
