package service_test

import (
	"errors"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/kit/throttle"
	"kickabout/service"
	"kickabout/service/access"
	"kickabout/service/lobby"
	"kickabout/store"
)

func (p process) practises(user game.UserID) bool {
	note, err := p.db.Note(p.t.Context(), user, "puzzle quoridor")
	fixture.Must(p.t, err)
	return note != ""
}

func TestGuestsPuzzlesAndSignInsExpire(t *testing.T) {
	t.Parallel()
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		ctx, now := t.Context(), time.Now()
		p := newProcess(t, url, func(c *service.Config) { c.Now = func() time.Time { return now } })
		idle, regular := access.NewGuest("Idle", throttle.Caller{Address: "a"}), access.NewGuest("Regular", throttle.Caller{Address: "b"})
		practise := func(who access.Asker) {
			_, err := p.Puzzles.Do(ctx, who, "quoridor", tutor.Daily)
			fixture.Must(t, err)
		}
		signIn := func() string {
			pass, err := p.Passes.SignIn(ctx, host)
			fixture.Must(t, err)
			return pass
		}
		for _, who := range []access.Asker{idle, regular, host} {
			practise(who)
		}
		expired := signIn()
		link, _ := p.link(host, p.begin("quoridor", host, guest))
		now = now.AddDate(0, 0, 89)
		practise(regular)
		now = now.AddDate(0, 0, 2)
		fresh := signIn()

		fixture.Must(t, errors.Join(p.Puzzles.RemoveIdle(ctx), p.Passes.RemoveExpired(ctx)))
		if p.practises(store.GuestUser(idle.TokenHash)) || !p.practises(store.GuestUser(regular.TokenHash)) || !p.practises(host.User) {
			t.Error("the wrong puzzles are left")
		}
		for pass, stays := range map[string]bool{expired: false, fresh: true, link: true} {
			if _, err := p.db.Pass(ctx, access.HashSecret(pass)); (err == nil) != stays {
				t.Errorf("a pass is to stay: %v; reading it gives %v", stays, err)
			}
		}
	})
}

func TestAGuestErasesThemselves(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		ctx, shy, other := t.Context(), visitor("Shy", "a"), visitor("Other", "b")
		open := a.sure(a.Lobby.Create(ctx, other, lobby.Wish{Kind: "quoridor", Seats: 2, Visibility: game.Public}))
		m := a.sure(a.Lobby.Join(ctx, shy, open.ID))
		link, holder := a.link(shy, m)
		_, err := a.Puzzles.Do(ctx, shy, "quoridor", tutor.Daily)
		fixture.Must(t, errors.Join(err, b.People.Forget(ctx, holder)))

		after := a.sure(a.Matches.Get(ctx, other, m.ID))
		if !after.Status.Over() || after.Players[0].Name != "Other" || a.stored(m.ID).Players[1] != (game.Player{Role: game.Forgotten}) {
			t.Errorf("it is %s, with %+v", after.Status, after.Players)
		}
		if _, err := a.Passes.Open(ctx, link); err == nil || a.practises(store.GuestUser(shy.TokenHash)) {
			t.Errorf("their link or their puzzles are left: %v", err)
		}
	})
}

func TestALinkToASeatErasesNoAccount(t *testing.T) {
	p := newProcess(t, fixture.SQLite(t))
	_, holder := p.link(host, p.begin("quoridor", host, guest))
	if err := p.People.Forget(t.Context(), holder); !errors.Is(err, access.ErrBadPass) || len(p.unfinished(host)) != 1 {
		t.Error(err)
	}
}
