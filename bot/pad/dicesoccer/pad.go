// Package dicesoccer lays out Dice Soccer's controls.
package dicesoccer

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/bot/pad/coaching"
	"kickabout/game"
	"kickabout/game/dicesoccer"
	"kickabout/render"
	drawing "kickabout/render/dicesoccer"
	"kickabout/text"
)

// Pad implements pad.Pad, pad.Reporter and coaching.Pad.
type Pad struct{}

const (
	// mostSteps is how many steps are offered at once. With more, the piece is picked first.
	mostSteps = 9
	// So many buttons fit a phone's row.
	stepsInRow, piecesInRow = 3, 4
)

// Rows implements pad.Pad. Choices take room only while there are some, so that the far goal stays in sight.
func (Pad) Rows(v *pad.View) []discord.Row {
	state := v.Match.State.(*dicesoccer.State)
	die := discord.Button(v.ID(string(dicesoccer.Roll)), "🎲", v.Language.T("dice-soccer.roll")).In(discord.Blue)
	last := append(discord.Row{die.If(v.Active && state.Die == 0)}, v.Extras...)
	picked, picking := dicesoccer.ParseCell(v.Cursor)
	switch steps := state.Steps(); {
	case !v.Active || state.Die == 0:
		return []discord.Row{last}
	case picking:
		back := discord.Button(v.ID(dicesoccer.Back), "", v.Language.T("button.back"))
		return []discord.Row{stepButtons(v, state, state.Targets(picked)), append(discord.Row{back}, v.Extras...)}
	case state.Hints && len(steps) <= mostSteps:
		return append(spread(stepButtons(v, state, steps), stepsInRow), last)
	}
	return append(spread(pieceButtons(v, state), piecesInRow), last)
}

// spread lays buttons out evenly over as few rows as hold them.
func spread(buttons discord.Row, mostInRow int) (rows []discord.Row) {
	for left := (len(buttons) + mostInRow - 1) / mostInRow; left > 0; left-- {
		n := (len(buttons) + left - 1) / left
		rows, buttons = append(rows, buttons[:n:n]), buttons[n:]
	}
	return rows
}

func pieceButtons(v *pad.View, state *dicesoccer.State) (buttons discord.Row) {
	for piece, cell := range state.Board.Pieces[state.Mover] {
		if len(state.Targets(cell)) > 0 || !state.Hints {
			buttons = append(buttons, discord.Button(v.ID(cell.String()), "", label(piece, cell)).In(discord.Blue))
		}
	}
	return buttons
}

func label(piece int, cell dicesoccer.Cell) string {
	return strconv.Itoa(dicesoccer.Shirt(piece)) + " · " + cell.String()
}

// stepButtons orders the steps from left to right, as they look.
func stepButtons(v *pad.View, state *dicesoccer.State, steps []dicesoccer.Step) (buttons discord.Row) {
	slices.SortStableFunc(steps, func(a, b dicesoccer.Step) int {
		return 1000*(a.From.Lane()-b.From.Lane()) + 10*int(a.From-b.From) + a.To.Lane() - b.To.Lane()
	})
	for _, step := range steps {
		direction := [2][3]int{{7, 0, 1}, {5, 4, 3}}[state.Mover][step.To.Lane()-step.From.Lane()+1]
		if v.Flipped {
			direction ^= 4
		}
		button := discord.Button(v.ID(string(step.Move())), text.Arrows[direction], label(step.Piece, step.From))
		if button = button.In(discord.Blue); slices.Contains(v.Hint, step.Move()) {
			button = button.In(discord.Green)
		}
		buttons = append(buttons, button)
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

// Coaching implements coaching.Pad.
func (Pad) Coaching() coaching.Style {
	spell := func(_ *render.Scene, moves []game.Move) string { return string(moves[0][:2] + "–" + moves[0][2:]) }
	return coaching.Style{Painter: drawing.Painter{}, Spell: spell, PaintMistake: drawing.Mistake}
}

func clock(d time.Duration) string {
	return strconv.Itoa(int(d.Hours())) + time.Time{}.Add(d).Format(":04:05")
}
