package game

import (
	"cmp"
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
	if from.Outcome != nil && len(log) > 0 && log[len(log)-1].Move.Shared() {
		log = log[:len(log)-1]
	}
	if m.takeOver(from, log) != nil || m.Outcome != nil { // today's rules may end it sooner than its own did
		return errRecordOver
	}
	return nil
}

// Import makes a private match that is over from a record, with its owner in every seat, so that it can be reviewed.
func Import(request string, record *Match, owner Player, at Moment) (*Edit, error) {
	m := &Match{ID: IDFor(request), Kind: record.Kind, Status: Running, Visibility: Private, Revision: 1, Created: at.Wall}
	m.Rules, m.Options, m.Edition = record.Rules, record.Options, record.Edition
	m.TurnTime, m.Started = record.TurnTime, at.Instant
	for _, p := range record.Players {
		m.Players = append(m.Players, Player{Role: owner.Role, User: owner.User, TokenHash: owner.TokenHash, Name: p.Name})
	}
	if err := m.takeOver(record, record.Log); err != nil {
		return nil, err
	}
	m.Outcome = cmp.Or(m.Outcome, &Outcome{Reason: Unfinished})
	return &Edit{Match: m, now: at.Instant, wall: at.Wall}, nil
}
