// Package arena measures players against each other, in any game.
package arena

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"time"

	"kickabout/game"
)

// Player chooses the next moves for a seat.
type Player func(game.State, game.Seat, game.Budget) ([]game.Move, error)

// Level returns one of a game's own players.
func Level(rules game.Rules, level game.Level) Player {
	return func(s game.State, seat game.Seat, budget game.Budget) ([]game.Move, error) {
		return rules.Think(s, seat, level, budget), nil
	}
}

// Contest is a series of games. Each random opening is played twice, with the seats swapped.
type Contest struct {
	Rules   game.Rules
	Options game.Options
	Players [2]Player
	Games   int
	Opening int // random turns before the players take over
	Time    time.Duration
	Seed    uint64
}

// maxTurns ends a game that goes nowhere as a draw.
const maxTurns = 1000

// Result is the first player's record.
type Result struct {
	Wins, Draws, Losses int
	thought             [2]time.Duration
	decisions           [2]int
}

// Games is how many were played.
func (r Result) Games() int { return r.Wins + r.Draws + r.Losses }

// Score returns the first player's share of the points and its 95% Wilson interval.
func (r Result) Score() (score, low, high float64) {
	const z = 1.96
	n := float64(r.Games())
	score = (float64(r.Wins) + float64(r.Draws)/2) / n
	middle, spread := score+z*z/(2*n), z*math.Sqrt(score*(1-score)/n+z*z/(4*n*n))
	return score, (middle - spread) / (1 + z*z/n), (middle + spread) / (1 + z*z/n)
}

func (r Result) String() string {
	score, low, high := r.Score()
	mean := func(i int) float64 { return r.thought[i].Seconds() * 1000 / float64(max(r.decisions[i], 1)) }
	return fmt.Sprintf("+%d =%d -%d: %.1f%% (95%% interval %.1f to %.1f); mean time %.1f ms against %.1f ms",
		r.Wins, r.Draws, r.Losses, 100*score, 100*low, 100*high, mean(0), mean(1))
}

// Run plays the games one after another and reports after each.
func (c Contest) Run(ctx context.Context, report func(Result)) (result Result, err error) {
	for i := 0; i < c.Games && ctx.Err() == nil; i++ {
		first := game.Seat(i % 2)
		winner, err := c.play(c.open(uint64(i/2)), first, rand.New(rand.NewPCG(c.Seed+1, uint64(i))), &result)
		switch {
		case err != nil:
			return result, fmt.Errorf("game %d: %w", i+1, err)
		case winner == first:
			result.Wins++
		case winner == game.Nobody:
			result.Draws++
		default:
			result.Losses++
		}
		report(result)
	}
	return result, ctx.Err()
}

func (c Contest) open(pair uint64) game.State {
	random := rand.New(rand.NewPCG(c.Seed, pair))
	for {
		s := c.Rules.Start(game.Setup{Options: c.Options, Seed: game.Seed(strconv.FormatUint(random.Uint64(), 16)), Seats: 2})
		for s.Turn() < c.Opening && s.Outcome() == nil {
			seat := s.Waiting().First()
			legal := s.Legal(seat)
			_ = s.Play(seat, legal[random.IntN(len(legal))]) // a listed move is legal
		}
		if s.Outcome() == nil {
			return s
		}
	}
}

func (c Contest) play(s game.State, first game.Seat, random *rand.Rand, result *Result) (game.Seat, error) {
	for s.Outcome() == nil {
		if s.Turn() > maxTurns {
			return game.Nobody, nil
		}
		seat, began := s.Waiting().First(), time.Now()
		who := seat ^ first
		moves, err := c.Players[who](s, seat, game.Budget{Time: c.Time, Random: random})
		result.thought[who] += time.Since(began)
		result.decisions[who]++
		if err == nil && len(moves) == 0 {
			err = game.ErrEmptyMove
		}
		for i := 0; i < len(moves) && err == nil; i++ {
			err = s.Play(seat, moves[i])
		}
		if err != nil {
			return game.Nobody, fmt.Errorf("player %d: %w", who+1, err)
		}
	}
	return s.Outcome().Winner(), nil
}
