package clubs

import (
	"context"

	"kickabout/game"
	"kickabout/service/access"
)

// TryChange returns the settings as they are, and the refusal that Change would give. It changes nothing.
func (t Clubs) TryChange(ctx context.Context, who access.Asker, revise func(*game.Club)) (game.Club, error) {
	if !who.Admin {
		return game.Club{}, access.ErrAdminsOnly
	}
	stored, err := t.core.Store.Club(ctx, who.Place.Community)
	if err == nil {
		_, err = revised(stored, revise)
	}
	return stored, err
}
