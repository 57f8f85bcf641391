package tutor

import "slices"

// Kin keeps out puzzles that are mirror images of each other, or steps of one solution.
type Kin struct {
	book *Book
	// starts holds the likeness of each puzzle, and near that of the positions which lead to one or follow from it.
	starts, near map[string]bool
	problems     *problems
}

// NewKin returns one that knows no puzzle yet.
func NewKin(b *Book) *Kin { return &Kin{b, map[string]bool{}, map[string]bool{}, newProblems(b.Rules)} }

// Admit takes a puzzle in, unless it is related to one that has been taken.
func (k *Kin) Admit(t Task) bool {
	start, near := k.book.Likeness(k.book.Position(t)), k.around(t)
	if k.starts[start] || k.near[start] || slices.ContainsFunc(near, func(position string) bool { return k.starts[position] }) {
		return false
	}
	k.starts[start] = true
	for _, position := range near {
		k.near[position] = true
	}
	return true
}

// around returns the positions of a puzzle's solution, and those from which another's could have led to it.
func (k *Kin) around(t Task) (positions []string) {
	b := k.book
	kickOff := b.Rules.Start(b.setup())
	history := turnsIn(kickOff, b.moves(t.History))
	early := max(len(history)-2*len(b.Wins), 0)
	s := After(kickOff, history[:early]...)
	for _, turn := range append(history[early:], k.problems.of(t).solution(b.Position(t), t.Turns)...) {
		s = After(s, turn)
		positions = append(positions, b.Likeness(s))
	}
	return positions
}
