package table

import (
	"context"

	"kickabout/game"
)

// Press is the use of one of a game's own controls, as it was offered at a version.
type Press struct {
	Version int
	Action  string
}

// Press runs a game's controls. One that only moves the cursor stores nothing.
func (t Matches) Press(ctx context.Context, who Asker, id game.ID, p Press) (*View, error) {
	m, err := t.find(ctx, who, id)
	if err != nil {
		return nil, err
	}
	var effect game.Effect
	seat, err := m.Check(who.Actor, p.Version)
	if err == nil && t.service.Slipped(m) {
		return t.view(who, m), nil
	}
	if err == nil {
		effect, err = m.Press(seat, p.Action)
	}
	// Moves and aims are worked out again under the match's lock, since a quick press before this one may have changed the aim.
	switch {
	case err != nil:
	case effect.Move != "":
		m, err = t.service.Play(ctx, m.ID, game.Attempt{Actor: who.Actor, Version: p.Version, Moves: t.movesOf(p)})
	case effect.Draft != "":
		m, err = t.service.Draft(ctx, m.ID, who.Actor, p.Version, t.draftOf(p))
	}
	v, err := t.answer(who)(m, err)
	if err == nil {
		v.Cursor = effect.Cursor
	}
	return v, err
}

func (t Matches) movesOf(p Press) func(*game.Match, game.Seat) ([]game.Move, error) {
	return func(m *game.Match, seat game.Seat) ([]game.Move, error) {
		effect, err := m.Press(seat, p.Action)
		return []game.Move{effect.Move}, err
	}
}

func (t Matches) draftOf(p Press) func(*game.Match, game.Seat) (game.Move, error) {
	return func(m *game.Match, seat game.Seat) (game.Move, error) {
		effect, err := m.Press(seat, p.Action)
		return effect.Draft, err
	}
}
