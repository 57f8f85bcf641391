package game

import (
	"context"
	"errors"
	"time"
)

// extras is what the service needs beyond Store and Tx, which cannot gain methods.
// A store without them has no bars, no timed tournaments, and counts every win in full.
type extras interface {
	// Barred reports that a community's admins keep a person from playing there.
	Barred(ctx context.Context, community Community, user UserID) (bool, error)
	// Spectators returns the rooms that follow a match.
	Spectators(ctx context.Context, id ID) ([]Room, error)
	// Lead returns what SaveLead has stored, or 0. SaveLead comes after AddRivalry.
	Lead(ctx context.Context, user UserID, kind Kind, opponent UserID) (lead int, at time.Time, err error)
	SaveLead(ctx context.Context, user UserID, kind Kind, opponent UserID, lead int, at time.Time) error
	// TournamentsOf returns the unfinished tournaments that name a person.
	TournamentsOf(ctx context.Context, user UserID) ([]ID, error)
}

// storeExtras is the same for what is done outside a transaction.
type storeExtras interface {
	// ClaimDueTournaments is ClaimDue for tournaments, on the wall clock.
	ClaimDueTournaments(ctx context.Context, now, lease time.Time, limit int) ([]ID, error)
	// Scrub has the bytes of deleted rows wiped soon.
	Scrub()
}

func extrasOf(r Reader) extras {
	if offered, ok := r.(extras); ok {
		return offered
	}
	return noExtras{}
}

func (s *Service) storeExtras() storeExtras {
	if offered, ok := s.Store.(storeExtras); ok {
		return offered
	}
	return noExtras{}
}

type noExtras struct{}

func (noExtras) Barred(context.Context, Community, UserID) (bool, error) { return false, nil }
func (noExtras) Spectators(context.Context, ID) ([]Room, error)          { return nil, errors.ErrUnsupported }
func (noExtras) TournamentsOf(context.Context, UserID) ([]ID, error)     { return nil, nil }
func (noExtras) Scrub()                                                  {}

func (noExtras) Lead(context.Context, UserID, Kind, UserID) (int, time.Time, error) {
	return 0, time.Time{}, nil
}

func (noExtras) SaveLead(context.Context, UserID, Kind, UserID, int, time.Time) error { return nil }

func (noExtras) ClaimDueTournaments(context.Context, time.Time, time.Time, int) ([]ID, error) {
	return nil, nil
}

type tournamentLister interface {
	Tournaments(ctx context.Context, community Community) ([]ID, error)
}

// tournamentsIn reads through the transaction where it can, to see what that has written.
func (s *Service) tournamentsIn(ctx context.Context, tx Tx, community Community) ([]ID, error) {
	if inside, ok := tx.(tournamentLister); ok {
		return inside.Tournaments(ctx, community)
	}
	return s.Store.Tournaments(ctx, community)
}

type profileReader interface {
	Profile(ctx context.Context, user UserID) (Profile, error)
}

// profileIn is the same for a person's settings.
func (s *Service) profileIn(ctx context.Context, from Reader, user UserID) (Profile, error) {
	if inside, ok := from.(profileReader); ok {
		return inside.Profile(ctx, user)
	}
	return s.Store.Profile(ctx, user)
}
