package e2e

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"kickabout/app"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/service/access"
)

// pushScene has a stand-in for the push services, and a clock that only the test moves.
type pushScene struct {
	*scene
	service *fixture.PushService
}

const pushDelay = 5 * time.Second

func newPushStage(t *testing.T, database string) pushScene {
	service, began := fixture.NewPushService(t), time.Now()
	s := pushScene{newTouchStage(t, sandbox.Options{}), service}
	s.options.Database, s.options.PushTransport = database, service.Transport
	s.options.Now = func() time.Time { return began.Add(time.Duration(s.ahead.Load())) }
	return s
}

func newPushScene(t *testing.T, database string) pushScene {
	s := newPushStage(t, database)
	s.start()
	return s
}

func onEachDatabaseWithPushes(t *testing.T, test func(pushScene)) {
	t.Parallel()
	fixture.EachDatabase(t, func(t *testing.T, url string) { test(newPushScene(t, url)) })
}

type browserSubscription struct {
	Endpoint string `json:"endpoint"`
	Keys     fields `json:"keys"`
}

func asInBrowser(s *fixture.Subscriber) browserSubscription {
	return browserSubscription{s.Endpoint, fields{"p256dh": s.P256dh, "auth": s.Auth}}
}

type pushRequest struct {
	Browser, Pass, Language, Host string
	Subscription, Former          browserSubscription
}

type pushStatus struct {
	On  bool
	Key string
}

// ask checks the code of the refusal, which is "" for none.
func (s pushScene) ask(route string, form pushRequest, refusal string) pushStatus {
	s.t.Helper()
	form.Host = cmp.Or(form.Host, "games.example.org")
	body, err := json.Marshal(form)
	fixture.Must(s.t, err)
	var reply struct {
		Answer  pushStatus
		Problem struct{ Code string }
	}
	got := s.fetch("POST", "http://"+s.app.API+"/play/"+route, string(body)).body
	if fixture.Must(s.t, json.Unmarshal(got, &reply)); reply.Problem.Code != refusal {
		s.t.Fatalf("%s: want %q, got %.300s", route, refusal, got)
	}
	return reply.Answer
}

func (s pushScene) newSubscriber() *fixture.Subscriber {
	subscriber := s.service.Subscribe(s.ask("push", pushRequest{}, "").Key)
	s.t.Cleanup(func() {
		for _, secret := range []string{path.Base(subscriber.Endpoint), subscriber.P256dh, subscriber.Auth} {
			if strings.Contains(s.log.String(), secret) {
				s.t.Error("a subscription is in the log")
			}
		}
	})
	return subscriber
}

func (s pushScene) subscribe(d device, language string) *fixture.Subscriber {
	s.t.Helper()
	subscriber := s.newSubscriber()
	s.ask("subscribe", pushRequest{Browser: d.key, Language: language, Subscription: asInBrowser(subscriber)}, "")
	return subscriber
}

// after lets time pass, and waits until no push is due or under way. One that is claimed is due exactly a minute later.
func (s pushScene) after(d time.Duration) {
	s.t.Helper()
	s.pass(d)
	now := s.options.Now()
	unsettled := fmt.Sprintf("pushes WHERE due_at <= %d OR due_at = %d", now.UnixMilli(), now.Add(time.Minute).UnixMilli())
	s.until("the pushes are settled", func() bool { return s.countRows(unsettled) == 0 })
}

// told checks the titles of what a browser has been sent since the last look.
func (s pushScene) told(subscriber *fixture.Subscriber, titles ...string) []fixture.Pushed {
	s.t.Helper()
	got := subscriber.Received()
	if !slices.EqualFunc(got, titles, func(m fixture.Pushed, title string) bool { return s.payload(m)["title"] == title }) {
		s.t.Fatalf("want %q, got %+v", titles, got)
	}
	return got
}

func (s pushScene) payload(m fixture.Pushed) (all fields) {
	fixture.Must(s.t, json.Unmarshal([]byte(m.Payload), &all))
	return all
}

// meet starts a match of Quoridor, in which the host moves first.
func meet(host, friend device) string {
	match, code := host.invite("North")
	friend.post("join", fields{"code": code, "name": "South"}, "")
	return match
}

func (d device) play(match, move string) {
	d.s.t.Helper()
	page := d.open(match)
	page.ask("play", move, "")
	fixture.Must(d.s.t, page.Close())
}

func (d device) carryTo(other device) device {
	return device{d.s, other.post("redeem", fields{"code": d.post("sign-in-code", nil, "").Code}, "").Key}
}

func TestEachOfAPersonsBrowsersIsToldOnceATurnInItsLanguage(t *testing.T) {
	onEachDatabaseWithPushes(t, func(s pushScene) {
		host, friend := device{s.scene, "host"}, device{s.scene, "friend"}
		phone, friends := s.subscribe(host, "en"), s.subscribe(friend, "en")
		laptop := s.subscribe(host.carryTo(device{s.scene, "laptop"}), "de-AT")
		match, code := host.invite("")
		friend.post("join", fields{"code": code, "name": "<b>S"}, "")
		s.after(pushDelay - time.Second)
		s.told(phone)
		s.after(time.Second)
		first := s.told(phone, "Your move")[0]
		want := fields{"match": match, "title": "Du bist dran", "body": "Quoridor · <b>S", "language": "de"}
		if got := s.payload(s.told(laptop, "Du bist dran")[0]); !maps.Equal(got, want) {
			s.t.Errorf("%+v", got)
		}
		m, err := s.load(game.ID(match))
		if fixture.Must(s.t, err); (m.TurnTime-pushDelay-first.TTL).Abs() > time.Second || first.Sender != "https://games.example.org" {
			s.t.Errorf("with %v a turn: %+v", m.TurnTime, first)
		}
		s.told(friends, "Your match has begun")

		host.play(match, "e2")
		s.restart(time.Hour)
		s.after(0)
		s.told(friends, "Your move")
		s.restart(time.Hour)
		s.after(2 * time.Minute)
		s.told(friends)
		s.told(phone)

		friend.play(match, "e8")
		s.after(pushDelay)
		if next := s.told(phone, "Your move")[0]; next.Topic == "" || next.Topic != first.Topic {
			s.t.Error("the newer push does not replace the older")
		}
	})
}

func TestNobodyIsToldWhatTheyKnow(t *testing.T) {
	onEachDatabaseWithPushes(t, func(s pushScene) {
		host, friend := device{s.scene, "host"}, device{s.scene, "friend"}
		phone, friends := s.subscribe(host, "en"), s.subscribe(friend, "en")
		laptop := host.carryTo(device{s.scene, "laptop"})
		look := func(d device, match string, behind int) {
			page := d.open(match)
			page.State.Version -= behind
			page.ask("seen", "", "")
		}
		host.post("create", fields{"game": "quoridor", "against": "ai"}, "")
		host.play(host.post("create", fields{"game": "quoridor", "against": "device"}, "").Match, "e2")
		match := meet(host, friend)
		host.play(match, "e2")
		s.after(pushDelay)
		s.told(phone)
		s.told(friends, "Your move")

		friend.play(match, "e8")
		look(laptop, match, 0)
		s.after(pushDelay)
		s.told(phone)

		host.play(match, "e3")
		look(host, match, 0)
		look(friend, match, 1)
		s.after(pushDelay)
		s.told(friends, "Your move")

		friend.play(match, "e7")
		friend.open(match).ask("resign", "", "")
		s.after(pushDelay)
		s.told(phone)
	})
}

func TestSomeoneWhoPlaysInTheChatGetsTimeToMoveThere(t *testing.T) {
	t.Parallel()
	s := newPushScene(t, fixture.SQLite(t))
	phone := s.subscribe(s.signInByLink(s.home), "en")
	board := s.alternate(s.begin("paper-soccer"), up, right)
	s.after(pushDelay)
	s.told(phone)
	s.after(time.Minute)
	s.told(phone, "Your move")

	s.press(s.home, board, downLeft) // it bounces, so the turn goes on
	s.after(2 * time.Minute)
	s.told(phone)

	s.alternate(s.begin("paper-soccer"), up, right, downLeft)
	s.after(2 * time.Minute)
	s.told(phone)
}

func TestTwoProcessesShareOneKeyAndSendEachPushOnce(t *testing.T) {
	t.Parallel()
	s := newPushScene(t, fixture.Postgres(t))
	ctx, stop := context.WithCancel(t.Context())
	options := s.options
	options.HTTPAddr = ""
	second, err := app.Start(ctx, options)
	fixture.Must(t, err)
	defer func() { stop(); fixture.Must(t, second.Wait()) }()
	var keys [2]string
	fixture.Together(2, func(i int) { keys[i], _ = []*app.App{s.app, second}[i].Service.Pushes.PublicKey(ctx) })
	if keys[0] == "" || keys[0] != keys[1] {
		t.Fatal(keys)
	}
	host := device{s.scene, "host"}
	phone := s.subscribe(host, "en")
	for range 10 {
		meet(host, device{s.scene, "friend"})
	}
	s.after(pushDelay)
	s.told(phone, slices.Repeat([]string{"Your move"}, 10)...)
}

func TestAFailedPushIsRetriedWithinBounds(t *testing.T) {
	onEachDatabaseWithPushes(t, func(s pushScene) {
		host, friend := device{s.scene, "host"}, device{s.scene, "friend"}
		phone := s.subscribe(host, "en")
		hangUp := func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
		phone.Answer(fixture.Status(429, "Retry-After", "30"), hangUp, fixture.Status(500), fixture.Status(503), hangUp)
		match := meet(host, friend)
		for _, wait := range []time.Duration{5, 30, 20, 40, 80} {
			s.after((wait - 1) * time.Second)
			s.told(phone)
			s.after(time.Second)
			s.told(phone, "Your move")
		}
		if s.countRows("pushes") > 0 || !strings.Contains(s.log.String(), "service=web.push.apple.com") {
			s.t.Error("it has not given up, or does not say so")
		}

		for i, status := range []int{http.StatusForbidden, http.StatusGone} {
			phone.Answer(fixture.Status(status))
			host.play(match, []string{"e2", "e3"}[i])
			friend.play(match, []string{"e8", "e7"}[i])
			s.after(pushDelay)
			s.told(phone, "Your move")
			if on := s.ask("push", pushRequest{Browser: host.key}, "").On; on == (status == http.StatusGone) || s.countRows("pushes") > 0 {
				s.t.Errorf("after %d it is tried again, or the subscription is on: %v", status, on)
			}
		}
	})
}

func TestASilentPushServiceHoldsUpNoMoveAndNoOtherPush(t *testing.T) {
	t.Parallel()
	s := newPushScene(t, fixture.SQLite(t))
	host, friend := device{s.scene, "host"}, device{s.scene, "friend"}
	phone, friends := s.subscribe(host, "en"), s.subscribe(friend, "en")
	answer := make(chan struct{})
	defer close(answer)
	phone.Answer(func(http.ResponseWriter, *http.Request) { <-answer })
	match := meet(host, friend)
	s.pass(pushDelay)
	s.until("both requests", func() bool { return s.service.Requests() == 2 })
	host.play(match, "e2")
	s.pass(pushDelay)
	s.until("the next turn's", func() bool { return s.service.Requests() == 3 && s.countRows("pushes") == 1 })
	if s.told(friends, "Your match has begun", "Your move"); s.countRows("pushes WHERE failures > 0") > 0 {
		t.Error("they have waited for the first to time out")
	}
}

func TestABadSubscriptionIsRefusedAndNotStored(t *testing.T) {
	t.Parallel()
	s := newPushScene(t, fixture.SQLite(t))
	good := asInBrowser(s.newSubscriber())
	seat := device{s.scene, "host"}.post("create", fields{"game": "quoridor"}, "")
	activity, err := s.app.Service.Passes.SignIn(t.Context(), access.Asker{Actor: game.Actor{User: "someone"}})
	fixture.Must(t, err)
	for _, c := range []struct {
		form    pushRequest
		refusal string
	}{
		{pushRequest{Browser: "a", Subscription: browserSubscription{"https://example.org/a", good.Keys}}, "unknown-push-service"},
		{pushRequest{Browser: "a", Subscription: browserSubscription{Endpoint: good.Endpoint}}, "unreadable-request"},
		{pushRequest{Browser: "a", Subscription: good, Host: strings.Repeat("a", 254)}, "unreadable-request"},
		{pushRequest{Subscription: good}, "bad-pass"},
		{pushRequest{Pass: seat.Pass, Subscription: good}, "bad-pass"},
		{pushRequest{Pass: activity, Subscription: good}, "bad-pass"},
	} {
		s.ask("subscribe", c.form, c.refusal)
	}
	if s.countRows("subscriptions") > 0 {
		t.Error("one is stored")
	}
}

func TestASubscriptionThatTheBrowserReplacesIsFollowed(t *testing.T) {
	onEachDatabaseWithPushes(t, func(s pushScene) {
		host := device{s.scene, "host"}
		first, second, third := s.subscribe(host, "en"), s.subscribe(host, "sl"), s.newSubscriber()
		guessed, elsewhere := asInBrowser(second), asInBrowser(third)
		guessed.Keys["auth"], elsewhere.Endpoint = third.Auth, "https://example.org/a"
		s.ask("renew-subscription", pushRequest{Former: guessed, Subscription: asInBrowser(third)}, "bad-pass")
		s.ask("renew-subscription", pushRequest{Former: asInBrowser(second), Subscription: elsewhere}, "unknown-push-service")
		s.ask("renew-subscription", pushRequest{Former: asInBrowser(second), Subscription: asInBrowser(third)}, "")
		meet(host, device{s.scene, "friend"})
		s.after(pushDelay)
		s.told(first)
		s.told(second)
		s.told(third, "Tvoja poteza")
	})
}

func TestASubscriptionEndsWithItsSignIn(t *testing.T) {
	onEachDatabaseWithPushes(t, func(s pushScene) {
		guest, friend := device{s.scene, "guest"}, device{s.scene, "friend"}
		kept, erased, home := s.subscribe(guest, "en"), device{s.scene, "erased"}, s.signInByLink(s.home)
		switchedOff, signedOut := guest.carryTo(device{s.scene, "a"}), guest.carryTo(device{s.scene, "b"})
		ended := []*fixture.Subscriber{
			s.subscribe(switchedOff, "en"), s.subscribe(signedOut, "en"), s.subscribe(erased, "en"), s.subscribe(home, "en"),
		}
		for _, d := range []device{guest, erased, home} { // their pushes are stored already
			meet(d, friend)
		}
		file, err := base64.StdEncoding.DecodeString(erased.post("export", nil, "").Zip)
		fixture.Must(s.t, err)
		users, err := base64.StdEncoding.DecodeString(home.post("export", nil, "").Zip)
		fixture.Must(s.t, err)
		for i, data := range []string{unzipped(s.t, file, "guest.json"), unzipped(s.t, users, s.home.ID+".json")} {
			if own := ended[2+i]; !strings.Contains(data, own.Endpoint) || strings.Contains(data, own.Auth) {
				s.t.Error("their data lacks the subscription, or has its secret:", data)
			}
		}

		s.ask("unsubscribe", pushRequest{Browser: switchedOff.key}, "")
		s.ask("unsubscribe", pushRequest{Browser: switchedOff.key}, "")
		guest.post("sign-out", fields{"signIn": access.HashSecret(access.HashSecret(signedOut.key))}, "")
		erased.post("erase", nil, "")
		s.press(s.home, s.run(s.home, s.games, "/forget-me"), "Erase my data")
		s.after(pushDelay)
		if s.told(kept, "Your move"); s.service.Requests() != 1 || s.countRows("subscriptions") != 1 {
			s.t.Error("one has outlived its sign-in")
		}

		s.restart(91 * 24 * time.Hour)
		s.until("an unused one has gone", func() bool { return s.countRows("subscriptions") == 0 })
	})
}

func TestABrowserThatSignsInIsToldOfItsNewPersonsTurnsOnly(t *testing.T) {
	onEachDatabaseWithPushes(t, func(s pushScene) {
		friend, other := device{s.scene, "friend"}, device{s.scene, "other"}
		other.invite("")
		for _, owner := range []device{other, s.signInByLink(s.home)} {
			guest := device{s.scene, "a guest of " + owner.key}
			phone := s.subscribe(guest, "en")
			if !s.ask("push", pushRequest{Browser: owner.carryTo(guest).key}, "").On {
				s.t.Error("the switch is off")
			}
			if owner != other { // a guest who becomes a user is kept aside
				meet(guest, friend)
			}
			match := meet(owner, friend)
			s.after(pushDelay)
			if got := s.payload(s.told(phone, "Your move")[0]); got["match"] != match {
				s.t.Errorf("%+v", got)
			}
		}
	})
}

func TestPushesGoOnAfterACopyToPostgres(t *testing.T) {
	t.Parallel()
	target, s := fixture.Postgres(t), newPushScene(t, fixture.SQLite(t))
	host := device{s.scene, "host"}
	phone := s.subscribe(host, "en")
	meet(host, device{s.scene, "friend"})
	fixture.Must(t, s.stop())
	s.command("copy-db", s.options.Database, target)
	s.options.Database = target
	s.start()
	s.after(pushDelay)
	s.told(phone, "Your move")
}
