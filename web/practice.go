package web

import (
	"cmp"
	"context"
	"strconv"

	"kickabout/game"
	"kickabout/game/lesson"
	"kickabout/game/tutor"
	"kickabout/service/access"
	"kickabout/text"
)

// practise answers a request on the puzzles or the lessons.
func (k *socket) practise(ctx context.Context, r request, reply *message) error {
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

func (k *socket) solve(ctx context.Context, r request, reply *message) error {
	step := strconv.Itoa(r.Version) + "."
	action, known := map[string]string{
		"resume": tutor.Resume, "daily": tutor.Daily, "another": step + tutor.Another, "undo": step + tutor.Undo, "play": step + r.Move,
	}[r.Do]
	if !known {
		return errUnreadable
	}
	puzzle, err := k.Service.Puzzles.Do(ctx, k.who, k.Game, action)
	if err == nil {
		reply.State, err = k.puzzleState(puzzle, k.language)
	}
	return err
}

func (s *Site) puzzleState(p tutor.Puzzle, l text.Language) (*state, error) {
	st, err := s.describe(p.Match, p.Solver.Only(), l)
	st.Version, st.Note = p.Version, l.N("puzzle."+p.Verdict, p.TurnsLeft)
	if p.Verdict == "fresh" { // the page says itself which way one attacks
		st.Note = l.N("screen.task", p.TurnsLeft)
	}
	st.Aside, st.Later = l.PuzzleStanding(p.Streak, p.Best, p.Rating, p.Difficulty), []string{"daily"}
	st.Can = possible(map[string]bool{"another": true, "undo": p.CanUndo, "daily": !p.Daily})
	st.Title = l.PuzzleTitle(p.Daily)
	return st, err
}

// learn sends the lesson as it stands with a refusal too, since another tab may have moved on.
func (k *socket) learn(ctx context.Context, r request, reply *message) error {
	sheet, refusal := k.Service.Lessons.Do(ctx, k.who, k.Game, func(p *lesson.Progress) error {
		switch r.Do {
		case "resume":
			p.Resume()
			return nil
		case "next", "retry", "again":
			return p.GoOn(r.Version)
		case "undo":
			return p.Undo(r.Version)
		case "play":
			return p.Play(r.Version, r.Move)
		case "aim":
			return p.Aim(r.Version, r.Move)
		}
		return errUnreadable
	})
	if sheet.Match == nil {
		return refusal
	}
	st, err := k.lessonState(sheet, k.language)
	if err != nil {
		return err
	}
	reply.State = st
	return refusal
}

func (s *Site) lessonState(sheet lesson.Sheet, l text.Language) (*state, error) {
	st, err := s.describe(sheet.Match, lesson.Learner.Only(), l)
	st.Status = game.Running // the end of a lesson is not the end of a match
	st.Version, st.Title, st.Note = sheet.Version, l.LessonTitle(sheet), l.Lesson(sheet)
	st.Hint, st.Level = sheet.Hint, sheet.Level()
	missed := sheet.Miss != lesson.Passed
	st.Can = possible(map[string]bool{
		"undo": sheet.CanUndo, "retry": missed, "next": sheet.Judged && !missed && !sheet.AtEnd(),
		"first-match": sheet.AtEnd(), "again": sheet.AtEnd(),
	})
	st.Later = possible(map[string]bool{"next": !sheet.Judged})
	return st, err
}

// Which way one attacks depends on how the board lies: with its goals west and east, or between two who sit opposite.
var (
	turnedTips = map[lesson.Tip]lesson.Tip{"attack-up": "attack-right", "attack-down": "attack-left"}
	facingTips = map[lesson.Tip]lesson.Tip{"attack-down": "attack-up"}
)

// tips is for a viewer in their first match of the game. Whether it is a guest's first, only their browser knows.
func tips(v *access.View, l text.Language) (upright, turned string) {
	if !(v.Newcomers | v.Players.With(game.Guest)).Has(v.Seat) {
		return "", ""
	}
	due := lesson.Tips(v.Match, v.Seat, bottom(v.Match, v.Own))
	reworded := func(words map[lesson.Tip]lesson.Tip) string {
		seen := make([]lesson.Tip, len(due))
		for i, tip := range due {
			seen[i] = cmp.Or(words[tip], tip)
		}
		return l.Tips(seen)
	}
	if v.FaceToFace {
		return reworded(facingTips), reworded(turnedTips)
	}
	return l.Tips(due), reworded(turnedTips)
}
