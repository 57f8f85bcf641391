package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net/url"
	"os"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
)

const guardEvery = 250 * time.Millisecond

// ErrFileLost says that the SQLite file was deleted or replaced while it was open.
var ErrFileLost = errors.New("the database file was deleted or replaced while the bot ran, so nothing more is stored")

// fileGuard notices that the open files are no longer the ones under their names.
// SQLite would go on committing to them, and all of that would be lost.
type fileGuard struct {
	path  string
	claim *flock.Flock // nil unless this is the bot itself
	conn  *sql.Conn
	// main and log are the database and its write-ahead log, as last seen.
	main, log os.FileInfo
	// A file that is overwritten keeps its identity, so the bot stamps its own.
	// It must hold the stamp that was last seen there, or the one that is on its way.
	seenStamp, nextStamp int32
	loss                 atomic.Pointer[error]
}

func (g *fileGuard) begin(ctx context.Context, conn *sql.Conn) (err error) {
	g.conn = conn
	if _, err := tableNames(ctx, conn, sqliteTables); err != nil { // a read makes the log
		return err
	}
	if g.claim != nil {
		if err := g.restamp(ctx); err != nil {
			return err
		}
		if _, err := conn.ExecContext(ctx, `PRAGMA wal_checkpoint(FULL)`); err != nil {
			return err
		}
		if g.seenStamp, err = g.readStamp(ctx); err != nil {
			return err
		}
	}
	if g.main, err = os.Stat(g.path); err == nil {
		g.log, err = os.Stat(g.path + "-wal")
	}
	return err
}

func (g *fileGuard) lost() error {
	if loss := g.loss.Load(); loss != nil {
		return *loss
	}
	return nil
}

func (g *fileGuard) release() error {
	if g.claim == nil {
		return nil
	}
	return g.claim.Unlock()
}

// check is for the writer's goroutine, between transactions.
func (g *fileGuard) check() error {
	if err := g.lost(); err != nil {
		return err
	}
	ctx := context.Background()
	main, _ := os.Stat(g.path) // a file that is not there is not the same
	log, _ := os.Stat(g.path + "-wal")
	sameMain, sameLog := os.SameFile(main, g.main), os.SameFile(log, g.log)
	overwritten := sameMain && !g.holdsOurStamp(ctx, main)
	if sameMain && sameLog && !overwritten {
		return nil
	}
	rescued := g.path + time.Now().UTC().Format(".rescued-20060102-150405")
	advice := "stop the bot, and restore a backup"
	if !overwritten && snapshot(ctx, g.conn, g.path, rescued) == nil {
		advice = "all that it held is in " + rescued + "; stop the bot, and restore that as you would a backup"
	}
	if sameLog { // the next start would apply it to a file that it does not belong to
		_, _ = os.Rename(g.path+"-wal", rescued+".log"), os.Remove(g.path+"-shm") // the loss is the news
	}
	g.loss.Store(new(fmt.Errorf("%s: %w; %s", g.path, ErrFileLost, advice)))
	return g.lost()
}

// holdsOurStamp looks only when the file has been written to, which a checkpoint does too.
func (g *fileGuard) holdsOurStamp(ctx context.Context, now os.FileInfo) bool {
	if g.claim == nil || now.Size() == g.main.Size() && now.ModTime().Equal(g.main.ModTime()) {
		return true
	}
	stamp, err := g.readStamp(ctx)
	if err != nil { // another program's checkpoint may be half done
		time.Sleep(guardEvery)
		stamp, err = g.readStamp(ctx)
	}
	if err != nil || stamp != g.seenStamp && stamp != g.nextStamp {
		return false
	}
	if g.main, g.seenStamp = now, stamp; stamp == g.nextStamp {
		_ = g.restamp(ctx) // so that an older copy of this very file is noticed too; the next checkpoint tries again
	}
	return true
}

func (g *fileGuard) restamp(ctx context.Context) error {
	stamp := 1 + rand.Int32N(math.MaxInt32-1)
	_, err := g.conn.ExecContext(ctx, fmt.Sprint(`PRAGMA user_version = `, stamp))
	if err == nil {
		g.nextStamp = stamp
	}
	return err
}

// readStamp reads the main file alone. It goes through SQLite, since closing the file here would drop SQLite's locks.
func (g *fileGuard) readStamp(ctx context.Context) (stamp int32, err error) {
	db, err := connectSQLite(g.path, url.Values{"mode": {"ro"}, "immutable": {"1"}, "_pragma": {"writable_schema(ON)"}})
	if err != nil {
		return 0, err
	}
	err = db.QueryRowContext(ctx, `PRAGMA user_version`).Scan(&stamp)
	return stamp, errors.Join(err, db.Close())
}

// unstamp keeps a copy from passing for the file that it was made from.
func unstamp(ctx context.Context, path string) error {
	db, err := connectSQLite(path, url.Values{"mode": {"rw"}})
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, `PRAGMA user_version = 0`)
	return errors.Join(err, db.Close())
}
