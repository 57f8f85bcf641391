package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"kickabout/api"
	"kickabout/app/games"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/kit/throttle"
)

func TestTheAPIAnalysesAPositionAndStoresNothing(t *testing.T) {
	s := newStage(t, sandbox.Options{})
	s.options.Limits = api.DefaultLimits
	s.options.Limits.Analyses = throttle.PerPerson(1000, 1)
	p := s.start().program()
	var answer struct {
		Best []struct {
			Line    [][]string
			WinsIn  int `json:"wins_in"`
			LosesIn int `json:"loses_in"`
		}
	}
	goalInOne := p.call(200, "POST /analysis", "", `{"game": "paper-soccer", "turns": ["0", "0", "0", "1"], "depth": 1}`)
	fixture.Must(t, json.Unmarshal(goalInOne.body, &answer))
	if len(answer.Best) != 3 || !slices.Equal(goalInOne.ToMove, []int{0}) {
		t.Errorf("%s", goalInOne.body)
	}
	threat := p.call(200, "POST /analysis", "", `{"game": "paper-soccer", "turns": ["4", "4", "4", "4", "4"], "depth": 2}`)
	if fixture.Must(t, json.Unmarshal(threat.body, &answer)); answer.Best[2].WinsIn != 1 {
		t.Errorf("%s", threat.body)
	}
	clean := p.call(200, "POST /analysis", "", `{"game": "quoridor", "turns": ["e2", "e8", "d5h"], "depth": 1}`)
	typed := p.call(200, "POST /analysis", "", `{"game": " Quoridor", "turns": ["E2", " e 8", "hD5 "], "depth": 1}`)
	over := p.call(200, "POST /analysis", "", `{"game": "paper-soccer", "turns": ["0", "0", "0", "0", "0", "0"]}`)
	if string(clean.body) != string(typed.body) || !strings.Contains(string(over.body), `"best":[]`) {
		t.Errorf("%s and %s; after the end %s", clean.body, typed.body, over.body)
	}
	for code, body := range map[string]string{
		"no-analysis": `{"game": "dice-soccer"}`, "pawn-cannot": `{"game": "quoridor", "turns": ["e2", "e5"]}`,
		"open-turn": `{"game": "paper-soccer", "turns": ["0", "3", "6", "0"]}`,
		"long-line": `{"game": "quoridor", "turns": [` + strings.Repeat(`"e2",`, tutor.MostAnalysed) + `"e2"]}`,
	} {
		p.refused(422, code, "POST /analysis", "", body)
	}
	if s.countRows("matches")+s.countRows("notes")+s.countRows("sign_ins") > 0 {
		t.Error("an analysis has stored something")
	}
}

func TestARunningMatchOffersNoWayIntoTheAnalysis(t *testing.T) {
	s, board, p := seated(t, "paper-soccer")
	p.touch(p.spot("0"))
	board = s.press(s.away, s.await(board, "Lines drawn: 1"), upRight)
	p.lines(2)
	if p.holds("document.querySelector('[value=analyse]')") || strings.Contains(read(s.aside(s.home, board, "More")), "nalys") {
		t.Error("a running match can be analysed")
	}
	s.resign(s.away, board)
	p.tap("Analyse")
	p.await(".turns [aria-current=true]", "2")
	p.lines(2)
}

func (p page) awaitAddress(want string) {
	p.t.Helper()
	p.until(fmt.Sprintf("location.hash === %q", "#"+want))
}

func TestTheAnalysisBoardBranchesAndIsSharedAsALink(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	p.prefer("dark", "reduce")
	p.do(chromedp.Navigate("http://" + s.app.API))
	p.tap("Analysis board · Paper soccer")
	p.until("document.querySelectorAll('.best button').length === 3")
	p.shoot("analysis-kick-off")
	for i, step := range []string{"0", "3", "6", "1"} { // the third turn bounces
		p.touch(p.spot(step))
		p.lines(i + 1)
	}
	p.awaitAddress("analysis=paper-soccer&turns=0.3.61&at=3")
	p.tap("Back")
	p.lines(2)
	p.do(chromedp.KeyEvent(kb.ArrowLeft))
	p.lines(1)
	for i := range 4 {
		p.touch(p.spot("0"))
		p.lines(i + 2)
	}
	p.place(".best button", "%")
	p.until("document.querySelector('.best').ariaBusy === 'false'")
	const branched = "analysis=paper-soccer&turns=0.3.61.-2.0.0.0.0&at=7"
	p.awaitAddress(branched)
	p.fitsEverywhere("analysis")
	p.tap("Leave branch")
	p.tap("Next")
	p.await(".turns [aria-current=true]", "↘")

	p.tap("More")
	p.place("dialog input", "")
	p.shoot("analysis-more")
	friend := openBrowser(t)
	friend.do(chromedp.Navigate(evaluate[string](p, "document.querySelector('dialog input').value")))
	friend.lines(2)
	friend.touch(friend.place(".turns .side", "2"))
	friend.await(".turns .side[aria-current=true]", "2")
	friend.touch(friend.place(".best button", ""))
	friend.await(".turns [aria-current=true]", "3")
	if s.countRows("matches")+s.countRows("notes")+s.countRows("sign_ins") > 0 {
		t.Error("the analysis board has stored something")
	}
}

func TestQuoridorOnTheAnalysisBoard(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	p.prefer("dark", "reduce")
	p.do(chromedp.Navigate("http://" + s.app.API + "/#analysis=quoridor&turns=E2,%20e8&side=1"))
	p.await(".turns [aria-current=true]", "e8")
	p.touchTurn([]game.Move{"c6h"})
	p.await(".turns [aria-current=true]", "c6h")
	p.touchTurn([]game.Move{"f8"})
	p.awaitAddress("analysis=quoridor&turns=e2.e8.c6h.f8&at=4&side=1")
	p.fitsEverywhere("analysis-quoridor")
	p.tap("More")
	p.tap("Turn the board round")
	p.awaitAddress("analysis=quoridor&turns=e2.e8.c6h.f8&at=4")
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate("http://"+s.app.API+"/#analysis=quoridor&turns=e2.<b>"))
	p.await(".dead-end", "Turn 2, “<b>”")
}

func TestTheCoachWorksOffline(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	g := s.behindUplink()
	p.install(g)
	p.unplug(g)
	p.prefer("dark", "reduce")
	p.do(chromedp.Navigate(g.home))
	p.tap("Paper soccer")
	p.tap("Two on this device")
	for i := range 6 {
		p.touch(p.spot("0"))
		p.lines(i + 1)
	}
	p.tap("Review")
	p.await(".players", "Accuracy")
	p.tap("Show why")
	p.await(".status", "turn 1 of")
	match := evaluate[string](p, "location.href")
	p.tap("Learn from your mistakes")
	p.await(".status", "Find a better turn")
	p.tap("Show solution")
	p.tap("Analyse")
	p.until("document.querySelectorAll('.best button').length === 3 && document.querySelector('.best').ariaBusy === 'false'")
	p.do(chromedp.Navigate(match))
	p.tap("Analyse")
	p.await(".status", "own goal")
	p.tap("Back")
	p.lines(5)
	p.place(".best button", "%")
}

// BenchmarkAnalysisFirstLine times the page, from the key that steps to a new position until its three best turns are painted.
func BenchmarkAnalysisFirstLine(b *testing.B) {
	s, p := newStage(b, sandbox.Options{}).start(), openBrowser(b)
	for _, kind := range puzzleKinds {
		rules, err := games.All().Library().Find(kind)
		fixture.Must(b, err)
		m := fixture.Advance(b, fixture.Start(b, rules, 2, nil), game.Easy, 1, 60)
		m.Status = game.Finished
		address := tutor.AddressOf(m, 0)
		address.At = 0
		p.do(chromedp.Navigate("about:blank"), chromedp.Navigate("http://"+s.app.API+"/#"+address.String()))
		p.place(".best button", "")
		p.do(chromedp.KeyEvent("m")) // the first key of all starts the page's sound, which takes a while
		var took []float64
		for range len(address.Line) - 1 {
			took = append(took, evaluate[float64](p, `new Promise(done => setTimeout(() => {
				const began = performance.now(), painted = () => requestAnimationFrame(() => done(performance.now() - began));
				const watcher = new MutationObserver(() => (watcher.disconnect(), painted()));
				watcher.observe(document.querySelector('.turns'), {childList: true});
				dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight'}));
			}, 400))`))
		}
		slices.Sort(took)
		b.ReportMetric(took[len(took)/2], string(kind)+"-median-ms")
		b.ReportMetric(took[len(took)-1], string(kind)+"-slowest-ms")
	}
}
