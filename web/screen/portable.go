package screen

import (
	"slices"

	"kickabout/game"
	"kickabout/game/record"
	"kickabout/service/access"
	"kickabout/text"
)

// Portable is a match of one person's on its way between the server and their device.
type Portable struct {
	// Record is in the usual notation. Levels has each seat's, or "" for the person's.
	Record string       `json:"record"`
	Levels []game.Level `json:"levels"`
}

// NewPortable holds the match's seed.
func NewPortable(m *game.Match, l text.Language) *Portable {
	p := &Portable{Record: record.Notation(m, l.PlainPlayer)}
	for _, player := range m.Players {
		p.Levels = append(p.Levels, player.Level)
	}
	return p
}

// NoSeed stands for the seed in a running match's copy.
const NoSeed game.Seed = "COPY"

// longestCopy bounds what each state of a match carries.
const longestCopy = 1000

// copyOf is nil unless the viewer is playing the AI. It holds nothing that they cannot see.
func copyOf(v *access.View, l text.Language) *Portable {
	alone := v.Players.Solo() && v.Players.With(game.AI) != 0 && v.Own&v.Players.With(game.Person, game.Guest) != 0
	if v.Status != game.Running || !alone || v.Out(v.Seat) || len(v.Log) > longestCopy {
		return nil
	}
	shown := *v.Match
	shown.Seed = NoSeed
	if seeded, ok := v.State.(game.Seeded); ok {
		shown.Seed += seeded.DrawsSoFar()
	}
	if len(shown.Seed) > game.MaxSpelled {
		return nil
	}
	shown.Log = slices.DeleteFunc(slices.Clone(v.Log), func(e game.Entry) bool { return e.Move == "" }) // orders not yet launched
	return NewPortable(&shown, l)
}
