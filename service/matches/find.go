// Package matches finds and plays matches.
package matches

import (
	"context"
	"iter"
	"slices"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
)

// Matches is what players and spectators do with one. A call that is refused still returns the view, if the asker may have one.
type Matches struct{ core *core.Core }

// New returns the use cases.
func New(c *core.Core) (Matches, Upkeep) { return Matches{c}, Upkeep{c} }

// Refusals of a match that was not named.
var (
	errNoMatch    = game.Refuse("no-match")
	errWhichMatch = game.Refuse("which-match")
	errNoHistory  = game.Refuse("no-history")
)

// Get returns a match.
func (t Matches) Get(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	return t.core.Get(ctx, who, id)
}

// AfterOwnCommit is Get for someone who has heard of a commit in this process, and so can spare the database.
func (t Matches) AfterOwnCommit(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	if m, known := t.core.Peek(id); known && who.MaySee(m) {
		return t.core.View(who, m), nil
	}
	return t.Get(ctx, who, id)
}

// Own returns the asker's unfinished matches, first those that wait for them.
func (t Matches) Own(ctx context.Context, who access.Asker) ([]*access.View, error) {
	all, _, err := t.core.List(ctx, who, core.OwnLive(core.Self(who)))
	var waiting, others []*access.View
	for _, v := range all {
		if v.Awaits() {
			waiting = append(waiting, v)
		} else {
			others = append(others, v)
		}
	}
	return append(waiting, others...), err
}

// Current returns one of the asker's unfinished matches: the one with that ID or,
// without one, the only one, the only one here, or the only one that waits for them.
func (t Matches) Current(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	if id == "" {
		return t.likeliest(ctx, who)
	}
	switch v, err := t.Get(ctx, who, id); {
	case err != nil:
		return nil, err
	case v.Own == 0:
		return nil, game.ErrNotPlaying
	case v.Status.Over():
		return nil, game.ErrOver
	default:
		return v, nil
	}
}

func (t Matches) likeliest(ctx context.Context, who access.Asker) (*access.View, error) {
	candidates, err := t.Own(ctx, who)
	if err != nil {
		return nil, err
	}
	elsewhere := func(v *access.View) bool { return v.Players.In(who.Place.Room)&v.Own == 0 }
	notStarted := func(v *access.View) bool { return v.Status != game.Running }
	idle := func(v *access.View) bool { return !v.Awaits() }
	for _, unlikely := range []func(*access.View) bool{elsewhere, notStarted, idle} {
		if fewer := slices.DeleteFunc(slices.Clone(candidates), unlikely); len(fewer) > 0 {
			candidates = fewer
		}
	}
	switch len(candidates) {
	case 0:
		return nil, errNoMatch
	case 1:
		return candidates[0], nil
	}
	return nil, errWhichMatch
}

// History returns the asker's finished matches, latest first.
func (t Matches) History(ctx context.Context, who access.Asker, limit int) ([]*access.View, error) {
	return t.core.History(ctx, who, limit)
}

// Ended returns a match that is over: the one with that ID or, without one, the asker's latest.
func (t Matches) Ended(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	if id != "" {
		return t.core.Ended(ctx, who, id)
	}
	for _, limit := range []int{1, 20} { // the very latest may be damaged
		if found, err := t.History(ctx, who, limit); err != nil {
			return nil, err
		} else if len(found) > 0 {
			return found[0], nil
		}
	}
	return nil, errNoHistory
}

// EachFinished visits all of the asker's finished matches, the latest first.
func (t Matches) EachFinished(ctx context.Context, who access.Asker, visit func(*access.View) error) error {
	return t.core.EachFinished(ctx, who, visit)
}

// Replay returns a match with its earlier positions. A view cannot replay a running match, since it lacks the seed.
func (t Matches) Replay(ctx context.Context, who access.Asker, id game.ID) (*access.View, game.Positions, error) {
	m, err := t.core.Find(ctx, who, id)
	positions := func(lengths []int) iter.Seq2[*game.Match, error] {
		return func(yield func(*game.Match, error) bool) {
			for past, err := range m.Positions(lengths) {
				if err == nil {
					past = t.core.View(who, past).Match
				}
				if !yield(past, err) {
					return
				}
			}
		}
	}
	return t.core.View(who, m), positions, err
}
