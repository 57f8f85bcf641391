package app

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// census returns a chore that keeps the metrics of matches and players. Counting takes too long to do at each scrape.
func (a *App) census(metrics prometheus.Registerer) func(context.Context) error {
	matches := promauto.With(metrics).NewGaugeVec(
		prometheus.GaugeOpts{Name: "kickabout_matches", Help: "Stored matches."}, []string{"game", "status"})
	players := promauto.With(metrics).NewGaugeVec(
		prometheus.GaugeOpts{Name: "kickabout_players", Help: "People with a seat in a stored match."}, []string{"game"})
	return func(ctx context.Context) error {
		byStatus, people, err := a.Store.Census(ctx)
		if err != nil {
			return err
		}
		matches.Reset()
		players.Reset()
		for _, c := range byStatus {
			matches.WithLabelValues(string(c.Kind), string(c.Status)).Set(float64(c.N))
		}
		for _, c := range people {
			players.WithLabelValues(string(c.Kind)).Set(float64(c.N))
		}
		return nil
	}
}
