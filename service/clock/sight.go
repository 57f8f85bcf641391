package clock

import (
	"context"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
)

// Sight is what a check of a turn's boards has found.
type Sight uint8

// The sights.
const (
	InSight Sight = iota
	OutOfReach
)

// CheckBeforeTimeUp sets what looks at the boards before a turn is lost. While one is out of reach, the turn is held.
func (t *Clock) CheckBeforeTimeUp(look func(context.Context, *access.View) (Sight, error)) {
	t.beforeTimeUp = look
}

func (t *Clock) checkSight(ctx context.Context, m *game.Match) error {
	if t.beforeTimeUp == nil {
		return nil
	}
	sight, err := t.beforeTimeUp(ctx, t.core.View(access.Asker{}, m))
	if err == nil && sight == OutOfReach {
		_, err = t.core.Change(ctx, m.ID, func(e *core.Edit) error { return e.HoldTurn(m.TurnVersion) })
	}
	return err
}
