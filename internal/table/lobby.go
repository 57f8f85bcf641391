package table

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"kickabout/game"
)

// Lobby is how matches are made, found, joined and watched.
type Lobby struct{ *core }

// Create makes a match, which starts at once if every seat is taken.
func (t Lobby) Create(ctx context.Context, who Asker, w Wish) (*View, error) {
	proposal, err := t.proposal(ctx, who, w)
	if err != nil {
		return nil, err
	}
	m, err := t.service.Create(ctx, proposal)
	if err != nil {
		return nil, err
	}
	return t.view(who, m), nil
}

// seekTurn is the turn of a seek that names no time. Most seeks must agree on one, or nobody meets.
const seekTurn = 2 * time.Minute

// Seek finds an opponent near the asker's rating, or leaves a match open until one comes.
// Of the wish it reads the game, the times, the language and Casual.
func (t Lobby) Seek(ctx context.Context, who Asker, w Wish) (*View, error) {
	host, err := t.player(ctx, who)
	if err != nil {
		return nil, err
	}
	p := game.Proposal{
		Kind: w.Kind, TurnTime: w.TurnTime, Language: w.Language, Casual: w.Casual, Visibility: game.Local,
		Players: game.Players{{Role: game.Vacant}, {Role: game.Vacant}}, Host: game.Seat(rand.IntN(2)),
	}
	if p.Clock, err = game.ParseClock(w.Clock); err != nil {
		return nil, err
	}
	if p.Players[p.Host] = host; p.Clock.Bank == 0 {
		p.TurnTime = cmp.Or(p.TurnTime, seekTurn)
	}
	m, err := t.service.Seek(ctx, p)
	if err != nil {
		return nil, err
	}
	return t.view(who, m), nil
}

// Join takes a seat in a match that is open to the asker.
func (t Lobby) Join(ctx context.Context, who Asker, id game.ID) (*View, error) {
	m, err := t.find(ctx, who, id)
	if err != nil {
		return nil, err
	}
	if !who.mayJoin(m) {
		return t.view(who, m), game.ErrNotInvited
	}
	p, err := t.playerIn(ctx, who, m)
	if err != nil {
		return nil, err
	}
	return t.answer(who)(t.service.Join(ctx, m.ID, p))
}

// JoinByCode takes a seat with an invite code, as it was typed.
func (t Lobby) JoinByCode(ctx context.Context, who Asker, code string) (*View, error) {
	p, err := t.player(ctx, who)
	if err != nil {
		return nil, err
	}
	m, err := t.service.JoinByCode(ctx, game.ParseCode(code), cmp.Or(string(who.User), who.Client), p)
	if m != nil && err != nil { // the code entitles them to the reason
		return nil, err
	}
	return t.answer(who)(m, err)
}

// Leave gives up a seat in a match that has not started; see game.Service.Leave.
func (t Lobby) Leave(ctx context.Context, who Asker, id game.ID) (*View, error) {
	before, err := t.find(ctx, who, id)
	if err != nil {
		return nil, err
	}
	m, err := t.service.Leave(ctx, before.ID, who.Actor)
	if err == nil { // they get a last look, though they may have no seat now
		return t.view(who, m), nil
	}
	return t.answer(who)(m, err)
}

// Hosted returns a match of which the asker is the host, and that has not started.
func (t Lobby) Hosted(ctx context.Context, who Asker, id game.ID) (*View, error) {
	v, err := t.answer(who)(t.find(ctx, who, id))
	switch {
	case err != nil:
	case !v.Own.Has(v.Host):
		err = game.ErrNotHost
	case v.Status.Over():
		err = game.ErrOver
	case v.Status != game.Open:
		err = game.ErrStarted
	}
	return v, err
}

// Withdraw is Leave for the host alone.
func (t Lobby) Withdraw(ctx context.Context, who Asker, id game.ID) (*View, error) {
	if v, err := t.Hosted(ctx, who, id); err != nil {
		return v, err
	}
	return t.Leave(ctx, who, id)
}

// AddAI lets the host fill a seat with the AI.
func (t Lobby) AddAI(ctx context.Context, who Asker, id game.ID, level game.Level) (*View, error) {
	return t.answer(who)(t.service.AddAI(ctx, id, who.in(id), level))
}

// Start lets the host begin without the seats that are still empty.
func (t Lobby) Start(ctx context.Context, who Asker, id game.ID) (*View, error) {
	return t.answer(who)(t.service.Start(ctx, id, who.in(id)))
}

// Rematch offers the same match again, or accepts that offer.
func (t Lobby) Rematch(ctx context.Context, who Asker, id game.ID) (*View, error) {
	old, err := t.find(ctx, who, id)
	if err != nil {
		return nil, err
	}
	p, err := t.playerIn(ctx, who, old)
	if err != nil {
		return nil, err
	}
	next, _, err := t.service.Rematch(ctx, old.ID, p)
	if who.OnPage && errors.Is(err, game.ErrRematched) { // a page has no other way to find it
		next, err = t.rematchJoined(ctx, who, old.ID)
	}
	if err != nil {
		return nil, err
	}
	return t.view(who, next), nil
}

func (t Lobby) rematchJoined(ctx context.Context, who Asker, id game.ID) (*game.Match, error) {
	m, err := t.service.Match(ctx, id)
	if err == nil {
		m, err = unlessDamaged(t.service.Match(ctx, m.Rematch))
	}
	if err == nil && m.Players.Of(who.Actor) == 0 {
		return nil, game.ErrRematched
	}
	return m, err
}

// Watch lets the asker's room follow a match, in a language.
func (t Lobby) Watch(ctx context.Context, who Asker, id game.ID, language string) (*View, error) {
	m, err := t.find(ctx, who, id)
	if err != nil {
		return nil, err
	}
	return t.answer(who)(t.service.Watch(ctx, m.ID, who.User, who.Place, language))
}

// Unwatch ends the watching of the asker's room.
func (t Lobby) Unwatch(ctx context.Context, who Asker, id game.ID) error {
	_, err := t.service.Unwatch(ctx, id, who.Place.Room)
	_, err = who.screen(nil, err)
	return err
}
