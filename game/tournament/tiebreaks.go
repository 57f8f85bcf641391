package tournament

// The articles are those of FIDE's Play-Off and Tie-Break Regulations (Handbook C.07), as in force from 1 March 2026.

const drawPoints = 0.5

// opposition is what one round adds to an entrant's tie-breaks.
type opposition struct {
	strength float64 // the opponent's score
	points   float64 // what the entrant took from them
}

// buchholz is the sum of the opponents' scores (article 8.1).
func buchholz(faced []opposition) (sum float64) {
	for _, o := range faced {
		sum += o.strength
	}
	return sum
}

// berger weighs each of them by the result (Sonneborn-Berger, article 9.1).
func berger(faced []opposition) (sum float64) {
	for _, o := range faced {
		sum += o.strength * o.points
	}
	return sum
}

// plainOpposition counts a forfeit like any other result, as is right where the pairings are fixed in advance (article 15.2).
func plainOpposition(cards []card) [][]opposition {
	faced := make([][]opposition, len(cards))
	for i, c := range cards {
		for _, e := range c {
			if e.opponent != Bye {
				faced[i] = append(faced[i], opposition{cards[e.opponent].points(), e.points})
			}
		}
	}
	return faced
}

// swissOpposition counts each unplayed round as a game against a dummy who has the entrant's own score (article 16.4).
// After a forfeit the dummy has no more than the opponent (16.4.1), and otherwise no more than a draw in every round (16.4.2).
func swissOpposition(cards []card, rounds int) [][]opposition {
	faced := make([][]opposition, len(cards))
	for i, c := range cards {
		byeDummy := min(c.points(), drawPoints*float64(rounds))
		for _, e := range c {
			switch {
			case e.pending:
			case e.opponent == Bye:
				faced[i] = append(faced[i], opposition{byeDummy, e.points})
			case e.forfeit:
				faced[i] = append(faced[i], opposition{min(c.points(), cards[e.opponent].adjusted(rounds)), e.points})
			default:
				faced[i] = append(faced[i], opposition{cards[e.opponent].adjusted(rounds), e.points})
			}
		}
		for range rounds - len(c) { // before a late entry or after a withdrawal: zero-point byes (16.1.1)
			faced[i] = append(faced[i], opposition{byeDummy, 0})
		}
	}
	return faced
}

// adjusted is an entrant's score in their opponents' tie-breaks (article 16.3). A round for which they were
// not paired counts as a draw if they never turned up again (16.2.5), and any other as what it gave them.
func (c card) adjusted(rounds int) float64 {
	lastSeen, missedSince := 0, 0
	for _, e := range c {
		if e.missed() {
			missedSince++
		} else {
			lastSeen, missedSince = e.round, 0
		}
	}
	return c.points() + drawPoints*float64(rounds-lastSeen-missedSince)
}
