package e2e

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
)

// webKit is a WebDriver session of WebKitGTK, whose engine is that of every browser on an iPhone.
type webKit struct {
	t   *testing.T
	url string
}

// keepRunning starts a program that is stopped after the test's later clean-ups.
func keepRunning(t *testing.T, program *exec.Cmd) {
	fixture.Must(t, program.Start())
	t.Cleanup(func() {
		_ = program.Process.Signal(syscall.SIGTERM)
		_ = program.Wait()
	})
}

// virtualDisplay starts an X server on a free display, and returns its name.
func virtualDisplay(t *testing.T) string {
	server := exec.CommandContext(context.WithoutCancel(t.Context()), "Xvfb", "-displayfd", "1", "-nolisten", "tcp")
	out, err := server.StdoutPipe()
	fixture.Must(t, err)
	keepRunning(t, server)
	number, err := bufio.NewReader(out).ReadString('\n')
	fixture.Must(t, err)
	return ":" + strings.TrimSpace(number)
}

func openWebKit(t *testing.T) webKit {
	path := os.Getenv("KICKABOUT_TEST_WEBKIT")
	if path == "" {
		t.Skip("KICKABOUT_TEST_WEBKIT is not set; .ci/run installs WebKitWebDriver")
	}
	free, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	fixture.Must(t, err)
	fixture.Must(t, free.Close())
	driver := exec.CommandContext(context.WithoutCancel(t.Context()), path, fmt.Sprint("--port=", free.Addr().(*net.TCPAddr).Port))
	driver.Env = append(os.Environ(), "DISPLAY="+virtualDisplay(t), "WEBKIT_DISABLE_COMPOSITING_MODE=1") // there is no GPU
	keepRunning(t, driver)
	if !eventually(func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", free.Addr().String())
		return err == nil && conn.Close() == nil
	}) {
		t.Fatal("the driver does not listen")
	}
	w := webKit{t, "http://" + free.Addr().String() + "/session"}
	w.url += "/" + drive[struct{ SessionID string }](w, "POST", "", `{"capabilities": {}}`).SessionID
	t.Cleanup(func() { drive[json.RawMessage](w, "DELETE", "", "") })
	return w
}

// drive sends one command of WebDriver's, and returns its value.
func drive[T any](w webKit, method, path, body string) T {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(w.t.Context()), 5*patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, w.url+path, strings.NewReader(body))
	fixture.Must(w.t, err)
	response, err := http.DefaultClient.Do(request)
	fixture.Must(w.t, err)
	defer func() { _ = response.Body.Close() }()
	var raw bytes.Buffer
	if _, err := raw.ReadFrom(response.Body); err != nil || response.StatusCode != http.StatusOK {
		w.t.Fatalf("%s %s: %v: %s", method, path, err, &raw)
	}
	var answer struct{ Value T }
	fixture.Must(w.t, json.Unmarshal(raw.Bytes(), &answer))
	return answer.Value
}

func inWebKit[T any](w webKit, expression string) T {
	w.t.Helper()
	script, err := json.Marshal("return " + expression)
	fixture.Must(w.t, err)
	return drive[T](w, "POST", "/execute/sync", fmt.Sprintf(`{"script": %s, "args": []}`, script))
}

// visit opens an address, and from then on keeps whatever goes wrong there.
func (w webKit) visit(address string) {
	drive[json.RawMessage](w, "POST", "/url", fmt.Sprintf(`{"url": %q}`, address))
	inWebKit[bool](w, `['error', 'unhandledrejection', 'securitypolicyviolation'].every(kind =>
		!addEventListener(kind, e => { sessionStorage.mishaps = kind + ': ' + (e.message ?? e.reason ?? e.violatedDirective) }))`)
}

func (w webKit) until(condition string) {
	w.t.Helper()
	if !eventually(func() bool { return inWebKit[bool](w, "!!("+condition+")") }) {
		w.t.Fatalf("this never held: %s\n%s", condition, inWebKit[string](w, "document.body.innerText + sessionStorage.mishaps"))
	}
}

// place returns the middle of an element, once the board has come to rest.
func (w webKit) place(selector string) point {
	w.t.Helper()
	w.until(fmt.Sprintf("document.querySelector(%q) && !document.querySelector('.ball')?.getAnimations().length", selector))
	return inWebKit[point](w, fmt.Sprintf(
		"(r => ({X: r.x + r.width / 2, Y: r.y + r.height / 2}))(document.querySelector(%q).getBoundingClientRect())", selector))
}

// drag presses at the first point, and lets go at the last.
func (w webKit) drag(through ...point) {
	var steps []string
	for i, at := range through {
		steps = append(steps, fmt.Sprintf(`{"type": "pointerMove", "x": %.0f, "y": %.0f}`, at.X, at.Y))
		if i == 0 {
			steps = append(steps, `{"type": "pointerDown", "button": 0}`)
		}
	}
	drive[json.RawMessage](w, "POST", "/actions", `{"actions": [{"type": "pointer", "id": "finger", "actions": [`+
		strings.Join(steps, ",")+`, {"type": "pointerUp", "button": 0}]}]}`)
}

func TestAMatchIsPlayedInWebKit(t *testing.T) {
	w := openWebKit(t)
	s := newTouchStage(t, sandbox.Options{}).start()
	w.visit(s.options.PublicURL)
	w.until("document.querySelector('main').innerText.includes('Play')")
	for _, kind := range []string{"dice-soccer", "quoridor", "bounce-out"} {
		w.visit(pageLink.FindString(s.linkFor(s.home, s.begin(kind)).Content))
		w.until("document.querySelector('.stage > svg')?.getBBox().width && document.body.innerText.includes('Your move')")
	}

	board := s.begin("paper-soccer")
	w.visit(pageLink.FindString(s.linkFor(s.home, board).Content))
	const north = `.spot[data-name="0"]`
	for turn := range 3 {
		w.until(fmt.Sprint("document.querySelectorAll('.lines line').length === ", 2*turn))
		if turn == 1 {
			w.drag(w.place(".ball"), w.place(north))
		} else {
			w.drag(w.place(north))
		}
		s.press(s.away, s.await(board, fmt.Sprint("Lines drawn: ", 2*turn+1)), up)
	}
	w.until("document.body.innerText.includes('own goal') && document.body.innerText.includes('Rematch')")
	if mishap := inWebKit[string](w, "sessionStorage.mishaps ?? ''"); mishap != "" {
		t.Error("in the page:", mishap)
	}
	if *shots != "" {
		fixture.Must(t, os.WriteFile(filepath.Join(*shots, "webkit.png"), drive[[]byte](w, "GET", "/screenshot", ""), 0o644))
	}
}
