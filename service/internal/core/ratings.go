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
		m.Rated, err = tx.rate(ctx, m, rating.ProgramLadder(m.Kind))
		return err
	case played && m.BetweenPeople():
		return tx.ratePeople(ctx, m)
	case m.Players.With(game.AI) == 0 || m.Given > 0:
		return nil
	}
	return tx.recordAgainstAI(ctx, m)
}

func (tx *Tx) ratePeople(ctx context.Context, m *game.Match) (err error) {
	for seat, other := range rating.Counted(m).Pairs {
		if err := tx.AddRivalry(ctx, m.Players[seat].User, m.Kind, rating.RivalOf(m, seat, other)); err != nil {
			return err
		}
	}
	if m.Rated, err = tx.rate(ctx, m, rating.Ladder{Kind: m.Kind}); err != nil || !rating.CountsInClub(m) {
		return err
	}
	club, err := tx.Club(ctx, m.Community)
	if err != nil {
		return err
	}
	m.Season = club.Season
	m.ClubRated, err = tx.rate(ctx, m, rating.ClubLadder(m))
	return err
}

func (tx *Tx) rate(ctx context.Context, m *game.Match, ladder rating.Ladder) (changes []game.Change, err error) {
	seats := rating.Counted(m) &^ m.Players.With(game.AI)
	accounts := make([]rating.Account, len(m.Players))
	for seat := range seats.All {
		if accounts[seat], err = tx.Account(ctx, ladder, m.Players[seat].User); err != nil {
			return nil, err
		}
	}
	changes = rating.Rate(m, accounts)
	for seat := range seats.All {
		if err := tx.SaveAccount(ctx, ladder, accounts[seat], len(accounts[seat].Entries)-1); err != nil {
			return nil, err
		}
	}
	return changes, nil
}

func (tx *Tx) recordAgainstAI(ctx context.Context, m *game.Match) error {
	ladder := rating.Ladder{Kind: m.Kind}
	for seat := range m.Players.With(game.Person).All {
		s, err := tx.Standing(ctx, ladder, m.Players[seat].User)
		if err != nil {
			return err
		}
		if err := tx.SaveStanding(ctx, ladder, s.AfterAI(m, seat)); err != nil {
			return err
		}
	}
	return nil
}
