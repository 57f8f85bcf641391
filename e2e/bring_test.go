package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
)

type finishedOffline struct {
	Record string
	Levels []string
}

// bring returns the server's answer.
func (s *scene) bring(browser, key string, finished finishedOffline) string {
	form, err := json.Marshal(struct {
		Browser, Name, Key string
		Finished           finishedOffline
	}{browser, "Ada", key, finished})
	fixture.Must(s.t, err)
	return string(s.fetch("POST", "http://"+s.app.API+"/play/bring", string(form)).body)
}

func TestAMatchFromADeviceIsCheckedAndTakenOnce(t *testing.T) {
	const browser, stranger = "the-key-of-a-browser-1234", "the-key-of-another-one-12"
	const begun = "game: paper-soccer\nseed: A\nplayer: Ada\nplayer: AI\n1: 0\n2: 0\n1: 0\n2: 0\n1: 0\n"
	s, won := newScene(t), finishedOffline{begun + "2: 0\n", []string{"", "hard"}}
	for code, wrong := range map[string]finishedOffline{
		`"problem"`:     {begun + "2: 4\n", won.Levels},
		`"not-over"`:    {begun, won.Levels},
		`"bad-choice"`:  {won.Record, []string{"", "@everyone"}},
		`"not-playing"`: {won.Record, []string{"hard", "hard"}},
		`"long-field"`:  {strings.Replace(won.Record, "seed: A", "seed: A//"+strings.Repeat("1", 601), 1), won.Levels},
	} {
		if answer := s.bring(browser, "key", wrong); !strings.Contains(answer, code) || strings.Contains(answer, `"later"`) {
			t.Errorf("want %s, got %s", code, answer)
		}
	}
	for _, sender := range []string{browser, browser, stranger} {
		if answer := s.bring(sender, "key", won); answer != `{"answer":{}}`+"\n" {
			t.Error(answer)
		}
	}
	history := func(browser string) string {
		return string(s.fetch("POST", "http://"+s.app.API+"/play/history", `{"browser": "`+browser+`"}`).body)
	}
	id := game.IDFor(game.OfflineRequest("key"))
	if own := history(browser); strings.Count(own, `"id"`) != 1 || !strings.Contains(own, string(id)) || !strings.Contains(own, `"won"`) {
		t.Error(own)
	}
	if strings.Contains(history(stranger), `"id"`) {
		t.Error("whoever sends it again gets it")
	}
	if m, err := s.load(id); err != nil || m.IsRated() || m.Visibility != game.Private || m.NextLevel() != "" {
		t.Errorf("it counts: %+v, %v", m, err)
	}
}

func TestAFileIsKeptForGoodOnlyUnderItsOwnStamp(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{}).start()
	base, contents := "http://"+s.app.API+"/", s.offlineContents()
	for address, want := range map[string]string{
		"": "no-cache", "sw.js": "no-cache", "manifest.webmanifest": "no-cache", "icon-512.png": "no-cache", "page/main.js": "no-cache",
		"page/" + contents.Stamp + "/main.js": "immutable", contents.Module: "immutable", "page/000000000000/main.js": "no-store",
	} {
		if got := s.fetch("GET", base+address, ""); got.status != 200 || !strings.Contains(got.header.Get("Cache-Control"), want) {
			t.Errorf("/%s: %d, %v", address, got.status, got.header)
		}
	}
	if got := s.fetch("GET", base+"page/000000000000/rules.wasm", ""); got.status != 404 {
		t.Error("a page of another release gets this one's module:", got.status)
	}
	if plain := s.fetch("GET", base+contents.Module, ""); !strings.HasPrefix(string(plain.body), "\x00asm") {
		t.Error("without Brotli the module is no WebAssembly")
	}
	mayCompile := func(address string) bool {
		return strings.Contains(s.fetch("GET", base+address, "").header.Get("Content-Security-Policy"), "wasm-unsafe-eval")
	}
	if mayCompile("") || !mayCompile("page/offline/worker.js") {
		t.Error("the worker alone must be allowed WebAssembly")
	}
}
