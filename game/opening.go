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

// OfflineRequest names the making of a match on a device. So the match has the same ID there and on the server.
func OfflineRequest(key string) string { return "offline " + key }

// Bring is Import for a match that its owner has finished with no server. A seat with a level was the AI's.
func Bring(key string, record *Match, levels []Level, owner Player, at Moment) (*Edit, error) {
	e, err := Import(OfflineRequest(key), record, owner, at)
	switch {
	case err != nil:
		return nil, err
	case e.Outcome.Reason == Unfinished:
		return nil, ErrNotOver
	case len(levels) != len(e.Players) || !slices.Contains(levels, ""):
		return nil, ErrNotPlaying
	}
	for seat, level := range levels {
		if level == "" {
			continue
		}
		if level, err = ParseLevel(string(level), e.Rules.Spec().Levels); err != nil {
			return nil, err
		}
		e.Players[seat] = Player{Role: AI, Level: level}
	}
	e.Host, e.Offline = e.Players.Of(owner.Actor()).First(), true
	if e.Players.numberAIs(); e.Players.With(AI) != 0 {
		e.Players[e.Host] = owner
	}
	return e, nil
}

// SeatToPlayOn is the seat that someone takes who plays on from here, having had a seat or Nobody.
func (m *Match) SeatToPlayOn(had Seat) Seat {
	if m.Simultaneous() {
		return min(max(had, 0), 1)
	}
	return min(max(m.State.Waiting().First(), 0), 1)
}
