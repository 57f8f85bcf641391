package rating

import (
	"math"
	"time"

	"kickabout/game"
)

const (
	// turnsToCount is how many turns a seat must have played to be rated.
	turnsToCount = 2
	// A win counts half for each win by which the winner leads that opponent. The lead shrinks by one each leadFades.
	leadFades = 24 * time.Hour
	maxLead   = 20
	// anchorDeviation is the doubt in a level's rating.
	anchorDeviation = 60
)

// Counted returns the seats of a finished match that have played enough to be rated, or none if those are fewer than two.
func Counted(m *game.Match) (seats game.Seats) {
	for seat := range m.Players.With(game.Person, game.Program, game.AI).All {
		if m.TurnsOf(seat) >= turnsToCount {
			seats |= seat.Only()
		}
	}
	if m.Outcome.Reason == game.NoShow || seats&(seats-1) == 0 {
		return 0
	}
	return seats
}

// RatedSeats returns the seats whose rating a match has changed.
func RatedSeats(m *game.Match) (seats game.Seats) {
	for seat, change := range m.Rated {
		if change != (game.Change{}) {
			seats |= game.Seat(seat).Only()
		}
	}
	return seats
}

// AtHome reports that a match counts on its server's ladder: none of these seats joined from elsewhere.
func AtHome(m *game.Match, seats game.Seats) bool {
	return m.Community != "" && seats&m.Players.Where(func(p game.Player) bool { return p.Home != m.Community }) == 0
}

// RivalOf returns a seat's result against another, counted so many times: 1 to enter it, and -1 to take it back.
func RivalOf(m *game.Match, seat, other game.Seat, times int) Rival {
	rival := Rival{Opponent: m.Players[other].User, Name: m.Players[other].Name}
	rival.Count(m.Outcome.Against(seat, other), times)
	return rival
}

// Lead is by how many recent wins a person leads an opponent, and since when that has been fading.
type Lead struct {
	Wins  int
	Since time.Time
}

// At returns what is left of the lead at a time.
func (l Lead) At(now time.Time) Lead {
	faded := int(now.Sub(l.Since) / leadFades)
	if faded >= l.Wins {
		return Lead{0, now}
	}
	return Lead{l.Wins - faded, l.Since.Add(time.Duration(faded) * leadFades)}
}

// After returns the lead after a result.
func (l Lead) After(result Record) Lead {
	return Lead{min(max(l.Wins+result.Wins-result.Losses, 0), maxLead), l.Since}
}

// Leads holds each seat's lead over each other one before a match.
type Leads [game.MaxSeats][game.MaxSeats]int

// weight is how much a seat's score against another counts, for both.
func (l Leads) weight(seat, other game.Seat, score float64) float64 {
	switch score {
	case 1:
		return math.Exp2(-float64(l[seat][other]))
	case 0:
		return math.Exp2(-float64(l[other][seat]))
	}
	return 1
}

// Rate returns a seat's standing after a match, which is one rating period with a result against each other seat.
// Before holds the standings by seat. The AI's come from its level.
func Rate(m *game.Match, seat game.Seat, before []Standing, leads Leads) (Standing, game.Change) {
	seats := Counted(m)
	var results []weighted
	for other := range (seats &^ seat.Only()).All {
		result := Result{before[other].Rating, m.Outcome.Against(seat, other)}
		if p := m.Players[other]; p.Role == game.AI {
			result.Against = Rating{Value: m.Rules.(game.Anchored).Anchor(p.Level), Deviation: anchorDeviation}
		}
		results = append(results, weighted{result, leads.weight(seat, other, result.Score)})
	}
	s, old := before[seat], before[seat].Rating
	s.Name, s.Rating = m.Players[seat].Name, old.after(results)
	s.extend(m.Outcome.Among(seat, seats))
	return s, game.Change{From: old.Value, To: s.Rating.Value, Certainty: s.Rating.certainty() - old.certainty()}
}

// direction is 1 for a win, -1 for a loss and 0 for a draw.
func direction(score float64) int { return int(2*score) - 1 }

func (s *Standing) extend(score float64) {
	if s.Count(score, 1); direction(score)*s.Streak <= 0 {
		s.Streak = 0
	}
	s.Streak += direction(score)
}

// Refunded returns the standing without a result that had a score and made a change.
func (s Standing) Refunded(score float64, change game.Change) Standing {
	s.Rating.Value -= change.To - change.From
	s.Rating.Deviation = 1 / math.Sqrt(max(s.Rating.certainty()-change.Certainty, Unrated.certainty()))
	s.Count(score, -1)
	if direction(score)*s.Streak > 0 {
		s.Streak -= direction(score)
	}
	if s.Games() <= 0 {
		s.Rating, s.Record = Unrated, Record{}
	}
	return s
}

// AfterAI returns the standing of a seat after a finished match against the AI.
func (s Standing) AfterAI(m *game.Match, seat game.Seat) Standing {
	score := m.Outcome.Among(seat, m.Players.Where(func(game.Player) bool { return true }))
	s.AgainstAI.Count(score, 1)
	for _, p := range m.Players {
		if score == 1 && !m.Assisted && m.Players.Solo() && p.Level.Beats(s.BestLevel) {
			s.BestLevel = p.Level
		}
	}
	s.Name = m.Players[seat].Name
	return s
}

// ClubLadder returns the ladder of a match's server, in the season that the match was rated in.
func ClubLadder(m *game.Match) Ladder { return Ladder{m.Kind, m.Community, m.Season} }

// ClubChanges returns what a rated match did on its server's ladder, or nil. The first release did not
// store that, so for its matches the overall changes stand in, as long as the season is beyond doubt.
func ClubChanges(m *game.Match, club game.Club) []game.Change {
	seats := RatedSeats(m)
	firstRelease := m.Rated[seats.First()].Certainty == 0
	if firstRelease && AtHome(m, seats) && club.Season == 0 {
		return m.Rated
	}
	return m.ClubRated
}
