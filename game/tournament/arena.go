package tournament

import (
	"time"

	"kickabout/game"
)

// Bounds of an arena's length.
const (
	ShortestArena = 10 * time.Minute
	LongestArena  = 3 * time.Hour
)

const (
	// lastCall is how long before the bell pairing stops.
	lastCall = time.Minute
	// mostArenaTies bounds what is stored. A full arena of the longest kind reaches it at under five minutes a match.
	mostArenaTies = 5000
	// fewestTurnsToDraw is how many turns each side must have played for an agreed draw to score.
	fewestTurnsToDraw = 5
	// streakLength is how many wins in a row double the points that follow.
	streakLength = 2
)

var (
	errArenaOnly   = game.Refuse("arena-only")
	errArenaLength = game.Refuse("arena-length")
	errArenaBestOf = game.Refuse("arena-best-of")
	errEmptyArena  = &game.Refusal{Code: "empty-arena", Class: game.Conflict}
)

func (t *Tournament) checkArena() error {
	switch {
	case t.Format != Arena && t.Length != 0:
		return errArenaOnly
	case t.Format != Arena:
		return nil
	case t.Length < ShortestArena || t.Length > LongestArena:
		return errArenaLength
	case t.BestOf > 1:
		return errArenaBestOf
	}
	return nil
}

// pastTheBell reports that an arena's time is up. Its clock stands still while it is paused.
func (t *Tournament) pastTheBell(moment time.Time) bool {
	return t.Format == Arena && t.Paused.IsZero() && !moment.Before(t.EndsAt)
}

// playArena is Playable for an arena. The matches that are running at the bell are played out, and count only for the ratings.
func (t *Tournament) playArena(now time.Time) []int {
	over := t.pastTheBell(now)
	for n, tie := range t.Pairings {
		if tie.Result == Unplayed && (over || tie.Match == "") { // a cancelled match is not played again
			t.Pairings[n].Result = Uncounted
		}
	}
	t.LookAgain = time.Time{}
	if over {
		t.Queue = nil
		t.conclude(now)
		return nil
	}
	t.refreshQueue(now)
	if t.EndsAt.Sub(now) < lastCall || len(t.Pairings) >= mostArenaTies {
		return nil
	}
	return t.pairQueue(now)
}

// hastyDraw keeps two friends from collecting an arena's points without playing.
func hastyDraw(m *game.Match) bool {
	return m.Outcome.Reason == game.Agreed && min(m.TurnsOf(0), m.TurnsOf(1)) < fewestTurnsToDraw
}

// arenaPoints gives 2 for a win and 1 for a draw, and twice that on a streak.
func (c card) arenaPoints() (points float64) {
	streak := 0
	for _, e := range c {
		if e.pending {
			continue
		}
		if points += 2 * e.points; streak >= streakLength {
			points += 2 * e.points
		}
		if streak++; e.points < 1 {
			streak = 0
		}
	}
	return points
}
