package store_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/bounceout"
	"kickabout/game/quoridor"
	"kickabout/store"
)

// bench is a store with a service on it.
type bench struct {
	*testing.T
	service *game.Service
	db      *store.Store
}

func newBench(t *testing.T, url string) bench {
	db := fixture.Open(t, url)
	return bench{t, game.NewService(game.Config{Store: db, Library: game.Library{quoridor.Rules{}, bounceout.Rules{}}, MaxOpen: 100}), db}
}

func person(name string) game.Player {
	return game.Player{
		Role:  game.Person,
		User:  game.UserID(name),
		Name:  name + `'); DROP TABLE seats; --ž`,
		Home:  "club",
		Place: game.Place{Community: "club", Room: "room"},
	}
}

func (b bench) create(kind game.Kind, players ...game.Player) *game.Match {
	m, err := b.service.Create(b.Context(), game.Proposal{Kind: kind, Players: players, Visibility: game.Public})
	fixture.Must(b, err)
	return m
}

func (b bench) move(m *game.Match, seat game.Seat, typed string) (*game.Match, error) {
	return b.service.Play(
		b.Context(),
		m.ID,
		game.Attempt{Actor: m.Players[seat].Actor(), Version: m.Version, Moves: game.Typed(typed, nil)},
	)
}

// contest plays two turns of each seat, after which a match counts.
func (b bench) contest(m *game.Match) *game.Match {
	moves := map[game.Kind][]string{
		quoridor.Kind: {"e2", "e8", "e3", "e7"}, bounceout.Kind: slices.Repeat([]string{"0/1"}, 2*len(m.Players)),
	}
	for _, move := range moves[m.Kind] {
		var err error
		m, err = b.move(m, m.Waiting().First(), move)
		fixture.Must(b, err)
	}
	return m
}

func together(n int, do func(i int)) {
	var all sync.WaitGroup
	for i := range n {
		all.Go(func() { do(i) })
	}
	all.Wait()
}

// TestContract holds both databases to the same promises. Two services on one database stand for two processes.
func TestContract(t *testing.T) {
	for name, promise := range map[string]func(a, b bench){
		"a match reads back whole":         readsBack,
		"one of racing moves is played":    oneMoveWins,
		"a failed transaction leaves none": rollsBack,
		"results count once":               resultsCountOnce,
		"a due match is claimed once":      claimedOnce,
		"right codes never count as wrong": rightCodes,
		"boards know when they lag":        boardsLag,
		"downtime and turns are shared":    sharedMarks,
		"waits and tallies are shared":     sharedLedger,
		"nothing deadlocks":                noDeadlocks,
		"tournaments are capped":           cupsAreCapped,
		"a cancel is all or nothing":       cancelIsAllOrNothing,
		"quick settings all hold":          quickSettingsAllHold,
		"the clock stands in an outage":    theClockStandsInAnOutage,
	} {
		t.Run(name, func(t *testing.T) {
			fixture.EachDatabase(t, func(t *testing.T, url string) { promise(newBench(t, url), newBench(t, url)) })
		})
	}
}

func readsBack(a, b bench) {
	want, err := a.move(a.create(quoridor.Kind, person("x"), person("y")), 0, "e3h")
	fixture.Must(a, err)
	got, err := b.service.Match(b.Context(), want.ID)
	fixture.Must(a, err)
	if got.Seed != want.Seed || got.Deadline != want.Deadline || got.Due != want.Due || !slices.Equal(got.Players, want.Players) ||
		!slices.Equal(got.Log, want.Log) {
		a.Errorf("%+v\nreads back as\n%+v", want, got)
	}
	if _, err := b.service.Match(b.Context(), "absent"); !errors.Is(err, game.ErrNotFound) {
		a.Error(err)
	}
	for _, shelf := range []game.Listing{game.OwnLive, game.Lobby, game.Managed, game.Published, game.OwnHistory} {
		if ids, _, err := b.db.Find(
			b.Context(),
			game.Query{Shelf: shelf, User: "y", Community: "club", Limit: 5},
		); err != nil ||
			slices.Contains(ids, want.ID) == (shelf == game.OwnHistory) {
			a.Errorf("shelf %d: %v, %v", shelf, ids, err)
		}
	}
}

func oneMoveWins(a, b bench) {
	m := a.create(quoridor.Kind, person("x"), person("y"))
	var played atomic.Int64
	together(8, func(i int) {
		if _, err := []bench{a, b}[i%2].move(m, 0, "abcdefgh"[i:i+1]+"1h"); err == nil {
			played.Add(1)
		} else if !errors.Is(err, game.ErrStale) {
			a.Error(err)
		}
	})
	if stored, err := a.service.Match(a.Context(), m.ID); err != nil || played.Load() != 1 || len(stored.Log) != 1 {
		a.Errorf("%d were played: %v", played.Load(), err)
	}
}

func rollsBack(a, b bench) {
	together(20, func(i int) {
		user, outcome := game.UserID(rune('a'+i)), []error{nil, game.ErrBusy}[i%2]
		err := a.db.Update(
			a.Context(),
			func(tx game.Tx) error { return errors.Join(tx.SaveNote(a.Context(), user, "topic", "kept"), outcome) },
		)
		if note, _ := b.db.Note(b.Context(), user, "topic"); !errors.Is(err, outcome) || (note == "kept") != (outcome == nil) {
			a.Errorf("%v, with the note %q", err, note)
		}
	})
}

func resultsCountOnce(a, b bench) {
	x, y, z := person("x"), person("y"), person("z")
	var matches []*game.Match
	for range 6 {
		matches = append(matches, a.contest(a.create(bounceout.Kind, x, y, z)))
		_, err := a.service.Resign(a.Context(), matches[len(matches)-1].ID, z.Actor())
		fixture.Must(a, err)
	}
	together(12, func(i int) {
		slow := []bench{a, b}[i%2].meddling(func(tx game.Tx) game.Tx { return dawdler{tx} })
		if _, err := slow.Resign(a.Context(), matches[i/2].ID, y.Actor()); err != nil && !errors.Is(err, game.ErrOver) {
			a.Error(err)
		}
	})
	leaders, err := b.db.Leaders(b.Context(), game.Ladder{Kind: bounceout.Kind, Community: "club"}, 5)
	fixture.Must(a, err)
	rivals, err := b.db.Rivals(b.Context(), "y", bounceout.Kind, "z", 5)
	fixture.Must(a, err)
	history, err := b.db.RatingHistory(b.Context(), "x", bounceout.Kind, 10)
	fixture.Must(a, err)
	if len(leaders) != 3 || leaders[0].Wins != 6 || leaders[1].User != "y" || leaders[2].Streak != -6 || rivals[0].Wins != 6 {
		a.Errorf("%+v\n%+v", leaders, rivals)
	}
	// Six wins that each start from the last give six different ratings, and leave the best.
	overall, err := b.db.Standing(b.Context(), game.Ladder{Kind: bounceout.Kind}, "x")
	if slices.Sort(history); overall.Wins != 6 || len(slices.Compact(history)) != 6 || overall.Rating.Value != history[5] {
		a.Errorf("%+v after %v: %v", overall, history, err)
	}
	fixture.Must(a, b.service.Forget(b.Context(), "z"))
	if m, err := a.service.Match(a.Context(), matches[0].ID); err != nil || m.Players[2] != (game.Player{Role: game.Forgotten}) {
		a.Errorf("the other process still knows them: %v", err)
	}
	// Whoever is erased from a running match of three leaves the other two their result.
	m := a.contest(a.create(bounceout.Kind, x, y, person("w")))
	fixture.Must(a, b.service.Forget(b.Context(), "w"))
	if m, err = a.service.Resign(a.Context(), m.ID, y.Actor()); err != nil || len(m.Rated) != 3 || m.Rated[0].To <= m.Rated[0].From {
		a.Errorf("%+v: %v", m, err)
	}
}

// slowCodes keeps each guess under way for a while, so that they overlap.
type slowCodes struct{ *store.Store }

func (s slowCodes) MatchByCode(ctx context.Context, code game.Code) (game.ID, error) {
	time.Sleep(5 * time.Millisecond)
	return s.Store.MatchByCode(ctx, code)
}

func rightCodes(a, _ bench) {
	var codes []game.Code
	for range 30 {
		open := game.Proposal{Kind: quoridor.Kind, Players: game.Players{person("x"), {Role: game.Vacant}}, Visibility: game.Private}
		m, err := a.service.Create(a.Context(), open)
		fixture.Must(a, err)
		codes = append(codes, m.Code)
	}
	config := a.service.Config
	config.Store = slowCodes{a.db}
	service := game.NewService(config)
	together(len(codes), func(i int) {
		if _, err := service.JoinByCode(a.Context(), codes[i], "one address", person("y")); err != nil {
			a.Error(err)
		}
	})
	for _, want := range append(slices.Repeat([]error{game.ErrBadCode}, 5), game.ErrGuessing) { // the allowance is whole
		if _, err := service.JoinByCode(a.Context(), "WRONG", "one address", person("y")); !errors.Is(err, want) {
			a.Errorf("%v, not %v", err, want)
		}
	}
}

func claimedOnce(a, b bench) {
	var due game.Instant
	for range 20 {
		due = a.create(quoridor.Kind, person("x"), person("y")).Due
	}
	var claimed atomic.Int64
	together(8, func(i int) {
		ids, err := []bench{a, b}[i%2].db.ClaimDue(a.Context(), due, due+100, 4)
		if claimed.Add(int64(len(ids))); err != nil {
			a.Error(err)
		}
	})
	if again, err := b.db.ClaimDue(a.Context(), due+100, due+200, 50); err != nil || claimed.Load() != 20 || len(again) != 20 {
		a.Errorf("%d claims, and %d once the lease was over: %v", claimed.Load(), len(again), err)
	}
}

func boardsLag(a, b bench) {
	m, later := a.create(quoridor.Kind, person("x"), person("y")), time.Now().Add(time.Minute)
	lags := func(want int) {
		a.Helper()
		if ids, err := b.db.Lagging(a.Context(), later, later, 10); err != nil || len(ids) != want {
			a.Errorf("lagging: %v, %v", ids, err)
		}
	}
	board := store.Board{Subject: m.ID, Room: "room", Message: "1", Revision: m.Revision, Due: time.UnixMilli(0)}
	fixture.Must(a, a.db.MarkShown(a.Context(), []store.Board{board}))
	lags(1) // that is not its message
	fixture.Must(a, errors.Join(a.db.SetMessage(a.Context(), board), a.db.MarkShown(a.Context(), []store.Board{board})))
	lags(0)
	_, err := a.move(m, 0, "e2")
	fixture.Must(a, err)
	lags(1)
	for i, db := range []*store.Store{a.db, b.db} {
		if held, err := db.HoldBoard(a.Context(), board, later.Add(time.Minute)); err != nil || held != (i == 0) {
			a.Errorf("process %d holds it: %v, %v", i, held, err)
		}
	}
	lags(0)
}

func sharedMarks(a, b bench) {
	now := time.UnixMilli(1e12)
	for i, want := range []time.Duration{0, 0, time.Hour} {
		db := []bench{a, b}[i%2].db
		down, err := db.Beat(a.Context(), now.Add([]time.Duration{0, time.Second, time.Second + time.Hour}[i]), time.Minute)
		fixture.Must(a, err)
		if turn, err := db.TakeTurn(
			a.Context(),
			"identify",
			now,
			time.Second,
		); err != nil || down != want ||
			turn.Sub(now) != time.Duration(i)*time.Second {
			a.Errorf("call %d: down %v, turn %v, %v", i, down, turn, err)
		}
	}
}

func sharedLedger(a, b bench) {
	now := time.UnixMilli(1e12)
	for i, want := range []int{2, 4, 2} {
		at := now.Add([]time.Duration{0, time.Minute, time.Hour}[i])
		if sum, err := []bench{a, b}[i%2].db.Tally(a.Context(), "refused", 2, at, 10*time.Minute); sum != want {
			a.Errorf("call %d: %d, %v", i, sum, err)
		}
	}
	fixture.Must(a, a.db.Postpone(a.Context(), map[string]time.Time{"long": now.Add(time.Hour), "short": now.Add(time.Second)}, now))
	waits, err := b.db.Waits(a.Context(), now.Add(time.Minute))
	fixture.Must(a, err)
	if left, err := b.db.ClaimWait(a.Context(), "long", now, time.Second); len(waits) != 1 || left < time.Hour {
		a.Errorf("%v, with %v left: %v", waits, left, err)
	}
}
