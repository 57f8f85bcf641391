package lobby

import (
	"cmp"
	"context"
	"errors"

	"kickabout/game"
	"kickabout/kit/throttle"
	"kickabout/service/access"
	"kickabout/service/internal/core"
)

// Join takes a seat in a match that is open to the asker.
func (t Lobby) Join(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	p, err := t.core.Player(ctx, who)
	if err != nil {
		return nil, err
	}
	return t.core.Act(ctx, who, id, func(e *core.Edit) error {
		if !who.MayJoin(e.Match) {
			return game.ErrNotInvited
		}
		return join(ctx, e, keepSeat(who, p, e.Match))
	})
}

func join(ctx context.Context, e *core.Edit, p game.Player) error {
	seat, err := e.Join(p)
	e.Also = func(tx *core.Tx) error {
		if err := tx.NameVisitor(ctx, e.Edit, seat); err != nil {
			return err
		}
		return tx.Admit(ctx, e.Edit, p)
	}
	return err
}

// sit joins a match to which a code, a seek or a rematch has given the asker the right.
func (t Lobby) sit(ctx context.Context, who access.Asker, id game.ID, p game.Player) (*access.View, error) {
	m, err := t.core.Change(ctx, id, func(e *core.Edit) error { return join(ctx, e, p) })
	return t.seated(ctx, who, m, err)
}

// keepSeat lets someone on a page keep the name and the board in the chat that they have in a match.
func keepSeat(who access.Asker, p game.Player, m *game.Match) game.Player {
	seat := m.Players.Of(who.Actor).First()
	if !who.OnPage || seat == game.Nobody {
		return p
	}
	seated := m.Players[seat]
	if seated.User != "" {
		p.Display, p.Locale = cmp.Or(seated.Display, p.Display), seated.Locale
	}
	if !who.Guest || p.Name == "" { // a guest may have changed theirs since
		p.Name = seated.Name
	}
	p.Place, p.Home = seated.Place, seated.Home
	return p
}

// JoinByCode takes a seat with an invite code, as it was typed.
func (t Lobby) JoinByCode(ctx context.Context, who access.Asker, code string) (*access.View, error) {
	p, err := t.core.Player(ctx, who)
	if err != nil {
		return nil, err
	}
	id, err := t.guess(ctx, game.ParseCode(code), who.Caller())
	if err != nil {
		return nil, err
	}
	return t.sit(ctx, who, id, p)
}

// LookUp returns the match that an invite code leads to, without joining. Once that has started, only its players get it.
func (t Lobby) LookUp(ctx context.Context, who access.Asker, code string) (*access.View, error) {
	id, err := t.guess(ctx, game.ParseCode(code), who.Caller())
	if err != nil {
		return nil, err
	}
	m, err := t.core.Match(ctx, id)
	if err == nil && m.Players.Of(who.Actor) == 0 {
		err = m.MustBe(game.Open)
	}
	return t.seated(ctx, who, m, err)
}

// guess looks one guesser's codes up in turn, or right ones under way at once would use up the allowance for wrong ones.
func (t Lobby) guess(ctx context.Context, code game.Code, guesser throttle.Caller) (game.ID, error) {
	unlock, err := t.guessing.Lock(ctx, guesser.Key())
	if err != nil {
		return "", err
	}
	defer unlock()
	refund, wait := t.guesses.Reserve(guesser, t.core.Now())
	if wait > 0 {
		return "", game.ErrGuessing
	}
	id, err := t.core.Store.MatchByCode(ctx, code)
	if errors.Is(err, game.ErrNotFound) {
		return "", game.ErrBadCode
	}
	refund()
	return id, err
}

// Hosted returns a match of which the asker is the host, and that has not started.
func (t Lobby) Hosted(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	m, err := t.core.Find(ctx, who, id)
	if err != nil {
		return nil, err
	}
	return t.core.View(who, m), m.CheckHost(who.Actor)
}

// Withdraw is Leave for the host alone.
func (t Lobby) Withdraw(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	return t.core.Act(ctx, who, id, func(e *core.Edit) error {
		if err := e.CheckHost(who.Actor); err != nil {
			return err
		}
		return e.Leave(who.Actor)
	})
}

// Leave gives up a seat in a match that has not started.
func (t Lobby) Leave(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	return t.core.Act(ctx, who, id, func(e *core.Edit) error { return e.Leave(who.Actor) })
}

// AddAI lets the host fill a seat with the AI.
func (t Lobby) AddAI(ctx context.Context, who access.Asker, id game.ID, level game.Level) (*access.View, error) {
	return t.core.Act(ctx, who, id, func(e *core.Edit) error {
		e.Also = func(tx *core.Tx) error { return tx.ApplyHouseRules(ctx, e.Edit, who.Actor) }
		return e.AddAI(who.Actor, level)
	})
}

// Start lets the host begin without the seats that are still empty.
func (t Lobby) Start(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	return t.core.Act(ctx, who, id, func(e *core.Edit) error {
		e.Also = func(tx *core.Tx) error { return tx.ApplyHouseRules(ctx, e.Edit, who.Actor) }
		return e.Start(who.Actor)
	})
}

// Watch lets the asker's room follow a match, in a language.
func (t Lobby) Watch(ctx context.Context, who access.Asker, id game.ID, language string) (*access.View, error) {
	return t.core.Act(ctx, who, id, func(e *core.Edit) error {
		if !who.MayWatch(e.Match) {
			return game.ErrNotFound
		}
		if err := core.RefuseBarred(ctx, &t.core.Store.Reader, who.User, who.Place.Community); err != nil {
			return err
		}
		if err := core.CheckBoardHere(ctx, &t.core.Store.Reader, who, e.Match); err != nil {
			return err
		}
		e.SetWatching(ctx, who.Place.Room, language, true)
		return e.CheckWatch(who.Place.Room)
	})
}

// Unwatch ends the watching of the asker's room.
func (t Lobby) Unwatch(ctx context.Context, who access.Asker, id game.ID) error {
	_, err := t.core.Act(ctx, who, id, func(e *core.Edit) error {
		e.SetWatching(ctx, who.Place.Room, "", false)
		return nil
	})
	return err
}
