package lesson

import (
	"encoding/json"
	"slices"

	"kickabout/game"
)

// Progress is one person's way through one game's course.
type Progress struct {
	rules   game.Rules
	lessons []Lesson
	note
}

// note is what is stored. The tags are a storage format.
type note struct {
	// Version counts the changes to the board, so that an outdated pad is known.
	Version int         `json:"version"`
	Passed  []string    `json:"passed,omitempty"`
	Current string      `json:"current,omitempty"`
	Moves   []game.Move `json:"moves,omitempty"`
	Draft   game.Move   `json:"draft,omitempty"`
	// Missed says that the current lesson has been failed before.
	Missed bool `json:"missed,omitempty"`
}

// ReadProgress reads what Note wrote. Nothing, or a damaged note, is the start of the course.
func ReadProgress(rules game.Rules, stored string) (*Progress, error) {
	teacher, teaches := rules.(Teacher)
	if !teaches {
		return nil, game.ErrNotFound
	}
	p := &Progress{rules: rules, lessons: teacher.Course().Lessons}
	if json.Unmarshal([]byte(stored), &p.note) != nil {
		p.note = note{}
	}
	if p.index() < 0 {
		p.note = note{Version: p.Version, Passed: p.Passed, Current: p.lessons[max(p.firstUnpassed(), 0)].Name}
	}
	if _, err := p.lesson().After(p.Moves); err != nil { // a later release has changed the position
		p.restart()
	}
	return p, nil
}

// Note returns the progress as text to store.
func (p *Progress) Note() string {
	text, _ := json.Marshal(p.note) // plain values always encode
	return string(text)
}

// Pass counts some lessons as passed elsewhere. Unknown names are left out.
func (p *Progress) Pass(names []string) {
	for _, l := range p.lessons {
		if slices.Contains(names, l.Name) && !slices.Contains(p.Passed, l.Name) {
			p.Passed = append(p.Passed, l.Name)
			p.skip(l.Name)
		}
	}
}

// skip leaves a lesson that has been passed elsewhere, if it is the current one and another is still to do.
func (p *Progress) skip(name string) {
	if next := p.firstUnpassed(); p.Current == name && next >= 0 {
		p.Current, p.Missed = p.lessons[next].Name, false
		p.restart()
	}
}

func (p *Progress) index() int {
	return slices.IndexFunc(p.lessons, func(l Lesson) bool { return l.Name == p.Current })
}

func (p *Progress) lesson() Lesson { return p.lessons[p.index()] }

func (p *Progress) firstUnpassed() int {
	return slices.IndexFunc(p.lessons, func(l Lesson) bool { return !slices.Contains(p.Passed, l.Name) })
}

func (p *Progress) restart() { p.Moves, p.Draft, p.Version = nil, "", p.Version+1 }

// Resume is for someone who comes back: it leaves a turn that has been judged, unless that has ended the course.
func (p *Progress) Resume() {
	if sheet := p.Sheet(); sheet.Judged && (sheet.Miss != Passed || !sheet.Complete()) {
		p.goOn(sheet)
	}
}

// GoOn leaves a turn that has been judged: for another try after a miss, and otherwise for the next lesson.
func (p *Progress) GoOn(version int) error {
	sheet := p.Sheet()
	if version != p.Version || !sheet.Judged {
		return game.ErrStale
	}
	p.goOn(sheet)
	return nil
}

func (p *Progress) goOn(from Sheet) {
	p.restart()
	if p.Missed = from.Miss != Passed; p.Missed {
		return
	}
	next := p.firstUnpassed()
	if next < 0 { // they take the course again
		next = (p.index() + 1) % len(p.lessons)
	}
	p.Current = p.lessons[next].Name
}

// Undo takes back the last move of a turn under way.
func (p *Progress) Undo(version int) error {
	if err := p.check(version); err != nil {
		return err
	}
	if !p.Sheet().CanUndo {
		return game.ErrNothingToUndo
	}
	p.Moves, p.Version = p.Moves[:len(p.Moves)-1], p.Version+1
	return nil
}

func (p *Progress) check(version int) error {
	if version != p.Version || p.Sheet().Judged {
		return game.ErrStale
	}
	return nil
}

// Play makes a move as it was typed.
func (p *Progress) Play(version int, text string) error {
	moves, err := p.parse(version, text)
	if err != nil {
		return err
	}
	return p.play(moves...)
}

// Aim replaces the orders that are not locked in yet.
func (p *Progress) Aim(version int, text string) error {
	moves, err := p.parse(version, text)
	if err != nil {
		return err
	}
	return p.draft(moves[0])
}

func (p *Progress) parse(version int, text string) ([]game.Move, error) {
	if err := p.check(version); err != nil {
		return nil, err
	}
	moves, err := p.Sheet().Match.ParseMoves(Learner, text, false)
	if err == nil && len(moves) == 0 {
		return nil, game.ErrEmptyMove
	}
	return moves, err
}

// Press uses one of the game's own controls, and returns the choice that is then under way.
func (p *Progress) Press(version int, control string) (cursor string, err error) {
	if err := p.check(version); err != nil {
		return "", err
	}
	effect, err := p.Sheet().Match.Press(Learner, control)
	switch {
	case err != nil:
	case effect.Move != "":
		err = p.play(effect.Move)
	case effect.Draft != "":
		err = p.draft(effect.Draft)
	}
	return effect.Cursor, err
}

func (p *Progress) draft(orders game.Move) error {
	round, simultaneous := p.lesson().Position.(game.Simultaneous)
	if !simultaneous {
		return game.ErrStale
	}
	if err := round.CheckOrders(Learner, orders); err != nil {
		return err
	}
	p.Draft = orders
	return nil
}

func (p *Progress) play(moves ...game.Move) error {
	all := slices.Concat(p.Moves, moves)
	if _, err := p.lesson().After(all); err != nil {
		return err
	}
	p.Moves, p.Draft, p.Version = all, "", p.Version+1
	if sheet := p.Sheet(); sheet.Judged && sheet.Miss == Passed && !slices.Contains(p.Passed, p.Current) {
		p.Passed = append(p.Passed, p.Current)
	}
	return nil
}
