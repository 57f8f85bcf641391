package discord

import (
	"strings"

	"github.com/bwmarrin/discordgo"
)

// Spot is where on its message a click was.
type Spot struct {
	// Layout is the same for messages whose buttons lie alike.
	Layout string
	// Place counts the buttons from 1. It is 0 for a select, and for a button that the message no longer has.
	Place int
}

func spotOf(components []discordgo.MessageComponent, customID string) (spot Spot) {
	var layout strings.Builder
	buttons := 0
	for _, component := range components {
		row, isRow := component.(*discordgo.ActionsRow)
		if layout.WriteByte('\n'); !isRow {
			continue
		}
		for _, control := range row.Components {
			if button, isButton := control.(*discordgo.Button); isButton {
				layout.WriteString(button.Label + "\t")
				if buttons++; button.CustomID == customID {
					spot.Place = buttons
				}
			}
		}
	}
	spot.Layout = layout.String()
	return spot
}
