package e2e

import (
	"fmt"
	"net"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"kickabout/api"
	"kickabout/app"
	"kickabout/app/games"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/kit/throttle"
	"kickabout/render"
)

func TestACursorPressStoresNothingAndALanguageLeavesRollingAlone(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		dice, fences := s.begin("dice-soccer auto-roll:true"), s.begin("quoridor")
		s.pick(s.home, s.run(s.home, s.games, "/settings"), "de")
		before := s.stored(fences).Revision
		s.see(s.pick(s.home, s.press(s.home, s.await(fences, "ist am Zug"), "━ Zaun"), "e3h"), "Setzen")
		if !s.stored(dice).Players[0].Preferences.AutoRoll || s.stored(fences).Revision != before {
			s.t.Errorf("%+v, and revision %d became %d", s.stored(dice).Players[0], before, s.stored(fences).Revision)
		}
	})
}

// replicas starts two bots on one PostgreSQL. The scene's own runs a hook before each picture.
func replicas(t *testing.T, hook func()) (s *scene, other *app.App) {
	url := fixture.Postgres(t)
	s = newStage(t, sandbox.Options{})
	s.options.Database, s.options.InteractionsAddr = url, "127.0.0.1:0"
	other, stopOther := s.start().app, s.stop
	t.Cleanup(func() { fixture.Must(t, stopOther()) })
	s.options.Encode = func(paint func(render.Canvas)) []byte {
		hook()
		return render.PNG(paint)
	}
	s.discord.UseEndpoints("http://" + s.start().app.Interactions)
	return s, other
}

func TestAFinishedBoardIsNotLeftRunningByASlowReplica(t *testing.T) {
	var slow atomic.Bool
	drawing, finished := make(chan struct{}), make(chan struct{})
	s, other := replicas(t, func() {
		if slow.Swap(false) {
			close(drawing)
			<-finished
		}
	})
	board := s.begin("paper-soccer")
	slow.Store(true)
	s.moveElsewhere(board, s.home, "n")
	<-drawing
	_, err := other.Service.Matches.Resign(t.Context(), asking(s.away), subjectOf(board))
	fixture.Must(t, err)
	edits := s.await(board, "**Home** wins").Edits
	time.Sleep(4 * pace) // the other replica lets go of the board
	close(finished)
	s.until("the late picture lands", func() bool { return s.discord.Current(board).Edits > edits })
	s.await(board, "**Home** wins")
}

func TestEveryReplicaHearsOfEveryChange(t *testing.T) {
	s, other := replicas(t, func() {})
	board := s.begin("bounce-out")
	bell := other.Service.Live.Follow(t.Context(), subjectOf(board))
	s.until("the other replica hears of a private change", func() bool {
		_, err := s.app.Service.Matches.Aim(t.Context(), asking(s.home), subjectOf(board), game.AnyVersion, "90/5")
		return err == nil && len(bell.Rings) > 0
	})
}

func TestUnfinishedRequestsKeepNobodyOut(t *testing.T) {
	p := newScene(t).program()
	for range 200 {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", p.app.API)
		fixture.Must(t, err)
		defer func() { _ = conn.Close() }()
		_, err = fmt.Fprint(conn, "POST /api/v1/games HTTP/1.1\r\nHost: a\r\nContent-Length: 100\r\n\r\n{")
		fixture.Must(t, err)
	}
	for range 20 {
		p.call(200, "GET /games", "", "")
	}
}

// slowPainter stops at its first picture until it is told to go on.
type slowPainter struct {
	render.Painter
	wait func()
}

func (p slowPainter) Paint(c render.Canvas, s *render.Scene) {
	p.wait()
	p.Painter.Paint(c, s)
}

func TestABusyRefusalCostsNoAllowance(t *testing.T) {
	t.Parallel()
	s, begun, goOn := newStage(t, sandbox.Options{}), make(chan struct{}), make(chan struct{})
	s.options.Limits, s.options.Games = api.DefaultLimits, games.All()
	s.options.Limits.Replays.Person = throttle.Rate{Burst: 2, Every: time.Hour}
	s.options.Games[0].Painter = slowPainter{s.options.Games[0].Painter, sync.OnceFunc(func() {
		close(begun)
		<-goOn
	})}
	p := s.start().program()
	path, _, tokens := p.pair(`{"game": "paper-soccer"}`)
	var first sync.WaitGroup
	first.Go(func() {
		p.fetch("GET", "http://"+p.app.API+"/api/v1"+path+"/replay.gif", "", "Authorization", "Bearer "+tokens[0])
	})
	<-begun
	p.refused(429, "busy", "GET "+path+"/replay.gif", tokens[0], "")
	close(goOn)
	first.Wait()
	p.call(200, "GET "+path+"/replay.gif", tokens[0], "")
}

// longMatch stores a public match of Quoridor in which both pawns pace to and fro, as the first edition of the rules allows.
func (s *scene) longMatch(moves int) game.ID {
	db := fixture.Open(s.t, s.options.Database)
	m, err := fixture.Insert(s.t.Context(), db, games.All().Library(), game.Proposal{
		Kind:       "quoridor",
		Visibility: game.Public,
		Players:    game.Players{{Role: game.Program, TokenHash: "a"}, {Role: game.Program, TokenHash: "b"}},
	})
	fixture.Must(s.t, err)
	log := strings.Repeat("0 1 9 e2\n1 1 9 e8\n0 1 9 e1\n1 1 9 e9\n", moves/4)
	fixture.Execute(s.t, s.options.Database, fmt.Sprintf(`UPDATE matches SET log = '%s', version = %d`, log, moves+1))
	fixture.Execute(s.t, s.options.Database, `UPDATE matches SET details = json_remove(details, '$.edition')`)
	return m.ID
}

// strain has 54 clients ask for a long match's log and never read it, while another gets its replay.
// It returns the bot's metrics of that moment.
func (s *scene) strain(route string) map[string]float64 {
	id := s.longMatch(60_000)
	bot, err := s.spawn("HTTP_ADDR=127.0.0.1:0", "HTTP_CLIENT_HEADER=X-Client")
	fixture.Must(s.t, err)
	defer func() { _ = bot.Stop(os.Kill) }()
	address := bot.Addresses["HTTP_ADDR"]
	for n := range 54 {
		conn, err := new(net.Dialer).DialContext(s.t.Context(), "tcp", address)
		fixture.Must(s.t, err)
		defer func() { _ = conn.Close() }()
		_, err = fmt.Fprintf(conn, "GET /api/v1/games/%s/%s HTTP/1.1\r\nHost: a\r\nX-Client: 192.0.2.%d\r\n\r\n", id, route, n)
		fixture.Must(s.t, err)
	}
	if film := s.fetch("GET", fmt.Sprintf("http://%s/api/v1/games/%s/replay.gif", address, id), ""); film.status != 200 {
		s.t.Fatalf("%s", film.body)
	}
	metrics, err := bot.Metrics(s.t.Context())
	fixture.Must(s.t, err)
	return metrics
}

func TestMemoryDoesNotFollowLengthTimesReaders(t *testing.T) {
	for _, route := range []string{"moves", "events"} {
		// The heap's high-water mark, which unlike the resident size leaves out the race detector.
		heap := newStage(t, sandbox.Options{}).strain(route)["go_memstats_heap_sys_bytes"]
		if heap == 0 || heap > 120e6 {
			t.Errorf("%s: the heap grew to %.0f MB", route, heap/1e6)
		}
	}
}

func BenchmarkLongMatch(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(newStage(b, sandbox.Options{}).strain("moves")["process_resident_memory_bytes"]/1e6, "MB")
	}
}
