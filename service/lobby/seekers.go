package lobby

import (
	"context"
	"errors"
	"time"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

const (
	// AttendEvery is how often a page says that its seeker is still there.
	AttendEvery = 4 * time.Second
	// attendedFor lets one such word be late.
	attendedFor = 10 * time.Second
)

// NeedsAttending reports the viewer's own seek that has no board in a chat, so that nothing could call them back to it.
func NeedsAttending(v *access.View) bool {
	if v.Status != game.Open || v.Seek == nil || !v.Own.Has(v.Host) {
		return false
	}
	host := v.Players[v.Host]
	return host.Place.Room == "" && !host.User.IsProgram()
}

// Attend says whether a page shows such a seek. Without one it meets nobody, until a page shows it again.
func (t Lobby) Attend(ctx context.Context, v *access.View, present bool) error {
	if !NeedsAttending(v) {
		return nil
	}
	away := t.core.Now()
	if present {
		away = away.Add(attendedFor)
	}
	return t.core.Update(ctx, store.SubjectLock(v.ID), func(tx *core.Tx) error { return tx.SetAway(ctx, v.ID, away) })
}

// Seekers returns the terms of some seeks that the asker would meet at once. They name nobody, since a seek is not public.
func (t Lobby) Seekers(ctx context.Context, who access.Asker, limit int) (terms []Wish, _ error) {
	ids, err := t.core.Store.AttendedSeeks(ctx, t.core.Now(), limit)
	if err != nil {
		return nil, err
	}
	listed := map[string]bool{}
	for _, id := range ids {
		m, err := t.core.Match(ctx, id)
		if errors.Is(err, game.ErrNotFound) || core.IsDamage(err) || err == nil && (m.Seek == nil || listed[m.Seek.Pool]) {
			continue
		} else if err != nil {
			return nil, err
		}
		w := Wish{Kind: m.Kind, TurnTime: m.TurnTime, Clock: m.Clock.String(), Casual: m.Casual}
		own, err := t.proposeSeek(ctx, who, w)
		if err != nil {
			return nil, err
		}
		fit, err := t.core.FittingSeeks(ctx, own, []*game.Match{m})
		if err != nil {
			return nil, err
		} else if len(fit) > 0 {
			terms, listed[m.Seek.Pool] = append(terms, w), true
		}
	}
	return terms, nil
}
