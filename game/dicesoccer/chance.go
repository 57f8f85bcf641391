package dicesoccer

import (
	"strings"

	"kickabout/game"
)

// A seed of the form FRESH/ROLLS/LINE-UPS spells out the first draws of both kinds, a digit each. So a copy of
// a running match can have its past, and learn nothing of its future.

// chance gives the draws of one match.
type chance struct {
	seed           game.Seed
	rolls, lineUps string
}

func chanceOf(seed game.Seed) chance {
	parts := game.SpelledSeed.FindStringSubmatch(string(seed))
	if parts == nil {
		return chance{seed: seed}
	}
	return chance{seed, parts[2], parts[3]}
}

func (c chance) roll(turn int) int { return 1 + c.draw("roll", c.rolls, turn, 6) }

// lineUpDraws is how many draws one line-up of both teams numbers.
const lineUpDraws = 2 * TeamSize

// lineUp returns a line-up's draws, as digits. A goalkeeper's is 0.
func (c chance) lineUp(setUp int) string {
	digits := make([]byte, lineUpDraws)
	for i := range digits {
		digits[i] = '0' + byte(c.draw("line-up", c.lineUps, setUp*lineUpDraws+i, max(i%TeamSize, 1)))
	}
	return string(digits)
}

func (c chance) draw(purpose, spelled string, n, limit int) int {
	if n < len(spelled) {
		return int(spelled[n]-'0') % limit
	}
	return c.seed.Draw(purpose, n, limit)
}

// DrawsSoFar implements game.Seeded.
func (s *State) DrawsSoFar() game.Seed {
	rolls := strings.Map(func(die rune) rune { return '0' + die - 1 }, s.rolls)
	return game.Seed("/" + rolls + "/" + s.lineUps)
}

func (s *State) lineUp() {
	draws := s.chance.lineUp(s.Score[0] + s.Score[1])
	s.Board, s.lineUps = lineUp(draws), s.lineUps+draws
}
