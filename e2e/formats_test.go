package e2e

import (
	"os"
	"strings"
	"testing"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
)

// format1 holds what `kickabout verify` must say of the matches in testdata/format-1.sqlite, which commit 083f185 wrote.
var format1 = map[string]string{
	"2pcb7tugt5qx": "paper-soccer, finished, 6 moves",
	"lsqpnm7d5m5z": "dice-soccer, finished",
	"sh7u7htzel64": "quoridor, finished, 1 moves",
	"r4hkv6agtsen": "quoridor, called-off",
	"uqudncvorf3z": "paper-soccer, running, 2 moves",
	"d5mhc2nskmrl": "dice-soccer, running, 1 moves",
	"627fnrumrcod": "bounce-out, running, 0 moves",
	"fol2n25bxamm": "quoridor, open",
	"i6t74douirk6": "quoridor, running, 1 moves",
}

func TestTheFirstReleasesDatabaseOpensWholeAndPlaysOn(t *testing.T) {
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		s := newStage(t, sandbox.Options{})
		stored, err := os.ReadFile("testdata/format-1.sqlite")
		fixture.Must(t, err)
		fixture.Must(t, os.WriteFile(s.options.Database, stored, 0o600))
		if strings.HasPrefix(url, "postgres") {
			s.command("copy-db", s.options.Database, url)
			s.options.Database = url
		}
		for id, want := range format1 {
			if got := s.command("verify", id); !strings.Contains(got, "agrees: "+want) {
				t.Errorf("want %q in %q", want, got)
			}
		}
		dm, stands := s.discord.DM(s.home), s.discord.Channel(2, "stands")
		if boards, err := fixture.Open(
			t,
			s.options.Database,
		).Boards(
			t.Context(),
			"uqudncvorf3z",
		); len(boards) != 2 ||
			!boards[1].Spectator {
			t.Errorf("the boards are %+v: %v", boards, err)
		}
		p := s.start().program()

		s.private(s.run(s.home, dm, "/stats"), "## Keeper", "**1662?** ± 581", "against Former player: 1 W", "best level beaten: easy")
		s.private(s.run(s.home, s.games, "/leaderboard"), "- Keeper **1662?**", "- Away **1338?**")
		s.private(s.run(s.home, s.games, "/admin"), "[⬜Anyone may start tournaments]", "t-2ggdhb2v3d6q", "t-rmi7qanv7lue")
		s.private(s.run(s.home, dm, "/settings"), "[✅Fast AI]")
		s.private(s.run(s.home, dm, "/puzzle"), "Today’s puzzle")

		paper := s.see(s.run(s.home, s.games, "/board match:uqudncvorf3z"), "Lines drawn: 2")
		s.see(s.answered(s.discord.Click(s.home, paper, "play:uqudncvorf3z:4:2")), "Lines drawn: 3")
		s.see(s.run(s.visitor, stands, "/watch match:uqudncvorf3z"), "Lines drawn: 3")
		s.see(s.run(s.home, s.games, "/board match:d5mhc2nskmrl"), "The die shows")
		s.private(s.press(s.home, s.run(s.home, s.games, "/board match:627fnrumrcod"), "Aim"), "Power 3")
		s.see(s.run(s.visitor, s.games, "/join QGWF-CKC7"), "**Keeper** to move")
		p.call(200, "POST /games/i6t74douirk6/moves", "ZAENFTUOTBC5OSJCQ7F4643GUE", moveBody(3, "e8"))

		s.resign(s.away, s.run(s.away, s.games, "/board match:"+s.suggested(s.away, "/board match:Quoridor")))
		s.until("the cup's final starts", func() bool {
			cup, err := s.app.Store.Tournament(t.Context(), "t-rmi7qanv7lue")
			return err == nil && cup.Slots[1].Match != ""
		})
		fixture.Must(t, s.stop())
	})
}

// suggested returns the only value that a line's last option suggests.
func (s *scene) suggested(u user, line string) string {
	s.t.Helper()
	offered, err := s.discord.Suggest(u, s.games, line)
	fixture.Must(s.t, err)
	if len(offered.Choices) != 1 {
		s.t.Fatalf("%s suggests %v", line, offered.Choices)
	}
	return offered.Choices[0].Value
}
