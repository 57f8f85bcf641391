// Package pad is how a game lays its controls out as Discord's buttons. Each folder below it holds one game's.
package pad

import (
	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/render"
	"kickabout/text"
)

// Game is all that the bot needs of a game.
type Game struct {
	Rules   game.Rules
	Painter render.Painter
	Pad     Pad
}

// Pad lays out a game's controls. The rules say what a press does: see game.Controlled.
type Pad interface {
	// Rows lays out the controls, in at most four rows. Among them it places the view's Extras.
	Rows(*View) []discord.Row
	// Status is a line on the position to go under whose move it is, or "".
	Status(*View) string
}

// View is what a pad is laid out for. In a game of secret orders that is one seat's private message.
type View struct {
	*render.Scene
	// Active is false while nobody here can move.
	Active bool
	// ID returns the custom ID of a control with an action for game.Match.Press. A select's value is appended to its action.
	ID func(action string) string
	// Extras are the buttons that all games share. With a pad's own beside a compass, they are at most eight.
	Extras []discord.Component
}

// Card is a private message.
type Card struct {
	Text    string
	Picture *render.Picture
	Rows    []discord.Row
}

// Annotator is a Pad that sets the scene's Notes beside the players' names. If it sets none for the mover, a default is shown.
type Annotator interface{ Annotate(*View) }

// Discreet is a Pad whose cursor gives a plan away, and so is kept from an opponent who shares the board.
type Discreet interface{ Discreet() }

// Stepwise is a Pad whose turns have several steps, so that Undo is of use between people too.
type Stepwise interface{ Stepwise() }

// Reporter is a Pad that adds lines to the end card.
type Reporter interface{ Report(*render.Scene) []string }

// Compass lays out a 3 by 3 pad and its extras. Step is given the
// direction on the board, whichever way up that is shown.
func Compass(
	v *View, centre string, extras []discord.Component, step func(direction int, button discord.Component) discord.Component,
) []discord.Row {
	rows := make([]discord.Row, 3)
	for i, shown := range []int{7, 0, 1, 6, -1, 2, 5, 4, 3} {
		button := discord.Button(v.ID("centre"), centre, "").If(false)
		if direction := shown; shown >= 0 {
			if v.Flipped {
				direction ^= 4
			}
			button = step(direction, discord.Button(v.ID(string(rune('0'+direction))), text.Arrows[shown], ""))
		}
		rows[i/3] = append(rows[i/3], button)
	}
	return beside(rows, extras)
}

// beside puts up to four extras next to the compass, because on a phone a fourth row hides the far goal.
// With more it is needed after all, and takes all but three.
func beside(rows []discord.Row, extras []discord.Component) []discord.Row {
	fitting := len(extras)
	if fitting > len(rows)+1 {
		fitting = len(rows)
	}
	for i, button := range extras[:fitting] {
		if button.Label != "" { // with both, a narrow phone would break the row
			button.Emoji = discord.Emoji{}
		}
		row := min(i, len(rows)-1)
		rows[row] = append(rows[row], button)
	}
	return append(rows, discord.Wrap(extras[fitting:])...)
}
