package coach

import (
	"cmp"
	"context"

	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/service/access"
	"kickabout/store"
)

// drillTopic is the note of the one match whose mistakes someone is going through.
const drillTopic = "mistakes"

// Drill applies an action to the asker's mistakes in a match; see tutor.Book.Drill.
func (t Coach) Drill(ctx context.Context, who access.Asker, id game.ID, action string) (puzzle tutor.Puzzle, err error) {
	v, review, err := t.Review(ctx, who, id, func() {})
	if err != nil {
		return puzzle, err
	}
	book := t.core.Books[v.Kind]
	if book == nil || v.Own == 0 {
		return puzzle, tutor.ErrNoMistakes
	}
	// A link to a seat will do, since the note holds nothing beyond that match.
	user := cmp.Or(who.User, store.GuestUser(who.TokenHash))
	var before, after tutor.Notes
	if before.Own, err = t.core.Store.Note(ctx, user, drillTopic); err != nil {
		return puzzle, err
	}
	err = t.short.do(ctx, who, func() (err error) {
		puzzle, after.Own, err = book.Drill(tutor.Lesson{Match: v.Match, Review: review, Seats: v.Own}, before.Own, action)
		return err
	})
	if err != nil {
		return puzzle, err
	}
	puzzle.Match.Players = v.Players
	return puzzle, Puzzles{t.core}.swapNotes(ctx, user, who.User == "", drillTopic, before, after)
}
