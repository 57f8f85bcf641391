package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/serviceworker"
	"github.com/chromedp/chromedp"

	"kickabout/e2e/fixture"
)

// stubPushManager keeps the browser from its real push service. It hands out what a test has put into localStorage.offered,
// and counts the questions for permission.
const stubPushManager = `if (self.PushManager) {
	const held = async () => {
		const { key, ...json } = JSON.parse(localStorage.held ?? '{}');
		const unsubscribe = async () => delete localStorage.held;
		return key ? { options: { applicationServerKey: Uint8Array.from(key).buffer }, toJSON: () => json, unsubscribe } : null;
	};
	PushManager.prototype.getSubscription = held;
	PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
		const { key, ...json } = JSON.parse(localStorage.offered);
		if (key !== applicationServerKey.toBase64({ alphabet: 'base64url', omitPadding: true })) throw new Error('another key');
		localStorage.held = JSON.stringify({ ...json, key: [...applicationServerKey] });
		return held();
	};
	const ask = Notification.requestPermission;
	Notification.requestPermission = () => (localStorage.asked = Number(localStorage.asked ?? 0) + 1, ask.call(Notification));
}`

const (
	pushSwitch   = `[...document.querySelectorAll('dialog[open] label')].find(l => l.innerText.includes('Notify me'))?.control`
	shownNotices = `navigator.serviceWorker.ready.then(r => r.getNotifications())
		.then(all => all.map(n => [n.tag, n.title, n.body].join()))`
)

// pushPage is a browser on a site that is served under a sub-path.
type pushPage struct {
	page
	s            pushScene
	origin, home string
}

func openPushPage(t *testing.T, script string) pushPage {
	s := newPushScene(t, fixture.SQLite(t))
	proxy := httptest.NewServer(http.StripPrefix("/games", httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.app.API})))
	t.Cleanup(proxy.Close)
	p := pushPage{openBrowser(t), s, proxy.URL, proxy.URL + "/games/"}
	return p.begin(script)
}

func (p pushPage) begin(script string) pushPage {
	call(p.page, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: stubPushManager + script})
	p.visit("")
	return p
}

func (p pushPage) secondTab() pushPage {
	ctx, stop := chromedp.NewContext(p.ctx)
	p.t.Cleanup(stop)
	p.ctx = ctx
	p.do(chromedp.EmulateViewport(360, 680, chromedp.EmulateMobile, chromedp.EmulateTouch))
	return p.begin("")
}

func (p pushPage) visit(query string) {
	p.do(chromedp.Navigate(p.home + query))
	p.until("document.querySelector('#menu').ariaLabel && document.querySelector('main > *')")
}

func (p pushPage) permit(setting browser.PermissionSetting) {
	permission := browser.SetPermissionParams{Permission: &browser.PermissionDescriptor{Name: "notifications"}, Setting: setting}
	_, err := chromedp.CallBrowser(p.ctx, browser.SetPermission, permission)
	fixture.Must(p.t, err)
	p.until(fmt.Sprintf("Notification.permission === %q", setting))
}

// offer sets what the browser's next subscription will be.
func (p pushPage) offer() *fixture.Subscriber {
	subscriber := p.s.newSubscriber()
	offered, err := json.Marshal(struct {
		browserSubscription
		Key string `json:"key"`
	}{asInBrowser(subscriber), p.s.ask("push", pushRequest{}, "").Key})
	fixture.Must(p.t, err)
	p.holds(fmt.Sprintf("localStorage.offered = %q", offered))
	return subscriber
}

func (p pushPage) device() device {
	return device{p.s.scene, evaluate[string](p.page, "localStorage.solver")}
}

// settled waits until the switch is at rest, and checks it, the browser and the server.
func (p pushPage) settled(on bool) {
	p.t.Helper()
	p.until(fmt.Sprintf("%s?.checked === %v && !document.querySelector('dialog [aria-busy]')", pushSwitch, on))
	if p.holds("localStorage.held") != on || p.s.ask("push", pushRequest{Browser: p.device().key}, "").On != on {
		p.t.Fatal("the browser or the server disagrees with the switch, which is", on)
	}
}

func (p pushPage) flip() { p.touch(p.place("dialog[open] label", "Notify me")) }

func (p pushPage) turnOn() *fixture.Subscriber {
	p.permit("granted")
	subscriber := p.offer()
	p.openMenu()
	p.settled(false)
	p.flip()
	p.settled(true)
	return subscriber
}

// deliver hands a message to the service worker, as its push service would.
func (p pushPage) deliver(m fixture.Pushed) {
	updates := chromedp.Events(p.ctx, serviceworker.WorkerRegistrationUpdated)
	call(p.page, serviceworker.Enable, cdp.Empty{})
	for update, err := range updates {
		if fixture.Must(p.t, err); len(update.Registrations) > 0 {
			id := update.Registrations[0].RegistrationID
			call(p.page, serviceworker.DeliverPushMessage, serviceworker.DeliverPushMessageParams{
				Origin: p.origin, RegistrationID: id, Data: m.Payload,
			})
			return
		}
	}
}

func (p pushPage) shows(notices ...string) {
	p.t.Helper()
	var got []string
	if !eventually(func() bool {
		got = evaluate[[]string](p.page, shownNotices)
		return fmt.Sprint(got) == fmt.Sprint(notices)
	}) {
		p.t.Fatalf("want %q, got %q", notices, got)
	}
}

func TestAPushIsAskedForShownAndTakenDownOnThePage(t *testing.T) {
	p := openPushPage(t, "")
	s, phone := p.s, p.turnOn()
	p.shoot("menu-push-on")
	host, friend := p.device(), device{s.scene, "friend"}
	match := meet(host, friend)
	s.after(pushDelay)
	p.deliver(s.told(phone, "Your move")[0])
	p.shows(match + ",Your move,Quoridor · South")

	p.visit("?match=" + match)
	p.shows()
	host.play(match, "e2")
	friend.play(match, "e8")
	s.until("the page says that it is in sight", func() bool { return s.countRows("pushes") == 0 })

	p.holds("Object.defineProperty(document, 'hidden', { value: true })")
	host.play(match, "e3")
	p.until("!document.querySelector('.spot')")
	friend.play(match, "e7")
	p.until("document.querySelector('.spot')")
	s.after(pushDelay)
	s.told(phone, "Your move")

	other := p.secondTab()
	other.openMenu()
	other.settled(true)
	other.flip()
	other.settled(false)
	call(p.page, cdppage.BringToFront, cdp.Empty{})
	p.visit("")
	p.openMenu()
	p.settled(false)
	if !p.holds("localStorage.asked === '1'") {
		t.Error("permission was asked for without a tap")
	}
}

func TestThePushSwitchFollowsTheBrowserOnThePage(t *testing.T) {
	p := openPushPage(t, "")
	s, first := p.s, p.turnOn()
	stored := func(condition string) {
		t.Helper()
		s.until(condition, func() bool { return s.countRows("subscriptions WHERE "+condition) == 1 })
	}
	p.holds(fmt.Sprintf("(box => (box.click(), box.click()))(%s)", pushSwitch)) // a double tap
	p.settled(true)

	// The browser has lost its subscription, and the push service has said so.
	fixture.Must(t, s.app.Store.DropEndpoint(t.Context(), first.Endpoint))
	second := p.offer()
	p.holds("delete localStorage.held, localStorage.language = 'sl'")
	p.visit("")
	stored("language = 'sl' AND endpoint = '" + second.Endpoint + "'")

	third := p.offer()
	p.holds("localStorage.held = JSON.stringify({ ...JSON.parse(localStorage.held), key: [4] }), localStorage.language = 'en'")
	p.visit("")
	stored("language = 'en' AND endpoint = '" + third.Endpoint + "'")

	laptop := p.device().carryTo(device{s.scene, "laptop"})
	laptop.post("erase", nil, "")
	p.visit("")
	p.until("!localStorage.held")
	if s.countRows("sign_ins") > 0 {
		t.Error("the page has subscribed again for someone who is erased")
	}

	p.turnOn()
	p.permit("denied")
	p.visit("")
	p.openMenu()
	p.settled(false)
	p.await("dialog[open]", "Notifications are blocked")
	p.flip()
	p.settled(false)
	p.shoot("menu-push-blocked")

	p.permit("granted")
	p.holds("delete localStorage.offered")
	p.flip()
	p.await("dialog[open] .trouble", "could not turn notifications on")
	p.settled(false)
}

func TestAnIPhoneIsToldToInstallForPushesOnThePage(t *testing.T) {
	p := openPushPage(t, "delete self.PushManager; navigator.standalone = false")
	p.openMenu()
	p.await("dialog[open]", "add this page to your Home Screen")
	if p.shoot("menu-push-iphone"); p.holds(pushSwitch) {
		t.Error("there is a switch")
	}
}
