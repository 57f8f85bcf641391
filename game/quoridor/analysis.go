package quoridor

import (
	"slices"

	"kickabout/game"
	"kickabout/game/quoridor/internal/board"
	"kickabout/game/quoridor/internal/engine"
)

// What a unit of effort allows.
const evaluationsPerEffort, solvedPerEffort = 250, 1000

func boardOf(s game.State) *board.Board { return &s.(*State).Board }

func turnOf(m board.Move) []game.Move { return []game.Move{game.Move(m.String())} }

// NewJudge implements game.Analyst.
func (Rules) NewJudge() game.Judge {
	const mostAdvised = 5
	memo := new(engine.Memo)
	return func(s game.State, effort float64) (advice []game.Advice) {
		b, limits := boardOf(s), engine.Limits{Evaluations: max(int(effort*evaluationsPerEffort), 1)}
		choices := memo.Analyse(b, board.Moves(b), limits)
		for _, c := range choices[:min(len(choices), mostAdvised)] {
			advice = append(advice, game.Advice{Moves: turnOf(c.Move), Chance: float64(1+c.Worth) / 2, Forced: game.ForcedBy(c.Plies)})
		}
		return advice
	}
}

// Jitter implements game.Provable.
func (Rules) Jitter() float64 { return 0.01 }

// NewProver implements game.Provable.
func (Rules) NewProver() game.Prover { return &prover{} }

// prover has a solver for each seat's wins. They share its effort.
type prover struct {
	solvers [2]*engine.Solver
	effort  int
}

func (p *prover) Allow(effort float64) { *p = prover{effort: int(effort * solvedPerEffort)} }

func (p *prover) Exact() bool { return p.effort >= 0 }

// wins is false once the effort has run out.
func (p *prover) wins(seat game.Seat, b *board.Board, turns int) bool {
	if p.solvers[seat] == nil {
		p.solvers[seat] = engine.NewSolver(seat, 0)
	}
	solver := p.solvers[seat]
	solver.Effort = p.effort
	wins := solver.Wins(b, turns)
	p.effort = solver.Effort
	return wins
}

func (p *prover) Win(s game.State, turns int) []game.Move {
	b := boardOf(s)
	if !p.wins(b.Mover, b, turns) {
		return nil
	}
	return firstMove(b, func(after *board.Board) bool { return p.wins(b.Mover, after, turns-1) })
}

func (p *prover) Loses(s game.State, turns int) bool {
	b := boardOf(s)
	return p.wins(b.Mover.Other(), b, turns)
}

func (p *prover) Hold(s game.State, turns int) []game.Move {
	b := boardOf(s)
	return firstMove(b, func(after *board.Board) bool { return !p.wins(b.Mover.Other(), after, turns) && p.Exact() })
}

// firstMove returns the most natural move that leads to a position of some kind, or nil.
func firstMove(b *board.Board, fits func(*board.Board) bool) []game.Move {
	moves := engine.ByGain(b)
	if i := slices.IndexFunc(moves, func(m board.Move) bool { return fits(board.After(*b, m)) }); i >= 0 {
		return turnOf(moves[i])
	}
	return nil
}

func (*prover) Turns(s game.State) (all [][]game.Move) {
	for _, m := range engine.ByGain(boardOf(s)) {
		all = append(all, turnOf(m))
	}
	return all
}
