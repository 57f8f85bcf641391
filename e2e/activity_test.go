package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"testing"

	"github.com/chromedp/chromedp"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
)

func (p page) awaitInFrame(text string) {
	p.t.Helper()
	p.until(fmt.Sprintf("document.querySelector('iframe')?.contentDocument.body?.innerText.includes(%q)", text))
}

func TestTheSandboxHostsTheActivity(t *testing.T) {
	p := openSandbox(t)
	p.send("/play quoridor level:easy", "Home to move")
	p.press("More")
	p.press("Touch")
	p.awaitInFrame("Your move")
	p.shoot("activity")
	p.touch(evaluate[point](p, `(r => ({X: r.x + r.width / 2, Y: r.y + r.height / 2}))(
		frames[0].document.querySelector('[data-name=e2]').getBoundingClientRect())`))
	p.await("#messages", "Last move")
	p.press("Leave the Activity")
	p.press("🚀")
	p.awaitInFrame("Your matches")
	p.awaitInFrame("AI (easy)")
}

const sdk = "../.ci/browser/node_modules/@discord/embedded-app-sdk/output"

// withTheSDK signs in as Discord's guide has it.
const withTheSDK = `
import { DiscordSDK } from './sdk/index.mjs';
const post = async (route, form) => (await (await fetch('play/' + route, { method: 'POST', body: JSON.stringify(form) })).json()).answer;
const client_id = (await post('setup', {})).application, sdk = new DiscordSDK(client_id);
await sdk.ready();
const { code } = await sdk.commands.authorize({ client_id, response_type: 'code', state: '', prompt: 'none', scope: ['identify'] });
await sdk.commands.authenticate({ access_token: (await post('sign-in', { code })).accessToken });
await sdk.subscribe('ACTIVITY_INSTANCE_PARTICIPANTS_UPDATE', () => null);
document.body.append('Invite friends');`

// transcript launches the Activity with a platform's query, and returns all that it says, less what is random.
func (p page) transcript(platform string) string {
	p.holds(`document.querySelector('#activity nav :last-child')?.click(), window.said = [], launcher.click(),
		(frame => frame.src = frame.src.replace('platform=desktop', '` + platform + `'))(document.querySelector('iframe'))`)
	p.awaitInFrame("Invite friends")
	p.until("said.length >= 4")
	return evaluate[string](p, `JSON.stringify(said, (name, value) => ['nonce', 'frame_id', 'access_token'].includes(name)
		? value.length : value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value)`)
}

func TestThePageSaysWhatDiscordsSDKSays(t *testing.T) {
	if _, err := os.Stat(sdk); err != nil {
		t.Skip("Discord's SDK is not installed; .ci/run installs it")
	}
	s := newTouchStage(t, sandbox.Options{Activities: true}).start()
	ours, err := url.Parse(s.options.PublicURL)
	fixture.Must(t, err)
	routes := http.NewServeMux()
	serve := func(pattern, kind, body string) {
		routes.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", kind)
			_, _ = io.WriteString(w, body)
		})
	}
	serve("/{$}", "text/html", `<body><script type="module" src="main.js"></script>`)
	serve("/main.js", "text/javascript", withTheSDK)
	routes.Handle("/sdk/", http.StripPrefix("/sdk", http.FileServer(http.Dir(sdk))))
	routes.Handle("/play/", httputil.NewSingleHostReverseProxy(ours))
	theirs := httptest.NewServer(routes)
	defer theirs.Close()

	p := openBrowser(t)
	p.do(chromedp.Navigate(s.discord.URL))
	p.await("#channels", "games")
	p.holds("addEventListener('message', event => said.push(event.data))")
	platforms := []string{"platform=desktop", "platform=mobile&mobile_app_version=249.1", "platform=mobile&mobile_app_version=250.0"}
	for _, platform := range platforms {
		fixture.Must(t, s.discord.MapActivity(theirs.URL))
		want := p.transcript(platform)
		fixture.Must(t, s.discord.MapActivity(ours.String()))
		if got := p.transcript(platform); got != want || !p.holds("said.length === 4") {
			t.Errorf("with %s the SDK says\n%s\nand the page\n%s", platform, want, got)
		}
	}
}
