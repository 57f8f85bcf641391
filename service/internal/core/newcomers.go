package core

import (
	"context"

	"kickabout/game"
)

// noteNewcomers marks, as a match starts, the people who have not finished one of its game before.
func (tx *Tx) noteNewcomers(ctx context.Context, e *game.Edit) error {
	if e.Status != game.Running || e.Before != nil && e.Before.Status == game.Running {
		return nil
	}
	e.Newcomers = 0
	for seat := range e.Players.With(game.Person).All {
		known, err := tx.HasFinished(ctx, e.Players[seat].User, e.Kind)
		if err != nil {
			return err
		}
		if !known {
			e.Newcomers |= seat.Only()
		}
	}
	return nil
}
