package e2e

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/render"
)

func TestTheGatewayComesBackFromEveryDrop(t *testing.T) {
	s := newScene(t)
	board := s.begin("paper-soccer")
	for i, drop := range []func(){
		func() { s.discord.DropGateway(0, true) }, func() { s.discord.DropGateway(4009, false) }, s.discord.MuteGateway,
	} {
		logins := strings.Count(s.log.String(), "connected to the gateway")
		drop()
		s.until("a new connection", func() bool { return strings.Count(s.log.String(), "connected to the gateway") > logins })
		board = s.press([]user{s.home, s.away}[i%2], board, up)
	}
	if s.discord.EarlyLogins() > 0 {
		t.Error("it identified out of turn")
	}
}

func TestShardsShareTheServersWithinTheIdentifyLimit(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{Shards: 3}).start()
	for _, in := range []channel{s.games, s.discord.Channel(2, "b"), s.discord.Channel(3, "c"), s.discord.DM(s.home)} {
		s.see(s.run(s.home, in, "/play quoridor level:easy"), "to move")
	}
	if s.discord.Connected() != 3 || s.discord.EarlyLogins() > 0 {
		t.Errorf("%d shards, %d early logins", s.discord.Connected(), s.discord.EarlyLogins())
	}
	s.options.ShardCount, s.options.Shards = 3, []int{1, 2}
	s.restart(0)
	s.until("only its own shards are connected", func() bool { return s.discord.Connected() == 2 })
}

func TestNobodyLosesOnTimeWhileTheirShardIsDown(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{Shards: 2}).start()
	var boards [2]message
	for i := range boards { // one on each shard
		boards[i] = s.press(s.away, s.run(s.home, s.discord.Channel(i+1, "games"), "/play quoridor time:1m"), "Join")
	}
	s.options.ShardCount, s.options.Shards = 2, []int{0}
	s.restart(0)
	s.pass(2 * time.Minute)
	s.until("one turn has run out, and the other is held", func() bool {
		a, b := s.stored(boards[0]), s.stored(boards[1])
		return a.Status.Over() && b.Unseen != 0 || b.Status.Over() && a.Unseen != 0
	})
}

func TestARevokedTokenStopsTheBotWithAMessage(t *testing.T) {
	s := newScene(t)
	s.troubled = true
	s.discord.RevokeToken()
	s.until("it has stopped", func() bool { return s.app.Store.Ping(t.Context()) != nil || !s.app.Bot.Healthy() })
	if err := s.app.Wait(); err == nil || !strings.Contains(err.Error(), "DISCORD_TOKEN was rejected") {
		t.Errorf("stopped with %v", err)
	}
	s.stop = nil
}

func TestTheEndpointTakesOnlyFreshSignedRequests(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{})
	s.options.InteractionsAddr = "127.0.0.1:0"
	endpoint := "http://" + s.start().app.Interactions
	for age, want := range map[time.Duration]int{0: 200, time.Hour: 401} {
		answer, err := s.discord.SendSigned(endpoint, time.Now().Add(-age), []byte(`{"type":1}`))
		if fixture.Must(t, err); answer.Body.Close() != nil || answer.StatusCode != want {
			t.Errorf("a ping %v old: %s", age, answer.Status)
		}
	}
	if forged := s.fetch(
		"POST",
		endpoint,
		`{"type":1}`,
		"X-Signature-Timestamp",
		fmt.Sprint(time.Now().Unix()),
		"X-Signature-Ed25519",
		strings.Repeat("00", 64),
	); forged.status != 401 {
		t.Errorf("a wrong signature: %d", forged.status)
	}
	s.discord.UseEndpoints(endpoint)
	if s.see(s.alternate(s.begin("paper-soccer"), up, up, up, up, up, up), "wins"); s.discord.Connected() > 0 {
		t.Error("it uses the gateway too")
	}
}

// newHookedScene runs a hook before each picture is drawn.
func newHookedScene(t *testing.T, capacity int, hook func()) *scene {
	t.Parallel()
	s := newStage(t, sandbox.Options{})
	s.options.Capacity, s.options.Encode = capacity, func(paint func(render.Canvas)) []byte {
		hook()
		return render.PNG(paint)
	}
	return s.start()
}

func TestAPanicCostsOneInteraction(t *testing.T) {
	var armed atomic.Bool
	s := newHookedScene(t, 0, func() {
		if armed.Swap(false) {
			panic("the painter slipped")
		}
	})
	board := s.begin("paper-soccer")
	s.troubled = true
	armed.Store(true)
	s.private(s.press(s.home, board, up), "Something went wrong")
	s.see(s.press(s.away, s.await(board, "**Away** to move"), up), "Lines drawn: 2")
}

func TestASlowAnswerIsDeferredAndPastCapacityItSaysSo(t *testing.T) {
	release := make(chan struct{})
	s := newHookedScene(t, 1, func() { <-release })
	slow, err := s.discord.Command(s.home, s.games, "/puzzle")
	if fixture.Must(t, err); slow.Type != sandbox.LaterMessage {
		t.Errorf("answered with type %d", slow.Type)
	}
	s.private(s.run(s.away, s.games, "/lobby"), "too busy")
	close(release)
	s.await(slow.Message, "Today’s puzzle")
}

// lockDatabase holds SQLite's write lock, as another program might, until unlock is called.
func (s *scene) lockDatabase() (unlock func() error) {
	db, err := sql.Open("sqlite", s.options.Database+"?_txlock=immediate&_pragma=busy_timeout(20000)")
	fixture.Must(s.t, err)
	tx, err := db.BeginTx(s.t.Context(), nil)
	fixture.Must(s.t, err)
	return func() error { return errors.Join(tx.Rollback(), db.Close()) }
}

func TestAMoveThatCannotBeStoredIsNotShown(t *testing.T) {
	s := newScene(t)
	board := s.begin("paper-soccer")
	s.troubled = true
	unlock := s.lockDatabase()
	_, err := s.discord.Click(s.home, board, s.button(board, up).ID)
	fixture.Must(t, err)
	s.posted(s.games, s.home, "Something went wrong")
	fixture.Must(t, unlock())
	s.see(s.press(s.home, s.see(s.discord.Current(board), "Kick-off!"), left), "Lines drawn: 1")
}

func TestAServingProcess(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{})
	bot, err := s.spawn()
	fixture.Must(t, err)
	board := s.alternate(s.begin("paper-soccer"), up, up)
	metrics, err := bot.Metrics(t.Context())
	if _, alive := bot.Get(
		t.Context(),
		"/healthz",
	); errors.Join(err, alive) != nil || metrics["kickabout_changes_total"] != 4 ||
		!strings.Contains(s.log.String(), "permissions=309237746688") {
		t.Errorf("%v, %v; %v changes, or no invite link", err, alive, metrics["kickabout_changes_total"])
	}
	fixture.Must(t, s.prepare([]string{"OPS_ADDR=" + bot.Addresses["OPS_ADDR"]}, "health").Run())
	s.discord.MuteGateway()
	s.until("it is not ready", func() bool {
		_, err := bot.Get(t.Context(), "/readyz")
		return err != nil
	})
	backup := t.TempDir() + "/backup.db"
	if s.command("backup", backup); s.prepare(nil, "backup", backup).Run() == nil {
		t.Error("a backup was overwritten")
	}
	fixture.Must(t, bot.Stop(syscall.SIGTERM))

	s.options.Database = backup
	if out := s.command(
		"verify",
		strings.ToUpper(string(subjectOf(board))),
	); !strings.Contains(
		out,
		"agrees: paper-soccer, running, 2 moves",
	) {
		t.Error(out)
	}
	s.start().see(s.press(s.home, board, up), "Lines drawn: 3")
}

func TestCopyDBMovesEverythingToPostgres(t *testing.T) {
	target, s := fixture.Postgres(t), newScene(t)
	s.run(s.home, s.games, "/settings name:Keeper")
	s.run(s.home, s.games, "/admin")
	s.resign(s.away, s.contested(""))
	board, cup, stats := s.alternate(s.begin("paper-soccer"), up), s.run(s.home, s.games, "/tournament"), s.run(s.home, s.games, "/stats")
	fixture.Must(t, s.stop())
	if out := s.command(
		"copy-db",
		s.options.Database,
		target,
	); !strings.Contains(out, "seats: 4 of 4 rows") ||
		s.prepare(nil, "copy-db", s.options.Database, target).Run() == nil {
		t.Errorf("no progress, or it copied twice:\n%s", out)
	}
	s.options.Database = target
	s.start().see(s.press(s.away, board, up), "**Keeper** to move")
	s.see(s.press(s.away, cup, "Sign up"), "1 player")
	if after := s.run(s.home, s.games, "/stats"); after.Content != stats.Content || !bytes.Equal(after.Files[0].Data, stats.Files[0].Data) {
		t.Errorf("%s\nbecame\n%s", stats.Content, after.Content)
	}
	fixture.Must(t, s.stop())
}

func TestCommandsSayWhatToMend(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{})
	if out := s.command("doctor") + s.command("--version"); strings.Count(out, "ok   ") != 6 || !strings.Contains(out, "\nkickabout ") {
		t.Error(out)
	}
	for _, c := range [][3]string{
		{"DISCORD_TOKEN=", "serve", "DISCORD_TOKEN is not set"}, {"DISCORD_TOKEN=wrong", "serve", "DISCORD_TOKEN was rejected"},
		{"DISCORD_TOKEN=wrong", "doctor", "MEND Discord"}, {"DATABASE_URL=no/such/folder.db", "doctor", "MEND database"},
		{"HTTP_ADDR=80", "doctor", "MEND settings: HTTP_ADDR"}, {"DATABASE_URL=mysql://db", "serve", "postgres://"},
		{"", "arena hard grandmaster", "is not one of: very-easy"},
	} {
		if out, err := s.prepare(
			strings.Fields(c[0]),
			strings.Fields(c[1])...).CombinedOutput(); err == nil ||
			!strings.Contains(string(out), c[2]) {
			t.Errorf("%s %s: %v\n%s", c[0], c[1], err, out)
		}
	}
}

func TestTheBenchPlaysABot(t *testing.T) {
	t.Parallel()
	out := newStage(t, sandbox.Options{}).command("bench", "--matches=3", "--moves=30", "--players=1")
	if !strings.Contains(out, "0 told busy, 0 unanswered") {
		t.Error(out)
	}
}
