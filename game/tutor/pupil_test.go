package tutor_test

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/papersoccer"
	paperbook "kickabout/game/papersoccer/coach"
	quoridorbook "kickabout/game/quoridor/coach"
	"kickabout/game/tutor"
)

func paperBook() *tutor.Book { return paperbook.Book(papersoccer.New()) }

func eachBook(t *testing.T, test func(*testing.T, *tutor.Book)) {
	for _, book := range []*tutor.Book{paperBook(), quoridorbook.Book()} {
		t.Run(string(book.Rules.Spec().Kind), func(t *testing.T) {
			t.Parallel()
			test(t, book)
		})
	}
}

// only returns a book with those of its tasks that fit.
func only(book *tutor.Book, fits func(tutor.Task) bool) *tutor.Book {
	some := *book
	some.Tasks = slices.DeleteFunc(slices.Clone(book.Tasks), func(t tutor.Task) bool { return !fits(t) })
	return &some
}

func winsIn(turns int) func(tutor.Task) bool {
	return func(t tutor.Task) bool { return t.Turns == turns && t.Theme != tutor.Defence }
}

// noon is that of a Tuesday.
var noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

// pupil is a person with a book.
type pupil struct {
	*testing.T
	book  *tutor.Book
	notes tutor.Notes
	now   time.Time
	tutor.Puzzle
}

func newPupil(t *testing.T, book *tutor.Book) *pupil { return &pupil{T: t, book: book, now: noon} }

// pupilAt has one task before them.
func pupilAt(t *testing.T, book *tutor.Book, task tutor.Task) *pupil {
	one := *book
	one.Tasks = []tutor.Task{task}
	p := newPupil(t, &one)
	p.do(tutor.Daily)
	return p
}

func (p *pupil) do(action string) {
	p.Helper()
	var err error
	p.Puzzle, p.notes, err = p.book.Puzzle(p.notes, action, p.now)
	fixture.Must(p, err)
}

// act does something to the puzzle as it stands.
func (p *pupil) act(step string) {
	p.Helper()
	p.do(strconv.Itoa(p.Version) + "." + step)
}

func (p *pupil) try(turn []game.Move) {
	p.Helper()
	for _, move := range turn {
		p.act(string(move))
	}
}

func (p *pupil) playRight() { p.try(fixture.RightTurn(p, p.book, p.Puzzle)) }
func (p *pupil) playWrong() { p.try(fixture.WrongTurn(p, p.book, p.Puzzle)) }

func (p *pupil) solve() {
	for !p.Solved() {
		p.playRight()
	}
}

func (p *pupil) position() string { return written(p, p.Match.State) }

func written(t testing.TB, s game.State) string {
	position, err := s.Public()
	fixture.Must(t, err)
	return string(position)
}
