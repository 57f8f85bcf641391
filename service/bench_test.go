package service_test

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"kickabout/app/games"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/service"
	"kickabout/service/access"
	"kickabout/service/lobby"
)

// BenchmarkAIBesideReviews times the hard AI's answers, its pause included, while 30 people wait for different reviews on one AI core.
func BenchmarkAIBesideReviews(b *testing.B) {
	s := service.New(service.Config{Store: fixture.Open(b, fixture.SQLite(b)), Library: games.All().Library()})
	ctx, stop := context.WithCancel(b.Context())
	var work sync.WaitGroup
	defer work.Wait()
	defer stop()
	work.Go(func() { s.Clock.Run(ctx) })
	opening := lobby.Pasted{Kind: "quoridor", Text: "e2 e8 e3 e7 e4 e6 e3h e6h c3h c6h d4 d6 a3h g6h", Unnamed: strings.Clone}
	for range 30 {
		who := member(game.UserID(game.NewID()))
		v, _, err := s.Lobby.Import(ctx, who, opening)
		fixture.Must(b, err)
		work.Go(func() { _, _, _ = s.Coach.Review(ctx, who, v.ID, func() {}) })
	}
	var waits []time.Duration
	for b.Loop() {
		waits = append(waits, timeAIsAnswer(b, s, member(game.UserID(game.NewID()))))
	}
	b.ReportMetric(float64(slices.Max(waits).Milliseconds()), "slowest-ms")
}

func timeAIsAnswer(b *testing.B, s *service.Service, who access.Asker) time.Duration {
	v, err := s.Lobby.Create(b.Context(), who, lobby.Wish{Kind: "quoridor", Level: game.Hard})
	fixture.Must(b, err)
	bell, began := s.Live.Follow(b.Context(), v.ID), time.Now()
	v, err = s.Matches.Play(b.Context(), who, v.ID, game.Attempt{Text: "a1h", Version: v.Version})
	for ; err == nil && len(v.Log) < 2; v, err = s.Matches.Get(b.Context(), who, v.ID) {
		<-bell.Rings
	}
	fixture.Must(b, err)
	return time.Since(began)
}
