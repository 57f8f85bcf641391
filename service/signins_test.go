package service_test

import (
	"errors"
	"strconv"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/kit/throttle"
	"kickabout/service"
	"kickabout/service/access"
	"kickabout/service/lobby"
	"kickabout/service/people"
	"kickabout/store"
)

func (p process) browser(key string) access.Asker {
	p.t.Helper()
	who, err := p.SignIns.Open(p.t.Context(), key, access.Asker{Visitor: throttle.Caller{Person: key, Address: "a"}})
	fixture.Must(p.t, err)
	return who
}

func (p process) enrolled(key, name string) access.Asker {
	p.t.Helper()
	who := p.browser(key)
	who.Name = name
	who, err := p.SignIns.Enrol(p.t.Context(), who, people.Browser{Key: key})
	fixture.Must(p.t, err)
	return who
}

// carry signs a browser in as someone, and returns its new key.
func (p process) carry(who access.Asker, key string) string {
	p.t.Helper()
	code, err := p.SignIns.Code(p.t.Context(), who)
	fixture.Must(p.t, err)
	next, err := p.SignIns.Redeem(p.t.Context(), p.browser(key), code, key)
	fixture.Must(p.t, err)
	if _, err := p.SignIns.Redeem(p.t.Context(), p.browser("late"), code, ""); err == nil {
		p.t.Error("a code has worked twice")
	}
	return next
}

var againstAI = lobby.Wish{Kind: "quoridor", AI: true, Visibility: game.Private}

func TestAGuestIsOnePersonOnEveryDevice(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		ctx := t.Context()
		_, err := a.Puzzles.Do(ctx, a.browser("phone"), "quoridor", tutor.Daily)
		fixture.Must(t, err)
		phone := a.enrolled("phone", "Ada")
		first := a.sure(a.Lobby.Create(ctx, phone, againstAI))
		a.sure(a.Lobby.Create(ctx, a.enrolled("laptop", "Other"), againstAI))
		key := b.carry(phone, "laptop")
		laptop := b.browser(key)
		if len(b.unfinished(laptop)) != 2 || !b.practises(store.GuestUser(laptop.TokenHash)) || laptop.Caller() != phone.Caller() {
			t.Error("their matches, puzzles or limits have not come along")
		}

		_, err = b.People.Change(ctx, laptop, func(p *game.Profile) { p.Name, p.Shirt, p.FastAI = "Grace", "green", true })
		fixture.Must(t, err)
		for _, id := range []game.ID{first.ID, a.sure(a.Lobby.Create(ctx, phone, againstAI)).ID} {
			if p := a.stored(id).Players[0]; p.Name != "Grace" || p.Preferences != (game.Preferences{Shirt: "green", FastAI: true}) {
				t.Errorf("the seat has %+v", p)
			}
		}

		_, holder := a.link(phone, first)
		_, codeErr := a.SignIns.Code(ctx, holder)
		_, listErr := a.SignIns.Devices(ctx, holder)
		if codeErr == nil || listErr == nil || a.People.Forget(ctx, holder) == nil || len(a.unfinished(holder)) > 0 {
			t.Error("a seat's link opens more than that seat")
		}

		fixture.Must(t, b.People.ForgetBrowser(ctx, key, nil))
		if a.browser("phone").SignedIn() || a.stored(first.ID).Players[0].Name != "" || a.practises(store.GuestUser(phone.TokenHash)) {
			t.Error("something of them is left")
		}
	})
}

func TestAnEndedDeviceKeepsNothing(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		ctx, phone := t.Context(), a.enrolled("phone", "Ada")
		m := a.sure(a.Lobby.Create(ctx, phone, againstAI))
		link, _ := a.link(phone, m)
		laptop := b.browser(b.carry(phone, "laptop"))
		devices, err := b.SignIns.Devices(ctx, laptop)
		if err != nil || len(devices) != 2 {
			t.Fatal(devices, err)
		}
		if devices[0].Current {
			devices[0], devices[1] = devices[1], devices[0]
		}
		fixture.Must(t, b.SignIns.End(ctx, b.enrolled("stranger", ""), devices[1].ID))
		fixture.Must(t, b.SignIns.End(ctx, laptop, devices[0].ID))

		_, keyErr := a.SignIns.Open(ctx, "phone", access.Asker{})
		_, linkErr := a.Passes.Open(ctx, link)
		_, tokenErr := a.Matches.Get(ctx, access.Asker{Actor: game.Actor{TokenHash: access.HashSecret("phone")}}, m.ID)
		if !errors.Is(keyErr, people.ErrSignedOut) || linkErr == nil || tokenErr == nil {
			t.Errorf("its key gives %v, its link %v, and its key as a seat token %v", keyErr, linkErr, tokenErr)
		}
		if b.SignIns.End(ctx, laptop, devices[1].ID) == nil {
			t.Error("a guest has locked themselves out")
		}
	})
}

func TestOnlyAGuestsOwnOldSeatsAreTakenOver(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		ctx, north, south := t.Context(), visitor("North", "a"), visitor("South", "a")
		m := a.sure(a.Lobby.Create(ctx, north, lobby.Wish{Kind: "quoridor", Visibility: game.Public}))
		northsLink, _ := a.link(north, m)
		southsLink, _ := a.link(south, a.sure(a.Lobby.Join(ctx, south, m.ID)))
		usersLink, _ := a.link(host, a.begin("quoridor", host, guest))
		other := a.enrolled("other", "")
		othersLink, _ := a.link(other, a.sure(a.Lobby.Create(ctx, other, againstAI)))

		passes := []string{"NOSUCH", northsLink, southsLink, usersLink, othersLink}
		fixture.Must(t, b.SignIns.TakeOver(ctx, b.browser("phone"), people.Browser{Key: "phone"}, passes))
		if own := a.unfinished(a.browser("phone")); len(own) != 1 || own[0].ID != m.ID || own[0].Own != game.Seat(0).Only() {
			t.Errorf("they have %+v", own)
		}
		for _, pass := range passes[2:] {
			_, err := a.Passes.Open(ctx, pass)
			fixture.Must(t, err)
		}
	})
}

func TestIdleGuestsAndOldCodesExpire(t *testing.T) {
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		ctx, now := t.Context(), time.Now()
		p := newProcess(t, url, func(c *service.Config) { c.Now = func() time.Time { return now } })
		idle, regular := p.enrolled("idle", "Idle"), p.enrolled("regular", "Regular")
		m := p.sure(p.Lobby.Create(ctx, idle, againstAI))
		unused := p.carry(regular, "unused")
		_, err := p.Puzzles.Do(ctx, regular, "quoridor", tutor.Daily)
		code, codeErr := p.SignIns.Code(ctx, host)
		fixture.Must(t, errors.Join(err, codeErr))
		now = now.Add(people.CodeLasts + time.Second)
		if _, err := p.SignIns.Whose(ctx, code); err == nil {
			t.Error("an old code works")
		}
		now = now.AddDate(0, 0, 89)
		p.browser("regular")
		now = now.AddDate(0, 0, 2)

		fixture.Must(t, errors.Join(p.Passes.RemoveExpired(ctx), p.Puzzles.RemoveIdle(ctx)))
		if known, err := p.db.KnowsGuest(ctx, idle.TokenHash); known || err != nil || p.stored(m.ID).Players[0].Name != "" {
			t.Error("the idle guest is still stored", err)
		}
		if !p.browser("regular").SignedIn() || !p.practises(store.GuestUser(regular.TokenHash)) || p.browser(unused).SignedIn() {
			t.Error("the regular has lost something, or kept their unused device")
		}
	})
}

func TestAnEleventhBrowserEndsTheLeastUsed(t *testing.T) {
	now := time.Now()
	p := newProcess(t, fixture.SQLite(t), func(c *service.Config) { c.Now = func() time.Time { return now } })
	first := p.carry(host, "first")
	for i := range 10 {
		now = now.Add(time.Second)
		p.carry(host, strconv.Itoa(i))
	}
	devices, err := p.SignIns.Devices(t.Context(), host)
	if _, ended := p.SignIns.Open(t.Context(), first, access.Asker{}); err != nil || len(devices) != 10 || ended == nil {
		t.Error(devices, err, ended)
	}
}
