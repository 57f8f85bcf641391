package coach

import (
	"context"

	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/service/access"
	"kickabout/service/internal/core"
)

type position struct {
	match   game.ID
	version int
}

// Hint is for a match against the AI, which then counts as assisted. Accepted is called before any wait.
func (t Coach) Hint(
	ctx context.Context, who access.Asker, id game.ID, version int, accepted func(),
) (v *access.View, hint game.Advice, err error) {
	v, err = t.core.Act(ctx, who, id, func(e *core.Edit) error { return e.Assist(who.Actor, version) })
	if err != nil {
		return nil, hint, err
	}
	hint, err = t.hints.get(ctx, who, position{v.ID, v.Version}, accepted, func() (game.Advice, error) {
		return tutor.Advise(v.Rules.(game.Analyst), v.Match), nil
	})
	if err == nil {
		v, err = t.keepHint(ctx, who, v, hint)
	}
	return v, hint, err
}

// keepHint stores a hint with its match, so that every board shows it for as long as it is followed.
func (t Coach) keepHint(ctx context.Context, who access.Asker, asked *access.View, hint game.Advice) (*access.View, error) {
	return t.core.Act(ctx, who, asked.ID, func(e *core.Edit) error { return e.KeepHint(asked.Version, hint.Moves) })
}
