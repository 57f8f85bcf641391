package app

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"kickabout/app/backups"
	"kickabout/game"
	"kickabout/service"
	"kickabout/service/live"
	"kickabout/store"
)

func newMetrics(s *service.Service) *prometheus.Registry {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	promauto.With(registry).NewGaugeFunc(prometheus.GaugeOpts{Name: "kickabout_searches", Help: "AI searches running or in line."},
		func() float64 { return float64(s.Clock.Searches()) })
	promauto.With(registry).NewGaugeFunc(prometheus.GaugeOpts{Name: "kickabout_set_aside", Help: "Damaged matches and tournaments met."},
		func() float64 { return float64(s.Upkeep.SetAside()) })
	commits := promauto.With(registry).NewCounter(prometheus.CounterOpts{
		Name: "kickabout_changes_total", Help: "Committed changes to matches and tournaments.",
	})
	s.Live.OnChange(func(change live.Change) {
		if !change.Relayed && !game.UserID(change.ID).IsProgram() {
			commits.Inc()
		}
	})
	return registry
}

func watchBackups(metrics prometheus.Registerer, daily backups.Daily) {
	age := prometheus.GaugeOpts{Name: "kickabout_backup_age_seconds", Help: "Time since the last good backup."}
	promauto.With(metrics).NewGaugeFunc(age, daily.Age)
}

func (a *App) opsRoutes(metrics *prometheus.Registry) http.Handler {
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(metrics, promhttp.HandlerOpts{}))
	alive := func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") }
	routes.HandleFunc("GET /healthz", alive)
	routes.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
		defer cancel()
		switch err := a.Store.Ping(ctx); {
		case errors.Is(err, store.ErrFileLost):
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		case err != nil:
			http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		case !a.Bot.Healthy():
			http.Error(w, "the gateway does not answer heartbeats", http.StatusServiceUnavailable)
		default:
			alive(w, r)
		}
	})
	return routes
}
