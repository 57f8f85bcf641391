package tutor_test

import (
	"errors"
	"strconv"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/tutor"
)

// sample takes every so many of a book's tasks.
func sample(book *tutor.Book, every int) (tasks []tutor.Task) {
	for i := 0; i < len(book.Tasks); i += every {
		tasks = append(tasks, book.Tasks[i])
	}
	return tasks
}

func TestEveryRightTurnIsAcceptedAndEveryOtherRefuted(t *testing.T) {
	eachBook(t, func(t *testing.T, book *tutor.Book) {
		prover, verdicts := book.Rules.NewProver(), map[tutor.Verdict]int{}
		for _, task := range sample(book, 140) {
			start := pupilAt(t, book, task)
			for i, turn := range prover.Turns(start.Match.State) {
				prover.Allow(10_000)
				right := fixture.IsRight(prover, start.Puzzle, turn)
				if !right && i%8 > 0 && i > 3 { // a sample of the wrong ones will do
					continue
				}
				p := *start
				p.try(turn)
				if verdicts[p.Verdict]++; right != (p.Tries == 0) || right == p.Refuted() {
					t.Fatalf("%v: %v is judged %s", task, turn, p.Verdict)
				}
				if !right {
					p.checkRefutation(prover, start)
				}
			}
		}
		if min(verdicts[tutor.Wrong], verdicts[tutor.Punished], verdicts[tutor.Right], verdicts[tutor.Solved]) == 0 {
			t.Error(verdicts)
		}
	})
}

// checkRefutation steps to its end, and then tries again.
func (p *pupil) checkRefutation(prover game.Prover, start *pupil) {
	p.Helper()
	for p.Shown < p.Length {
		p.act(tutor.Later)
	}
	prover.Allow(10_000)
	outcome := p.Match.State.Outcome()
	if p.Verdict == tutor.Wrong {
		if outcome != nil || p.TurnsLeft > 1 && prover.Win(p.Match.State, p.TurnsLeft-1) != nil {
			p.Errorf("the reply in %s is no escape", p.notes.Own)
		}
	} else if outcome == nil || outcome.Winner() == p.Solver || p.Verdict == tutor.Punished && p.WinsIn != (p.Length+1)/2 {
		p.Errorf("%s does not end in the loss that it says", p.notes.Own)
	}
	if p.act(tutor.Retry); p.position() != start.position() || !p.Playable() || p.Verdict != tutor.Fresh {
		p.Errorf("trying again leads to %s", p.notes.Own)
	}
}

func TestHintsAloneSolveAPuzzleAndEarnNothing(t *testing.T) {
	eachBook(t, func(t *testing.T, book *tutor.Book) {
		for _, task := range sample(book, 70) {
			p := pupilAt(t, book, task)
			before := p.Standing
			if p.act(tutor.Hint); p.Pointed != nil && !tutor.After(p.Match.State, p.Pointed).Waiting().Has(p.Solver) {
				t.Errorf("%v: the first hint gives the turn away", task)
			}
			for p.Playable() {
				p.act(tutor.Hint)
				p.try(p.Pointed)
			}
			if !p.Solved() || p.Rating != before.Rating || p.Streak != 0 || p.notes.Shared != "" {
				t.Errorf("%v: %s", task, p.notes.Own)
			}
		}
	})
}

func TestAHintTakesBackATurnThatHasGoneWrong(t *testing.T) {
	book := paperBook()
	for _, task := range only(book, winsIn(2)).Tasks {
		p := pupilAt(t, book, task)
		start, prover := p.position(), book.Rules.NewProver()
		prover.Allow(1000)
		for _, step := range p.Match.State.Legal(p.Solver) {
			if after := tutor.After(p.Match.State, []game.Move{step}); after.Waiting().Has(p.Solver) && prover.Win(after, 2) == nil {
				p.act(string(step))
				if p.act(tutor.Hint); p.position() != start || p.Tries != 0 {
					t.Errorf("%v: %s", task, p.notes.Own)
				}
				return
			}
		}
	}
	t.Fatal("no puzzle has a wrong bounce")
}

func TestTheSolutionIsShownTurnByTurnAndCountsAsAFailure(t *testing.T) {
	eachBook(t, func(t *testing.T, book *tutor.Book) {
		for _, task := range sample(book, 100) {
			p := pupilAt(t, book, task)
			start, before := p.position(), p.Rating
			if p.Analysis != nil {
				t.Fatal("an open puzzle can be analysed")
			}
			for p.act(tutor.Reveal); p.Shown < p.Length; {
				p.act(tutor.Later)
			}
			outcome := p.Match.State.Outcome()
			won := outcome != nil && outcome.Winner() == p.Solver
			if won != (p.Goal == tutor.Win) || p.Solved() || p.Rating.Value >= before.Value {
				t.Errorf("%v: %s", task, p.notes.Own)
			}
			for p.Shown > 0 {
				p.act(tutor.Earlier)
			}
			_, _, err := p.book.Puzzle(p.notes, strconv.Itoa(p.Version)+"."+tutor.Retry, p.now)
			if p.position() != start || !errors.Is(err, game.ErrStale) || p.Analysis == nil {
				t.Errorf("%v: %s can be tried again (%v), or lacks its start", task, p.notes.Own, err)
			}
		}
	})
}

func TestAWrongTurnCostsOnlyItself(t *testing.T) {
	eachBook(t, func(t *testing.T, book *tutor.Book) {
		p := pupilAt(t, book, only(book, winsIn(3)).Tasks[1])
		p.playRight()
		halfWay := p.position()
		p.playWrong()
		failed := p.Rating
		if p.act(tutor.Retry); p.position() != halfWay || p.TurnsLeft != 2 {
			t.Errorf("trying again leads to %s", p.notes.Own)
		}
		if p.solve(); p.Rating != failed || p.Streak != 0 {
			t.Errorf("the second try has counted: %s", p.notes.Own)
		}
	})
}
