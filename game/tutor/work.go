package tutor

import (
	"slices"

	"kickabout/game"
)

// Verdict says how someone stands in a puzzle, as the catalog names it.
type Verdict string

// The verdicts.
const (
	Fresh    Verdict = "fresh"
	Right    Verdict = "right"
	Wrong    Verdict = "wrong"    // the opponent escapes
	Punished Verdict = "punished" // the opponent wins by force
	Lost     Verdict = "lost"     // the try itself loses
	Solved   Verdict = "solved"
	Revealed Verdict = "revealed" // the solution was asked for
)

// The actions on a puzzle that are not moves.
const (
	Undo   = "undo"
	Hint   = "hint"
	Reveal = "reveal"
	Retry  = "retry"
	// Earlier and Later step through a refutation or the solution.
	Earlier = "earlier"
	Later   = "later"
)

// work is how far someone has come in one puzzle. The tags are a storage format.
type work struct {
	Steps   string  `json:"steps"`           // both sides', since the puzzle's position
	Tries   int     `json:"tries,omitempty"` // that failed
	Verdict Verdict `json:"verdict"`
	// Hints counts those asked for, and Pointed is the move of the last.
	Hints   int       `json:"hints,omitempty"`
	Pointed game.Move `json:"pointed,omitempty"`
	// Line is a wrong try with its refutation, or the solution. So many of its turns are Shown after the steps.
	Line  game.Line `json:"line,omitempty"`
	Shown int       `json:"shown,omitempty"`
	// WinsIn is how soon the opponent wins in a refutation, or 0.
	WinsIn int `json:"wins_in,omitempty"`
}

func (w work) open() bool    { return w.Verdict != "" && w.Verdict != Solved && w.Verdict != Revealed }
func (w work) halfWay() bool { return w.open() && w.Steps != "" }

// desk is work with the puzzle that it is on.
type desk struct {
	*work
	problem
	book  *Book
	setup game.Setup
	// history leads to the puzzle's position, in which the solver has so many turns.
	history []game.Move
	turns   int
}

// standing is where the steps have led.
type standing struct {
	solver game.Seat
	// settled holds the steps of the whole turns, which lead to the position before. Those of turn follow.
	settled, turn []game.Move
	before        game.State
	turnsLeft     int
}

func (s standing) now() game.State { return After(s.before, s.turn) }

func (d desk) stand() standing {
	start := After(d.book.Rules.Start(d.setup), d.history)
	s := standing{solver: start.Waiting().First(), before: start}
	for _, step := range d.book.moves(d.Steps) {
		if s.turn = append(s.turn, step); s.now().Turn() > s.before.Turn() {
			s.before, s.settled, s.turn = s.now(), append(s.settled, s.turn...), nil
		}
	}
	if s.turnsLeft = d.turns; d.goal() == Win {
		s.turnsLeft -= (s.before.Turn() - start.Turn()) / 2
	}
	return s
}

// do applies an action or a move.
func (d desk) do(action string) error {
	switch {
	case action == Earlier || action == Later:
		return d.leaf(action)
	case !d.open():
		return game.ErrStale
	case action == Retry:
		d.Line, d.Shown, d.Verdict = nil, 0, Fresh
		return nil
	case action == Reveal:
		return d.reveal()
	case action == Hint:
		return d.hint()
	case d.Line != nil:
		return game.ErrStale
	case action == Undo:
		return d.undo()
	}
	return d.step(game.Move(action))
}

func (d desk) leaf(action string) error {
	shown := d.Shown + 1
	if action == Earlier {
		shown = d.Shown - 1
	}
	if shown < 0 || shown > len(d.Line) {
		return game.ErrStale
	}
	d.Shown = shown
	return nil
}

func (d desk) setSteps(parts ...[]game.Move) {
	d.Steps, d.Pointed = d.book.text(slices.Concat(parts...)), ""
}

func (d desk) undo() error {
	s := d.stand()
	if s.turn == nil {
		return game.ErrNothingToUndo
	}
	d.setSteps(s.settled, s.turn[:len(s.turn)-1])
	return nil
}

// hint points out the next move, after taking back a turn that has gone wrong. The first hint never gives a whole turn away.
func (d desk) hint() error {
	s := d.stand()
	solution := d.solution(s.now(), s.turnsLeft)
	if solution == nil {
		d.setSteps(s.settled)
		solution = d.solution(s.before, s.turnsLeft)
	}
	if solution == nil {
		return ErrUnjudged
	}
	d.Line, d.Shown, d.Verdict = nil, 0, Fresh
	if d.Hints++; d.Hints > 1 || len(solution[0]) > 1 || d.goal() == Improve {
		d.Pointed = solution[0][0]
	}
	return nil
}

func (d desk) reveal() error {
	s := d.stand()
	solution := d.solution(s.before, s.turnsLeft)
	if solution == nil {
		return ErrUnjudged
	}
	d.setSteps(s.settled)
	d.Line, d.Shown, d.Verdict = solution, 1, Revealed
	return nil
}

// step plays a move. A whole turn gets the longest defence if it is right, and otherwise its refutation.
func (d desk) step(move game.Move) error {
	s := d.stand()
	after, turn := s.now(), append(s.turn, move)
	if err := after.Play(s.solver, move); err != nil {
		return err
	}
	if after.Turn() == s.before.Turn() {
		d.setSteps(s.settled, turn)
		d.Verdict = Fresh // the last one was about another turn
		return nil
	}
	right, err := d.accepts(s.before, turn, s.turnsLeft)
	switch {
	case err != nil:
	case right:
		d.accept(s, turn, after)
	default:
		d.reject(s, turn, after)
	}
	return err
}

func (d desk) accept(s standing, turn []game.Move, after game.State) {
	var reply []game.Move
	if _, over := decided(after); !over {
		reply = d.answer(after, s.turnsLeft)
	}
	d.setSteps(s.settled, turn, reply)
	d.Verdict = Right
	if _, over := decided(After(after, reply)); over || reply == nil {
		d.Verdict = Solved
	}
}

func (d desk) reject(s standing, turn []game.Move, after game.State) {
	d.setSteps(s.settled)
	d.Tries++
	d.Line, d.Shown, d.Verdict = game.Line{turn}, 1, Lost
	if _, over := decided(after); over {
		return
	}
	refutation, winsIn := d.refute(after, s.turnsLeft)
	d.Line, d.Shown, d.WinsIn, d.Verdict = append(d.Line, refutation...), 2, winsIn, Wrong
	if winsIn > 0 {
		d.Verdict = Punished
	}
}
