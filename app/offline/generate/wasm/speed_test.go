package wasm_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"

	"kickabout/app/offline/generate/wasm"
	"kickabout/e2e/fixture"
)

// BenchmarkAgainstNative runs each engine's own benchmark natively and in Chromium by turns, and reports the best rate of each.
// Both do the same work. Give it -benchtime 3x.
func BenchmarkAgainstNative(b *testing.B) {
	browser := openBrowser(b)
	for _, engine := range []struct{ name, pkg, benchmark, length, count string }{
		{"paper-soccer/evaluate", "kickabout/game/papersoccer/network", "Evaluate", "20000x", "10"},
		{"paper-soccer/search", "kickabout/game/papersoccer/engine", "Search", "1x", "1"},
		{"quoridor/evaluate", "kickabout/game/quoridor/internal/engine", "Evaluate", "2000x", "10"},
		{"quoridor/search", "kickabout/game/quoridor/internal/engine", "Search", "10x", "2"},
	} {
		b.Run(engine.name, func(b *testing.B) {
			args := []string{
				"-test.run=^$", "-test.bench=" + engine.benchmark, "-test.benchtime=" + engine.length, "-test.count=" + engine.count,
			}
			natively, inChromium := nativeTests(b, engine.pkg), browserTests(browser, b, engine.pkg)
			var native, chromium float64
			for b.Loop() {
				native, chromium = max(native, bestRate(b, natively(args))), max(chromium, bestRate(b, inChromium(args)))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(native, "native/s")
			b.ReportMetric(chromium, "chromium/s")
			b.ReportMetric(chromium/native, "of-native")
		})
	}
}

// tests runs a package's test binary, and returns what it printed.
type tests func(args []string) string

func nativeTests(b *testing.B, pkg string) tests {
	run := func(program string, args ...string) string {
		printed, err := exec.Command(program, args...).CombinedOutput()
		if err != nil {
			b.Fatalf("%v\n%s", err, printed)
		}
		return string(printed)
	}
	binary := filepath.Join(b.TempDir(), "native.test")
	run("go", "test", "-c", "-o", binary, pkg)
	return func(args []string) string { return run(binary, args...) }
}

func browserTests(browser context.Context, b *testing.B, pkg string) tests {
	module, err := wasm.Builder{}.Tests(pkg)
	fixture.Must(b, err)
	script, err := os.ReadFile("testdata/run.js")
	fixture.Must(b, err)
	folder := b.TempDir()
	fixture.Must(b, os.WriteFile(filepath.Join(folder, "tests.wasm"), module, 0o600))
	server := httptest.NewServer(http.FileServer(http.Dir(folder)))
	b.Cleanup(server.Close)
	fixture.Must(b, chromedp.Do(browser, chromedp.Navigate(server.URL)))
	return func(args []string) string {
		list, err := json.Marshal(slices.Insert(args, 0, "tests"))
		fixture.Must(b, err)
		call := fmt.Sprintf("(%s)('tests.wasm', %s)", script, list)
		printed, err := chromedp.Run(browser, chromedp.Evaluate[string](call, chromedp.EvalAwaitPromise))
		fixture.Must(b, err)
		return printed
	}
}

func openBrowser(b *testing.B) context.Context {
	path := os.Getenv("KICKABOUT_TEST_BROWSER")
	if path == "" {
		b.Skip("KICKABOUT_TEST_BROWSER is not set")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.Flag("no-sandbox", os.Getuid() == 0))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	b.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	b.Cleanup(stop)
	return ctx
}

var rate = regexp.MustCompile(`([\d.]+) (?:evaluations|positions)/s`)

func bestRate(b *testing.B, printed string) (best float64) {
	for _, found := range rate.FindAllStringSubmatch(printed, -1) {
		value, err := strconv.ParseFloat(found[1], 64)
		fixture.Must(b, err)
		best = max(best, value)
	}
	if best == 0 {
		b.Fatalf("no rate in:\n%s", printed)
	}
	return best
}
