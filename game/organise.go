package game

import (
	"context"
	"errors"
	"slices"
	"time"
)

// Organiser is someone who asks to manage a tournament: its host, or an admin of its community.
type Organiser struct {
	User      UserID
	Community Community
	Admin     bool
}

// Check returns why they may not manage a tournament, or nil.
func (o Organiser) Check(t *Tournament) error {
	switch {
	case t.Place.Community != o.Community:
		return ErrNotFound
	case !o.Admin && (o.User != t.Host || o.User == ""):
		return ErrNotHost
	}
	return nil
}

func (s *Service) organise(ctx context.Context, id ID, by Organiser, revise func(*cupEdit) error) (*Tournament, error) {
	return s.changeUnfinished(ctx, id, func(t *cupEdit) error {
		if err := by.Check(t.Tournament); err != nil {
			return err
		}
		return revise(t)
	})
}

// CancelTournament ends a tournament and its running matches, all or none. It is for its
// host and its community's admins. An admin discards a damaged one, and then none is returned.
func (s *Service) CancelTournament(ctx context.Context, id ID, community Community, by UserID, admin bool) (*Tournament, error) {
	t, err := s.organise(ctx, id, Organiser{by, community, admin}, func(t *cupEdit) error { return t.cancel(ctx) })
	if damage, ok := errors.AsType[*Unreadable](err); ok && admin {
		return nil, s.discardFrom(ctx, community, damage)
	}
	return t, err
}

// PauseTournament keeps further matches from starting, or lets them again. Running ones go on.
func (s *Service) PauseTournament(ctx context.Context, id ID, by Organiser, paused bool) (*Tournament, error) {
	return s.organise(ctx, id, by, func(t *cupEdit) error {
		switch {
		case t.Status != Running:
			return ErrNotStarted
		case paused && t.Paused.IsZero():
			t.Paused = t.now
		case !paused && !t.Paused.IsZero():
			t.NextRound, t.Paused = t.NextRound.Add(t.now.Sub(t.Paused)), time.Time{}
		}
		return nil
	})
}

// MoveTournament has its message and its further matches in another room of its community.
func (s *Service) MoveTournament(ctx context.Context, id ID, by Organiser, to Room) (*Tournament, error) {
	return s.organise(ctx, id, by, func(t *cupEdit) error {
		t.Place.Room = to
		return nil
	})
}

// DropEntrant takes a person out for good. They lose the ties that they are in.
func (s *Service) DropEntrant(ctx context.Context, id ID, by Organiser, user UserID) (*Tournament, error) {
	return s.organise(ctx, id, by, func(t *cupEdit) error {
		entrant := t.entrant(user)
		if entrant < 0 || t.struck(entrant) {
			return errNotEntered
		}
		if t.Dropped = append(t.Dropped, user); t.Status == Open {
			t.Entrants = slices.Delete(t.Entrants, entrant, entrant+1)
		}
		for n, tie := range t.Ties {
			if side := slices.Index(tie.Sides[:], entrant); side >= 0 && tie.Playing() {
				if err := t.rule(ctx, n, tie, wonBy(1-side)); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// SetResult decides a tie, or corrects it, also after the end. Ratings stay as the matches left them.
// In a knockout, the ties that the old winner went on to are played again.
func (s *Service) SetResult(ctx context.Context, id ID, by Organiser, number int, result TieResult) (*Tournament, error) {
	return s.changeTournament(ctx, id, func(t *cupEdit) error {
		tie, found := t.Tie(number)
		switch err := by.Check(t.Tournament); {
		case err != nil:
			return err
		case t.Status == CalledOff:
			return ErrOver
		case !found || !slices.Contains(t.Results(), result):
			return ErrStale
		case tie.Result == result:
			return nil
		case t.Status == Running:
			return t.rule(ctx, number, tie, result)
		}
		champion, crowned := t.Champion(), t.Crowned
		t.Status = Running
		err := orElse(t.rule(ctx, number, tie, result), t.proceed(ctx))
		if err == nil && t.Status == Finished && t.Champion() == champion {
			t.Crowned = crowned
		}
		return err
	})
}

func (t *cupEdit) rule(ctx context.Context, n int, tie Tie, result TieResult) error {
	for later := n / 2; t.IsKnockout() && tie.Result != Unplayed && later >= 1; later /= 2 {
		if err := t.callOff(ctx, t.tieFor(later)); err != nil {
			return err
		}
		t.Slots[later] = Slot{Entrant: Undecided}
	}
	err := t.callOff(ctx, tie)
	tie.Result, tie.Ruled = result, true
	t.put(n, tie)
	return err
}
