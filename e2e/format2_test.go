package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"kickabout/app/bench"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game/rating"
)

// Commit b27cfa0 wrote this file, and posted the buttons, links, codes and tokens below.
// The tests use the product only from outside, so that they outlast changes to its packages.
const format2File = "testdata/format-2.sqlite"

var format2Stopped = time.Date(2025, time.January, 28, 18, 2, 42, 0, time.UTC)

// format2Keys says what identifies a row in each table.
var format2Keys = map[string]string{
	"matches":     "id",
	"seats":       "match_id || ' ' || seat || ' ' || role || ' ' || user_id",
	"boards":      "subject || ' ' || room || ' ' || message_id",
	"standings":   "user_id || ' ' || game || ' ' || community || ' ' || season",
	"rivals":      "user_id || ' ' || game || ' ' || opponent",
	"tournaments": "id",
	"notes":       "user_id || ' ' || topic",
	"clubs":       "community",
	"marks":       "name",
	"tallies":     "name || ' ' || slot",
	"passes":      "hash",
	"bars":        "community || ' ' || mark",
	"programs":    "id",
	"acts":        "at || ' ' || kind || ' ' || member",
	"errands":     "id",
	"crowns":      "community",
}

// format2Scene has the people, channels and messages that the file refers to.
type format2Scene struct {
	*scene
	original                       string // a copy of the file that the product never opens
	ana, ben, cleo, dan, rude      user
	results, cups, stands, friends channel
	visitorsDM                     channel
	// endCard stands for the messages of finished matches, which the file does not list.
	endCard message
}

func newFormat2Scene(t *testing.T, url string) *format2Scene {
	s := &format2Scene{scene: newStage(t, sandbox.Options{UserInstall: true}), original: fixture.SQLite(t)}
	stored, err := os.ReadFile(format2File)
	fixture.Must(t, err)
	fixture.Must(t, os.WriteFile(s.original, stored, 0o600))
	fixture.Must(t, os.WriteFile(s.options.Database, stored, 0o600))
	if strings.HasPrefix(url, "postgres") {
		s.command("copy-db", s.options.Database, url)
		s.options.Database = url
	}
	s.addPeopleAndChannels()
	s.restoreMessages()
	return s
}

// addPeopleAndChannels keeps the order in which they were first added, because the sandbox derives IDs from it.
func (s *format2Scene) addPeopleAndChannels() {
	s.ana = s.discord.User("Ana")
	s.ben = s.discord.User("Ben")
	s.cleo = s.discord.User("Cleo")
	s.dan = s.discord.User("Dan")
	s.rude = s.discord.User("Rude")
	s.results = s.discord.Channel(1, "results")
	s.cups = s.discord.Channel(1, "cups")
	s.stands = s.discord.Channel(2, "stands")
	s.friends = s.discord.Group("friends", s.ana, s.ben)
	s.discord.DM(s.home)
	s.discord.DM(s.away)
	s.visitorsDM = s.discord.DM(s.visitor)
	s.visitor.Role = sandbox.Moderators
	s.letManageRoles()
}

// restoreMessages gives the sandbox a message for each stored board and ping, so that the bot can edit them and people can click them.
func (s *format2Scene) restoreMessages() {
	const endCardID = "1333859759400000000"
	folder := s.t.TempDir()
	posted := s.column(s.original, `SELECT message_id || ' ' || room FROM boards
		UNION SELECT notice_id || ' ' || room FROM boards WHERE notice_id <> ''`)
	for _, row := range append(posted, endCardID+" "+s.games.ID) {
		id, room, _ := strings.Cut(row, " ")
		kept, err := json.Marshal(struct {
			Message sandbox.Message
			Channel string
		}{sandbox.Message{ID: id, Content: "Posted before the upgrade"}, room})
		fixture.Must(s.t, err)
		fixture.Must(s.t, os.WriteFile(filepath.Join(folder, id+".message.json"), kept, 0o600))
	}
	fixture.Must(s.t, s.discord.Keep(folder))
	s.endCard = s.discord.Current(&sandbox.Message{ID: endCardID})
}

// startAfter starts the bot so long after the file's last write, whatever today's date is.
func (s *format2Scene) startAfter(down time.Duration) {
	s.ahead.Store(int64(time.Until(format2Stopped.Add(down))))
	s.start()
}

// column returns the values of a query that selects one text.
func (s *format2Scene) column(url, query string) (values []string) {
	s.t.Helper()
	db := openRaw(s.t, url)
	rows, err := db.QueryContext(s.t.Context(), query)
	fixture.Must(s.t, err)
	defer func() { fixture.Must(s.t, errors.Join(rows.Close(), db.Close())) }()
	for rows.Next() {
		var value string
		fixture.Must(s.t, rows.Scan(&value))
		values = append(values, value)
	}
	fixture.Must(s.t, rows.Err())
	return values
}

// oldMessage returns a board's message_id or notice_id as a message.
func (s *format2Scene) oldMessage(column, subject string, in channel) message {
	s.t.Helper()
	ids := s.column(s.original, "SELECT "+column+" FROM boards WHERE subject = '"+subject+"' AND room = '"+in.ID+"'")
	if len(ids) != 1 || ids[0] == "" {
		s.t.Fatalf("%s has no %s in %s", subject, column, in.Name)
	}
	return &sandbox.Message{ID: ids[0], Channel: in}
}

func (s *format2Scene) oldBoard(subject string, in channel) message {
	s.t.Helper()
	return s.oldMessage("message_id", subject, in)
}

// pressOld presses a button on the stored board of the match or tournament that its custom ID names.
func (s *format2Scene) pressOld(u user, in channel, customID string) message {
	s.t.Helper()
	return s.answered(s.discord.Click(u, s.oldBoard(strings.Split(customID, ":")[1], in), customID))
}

func (s *format2Scene) pressOnEndCard(u user, customID string) message {
	s.t.Helper()
	return s.answered(s.discord.Click(u, s.endCard, customID))
}

// hasRows checks that no row of a table is missing.
func (s *format2Scene) hasRows(table string) {
	s.t.Helper()
	query := "SELECT " + format2Keys[table] + " FROM " + table
	written := s.column(s.original, query)
	opened := s.column(s.options.Database, query)
	if len(written) == 0 {
		s.t.Errorf("the file has no %s", table)
	}
	for _, key := range written {
		if !slices.Contains(opened, key) {
			s.t.Errorf("%s has lost the row %s", table, key)
		}
	}
}

func TestFormat2OpensWhole(t *testing.T) {
	t.Parallel()
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		s := newFormat2Scene(t, url)
		for _, row := range s.column(s.original, "SELECT id || ' ' || game || ', ' || status FROM matches") {
			id, want, _ := strings.Cut(row, " ")
			if got := s.command("verify", id); !strings.Contains(got, "agrees: "+want) {
				t.Errorf("want %q in %q", want, got)
			}
		}
		for table := range format2Keys {
			s.hasRows(table)
		}

		s.startAfter(time.Minute)
		s.awaitErrands()
		fixture.Must(t, s.stop())
		clearedByTheBot := []string{"boards", "errands", "marks", "tallies"}
		for table := range format2Keys {
			if !slices.Contains(clearedByTheBot, table) {
				s.hasRows(table)
			}
		}
	})
}

func TestFormat2sRatedMatchesCanAllBeVoided(t *testing.T) {
	t.Parallel()
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		s := newFormat2Scene(t, url)
		s.startAfter(time.Minute)
		before := s.standing(s.home, "")
		s.void(string(subjectOf(s.resign(s.home, s.contested("")))))
		if after := s.standing(s.home, ""); after != before {
			t.Errorf("%+v became %+v", before, after)
		}

		wins := s.column(s.original, `SELECT match_id FROM seats
			WHERE user_id = '`+s.home.ID+`' AND game = 'quoridor' AND rating IS NOT NULL ORDER BY ended_at`)
		for i, id := range wins {
			s.void(id)
			now, left := s.standing(s.home, ""), len(wins)-1-i
			if now.Wins != left || now.Streak != left {
				t.Errorf("with %d wins left, Home has %+v", left, now)
			}
			if shown := fmt.Sprintf("%.0f", now.Rating.Value); left > 0 {
				s.private(s.run(s.home, s.games, "/stats game:quoridor"), "**"+shown+"?**", "1500 → "+shown)
			}
		}
		if now := s.standing(s.home, ""); len(wins) != 3 || now.Rating != rating.Unrated {
			t.Errorf("without %d wins, Home has %+v", len(wins), now)
		}
		s.without(s.run(s.home, s.games, "/stats game:quoridor"), "against Away", "against Former player")
	})
}

func (s *format2Scene) void(match string) {
	s.t.Helper()
	s.see(s.press(s.home, s.run(s.home, s.games, "/admin void:"+match), "Void"), "no longer counts")
}

func TestFormat2PlaysOn(t *testing.T) {
	t.Parallel()
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		s := newFormat2Scene(t, url)
		s.startAfter(time.Minute)
		s.playOn()

		s.openTab(bench.PageSeat{Match: "lft2yj5457vt", Pass: format2SignIn}).ask("resign", "", "")
		s.pressOld(s.ben, s.cups, "cup:t-iroqmb6h4bmw:3:in")
		s.startCup(s.await(s.oldBoard("t-iroqmb6h4bmw", s.cups), "Cleo, Dan, Ben"))
		s.posted(s.cups, s.home, "still aiming")
		s.resignOld(s.ana, "4vmoab4f6cgu")
		s.await(s.oldBoard("t-wfqogr3txmaf", s.cups), "Round 2 of 3")
	})
}

// Match clocks stand still while the bot is down. Sign-ins, sign-ups and a league's rounds go by the calendar.
func TestFormat2PlaysOnAYearLater(t *testing.T) {
	t.Parallel()
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		s := newFormat2Scene(t, url)
		s.startAfter(365 * 24 * time.Hour)
		s.playOn()

		if first := s.openTab(bench.PageSeat{Match: "lft2yj5457vt", Pass: format2SignIn}).first; first.Problem.Code != "bad-pass" {
			t.Errorf("the sign-in has not expired: %.200s", first.Raw)
		}
		s.await(s.oldBoard("t-iroqmb6h4bmw", s.cups), "too few signed up")
		s.await(s.oldBoard("t-wfqogr3txmaf", s.cups), "Round 2 of 3")
	})
}

// format2SignIn is Home's pass from the Activity.
const format2SignIn = "DPIKEQBMZJDAAI7GVSVT2TL3WT"

// playOn holds the steps that do not depend on how long the bot was down.
func (s *format2Scene) playOn() {
	s.leftoverWorkIsDone()
	s.ratingsAndProfilesStand()
	s.moderationStands()
	s.finishedMatchesReplay()
	s.runningMatchesGoOn()
	s.boardsInAGroupGoOn()
	s.challengesAreTaken()
	s.linksOpenTheirSeats()
	s.tokensOpenTheirSeats()
	s.puzzlesResume()
	s.tournamentsGoOn()
}

// Discord was rate limiting the bot when it stopped, so a move, two results and a champion were stored and never shown.
func (s *format2Scene) leftoverWorkIsDone() {
	s.see(s.await(s.oldBoard("lft2yj5457vt", s.games), "Lines drawn: 3"), "**Away** to move")
	s.await(s.oldBoard("6ujm5rpcxuje", s.games), "**Cleo** wins: by resignation")
	s.await(s.oldBoard("t-uwn5y5mze2zx", s.cups), "**Ana** wins the cup!")

	s.posted(s.results, s.home, "**Cleo** wins")
	s.posted(s.results, s.home, "**Ana** wins: by resignation")
	s.posted(s.results, s.home, "**Ana** wins the cup!")
	s.awaitErrands()
	if posts := s.discord.Messages(s.results, s.home); len(posts) != 3 {
		s.t.Errorf("%d results were posted, not 3", len(posts))
	}
	if !s.discord.Holds(s.ana, sandbox.Champion, s.games) {
		s.t.Error("the new champion lacks the role")
	}
}

func (s *format2Scene) ratingsAndProfilesStand() {
	s.private(s.run(s.home, s.games, "/stats"),
		"**1769?**", "3 W 0 D 0 L · 🔥 3 wins in a row", "Rating in Quoridor: 1500 → 1769",
		"Against the AI: 1 W 0 D 1 L · best level beaten: very easy",
		"against Away: 2 W 0 D 0 L", "against Former player: 1 W 0 D 0 L",
		"### Paper soccer\nRating **1662?**", "### Dice Soccer\nRating **1662?**", "### Bounce Out\nRating **1338?**", "1 loss in a row")
	s.private(s.run(s.away, s.games, "/stats"), "**1347?**", "0 W 1 D 2 L")
	s.private(s.run(s.dan, s.games, "/stats"), "No finished matches") // Dan's only rated match was voided
	s.private(s.run(s.home, s.games, "/leaderboard game:quoridor"), "season 2", "Home **1712?** · 2 W", "Away **1430?** · 0 W 1 D 1 L")
	s.private(s.run(s.home, s.games, "/leaderboard programs:true game:quoridor"), "North **1662?** · 1 W", "South **1338?**")

	s.private(s.run(s.away, s.games, "/settings"), "[✅Fast AI]")
	s.private(s.run(s.visitor, s.games, "/settings"), "You play as **Wanderer**")
	s.private(s.run(s.rude, s.games, "/settings"), "Du spielst als **Rude**")
}

func (s *format2Scene) moderationStands() {
	mention := func(u user) string { return "<@" + u.ID + ">" }
	s.private(s.run(s.home, s.stands, "/admin"), "[⬜Anyone may start tournaments]")
	panel := s.private(s.run(s.home, s.games, "/admin"),
		"<@&"+sandbox.Moderators+"> may use", "<#"+s.results.ID+">", "🏆 "+mention(s.ana), "Barred: "+mention(s.rude))
	log := s.see(s.press(s.home, panel, "Log"),
		"set a result in **Autumn**", "dropped "+mention(s.away), "let "+mention(s.dan)+" play again",
		mention(s.visitor)+": barred "+mention(s.rude), "Rude – Open seat**", "reset the name of "+mention(s.rude),
		"Cleo – Dan** · 🏆 **Dan** wins", "changed the champion’s role", "changed the results channel", "changed the moderator role")
	s.without(log, "Former player")

	s.private(s.run(s.rude, s.games, "/play quoridor"))
	s.run(s.visitor, s.games, "/moderate unbar:@Rude")
	s.see(s.run(s.rude, s.games, "/play quoridor"), "**Rude**")

	// Voiding needs the rating changes that the match stored.
	s.press(s.visitor, s.run(s.visitor, s.games, "/moderate void:u4wzcc7n6ck2"), "Void")
	s.without(s.run(s.home, s.games, "/stats"), "### Dice Soccer\nRating **1662?**")
}

func (s *format2Scene) finishedMatchesReplay() {
	s.private(s.pressOnEndCard(s.away, "replay:ckcex5gqjipo:8:"), "Paper soccer", "Turn 6 of 6")
	s.private(s.pressOnEndCard(s.away, "replay:u4wzcc7n6ck2:300:"), "Dice Soccer", "Turn 149 of 149")
	s.private(s.pressOnEndCard(s.away, "replay:ooffa5kfxrjz:18:"), "Bounce Out", "Home – Away")
	s.private(s.pressOnEndCard(s.home, "replay:a2ht56cdgbe2:7:"), "Quoridor", "Home – Former player")
	s.private(s.pressOnEndCard(s.home, "rematch:a2ht56cdgbe2:7:"), "had their data erased")
	s.see(s.pressOnEndCard(s.away, "rematch:27txulsbvc3q:7:"), "**Away** challenges you to **Quoridor**")
	s.private(s.pressOnEndCard(s.away, "standings:t-owkute5cwe4u:7:"), "Autumn", "1. Visitor")
	s.private(s.run(s.visitor, s.games, "/replay match:bx3yqfxadhqy"), "Wit – Zwart", "Turn 18 of 18") // an imported record
}

func (s *format2Scene) runningMatchesGoOn() {
	reminder := s.oldMessage("notice_id", "klfzelzkypfa", s.games)
	if s.discord.Current(reminder) == nil {
		s.t.Error("the reminder was removed before the move")
	}
	s.see(s.pressOld(s.home, s.games, "play:klfzelzkypfa:4:2"), "Lines drawn: 3", "**Away** to move")
	s.until("the reminder is removed", func() bool { return s.discord.Current(reminder) == nil })

	s.see(s.pressOld(s.home, s.games, "play:ng3o7kpkutx7:3:c3c4"), "Dice Soccer", "**Away** to move")
	s.see(s.pressOld(s.away, s.games, "draw:mlbc7w6kf34w:7:"), "It is a draw") // Home had offered one

	// Home has aimed, and Away has locked in.
	draft := s.private(s.pressOld(s.home, s.games, "orders:3dicqpfnlm6q:5:"), "5° · Power 2")
	s.press(s.home, draft, "Lock in")
	s.await(s.oldBoard("3dicqpfnlm6q", s.games), "Round 3")

	s.see(s.pressOld(s.visitor, s.games, "play:7pe6toubxifh:2:4"), "Cousin is on e8", "**Wanderer** to move") // pass-and-play
	againstAI := s.pressOld(s.visitor, s.visitorsDM, "play:oece5jbsvut5:3:0")
	s.see(s.await(againstAI, "**Wanderer** to move"), "Wanderer is on e3")
	playedOn := s.pressOld(s.visitor, s.games, "play:2dpxrpalmu2k:1:0")
	s.see(s.await(playedOn, "**Wanderer** to move"), "Wanderer is on e4")
}

// The bot is not in the group, so it can draw only in answer to a click. One board is stranded a move behind.
func (s *format2Scene) boardsInAGroupGoOn() {
	s.see(s.pressOld(s.ben, s.friends, "play:wmk4xr3vm2rw:4:0"), "Ben is on e3", "**Ana** to move")
	stranded := s.see(s.pressOld(s.ben, s.friends, "refresh:dth2nlzt225g:4:"), "Lines drawn: 3", "**Ben** to move")
	s.see(s.press(s.ben, stranded, up), "Lines drawn: 4")
}

func (s *format2Scene) challengesAreTaken() {
	s.see(s.pressOld(s.away, s.games, "join:eidwcuvjganm:1:"), "**Away** to move") // a rematch, with the sides swapped

	s.private(s.pressOld(s.cleo, s.games, "code:fhe6kepk7r56:1:"), "BTFD-8YHG")
	s.see(s.run(s.ben, s.stands, "/join BTFD-8YHG"), "**Cleo** to move")
	s.await(s.oldBoard("fhe6kepk7r56", s.games), "**Cleo** to move")

	s.see(s.run(s.cleo, s.stands, "/seek game:paper-soccer"), "to move", "Dan")
	s.await(s.oldBoard("xoepjgg4uaib", s.games), "to move")
}

func (s *format2Scene) linksOpenTheirSeats() {
	const watched, betweenGuests = "n4g6zaxkknm2", "s2iivf6po52p"
	spectator := s.openTab(bench.PageSeat{Match: watched, Pass: "EN7YYF4LB36EYETBPKXTMNDTXB"})
	spectator.ask("play", "0", "not-playing")
	s.openTab(bench.PageSeat{Match: watched, Pass: "Y32CTBJYPA3IPWQXKJJIUPLQXG"}).ask("play", "0", "")
	fixture.Must(s.t, spectator.Await(5))
	s.see(s.await(s.oldBoard(watched, s.games), "Lines drawn: 3"), "Away 180:29", "180+30", "1 spectator")
	s.await(s.oldBoard(watched, s.stands), "Lines drawn: 3")

	s.openTab(bench.PageSeat{Match: betweenGuests, Pass: "BQU5V5BFZXIBHAZLFODTCBSXRR"}).ask("play", "e8", "")
	s.openTab(bench.PageSeat{Match: betweenGuests, Pass: "XDJDE2FRGVY6R2UHN3BSSZEVSE"}).ask("play", "e3", "")
}

func (s *format2Scene) tokensOpenTheirSeats() {
	const seatToken, northsToken = "AVPTRM2OUQAUOICNAWUTP4MQSZ", "kbp_CHOBW3IM2762PLNR2DQTT7ET2C"
	p := s.program()
	p.call(200, "POST /games/uxbiwmkdleed/moves", seatToken, moveBody(3, "e8"))
	p.call(200, "POST /games/fym6vigcs4dq/moves", northsToken, moveBody(3, "e8"))
	s.await(s.oldBoard("fym6vigcs4dq", s.games), "**Cleo** to move")
	if !p.call(200, "GET /games/eukiirtb5yf4", northsToken, "").Rated {
		s.t.Error("the ladder's match is no longer rated")
	}
	s.private(s.run(s.home, s.games, "/program"), "North")
}

// Home and a guest have each solved one puzzle, and begun another.
func (s *format2Scene) puzzlesResume() {
	s.private(s.run(s.home, s.games, "/puzzle game:quoridor"), "streak 1, best 1", "you 1535?")

	//nolint:bodyclose // the dialer closes it
	socket, _, err := websocket.DefaultDialer.DialContext(s.t.Context(), "ws://"+s.app.API+"/play/live", nil)
	fixture.Must(s.t, err)
	defer func() { fixture.Must(s.t, socket.Close()) }()
	fixture.Must(s.t, socket.WriteJSON(json.RawMessage(`{"puzzle": true, "game": "quoridor", "browser": "a-guests-own-secret"}`)))
	guest := tab{Page: &bench.Page{Conn: socket}, s: s.scene}
	resumed := guest.ask("resume", "", "").Raw
	for _, want := range []string{"Win in 6 turns", "streak 1, best 1", "you 1473?"} {
		if !strings.Contains(resumed, want) {
			s.t.Errorf("want %q in %s", want, resumed)
		}
	}
}

// In each tournament, Ana's match is the last of the first round.
func (s *format2Scene) tournamentsGoOn() {
	s.resignOld(s.ana, "rwh2kyqqrwbi")
	s.see(s.await(s.oldBoard("t-jdxtjrnws466", s.cups), "Ana – Dan → Dan"), "Dan – Ben")
	s.posted(s.cups, s.home, "**Dan** to move")

	s.resignOld(s.ana, "dwfr2nz7bd3f")
	s.await(s.oldBoard("t-4w5u3bmxv37z", s.cups), "Round 2 of 3")
}

func (s *format2Scene) resignOld(u user, match string) {
	s.t.Helper()
	s.press(u, s.pressOld(u, s.cups, "resign:"+match+":1:"), "Resign")
	s.await(s.oldBoard(match, s.cups), "by resignation")
}
