package clubs

import (
	"cmp"
	"context"
	"slices"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/store"
)

// Overview is what a moderator can act on.
type Overview struct {
	// Cups and Matches are unfinished. Private matches are left out.
	Cups    []*tournament.Tournament
	Matches []*access.View
	// SetAside holds the matches and tournaments that cannot be read, private or not.
	SetAside []game.ID
	// Rated holds the latest results that have changed ratings.
	Rated  []*access.View
	Barred []game.UserID
	// Reported holds the matches with open reports, first the one that has waited longest.
	Reported []*access.View
}

// Limits says how many of each an Overview looks at.
type Limits struct{ Unfinished, Results, Bars, Reports int }

// Overview lists what is going on in the asker's community.
func (t Clubs) Overview(ctx context.Context, who access.Asker, limits Limits) (all Overview, err error) {
	if err := checkModerator(ctx, &t.core.Store.Reader, who); err != nil {
		return all, err
	}
	community := who.Place.Community
	if all.Cups, all.SetAside, err = t.core.CupsIn(ctx, community); err != nil {
		return all, err
	}
	if all.Barred, err = t.core.Store.Bars(ctx, community, limits.Bars); err != nil {
		return all, err
	}
	live, liveErr := t.core.Page(ctx, store.Query{Listing: store.Managed, Community: community, Limit: limits.Unfinished})
	all.SetAside = append(all.SetAside, live.SetAside...)
	for _, m := range live.Matches {
		if m.Visibility != game.Private {
			all.Matches = append(all.Matches, t.core.View(who, m))
		}
	}
	results, _, err := t.core.List(ctx, who, store.Query{Listing: store.Results, Community: community, Limit: limits.Results})
	all.Rated = slices.DeleteFunc(results, func(m *access.View) bool { return !m.IsRated() })
	if err = cmp.Or(liveErr, err); err != nil {
		return all, err
	}
	if all.Reported, err = t.reported(ctx, who, limits.Reports); err != nil {
		return all, err
	}
	return all, t.core.NameFor(ctx, community, slices.Concat(all.Rated, all.Reported)...)
}

// Target is what a moderator is about to act on. With neither set it is damaged.
type Target struct {
	Cup *tournament.Tournament
	// Match has no players if it is private.
	Match *access.View
}

// ToCancel returns what Cancel would call off, so that a question can name it.
func (t Clubs) ToCancel(ctx context.Context, who access.Asker, id game.ID) (Target, error) {
	target, err := t.target(ctx, who, id)
	if target.Cup != nil && target.Cup.Status.Over() || target.Match != nil && target.Match.Status.Over() {
		return Target{}, game.ErrOver
	}
	return target, err
}

// ToVoid is the same for Void.
func (t Clubs) ToVoid(ctx context.Context, who access.Asker, id game.ID) (Target, error) {
	target, err := t.target(ctx, who, id)
	if err == nil && (target.Match == nil || target.Match.Rated == nil) {
		return Target{}, game.ErrNotRated
	}
	return target, err
}

func (t Clubs) target(ctx context.Context, who access.Asker, id game.ID) (Target, error) {
	if err := checkModerator(ctx, &t.core.Store.Reader, who); err != nil {
		return Target{}, err
	}
	return t.examine(ctx, who.Place.Community, id)
}

// examine returns a community's match or tournament as its moderators may have it.
func (t Clubs) examine(ctx context.Context, community game.Community, id game.ID) (Target, error) {
	found, err := t.core.Examine(ctx, &t.core.Store.Reader, id)
	if err != nil || found.Community != community {
		return Target{}, cmp.Or[error](err, game.ErrNotFound)
	}
	target := Target{found.Cup, t.core.View(access.Asker{}, found.Match)}
	if found.Match == nil {
		return target, nil
	}
	if found.Match.Visibility == game.Private {
		target.Match.Players = nil
	}
	return target, t.core.NameFor(ctx, community, target.Match)
}
