// Package arena measures players against each other, in any game.
package arena

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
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
	// Test may end it before all Games are played.
	Test Test
	// Keep, if set, is given each game.
	Keep func(Game) error
}

// Game is one that has been played.
type Game struct {
	// Match has no Outcome if it reached maxTurns. A forfeit is logged as a resignation.
	*game.Match
	Number int
	// First is the first player's seat.
	First game.Seat
	// Forfeit is the loser's failure, if any.
	Forfeit error
}

// maxTurns is the length at which a game is called a draw.
const maxTurns = 1000

// Run plays the games one after another and reports after each. A player who fails loses that game.
func (c Contest) Run(ctx context.Context, report func(Result)) (result Result, err error) {
	for i := 0; i < c.Games && !c.Test.Decided(result); i++ {
		g := Game{Match: c.open(uint64(i / 2)), Number: i + 1, First: game.Seat(i % 2)}
		c.play(ctx, &g, rand.New(rand.NewPCG(c.Seed+1, uint64(i))), &result)
		if ctx.Err() != nil || errors.Is(g.Forfeit, ErrNoProtocol) {
			return result, cmp.Or(ctx.Err(), g.Forfeit)
		}
		result.count(g.halves())
		if c.Keep != nil {
			if err := c.Keep(g); err != nil {
				return result, err
			}
		}
		report(result)
	}
	return result, nil
}

func (g Game) halves() int {
	switch {
	case g.Outcome == nil || g.Outcome.Winner() == game.Nobody:
		return 1
	case g.Outcome.Winner() == g.First:
		return 2
	}
	return 0
}

func (c Contest) open(pair uint64) *game.Match {
	random := rand.New(rand.NewPCG(c.Seed, pair))
	for {
		m := &game.Match{Kind: c.Rules.Spec().Kind, Rules: c.Rules, Players: make(game.Players, 2)}
		m.Edition = game.Edition
		m.Options, m.Seed = c.Options, game.Seed(strings.ToUpper(strconv.FormatUint(random.Uint64(), 16)))
		for m.State = c.Rules.Start(m.Setup()); m.State.Turn() < c.Opening && m.Outcome == nil; {
			seat := m.State.Waiting().First()
			legal := m.State.Legal(seat)
			_ = play(m, seat, legal[random.IntN(len(legal))]) // a listed move is legal
		}
		if m.Outcome == nil {
			return m
		}
	}
}

func play(m *game.Match, seat game.Seat, move game.Move) error {
	entry := game.Entry{Seat: seat, Move: move, Turn: m.State.Turn()}
	err := m.State.Play(seat, move)
	if err == nil {
		m.Log, m.Outcome = append(m.Log, entry), m.State.Outcome()
	}
	return err
}

func (c Contest) play(ctx context.Context, g *Game, random *rand.Rand, result *Result) {
	for g.Outcome == nil && g.State.Turn() <= maxTurns && ctx.Err() == nil {
		seat, began := g.State.Waiting().First(), time.Now()
		who := int(seat ^ g.First)
		moves, err := c.Players[who](g.State, seat, game.Budget{Time: c.Time, Random: random})
		if err == nil && len(moves) == 0 {
			err = game.ErrEmptyMove
		} else if err == nil {
			result.clock(who, time.Since(began), c.Time)
		}
		for i := 0; i < len(moves) && err == nil; i++ {
			err = play(g.Match, seat, moves[i])
		}
		if err != nil {
			g.Log = append(g.Log, game.Entry{Seat: seat, Move: game.Resign, Turn: g.State.Turn()})
			g.Outcome, g.Forfeit = game.Victory(seat.Other(), game.Resigned), err
			result.Forfeits[who]++
		}
	}
}
