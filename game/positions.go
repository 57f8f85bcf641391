package game

import (
	"fmt"
	"iter"
)

// Positions is Match.Positions, or what stands in for it where a match lacks its secrets.
type Positions func(lengths []int) iter.Seq2[*Match, error]

// Positions yields the match as it stood after each of some lengths of its log, which must not decrease.
// It replays once, and the positions share the log.
func (m *Match) Positions(lengths []int) iter.Seq2[*Match, error] {
	return func(yield func(*Match, error) bool) {
		state, played := m.Rules.Start(m.Setup()), 0
		for _, length := range lengths {
			if length >= len(m.Log) {
				if !yield(m, nil) {
					return
				}
				continue
			}
			for ; played < length; played++ {
				if _, err := Apply(state, len(m.Players), m.Log[played].Seat, m.Log[played].Move); err != nil {
					yield(nil, fmt.Errorf("move %d: %w", played+1, err))
					return
				}
			}
			past := *m
			past.State, past.Log, past.Status, past.Outcome, past.Rated = state.Clone(), m.Log[:played:played], Running, nil, nil
			if !yield(&past, nil) {
				return
			}
		}
	}
}

// At returns the match as it stood after the first n entries of its log.
func (m *Match) At(n int) (past *Match, err error) {
	for past, err = range m.Positions([]int{n}) {
	}
	return past, err
}

// AfterTurns is At for so many turns, or for as near to that as there are.
func (m *Match) AfterTurns(turns int) (*Match, error) {
	stops := m.Log.Stops()
	return m.At(stops[min(max(turns, 0), len(stops)-1)])
}
