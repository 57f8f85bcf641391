package backups

import (
	"errors"
	"os"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/pushes"
)

func TestARestoreBringsBackNoSubscriptionThatWasEnded(t *testing.T) {
	for name, databaseLost := range map[string]bool{"replaced": false, "lost": true} {
		t.Run(name, func(t *testing.T) {
			h, ctx, service := newHost(t), t.Context(), fixture.NewPushService(t)
			key := h.secret(h.Pushes.PublicKey(ctx))
			browsers, wishes := map[game.UserID]access.Asker{}, map[game.UserID]pushes.Wish{}
			for _, user := range []game.UserID{"off", "signed-out", "erased", "moved", "kept"} {
				code := h.secret(h.SignIns.Code(ctx, member(user)))
				browsers[user] = h.browser(h.secret(h.SignIns.Redeem(ctx, h.browser("new"), code, "")))
				wishes[user] = pushes.Wish{Subscription: service.Subscribe(key).Subscription}
				fixture.Must(t, h.Pushes.Subscribe(ctx, browsers[user], wishes[user]))
			}

			backup := h.backUp()
			fixture.Must(t, errors.Join(h.Pushes.Unsubscribe(ctx, browsers["off"]), h.SignIns.EndAll(ctx, member("signed-out")),
				h.People.Forget(ctx, member("erased")), h.Pushes.Subscribe(ctx, browsers["off"], wishes["moved"])))
			if databaseLost {
				h.stop()
				fixture.Must(t, os.Remove(h.path))
			}
			h.restore(backup)

			for user, wish := range wishes {
				if _, missing := h.db.SubscriptionAt(ctx, wish.Endpoint); (missing == nil) != (user == "kept") {
					t.Errorf("%s: %v", user, missing)
				}
			}
			if h.holds(wishes["erased"].Endpoint) || h.secret(h.Pushes.PublicKey(ctx)) != key {
				t.Error("the file holds an erased endpoint, or another key")
			}
		})
	}
}
