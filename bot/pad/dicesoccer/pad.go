// Package dicesoccer holds Dice Soccer's controls.
package dicesoccer

import (
	"slices"
	"strconv"
	"time"

	"kickabout/bot/internal/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/game/dicesoccer"
	"kickabout/internal/text"
	"kickabout/render"
)

// Pad implements pad.Pad and pad.Reporter. An action is a move, a piece's cell or back.
type Pad struct{}

const (
	back = "back"
	// mostButtons is four full rows. With more steps than that, the piece is picked first.
	mostButtons = 20
)

// Rows implements pad.Pad.
func (Pad) Rows(v *pad.View) []discord.Row {
	state := v.Match.State.(*dicesoccer.State)
	steps, extras := state.Steps(), v.Extras
	picked, picking := dicesoccer.ParseCell(v.Cursor)
	var buttons []discord.Component
	switch {
	case state.Die == 0 || !v.Active:
		buttons = append(buttons, discord.Button(v.ID(string(dicesoccer.Roll)), "🎲", v.Language.T("dice-soccer.roll")).In(discord.Blue).If(v.Active))
	case picking:
		buttons = stepButtons(v, state, targets(state, picked))
		extras = append([]discord.Component{discord.Button(v.ID(back), "", v.Language.T("button.back"))}, extras...)
	case state.Hints && len(steps) <= mostButtons:
		buttons = stepButtons(v, state, steps)
	default:
		for piece, cell := range state.Board.Pieces[state.Mover] {
			if !state.Hints || len(targets(state, cell)) > 0 {
				buttons = append(buttons, discord.Button(v.ID(cell.String()), "", label(piece, cell)).In(discord.Blue))
			}
		}
	}
	return append(discord.Wrap(buttons), extras)
}

func label(piece int, cell dicesoccer.Cell) string {
	return strconv.Itoa(dicesoccer.Shirt(piece)) + " · " + cell.String()
}

// targets lists what to offer a picked piece. Without hints that is everything ahead of it.
func targets(state *dicesoccer.State, from dicesoccer.Cell) (steps []dicesoccer.Step) {
	if state.Hints {
		steps, _ = state.StepsFrom(from) // Press has given the reason for none
		return steps
	}
	for _, to := range dicesoccer.Ahead(state.Mover, from) {
		steps = append(steps, dicesoccer.Step{Piece: slices.Index(state.Board.Pieces[state.Mover][:], from), From: from, To: to})
	}
	return steps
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
		buttons = append(buttons, discord.Button(v.ID(string(step.Move())), text.Arrows[direction], label(step.Piece, step.From)).In(discord.Blue))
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
		return v.Language.T("dice-soccer.last", "Roll", strconv.Itoa(state.Last.Roll), "From", state.Last.From.String(), "To", state.Last.To.String())
	}
	return ""
}

// Press implements pad.Pad. A picked piece with one way to go takes it at once.
func (Pad) Press(m *game.Match, _ game.Seat, action string) (pad.Effect, error) {
	state := m.State.(*dicesoccer.State)
	cell, isPiece := dicesoccer.ParseCell(action)
	switch {
	case action == back:
		return pad.Effect{}, nil
	case !isPiece:
		return pad.Effect{Move: game.Move(action)}, nil
	}
	_, err := state.StepsFrom(cell)
	if steps := targets(state, cell); len(steps) == 1 {
		return pad.Effect{Move: steps[0].Move()}, err
	}
	return pad.Effect{Cursor: action}, err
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
