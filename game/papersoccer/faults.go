package papersoccer

import (
	"cmp"
	"slices"

	"kickabout/game"
	"kickabout/game/papersoccer/pitch"
)

// Paper soccer's own kinds of mistake.
const (
	OwnGoal     game.FaultKind = "own-goal"
	DeadEnd     game.FaultKind = "dead-end"
	MissedGoal  game.FaultKind = "missed-goal"
	AllowedGoal game.FaultKind = "allowed-goal"
	// ShutWay is for a turn after which the ball can never reach the mover's target, and AllowedShutting for a reply that does that.
	ShutWay         game.FaultKind = "shut-way"
	AllowedShutting game.FaultKind = "allowed-shutting"
	// AllowedRun counts the rows that the reply carries the ball toward the mover's goal.
	AllowedRun game.FaultKind = "allowed-run"
	// LostGround counts the rows by which the better turn would have left the ball further up.
	LostGround game.FaultKind = "lost-ground"
	// ExposedGoal counts the turns that the ball is from the mover's own goal, against those after the better turn.
	ExposedGoal game.FaultKind = "exposed-goal"
	// StoppedShort counts the lines that the better turn uses up, against those of the played one.
	StoppedShort game.FaultKind = "stopped-short"
	// OpenedLines counts the points on which the opponent can end their turn, against those after the better turn.
	OpenedLines game.FaultKind = "opened-lines"
)

// Criticise implements game.Analyst.
func (*Rules) Criticise(slip game.Slip) game.Fault {
	before := *positionOf(slip.Before)
	played, better := after(before, slip.Played), after(before, slip.Better)
	switch {
	case played.Ending == pitch.OwnGoal:
		return game.Fault{Kind: OwnGoal}
	case played.Ending == pitch.Stuck:
		return game.Fault{Kind: DeadEnd}
	case slip.Missed == 1 && before.CanScore():
		return game.Fault{Kind: MissedGoal}
	case slip.Missed > 0:
		return game.Fault{Kind: game.MissedWin, Count: slip.Missed}
	case slip.Allowed != 1 && better.HasWayToGoal(before.Mover) && !played.HasWayToGoal(before.Mover):
		return game.Fault{Kind: ShutWay}
	case slip.Allowed > 0:
		return allowedFault(played, slip)
	}
	return groundFault(before, slip)
}

func after(p pitch.Position, turns ...[]game.Move) pitch.Position {
	for _, turn := range turns {
		p.Play(Steps(turn))
	}
	return p
}

func allowedFault(played pitch.Position, slip game.Slip) game.Fault {
	end := after(played, slip.Replies...)
	if end.Ending != pitch.Goal {
		return game.Fault{Kind: game.AllowedWin, Count: slip.Allowed}
	}
	steps := Steps(slices.Concat(slip.Replies...))
	mouth := end.Ball.Next(steps[len(steps)-1].Opposite())
	return game.Fault{Kind: AllowedGoal, Count: slip.Allowed, Post: cmp.Compare(mouth.X(), end.Pitch.Width/2)}
}

// groundFault is for a mistake after which nothing is forced.
func groundFault(before pitch.Position, slip game.Slip) game.Fault {
	const leastRows, leastPoints = 2, 3
	mover := before.Mover
	played, better := after(before, slip.Played), after(before, slip.Better)
	answered := after(played, slip.Replies[0])
	run, behind := played.RowsUp(mover)-answered.RowsUp(mover), better.RowsUp(mover)-played.RowsUp(mover)
	exposed, sheltered := played.TurnsToGoal(mover.Other()), better.TurnsToGoal(mover.Other())
	switch {
	case played.HasWayToGoal(mover) && answered.Ending == pitch.Running && !answered.HasWayToGoal(mover):
		return game.Fault{Kind: AllowedShutting}
	case run >= leastRows && run > behind:
		return game.Fault{Kind: AllowedRun, Count: run}
	case better.Ending != pitch.Running:
	case exposed > 0 && exposed < sheltered:
		return game.Fault{Kind: ExposedGoal, Count: exposed, Versus: sheltered}
	case behind > 0:
		return game.Fault{Kind: LostGround, Count: behind}
	case played.Destinations() >= better.Destinations()+leastPoints:
		return game.Fault{Kind: OpenedLines, Count: played.Destinations(), Versus: better.Destinations()}
	case len(slip.Better) > len(slip.Played):
		return game.Fault{Kind: StoppedShort, Count: len(slip.Better), Versus: len(slip.Played)}
	}
	return game.Fault{Kind: game.Positional}
}
