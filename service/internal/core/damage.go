package core

import (
	"context"
	"errors"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/store"
)

// IsDamage reports that an error is about a stored match or tournament that cannot be read.
func IsDamage(err error) bool {
	_, damaged := errors.AsType[*store.Unreadable](err)
	return damaged
}

// Explain turns damage into a refusal that is safe to show.
func Explain(err error) error {
	if IsDamage(err) {
		return game.ErrDamaged
	}
	return err
}

// explainDamage is Explain for someone who may not know that the match exists.
func explainDamage(who access.Asker, err error) error {
	if damage, ok := errors.AsType[*store.Unreadable](err); ok && !who.MaySee(damage.Remains) {
		return game.ErrNotFound
	}
	return Explain(err)
}

// report logs damage the first time that it is met.
func (c *Core) report(err error) error {
	if damage, ok := errors.AsType[*store.Unreadable](err); ok {
		if known, _ := c.damaged.ContainsOrAdd(damage.Remains.ID, struct{}{}); !known {
			c.Log.Error("a stored match or tournament is damaged, and has been set aside; restore a backup, or remove it "+
				"with /admin cancel or kickabout discard", "id", damage.Remains.ID, "cause", damage.Cause)
		}
	}
	return err
}

// SetAside is how many damaged matches and tournaments this process has met, and not discarded.
func (c *Core) SetAside() int { return c.damaged.Len() }

// Subject is a stored match or tournament, or the fact that it is damaged.
type Subject struct {
	Match     *game.Match
	Cup       *tournament.Tournament
	Damaged   bool
	Community game.Community
}

// Examine reads a match or a tournament afresh, for someone who may act on damage.
func (c *Core) Examine(ctx context.Context, from *store.Reader, id game.ID) (s Subject, err error) {
	if id.IsTournament() {
		s.Cup, err = from.Tournament(ctx, id)
	} else {
		s.Match, err = c.read(ctx, from, id)
	}
	switch damage, damaged := errors.AsType[*store.Unreadable](err); {
	case damaged:
		return Subject{Damaged: true, Community: damage.Remains.Community}, nil
	case err != nil:
		return Subject{}, err
	case s.Cup != nil:
		s.Community = s.Cup.Place.Community
	default:
		s.Community = s.Match.Community
	}
	return s, nil
}

// DiscardIfDamaged discards what an error says is damaged, and returns any other error.
func (tx *Tx) DiscardIfDamaged(ctx context.Context, err error) error {
	if damage, ok := errors.AsType[*store.Unreadable](err); ok {
		return tx.Discard(ctx, damage.Remains.ID, damage.Remains.Community)
	}
	return err
}

// Discard removes a damaged match or tournament for good. A tournament plays a removed match again.
func (tx *Tx) Discard(ctx context.Context, id game.ID, community game.Community) error {
	cups, err := tx.Tournaments(ctx, community)
	if err != nil {
		return err
	}
	err = tx.ReviseCups(ctx, cups, func(t *tournament.Tournament) error {
		for n, tie := range t.Ties {
			if tie.Playing() && tie.Match == id {
				t.SetMatch(n, "")
				return nil
			}
		}
		return game.ErrUnchanged
	})
	if err != nil {
		return err
	}
	tx.core.damaged.Remove(id)
	return tx.Tx.Discard(ctx, id)
}
