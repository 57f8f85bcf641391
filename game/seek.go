package game

import (
	"cmp"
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
}

const (
	seekLife  = 15 * time.Minute
	seekEvery = 5 * time.Second
	// Two seeks meet if their ratings are within a window, which widens while the older one waits.
	seekWindow, seekWidensASecond = 150, 10
	// anchorAfter is how long a program waits for another, before it gets the level nearest to it.
	anchorAfter = 20 * time.Second
)

// BeginSeek turns a new match into a seek, for a host with a rating.
func (e *Edit) BeginSeek(rating float64) {
	host, company := e.Players[e.Host], "rated"
	if host.isMember() {
		company = "programs"
	} else if e.Casual || !host.IsPerson() {
		e.Casual, company = true, "casual"
	}
	pool := fmt.Sprint(e.Kind, " ", e.TurnTime, " ", e.Clock, " ", company)
	e.Seek = &Seek{Pool: pool, Rating: rating}
	e.Code, e.Deadline = "", e.now.Add(seekLife)
}

// Seeking reports that the match is a seek that has not run out.
func (e *Edit) Seeking() bool { return e.Status == Open && e.Seek != nil && e.now < e.Deadline }

// FittingSeeks returns the older seeks whose terms and rating fit this one now, nearest rating first.
func (e *Edit) FittingSeeks(waiting []*Match) (fit []*Match) {
	host := e.Players[e.Host]
	gap := func(other *Match) float64 { return math.Abs(other.Seek.Rating - e.Seek.Rating) }
	for _, other := range waiting {
		if other.Seek == nil || other.Seek.Pool != e.Seek.Pool || other.Status != Open {
			continue
		}
		theirs := other.Players[other.Host]
		older := cmp.Or(cmp.Compare(other.Created.UnixMilli(), e.Created.UnixMilli()), cmp.Compare(other.ID, e.ID)) < 0
		near := gap(other) <= seekWindow+seekWidensASecond*e.wall.Sub(other.Created).Seconds()
		oneOwner := theirs.is(host.Actor()) || host.Owner != "" && host.Owner == theirs.Owner
		if older && near && !oneOwner {
			fit = append(fit, other)
		}
	}
	slices.SortStableFunc(fit, func(a, b *Match) int { return cmp.Compare(gap(a), gap(b)) })
	return fit
}

// PairInto ends a seek whose host moves to another. It points there, as to a rematch.
func (e *Edit) PairInto(other ID) { e.Outcome, e.Rematch = &Outcome{Reason: Paired}, other }

// SeekOn leaves a seek waiting. A program that has waited long enough gets the level nearest to its rating.
func (e *Edit) SeekOn() {
	anchored, hasAnchors := e.Rules.(Anchored)
	if !hasAnchors || !e.Players[e.Host].isMember() || e.wall.Sub(e.Created) < anchorAfter {
		e.quiet = true
		return
	}
	gap := func(l Level) float64 { return math.Abs(anchored.Anchor(l) - e.Seek.Rating) }
	nearest := slices.MinFunc(e.Rules.Spec().Levels, func(a, b Level) int { return cmp.Compare(gap(a), gap(b)) })
	e.Players[e.Host.Other()] = Player{Role: AI, Level: nearest}
	e.startIfFull()
}
