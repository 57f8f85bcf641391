package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// pair is the two pages of a match of paper soccer.
type pair struct {
	address, client string
	seats           [2]PageSeat
	pages           [2]*Page
}

func (p *pair) begin(ctx context.Context) (err error) {
	form := map[string]string{"game": "paper-soccer", "against": "anyone"}
	if p.seats[0], err = PostPage(ctx, p.address, p.client, "create", form); err == nil {
		p.seats[1], err = PostPage(ctx, p.address, p.client, "join", map[string]string{"match": p.seats[0].Match})
	}
	return err
}

func (p *pair) open(ctx context.Context) (err error) {
	for i := 0; i < len(p.pages) && err == nil; i++ {
		p.pages[i], _, err = OpenPage(ctx, p.address, p.client, p.seats[i])
	}
	return err
}

func (p *pair) close() {
	for _, page := range p.pages {
		if page != nil {
			_ = page.Close() // the run is over
		}
	}
}

// step plays on, and returns how long the opponent took to see it.
func (p *pair) step(random *rand.Rand) (time.Duration, error) {
	mover, opponent := p.pages[0], p.pages[1]
	if mover.State.Mover < 0 {
		mover, opponent = opponent, mover
	}
	board := mover.State.Board
	steps := slices.DeleteFunc(slices.Sorted(maps.Keys(board.Ways)), func(way string) bool {
		return way[:len(way)-1] != board.Turn || board.Ways[way] == "score" || board.Ways[way] == "concede"
	})
	if len(steps) == 0 {
		return 0, errPlayedOut
	}
	began, version := time.Now(), mover.State.Version
	request := PageRequest{Key: fmt.Sprint(version), Do: "play", Move: steps[random.IntN(len(steps))][len(board.Turn):], Version: version}
	if err := errors.Join(mover.WriteJSON(request), opponent.Await(version+1)); err != nil {
		return 0, err
	}
	took := time.Since(began)
	return took, mover.Await(version + 1)
}

var errPlayedOut = errors.New("the match has no step left that goes on")

// stepOrRestart first replaces a match that is played out.
func (p *pair) stepOrRestart(ctx context.Context, random *rand.Rand) (time.Duration, error) {
	took, err := p.step(random)
	if !errors.Is(err, errPlayedOut) {
		return took, err
	}
	if p.close(); p.begin(ctx) != nil || p.open(ctx) != nil {
		return 0, errors.New("a match could not be replaced; open more pages")
	}
	return p.step(random)
}

func (r *run) measurePages(ctx context.Context) error {
	pairs := make([]*pair, max(r.Pages/2, 1))
	idle := make(chan *pair, len(pairs))
	for n := range pairs {
		client := fmt.Sprintf("198.18.%d.%d", n/250, n%250) // the range that is set aside for benchmarks
		pairs[n] = &pair{address: r.bot.Addresses["HTTP_ADDR"], client: client}
		defer pairs[n].close()
		idle <- pairs[n]
	}
	closed, err := r.metricsAfter(ctx, pairs, (*pair).begin)
	if err != nil {
		return err
	}
	opened, err := r.metricsAfter(ctx, pairs, (*pair).open)
	if err != nil {
		return err
	}
	waits := make([]time.Duration, r.Moves)
	err = r.drive(ctx, min(r.Players, len(pairs)), 3, func(random *rand.Rand, step int) (err error) {
		p := <-idle
		waits[step-1], err = p.stepOrRestart(ctx, random)
		idle <- p
		return err
	})
	after, metricsErr := r.bot.Metrics(ctx)
	if err := cmp.Or(err, metricsErr); err != nil {
		return err
	}
	pages := 2 * len(pairs)
	msEach := (after[cpu] - opened[cpu]) * 1000 / float64(r.Moves)
	kbEach := (after[resident] - closed[resident]) / 1000 / float64(pages)
	_, err = fmt.Fprintf(r.out, "%d pages, %d steps: %.2f ms of the bot's CPU a step, %.0f KB resident a page\n"+
		"step to the opponent's page: %s\n", pages, r.Moves, msEach, kbEach, percentiles(waits))
	return err
}

// metricsAfter does something with every pair, and then reads the bot's metrics.
func (r *run) metricsAfter(ctx context.Context, pairs []*pair, do func(*pair, context.Context) error) (map[string]float64, error) {
	var group errgroup.Group
	group.SetLimit(16)
	for _, p := range pairs {
		group.Go(func() error { return do(p, ctx) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return r.bot.Metrics(ctx)
}
