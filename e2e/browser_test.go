package e2e

import (
	"bufio"
	"context"
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
)

var shots = flag.String("shots", "", "a folder for the browser test's screenshots")

// page is a browser on a small phone.
type page struct {
	t   testing.TB
	ctx context.Context
}

func openBrowser(t testing.TB, more ...chromedp.ExecAllocatorOption) page {
	browser := os.Getenv("KICKABOUT_TEST_BROWSER")
	if browser == "" {
		t.Skip("KICKABOUT_TEST_BROWSER is not set; .ci/run installs Chromium")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.Flag("no-sandbox", os.Getuid() == 0))
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, append(options, more...)...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	p := page{t, ctx}
	p.do(chromedp.EmulateViewport(360, 680, chromedp.EmulateMobile, chromedp.EmulateTouch))
	// Whatever goes wrong in a page is kept for the test's end.
	call(p, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: `
		for (const kind of ['error', 'unhandledrejection', 'securitypolicyviolation']) {
			addEventListener(kind, e => { sessionStorage.mishaps = kind + ': ' + (e.message ?? e.reason?.stack ?? e.violatedDirective) })
		}`})
	p.loadAxe()
	t.Cleanup(func() {
		if mishap, _ := chromedp.Run(ctx, chromedp.Evaluate[string]("sessionStorage.mishaps ?? ''")); mishap != "" {
			t.Error("in the page:", mishap)
		}
	})
	return p
}

func call[P, R any](p page, command cdp.Command[P, R], parameters P) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, command, parameters)
	fixture.Must(p.t, err)
}

func evaluate[T any](p page, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	fixture.Must(p.t, err)
	return value
}

func openSandbox(t *testing.T) page {
	p, settings := openBrowser(t), []string{"DISCORD_TOKEN=", "KICKABOUT_BENCH_UNGUARDED=true"}
	process := newStage(t, sandbox.Options{}).prepare(settings, "sandbox", "--port=0", "--api-port=0")
	process.Cancel = func() error { return process.Process.Signal(syscall.SIGTERM) }
	out, err := process.StdoutPipe()
	fixture.Must(t, err)
	fixture.Must(t, process.Start())
	t.Cleanup(func() { _ = process.Wait() })
	lines := bufio.NewScanner(out)
	for lines.Scan() && !strings.Contains(lines.Text(), "Play:") {
	}

	p.do(chromedp.Navigate(strings.Fields(lines.Text())[1]))
	p.await("#channels", "games")
	return p
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	fixture.Must(p.t, chromedp.Do(p.ctx, steps...))
}

// holds evaluates a JavaScript condition.
func (p page) holds(condition string) bool {
	p.t.Helper()
	return evaluate[bool](p, "!!("+condition+")")
}

func (p page) await(selector, text string) {
	p.t.Helper()
	if !eventually(func() bool {
		return p.holds("document.querySelector('" + selector + "')?.innerText.includes('" + text + "')")
	}) {
		p.shoot("failure")
		p.t.Fatalf("%s never held %q", selector, text)
	}
}

const lastMessage = "article:last-child"

func (p page) press(label string) {
	p.t.Helper()
	p.do(chromedp.Click(chromedp.Search(`(//button[not(@disabled)][contains(., "` + label + `")])[last()]`)))
}

// choose presses a tab, and waits until the page has followed.
func (p page) choose(nav, label string) {
	p.do(chromedp.Click(chromedp.Search(`//nav/button[contains(., "` + label + `")]`)))
	p.await(nav+" [aria-pressed=true]", label)
}

func (p page) send(line, answer string) {
	p.t.Helper()
	p.do(chromedp.SendKeys(chromedp.CSS("#line"), line+"\r"))
	p.await(lastMessage, answer)
}

// shoot checks that the pictures have loaded, that nothing sticks out sideways, and that the screen is accessible.
func (p page) shoot(name string) {
	p.t.Helper()
	if !p.holds(`[...document.images].every(i => i.naturalWidth && (i.alt || i.closest('button'))) &&
		(window.scroller ?? document.documentElement).scrollWidth <= innerWidth`) {
		p.t.Errorf("%s: a picture is broken, or the page is too wide", name)
	}
	if *shots != "" {
		picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		fixture.Must(p.t, err)
		fixture.Must(p.t, os.WriteFile(filepath.Join(*shots, name+".png"), picture, 0o644))
	}
	p.audit(name)
}

// mash plays the latest match to its end: green buttons if there are any, or else any blue one.
const mash = `(() => {
	const last = [...document.querySelectorAll('article')].findLast(a => !a.innerText.includes('board has changed'));
	if (/wins|draw/.test(document.querySelector('article').innerText)) return true;
	const usable = style => [...last.querySelectorAll('button:enabled' + style)]
			.filter(b => !/Learn|Rules|More|Undo|Hint|Fence|Touch|Dismiss|Take back|🎞|🗑/.test(b.innerText));
	const buttons = [usable('.style-3'), usable('.style-1'), usable('')].find(some => some.length) ?? [];
	if (Date.now() - (last.pressed ?? 0) < 1000) return false;
	last.pressed = Date.now();
	buttons[Math.floor(Math.random() * buttons.length)]?.click();
})()`

func TestTwoPeopleOnThePage(t *testing.T) {
	p := openSandbox(t)
	p.shoot("welcome")
	p.send("/play paper-soccer opponent:@Away", "challenges you")
	p.choose("#users", "Away")
	p.shoot("challenge")
	p.press("Accept")
	for i, arrow := range []string{up, upRight, up, upLeft, up, up} {
		name := []string{"Home", "Away"}[i%2]
		p.await(lastMessage, name+" to move")
		p.choose("#users", name)
		p.press(arrow)
	}
	p.await(lastMessage, "Home wins: own goal")
	p.shoot("end-card")
	for _, c := range [][2]string{
		{"/settings name:<img src=x>", "<img src=x>"}, {"/stats", "1338"}, {"/puzzle", "Today’s puzzle"},
		{"/help", "bounce"}, {"/leaderboard", "1662"},
	} {
		p.send(c[0], c[1])
		p.shoot(strings.Fields(c[0])[0][1:])
	}
}

func TestHouseRulesOnThePage(t *testing.T) {
	p := openSandbox(t)
	p.send("/admin champion:@Champion", "hidden from me")
	p.shoot("role-question")
	p.press("Make a champion")
	p.await(lastMessage, "gets @Kickabout champion")
	p.send("/admin results:#cup", "Results go to #cup")
	p.shoot("house-rules")
	p.send("/play paper-soccer opponent:@Away", "challenges you")
	p.choose("#users", "Away")
	p.press("Accept")
	p.await(lastMessage, "Home to move")
	p.press("More")
	p.press("Resign")
	p.await(lastMessage, "Resign as")
	p.press("Resign")
	p.choose("#channels", "cup")
	p.await(lastMessage, "Home wins")
	p.shoot("results")
}

func TestTroubleOnThePage(t *testing.T) {
	p := openSandbox(t)
	p.send("/tournament", "0 players")
	for i, name := range []string{"Fan", "Coach", "Home"} {
		p.choose("#users", name)
		p.press("Sign up")
		p.await(lastMessage, strconv.Itoa(i+1)+" player")
	}
	p.shoot("tournament")
	p.choose("#channels", "friends")
	p.send("/play paper-soccer opponent:@Away", "challenges you")
	p.choose("#users", "Away")
	p.press("Accept")
	p.await(lastMessage, "no reminders")
	p.do(chromedp.Reload())
	p.await("#users [aria-pressed=true]", "Away")
	p.await("#channels [aria-pressed=true]", "friends")
	p.await(lastMessage, "Home to move")
	p.shoot("group")
	if !p.holds("[...document.querySelectorAll('button')].every(b => !b.offsetWidth || Math.min(b.offsetWidth, b.offsetHeight) >= 44)") {
		t.Error("a button is too small for a thumb")
	}

	p.choose("#channels", "pub")
	p.send("/play quoridor level:easy", "Away to move")
	p.press("🗑️")
	p.do(chromedp.Click(chromedp.CSS("#open-mishaps")))
	p.press("Restart only the bot")
	p.await("#traffic", "Logins today: 2")
	p.await("#restart", "Restart only")
	p.shoot("trouble")
	p.do(chromedp.SendKeys(chromedp.CSS("#line"), "/move e2\r"))
	p.await(lastMessage, "Last move")
	p.do(chromedp.Click(chromedp.Search(`//label[contains(., "Attach Files")]`)))
	p.send("/play quoridor", "Ask an admin for: Attach Files")
}

func TestEveryGameAgainstTheAIOnThePage(t *testing.T) {
	for kind, options := range map[string]string{
		"paper-soccer": "", "dice-soccer": " auto-roll:true fast-ai:true", "quoridor": "", "bounce-out": "",
	} {
		t.Run(kind, func(t *testing.T) {
			p := openSandbox(t)
			p.choose("#channels", "Kickabout")
			p.send("/play "+kind+" level:normal"+options, "Home")
			for presses := 0; !p.holds(mash); presses++ {
				if time.Sleep(30 * time.Millisecond); presses == 12 {
					p.shoot(kind)
				}
			}
			p.shoot(kind + "-end")
		})
	}
}
