package game

import (
	"context"
	"time"
)

const (
	// holdStep is how long a turn is held before its board is looked for again.
	holdStep = time.Hour
	// longestHold ends a match whose board stays out of reach.
	longestHold = 72 * time.Hour
)

// BeforeTimeUp sets a check that runs before a turn's time is declared up. It may call
// RestartTurn or HoldTurn; an error puts the decision off for some seconds. Call it before Run.
func (s *Service) BeforeTimeUp(check func(context.Context, *Match) error) { s.beforeTimeUp = check }

// TurnAge is how long a timed match's turn has run.
func (s *Service) TurnAge(m *Match) time.Duration { return m.Allowance() - m.Deadline.Sub(s.now()) }

// RestartTurn gives the turn that m is in its whole time again, because a player could not see it until now.
func (s *Service) RestartTurn(ctx context.Context, m *Match) (*Match, error) {
	return s.reclock(ctx, m, func(e *edit) { e.Deadline, e.Reminded = e.now.Add(e.Allowance()), e.Allowance() < MinTurnTime })
}

// HoldTurn keeps the turn that m is in from running out, because a player cannot see it.
// After three days of that the match is called off.
func (s *Service) HoldTurn(ctx context.Context, m *Match) (*Match, error) {
	return s.reclock(ctx, m, func(e *edit) {
		if e.Unseen == 0 {
			e.Unseen = e.now
		}
		e.Deadline, e.Reminded = e.now.Add(holdStep), true
		if e.now.Sub(e.Unseen) >= longestHold {
			e.Outcome, e.quiet = &Outcome{Reason: Abandoned}, false
		}
	})
}

func (s *Service) reclock(ctx context.Context, m *Match, set func(*edit)) (*Match, error) {
	return s.change(ctx, m.ID, func(e *edit) error {
		if !e.Timed() || e.TurnVersion != m.TurnVersion {
			return errUnchanged
		}
		if e.Call.Reason == Reminder {
			e.Call = Call{}
		}
		e.quiet = true
		set(e)
		return nil
	})
}
