package game

import (
	"context"
	"slices"
)

var errRecordOver = Refuse("record-over")

// takeOver gives a new match another's seed and moves. It is then not rated.
func (m *Match) takeOver(from *Match, log Log) (err error) {
	m.Seed, m.Log, m.Given, m.Casual = from.Seed, slices.Clone(log), len(log), true
	for i := range m.Log {
		m.Log[i].Version, m.Log[i].At = 1, 0
	}
	m.State, m.Outcome, err = m.Log.Replay(m.Rules, m.Setup())
	return err
}

// playOnFrom leaves out a resignation or the like that ended the other match.
func (m *Match) playOnFrom(from *Match) error {
	log := from.Log
	if from.Outcome != nil && len(log) > 0 && log[len(log)-1].Move.shared() {
		log = log[:len(log)-1]
	}
	if m.takeOver(from, log) != nil || m.Outcome != nil { // today's rules may end it sooner than its own did
		return errRecordOver
	}
	return nil
}

// Import stores a transcript as a private match that is over, with its owner in every seat, so that it can be reviewed.
func (s *Service) Import(ctx context.Context, t Transcript, owner Player) (*Match, error) {
	m := &Match{ID: NewID(), Kind: t.Kind, Status: Running, Visibility: Private, Revision: 1, Created: s.Now(), Rules: t.Rules}
	m.Options, m.Edition, m.TurnTime, m.Started = t.Options, t.Edition, t.TurnTime, s.now()
	for _, p := range t.Players {
		m.Players = append(m.Players, Player{Role: owner.Role, User: owner.User, TokenHash: owner.TokenHash, Name: p.Name})
	}
	if err := m.takeOver(t.Match, t.Log); err != nil {
		return nil, err
	}
	if m.Outcome == nil {
		m.Outcome = &Outcome{Reason: Unfinished}
	}
	return m, s.commit(ctx, &edit{Match: m, now: m.Started, wall: m.Created})
}
