// Package rating holds Glicko-2, and what a result does to standings.
package rating

import "math"

// Rating is a Glicko-2 rating, on the familiar scale around 1500.
type Rating struct{ Value, Deviation, Volatility float64 }

// Unrated is where everyone starts.
var Unrated = Rating{1500, 350, 0.06}

// Result is one game: Score is 1 for a win, 0.5 for a draw and 0 for a loss.
type Result struct {
	Against Rating
	Score   float64
}

const (
	glickoScale = 173.7178
	tau         = 0.5
	// maxVolatility holds where a long run of upsets would make the volatility explode.
	maxVolatility = 0.1
)

// After returns the rating after one rating period with at least one result.
func (r Rating) After(results []Result) Rating {
	tallies := make([]tally, len(results))
	for i, result := range results {
		tallies[i] = tally{result.Against, result.Score, 1}
	}
	next, gains := r.period(tallies)
	for _, gain := range gains {
		next.Value += gain
	}
	return next
}

// tally is the points scored in some games against one opponent.
type tally struct {
	against       Rating
	points, games float64
}

// Provisional reports that the deviation is too high to rank by. The store's indexes hold the same bound.
func (r Rating) Provisional() bool { return r.Deviation > 110 }

func (r Rating) certainty() float64 { return 1 / (r.Deviation * r.Deviation) }

// weight is Glickman's g: how much a result against this rating counts.
func (r Rating) weight() float64 {
	phi := r.Deviation / glickoScale
	return 1 / math.Sqrt(1+3*phi*phi/(math.Pi*math.Pi))
}

// period is one step of Glicko-2. It returns the new deviation and volatility with the old value, and what each tally adds to that.
func (r Rating) period(tallies []tally) (next Rating, gains []float64) {
	var information, surprise float64
	gains = make([]float64, len(tallies))
	for i, t := range tallies {
		g := t.against.weight()
		expected := 1 / (1 + math.Exp(-g*(r.Value-t.against.Value)/glickoScale))
		gains[i] = g * (t.points - t.games*expected)
		information += t.games * g * g * expected * (1 - expected)
		surprise += gains[i]
	}
	phi := r.Deviation / glickoScale
	sigma := min(nextVolatility(r.Volatility, phi, 1/information, surprise/information), maxVolatility)
	phi = 1 / math.Sqrt(1/(phi*phi+sigma*sigma)+information)
	for i := range gains {
		gains[i] *= glickoScale * phi * phi
	}
	return Rating{r.Value, glickoScale * phi, sigma}, gains
}

// nextVolatility finds the root of Glickman's f by bisection; f falls as x grows.
func nextVolatility(sigma, phi, variance, delta float64) float64 {
	a := math.Log(sigma * sigma)
	low, high := a-10, a+10
	for high-low > 1e-9 {
		x := (low + high) / 2
		spread := phi*phi + variance + math.Exp(x)
		if math.Exp(x)*(delta*delta-spread)/(2*spread*spread) > (x-a)/(tau*tau) {
			low = x
		} else {
			high = x
		}
	}
	return math.Exp(low / 2)
}
