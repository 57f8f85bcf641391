// Package bounceout holds Bounce Out's aiming: pick a ball, turn it, give it a power, and lock in.
package bounceout

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"kickabout/game"
	"kickabout/game/bounceout"
	"kickabout/internal/controls"
)

// Machine implements controls.Machine. An action is Lock, or "ball.what.amount". The cursor is the ball.
type Machine struct{}

const (
	// Lock plays what has been aimed.
	Lock = "lock"
	// firstPower is what a ball gets when it is first turned, so that its arrow shows.
	firstPower = 4
)

// Aim returns a seat's draft and its balls. Without a draft they point at the middle.
func Aim(m *game.Match, seat game.Seat) (bounceout.Orders, []bounceout.Ball) {
	balls := m.State.(*bounceout.State).Table[bounceout.BallsEach*seat:][:bounceout.BallsEach]
	draft, err := bounceout.ParseOrders(string(m.Drafts[seat]))
	if err != nil {
		for i, ball := range balls {
			draft[i].Angle = bounceout.Toward(ball.At, bounceout.Vector{})
		}
	}
	return draft, balls
}

// Press implements controls.Machine.
func (Machine) Press(m *game.Match, seat game.Seat, action string) (controls.Effect, error) {
	draft, _ := Aim(m, seat)
	if action == Lock {
		return controls.Effect{Move: draft.Move()}, nil
	}
	var ball, amount uint16
	var what string
	if _, err := fmt.Sscan(strings.ReplaceAll(action, ".", " "), &ball, &what, &amount); err != nil || ball >= bounceout.BallsEach {
		return controls.Effect{}, game.ErrStale
	}
	effect, order := controls.Effect{Cursor: strconv.Itoa(int(ball))}, &draft[ball]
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
