package web

import (
	"context"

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

func (k *socket) solve(ctx context.Context, r screen.Request, reply *screen.Message) error {
	action, err := r.PuzzleAction()
	if err != nil {
		return err
	}
	puzzle, err := k.Service.Puzzles.Do(ctx, k.who, k.Game, action)
	if err == nil {
		reply.State, err = k.Sketchers.Puzzle(puzzle, k.language)
	}
	return err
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
