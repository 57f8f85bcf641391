package e2e

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"kickabout/app/bench"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
)

// gate holds the first request to Discord that fits, once it is armed.
// It goes on to Discord when the gate opens, even if its sender has died.
type gate struct {
	fits    atomic.Pointer[func(r *http.Request, body string) bool]
	reached chan struct{}
	open    func()
	passed  chan struct{}
}

// withGate puts a gate before Discord's REST API. Call it before the bot starts.
func (s *scene) withGate() *gate {
	opened := make(chan struct{})
	g := &gate{reached: make(chan struct{}), passed: make(chan struct{}), open: sync.OnceFunc(func() { close(opened) })}
	proxy := httputil.NewSingleHostReverseProxy(s.options.DiscordAPI)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // Discord will refuse a part of one
		r.Body = io.NopCloser(bytes.NewReader(body))
		if fits := g.fits.Load(); fits != nil && (*fits)(r, string(body)) && g.fits.CompareAndSwap(fits, nil) {
			close(g.reached)
			<-opened
			defer close(g.passed)
			lasting, cancel := context.WithCancel(context.WithoutCancel(r.Context()))
			defer cancel()
			r = r.WithContext(lasting)
		}
		proxy.ServeHTTP(w, r)
	}))
	s.t.Cleanup(server.Close)
	s.t.Cleanup(g.open)
	address, err := url.Parse(server.URL)
	fixture.Must(s.t, err)
	s.options.DiscordAPI = address
	return g
}

func (s *scene) awaitClosed(what string, signal <-chan struct{}) {
	s.t.Helper()
	select {
	case <-signal:
	case <-time.After(patience):
		s.t.Fatal("this never came:", what)
	}
}

func (g *gate) arm(method, text string) {
	g.fits.Store(new(func(r *http.Request, body string) bool { return r.Method == method && strings.Contains(body, text) }))
}

func TestAPlayerWhoIsMovedBackDuringTheSignpostGetsABoard(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{})
	g, dm := s.withGate(), s.discord.DM(s.home)
	other := s.discord.Channel(1, "other")
	code := s.start().run(s.home, dm, "/play paper-soccer visibility:public time:1h")
	s.answered(s.discord.Click(s.away, s.run(s.away, other, "/lobby"), "enter:"+string(subjectOf(code))+":1:"))
	board := s.await(code, "**Home** to move")

	g.arm(http.MethodPatch, "goes on in another place")
	s.run(s.home, s.games, "/board")
	s.awaitClosed("the request", g.reached)
	s.discord.SetState(s.games, sandbox.Deleted)
	s.moveElsewhere(board, s.home, "n")
	s.until("they are moved back", func() bool { return s.stored(board).Players[0].Place.Room == game.Room(dm.ID) })
	g.open()
	s.awaitClosed("its answer", g.passed)
	s.press(s.away, s.posted(other, s.away, "**Away** to move"), right)
	s.see(s.press(s.home, s.await(board, "Lines drawn: 2"), up), "Lines drawn: 3")
}

func TestASeatWithoutARowIsNotInSight(t *testing.T) {
	s := newScene(t)
	board := s.alternate(s.begin("paper-soccer time:1h"), up, up)
	fixture.Must(t, s.stop())
	s.discord.Delete(board)
	fixture.Execute(t, s.options.Database, `DELETE FROM boards`)
	s.start().pass(61 * time.Minute)
	if board = s.posted(s.games, s.home, "**Home** to move"); s.timeLeft(board) < 58*time.Minute {
		t.Errorf("%v are left", s.timeLeft(board))
	}
}

func TestAnEditThatLandsAfterItsProcessHasDiedIsDrawnOver(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{})
	g, dm := s.withGate(), s.discord.DM(s.home)
	bot, err := s.spawn("DISCORD_API_URL=" + s.options.DiscordAPI.String())
	fixture.Must(t, err)
	s.until("the bot is connected", func() bool { return s.discord.Connected() > 0 })
	board, db := s.run(s.home, dm, "/play paper-soccer"), fixture.Open(t, s.options.Database)
	s.until("its message is stored", func() bool { // killed before that, the bot would post a new one
		rows, err := db.Boards(t.Context(), subjectOf(board))
		return err == nil && len(rows) == 1 && rows[0].Message == board.ID
	})
	g.arm(http.MethodPatch, "is thinking")
	s.discord.DelayUploads(3 * time.Second) // so that the click is deferred, and its picture follows as an edit
	_, err = s.discord.Click(s.home, board, s.button(board, up).ID)
	fixture.Must(t, err)
	s.awaitClosed("the request", g.reached)
	s.discord.DelayUploads(0)
	_ = bot.Stop(os.Kill) // it reports the signal

	s.options.Pace = 4 * pace // requests are taken to arrive within 60 paces
	s.start().pass(time.Minute)
	edits := s.await(board, "Last turn").Edits
	g.open()
	s.awaitClosed("its answer", g.passed)
	if s.discord.Current(board).Edits == edits {
		t.Fatal("the late edit has not landed")
	}
	s.await(board, "**Home** to move")
}

func TestAChoiceOfPlaceStandsAgainstAMoveToTheDM(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{})
	g, other := s.withGate(), s.discord.Channel(1, "other")
	board := s.start().begin("paper-soccer")
	g.arm(http.MethodPost, "goes on here")
	s.discord.SetState(s.games, sandbox.Deleted)
	s.moveElsewhere(board, s.home, "n")
	s.awaitClosed("the request", g.reached)
	chosen := s.run(s.home, other, "/board")
	g.open()
	s.press(s.away, s.posted(s.discord.DM(s.away), s.away, "**Away** to move"), right)
	if s.await(chosen, "Lines drawn: 2"); s.stored(board).Players[0].Place.Room != game.Room(other.ID) {
		t.Error("Home was moved")
	}
	if left := s.discord.Messages(s.discord.DM(s.home), s.home); len(left) > 0 {
		t.Errorf("their DM has %s", read(left[0]))
	}
}

func TestTwoQuickPressesOfPlayTheAIStartOneMatch(t *testing.T) {
	s := newScene(t)
	help := s.run(s.home, s.games, "/help game:quoridor")
	first, second := s.press(s.home, help, "Play the AI"), s.press(s.home, help, "Play the AI")
	if s.await(first, "has moved"); subjectOf(first) != subjectOf(second) {
		t.Error("there are two matches")
	}
}

func TestASlowReviewIsAnswered(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{})
	board := s.start().resign(s.away, s.contested(""))
	time.AfterFunc(21*time.Second, s.occupyCoach()) // a second more than a handler has
	s.private(s.press(s.home, board, "Review"), "kickabout.png")
}

func TestAReviewThatAStopCutsShortIsAnswered(t *testing.T) {
	s := newScene(t)
	s.troubled = true
	board := s.resign(s.away, s.contested(""))
	s.occupyCoach()
	answer, err := s.discord.Click(s.home, board, s.button(board, "Review").ID)
	fixture.Must(t, s.stop())
	s.private(s.answered(answer, err), "went wrong")
}

func TestAPageHearsOfAMoveThatWasMadeWhileItsProcessWasCutOff(t *testing.T) {
	s, other := replicas(t, func() {})
	s.troubled = true
	board := s.begin("paper-soccer")
	v, err := other.Service.Matches.Get(t.Context(), asking(s.away), subjectOf(board))
	fixture.Must(t, err)
	pass, err := other.Service.Passes.Issue(t.Context(), asking(s.away), v)
	fixture.Must(t, err)
	page := s.openTab(bench.PageSeat{Match: string(v.ID), Pass: pass})
	// A commit without a notification, which is all that a listener sees of one during a restart of PostgreSQL.
	fixture.Execute(t, s.options.Database, `UPDATE matches SET version = version + 1, revision = revision + 1, log = '0 3 9 0'`)
	fixture.Execute(t, s.options.Database, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
		WHERE datname = current_database() AND pid <> pg_backend_pid()`)
	fixture.Must(t, page.SetReadDeadline(time.Now().Add(20*time.Second))) // before the page's own next look
	if page.next(); page.State.Board.Steps != "0" {
		t.Errorf("%+v", page.State)
	}
}
