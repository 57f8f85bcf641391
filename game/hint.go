package game

import "slices"

// Advised is the turn that the coach has advised, when the log had From entries. The tags are a storage format.
type Advised struct {
	From  int    `json:"from"`
	Moves []Move `json:"moves"`
}

// KeepHint stores the advice for a version, unless the match has moved on since.
func (e *Edit) KeepHint(version int, moves []Move) error {
	if e.Version != version || e.Status != Running || slices.Equal(e.HintLeft(), moves) {
		return ErrUnchanged
	}
	e.Advised, e.quiet = &Advised{From: len(e.Log), Moves: moves}, true
	return nil
}

// HintLeft returns what is still to be played of the last hint, for as long as that is being followed.
func (m *Match) HintLeft() []Move {
	if m.Advised == nil || m.Status != Running || m.Advised.From > len(m.Log) {
		return nil
	}
	played, advised := m.Log[m.Advised.From:], m.Advised.Moves
	follows := func(e Entry, move Move) bool { return e.Move == move }
	if len(played) >= len(advised) || !slices.EqualFunc(played, advised[:len(played)], follows) {
		return nil
	}
	return advised[len(played):]
}

// ErrRollFirst refuses a choice before the die has said what there is to choose from.
var ErrRollFirst = Refuse("roll-first")

// MustRoll reports that the mover has no choice yet.
func (m *Match) MustRoll() bool {
	automatic, ok := m.State.(Automatic)
	if ok {
		_, ok = automatic.Routine()
	}
	return ok
}
