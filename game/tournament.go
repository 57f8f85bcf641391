package game

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"
)

// Bounds of a community's unfinished tournaments, in all and of one host who is no admin.
const maxTournaments, maxHosted = 5, 2

// furthestStart is how far ahead a tournament can be set to start.
const furthestStart = 30 * 24 * time.Hour

// Refusals about tournaments.
var (
	ErrTooManyTournaments = &Refusal{Code: "too-many-tournaments", Class: Limited}
	ErrTooFewEntrants     = &Refusal{Code: "too-few-entrants", Class: Conflict}

	errTooManyHosted = &Refusal{Code: "too-many-hosted", Class: Limited}
	errDropped       = &Refusal{Code: "dropped", Class: Forbidden}
	errNotEntered    = &Refusal{Code: "not-entered", Class: Conflict}
	errStartTime     = Refuse("start-time")
	errEventLength   = Refuse("event-length")
	errSwissOnly     = Refuse("swiss-only")
)

// CreateTournament is OpenTournament for an admin.
func (s *Service) CreateTournament(ctx context.Context, t Tournament) (*Tournament, error) {
	return s.OpenTournament(ctx, t, true)
}

// OpenTournament opens the sign-up for t, of which the game, place, host, language,
// name, format, clocks, start time, BestOf and a Swiss's LastRound are read.
func (s *Service) OpenTournament(ctx context.Context, t Tournament, admin bool) (*Tournament, error) {
	if err := s.completeTournament(&t); err != nil {
		return nil, err
	}
	err := UpdateLocking(ctx, s.Store, []Lock{t.Place.Community.Lock()}, func(tx Tx) error {
		if err := orElse(refuseBarred(ctx, tx, t.Host, t.Place.Community), s.checkRoomFor(ctx, tx, &t, admin)); err != nil {
			return err
		}
		return tx.SaveTournament(ctx, &t)
	})
	if err != nil {
		return nil, err
	}
	s.announce(t.ID)
	return &t, nil
}

func (s *Service) completeTournament(t *Tournament) error {
	players := Players{{Role: Person, User: t.Host}, {Role: Vacant}}
	trial, err := s.propose(Proposal{Kind: t.Kind, TurnTime: t.TurnTime, Clock: t.Clock, Players: players})
	if err != nil {
		return err
	}
	t.ID, t.Revision, t.Status, t.Kind, t.TurnTime = tournamentPrefix+NewID(), 1, Open, trial.Kind, trial.TurnTime
	t.Created, t.Format = s.Now(), Format(NormalizeName(string(cmp.Or(t.Format, Knockout))))
	switch wait := t.StartsAt.Sub(t.Created); {
	case !slices.Contains([]Format{Knockout, Swiss, League}, t.Format):
		return ErrBadChoice.With("Text", string(t.Format), "Choices", "knockout, swiss, league")
	case !t.StartsAt.IsZero() && (wait <= 0 || wait > furthestStart):
		return errStartTime
	case t.BestOf < 0 || t.BestOf > MaxBestOf || t.LastRound < 0 || t.LastRound > MaxRounds:
		return errEventLength
	case t.LastRound != 0 && t.Format != Swiss:
		return errSwissOnly
	}
	t.schedule()
	t.Name, err = CleanName(t.Name)
	return err
}

func (s *Service) checkRoomFor(ctx context.Context, tx Tx, t *Tournament, admin bool) error {
	running, err := s.tournamentsIn(ctx, tx, t.Place.Community)
	if err != nil || len(running) >= maxTournaments {
		return orElse(err, ErrTooManyTournaments.With("Most", strconv.Itoa(maxTournaments)))
	}
	hosted := 0
	for _, id := range running {
		other, err := tx.Tournament(ctx, id)
		if err != nil && !isUnreadable(err) {
			return err
		}
		if err == nil && other.Host == t.Host {
			hosted++
		}
	}
	if hosted >= maxHosted && !admin {
		return errTooManyHosted.With("Most", strconv.Itoa(maxHosted))
	}
	return nil
}

// SignUp enters a person: before the start, late in a Swiss, or again after they have withdrawn from a Swiss or a league.
func (s *Service) SignUp(ctx context.Context, id ID, p Player) (*Tournament, error) {
	return s.changeUnfinished(ctx, id, func(t *cupEdit) error {
		switch {
		case slices.Contains(t.Dropped, p.User):
			return errDropped
		case t.Plays(p.User):
			return ErrSeated
		case t.entrant(p.User) >= 0 && !t.IsKnockout():
			t.Withdrawn = without(t.Withdrawn, p.User)
		case t.TakesEntries():
			t.Entrants = append(t.Entrants, p)
		case len(t.Entrants) == t.Capacity():
			return ErrFull
		default:
			return ErrStarted
		}
		return refuseBarred(ctx, t.tx, p.User, t.Place.Community)
	})
}

// SignOff takes a person off the list, or after the start out of all further pairings.
// In a knockout they resign their match; elsewhere they may play it out.
func (s *Service) SignOff(ctx context.Context, id ID, user UserID) (*Tournament, error) {
	t, err := s.changeUnfinished(ctx, id, func(t *cupEdit) error {
		switch i := t.entrant(user); {
		case !t.Plays(user):
			return errNotEntered
		case t.Status == Open:
			t.Entrants = slices.Delete(t.Entrants, i, i+1)
		default:
			t.Withdrawn = append(t.Withdrawn, user)
		}
		return nil
	})
	if err != nil || !t.IsKnockout() || t.MatchesOf(user) == nil {
		return t, err
	}
	if _, err := s.Resign(ctx, t.MatchesOf(user)[0], Actor{User: user}); unlessOver(err) != nil {
		return nil, err
	}
	return s.Tournament(ctx, id)
}

// StartTournament seeds the entrants by rating and starts the first round.
func (s *Service) StartTournament(ctx context.Context, id ID, by UserID, admin bool) (*Tournament, error) {
	return s.changeUnfinished(ctx, id, func(t *cupEdit) error {
		switch {
		case by != t.Host && !admin:
			return ErrNotHost
		case t.Status != Open:
			return ErrStarted
		case len(t.Entrants) < MinEntrants:
			return ErrTooFewEntrants
		}
		return t.start(ctx)
	})
}

func (t *cupEdit) start(ctx context.Context) error {
	ratings := map[UserID]float64{}
	for _, p := range t.Entrants {
		standing, err := t.tx.Standing(ctx, Ladder{Kind: t.Kind}, p.User)
		if err != nil {
			return err
		}
		ratings[p.User] = standing.Rating.Value
	}
	slices.SortStableFunc(t.Entrants, func(a, b Player) int { return cmp.Compare(ratings[b.User], ratings[a.User]) })
	t.Status = Running
	t.plan()
	return nil
}
