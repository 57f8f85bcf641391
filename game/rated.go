package game

import (
	"context"
	"maps"
	"math"
	"time"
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

// IsRated reports whether a match has changed ratings or, until it is over, whether it will if it is really played.
func (m *Match) IsRated() bool {
	if m.Status.Over() {
		return m.Rated != nil
	}
	return m.betweenPeople() || m.betweenPrograms()
}

func (m *Match) betweenPeople() bool {
	outsiders := m.Players.With(AI, Guest, Program) | m.Players.Where(func(p Player) bool { return p.Role == Invited && !p.isPerson() })
	return !m.Casual && !m.Players.Solo() && outsiders == 0
}

// betweenPrograms reports a match of two in the standard game, between two owners' programs or a program and a level.
func (m *Match) betweenPrograms() bool {
	members, levels := m.Players.Where(Player.isMember), m.Players.With(AI)
	if m.Casual || len(m.Players) != 2 || members == 0 || members|levels != 0b11 || m.Players[0].Owner == m.Players[1].Owner {
		return false
	}
	standard, _ := m.Rules.Spec().Complete(nil) // the defaults are always good
	_, anchored := m.Rules.(Anchored)
	return maps.Equal(m.Options, standard) && (anchored || levels == 0)
}

// reallyPlayed returns the seats that count, or none if those are fewer than two.
func (m *Match) reallyPlayed() (seats Seats) {
	for seat := range m.Players.With(Person, Program, AI).All {
		if m.turnsOf(seat) >= turnsToCount {
			seats |= seat.Only()
		}
	}
	if m.Outcome.Reason == NoShow || seats&(seats-1) == 0 {
		return 0
	}
	return seats
}

// rater enters one finished match's result.
type rater struct {
	*Match
	tx    Tx
	seats Seats
	// leads holds, for each seat and opponent, by how many recent wins the seat led before.
	leads [MaxSeats][MaxSeats]int
}

func recordResult(ctx context.Context, tx Tx, m *Match) (err error) {
	r := &rater{Match: m, tx: tx, seats: m.reallyPlayed()}
	m.Rated, m.ClubRated = nil, nil // a transaction may run again
	switch {
	case r.seats != 0 && m.betweenPrograms():
		m.Rated, err = r.rate(ctx, ProgramLadder(m.Kind))
		return err
	case r.seats != 0 && m.betweenPeople():
		return r.ratePeople(ctx)
	}
	return recordAgainstAI(ctx, tx, m)
}

func (r *rater) ratePeople(ctx context.Context) (err error) {
	for seat, other := range r.pairs {
		if err := r.recordRivalry(ctx, seat, other); err != nil {
			return err
		}
	}
	if r.Rated, err = r.rate(ctx, Ladder{Kind: r.Kind}); err != nil || !r.allAtHome() {
		return err
	}
	club, err := r.tx.Club(ctx, r.Community)
	if r.Season = club.Season; err == nil {
		r.ClubRated, err = r.rate(ctx, Ladder{r.Kind, r.Community, club.Season})
	}
	return err
}

// allAtHome reports that the match is for its server's ladder: nobody who counts joined from elsewhere.
func (r *rater) allAtHome() bool {
	return r.Community != "" && r.seats&r.Players.Where(func(p Player) bool { return p.Home != r.Community }) == 0
}

// pairs yields each seat that counts with each other one.
func (r *rater) pairs(yield func(seat, other Seat) bool) {
	for seat := range r.seats.All {
		for other := range (r.seats &^ seat.Only()).All {
			if !yield(seat, other) {
				return
			}
		}
	}
}

func (r *rater) recordRivalry(ctx context.Context, seat, other Seat) error {
	user, opponent, score := r.Players[seat].User, r.Players[other], r.Outcome.against(seat, other)
	lead, at, err := extrasOf(r.tx).Lead(ctx, user, r.Kind, opponent.User)
	if err != nil {
		return err
	}
	faded := min(int(r.Ended.Sub(at)/leadFades), lead)
	if at = at.Add(time.Duration(faded) * leadFades); faded == lead {
		at = r.Ended
	}
	r.leads[seat][other] = lead - faded
	rival := Rival{Opponent: opponent.User, Name: opponent.Name}
	rival.count(score, 1)
	if err := r.tx.AddRivalry(ctx, user, r.Kind, rival); err != nil {
		return err
	}
	return extrasOf(r.tx).SaveLead(ctx, user, r.Kind, opponent.User, min(max(lead-faded+rival.Wins-rival.Losses, 0), maxLead), at)
}

// weight is how much the result between two seats counts, for both.
func (r *rater) weight(seat, other Seat) float64 {
	switch r.Outcome.against(seat, other) {
	case 1:
		return math.Exp2(-float64(r.leads[seat][other]))
	case 0:
		return math.Exp2(-float64(r.leads[other][seat]))
	}
	return 1
}

// rate treats a match as one rating period, with a result for each pair of seats.
func (r *rater) rate(ctx context.Context, ladder Ladder) (changes []Change, err error) {
	before := make([]Standing, len(r.Players))
	for seat := range r.seats.All {
		if p := r.Players[seat]; p.Role == AI {
			before[seat].Rating = Rating{Value: r.Rules.(Anchored).Anchor(p.Level), Deviation: anchorDeviation}
		} else if before[seat], err = r.tx.Standing(ctx, ladder, p.User); err != nil {
			return nil, err
		}
	}
	changes = make([]Change, len(before))
	for seat := range (r.seats &^ r.Players.With(AI)).All {
		var results []weighted
		for other := range (r.seats &^ seat.Only()).All {
			results = append(results, weighted{Result{before[other].Rating, r.Outcome.against(seat, other)}, r.weight(seat, other)})
		}
		s, old := before[seat], before[seat].Rating
		s.Name, s.Rating = r.Players[seat].Name, old.after(results)
		s.extend(r.Outcome.among(seat, r.seats))
		changes[seat] = Change{old.Value, s.Rating.Value, s.Rating.certainty() - old.certainty()}
		if err := r.tx.SaveStanding(ctx, ladder, s); err != nil {
			return nil, err
		}
	}
	return changes, nil
}

// direction is 1 for a win, -1 for a loss and 0 for a draw.
func direction(score float64) int { return int(2*score) - 1 }

func (s *Standing) extend(score float64) {
	if s.count(score, 1); direction(score)*s.Streak <= 0 {
		s.Streak = 0
	}
	s.Streak += direction(score)
}

func recordAgainstAI(ctx context.Context, tx Tx, m *Match) error {
	if m.Players.With(AI) == 0 || m.Given > 0 {
		return nil
	}
	for seat := range m.Players.With(Person).All {
		if err := recordSeatAgainstAI(ctx, tx, m, seat); err != nil {
			return err
		}
	}
	return nil
}

func recordSeatAgainstAI(ctx context.Context, tx Tx, m *Match, seat Seat) error {
	overall := Ladder{Kind: m.Kind}
	s, err := tx.Standing(ctx, overall, m.Players[seat].User)
	if err != nil {
		return err
	}
	score := m.Outcome.among(seat, m.Players.Where(func(Player) bool { return true }))
	s.AgainstAI.count(score, 1)
	for _, p := range m.Players {
		if score == 1 && !m.Assisted && m.Players.Solo() && p.Level.Beats(s.BestLevel) {
			s.BestLevel = p.Level
		}
	}
	s.Name = m.Players[seat].Name
	return tx.SaveStanding(ctx, overall, s)
}
