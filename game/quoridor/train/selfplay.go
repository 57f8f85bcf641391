package train

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"kickabout/game"
	"kickabout/game/internal/nnue"
	"kickabout/game/quoridor/internal/board"
	"kickabout/game/quoridor/internal/engine"
)

// sample is a position with its worth to its mover, and the moves that a search favoured. A lost position has none.
type sample struct {
	Key    board.Key
	Worth  float32
	Moves  [10]board.Move
	Shares [10]float32
}

func newSample(b *board.Board, worth float32, choices []engine.Choice) sample {
	s, total := sample{Key: board.KeyOf(b), Worth: worth}, float32(0)
	for i, c := range choices[:min(len(choices), len(s.Moves))] {
		if c.Plies < 0 || i > 0 && choices[0].Plies > 0 {
			break
		}
		// One visit only says that the move was tried.
		s.Moves[i], s.Shares[i] = c.Move, max(float32(c.Visits)-0.8, 0)
		total += s.Shares[i]
	}
	for i := 0; i < len(s.Shares) && total > 0; i++ {
		s.Shares[i] /= total
	}
	return s
}

const (
	hindsight    = 0.8 // weight of the next position's label in a played position's label
	playedTimes  = 2   // played positions have the best labels, so they count more
	openingPlies = 14
	longestGame  = 140
	// A searched position is learnt too if it had one nth of the evaluations.
	searchedPart = 5
)

// selfPlay plays one game, up to its proof. It labels the positions played, and those that the searches looked into.
func selfPlay(net *nnue.Weights, evaluations int, random *rand.Rand) (out []sample) {
	style := engine.MatchStyle
	style.Noise = random
	searcher, b := engine.NewSearcher(net, style, bits.Len(uint(evaluations))+6), opening(random)
	var line []sample
	var strayed []bool
	for b.Winner() == game.Nobody && len(line) < longestGame {
		choices := searcher.Search(&b, board.Moves(&b), engine.Limits{Evaluations: max(evaluations, 2)})
		searcher.Walk(b, evaluations/searchedPart, func(b *board.Board, worth float32, choices []engine.Choice) {
			out = append(out, newSample(b, (worth+choices[0].Worth)/2, choices))
		})
		best, pick := choices[0], explore(choices, len(line), random)
		line, strayed = append(line, newSample(&b, best.Worth, choices)), append(strayed, best.Worth-pick.Worth > 0.08)
		if board.Make(&b, pick.Move); best.Plies != 0 {
			break
		}
	}
	for i := len(line) - 2; i >= 0; i-- {
		if !strayed[i] {
			line[i].Worth += hindsight * (-engine.Discount*line[i+1].Worth - line[i].Worth)
		}
	}
	return append(out, slices.Repeat(line, playedTimes)...)
}

// opening starts half of the games with a few moves of any kind.
func opening(random *rand.Rand) board.Board {
	b := board.Start()
	for range random.IntN(2) * random.IntN(7) {
		moves := board.Moves(&b)
		board.Make(&b, moves[random.IntN(len(moves))])
	}
	return b
}

// explore picks by visits in the opening, and later mostly the best move. At times it plays any that is not hopeless.
func explore(choices []engine.Choice, ply int, random *rand.Rand) engine.Choice {
	switch {
	case random.IntN(30) == 0:
		return engine.Draw(choices, 3, random)
	case ply < openingPlies:
		return engine.Draw(choices, 0.9, random)
	}
	return engine.Draw(choices, 0.3, random)
}
