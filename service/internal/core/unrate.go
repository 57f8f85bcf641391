package core

import (
	"context"
	"errors"
	"slices"

	"kickabout/game"
	"kickabout/game/rating"
	"kickabout/store"
)

// matchesSearched bounds the search through someone's matches when the voided one has no entry.
const matchesSearched = 200

// Unrate takes back what a match did to ratings and records, and corrects the changes that its players' later matches show.
// It needs the lock store.Everything.
func (tx *Tx) Unrate(ctx context.Context, m *game.Match) error {
	club, err := tx.Club(ctx, m.Community)
	if err != nil {
		return err
	}
	u := unrating{tx: tx, voided: m, club: club, corrected: map[game.ID]correction{}}
	for seat := range (rating.RatedSeats(m) &^ m.Players.With(game.Forgotten)).All {
		if err := u.takeBack(ctx, seat); err != nil {
			return err
		}
	}
	for _, c := range u.corrected {
		if err := tx.SaveMatch(ctx, c.before, c.after); err != nil {
			return err
		}
	}
	return nil
}

// unrating is one Unrate under way. It saves each later match once, however many of its seats are corrected.
type unrating struct {
	tx        *Tx
	voided    *game.Match
	club      game.Club
	corrected map[game.ID]correction
}

type correction struct{ before, after *game.Match }

// side is one player on one ladder.
type side struct {
	user   game.UserID
	ladder rating.Ladder
	inClub bool
}

func (s side) seatIn(m *game.Match) game.Seat { return m.SeatOf(game.Actor{User: s.user}) }

func (u unrating) takeBack(ctx context.Context, seat game.Seat) error {
	m, user := u.voided, u.voided.Players[seat].User
	sides := []side{{user: user, ladder: rating.OverallLadder(m.Kind, user)}}
	if rating.ClubChanges(m, u.club) != nil {
		sides = append(sides, side{user: user, ladder: rating.ClubLadder(m), inClub: true})
	}
	for _, s := range sides {
		account, err := u.tx.Account(ctx, s.ladder, user)
		if err == nil && !s.inClub {
			err = u.removeRivalries(ctx, seat, account)
		}
		if err == nil {
			err = u.rateWithout(ctx, s, account)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// removeRivalries goes by the match's entry if there is one, because that knows an erased opponent's alias.
func (u unrating) removeRivalries(ctx context.Context, seat game.Seat, account rating.Account) (err error) {
	m := u.voided
	var e rating.Entry
	if index := account.Index(m.ID); index >= 0 {
		e = account.Entries[index]
	} else {
		for other := range (rating.RatedSeats(m) &^ seat.Only()).All {
			e.Opponents = append(e.Opponents, m.Players[other].User)
			e.Scores = append(e.Scores, m.Outcome.Against(seat, other))
		}
	}
	for i := 0; i < len(e.Opponents) && err == nil; i++ {
		err = u.tx.RemoveRivalry(ctx, account.User, m.Kind, e.Opponents[i], e.Scores[i])
	}
	return err
}

func (u unrating) rateWithout(ctx context.Context, s side, account rating.Account) error {
	var changes map[game.ID]game.Change
	index := account.Index(u.voided.ID)
	if index >= 0 {
		changes = account.Void(index)
	} else {
		old, err := u.shiftOldMatches(ctx, s, account)
		if err != nil {
			return err
		}
		changes = account.Refund(old)
	}
	for id, change := range changes {
		later, err := u.read(ctx, id)
		if err != nil {
			return err
		}
		u.correct(s, later, change)
	}
	return u.tx.SaveAccount(ctx, s.ladder, account, max(index, 0))
}

// shiftOldMatches is for a voided match that has no entry. The later ones that have none either cannot be rated again,
// so it moves them by the voided change. It returns what the stored matches tell of the voided one.
func (u unrating) shiftOldMatches(ctx context.Context, s side, account rating.Account) (old rating.OldMatch, err error) {
	old.Score, old.Change, _ = u.resultOf(s, u.voided)
	gain := old.Change.To - old.Change.From
	ids, err := u.tx.RatedMatches(ctx, s.user, u.voided.Kind, matchesSearched)
	if err != nil {
		return old, err
	}
	voidedAt := slices.Index(ids, u.voided.ID)
	for i, id := range ids {
		if i == voidedAt || account.Index(id) >= 0 {
			continue
		}
		m, err := u.read(ctx, id)
		if err != nil {
			return old, err
		}
		score, change, counts := u.resultOf(s, m)
		if !counts {
			continue
		}
		old.Others = append(old.Others, score)
		if voidedAt < 0 || i < voidedAt {
			old.Later++
			u.correct(s, m, game.Change{From: change.From - gain, To: change.To - gain, Certainty: change.Certainty})
		} else if score != old.Others[0] {
			break // the streak goes no further back
		}
	}
	return old, nil
}

// resultOf returns a side's score and change in a match, if that counts on its ladder.
func (u unrating) resultOf(s side, m *game.Match) (score float64, change game.Change, counts bool) {
	if m == nil {
		return 0, change, false
	}
	seat, changes := s.seatIn(m), m.Rated
	if s.inClub {
		changes = rating.ClubChanges(m, u.club)
	}
	if changes == nil || s.inClub && rating.ClubLadder(m) != s.ladder {
		return 0, change, false
	}
	return m.Outcome.Among(seat, rating.RatedSeats(m)|m.Players.With(game.AI)), changes[seat], true
}

// read returns a rated match with the corrections so far, or nil if it has been removed or is damaged.
func (u unrating) read(ctx context.Context, id game.ID) (*game.Match, error) {
	if c, ok := u.corrected[id]; ok {
		return c.after, nil
	}
	m, err := u.tx.core.read(ctx, &u.tx.Reader, id)
	var damaged *store.Unreadable
	if errors.Is(err, game.ErrNotFound) || errors.As(err, &damaged) || err == nil && len(m.Rated) != len(m.Players) {
		return nil, nil
	}
	return m, err
}

// correct notes a side's new change in a match that read has returned.
func (u unrating) correct(s side, m *game.Match, change game.Change) {
	if m == nil || s.seatIn(m) == game.Nobody {
		return
	}
	c, begun := u.corrected[m.ID]
	if !begun {
		after := *m
		after.Revision++
		after.Rated, after.ClubRated = slices.Clone(m.Rated), slices.Clone(m.ClubRated)
		c = correction{m, &after}
		u.corrected[m.ID] = c
	}
	switch {
	case !s.inClub:
		c.after.Rated[s.seatIn(m)] = change
	case c.after.ClubRated != nil: // the first release stored none
		c.after.ClubRated[s.seatIn(m)] = change
	}
}
