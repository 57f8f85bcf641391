package e2e

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/store"
)

func openRaw(t testing.TB, url string) *sql.DB {
	driver := "pgx"
	if !store.IsPostgres(url) {
		driver, url = "sqlite", url+"?_pragma=busy_timeout(20000)"
	}
	db, err := sql.Open(driver, url)
	fixture.Must(t, err)
	return db
}

// countRows takes a table's name, and any condition after it.
func (s *scene) countRows(from string) (n int) {
	db := openRaw(s.t, s.options.Database)
	err := db.QueryRowContext(s.t.Context(), `SELECT COUNT(*) FROM `+from).Scan(&n)
	fixture.Must(s.t, errors.Join(err, db.Close()))
	return n
}

// fails runs a command that must not succeed, and checks its reason.
func (s *scene) fails(reason string, args ...string) {
	s.t.Helper()
	if out, err := s.prepare(nil, args...).CombinedOutput(); err == nil || !strings.Contains(string(out), reason) {
		s.t.Errorf("%v: want %q, got %v: %.400s", args, reason, err, out)
	}
}

func onEachDatabase(t *testing.T, test func(*scene)) {
	t.Parallel()
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		s := newStage(t, sandbox.Options{})
		s.options.Database = url
		test(s.start())
	})
}

// damage spoils rows while the bot is down. Each statement's ID is replaced by that of a board's subject.
func (s *scene) damage(statements map[message]string) {
	s.troubled = true
	fixture.Must(s.t, s.stop())
	for board, statement := range statements {
		fixture.Execute(s.t, s.options.Database, strings.Replace(statement, "ID", "'"+string(subjectOf(board))+"'", 1))
	}
	s.start()
}

func TestDamagedMatchesAreSetAsideReportedAndRemovable(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		begin := func() message { return s.begin("quoridor visibility:public") }
		sound, badLog, badMove, badDetails, noSeats := begin(), begin(), begin(), begin(), begin()
		s.damage(map[message]string{
			badLog: `UPDATE matches SET log = 'nonsense' WHERE id = ID`, badMove: `UPDATE matches SET log = '0 1 0 a9' WHERE id = ID`,
			badDetails: `UPDATE matches SET details = '{' WHERE id = ID`, noSeats: `DELETE FROM seats WHERE match_id = ID`,
		})
		s.private(s.run(s.visitor, s.games, "/lobby"), "Watch 1")
		s.see(s.run(s.home, s.games, "/board"), "**Home** to move")
		s.private(s.press(s.home, badLog, up), "damaged in my database")
		p := s.program()
		p.refused(409, "damaged", "GET /games/"+string(subjectOf(badMove)), "", "")
		if listed := p.call(200, "GET /games", "", "").Matches; len(listed) != 1 || strings.Count(s.log.String(), "set aside") != 4 {
			s.t.Errorf("%d are listed, or not each was reported once", len(listed))
		}
		s.fails("4 of 5 matches and tournaments fail", "verify")
		s.fails("not damaged", "discard", string(subjectOf(sound)))

		s.command("discard", string(subjectOf(noSeats)))
		panel := s.private(s.run(s.home, s.games, "/admin"), "Damaged · "+string(subjectOf(badLog)))
		s.private(s.press(s.home, s.pick(s.home, panel, string(subjectOf(badLog))), "Call it off"), "called off")
		s.private(s.press(s.away, s.run(s.away, s.games, "/forget-me"), "Erase my data"), "no longer knows you")
		if out := s.command("verify"); !strings.Contains(out, "All 1 matches") {
			s.t.Error(out)
		}
	})
}

func TestATournamentOutlivesADamagedMatchAndAMatchADamagedTournament(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		cup := s.run(s.home, s.games, "/tournament game:quoridor")
		for _, u := range []user{s.home, s.away, s.visitor} {
			cup = s.press(u, cup, "Sign up")
		}
		s.startCup(cup)
		first := s.posted(s.games, s.home, "**Away** to move")
		s.damage(map[message]string{first: `UPDATE matches SET log = '?' WHERE id = ID`})
		s.press(s.home, s.run(s.home, s.games, "/admin cancel:"+string(subjectOf(first))), "Call it off")
		again := s.run(s.away, s.games, "/board")

		s.damage(map[message]string{cup: `UPDATE tournaments SET details = '[]' WHERE id = ID`})
		s.resign(s.away, again)
		s.press(s.home, s.pick(s.home, s.run(s.home, s.games, "/admin"), string(subjectOf(cup))), "Call it off")
		if _, err := s.app.Store.Tournament(s.t.Context(), subjectOf(cup)); !errors.Is(err, game.ErrNotFound) {
			s.t.Error(err)
		}
	})
}

func TestCommandsThatReadChangeNothing(t *testing.T) {
	t.Parallel()
	s, dir := newStage(t, sandbox.Options{}), t.TempDir()
	older, err := os.ReadFile("testdata/format-1.sqlite")
	fixture.Must(t, errors.Join(err, os.WriteFile(dir+"/older.db", older, 0o600), os.WriteFile(dir+"/empty.db", nil, 0o600)))
	fixture.Execute(t, dir+"/foreign.db", `CREATE TABLE recipes (name TEXT)`)
	for name, refusal := range map[string]string{"older": "", "empty": "holds no Kickabout data", "foreign": "another program"} {
		s.options.Database = filepath.Join(dir, name+".db")
		before, _ := os.ReadFile(s.options.Database)
		for _, args := range [][]string{{"backup", dir + "/" + name + ".backup"}, {"verify"}} {
			if refusal == "" {
				s.command(args...)
			} else {
				s.fails(refusal, args...)
			}
		}
		_ = s.prepare(nil, "doctor").Run() // its verdict differs
		if after, err := os.ReadFile(s.options.Database); err != nil || !bytes.Equal(before, after) {
			t.Errorf("%s has changed: %v", name, err)
		}
	}
}

func TestAKilledBackupLeavesNothingUnderItsName(t *testing.T) {
	s := newScene(t)
	fixture.Must(t, s.stop())
	fixture.Execute(t, s.options.Database, `INSERT INTO notes (user_id, topic, note) VALUES ('a', 'b', zeroblob(150000000))`)
	dir := t.TempDir()
	backup := s.prepare(nil, "backup", dir+"/backup.db")
	fixture.Must(t, backup.Start())
	for len(s.files(dir+"/*/draft"))+len(s.files(dir+"/backup.db")) == 0 {
		runtime.Gosched()
	}
	_, _ = backup.Process.Kill(), backup.Wait()
	if file, err := os.Stat(dir + "/backup.db"); err == nil && file.Size() < 150000000 {
		t.Errorf("%d bytes are there", file.Size())
	}
	fixture.Execute(t, s.options.Database, `DELETE FROM notes`)
	if s.command("erase", s.away.ID); len(s.files(dir+"/.*")) > 0 {
		t.Error("an erasure has left its draft")
	}
}

func TestTheBotSaysThatItsFileIsTakenOrGone(t *testing.T) {
	s := newScene(t)
	board := s.begin("paper-soccer")
	s.fails("another Kickabout is serving this file", "serve")
	if os.Remove(s.options.Database) != nil {
		t.Skip("an open file cannot be taken away")
	}
	s.troubled = true
	s.private(s.press(s.home, board, up), "Something went wrong")
	s.until("/readyz names the cause", func() bool { // a read can fail before the file is next looked at
		return strings.Contains(string(s.fetch("GET", "http://"+s.app.Ops+"/readyz", "").body), "deleted or replaced")
	})
}

func TestABadMoveIsNotEchoedWhole(t *testing.T) {
	t.Parallel()
	s, file := newStage(t, sandbox.Options{}), t.TempDir()+"/match.txt"
	bad := "\x1b[2J" + strings.Repeat("x", 200_000)
	for _, line := range []string{"1: " + bad, bad + ": on", "game: " + bad, "1: resign " + bad} {
		fixture.Must(t, os.WriteFile(file, []byte("game: quoridor\nplayer: a\nplayer: b\n"+line), 0o600))
		if out, err := s.prepare(
			nil,
			"render",
			file,
			"out.png",
		).CombinedOutput(); err == nil || len(out) > 600 ||
			bytes.Contains(out, []byte{0x1b}) {
			t.Errorf("%v: %.700q", err, out)
		}
	}
}
