package core

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"kickabout/game"
	"kickabout/game/rating"
	"kickabout/game/tournament"
)

// ReviseCup applies revise to a tournament and saves it. It then calls off the matches that the
// tournament no longer waits for, and starts those that can start.
func (tx *Tx) ReviseCup(ctx context.Context, id game.ID, revise func(*tournament.Tournament) error) (*tournament.Tournament, error) {
	t, err := tx.Tournament(ctx, id)
	if err != nil {
		return nil, tx.core.report(err)
	}
	t.Created = cmp.Or(t.Created, tx.Now.Wall) // the first release did not store it
	before, awaited := *t, t.Matches()
	if err := revise(t); err != nil {
		return t, ignoreUnchanged(err)
	}
	stillAwaited := t.Matches()
	cutShort := slices.DeleteFunc(awaited, func(match game.ID) bool { return slices.Contains(stillAwaited, match) || tx.hasEnded(match) })
	if err := tx.noteMoves(ctx, t, cutShort); err != nil {
		return nil, err
	}
	if err := tx.startMatches(ctx, t); err != nil {
		return nil, err
	}
	if err := tx.vetChampion(ctx, t); err != nil {
		return nil, err
	}
	if err := tx.continueSeries(ctx, t); err != nil {
		return nil, err
	}
	if err := tx.herald(ctx, &before, t); err != nil {
		return nil, err
	}
	t.Revision++
	t.Schedule()
	if err := tx.SaveTournament(ctx, t); err != nil {
		return nil, err
	}
	for _, match := range cutShort {
		if err := tx.callOff(ctx, match); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// hasEnded reports that this transaction has ended a match.
func (tx *Tx) hasEnded(id game.ID) bool {
	return slices.ContainsFunc(tx.saved, func(m *game.Match) bool { return m.ID == id && m.Status.Over() })
}

// noteMoves tells a tournament whether anyone has moved in the matches that it cuts short.
func (tx *Tx) noteMoves(ctx context.Context, t *tournament.Tournament, matches []game.ID) error {
	for _, id := range matches {
		switch m, err := tx.core.read(ctx, &tx.Reader, id); {
		case err == nil:
			t.NoteMoves(m)
		case !IsDamage(err):
			return err
		}
	}
	return nil
}

// vetChampion keeps a barred member from being crowned. A bar leaves finished tournaments alone, but a correction can reach them.
func (tx *Tx) vetChampion(ctx context.Context, t *tournament.Tournament) error {
	for t.NewChampion() != "" {
		if barred, err := tx.Barred(ctx, t.Place.Community, t.NewChampion()); err != nil || !barred {
			return err
		}
		t.Disqualify()
	}
	return nil
}

// ReviseCups is ReviseCup for a side effect. It passes over damaged and missing tournaments, which must not stop the use case.
func (tx *Tx) ReviseCups(ctx context.Context, ids []game.ID, revise func(*tournament.Tournament) error) error {
	for _, id := range ids {
		if _, err := tx.ReviseCup(ctx, id, revise); err != nil && !IsDamage(err) && !errors.Is(err, game.ErrNotFound) {
			return err
		}
	}
	return nil
}

// StartCup seeds a tournament's entrants by their overall ratings, and starts it.
func (tx *Tx) StartCup(ctx context.Context, t *tournament.Tournament) error {
	ratings := map[game.UserID]float64{}
	for _, p := range t.Entrants {
		standing, err := tx.Standing(ctx, rating.Ladder{Kind: t.Kind}, p.User)
		if err != nil {
			return err
		}
		ratings[p.User] = standing.Rating.Value
	}
	return t.Start(ratings, tx.Now.Wall)
}

func (tx *Tx) startMatches(ctx context.Context, t *tournament.Tournament) error {
	if t.Status != game.Running || !t.Paused.IsZero() {
		return nil
	}
	for _, tie := range t.Playable(tx.Now.Wall) {
		if err := tx.startMatch(ctx, t, tie); err != nil {
			return err
		}
	}
	return nil
}

// startMatch does not call Admit: a player's limit of open matches must not stall a round.
func (tx *Tx) startMatch(ctx context.Context, t *tournament.Tournament, tie int) (err error) {
	p := game.Proposal{Tournament: t.ID, Kind: t.Kind, TurnTime: t.TurnTime, Clock: t.Clock, Visibility: game.Local, Language: t.Language}
	for seat, entrant := range t.LineUp(tie) {
		if *entrant, err = withSettings(ctx, &tx.Reader, *entrant, t.Place.Community); err != nil {
			return err
		}
		p.Players = append(p.Players, *entrant)
		p.Players[seat].Place = t.Place
	}
	e, err := game.Propose(p, tx.core.Library, tx.Now)
	if err != nil {
		return err
	}
	t.SetMatch(tie, e.ID)
	if err := tx.planThread(ctx, e); err != nil {
		return err
	}
	return tx.Save(ctx, e)
}

// callOff ends a tournament's match without a result, unless it is over. It removes a damaged one.
func (tx *Tx) callOff(ctx context.Context, id game.ID) error {
	err := tx.Change(ctx, id, (*game.Edit).Cancel)
	switch {
	case IsDamage(err):
		return tx.Tx.Discard(ctx, id)
	case errors.Is(err, game.ErrOver):
		return nil
	}
	return err
}
