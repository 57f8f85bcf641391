package clubs

import (
	"context"
	"time"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// sharingGap is how long a button that has posted something posts nothing more.
const sharingGap = 30 * time.Second

var errJustShared = &game.Refusal{Code: "just-shared", Class: game.Limited}

// Share checks that the asker may post something to their room now. Of a double tap only the first may, in any process.
func (t Regulars) Share(ctx context.Context, who access.Asker) error {
	if err := core.RefuseBarred(ctx, &t.core.Store.Reader, who.User, who.Place.Community); err != nil {
		return err
	}
	var left time.Duration
	_, err := t.core.Store.Update(ctx, nil, func(tx *store.Tx) (err error) {
		if left, err = tx.ClaimWait(ctx, "share "+string(game.IDFor(who.Button)), t.core.Now(), sharingGap); err != nil {
			return err
		}
		return tx.Postpone(ctx, nil, time.Now()) // this forgets the waits that are over
	})
	if err == nil && left > 0 {
		return errJustShared
	}
	return err
}

// ToShare returns a match that is over, as the asker's community names its players. Only a player gets a private one.
func (t Regulars) ToShare(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	m, err := t.core.Ended(ctx, who, id)
	if err != nil {
		return nil, err
	}
	if m.Visibility == game.Private && m.Own == 0 {
		return nil, game.ErrNotPlaying
	}
	return m, t.core.NameFor(ctx, who.Place.Community, m)
}
