// Package quoridor holds Quoridor's controls.
package quoridor

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"kickabout/bot/internal/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/game/quoridor"
)

// Pad implements pad.Pad. The cursor is h or v while a fence is being chosen, and then that fence.
type Pad struct{}

const (
	// A select holds 25 lines, so each takes three rows of eight places.
	rowsPerSelect = 3
	choose        = "choose"
	place         = "place."
)

// Rows implements pad.Pad.
func (Pad) Rows(v *pad.View) []discord.Row {
	state := v.Match.State.(*quoridor.State)
	fences := state.Fences(nil)
	wayButton := func(way string) discord.Component {
		usable := v.Active && slices.ContainsFunc(fences, func(f quoridor.Fence) bool { return strings.HasSuffix(f.String(), way) })
		return discord.Button(v.ID(choose+"."+way), "", v.Language.T("quoridor.fence-"+way)).If(usable)
	}
	if v.Cursor == "" {
		return pad.Compass(v, "♟️", append([]discord.Component{wayButton("h"), wayButton("v")}, v.Extras...),
			func(direction int, button discord.Component) discord.Component {
				to, ok := pawnMove(state, direction)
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
		discord.Button(v.ID(place+v.Cursor), "", v.Language.T("quoridor.place")).In(discord.Green).If(v.Cursor != way),
		wayButton(otherWay), discord.Button(v.ID(choose+"."), "", v.Language.T("button.back")),
	})
}

func fenceSelects(v *pad.View, fences []quoridor.Fence, way string) (rows []discord.Row) {
	for first := 0; first < quoridor.Size-1; first += rowsPerSelect {
		var options []discord.Option
		for _, f := range fences {
			if name := f.String(); strings.HasSuffix(name, way) && f.Square().Row()/rowsPerSelect == first/rowsPerSelect {
				options = append(options, discord.Option{Label: name, Value: name, Default: name == v.Cursor})
			}
		}
		if len(options) > 0 {
			hint := v.Language.T("quoridor.rows", "From", strconv.Itoa(first+1), "To", strconv.Itoa(min(first+rowsPerSelect, quoridor.Size-1)))
			rows = append(rows, discord.Select(v.ID(choose+strconv.Itoa(first)+"."), hint, options))
		}
	}
	if !v.Flipped { // in the order of the picture
		slices.Reverse(rows)
	}
	return rows
}

// pawnMove finds the step, jump or sidestep in a direction, clockwise from row 9.
func pawnMove(state *quoridor.State, direction int) (quoridor.Square, bool) {
	from := state.Pawns[state.Mover]
	for _, to := range state.PawnMoves(nil) {
		if [3][3]int{{5, 4, 3}, {6, -1, 2}, {7, 0, 1}}[1+cmp.Compare(to.Row(), from.Row())][1+cmp.Compare(to.File(), from.File())] == direction {
			return to, true
		}
	}
	return 0, false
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

// Press implements pad.Pad.
func (Pad) Press(m *game.Match, _ game.Seat, action string) (pad.Effect, error) {
	_, detail, _ := strings.Cut(action, ".")
	switch {
	case strings.HasPrefix(action, choose):
		return pad.Effect{Cursor: detail}, nil
	case strings.HasPrefix(action, place):
		return pad.Effect{Move: game.Move(detail)}, nil
	}
	direction, err := strconv.Atoi(action)
	to, ok := pawnMove(m.State.(*quoridor.State), direction)
	if err != nil || !ok {
		return pad.Effect{}, game.ErrStale
	}
	return pad.Effect{Move: quoridor.Action{To: to}.Move()}, nil
}
