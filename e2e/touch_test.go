package e2e

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
)

type point struct{ X, Y float64 }

// places returns the middles of the elements that a selector finds, which may have to hold a text.
func (p page) places(selector, text string) []point {
	return evaluate[[]point](p, fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.textContent.includes(%q))
		.map(e => e.getBoundingClientRect()).filter(r => r.width)
		.map(r => ({X: r.x + r.width / 2, Y: r.y + r.height / 2}))`, selector, text))
}

func (p page) place(selector, text string) (at point) {
	p.t.Helper()
	if !eventually(func() bool { return len(p.places(selector, text)) > 0 }) {
		p.shoot("failure")
		p.t.Fatalf("there is no %s with %q", selector, text)
	}
	return p.places(selector, text)[0]
}

// slide puts a finger down at the first point if it is not down yet, and moves it through the others.
func (p page) slide(kind input.DispatchTouchEventType, through ...point) {
	for _, at := range through {
		call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{{X: at.X, Y: at.Y}}})
		kind = "touchMove"
	}
}

func (p page) lift() {
	call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
}

// touch is a tap, or with more points a drag.
func (p page) touch(through ...point) {
	if p.slide("touchStart", through...); len(through) > 1 {
		time.Sleep(120 * time.Millisecond) // lifted in mid-move it would be a fling, which swallows the next tap
	}
	p.lift()
}

// reach finds the first button with a label, and opens the Play sheet if it is in there, or closes it if it is not.
const reach = `(label => {
	const sheet = document.querySelector('main .sheet'), inSheet = b => !!sheet?.contains(b);
	const found = [...document.querySelectorAll('button')].find(b => b.textContent.includes(label) && (b.offsetWidth || inSheet(b)));
	if (found && inSheet(found) && !sheet.open) document.querySelector('.play').click();
	if (found && !inSheet(found)) sheet?.close();
	found?.scrollIntoView({block: found.closest('.home.wide') ? 'center' : 'nearest'});
	return found;
})`

// tap waits for a button that can be used. On the match screen it looks under More too.
func (p page) tap(label string) {
	p.t.Helper()
	const usable, more = "button:not([aria-disabled=true])", ".toolbar > button:last-child"
	eventually(func() bool {
		// A screen that is drawn between the two looks has not been reached into: its sheet may hold the button that is meant.
		reached := p.holds(fmt.Sprintf("%s(%q)", reach, label))
		found := reached && len(p.places(usable, label)) > 0
		if !found && p.holds(fmt.Sprintf(`!document.querySelector('dialog[open]') &&
			document.querySelector('.match .options')?.textContent.includes(%q)`, label)) {
			p.touch(p.place(more, ""))
		}
		return found
	})
	within := ""
	if len(p.places("dialog[open] "+usable, label)) > 0 {
		within = "dialog[open] "
	}
	p.place(within+usable, label)
	p.holds(fmt.Sprintf(`[...document.querySelectorAll(%q)].find(b => b.offsetParent && b.textContent.includes(%q))
		?.scrollIntoView({block: 'nearest'})`, within+usable, label))
	p.touch(p.place(within+usable, label))
}

func (p page) spot(name string) point { return p.place(`.spot[data-name="`+name+`"]`, "") }

func (p page) until(condition string) {
	p.t.Helper()
	if !eventually(func() bool { return p.holds(condition) }) {
		p.shoot("failure")
		p.t.Fatal("this never held:", condition)
	}
}

func (p page) lines(n int) {
	p.until(fmt.Sprint("document.querySelectorAll('.lines line').length === ", n))
}

func (p page) prefer(scheme, motion string) {
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: motion},
	}})
}

// anyTouch makes some move, or a part of one, if the page offers any.
func (p page) anyTouch(kind string, random *rand.Rand) {
	spots := p.places(".spot", "")
	button := p.places(".controls .primary:not([aria-disabled=true])", map[string]string{"dice-soccer": "Roll", "bounce-out": "Lock"}[kind])
	switch {
	case kind == "bounce-out" && len(spots) > 0:
		for _, ball := range spots {
			p.touch(ball, point{ball.X + 70*random.Float64() - 35, ball.Y - 50})
		}
		fallthrough
	case kind == "dice-soccer" && len(spots) == 0:
		for _, at := range button {
			p.touch(at)
		}
	case kind == "dice-soccer" && p.holds("document.querySelector('.ring')"):
		p.touch(spots[0])
	case len(spots) > 0:
		p.touch(spots[random.IntN(len(spots))])
	}
}

var gameNames = map[string]string{
	"paper-soccer": "Paper soccer", "dice-soccer": "Dice Soccer", "quoridor": "Quoridor", "bounce-out": "Bounce Out",
}

// playToTheEnd touches at random until a button comes, and on the way takes a picture if one is named.
func (p page) playToTheEnd(kind, picture, last string) {
	p.t.Helper()
	random := fixture.Random(1)
	for shot, began := picture == "", time.Now(); len(p.places("button", last)) == 0; time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > 5*patience {
			p.shoot("failure")
			p.t.Fatal("it does not end")
		}
		if !shot && p.holds("document.querySelectorAll('.moves li').length > 3 && document.querySelector('.spot')") {
			shot = true
			p.shoot(picture)
		}
		p.anyTouch(kind, random)
	}
}

func TestEveryGameIsPlayedToItsEndByTouch(t *testing.T) {
	for kind, name := range gameNames {
		t.Run(kind, func(t *testing.T) {
			s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
			p.prefer("dark", "no-preference")
			p.do(chromedp.Navigate("http://" + s.app.API))
			p.tap(name)
			p.shoot("touch-home")
			p.tap("Play the AI")
			p.await(".status", "Your move")
			p.playToTheEnd(kind, "touch-"+kind, "Rematch")
			p.place(".party p", "")
			time.Sleep(500 * time.Millisecond)
			p.shoot("touch-" + kind + "-end")
			if !p.holds("document.querySelector('.spoken').textContent.length > 20 && !location.href.includes('pass')") {
				t.Error("the position is not put into words, or the address holds a pass")
			}
			p.tap("Rematch")
			p.await(".status", "Your move")
		})
	}
}

// seated opens Home's seat of a match that was begun in Discord.
func seated(t testing.TB, gameAndOptions string) (*scene, message, page) {
	s := newTouchStage(t, sandbox.Options{}).start()
	p := openBrowser(t)
	s.run(s.away, s.games, "/settings name:<img src=x onerror=a()>")
	board := s.begin(gameAndOptions)
	p.do(chromedp.Navigate(pageLink.FindString(s.linkFor(s.home, board).Content)))
	p.await(".status", "Your move")
	return s, board, p
}

func TestADraggedTurnItsReviewAndThePuzzle(t *testing.T) {
	s, board, p := seated(t, "paper-soccer")
	p.await(".players", "<img src=x onerror=a()>")
	p.touch(p.spot("0"))
	s.press(s.away, s.await(board, "Lines drawn: 1"), downRight)

	p.lines(2)
	p.until("!document.getAnimations().length") // the ball has come to rest
	centre, ball := p.spot("6"), p.place(".ball", "")
	p.slide("touchStart", ball, centre)
	p.lines(3)
	p.slide("touchMove", ball)
	p.lines(2)
	p.slide("touchMove", centre, point{centre.X, centre.Y + ball.X - centre.X})
	p.lines(4)
	s.until("the bounce is played", func() bool { return len(s.stored(board).Log) == 3 })
	p.lift()
	s.press(s.away, s.await(board, "Last turn: "+left+down), right)

	p.lines(5)
	p.do(chromedp.KeyEvent("d"))
	s.await(board, "Lines drawn: 6")
	p.tap("Resign")
	p.touch(p.place("dialog .danger", ""))
	s.await(board, "by resignation")
	p.tap("Review")
	p.place(".plot", "")
	p.touch(p.place(".stepper button", ""))
	p.do(chromedp.KeyEvent(kb.ArrowLeft))
	p.until("document.querySelectorAll('.lines line').length < 6 && !document.querySelector('.party')")
	p.do(chromedp.EmulateViewport(1200, 800, chromedp.EmulateTouch))
	p.shoot("touch-desktop")

	p.do(chromedp.EmulateViewport(360, 680, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.openMenu()
	p.holds("(s => (s.value = 'sl', s.dispatchEvent(new Event('change', {bubbles: true}))))(document.querySelector('[name=language]'))")
	p.await("#title", "Papirnati nogomet")
	p.tap("Papirnati nogomet")
	p.tap("Današnj")
	p.place(".spot", "")
	p.shoot("touch-puzzle")
}

func TestAFenceSaysWhyItCannotGoThere(t *testing.T) {
	s, board, p := seated(t, "quoridor")
	square, next := p.spot("e2"), p.spot("f1")
	gap := next.X - square.X
	between := point{square.X + gap/2, square.Y - 1.5*gap + 1.2*gap} // the fence floats above the finger
	p.touch(p.place(".chip", "━"), point{between.X, between.Y + 40}, between)
	s.press(s.away, s.await(board, "Last move: e3h"), down)

	p.await(".moves", "e8")
	p.touch(p.place(".chip", "┃"), point{between.X, between.Y + 40}, between)
	p.await(".status", "The fence e3v would cross another.")
	p.shoot("touch-fence")
	p.holds("document.querySelector('.stage > svg').focus()")
	p.do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight + kb.Enter))
	s.await(board, "Last move: g3v")
}

func TestABreakLosesAndDoublesNothing(t *testing.T) {
	s, board, p := seated(t, "paper-soccer")
	p.prefer("light", "reduce")
	s.alternate(board, up, downRight)
	p.lines(2)
	centre := p.spot("6")
	fixture.Must(t, s.stop())
	p.await("#offline", "Offline")
	p.touch(centre)
	p.touch(p.spot("4"))
	if p.lines(4); p.holds("document.getAnimations().length") {
		t.Error("something moves, though that is not wanted")
	}
	p.shoot("touch-offline")
	s.start().await(board, "Last turn: "+left+down)
	p.do(chromedp.Reload())
	if p.lines(4); len(s.stored(board).Log) != 4 || p.holds("offline.textContent || toast.textContent") {
		t.Errorf("the log is %v, or the page complains", s.stored(board).Log)
	}
}

// delayed passes connections on to an address, with half a round trip's delay each way.
func delayed(t testing.TB, address string, roundTrip time.Duration) string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	fixture.Must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	relay := func(to io.WriteCloser, from io.Reader) {
		defer func() { _ = to.Close() }()
		for data := make([]byte, 1<<20); ; {
			n, err := from.Read(data)
			time.Sleep(roundTrip / 2)
			if _, failed := to.Write(data[:n]); err != nil || failed != nil {
				return
			}
		}
	}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := new(net.Dialer).DialContext(t.Context(), "tcp", address); err == nil {
				go relay(near, far)
				go relay(far, near)
			}
		}
	}()
	return listener.Addr().String()
}

// BenchmarkOwnStep taps with 300 ms of latency, and looks for each step in the first frame after the touch.
func BenchmarkOwnStep(b *testing.B) {
	s, random := newStage(b, sandbox.Options{}).start(), fixture.Random(1)
	p := openBrowser(b)
	p.do(chromedp.Navigate("http://" + delayed(b, s.app.API, 300*time.Millisecond)))
	p.tap("Two on this device")
	p.holds(`window.steps = [], addEventListener('pointerdown', () => {
		const count = () => document.querySelectorAll('.lines line').length, before = count(), began = performance.now();
		requestAnimationFrame(() => steps.push({Shown: count() > before, Took: performance.now() - began}));
	}, true)`)
	for b.Loop() {
		p.place(".spot:has(.ring)", "")
		rings := p.places(".spot:has(.ring)", "")
		p.touch(rings[random.IntN(len(rings))])
	}
	shown, slowest := 0, 0.0
	steps := evaluate[[]struct {
		Shown bool
		Took  float64
	}](p, "new Promise(done => setTimeout(() => done(steps), 100))")
	for _, step := range steps {
		if slowest = max(slowest, step.Took); step.Shown {
			shown++
		}
	}
	b.ReportMetric(100*float64(shown)/float64(len(steps)), "%-in-the-next-frame")
	b.ReportMetric(slowest, "ms-slowest")
}

func TestAFriendJoinsByALink(t *testing.T) {
	s := newStage(t, sandbox.Options{}).start()
	host, friend := openBrowser(t), openBrowser(t)
	host.do(chromedp.Navigate("http://" + s.app.API))
	host.tap("Link for a friend")
	host.place(".invite input", "")
	host.shoot("touch-invite")
	link := evaluate[string](host, "document.querySelector('.invite input').value")
	friend.do(chromedp.Navigate(link))
	friend.await(".invitation", "Guest invites you to Paper soccer")
	friend.shoot("touch-invited")
	friend.tap("Join")
	host.touch(host.spot("1"))
	host.lines(1)
	if friend.await(".status", "Your move"); strings.Contains(link, "pass") {
		t.Error("the invitation holds a pass")
	}
	friend.do(chromedp.Navigate(link))
	friend.touch(friend.spot("4"))
	host.lines(2)
}

func TestAHintAnUndoAndASecondGoal(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	p.do(chromedp.Navigate("http://" + s.app.API))
	p.tap("Play the AI")
	p.touch(p.spot("0"))
	p.tap("Undo")
	p.lines(0)
	p.tap("Hint")
	p.await(".status", "I would play")
	p.shoot("touch-hint")

	p.tap("Paper soccer")
	p.place(".cards", "")
	p.holds("document.querySelector('[name=mode]').value = 'best-of-3'")
	p.tap("Two on this device")
	for n := range 6 {
		p.until(fmt.Sprint("document.querySelectorAll('.moves li').length === ", n))
		p.touch(p.spot("0"))
	}
	p.await(".party", "OWN GOAL!")
	p.touch(p.spot("4"))
	p.lines(1)
}
