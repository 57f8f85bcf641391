package webpush_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/kit/webpush"
)

type sender struct {
	service *fixture.PushService
	key     webpush.Key
	to      *fixture.Subscriber
}

func newSender(t testing.TB) sender {
	key, err := webpush.NewKey()
	fixture.Must(t, err)
	service := fixture.NewPushService(t)
	return sender{service, key, service.Subscribe(key.Public)}
}

func (s sender) send(ctx context.Context, to webpush.Subscription, topic string) error {
	m := webpush.Message{Payload: []byte("Živjo"), Topic: topic, TTL: time.Hour, Site: "https://games.example.org"}
	return webpush.Client{Transport: s.service.Transport}.Send(ctx, s.key, to, m)
}

func TestAMessageArrivesSignedAndEncryptedUnderItsTopic(t *testing.T) {
	s := newSender(t)
	for _, topic := range []string{"one", "one", "another, of more than thirty-two letters"} {
		fixture.Must(t, s.send(t.Context(), s.to.Subscription, topic))
	}
	got := s.to.Received()
	want := fixture.Pushed{Payload: "Živjo", Topic: got[1].Topic, Sender: "https://games.example.org", TTL: time.Hour}
	if got[0] != want || got[2].Topic == want.Topic {
		t.Errorf("%+v", got)
	}
}

func TestOnlyTheKnownServicesAreAccepted(t *testing.T) {
	s := newSender(t)
	to := s.to.Subscription
	for _, to.Endpoint = range []string{
		"https://fcm.googleapis.com/fcm/send/a:APA91b-_c", "https://fcm.googleapis.com/wp/a", "https://jmt17.google.com/fcm/send/a",
		"https://updates.push.services.mozilla.com/wpush/v2/gAAAA=", "https://web.push.apple.com/QGx-_",
		"https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2b%2f%3d",
	} {
		if err := to.Check(); err != nil {
			t.Errorf("%s: %v", to.Endpoint, err)
		}
	}
	for _, to.Endpoint = range []string{
		"", "https://example.org/a", "https://localhost/a", "https://127.0.0.1/a", "https://[::1]/a", "//fcm.googleapis.com/a",
		"http://fcm.googleapis.com/a", "https://fcm.googleapis.com:8443/a", "https://fcm.googleapis.com./a", "https://fcm.googleapis.com/",
		"https://fcm.googleapis.com.example.org/a", "https://fcm.googleapis.com@example.org/a", "https://a@fcm.googleapis.com/a",
		"https://example.org/.push.apple.com/a", "https://example.org#.push.apple.com/a", `https://example.org\.push.apple.com/a`,
		"https://notpush.apple.com/a", "https://xnotify.windows.com/a", "https://storage.googleapis.com/a", "https://jmt17.google.com/a",
		"https://fcm.googleapis.com/a\n", "https://fcm.googleapis.com/%zz", "https://fcm.googleapis.com/" + strings.Repeat("a", 2000),
	} {
		if err := s.send(t.Context(), to, ""); !errors.Is(err, webpush.ErrUnknownService) {
			t.Errorf("%.80q: %v", to.Endpoint, err)
		}
	}
	good := s.to.Subscription
	for _, keys := range [][2]string{
		{"", good.Auth}, {"B" + strings.Repeat("A", 86), good.Auth}, {good.P256dh + "\n", good.Auth},
		{good.P256dh, ""}, {good.P256dh, good.Auth + "AAAA"}, {good.P256dh, good.Auth[:20] + "\n\n"},
	} {
		to = webpush.Subscription{Endpoint: good.Endpoint, P256dh: keys[0], Auth: keys[1]}
		if err := s.send(t.Context(), to, ""); !errors.Is(err, webpush.ErrBadKeys) {
			t.Errorf("%q: %v", keys, err)
		}
	}
	if n := s.service.Requests(); n != 0 {
		t.Errorf("%d requests were sent", n)
	}
}

func TestEachAnswerHasItsOutcomeAndNoErrorHoldsTheEndpoint(t *testing.T) {
	s := newSender(t)
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	elsewhere := s.service.Subscribe(s.key.Public)
	for i, c := range []struct {
		answer http.HandlerFunc
		want   string
	}{
		{fixture.Status(404), "gone"}, {fixture.Status(410), "gone"}, {fixture.Status(403), "refused"},
		{fixture.Status(307, "Location", elsewhere.Endpoint), "refused"},
		{fixture.Status(429, "Retry-After", "120"), "again in 2m0s"}, {fixture.Status(503, "Retry-After", "soon"), "again in 0s"},
		{fixture.Status(503, "Retry-After", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)), "again in 1h0m0s"},
		{func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, "again in 0s"},
		{func(_ http.ResponseWriter, r *http.Request) { giveUp(); <-r.Context().Done() }, "again in 0s"},
	} {
		s.to.Answer(c.answer)
		err, got := s.send(ctx, s.to.Subscription, ""), "refused"
		if unavailable, ok := errors.AsType[*webpush.Unavailable](err); ok {
			got = fmt.Sprint("again in ", unavailable.RetryAfter.Round(time.Minute))
		} else if errors.Is(err, webpush.ErrGone) {
			got = "gone"
		}
		if err == nil || got != c.want || strings.Contains(err.Error(), s.to.Endpoint) || len(elsewhere.Received()) > 0 {
			t.Errorf("answer %d: want %s, got %s: %v", i, c.want, got, err)
		}
	}
}

// complaints keeps what the stand-in would fail a test for.
type complaints struct {
	testing.TB
	made chan string
}

func (c complaints) Error(args ...any) { c.made <- fmt.Sprint(args...) }

func TestTheStandInRefusesForgedAndUnreadableMessages(t *testing.T) {
	made := make(chan string, 1)
	honest, stranger := newSender(complaints{t, made}), newSender(t)
	for want, spoil := range map[string]func(*webpush.Key, *webpush.Subscription){
		"lacks the key":    func(k *webpush.Key, _ *webpush.Subscription) { *k = stranger.key },
		"bad signature":    func(k *webpush.Key, _ *webpush.Subscription) { k.Private = stranger.key.Private },
		"does not decrypt": func(_ *webpush.Key, to *webpush.Subscription) { to.Auth = stranger.to.Auth },
	} {
		s, to := honest, honest.to.Subscription
		if spoil(&s.key, &to); s.send(t.Context(), to, "") == nil {
			t.Fatal("it has accepted one that", want)
		}
		if got := <-made; !strings.Contains(got, want) {
			t.Errorf("want %q, got %q", want, got)
		}
	}
}
