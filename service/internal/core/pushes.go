package core

import (
	"context"

	"kickabout/game"
)

// notePushes stores what an edit owes to subscribed browsers. The package pushes sends it later.
func (tx *Tx) notePushes(ctx context.Context, e *game.Edit) error {
	for _, p := range e.Pushes() {
		if err := tx.AddPushes(ctx, e.Match, p, tx.Now.Wall.Add(e.PushDelay(p.Seat))); err != nil {
			return err
		}
	}
	return nil
}
