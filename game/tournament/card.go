package tournament

// encounter is a tie as one of its sides has it.
type encounter struct {
	round    int
	opponent int // an index into Entrants, or Bye
	points   float64
	// pending says that it is not decided yet, and forfeit that it was decided without play, as a bye is.
	pending, forfeit bool
}

// missed reports a loss by forfeit.
func (e encounter) missed() bool { return e.forfeit && e.points == 0 }

// card holds an entrant's encounters, round by round. It has none for a round in which they were not paired.
type card []encounter

// cards is in the order of the entrants.
func (t *Tournament) cards() []card {
	cards := make([]card, len(t.Entrants))
	for _, tie := range t.Pairings {
		for side, entrant := range tie.Sides {
			if entrant == Bye || tie.Result == Uncounted {
				continue
			}
			pending := tie.Result == Unplayed
			cards[entrant] = append(cards[entrant], encounter{
				round: tie.Round, opponent: tie.Sides[1-side], points: tie.Result.Points(side),
				pending: pending, forfeit: !pending && !tie.played(),
			})
		}
	}
	return cards
}

func (c card) points() (points float64) {
	for _, e := range c {
		points += e.points
	}
	return points
}

// wins includes those by forfeit (FIDE C.07, article 7.1).
func (c card) wins() (wins float64) {
	for _, e := range c {
		if e.points == 1 {
			wins++
		}
	}
	return wins
}

// underHalf reports that an entrant plays under half of their ties in a league (FIDE C.05, article 6.6).
// A tie that only their opponent has missed is not held against them. Those to come count as missed while they are absent.
func (c card) underHalf(ties int, absent bool) bool {
	played, missed := 0, 0
	for _, e := range c {
		if e.missed() {
			missed++
		} else if !e.forfeit {
			played++
		}
	}
	toCome := ties - len(c)
	if absent {
		return played < missed+toCome
	}
	return played+toCome < missed
}
