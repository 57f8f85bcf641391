package tournament

import (
	"cmp"
	"slices"
	"time"

	"kickabout/game"
)

// ErrNotEntered refuses to take out someone who is not in the tournament.
var ErrNotEntered = &game.Refusal{Code: "not-entered", Class: game.Conflict}

var (
	errTooFewEntrants = &game.Refusal{Code: "too-few-entrants", Class: game.Conflict}
	errDropped        = &game.Refusal{Code: "dropped", Class: game.Forbidden}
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
	t.Kind, t.TurnTime = trial.Kind, trial.TurnTime
	switch {
	case !slices.Contains(Formats, t.Format):
		return game.ErrBadChoice.With("Text", string(t.Format), "Choices", "knockout, swiss, league, arena")
	case t.CheckIn && t.StartsAt.IsZero():
		return errCheckInNeedsStart
	case t.BestOf < 0 || t.BestOf > MaxBestOf || t.LastRound < 0 || t.LastRound > MaxRounds:
		return errEventLength
	case t.LastRound != 0 && t.Format != Swiss:
		return errSwissOnly
	}
	t.open(request, at.Wall)
	t.Name, err = game.CleanName(t.Name)
	return cmp.Or(err, t.checkArena())
}

func (t *Tournament) open(request string, now time.Time) {
	t.ID, t.Revision, t.Status, t.Created = game.TournamentPrefix+game.IDFor(request), 1, game.Open, now
	if t.StartsAt.Sub(now) <= ReminderLead { // the sign-up itself is the call
		t.RemindedOf = t.StartsAt
	}
	t.Schedule()
}

// SignUp enters a person: before the start, late in a Swiss or an arena, or again after they have withdrawn from any but a knockout.
// While the check-in is open, it also checks them in.
func (t *Tournament) SignUp(p game.Player) error {
	switch {
	case slices.Contains(t.Dropped, p.User):
		return errDropped
	case t.Plays(p.User) && t.CheckInOpen():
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
	t.checkIn(p.User)
	return nil
}

// SignOff takes a person off the list, or after the start out of all further pairings.
func (t *Tournament) SignOff(user game.UserID) error {
	switch i := t.entrant(user); {
	case !t.Plays(user):
		return ErrNotEntered
	case t.Status == game.Open:
		t.Entrants, t.CheckedIn = slices.Delete(t.Entrants, i, i+1), without(t.CheckedIn, user)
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
	case t.Format == Arena && t.Starters() == 0: // one is enough, since others join as they come by
		return errEmptyArena
	case t.Format != Arena && t.Starters() < MinEntrants:
		return errTooFewEntrants
	}
	return nil
}

// Start seeds the entrants by their ratings, and plans the rounds.
func (t *Tournament) Start(ratings map[game.UserID]float64, now time.Time) error {
	if err := t.CheckStart(); err != nil {
		return err
	}
	t.closeCheckIn()
	slices.SortStableFunc(t.Entrants, func(a, b game.Player) int { return cmp.Compare(ratings[b.User], ratings[a.User]) })
	t.Status = game.Running
	if t.Format == Arena {
		t.EndsAt = now.Add(t.Length)
	} else {
		t.plan()
	}
	return nil
}
