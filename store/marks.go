package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"
)

// Beat records that the bot is up. A gap longer than tolerance since anyone's last beat is added to the downtime, whose total it returns.
func (s *Store) Beat(ctx context.Context, now time.Time, tolerance time.Duration) (downtime time.Duration, err error) {
	return s.beat(ctx, now, func(gap time.Duration) bool { return gap > tolerance })
}

// BeatAfresh is Beat when the wall clock may have been put back: a last beat in the future comes off the downtime.
func (s *Store) BeatAfresh(ctx context.Context, now time.Time, tolerance time.Duration) (downtime time.Duration, err error) {
	return s.beat(ctx, now, func(gap time.Duration) bool { return gap.Abs() > tolerance })
}

func (s *Store) beat(ctx context.Context, now time.Time, isBreak func(gap time.Duration) bool) (downtime time.Duration, err error) {
	err = s.backend.update(ctx, func(tx *Tx) error {
		last, err := tx.lockMark(ctx, "beat", now.UnixMilli())
		if err != nil {
			return err
		}
		total, err := tx.lockMark(ctx, "downtime", 0)
		if err != nil {
			return err
		}
		if gap := now.UnixMilli() - last; isBreak(time.Duration(gap) * time.Millisecond) {
			total, last = total+gap, now.UnixMilli()
			// Every countdown has moved, so every board is to be looked at again.
			idle := `SELECT subject, room FROM boards` + tx.skipLocked()
			const outdate = `UPDATE boards SET generation = generation + 1, revision = 0 WHERE (subject, room) IN `
			if err := tx.exec(ctx, outdate+`(`+idle+`)`); err != nil {
				return err
			}
		}
		downtime = time.Duration(total) * time.Millisecond
		return errors.Join(tx.setMark(ctx, "beat", max(last, now.UnixMilli())), tx.setMark(ctx, "downtime", total))
	})
	return downtime, err
}

// LastBeat returns the time of anyone's last beat, and the downtime up to it.
func (r *Reader) LastBeat(ctx context.Context) (at time.Time, downtime time.Duration, err error) {
	var beat, total int64
	err = r.row(ctx, `SELECT b.at, d.at FROM marks b, marks d WHERE b.name = 'beat' AND d.name = 'downtime'`).Scan(&beat, &total)
	return time.UnixMilli(beat), time.Duration(total) * time.Millisecond, err
}

// keeperMark leads the name of the mark that holds the last heartbeat of a process that draws boards.
const keeperMark = "keeper "

// Heartbeat records that such a process is alive, and returns when each of them last was.
func (tx *Tx) Heartbeat(ctx context.Context, process string, now time.Time) (map[string]time.Time, error) {
	const upsert = `INSERT INTO marks (name, at) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET at = $2`
	if err := tx.exec(ctx, upsert, keeperMark+process, now.UnixMilli()); err != nil {
		return nil, err
	}
	return tx.timesAfter(ctx, keeperMark, time.UnixMilli(0))
}

// DropHeartbeat forgets such a process.
func (tx *Tx) DropHeartbeat(ctx context.Context, process string) error {
	return tx.exec(ctx, `DELETE FROM marks WHERE name = $1`, keeperMark+process)
}

// timesAfter is marksAbove for marks that hold a time. The names are without the lead.
func (r *Reader) timesAfter(ctx context.Context, lead string, after time.Time) (map[string]time.Time, error) {
	marks, err := r.marksAbove(ctx, lead, after.UnixMilli())
	times := map[string]time.Time{}
	for name, at := range marks {
		times[strings.TrimPrefix(name, lead)] = time.UnixMilli(at)
	}
	return times, err
}

// marksAbove returns the marks whose names start with lead, and whose values are above least.
func (r *Reader) marksAbove(ctx context.Context, lead string, least int64) (map[string]int64, error) {
	type mark struct {
		name string
		at   int64
	}
	rows, err := collect(ctx, r, func(rows *sql.Rows, m *mark) error { return rows.Scan(&m.name, &m.at) },
		`SELECT name, at FROM marks WHERE name LIKE $1 AND at > $2`, lead+"%", least)
	marks := map[string]int64{}
	for _, m := range rows {
		marks[m.name] = m.at
	}
	return marks, err
}

// lockMark reads and locks a mark, making it if need be.
func (tx *Tx) lockMark(ctx context.Context, name string, initial int64) (at int64, err error) {
	err = tx.row(ctx, `INSERT INTO marks (name, at) VALUES ($1, $2)
		ON CONFLICT (name) DO UPDATE SET at = marks.at RETURNING at`, name, initial).Scan(&at)
	return at, err
}

func (tx *Tx) setMark(ctx context.Context, name string, at int64) error {
	return tx.exec(ctx, `UPDATE marks SET at = $2 WHERE name = $1`, name, at)
}
