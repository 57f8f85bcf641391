package coach

import (
	"cmp"
	"context"

	"kickabout/game/tutor"
	"kickabout/service/access"
)

// Today returns each game's puzzle of the day as the asker would find it. It stores nothing.
func (t Puzzles) Today(ctx context.Context, who access.Asker) (puzzles []tutor.Puzzle, _ error) {
	user, userErr := pupil(who)
	today, _, dayErr := t.core.PuzzleDay(ctx, who.Place.Community)
	if err := cmp.Or(userErr, dayErr); err != nil {
		return nil, err
	}
	for _, kind := range t.Kinds() {
		own, err := t.core.Store.Note(ctx, user, "puzzle "+string(kind))
		if err != nil {
			return nil, err
		}
		puzzle, _, err := t.core.Books[kind].Puzzle(tutor.Notes{Own: own}, tutor.Daily, today.Time())
		if err != nil {
			return nil, err
		}
		puzzles = append(puzzles, puzzle)
	}
	return puzzles, nil
}
