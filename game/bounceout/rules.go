package bounceout

import (
	"time"

	"kickabout/game"
)

// Kind names the game.
const Kind game.Kind = "bounce-out"

// Rules is Bounce Out.
type Rules struct{}

const randomAim game.Level = "random"

var spec = game.Spec{
	Kind:     Kind,
	Levels:   []game.Level{game.Easy, game.Normal, game.Hard},
	Sparring: []game.Level{randomAim},
	MaxSeats: game.MaxSeats,
	TurnTime: 2 * time.Minute,
}

// Spec implements game.Rules.
func (Rules) Spec() game.Spec { return spec }

// anchors follow from the levels' scores against each other, in docs/figures.md.
var anchors = map[game.Level]float64{game.Easy: 1245, game.Normal: 1500, game.Hard: 1880}

// Anchor implements game.Anchored.
func (Rules) Anchor(level game.Level) float64 { return anchors[level] }

// Start implements game.Rules. The seats stand evenly round the platform, seat 0 at the bottom.
func (Rules) Start(setup game.Setup) game.State {
	s := &State{Seats: setup.Seats}
	for i := range s.Table {
		angle := 180 + 360/setup.Seats*(i/BallsEach) + 25*(1-i%BallsEach)
		s.Table[i] = Ball{At: Heading(angle, 190*Unit), Out: i >= BallsEach*setup.Seats}
	}
	return s
}

// Think implements game.Rules. The AI is given the table alone, so it cannot see anyone's orders.
func (Rules) Think(state game.State, seat game.Seat, level game.Level, budget game.Budget) []game.Move {
	a := aimer{table: state.(*State).Table, seat: seat, random: budget.Random}
	var orders Orders
	switch level {
	case game.Hard:
		orders = a.improve(240, 10, time.Now().Add(budget.Time/2))
	case game.Normal:
		orders = a.improve(12, 2, time.Now().Add(budget.Time/2))
	case game.Easy:
		orders = a.guess(seat)
	default:
		for i := range orders {
			orders[i] = a.anyOrder()
		}
	}
	return []game.Move{orders.Move()}
}
