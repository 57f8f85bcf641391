package tutor

import "kickabout/game"

// fewestTurns returns how soon the mover is proven to win, or 0 if not within most.
func fewestTurns(p game.Prover, s game.State, most int) int {
	for turns := 1; turns <= most && p.Exact(); turns++ {
		if p.Win(s, turns) != nil {
			return turns
		}
	}
	return 0
}

// winsAfter reports whether a seat whose turn has led to a position wins with at most so many more.
func winsAfter(p game.Prover, seat game.Seat, after game.State, turns int) bool {
	if winner, over := decided(after); over {
		return winner == seat
	}
	return turns > 0 && p.Loses(after, turns)
}

// losesAfter reports whether the opponent of a seat whose turn has led to a position wins within so many turns.
func losesAfter(p game.Prover, seat game.Seat, after game.State, turns int) bool {
	if winner, over := decided(after); over {
		return winner == seat.Other()
	}
	return p.Win(after, turns) != nil
}

// longestDefence returns the turn that holds out longest in a position that is lost within so many turns.
func longestDefence(p game.Prover, s game.State, turns int) []game.Move {
	for held := turns - 1; held >= 0; held-- {
		if turn := p.Hold(s, held); turn != nil {
			return turn
		}
	}
	return anyTurn(s)
}

func anyTurn(s game.State) (turn []game.Move) {
	for now := s; now.Turn() == s.Turn(); now = After(s, turn) {
		turn = append(turn, now.Legal(now.Waiting().First())[0])
	}
	return turn
}

// winningLine returns the mover's quickest win within so many turns, against the longest defence. It is nil if none is found.
func winningLine(p game.Prover, s game.State, most int) (line game.Line) {
	for winner := s.Waiting().First(); ; {
		var turn []game.Move
		if s.Waiting().Has(winner) {
			if most = fewestTurns(p, s, most); most == 0 {
				return nil
			}
			turn = p.Win(s, most)
			most--
		} else {
			turn = longestDefence(p, s, most)
		}
		if turn == nil {
			return nil
		}
		s, line = After(s, turn), append(line, turn)
		if _, over := decided(s); over {
			return line
		}
	}
}

// plainest is a Prover that wins by the shortest turn, which is the one that a puzzle's theme is about.
type plainest struct{ game.Prover }

func (p plainest) Win(s game.State, turns int) []game.Move {
	found := p.Prover.Win(s, turns)
	if found == nil {
		return nil
	}
	for _, turn := range p.Turns(s) {
		if winsAfter(p.Prover, s.Waiting().First(), After(s, turn), turns-1) {
			return turn
		}
	}
	return found
}

// turnsOf counts the winner's turns in a winning line, as a Prover does.
func turnsOf(winning game.Line) int { return game.ForcedBy(len(winning)) }
