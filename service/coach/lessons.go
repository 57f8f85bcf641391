package coach

import (
	"cmp"
	"context"

	"kickabout/game"
	"kickabout/game/lesson"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Lessons keeps each person's progress in each game's course.
type Lessons struct{ core *core.Core }

// NewLessons returns the use cases.
func NewLessons(c *core.Core) Lessons { return Lessons{c} }

func lessonsTopic(rules game.Rules) string { return "lessons " + string(rules.Spec().Kind) }

// Resume returns the asker's first unfinished lesson. Without a kind it is the first game's.
func (t Lessons) Resume(ctx context.Context, who access.Asker, kind game.Kind) (lesson.Sheet, error) {
	return t.Do(ctx, who, kind, func(p *lesson.Progress) error {
		p.Resume()
		return nil
	})
}

// Do applies a step to the asker's progress. With a refusal, the sheet shows the progress as it stands.
func (t Lessons) Do(ctx context.Context, who access.Asker, kind game.Kind, step func(*lesson.Progress) error) (lesson.Sheet, error) {
	rules, findErr := t.core.Library.Find(cmp.Or(kind, t.core.Library[0].Spec().Kind))
	user, userErr := pupil(who)
	learner, playerErr := t.core.Player(ctx, who)
	if err := cmp.Or(findErr, userErr, playerErr); err != nil {
		return lesson.Sheet{}, err
	}
	var progress *lesson.Progress
	var refusal error
	_, err := t.core.Store.Update(ctx, []store.Lock{store.UserLock(user)}, func(tx *store.Tx) (err error) {
		if progress, err = readProgress(ctx, &tx.Reader, user, rules); err != nil {
			return err
		}
		before := progress.Note()
		if refusal = step(progress); progress.Note() == before {
			return nil
		}
		return t.save(ctx, tx, user, who.Guest, lessonsTopic(rules), progress.Note())
	})
	if err != nil {
		return lesson.Sheet{}, err
	}
	sheet := progress.Sheet()
	sheet.Match.Players[lesson.Learner] = learner
	return sheet, refusal
}

func (t Lessons) save(ctx context.Context, tx *store.Tx, user game.UserID, guest bool, topic, note string) error {
	if err := tx.SaveNote(ctx, user, topic, note); err != nil || !guest {
		return err
	}
	return tx.ExpireNote(ctx, user, topic, t.core.Now().Add(core.GuestsKept))
}

// Overview returns where the asker stands in each game.
func (t Lessons) Overview(ctx context.Context, who access.Asker) (sheets []lesson.Sheet, err error) {
	user, err := pupil(who)
	if err != nil {
		return nil, err
	}
	for _, rules := range t.core.Library {
		progress, err := readProgress(ctx, &t.core.Store.Reader, user, rules)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, progress.Sheet())
	}
	return sheets, nil
}

func readProgress(ctx context.Context, from *store.Reader, user game.UserID, rules game.Rules) (*lesson.Progress, error) {
	note, err := from.Note(ctx, user, lessonsTopic(rules))
	if err != nil {
		return nil, err
	}
	return lesson.ReadProgress(rules, note)
}

// pupil returns whose notes hold the asker's puzzles and lessons.
func pupil(who access.Asker) (game.UserID, error) {
	if core.Self(who) == "" {
		return "", access.ErrBadPass
	}
	return core.Self(who), nil
}
