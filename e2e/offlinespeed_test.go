package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"kickabout/bot/sandbox"
)

// levelsTurns has normal play both sides in the page's worker, for a number of turns. It returns each turn's milliseconds,
// from the page's request to the worker's answer, with all the steps of a turn together.
const levelsTurns = `(async (game, count) => {
	const { exclusively } = await import(new URL('offline/engine.js', document.querySelector('script').src));
	const ask = call => exclusively(caller => caller(call)), took = [];
	while (took.length < count) {
		const match = JSON.parse((await ask({request: {do: 'create'}, wish: {game, against: 'ai', level: 'normal'}})).saved);
		match.players[0] = match.players[1];
		let saved = JSON.stringify(match), turn = 0, sum = 0;
		for (let status = 'running'; status === 'running' && took.length < count;) {
			const began = performance.now(), result = await ask({request: {do: 'think'}, saved, seen: 1e6});
			sum += performance.now() - began;
			[saved, status] = [result.saved, result.message.state.status];
			if (turn === (turn = result.message.state.turn) && game !== 'bounce-out') continue;
			took.push(sum);
			sum = 0;
		}
	}
	return took;
})(%q, %d)`

// BenchmarkOfflineTurn times the level normal with the browser's CPU slowed 4 times. Chromium's own throttle leaves workers
// alone, so each time is multiplied instead. The first turn of each game is among them, with the reading of its weights.
func BenchmarkOfflineTurn(b *testing.B) {
	const slowed = 4
	s, p := newStage(b, sandbox.Options{}).start(), openBrowser(b)
	g := s.behindUplink()
	p.install(g)
	p.unplug(g)
	for kind := range gameNames {
		b.Run(kind, func(b *testing.B) {
			took := evaluate[[]float64](p, fmt.Sprintf(levelsTurns, kind, 500))
			slices.Sort(took)
			b.ReportMetric(slowed*took[len(took)/2], "ms-median")
			b.ReportMetric(slowed*took[len(took)*99/100], "ms-p99")
			b.ReportMetric(slowed*took[len(took)-1], "ms-slowest")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// BenchmarkOfflineThread plays hard by touch and counts the tasks of over 50 ms on the page's thread, also with that slowed 4 times.
func BenchmarkOfflineThread(b *testing.B) {
	s, p := newStage(b, sandbox.Options{}).start(), openBrowser(b)
	g := s.behindUplink()
	p.install(g)
	p.unplug(g)
	for _, run := range []struct {
		kind   string
		slowed float64
	}{{"paper-soccer", 1}, {"quoridor", 1}, {"paper-soccer", 4}, {"quoridor", 4}} {
		kind := run.kind
		b.Run(fmt.Sprintf("%s/slowed-%v", kind, run.slowed), func(b *testing.B) {
			p.holds(fmt.Sprintf("localStorage['level:%s'] = 'hard'", kind))
			p.do(chromedp.Reload())
			p.tap(gameNames[kind])
			p.tap("Play the AI")
			p.await(".status", "Your move")
			call(p, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: run.slowed})
			p.holds(`window.tasks = [], new PerformanceObserver(list => tasks.push(...list.getEntries().map(task => task.duration)))
				.observe({type: 'longtask'})`)
			p.playToTheEnd(kind, "", "Rematch")
			tasks := evaluate[[]float64](p, "tasks")
			b.ReportMetric(float64(len(tasks)), "tasks-over-50ms")
			b.ReportMetric(slices.Max(append(tasks, 0)), "ms-longest")
			b.ReportMetric(0, "ns/op")
			call(p, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 1})
			p.goHome()
		})
	}
}
