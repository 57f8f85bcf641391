package coach

import (
	"cmp"
	"strconv"
	"strings"

	"kickabout/game"
	"kickabout/game/tutor"
)

// Press applies an action to a puzzle or a drill through do, where a move is one of the game's own controls.
func Press(do func(action string) (tutor.Puzzle, error), action string) (tutor.Puzzle, error) {
	version, control, pressed := strings.Cut(action, ".")
	if !pressed || !tutor.IsMove(control) {
		return do(action)
	}
	puzzle, err := do(tutor.Look)
	if err != nil || !puzzle.Playable() || version != strconv.Itoa(puzzle.Version) {
		return puzzle, cmp.Or[error](err, game.ErrStale)
	}
	effect, err := puzzle.Match.Press(puzzle.Solver, control)
	if puzzle.Cursor = effect.Cursor; err != nil || effect.Move == "" {
		return puzzle, err
	}
	return do(version + "." + string(effect.Move))
}
