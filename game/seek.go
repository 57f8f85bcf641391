package game

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
)

// Seek marks an open match whose host wants anyone near their rating. The tags are a storage format.
type Seek struct {
	// Pool is the same for those who want the same kind of match.
	Pool   string  `json:"pool"`
	Rating float64 `json:"rating"`
	// Roams says that its community lets it meet those of others.
	Roams bool `json:"roams,omitempty"`
}

const (
	seekLife  = 15 * time.Minute
	seekEvery = 5 * time.Second
	// Two seeks meet if their ratings are within a window, which widens while the older one waits.
	seekWindow, seekWidensASecond = 150, 10
	seeksCompared                 = 100
	// anchorAfter is how long a program waits for another, before it gets the level nearest to it.
	anchorAfter = 20 * time.Second
)

// Seek seats the proposal's host with the nearest seeker who fits, or else leaves a match open for the next one.
// It returns the open match that they already have for the same.
func (s *Service) Seek(ctx context.Context, p Proposal) (*Match, error) {
	e, err := s.propose(p)
	if err != nil {
		return nil, err
	}
	host := e.Players[e.Host]
	if e.Seek, err = s.seekFor(ctx, e.Match); err != nil {
		return nil, err
	}
	waiting, _, err := s.List(ctx, Query{Shelf: Seeking, Pool: e.Seek.Pool, Limit: seeksCompared})
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(waiting, func(m *Match) bool { return m.Players.Of(host.Actor()) != 0 }); i >= 0 {
		return s.Relocate(ctx, waiting[i].ID, host.Actor(), host.Place)
	}
	for _, other := range s.fitting(ctx, e.Match, waiting) {
		m, err := s.Join(ctx, other.ID, host)
		if refusal, refused := errors.AsType[*Refusal](err); !refused || refusal.Class != Conflict { // or someone was quicker
			return m, err
		}
	}
	e.Code, e.Deadline = "", e.now.Add(seekLife)
	e.also = func(tx Tx) error { return s.admit(ctx, tx, e, host) }
	return e.Match, s.commit(ctx, e)
}

func (s *Service) seekFor(ctx context.Context, m *Match) (*Seek, error) {
	host, ladder, company := m.Players[m.Host], Ladder{Kind: m.Kind}, "rated"
	if host.isMember() {
		ladder, company = ProgramLadder(m.Kind), "programs"
	} else if m.Casual || !host.isPerson() {
		m.Casual, company = true, "casual"
	}
	standing, err := s.Store.Standing(ctx, ladder, host.User)
	if err != nil {
		return nil, err
	}
	club, err := s.Store.Club(ctx, m.Community)
	return &Seek{fmt.Sprint(m.Kind, " ", m.TurnTime, " ", m.Clock, " ", company), standing.Rating.Value, !club.SeeksStayHome}, err
}

// fitting returns the older seeks that one can meet now, nearest first.
func (s *Service) fitting(ctx context.Context, m *Match, waiting []*Match) (fit []*Match) {
	host := m.Players[m.Host]
	gap := func(other *Match) float64 { return math.Abs(other.Seek.Rating - m.Seek.Rating) }
	for _, other := range waiting {
		if other.Seek == nil || other.Seek.Pool != m.Seek.Pool || other.Status != Open {
			continue
		}
		theirs := other.Players[other.Host]
		older := cmp.Or(cmp.Compare(other.Created.UnixMilli(), m.Created.UnixMilli()), cmp.Compare(other.ID, m.ID)) < 0
		reachable := other.Community == m.Community || other.Seek.Roams && m.Seek.Roams
		near := gap(other) <= seekWindow+seekWidensASecond*s.Now().Sub(other.Created).Seconds()
		oneOwner := theirs.is(host.Actor()) || host.Owner != "" && host.Owner == theirs.Owner
		if older && reachable && near && !oneOwner && refuseBarred(ctx, s.Store, host.User, other.Community) == nil {
			fit = append(fit, other)
		}
	}
	slices.SortStableFunc(fit, func(a, b *Match) int { return cmp.Compare(gap(a), gap(b)) })
	return fit
}

// seekAgain moves a waiting host into an older seek that has come to fit. Their own then points there, as to a rematch.
func (s *Service) seekAgain(ctx context.Context, e *edit) error {
	waiting, _, err := s.List(ctx, Query{Shelf: Seeking, Pool: e.Seek.Pool, Limit: seeksCompared})
	if err != nil {
		return err
	}
	host, fit := e.Players[e.Host], s.fitting(ctx, e.Match, waiting)
	anchored, hasAnchors := e.Rules.(Anchored)
	switch {
	case fit != nil:
		e.Outcome, e.Rematch = &Outcome{Reason: Paired}, fit[0].ID
		e.also = func(tx Tx) error { return s.seatSeeker(ctx, tx, e, fit[0].ID, host) }
	case host.isMember() && hasAnchors && e.wall.Sub(e.Created) >= anchorAfter:
		gap := func(l Level) float64 { return math.Abs(anchored.Anchor(l) - e.Seek.Rating) }
		nearest := slices.MinFunc(e.Rules.Spec().Levels, func(a, b Level) int { return cmp.Compare(gap(a), gap(b)) })
		e.Players[e.Host.Other()] = Player{Role: AI, Level: nearest}
		e.startIfFull()
	default:
		e.quiet = true
	}
	return nil
}

func (s *Service) seatSeeker(ctx context.Context, tx Tx, from *edit, id ID, p Player) error {
	m, err := s.read(ctx, tx, id)
	if err != nil || m.Status != Open {
		return orElse(err, ErrOutdated)
	}
	e, seat := s.edit(m), m.Host.Other()
	e.Players[seat] = p
	if err := e.nameVisitor(ctx, tx, seat); err != nil {
		return err
	}
	e.startIfFull()
	e.call(e.Players.With(Person), KickOff)
	e.settle()
	from.after = append(e.Programs(), id)
	return tx.SaveMatch(ctx, m, e.Match)
}
