package tutor

import "kickabout/game"

// Habit is the commonest kind among some mistakes: Count of All.
type Habit struct {
	Kind       game.FaultKind
	Count, All int
}

// HabitOf passes over the positional mistakes, which name nothing to work on. Of two kinds as common it takes the dearer.
func HabitOf(mistakes []Mistake) Habit {
	habit := Habit{All: len(mistakes)}
	counts, losses := map[game.FaultKind]int{}, map[game.FaultKind]float64{}
	for _, m := range mistakes {
		counts[m.Fault.Kind]++
		losses[m.Fault.Kind] += m.loss()
	}
	for _, m := range mistakes {
		kind := m.Fault.Kind
		if kind != game.Positional && (counts[kind] > habit.Count || counts[kind] == habit.Count && losses[kind] > losses[habit.Kind]) {
			habit.Kind, habit.Count = kind, counts[kind]
		}
	}
	return habit
}
