package store

import (
	"context"
	"database/sql"

	"kickabout/game"
)

const mostNews = 8192

// newsdesk tells other processes of commits, afterwards and in batches: a
// notification inside a transaction would put all commits in one line.
// Listeners also poll, which covers news that is dropped here.
type newsdesk struct {
	db         *sql.DB
	pending    chan game.ID
	stop, done chan struct{}
}

func newNewsdesk(db *sql.DB) *newsdesk {
	n := &newsdesk{db: db, pending: make(chan game.ID, mostNews), stop: make(chan struct{}), done: make(chan struct{})}
	go n.run()
	return n
}

func (n *newsdesk) post(ids []game.ID) {
	for _, id := range ids {
		select {
		case n.pending <- id:
		default:
		}
	}
}

func (n *newsdesk) run() {
	defer close(n.done)
	for {
		select {
		case first := <-n.pending:
			n.send([]game.ID{first})
		case <-n.stop:
			n.send(nil)
			return
		}
	}
}

func (n *newsdesk) send(batch []game.ID) {
	for range len(n.pending) {
		batch = append(batch, <-n.pending)
	}
	if len(batch) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), transactionTimeout)
	defer cancel()
	_, _ = n.db.ExecContext(ctx, `SELECT pg_notify('matches', id) FROM unnest($1::text[]) id`, batch)
}

func (n *newsdesk) close() {
	close(n.stop)
	<-n.done
}
