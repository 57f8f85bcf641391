// Package papersoccer holds paper soccer's controls: steps, and after a goal a look at the clean pitch.
package papersoccer

import (
	"kickabout/game"
	"kickabout/internal/controls"
)

// Machine implements controls.Machine.
type Machine struct{}

// KickOff is the action, and then the cursor, that puts the last goal away.
const KickOff = "kick-off"

// Press implements controls.Machine.
func (Machine) Press(m *game.Match, seat game.Seat, action string) (controls.Effect, error) {
	if action == KickOff {
		return controls.Effect{Cursor: KickOff}, nil
	}
	return controls.Direct{}.Press(m, seat, action)
}
