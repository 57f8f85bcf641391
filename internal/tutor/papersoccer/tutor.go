// Package papersoccer teaches paper soccer.
package papersoccer

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/coach"
	"kickabout/internal/tutor"
)

// Tutor implements tutor.Coach and tutor.Puzzler.
type Tutor struct{ Rules *papersoccer.Rules }

// Hint implements tutor.Coach.
func (t Tutor) Hint(m *game.Match, budget game.Budget) tutor.Hint {
	state := m.State.(*papersoccer.State)
	best := t.Rules.Choose(&state.Rally.Position, game.Hard, budget)
	return tutor.Hint{Moves: papersoccer.Moves(best.Turn...), After: state.After(best.Turn), Chance: best.Score.Chance()}
}

// leastMistake is the loss of chance below which a turn passes for good.
const leastMistake = 0.02

// Review implements tutor.Coach.
func (t Tutor) Review(m *game.Match, budget game.Budget) *tutor.Review {
	budget.Time *= 2
	r := coach.NewReview(t.Rules, m, budget)
	if r == nil {
		return nil
	}
	return &tutor.Review{
		Chances: r.Chances, Turn: r.Turn, Mover: game.Seat(r.Before.Rally.Mover), Before: r.Before, From: r.From, To: r.To,
		Played: papersoccer.Moves(r.Played...), Better: papersoccer.Moves(r.Better...),
		Mistake: r.From-r.To >= leastMistake && r.Played.String() != r.Better.String(),
	}
}

// Puzzle implements tutor.Puzzler.
func (t Tutor) Puzzle(note, action string, now time.Time) (_ tutor.Puzzle, _ string, err error) {
	var practice coach.Practice
	begun := json.Unmarshal([]byte(note), &practice) == nil // a damaged note is as good as none
	switch version, step, _ := strings.Cut(action, "."); {
	case action == tutor.Resume && begun && practice.UnderWay(now):
	case action == tutor.Daily || action == tutor.Resume:
		practice.StartDaily(now)
	case action == tutor.Another:
		practice.StartExtra()
	case !begun || version != strconv.Itoa(practice.Version):
		err = game.ErrStale
	case step == tutor.Undo:
		err = practice.Undo()
	default:
		err = practice.Step(game.Move(step))
	}
	if err != nil {
		return tutor.Puzzle{}, "", err
	}
	stored, err := json.Marshal(practice)
	return t.describe(&practice), string(stored), err
}

func (t Tutor) describe(p *coach.Practice) tutor.Puzzle {
	state, solver, turnsLeft := p.Position()
	m := &game.Match{Kind: papersoccer.Kind, Status: game.Running, State: state, Rules: t.Rules, Players: make(game.Players, 2)}
	m.Players[solver].Role = game.Person
	m.Players[solver.Other()] = game.Player{Role: game.AI, Level: game.Hard}
	return tutor.Puzzle{
		Match: m, Solver: solver, Version: p.Version, TurnsLeft: turnsLeft, Streak: p.Streak, Best: p.Best,
		Daily: p.Daily != 0, CanUndo: p.CanUndo(), Solved: p.Verdict == coach.Solved, Verdict: string(p.Verdict),
	}
}
