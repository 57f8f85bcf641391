package e2e

import (
	"os"

	cdppage "github.com/chromedp/cdproto/page"

	"kickabout/e2e/fixture"
)

// axeVariable names axe-core's script, which then checks each screen of the touch board that a test shoots.
const axeVariable = "KICKABOUT_TEST_AXE"

// loadAxe gives every window to come a way to start axe-core, past its content policy.
// It cannot start at once, since a frame's window may still hold a blank document.
func (p page) loadAxe() {
	path := os.Getenv(axeVariable)
	if path == "" {
		return
	}
	source, err := os.ReadFile(path)
	fixture.Must(p.t, err)
	script := "function startAxe() {" + string(source) + "\nreturn window.axe }"
	call(p, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// violations checks the touch board, in the Activity's frame or on its own, against WCAG 2.2 AA. It passes over the sandbox's chat.
// Colours are measured once nothing is fading any more.
const violations = `(async () => {
	const view = frames[0] ?? window, { document } = view;
	if (view.scroller) return [];
	const axe = view.axe ?? view.startAxe();
	const passing = document.getAnimations().filter(a => a.effect.getComputedTiming().endTime < Infinity);
	await Promise.allSettled(passing.map(a => a.finished));
	const runOnly = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
	const found = await axe.run(document, { runOnly, preload: false, iframes: false, resultTypes: ['violations'] });
	return found.violations.flatMap(v => v.nodes.map(node => v.id + ' at ' + node.target + ': ' + node.failureSummary));
})()`

// audit reports what axe-core finds on a screen, in both colour schemes.
func (p page) audit(name string) {
	p.t.Helper()
	if os.Getenv(axeVariable) == "" || name == "failure" {
		return
	}
	schemes, motion := []string{"dark", "light"}, "no-preference"
	if p.holds("matchMedia('(prefers-color-scheme: dark)').matches") {
		schemes = []string{"light", "dark"} // the page's own comes last, and so stays
	}
	if p.holds("matchMedia('(prefers-reduced-motion: reduce)').matches") {
		motion = "reduce"
	}
	for _, scheme := range schemes {
		p.prefer(scheme, motion)
		for _, violation := range evaluate[[]string](p, violations) {
			p.t.Errorf("%s, %s: %s", name, scheme, violation)
		}
	}
}
