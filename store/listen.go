package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"kickabout/game"
	"kickabout/kit/chore"
)

// A connection can die without an error, as in a failover, so LISTEN's is pinged whenever it is quiet.
const (
	pingAfter      = 2 * time.Second
	pingTimeout    = 5 * time.Second
	reconnectPause = 500 * time.Millisecond
	pollEvery      = 250 * time.Millisecond
)

// errDeaf says that notifications do not reach a connection.
var errDeaf = errors.New("LISTEN does not work here")

// listen polls where LISTEN does not work. It reconnects by itself, and reports Anything each time that it begins.
func (p *postgres) listen(ctx context.Context, changed func(game.ID)) {
	chore.Every(ctx, reconnectPause, func() {
		if err := p.relay(ctx, changed); errors.Is(err, errDeaf) {
			p.poll(ctx, changed)
		}
	})
}

// relay passes notifications on until its connection fails.
func (p *postgres) relay(ctx context.Context, changed func(game.ID)) error {
	connecting, cancel := context.WithTimeout(ctx, transactionTimeout)
	defer cancel()
	conn, err := pgx.ConnectConfig(connecting, p.config)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }() // it is broken, or no longer wanted
	p.dropIdleConnections()
	if err := p.subscribe(connecting, conn); err != nil {
		return err
	}
	changed(Anything)
	for err == nil {
		err = relayNext(ctx, conn, changed)
	}
	return err
}

// subscribe begins to listen, and proves that a notification arrives.
func (p *postgres) subscribe(ctx context.Context, conn *pgx.Conn) error {
	var backend uint32
	if err := conn.QueryRow(ctx, `SELECT pg_backend_pid()`).Scan(&backend); err != nil {
		return err
	}
	if backend != conn.PgConn().PID() { // a pooler makes up an ID, and LISTEN would stay in a session that it shares
		return errDeaf
	}
	if _, err := conn.Exec(ctx, `LISTEN matches; LISTEN probes`); err != nil {
		return errDeaf
	}
	if _, err := p.db.ExecContext(ctx, `NOTIFY probes`); err != nil {
		return err
	}
	waiting, cancel := context.WithTimeout(ctx, pingAfter)
	defer cancel()
	if note, _ := conn.WaitForNotification(waiting); note == nil {
		return errDeaf
	}
	return nil
}

// dropIdleConnections keeps the reads that follow a reconnect from using connections that died along with LISTEN's.
func (p *postgres) dropIdleConnections() {
	p.db.SetMaxIdleConns(0)
	p.db.SetMaxIdleConns(p.db.Stats().MaxOpenConnections)
}

// relayNext passes on the next notification. If none comes for a while, it checks the connection instead.
func relayNext(ctx context.Context, conn *pgx.Conn, changed func(game.ID)) error {
	waiting, stopWaiting := context.WithTimeout(ctx, pingAfter)
	defer stopWaiting()
	note, err := conn.WaitForNotification(waiting)
	if note != nil && note.Channel == "matches" {
		changed(game.ID(note.Payload))
	}
	if !pgconn.Timeout(err) {
		return err
	}
	pinging, stopPinging := context.WithTimeout(ctx, pingTimeout)
	defer stopPinging()
	return conn.Ping(pinging)
}

// poll passes on what the newsdesks have stored, until a read fails or shows that some of it is lost.
func (p *postgres) poll(ctx context.Context, changed func(game.ID)) {
	type batch struct {
		serial int64
		ids    string
	}
	scan := func(rows *sql.Rows, b *batch) error { return rows.Scan(&b.serial, &b.ids) }
	from := &Reader{runner: p.db, postgres: true}
	var seen int64
	if from.row(ctx, `SELECT COALESCE(MAX(serial), 0) FROM news`).Scan(&seen) != nil {
		return
	}
	changed(Anything)
	for {
		chore.Sleep(ctx, pollEvery)
		// The last batch that was seen is read again. It is gone if this process has fallen behind, or the database has gone back.
		batches, err := collect(ctx, from, scan, `SELECT serial, ids FROM news WHERE serial >= $1 ORDER BY serial`, seen)
		if err != nil || seen > 0 && len(batches) == 0 || len(batches) > 0 && batches[0].serial != max(seen, 1) {
			return
		}
		for _, b := range batches {
			if b.serial == seen {
				continue
			}
			seen = b.serial
			for id := range strings.SplitSeq(b.ids, " ") {
				changed(game.ID(id))
			}
		}
	}
}
