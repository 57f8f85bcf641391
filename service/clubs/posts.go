package clubs

import (
	"context"
	"errors"
	"time"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Posts is for the errands that keep a community's panel and daily puzzle current. They are public, so it checks no right.
type Posts struct{ core *core.Core }

// NewFrontDoor returns the use cases.
func NewFrontDoor(c *core.Core) (Posts, Regulars) { return Posts{c}, Regulars{c} }

type (
	// Post is what a community has of a PostKind.
	Post = store.Post
	// PostKind is Panel or Daily.
	PostKind = store.PostKind
)

// The kinds and the states of a post; see package store.
const (
	Panel, Daily                  = store.Panel, store.Daily
	Unsent, Sending, Posted, Gone = store.Unsent, store.Sending, store.Posted, store.Gone
)

// Wake turns posts that are due into errands, up to a limit for each kind, and counts them. Each then rests, which merges its edits.
func (t Posts) Wake(ctx context.Context, limit int, rest time.Duration) (total int, err error) {
	now := t.core.Now()
	for _, kind := range store.PostKinds {
		woken, failure := t.core.Store.WakePosts(ctx, kind, now, now.Add(rest), limit)
		total, err = total+woken, errors.Join(err, failure)
	}
	return total, err
}

// Plan is what a community has of a post, and what it should have.
type Plan struct {
	Post
	Now time.Time
	// WantedRoom is "" if it should have none.
	WantedRoom    game.Room
	WantedEdition int
	Language      string
	// Day is that of the community's puzzle, which lasts until NextPuzzle.
	Day        game.Day
	NextPuzzle time.Time
}

// IsCurrent reports that the stored post is the one that is wanted.
func (p Plan) IsCurrent() bool { return p.Room == p.WantedRoom && p.Edition == p.WantedEdition }

// Plan returns a post's.
func (t Posts) Plan(ctx context.Context, community game.Community, kind PostKind) (p Plan, err error) {
	day, club, dayErr := t.core.PuzzleDay(ctx, community)
	p.Post, err = t.core.Store.Post(ctx, community, kind)
	p.Now, p.Day, p.NextPuzzle = t.core.Now(), day, club.PuzzleBegins(day+1)
	if kind == Daily {
		p.WantedRoom, p.WantedEdition, p.Language = club.Daily.Room, int(day), club.Daily.Language
	} else {
		p.WantedRoom, p.WantedEdition, p.Language = club.Panel.Room, club.Panel.Edition, club.Panel.Language
	}
	return p, errors.Join(dayErr, err)
}

func (t Posts) write(ctx context.Context, work func(*store.Tx) error) error {
	_, err := t.core.Store.Update(ctx, nil, work)
	return err
}

// Save is for the process that holds the post's errand. The post is looked at again at a time, unless that is zero.
func (t Posts) Save(ctx context.Context, p Post, due time.Time) error {
	return t.write(ctx, func(tx *store.Tx) error { return tx.SavePost(ctx, p, due) })
}

// Adopt notes the message of a post that is still Sending, which a click on it has revealed.
func (t Posts) Adopt(ctx context.Context, p Post, message string) error {
	return t.write(ctx, func(tx *store.Tx) error { return tx.AdoptPost(ctx, p, message) })
}

// Retry has a community's posts looked at now, also if they have been refused.
func (t Posts) Retry(ctx context.Context, community game.Community) error {
	return t.write(ctx, func(tx *store.Tx) error { return tx.PlanPosts(ctx, community, game.Club{}) })
}

// Solvers returns some of those who have solved a day's puzzle in a community, the longest streak first, and how many have in all.
func (t Posts) Solvers(ctx context.Context, community game.Community, day game.Day, limit int) ([]Member, int, error) {
	solvers, total, err := t.core.Store.Solvers(ctx, community, day, limit)
	if err != nil {
		return nil, 0, err
	}
	members, err := named(ctx, t.core, community, solvers)
	return members, total, err
}

// challengesSearched is how many of a community's challenges are looked through for those that anyone can join.
const challengesSearched = 100

// Challenges returns the latest of a community's challenges and seeks that any member can join.
func (t Posts) Challenges(ctx context.Context, community game.Community, limit int) (open []*access.View, _ error) {
	all, _, err := t.core.List(ctx, access.Asker{}, store.Query{Listing: store.Waiting, Community: community, Limit: challengesSearched})
	if err != nil {
		return nil, err
	}
	for _, m := range all {
		if len(open) < limit && m.Status == game.Open && m.Players.With(game.Vacant) != 0 {
			open = append(open, m)
		}
	}
	return open, t.core.NameFor(ctx, community, open...)
}

// NextEvent returns a community's running arena, which members can still join, or else the sign-up that starts first,
// or else a tournament that is running, or nil.
func (t Posts) NextEvent(ctx context.Context, community game.Community) (next *tournament.Tournament, _ error) {
	cups, _, err := t.core.CupsIn(ctx, community)
	for _, cup := range cups {
		if next == nil || comesBefore(cup, next) {
			next = cup
		}
	}
	return next, err
}

func comesBefore(a, b *tournament.Tournament) bool {
	joinable := func(t *tournament.Tournament) bool { return t.Format == tournament.Arena && t.Status == game.Running }
	switch {
	case joinable(a) != joinable(b):
		return joinable(a)
	case a.Status != b.Status:
		return a.Status == game.Open
	case a.StartsAt.IsZero() != b.StartsAt.IsZero(): // its host can start it at any time
		return a.StartsAt.IsZero()
	}
	return a.StartsAt.Before(b.StartsAt)
}
