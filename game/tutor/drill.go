package tutor

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"kickabout/game"
)

// ErrNoMistakes refuses a drill of a match in which there is nothing to learn from.
var ErrNoMistakes = game.Refuse("no-mistakes")

// drill is someone's way through their mistakes in one match. The tags are a storage format.
type drill struct {
	Version int     `json:"version"`
	Match   game.ID `json:"match"`
	Index   int     `json:"index"`
	work
}

// Lesson is a reviewed match, and the seats whose mistakes are to be learnt from.
type Lesson struct {
	Match  *game.Match
	Review *Review
	Seats  game.Seats
}

// CanDrill reports that some seats have mistakes to learn from, in a game that has puzzles.
func CanDrill(m *game.Match, r *Review, seats game.Seats) bool {
	_, hasPuzzles := m.Rules.(Rules)
	return hasPuzzles && len(r.Of(seats)) > 0
}

// Drill replays mistakes as puzzles, which count in no rating. It applies an action to a note as Puzzle does, and returns the note
// to store. Another goes on to the next mistake, and from the last to the first.
func (b *Book) Drill(l Lesson, note, action string) (Puzzle, string, error) {
	mistakes := l.Review.Of(l.Seats)
	if len(mistakes) == 0 {
		return Puzzle{}, note, ErrNoMistakes
	}
	var d drill
	if json.Unmarshal([]byte(note), &d) != nil || d.Match != l.Match.ID || d.Index >= len(mistakes) {
		d = drill{Version: d.Version + 1, Match: l.Match.ID, work: work{Verdict: Fresh}}
	}
	switch version, step, _ := strings.Cut(action, "."); {
	case action == Resume || action == Look:
	case version != strconv.Itoa(d.Version):
		return Puzzle{}, note, game.ErrStale
	case step == Another:
		d.Version, d.Index, d.work = d.Version+1, (d.Index+1)%len(mistakes), work{Verdict: Fresh}
	default:
		if err := b.deskFor(l.Match, mistakes[d.Index], &d.work).do(step); err != nil {
			return Puzzle{}, note, err
		}
		d.Version++
	}
	puzzle := b.deskFor(l.Match, mistakes[d.Index], &d.work).describe(d.Version)
	puzzle.Drilled = Drilled{d.Index + 1, len(mistakes), mistakes[d.Index].Fault}
	stored, err := json.Marshal(d)
	return puzzle, string(stored), err
}

func (b *Book) deskFor(m *game.Match, mistake Mistake, w *work) desk {
	_, turns := split(m)
	history := slices.Concat(turns[:mistake.Turn]...)
	before := After(b.Rules.Start(m.Setup()), history)
	return desk{w, improving{newProblems(b.Rules), mistake, before}, b, m.Setup(), history, 1}
}
