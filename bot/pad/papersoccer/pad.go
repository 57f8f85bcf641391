// Package papersoccer lays out paper soccer's pad, and shows its tutor's advice and puzzles.
package papersoccer

import (
	"kickabout/bot/internal/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/pitch"
	"kickabout/internal/controls"
	drawing "kickabout/render/papersoccer"
)

// Pad implements pad.Pad.
type Pad struct{ Rules *papersoccer.Rules }

// Rows implements pad.Pad.
func (Pad) Rows(v *pad.View) []discord.Row {
	position := v.Match.State.(*papersoccer.State).Rally.Position
	return pad.Compass(v, "⚽", v.Extras, func(direction int, button discord.Component) discord.Component {
		after := position
		if !v.Active || !after.Can(pitch.Direction(direction)) {
			return button.If(false)
		}
		switch after.Step(pitch.Direction(direction)); {
		case after.Ending == pitch.Running:
			return button.In(discord.Blue)
		case after.Scorer == position.Mover:
			return button.In(discord.Green)
		}
		return button.In(discord.Red)
	})
}

// Status implements pad.Pad.
func (Pad) Status(v *pad.View) string {
	state := v.Match.State.(*papersoccer.State)
	rally := state.Shown()
	latest := rally.LatestTurn()
	switch {
	case rally.Ending != pitch.Running:
		return v.Language.T("paper-soccer.new-kick-off", "Reason", v.Language.T("reason."+string(rally.Reason())))
	case len(latest) == 0:
		return v.Language.T("paper-soccer.kick-off")
	case latest[0].By == rally.Mover:
		return v.Language.T("paper-soccer.bounce")
	}
	return v.Language.T("paper-soccer.last-turn", "Turn", drawing.Spell(v.Scene, rally.Steps()[len(rally.Lines)-len(latest):]))
}

// Press implements pad.Pad.
func (Pad) Press(m *game.Match, seat game.Seat, action string) (pad.Effect, error) {
	effect, err := controls.Direct{}.Press(m, seat, action)
	return pad.Effect(effect), err
}
