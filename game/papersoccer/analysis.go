package papersoccer

import (
	"kickabout/game"
	"kickabout/game/papersoccer/engine"
	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

// What a unit of effort allows. Most of the solver's turns need no network, so they are cheaper.
const evaluationsPerEffort, solvedPerEffort = 1000, 5000

func positionOf(s game.State) *pitch.Position { return &s.(*State).Rally.Position }

// NewJudge implements game.Analyst. Its chances are those of the next goal.
func (*Rules) NewJudge() game.Judge {
	const mostAdvised = 5
	searcher := engine.NewSearcher(engine.NewCache(17), engine.MatchStyle())
	return func(s game.State, effort float64) []game.Advice {
		p, limits := positionOf(s), engine.Limits{Evaluations: max(int(effort*evaluationsPerEffort), 1)}
		best := searcher.Search(network.Embedded(p.Pitch.Variant), p, limits)
		advice := []game.Advice{adviceOf(best)}
		for _, choice := range searcher.Choices() {
			if len(advice) < mostAdvised && !sameEnd(p, choice.Turn, best.Turn) {
				advice = append(advice, adviceOf(choice))
			}
		}
		return advice
	}
}

// Jitter implements game.Provable.
func (*Rules) Jitter() float64 { return 0.03 }

func adviceOf(c engine.Choice) game.Advice {
	return game.Advice{Moves: Moves(c.Turn...), Chance: c.Score.Chance(), Forced: game.ForcedBy(c.Score.Proof())}
}

// sameEnd reports two turns that draw the same lines, in whatever order.
func sameEnd(p *pitch.Position, one, other pitch.Steps) bool {
	first, second := *p, *p
	first.Play(one)
	second.Play(other)
	return first.Hash() == second.Hash()
}

// Hash implements game.Transposing.
func (s *State) Hash() uint64 { return s.Shown().Hash() }

// NewProver implements game.Provable.
func (*Rules) NewProver() game.Prover { return &prover{} }

type prover struct {
	solver *engine.Solver
	turns  *pitch.Turns
	effort float64
	// begun is false until the first position has told which network orders the turns.
	begun bool
}

func (p *prover) Allow(effort float64) { p.effort, p.begun = effort, false }

func (p *prover) Exact() bool { return !p.begun || p.solver.Exact() }

func (p *prover) begin(s game.State) *pitch.Position {
	position := positionOf(s)
	if p.solver == nil { // it takes memory, and many a prover is never asked
		p.solver = engine.NewSolver()
	}
	if !p.begun {
		p.solver.Reset(network.Embedded(position.Pitch.Variant), engine.Limits{Evaluations: int(p.effort * solvedPerEffort)})
		p.begun = true
	}
	return position
}

func (p *prover) Win(s game.State, turns int) []game.Move {
	position := p.begin(s)
	if turns == 1 && !position.Pitch.Schoolyard { // however many turns there are, a goal is found at once
		return movesOrNil(position.ShortestGoal())
	}
	return movesOrNil(p.solver.WinningTurn(position, turns))
}

func (p *prover) Loses(s game.State, turns int) bool {
	position := p.begin(s)
	return p.solver.Wins(position.Mover.Other(), position, turns)
}

func (p *prover) Hold(s game.State, turns int) []game.Move {
	position := p.begin(s)
	return movesOrNil(p.solver.HoldingTurn(position, turns))
}

func (p *prover) Turns(s game.State) (all [][]game.Move) {
	const mostTrails = 1 << 10
	if p.turns == nil {
		p.turns = pitch.NewTurns(mostTrails)
	}
	for p.turns.Start(positionOf(s), mostTrails); p.turns.Next(); {
		all = append(all, Moves(p.turns.Steps()...))
	}
	if !p.turns.Complete() {
		return nil
	}
	return all
}

func movesOrNil(turn pitch.Steps) []game.Move {
	if turn == nil {
		return nil
	}
	return Moves(turn...)
}
