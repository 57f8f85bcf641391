// Package papersoccer lays out paper soccer's pad, and shows its tutor's advice and puzzles.
package papersoccer

import (
	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/bot/pad/coaching"
	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/pitch"
	"kickabout/render"
	drawing "kickabout/render/papersoccer"
	papersketch "kickabout/render/sketch/papersoccer"
)

// Pad implements pad.Pad and coaching.Pad.
type Pad struct{}

// Rows implements pad.Pad.
func (Pad) Rows(v *pad.View) []discord.Row {
	position, live := v.Match.State.(*papersoccer.State).Rally.Position, v.Active && !showsGoal(v)
	rows := pad.Compass(v, "⚽", v.Extras, func(direction int, button discord.Component) discord.Component {
		after := position
		if !live || !after.Can(pitch.Direction(direction)) {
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
	if v.Active && !live {
		rows[1][1] = discord.Button(v.ID(papersoccer.KickOff), "⚽", "").In(discord.Green)
	}
	return rows
}

// showsGoal reports that the picture is still of the rally before.
func showsGoal(v *pad.View) bool {
	return v.Match.State.(*papersoccer.State).JustScored() && v.Cursor == "" && v.Hint == nil
}

// Annotate implements pad.Annotator.
func (Pad) Annotate(v *pad.View) {
	rally := &v.Match.State.(*papersoccer.State).Rally
	switch latest := rally.LatestTurn(); {
	case showsGoal(v) && v.Active:
		v.Notes[rally.Mover] = v.Language.T("paper-soccer.press-ball")
	case len(latest) > 0 && latest[0].By == rally.Mover:
		v.Notes[rally.Mover] = v.Language.T("paper-soccer.bounce")
	}
}

// Status implements pad.Pad.
func (Pad) Status(v *pad.View) string {
	state := v.Match.State.(*papersoccer.State)
	rally := &state.Rally
	latest := rally.LatestTurn()
	switch {
	case showsGoal(v):
		return v.Language.T("paper-soccer.new-kick-off", "Reason", v.Language.T("reason."+string(state.Previous.Reason())))
	case len(latest) == 0:
		return v.Language.T("paper-soccer.kick-off")
	case latest[0].By == rally.Mover:
		return v.Language.T("paper-soccer.bounce")
	}
	return v.Language.T("paper-soccer.last-turn", "Turn", papersketch.Spell(&v.Scene.Scene, rally.Steps()[len(rally.Lines)-len(latest):]))
}

// Stepwise implements pad.Stepwise.
func (Pad) Stepwise() {}

// Coaching implements coaching.Pad.
func (Pad) Coaching() coaching.Style {
	return coaching.Style{
		Painter: drawing.Painter{}, PaintMistake: drawing.Mistake,
		Spell: func(s *render.Scene, moves []game.Move) string {
			return papersketch.Spell(&s.Scene, papersoccer.Steps(moves))
		},
	}
}
