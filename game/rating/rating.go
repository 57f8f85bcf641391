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
)

// After returns the rating after one rating period with at least one result.
func (r Rating) After(results []Result) Rating {
	whole := make([]weighted, len(results))
	for i, result := range results {
		whole[i] = weighted{result, 1}
	}
	return r.after(whole)
}

// weighted is a result that counts as a part of a game.
type weighted struct {
	Result
	weight float64
}

// Provisional reports that too little is known to rank by it. The store's indexes hold the same bound.
func (r Rating) Provisional() bool { return r.Deviation > 110 }

func (r Rating) certainty() float64 { return 1 / (r.Deviation * r.Deviation) }

func (r Rating) after(results []weighted) Rating {
	mu, phi := (r.Value-1500)/glickoScale, r.Deviation/glickoScale
	var information, surprise float64
	for _, result := range results {
		theirPhi := result.Against.Deviation / glickoScale
		g := 1 / math.Sqrt(1+3*theirPhi*theirPhi/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-g*(mu-(result.Against.Value-1500)/glickoScale)))
		information += result.weight * g * g * expected * (1 - expected)
		surprise += result.weight * g * (result.Score - expected)
	}
	sigma := nextVolatility(r.Volatility, phi, 1/information, surprise/information)
	phi = 1 / math.Sqrt(1/(phi*phi+sigma*sigma)+information)
	return Rating{1500 + glickoScale*(mu+phi*phi*surprise), glickoScale * phi, sigma}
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
