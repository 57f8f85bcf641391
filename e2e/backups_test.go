package e2e

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
)

func (s *scene) files(pattern string) []string {
	found, err := filepath.Glob(pattern)
	fixture.Must(s.t, err)
	return found
}

func (s *scene) contents(path string) []byte {
	data, err := os.ReadFile(path)
	fixture.Must(s.t, err)
	return data
}

func TestABackupIsMadeEachDayAndAFewAreKept(t *testing.T) {
	t.Parallel()
	s, folder := newStage(t, sandbox.Options{}), t.TempDir()
	fixture.Must(t, os.WriteFile(folder+"/kickabout-mine.db", nil, 0o600))
	s.options.Backups, s.options.BackupKeep = folder, 2
	s.start().begin("quoridor")
	for day := 1; day <= 3; day++ {
		s.until("the day's backup", func() bool { return strings.Count(s.log.String(), "backed up") == day })
		s.restart(23 * time.Hour)
		s.until("the age of the backup", func() bool { return strings.Contains(s.metrics(), "kickabout_backup_age_seconds 828") })
		s.pass(time.Hour)
	}
	s.until("the last backup", func() bool { return strings.Count(s.log.String(), "backed up") == 4 })
	s.until("two are kept, and the host's own file", func() bool { return len(s.files(folder+"/*.db")) == 3 })
	for _, want := range []string{`kickabout_matches{game="quoridor",status="running"} 1`, `kickabout_players{game="quoridor"} 2`} {
		s.until(want, func() bool { return strings.Contains(s.metrics(), want) })
	}
	s.options.Database = s.files(folder + "/kickabout-2*")[1]
	if out := s.command("verify", "--all"); !strings.Contains(out, "All 1 matches") {
		t.Error(out)
	}
}

func TestAFailedBackupIsReportedAndPlayGoesOn(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{})
	s.options.Backups, s.options.BackupKeep, s.troubled = s.options.Database+"/backups", 1, true
	s.start().alternate(s.begin("quoridor"), up)
	s.until("the report", func() bool { return strings.Contains(s.log.String(), "check BACKUP_DIR") })
	if !strings.Contains(s.metrics(), "kickabout_backup_age_seconds +Inf") {
		t.Error("there seems to be a backup")
	}
}

func TestARestoreKeepsWhatItReplacesAndRefusesDamage(t *testing.T) {
	s, folder := newScene(t), t.TempDir()
	board := s.alternate(s.begin("quoridor"), up)
	s.command("backup", folder+"/good.db")
	s.press(s.away, board, down)
	s.fails("in use", "restore", folder+"/good.db")
	fixture.Must(t, s.stop())

	torn := s.contents(folder + "/good.db")
	copy(torn[len(torn)/2:], bytes.Repeat([]byte{0xff}, len(torn)/4))
	for name, data := range map[string][]byte{"torn.db": torn, "empty.db": nil, "text.db": bytes.Repeat([]byte("text"), 500)} {
		fixture.Must(t, os.WriteFile(folder+"/"+name, data, 0o600))
		s.fails(name, "restore", folder+"/"+name)
	}
	id := string(subjectOf(board))
	if out := s.command("verify", id); !strings.Contains(out, "2 moves") {
		t.Fatal("a refused restore changed the database:", out)
	}
	s.command("restore", folder+"/good.db")
	s.see(s.start().run(s.away, s.games, "/board"), "**Away** to move")
	s.options.Database = s.files(s.options.Database + ".replaced-*[0-9]")[0]
	if out := s.command("verify", id); !strings.Contains(out, "2 moves") {
		t.Error("what was replaced is not whole:", out)
	}
}

func TestARestoreBringsNobodyBackWhoWasErased(t *testing.T) {
	s, folder := newScene(t), t.TempDir()
	if out := s.command("erase", s.home.ID); !strings.Contains(out, "Nothing is stored") { // they come later
		t.Error(out)
	}
	s.resign(s.away, s.contested(""))
	s.press(s.visitor, s.run(s.visitor, s.games, "/settings"), "Fast AI")
	s.command("backup", folder+"/full.db")
	s.command("erase", " <@"+s.away.ID+"> ")
	if out := s.command("erase", s.visitor.ID); !strings.Contains(out, "Erased") {
		t.Error(out)
	}
	s.fails("not a Discord ID", "erase", "Away")
	fixture.Must(t, s.stop())
	for range 2 {
		if out := s.command("restore", folder+"/full.db"); !strings.Contains(out, "after the backup: 2.") {
			t.Error(out)
		}
		stored := string(s.contents(s.options.Database))
		if strings.Contains(stored, s.away.ID) || strings.Contains(stored, s.visitor.ID) || !strings.Contains(stored, s.home.ID) {
			t.Fatal("the wrong people are in the file")
		}
	}
	s.see(s.start().run(s.home, s.games, "/stats"), "against Former player: 1 W")

	fixture.Must(t, s.stop())
	fixture.Must(t, errors.Join(os.WriteFile(s.options.Database, []byte("lost"), 0o600), os.Remove(s.options.Database+".revoked")))
	if out := s.command("restore", folder+"/full.db"); !strings.Contains(out, "Anyone erased since the backup is back") {
		t.Error(out)
	}
}

func TestTheHostErasesSomeoneWhileTheBotRuns(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		board := s.contested("")
		s.command("erase", s.away.ID)
		s.without(s.await(board, "**Home** wins"), "Away")
	})
}

func TestAnUpgradeLeavesAWayBack(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{})
	fixture.Must(t, os.WriteFile(s.options.Database, s.contents("testdata/format-1.sqlite"), 0o600))
	fixture.Must(t, s.start().stop())
	s.command("restore", s.options.Database+".schema-1")
	if stored := s.contents(s.options.Database); bytes.Contains(stored, []byte("CREATE TABLE programs")) {
		t.Error("the restored file is not of the first release's schema")
	}
	s.command("verify", "--all")

	s.command("erase", s.away.ID)
	fixture.Execute(t, s.options.Database, `DELETE FROM marks WHERE name LIKE 'erased %'`) // as the first release erased
	fixture.Must(t, os.Remove(s.options.Database+".revoked"))
	s.command("restore", s.options.Database+".schema-1")
	if bytes.Contains(s.contents(s.options.Database), []byte(s.away.ID)) {
		t.Error("they are back")
	}
}

func TestOldMatchesGoAndRatingsStay(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		old := s.resign(s.away, s.contested(""))
		cup := s.run(s.home, s.games, "/tournament game:quoridor format:league")
		for _, u := range []user{s.away, s.visitor, s.discord.User("Keeper")} {
			cup = s.press(u, cup, "Sign up")
		}
		s.startCup(cup)
		tie := s.posted(s.games, s.home, "to move")
		s.command("erase", string(s.stored(tie).Players[0].User))
		exists := func(board message) bool {
			_, err := s.load(subjectOf(board))
			return !errors.Is(err, game.ErrNotFound)
		}
		if s.restart(40 * 24 * time.Hour); !exists(old) {
			s.t.Fatal("a match went without the setting")
		}
		recent, running := s.resign(s.home, s.run(s.home, s.games, "/play quoridor level:easy")), s.run(s.home, s.games, "/play quoridor")
		s.options.RetentionDays = 30
		s.restart(0)
		s.until("the old match is gone", func() bool { return strings.Contains(s.log.String(), "removed old") })
		if exists(old) || !exists(recent) || !exists(running) || !exists(tie) {
			s.t.Errorf("old %v, recent %v, open %v, of a running league %v", exists(old), exists(recent), exists(running), exists(tie))
		}
		s.private(s.run(s.home, s.games, "/stats"), "1662")
		s.private(s.press(s.home, old, "Review"))
		s.command("verify", "--all")
	})
}

func TestANewInstallBacksUpAndThenRefusesToStartEmpty(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{})
	backups := func() []string { return s.files(s.options.Database + ".backups/*.db") }
	s.options.BackupDir = t.TempDir() // as in a sandbox that is started beside the real bot's settings
	s.start().begin("quoridor")
	fixture.Must(t, s.stop())
	bot, err := s.spawn("BACKUP_DIR=off")
	fixture.Must(t, errors.Join(err, bot.Stop(syscall.SIGTERM)))
	if len(backups())+len(s.files(s.options.BackupDir+"/*")) > 0 {
		t.Fatal("a backup was made")
	}

	bot, err = s.spawn()
	fixture.Must(t, err)
	s.until("the first backup", func() bool { return len(backups()) == 1 })
	fixture.Must(t, errors.Join(bot.Stop(syscall.SIGTERM), os.Remove(s.options.Database)))
	for _, command := range []string{"serve", "doctor"} {
		s.fails("kickabout restore "+backups()[0], command)
	}
	s.command("restore", backups()[0])
	if out := s.command("verify"); !strings.Contains(out, "All 1 matches") {
		t.Error(out)
	}
}

func TestEraseLeavesNoTraceBesideARunningBot(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{})
	bot, err := s.spawn("BACKUP_DIR=off")
	fixture.Must(t, err)
	s.resign(s.away, s.contested(""))
	s.command("erase", s.away.ID)
	_ = bot.Stop(os.Kill) // it reports the kill
	for _, file := range s.files(s.options.Database + "*") {
		if bytes.Contains(s.contents(file), []byte(s.away.ID)) {
			t.Error("they are in", file)
		}
	}
}
