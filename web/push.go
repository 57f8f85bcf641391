package web

import (
	"context"
	"encoding/json"
	"regexp"
	"strings"

	"kickabout/game"
	"kickabout/kit/webpush"
	"kickabout/service/access"
	"kickabout/service/pushes"
	"kickabout/text"
	"kickabout/web/screen"
)

// pushForm is what a browser sends about its subscription.
type pushForm struct {
	// Former is one that the browser has replaced.
	Subscription, Former subscription
	// Host is the one in the page's address.
	Host string
}

// subscription is a PushSubscription, as its toJSON gives it.
type subscription struct {
	Endpoint string
	Keys     subscriptionKeys
}

type subscriptionKeys struct{ P256dh, Auth string }

func (s subscription) plain() webpush.Subscription {
	return webpush.Subscription{Endpoint: s.Endpoint, P256dh: s.Keys.P256dh, Auth: s.Keys.Auth}
}

// pushStatus is what the server knows of a browser's subscription.
type pushStatus struct {
	On bool `json:"on"`
	// Key is what to subscribe to.
	Key string `json:"key"`
	// Owner changes with whom the browser stands for. It is "" for someone of whom nothing is stored.
	Owner string `json:"owner"`
}

func (s *Site) pushStatus(ctx context.Context, f *form) (pushStatus, error) {
	who, err := s.reader(ctx, f)
	if err != nil {
		return pushStatus{}, err
	}
	return s.describePush(ctx, who)
}

func (s *Site) describePush(ctx context.Context, who access.Asker) (out pushStatus, err error) {
	if who.SignedIn() {
		out.Owner = access.HashSecret(who.Pass.SignIn + who.Holder())
	}
	if out.Key, err = s.Service.Pushes.PublicKey(ctx); err == nil {
		out.On, err = s.Service.Pushes.Subscribed(ctx, who)
	}
	return out, err
}

var hostName = regexp.MustCompile(`^[a-z0-9.-]{1,253}$`)

func (s *Site) subscribe(ctx context.Context, f *form) (pushStatus, error) {
	wish := pushes.Wish{Subscription: f.Subscription.plain(), Language: string(f.language()), Site: s.PublicURL}
	if !strings.HasPrefix(wish.Site, "https://") { // Apple refuses a push that names no such address
		if wish.Site = "https://" + f.Host; !hostName.MatchString(f.Host) {
			return pushStatus{}, screen.ErrUnreadable
		}
	}
	who, err := s.enrolled(ctx, f, s.signIns)
	if err == nil {
		err = s.Service.Pushes.Subscribe(ctx, who, wish)
	}
	if err != nil {
		return pushStatus{}, err
	}
	return s.describePush(ctx, who)
}

// renewSubscription is asked by the service worker, which does not have the browser's key.
func (s *Site) renewSubscription(ctx context.Context, f *form) (done, error) {
	if err := spend(s.signIns, access.Asker{Visitor: f.visitor()}); err != nil {
		return done{}, err
	}
	return done{}, s.Service.Pushes.Renew(ctx, f.Former.plain(), f.Subscription.plain())
}

func (s *Site) unsubscribe(ctx context.Context, f *form) (done, error) {
	who, err := s.reader(ctx, f)
	if err != nil {
		return done{}, err
	}
	return done{}, s.Service.Pushes.Unsubscribe(ctx, who)
}

// pushPayload is what the service worker shows. It is plain text, and holds nothing that opens a seat.
type pushPayload struct {
	Match    game.ID       `json:"match"`
	Title    string        `json:"title"`
	Body     string        `json:"body"`
	Language text.Language `json:"language"`
}

// ComposePush is the page's pushes.Compose.
func ComposePush(v *access.View, reason game.CallReason, language string) []byte {
	l := text.Match(language)
	var others []string
	for seat, p := range v.Players {
		if !v.Own.Has(game.Seat(seat)) {
			others = append(others, l.Player(p))
		}
	}
	title := l.T("push.your-move")
	if reason == game.KickOff {
		title = l.T("push.kick-off")
	}
	body := l.Game(v.Kind) + " · " + strings.Join(others, ", ")
	payload, _ := json.Marshal(pushPayload{v.ID, title, body, l}) // strings cannot fail
	return payload
}
