package backups

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"kickabout/store"
)

// CatchUp repeats erasures and revocations in a backup that was copied into the database's place by hand.
func CatchUp(ctx context.Context, path string, log *slog.Logger) error {
	journal, err := store.ReadJournal(store.JournalOf(path))
	if errors.Is(err, fs.ErrNotExist) || err == nil && (len(journal) == 0 || isEmpty(ctx, path)) {
		return nil
	} else if err != nil {
		return err
	}
	var own store.Revocations
	err = read(ctx, path, func(db *store.Store) (err error) {
		own, err = db.Revocations(ctx)
		return err
	})
	if err != nil || !journal.Exceeds(own) {
		return err
	}
	r, err := Restore(ctx, path, path)
	if err != nil {
		return fmt.Errorf("%s is older than some erasures or revocations, which could not be repeated: %w", path, err)
	}
	log.Info("the database was older than its journal", "erased again", r.Erased, "revoked again", r.Revoked, "kept", r.Kept)
	return nil
}

func isEmpty(ctx context.Context, path string) bool {
	return store.IsBlank(path) || errors.Is(read(ctx, path, func(*store.Store) error { return nil }), store.ErrEmpty)
}

// cutVariable is what earlier releases cut out of a name in .env.
var cutVariable = regexp.MustCompile(`\$[A-Z0-9_]+`)

// RefuseEmptyStart returns an error if the SQLite file is missing or empty although it once held data.
// The bot would start afresh, and its backups would replace the good ones. The folder of backups may be "".
func RefuseEmptyStart(ctx context.Context, path, folder string) error {
	if !isEmpty(ctx, path) {
		return nil
	}
	if cut := cutVariable.ReplaceAllString(path, ""); cut != path && !store.IsBlank(cut) {
		return fmt.Errorf("%s is missing, but earlier releases read that name as %s; write that in DATABASE_URL, or move it away",
			path, cut)
	}
	kept := store.KeptFiles(path)
	if store.IsBlank(path) && !store.IsBlank(path+"-wal") {
		kept = append(kept, path+"-wal")
	}
	backups, inTheWay := listBackups(folder), slices.Clone(kept)
	if len(backups) > 0 {
		inTheWay = append(inTheWay, "the backups in "+folder)
	}
	if len(inTheWay) == 0 {
		return nil
	}
	advice := "Put it back, or correct DATABASE_URL"
	if newest := newestDatabase(append(kept, backups...)); newest != "" {
		advice += ", or run: kickabout restore " + newest
	}
	return fmt.Errorf("%s is missing or empty, but has held data.\n%s\nTo start with no data instead, move these away: %s",
		path, advice, strings.Join(inTheWay, ", "))
}

// companion matches the files that SQLite keeps beside a database.
var companion = regexp.MustCompile(`(-wal|-shm|-lock|\.log|\.revoked)$`)

func newestDatabase(paths []string) (newest string) {
	var latest time.Time
	for _, path := range paths {
		info, err := os.Stat(path)
		if err == nil && info.Size() > 0 && !companion.MatchString(path) && !info.ModTime().Before(latest) {
			newest, latest = path, info.ModTime()
		}
	}
	return newest
}
