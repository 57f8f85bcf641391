package matches

import (
	"context"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
)

// atBoard is for a board's buttons. A player who uses a board that they had left comes back to it, which a bar can forbid.
func (t Matches) atBoard(ctx context.Context, who access.Asker, id game.ID, decide func(*core.Edit) error) (*access.View, error) {
	return t.core.Act(ctx, who, id, func(e *core.Edit) error {
		if comesBack := !who.OnPage && e.Players.In(who.Place.Room) == 0 && e.Players.Of(who.Actor) != 0; comesBack {
			if err := core.CheckBoardHere(ctx, &t.core.Store.Reader, who, e.Match); err != nil {
				return err
			}
		}
		return decide(e)
	})
}

// Press uses one of a game's own controls, as it was offered at a version. One that only moves the cursor stores nothing.
func (t Matches) Press(ctx context.Context, who access.Asker, id game.ID, version int, action string) (*access.View, error) {
	var effect game.Effect
	v, err := t.atBoard(ctx, who, id, func(e *core.Edit) (err error) {
		seat := e.SeatOf(who.Actor)
		if err := e.Check(seat, version); err != nil {
			return err
		}
		if effect, err = e.Press(seat, action); err != nil {
			return err
		}
		return e.Apply(seat, effect)
	})
	if err == nil {
		v.Cursor = effect.Cursor
	}
	return v, err
}

// Play makes a typed move, whole or not at all.
func (t Matches) Play(ctx context.Context, who access.Asker, id game.ID, move game.Attempt) (*access.View, error) {
	return t.core.Act(ctx, who, id, func(e *core.Edit) error { return e.Play(who.Actor, move) })
}

// Aim replaces the asker's secret orders, without locking them in.
func (t Matches) Aim(ctx context.Context, who access.Asker, id game.ID, version int, orders string) (*access.View, error) {
	return t.core.Act(ctx, who, id, func(e *core.Edit) error { return e.Aim(who.Actor, version, orders) })
}

// Undo takes back a step, or against the AI a turn.
func (t Matches) Undo(ctx context.Context, who access.Asker, id game.ID, version int) (*access.View, error) {
	return t.atBoard(ctx, who, id, func(e *core.Edit) error { return e.Undo(who.Actor, version) })
}

// Unlock takes back the asker's secret orders, until the launch.
func (t Matches) Unlock(ctx context.Context, who access.Asker, id game.ID, version int) (*access.View, error) {
	return t.core.Act(ctx, who, id, func(e *core.Edit) error { return e.Unlock(who.Actor, version) })
}

// Resign gives up a running match.
func (t Matches) Resign(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	return t.core.Act(ctx, who, id, func(e *core.Edit) error { return e.Resign(who.Actor, game.Nobody) })
}

// ResignAs names the seat, which in pass-and-play may no longer be the one to move.
func (t Matches) ResignAs(ctx context.Context, who access.Asker, id game.ID, seat game.Seat) (*access.View, error) {
	return t.core.Act(ctx, who, id, func(e *core.Edit) error { return e.Resign(who.Actor, seat) })
}

// OfferDraw offers a draw, or accepts one.
func (t Matches) OfferDraw(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	return t.atBoard(ctx, who, id, func(e *core.Edit) error { return e.OfferDraw(who.Actor) })
}

// AcceptDraw agrees to a draw that is on offer.
func (t Matches) AcceptDraw(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	return t.atBoard(ctx, who, id, func(e *core.Edit) error { return e.AcceptDraw(who.Actor) })
}

// DeclineDraw withdraws the asker's offer, or else declines the others'.
func (t Matches) DeclineDraw(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	return t.atBoard(ctx, who, id, func(e *core.Edit) error { return e.DeclineDraw(who.Actor) })
}

// MoveHere makes the asker's place the one that they play from.
func (t Matches) MoveHere(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	return t.core.Act(ctx, who, id, func(e *core.Edit) error { return e.MoveBoard(ctx, who, who.Place) })
}
