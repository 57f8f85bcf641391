package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"kickabout/app/bench"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
)

func (p page) openMenu() {
	p.t.Helper()
	p.touch(p.place("#menu svg", ""))
	p.place(".documents", "")
}

func TestHomeOpensOnYourMatchesAtEverySize(t *testing.T) {
	s := newTouchStage(t, sandbox.Options{}).start()
	p := openBrowser(t)
	atEverySize := func(name, condition string) {
		for i, size := range [][2]int64{{360, 640}, {390, 720}, {844, 390}, {1280, 800}} {
			p.do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateTouch))
			p.prefer([]string{"dark", "light"}[i%2], "reduce")
			p.until(condition)
			p.shoot(fmt.Sprint(name, "-", size[0]))
		}
		p.do(chromedp.EmulateViewport(360, 640, chromedp.EmulateTouch))
	}
	const playInSight = "document.querySelector('.play')?.getBoundingClientRect().bottom <= innerHeight"
	p.do(chromedp.Navigate(s.options.PublicURL))
	atEverySize("home-new", playInSight)
	p.touch(p.place(".play", ""))
	atEverySize("home-play", "document.querySelector('.sheet').open")

	s.resign(s.away, s.begin("dice-soccer"))
	s.alternate(s.begin("paper-soccer"), up, downRight)
	s.begin("bounce-out")
	s.press(s.home, s.begin("quoridor"), up)
	s.run(s.visitor, s.games, "/play quoridor visibility:public")
	s.run(s.visitor, s.games, "/seek clock:3+2")
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(signInLink.FindString(s.run(s.home, s.games, "/sign-in").Content)))
	p.await("body > .sheet", "Sign in as Home")
	p.shoot("home-sign-in")
	p.tap("Sign in")
	p.await(".tile.awaits", "Your move")
	p.await(".home", "Someone is waiting")
	p.until(`[...document.querySelectorAll('.tile b')].slice(0, 4).map(b => b.firstChild.data).join() ===
		'Your move,Your move,Their move,Won' && !location.hash`)
	atEverySize("home-own", playInSight)
	p.tap("Their move")
	p.await(".status", "Away")
}

func TestAGuestCarriesThemselvesToAnotherDevice(t *testing.T) {
	s := newStage(t, sandbox.Options{}).start()
	site := "http://" + s.app.API
	phone, laptop := openBrowser(t), openBrowser(t)
	old, err := bench.PostPage(t.Context(), s.app.API, "", "create", map[string]string{"game": "quoridor", "against": "ai"})
	fixture.Must(t, err)
	phone.do(chromedp.Navigate(site + "/page/terms.html"))
	phone.holds(fmt.Sprintf(`Object.assign(localStorage, {name: 'Ada', matches: '[]', 'pass:%s': %q})`, old.Match, old.Pass))
	phone.do(chromedp.Navigate(site))
	phone.await(".tile.awaits", "Quoridor")
	phone.openMenu()
	phone.shoot("home-menu")
	phone.tap("Name, shirt")
	phone.touch(phone.place(".shirts [value=green]", ""))
	phone.place(".shirts [value=green][aria-pressed=true]", "")
	phone.shoot("home-you")
	phone.touch(phone.place("body > .sheet .heading button", ""))
	phone.openMenu()
	phone.tap("Your devices")
	phone.tap("Add another device")
	phone.place(".code", "")
	phone.shoot("home-code")

	laptop.do(chromedp.Navigate(site))
	laptop.openMenu()
	laptop.tap("Your devices")
	laptop.place("[placeholder=Code]", "")
	laptop.do(chromedp.SendKeys(chromedp.CSS("[placeholder=Code]"),
		evaluate[string](phone, "document.querySelector('.code').value.toLowerCase()")+"\r"))
	laptop.await("body > .sheet", "Sign in as Ada")
	laptop.tap("Sign in")
	laptop.await("#toast", "You are signed in as")
	laptop.tap("Your move")
	laptop.await(".match", "Your move")
	laptop.openMenu()
	laptop.tap("Your devices")
	laptop.await("body > .sheet", "This device")
	laptop.shoot("home-devices")
	laptop.touch(laptop.place("li:nth-child(2) button", "Sign out"))
	laptop.until("document.querySelectorAll('.sheet li').length === 1")

	phone.do(chromedp.Reload())
	phone.await("#toast", "signed out")
	phone.place(".hero", "")
}
