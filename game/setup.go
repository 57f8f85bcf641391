package game

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Setup is all that a match needs, besides its moves, to be replayed.
type Setup struct {
	Options Options
	Seed    Seed
	Seats   int
	// Edition is that of the rules when the match was made, so that a later rule leaves its replay alone.
	Edition int
}

// Edition 1 ends Quoridor on the third repetition, and at a longest match. The first release's matches are of edition 0.
const Edition = 1

// Seed is a match's secret source of chance.
type Seed string

// MaxSpelled is the most draws that a seed spells out.
const MaxSpelled = 600

// SpelledSeed matches a seed that ends in Seeded.DrawsSoFar. Its groups are the seed proper and the two kinds of draws.
var SpelledSeed = regexp.MustCompile(`^([A-Z0-9]+)/([0-9]*)/([0-9]+)$`)

// Commitment is the seed's SHA-256, which can be shown while the seed is secret.
func (s Seed) Commitment() string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:])
}

// Draw returns the nth number below limit for a purpose: the first four bytes
// of SHA-256("seed:purpose:n") as a big-endian number, modulo limit.
func (s Seed) Draw(purpose string, n, limit int) int {
	sum := sha256.Sum256([]byte(string(s) + ":" + purpose + ":" + strconv.Itoa(n)))
	return int((uint32(sum[0])<<24 | uint32(sum[1])<<16 | uint32(sum[2])<<8 | uint32(sum[3])) % uint32(limit))
}

// NormalizeName folds a typed name to the form that options, games and levels have.
func NormalizeName(name string) string {
	return strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(name, "_", " "))), "-")
}

// Complete checks the chosen options and fills in the defaults.
func (s Spec) Complete(chosen Options) (Options, error) {
	all := Options{}
	for _, option := range s.Options {
		all[option.Name] = option.Values[0]
	}
	for name, value := range chosen {
		i := slices.IndexFunc(s.Options, func(o Option) bool { return o.Name == NormalizeName(name) })
		if i < 0 {
			return nil, ErrUnknownOption.With("Text", name)
		}
		option := s.Options[i]
		if !slices.Contains(option.Values, NormalizeName(value)) {
			return nil, ErrBadChoice.With("Text", value, "Choices", strings.Join(option.Values, ", "))
		}
		all[option.Name] = NormalizeName(value)
	}
	return all, nil
}

// ParseLevel returns the level among levels that text names.
func ParseLevel(text string, levels []Level) (Level, error) {
	names := make([]string, len(levels))
	for i, level := range levels {
		if names[i] = string(level); names[i] == NormalizeName(text) {
			return level, nil
		}
	}
	return "", ErrBadChoice.With("Text", text, "Choices", strings.Join(names, ", "))
}

// Library holds the games that a service offers.
type Library []Rules

// Find returns the rules of a game, or a Refusal that lists the games.
func (l Library) Find(kind Kind) (Rules, error) {
	names := make([]string, len(l))
	for i, rules := range l {
		if names[i] = string(rules.Spec().Kind); names[i] == NormalizeName(string(kind)) {
			return rules, nil
		}
	}
	return nil, ErrBadChoice.With("Text", string(kind), "Choices", strings.Join(names, ", "))
}
