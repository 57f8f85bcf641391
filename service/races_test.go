package service_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/game/rating"
	"kickabout/game/tournament"
	"kickabout/service"
	"kickabout/service/clubs"
	"kickabout/service/cups"
	"kickabout/service/lobby"
)

func TestOneOfRacingMovesIsPlayed(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		m := a.begin("quoridor", host, guest)
		var played atomic.Int64
		overlap(a, b, 2, func(p process, i int) {
			if _, err := p.move(m, []string{"a1h", "c1h"}[i]); err == nil {
				played.Add(1)
			} else if !errors.Is(err, game.ErrStale) {
				t.Error(err)
			}
		})
		if log := a.stored(m.ID).Log; played.Load() != 1 || len(log) != 1 {
			t.Errorf("%d were played: %v", played.Load(), log)
		}
	})
}

func TestQuickAimsThroughTwoProcessesAllCount(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		m := a.begin("bounce-out", host, guest)
		a.sure(a.Matches.Aim(t.Context(), host, m.ID, m.Version, "0/1"))
		overlap(a, b, 2, func(p process, _ int) {
			if _, err := p.Matches.Press(t.Context(), host, m.ID, m.Version, "0.turn.5"); err != nil {
				t.Error(err)
			}
		})
		if aim := a.stored(m.ID).Drafts[0]; aim != "10/1+0/0+0/0" {
			t.Errorf("the aim is %s", aim)
		}
	})
}

// countedControls counts how often a game's controls are run.
type countedControls struct {
	quoridor.Rules
	runs *int
}

func (c countedControls) Press(m *game.Match, seat game.Seat, action string) (game.Effect, error) {
	*c.runs++
	return c.Rules.Press(m, seat, action)
}

func TestAPressRunsTheControlsOnce(t *testing.T) {
	runs := 0
	p := newProcess(t, fixture.SQLite(t), func(c *service.Config) { c.Library = game.Library{countedControls{runs: &runs}} })
	m := p.begin("quoridor", host, guest)
	if m = p.sure(p.Matches.Press(t.Context(), host, m.ID, m.Version, "0")); runs != 1 || len(m.Log) != 1 {
		t.Errorf("%d runs made %v", runs, m.Log)
	}
}

func TestResultsCountOnce(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		ctx := t.Context()
		var ids []game.ID
		for range 3 {
			ids = append(ids, a.sure(a.Matches.Resign(ctx, third, a.contest(a.begin("bounce-out", host, guest, third)).ID)).ID)
		}
		overlap(a, b, 6, func(p process, i int) {
			if _, err := p.Matches.Resign(ctx, guest, ids[i/2]); err != nil && !errors.Is(err, game.ErrOver) {
				t.Error(err)
			}
		})
		for user, want := range map[game.UserID]rating.Record{"host": {Wins: 3}, "third": {Losses: 3}} {
			for _, ladder := range []rating.Ladder{{Kind: "bounce-out"}, {Kind: "bounce-out", Community: "club"}} {
				if s, err := b.db.Standing(ctx, ladder, user); err != nil || s.Record != want {
					t.Errorf("%s has %+v: %v", user, s, err)
				}
			}
		}
		// Three wins that each start from the last give three different ratings.
		history, err := b.db.RatingHistory(ctx, "host", "bounce-out", 10)
		if len(slices.Compact(slices.Sorted(slices.Values(history)))) != 3 {
			t.Errorf("the ratings were %v: %v", history, err)
		}
	})
}

func TestWhoeverIsErasedLeavesTheOthersTheirResult(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		m := a.contest(a.begin("bounce-out", host, guest, third))
		fixture.Must(t, b.People.Forget(t.Context(), third))
		m = a.sure(a.Matches.Resign(t.Context(), guest, m.ID))
		if m.Players[2] != (game.Player{Role: game.Forgotten}) || len(m.Rated) != 3 || m.Rated[0].To <= m.Rated[0].From {
			t.Errorf("%+v", m.Match)
		}
	})
}

func TestRightCodesNeverCountAsWrong(t *testing.T) {
	url := fixture.Postgres(t)
	p := newProcess(t, url)
	var codes []string
	for range 8 {
		m := p.sure(p.Lobby.Create(t.Context(), host, lobby.Wish{Kind: "quoridor", Visibility: game.Private}))
		codes = append(codes, string(m.Code))
	}
	peer := fixture.Hold(t, url, `LOCK matches`) // the first lookup lasts until all guesses have been made
	var guesses errgroup.Group
	for _, code := range codes {
		guesses.Go(func() error {
			_, err := p.Lobby.JoinByCode(t.Context(), guest, code)
			return err
		})
	}
	peer.AwaitWaiters(1)
	peer.Release()
	fixture.Must(t, guesses.Wait())
	for _, want := range append(slices.Repeat([]error{game.ErrBadCode}, 5), game.ErrGuessing) { // the allowance is whole
		if _, err := p.Lobby.JoinByCode(t.Context(), guest, "WRONG"); !errors.Is(err, want) {
			t.Errorf("%v, not %v", err, want)
		}
	}
}

func TestTournamentsAreCapped(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		var made atomic.Int64
		overlap(a, b, 8, func(p process, _ int) {
			if _, err := p.Cups.Create(t.Context(), admin, cups.Wish{Kind: "quoridor"}); err == nil {
				made.Add(1)
			} else if !errors.Is(err, cups.ErrTooMany) {
				t.Error(err)
			}
		})
		if made.Load() != 5 {
			t.Errorf("%d were made", made.Load())
		}
	})
}

func TestQuickSettingsAllHold(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		m := a.sure(a.Lobby.Create(t.Context(), host, lobby.Wish{Kind: "quoridor", AutoRoll: new(true)}))
		changes := []func(*game.Profile){
			func(p *game.Profile) { p.Language = "sl" }, func(p *game.Profile) { p.Shirt = "red" },
			func(p *game.Profile) { p.FastAI = true }, func(p *game.Profile) { p.Name = "X" },
		}
		overlap(a, b, len(changes), func(p process, i int) {
			if _, err := p.People.Change(t.Context(), host, changes[i]); err != nil {
				t.Error(err)
			}
		})
		stored, err := b.People.Settings(t.Context(), host)
		if want := (game.Profile{Name: "X", Language: "sl", Preferences: game.Preferences{Shirt: "red", FastAI: true}}); stored != want {
			t.Errorf("%+v, %v", stored, err)
		}
		if seated := b.stored(m.ID).Players[0].Preferences; seated != (game.Preferences{Shirt: "red", FastAI: true, AutoRoll: true}) {
			t.Errorf("the match has %+v", seated)
		}
	})
}

func TestAnActAndItsLineInTheLogAreOneTransaction(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		ctx, cup := t.Context(), a.cup(4)
		rated := a.sure(a.Matches.Resign(ctx, guest, a.contest(a.begin("quoridor", host, guest)).ID))
		acts := map[string]func() error{
			"void":       func() error { return a.Clubs.Void(ctx, admin, rated.ID) },
			"bar":        func() error { return a.Clubs.Bar(ctx, admin, "0") },
			"moderators": func() error { return a.Clubs.SetModerators(ctx, admin, "role") },
			"cancel":     func() error { return a.Clubs.Cancel(ctx, admin, cup.ID) },
			"result": func() error {
				_, err := a.Cups.SetResult(ctx, admin, cup.ID, 2, tournament.FirstWins)
				return err
			},
		}
		everything := func() string {
			all, err := b.Clubs.Overview(ctx, admin, clubs.Limits{Unfinished: 9, Results: 9, Bars: 9})
			club, clubErr := b.db.Club(ctx, "club")
			fixture.Must(t, errors.Join(err, clubErr))
			return fmt.Sprint(all.Cups[0].Revision, len(all.Matches), len(all.Rated), all.Barred, club)
		}
		before := everything()
		fixture.Execute(t, a.url, `ALTER TABLE acts RENAME TO lost`)
		for name, act := range acts {
			if err := act(); err == nil || !strings.Contains(err.Error(), "acts") || everything() != before {
				t.Errorf("%s, which cannot be logged, gives %v and turns %s into %s", name, err, before, everything())
			}
		}
	})
}
