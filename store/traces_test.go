package store_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/store"
)

const leaver = "311111111111111113"

func (b bench) note(user game.UserID, text string) {
	fixture.Must(b, b.update(func(tx *store.Tx) error { return tx.SaveNote(b.Context(), user, "topic", text) }))
}

func (b bench) erase(user game.UserID) {
	fixture.Must(b, b.update(func(tx *store.Tx) error {
		_, err := tx.Erase(b.Context(), user)
		return err
	}))
}

// traces lists the files below a database's folder that hold the leaver's ID.
func traces(t *testing.T, database string) (files []string) {
	_ = filepath.WalkDir(filepath.Dir(database), func(path string, _ fs.DirEntry, _ error) error {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte(leaver)) { // a folder has no data
			files = append(files, filepath.Base(path))
		}
		return nil
	})
	return files
}

// asKilled copies the files of an open database, which is what a kill would leave.
func asKilled(t *testing.T, path string) string {
	copied := fixture.SQLite(t)
	for _, part := range []string{"", "-wal"} {
		data, err := os.ReadFile(path + part)
		fixture.Must(t, errors.Join(err, os.WriteFile(copied+part, data, 0o600)))
	}
	return copied
}

// beginRead reads from the log, as a backup does, until end is called.
func beginRead(t *testing.T, path string) (end func()) {
	raw := connectRaw(t, path)
	raw.execute(`BEGIN; SELECT COUNT(*) FROM notes`)
	return func() { raw.execute(`COMMIT`) }
}

func TestTheBotFinishesAnErasureThatACommandCouldNot(t *testing.T) {
	t.Parallel()
	path := fixture.SQLite(t)
	bot := serving(t, path)
	defer func() { fixture.Must(t, bot.db.Close()) }()
	bot.note(leaver, "text")
	endRead := beginRead(t, path)
	command, err := store.Open(t.Context(), path)
	fixture.Must(t, err)
	bench{t, command}.erase(leaver)
	impatient, cancel := context.WithTimeout(t.Context(), 600*time.Millisecond)
	defer cancel()
	if _, err := command.AwaitScrub(impatient); err == nil || len(traces(t, path)) == 0 {
		t.Fatalf("the log was emptied under a reader: %v", err)
	}
	fixture.Must(t, command.Close())
	endRead()
	if unrebuilt, err := bot.db.AwaitScrub(t.Context()); unrebuilt || err != nil || len(traces(t, path)) > 0 {
		t.Errorf("they are in %v: %v, %v", traces(t, path), unrebuilt, err)
	}
}

func TestAStartFinishesAnErasureThatAKillCutShort(t *testing.T) {
	t.Parallel()
	path := fixture.SQLite(t)
	b := newBench(t, path)
	b.note(leaver, "text")
	defer beginRead(t, path)()
	b.erase(leaver)
	killed := asKilled(t, path)
	if len(traces(t, killed)) == 0 {
		t.Fatal("the kill left nothing to do")
	}
	bot := serving(t, killed)
	if left := traces(t, killed); len(left) > 0 {
		t.Errorf("they are in %v", left)
	}
	fixture.Must(t, bot.db.Close())
}

func TestALargeFileIsRebuiltAtTheNextStart(t *testing.T) {
	t.Parallel()
	path := fixture.SQLite(t)
	migrated(t, path).execute(fmt.Sprintf(`INSERT INTO clubs (community, settings) VALUES ('large', zeroblob(%d))`, store.LargestRebuilt))
	for _, first := range []bool{true, false} {
		bot := serving(t, path)
		if first {
			bot.erase(leaver)
		}
		if unrebuilt, err := bot.db.AwaitScrub(t.Context()); unrebuilt != first || err != nil {
			t.Errorf("in its first life: %v; still to be rebuilt: %v, %v", first, unrebuilt, err)
		}
		fixture.Must(t, bot.db.Close())
	}
}

func TestAnErasureRemovesWhatKilledBackupsLeft(t *testing.T) {
	t.Parallel()
	path := fixture.SQLite(t)
	b, folder := newBench(t, path), filepath.Dir(path)
	elsewhere := filepath.Join(folder, "elsewhere", ".a.db.unfinished-1")
	for name, content := range map[string]string{
		".b.db.unfinished-2": leaver, ".restoring-3/next.db": leaver, "elsewhere/.a.db.unfinished-1/draft": leaver,
		".test.db.elsewhere-4": elsewhere, "the host's own.unfinished-5": leaver,
	} {
		file := filepath.Join(folder, name)
		fixture.Must(t, errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(content), 0o600)))
	}
	b.erase(leaver)
	if _, err := b.db.AwaitScrub(t.Context()); err != nil || len(traces(t, path)) != 1 {
		t.Errorf("they are in %v: %v", traces(t, path), err)
	}
}

func TestADraftThatIsBeingWrittenStays(t *testing.T) {
	path := fixture.SQLite(t)
	_, err := store.Replace(t.Context(), path, func(next string) error {
		return errors.Join(os.WriteFile(next, []byte("whole"), 0o600), store.RemoveAbandonedDrafts(path))
	})
	if data, _ := os.ReadFile(path); err != nil || string(data) != "whole" {
		t.Errorf("%q, %v", data, err)
	}
}

func TestARestoreThatIsKilledLeavesOneDatabaseWhole(t *testing.T) {
	t.Parallel()
	original := fixture.SQLite(t)
	b := newBench(t, original)
	b.note("x", "in the backup")
	fixture.Must(t, b.db.Backup(t.Context(), original+".backup"))
	b.note("x", "only in the log")
	backup, err := os.ReadFile(original + ".backup")
	fixture.Must(t, err)
	noteIn := func(path string) string {
		note, err := fixture.Open(t, path).Note(t.Context(), "x", "topic")
		fixture.Must(t, err)
		return note
	}
	for done, finished := 0, false; !finished; done++ {
		path := asKilled(t, original)
		fixture.Must(t, os.WriteFile(path+".next", backup, 0o600))
		steps := store.SwapSteps(t.Context(), path, path+".next", path+".replaced-1")
		for _, step := range steps[:done] {
			fixture.Must(t, step())
		}
		finished = done == len(steps)
		switch note := noteIn(path); {
		case finished && (note != "in the backup" || noteIn(path+".replaced-1") != "only in the log"):
			t.Errorf("at the end it has %q, or what was replaced is not whole", note)
		case !finished && (note != "only in the log" || len(store.KeptFiles(path)) > 0):
			t.Errorf("after %d steps it has %q, beside %v", done, note, store.KeptFiles(path))
		}
	}
}

func TestOnlyTheOwnerCanReadTheFiles(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files have no such modes")
	}
	path := fixture.SQLite(t)
	check := func() (files []string) {
		files, _ = filepath.Glob(path + "*")
		for _, file := range files {
			if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
				t.Errorf("%s: %v, %v", filepath.Base(file), info.Mode(), err)
			}
		}
		return files
	}
	b := newBench(t, path)
	for _, kept := range []string{".replaced-1", ".rescued-1", ".schema-1"} {
		fixture.Must(t, b.db.Backup(t.Context(), path+kept))
	}
	files := check()
	for _, file := range files {
		fixture.Must(t, os.Chmod(file, 0o644))
	}
	bot := serving(t, path)
	if check(); len(files) != 6 {
		t.Errorf("the files are %v", files)
	}
	fixture.Must(t, bot.db.Close())
}

func TestCopyDBFindsEveryTable(t *testing.T) {
	t.Parallel()
	path, address := fixture.SQLite(t), fixture.Postgres(t)
	tables := migrated(t, path).fill(func(string) int { return 3 })
	fixture.Must(t, fixture.Open(t, path).CopyTo(t.Context(), fixture.Open(t, address), t.Output()))
	target := connectRaw(t, address)
	for _, table := range tables {
		if rows := len(target.rows(`SELECT 1 FROM ` + table)); rows != 3 {
			t.Errorf("%s has %d rows", table, rows)
		}
	}
}

func TestCopyDBMigratesTheRowsOfAnEarlierRelease(t *testing.T) {
	t.Parallel()
	path, address := fixture.SQLite(t), fixture.Postgres(t)
	stored, err := os.ReadFile("../e2e/testdata/format-2.sqlite")
	fixture.Must(t, errors.Join(err, os.WriteFile(path, stored, 0o600)))
	source, err := store.OpenToRead(t.Context(), path)
	fixture.Must(t, err)
	target, raw := fixture.Open(t, address), connectRaw(t, address)
	fixture.Must(t, errors.Join(source.CopyTo(t.Context(), target, t.Output()), source.Close()))
	for day, want := range []int{1, 0} { // a guest's note gets its date at the first look
		fixture.Must(t, target.RemoveExpiredNotes(t.Context(), time.Now().AddDate(0, 0, day), time.Hour))
		if guests := raw.rows(`SELECT 1 FROM notes WHERE user_id LIKE 'guest %'`); len(guests) != want {
			t.Errorf("on day %d there are %d guests' notes", day, len(guests))
		}
	}
	if others := raw.rows(`SELECT 1 FROM notes`); len(others) != 10 {
		t.Errorf("%d other notes are left", len(others))
	}
}
