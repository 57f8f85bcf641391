package cups

import (
	"cmp"
	"context"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Managed is Get for the host, the admins and the moderators.
func (t Cups) Managed(ctx context.Context, who access.Asker, id game.ID) (*access.Cup, error) {
	cup, err := t.Get(ctx, who, id)
	if err == nil && !cup.Managed {
		return nil, whyNotManaged(ctx, &t.core.Store.Reader, who)
	}
	return cup, err
}

// whyNotManaged names the bar, since a barred host would make nothing of "only the host".
func whyNotManaged(ctx context.Context, from *store.Reader, who access.Asker) error {
	return cmp.Or[error](core.RefuseBarred(ctx, from, who.User, who.Place.Community), game.ErrNotHost)
}

// organise is change for the host, the admins and the moderators.
func (t Cups) organise(ctx context.Context, who access.Asker, id game.ID, revise, then step) (*access.Cup, error) {
	return t.change(ctx, who, id, store.SubjectLock(id), func(tx *core.Tx, cup *access.Cup) error {
		if !cup.Managed {
			return whyNotManaged(ctx, &tx.Reader, who)
		}
		return revise(tx, cup)
	}, then)
}

// logging returns the step that adds a line to the moderators' log.
func logging(ctx context.Context, who access.Asker, act store.Act) step {
	return func(tx *core.Tx, _ *access.Cup) error { return tx.LogAct(ctx, who, act) }
}

// Start seeds the entrants by rating, and starts the first round.
func (t Cups) Start(ctx context.Context, who access.Asker, id game.ID) (*access.Cup, error) {
	return t.organise(ctx, who, id, unfinished(func(tx *core.Tx, cup *access.Cup) error { return tx.StartCup(ctx, cup.Tournament) }), nil)
}

// Cancel calls a tournament off, with its running matches and its series.
func (t Cups) Cancel(ctx context.Context, who access.Asker, id game.ID) (*access.Cup, error) {
	cancel := func(_ *core.Tx, cup *access.Cup) error { return cup.Cancel() }
	return t.organise(ctx, who, id, cancel, logging(ctx, who, store.Act{Kind: "cancel", Subject: id}))
}

// Withdraw is Cancel before the start.
func (t Cups) Withdraw(ctx context.Context, who access.Asker, id game.ID) (*access.Cup, error) {
	return t.organise(ctx, who, id, func(_ *core.Tx, cup *access.Cup) error {
		if cup.Status == game.Running {
			return game.ErrStarted
		}
		return cup.Cancel()
	}, logging(ctx, who, store.Act{Kind: "cancel", Subject: id}))
}

// Pause keeps further matches from starting, or lets them again.
func (t Cups) Pause(ctx context.Context, who access.Asker, id game.ID, paused bool) (*access.Cup, error) {
	return t.organise(ctx, who, id, unfinished(func(tx *core.Tx, cup *access.Cup) error { return cup.Pause(paused, tx.Now.Wall) }), nil)
}

// Drop takes an entrant out for good.
func (t Cups) Drop(ctx context.Context, who access.Asker, id game.ID, entrant game.UserID) (*access.Cup, error) {
	drop := func(_ *core.Tx, cup *access.Cup) error { return cup.Drop(entrant) }
	return t.organise(ctx, who, id, drop, logging(ctx, who, store.Act{Kind: "drop", Member: entrant, Subject: id}))
}

// BringHere is for showing a tournament again. Anyone may in its own room; an organiser can move it to theirs.
func (t Cups) BringHere(ctx context.Context, who access.Asker, id game.ID) (*access.Cup, error) {
	return t.change(ctx, who, id, store.SubjectLock(id), func(tx *core.Tx, cup *access.Cup) error {
		switch {
		case cup.Place.Room == who.Place.Room:
			return game.ErrUnchanged
		case cup.Status.Over():
			return game.ErrOver
		case !cup.Managed:
			return whyNotManaged(ctx, &tx.Reader, who)
		}
		cup.Place.Room = who.Place.Room
		return nil
	}, nil)
}

// SetResult decides or corrects a tie. Ratings stay as the matches left them. A tournament that was over gets a board again.
func (t Cups) SetResult(ctx context.Context, who access.Asker, id game.ID, tie int, result tournament.TieResult) (*access.Cup, error) {
	var announced int
	return t.organise(ctx, who, id, func(tx *core.Tx, cup *access.Cup) error {
		announced = cup.Crowned
		if err := cup.SetResult(tie, result, tx.Now.Wall); err != nil {
			return err
		}
		return dropBarred(ctx, tx, cup.Tournament)
	}, func(tx *core.Tx, cup *access.Cup) error {
		if err := tx.ReopenBoard(ctx, cup.Tournament, announced); err != nil {
			return err
		}
		return tx.LogAct(ctx, who, store.Act{Kind: "result", Subject: id})
	})
}

// dropBarred is for a tournament that a correction may have reopened. Bars have passed it by while it was over.
func dropBarred(ctx context.Context, tx *core.Tx, cup *tournament.Tournament) error {
	for _, p := range cup.Entrants {
		if !cup.Droppable(p.User) {
			continue
		}
		barred, err := tx.Barred(ctx, cup.Place.Community, p.User)
		if err == nil && barred {
			err = cup.Drop(p.User)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
