package service_test

import (
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/service"
	"kickabout/service/lobby"
)

func TestTheClockStandsInAnOutage(t *testing.T) {
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		now, reachable := time.Now(), true
		p := newProcess(t, url, func(c *service.Config) { c.Now = func() time.Time { return now } })
		p.Clock.PauseUnless(func() bool { return reachable })
		fixture.Must(t, p.Clock.Begin(t.Context()))
		m := p.begin("quoridor", host, guest)
		now, reachable = now.Add(time.Hour), false
		p.sure(p.move(m, "e2"))
		now, reachable = now.Add(time.Hour), true
		fixture.Must(t, p.Clock.Begin(t.Context()))
		m = p.sure(p.Matches.Get(t.Context(), host, m.ID))
		if left := m.Until.Sub(now); (left - m.TurnTime).Abs() > time.Second {
			t.Errorf("%v are left of %v", left, m.TurnTime)
		}
		if m = p.sure(p.move(m, "e8")); m.Log[1].At < m.Log[0].At || m.Log[1].At > time.Second {
			t.Errorf("the log is %+v", m.Log)
		}
	})
}

func TestALockedMatchHoldsUpNoOtherClock(t *testing.T) {
	url := fixture.Postgres(t)
	p, wish := newProcess(t, url), lobby.Wish{Kind: "quoridor"}
	stuck, free := p.sure(p.Lobby.Create(t.Context(), host, wish)), p.sure(p.Lobby.Create(t.Context(), guest, wish))
	fixture.Hold(t, url, `SELECT pg_advisory_xact_lock(hashtextextended('`+string(stuck.ID)+`', 0))`)
	later := newProcess(t, url, func(c *service.Config) { c.Now = func() time.Time { return time.Now().Add(48 * time.Hour) } })
	fixture.Must(t, later.Clock.RunDue(t.Context()))
	if p.stored(stuck.ID).Status.Over() || !p.stored(free.ID).Status.Over() {
		t.Errorf("the locked match is %s, and the other %s", p.stored(stuck.ID).Status, p.stored(free.ID).Status)
	}
}

func TestAWallClockThatIsPutBackLengthensNoTurn(t *testing.T) {
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		now := time.Now().Round(0)
		wall := func(c *service.Config) { c.Now = func() time.Time { return now } }
		p := newProcess(t, url, wall)
		fixture.Must(t, p.Clock.Begin(t.Context()))
		m := p.begin("quoridor", host, guest)
		hasItsTurn := func(when string) {
			if left := p.sure(p.Matches.Get(t.Context(), host, m.ID)).Until.Sub(now); (left - m.TurnTime).Abs() > time.Second {
				t.Errorf("%s, %v are left of %v", when, left, m.TurnTime)
			}
		}
		now = now.Add(-time.Hour)
		hasItsTurn("at once")
		fixture.Must(t, p.Clock.Begin(t.Context()))
		hasItsTurn("after a beat")
		now, p = now.Add(-time.Hour), newProcess(t, url, wall)
		fixture.Must(t, p.Clock.Begin(t.Context()))
		hasItsTurn("after it was put back while the bot was down")
	})
}
