package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"kickabout/app/bench"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/text"
)

// sit starts a match as a guest, and opens it.
func (p page) sit(s *scene, form map[string]string) {
	p.t.Helper()
	seat, err := bench.PostPage(p.t.Context(), s.app.API, "", "create", form)
	fixture.Must(p.t, err)
	p.do(chromedp.Navigate("http://" + s.app.API + "/?match=" + seat.Match + "#pass=" + seat.Pass))
	p.place(".toolbar button", "")
}

func (p page) resize(width, height int64) {
	p.do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
	evaluate[bool](p, "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))")
}

func (p page) text(selector string) string {
	return evaluate[string](p, fmt.Sprintf("document.querySelector(%q).textContent", selector))
}

// layout says where the board and each button of the bar are.
func (p page) layout() string {
	return fmt.Sprintf("%.0f", p.places(".stage, .toolbar button", ""))
}

// fitsEverywhere checks that all is in sight without scrolling, at each size, in the dark and in the light.
func (p page) fitsEverywhere(name string) {
	p.t.Helper()
	for i, size := range [][2]int64{{844, 390}, {1280, 800}, {390, 720}, {360, 640}} {
		p.resize(size[0], size[1])
		if !p.holds(`document.documentElement.scrollHeight <= innerHeight &&
			[...document.querySelectorAll('.stage, .player, .status, .toolbar button, .stepper')].filter(e => e.offsetParent)
			.map(e => e.getBoundingClientRect())
			.every(r => r.top >= 0 && r.bottom <= innerHeight && r.left >= 0 && r.right <= innerWidth && r.width >= 44) &&
			document.querySelector('.stage').offsetHeight >= 320`) {
			p.t.Errorf("%s does not fit %v", name, size)
		}
		for _, scheme := range [][]string{{"dark", "light"}, {"light", "dark"}}[i%2] {
			p.prefer(scheme, "reduce")
			p.shoot(fmt.Sprintf("screen-%s-%d-%s", name, size[0], scheme))
		}
	}
}

func TestTheMatchScreenFitsAndItsButtonsKeepTheirPlaces(t *testing.T) {
	s, p, random := newStage(t, sandbox.Options{}).start(), openBrowser(t), fixture.Random(1)
	for kind, rule := range map[string]string{
		"paper-soccer": "A red cross concedes", "dice-soccer": "Three goals win", "quoridor": "you may jump it", "bounce-out": "30 rounds",
	} {
		p.prefer("dark", "reduce")
		p.resize(360, 640)
		p.sit(s, map[string]string{"game": kind, "against": "ai", "name": "Maja"})
		p.await(".status", "Your move")
		first := p.layout()
		s.until(kind+" is under way", func() bool {
			if now := p.layout(); now != first {
				t.Fatalf("%s: the layout went from %s to %s", kind, first, now)
			}
			if p.holds("document.querySelectorAll('.moves li').length > 1 && document.querySelector('.spot')") {
				return true
			}
			p.anyTouch(kind, random)
			return false
		})
		p.fitsEverywhere(kind)

		p.tap("Rules")
		p.await("dialog", rule)
		p.shoot("screen-rules-" + kind)
		if words := p.text("dialog"); strings.ContainsAny(words, "*`") || strings.Contains(words, "/move") {
			t.Errorf("the rules are worded for chat: %s", words)
		}
		p.tap("short lessons")
		p.await("#title", "Lesson 1 of 4")
		p.until("!document.querySelector('dialog')")
		p.fitsEverywhere("lesson-" + kind)
	}
}

func TestOnItsSideThePitchHasItsGoalsWestAndEast(t *testing.T) {
	s, board, p := seated(t, "paper-soccer")
	p.prefer("dark", "reduce")
	p.await(".players.bottom", "attacks upward")
	p.resize(844, 390)
	p.await(".players.bottom", "attacks to the right")
	ball, ahead := p.place(".ball", ""), p.spot("0")
	if ahead.X < ball.X+25 || int(ahead.Y-ball.Y) != 0 {
		t.Fatalf("from %v, ahead is %v", ball, ahead)
	}
	p.touch(ahead)
	s.press(s.away, s.await(board, "Last turn: "+up), up)
	p.until("document.querySelector('.moves').children.length === 2")
	p.do(chromedp.KeyEvent("w"))
	s.await(board, "Last turn: "+left)
	p.await(".moves", "↑")

	p.sit(s, map[string]string{"game": "dice-soccer", "against": "device"})
	p.tap("Roll")
	p.place(".spot", "")
	if !p.holds("(r => r.width > 440 && r.height > 340)(document.querySelector('.stage > svg > g').getBoundingClientRect())") {
		t.Error("Dice Soccer is small")
	}
}

func TestTheEndHasTheEffortsAndTheReviewBesideTheBoardAndALossIsQuiet(t *testing.T) {
	s, board, p := seated(t, "quoridor")
	board = s.alternate(board, up, down, left, down, left, down)
	s.run(s.visitor, s.discord.Channel(1, "stands"), "/watch match:"+string(subjectOf(board)))
	p.await(".status", "1 spectator")
	p.tap("More")
	p.await("dialog", "Revoke my other links")
	p.shoot("screen-more")
	p.do(chromedp.KeyEvent(kb.Escape))
	p.until("!document.querySelector('dialog')")
	p.tap("Resign")
	p.place("dialog .danger", "")
	s.resign(s.home, board)
	p.await(".party", "You lost")
	p.shoot("screen-lost")
	if p.holds("document.querySelector('.party i, dialog')") || strings.Contains(p.text(".status"), "🏆") {
		t.Error("a loss is celebrated, or the page still asks whether to resign")
	}
	p.await(".players.bottom", "3 moves · thought for 0:")
	p.await(".status", "The match took 0:")
	if len(p.places(".controls button", "")) > 0 {
		t.Error("the fences are offered after the end")
	}
	p.until("!document.querySelector('.party')")
	ended := p.layout()
	p.tap("Review")
	p.place(".plot", "")
	if p.layout() != ended {
		t.Error("the review has moved the board or the buttons")
	}
}

func TestFaceToFaceTheFarHalfIsTurnedRound(t *testing.T) {
	s, p := newTouchStage(t, sandbox.Options{}).start(), openBrowser(t)
	board := s.run(s.home, s.games, "/play dice-soccer second-player:Ana face-to-face:true auto-roll:true")
	p.do(chromedp.Navigate(pageLink.FindString(s.linkFor(s.home, board).Content)))
	p.await(".players.top", "Ana")
	p.await(".players.top", "attacks upward")
	p.place(".spot", "") // the die has rolled itself
	p.shoot("screen-facing")
	if !p.holds(`[...document.querySelectorAll('.player')].map(e => getComputedStyle(e).rotate).join() === '180deg,none' &&
		2 * document.querySelectorAll('.pieces [transform="rotate(180)"]').length === document.querySelector('.pieces').children.length`) {
		t.Error("the far strip and team are not the ones that are turned")
	}
}

func TestTheButtonsHoldTheirLabelsInEveryLanguage(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	p.resize(360, 640)
	p.sit(s, map[string]string{"game": "quoridor", "against": "ai"})
	for _, l := range text.Languages {
		p.holds(fmt.Sprintf("localStorage.language = %q", l))
		p.do(chromedp.Reload())
		p.await(".status", l.T("page.your-move"))
		p.shoot("screen-in-" + string(l))
		if !p.holds(`[...document.querySelectorAll('.toolbar button')]
			.every(b => b.scrollHeight <= 52 && b.scrollWidth <= b.offsetWidth)`) {
			t.Errorf("%s: a label sticks out", l)
		}
	}
}
