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
		t.NextRound, t.Paused = t.NextRound.Add(now.Sub(t.Paused)), time.Time{}
	}
	return nil
}

// Drop takes a person out for good. They lose the ties that they are playing.
func (t *Tournament) Drop(user game.UserID) error {
	entrant := t.entrant(user)
	if entrant < 0 || t.struck(entrant) {
		return ErrNotEntered
	}
	t.Dropped = append(t.Dropped, user)
	if t.Status == game.Open {
		t.Entrants = slices.Delete(t.Entrants, entrant, entrant+1)
	}
	for n, tie := range t.Ties {
		if side := slices.Index(tie.Sides[:], entrant); side >= 0 && tie.Playing() {
			t.rule(n, tie, wonBy(1-side))
		}
	}
	return nil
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
	champion, crowned := t.Champion(), t.Crowned
	t.Status = game.Running
	t.rule(number, tie, result)
	if len(t.Playable(now)) == 0 && t.Status == game.Finished && t.Champion() == champion { // they are not announced twice
		t.Crowned = crowned
	}
	return nil
}

func (t *Tournament) rule(n int, tie Tie, result TieResult) {
	for later := n / 2; t.IsKnockout() && tie.Result != Unplayed && later >= 1; later /= 2 {
		t.Slots[later] = Slot{Entrant: Undecided}
	}
	tie.Result, tie.Ruled = result, true
	t.put(n, tie)
}

// Cancel calls the tournament off.
func (t *Tournament) Cancel() error {
	if t.Status.Over() {
		return game.ErrOver
	}
	t.Status = game.CalledOff
	return nil
}
