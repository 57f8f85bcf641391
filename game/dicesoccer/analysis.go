package dicesoccer

import (
	"cmp"
	"slices"

	"kickabout/game"
)

// NewJudge implements game.Analyst. Before the roll its one turn is Roll, with the mean chance over the six faces.
// It is given the board alone, so it cannot see the rolls to come.
func (Rules) NewJudge() game.Judge {
	return func(state game.State, effort float64) []game.Advice {
		s := state.(*State)
		w := weighing{s: s, depth: depthFor(effort), chances: map[Step]float64{}}
		if s.Die != 0 {
			return w.choices(s.Die)
		}
		mean := 0.0
		for roll := 1; roll <= 6; roll++ {
			mean += w.choices(roll)[0].Chance / 6
		}
		return []game.Advice{{Moves: []game.Move{Roll}, Chance: mean}}
	}
}

// depthFor has two depths, since each further one takes a dozen times as long.
func depthFor(effort float64) int {
	const shallow, deep, deepEffort = 3, 5, 30
	if effort < deepEffort {
		return shallow
	}
	return deep
}

// weighing judges the steps of one position, each once.
type weighing struct {
	s       *State
	depth   int
	chances map[Step]float64
}

func (w weighing) choices(roll int) (advice []game.Advice) {
	for _, step := range w.s.Board.steps(w.s.Mover, roll, nil) {
		if _, known := w.chances[step]; !known {
			w.chances[step] = w.s.matchChance(goalChance(new(expectimax).after(w.s.Board, w.s.Mover, step, w.depth)))
		}
		advice = append(advice, game.Advice{Moves: []game.Move{step.Move()}, Chance: w.chances[step]})
	}
	slices.SortStableFunc(advice, func(a, b game.Advice) int { return cmp.Compare(b.Chance, a.Chance) })
	return advice
}

// goalChance turns a search's value into the chance of the next goal.
func goalChance(value float64) float64 { return (1 + value) / 2 }

// matchChance is the mover's chance to win, given that of the next goal. Later goals are taken to be even.
func (s *State) matchChance(nextGoal float64) float64 {
	own, other := goalsToWin-s.Score[s.Mover], goalsToWin-s.Score[s.Mover.Other()]
	return nextGoal*raceChance(own-1, other) + (1-nextGoal)*raceChance(own, other-1)
}

// raceChance is for a side that needs so many goals, against one that needs so many others.
func raceChance(own, other int) float64 {
	switch {
	case own == 0:
		return 1
	case other == 0:
		return 0
	}
	return (raceChance(own-1, other) + raceChance(own, other-1)) / 2
}

// Suppose implements game.Supposing.
func (s *State) Suppose(move game.Move) {
	for s.Die = 6; s.Die > 1 && !slices.Contains(s.Legal(s.Mover), move); {
		s.Die--
	}
}
