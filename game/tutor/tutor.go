// Package tutor gives hints, reviews, analyses and puzzles, as data for any front end to show.
// A game with puzzles keeps its Book in its own folder.
package tutor

import (
	"slices"

	"kickabout/game"
)

// hintEffort is for one position; see game.Judge.
const hintEffort = 300

// Advise returns a hint for whoever is to move.
func Advise(coach game.Analyst, m *game.Match) game.Advice {
	return coach.NewJudge()(m.State, hintEffort)[0]
}

// After returns a position after legal moves.
func After(s game.State, turns ...[]game.Move) game.State {
	s = s.Clone()
	for _, turn := range turns {
		for _, move := range turn {
			if s.Waiting() != 0 {
				_ = s.Play(s.Waiting().First(), move)
			}
		}
	}
	return s
}

// ChanceOf turns seat 0's chance into a seat's, or back.
func ChanceOf(seat game.Seat, chance float64) float64 {
	if seat == 1 {
		return 1 - chance
	}
	return chance
}

// decided reports whether the turn that led to a position has ended the match or scored, and for whom. A draw is Nobody's.
func decided(s game.State) (winner game.Seat, over bool) {
	if outcome := s.Outcome(); outcome != nil {
		return outcome.Winner(), true
	}
	if scoring, ok := s.(game.Scoring); ok && scoring.JustScored() {
		return scoring.Scorer(), true
	}
	return game.Nobody, false
}

// sameTurn reports two whole turns from a position that are equal, or that draw the same lines in another order.
func sameTurn(s game.State, one, other []game.Move) bool {
	if first, ok := After(s, one).(game.Transposing); ok {
		return first.Hash() == After(s, other).(game.Transposing).Hash()
	}
	return slices.Equal(one, other)
}

// Share is a seat's part of a result.
func Share(seat, winner game.Seat) float64 {
	switch winner {
	case seat:
		return 1
	case game.Nobody:
		return 0.5
	}
	return 0
}

// chanceAfter returns the chance of a seat whose turn has led to a position, and the best reply if there is one.
func chanceAfter(judge game.Judge, mover game.Seat, after game.State, effort float64) (float64, game.Advice) {
	if winner, over := decided(after); over {
		return Share(mover, winner), game.Advice{}
	}
	reply := judge(after, effort)[0]
	return 1 - reply.Chance, reply
}

// playOn returns a line that begins with some turns from a position, and goes on with the judge's up to a length or a goal.
func playOn(judge game.Judge, s game.State, line game.Line, length int) game.Line {
	const effort = 0.5
	for s = After(s, line...); len(line) < length; {
		if _, over := decided(s); over {
			break
		}
		turn := judge(s, effort)[0].Moves
		s, line = After(s, turn), append(line, turn)
	}
	return line
}
