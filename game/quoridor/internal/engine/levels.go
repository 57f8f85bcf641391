package engine

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"time"

	"kickabout/game"
	"kickabout/game/quoridor/internal/board"
)

// MatchStyle is also the style of self-play.
var MatchStyle = Style{Exploration: 1.2, Doubt: 0.25}

// Skill says how well to play.
type Skill struct {
	Evaluations int     // bound on the search; 0 is none
	Temperature float64 // how random the choice is; 0 always plays the best move
	Running     float64 // share of turns in which it follows its shortest path without a search
}

// The sizes of a full search's graph, and of the smallest.
const fullSize, leastSize = 18, 10

// idle keeps a searcher for each full search that has run at the same time, so the caller's bound on those bounds its memory.
var idle = make(chan *Searcher, 64)

// Analyse returns some of a running position's moves, best first. With only a bound of evaluations it is repeatable.
func Analyse(b *board.Board, moves []board.Move, limits Limits) []Choice {
	return (*Memo)(nil).Analyse(b, moves, limits)
}

// Analyse is quicker than the function of that name, if the memo has seen positions nearby and the evaluations are bounded.
func (m *Memo) Analyse(b *board.Board, moves []board.Move, limits Limits) []Choice {
	if b.Stock == [2]int8{} {
		return slices.SortedStableFunc(slices.Values(raceChoices(b, moves)), better)
	}
	if limits.Evaluations > 0 {
		size := min(max(bits.Len(uint(limits.Evaluations))+1, leastSize), fullSize)
		s := NewSearcher(Embedded(), MatchStyle, size)
		s.memo = m
		return s.Search(b, moves, limits)
	}
	var s *Searcher
	select {
	case s = <-idle:
	default:
		s = NewSearcher(Embedded(), MatchStyle, fullSize)
	}
	defer func() {
		select {
		case idle <- s:
		default:
		}
	}()
	return s.Search(b, moves, limits)
}

// Play chooses one of some moves.
func Play(b *board.Board, moves []board.Move, skill Skill, deadline time.Time, random *rand.Rand) board.Move {
	if run := Run(b); random.Float64() < skill.Running || board.After(*b, run).Winner() != game.Nobody {
		return run
	}
	choices := Analyse(b, moves, Limits{deadline, skill.Evaluations})
	if choices[0].Plies != 0 {
		return choices[0].Move
	}
	return Draw(choices, skill.Temperature, random).Move
}

// Draw samples a choice by its visits and its prior, more evenly at a higher temperature. At 0 it takes the first.
func Draw(choices []Choice, temperature float64, random *rand.Rand) Choice {
	pick, most := choices[0], math.Inf(-1)
	for _, c := range choices {
		if temperature == 0 || c.Plies < 0 {
			break
		}
		if appeal := math.Log(float64(c.Visits)+float64(c.Prior)) - temperature*math.Log(random.ExpFloat64()); appeal > most {
			pick, most = c, appeal
		}
	}
	return pick
}

// Run returns the pawn's move that leaves the shortest way home.
func Run(b *board.Board) board.Move {
	left := func(to board.Square) int { return board.After(*b, board.PawnTo(to)).Distance(b.Mover) }
	return board.PawnTo(slices.MinFunc(b.PawnMoves(nil), func(x, y board.Square) int { return left(x) - left(y) }))
}

// TwoPly is a sparring partner that looks two plies ahead at the difference of the ways.
func TwoPly(b *board.Board, moves []board.Move, random *rand.Rand) board.Move {
	random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	leads := map[board.Move]int{}
	for _, m := range moves {
		after := board.After(*b, m)
		if after.Winner() != game.Nobody {
			return m
		}
		leads[m] = math.MaxInt16
		for _, reply := range board.Moves(after) {
			end := board.After(*after, reply)
			if leads[m] = min(leads[m], end.Distance(after.Mover)-end.Distance(b.Mover)); end.Winner() != game.Nobody {
				leads[m] = -cells
			}
		}
	}
	return slices.MaxFunc(moves, func(x, y board.Move) int { return leads[x] - leads[y] })
}
