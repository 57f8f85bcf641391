package e2e

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/store"
)

// tablesNaming returns the tables in which any column holds a text.
func (s *scene) tablesNaming(text string) (found []string) {
	schema := fixture.SQLite(s.t)
	fixture.Open(s.t, schema)
	db := openRaw(s.t, schema)
	rows, err := db.QueryContext(s.t.Context(), `SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND c.type = 'TEXT'`)
	fixture.Must(s.t, err)
	for rows.Next() {
		var table, column string
		if fixture.Must(s.t, rows.Scan(&table, &column)); s.countRows(table+" WHERE "+column+" LIKE '%"+text+"%'") > 0 {
			found = append(found, table)
		}
	}
	fixture.Must(s.t, errors.Join(rows.Err(), rows.Close(), db.Close()))
	return found
}

func (s *scene) says(want string, args ...string) {
	s.t.Helper()
	if out := s.command(args...); !strings.Contains(out, want) {
		s.t.Fatalf("%v: want %q in:\n%s", args, want, out)
	}
}

func TestAServerThatHasRemovedTheBotIsErasedOnlyWhenAsked(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		gone, kept, commandsOnly := s.games.Server, s.discord.Channel(2, "kept"), s.discord.Channel(3, "commands")
		s.run(s.home, s.games, "/admin moderators:@Moderators")
		s.crown(s.away)
		played := s.resign(s.away, s.contested(""))
		elsewhere := s.press(s.away, s.run(s.home, kept, "/play quoridor"), "Join")
		s.run(s.home, s.games, "/board")
		s.resign(s.away, elsewhere)
		s.bar(s.visitor)
		s.press(s.home, s.run(s.home, commandsOnly, "/admin"), "A thread for each match")
		running := s.begin("quoridor")
		s.discord.SetCommandsOnly(commandsOnly)
		s.fails("still has the bot", "left-servers", "--erase", gone)
		s.fails("still has the bot or its commands", "left-servers", "--erase", commandsOnly.Server)
		s.fails("nothing is stored", "left-servers", "--erase", "12345")

		s.discord.SetInstalled(s.games, false)
		s.fails("unfinished", "left-servers", "--erase", gone)
		s.discord.SetInstalled(s.games, true)
		s.resign(s.away, running)
		s.discord.SetInstalled(s.games, false)
		s.says("spared: used within 30 days", "left-servers", "--erase")
		s.says("With --erase, 1 would be erased", "left-servers", "--idle-days=0")
		if tables := s.tablesNaming(gone); len(tables) < 8 {
			s.t.Fatalf("it is only in %v", tables)
		}
		backup, stats := s.t.TempDir()+"/before.db", s.run(s.home, s.discord.DM(s.home), "/stats").Content
		if !store.IsPostgres(s.options.Database) {
			s.command("backup", backup)
		}

		s.says("Servers left: 1. Erased: 1.", "left-servers", "--erase", "--idle-days=0")
		if tables := s.tablesNaming(gone); len(tables) > 0 || s.countRows("seats WHERE room = '"+s.games.ID+"'") > 0 {
			s.t.Errorf("it is still in %v, or its channel in seats", tables)
		}
		if len(s.tablesNaming(kept.Server)) == 0 || len(s.tablesNaming(commandsOnly.Server)) == 0 {
			s.t.Error("another server is erased")
		}
		s.see(s.run(s.home, s.discord.DM(s.home), "/stats"), stats)
		s.see(s.run(s.home, s.discord.DM(s.home), "/replay match:"+string(subjectOf(played))), "Turn")
		s.says("agree", "verify")
		if store.IsPostgres(s.options.Database) {
			return
		}
		fixture.Must(s.t, s.stop())
		s.says("Erased again", "restore", backup)
		if tables := s.tablesNaming(gone); len(tables) > 0 {
			s.t.Errorf("a restore has brought it back in %v", tables)
		}
	})
}

func TestServersAreListedPageByPageAndNothingIsErasedOnAnError(t *testing.T) {
	s := newScene(t)
	var last channel
	for n := range 450 {
		last = s.discord.Channel(2+n, "room-"+strconv.Itoa(n))
	}
	s.resign(s.home, s.run(s.home, last, "/play quoridor level:easy"))
	s.says("Servers left: 0.", "left-servers")
	s.discord.SetInstalled(last, false)
	s.says(last.Server+"  matches: 1", "left-servers")
	if out, err := s.prepare([]string{"DISCORD_TOKEN=wrong"}, "left-servers", "--erase", "--idle-days=0").CombinedOutput(); err == nil ||
		!strings.Contains(string(out), "nothing was changed") {
		t.Errorf("%v: %s", err, out)
	}
}
