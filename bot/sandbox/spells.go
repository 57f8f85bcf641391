package sandbox

import "time"

// spells are the faults that outlast a request, such as a long 429 or a deleted board. They take turns in a seeded order.
type spells struct {
	last                 time.Time
	coming               []int
	had                  int
	deleteNext, lockNext bool
}

// Spells counts the bad spells so far. Each seven in a row hold one of every kind.
func (s *Sandbox) Spells() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.spells.had
}

// haveBadSpell starts the next spell if it is due. At a share of 0.1 that is every 30 units of Pace.
func (s *Sandbox) haveBadSpell() {
	share := s.faults.currentShare()
	if share == 0 || time.Since(s.spells.last) < time.Duration(3*float64(s.Pace)/share) {
		return
	}
	limit := func(kind Limit) func() {
		return func() { s.limits.next, s.limits.length = kind, s.paces(60) }
	}
	kinds := []func(){
		limit(RouteLimit), limit(EdgeLimit), limit(GlobalLimit),
		func() { s.invalidateSessions(s.paces(8)) },
		s.askToResume,
		func() { s.spells.deleteNext = true },
		func() { s.spells.lockNext = true },
	}
	if len(s.spells.coming) == 0 {
		s.spells.coming = s.faults.shuffled(len(kinds))
	}
	kinds[s.spells.coming[0]]()
	s.spells.coming, s.spells.last = s.spells.coming[1:], time.Now()
	s.spells.had++
}

// sabotage deletes a board or locks its thread just before the bot edits it, if such a spell is pending.
func (s *Sandbox) sabotage(id string) {
	switch m := s.messages[id]; {
	case m == nil || m.Only != "" || len(m.Files) == 0:
	case s.spells.lockNext && m.Channel.Parent != "":
		s.spells.lockNext, m.Channel.state = false, Locked
		s.placesChanged()
	case s.spells.deleteNext:
		s.spells.deleteNext = false
		s.deleteMessage(id)
	}
}
