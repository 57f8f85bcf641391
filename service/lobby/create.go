// Package lobby makes, lists, joins and watches matches.
package lobby

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"kickabout/game"
	"kickabout/game/rating"
	"kickabout/kit/keylock"
	"kickabout/kit/throttle"
	"kickabout/service/access"
	"kickabout/service/internal/core"
)

// Lobby is all that comes before the first move.
type Lobby struct {
	core *core.Core
	// guesses gives each person five wrong invite codes, and then one a minute.
	guesses     *throttle.Throttle
	guessing    *keylock.Locks[string]
	challengers challengers
}

// New returns the use cases.
func New(c *core.Core) Lobby {
	return Lobby{c, throttle.New(throttle.PerPerson(5, time.Minute)), &keylock.Locks[string]{}, newChallengers()}
}

// Create makes a match, which starts at once if every seat is taken.
func (t Lobby) Create(ctx context.Context, who access.Asker, w Wish) (*access.View, error) {
	proposal, err := t.proposal(ctx, who, w)
	if err != nil {
		return nil, err
	}
	e, err := game.Propose(proposal, t.core.Library, t.core.Clock.Now())
	if err != nil {
		return nil, err
	}
	return t.open(ctx, who, e)
}

// open stores a new match, unless the same request or a first tap has made it already.
func (t Lobby) open(ctx context.Context, who access.Asker, e *game.Edit) (*access.View, error) {
	if err := t.core.Storage.Check(who); err != nil {
		return nil, err
	}
	err := t.core.Commit(ctx, &core.Edit{Edit: e, Also: func(tx *core.Tx) error {
		if _, err := tx.Revision(ctx, e.ID); !errors.Is(err, game.ErrNotFound) {
			return cmp.Or[error](err, &core.Repeat{Match: e.ID})
		}
		if e.Status.Over() { // a record
			return nil
		}
		return t.admitHost(ctx, tx, who, e)
	}})
	if err == nil {
		t.core.Storage.Charge(who, nil, e.Match)
	}
	return t.seated(ctx, who, e.Match, err)
}

func (t Lobby) admitHost(ctx context.Context, tx *core.Tx, who access.Asker, e *game.Edit) error {
	if err := tx.Admit(ctx, e, e.Players[e.Host]); err != nil {
		return err
	}
	return t.challengers.admit(ctx, tx, who, e.Match)
}

// seated returns the asker's view of the match that they now have a seat in.
func (t Lobby) seated(ctx context.Context, who access.Asker, m *game.Match, err error) (*access.View, error) {
	if repeat, ok := errors.AsType[*core.Repeat](err); ok {
		m, err = t.core.Match(ctx, repeat.Match)
	}
	if err != nil {
		return nil, core.Explain(err)
	}
	return t.core.View(who, m), nil
}

// player returns the asker as they would sit down, with a note of how they came to.
func (t Lobby) player(ctx context.Context, who access.Asker) (game.Player, error) {
	p, err := t.core.Player(ctx, who)
	if control := cmp.Or(who.Button, who.Request); control != "" {
		p.Origin.Control = string(game.IDFor(control))
	}
	p.Origin.Link = who.Pass.First
	return p, err
}

// seekTurn is the turn of a seek that names no time. Most seeks must agree on one, or nobody meets.
const seekTurn = 2 * time.Minute

// Seek seats the asker with the nearest seeker who fits, or else leaves a match open until one comes.
// Of the wish it reads the game, the times, the language and Casual.
func (t Lobby) Seek(ctx context.Context, who access.Asker, w Wish) (*access.View, error) {
	e, err := t.proposeSeek(ctx, who, w)
	if err != nil {
		return nil, err
	}
	host := e.Players[e.Host]
	waiting, err := t.core.Seeks(ctx, e.Seek.Pool)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(waiting, func(m *game.Match) bool { return m.Players.Of(who.Actor) != 0 }); i >= 0 {
		return t.core.Act(ctx, who, waiting[i].ID, func(e *core.Edit) error { return e.MoveBoard(ctx, who, host.Place) })
	}
	fit, err := t.core.FittingSeeks(ctx, e, waiting)
	if err != nil {
		return nil, err
	}
	for _, other := range fit {
		v, err := t.sit(ctx, who, other.ID, host)
		if refusal, refused := errors.AsType[*game.Refusal](err); !refused || refusal.Class != game.Conflict { // or someone was quicker
			return v, err
		}
	}
	return t.open(ctx, who, e)
}

func (t Lobby) proposeSeek(ctx context.Context, who access.Asker, w Wish) (e *game.Edit, err error) {
	p := game.Proposal{
		Request: who.Request, Kind: w.Kind, TurnTime: w.TurnTime, Language: w.Language, Casual: w.Casual, Visibility: game.Local,
		Players: game.Players{{Role: game.Vacant}, {Role: game.Vacant}}, Host: game.Seat(rand.IntN(2)),
	}
	if p.Players[p.Host], err = t.player(ctx, who); err != nil {
		return nil, err
	}
	if p.Clock, err = game.ParseClock(w.Clock); err != nil {
		return nil, err
	}
	if p.Clock.Bank == 0 {
		p.TurnTime = cmp.Or(p.TurnTime, seekTurn)
	}
	if e, err = game.Propose(p, t.core.Library, t.core.Clock.Now()); err != nil {
		return nil, err
	}
	ladder := rating.Ladder{Kind: e.Kind}
	if who.User.IsProgram() {
		ladder = rating.ProgramLadder(e.Kind)
	}
	standing, err := t.core.Store.Standing(ctx, ladder, who.User)
	e.BeginSeek(standing.Rating.Value)
	return e, err
}
