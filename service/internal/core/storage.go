package core

import (
	"time"

	"kickabout/game"
	"kickabout/kit/throttle"
	"kickabout/service/access"
)

// What a match and a move take in the database with their indexes, in bytes, rounded up.
const matchBytes, moveBytes = 2500, 80

// DefaultStorage is how many bytes a person and an address may store at once, and then in a day.
var DefaultStorage = throttle.Limit{
	Person:  throttle.Rate{Burst: 10e6, Every: 24 * time.Hour / 50e6},
	Address: throttle.Rate{Burst: 25e6, Every: 24 * time.Hour / 100e6},
}

var errStoredEnough = &game.Refusal{Code: "stored-enough", Class: game.Limited}

// Storage bounds how fast anyone can make the database grow. A move is never refused: its cost delays their next match.
type Storage struct {
	bytes *throttle.Throttle
	now   func() time.Time
}

// Check refuses a new match to someone who has used up their allowance.
func (s Storage) Check(who access.Asker) error {
	if _, wait := s.bytes.Reserve(who.Caller(), s.now()); wait > 0 {
		return errStoredEnough
	}
	return nil
}

// Charge counts what an edit has stored. Before is nil for a new match.
func (s Storage) Charge(who access.Asker, before, after *game.Match) {
	if before == nil {
		s.bytes.Charge(who.Caller(), s.now(), matchBytes+moveBytes*len(after.Log))
	} else if added := len(after.Log) - len(before.Log); added > 0 {
		s.bytes.Charge(who.Caller(), s.now(), moveBytes*(added+lastMovesOfAI(before)))
	}
}

// lastMovesOfAI counts those that end the log, which whoever moves next pays for.
func lastMovesOfAI(m *game.Match) (n int) {
	for n < len(m.Log) && m.Players.With(game.AI).Has(m.Log[len(m.Log)-1-n].Seat) {
		n++
	}
	return n
}
