package core

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/store"
)

const (
	// GuestsKept is how long a guest is stored after their last visit. Anyone can be many guests.
	GuestsKept = 90 * 24 * time.Hour
	// guestsOpen is how many unfinished matches a guest may have, so that their list shows every one.
	guestsOpen = 100
	// signInBytes is what a sign-in takes in the database, with a guest's settings.
	signInBytes = 1000
)

// Self returns whom the asker's settings, notes and lists are kept under: their account, or the guest that they are.
// A link to a seat has none.
func Self(who access.Asker) game.UserID {
	if who.Guest && who.Pass.Match == "" {
		return store.GuestUser(who.TokenHash)
	}
	return who.Account()
}

// ChargeSignIn counts a sign-in or its code, or refuses it to someone who has used up their allowance.
func (s Storage) ChargeSignIn(who access.Asker) error {
	err := s.Check(who)
	if err == nil {
		s.bytes.Charge(who.Caller(), s.now(), signInBytes)
	}
	return err
}

// guestPlayer returns a guest with their settings.
func (c *Core) guestPlayer(ctx context.Context, who access.Asker) (game.Player, error) {
	typed, nameErr := game.CleanName(who.Name)
	profile, err := c.Store.Profile(ctx, store.GuestUser(who.TokenHash))
	p := game.Player{Role: game.Guest, Name: cmp.Or(profile.Name, typed), TokenHash: who.TokenHash, Preferences: guestsPreferences(profile)}
	return p, cmp.Or(nameErr, err)
}

// guestsPreferences leaves out those on notices, since nothing can ping a guest.
func guestsPreferences(p game.Profile) game.Preferences {
	return game.Preferences{Shirt: p.Shirt, AutoRoll: p.AutoRoll, FastAI: p.FastAI}
}

func (tx *Tx) admitGuest(ctx context.Context, p game.Player) error {
	open, err := tx.UnfinishedOfGuest(ctx, p.TokenHash)
	if err == nil && len(open) >= guestsOpen {
		return game.ErrTooMany.With("Most", strconv.Itoa(guestsOpen))
	}
	return err
}

// ChangeGuestsProfile is ChangeProfile for a guest. Revisions guard their matches, so their own lock is enough.
func (tx *Tx) ChangeGuestsProfile(ctx context.Context, who access.Asker, revise func(*game.Profile)) (game.Profile, error) {
	before, err := tx.Profile(ctx, Self(who))
	if err != nil {
		return before, err
	}
	after := before
	revise(&after)
	if err := tx.SaveProfile(ctx, Self(who), after); err != nil {
		return before, err
	}
	err = tx.ChangeEach(ctx, OwnLive(Self(who)), func(e *game.Edit) error {
		own := e.Players.Of(who.Actor)
		for seat := range own.All {
			p := &e.Players[seat]
			latest := game.Player{Name: after.Name, Preferences: guestsPreferences(after)}
			if own != seat.Only() && p.Name != before.Name { // the other of two on one device
				latest.Name, latest.Preferences.Shirt = p.Name, p.Preferences.Shirt
			}
			p.Adopt(latest, before, after)
			if err := tx.NameVisitor(ctx, e, seat); err != nil {
				return err
			}
		}
		e.KeepVersion()
		return nil
	})
	if err == nil && before.NoHints != after.NoHints {
		err = tx.ChangeEach(ctx, OwnLive(Self(who)), func(e *game.Edit) error { return e.FollowProfile(who.Actor, before, after) })
	}
	return after, err
}
