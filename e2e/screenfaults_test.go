package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
)

// drawing is all that is on the board but its movement.
const drawing = `[...document.querySelectorAll('.stage > svg *')].map(e =>
	['d', 'x', 'y', 'cx', 'cy', 'x1', 'y1', 'x2', 'y2', 'stroke', 'fill'].map(name => e.getAttribute(name)).join()).join(' ')`

func TestAnotherPuzzleIsDrawnAsAfterAReload(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	p.prefer("dark", "reduce")
	for _, kind := range []string{"paper-soccer", "quoridor"} {
		p.do(chromedp.Navigate("http://" + s.app.API + "/?puzzle=" + kind))
		p.await(".status", "streak 0")
		side := func() string {
			return evaluate[string](p, "document.querySelector('.bottom .player').style.getPropertyValue('--ink')")
		}
		for first := side(); side() == first; {
			before := p.text(".spoken")
			p.tap("Another")
			s.until("another has come", func() bool { return p.text(".spoken") != before })
		}
		shown := evaluate[string](p, drawing)
		p.do(chromedp.Reload())
		if p.await(".status", "streak 0"); evaluate[string](p, drawing) != shown {
			t.Errorf("%s: a reload draws the puzzle differently", kind)
		}
	}
}

func TestASwipePlaysNothing(t *testing.T) {
	s, board, p := seated(t, "paper-soccer")
	p.prefer("dark", "reduce")
	s.alternate(board, up, downRight)
	p.lines(2)
	p.await(".status", "A dashed ring bounces")
	bounce, stop := p.spot("6"), p.spot("2")
	p.touch(point{stop.X, stop.Y + 120}, stop, point{stop.X, stop.Y - 120})
	p.touch(point{bounce.X, bounce.Y + 120}, bounce)
	p.touch(bounce, point{bounce.X, bounce.Y + 120})
	p.touch(stop, point{stop.X, stop.Y + 120})
	p.lines(2)
	p.touch(bounce)
	p.await(".status", "Bounce! Step again.")
	s.until("the tap alone is played", func() bool { return len(s.stored(board).Log) == 3 })

	p.sit(s, map[string]string{"game": "quoridor", "against": "device"})
	ahead := p.spot("e2")
	p.touch(point{ahead.X, ahead.Y - 150}, ahead)
	p.touch(p.place(".pawn", ""), p.spot("d1"))
	if p.await(".moves", "d1"); strings.Contains(p.text(".moves"), "e2") {
		t.Error("a swipe has moved the pawn")
	}

	p.sit(s, map[string]string{"game": "dice-soccer", "against": "device"})
	middle := p.place(".stage", "")
	if p.touch(middle, point{middle.X, middle.Y - 100}); p.holds("document.querySelector('.rolling, .spot')") {
		t.Error("a swipe has rolled the die")
	}
	p.touch(middle)
	p.touch(p.place(".spot", ""))
	target := p.place(".spot", "")
	p.touch(target, point{target.X + 60, target.Y - 60})
	p.touch(point{target.X + 60, target.Y - 60}, target)
	if !p.holds("document.querySelector('.ring')") {
		t.Error("a swipe has moved or dropped the picked player")
	}
	p.touch(target)
	p.await(".moves", "–")
}

func TestOfflineAResignationIsKeptAndOtherRequestsSayThatTheyAreNot(t *testing.T) {
	s, board, p := seated(t, "quoridor")
	s.alternate(board, up, down, up, down)
	p.await(".moves", "e7")
	fixture.Must(t, s.stop())
	p.await("#offline", "Offline")
	p.tap("Revoke")
	p.await("#toast", "did not get through")
	p.tap("Resign")
	p.touch(p.place("dialog .danger", ""))
	if p.await(".status", "Your resignation is on its way"); p.holds("document.querySelector('.spot')") {
		t.Error("the board still offers moves")
	}
	s.start().await(board, "by resignation")
	p.await(".status", "by resignation")
}

func TestAMoveMadeOfflineIsSentFromTheHomePage(t *testing.T) {
	s, board, p := seated(t, "quoridor")
	step := p.place(".spot[aria-label=e2]", "")
	fixture.Must(t, s.stop())
	p.await("#offline", "Offline")
	p.touch(step)
	p.await(".status", "Your move is on its way")
	p.touch(p.place("#home", ""))
	p.await(".dead-end", "Offline")
	s.start().await(board, "e2")
}

func TestAGoalsBannerDoesNotCoverTheNextLesson(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	p.do(chromedp.Navigate("http://" + s.app.API + "/?learn=paper-soccer"))
	goal := p.spot("0")
	// The banner's own time never runs out here, however slow the machine.
	p.holds("(wait => window.setTimeout = (then, ms) => ms === 2200 ? 0 : wait(then, ms))(setTimeout)")
	p.touch(goal)
	p.await(".party", "GOAL")
	p.tap("Next lesson")
	if p.await("#title", "Lesson 2"); p.holds("document.querySelector('.party')") {
		t.Error("the last lesson's goal is still cheered")
	}
}

func TestBounceOutShowsLockedArrowsAndWhoIsOutAndSpoilsNothing(t *testing.T) {
	s, p := newTouchStage(t, sandbox.Options{}).start(), openBrowser(t)
	p.prefer("dark", "no-preference")
	board := s.press(s.visitor, s.press(s.away, s.run(s.home, s.games, "/play bounce-out seats:3"), "Join"), "Join")
	p.do(chromedp.Navigate(pageLink.FindString(s.linkFor(s.home, s.await(board, "still aiming")).Content)))
	middle := p.place(".stage", "")
	for _, name := range []string{"0", "1", "2"} {
		ball := p.spot(name)
		p.touch(ball, point{ball.X + 2*(ball.X-middle.X), ball.Y + 2*(ball.Y-middle.Y)})
	}
	p.tap("Lock in")
	p.await(".status", "Locked in")
	p.do(chromedp.Reload())
	p.await(".status", "Locked in")
	p.until("document.querySelectorAll('.arrow').length === 3")
	p.shoot("screen-locked")

	// The balls on the board when the count beside the name first changes.
	p.holds(`new MutationObserver(() => {
		if (document.querySelector('.bottom b').textContent !== '3') window.balls ??= document.querySelectorAll('.stage text').length;
	}).observe(document.querySelector('.players.bottom'), {childList: true})`)
	s.run(s.away, s.games, "/move 0/0")
	s.run(s.visitor, s.games, "/move 0/0")
	p.await(".status", "You are out")
	p.shoot("screen-out")
	if balls := evaluate[int](p, "balls"); balls != 6 {
		t.Errorf("the count dropped with %d balls still shown", balls)
	}
	if len(p.places("button", "Lock in"))+len(p.places("button", "Resign")) > 0 {
		t.Error("someone who is out is offered moves")
	}
}

func TestWordsGoWithTheirCause(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	p.prefer("dark", "reduce")
	p.sit(s, map[string]string{"game": "quoridor", "against": "device"})
	for range 2 {
		p.until("document.querySelector('.chip:enabled')")
		p.tap("━")
		p.touch(p.place(".preview", ""))
		p.await(".moves", "e5h")
	}
	p.await(".status", "would overlap")
	p.tap("━")
	p.until("!document.querySelector('.status').textContent.includes('overlap')")

	p.sit(s, map[string]string{"game": "quoridor", "against": "record", "record": wasted})
	p.place("button[aria-disabled=true]", "Play on")
	p.tap("Review")
	p.await(".status", "A mistake in turn")
	p.await(".status b", "It allowed a forced win")
	p.until("document.querySelector('.track input').ariaValueText.startsWith('Before turn')")
	p.until("document.querySelector('[value=play-on]').ariaDisabled === 'false'") // it is under More by now
	p.fitsEverywhere("review")
	p.sit(s, map[string]string{"game": "quoridor", "against": "record", "record": "1. e2 e8 2. e3 e7"})
	p.await(".status", "The record ends here.")
	p.place("button[aria-disabled=false]", "Play on")

	p.sit(s, map[string]string{"game": "quoridor", "against": "friend"})
	p.tap("Copy")
	p.await("#toast", "The link is copied")
}

func TestAHintStaysOnThePageWhileItIsFollowed(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	p.prefer("dark", "reduce")
	// One bounce off the post scores.
	p.sit(s, map[string]string{"game": "paper-soccer", "against": "record", "record": "0,0,0,1"})
	p.tap("Play on")
	p.tap("Hint")
	p.await(".status", "I would play")
	arrows := evaluate[int](p, "document.querySelectorAll('.arrow').length")
	step := strings.IndexRune("↑↗→↘↓↙←↖", []rune(strings.SplitN(p.text(".status"), "would play ", 2)[1])[0]) / len("↑")
	p.touch(p.spot(string(rune('0' + step))))
	p.place("button[aria-disabled=false]", "Undo")
	if left := evaluate[int](p, "document.querySelectorAll('.arrow').length"); left == 0 || left != arrows-1 {
		t.Errorf("of %d arrows %d are left", arrows, left)
	}
}
