package service_test

import (
	"errors"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/service/boards"
)

func TestABoardsRowIsWrittenOnlyFromItsLastGeneration(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		ctx, m := t.Context(), a.begin("quoridor", host, guest)
		read := func() boards.Board {
			all, err := b.Boards.Of(ctx, m.ID)
			fixture.Must(t, err)
			return all[0]
		}
		first := read()
		want := boards.Board{
			BoardKey: first.BoardKey, Generation: first.Generation, Message: "1", Shown: "2", Revision: 3, Notice: "4", Noticed: 5,
			Superseded: true, TokenOnly: true, Stranded: true,
			Due: time.UnixMilli(6), Recheck: time.UnixMilli(7), Expires: time.UnixMilli(8),
		}
		fixture.Must(t, a.Boards.Save(ctx, want, boards.Subject{}))
		for name, err := range map[string]error{
			"save": b.Boards.Save(ctx, first, boards.Subject{}), "drop": b.Boards.Drop(ctx, first),
			"insert":  b.Boards.Save(ctx, boards.Board{BoardKey: first.BoardKey}, boards.Subject{}),
			"rehouse": b.Boards.Rehouse(ctx, first, game.Seat(0).Only(), game.Place{Room: "dm"}),
		} {
			if !errors.Is(err, boards.ErrOvertaken) {
				t.Errorf("an outdated %s gives %v", name, err)
			}
		}
		if want.Generation++; read() != want {
			t.Errorf("%+v reads back as %+v", want, read())
		}
	})
}

func TestOneSweepClaimsABoardThatLagsOrIsDoubted(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		ctx, m, now := t.Context(), a.begin("quoridor", host, guest), time.Now().Add(time.Minute)
		claims := func(p process, want int) {
			t.Helper()
			keys, err := p.Boards.Claim(ctx, boards.Sweep{Now: now, ChangedBefore: now, Until: now.Add(time.Minute), Limit: 9})
			if err != nil || len(keys) != want {
				t.Fatalf("it claims %v: %v", keys, err)
			}
		}
		catchUp := func() {
			all, err := a.Boards.Of(ctx, m.ID)
			fixture.Must(t, err)
			all[0].Revision = m.Revision
			fixture.Must(t, a.Boards.Save(ctx, all[0], boards.Subject{}))
		}
		claims(a, 1)
		claims(b, 0)
		catchUp()
		claims(b, 0)
		fixture.Must(t, a.Boards.Doubt(ctx, now, now.Add(time.Hour))) // the match has not changed since
		claims(b, 0)
		fixture.Must(t, a.Boards.Doubt(ctx, now.Add(-time.Hour), now.Add(time.Hour)))
		claims(b, 1)
		catchUp()
		claims(b, 0)
		now = now.Add(time.Hour)
		claims(b, 1)
	})
}
