package store

import (
	"context"
	"strings"

	"kickabout/game"
	"kickabout/game/tournament"
)

// These lead the IDs of the errands that make a tournament known.
const reminderErrand, listingErrand = "reminder-", "listing-"

// AskForReminder adds the errand to call a tournament's entrants.
func (tx *Tx) AskForReminder(ctx context.Context, t *tournament.Tournament) error {
	return tx.addErrand(ctx, Errand{ID: reminderErrand + t.ID, Community: t.Place.Community})
}

// AskForListing adds the errand to bring a tournament's entry in its community's list of events up to date.
func (tx *Tx) AskForListing(ctx context.Context, t *tournament.Tournament) error {
	return tx.addErrand(ctx, Errand{ID: listingErrand + t.ID, Community: t.Place.Community})
}

// Heralds reports that it is a tournament's reminder or listing.
func (e Errand) Heralds() bool {
	return e.IsReminder() || strings.HasPrefix(string(e.ID), listingErrand)
}

// IsReminder reports that it is to call a tournament's entrants.
func (e Errand) IsReminder() bool { return strings.HasPrefix(string(e.ID), reminderErrand) }

// Heralded returns the tournament of a reminder or a listing.
func (e Errand) Heralded() game.ID {
	_, id, _ := strings.Cut(string(e.ID), "-")
	return game.ID(id)
}
