package e2e

import (
	"bufio"
	"bytes"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"kickabout/api"
	"kickabout/app/games"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/kit/throttle"
)

func TestProgramsPlayEveryGame(t *testing.T) {
	p, random := newScene(t).program(), fixture.Random(1)
	for _, rules := range games.All().Library() {
		path, _, tokens := p.pair(`{"game": "` + string(rules.Spec().Kind) + `"}`)
		m := p.call(200, "GET "+path, tokens[0], "")
		for n := 0; len(m.ToMove) > 0; n++ {
			if m.Seed != "" || m.Rated {
				t.Fatalf("%s", m.body)
			}
			route, body := "POST "+path+"/moves", moveBody(m.Version, m.Legal[random.IntN(len(m.Legal))])
			if n == 30 {
				route, body = "POST "+path+"/resign", ""
			}
			m = p.call(200, route, tokens[m.ToMove[0]], body)
		}
		if (m.Seed != "") != game.Offers[game.Seeded](rules) || len(p.call(200, "GET "+path+"/moves", tokens[1], "").Moves) < 2 {
			t.Errorf("%s", m.body)
		}
		p.call(
			304,
			"GET "+path+"/board.png",
			tokens[1],
			"",
			"If-None-Match",
			p.call(200, "GET "+path+"/board.png", tokens[0], "").header.Get("ETag"),
		)
	}
}

func TestAMoveIsPlayedOnceAndRefusalsNameTheirCause(t *testing.T) {
	p := newScene(t).program()
	path, version, tokens := p.pair("\ufeff" + `{"game": "Quoridor"}`)
	post, tag := "POST "+path+"/moves", p.call(200, "GET "+path+"/board.png", tokens[0], "").header.Get("ETag")
	first, again := p.call(200, post, tokens[0], moveBody(version, "8486")), p.call(200, post, tokens[0], moveBody(version, "8486"))
	if log := p.call(
		200,
		"GET "+path+"/moves",
		tokens[0],
		"",
	).Moves; again.Version != first.Version || len(log) != 1 || log[0].Move != "e8h" || log[0].Number != "8486" ||
		!slices.Contains(first.Numbers, "75") {
		t.Errorf("log %v after %s", log, again.body)
	}
	p.call(200, "GET "+path+"/board.png", tokens[0], "", "If-None-Match", tag)
	p.call(200, "GET "+path+"/replay.gif", tokens[0], "")

	p.refused(409, "stale", post, tokens[1], moveBody(version, "d9"))
	p.refused(409, "not-your-turn", post, tokens[0], moveBody(version+1, "e2"))
	p.refused(422, "fence-crosses", post, tokens[1], moveBody(version+1, "e8v"))
	p.refused(422, "invalid-request", post, tokens[1], `{"move": "d9"}`)
	p.refused(400, "invalid-request", post, tokens[1], `{"move`)
	p.refused(413, "body-too-large", post, tokens[1], moveBody(1, strings.Repeat("0", 5000)))
	p.refused(401, "bad-token", post, "", moveBody(version+1, "d9"))
	p.refused(409, "started", "POST "+path+"/cancel", tokens[0], "")
	p.refused(422, "bad-choice", "POST /games", "", `{"game": "chess"}`)
	p.refused(422, "invalid-request", "GET /games?size=101", "", "")
	hidden, absent := p.refused(
		404,
		"not-found",
		"GET "+path,
		"not-its-token",
		"",
	), p.refused(
		404,
		"not-found",
		"GET /games/aaaaaaaaaaaa",
		"",
		"",
	)
	if !bytes.Equal(hidden.body, absent.body) {
		t.Errorf("%s differs from %s", hidden.body, absent.body)
	}
	p.refused(404, "not-found", "POST "+path+"/join", "", "")
}

func TestOnlyPublicMatchesAreListed(t *testing.T) {
	p := newScene(t).program()
	p.begin("quoridor")
	p.call(201, "POST /games", "", `{"game": "quoridor"}`)
	want := []string{string(subjectOf(p.begin("quoridor visibility:public")))}
	var host apiAnswer
	for range 4 {
		p.pass(time.Second)
		host = p.call(201, "POST /games", "", `{"game": "dice-soccer", "public": true}`)
		want = slices.Insert(want, 0, host.Match.ID)
	}
	var got []string
	for page := range 3 {
		for _, m := range p.call(200, "GET /games?size=2&page="+strconv.Itoa(page+1), "", "").Matches {
			got = append(got, m.ID)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("listed %v, want %v", got, want)
	}
	p.call(200, "POST /games/"+want[0]+"/cancel", host.Token, "")
	p.call(200, "POST /games/"+want[1]+"/join", "", "")
	p.pass(2 * time.Hour)
	p.until("the unjoined ones expire", func() bool { return p.call(200, "GET /games?status=called-off", "", "").Total == 3 })
	if total := p.call(200, "GET /games?game=dice-soccer&status=running", "", "").Total; total != 1 {
		t.Errorf("%d running", total)
	}
}

func TestAPersonPlaysAProgramWhoeverInvites(t *testing.T) {
	p := newScene(t).program()
	host := p.call(201, "POST /games", "", `{"game": "paper-soccer", "name": "@everyone"}`)
	board := p.see(p.run(p.home, p.games, "/join "+host.Code), "@\u200beveryone** (program) to move", "unrated")
	p.call(200, "POST /games/"+host.Match.ID+"/moves", host.Token, moveBody(2, "n"))
	if p.resign(p.home, p.await(board, "**Home** to move")); p.stored(board).Rated != nil {
		t.Error("it was rated")
	}
	challenge := p.run(p.home, p.games, "/play quoridor visibility:private")
	p.call(200, "POST /games/join", "", `{"code": "`+p.inviteCode(p.home, p.games)+`"}`)
	p.await(challenge, "**Home** to move")
}

// listen opens a stream, and returns a function that reads its next event's data.
func (p program) listen(path, token string, seen int) func() string {
	request, err := http.NewRequestWithContext(p.t.Context(), http.MethodGet, "http://"+p.app.API+"/api/v1"+path+"/events", nil)
	fixture.Must(p.t, err)
	request.Header = http.Header{"Authorization": {"Bearer " + token}, "Last-Event-Id": {strconv.Itoa(seen)}}
	stream, err := (&http.Client{Timeout: patience}).Do(request)
	fixture.Must(p.t, err)
	p.t.Cleanup(func() { _ = stream.Body.Close() })
	lines := bufio.NewScanner(stream.Body)
	return func() string {
		for lines.Scan() {
			if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
				p.conforms("GET", path+"/events", 200, "text/event-stream", []byte(data))
				return data
			}
		}
		return ""
	}
}

func TestStreamsResumeAndKeepOrdersSecret(t *testing.T) {
	p := newScene(t).program()
	path, version, tokens := p.pair(`{"game": "bounce-out"}`)
	next := p.listen(path, tokens[1], version)
	p.listen(path, tokens[0], 0) // nobody ever reads this one
	p.call(200, "POST "+path+"/moves", tokens[0], moveBody(version, "15/1"))
	if event := next(); !strings.Contains(event, `"index":0`) ||
		strings.Contains(event+string(p.call(200, "GET "+path+"/moves", tokens[1], "").body), "15/1") {
		t.Errorf("no move, or a secret one, in %s", event)
	}
	p.call(200, "POST "+path+"/moves", tokens[1], moveBody(version, "25/1"))
	end := p.call(200, "POST "+path+"/resign", tokens[1], "")
	resumed := p.listen(path, tokens[1], version+1)
	if event := resumed(); !regexp.MustCompile(`"move":"15/1.*"move":"25/1.*"move":"resign"`).MatchString(event) || resumed() != "" {
		t.Errorf("resumed with %s, or did not end", event)
	}
	p.call(204, "GET "+path+"/events", tokens[0], "", "Last-Event-ID", strconv.Itoa(end.Version))
}

func TestLimitsHoldEachClientApart(t *testing.T) {
	s, hourly := newStage(t, sandbox.Options{}), throttle.Rate{Burst: 1, Every: time.Hour}
	once := throttle.Limit{Person: hourly, Address: hourly}
	s.options.Limits = api.Limits{
		Seats: once, AIMoves: once, Pictures: once, Replays: once, Analyses: once, Streams: throttle.Room{Person: 1, All: 9},
	}
	s.options.Origins = []string{"https://club.example"}
	p := s.start().program()
	const wish = `{"game": "quoridor", "level": "easy"}`
	seat := p.call(201, "POST /games", "", wish)
	path := "/games/" + seat.Match.ID
	p.listen(path, seat.Token, 0)
	for _, route := range []string{"POST " + path + "/moves", "GET " + path + "/board.png", "GET " + path + "/replay.gif"} {
		p.call(200, route, seat.Token, moveBody(1, "e2"))
		p.refused(429, "rate-limited", route, seat.Token, moveBody(3, "e3"))
	}
	p.refused(429, "rate-limited", "GET "+path+"/events", seat.Token, "")
	p.refused(429, "rate-limited", "POST /games", "", wish)
	p.call(200, "POST /analysis", "", `{"game": "quoridor", "depth": 1}`)
	p.refused(429, "rate-limited", "POST /analysis", "", `{"game": "quoridor", "depth": 1}`)
	p.call(201, "POST /games", "", wish, "X-Forwarded-For", "192.0.2.7")
	for origin, allowed := range map[string]string{"https://club.example": "https://club.example", "https://other.example": ""} {
		if got := p.call(200, "GET /games", "", "", "Origin", origin).header.Get("Access-Control-Allow-Origin"); got != allowed {
			t.Errorf("%s is answered with %q", origin, got)
		}
	}
}

func TestTheReferencePageStandsAlone(t *testing.T) {
	s := newScene(t)
	if page := string(
		s.fetch("GET", "http://"+s.app.API+"/api/v1/docs", "").body,
	); !strings.Contains(page, "legal_moves") || !strings.HasSuffix(strings.TrimSpace(page), "</html>") ||
		strings.Contains(page, "//") {
		t.Errorf("it is cut short, or links to another host:\n%s", page)
	}
}

func TestTheManualsCurlCommandsPlayAMatch(t *testing.T) {
	if _, err := exec.LookPath("jq"); err != nil {
		t.Skip("jq is not installed; .ci/run installs it")
	}
	s := newScene(t)
	manual, err := os.ReadFile("../docs/api.md")
	fixture.Must(t, err)
	shell := exec.CommandContext(
		t.Context(),
		"bash",
		"-eo",
		"pipefail",
		"-c",
		regexp.MustCompile("(?s)```sh\n(.*?)```").FindStringSubmatch(string(manual))[1],
	)
	shell.Dir, shell.Env = t.TempDir(), append(os.Environ(), "API=http://"+s.app.API)
	if out, err := shell.CombinedOutput(); err != nil || strings.Count(string(out), `"reason":"goal","winner":0`) != 2 {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestTheExampleClientPlaysToTheEnd(t *testing.T) {
	s, client := newScene(t), t.TempDir()+"/client.exe"
	fixture.Must(t, exec.CommandContext(t.Context(), "go", "build", "-o", client, "../examples/client").Run())
	for _, kind := range []string{"paper-soccer", "quoridor", "bounce-out"} {
		out, err := exec.CommandContext(
			t.Context(),
			client,
			"-url",
			"http://"+s.app.API,
			"-game",
			kind,
			"-level",
			"normal",
		).CombinedOutput()
		if err != nil || !strings.Contains(string(out), `Result: {"reason"`) {
			t.Errorf("%s: %v\n%s", kind, err, out)
		}
	}
}
