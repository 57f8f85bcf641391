package e2e

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"kickabout/bot/sandbox"
	"kickabout/game"
)

func TestAWeeklyArenaOnThePage(t *testing.T) {
	s := newTouchStage(t, sandbox.Options{Activities: true}).start()
	s.run(s.home, s.games, "/admin time-zone:UTC+13:45")
	p := s.signedIn(s.away)
	p.place("summary", "New tournament")
	p.holds(`document.querySelectorAll('details').forEach(part => { part.open = true; })`)
	start := time.Now().AddDate(0, 0, 3).Truncate(time.Hour)
	p.holds(`document.querySelector('[name=format]').value = 'arena', document.querySelector('[name=repeats]').value = 'weekly'`)
	p.holds(`document.querySelector('[name=start]').value = '` + start.Format("2006-01-02T15:04") + `'`)
	p.holds(`document.querySelector('[name=start]').dispatchEvent(new Event('change', { bubbles: true }))`)
	p.await(".ladders", "AI (hard)")
	p.do(chromedp.ScrollIntoView("[name=repeats]"))
	p.shoot("touch-new-arena")
	p.tap("New tournament")
	p.tap("Sign up")
	p.await(".event", "🔁 Every "+start.Weekday().String())
	cup := s.posted(s.games, s.home, "1 player")
	if got := s.cup(cup).StartsAt; !got.Equal(start) {
		t.Fatalf("it starts at %v, not at %v by the device's clock", got, start)
	}
	p.shoot("touch-weekly")

	// A sign-in does not last for days.
	s.passUntilDue(cup)
	s.await(cup, "Check in now")
	p = s.signedIn(s.away)
	p.place("li button", "Open")
	p.holds(`[...document.querySelectorAll('li button')].find(b => b.textContent === 'Open').click()`)
	p.tap("Check in")
	p.await(".event", "✅")
	s.passUntilDue(cup)
	p.await(".event", "Waiting for your next opponent")
	p.shoot("touch-arena-waiting")
	s.press(s.home, s.await(cup, "Join and leave"), "Join")
	p.await(".players", "Home")
	s.resign(s.home, s.posted(s.games, s.home, "to move"))
	p.tap("Standings")
	p.place("button", "Go to your match")
	p.tap("Leave")
	p.place("button", "Join")
	p.shoot("touch-arena")
	if s.cup(cup).Plays(game.UserID(s.away.ID)) {
		t.Error("they have not left")
	}
}

func TestAStartFromThePageIsNotReadInTheServersZone(t *testing.T) {
	s := newTouchStage(t, sandbox.Options{Activities: true}).start()
	s.run(s.home, s.games, "/admin time-zone:UTC+13:45")
	p := s.signedIn(s.away)
	p.place("summary", "New tournament")
	start := time.Now().AddDate(0, 0, 10).Truncate(time.Hour)
	p.holds(`document.querySelectorAll('details').forEach(part => { part.open = true; })`)
	p.holds(`document.querySelector('[name=start]').value = '` + start.Format("2006-01-02T15:04") + `'`)
	p.await(".ladders", "AI (hard)")
	p.tap("New tournament")
	if got := s.cup(s.posted(s.games, s.home, "0 players")).StartsAt; !got.Equal(start) {
		t.Errorf("it starts at %v, not at %v", got, start)
	}
}
