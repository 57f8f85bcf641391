// Package bounceout holds Bounce Out's private aiming controls.
package bounceout

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"kickabout/bot/internal/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/game/bounceout"
	"kickabout/internal/text"
)

// Pad implements pad.Pad. An action is lock, or "ball.what.amount". The cursor is the ball.
type Pad struct{}

const (
	lock = "lock"
	// firstPower is what a ball gets when it is first turned, so that its arrow shows.
	firstPower = 4
)

// orders returns a seat's draft. A ball that has none yet points at the middle.
func orders(m *game.Match, seat game.Seat) (bounceout.Orders, []bounceout.Ball) {
	balls := m.State.(*bounceout.State).Table[bounceout.BallsEach*seat:][:bounceout.BallsEach]
	draft, err := bounceout.ParseOrders(string(m.Drafts[seat]))
	if err != nil {
		for i, ball := range balls {
			draft[i].Angle = bounceout.Toward(ball.At, bounceout.Vector{})
		}
	}
	return draft, balls
}

// Rows implements pad.Pad. It also settles the cursor on a ball that is still in.
func (Pad) Rows(v *pad.View) []discord.Row {
	draft, balls := orders(v.Match, v.Viewer)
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
		powers[power] = discord.Option{Label: v.Language.T("bounce-out.power", "Power", value), Value: value, Default: draft[picked].Power == power}
	}
	return []discord.Row{
		picks, turns, discord.Select(v.ID(v.Cursor+".power."), "", powers),
		append(discord.Row{discord.Button(v.ID(lock), "🔒", v.Language.T("bounce-out.lock")).In(discord.Green)}, v.Extras...),
	}
}

// Status implements pad.Pad.
func (Pad) Status(v *pad.View) string {
	if v.Viewer == game.Nobody {
		return ""
	}
	draft, balls := orders(v.Match, v.Viewer)
	var lines []string
	for i, order := range draft {
		aim := fmt.Sprintf("%s %d° · %s", text.Arrows[(order.Angle+22)/45%8], order.Angle, v.Language.T("bounce-out.power", "Power", strconv.Itoa(order.Power)))
		if order.Power == 0 {
			aim = v.Language.T("bounce-out.stays")
		}
		if !balls[i].Out {
			lines = append(lines, v.Language.T("bounce-out.ball", "Number", strconv.Itoa(i+1))+": "+aim)
		}
	}
	return strings.Join(lines, "\n")
}

// Press implements pad.Pad.
func (Pad) Press(m *game.Match, seat game.Seat, action string) (pad.Effect, error) {
	draft, _ := orders(m, seat)
	if action == lock {
		return pad.Effect{Move: draft.Move()}, nil
	}
	var ball, amount uint16
	var what string
	if _, err := fmt.Sscan(strings.ReplaceAll(action, ".", " "), &ball, &what, &amount); err != nil || ball >= bounceout.BallsEach {
		return pad.Effect{}, game.ErrStale
	}
	effect, order := pad.Effect{Cursor: strconv.Itoa(int(ball))}, &draft[ball]
	switch what {
	case "turn":
		order.Angle, order.Power = (order.Angle+int(amount))%360, cmp.Or(order.Power, firstPower)
	case "power":
		order.Power = int(amount)
	default:
		return effect, nil
	}
	effect.Draft = draft.Move()
	return effect, nil
}
