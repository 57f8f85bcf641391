package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
)

const cached = `caches.keys().then(names => Promise.all(names.map(name => caches.open(name).then(cache => cache.keys()))))
	.then(all => all.flat().map(request => request.url))`

const missingPictures = `Promise.all([...document.querySelectorAll('img, image')].map(picture => picture.src ?? picture.href.baseVal)
	.map(address => fetch(address).then(() => [], () => [address]))).then(all => all.flat())`

const bannerCoversNothing = `(box => box('#home img').right <= box('#offline').left && box('#offline').right <= box('#menu svg').left &&
	box('#offline').bottom <= box('header').bottom)(selector => document.querySelector(selector).getBoundingClientRect())`

func (p page) awaitWeights(count int) {
	p.t.Helper()
	held := func() bool {
		return evaluate[int](p, cached+".then(all => all.filter(url => url.endsWith('.net')).length)") == count
	}
	if !eventually(held) {
		p.t.Fatal("the browser holds", evaluate[[]string](p, cached))
	}
}

// install does what the browser does once the page is on the home screen.
func (p page) install(g *uplink) {
	p.visit(g)
	p.holds("dispatchEvent(new Event('appinstalled'))")
	p.awaitWeights(2)
}

func (p page) matchID() game.ID {
	return game.ID(evaluate[string](p, "new URLSearchParams(location.search).get('match')"))
}

func (p page) goHome() {
	p.touch(p.place("#home", ""))
	p.place(".play", "")
}

func (p page) resign() {
	p.tap("Resign")
	p.touch(p.place("dialog .danger", ""))
	p.await(".status", "by resignation")
}

func TestEveryGameIsPlayedToItsEndFromAColdStartWithNoNetwork(t *testing.T) {
	s, profile := newStage(t, sandbox.Options{}).start(), chromedp.UserDataDir(t.TempDir())
	g, first := s.behindUplink(), openBrowser(t, profile)
	first.visit(g)
	first.openMenu()
	first.tap("Name, shirt")
	first.place(".shirts", "")
	first.touch(first.place(".sheet label:last-of-type input", "")) // a fast AI
	first.until(`JSON.parse(localStorage.settings).fastAI`)
	first.install(g)
	found, err := chromedp.Call(first.ctx, cdppage.GetInstallabilityErrors, struct{}{})
	if err != nil || len(found.InstallabilityErrors) > 0 {
		t.Errorf("the page cannot be installed: %+v, %v", found, err)
	}
	first.unplug(g)
	fixture.Must(t, chromedp.Cancel(first.ctx))

	p, played := openBrowser(t, profile), map[string]game.ID{}
	p.prefer("dark", "reduce")
	for kind, name := range gameNames {
		p.do(chromedp.Navigate(g.home))
		p.await(".notice", "You are offline")
		p.tap(name)
		p.tap("Play the AI")
		p.await(".status", "Your move")
		p.playToTheEnd(kind, "offline-"+kind, "Rematch")
		played[kind] = p.matchID()
		if missing := evaluate[[]string](p, missingPictures); len(missing) > 0 {
			t.Error("these pictures need the network:", missing)
		}
	}
	p.goHome()
	p.shoot("offline-home")
	p.plugIn(g)
	p.until("!document.querySelector('.notice') && !document.body.innerText.includes('On this device')")
	for kind, id := range played {
		m, err := s.load(id)
		fixture.Must(t, err)
		if string(m.Kind) != kind || m.Status != game.Finished || !m.Offline || m.IsRated() || m.Verify() != nil {
			t.Errorf("the server has %s as %+v", kind, m)
		}
	}
	p.do(chromedp.Navigate(g.home + "?match=" + string(played["quoridor"])))
	p.tap("Share")
	if brought := g.count("/play/bring"); brought != len(played) {
		t.Errorf("the matches were sent %d times", brought)
	}
	for _, address := range evaluate[[]string](p, cached) {
		if !strings.HasPrefix(address, g.home+"page/") || strings.Contains(address, "?") {
			t.Error("the cache holds", address)
		}
	}
}

func TestWeightsComeWhenTheyAreFirstNeededAndThePageSaysWhatIsReady(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	g := s.behindUplink()
	p.visit(g)
	p.tap("Paper soccer")
	p.tap("Play the AI")
	p.awaitWeights(1)
	p.unplug(g)
	p.do(chromedp.Navigate(g.home))
	p.await(".notice", "Not downloaded")
	if strings.Contains(p.text(".notice"), "Paper soccer") || len(p.places(".tile", "no rating")) != 1 {
		t.Error("the home page does not tell paper soccer, which is ready, from Quoridor:", p.text(".home"))
	}
	p.shoot("offline-lacking")
	p.openMenu()
	p.touch(p.place(".documents a", "Privacy"))
	p.await("[open] .trouble", "needs a connection")
	p.do(chromedp.Reload())
	p.tap("Quoridor")
	p.tap("Play the AI")
	p.await("[open] .trouble", "not on this device yet")
	p.shoot("offline-play")
	p.tap("What is ready")
	p.await("body > .sheet", fmt.Sprintf("Ready · %.1f MB", float64(s.offlineContents().Size)/1e6))
	p.await("body > .sheet", "Ready · 0.7 MB")
	p.await("body > .sheet", "Not downloaded · 0.5 MB")
	p.shoot("offline-ready")
	const download = `[aria-label="Download: Quoridor: AI and puzzles"]`
	p.touch(p.place(download, ""))
	p.await("body > .sheet", "could not be downloaded")
	g.set(uplinkOpen)
	p.touch(p.place(download, ""))
	p.await("body > .sheet", "Ready · 0.5 MB")
}

func TestOfflineAMatchHasHintAndUndoAndOutlivesItsTab(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	g := s.behindUplink()
	p.install(g)
	p.unplug(g)
	p.prefer("dark", "reduce")
	p.tap("Quoridor")
	p.tap("Play the AI")
	p.touch(p.spot("e2"))
	const answered = "document.querySelectorAll('.moves li').length === 2"
	p.until(answered)
	p.tap("Hint")
	p.await(".status", "%")
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(g.home))
	p.holds("sessionStorage.clear()")
	p.tap("On this device")
	p.until(answered)

	other := p.anotherTab()
	other.do(chromedp.Navigate(g.home + "?match=" + string(p.matchID())))
	other.tap("Undo")
	p.until("document.querySelectorAll('.moves li').length === 0")
	other.touch(other.spot("d1"))
	p.until(answered)
	p.await(".moves", "d1")
	other.resign()
	other.tap("Review")
	other.place(".plot", "")
	other.goHome()
	other.plugIn(g)
	p.await(".toolbar", "Share") // the first tab has gone over to the server
}

func (p page) anotherTab() page {
	ctx, closeTab := chromedp.NewContext(p.ctx)
	p.t.Cleanup(closeTab)
	other := page{p.t, ctx}
	other.do(chromedp.EmulateViewport(360, 680, chromedp.EmulateMobile, chromedp.EmulateTouch))
	return other
}

func TestAMatchAgainstTheAIIsCarriedOnAsACopyAndOneAgainstAPersonIsNot(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	g := s.behindUplink()
	p.install(g)
	p.prefer("dark", "reduce")
	p.tap("Quoridor")
	p.tap("Play the AI")
	p.touch(p.spot("e2"))
	p.until("document.querySelectorAll('.moves li').length === 2")
	original := p.matchID()
	p.unplug(g)
	p.await("#offline", "Carry on offline")
	p.touch(p.spot("d2"))
	p.shoot("offline-carry-on")
	if !p.holds(bannerCoversNothing) {
		t.Error("the banner hides the way home, the menu or a player")
	}
	p.tap("Carry on offline")
	p.until("document.querySelectorAll('.moves li').length === 4")
	p.await(".moves", "d2")
	if p.matchID() == original {
		t.Error("the copy has the original's place")
	}
	p.plugIn(g)
	s.until("the original has the step too", func() bool {
		m, err := s.load(original)
		return err == nil && len(m.Log) == 4
	})

	p.goHome()
	p.tap("Link for a friend")
	p.place(".invite input", "")
	link := evaluate[string](p, "document.querySelector('.invite input').value")
	friend := openBrowser(t)
	friend.do(chromedp.Navigate(link))
	friend.tap("Join")
	p.await(".status", "Your move")
	p.unplug(g)
	p.await("#offline", "Offline")
	if p.shoot("offline-friend"); !p.holds(bannerCoversNothing) || p.text("#toast") != "" {
		t.Error("the banner hides something, or the copy's remark is still there")
	}
	if p.holds(fmt.Sprintf("document.querySelector('#offline button') || localStorage['copy:%s']", p.matchID())) {
		t.Error("a match against a person can be copied")
	}
}

func TestLessonsAndPuzzlesWorkOfflineAndALessonCountsLater(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	g := s.behindUplink()
	p.install(g)
	p.unplug(g)
	p.prefer("dark", "reduce")
	p.do(chromedp.Navigate(g.home + "?puzzle=quoridor"))
	p.await(".status", "no rating or streak")
	before := p.text(".spoken")
	p.tap("Another")
	s.until("another has come", func() bool { return p.text(".spoken") != before })
	p.do(chromedp.Navigate(g.home + "?learn=paper-soccer"))
	p.touch(p.spot("0"))
	p.tap("Next")
	p.await("#title", "2")
	p.goHome()
	p.await(".home > div > div > .cards", "1/4")
	p.plugIn(g)
	s.until("the server is told", func() bool { return g.count("/play/pass-lessons") == 1 })
	p.until("!document.querySelector('.notice')")
	p.unplug(g)
	p.do(chromedp.Reload())
	p.await(".home.offline > div > div > .cards", "1/4")
	p.plugIn(g)
	p.until("!document.querySelector('.notice')")
	p.holds("delete localStorage['lessons:paper-soccer']")
	p.do(chromedp.Navigate(g.home + "?learn=paper-soccer"))
	p.await("#title", "2")
}

func TestAPageThatLoadedPastItsServiceWorkerStillPlaysOffline(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	g := s.behindUplink()
	p.visit(g)
	p.holds("window.former = true")
	call(p, cdppage.Reload, cdppage.ReloadParams{IgnoreCache: new(true)})
	s.until("the reloaded page is taken on", func() bool {
		taken, err := chromedp.Run(p.ctx, chromedp.Evaluate[bool]("!window.former && !!navigator.serviceWorker.controller"))
		return err == nil && taken // it fails while the page reloads
	})
	p.unplug(g)
	p.tap("Two on this device")
	p.await(".status", "to move")
}

func TestASilentNetworkIsAsGoodAsNone(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	g := s.behindUplink()
	p.visit(g)
	g.set(uplinkSilent)
	p.tap("Two on this device")
	p.touch(p.spot("0"))
	p.await(".status", "Player 2")
	p.do(chromedp.Reload())
	p.lines(1)
}

func TestANewReleaseReplacesThePageAndLeavesAnOpenMatchAlone(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	g, old := s.behindUplink(), "000000000000"
	g.disguise.Store(&old)
	p.install(g)
	p.unplug(g)
	p.prefer("dark", "reduce")
	p.tap("Two on this device")
	p.touch(p.spot("0"))
	p.await(".status", "Player 2")
	modules := g.count("rules.wasm")
	runs := func(tab page, stamp string) {
		tab.until("document.querySelector('script').src.includes('" + stamp + "')")
	}
	stale := p.anotherTab()
	stale.do(chromedp.Navigate(g.home))
	stale.await(".notice", "You are offline")
	runs(stale, old)

	g.disguise.Store(nil)
	stale.plugIn(g)
	s.until("the old page has made way", func() bool {
		src, err := chromedp.Run(stale.ctx, chromedp.Evaluate[string]("document.querySelector('script').src"))
		return err == nil && strings.Contains(src, g.stamp) // it fails while the page reloads
	})
	s.until("the new one is kept", func() bool {
		return slices.Contains(evaluate[[]string](stale, cached), g.home+"page/"+g.stamp+"/index.html") &&
			evaluate[bool](stale, "navigator.serviceWorker.ready.then(r => !r.installing && !r.waiting && r.active.state === 'activated')")
	})
	if g.count("rules.wasm") != modules {
		t.Error("the module has not changed, and was fetched again")
	}
	stale.unplug(g)
	call(p, cdppage.BringToFront, struct{}{})
	p.touch(p.spot("2"))
	p.lines(2)
	p.goHome()
	p.tap("Quoridor") // its board is a file of the old release that this page has not loaded yet
	p.tap("Play the AI")
	p.await(".status", "Your move")
	runs(p, old)
	p.do(chromedp.Reload())
	p.await(".status", "Your move")
	runs(p, g.stamp)
}

func TestSigningOutClearsTheBrowser(t *testing.T) {
	s, p := newTouchStage(t, sandbox.Options{}).start(), openBrowser(t)
	g := s.behindUplink()
	_, code, _ := strings.Cut(signInLink.FindString(s.run(s.home, s.games, "/sign-in").Content), "#")
	p.do(chromedp.Navigate(g.home + "#" + code))
	p.await("body > .sheet", "Sign in as Home")
	p.tap("Sign in")
	p.await("#toast", "Home")
	p.install(g)
	p.unplug(g)
	p.do(chromedp.Reload())
	p.await(".notice", "You are offline")
	p.plugIn(g)
	p.until("document.querySelector('[name=casual]')") // the Play sheet knows the user again
	p.tap("Play the AI")
	p.await(".status", "Your move")
	p.goHome()
	p.unplug(g)
	p.tap("Two on this device")
	p.resign()
	finished := p.matchID()
	p.tap("Rematch")
	p.await(".status", "to move")
	g.set(uplinkOpen)
	p.openMenu()
	p.tap("Your devices")
	p.tap("Sign out")
	p.await("body > dialog:last-of-type", "on this device only")
	p.touch(p.place("dialog .danger", ""))
	p.await(".hero", "")
	if m, err := s.load(finished); err != nil || !m.Players[0].IsPerson() {
		t.Errorf("the finished match is not the user's: %+v, %v", m, err)
	}
	if kept := evaluate[string](p, "JSON.stringify([localStorage, sessionStorage])"); strings.Contains(kept, "Home") ||
		strings.Contains(kept, "held:") || strings.Contains(kept, "copy:") || strings.Contains(kept, "pass:") {
		t.Error("the browser still holds", kept)
	}
}

func TestWhereStorageIsRefusedNothingIsKeptAndTheServerPlays(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	g := s.behindUplink()
	call(p, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{
		Source: "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})",
	})
	p.do(chromedp.Navigate(g.home))
	p.tap("Play the AI")
	p.touch(p.spot("0"))
	p.until("document.querySelectorAll('.lines line').length > 1")
	if p.openMenu(); strings.Contains(p.text("body > .sheet"), "offline") || g.count("sw.js")+g.count(".net") > 0 {
		t.Error("the page tries to keep itself")
	}
}
