package coach

import (
	"context"

	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/service/access"
)

// Analyse returns a position and its best turns, and stores nothing. The first depth takes a few milliseconds, so it waits in no queue.
func (t Coach) Analyse(ctx context.Context, who access.Asker, q tutor.Question) (m *game.Match, best []tutor.Variation, err error) {
	if m, err = q.Position(t.core.Library); err != nil {
		return nil, nil, err
	}
	explore := func() error {
		best = tutor.Explore(m.Rules.(game.Provable), m.State, q.Depth)
		return nil
	}
	if q.Depth == 1 {
		err = explore()
	} else {
		err = t.short.do(ctx, who, explore)
	}
	return m, best, err
}
