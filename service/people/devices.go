package people

import (
	"cmp"
	"context"
	"slices"
	"time"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Device is one of a person's sign-ins.
type Device struct {
	ID, Label string
	Seen      time.Time
	// Activity tells Discord's own frame from a browser. Current is the one that asks.
	Activity, Current bool

	hash string
}

// errLastDevice keeps a guest from locking themselves out of data that they could then not erase.
var errLastDevice = &game.Refusal{Code: "last-device", Class: game.Conflict}

// Devices lists the asker's sign-ins, browsers first.
func (t SignIns) Devices(ctx context.Context, who access.Asker) ([]Device, error) {
	if core.Self(who) == "" {
		return nil, access.ErrBadPass
	}
	return t.devices(ctx, &t.core.Store.Reader, who)
}

func (t SignIns) devices(ctx context.Context, from *store.Reader, who access.Asker) (all []Device, _ error) {
	browsers, browsersErr := from.SignInsOf(ctx, who.Holder())
	activities, activitiesErr := from.ActivitySignInsOf(ctx, who.Holder(), t.core.Now().Add(-signInLasts))
	if err := cmp.Or(browsersErr, activitiesErr); err != nil {
		return nil, err
	}
	for i, s := range slices.Concat(browsers, activities) {
		if ended, err := from.HasEnded(ctx, s.Hash); err != nil {
			return nil, err
		} else if !ended {
			all = append(all, Device{
				ID: access.HashSecret(s.Hash), Label: readResident(s).Device, Seen: s.Seen,
				Activity: i >= len(browsers), Current: s.Hash == who.Pass.SignIn, hash: s.Hash,
			})
		}
	}
	return all, nil
}

// End ends one of the asker's sign-ins, with the links that it was given and any unused code. One that has ended already is no error.
func (t SignIns) End(ctx context.Context, who access.Asker, id string) error {
	return t.end(ctx, who, func(d Device) bool { return d.ID == id })
}

// EndAll ends all of a user's sign-ins.
func (t SignIns) EndAll(ctx context.Context, who access.Asker) error {
	return t.end(ctx, who, func(Device) bool { return true })
}

func (t SignIns) end(ctx context.Context, who access.Asker, chosen func(Device) bool) error {
	if core.Self(who) == "" {
		return access.ErrBadPass
	}
	return t.core.Update(ctx, holderLock(who.Holder()), func(tx *core.Tx) error {
		all, err := t.devices(ctx, &tx.Reader, who)
		if err != nil {
			return err
		}
		ending := slices.DeleteFunc(slices.Clone(all), func(d Device) bool { return !chosen(d) })
		if who.Guest && len(ending) > 0 && len(ending) == len(all) {
			return errLastDevice
		}
		if err := tx.RemoveCode(ctx, who.Holder()); err != nil {
			return err
		}
		return endDevices(ctx, tx, who, ending)
	})
}

func endDevices(ctx context.Context, tx *core.Tx, who access.Asker, devices []Device) error {
	open, _, err := tx.Find(ctx, core.OwnLive(core.Self(who)))
	for i := 0; i < len(devices) && err == nil; i++ {
		err = tx.EndSignIn(ctx, devices[i].hash, open)
	}
	return err
}
