package core

import (
	"context"
	"errors"
	"slices"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/store"
)

// Page is a part of a listing.
type Page struct {
	Matches []*game.Match
	// SetAside holds those that cannot be read.
	SetAside []game.ID
	// Total is how many the whole listing has.
	Total int
}

// Page returns the matches that fit a query.
func (c *Core) Page(ctx context.Context, q store.Query) (Page, error) {
	ids, total, err := c.Store.Find(ctx, q)
	page := Page{Total: total}
	for _, id := range ids {
		switch m, err := c.Match(ctx, id); {
		case err == nil:
			page.Matches = append(page.Matches, m)
		case IsDamage(err):
			page.SetAside = append(page.SetAside, id)
		case !errors.Is(err, game.ErrNotFound): // that one has just been discarded
			return page, err
		}
	}
	return page, err
}

// List returns the asker's views of a page, and how many matches the whole listing has. The query decides what they may see.
func (c *Core) List(ctx context.Context, who access.Asker, q store.Query) ([]*access.View, int, error) {
	page, err := c.Page(ctx, q)
	views := make([]*access.View, len(page.Matches))
	for i, m := range page.Matches {
		views[i] = c.View(who, m)
	}
	return views, page.Total, err
}

// OwnLive is the query for a person's unfinished matches and invitations. Its limit is more than any list shows.
func OwnLive(user game.UserID) store.Query {
	return store.Query{Listing: store.OwnLive, User: user, Limit: 200}
}

// History returns the asker's finished matches, latest first.
func (c *Core) History(ctx context.Context, who access.Asker, limit int) ([]*access.View, error) {
	views, _, err := c.List(ctx, who, store.Query{Listing: store.OwnHistory, User: Self(who), Limit: limit})
	return views, err
}

// CupsIn returns a community's unfinished tournaments, and apart from them those that cannot be read.
func (c *Core) CupsIn(ctx context.Context, community game.Community) (cups []*tournament.Tournament, setAside []game.ID, err error) {
	ids, err := c.Store.Tournaments(ctx, community)
	for _, id := range ids {
		switch cup, err := c.Tournament(ctx, id); {
		case err == nil:
			cups = append(cups, cup)
		case IsDamage(err):
			setAside = append(setAside, id)
		default:
			return nil, nil, err
		}
	}
	return cups, setAside, err
}

// FittingSeeks returns the waiting seeks that one can meet now, nearest first. A seek whose page has gone meets none.
func (c *Core) FittingSeeks(ctx context.Context, e *game.Edit, waiting []*game.Match) (fit []*game.Match, _ error) {
	alone, err := c.Store.SeeksLeftAlone(ctx, e.Seek.Pool, c.Now())
	if err != nil || slices.Contains(alone, e.ID) {
		return nil, err
	}
	for _, other := range e.FittingSeeks(waiting) {
		if slices.Contains(alone, other.ID) {
			continue
		}
		if allowed, err := mayMeet(ctx, &c.Store.Reader, e.Match, other); err != nil {
			return nil, err
		} else if allowed {
			fit = append(fit, other)
		}
	}
	return fit, nil
}

// Seeks returns the oldest seeks of a pool.
func (c *Core) Seeks(ctx context.Context, pool string) ([]*game.Match, error) {
	page, err := c.Page(ctx, store.Query{Listing: store.Seeking, Pool: pool, Limit: 100})
	return page.Matches, err
}

// EachFinished visits all of the asker's finished matches, the latest first. It leaves out any that are damaged.
func (c *Core) EachFinished(ctx context.Context, who access.Asker, visit func(*access.View) error) error {
	seen := map[game.ID]bool{} // a match that ends meanwhile shifts the pages
	for q := (store.Query{Listing: store.OwnHistory, User: Self(who), Limit: 100}); ; q.Offset += q.Limit {
		page, err := c.Page(ctx, q)
		if err != nil || len(page.Matches)+len(page.SetAside) == 0 {
			return err
		}
		for _, m := range page.Matches {
			if seen[m.ID] {
				continue
			}
			seen[m.ID] = true
			if err := visit(c.View(who, m)); err != nil {
				return err
			}
		}
	}
}

// NameFor holds the players of some views to a community's present rule on names.
func (c *Core) NameFor(ctx context.Context, community game.Community, views ...*access.View) error {
	club, err := c.Store.Club(ctx, community)
	for _, v := range views {
		v.Players = v.Players.NamedFor(community, club)
	}
	return err
}
