package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/gofrs/flock"
)

// A file is written as a draft, in a hidden folder beside its final name, so that whatever has that name is whole.
// The folder is locked while its process lives. If it is not beside the database, a pointer there names it.
const pointerInfix = ".elsewhere-"

// draftName also matches what earlier releases have left.
var draftName = regexp.MustCompile(`^(\..+\.unfinished-\d+(-journal)?|\.restoring-\d+|\.kickabout-unchecked\.db)$`)

func draftPrefix(final string) string { return "." + filepath.Base(final) + ".unfinished-" }

func draftLock(folder string) *flock.Flock { return flock.New(filepath.Join(folder, "lock")) }

// withDraft gives write the name for a draft of a file that is made from a database. It then removes whatever is left there.
func withDraft(database, final string, write func(draft string) error) (err error) {
	folder, err := os.MkdirTemp(filepath.Dir(final), draftPrefix(final))
	if err != nil {
		return err
	}
	lock, pointer := draftLock(folder), ""
	defer func() {
		err = errors.Join(err, lock.Unlock(), os.RemoveAll(folder))
		_ = os.Remove(pointer) // there may be none
	}()
	if err := lock.Lock(); err != nil {
		return err
	}
	if filepath.Dir(database) != filepath.Dir(final) {
		pointer = pointTo(folder, database)
	}
	return write(filepath.Join(folder, "draft"))
}

// pointTo returns the pointer's path. There is none if the database's folder cannot be written, which must not stop a backup.
func pointTo(draftFolder, database string) string {
	target, err := filepath.Abs(draftFolder)
	if err != nil {
		return ""
	}
	pointer, err := os.CreateTemp(filepath.Dir(database), "."+filepath.Base(database)+pointerInfix)
	if err != nil {
		return ""
	}
	_, _ = pointer.WriteString(target)
	_ = pointer.Close()
	return pointer.Name()
}

// RemoveAbandonedDrafts removes what killed backups and restores of a SQLite file have left, wherever they were writing.
func RemoveAbandonedDrafts(database string) error {
	database = resolve(database)
	err := RemoveAbandonedDraftsIn(filepath.Dir(database))
	entries, _ := os.ReadDir(filepath.Dir(database)) // the call above has reported it
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "."+filepath.Base(database)+pointerInfix) {
			err = errors.Join(err, followPointer(filepath.Join(filepath.Dir(database), entry.Name())))
		}
	}
	return err
}

// RemoveAbandonedDraftsIn removes the drafts in a folder that no living process is writing.
func RemoveAbandonedDraftsIn(folder string) error {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if draftName.MatchString(entry.Name()) {
			_, failure := removeIfAbandoned(filepath.Join(folder, entry.Name()))
			err = errors.Join(err, failure)
		}
	}
	if len(entries) == 0 {
		return ignoreMissing(err)
	}
	return err
}

func followPointer(pointer string) error {
	target, err := os.ReadFile(pointer)
	if err != nil || !draftName.MatchString(filepath.Base(string(target))) { // an empty one is being written
		return ignoreMissing(err)
	}
	if gone, err := removeIfAbandoned(string(target)); !gone {
		return err
	}
	return ignoreMissing(os.Remove(pointer))
}

func removeIfAbandoned(draft string) (gone bool, err error) {
	if info, err := os.Lstat(draft); err == nil && info.IsDir() {
		lock := draftLock(draft)
		if free, err := lock.TryLock(); !free {
			return false, ignoreMissing(err)
		}
		if err := lock.Unlock(); err != nil { // Windows cannot remove an open file
			return false, err
		}
	}
	err = os.RemoveAll(draft)
	return err == nil, err
}

func ignoreMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// fillDraft has write fill a new private file, and flushes it.
func fillDraft(draft string, write func(*os.File) error) error {
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Sync(), file.Close())
}
