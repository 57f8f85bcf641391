package core

import (
	"context"

	"kickabout/game"
	"kickabout/game/rating"
)

// recordResult enters a finished match into ratings and records.
func (tx *Tx) recordResult(ctx context.Context, m *game.Match) (err error) {
	m.Rated, m.ClubRated = nil, nil // a transaction may run again
	switch played := rating.Counted(m) != 0; {
	case played && m.BetweenPrograms():
		m.Rated, err = tx.rate(ctx, m, rating.ProgramLadder(m.Kind), rating.Leads{})
		return err
	case played && m.BetweenPeople():
		return tx.ratePeople(ctx, m)
	case m.Players.With(game.AI) == 0 || m.Given > 0:
		return nil
	}
	return tx.reviseStandings(ctx, m, m.Players.With(game.Person), rating.Ladder{Kind: m.Kind}, func(seat game.Seat, s *rating.Standing) {
		*s = s.AfterAI(m, seat)
	})
}

func (tx *Tx) ratePeople(ctx context.Context, m *game.Match) (err error) {
	var leads rating.Leads
	counted := rating.Counted(m)
	for seat, other := range counted.Pairs {
		if leads[seat][other], err = tx.recordRivalry(ctx, m, seat, other); err != nil {
			return err
		}
	}
	if m.Rated, err = tx.rate(ctx, m, rating.Ladder{Kind: m.Kind}, leads); err != nil || !rating.AtHome(m, counted) {
		return err
	}
	club, err := tx.Club(ctx, m.Community)
	if err != nil {
		return err
	}
	m.Season = club.Season
	m.ClubRated, err = tx.rate(ctx, m, rating.ClubLadder(m), leads)
	return err
}

// recordRivalry returns by how many recent wins the seat led before.
func (tx *Tx) recordRivalry(ctx context.Context, m *game.Match, seat, other game.Seat) (int, error) {
	user, rival := m.Players[seat].User, rating.RivalOf(m, seat, other, 1)
	lead, err := tx.Lead(ctx, user, m.Kind, rival.Opponent)
	if err != nil {
		return 0, err
	}
	if err := tx.AddRivalry(ctx, user, m.Kind, rival); err != nil {
		return 0, err
	}
	lead = lead.At(m.Ended)
	return lead.Wins, tx.SaveLead(ctx, user, m.Kind, rival.Opponent, lead.After(rival.Record))
}

func (tx *Tx) rate(ctx context.Context, m *game.Match, ladder rating.Ladder, leads rating.Leads) (changes []game.Change, err error) {
	seats := rating.Counted(m) &^ m.Players.With(game.AI)
	before := make([]rating.Standing, len(m.Players))
	for seat := range seats.All {
		if before[seat], err = tx.Standing(ctx, ladder, m.Players[seat].User); err != nil {
			return nil, err
		}
	}
	changes = make([]game.Change, len(before))
	for seat := range seats.All {
		var after rating.Standing
		after, changes[seat] = rating.Rate(m, seat, before, leads)
		if err := tx.SaveStanding(ctx, ladder, after); err != nil {
			return nil, err
		}
	}
	return changes, nil
}

func (tx *Tx) reviseStandings(
	ctx context.Context, m *game.Match, seats game.Seats, ladder rating.Ladder, revise func(game.Seat, *rating.Standing),
) error {
	for seat := range seats.All {
		s, err := tx.Standing(ctx, ladder, m.Players[seat].User)
		if err != nil {
			return err
		}
		revise(seat, &s)
		if err := tx.SaveStanding(ctx, ladder, s); err != nil {
			return err
		}
	}
	return nil
}

// Unrate takes back what a match did to ratings and records.
func (tx *Tx) Unrate(ctx context.Context, m *game.Match) error {
	rated := rating.RatedSeats(m)
	known := rated &^ m.Players.With(game.Forgotten)
	for seat, other := range known.Pairs {
		if err := tx.AddRivalry(ctx, m.Players[seat].User, m.Kind, rating.RivalOf(m, seat, other, -1)); err != nil {
			return err
		}
	}
	refund := func(ladder rating.Ladder, changes []game.Change) error {
		return tx.reviseStandings(ctx, m, known, ladder, func(seat game.Seat, s *rating.Standing) {
			*s = s.Refunded(m.Outcome.Among(seat, rated), changes[seat])
		})
	}
	club, err := tx.Club(ctx, m.Community)
	if err != nil {
		return err
	}
	if inClub := rating.ClubChanges(m, club); inClub != nil {
		if err := refund(rating.ClubLadder(m), inClub); err != nil {
			return err
		}
	}
	return refund(rating.Ladder{Kind: m.Kind}, m.Rated)
}
