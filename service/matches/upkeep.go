package matches

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Upkeep is for the host's commands, which need no right.
type Upkeep struct{ core *core.Core }

// ErrReadable refuses to discard what is not damaged.
var ErrReadable = errors.New("it is not damaged, so it stays")

// Verify replays a match and compares the result, or reads a tournament. For that it returns no view.
func (t Upkeep) Verify(ctx context.Context, id game.ID) (*access.View, error) {
	if id.IsTournament() {
		_, err := t.core.Tournament(ctx, id)
		return nil, err
	}
	m, err := t.core.Match(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := m.Verify(); err != nil {
		return nil, fmt.Errorf("match %s does not agree: %w", id, err)
	}
	return t.core.View(access.Asker{}, m), nil
}

// Discard removes a damaged match or tournament for good.
func (t Upkeep) Discard(ctx context.Context, id game.ID) error {
	return t.core.Update(ctx, store.Everything, func(tx *core.Tx) error {
		found, err := t.core.Examine(ctx, &tx.Reader, id)
		if !found.Damaged {
			return cmp.Or(err, ErrReadable)
		}
		return tx.Discard(ctx, id, found.Community)
	})
}

// SetAside is how many damaged matches and tournaments this process has met, and not discarded.
func (t Upkeep) SetAside() int { return t.core.SetAside() }
