package coach

import (
	"context"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
)

// keepHint stores a hint with its match, so that every board shows it for as long as it is followed.
func (t Coach) keepHint(ctx context.Context, who access.Asker, asked *access.View, hint game.Advice) (*access.View, error) {
	return t.core.Act(ctx, who, asked.ID, func(e *core.Edit) error { return e.KeepHint(asked.Version, hint.Moves) })
}
