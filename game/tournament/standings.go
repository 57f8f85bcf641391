package tournament

import (
	"cmp"
	"slices"

	"kickabout/game"
)

// Score is an entrant's line in the standings. The tags are a storage format.
type Score struct {
	Entrant int     `json:"entrant"`
	Points  float64 `json:"points"`
	// TieBreaks holds those that Tournament.TieBreaks names.
	TieBreaks [2]float64 `json:"tie_breaks"`
	// Absent says that they have withdrawn or are Struck, which is to be dropped or erased before the end.
	Absent bool `json:"absent,omitempty"`
	Struck bool `json:"struck,omitempty"`
	// LeftOut says that they have played under half of a league, so that their ties count for nobody.
	LeftOut bool `json:"left_out,omitempty"`
}

// ranked reports that they compete for the places. The others come last.
func (s Score) ranked() bool { return !s.Struck && !s.LeftOut }

// TieBreaks names what parts equal points, before the seed does.
func (t *Tournament) TieBreaks() [2]string {
	switch t.Format {
	case League:
		return [2]string{"berger", "wins"}
	case Arena:
		return [2]string{"wins", "berger"}
	}
	return [2]string{"buchholz", "berger"}
}

// Scores returns the standings of any but a knockout, best first.
func (t *Tournament) Scores() []Score {
	if t.Status == game.Finished {
		return t.final().Scores
	}
	return t.currentScores()
}

func (t *Tournament) currentScores() []Score {
	scores, cards := t.blankScores(), t.cards()
	switch t.Format {
	case Swiss:
		return t.rank(scores, cards, swissOpposition(cards, t.Round))
	case Arena:
		return t.rank(scores, cards, plainOpposition(cards))
	}
	for i := range scores {
		scores[i].LeftOut = cards[i].underHalf(len(cards)-1, scores[i].Absent)
	}
	for i := range cards {
		cards[i] = slices.DeleteFunc(cards[i], func(e encounter) bool { return scores[i].LeftOut || scores[e.opponent].LeftOut })
	}
	return t.rank(scores, cards, plainOpposition(cards))
}

// blankScores is in the order of the entrants. Whoever was erased after the end stays as they finished, also through a correction.
func (t *Tournament) blankScores() []Score {
	scores := make([]Score, len(t.Entrants))
	for i := range scores {
		scores[i] = Score{Entrant: i, Absent: t.absent(i), Struck: t.struck(i)}
	}
	if t.Final == nil {
		return scores
	}
	for _, s := range t.Final.Scores {
		if t.Entrants[s.Entrant].Role == game.Forgotten {
			scores[s.Entrant].Absent, scores[s.Entrant].Struck = s.Absent, s.Struck
		}
	}
	return scores
}

// rank fills in the figures, and sorts by them. Those who are not ranked follow by seed.
func (t *Tournament) rank(scores []Score, cards []card, faced [][]opposition) []Score {
	var ranked, others []Score
	for i, s := range scores {
		s.Points, s.TieBreaks = cards[i].points(), [2]float64{buchholz(faced[i]), berger(faced[i])}
		switch t.Format {
		case League:
			s.TieBreaks = [2]float64{berger(faced[i]), cards[i].wins()}
		case Arena:
			s.Points, s.TieBreaks = cards[i].arenaPoints(), [2]float64{cards[i].wins(), berger(faced[i])}
		}
		if s.ranked() {
			ranked = append(ranked, s)
		} else {
			others = append(others, s)
		}
	}
	slices.SortStableFunc(ranked, func(a, b Score) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), slices.Compare(b.TieBreaks[:], a.TieBreaks[:]))
	})
	return append(ranked, others...)
}
