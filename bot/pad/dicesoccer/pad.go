// Package dicesoccer lays out Dice Soccer's controls.
package dicesoccer

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/game/dicesoccer"
	"kickabout/render"
	"kickabout/text"
)

// Pad implements pad.Pad and pad.Reporter.
type Pad struct{}

const (
	// choiceRows is fixed, so that the Roll button never moves and a double tap on it cannot play a move.
	choiceRows = 3
	// mostSteps is how many steps are offered at once. With more, the piece is picked first.
	mostSteps = 9
)

// Rows implements pad.Pad.
func (Pad) Rows(v *pad.View) []discord.Row {
	state := v.Match.State.(*dicesoccer.State)
	die := discord.Button(v.ID(string(dicesoccer.Roll)), "🎲", v.Language.T("dice-soccer.roll")).In(discord.Blue)
	last, choices := append(discord.Row{die.If(v.Active && state.Die == 0)}, v.Extras...), pieceButtons(v, state)
	if picked, picking := dicesoccer.ParseCell(v.Cursor); picking && v.Active {
		back := discord.Button(v.ID(dicesoccer.Back), "", v.Language.T("button.back"))
		last = append(stepButtons(v, state, state.Targets(picked)), back)
	} else if steps := state.Steps(); v.Active && state.Hints && len(steps) > 0 && len(steps) <= mostSteps {
		choices = stepButtons(v, state, steps)
	}
	for len(choices) < choiceRows {
		choices = append(choices, discord.Button(v.ID("gap"+strconv.Itoa(len(choices))), "", "·").If(false))
	}
	var rows []discord.Row
	for left := choiceRows; left > 0; left-- {
		n := (len(choices) + left - 1) / left
		rows, choices = append(rows, choices[:n:n]), choices[n:]
	}
	return append(rows, last)
}

func pieceButtons(v *pad.View, state *dicesoccer.State) (buttons []discord.Component) {
	for piece, cell := range state.Board.Pieces[state.Mover] {
		button := discord.Button(v.ID(cell.String()), "", label(piece, cell)).If(false)
		if v.Active && state.Die != 0 && (!state.Hints || len(state.Targets(cell)) > 0) {
			button = button.If(true).In(discord.Blue)
		}
		if v.Cursor == cell.String() {
			button = button.In(discord.Green).If(false)
		}
		buttons = append(buttons, button)
	}
	return buttons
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
	state, l := v.Match.State.(*dicesoccer.State), v.Language
	var parts []string
	if last := state.Last; last != nil {
		parts = append(parts, l.T("dice-soccer.last", "Roll", strconv.Itoa(last.Roll), "From", last.From.String(), "To", last.To.String()))
		if last.Scored != "" {
			parts = append(parts, "⚽ "+l.T("picture.scores", "Name", discord.Escape(l.Player(v.Match.Players[last.By]))))
		}
	}
	if state.Die != 0 {
		parts = append(parts, "🎲 "+l.T("dice-soccer.rolled", "Roll", strconv.Itoa(state.Die)))
	}
	if freeRoll(state) {
		parts = append(parts, l.T("dice-soccer.free", "Roll", strconv.Itoa(state.Die)))
	}
	return strings.Join(parts, " · ")
}

// freeRoll reports a roll that no shirt of that number can play.
func freeRoll(state *dicesoccer.State) bool {
	steps := state.Steps()
	return len(steps) > 0 && dicesoccer.Shirt(steps[0].Piece) != state.Die
}

// Annotate implements pad.Annotator.
func (Pad) Annotate(v *pad.View) {
	state, l := v.Match.State.(*dicesoccer.State), v.Language
	if last := state.Last; last != nil {
		if v.Notes[last.By] = last.From.String() + " → " + last.To.String(); last.Scored != "" {
			v.Notes[last.By] = l.T("cheer.goal") + " " + v.Notes[last.By]
		}
	}
	if freeRoll(state) {
		v.Notes[state.Mover] = l.T("dice-soccer.free", "Roll", strconv.Itoa(state.Die))
	}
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
