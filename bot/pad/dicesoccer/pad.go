// Package dicesoccer lays out Dice Soccer's controls.
package dicesoccer

import (
	"slices"
	"strconv"
	"time"

	"kickabout/bot/internal/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/game/dicesoccer"
	controls "kickabout/internal/controls/dicesoccer"
	"kickabout/internal/text"
	"kickabout/render"
)

// Pad implements pad.Pad and pad.Reporter.
type Pad struct{}

// mostButtons is four full rows. With more steps than that, the piece is picked first.
const mostButtons = 20

// Rows implements pad.Pad.
func (Pad) Rows(v *pad.View) []discord.Row {
	state := v.Match.State.(*dicesoccer.State)
	steps, extras := state.Steps(), v.Extras
	picked, picking := dicesoccer.ParseCell(v.Cursor)
	var buttons []discord.Component
	switch {
	case state.Die == 0 || !v.Active:
		roll := discord.Button(v.ID(string(dicesoccer.Roll)), "🎲", v.Language.T("dice-soccer.roll"))
		buttons = append(buttons, roll.In(discord.Blue).If(v.Active))
	case picking:
		buttons = stepButtons(v, state, controls.Targets(state, picked))
		extras = append([]discord.Component{discord.Button(v.ID(controls.Back), "", v.Language.T("button.back"))}, extras...)
	case state.Hints && len(steps) <= mostButtons:
		buttons = stepButtons(v, state, steps)
	default:
		for piece, cell := range state.Board.Pieces[state.Mover] {
			if !state.Hints || len(controls.Targets(state, cell)) > 0 {
				buttons = append(buttons, discord.Button(v.ID(cell.String()), "", label(piece, cell)).In(discord.Blue))
			}
		}
	}
	return append(discord.Wrap(buttons), extras)
}

func label(piece int, cell dicesoccer.Cell) string {
	return strconv.Itoa(dicesoccer.Shirt(piece)) + " · " + cell.String()
}

// stepButtons orders the steps from left to right, as they look.
func stepButtons(v *pad.View, state *dicesoccer.State, steps []dicesoccer.Step) (buttons []discord.Component) {
	slices.SortStableFunc(steps, func(a, b dicesoccer.Step) int {
		return 1000*(a.From.Lane()-b.From.Lane()) + 10*int(a.From-b.From) + a.To.Lane() - b.To.Lane()
	})
	for _, step := range steps {
		direction := [2][3]int{{7, 0, 1}, {5, 4, 3}}[state.Mover][step.To.Lane()-step.From.Lane()+1]
		if v.Flipped {
			direction ^= 4
		}
		button := discord.Button(v.ID(string(step.Move())), text.Arrows[direction], label(step.Piece, step.From))
		buttons = append(buttons, button.In(discord.Blue))
	}
	if v.Flipped {
		slices.Reverse(buttons)
	}
	return buttons
}

// Status implements pad.Pad.
func (Pad) Status(v *pad.View) string {
	switch state := v.Match.State.(*dicesoccer.State); {
	case state.Die != 0:
		return "🎲 " + v.Language.T("dice-soccer.rolled", "Roll", strconv.Itoa(state.Die))
	case state.Last != nil:
		return v.Language.T("dice-soccer.last", "Roll", strconv.Itoa(state.Last.Roll),
			"From", state.Last.From.String(), "To", state.Last.To.String())
	}
	return ""
}

// Press implements pad.Pad.
func (Pad) Press(m *game.Match, seat game.Seat, action string) (pad.Effect, error) {
	effect, err := controls.Machine{}.Press(m, seat, action)
	return pad.Effect(effect), err
}

// Report implements pad.Reporter.
func (Pad) Report(s *render.Scene) (lines []string) {
	m := s.Match
	for seat, effort := range dicesoccer.Efforts(m.Log) {
		lines = append(lines, s.Language.N("dice-soccer.effort", effort.Moves, "Name", discord.Escape(s.Language.Player(m.Players[seat])),
			"Goals", strconv.Itoa(m.State.(*dicesoccer.State).Score[seat]), "Time", clock(effort.Thinking)))
	}
	if len(m.Log) > 0 {
		lines = append(lines, s.Language.T("dice-soccer.length", "Time", clock(m.Log[len(m.Log)-1].At)))
	}
	return lines
}

func clock(d time.Duration) string {
	return strconv.Itoa(int(d.Hours())) + time.Time{}.Add(d).Format(":04:05")
}
