// Package bounceout lays out Bounce Out's private aiming controls.
package bounceout

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/game/bounceout"
	"kickabout/text"
)

// Pad implements pad.Pad.
type Pad struct{}

// Rows implements pad.Pad. It also settles the cursor on a ball that is still in.
func (Pad) Rows(v *pad.View) []discord.Row {
	draft, balls := bounceout.Aim(v.Match, v.Viewer)
	var picks, turns discord.Row
	for i, ball := range balls {
		name := strconv.Itoa(i)
		button := discord.Button(v.ID(name+".pick.0"), "", v.Language.T("bounce-out.ball", "Number", strconv.Itoa(i+1))).If(!ball.Out)
		if !ball.Out {
			v.Cursor = cmp.Or(v.Cursor, name)
		}
		if v.Cursor == name {
			button = button.In(discord.Blue)
		}
		picks = append(picks, button)
	}
	for _, turn := range []struct {
		label   string
		degrees int
	}{{"↺ 30°", 330}, {"↺ 5°", 355}, {"↻ 5°", 5}, {"↻ 30°", 30}, {"180°", 180}} {
		turns = append(turns, discord.Button(v.ID(v.Cursor+".turn."+strconv.Itoa(turn.degrees)), "", turn.label))
	}
	picked, _ := strconv.Atoi(v.Cursor) // Press has checked it
	powers := make([]discord.Option, bounceout.MaxPower+1)
	for power := range powers {
		value := strconv.Itoa(power)
		label := v.Language.T("bounce-out.power", "Power", value)
		powers[power] = discord.Option{Label: label, Value: value, Default: draft[picked].Power == power}
	}
	return []discord.Row{
		picks, turns, discord.Select(v.ID(v.Cursor+".power."), "", powers),
		append(discord.Row{discord.Button(v.ID(bounceout.Lock), "🔒", v.Language.T("bounce-out.lock")).In(discord.Green)}, v.Extras...),
	}
}

// Status implements pad.Pad.
func (Pad) Status(v *pad.View) string {
	if v.Viewer == game.Nobody {
		return ""
	}
	draft, balls := bounceout.Aim(v.Match, v.Viewer)
	var lines []string
	for i, order := range draft {
		power := v.Language.T("bounce-out.power", "Power", strconv.Itoa(order.Power))
		aim := fmt.Sprintf("%s %d° · %s", text.Arrows[(order.Angle+22)/45%8], order.Angle, power)
		if order.Power == 0 {
			aim = v.Language.T("bounce-out.stays")
		}
		if !balls[i].Out {
			lines = append(lines, v.Language.T("bounce-out.ball", "Number", strconv.Itoa(i+1))+": "+aim)
		}
	}
	return strings.Join(lines, "\n")
}
