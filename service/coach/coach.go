// Package coach gives hints, reviews, analyses and puzzles. Its searches give way to the AI's turns.
package coach

import (
	"context"
	"time"

	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/service/access"
	"kickabout/service/internal/core"
)

// Patience is how long a front end should wait for the coach: long enough for a full queue.
const Patience = 10 * time.Minute

// Coach gives hints, reviews and analyses. Short searches have a queue of their own, since someone waits for one to make a move.
type Coach struct {
	core        *core.Core
	short, long *queue
	hints       *answers[position, game.Advice]
	reviews     *answers[game.ID, *tutor.Review]
}

// New returns the use cases.
func New(c *core.Core) (Coach, Puzzles) {
	short, long := newQueue(c), newQueue(c)
	hints := &answers[position, game.Advice]{queue: short, memory: newRecent[position, game.Advice]()}
	reviews := &answers[game.ID, *tutor.Review]{queue: long, memory: storedReviews{c}}
	return Coach{c, short, long, hints, reviews}, Puzzles{c}
}

// InLine runs other long work in the reviews' queue.
func (t Coach) InLine(ctx context.Context, who access.Asker, work func() error) error {
	return t.long.do(ctx, who, work)
}
