package game

import (
	"cmp"
	"context"
	"slices"
)

// Ladder is one ranking. With no Community it is the overall one, which has no seasons.
type Ladder struct {
	Kind      Kind
	Community Community
	Season    int
}

// Record counts results.
type Record struct{ Wins, Draws, Losses int }

// Games is how many results there are.
func (r Record) Games() int { return r.Wins + r.Draws + r.Losses }

// Standing is a person's place on a ladder. Only rated matches count, but for
// the two fields about the AI, which the overall ladder keeps.
type Standing struct {
	User   UserID
	Name   string
	Rating Rating
	Record
	Streak    int // wins in a row, or losses in a row if negative
	AgainstAI Record
	BestLevel Level // the strongest AI beaten without help
}

// Rival is a person's record against one opponent.
type Rival struct {
	Opponent UserID
	Name     string
	Record
}

// Change is what a match did to a seat's overall rating.
type Change struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
}

// IsRated reports whether the match counts, if it is played out: only different people play in it.
func (m *Match) IsRated() bool {
	betweenPeople := !m.Players.Solo() && m.Players.With(AI, Guest, Program, Forgotten) == 0
	void := m.Outcome != nil && (m.Status != Finished || m.Outcome.Reason == NoShow)
	return betweenPeople && !void
}

// against is seat's result against one other seat.
func (o *Outcome) against(seat, other int) (Record, float64) {
	switch cmp.Compare(o.Ranks[seat], o.Ranks[other]) {
	case -1:
		return Record{Wins: 1}, 1
	case 1:
		return Record{Losses: 1}, 0
	}
	return Record{Draws: 1}, 0.5
}

func (r *Record) add(o *Outcome, seat Seat) (streak int) {
	switch {
	case o.Winner() == seat:
		r.Wins++
		return 1
	case o.Ranks[seat] == 0:
		r.Draws++
		return 0
	}
	r.Losses++
	return -1
}

func recordResult(ctx context.Context, tx Tx, m *Match) (err error) {
	overall := Ladder{Kind: m.Kind}
	if !m.IsRated() {
		return recordAgainstAI(ctx, tx, m, overall)
	}
	if m.Rated, err = rate(ctx, tx, m, overall); err != nil {
		return err
	}
	for seat, p := range m.Players {
		for other, opponent := range m.Players {
			if record, _ := m.Outcome.against(seat, other); other != seat && err == nil {
				err = tx.AddRivalry(ctx, p.User, m.Kind, Rival{opponent.User, opponent.Name, record})
			}
		}
	}
	// A server's ladder takes the matches that no player joined from another server.
	if err != nil || m.Community == "" || slices.ContainsFunc(m.Players, func(p Player) bool { return p.Home != m.Community }) {
		return err
	}
	club, err := tx.Club(ctx, m.Community)
	if err == nil {
		_, err = rate(ctx, tx, m, Ladder{m.Kind, m.Community, club.Season})
	}
	return err
}

// rate treats a match as one rating period, with a result for each pair of seats.
func rate(ctx context.Context, tx Tx, m *Match, ladder Ladder) ([]Change, error) {
	before := make([]Standing, len(m.Players))
	for seat, p := range m.Players {
		var err error
		if before[seat], err = tx.Standing(ctx, ladder, p.User); err != nil {
			return nil, err
		}
	}
	changes := make([]Change, len(before))
	for seat, s := range before {
		var results []Result
		for other := range before {
			if _, score := m.Outcome.against(seat, other); other != seat {
				results = append(results, Result{before[other].Rating, score})
			}
		}
		s.Name, s.Rating = m.Players[seat].Name, s.Rating.After(results)
		if step := s.add(m.Outcome, Seat(seat)); step*s.Streak > 0 {
			s.Streak += step
		} else {
			s.Streak = step
		}
		changes[seat] = Change{before[seat].Rating.Value, s.Rating.Value}
		if err := tx.SaveStanding(ctx, ladder, s); err != nil {
			return nil, err
		}
	}
	return changes, nil
}

func recordAgainstAI(ctx context.Context, tx Tx, m *Match, overall Ladder) error {
	seat := m.Players.With(Person).First()
	if seat == Nobody || !m.Players.Solo() || m.Players.With(AI) == 0 {
		return nil
	}
	s, err := tx.Standing(ctx, overall, m.Players[seat].User)
	if err != nil {
		return err
	}
	won := s.AgainstAI.add(m.Outcome, seat) > 0
	for _, p := range m.Players {
		if won && !m.Assisted && p.Level.Beats(s.BestLevel) {
			s.BestLevel = p.Level
		}
	}
	s.Name = m.Players[seat].Name
	return tx.SaveStanding(ctx, overall, s)
}
