package tutor

import (
	"math"
	"math/rand/v2"
	"time"

	"kickabout/game"
)

// triesEach is how often a level tries a puzzle.
const triesEach = 6

// FirstRating is the likeliest one, given how often each level finds the first turn.
// The levels see short wins far better than people do, so it is drawn toward a guess from the solution's length.
func (b *Book) FirstRating(t Task, random *rand.Rand) float64 {
	const lowest, highest, step, doubt = 400, 2600, 10, 200
	s, p := b.Position(t), newProblems(b.Rules).of(t)
	guess, solved := guessRating(t, p.solution(s, t.Turns)), b.trials(t, p, random)
	best, likeliest := 0.0, math.Inf(-1)
	for r := float64(lowest); r <= highest; r += step {
		off := (r - guess) / doubt
		likelihood := -off * off / 2
		for level, count := range solved {
			expected := 1 / (1 + math.Pow(10, (r-b.Rules.Anchor(game.Levels[level]))/400))
			likelihood += float64(count)*math.Log(expected) + float64(triesEach-count)*math.Log(1-expected)
		}
		if likelihood > likeliest {
			best, likeliest = r, likelihood
		}
	}
	return best
}

func guessRating(t Task, solution game.Line) float64 {
	const least, perDoubling, perStep = 600, 600, 45
	turns := float64(t.Turns)
	if t.Theme == Defence { // one has to see the opponent's win after each try
		turns++
	}
	return least + perDoubling*math.Log2(turns) + perStep*float64(len(solution[0])-1)
}

// trials counts each level's right first turns, from the weakest up to one that never fails. Hard is left out, since it goes by the clock.
func (b *Book) trials(t Task, p problem, random *rand.Rand) (solved []int) {
	s, judged := b.Position(t), map[string]bool{}
	seat := s.Waiting().First()
	for _, level := range game.Levels[:len(game.Levels)-1] {
		count := 0
		for range triesEach {
			turn := b.Rules.Think(s, seat, level, game.Budget{Time: time.Minute, Random: random})
			if _, known := judged[b.text(turn)]; !known {
				judged[b.text(turn)], _ = p.accepts(s, turn, t.Turns) // every first turn can be judged
			}
			if judged[b.text(turn)] {
				count++
			}
		}
		if solved = append(solved, count); count == triesEach {
			break
		}
	}
	return solved
}
