package coach

import (
	"context"
	_ "embed" // the puzzles
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"sync"

	"kickabout/game/papersoccer/engine"
	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

// Puzzle is a position whose mover wins in so many turns of their own, and no fewer.
type Puzzle struct {
	Turns   int    `json:"turns"`
	History string `json:"history"`
}

var variant = pitch.Variant{Size: pitch.Standard}

//go:embed puzzles.txt
var puzzleFile string

// Puzzles returns the puzzles that Compose made.
var Puzzles = sync.OnceValue(func() (all []Puzzle) {
	for line := range strings.Lines(puzzleFile) {
		all = append(all, Puzzle{int(line[0] - '0'), strings.TrimSpace(line[1:])})
	}
	return all
})

const (
	// proofEffort bounds the check of every first turn of a puzzle, so that a player's try is judged at once.
	proofEffort = 150_000
	longestTurn = 10
)

// Compose writes count puzzles from self-play, a line each: wins in 2, 3 and 4 by turns.
func Compose(ctx context.Context, out io.Writer, count int, seed uint64) error {
	random, player, solver := rand.New(rand.NewPCG(seed, 0)), engine.New(), engine.NewSolver()
	for made := 0; made < count; {
		if err := ctx.Err(); err != nil {
			return err
		}
		turns := 2 + made%3
		var history pitch.Steps
		for p := variant.Pitch().Start(pitch.Up); p.Ending == pitch.Running; {
			choice := player.Play(&p, engine.Skill{Lapse: 0.15, Evaluations: 1500}, engine.Limits{}, random)
			if choice.Score.Chance() > 0.9 && len(history) > 12 && isPuzzle(solver, &p, turns) {
				if _, err := fmt.Fprintln(out, turns, history); err != nil {
					return err
				}
				made++
				break
			}
			p.Play(choice.Turn)
			history = append(history, choice.Turn...)
		}
	}
	return nil
}

// isPuzzle wants an exact proof, and few winning turns among many.
func isPuzzle(solver *engine.Solver, p *pitch.Position, turns int) bool {
	solver.Reset(network.Embedded(variant), engine.Limits{Evaluations: proofEffort})
	if p.CanScore() || solver.WinningTurn(p, turns-1) != nil || solver.WinningTurn(p, turns) == nil {
		return false
	}
	all, winning, shortest := 0, 0, longestTurn+1
	generator := pitch.NewTurns(1 << 10)
	for generator.Start(p, 1<<10); generator.Next(); all++ {
		after := *p
		after.Play(generator.Steps())
		if solver.Wins(p.Mover, &after, turns-1) {
			winning, shortest = winning+1, min(shortest, len(generator.Steps()))
		}
	}
	return solver.Exact() && generator.Complete() && shortest <= longestTurn && 5*winning <= all
}
