package quoridor

import (
	"time"

	"kickabout/game"
)

// Kind names the game.
const Kind game.Kind = "quoridor"

// Rules is Quoridor.
type Rules struct{}

const (
	runner game.Level = "runner"  // only runs its shortest path
	twoPly game.Level = "two-ply" // looks two plies ahead at the difference of the paths
)

var spec = game.Spec{
	Kind:     Kind,
	Levels:   []game.Level{game.Easy, game.Normal, game.Hard},
	Sparring: []game.Level{runner, twoPly},
	MaxSeats: 2,
	TurnTime: 24 * time.Hour,
}

// Spec implements game.Rules.
func (Rules) Spec() game.Spec { return spec }

// anchors follow from the levels' scores against each other, in docs/figures.md.
var anchors = map[game.Level]float64{game.Easy: 1085, game.Normal: 1500, game.Hard: 1840}

// Anchor implements game.Anchored.
func (Rules) Anchor(level game.Level) float64 { return anchors[level] }

// Start implements game.Rules.
func (Rules) Start(game.Setup) game.State { return &State{Board: newBoard()} }

// Think implements game.Rules.
func (Rules) Think(state game.State, _ game.Seat, level game.Level, budget game.Budget) []game.Move {
	s := state.(*State)
	actions := s.actions()
	budget.Random.Shuffle(len(actions), func(i, j int) { actions[i], actions[j] = actions[j], actions[i] })
	search := searcher{deadline: time.Now().Add(budget.Time), judge: prospects}
	depth := maxDepth
	switch {
	case level == runner || level == game.Easy && budget.Random.Float64() < 0.7:
		return []game.Move{s.run().Move()}
	case level == twoPly:
		search.judge, depth = pathDifference, 2
	case level == game.Easy:
		search.judge, depth = pathDifference, 1
	case level == game.Normal:
		depth = 2
	}
	return []game.Move{search.best(&s.Board, s.withoutDithering(actions), depth).Move()}
}

// run returns the pawn move that leaves the shortest way home.
func (b *Board) run() Action {
	best, shortest := Square(0), Size*Size
	for _, to := range b.PawnMoves(nil) {
		if after := b.withPawn(to); after.Distance(b.Mover) < shortest {
			best, shortest = to, after.Distance(b.Mover)
		}
	}
	return Action{To: best}
}

// withoutDithering lets a pawn that keeps coming back to one square only run or fence.
func (s *State) withoutDithering(actions []Action) (kept []Action) {
	stays := 0
	for _, pawns := range s.trail {
		if pawns[s.Mover] == s.Pawns[s.Mover] {
			stays++
		}
	}
	run := s.run()
	for _, a := range actions {
		if stays <= 2 || a.IsFence || a == run {
			kept = append(kept, a)
		}
	}
	return kept
}
