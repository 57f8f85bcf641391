package coach

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/engine"
	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
	"kickabout/game/tutor"
)

var book = Book(papersoccer.New())

func positionOf(t *testing.T, task tutor.Task) *papersoccer.State {
	history, err := pitch.ParseDigits(task.History)
	fixture.Must(t, err)
	return papersoccer.NewState(variant).After(history)
}

// pupil is a person who works through a book.
type pupil struct {
	*testing.T
	tutor.Puzzle
	book  tutor.Book
	notes tutor.Notes
	now   time.Time
}

// newPupil starts on the day's puzzle in a book of some tasks.
func newPupil(t *testing.T, now time.Time, tasks ...tutor.Task) *pupil {
	p := &pupil{T: t, book: *book, now: now}
	p.book.Tasks = tasks
	p.do(tutor.Daily)
	return p
}

var noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

func (p *pupil) do(action string) {
	var err error
	p.Puzzle, p.notes, err = p.book.Puzzle(p.notes, action, p.now)
	fixture.Must(p, err)
}

func (p *pupil) position() *pitch.Position { return &p.Match.State.(*papersoccer.State).Rally.Position }

func (p *pupil) try(turn pitch.Steps) {
	for _, step := range turn {
		p.do(fmt.Sprintf("%d.%d", p.Version, step))
	}
}

func (p *pupil) solve() {
	for solver := engine.NewSolver(); !p.Solved; {
		solver.Reset(network.Embedded(variant), engine.Limits{})
		turn := solver.WinningTurn(p.position(), p.TurnsLeft)
		p.try(turn)
		if turn == nil || p.Tries > 0 {
			p.Fatalf("%s: %v does not win", p.notes.Own, turn)
		}
	}
}

func TestEveryPuzzleIsWonInItsTurnsAndNoFewer(t *testing.T) {
	solver, lengths := engine.NewSolver(), map[int]int{}
	for _, puzzle := range book.Tasks {
		now := positionOf(t, puzzle)
		solver.Reset(network.Embedded(variant), engine.Limits{})
		if lengths[puzzle.Turns]++; solver.WinningTurn(&now.Rally.Position, puzzle.Turns-1) != nil || !solver.Exact() ||
			solver.WinningTurn(&now.Rally.Position, puzzle.Turns) == nil {
			t.Errorf("%+v is not proven", puzzle)
		}
	}
	if len(lengths) != 3 || min(lengths[2], lengths[3], lengths[4]) < 50 {
		t.Errorf("puzzles by length: %v", lengths)
	}
}

func TestEveryFirstTurnOfEveryPuzzleCanBeJudged(t *testing.T) {
	solver, turns := engine.NewSolver(), pitch.NewTurns(1<<10)
	for _, puzzle := range book.Tasks {
		now := positionOf(t, puzzle)
		for turns.Start(&now.Rally.Position, 1<<10); turns.Next(); {
			after := now.Rally.Position
			after.Play(turns.Steps())
			solver.Reset(network.Embedded(variant), engine.Limits{Evaluations: judgingEffort})
			if !solver.Wins(now.Rally.Mover, &after, puzzle.Turns-1) && !solver.Exact() {
				t.Errorf("%+v: %v is in doubt", puzzle, turns.Steps())
			}
		}
	}
}

func TestEveryWinningTurnIsAcceptedAndNoOther(t *testing.T) {
	solver, turns := engine.NewSolver(), pitch.NewTurns(1<<10)
	for _, puzzle := range book.Tasks[:6] {
		now := positionOf(t, puzzle)
		solver.Reset(network.Embedded(variant), engine.Limits{})
		for turns.Start(&now.Rally.Position, 1<<10); turns.Next(); {
			p := newPupil(t, noon, puzzle)
			p.try(turns.Steps())
			wins := solver.Wins(now.Rally.Mover, &now.After(turns.Steps()).Rally.Position, puzzle.Turns-1)
			if accepted := p.Tries == 0; accepted != wins {
				t.Errorf("%+v: %v is judged %s", puzzle, turns.Steps(), p.Verdict)
			}
		}
	}
}

func TestTheDailyPuzzleIsSharedAndCountsOnce(t *testing.T) {
	mine, yours := newPupil(t, noon, book.Tasks...), newPupil(t, noon.Add(11*time.Hour), book.Tasks...)
	today := yours.position().Hash()
	if mine.position().Hash() != today {
		t.Fatalf("%s and %s", mine.notes.Own, yours.notes.Own)
	}
	for range 2 {
		mine.do(tutor.Daily)
		mine.solve()
	}
	mine.do(tutor.Another)
	mine.solve()
	mine.now = noon.Add(13 * time.Hour)
	mine.do(tutor.Daily)
	if mine.Solved || mine.position().Hash() == today || mine.Streak != 2 {
		t.Errorf("the next day: %s", mine.notes.Own)
	}
}

func TestComposedPuzzlesCanBeSolved(t *testing.T) {
	var out strings.Builder
	fixture.Must(t, book.Compose(t.Context(), &out, 1, 9))
	newPupil(t, noon, tutor.ReadTasks(out.String())...).solve()
}

func TestReviewFindsAnOwnGoal(t *testing.T) {
	rules := papersoccer.New()
	m := fixture.Play(t, fixture.Start(t, rules, 2, nil), "0", "0", "0", "0", "0", "0")
	r, err := tutor.NewReview(rules, m, func() error { return nil })
	fixture.Must(t, err)
	worst := r.Mistakes[r.Worst(game.Seat(1).Only())]
	if len(r.Chances) != 7 || r.Chances[6] != 1 || worst.Turn != 5 || worst.To != 0 {
		t.Errorf("%+v", r)
	}
}
