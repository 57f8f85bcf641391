package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"

	"kickabout/app/bench"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
)

func TestAGuestSeeksAndPlaysTheAIMeanwhile(t *testing.T) {
	s := newStage(t, sandbox.Options{}).start()
	p := openBrowser(t)
	p.do(chromedp.Navigate("http://" + s.app.API))
	p.place(".play", "")
	p.holds(`document.querySelector('[name=clock]').value = '3+2'`)
	p.shoot("touch-home")
	p.tap("Find an opponent")
	p.await(".status", "Looking for an opponent")
	p.tap("Play the AI meanwhile")
	p.await(".players", "AI (very easy)")
	s.see(s.run(s.home, s.games, "/seek clock:3+2 casual:true"), "to move")
	p.place("button", "An opponent is found")
	p.shoot("touch-found")
	p.tap("An opponent is found")
	p.await(".players", "Home")
	p.until(`[...document.querySelectorAll('time')].filter(face => /^0[23]:/.test(face.textContent)).length === 2`)
}

func TestADrawOnThePage(t *testing.T) {
	s, board, p := seated(t, "bounce-out clock:5+3")
	for range 2 {
		s.run(s.home, s.games, "/move 0/1")
		s.run(s.away, s.games, "/move 0/1")
	}
	s.pressInMore(s.away, s.await(board, "Round 3"), "Draw")
	p.await(".status", "Draw offered by")
	p.shoot("touch-draw")
	p.tap("Decline")
	p.tap("Draw")
	p.tap("Withdraw offer")
	p.until("!document.querySelector('.answers button')")
	s.pressInMore(s.away, s.discord.Current(board), "Draw")
	p.tap("Accept")
	p.await(".status", "It is a draw")
	p.await(".players", "1500 (+0)")
}

// signedIn opens the home page as the Activity has it, once Discord has vouched for a user.
func (s *scene) signedIn(u user) page {
	instance, code := s.discord.Authorize(u, s.games)
	seat, err := bench.PostPage(s.t.Context(), s.app.API, "", "sign-in", map[string]string{"code": code, "instance": instance})
	fixture.Must(s.t, err)
	p := openBrowser(s.t)
	p.do(chromedp.Navigate(s.options.PublicURL))
	p.place(".play", "")
	p.holds(`import(new URL('site.js', document.querySelector('script').src))
		.then(({ site }) => { site.signedIn = '` + seat.Pass + `'; home.click(); })`)
	return p
}

func TestAHostRunsASwissOnThePage(t *testing.T) {
	s := newTouchStage(t, sandbox.Options{Activities: true}).start()
	p := s.signedIn(s.away)
	p.place("summary", "New tournament")
	p.holds(`document.querySelectorAll('details').forEach(part => { part.open = true; })`)
	p.holds(`document.querySelector('[name=title]').value = '<b>Open</b>', document.querySelector('[name=format]').value = 'swiss'`)
	p.holds(`document.querySelector('[name=rounds]').value = '5'`)
	p.await(".ladders", "AI (hard)")
	p.tap("New tournament")
	p.tap("Sign up")
	p.await("#title", "<b>Open</b>")
	cup := s.posted(s.games, s.home, "1 player")
	for _, u := range []user{s.home, s.visitor, s.discord.User("A name that goes on and on")} {
		s.press(u, cup, "Sign up")
	}
	p.tap("Start")
	p.await("dialog", "Start <b>Open</b> now? Players: 4")
	p.shoot("touch-start")
	p.touch(p.place("dialog button", "Start"))
	p.await(".event", "Buchholz")
	p.await(".event", "ends by round 3 of 5")
	p.shoot("touch-event")
	p.touch(p.place("li button[aria-label]", ""))
	p.await("dialog", "calls off their running match")
	p.shoot("touch-ruling")
	p.tap("Away wins")
	s.await(cup, "1. Away 1 ")

	// A seat's link shows the standings, and manages nothing.
	other := openBrowser(t)
	s.discord.SetActivities(false)
	other.do(chromedp.Navigate(pageLink.FindString(s.linkFor(s.home, s.posted(s.games, s.home, "to move")).Content)))
	other.tap("Standings")
	if other.await(".event", "Buchholz"); other.holds(`document.querySelector('.event .buttons button, td button')`) {
		t.Error("a seat's link offers more than a look")
	}
	p.tap("Call it off")
	p.touch(p.place("dialog button", "Call it off"))
	s.await(cup, "cancelled by an organiser")
}

func TestThePolicyIsOnThePage(t *testing.T) {
	s := newScene(t)
	p := openBrowser(t)
	p.do(chromedp.Navigate("http://" + s.app.API))
	p.openMenu()
	p.await(`a[href="page/privacy.html"]`, "Privacy")
	p.do(chromedp.Navigate("http://" + s.app.API + "/page/privacy.html"))
	p.await(".policy", "/forget-me")
	p.shoot("privacy")
}
