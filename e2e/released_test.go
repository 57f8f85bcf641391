package e2e

import (
	"context"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/prometheus/client_golang/prometheus"

	"kickabout/api"
	"kickabout/app/games"
	"kickabout/bot"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/render"
)

// A program outside this module cannot make a table, and wires the front ends as the first release had it.
func TestFrontEndsStillWorkFromAServiceAndAStore(t *testing.T) {
	t.Parallel()
	s, all := newStage(t, sandbox.Options{}), games.All()
	db, o := fixture.Open(t, s.options.Database), s.options
	service := game.NewService(game.Config{Store: db, Library: all.Library(), ThinkTime: pace})
	chat := bot.New(bot.Config{
		Token: o.Token, API: o.DiscordAPI, RateLimit: o.RateLimit, Capacity: 8, Pace: pace,
		Service: service, Store: db, Games: all.Pads(), Encode: render.PNG, Log: o.Log, Metrics: prometheus.NewRegistry(),
	})
	programs := httptest.NewServer(api.New(api.Config{Service: service, Painters: all.Painters(), Log: o.Log, Limits: api.DefaultLimits}))
	defer programs.Close()
	ctx, stop := context.WithCancel(t.Context())
	fixture.Must(t, chat.Start(ctx))
	var running sync.WaitGroup
	running.Go(func() { _ = chat.Run(ctx) })
	defer running.Wait()
	defer stop()
	s.until("the bot is ready", chat.Healthy)

	board := s.run(s.home, s.games, "/play paper-soccer level:easy visibility:public")
	s.await(s.press(s.home, board, "Hint"), hinted)
	s.private(s.run(s.home, s.games, "/puzzle"), "Win in")
	s.see(s.press(s.home, s.begin("quoridor"), "━ Fence"), "Pick a place")
	if got := s.fetch("GET", programs.URL+"/api/v1/games/"+string(subjectOf(board)), ""); got.status != 200 {
		t.Errorf("%s", got.body)
	}
}
