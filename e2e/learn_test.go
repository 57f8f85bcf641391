package e2e

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
)

func (s *scene) pressAll(u user, m message, names ...string) message {
	s.t.Helper()
	for _, name := range names {
		m = s.press(u, m, name)
	}
	return m
}

func (s *scene) learn(u user, kind string) message {
	s.t.Helper()
	return s.private(s.press(u, s.run(u, s.games, "/help game:"+kind), "Learn"), "Lesson")
}

func TestTheFirstLessonTakesTwoTapsFromAPublicMessage(t *testing.T) {
	s := newScene(t)
	board := s.begin("paper-soccer")
	card := s.private(s.press(s.visitor, board, "Learn"), "Lesson 1 of 4", "Kick it up")
	s.private(s.press(s.visitor, card, up), "Well done!")
	s.without(s.discord.Current(board), "Lesson")
	s.private(s.press(s.visitor, board, "Learn"), "Lesson 2 of 4")
	s.awaitAsides(s.games, s.visitor, 1)
}

func TestTheLessonsSurviveMissesRestartsAndDoubleTapsAndEndInAMatch(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		passed := s.press(s.home, s.learn(s.home, "paper-soccer"), up)
		s.press(s.home, passed, "Next lesson")
		second := s.see(s.press(s.home, passed, "Next lesson"), "Lesson 2 of 4")
		again := s.pressAll(s.home, s.see(s.press(s.home, second, right), "No goal"), "Try again")
		if samePicture(second, again) {
			s.t.Error("the second try does not show the way")
		}
		s.press(s.home, again, upLeft)
		bounced := s.see(s.press(s.home, again, upLeft), "Bounce, then score")
		s.restart(0)
		last := s.pressAll(s.home, bounced, up, "Next lesson", upRight, upRight, "Next lesson")
		end := s.pressAll(s.home, s.see(s.press(s.home, last, upRight), "Stuck!"), "Try again", left)
		board := s.see(s.press(s.home, s.see(end, "That is all you need"), "Play the AI"), "AI (very easy)", "You attack upward")
		if board.Only != "" || subjectOf(s.press(s.home, end, "Play the AI")) != subjectOf(board) {
			s.t.Error("the match is private, or a second tap made another")
		}
		courses := s.see(s.press(s.home, end, "Other games"), "✅Paper soccer · 4 / 4", "Quoridor · 0 / 4")
		s.see(s.press(s.home, courses, "Quoridor · 0 / 4"), "Quoridor · Lesson 1 of 4")
	})
}

func TestEachGamesLessonsArePassedOnItsOwnPad(t *testing.T) {
	s, next := newScene(t), "Next lesson"
	card := s.pressAll(s.home, s.learn(s.home, "quoridor"), up, next, right, next, up, next, "━ Fence")
	s.see(s.press(s.home, s.pick(s.home, card, "d1h"), "Place it"), "That is all you need")

	card = s.pressAll(s.home, s.learn(s.home, "dice-soccer"), "Roll", upRight, next, "Roll", "5 · d8", next, "Roll")
	card = s.pressAll(s.home, s.see(s.press(s.home, card, "2 · c2"), "that gap"), "Try again", "Roll", "2 · d4", next, "Roll", "3 · b8")
	s.see(s.press(s.home, card, "Play the AI"), "AI (easy)")

	weak := s.see(s.press(s.home, s.pick(s.home, s.learn(s.home, "bounce-out"), "2"), "Lock in"), "still on", "round.gif")
	strong := s.see(s.press(s.home, s.pick(s.home, s.press(s.home, weak, "Try again"), "9"), "Lock in"), "Well done!")
	if samePicture(weak, strong) {
		t.Error("two launches have one film")
	}
	card = s.pressAll(s.home, s.pick(s.home, s.pressAll(s.home, strong, next, "↻ 30°", "↻ 30°"), "10"), "Lock in", next)
	card = s.pressAll(s.home, s.pick(s.home, card, "6"), "Lock in", next)
	card = s.pick(s.home, s.press(s.home, s.pick(s.home, card, "10"), "Ball 2"), "10")
	s.see(s.press(s.home, card, "Lock in"), "That is all you need")
}

func TestLessonsAreExportedAndErased(t *testing.T) {
	s := newScene(t)
	s.press(s.home, s.learn(s.home, "paper-soccer"), up)
	data := s.run(s.home, s.games, "/my-data").Files[0].Data
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	fixture.Must(t, err)
	file, err := archive.File[0].Open()
	fixture.Must(t, err)
	if exported, _ := io.ReadAll(file); !strings.Contains(string(exported), "lessons paper-soccer") {
		t.Errorf("the export lacks them: %s", exported)
	}
	question := s.run(s.home, s.games, "/forget-me")
	s.answered(s.discord.Click(s.home, question, question.Controls()[0].ID))
	s.see(s.learn(s.home, "paper-soccer"), "Lesson 1 of 4")
}

func TestOnlyAFirstMatchOfAGameIsExplained(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		s.press(s.away, s.run(s.home, s.games, "/play paper-soccer opponent:@Away"), "Decline")
		board := s.see(s.begin("paper-soccer"), "You attack upward", "[Learn]")
		board = s.see(s.press(s.home, board, up), "You attack downward")
		board = s.without(s.press(s.away, board, downRight), "You attack")
		s.restart(0)
		s.resign(s.home, s.see(s.press(s.home, board, left), "so you move again"))

		s.without(s.begin("paper-soccer"), "🎓", "[Learn]")
		board = s.press(s.visitor, s.run(s.home, s.games, "/play paper-soccer opponent:@Visitor"), "Accept")
		s.see(s.press(s.home, s.without(s.see(board, "[Learn]"), "You attack"), up), "You attack downward")
		s.see(s.begin("bounce-out"), "Aim your balls in secret")
	})
}

func TestATipOnASharedBoardNamesWhomItMeans(t *testing.T) {
	s := newScene(t)
	board := s.see(s.begin("paper-soccer"), "🎓 **Home**: You attack upward")
	s.see(s.press(s.home, board, up), "🎓 **Away**: You attack downward")
	s.see(s.run(s.visitor, s.games, "/play paper-soccer level:easy"), "🎓 You attack upward")
}

func TestAnExtraPuzzleComesBackAndLeadsToTheDays(t *testing.T) {
	s := newScene(t)
	daily := s.run(s.home, s.games, "/puzzle")
	extra := s.see(s.press(s.home, daily, "Another"), "Extra puzzle")
	back := s.run(s.home, s.games, "/puzzle")
	if !samePicture(back, extra) || !samePicture(s.press(s.home, s.press(s.home, back, "More"), "Today’s puzzle"), daily) {
		t.Error("a puzzle did not come back")
	}
}

func TestAGuestLearnsOnThePage(t *testing.T) {
	s := newStage(t, sandbox.Options{}).start()
	p := openBrowser(t)
	p.do(chromedp.Navigate("http://" + s.app.API))
	p.tap("Learn")
	step := func(names ...string) {
		for _, name := range names {
			p.until("!document.getAnimations().length && !document.querySelector('.party')")
			lines := evaluate[int](p, "document.querySelectorAll('.lines line').length")
			p.touch(p.spot(name))
			p.lines(lines + 1)
		}
	}
	next := func(button, task string) {
		p.tap(button)
		p.await(".status", task)
	}
	p.await("#title", "Lesson 1 of 4")
	step("0")
	p.await(".status", "Well done!")
	p.do(chromedp.Reload())
	p.await("#title", "Lesson 2 of 4")
	step("2")
	p.await(".status", "No goal")
	next("Try again", "Bounce, then score")
	p.shoot("touch-lesson")
	step("7", "0")
	next("Next lesson", "goalpost")
	step("1", "1")
	next("Next lesson", "safe way out")
	step("6")
	next("Play the AI", "You attack upward")
	p.await(".players", "AI (very easy)")
	p.shoot("touch-first-match")

	p.holds("home.click()")
	next("Play the AI", "Your move")
	if p.holds("document.querySelector('.status').textContent.includes('attack')") {
		t.Error("a second match is explained")
	}

	p.do(chromedp.Navigate("http://" + s.app.API + "/?learn=bounce-out"))
	ball := p.spot("0")
	p.touch(ball, point{ball.X, ball.Y - 130})
	p.await(".status", "Knock the other ball off")
	next("Lock in", "Well done!")
	next("Next lesson", "turn your arrow")
	p.do(chromedp.Navigate("http://" + s.app.API + "/?learn=dice-soccer"))
	p.tap("Roll")
	p.touch(p.spot("b4"))
	p.touch(p.spot("c5"))
	next("Next lesson", "keeper has left")
	p.do(chromedp.Navigate("http://" + s.app.API + "/?learn=quoridor"))
	p.touch(p.spot("e9"))
	next("Next lesson", "shortest way")
	p.shoot("touch-lesson-quoridor")

	p.do(chromedp.Navigate("http://" + s.app.API + "/?puzzle=quoridor"))
	p.tap("Another")
	p.await("#title", "Extra puzzle")
	p.tap("Today’s puzzle")
	p.await("#title", "Today’s puzzle")
}
