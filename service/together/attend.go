// Package together is for friends in one instance of the Activity: who is there, what they play, and who plays the winner.
// All of that is in the database, so any process can answer.
package together

import (
	"context"
	"errors"
	"slices"
	"time"

	"kickabout/game"
	"kickabout/kit/throttle"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/service/lobby"
	"kickabout/store"
)

// Together is the use cases.
type Together struct {
	core  *core.Core
	lobby lobby.Lobby
	// rollCalls bounds what one person can have Discord asked.
	rollCalls *throttle.Throttle
}

// New returns them.
func New(c *core.Core, l lobby.Lobby) Together {
	return Together{c, l, throttle.New(throttle.PerPerson(20, 3*time.Second))}
}

const (
	// Discord is asked again after confirmedFor. If it cannot say, its last answer holds until trustedFor.
	confirmedFor, trustedFor = 30 * time.Second, 5 * time.Minute
	maxInstance              = 200 // bytes of an ID
)

var (
	errNotInInstance = &game.Refusal{Code: "not-in-activity", Class: game.Forbidden}
	errSlowDown      = &game.Refusal{Code: "slow-down", Class: game.Limited}
)

// Roster is where Discord says that an instance runs, and who is in it. It is empty for one that has ended.
type Roster struct {
	Place game.Place
	Users []game.UserID
}

// Visit is a request from a page that claims to be in an instance.
type Visit struct {
	Instance string
	// Changed says that the page has heard of someone's coming or going.
	Changed bool
	// RollCall asks Discord.
	RollCall func(ctx context.Context, instance string) (Roster, error)
}

// attendees are those of one instance.
type attendees []store.Attendee

func (all attendees) find(user game.UserID) (store.Attendee, bool) {
	i := slices.IndexFunc(all, func(a store.Attendee) bool { return a.User == user })
	if i < 0 {
		return store.Attendee{}, false
	}
	return all[i], true
}

// party is an instance as one of its attendees has it.
type party struct {
	me store.Attendee
	// present holds those who are not barred from its community, the asker included.
	present attendees
	barred  bool
}

// attend returns the asker's party, if Discord has lately said that they are in the instance.
func (t Together) attend(ctx context.Context, who access.Asker, v Visit) (party, error) {
	if who.Account() == "" || v.Instance == "" || len(v.Instance) > maxInstance {
		return party{}, errNotInInstance
	}
	all, err := t.attendees(ctx, v.Instance)
	if err != nil {
		return party{}, err
	}
	me, known := all.find(who.User)
	if age := t.core.Now().Sub(me.Confirmed); v.Changed || !known || age > confirmedFor {
		if err := t.callRoll(ctx, who, v); err != nil && (!known || age > trustedFor) {
			return party{}, err
		}
		if all, err = t.attendees(ctx, v.Instance); err != nil {
			return party{}, err
		}
	}
	return t.partyOf(ctx, who.User, all)
}

func (t Together) attendees(ctx context.Context, instance string) (attendees, error) {
	return t.core.Store.Attendees(ctx, instance)
}

func (t Together) partyOf(ctx context.Context, user game.UserID, all attendees) (party, error) {
	me, known := all.find(user)
	if !known {
		return party{}, errNotInInstance
	}
	p := party{me: me}
	for _, a := range all {
		switch err := core.RefuseBarred(ctx, &t.core.Store.Reader, a.User, a.Place.Community); {
		case errors.Is(err, game.ErrBarred):
			p.barred = p.barred || a.User == user
		case err != nil:
			return party{}, err
		default:
			p.present = append(p.present, a)
		}
	}
	return p, nil
}

// callRoll makes the stored attendees agree with Discord. It adds only the asker, since it has no other's name.
func (t Together) callRoll(ctx context.Context, who access.Asker, v Visit) error {
	if _, wait := t.rollCalls.Reserve(who.Caller(), t.core.Now()); wait > 0 {
		return errSlowDown
	}
	asked := t.core.Now()
	roster, err := v.RollCall(ctx, v.Instance)
	if err != nil {
		return err
	}
	return t.core.Update(ctx, store.InstanceLock(v.Instance), func(tx *core.Tx) error {
		stored, err := tx.Attendees(ctx, v.Instance)
		if err != nil {
			return err
		}
		for _, a := range stored {
			if slices.Contains(roster.Users, a.User) || a.Confirmed.After(asked) { // a later answer has overtaken this one
				continue
			}
			if err := tx.Depart(ctx, v.Instance, a.User); err != nil {
				return err
			}
		}
		if _, known := attendees(stored).find(who.User); !known && slices.Contains(roster.Users, who.User) {
			if err := arrive(ctx, tx, who, v.Instance, roster.Place); err != nil {
				return err
			}
		}
		return tx.ConfirmAttendees(ctx, v.Instance, tx.Now.Wall)
	})
}

func arrive(ctx context.Context, tx *core.Tx, who access.Asker, instance string, place game.Place) error {
	if _, err := tx.Pass(ctx, who.Pass.Hash); errors.Is(err, game.ErrNotFound) { // they may have been erased meanwhile
		return access.ErrBadPass
	} else if err != nil {
		return err
	}
	return tx.Arrive(ctx, store.Attendee{
		User: who.User, Instance: instance, Place: place, Display: who.Display(), Username: who.Username, Confirmed: tx.Now.Wall,
	})
}

// Summon has an Activity that the asker has open in their room go to a match. Discord itself tells it nothing.
func (t Together) Summon(ctx context.Context, who access.Asker, id game.ID) error {
	return t.core.Update(ctx, store.UserLock(who.User), func(tx *core.Tx) error { return tx.SetOpens(ctx, who.User, who.Place.Room, id) })
}

// RemoveAbsent removes those whom Discord has not confirmed for a while. The last to leave an instance tells nobody.
func (t Together) RemoveAbsent(ctx context.Context) error {
	return t.core.Store.RemoveAttendees(ctx, t.core.Now().Add(-trustedFor))
}
