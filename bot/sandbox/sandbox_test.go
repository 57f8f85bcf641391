package sandbox

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"kickabout/internal/fixture"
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
		row(strings.Repeat(button+",", 5) + button): "1 to 5 components", row(`{"type": 2, "style": 1, "custom_id": "a"}`): "label or an emoji",
		row(`{"type": 3, "custom_id": "a"}`): "1 to 25 options", quiet + `"content": "x", "attachments": [{"id": 0}]}`: "attachments must list",
	} {
		if got := s.try(t, "POST /api/v10/channels/"+s.Channel(1, "c").ID+"/messages", body, nil); !strings.Contains(got, want) {
			t.Errorf("%.80s: %.200s", body, got)
		}
	}
	if got := s.try(t, "PUT /api/v10/applications/1/commands", `[{"name": "a", "description": "b", "description_localizations": {"sl": "c"}}]`, nil); !strings.Contains(got, "not a locale") {
		t.Error(got)
	}
	if len(s.Violations()) != 9 {
		t.Errorf("noted %q", s.Violations())
	}
}

func TestAnInteractionTakesOneAnswerInTime(t *testing.T) {
	s := start(t)
	for token, age := range map[string]time.Duration{"fresh": 0, "late": 4 * time.Second} {
		s.interactions[token] = &interaction{id: "1", kind: slashCommand, user: s.Bot, channel: s.DM(s.Bot), sent: time.Now().Add(-age), answer: make(chan *Answer, 1)}
	}
	for _, c := range [][3]string{{"late", "5", "10062"}, {"fresh", "7", "does not fit"}, {"fresh", "5", "204"}, {"fresh", "5", "40060"}} {
		if got := s.try(t, "POST /api/v10/interactions/1/"+c[0]+"/callback", `{"data": {}, "type": `+c[1]+`}`, nil); !strings.Contains(got, c[2]) {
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
