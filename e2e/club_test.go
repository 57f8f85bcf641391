package e2e

import (
	"bytes"
	"image/gif"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/text"
)

func TestBareCommandsHelpANewcomerInEveryLanguage(t *testing.T) {
	s := newScene(t)
	dm := s.discord.DM(s.home)
	for _, l := range text.Languages {
		s.see(s.pick(s.home, s.run(s.home, dm, "/settings"), string(l)), l.T("toggle.fast-ai"))
		for _, in := range []channel{s.games, dm} {
			for command, key := range map[string]string{
				"lobby": "lobby.empty", "watch": "lobby.empty", "stats": "stats.never", "replay": "refusal.no-history",
				"board": "refusal.no-match", "help": "paper-soccer.help",
			} {
				s.private(s.run(s.home, in, "/"+command), l.T(key))
			}
		}
		s.private(s.run(s.home, s.games, "/leaderboard"), l.T("stats.nobody"))
		s.private(s.run(s.home, s.games, "/admin"), l.T("toggle.threads"))
	}
}

func TestTheBoardSpeaksTheChallengersLanguageAndRefusalsTheReaders(t *testing.T) {
	s := newScene(t)
	s.home.Locale, s.away.Locale, s.visitor.Locale = "de", "es-419", "ja"
	s.pick(s.home, s.see(s.run(s.home, s.games, "/settings"), "Deine Einstellungen"), "sl")
	board := s.see(s.press(s.away, s.run(s.home, s.games, "/play paper-soccer time:2m"), "Pridruži se"), "Na potezi", "2 minuti")
	s.private(s.press(s.away, board, up), "No es tu turno")
	s.private(s.press(s.visitor, board, up), "not playing")
}

func TestSettingsAreStoredAndNamesStayText(t *testing.T) {
	s := newScene(t)
	panel := s.pick(s.home, s.run(s.home, s.games, "/settings name:**x** @everyone <@1> [a](b)"), "barcelona")
	s.press(s.home, s.press(s.home, s.press(s.home, panel, "Hints"), "Automatic rolling"), "Reminders")
	s.restart(0)
	board := s.see(
		s.begin("dice-soccer"),
		`\*\*x\*\* @`+"\u200b"+`everyone \<@`+"\u200b"+`1\> \[a\]\(b\)`,
		"without hints",
		"The die shows",
	)
	want := game.Preferences{Shirt: "barcelona", AutoRoll: true, NoReminders: true, Notice: game.NoticeInRoom}
	if taste := s.stored(board).Players[0].Preferences; taste != want {
		t.Errorf("%+v", taste)
	}
	s.press(s.home, s.run(s.home, s.games, "/admin"), "Custom names")
	s.see(s.begin("quoridor"), "**Home** to move")

	dm := s.discord.DM(s.visitor)
	s.run(s.visitor, dm, "/settings name:Unwelcome")
	s.run(s.away, s.games, "/play quoridor visibility:private")
	s.see(s.run(s.visitor, dm, "/join "+s.inviteCode(s.away, s.games)), s.visitor.Username+" is on e9")
}

func TestTheLobby(t *testing.T) {
	s := newScene(t)
	s.begin("quoridor")
	for range 5 {
		s.run(s.home, s.games, "/play paper-soccer")
	}
	s.run(s.home, s.games, "/play dice-soccer visibility:private")
	s.run(s.home, s.discord.Channel(2, "elsewhere"), "/play bounce-out")
	own := s.private(s.run(s.home, s.games, "/lobby"), "### Your matches\n- [Quoridor](", "waiting for you")
	if all := s.press(s.home, own, "All your matches (8)"); strings.Count(all.Content, "\n- [") != 8 {
		t.Errorf("not all are listed:\n%s", read(all))
	}

	first := s.private(s.run(s.visitor, s.games, "/lobby"), "1 / 2", "[Join 5]")
	second := s.see(s.press(s.visitor, first, "▶️"), "**6** Quoridor", "Watch 6")
	if all := first.Content + second.Content; strings.Contains(all, "Dice") || strings.Contains(all, "Bounce") {
		t.Errorf("a private match or another server's shows:\n%s", all)
	}
	s.see(s.press(s.visitor, first, "Join 1"), "**Home** to move", "Visitor downward")
}

func (s *scene) inviteCode(host user, in channel) string {
	return regexp.MustCompile(`/join (\S{9})`).FindStringSubmatch(s.posted(in, host, "/join ").Content)[1]
}

func TestAnInviteCodeGivesEachPlayerTheirOwnSide(t *testing.T) {
	s := newScene(t)
	mine, dm := s.run(s.home, s.games, "/play paper-soccer visibility:private"), s.discord.DM(s.away)
	code := s.inviteCode(s.home, s.games)
	for range 5 {
		s.private(s.run(s.visitor, s.games, "/join AAAA-AAAA"), "No open match")
	}
	s.private(s.run(s.visitor, s.games, "/join "+code), "Too many wrong codes")

	theirs := s.see(s.run(s.away, dm, "/join  "+strings.ToLower(strings.ReplaceAll(code, "-", "  "))), "Away attacks upward")
	if ping := s.posted(s.games, s.home, "has begun"); !slices.Equal(ping.Pinged, []string{s.home.ID}) {
		t.Errorf("pinged %v", ping.Pinged)
	}
	s.press(s.home, s.await(mine, "Home attacks upward"), upRight)
	s.press(s.away, s.await(theirs, "Last turn: "+downLeft), up)
	s.press(s.home, s.await(mine, "Last turn: "+down), right)
	s.run(s.away, dm, "/move n")
	s.await(mine, "Lines drawn: 4. "+down)
}

func TestSpectators(t *testing.T) {
	s := newScene(t)
	local, public := s.begin("quoridor"), s.begin("paper-soccer visibility:public")
	abroad := s.discord.Channel(2, "abroad")
	s.private(s.run(s.visitor, abroad, "/watch match:"+string(subjectOf(local))), "no such match")
	s.see(s.run(s.visitor, s.discord.Channel(1, "stands"), "/watch match:"+string(subjectOf(local))), "Quoridor")

	list := s.run(s.visitor, abroad, "/watch")
	if strings.Contains(read(list), "Quoridor") {
		t.Error("another server's match is listed")
	}
	view := s.press(s.visitor, list, "Watch 1")
	public = s.alternate(s.await(public, "1 spectator"), up, up, up, up)
	if view = s.await(view, "Lines drawn: 4"); !slices.Equal(labels(view), []string{"Stop watching", "Rules", "More"}) {
		t.Errorf("a spectator can act:\n%s", read(view))
	}
	s.press(s.visitor, view, "Stop watching")
	s.until("the count goes", func() bool { return !strings.Contains(s.discord.Current(public).Content, "spectator") })
}

func TestRatingsStatsAndSeasons(t *testing.T) {
	s := newScene(t)
	for range 2 {
		s.resign(s.away, s.contested(""))
	}
	s.resign(s.home, s.run(s.home, s.games, "/play quoridor level:easy"))
	s.resign(s.home, s.run(s.home, s.games, "/play quoridor opponent:@Home"))
	s.private(
		s.run(s.home, s.games, "/stats"),
		"2 W 0 D 0 L",
		"2 wins in a row",
		"Against the AI: 0 W 0 D 1 L",
		"against Away: 2 W",
		"Rating in Quoridor: 1500 → 1747",
	)
	s.private(s.run(s.visitor, s.games, "/leaderboard"), "Provisional\n- Home **1747?**", "- Away **1253?**")
	s.private(s.run(s.home, s.discord.Channel(2, "abroad"), "/leaderboard"), "Nobody is ranked")

	question := s.press(s.home, s.run(s.home, s.games, "/admin"), "Start a new season")
	s.private(s.press(s.away, question, "Start a new season"), "Manage Server")
	s.press(s.home, question, "Start a new season")
	s.press(s.home, question, "Start a new season")
	s.private(s.run(s.visitor, s.games, "/leaderboard"), "season 2", "Nobody is ranked")
	s.private(s.run(s.visitor, s.games, "/stats player:@Home"), "**1747?**")
}

func TestAReplay(t *testing.T) {
	s := newScene(t)
	running := s.begin("quoridor")
	s.private(s.run(s.home, s.games, "/replay match:"+string(subjectOf(running))), "until the match is over")
	s.alternate(s.begin("paper-soccer"), up, up, up, up, up, up)
	offered, err := s.discord.Suggest(s.away, s.games, "/replay match:")
	if fixture.Must(t, err); len(offered.Choices) != 1 {
		t.Fatalf("offered %v", offered.Choices)
	}
	replay := s.private(s.run(s.away, s.games, "/replay match:"+offered.Choices[0].Value), "Turn 6 of 6")
	replay = s.see(s.press(s.away, s.press(s.away, replay, "⏮️"), "▶️"), "Turn 1 of 6", "Lines drawn: 1")
	film, err := gif.DecodeAll(bytes.NewReader(s.press(s.away, replay, "GIF").Files[0].Data))
	if fixture.Must(t, err); len(film.Image) != 7 {
		t.Errorf("%d frames", len(film.Image))
	}
	dir := t.TempDir()
	fixture.Must(t, os.WriteFile(dir+"/match.txt", s.pressInMore(s.away, replay, "Notation").Files[0].Data, 0o600))
	s.command("render", dir+"/match.txt", dir+"/match.png")
	if drawn, err := os.ReadFile(dir + "/match.png"); err != nil || !bytes.Equal(drawn, s.press(s.away, replay, "⏭️").Files[0].Data) {
		t.Errorf("the notation draws another picture: %v", err)
	}
}

func TestAdmin(t *testing.T) {
	s := newScene(t)
	s.press(s.home, s.press(s.home, s.run(s.home, s.games, "/admin"), "A thread for each match"), "Anyone may start tournaments")
	s.private(s.run(s.away, s.games, "/tournament"), "Manage Server")

	challenge := s.begin("paper-soccer")
	s.await(challenge, "goes on in another place")
	board := s.press(s.home, s.posted(s.discord.Thread(challenge), s.home, "to move"), up)
	cup := s.run(s.home, s.games, "/tournament")
	s.private(s.run(s.home, s.discord.Channel(2, "abroad"), "/admin cancel:"+string(subjectOf(board))), "no such match")
	s.private(s.run(s.home, s.games, "/admin cancel:banana split"), "no such match")
	s.private(s.run(s.home, s.games, "/admin cancel:"+string(subjectOf(board))), "Call off **Paper soccer\\: Home – Away**")

	hidden := s.run(s.visitor, s.games, "/play quoridor visibility:private")
	s.without(s.run(s.home, s.games, "/admin"), "Visitor", "Quoridor")
	s.without(s.private(s.run(s.home, s.games, "/admin cancel:"+string(subjectOf(hidden))), "Call off **Quoridor**"), "Visitor")
	for _, doomed := range []message{board, cup} {
		s.press(s.home, s.pick(s.home, s.run(s.home, s.games, "/admin"), string(subjectOf(doomed))), "Call it off")
		s.await(doomed, "cancelled by an organiser")
	}
}

func TestForgetMeLeavesNoTraceAndOpponentsWhole(t *testing.T) {
	s := newScene(t)
	s.run(s.away, s.games, "/settings name:Unmistakable")
	s.run(s.away, s.games, "/puzzle")
	s.press(s.away, s.run(s.home, s.games, "/tournament"), "Sign up")
	over, running := s.resign(s.home, s.contested("")), s.contested("")
	s.private(s.press(s.away, s.run(s.away, s.games, "/forget-me"), "Erase my data"), "no longer knows you")

	s.await(running, "**Home** wins")
	s.private(s.run(s.home, s.games, "/stats"), "against Former player: 1 W 0 D 1 L")
	s.private(s.run(s.home, s.games, "/replay"), "Former player")
	s.private(s.press(s.home, over, "Rematch"), "had their data erased")
	s.until("the name's bytes leave the file and its log", func() bool {
		file, _ := os.ReadFile(s.options.Database)
		log, _ := os.ReadFile(s.options.Database + "-wal")
		return bytes.Contains(file, []byte(s.home.ID)) && !bytes.Contains(append(file, log...), []byte("Unmistakable"))
	})
	backup := t.TempDir() + "/backup.db"
	fixture.Must(t, s.app.Store.Backup(t.Context(), backup))
	data, err := os.ReadFile(backup)
	fixture.Must(t, err)
	for trace, kept := range map[string]bool{s.away.ID: false, s.away.Username: false, "Unmistakable": false, s.home.ID: true} {
		if bytes.Contains(data, []byte(trace)) != kept {
			t.Errorf("%s is stored: %v", trace, !kept)
		}
	}
}
