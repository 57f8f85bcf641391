package dicesoccer

import "kickabout/game"

// Dice Soccer's own kinds of mistake.
const (
	MissedGoal game.FaultKind = "missed-goal"
	// AllowedRolls counts the faces with which the opponent can score next, against those after the better step.
	AllowedRolls game.FaultKind = "allowed-rolls"
	// FewerRolls counts the faces with which the mover threatens to score, against those after the better step.
	FewerRolls game.FaultKind = "fewer-rolls"
	LeftGoal   game.FaultKind = "left-goal"
	// SlowAttack is for a step where the better one brings a piece nearer to the goal. It counts the steps left to that piece.
	SlowAttack game.FaultKind = "slow-attack"
)

// Criticise implements game.Analyst.
func (Rules) Criticise(slip game.Slip) game.Fault {
	s := slip.Before.(*State)
	mover, played, better := s.Mover, s.StepOf(slip.Played[0]), s.StepOf(slip.Better[0])
	worse, best := s.Board, s.Board
	worse.play(mover, played)
	if best.play(mover, better) != "" {
		return game.Fault{Kind: MissedGoal}
	}
	conceded, threatened := worse.scoringSteps(mover.Other()), worse.scoringSteps(mover)
	switch unavoidable, possible := best.scoringSteps(mover.Other()), best.scoringSteps(mover); {
	case len(conceded) > len(unavoidable):
		return game.Fault{Kind: AllowedRolls, Count: len(conceded), Versus: len(unavoidable), Replies: game.Line{{conceded[0].Move()}}}
	case len(threatened) < len(possible):
		return game.Fault{Kind: FewerRolls, Count: len(threatened), Versus: len(possible)}
	case played.From == goals[mover] && better.From != goals[mover]:
		return game.Fault{Kind: LeftGoal}
	case stepsToScore(mover, better.To) < worse.nearest(mover):
		return game.Fault{Kind: SlowAttack, Count: stepsToScore(mover, better.To)}
	}
	return game.Fault{Kind: game.Positional}
}

// StepOf returns the step of a legal move.
func (s *State) StepOf(move game.Move) (found Step) {
	for _, step := range s.Steps() {
		if step.Move() == move {
			found = step
		}
	}
	return found
}

// scoringSteps returns a step that scores, for each face that allows one.
func (b *Board) scoringSteps(seat game.Seat) (scoring []Step) {
	for roll := 1; roll <= 6; roll++ {
		for _, step := range b.steps(seat, roll, nil) {
			if after := *b; after.play(seat, step) != "" {
				scoring = append(scoring, step)
				break
			}
		}
	}
	return scoring
}

// stepsToScore is for an empty board. It is Ranks from a cell that is too far to the side.
func stepsToScore(seat game.Seat, from Cell) int {
	target := goals[seat.Other()]
	if steps := abs(target.Rank() - from.Rank()); abs(target.Lane()-from.Lane()) <= steps {
		return steps
	}
	return Ranks
}

// nearest returns the fewest steps that any of a seat's pieces needs.
func (b *Board) nearest(seat game.Seat) int {
	fewest := Ranks
	for _, at := range b.Pieces[seat] {
		fewest = min(fewest, stepsToScore(seat, at))
	}
	return fewest
}
