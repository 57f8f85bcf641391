package lobby

import (
	"context"
	"slices"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/store"
)

// Span is a part of a list.
type Span struct{ Offset, Limit int }

// Page is some matches, and how many the whole list has.
type Page struct {
	Matches []*access.View
	Total   int
}

func (t Lobby) page(ctx context.Context, who access.Asker, q store.Query, span Span) (Page, error) {
	q.Offset, q.Limit = span.Offset, span.Limit
	matches, total, err := t.core.List(ctx, who, q)
	if err == nil && who.Place.Community != "" {
		err = t.core.NameFor(ctx, who.Place.Community, matches...)
	}
	return Page{matches, total}, err
}

// Public lists public matches, newest first, by game and status if those are set.
func (t Lobby) Public(ctx context.Context, who access.Asker, kind game.Kind, status game.Status, span Span) (Page, error) {
	if kind != "" {
		rules, err := t.core.Library.Find(kind)
		if err != nil {
			return Page{}, err
		}
		kind = rules.Spec().Kind
	}
	return t.page(ctx, who, store.Query{Listing: store.Published, Kind: kind, Status: status}, span)
}

// Nearby lists the asker's community's matches and everyone's public challenges, open ones first.
// Outside a community it lists all public matches that are not over.
func (t Lobby) Nearby(ctx context.Context, who access.Asker, span Span) (Page, error) {
	return t.page(ctx, who, store.Query{Listing: store.Nearby, Community: who.Place.Community}, span)
}

// Watchable lists running matches: up to twice limit of the asker's community, then up to limit public ones from elsewhere.
func (t Lobby) Watchable(ctx context.Context, who access.Asker, limit int) ([]*access.View, error) {
	public, err := t.Public(ctx, who, "", game.Running, Span{Limit: limit})
	home := who.Place.Community
	if err != nil || home == "" {
		return public.Matches, err
	}
	local, err := t.page(ctx, who, store.Query{Listing: store.Lobby, Community: home, Status: game.Running}, Span{Limit: 2 * limit})
	return append(local.Matches, slices.DeleteFunc(public.Matches, func(v *access.View) bool { return v.Community == home })...), err
}
