// Package bench drives simulated players through the real protocol, and measures the bot that serves them.
package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"kickabout/bot/sandbox"
)

// Plan is one measurement, of paper soccer.
type Plan struct {
	Matches  int     `default:"100" help:"Open matches between two people. One that ends is replaced."`
	Moves    int     `default:"10000" help:"Clicks to measure."`
	Rate     float64 `help:"Clicks a second. Without it, as many as are answered."`
	Players  int     `default:"16" help:"Clicks under way at once, at most."`
	AI       int     `help:"Further matches, in which the hard AI is kept thinking."`
	Plain    bool    `help:"Draw the plain way, which is the baseline."`
	Against  string  `help:"Another binary, such as an earlier release, whose bot plays the same way at the same time."`
	Pages    int     `help:"Pages of the touch board to open, two a match. Their steps are measured after the buttons."`
	Database string  `help:"An empty database to use instead of a temporary SQLite file."`
}

// Run starts binary as the bot, plays, and reports.
func Run(ctx context.Context, binary string, plan Plan, out io.Writer) error {
	if min(plan.Matches, plan.Moves, plan.Players) < 1 {
		return errors.New("matches, moves and players must each be 1 or more")
	}
	if plan.Against == "" {
		return runOne(ctx, binary, plan, out)
	}
	if plan.Database != "" {
		return errors.New("two bots cannot share a database; leave out --database or --against")
	}
	var ours, theirs bytes.Buffer
	var both errgroup.Group
	both.Go(func() error { return runOne(ctx, binary, plan, &ours) })
	both.Go(func() error { return runOne(ctx, plan.Against, plan, &theirs) })
	err := both.Wait()
	_, _ = fmt.Fprintf(out, "This binary:\n%s\n%s:\n%s", &ours, plan.Against, &theirs) // nowhere is left to report it
	return err
}

func runOne(ctx context.Context, binary string, plan Plan, out io.Writer) error {
	dir, err := os.MkdirTemp("", "kickabout-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }() // it is temporary anyway
	discord, err := sandbox.Start("127.0.0.1:0", sandbox.Options{Forgetful: true})
	if err != nil {
		return err
	}
	defer discord.Close()
	settings := []string{"DATABASE_URL=" + plan.Database, "HTTP_ADDR=127.0.0.1:0", "HTTP_CLIENT_HEADER=" + clientHeader}
	bot, err := Spawn(ctx, binary, dir, discord, io.Discard, settings, fmt.Sprint("--plain=", plan.Plain))
	if err != nil {
		return err
	}
	defer func() { _ = bot.Stop(os.Kill) }() // its data goes too
	r := &run{Plan: plan, discord: discord, bot: bot, out: out, idle: make(chan *table, plan.Matches)}
	if err := r.seat(ctx); err != nil {
		return err
	}
	if err := r.measure(ctx); err != nil || plan.Pages == 0 {
		return err
	}
	return r.measurePages(ctx)
}

// The metrics that are reported.
const cpu, resident = "process_cpu_seconds_total", "process_resident_memory_bytes"

type run struct {
	Plan
	discord *sandbox.Sandbox
	bot     *Process
	out     io.Writer
	idle    chan *table

	mu                  sync.Mutex
	waits               []time.Duration
	bytes, busy, missed int
}

func (r *run) seat(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(16)
	for n := 0; n < r.Matches && ctx.Err() == nil; n++ {
		group.Go(func() error {
			t := newTable(r.discord, n, "")
			r.idle <- t
			return t.begin()
		})
	}
	return group.Wait()
}

func (r *run) measure(ctx context.Context) error {
	thinking, stop := context.WithCancel(ctx)
	var opponents sync.WaitGroup
	defer opponents.Wait()
	defer stop()
	for n := range r.AI {
		opponents.Go(func() { newTable(r.discord, r.Matches+n, "level:hard").occupyAI(thinking) })
	}
	before, err := r.bot.Metrics(ctx)
	if err != nil {
		return err
	}
	began := time.Now()
	err = r.drive(ctx, r.Players, 1, func(random *rand.Rand, click int) error {
		if r.click(random); click%max(r.Moves/5, 1) != 0 {
			return nil
		}
		return r.progress(ctx, click)
	})
	if err != nil {
		return err
	}
	return r.report(ctx, before, time.Since(began))
}

// drive has some players share the plan's moves, at its rate. It numbers the moves from 1.
func (r *run) drive(ctx context.Context, players int, seed uint64, play func(random *rand.Rand, move int) error) error {
	pace := rate.NewLimiter(rate.Inf, 1)
	if r.Rate > 0 {
		pace = rate.NewLimiter(rate.Limit(r.Rate), 1)
	}
	var moves atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for n := range players {
		group.Go(func() (err error) {
			random := rand.New(rand.NewPCG(seed, uint64(n)))
			for move := moves.Add(1); move <= int64(r.Moves) && err == nil; move = moves.Add(1) {
				if err = pace.Wait(ctx); err == nil {
					err = play(random, int(move))
				}
			}
			return err
		})
	}
	return group.Wait()
}

func (r *run) click(random *rand.Rand) {
	t := <-r.idle
	answer, err := t.step(random)
	r.idle <- t
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case errors.Is(err, errRefused):
		r.busy++
	case err != nil:
		r.missed++
	default:
		r.waits = append(r.waits, answer.Took)
		r.bytes = max(r.bytes, answer.Message.Files[0].Size)
	}
}

func (r *run) progress(ctx context.Context, clicks int) error {
	m, err := r.bot.Metrics(ctx)
	if err == nil {
		_, err = fmt.Fprintf(r.out, "after %d clicks: %.0f MB resident, %.0f goroutines, %.0f AI searches\n",
			clicks, m[resident]/1e6, m["go_goroutines"], m["kickabout_searches"])
	}
	return err
}

func (r *run) report(ctx context.Context, before map[string]float64, took time.Duration) error {
	after, err := r.bot.Metrics(ctx)
	if err != nil || len(r.waits) == 0 {
		return errors.Join(err, errors.New("no figures could be taken"))
	}
	moves := float64(len(r.waits))
	_, err = fmt.Fprintf(r.out, "%.0f moves a second, %.2f ms of the bot's CPU a move\n"+
		"click to answer: %s\n%d told busy, %d unanswered; largest picture %.1f KB\n",
		moves/took.Seconds(), (after[cpu]-before[cpu])*1000/moves, percentiles(r.waits), r.busy, r.missed, float64(r.bytes)/1000)
	return err
}

func percentiles(waits []time.Duration) string {
	slices.Sort(waits)
	ms := func(percent int) float64 { return waits[(len(waits)-1)*percent/100].Seconds() * 1000 }
	return fmt.Sprintf("p50 %.1f ms, p99 %.1f ms, slowest %.0f ms", ms(50), ms(99), ms(100))
}
