package lobby

import (
	"context"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
)

// SetTempo lets the host make a challenge a live or a slow one.
func (t Lobby) SetTempo(ctx context.Context, who access.Asker, id game.ID, tempo game.Tempo) (*access.View, error) {
	return t.core.Act(ctx, who, id, func(e *core.Edit) error { return e.SetTempo(who.Actor, tempo) })
}
