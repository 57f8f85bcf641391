package web

import (
	"cmp"
	"context"
	"errors"

	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/web/screen"
)

// practise answers a request on the puzzles or the lessons.
func (k *socket) practise(ctx context.Context, r screen.Request, reply *screen.Message) error {
	if r.Do == "resume" && k.who.Guest { // a new guest takes a row
		if err := spend(k.seats, k.who); err != nil {
			return err
		}
	}
	if k.Learn {
		return k.learn(ctx, r, reply)
	}
	return k.solve(ctx, r, reply)
}

// solve sends the puzzle as it stands with a refusal too, since another tab or chat may have moved on.
func (k *socket) solve(ctx context.Context, r screen.Request, reply *screen.Message) error {
	action, err := r.PuzzleAction(k.Hello)
	if err != nil {
		return err
	}
	puzzle, refusal := k.doPuzzle(ctx, action)
	if errors.Is(refusal, game.ErrStale) {
		puzzle, err = k.doPuzzle(ctx, tutor.Look)
	} else {
		err = refusal
	}
	if err == nil {
		reply.State, err = k.Sketchers.Puzzle(puzzle, k.language)
	}
	return cmp.Or(err, refusal)
}

func (k *socket) doPuzzle(ctx context.Context, action string) (tutor.Puzzle, error) {
	if k.Mistakes != "" {
		return k.Service.Coach.Drill(ctx, k.who, k.Match, action)
	}
	return k.Service.Puzzles.Do(ctx, k.who, k.Game, action)
}

// learn sends the lesson as it stands with a refusal too, since another tab may have moved on.
func (k *socket) learn(ctx context.Context, r screen.Request, reply *screen.Message) error {
	sheet, refusal := k.Service.Lessons.Do(ctx, k.who, k.Game, r.Learn)
	if sheet.Match == nil {
		return refusal
	}
	st, err := k.Sketchers.Lesson(sheet, k.language)
	if err != nil {
		return err
	}
	reply.State = st
	return refusal
}
