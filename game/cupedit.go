package game

import (
	"context"
	"errors"
	"time"
)

// How long a tournament may stand idle: with too few to start, with enough but no start time, and paused.
const (
	emptyLife     = 24 * time.Hour
	unstartedLife = 7 * 24 * time.Hour
	longestPause  = 30 * 24 * time.Hour
)

// cupEdit is a tournament being changed.
type cupEdit struct {
	*Tournament
	service *Service
	tx      Tx
	now     time.Time
	// changed holds the matches that it has started or called off.
	changed []ID
}

// reviseTournament applies revise, starts the matches that can start, and saves.
func (s *Service) reviseTournament(ctx context.Context, tx Tx, id ID, revise func(*cupEdit) error) (*cupEdit, error) {
	stored, err := tx.Tournament(ctx, id)
	if err != nil {
		return nil, err
	}
	t := &cupEdit{Tournament: stored, service: s, tx: tx, now: s.Now()}
	if t.Created.IsZero() { // the first release did not store it
		t.Created = t.now
	}
	if err := revise(t); err != nil {
		return nil, err
	}
	if err := t.proceed(ctx); err != nil {
		return nil, err
	}
	t.Revision++
	t.schedule()
	return t, tx.SaveTournament(ctx, stored)
}

func (s *Service) changeTournament(ctx context.Context, id ID, revise func(*cupEdit) error) (_ *Tournament, err error) {
	var t *cupEdit
	for again := true; again; again = errors.Is(err, ErrOutdated) && ctx.Err() == nil { // a move may come between
		err = UpdateLocking(ctx, s.Store, []Lock{id.Lock()}, func(tx Tx) (err error) {
			t, err = s.reviseTournament(ctx, tx, id, revise)
			return err
		})
	}
	if err != nil {
		return nil, s.report(err)
	}
	s.announceUncached(append(t.changed, id)...)
	return t.Tournament, nil
}

func (s *Service) changeUnfinished(ctx context.Context, id ID, revise func(*cupEdit) error) (*Tournament, error) {
	return s.changeTournament(ctx, id, func(t *cupEdit) error {
		if t.Status.Over() {
			return ErrOver
		}
		return revise(t)
	})
}

// advance moves a tournament on, in the transaction that ends one of its matches.
func (s *Service) advance(ctx context.Context, tx Tx, e *edit) error {
	t, err := s.reviseTournament(ctx, tx, e.Tournament, func(t *cupEdit) error {
		if t.Status == Running {
			t.record(e.Match)
		}
		return nil
	})
	if isUnreadable(s.report(err)) || errors.Is(err, ErrNotFound) { // the match must end all the same
		return nil
	}
	if err == nil {
		e.after = append(t.changed, t.ID)
	}
	return err
}

func (t *cupEdit) proceed(ctx context.Context) error {
	if t.Status != Running || !t.Paused.IsZero() {
		return nil
	}
	for _, n := range t.playable(t.now) {
		tie, _ := t.Tie(n)
		id, err := t.startMatch(ctx, tie)
		if err != nil {
			return err
		}
		tie.Match, t.changed = id, append(t.changed, id)
		t.put(n, tie)
	}
	return nil
}

func (t *cupEdit) startMatch(ctx context.Context, tie Tie) (_ ID, err error) {
	s, players := t.service, make(Players, 2)
	for seat := range Seat(2) {
		entrant := &t.Entrants[tie.Sides[tie.side(seat)]]
		if *entrant, err = s.current(ctx, t.tx, *entrant, t.Place.Community); err != nil {
			return "", err
		}
		players[seat] = *entrant
		players[seat].Place = t.Place
	}
	e, err := s.propose(Proposal{
		Kind: t.Kind, TurnTime: t.TurnTime, Clock: t.Clock, Visibility: Local, Language: t.Language, Players: players,
	})
	if err != nil {
		return "", err
	}
	e.Tournament = t.ID
	e.call(e.Players.With(Person), KickOff)
	e.settle()
	// Nobody is admitted by name: the limit of open matches must not stall a round.
	if err := s.admit(ctx, t.tx, e, Player{}); err != nil {
		return "", err
	}
	return e.ID, t.tx.SaveMatch(ctx, nil, e.Match)
}

// callOff ends a tie's match, if one is running, without a result.
func (t *cupEdit) callOff(ctx context.Context, tie Tie) error {
	if !tie.Playing() {
		return nil
	}
	t.changed = append(t.changed, tie.Match)
	m, err := t.service.read(ctx, t.tx, tie.Match)
	if isUnreadable(err) {
		return discard(ctx, t.tx, tie.Match)
	}
	if err != nil || m.Status.Over() {
		return err
	}
	e := t.service.edit(m)
	e.Outcome = &Outcome{Reason: Cancelled}
	e.settle()
	return t.tx.SaveMatch(ctx, m, e.Match)
}

func (t *cupEdit) cancel(ctx context.Context) error {
	t.Status = CalledOff
	for _, tie := range t.Ties {
		if err := t.callOff(ctx, tie); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tournament) schedule() {
	switch open := t.Status == Open; {
	case open && !t.StartsAt.IsZero():
		t.Due = t.StartsAt
	case open && len(t.Entrants) < MinEntrants:
		t.Due = t.Created.Add(emptyLife)
	case open:
		t.Due = t.Created.Add(unstartedLife)
	case t.Status == Running && !t.Paused.IsZero():
		t.Due = t.Paused.Add(longestPause)
	case t.Status == Running && t.Format == League && t.Round < t.LastRound:
		t.Due = t.NextRound
	default:
		t.Due = time.Time{}
	}
}

// runDueTournaments starts, moves on or calls off those whose time has come.
func (s *Service) runDueTournaments(ctx context.Context) error {
	ids, err := s.storeExtras().ClaimDueTournaments(ctx, s.Now(), s.Now().Add(lease), claimBatch)
	for _, id := range ids {
		_, err := s.changeTournament(ctx, id, func(t *cupEdit) error { return t.keepTime(ctx) })
		if err != nil && ctx.Err() == nil && !isUnreadable(err) {
			s.Log.Error("a tournament's time could not be kept", "tournament", id, "error", err)
		}
	}
	return err
}

func (t *cupEdit) keepTime(ctx context.Context) error {
	switch {
	case t.Due.IsZero() || t.now.Before(t.Due):
	case t.Status == Open && !t.StartsAt.IsZero() && len(t.Entrants) >= MinEntrants:
		return t.start(ctx)
	case t.Status == Open || !t.Paused.IsZero():
		t.Expired = true
		return t.cancel(ctx)
	}
	return nil
}
