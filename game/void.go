package game

import (
	"context"
	"math"
)

// ErrNotRated refuses to void a match that has changed no rating.
var ErrNotRated = &Refusal{Code: "not-rated", Class: Conflict}

// Void takes back what one of a community's matches did to ratings and records. The caller has checked the right to.
func (s *Service) Void(ctx context.Context, id ID, community Community) (*Match, error) {
	return s.change(ctx, id, func(e *edit) error {
		switch {
		case e.Community != community || community == "":
			return ErrNotFound
		case e.Rated == nil:
			return ErrNotRated
		}
		e.Voided, e.Rated, e.ClubRated, e.quiet = true, nil, nil, true
		e.also = func(tx Tx) error { return unrate(ctx, tx, e.before) }
		return nil
	})
}

func unrate(ctx context.Context, tx Tx, m *Match) error {
	r := &rater{Match: m, tx: tx}
	for seat, change := range m.Rated {
		if change != (Change{}) {
			r.seats |= Seat(seat).Only()
		}
	}
	for seat, other := range r.pairs {
		rival := Rival{Opponent: m.Players[other].User, Name: m.Players[other].Name}
		rival.count(m.Outcome.against(seat, other), -1)
		if user := m.Players[seat].User; user != "" && rival.Opponent != "" {
			if err := tx.AddRivalry(ctx, user, m.Kind, rival); err != nil {
				return err
			}
		}
	}
	inClub, err := r.clubChanges(ctx)
	if err != nil {
		return err
	}
	return orElse(r.refund(ctx, Ladder{Kind: m.Kind}, m.Rated), r.refund(ctx, Ladder{m.Kind, m.Community, m.Season}, inClub))
}

// clubChanges makes do with the overall ones for a match of the first release, as long as its season is beyond doubt.
func (r *rater) clubChanges(ctx context.Context) ([]Change, error) {
	if r.Rated[r.seats.First()].Certainty != 0 || !r.allAtHome() {
		return r.ClubRated, nil
	}
	club, err := r.tx.Club(ctx, r.Community)
	if err != nil || club.Season > 0 {
		return nil, err
	}
	return r.Rated, nil
}

func (r *rater) refund(ctx context.Context, ladder Ladder, changes []Change) error {
	if changes == nil {
		return nil
	}
	for seat := range (r.seats &^ r.Players.With(Forgotten)).All {
		s, err := r.tx.Standing(ctx, ladder, r.Players[seat].User)
		if err != nil {
			return err
		}
		change, score := changes[seat], r.Outcome.among(seat, r.seats)
		s.Rating.Value -= change.To - change.From
		s.Rating.Deviation = 1 / math.Sqrt(max(s.Rating.certainty()-change.Certainty, Unrated.certainty()))
		if s.count(score, -1); direction(score)*s.Streak > 0 {
			s.Streak -= direction(score)
		}
		if s.Games() <= 0 {
			s.Rating, s.Record = Unrated, Record{}
		}
		if err := r.tx.SaveStanding(ctx, ladder, s); err != nil {
			return err
		}
	}
	return nil
}
