package game

import (
	"context"
	"errors"
)

// Page is a part of a listing.
type Page struct {
	Matches []*Match
	// SetAside holds those that cannot be read.
	SetAside []ID
	// Total is how many the whole listing has.
	Total int
}

// Page returns the matches that fit a query.
func (s *Service) Page(ctx context.Context, q Query) (Page, error) {
	ids, total, err := s.Store.Find(ctx, q)
	page := Page{Matches: make([]*Match, 0, len(ids)), Total: total}
	for _, id := range ids {
		switch m, err := s.Match(ctx, id); {
		case err == nil:
			page.Matches = append(page.Matches, m)
		case isUnreadable(err):
			page.SetAside = append(page.SetAside, id)
		case !errors.Is(err, ErrNotFound): // that one has just been discarded
			return page, err
		}
	}
	return page, err
}

// List returns a page of matches, less any that cannot be read, and how many there are in all.
func (s *Service) List(ctx context.Context, q Query) ([]*Match, int, error) {
	page, err := s.Page(ctx, q)
	return page.Matches, page.Total, err
}

// allOwn is more unfinished matches and invitations than one person's lists need to show.
const allOwn = 200

// OwnMatches returns a person's unfinished matches, invitations included.
func (s *Service) OwnMatches(ctx context.Context, user UserID) ([]*Match, error) {
	matches, _, err := s.List(ctx, Query{Shelf: OwnLive, User: user, Limit: allOwn})
	return matches, err
}
