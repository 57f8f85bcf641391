// Package quoridor lays out Quoridor's controls.
package quoridor

import (
	"slices"
	"strconv"
	"strings"

	"kickabout/bot/pad/coaching"
	"kickabout/render"
	drawing "kickabout/render/quoridor"

	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/game/quoridor"
)

// Pad implements pad.Pad and coaching.Pad.
type Pad struct{}

// A select holds 25 lines, so each takes three rows of eight places.
const rowsPerSelect = 3

// Rows implements pad.Pad.
func (Pad) Rows(v *pad.View) []discord.Row {
	state := v.Match.State.(*quoridor.State)
	fences := state.Fences(nil)
	wayButton := func(way string) discord.Component {
		usable := v.Active && slices.ContainsFunc(fences, func(f quoridor.Fence) bool { return strings.HasSuffix(f.String(), way) })
		return discord.Button(v.ID(quoridor.ChooseFence+"."+way), "", v.Language.T("quoridor.fence-"+way)).If(usable)
	}
	if v.Cursor == "" {
		return pad.Compass(v, "♟️", append([]discord.Component{wayButton("h"), wayButton("v")}, v.Extras...),
			func(direction int, button discord.Component) discord.Component {
				to, ok := state.PawnMoveToward(direction)
				if !ok || !v.Active {
					return button.If(false)
				}
				if to.Row() == (quoridor.Size-1)*int(state.Mover.Other()) {
					return button.In(discord.Green)
				}
				return button.In(discord.Blue)
			})
	}
	way, otherWay := v.Cursor[len(v.Cursor)-1:], "h"
	if way == "h" {
		otherWay = "v"
	}
	return append(fenceSelects(v, fences, way), discord.Row{
		discord.Button(v.ID(quoridor.PlaceFence+v.Cursor), "", v.Language.T("quoridor.place")).In(discord.Green).If(v.Cursor != way),
		wayButton(otherWay), discord.Button(v.ID(quoridor.ChooseFence+"."), "", v.Language.T("button.back")),
	})
}

func fenceSelects(v *pad.View, fences []quoridor.Fence, way string) (rows []discord.Row) {
	for first := 0; first < quoridor.Size-1; first += rowsPerSelect {
		var options []discord.Option
		for _, f := range fences {
			if name := f.String(); strings.HasSuffix(name, way) && f.Square().Row()/rowsPerSelect == first/rowsPerSelect {
				options = append(options, fenceOption(v, name))
			}
		}
		if len(options) > 0 {
			last := min(first+rowsPerSelect, quoridor.Size-1)
			hint := v.Language.T("quoridor.rows", "From", strconv.Itoa(first+1), "To", strconv.Itoa(last))
			rows = append(rows, discord.Select(v.ID(quoridor.ChooseFence+strconv.Itoa(first)+"."), hint, options))
		}
	}
	if !v.Flipped { // in the order of the picture
		slices.Reverse(rows)
	}
	return rows
}

func fenceOption(v *pad.View, name string) discord.Option {
	option := discord.Option{Label: name, Value: name, Default: name == v.Cursor}
	if slices.Contains(v.Hint, game.Move(name)) {
		option.Label += " 💡"
	}
	return option
}

// Status implements pad.Pad.
func (Pad) Status(v *pad.View) string {
	if v.Cursor != "" {
		return v.Language.T("quoridor.choosing")
	}
	if last := v.Match.State.(*quoridor.State).Last; last != nil {
		return v.Language.T("quoridor.last", "Move", string(last.Move()))
	}
	return ""
}

// Discreet implements pad.Discreet.
func (Pad) Discreet() {}

// Annotate implements pad.Annotator.
func (Pad) Annotate(v *pad.View) {
	if state := v.Match.State.(*quoridor.State); state.Last != nil {
		v.Notes[state.Mover.Other()] = string(state.Last.Move())
	}
}

// Coaching implements coaching.Pad.
func (Pad) Coaching() coaching.Style {
	return coaching.Style{
		Painter:      drawing.Painter{},
		Spell:        func(_ *render.Scene, moves []game.Move) string { return string(moves[0]) },
		PaintMistake: drawing.Mistake,
	}
}
