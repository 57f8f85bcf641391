package service_test

import (
	"errors"
	"strings"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/service/access"
)

// link returns a pass to a seat, and its holder.
func (p process) link(who access.Asker, v *access.View) (string, access.Asker) {
	p.t.Helper()
	pass, err := p.Passes.Issue(p.t.Context(), who, v)
	fixture.Must(p.t, err)
	holder, err := p.Passes.Open(p.t.Context(), pass)
	fixture.Must(p.t, err)
	return pass, holder
}

// lost returns a match that the host has resigned, as they see it.
func (p process) lost() *access.View {
	return p.sure(p.Matches.Resign(p.t.Context(), host, p.contest(p.begin("quoridor", host, guest)).ID))
}

func TestWhatCameFromALinkIsRevokedWithIt(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		ctx, first := t.Context(), a.lost()
		link, holder := a.link(host, first)
		rematch := a.sure(a.Lobby.Rematch(ctx, holder, first.ID))
		second, next := a.link(holder, rematch)
		a.sure(a.Lobby.Join(ctx, guest, rematch.ID))
		a.sure(a.Matches.Resign(ctx, next, rematch.ID))
		last := a.sure(a.Lobby.Rematch(ctx, next, rematch.ID))
		third, _ := a.link(next, last)
		own, _ := a.link(host, last)

		_, err := b.Passes.Replace(ctx, host, first)
		fixture.Must(t, err)
		for i, pass := range []string{link, second, third} {
			if _, err := a.Passes.Open(ctx, pass); !errors.Is(err, access.ErrBadPass) {
				t.Errorf("link %d of the chain: %v", i+1, err)
			}
		}
		if _, err := a.Passes.Issue(ctx, next, last); !errors.Is(err, access.ErrBadPass) {
			t.Errorf("a page that was open still gets a link: %v", err)
		}
		if _, err := a.Passes.Open(ctx, own); err != nil {
			t.Errorf("the owner's own link to the last match: %v", err)
		}
	})
}

func TestALinkHoldsOneOfItsOwnersMatchesAtATime(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		first := a.lost()
		_, holder := a.link(host, first)
		overlap(a, b, 4, func(p process, turn int) {
			_, err := p.Lobby.PlayOn(t.Context(), holder, first.ID, turn, "en")
			if err != nil && !strings.Contains(err.Error(), "link-in-use") {
				t.Error(err)
			}
		})
		if _, err := a.Lobby.Rematch(t.Context(), holder, first.ID); err == nil || len(a.unfinished(host)) != 1 {
			t.Errorf("the link holds %d matches: %v", len(a.unfinished(host)), err)
		}
	})
}

func TestALinkOpensNoSeatThatItsOwnerTookInTheChat(t *testing.T) {
	p := newProcess(t, fixture.SQLite(t))
	first := p.lost()
	_, holder := p.link(host, first)
	rematch := p.sure(p.Lobby.Rematch(t.Context(), host, first.ID))
	if _, err := p.Lobby.Rematch(t.Context(), holder, first.ID); !errors.Is(err, game.ErrRematched) {
		t.Errorf("it follows into the rematch: %v", err)
	}
	if _, err := p.Matches.Get(t.Context(), holder, rematch.ID); !errors.Is(err, game.ErrNotFound) {
		t.Errorf("it sees the rematch: %v", err)
	}
}
