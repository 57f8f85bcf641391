package backups

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"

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
	// Erased counts the people and programs that were erased again.
	Erased int
	// Unread says why the replaced database could not tell who has been erased.
	Unread error
}

// Restore puts a backup in the place of the SQLite database at a path. After an error, that is as it was.
func Restore(ctx context.Context, backup, path string) (r Restored, err error) {
	if err := store.CheckFile(ctx, backup); err != nil {
		return r, err
	}
	r.Kept, err = store.Replace(path, func(next string) error {
		var erasures store.Erasures
		r.Unread = read(ctx, path, func(db *store.Store) (err error) {
			erasures, err = db.Erasures(ctx)
			return err
		})
		if errors.Is(r.Unread, fs.ErrNotExist) {
			r.Unread = errors.New("there was none")
		}
		var users []game.UserID
		err := read(ctx, backup, func(db *store.Store) (err error) {
			users, err = db.ErasedSince(ctx, erasures)
			return errors.Join(err, db.Backup(ctx, next))
		})
		if r.Erased = len(users); err == nil && len(users) > 0 { // only then, since it brings the schema up to date
			err = erase(ctx, next, users)
		}
		if err != nil {
			return err
		}
		return erasures.CarryInto(ctx, next)
	})
	return r, err
}

func read(ctx context.Context, path string, use func(*store.Store) error) error {
	db, err := store.OpenToRead(ctx, path)
	if err != nil {
		return err
	}
	return errors.Join(use(db), db.Close())
}

func erase(ctx context.Context, path string, users []game.UserID) error {
	db, err := store.Open(ctx, path)
	if err != nil {
		return err
	}
	people := service.New(service.Config{Store: db, Library: games.All().Library(), Log: slog.New(slog.DiscardHandler)}).People
	for i := 0; i < len(users) && err == nil; i++ {
		err = people.Forget(ctx, access.Asker{Actor: game.Actor{User: users[i]}})
	}
	return errors.Join(err, db.Close())
}
