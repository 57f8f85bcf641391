package quoridor

import (
	"kickabout/game"
	"kickabout/game/quoridor/internal/board"
)

// Quoridor's own kinds of mistake. Their figures are steps of the shortest ways home.
const (
	// WastedFence counts what a fence adds to its owner's way, against what it adds to the opponent's.
	WastedFence game.FaultKind = "wasted-fence"
	// IdleFence is for a fence that adds to neither way.
	IdleFence game.FaultKind = "idle-fence"
	// AllowedFence counts what the reply adds to the mover's way, and MissedFence what the better turn adds to the opponent's.
	AllowedFence game.FaultKind = "allowed-fence"
	MissedFence  game.FaultKind = "missed-fence"
	AllowedJump  game.FaultKind = "allowed-jump"
	// Detour counts by how much the better step would have left the way shorter.
	Detour game.FaultKind = "detour"
	// EarlyFence counts the fences that are left, against the opponent's, where the pawn should have moved.
	EarlyFence game.FaultKind = "early-fence"
	// MissedShield is for a step where a fence that adds nothing to the opponent's way was needed first.
	MissedShield game.FaultKind = "missed-shield"
)

// Effect is what a move does to the shortest ways home, in steps added.
type Effect struct {
	Action
	Own, Other int
	Jumps      bool
}

// EffectOf measures a legal move.
func (s *State) EffectOf(move game.Move) Effect {
	action, _ := ParseAction(string(move)) // it is legal
	mover, after := s.Mover, board.After(s.Board, action.packed())
	from, to := s.Pawns[mover], after.Pawns[mover]
	rows, files := to.Row()-from.Row(), to.File()-from.File()
	return Effect{
		Action: action, Own: after.Distance(mover) - s.Distance(mover), Other: after.Distance(mover.Other()) - s.Distance(mover.Other()),
		Jumps: rows*rows+files*files > 1,
	}
}

// Criticise implements game.Analyst.
func (Rules) Criticise(slip game.Slip) game.Fault {
	before := slip.Before.(*State)
	played := before.EffectOf(slip.Played[0])
	switch {
	case slip.Missed > 0:
		return game.Fault{Kind: game.MissedWin, Count: slip.Missed}
	case played.IsFence && played.Own > 0 && played.Own >= played.Other:
		return game.Fault{Kind: WastedFence, Count: played.Own, Versus: played.Other}
	case slip.Allowed > 0:
		return game.Fault{Kind: game.AllowedWin, Count: slip.Allowed}
	case len(slip.Replies) == 0: // a draw
		return game.Fault{Kind: game.Positional}
	}
	return wayFault(before, slip)
}

// wayFault is for a mistake after which nothing is forced.
func wayFault(before *State, slip game.Slip) game.Fault {
	const leastSteps = 2
	mover, after := before.Mover, before.Clone().(*State)
	_ = after.Play(mover, slip.Played[0]) // it has been played
	played, better, reply := before.EffectOf(slip.Played[0]), before.EffectOf(slip.Better[0]), after.EffectOf(slip.Replies[0][0])
	missed := game.Fault{Kind: MissedFence, Count: better.Other, Move: better.Move()}
	allowed := game.Fault{Kind: AllowedFence, Count: reply.Other, Move: reply.Move()}
	switch {
	case reply.Other >= max(leastSteps, better.Other):
		return allowed
	case better.Other >= max(leastSteps, played.Other+1):
		return missed
	case played.IsFence && played.Own == 0 && played.Other == 0:
		return game.Fault{Kind: IdleFence}
	case !played.IsFence && !better.IsFence && played.Own > better.Own:
		return game.Fault{Kind: Detour, Count: played.Own - better.Own, Move: better.Move()}
	case !played.IsFence && reply.Jumps:
		return game.Fault{Kind: AllowedJump, Move: reply.Move()}
	case played.IsFence && !better.IsFence:
		return game.Fault{Kind: EarlyFence, Count: int(after.Stock[mover]), Versus: int(after.Stock[mover.Other()])}
	case better.Other > played.Other:
		return missed
	case reply.Other > 0:
		return allowed
	case !played.IsFence && better.IsFence:
		return game.Fault{Kind: MissedShield, Move: better.Move()}
	}
	return game.Fault{Kind: game.Positional}
}
