package papersoccer

import "kickabout/game"

// KickOff is the action, and then the cursor, that replaces the picture of the last goal with the clean pitch.
const KickOff = "kick-off"

// Press implements game.Controlled. Any action but KickOff is a step.
func (*Rules) Press(_ *game.Match, _ game.Seat, action string) (game.Effect, error) {
	if action == KickOff {
		return game.Effect{Cursor: KickOff}, nil
	}
	return game.Effect{Move: game.Move(action)}, nil
}
