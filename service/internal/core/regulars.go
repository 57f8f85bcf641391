package core

import (
	"context"
	"errors"
	"time"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/store"
)

// regularsKept outlasts a streak of daily puzzles that is still alive.
const regularsKept = 7 * 24 * time.Hour

// ChangeRegular revises what the asker's community knows of them. Revise may run more than once, and may return game.ErrUnchanged.
func (c *Core) ChangeRegular(ctx context.Context, who access.Asker, revise func(*Tx, *store.Regular) error) (r store.Regular, err error) {
	community := who.Place.Community
	if community == "" || who.Account() == "" {
		return r, game.ErrNotFound
	}
	err = c.Update(ctx, store.UserLock(who.User), func(tx *Tx) (err error) {
		if r, err = tx.Regular(ctx, community, who.User); err != nil {
			return err
		}
		if err := revise(tx, &r); err != nil {
			return ignoreUnchanged(err)
		}
		r.Display, r.Username = who.Display(), who.Username
		return tx.SaveRegular(ctx, community, r, c.Now().Add(regularsKept))
	})
	return r, err
}

// PuzzleDay returns the day whose puzzle a community has now, with its settings.
func (c *Core) PuzzleDay(ctx context.Context, community game.Community) (game.Day, game.Club, error) {
	club, clubErr := c.Store.Club(ctx, community)
	latest, err := c.Store.Post(ctx, community, store.Daily)
	return club.PuzzleDay(c.Now(), game.Day(latest.Edition)), club, errors.Join(clubErr, err)
}
