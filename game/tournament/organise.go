package tournament

import (
	"slices"
	"time"

	"kickabout/game"
)

// Pause keeps further matches from starting, or lets them again. Running ones go on.
func (t *Tournament) Pause(paused bool, now time.Time) error {
	switch {
	case t.Status != game.Running:
		return game.ErrNotStarted
	case paused && t.Paused.IsZero():
		t.Paused = now
	case !paused && !t.Paused.IsZero():
		if t.Format == Arena {
			t.EndsAt = t.EndsAt.Add(now.Sub(t.Paused))
		}
		t.NextRound, t.Paused = t.NextRound.Add(now.Sub(t.Paused)), time.Time{}
	}
	return nil
}

// Drop takes a person out for good, also one who has withdrawn. They forfeit the ties that they are playing.
func (t *Tournament) Drop(user game.UserID) error {
	if t.Status.Over() {
		return game.ErrOver
	}
	if !t.Droppable(user) {
		return ErrNotEntered
	}
	entrant := t.entrant(user)
	t.strike(user)
	if t.Status == game.Open {
		t.Entrants, t.CheckedIn = slices.Delete(t.Entrants, entrant, entrant+1), without(t.CheckedIn, user)
	}
	for n, tie := range t.Ties {
		if side := slices.Index(tie.Sides[:], entrant); side >= 0 && tie.Playing() {
			tie.Result = wonBy(1 - side)
			t.put(n, tie)
		}
	}
	return nil
}

// Droppable reports that a person plays in an unfinished tournament, or has only withdrawn from it.
func (t *Tournament) Droppable(user game.UserID) bool {
	entrant := t.entrant(user)
	return !t.Status.Over() && entrant >= 0 && !t.struck(entrant)
}

func (t *Tournament) strike(user game.UserID) {
	t.Dropped, t.Withdrawn = append(t.Dropped, user), without(t.Withdrawn, user)
}

// SetResult decides a tie, or corrects it, also after the end. In a knockout, the ties that the old winner went on to are played again.
func (t *Tournament) SetResult(number int, result TieResult, now time.Time) error {
	tie, found := t.Tie(number)
	switch {
	case t.Status == game.CalledOff:
		return game.ErrOver
	case !found || !slices.Contains(t.Results(), result):
		return game.ErrStale
	case tie.Result == result:
		return nil
	case t.Status == game.Running:
		t.rule(number, tie, result)
		return nil
	}
	before, crowned := t.final(), t.Crowned
	t.Status, t.Final = game.Running, before
	t.rule(number, tie, result)
	t.Playable(now)
	if t.Status == game.Finished && t.Final.Champion == before.Champion { // they are not announced twice
		t.Crowned = crowned
	}
	return nil
}

// Undone returns the later ties of a knockout that a new result for a tie would wipe out: those that have begun or are decided.
func (t *Tournament) Undone(number int) (ties []Tie) {
	for later := number / 2; t.IsKnockout() && later >= 1; later /= 2 {
		if tie, found := t.Tie(later); found && (tie.Result != Unplayed || tie.Match != "" || tie.Games > 0) {
			ties = append(ties, tie)
		}
	}
	return ties
}

func (t *Tournament) rule(n int, tie Tie, result TieResult) {
	for later := n / 2; t.IsKnockout() && tie.Result != Unplayed && later >= 1; later /= 2 {
		t.Slots[later] = Slot{Entrant: Undecided}
	}
	tie.Result, tie.Ruled = result, true
	t.put(n, tie)
}

// Cancel calls the tournament off, and ends its series.
func (t *Tournament) Cancel() error {
	if t.Status.Over() {
		return game.ErrOver
	}
	t.Status, t.Series, t.LastOfSeries = game.CalledOff, nil, t.LastOfSeries || t.Series != nil
	return nil
}
