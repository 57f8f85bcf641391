package tutor_test

import (
	"reflect"
	"slices"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/tutor"
)

func TestTheAnalysisIsLegalOrderedAndClaimsOnlyWhatIsProven(t *testing.T) {
	eachBook(t, func(t *testing.T, book *tutor.Book) {
		prover, wins, losses := book.Rules.NewProver(), 0, 0
		for _, task := range append(sample(book, 40), only(book, func(t tutor.Task) bool { return t.Theme == "quiet" }).Tasks...) {
			s := book.Position(task)
			best := tutor.Explore(book.Rules, s, 2)
			if len(best) != 3 || best[0].Chance < best[1].Chance || best[1].Chance < best[2].Chance {
				t.Fatalf("%v: %+v", task, best)
			}
			for _, v := range best {
				if tutor.After(s, v.Line...).Turn() != s.Turn()+len(v.Line) {
					t.Errorf("%v: %v is no line", task, v.Line)
				}
				goal := tutor.Puzzle{Match: &game.Match{State: s}, Solver: s.Waiting().First(), Goal: tutor.Win, TurnsLeft: v.Forced}
				if v.Forced < 0 {
					goal.Goal, goal.TurnsLeft = tutor.Defend, -v.Forced
				}
				if prover.Allow(1000); v.Forced != 0 && fixture.IsRight(prover, goal, v.Line[0]) != (v.Forced > 0) && prover.Exact() {
					t.Errorf("%v: %+v is not so", task, v)
				}
				wins, losses = wins+min(max(v.Forced, 0), 1), losses+min(max(-v.Forced, 0), 1)
			}
			if task.Theme != tutor.Defence && task.Turns <= 2 && best[0].Forced != task.Turns {
				t.Errorf("%v: the best is %+v", task, best[0])
			}
			if task.Theme == "quiet" && task.Turns == 2 && len(best[0].Line[0]) != 1 {
				t.Errorf("%v: one step wins as soon as %+v", task, best[0])
			}
		}
		if wins < 30 || losses < 10 {
			t.Errorf("only %d wins and %d losses were claimed", wins, losses)
		}
	})
}

func TestTheAnalysisFindsTheHardestShortWins(t *testing.T) {
	eachBook(t, func(t *testing.T, book *tutor.Book) {
		tasks := only(book, winsIn(3)).Tasks
		for _, task := range tasks[len(tasks)-3:] {
			if best := tutor.Explore(book.Rules, book.Position(task), tutor.Deepest)[0]; best.Forced != 3 {
				t.Errorf("%v: the best is %+v", task, best)
			}
		}
	})
}

func TestTheAnalysisIsAlikeEachTime(t *testing.T) {
	eachBook(t, func(t *testing.T, book *tutor.Book) {
		s := playMatch(t, book.Rules, nil, 1, [2]game.Level{game.Easy, game.Easy}, 10).State
		if one, other := tutor.Explore(book.Rules, s, 2), tutor.Explore(book.Rules, s, 2); !reflect.DeepEqual(one, other) {
			t.Errorf("%v, and then %v", one, other)
		}
	})
}

// allTurns goes by the rules alone.
func allTurns(s game.State, begun []game.Move) (turns [][]game.Move) {
	now := tutor.After(s, begun)
	if now.Turn() > s.Turn() {
		return [][]game.Move{begun}
	}
	for _, step := range now.Legal(now.Waiting().First()) {
		turns = append(turns, allTurns(s, append(slices.Clip(begun), step))...)
	}
	return turns
}

// winsByTheRules tries every turn of both sides.
func winsByTheRules(s game.State, turns int) bool {
	mover := s.Waiting().First()
	return turns > 0 && slices.ContainsFunc(allTurns(s, nil), func(turn []game.Move) bool {
		after := tutor.After(s, turn)
		if after.Outcome() != nil || turns == 1 {
			return scorer(after) == mover
		}
		return !slices.ContainsFunc(allTurns(after, nil), func(reply []game.Move) bool {
			answered := tutor.After(after, reply)
			return scorer(answered) != mover && (answered.Outcome() != nil || !winsByTheRules(answered, turns-1))
		})
	})
}

func TestPaperSoccersProverAgreesWithTheRules(t *testing.T) {
	book := paperBook()
	prover, found := book.Rules.NewProver(), 0
	for _, task := range only(book, func(t tutor.Task) bool { return t.Turns <= 2 && len(t.History) <= 12 }).Tasks {
		s := book.Position(task)
		for turns := 1; turns <= 2; turns++ {
			prover.Allow(1000)
			wins := winsByTheRules(s, turns)
			if found++; wins != (prover.Win(s, turns) != nil) {
				t.Errorf("%v in %d: the rules say %v", task, turns, wins)
			}
		}
		if found > 60 {
			return
		}
	}
	t.Errorf("only %d positions are open enough", found)
}

func TestAnAddressLeavesOutAnUnfinishedTurn(t *testing.T) {
	m := fixture.Play(t, fixture.Start(t, papersoccer.New(), 2, game.Options{"size": "small"}), "0", "3", "6")
	if address := tutor.AddressOf(m, 0); address != nil {
		t.Errorf("a running match has the address %v", address)
	}
	m.Log, m.Status = append(m.Log, game.Entry{Move: game.Resign, Turn: 2}), game.Finished
	if got := tutor.AddressOf(m, game.Seat(1).Only()).String(); got != "analysis=paper-soccer&size=small&turns=0.3&at=2&side=1" {
		t.Error(got)
	}
}
