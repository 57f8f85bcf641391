package table

import (
	"cmp"
	"context"
	"slices"

	"kickabout/game"
)

// Matches finds and plays matches. A call that is refused still returns the view, if the asker may have one.
type Matches struct{ *core }

// Refusals of a match that was not named.
var (
	ErrNoMatch    = game.Refuse("no-match")
	ErrWhichMatch = game.Refuse("which-match")
	ErrNoHistory  = game.Refuse("no-history")
)

// Get returns a match.
func (t Matches) Get(ctx context.Context, who Asker, id game.ID) (*View, error) {
	return t.answer(who)(t.find(ctx, who, id))
}

// AfterOwnCommit is Get for someone who has heard of a commit in this process, and so can spare the database.
func (t Matches) AfterOwnCommit(ctx context.Context, who Asker, id game.ID) (*View, error) {
	if m, known := t.service.Peek(id); known {
		return t.answer(who)(m, nil)
	}
	return t.Get(ctx, who, id)
}

// Own returns the asker's unfinished matches, first those that wait for them.
func (t Matches) Own(ctx context.Context, who Asker) ([]*View, error) {
	all, err := t.service.OwnMatches(ctx, who.person())
	var waiting, others []*View
	for _, v := range t.views(who, all) {
		if v.Awaits() {
			waiting = append(waiting, v)
		} else {
			others = append(others, v)
		}
	}
	return append(waiting, others...), err
}

// Current returns one of the asker's unfinished matches: the one with that ID or,
// without one, the only one, the only one here, or the only one that waits for them.
func (t Matches) Current(ctx context.Context, who Asker, id game.ID) (*View, error) {
	if id == "" {
		return t.likeliest(ctx, who)
	}
	switch v, err := t.Get(ctx, who, id); {
	case err != nil:
		return nil, err
	case v.Own == 0:
		return nil, game.ErrNotPlaying
	case v.Status.Over():
		return nil, game.ErrOver
	default:
		return v, nil
	}
}

func (t Matches) likeliest(ctx context.Context, who Asker) (*View, error) {
	candidates, err := t.Own(ctx, who)
	if err != nil {
		return nil, err
	}
	elsewhere := func(v *View) bool { return v.Players.In(who.Place.Room)&v.Own == 0 }
	notStarted := func(v *View) bool { return v.Status != game.Running }
	idle := func(v *View) bool { return !v.Awaits() }
	for _, unlikely := range []func(*View) bool{elsewhere, notStarted, idle} {
		if fewer := slices.DeleteFunc(slices.Clone(candidates), unlikely); len(fewer) > 0 {
			candidates = fewer
		}
	}
	switch len(candidates) {
	case 0:
		return nil, ErrNoMatch
	case 1:
		return candidates[0], nil
	}
	return nil, ErrWhichMatch
}

// History returns the asker's finished matches, latest first.
func (t Matches) History(ctx context.Context, who Asker, limit int) ([]*View, error) {
	matches, _, err := t.service.List(ctx, game.Query{Shelf: game.OwnHistory, User: who.person(), Limit: limit})
	return t.views(who, matches), err
}

// Ended returns a match that is over: the one with that ID or, without one, the asker's latest.
func (t Matches) Ended(ctx context.Context, who Asker, id game.ID) (*View, error) {
	if id == "" {
		return t.latest(ctx, who)
	}
	v, err := t.Get(ctx, who, id)
	if err == nil && !v.Status.Over() {
		return nil, game.ErrNotOver
	}
	return v, err
}

func (t Matches) latest(ctx context.Context, who Asker) (*View, error) {
	for _, limit := range []int{1, 20} { // the very latest may be damaged
		if found, err := t.History(ctx, who, limit); err != nil {
			return nil, err
		} else if len(found) > 0 {
			return found[0], nil
		}
	}
	return nil, ErrNoHistory
}

// Typed is a move as text.
type Typed struct {
	Text    string
	Version int
	// Key identifies the request, so that it can be repeated to no effect.
	Key string
	// Flipped says whether the player's picture is upside down. It may be nil.
	Flipped func(*game.Match, game.Seat) bool
}

// Play makes a typed move, whole or not at all.
func (t Matches) Play(ctx context.Context, who Asker, id game.ID, move Typed) (*View, error) {
	attempt := game.Attempt{Actor: who.in(id), Version: move.Version, Key: move.Key, Moves: game.Typed(move.Text, move.Flipped)}
	return t.answer(who)(t.service.Play(ctx, id, attempt))
}

// Aim replaces the asker's secret orders, without locking them in.
func (t Matches) Aim(ctx context.Context, who Asker, id game.ID, version int, orders string) (*View, error) {
	return t.answer(who)(t.service.Draft(ctx, id, who.in(id), version, func(m *game.Match, seat game.Seat) (game.Move, error) {
		moves, err := game.Typed(orders, nil)(m, seat)
		if err != nil || len(moves) != 1 {
			return "", cmp.Or[error](err, game.ErrEmptyMove)
		}
		return moves[0], nil
	}))
}

// Undo takes back a step, or against the AI a turn.
func (t Matches) Undo(ctx context.Context, who Asker, id game.ID, version int) (*View, error) {
	return t.answer(who)(t.service.Undo(ctx, id, who.in(id), version))
}

// Resign gives up a running match.
func (t Matches) Resign(ctx context.Context, who Asker, id game.ID) (*View, error) {
	return t.answer(who)(t.service.Resign(ctx, id, who.in(id)))
}

// ResignAs is Resign for the seat that a question has named.
func (t Matches) ResignAs(ctx context.Context, who Asker, id game.ID, seat game.Seat) (*View, error) {
	return t.answer(who)(t.service.ResignAs(ctx, id, who.in(id), seat))
}

// Unlock takes back the asker's secret orders, until the launch.
func (t Matches) Unlock(ctx context.Context, who Asker, id game.ID, version int) (*View, error) {
	return t.answer(who)(t.service.Unlock(ctx, id, who.in(id), version))
}

// OfferDraw offers a draw, or accepts one.
func (t Matches) OfferDraw(ctx context.Context, who Asker, id game.ID) (*View, error) {
	return t.answer(who)(t.service.OfferDraw(ctx, id, who.in(id)))
}

// MoveHere makes the asker's place the one that they play from.
func (t Matches) MoveHere(ctx context.Context, who Asker, id game.ID) (*View, error) {
	return t.answer(who)(t.service.Relocate(ctx, id, who.in(id), who.Place))
}
