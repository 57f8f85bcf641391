package bounceout

import (
	"math"
	"math/rand/v2"
	"time"

	"kickabout/game"
)

// aimer picks a seat's orders by trying them against guesses at the others'.
type aimer struct {
	table  Table
	seat   game.Seat
	random *rand.Rand
}

func (a *aimer) anyOrder() Order {
	return Order{AngleStep * a.random.IntN(360/AngleStep), 1 + a.random.IntN(MaxPower)}
}

// Toward returns the nearest angle that an order can have from one place to another.
func Toward(from, to Vector) int {
	degrees := math.Atan2(float64(to.X-from.X), float64(from.Y-to.Y)) * 180 / math.Pi
	return (AngleStep*int(math.Round(degrees/AngleStep)) + 360) % 360
}

// plausible is what a person might do with a ball: go for an opponent, or for the middle.
func (a *aimer) plausible(ball int) Order {
	from, to, extra := a.table[ball].At, Vector{}, 0
	for range 8 {
		if target := a.random.IntN(MaxBalls); target/BallsEach != ball/BallsEach && !a.table[target].Out {
			to, extra = a.table[target].At, a.random.IntN(5)
			break
		}
	}
	gap := to.minus(from)
	power := int(root(gap.dot(gap))*MaxPower/Order{Power: MaxPower}.Slide()) + extra
	return Order{(Toward(from, to) + 360 + AngleStep*(a.random.IntN(3)-1)) % 360, min(power, MaxPower)}
}

func (a *aimer) guess(seat game.Seat) (orders Orders) {
	for i := range orders {
		orders[i] = a.plausible(BallsEach*int(seat) + i)
	}
	return orders
}

// improve is hill climbing: it changes one ball's order at a time, and scores that against sampled orders of the others.
func (a *aimer) improve(tries, imagined int, deadline time.Time) Orders {
	rounds := make([][MaxBalls]Order, imagined)
	for r := range rounds {
		for ball := range MaxBalls {
			if a.random.IntN(3) > 0 {
				rounds[r][ball] = a.plausible(ball)
			}
		}
	}
	var best Orders
	top := a.worth(best, rounds)
	for try := 0; try < tries && time.Now().Before(deadline); try++ {
		candidate, i := best, try%BallsEach
		ball := BallsEach*int(a.seat) + i
		if a.table[ball].Out {
			continue
		}
		if candidate[i] = a.anyOrder(); a.random.IntN(2) == 0 {
			candidate[i] = a.plausible(ball)
		}
		if worth := a.worth(candidate, rounds); worth > top {
			best, top = candidate, worth
		}
	}
	return best
}

// worth counts the balls that stay on, and prefers its own near the middle and the others near the edge.
func (a *aimer) worth(orders Orders, rounds [][MaxBalls]Order) (total float64) {
	for _, round := range rounds {
		copy(round[BallsEach*a.seat:], orders[:])
		for i, b := range a.table.Launch(&round, nil) {
			if b.Out {
				continue
			}
			value := 1 - 0.4*float64(b.At.dot(b.At))/(Platform*Platform)
			if game.Seat(i/BallsEach) != a.seat {
				value *= -0.9
			}
			total += value
		}
	}
	return total
}
