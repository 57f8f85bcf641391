package tournament

import (
	"cmp"
	"slices"
	"time"

	"kickabout/game"
)

// furthestStart is how far ahead a tournament can be set to start.
const furthestStart = 30 * 24 * time.Hour

// ErrNotEntered refuses to take out someone who is not in the tournament.
var ErrNotEntered = &game.Refusal{Code: "not-entered", Class: game.Conflict}

var (
	errTooFewEntrants = &game.Refusal{Code: "too-few-entrants", Class: game.Conflict}
	errDropped        = &game.Refusal{Code: "dropped", Class: game.Forbidden}
	errStartTime      = game.Refuse("start-time")
	errEventLength    = game.Refuse("event-length")
	errSwissOnly      = game.Refuse("swiss-only")
)

// OpenSignUp checks a new tournament's settings and completes them. Request is as for game.IDFor.
func (t *Tournament) OpenSignUp(request string, library game.Library, at game.Moment) error {
	players := game.Players{{Role: game.Person, User: t.Host}, {Role: game.Vacant}}
	trial, err := game.Propose(game.Proposal{Kind: t.Kind, TurnTime: t.TurnTime, Clock: t.Clock, Players: players}, library, at)
	if err != nil {
		return err
	}
	t.ID, t.Revision, t.Status = game.TournamentPrefix+game.IDFor(request), 1, game.Open
	t.Kind, t.TurnTime, t.Created = trial.Kind, trial.TurnTime, at.Wall
	t.Format = Format(game.NormalizeName(string(cmp.Or(t.Format, Knockout))))
	switch wait := t.StartsAt.Sub(t.Created); {
	case !slices.Contains([]Format{Knockout, Swiss, League}, t.Format):
		return game.ErrBadChoice.With("Text", string(t.Format), "Choices", "knockout, swiss, league")
	case !t.StartsAt.IsZero() && (wait <= 0 || wait > furthestStart):
		return errStartTime
	case t.BestOf < 0 || t.BestOf > MaxBestOf || t.LastRound < 0 || t.LastRound > MaxRounds:
		return errEventLength
	case t.LastRound != 0 && t.Format != Swiss:
		return errSwissOnly
	}
	t.Schedule()
	t.Name, err = game.CleanName(t.Name)
	return err
}

// SignUp enters a person: before the start, late in a Swiss, or again after they have withdrawn from a Swiss or a league.
func (t *Tournament) SignUp(p game.Player) error {
	switch {
	case slices.Contains(t.Dropped, p.User):
		return errDropped
	case t.Plays(p.User):
		return game.ErrSeated
	case t.entrant(p.User) >= 0 && !t.IsKnockout():
		t.Withdrawn = without(t.Withdrawn, p.User)
	case t.TakesEntries():
		t.Entrants = append(t.Entrants, p)
	case len(t.Entrants) == t.Capacity():
		return game.ErrFull
	default:
		return game.ErrStarted
	}
	return nil
}

// SignOff takes a person off the list, or after the start out of all further pairings.
func (t *Tournament) SignOff(user game.UserID) error {
	switch i := t.entrant(user); {
	case !t.Plays(user):
		return ErrNotEntered
	case t.Status == game.Open:
		t.Entrants = slices.Delete(t.Entrants, i, i+1)
	default:
		t.Withdrawn = append(t.Withdrawn, user)
	}
	return nil
}

// CheckStart says why it cannot start now, if it cannot.
func (t *Tournament) CheckStart() error {
	switch {
	case t.Status.Over():
		return game.ErrOver
	case t.Status != game.Open:
		return game.ErrStarted
	case len(t.Entrants) < MinEntrants:
		return errTooFewEntrants
	}
	return nil
}

// Start seeds the entrants by their ratings, and plans the rounds.
func (t *Tournament) Start(ratings map[game.UserID]float64) error {
	if err := t.CheckStart(); err != nil {
		return err
	}
	slices.SortStableFunc(t.Entrants, func(a, b game.Player) int { return cmp.Compare(ratings[b.User], ratings[a.User]) })
	t.Status = game.Running
	t.plan()
	return nil
}
