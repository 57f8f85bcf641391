package e2e

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"kickabout/api"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
)

// BenchmarkAPIMoves has 100 clients each play paper soccer, a step a request. The clients' CPU is included.
func BenchmarkAPIMoves(b *testing.B) {
	s := newStage(b, sandbox.Options{})
	s.options.Limits = api.DefaultLimits
	s.options.Limits.Seats.Address.Burst = 1 << 30
	base := "http://" + s.start().app.API + "/api/v1/games"
	http.DefaultTransport.(*http.Transport).MaxIdleConnsPerHost = 100
	post := func(path, token, body string) (a apiAnswer) {
		if a.response = s.fetch(
			"POST",
			base+path,
			body,
			"Authorization",
			"Bearer "+token,
		); a.status > 201 ||
			json.Unmarshal(a.body, &a) != nil {
			panic(string(a.body))
		}
		return a
	}
	var moves atomic.Int64
	var clients sync.WaitGroup
	b.ResetTimer()
	for n := range uint64(100) {
		clients.Go(func() {
			var m apiMatch
			var tokens [2]string
			for random := fixture.Random(n); moves.Add(1) <= int64(b.N); {
				if len(m.ToMove) == 0 {
					host := post("", "", `{"game": "paper-soccer"}`)
					guest := post("/join", "", `{"code": "`+host.Code+`"}`)
					m, tokens = guest.Match, [2]string{host.Token, guest.Token}
				}
				m = post("/"+m.ID+"/moves", tokens[m.ToMove[0]], moveBody(m.Version, m.Legal[random.IntN(len(m.Legal))])).apiMatch
			}
		})
	}
	clients.Wait()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "moves/s")
}

// fillClub copies one finished match so many times. All are in one server and
// among the same people, so that every list that a command reads grows.
const fillClub = `
CREATE TEMP TABLE n AS WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i < %[1]d)
	SELECT i, printf('m%%011d', i) AS copy FROM r;
CREATE TEMP TABLE original AS SELECT * FROM seats;
INSERT INTO matches SELECT copy, game, status, visibility, community, code, version, revision, i, i, i, due_at, details, log, pool,
	away_at FROM n, (SELECT * FROM matches LIMIT 1);
INSERT INTO seats SELECT copy, seat, role, %[2]s + (((i + seat * (1 + i / %[3]d %% (%[3]d - 1))) %% %[3]d) << 22),
	name, username, level, token_hash, home, community, room, taste, game, i, 1400 + i %% 211
	FROM n CROSS JOIN original;
INSERT INTO rivals SELECT a.user_id, a.game, b.user_id, b.name, COUNT(*), 0, 0, 0, 0
	FROM n JOIN seats a ON a.match_id = copy JOIN seats b ON b.match_id = copy AND b.seat <> a.seat GROUP BY 1, 2, 3;
INSERT INTO standings SELECT game, community, season, %[2]s + ((i - 1) << 22),
	name, 1000 + i %% 997, 60 + i %% 100, volatility, 100, draws, losses, streak, 0, 0, 0, '', 0
	FROM n, (SELECT * FROM standings WHERE wins = 1) WHERE i <= %[1]d / 10;
INSERT INTO programs SELECT 'program-' || copy, copy, copy, i, copy, i FROM n WHERE i <= %[1]d / 100;
INSERT INTO standings SELECT 'paper-soccer', 'programs', 0, id, name, 1000 + seen_at %% 997, 60 + seen_at %% 100,
	0.06, 100, 0, 0, 0, 0, 0, 0, '', 0 FROM programs;
UPDATE matches SET visibility = 'public' WHERE created_at %% 2 = 0;`

func TestTheBenchmarksClubFitsTheSchema(t *testing.T) {
	s := newScene(t)
	s.alternate(s.begin("paper-soccer"), up, up, up, up, up, up)
	fixture.Must(t, s.stop())
	fixture.Execute(t, s.options.Database, fmt.Sprintf(fillClub, 200, s.discord.User("Member").ID, 10))
	s.start().see(s.run(s.home, s.games, "/leaderboard programs:true"), "2. ")
}

// BenchmarkClub times whole commands, from the user's side.
func BenchmarkClub(b *testing.B) {
	for _, matches := range []int{100_000, 1_000_000} {
		b.Run(strconv.Itoa(matches), func(b *testing.B) {
			s := newStage(b, sandbox.Options{Forgetful: true}).start()
			s.alternate(s.begin("paper-soccer"), up, up, up, up, up, up)
			people := make([]user, 500)
			for i := range people {
				people[i] = s.discord.User("Member " + strconv.Itoa(i))
			}
			fixture.Must(b, s.stop())
			db, err := sql.Open("sqlite", s.options.Database+"?_pragma=cache_size(-1000000)&_pragma=synchronous(OFF)")
			fixture.Must(b, err)
			_, err = db.ExecContext(b.Context(), fmt.Sprintf(fillClub, matches, people[0].ID, len(people)))
			fixture.Must(b, errors.Join(err, db.Close()))
			s.options.Pace = time.Second
			s.options.NoPauses, s.options.Unguarded = false, true
			abroad := s.start().discord.Channel(2, "abroad")
			for _, u := range people {
				s.run(u, s.games, "/play paper-soccer")
				s.run(u, abroad, "/play quoridor visibility:public")
				u.Admin = true
			}
			for _, host := range people[:5] {
				cup := s.run(host, s.games, "/tournament format:swiss")
				for _, u := range people[:128] {
					s.press(u, cup, "Sign up")
				}
			}
			for _, c := range [][2]string{
				{"/lobby", "Join 5"}, {"/stats", "against"}, {"/leaderboard", "4. "}, {"/replay", "Turn 6"},
				{"/leaderboard programs:true", "4. "}, {"/admin", "Void"}, {"/seek", "Paper soccer"},
				{"/replay match:", ""}, {"/admin void:", ""}, {"/play quoridor program:m", ""},
			} {
				b.Run(strings.Trim(c[0], "/:"), func(b *testing.B) {
					for i := 0; b.Loop(); i++ {
						if c[1] != "" {
							s.see(s.run(people[i%len(people)], s.games, c[0]), c[1])
						} else if offered, err := s.discord.Suggest(people[i%len(people)], s.games, c[0]); err != nil ||
							len(offered.Choices) != 25 {
							b.Fatal("too few are offered", err)
						}
					}
				})
			}
		})
	}
}
