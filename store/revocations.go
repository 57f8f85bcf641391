package store

import (
	"context"
	"database/sql"
	"slices"
	"strings"

	"kickabout/game"
)

// Revocations counts, under hashes, how often each person was erased and each link and token revoked.
// If a count is higher than a backup's, restoring that backup would undo something.
type Revocations map[string]int64

// erasedMark leads the names of people's erasures, which are counted in marks. All other counts are in revocations.
const erasedMark = "erased "

func hashed(text string) string { return game.Seed(text).Commitment() }

func erasureOf(user game.UserID) string           { return erasedMark + hashed(string(user)) }
func erasureOfGuest(tokenHash string) string      { return "guest " + hashed(tokenHash) }
func linksOf(holder string, match game.ID) string { return "links " + hashed(holder+" "+string(match)) }
func tokenOf(program game.UserID) string          { return "token " + hashed(string(program)) }

// Merge returns the higher of each count.
func (r Revocations) Merge(other Revocations) Revocations {
	merged := Revocations{}
	for _, counts := range []Revocations{r, other} {
		for name, count := range counts {
			merged[name] = max(merged[name], count)
		}
	}
	return merged
}

// Exceeds reports that some count is higher than the other's.
func (r Revocations) Exceeds(other Revocations) bool {
	for name, count := range r {
		if count > other[name] {
			return true
		}
	}
	return false
}

func (tx *Tx) countRevocation(ctx context.Context, name string) error {
	var count int64
	err := tx.row(ctx, `INSERT INTO revocations (name, count) VALUES ($1, 1)
		ON CONFLICT (name) DO UPDATE SET count = revocations.count + 1 RETURNING count`, name).Scan(&count)
	tx.counted = tx.counted.Merge(Revocations{name: count})
	return err
}

// Revocations reads all counts from a SQLite database of any schema.
func (r *Reader) Revocations(ctx context.Context) (Revocations, error) {
	tables, err := tableNames(ctx, r.runner, sqliteTables)
	if err != nil {
		return nil, err
	}
	query := `SELECT name, at FROM marks WHERE name LIKE '` + erasedMark + `%'`
	if slices.Contains(tables, "revocations") {
		query += ` UNION ALL SELECT name, count FROM revocations`
	}
	counts := Revocations{}
	_, err = collect(ctx, r, func(rows *sql.Rows, _ *struct{}) error {
		var name string
		var count int64
		err := rows.Scan(&name, &count)
		counts[name] = count
		return err
	}, query)
	return counts, err
}

// raiseCounts makes none of the database's counts lower than those given.
func (tx *Tx) raiseCounts(ctx context.Context, counts Revocations) error {
	for name, count := range counts {
		raise := `INSERT INTO revocations (name, count) VALUES ($1, $2)
			ON CONFLICT (name) DO UPDATE SET count = $2 WHERE revocations.count < $2`
		if strings.HasPrefix(name, erasedMark) {
			raise = `INSERT INTO marks (name, at) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET at = $2 WHERE marks.at < $2`
		}
		if err := tx.exec(ctx, raise, name, count); err != nil {
			return err
		}
	}
	return nil
}
