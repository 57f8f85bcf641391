package store

import (
	"context"
	"database/sql"
	"sync"
	"time"

	"kickabout/game"
	"kickabout/kit/chore"
)

// Anything is what Listen reports in place of an ID when notifications may have been lost.
const Anything game.ID = "*"

const (
	maxPendingNews = 8192
	resendPause    = 250 * time.Millisecond
	// keptNews is how many batches stay stored for processes that poll.
	keptNews = 4096
)

// announce notifies those who listen, and stores the batch for those who poll. The lock on the counter makes
// batches appear in the order of their serials. It waits for no flush, because after a crash everyone reads afresh.
const announce = `WITH
	next AS (INSERT INTO marks (name, at) VALUES ('news', 1) ON CONFLICT (name) DO UPDATE SET at = marks.at + 1 RETURNING at),
	added AS (INSERT INTO news (serial, ids) SELECT at, array_to_string($1::text[], ' ') FROM next),
	removed AS (DELETE FROM news WHERE serial = (SELECT at FROM next) - $2)
	SELECT pg_notify('matches', id), set_config('synchronous_commit', 'off', true) FROM unnest($1::text[]) id`

// newsdesk notifies other processes of commits. It does so afterwards and in batches,
// because PostgreSQL serialises the commits of all transactions that notify.
type newsdesk struct {
	db      *sql.DB
	wake    chan struct{}
	stop    context.CancelFunc
	running sync.WaitGroup

	mu      sync.Mutex
	pending []game.ID
}

func newNewsdesk(db *sql.DB) *newsdesk {
	ctx, stop := context.WithCancel(context.Background())
	n := &newsdesk{db: db, wake: make(chan struct{}, 1), stop: stop}
	n.running.Go(func() { n.run(ctx) })
	return n
}

// post queues notifications without blocking. If too many pile up, Anything replaces them.
func (n *newsdesk) post(ids ...game.ID) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.pending = append(n.pending, ids...)
	if len(n.pending) > maxPendingNews {
		n.pending = []game.ID{Anything}
	}
	select {
	case n.wake <- struct{}{}:
	default:
	}
}

func (n *newsdesk) run(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case <-n.wake:
		case <-ctx.Done():
		}
		if n.send() != nil {
			chore.Sleep(ctx, resendPause)
		}
	}
}

// send sends what is pending, and queues it again if that fails.
func (n *newsdesk) send() error {
	n.mu.Lock()
	batch := n.pending
	n.pending = nil
	n.mu.Unlock()
	if len(batch) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), pingTimeout)
	defer cancel()
	_, err := n.db.ExecContext(ctx, announce, batch, keptNews)
	if err != nil {
		n.post(batch...)
	}
	return err
}

func (n *newsdesk) close() {
	n.stop()
	n.running.Wait()
	_ = n.send() // if this last try fails, the next process to start notifies everyone
}
