package arena

import (
	"fmt"
	"math"
	"time"
)

// Result is the first player's record.
type Result struct {
	Wins, Draws, Losses int
	// By player: games lost by a failure, turns that overran their time by more than 20% plus 5 ms, and the longest turn.
	Forfeits, Overruns [2]int
	Longest            [2]time.Duration

	pairs     [5]int // counts the pairs of games that share an opening, by the half points scored
	pair      int
	thought   [2]time.Duration
	decisions [2]int
}

// Games is how many were played.
func (r Result) Games() int { return r.Wins + r.Draws + r.Losses }

// Score returns the first player's share of the points and its 95% Wilson interval.
func (r Result) Score() (score, low, high float64) {
	const z = 1.96
	n := float64(r.Games())
	score = (float64(r.Wins) + float64(r.Draws)/2) / n
	middle, spread := score+z*z/(2*n), z*math.Sqrt(score*(1-score)/n+z*z/(4*n*n))
	return score, (middle - spread) / (1 + z*z/n), (middle + spread) / (1 + z*z/n)
}

func (r Result) String() string {
	score, low, high := r.Score()
	mean := func(i int) float64 { return r.thought[i].Seconds() * 1000 / float64(max(r.decisions[i], 1)) }
	return fmt.Sprintf("+%d =%d -%d: %.1f%% (95%% interval %.1f to %.1f); mean time %.1f ms against %.1f ms",
		r.Wins, r.Draws, r.Losses, 100*score, 100*low, 100*high, mean(0), mean(1))
}

func (r *Result) clock(player int, took, allowed time.Duration) {
	r.thought[player] += took
	r.decisions[player]++
	if r.Longest[player] = max(r.Longest[player], took); took > allowed+allowed/5+5*time.Millisecond {
		r.Overruns[player]++
	}
}

// count adds a game, given the first player's half points.
func (r *Result) count(halves int) {
	*[]*int{&r.Losses, &r.Draws, &r.Wins}[halves]++
	if r.pair += halves; r.Games()%2 == 0 {
		r.pairs[r.pair]++
		r.pair = 0
	}
}

// Test is a sequential test of whether the first player is High Elo stronger rather than Low, with 5% of error either way.
type Test struct{ Low, High float64 }

// TestBound is the log-likelihood ratio at which a Test ends: above it for High, and below its negative for Low.
var TestBound = math.Log(0.95 / 0.05)

// Ratio is the log-likelihood ratio so far. The two games of an opening count as one result, since they are not independent.
func (t Test) Ratio(r Result) float64 {
	const prior = 0.25 // added to each count, so that a few equal results do not look certain
	var n, sum, squares float64
	for halves, pairs := range r.pairs {
		weight, score := float64(pairs)+prior, float64(halves)/4
		n, sum, squares = n+weight, sum+weight*score, squares+weight*score*score
	}
	expected := func(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }
	low, high, mean := expected(t.Low), expected(t.High), sum/n
	return n * (high - low) * (2*mean - low - high) / (2 * (squares/n - mean*mean))
}

// Decided is always false for the zero Test.
func (t Test) Decided(r Result) bool { return math.Abs(t.Ratio(r)) >= TestBound }
