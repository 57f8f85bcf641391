package bounceout

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"kickabout/game"
)

const (
	// Lock is the action that plays the draft.
	Lock = "lock"
	// firstPower is what a ball gets when it is first turned, so that its arrow shows.
	firstPower = 4
)

// Aim returns a seat's draft and its balls. Without a draft they point at the middle.
func Aim(m *game.Match, seat game.Seat) (Orders, []Ball) {
	balls := m.State.(*State).Table[BallsEach*seat:][:BallsEach]
	draft, err := ParseOrders(string(m.Drafts[seat]))
	if err != nil {
		for i, ball := range balls {
			draft[i].Angle = Toward(ball.At, Vector{})
		}
	}
	return draft, balls
}

// Press implements game.Controlled. An action is Lock, "BALL.pick.0", "BALL.turn.DEGREES" or "BALL.power.POWER".
// The cursor is the ball.
func (Rules) Press(m *game.Match, seat game.Seat, action string) (game.Effect, error) {
	draft, _ := Aim(m, seat)
	if action == Lock {
		return game.Effect{Move: draft.Move()}, nil
	}
	var ball, amount uint16
	var what string
	if _, err := fmt.Sscan(strings.ReplaceAll(action, ".", " "), &ball, &what, &amount); err != nil || ball >= BallsEach {
		return game.Effect{}, game.ErrStale
	}
	cursor := strconv.Itoa(int(ball))
	switch order := &draft[ball]; what {
	case "turn":
		order.Angle = (order.Angle + int(amount)) % 360
		order.Power = cmp.Or(order.Power, firstPower)
	case "power":
		order.Power = int(amount)
	default:
		return game.Effect{Cursor: cursor}, nil
	}
	return game.Effect{Draft: draft.Move(), Cursor: cursor}, nil
}
