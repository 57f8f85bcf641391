package service_test

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"kickabout/app/games"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service"
	"kickabout/service/cups"
)

// BenchmarkArena ends the matches of an arena of 200, oldest first and ten at the same moment, so that there are opponents to have.
// It measures from that moment until all twenty players have their next match stored.
func BenchmarkArena(b *testing.B) {
	for name, database := range map[string]func(testing.TB) string{"sqlite": fixture.SQLite, "postgres": fixture.Postgres} {
		b.Run(name, func(b *testing.B) { benchmarkArena(b, database(b)) })
	}
}

func benchmarkArena(b *testing.B, url string) {
	const field, together = 200, 10
	ctx, s := b.Context(), service.New(service.Config{Store: fixture.Open(b, url), Library: games.All().Library()})
	cup, err := s.Cups.Create(ctx, admin, cups.Wish{Kind: "quoridor", Format: tournament.Arena})
	for i := 0; i < field && err == nil; i++ {
		_, err = s.Cups.SignUp(ctx, member(game.UserID(strconv.Itoa(i))), cup.ID)
	}
	fixture.Must(b, err)
	began := time.Now()
	cup, err = s.Cups.Start(ctx, admin, cup.ID)
	fixture.Must(b, err)
	start := time.Since(began)
	var waits []time.Duration
	for b.Loop() {
		running := slices.DeleteFunc(slices.Clone(cup.Pairings), func(tie tournament.Tie) bool { return !tie.Playing() })
		began := time.Now()
		fixture.Together(together, func(i int) {
			loser := member(cup.Entrants[running[i].Sides[i%2]].User)
			if _, err := s.Matches.Resign(ctx, loser, running[i].Match); err != nil {
				b.Error(err)
			}
		})
		waits = append(waits, time.Since(began))
		if cup, err = s.Cups.Get(ctx, admin, cup.ID); err != nil || len(cup.Matches()) != field/2 {
			b.Fatalf("not everyone is playing again: %v", err)
		}
	}
	slices.Sort(waits)
	b.ReportMetric(float64(start.Milliseconds()), "ms-start")
	b.ReportMetric(float64(waits[len(waits)/2].Milliseconds()), "ms-median")
	b.ReportMetric(float64(waits[len(waits)-1].Milliseconds()), "ms-longest")
	b.ReportMetric(float64(len(cup.Pairings)), "matches")
}
