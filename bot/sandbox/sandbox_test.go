package sandbox

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"kickabout/e2e/fixture"
)

func start(t *testing.T) *Sandbox {
	s, err := Start("127.0.0.1:0", Options{})
	fixture.Must(t, err)
	t.Cleanup(s.Close)
	return s
}

func (s *Sandbox) try(t *testing.T, route, body string, adjust func(*http.Request)) string {
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(t.Context(), method, s.URL+path, strings.NewReader(body))
	fixture.Must(t, err)
	request.Header = http.Header{"Authorization": {"Bot " + s.Token}, "Content-Type": {"application/json"}}
	if adjust != nil {
		adjust(request)
	}
	response, err := http.DefaultClient.Do(request)
	fixture.Must(t, err)
	answer, err := io.ReadAll(response.Body)
	fixture.Must(t, err)
	fixture.Must(t, response.Body.Close())
	return response.Status + " " + string(answer)
}

func TestItRefusesTheMessagesThatDiscordDoes(t *testing.T) {
	s := start(t)
	const quiet, button = `{"allowed_mentions": {"parse": []}, `, `{"type": 2, "style": 1, "label": "x", "custom_id": "a"}`
	row := func(inside string) string {
		return quiet + `"components": [{"type": 1, "components": [` + inside + `]}]}`
	}
	for body, want := range map[string]string{
		row(button): "200 OK", `{"content": "hi"}`: "allowed_mentions", quiet + `"content": ""}`: "cannot be empty",
		quiet + `"content": "` + strings.Repeat("é", 2001) + `"}`: "0 to 2000", row(button + "," + button): "used twice",
		row(strings.Repeat(button+",", 5) + button):           "1 to 5 components",
		row(`{"type": 2, "style": 1, "custom_id": "a"}`):      "label or an emoji",
		row(`{"type": 3, "custom_id": "a"}`):                  "1 to 25 options",
		quiet + `"content": "x", "attachments": [{"id": 0}]}`: "attachments must list",
	} {
		if got := s.try(t, "POST /api/v10/channels/"+s.Channel(1, "c").ID+"/messages", body, nil); !strings.Contains(got, want) {
			t.Errorf("%.80s: %.200s", body, got)
		}
	}
	if got := s.try(
		t,
		"PUT /api/v10/applications/1/commands",
		`[{"name": "a", "description": "b", "description_localizations": {"sl": "c"}}]`,
		nil,
	); !strings.Contains(
		got,
		"not a locale",
	) {
		t.Error(got)
	}
	if len(s.Violations()) != 9 {
		t.Errorf("noted %q", s.Violations())
	}
}

func TestAnInteractionTakesOneAnswerInTime(t *testing.T) {
	s := start(t)
	for token, age := range map[string]time.Duration{"fresh": 0, "late": 4 * time.Second} {
		s.interactions[token] = &interaction{
			id:      "1",
			kind:    slashCommand,
			user:    s.Bot,
			channel: s.DM(s.Bot),
			sent:    time.Now().Add(-age),
			answer:  make(chan *Answer, 1),
		}
	}
	for _, c := range [][3]string{{"late", "5", "10062"}, {"fresh", "7", "does not fit"}, {"fresh", "5", "204"}, {"fresh", "5", "40060"}} {
		if got := s.try(
			t,
			"POST /api/v10/interactions/1/"+c[0]+"/callback",
			`{"data": {}, "type": `+c[1]+`}`,
			nil,
		); !strings.Contains(
			got,
			c[2],
		) {
			t.Errorf("%v: %s", c, got)
		}
	}
	if got := s.try(t, "PATCH /api/v10/webhooks/"+s.Bot.ID+"/fresh/messages/@original", "{}", nil); !strings.Contains(got, "50027") {
		t.Errorf("an expired token: %s", got)
	}
}

func TestOtherSitesCannotUseThePage(t *testing.T) {
	s := start(t)
	for _, foreign := range []func(*http.Request){
		func(r *http.Request) { r.Host = "rebound.example:80" }, func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "cross-site") },
	} {
		if got := s.try(t, "POST /act", `{"line": "/help"}`, foreign); !strings.HasPrefix(got, "403") {
			t.Error(got)
		}
	}
}

func TestItHoldsABotToItsLimits(t *testing.T) {
	s := start(t)
	const hello = `{"content": "hi", "allowed_mentions": {}}`
	post := func(c *Channel) string { return s.try(t, "POST /api/v10/channels/"+c.ID+"/messages", hello, nil) }
	busy, quiet := s.Channel(1, "busy"), s.Channel(1, "quiet")
	for range 5 {
		post(busy)
	}
	if sixth, elsewhere := post(busy), post(quiet); !strings.Contains(sixth, "retry_after") || !strings.HasPrefix(elsewhere, "200") {
		t.Errorf("%s\n%s", sixth, elsewhere)
	}
	s.LimitNext(EdgeLimit, time.Minute)
	if got := post(quiet); !strings.Contains(got, "<html>") || len(s.Violations()) != 1 {
		t.Errorf("%s; noted %q", got, s.Violations())
	}
	s.limits.bans["edge"].told = time.Now().Add(-time.Second)
	if post(quiet); len(s.Violations()) != 2 || s.Traffic() != (Traffic{Requests: 9, Injected: 1, Refused: 2, Invalid: 3}) {
		t.Errorf("%+v; noted %q", s.Traffic(), s.Violations())
	}
}

func TestItRefusesAnOverwriteWithoutTheEntryPointAndAnEscapeInALink(t *testing.T) {
	s := start(t)
	s.addEntryPoint()
	if got := s.try(
		t,
		"PUT /api/v10/applications/1/commands",
		`[{"name": "a", "description": "b"}]`,
		nil,
	); !strings.Contains(
		got,
		"50240",
	) {
		t.Error(got)
	}
	const link = `{"content": "[a\\: b](https://example.org)", "allowed_mentions": {}}`
	if got := s.try(
		t,
		"POST /api/v10/channels/"+s.Channel(1, "c").ID+"/messages",
		link,
		nil,
	); !strings.Contains(
		got,
		`{"content":{"_errors"`,
	) {
		t.Error(got)
	}
}

func TestMessagesAndThreadsOutliveTheSandbox(t *testing.T) {
	folder, before, after := t.TempDir(), start(t), start(t)
	thread := before.OpenThread(before.Channel(1, "games"), "match")
	fixture.Must(t, before.Keep(folder))
	kept := &Message{ID: before.newID(), Channel: thread, Content: "kept", Files: []File{{Name: "a.png", Data: []byte("picture")}}}
	deleted := &Message{ID: before.newID(), Channel: thread, Content: "deleted"}
	before.add(kept)
	before.add(deleted)
	before.Delete(deleted)
	before.SetState(thread, Locked)

	after.Channel(1, "games")
	fixture.Must(t, after.Keep(folder))
	thread = after.FindChannel(thread.ID)
	if all := after.Messages(thread, after.Bot); len(all) != 1 || string(all[0].Files[0].Data) != "picture" || thread.state != Locked {
		t.Errorf("%+v in %+v", all, thread)
	}
}
