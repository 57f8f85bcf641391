package table_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"kickabout/app/games"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/bounceout"
	"kickabout/internal/table"
)

func newTable(t *testing.T) *table.Table {
	db, all := fixture.Open(t, fixture.SQLite(t)), games.All()
	return table.New(game.NewService(game.Config{Store: db, Library: all.Library()}), db, all.Books())
}

func asker(user game.UserID, community game.Community, room game.Room) table.Asker {
	return table.Asker{Actor: game.Actor{User: user}, Name: string(user), Place: game.Place{Community: community, Room: room}}
}

var host, guest = asker("host", "club", "games"), asker("guest", "club", "games")

func TestWhoSeesAMatch(t *testing.T) {
	tb := newTable(t)
	viewers := map[string]table.Asker{
		"host": asker("host", "", "dm"), "onlooker": asker("a", "club", "games"), "member": asker("b", "club", "other"),
		"outsider": asker("c", "pub", "bar"), "stranger": {},
	}
	for visibility, allowed := range map[game.Visibility]string{
		game.Private: "host onlooker", game.Local: "host onlooker member", game.Public: "host onlooker member outsider stranger",
	} {
		m, err := tb.Lobby.Create(t.Context(), host, table.Wish{Kind: "quoridor", Visibility: visibility})
		fixture.Must(t, err)
		for name, who := range viewers {
			_, seen := tb.Matches.Get(t.Context(), who, m.ID)
			v, resigned := tb.Matches.Resign(t.Context(), who, m.ID)
			hidden := errors.Is(seen, game.ErrNotFound)
			if hidden == strings.Contains(allowed, name) || hidden != errors.Is(resigned, game.ErrNotFound) || hidden != (v == nil) {
				t.Errorf("%s, in a %s match: %v, %v", name, visibility, seen, resigned)
			}
		}
	}
}

func TestAViewHoldsOnlyItsViewersSecrets(t *testing.T) {
	tb := newTable(t)
	m, err := tb.Lobby.Create(t.Context(), host, table.Wish{Kind: "bounce-out", Seats: 3, Visibility: game.Private})
	fixture.Must(t, err)
	code, third := string(m.Code), asker("third", "", "dm")
	joined, err := tb.Lobby.JoinByCode(t.Context(), guest, code)
	if fixture.Must(t, err); joined.Code != "" || !joined.NeedsCode {
		t.Errorf("the guest has the code %q", joined.Code)
	}
	m, err = tb.Lobby.JoinByCode(t.Context(), third, code)
	fixture.Must(t, err)
	_, locked := tb.Matches.Play(t.Context(), host, m.ID, table.Typed{Text: "35/7", Version: m.Version})
	_, aimed := tb.Matches.Press(t.Context(), guest, m.ID, table.Press{Version: m.Version, Action: "0.power.9"})
	fixture.Must(t, errors.Join(locked, aimed))
	for ownAim, who := range map[bool]table.Asker{true: guest, false: third} {
		v, err := tb.Matches.Get(t.Context(), who, m.ID)
		fixture.Must(t, err)
		last, err := v.At(len(v.Log))
		all := fmt.Sprint(v.Log, v.Details, last.Log, last.Details)
		if err != nil || strings.Contains(all, "35/7") || strings.Contains(all, "/9") != ownAim || v.Seed+last.Seed != "" {
			t.Errorf("%s has %s: %v", who.User, all, err)
		}
	}
}

// slowControls makes presses overlap.
type slowControls struct{ bounceout.Rules }

func (s slowControls) Press(m *game.Match, seat game.Seat, action string) (game.Effect, error) {
	time.Sleep(5 * time.Millisecond)
	return s.Rules.Press(m, seat, action)
}

func TestQuickAimsThroughTwoProcessesAllCount(t *testing.T) {
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		var tables []*table.Table
		for range 2 {
			db := fixture.Open(t, url)
			tables = append(tables, table.New(game.NewService(game.Config{Store: db, Library: game.Library{slowControls{}}}), db, nil))
		}
		m, err := tables[0].Lobby.Create(t.Context(), host, table.Wish{Kind: "bounce-out", Level: game.Easy})
		fixture.Must(t, err)
		_, err = tables[0].Matches.Aim(t.Context(), host, m.ID, m.Version, "0/1")
		fixture.Must(t, err)
		var presses errgroup.Group
		for i := range 6 {
			presses.Go(func() error {
				_, err := tables[i%2].Matches.Press(t.Context(), host, m.ID, table.Press{Version: m.Version, Action: "0.turn.5"})
				return err
			})
		}
		fixture.Must(t, presses.Wait())
		if m, err = tables[1].Matches.Get(t.Context(), host, m.ID); err != nil || m.Drafts[0] != "30/1+0/0+0/0" {
			t.Errorf("the aim is %s: %v", m.Drafts[0], err)
		}
	})
}
