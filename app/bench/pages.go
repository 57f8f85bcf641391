package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"
)

// pair is the two pages of a match of paper soccer.
type pair struct {
	client string
	seats  [2]PageSeat
	pages  [2]*Page
}

func (p *pair) begin(ctx context.Context, address string) (err error) {
	if p.seats[0], err = PostPage(
		ctx,
		address,
		p.client,
		"create",
		map[string]string{"game": "paper-soccer", "against": "anyone"},
	); err == nil {
		p.seats[1], err = PostPage(ctx, address, p.client, "join", map[string]string{"match": p.seats[0].Match})
	}
	return err
}

func (p *pair) open(ctx context.Context, address string) (err error) {
	for i := 0; i < len(p.pages) && err == nil; i++ {
		p.pages[i], _, err = OpenPage(ctx, address, p.client, p.seats[i])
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

func (r *run) measurePages(ctx context.Context) error {
	address, pairs := r.bot.Addresses["HTTP_ADDR"], make([]*pair, max(r.Pages/2, 1))
	each := func(do func(*pair, context.Context, string) error) (map[string]float64, error) {
		var group errgroup.Group
		group.SetLimit(16)
		for _, p := range pairs {
			group.Go(func() error { return do(p, ctx, address) })
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		return r.bot.Metrics(ctx)
	}
	for n := range pairs {
		pairs[n] = &pair{client: fmt.Sprintf("198.18.%d.%d", n/250, n%250)} // the range that is set aside for benchmarks
		defer pairs[n].close()
	}
	closed, err := each((*pair).begin)
	if err != nil {
		return err
	}
	opened, err := each((*pair).open)
	if err != nil {
		return err
	}
	waits, err := r.stepPages(ctx, pairs)
	after, metricsErr := r.bot.Metrics(ctx)
	if err := cmp.Or(err, metricsErr); err != nil {
		return err
	}
	const resident = "process_resident_memory_bytes"
	ms := func(share int) float64 { return waits[(len(waits)-1)*share/100].Seconds() * 1000 }
	_, err = fmt.Fprintf(
		r.out,
		"%d pages, %d steps: %.2f ms of the bot's CPU a step, %.0f KB resident a page\n"+
			"step to the opponent's page: p50 %.1f ms, p99 %.1f ms, slowest %.0f ms\n",
		2*len(pairs),
		len(waits),
		(after[cpu]-opened[cpu])*1000/float64(
			len(waits),
		),
		(after[resident]-closed[resident])/1000/float64(2*len(pairs)),
		ms(50),
		ms(99),
		ms(100),
	)
	return err
}

// stepPages has the pairs take turns, and returns the waits in order of length.
func (r *run) stepPages(ctx context.Context, pairs []*pair) ([]time.Duration, error) {
	idle, waits := make(chan *pair, len(pairs)), make([]time.Duration, r.Moves)
	for _, p := range pairs {
		idle <- p
	}
	pace := rate.NewLimiter(cmp.Or(rate.Limit(r.Rate), rate.Inf), 1)
	var steps atomic.Int64
	players, ctx := errgroup.WithContext(ctx)
	for n := range min(r.Players, len(pairs)) {
		players.Go(func() (err error) {
			random := rand.New(rand.NewPCG(3, uint64(n)))
			for i := steps.Add(1) - 1; i < int64(r.Moves) && err == nil; i = steps.Add(1) - 1 {
				if err = pace.Wait(ctx); err == nil {
					waits[i], err = r.stepNext(ctx, idle, random)
				}
			}
			return err
		})
	}
	err := players.Wait()
	slices.Sort(waits)
	return waits, err
}

// stepNext replaces a match that is played out.
func (r *run) stepNext(ctx context.Context, idle chan *pair, random *rand.Rand) (time.Duration, error) {
	p, address := <-idle, r.bot.Addresses["HTTP_ADDR"]
	defer func() { idle <- p }()
	took, err := p.step(random)
	if !errors.Is(err, errPlayedOut) {
		return took, err
	}
	if p.close(); p.begin(ctx, address) != nil || p.open(ctx, address) != nil {
		return 0, errors.New("a match could not be replaced; open more pages")
	}
	return p.step(random)
}
