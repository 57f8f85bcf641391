package backups

import (
	"errors"
	"os"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/kit/throttle"
	"kickabout/service/access"
	"kickabout/service/lobby"
	"kickabout/service/people"
)

func (h *host) browser(key string) access.Asker {
	who, err := h.SignIns.Open(h.Context(), key, access.Asker{})
	if !errors.Is(err, people.ErrSignedOut) {
		fixture.Must(h, err)
	}
	return who
}

func TestARestoreBringsBackNoErasedGuestAndNoEndedSignIn(t *testing.T) {
	for name, databaseLost := range map[string]bool{"replaced": false, "lost": true} {
		t.Run(name, func(t *testing.T) {
			h, ctx, wish := newHost(t), t.Context(), lobby.Wish{Kind: "quoridor", AI: true}
			signIn := func(who access.Asker) string {
				return h.secret(h.SignIns.Redeem(ctx, h.browser("new"), h.secret(h.SignIns.Code(ctx, who)), ""))
			}
			ended, kept := signIn(owner), signIn(rival)
			former := access.NewGuest("Earlier name", throttle.Caller{})
			pass := h.secret(h.Passes.Issue(ctx, former, h.sure(h.Lobby.Create(ctx, former, wish))))
			shy, phone := h.browser("phone"), people.Browser{Key: "phone"}
			shy.Name = "Shy guest"
			shy, err := h.SignIns.Enrol(ctx, shy, phone)
			fixture.Must(t, err)

			backup := h.backUp()
			fixture.Must(t, h.SignIns.TakeOver(ctx, shy, phone, []string{pass}))
			fixture.Must(t, errors.Join(h.People.ForgetBrowser(ctx, phone.Key, nil), h.SignIns.EndAll(ctx, owner)))
			if databaseLost {
				h.stop()
				fixture.Must(t, os.Remove(h.path))
			}
			h.restore(backup)

			if devices, err := h.SignIns.Devices(ctx, owner); err != nil || len(devices) > 0 || h.browser(ended).SignedIn() {
				t.Error("an ended sign-in is back", devices, err)
			}
			if h.browser(phone.Key).SignedIn() || h.holds("Shy guest") || h.holds("Earlier name") || !h.browser(kept).SignedIn() {
				t.Error("the guest is back, or someone else is signed out")
			}
		})
	}
}
