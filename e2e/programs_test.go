package e2e

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
)

var programToken = regexp.MustCompile(`kbp_\w+`)

func (s *scene) register(owner user, name string) string {
	s.t.Helper()
	return programToken.FindString(s.private(s.run(owner, s.games, "/program register:"+name), "kbp_").Content)
}

// ownEvents opens a program's stream. Next waits for an event of a type, and fails at the stream's end unless that is "".
func (p program) ownEvents(token string) (next func(kind string) apiMatch) {
	request, err := http.NewRequestWithContext(p.t.Context(), http.MethodGet, "http://"+p.app.API+"/api/v1/me/events", nil)
	fixture.Must(p.t, err)
	request.Header.Set("Authorization", "Bearer "+token)
	stream, err := (&http.Client{Timeout: patience}).Do(request) //nolint:bodyclose // the test's context ends it
	fixture.Must(p.t, err)
	lines := bufio.NewScanner(stream.Body)
	return func(kind string) apiMatch {
		p.t.Helper()
		for lines.Scan() {
			var event struct {
				Type  string
				Match apiMatch
			}
			if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
				p.conforms("GET", "/me/events", 200, "text/event-stream", []byte(data))
				if fixture.Must(p.t, json.Unmarshal([]byte(data), &event)); event.Type == kind {
					return event.Match
				}
			}
		}
		if kind != "" || lines.Err() != nil {
			p.t.Fatalf("no %q came: %v", kind, lines.Err())
		}
		return apiMatch{}
	}
}

func TestAProgramIsChallengedByNameUntilItsTokenIsRevoked(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		p, token := s.program(), s.register(s.away, "Deep_Kick")
		for name, refusal := range map[string]string{"deep_kick": "taken", "hard": "taken", "@everyone": "2 to 24"} {
			s.private(s.run(s.home, s.games, "/program register:"+name), refusal)
		}
		s.private(s.run(s.home, s.games, "/play quoridor program:nobody"), "no such program")
		p.refused(401, "bad-token", "GET /me", "a seat's", "")
		next := p.ownEvents(token)
		if offered, err := s.discord.Suggest(s.home, s.games, "/play quoridor program:dee"); err != nil || len(offered.Choices) != 1 ||
			offered.Choices[0].Name != "Deep_Kick · connected" {
			s.t.Fatalf("%+v: %v", offered, err)
		}

		declined := s.without(s.run(s.home, s.games, "/play dice-soccer program:deep_kick"), "<@")
		p.call(200, "POST /games/"+next("challenge").ID+"/decline", token, "")
		s.await(declined, "declined")
		board := s.run(s.home, s.games, "/play quoridor program: DEEP_KICK")
		path := "POST /games/" + next("challenge").ID
		p.refused(404, "not-found", path+"/accept", s.register(s.away, "Other"), "")
		p.call(200, path+"/accept", token, "")
		s.press(s.home, s.see(s.await(board, "to move"), "unrated"), up)
		p.call(200, path+"/moves", token, moveBody(next("turn").Version, "e8"))
		p.call(200, "GET /me", token, "")
		s.resign(s.home, s.await(board, "**Home** to move"))
		next("over")

		panel := s.private(s.run(s.away, s.games, "/program"), `Deep\_Kick`)
		s.private(s.press(s.home, panel, "Revoke and renew: Deep_Kick"), "no such program")
		question := s.press(s.away, panel, "Revoke and renew: Deep_Kick")
		renewed := programToken.FindString(s.press(s.away, question, "Revoke the token").Content)
		next("")
		p.refused(401, "bad-token", "GET /me", token, "")
		p.call(200, "GET /me", renewed, "")
		s.press(s.away, s.run(s.away, s.games, "/forget-me"), "Erase my data")
		p.refused(401, "bad-token", "GET /me", renewed, "")
	})
}

func TestProgramsAreRatedAgainstEachOtherAndTheLevels(t *testing.T) {
	s := newScene(t)
	p, seek := s.program(), `{"game": "quoridor"}`
	tokens := []string{s.register(s.home, "North"), s.register(s.away, "South")}
	p.call(200, "POST /seeks", tokens[0], seek)
	m := p.call(200, "POST /seeks", tokens[1], seek).apiMatch
	stored, err := s.load(game.ID(m.ID))
	fixture.Must(t, err)
	seats := map[string]string{"North": tokens[0], "South": tokens[1]}
	for i, move := range []string{"e2", "e8", "e3", "e7"} {
		m = p.call(200, "POST /games/"+m.ID+"/moves", seats[stored.Players[i%2].Name], moveBody(m.Version, move)).apiMatch
	}
	p.call(200, "POST /games/"+m.ID+"/draw", tokens[0], "")
	if !p.call(200, "POST /games/"+m.ID+"/resign", tokens[1], "").Rated {
		t.Error("it is not rated")
	}
	s.private(s.run(s.visitor, s.games, "/leaderboard programs:true game:quoridor"), "1. ⚓ AI (hard)", "Provisional\n- North **1662?**")
	if ladder := string(p.call(200, "GET /ladder?game=quoridor", "", "").body); !strings.Contains(ladder, `"name":"South","rating":1338`) {
		t.Error(ladder)
	}

	sibling := s.register(s.home, "Sibling")
	if own := p.call(201, "POST /games", sibling, `{"game": "quoridor", "program": "north"}`); own.Token != "" ||
		p.call(200, "POST /games/"+own.Match.ID+"/accept", tokens[0], "").Rated {
		t.Error("one owner's programs rate each other")
	}
	alone := "GET /games/" + p.call(200, "POST /seeks", tokens[1], `{"game": "dice-soccer", "clock": "3+2"}`).ID
	s.pass(21 * time.Second)
	s.until("a level steps in", func() bool { return p.call(200, alone, tokens[1], "").Rated })
}

// connect runs an engine as a program until the test ends, or the process is killed.
func (s *scene) connect(token string, args ...string) (*exec.Cmd, *journal) {
	settings, log := []string{"KICKABOUT_TOKEN=" + token, "PATH=" + os.Getenv("PATH")}, &journal{}
	cmd := s.prepare(settings, append([]string{"connect", "--server", s.options.PublicURL}, args...)...)
	cmd.Stderr, cmd.Stdout, cmd.WaitDelay = log, io.Discard, time.Second
	fixture.Must(s.t, cmd.Start())
	s.t.Cleanup(func() {
		if _ = cmd.Wait(); s.t.Failed() || strings.Contains(log.String(), token) {
			s.t.Error(log)
		}
	})
	return cmd, log
}

func TestConnectSurvivesRestartsOnEitherSide(t *testing.T) {
	t.Parallel()
	s := newTouchStage(t, sandbox.Options{}).start()
	// The engine ends after each answer.
	token, engine := s.register(s.away, "Kicker"), []string{"--time=10ms", "--", "sh", "-c", "head -n 1 | " + os.Args[0] + " engine"}
	client, log := s.connect(token, engine...)
	for _, other := range []string{"quoridor", "paper-soccer size:small"} {
		s.await(s.run(s.home, s.games, "/play "+other+" program:Kicker"), "declined")
	}
	board := s.await(s.run(s.home, s.games, "/play paper-soccer program:Kicker"), "**Home** to move")
	turn := func() {
		for random, before := fixture.Random(1), s.stored(board).State.Turn(); s.stored(board).State.Turn() == before; {
			s.run(s.home, s.games, "/move "+string(fixture.AnyMove(s.stored(board), random)))
		}
	}
	answered := func(turns int) {
		s.until("the program's turn", func() bool { return s.stored(board).State.Turn() == turns })
	}
	turn()
	answered(2)
	s.restart(0)
	turn()
	answered(4)
	if fixture.Must(t, client.Process.Kill()); !strings.Contains(log.String(), "restarting the engine") {
		t.Error("the engine was never restarted")
	}
	turn()
	_, log = s.connect(token, engine...)
	answered(6)
	s.press(s.away, s.press(s.away, s.run(s.away, s.games, "/program"), "Revoke and renew: Kicker"), "Revoke the token")
	s.until("it says why it stops", func() bool { return strings.Contains(log.String(), "has not been revoked") })
}

func TestConnectSpeaksEveryGameAndGivesUpABrokenEngine(t *testing.T) {
	t.Parallel()
	s := newTouchStage(t, sandbox.Options{}).start()
	const firstLegal = `while read -r line; do echo "$line" | sed 's/.*"legal_moves":\["\([^"]*\)".*/\1/'; done`
	for kind, script := range map[string]string{
		"quoridor":    `while read -r ms moves; do case "$moves" in e2) echo e8;; *) echo nonsense;; esac; done`,
		"dice-soccer": firstLegal, "bounce-out": firstLegal,
	} {
		s.connect(s.register(s.away, kind), "--game", kind, "sh", "-c", script)
	}
	board := s.await(s.run(s.home, s.games, "/play quoridor program:quoridor"), "**Home** to move")
	s.press(s.home, s.await(s.press(s.home, board, up), "is on e8"), up)
	s.await(board, "**Home** wins: by resignation")
	for _, kind := range []string{"dice-soccer", "bounce-out"} {
		s.without(s.playOut(s.await(s.run(s.home, s.games, "/play "+kind+" program:"+kind), "[More]")), "resignation")
	}
}

func TestConnectSeeksMatchAfterMatch(t *testing.T) {
	t.Parallel()
	s := newTouchStage(t, sandbox.Options{}).start()
	_, log := s.connect(s.register(s.home, "North"), "--seek", "--time=5ms", os.Args[0], "engine", "--level=easy")
	s.connect(s.register(s.away, "South"), "--seek", "--time=5ms", os.Args[0], "engine", "--level=very-easy")
	s.until("two matches are over", func() bool { return strings.Count(log.String(), "msg=over") >= 2 })
	s.private(s.run(s.home, s.games, "/leaderboard programs:true"), "- North", "- South")
}
