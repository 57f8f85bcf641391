package service_test

import (
	"errors"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/kit/throttle"
	"kickabout/service"
	"kickabout/service/access"
	"kickabout/service/lobby"
)

func visitor(browser, address string) access.Asker {
	return access.NewGuest(browser, throttle.Caller{Person: browser, Address: address})
}

func (p process) registerEngine() access.Asker {
	_, token, err := p.Programs.Register(p.t.Context(), third, "Engine")
	fixture.Must(p.t, err)
	engine, err := p.Programs.Open(p.t.Context(), token)
	fixture.Must(p.t, err)
	return engine
}

var engineWish = lobby.Wish{Kind: "quoridor", Program: "Engine"}

func TestNoChallengerTakesAllOfAProgramsPlaces(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, p, _ process) {
		p.registerEngine()
		granted := func(who func() access.Asker, want int, refusal string) {
			t.Helper()
			for range want {
				p.sure(p.Lobby.Create(t.Context(), who(), engineWish))
			}
			p.refusedWith(refusal)(p.Lobby.Create(t.Context(), who(), engineWish))
		}
		granted(func() access.Asker { return visitor("a", "school") }, 2, "program-share")
		granted(func() access.Asker { return visitor(string(game.NewID()), "school") }, 2, "program-busy")
		granted(func() access.Asker { return visitor("b", string(game.NewID())) }, 2, "program-share")
		granted(func() access.Asker { return visitor("c", "home") }, 0, "program-busy")
		granted(func() access.Asker { return host }, 2, "program-share")
		for range 3 { // its owner
			p.sure(p.Lobby.Create(t.Context(), third, engineWish))
		}
	})
}

func TestAProgramWaitsThreeMinutesForAFirstMove(t *testing.T) {
	p, pass := newProcessWithClock(t, fixture.SQLite(t))
	engine, idler, player := p.registerEngine(), visitor("a", "home"), visitor("b", "home")
	begin := func(who access.Asker) *access.View {
		return p.sure(p.Lobby.Join(t.Context(), engine, p.sure(p.Lobby.Create(t.Context(), who, engineWish)).ID))
	}
	idle, played := begin(idler), begin(player)
	played = p.sure(p.Matches.Play(t.Context(), player, played.ID, game.Attempt{Text: "e2", Version: played.Version}))
	p.sure(p.Matches.Play(t.Context(), engine, played.ID, game.Attempt{Text: "e8", Version: played.Version}))
	for range 3 {
		pass(time.Minute + time.Second)
	}
	if p.stored(idle.ID).Status != game.CalledOff || p.stored(played.ID).Status != game.Running {
		t.Errorf("the idle match is %s, and the other %s", p.stored(idle.ID).Status, p.stored(played.ID).Status)
	}
}

func TestAVisitorStoresNoMoreThanTheirAllowance(t *testing.T) {
	const allowance = 1 << 20
	url, daily := fixture.SQLite(t), throttle.Rate{Burst: allowance, Every: 24 * time.Hour}
	p := newProcess(t, url, func(c *service.Config) { c.StorageLimit = throttle.Limit{Person: daily, Address: daily} })
	size := func() int64 {
		fixture.Execute(t, url, `PRAGMA wal_checkpoint(TRUNCATE)`)
		file, err := os.Stat(url)
		fixture.Must(t, err)
		return file.Size()
	}
	pacing := lobby.Pasted{Kind: "quoridor", Unnamed: strings.Clone, Text: `[Edition "0"] ` + strings.Repeat("e2 e8 e1 e9 ", 500)}
	for address, store := range map[string]func(access.Asker) (*access.View, error){
		"matches": func(who access.Asker) (*access.View, error) {
			return p.Lobby.Create(t.Context(), who, lobby.Wish{Kind: "bounce-out", Seats: 4, AI: true})
		},
		"records": func(who access.Asker) (*access.View, error) {
			v, _, err := p.Lobby.Import(t.Context(), who, pacing)
			return v, err
		},
	} {
		player := visitor("player", address)
		running, before := p.sure(p.Lobby.Create(t.Context(), player, lobby.Wish{Kind: "quoridor", AI: true})), size()
		var err error
		for n := 0; err == nil && n < 1000; n++ {
			who := visitor(string(game.NewID()), address)
			var v *access.View
			if v, err = store(who); err == nil {
				_, err = p.Passes.Issue(t.Context(), who, v)
			}
		}
		p.refusedWith("stored-enough")(nil, err)
		grown := size() - before
		if t.Logf("%s have taken %d bytes", address, grown); grown > allowance {
			t.Fail()
		}
		p.sure(p.Matches.Play(t.Context(), player, running.ID, game.Attempt{Text: "e2", Version: running.Version}))
	}
}

// heldCoach counts its analyses, and has each wait to be let go.
type heldCoach struct {
	quoridor.Rules
	analyses *atomic.Int64
	goOn     chan struct{}
}

func (c heldCoach) NewJudge() game.Judge {
	c.analyses.Add(1)
	<-c.goOn
	return func(s game.State, _ float64) []game.Advice { return c.Rules.NewJudge()(s, 1) }
}

func TestEqualReviewsShareASearchAndAFullQueueSaysSo(t *testing.T) {
	coach := heldCoach{analyses: &atomic.Int64{}, goOn: make(chan struct{})}
	p := newProcess(t, fixture.SQLite(t), func(c *service.Config) { c.Library = game.Library{coach} })
	m := p.sure(p.Matches.Resign(t.Context(), host, p.contest(p.begin("quoridor", host, guest)).ID))
	var waiting, answered sync.WaitGroup
	for range 80 {
		waiting.Add(1)
		answered.Go(func() {
			if _, review, err := p.Coach.Review(t.Context(), member(game.UserID(game.NewID())), m.ID, waiting.Done); review == nil {
				t.Errorf("no review: %v", err)
			}
		})
	}
	waiting.Wait()
	if _, _, err := p.Coach.Review(t.Context(), host, m.ID, func() {}); !errors.Is(err, game.ErrBusy) {
		t.Errorf("the 81st gets %v", err)
	}
	close(coach.goOn)
	if answered.Wait(); coach.analyses.Load() != 1 {
		t.Errorf("there were %d searches", coach.analyses.Load())
	}
}
