package game

import (
	"context"
	"sync"
	"time"
)

const (
	// lease is how long one process has for a due match before another may take it.
	lease = 5 * time.Second
	// soloLife ends matches against the AI that nobody comes back to.
	soloLife = 30 * 24 * time.Hour
	// maxIdleRounds is how many rounds in a row may pass with nobody acting.
	maxIdleRounds = 2
	claimBatch    = 64
)

func challengeLife(m *Match) time.Duration {
	switch {
	case m.Players.Where(Player.isMember)&m.Players.With(Invited) != 0: // one that is connected answers at once
		return 10 * time.Minute
	case m.Players[m.Host].Role == Program:
		return time.Hour
	}
	return 24 * time.Hour
}

// remindAt is halfway through the turn, or after an hour if that comes first.
func (m *Match) remindAt() Instant {
	return m.Deadline.Add(min(m.Allowance()/2, time.Hour) - m.Allowance())
}

// settle brings status, version and clock in line with what an edit did.
func (e *edit) settle() {
	if !e.quiet {
		e.playRoutine()
		e.Version++
	}
	if e.Outcome != nil && !e.Status.Over() {
		e.Status, e.Ended, e.Call, e.Drafts, e.Code = Finished, e.wall, Call{}, [MaxSeats]Move{}, ""
		if len(e.Outcome.Ranks) == 0 {
			e.Status = CalledOff
		}
	}
	if e.Status == Running {
		e.windClock()
	}
	e.Due = e.nextDue()
	if e.Status == Running && e.NoticeAt != 0 {
		e.Due = min(e.Due, e.NoticeAt)
	}
}

func (e *edit) nextDue() Instant {
	switch {
	case e.Status.Over():
		return 0
	case e.Seek != nil:
		return min(e.now.Add(seekEvery), e.Deadline)
	case e.waitingAI() != Nobody:
		return min(e.now.Add(e.pause()+lease), e.Deadline)
	case e.Timed() && !e.Reminded:
		return e.remindAt()
	}
	return e.Deadline
}

// Run keeps the clocks and plays the AI's turns until ctx ends.
func (s *Service) Run(ctx context.Context) {
	var workers sync.WaitGroup
	defer workers.Wait()
	workers.Go(func() { s.runAI(ctx) })
	// Beats go on by themselves, so that a slow deadline does not count as downtime.
	workers.Go(func() {
		s.eachTick(ctx, func(ctx context.Context) error {
			_, err := s.keepPulse(ctx)
			return err
		})
	})
	s.eachTick(ctx, func(ctx context.Context) error {
		if running, err := s.keepPulse(ctx); !running {
			return err
		}
		return s.RunDue(ctx)
	})
}

func (s *Service) eachTick(ctx context.Context, work func(context.Context) error) {
	ticker := time.NewTicker(s.Tick)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if err := work(ctx); err != nil && ctx.Err() == nil {
			s.Log.Error("clocks are waiting for the database", "error", err)
		}
	}
}

// RunDue acts on the matches and tournaments whose time has come.
func (s *Service) RunDue(ctx context.Context) error {
	now := s.now()
	ids, err := s.Store.ClaimDue(ctx, now, now.Add(lease), claimBatch)
	var all sync.WaitGroup
	for _, id := range ids {
		all.Go(func() {
			defer s.survive(id)
			if err := s.keepDeadline(ctx, id); err != nil && ctx.Err() == nil && !isUnreadable(err) {
				s.Log.Error("a deadline could not be kept", "match", id, "error", err)
			}
		})
	}
	all.Wait()
	return orElse(err, s.runDueTournaments(ctx))
}

// keepDeadline leaves a match that it cannot judge yet to come up again when its lease is over.
func (s *Service) keepDeadline(ctx context.Context, id ID) error {
	m, err := s.Match(ctx, id)
	if err != nil {
		return err
	}
	checked := m.outOfTime(s.now())
	if checked && s.beforeTimeUp(ctx, m) != nil {
		return nil
	}
	present, err := s.present(ctx, m)
	if err != nil {
		return err
	}
	m, err = s.change(ctx, id, func(e *edit) error {
		switch {
		case e.outOfTime(e.now) && !checked:
			return errUnchanged
		case e.Status == Open && e.Seek != nil && e.now < e.Deadline:
			return s.seekAgain(ctx, e)
		case e.Status == Running && e.noticeDue(e.now) && e.now < e.Deadline:
			e.giveNotice(present)
			return nil
		}
		return e.expire()
	})
	if err == nil {
		s.wakeAI(m)
	}
	return err
}

func (m *Match) outOfTime(now Instant) bool { return m.Timed() && now >= m.Deadline }

// survive keeps one match's panic from ending the others.
func (s *Service) survive(id ID) {
	if cause := recover(); cause != nil {
		s.Log.Error("panic", "match", id, "cause", cause)
	}
}

func (e *edit) expire() error {
	late := e.now >= e.Deadline
	switch {
	case e.Status.Over() || e.waitingAI() != Nobody:
		return errUnchanged
	case !late && e.Timed() && !e.Reminded && e.now >= e.remindAt():
		e.Reminded, e.NoticeAt, e.quiet = true, 0, true
		e.call(e.Waiting()&e.Players.Where(func(p Player) bool { return p.Role == Person && !p.Taste.NoReminders }), Reminder)
	case !late:
		e.quiet = true // the claim moved Due, and saving puts it back
	case e.Status == Open:
		e.Outcome = &Outcome{Reason: Expired}
	case !e.Timed():
		e.Outcome = &Outcome{Reason: Abandoned}
	default:
		return e.timeUp()
	}
	return nil
}
