package core

import (
	"context"

	"kickabout/game/tournament"
)

// OpenCup stores a new tournament.
func (tx *Tx) OpenCup(ctx context.Context, t *tournament.Tournament) error {
	if err := tx.SaveTournament(ctx, t); err != nil || t.Listing() == (tournament.Listing{}) {
		return err
	}
	return tx.AskForListing(ctx, t)
}

// continueSeries opens a series' next event in the transaction that ends the one before, so that it is made exactly once.
func (tx *Tx) continueSeries(ctx context.Context, t *tournament.Tournament) error {
	if t.Series == nil || !t.Status.Over() {
		return nil
	}
	club, _ := tx.Club(ctx, t.Place.Community) // damaged settings must not cost a move
	if next := t.Sequel(club, tx.Now.Wall); next != nil {
		return tx.OpenCup(ctx, next)
	}
	return nil
}

// herald asks for the errands that a change of a tournament calls for.
func (tx *Tx) herald(ctx context.Context, before, t *tournament.Tournament) error {
	if !t.RemindedOf.Equal(before.RemindedOf) {
		if err := tx.AskForReminder(ctx, t); err != nil {
			return err
		}
	}
	if t.Listing() == before.Listing() {
		return nil
	}
	return tx.AskForListing(ctx, t)
}
