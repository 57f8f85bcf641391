package bounceout

import (
	"regexp"
	"strconv"
	"strings"

	"kickabout/game"
)

// Bounds of a side and of an order.
const (
	BallsEach = 3
	MaxBalls  = BallsEach * game.MaxSeats
	MaxPower  = 10
	AngleStep = 5
)

var (
	errUnreadable = game.Refuse("orders-unreadable")
	errPower      = game.Refuse("power")
	errBallOut    = game.Refuse("ball-out")
	errAngle      = game.Refuse("angle")
)

// Order launches one ball. Power 0 leaves it where it is.
type Order struct {
	Angle int // degrees clockwise from up
	Power int
}

// speed grows with the root of the power, so that the distance grows evenly.
func (o Order) speed() int64 { return root(topSpeed * topSpeed * int64(o.Power) / MaxPower) }

// Slide is how far the order takes a ball that meets nothing.
func (o Order) Slide() int64 { return o.speed() * o.speed() / (2 * friction) }

// Orders are one seat's orders for a round.
type Orders [BallsEach]Order

// Move writes the orders as in 90/5+0/0+270/10.
func (o Orders) Move() game.Move {
	parts := make([]string, len(o))
	for i, order := range o {
		parts[i] = strconv.Itoa(order.Angle) + "/" + strconv.Itoa(order.Power)
	}
	return game.Move(strings.Join(parts, "+"))
}

var (
	typedOrder    = regexp.MustCompile(`^(?:(\d{1,3})°?(?:\s*[/:@x]\s*|\s+)(\d{1,3})|-)`)
	negativeAngle = regexp.MustCompile(`^-\d+`)
	separators    = regexp.MustCompile(`^[\s\pZ,;+|]*`)
)

// ParseOrders reads an angle and a power for each ball in turn. A dash, or
// stopping early, leaves a ball where it is.
func ParseOrders(typed string) (orders Orders, err error) {
	text := strings.ToLower(typed)
	for i := 0; ; i++ {
		if text = text[len(separators.FindString(text)):]; text == "" && i > 0 {
			return orders, nil
		}
		if negative := negativeAngle.FindString(text); negative != "" { // rather than a dash and the next ball's angle
			return orders, errAngle.With("Text", negative)
		}
		parts := typedOrder.FindStringSubmatch(text)
		if parts == nil || i == BallsEach {
			return orders, errUnreadable.With("Text", typed)
		}
		angle, _ := strconv.Atoi(parts[1]) // digits, or nothing for a dash
		power, _ := strconv.Atoi(parts[2])
		if angle%AngleStep != 0 || angle > 360 {
			return orders, errAngle.With("Text", parts[1])
		}
		if power > MaxPower {
			return orders, errPower.With("Text", parts[2])
		}
		orders[i], text = Order{angle % 360, power}, text[len(parts[0]):]
	}
}
