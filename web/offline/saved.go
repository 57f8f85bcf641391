package offline

import (
	"encoding/json"
	"time"

	"kickabout/game"
	"kickabout/game/tutor"
)

// match is one that lives on the device.
type match struct {
	*game.Match
	// key is the secret behind its ID.
	key string
	// review is nil until one has been asked for.
	review *tutor.Review
}

// saved is a match as the browser keeps it. The tags are a storage format.
type saved struct {
	Key     string        `json:"key"`
	Game    game.Kind     `json:"game"`
	Version int           `json:"version"`
	Players game.Players  `json:"players"`
	Log     []savedMove   `json:"log"`
	Details game.Details  `json:"details"`
	Review  *tutor.Review `json:"review,omitempty"`
}

type savedMove struct {
	Seat         game.Seat `json:"s,omitempty"`
	Move         game.Move `json:"m"`
	Version      int       `json:"v"`
	Milliseconds int64     `json:"t,omitempty"`
}

func (m match) save() (string, error) {
	s := saved{Key: m.key, Game: m.Kind, Version: m.Version, Players: m.Players, Details: m.Details, Review: m.review}
	for _, e := range m.Log {
		s.Log = append(s.Log, savedMove{e.Seat, e.Move, e.Version, e.At.Milliseconds()})
	}
	text, err := json.Marshal(s)
	return string(text), err
}

// Restore reads a match that a call has saved.
func Restore(text string, library game.Library) (*game.Match, error) {
	m, err := restore(text, library)
	return m.Match, err
}

func restore(text string, library game.Library) (match, error) {
	var s saved
	if err := json.Unmarshal([]byte(text), &s); err != nil {
		return match{}, err
	}
	m := &game.Match{
		ID: game.IDFor(game.OfflineRequest(s.Key)), Kind: s.Game, Status: game.Running, Visibility: game.Private,
		Version: s.Version, Players: s.Players, Details: s.Details,
	}
	if m.Outcome != nil {
		m.Status = game.Finished
	}
	for _, move := range s.Log {
		at := time.Duration(move.Milliseconds) * time.Millisecond
		m.Log = append(m.Log, game.Entry{Seat: move.Seat, Move: move.Move, Version: move.Version, At: at})
	}
	return match{m, s.Key, s.Review}, m.Revive(library)
}
