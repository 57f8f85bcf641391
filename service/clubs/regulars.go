package clubs

import (
	"cmp"
	"context"
	"time"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Regulars is for members who look for a game.
type Regulars struct{ core *core.Core }

const (
	// upFor is how long a member is listed as up for a game.
	upFor = time.Hour
	// A community has one ping in communityQuiet at most, for up to mostPinged members. Each member gets one in memberQuiet.
	communityQuiet, memberQuiet = 15 * time.Minute, 4 * time.Hour
	mostPinged                  = 20
)

var errNotUp = &game.Refusal{Code: "not-up", Class: game.Conflict}

// Readiness is how a member stands to games in their community.
type Readiness struct {
	// UpUntil is zero unless they are up for a game.
	UpUntil time.Time
	Pings   bool
}

func (t Regulars) readiness(r store.Regular) Readiness {
	if !r.UpUntil.After(t.core.Now()) {
		return Readiness{Pings: r.Pings}
	}
	return Readiness{r.UpUntil, r.Pings}
}

// SetUp lists the asker as up for a game, or takes them off the list. So does the start of a match of theirs against a person.
func (t Regulars) SetUp(ctx context.Context, who access.Asker, up bool) (Readiness, error) {
	return t.change(ctx, who, up, func(r *store.Regular) {
		if r.UpUntil = (time.Time{}); up {
			r.UpUntil = t.core.Now().Add(upFor)
		}
	})
}

// SetPings says whether the asker wants a ping when someone in their community looks for a game.
func (t Regulars) SetPings(ctx context.Context, who access.Asker, wanted bool) (Readiness, error) {
	return t.change(ctx, who, wanted, func(r *store.Regular) { r.Pings = wanted })
}

// change lets a barred member opt out, but not in.
func (t Regulars) change(ctx context.Context, who access.Asker, optsIn bool, revise func(*store.Regular)) (Readiness, error) {
	r, err := t.core.ChangeRegular(ctx, who, func(tx *core.Tx, r *store.Regular) error {
		before := t.readiness(*r)
		revise(r)
		switch {
		case optsIn:
			return core.RefuseBarred(ctx, &tx.Reader, who.User, who.Place.Community)
		case t.readiness(*r) == before:
			return game.ErrUnchanged
		}
		return nil
	})
	return t.readiness(r), err
}

// Member is a regular under the name that their community shows.
type Member struct {
	store.Regular
	Name string
}

func named(ctx context.Context, c *core.Core, community game.Community, regulars []store.Regular) ([]Member, error) {
	members := make([]Member, len(regulars))
	for i, r := range regulars {
		p, err := c.Player(ctx, personOf(r).At(game.Place{Community: community}))
		if err != nil {
			return nil, err
		}
		members[i] = Member{r, p.Name}
	}
	return members, nil
}

func personOf(r store.Regular) access.Person {
	return access.Person{User: r.User, Name: r.Display, Username: r.Username}
}

// UpForAGame returns some of the members of a community who are, the latest to say so first.
func (t Regulars) UpForAGame(ctx context.Context, community game.Community, limit int) ([]Member, error) {
	up, err := t.core.Store.UpForAGame(ctx, community, t.core.Now(), limit)
	if err != nil {
		return nil, err
	}
	return named(ctx, t.core, community, up)
}

// Opponent returns a member of the asker's community who is up for a game.
func (t Regulars) Opponent(ctx context.Context, who access.Asker, user game.UserID) (access.Person, error) {
	r, err := t.core.Store.Regular(ctx, who.Place.Community, user)
	if t.readiness(r).UpUntil.IsZero() {
		return access.Person{}, cmp.Or[error](err, errNotUp)
	}
	return personOf(r), nil
}

// Rally returns whom to ping because the asker looks for a game, and counts them as pinged. Mostly that is nobody.
func (t Regulars) Rally(ctx context.Context, who access.Asker) (pinged []game.UserID, err error) {
	if due, err := t.toPing(ctx, &t.core.Store.Reader, who); len(due) == 0 { // first, so that most challenges take no lock
		return nil, err
	}
	err = t.core.Update(ctx, store.ClubLock(who.Place.Community), func(tx *core.Tx) error {
		due, err := t.toPing(ctx, &tx.Reader, who)
		pinged = nil
		for i := 0; i < len(due) && err == nil; i++ {
			pinged, err = append(pinged, due[i].User), tx.NotePinged(ctx, who.Place.Community, due[i].User, t.core.Now())
		}
		return err
	})
	return pinged, err
}

func (t Regulars) toPing(ctx context.Context, from *store.Reader, who access.Asker) ([]store.Regular, error) {
	community, now := who.Place.Community, t.core.Now()
	if last, err := from.LastPing(ctx, community); err != nil || now.Sub(last) < communityQuiet {
		return nil, err
	}
	return from.ToPing(ctx, community, who.User, now.Add(-memberQuiet), mostPinged)
}

// RemoveIdle removes the members who want no pings and have not been back.
func (t Regulars) RemoveIdle(ctx context.Context) error {
	return t.core.Store.RemoveExpiredRegulars(ctx, t.core.Now())
}
