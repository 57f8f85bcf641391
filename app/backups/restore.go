package backups

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"path/filepath"

	"kickabout/app/games"
	"kickabout/game"
	"kickabout/service"
	"kickabout/service/access"
	"kickabout/store"
)

// Restored is what a restore did.
type Restored struct {
	// Kept is where the replaced database is now, if there was one.
	Kept string
	// Erased counts the people, guests, programs and servers that were erased again, and Revoked the links and tokens.
	Erased, Revoked int
	// Blind says that neither the replaced database nor a journal could tell what was erased or revoked after the backup.
	Blind bool
}

// Restore puts a backup in the place of the SQLite database at a path. After an error, that is as it was.
func Restore(ctx context.Context, backup, path string) (r Restored, err error) {
	if err := store.CheckFile(ctx, backup); err != nil {
		return r, err
	}
	r.Kept, err = store.Replace(ctx, path, func(next string) error {
		if err := read(ctx, backup, func(db *store.Store) error { return db.Backup(ctx, next) }); err != nil {
			return err
		}
		history, undone, err := r.revokeAgain(ctx, backup, path, next)
		if err != nil {
			return err
		}
		r.Erased, r.Revoked = len(undone.Erased)+len(undone.Communities), undone.Revoked
		if r.Erased > 0 { // only then, since it brings the schema up to date
			if err := erase(ctx, next, undone.Erased, undone.Communities); err != nil {
				return err
			}
		}
		return history.CarryInto(ctx, next, store.JournalOf(path))
	})
	return r, err
}

// revokeAgain learns what came after the backup from the replaced database, its journal, and the journal's copy beside the backup.
func (r *Restored) revokeAgain(ctx context.Context, backup, path, next string) (history store.History, undone store.Undone, err error) {
	r.Blind = true
	if !store.IsBlank(path) {
		if replaced, damage := store.OpenToRead(ctx, path); damage == nil {
			defer func() { err = errors.Join(err, replaced.Close()) }()
			history, damage = replaced.History(ctx)
			r.Blind = damage != nil
		}
	}
	for _, journal := range []string{store.JournalOf(path), filepath.Join(filepath.Dir(backup), journalCopy)} {
		switch counts, err := store.ReadJournal(journal); {
		case err == nil:
			history, r.Blind = history.With(counts), false
		case !errors.Is(err, fs.ErrNotExist):
			return history, undone, err
		}
	}
	undone, err = history.RevokeIn(ctx, next)
	return history, undone, err
}

func read(ctx context.Context, path string, use func(*store.Store) error) error {
	db, err := store.OpenToRead(ctx, path)
	if err != nil {
		return err
	}
	return errors.Join(use(db), db.Close())
}

func erase(ctx context.Context, path string, erased []game.Actor, communities []game.Community) error {
	db, err := store.OpenDraft(ctx, path)
	if err != nil {
		return err
	}
	people := service.New(service.Config{Store: db, Library: games.All().Library(), Log: slog.New(slog.DiscardHandler)}).People
	for i := 0; i < len(erased) && err == nil; i++ {
		err = people.Forget(ctx, access.Asker{Actor: erased[i]})
	}
	for i := 0; i < len(communities) && err == nil; i++ {
		err = db.EraseCommunity(ctx, communities[i])
	}
	return errors.Join(err, db.Close())
}
