package train

import (
	"math"
	"math/rand/v2"

	"kickabout/game/papersoccer/engine"
	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

// samples are positions, as histories laid end to end, with the chance that their mover wins.
type samples struct {
	Steps   pitch.Steps
	Ends    []uint32
	Chances []float32
}

func (s *samples) add(history, more pitch.Steps, chance float64) {
	s.Steps = append(append(s.Steps, history...), more...)
	s.Ends = append(s.Ends, uint32(len(s.Steps)))
	s.Chances = append(s.Chances, float32(chance))
}

func (s *samples) history(i int) pitch.Steps {
	if i == 0 {
		return s.Steps[:s.Ends[0]]
	}
	return s.Steps[s.Ends[i-1]:s.Ends[i]]
}

const (
	hindsight   = 0.8 // weight of the next turn's label in a played position's label
	playedTimes = 3   // played positions have the best labels, so they count more
	fullVisits  = 10  // a searched position with fewer visits is kept only at times
	haste       = 8   // a hurried turn has this many times fewer evaluations
	evenMargin  = 0.1 // hurrying ends once a chance is this far from a half
)

// styles are fixed apart from the match style, so that tuning that one leaves training repeatable.
var styles = map[string]engine.Style{
	"broad": {Exploration: 0.35, MeanWeight: 0.3, VisitBonus: 0.05, FirstWidth: 20, Patience: 2},
	"long":  {Exploration: 0.2, MeanWeight: 0.15, VisitBonus: 0.05, FirstWidth: 16, LongTurns: true},
	"deep": {
		Exploration: 0.08, MeanWeight: 0.2, VisitBonus: 0.05, FirstWidth: 8, Patience: 0.5,
		LongTurns: true, KeepWork: true, EndDoubt: 600, TwinDoubt: 600,
	},
	"selective": {
		Exploration: 0.08, MeanWeight: 0.3, VisitBonus: 0.06, FirstWidth: 8, Patience: 0.5,
		LongTurns: true, KeepWork: true, EndDoubt: 1000, TwinDoubt: 600, Merge: true,
		Margins: [2]float32{0.4, 1.5}, Shortfall: 1, Learning: [4]float32{0.01, 0.015, 0.14, 0.06},
	},
}

// played is a position of a game, by the length of its history.
type played struct {
	steps    int
	chance   float64
	explored bool
	hurried  bool
}

// selfPlay plays one game. It labels the positions played, and those that the
// searches looked into, with what the searches made of them.
func selfPlay(n *network.Network, plan Plan, random *rand.Rand) *samples {
	var (
		out      samples
		history  pitch.Steps
		line     []played
		searcher = engine.NewSearcher(engine.NewCache(13), styles[plan.Search])
		opening  = random.IntN(7)
		hurry    = hurriedTurns(plan, random)
	)
	p := plan.Variant.Pitch().Start(pitch.Up)
	for p.Ending == pitch.Running {
		hurried := len(line) < hurry
		if hurried {
			searcher.Grow(n, &p, engine.Limits{Evaluations: plan.Evaluations/haste + 1})
		} else {
			searcher.Grow(n, &p, engine.Limits{Evaluations: plan.Evaluations})
			searcher.Walk(func(steps pitch.Steps, score engine.Score, visits int) {
				if random.IntN(fullVisits) < visits {
					out.add(history, steps, score.Chance())
				}
			})
		}
		choices := searcher.Choices()
		pick := explore(choices, len(line) < opening, random)
		best := choices[0].Score.Chance()
		if math.Abs(best-0.5) > evenMargin {
			hurry = 0
		}
		if !p.CanScore() {
			line = append(line, played{len(history), best, best-choices[pick].Score.Chance() > 0.03, hurried})
		}
		p.Play(choices[pick].Turn)
		history = append(history, choices[pick].Turn...)
	}
	for i := len(line) - 1; i >= 0; i-- {
		if at := &line[i]; i+1 < len(line) && !at.explored && at.chance > 0 && at.chance < 1 {
			at.chance += hindsight * (1 - line[i+1].chance - at.chance)
		}
		times := playedTimes
		if line[i].hurried {
			times = 1
		}
		for range times {
			out.add(history[:line[i].steps], nil, line[i].chance)
		}
	}
	return &out
}

// hurriedTurns returns how many first turns get a short search. Early on all chances are near a half, so they teach little.
func hurriedTurns(plan Plan, random *rand.Rand) int {
	if plan.Hurry <= 0 {
		return 0
	}
	return plan.Hurry - random.IntN(plan.Hurry/2+1)
}

// explore picks the best turn mostly, a near one at times, and any in the opening.
func explore(choices []engine.Choice, opening bool, random *rand.Rand) (pick int) {
	temperature := 0.0
	switch roll := random.Float64(); {
	case choices[0].Score.Won() || choices[0].Score.Lost():
	case opening:
		temperature = 0.3
	case roll < 0.03:
		temperature = 0.15
	case roll < 0.25:
		temperature = 0.02
	}
	best := math.Inf(-1)
	for i, c := range choices {
		if temperature == 0 || c.Score.Lost() {
			break
		}
		if noisy := c.Score.Chance() - temperature*math.Log(random.ExpFloat64()); noisy > best {
			pick, best = i, noisy
		}
	}
	return pick
}
