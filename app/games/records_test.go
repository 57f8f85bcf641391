package games

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/record"
	"kickabout/text"
)

func movesOf(m *game.Match) string {
	var all []string
	for _, e := range m.Log {
		all = append(all, string(e.Move))
	}
	return strings.Join(all, " ")
}

func TestRecordsMadeElsewhere(t *testing.T) {
	const fences, steps = "e2 e8 e3 e7 d5h e4v", "0 3 6 1"
	for _, c := range []struct {
		kind         game.Kind
		record, want string
		assumed      bool
	}{
		{"quoridor", "1. e2 e8 2. e3 e7 3. d5h e4v", fences, false},
		{"Quoridor", "1.E2 E8\r\n\r\n2.e3! {a [Note \"x\"]} 2... e7?? (2... d8 (d9)) 3. HD5 $1 ve4 ; the end\n*\n", fences, false},
		{"", `[Event "Quoridor open; #1"] [White "A"] [Black "B"] e2;e8;e3;e7;d5h;e4v 0-1`, fences + " resign", false},
		{"quoridor", "1. e8 e2 2. e7 e3 3. d4h e5v", fences, false},
		{"quoridor", "a1h", "a1h", true},
		{"paper-soccer", "0,3,61,", steps, true},
		{"paper soccer", "1. 0 3 2. 61", steps, true},
		{"", "# a game\n[Game \"PaperSoccer\"]\n[Attack \"Down\"]\n\n4, 7,\t25", steps, false},
		{"paper-soccer", `4,4,4,4,4,4 1-0 [Attack "down"]`, "0 0 0 0 0 0", false},
		{"paper-soccer", "0/3/61", steps, true}, {"paper-soccer", "0 / 3 /\n61/", steps, true}, {"paper-soccer", "0,3,6/1", steps, true},
		{"paper-soccer", "0/3/61/1-0", steps + " resign", true}, {"paper-soccer", "0 3 61 1:0", steps + " resign", true},
		{"paper-soccer", `0,3,61 [Attack "up"] *`, steps, false}, {"paper-soccer", "0,3,61.", steps, true},
		{"paper-soccer", "1. 0 3 2.", "0 3", true},
		{"quoridor", "e2/e8/c3h", "e2 e8 c3h", false}, {"quoridor", "1. e2/e8 2. c3h 1/2-1/2", "e2 e8 c3h draw", false},
		{"paper-soccer", "0,3,6", "0 3 6", true},
		{"", "game: paper-soccer player: A player: B  1: 0 2: 3 1: 6 1", steps, false},
		{"paper-soccer", "player: A\nplayer: B\n1: 0", "0", false},
	} {
		got, err := record.ReadTranscript(c.record, c.kind, All().Library())
		if err != nil || movesOf(got.Match) != c.want || slices.Contains(got.Remarks, record.AssumedUpward) != c.assumed {
			t.Errorf("%q: %+v, %v", c.record, got, err)
		}
	}
}

func TestABadRecordNamesItsTurnAndTheCause(t *testing.T) {
	for _, c := range [][3]string{
		{"", " \n# nothing\n", "is empty"}, {"quoridor", `[Event "x"] *`, "is empty"}, {"", "1. e2", "does not name its game"},
		{"", `[Game "chess"] e4`, "“chess” is not one of"}, {"dice-soccer", "1. roll", "only in the notation"},
		{"quoridor", "1. e2 e8 2. d5h hd5", "Turn 4, “hd5”: The fence d5h would overlap"},
		{"quoridor", "1. e2 e8 2. e5", "Turn 3, “e5”: Your pawn cannot reach"}, {"quoridor", "e2 banana", "Turn 2, “banana”"},
		{"paper-soccer", "0,4", "Turn 2, “4”: Step 1, “4”, is not legal"}, {"paper-soccer", "0,3,6,1", "Turn 3, “6”: The turn is not over"},
		{"paper-soccer", "00", "Turn 1, “00”: Step 2, “0”, comes after"},
		{"paper-soccer", "0,0,0,0,0,0,1", "Turn 7, “1”: The match was over"},
		{"paper-soccer", `[Attack "up"] 0,0,0,0,0,0 0-1`, "gives the result 0-1"},
		{"", "game: quoridor\nplayer: A\nplayer: B\n1: e2\n2: e5", "Turn 2, “e5”: Your pawn"},
		{"paper-soccer", "4,4,4,4,4,4 1-0", `lead to another. If the first player attacks downward, add the tag [Attack "down"]`},
		{"", `[Site "kurnik"] [Black "B"] [White "W"] 1. 0 0 2. 0 0 3. 17 1-0`, "gives the result 1-0"},
		{"paper-soccer", "0,0,0,0,0,0 ½-½", "gives the result 1/2-1/2"}, {"quoridor", `[Result "0-1"] e2 1-0`, "two results"},
		{"paper-soccer", "0/3/6/1", "Turn 3, “6”: The turn is not over"}, {"quoridor", "\x89PNG\r\n\x1a\n\x00", "not plain text"},
		{"dice-soccer", "seed: " + strings.Repeat("A", 16000), "“seed: AAAAAAAAAAAAAA…” is too long: the limit is 64"},
		{"dice-soccer", "seed: ` @everyone", "only letters and digits"},
		{"quoridor", "player: " + strings.Repeat("a", 33), "“player: aaaaaaaaaaaa…” is too long: the limit is 32"},
		{"quoridor", "player: A\nplayer: B\n1: e2" + strings.Repeat("-", 40), "is too long: the limit is 40"},
		{"quoridor", strings.Repeat(" ", record.MaxNotation+1), "too long"},
	} {
		_, err := record.ReadTranscript(c[1], game.Kind(c[0]), All().Library())
		if refusal, ok := errors.AsType[*game.Refusal](err); !ok {
			t.Errorf("%.60q: %v", c[1], err)
		} else if said := text.English.Refusal(refusal, strings.TrimSpace); !strings.Contains(said, c[2]) {
			t.Errorf("%.60q: %s", c[1], said)
		}
	}
}

func TestWhatIsTranscribedReadsBack(t *testing.T) {
	library := All().Library()
	for i, options := range []game.Options{nil, {"mode": "best-of-3", "size": "small"}, nil} {
		m := fixture.Advance(t, fixture.Start(t, library[i/2*2], 2, options), game.VeryEasy, 1, 1000)
		m.Players[0].Name = `a "b" {c} \ ; d`
		for _, numbered := range []bool{true, false} {
			written := record.Transcription(m, text.English.Player, numbered)
			got, err := record.ReadTranscript(written, "", library)
			if err != nil || movesOf(got.Match) != movesOf(m) || got.Remarks != nil || !got.Outcome.Equal(m.Outcome) ||
				!slices.EqualFunc(got.Players, m.Players, func(a, b game.Player) bool { return a.Name == b.Name }) {
				t.Errorf("%s: %+v, %v", written, got.Match, err)
			}
		}
	}
}

// kurnik writes a game as that site does.
func kurnik(black, white, result, turns string) string {
	return strings.Join([]string{
		`[Event "?"]`, `[Site "kurnik"]`, `[Black "` + black + `"]`, `[White "` + white + `"]`, `[Result "` + result + `"]`,
		`[BlackElo "1200"]`, "", turns + " " + result, "", "",
	}, "\r\n")
}

func TestOnKurnikWhiteKicksOffUpwardAndIsNamedSecond(t *testing.T) {
	for written, want := range map[string]string{
		`[Site "kurnik"] [Black "B"] [White "W"] 1. 0 0 2. 0 0 3. 17 0-1`: "W B: W by goal",
		`[Site "www.Kurnik.pl"] [White "W"] [Black "B"] 0/0/0/0/17 1-0`:   "W B: W by goal",
		`[Site "kurnik"] [White "W"] 1. 0 0 2. 0 0 3. 17 0-1`:             "W 2: W by goal",
		kurnik("B", "W", "1-0", "1. 4 4 2. 4 4 3.\r\n4 4"):                "W B: B by goal",
		kurnik("B", "W", "1-0", "1. 4 4 2. 4 4 3. 35"):                    "W B: B by own-goal",
		kurnik("B", "W", "1-0", "1. 0 3 2. 6"):                            "W B: B by resignation",
		kurnik("B", "W", "0-1", ""):                                       "W B: W by resignation",
	} {
		m, err := record.ReadTranscript(written, "", All().Library())
		fixture.Must(t, err)
		got := fmt.Sprintf("%s %s: %s by %s", m.Players[0].Name, m.Players[1].Name, m.Players[m.Outcome.Winner()].Name, m.Outcome.Reason)
		if got != want || m.Remarks != nil || m.Kind != "paper-soccer" {
			t.Errorf("%q is read as %s, with the remarks %v", written, got, m.Remarks)
		}
	}
}

func TestWhatARecordLeavesOpenIsSaid(t *testing.T) {
	for written, want := range map[string]string{
		`[Attack "up"] [Black "B"] [White "W"] 0,3 1-0`: "I took Black", `[Attack "up"] 0,3 1/2-1/2`: "left unfinished", "0,3": "upward",
	} {
		m, err := record.ReadTranscript(written, "paper-soccer", All().Library())
		if said := text.English.Remarks(m.Remarks); err != nil || len(m.Remarks) != 1 || !strings.Contains(said, want) {
			t.Errorf("%q: %q, %v", written, said, err)
		}
	}
}

func TestOneOfSeveralGamesIsChosen(t *testing.T) {
	const own = "game: paper-soccer\nplayer: A\nplayer: B\n1: "
	three := kurnik("A", "B", "1-0", "1. 0") + "\ufeff" + kurnik("C", "D", "0-1", "") + kurnik("E", "F", "0-1", "1. 2 3")
	for _, c := range []struct{ file, contents, moves string }{
		{three, "1. A – B 1-0; 2. C – D 0-1; 3. E – F 0-1", "0 resign; resign; 2 3 resign"},
		{strings.ReplaceAll(three, "\r\n", " "), "1. A – B 1-0; 2. C – D 0-1; 3. E – F 0-1", "0 resign; resign; 2 3 resign"},
		{`[White "A"] 0,3, {[White "X"] 1-0` + "\n" + `} [White "B"] 2,`, "1. A; 2. B", "0 3; 2"},
		{"0,3 1-0\n\n2,3 *\n", "1. 1-0; 2.", "0 3 resign; 2 3"},
		{"1. 0 3 2. 61 1. 2 (1. 0) 3", "1.; 2.", "0 3 6 1; 2 3"},
		{own + "0\n\n" + own + "2\n", "1. A – B; 2. A – B", "0; 2"},
		{strings.ReplaceAll(own+"0\n"+own+"2", "\n", " "), "1. A – B; 2. A – B", "0; 2"},
	} {
		_, err := record.ReadTranscript(c.file, "paper-soccer", All().Library())
		several, ok := errors.AsType[*record.SeveralGames](err)
		if !ok {
			t.Fatalf("%q: %v", c.file, err)
		}
		var moves []string
		for i := range several.Headings {
			chosen, err := record.Choose(c.file, i+1)
			fixture.Must(t, err)
			m, err := record.ReadTranscript(chosen, "paper-soccer", All().Library())
			fixture.Must(t, err)
			moves = append(moves, movesOf(m.Match))
		}
		if contents := strings.Join(text.Contents(several, 9), "; "); contents != c.contents || strings.Join(moves, "; ") != c.moves {
			t.Errorf("%q holds %s, with the moves %q", c.file, contents, moves)
		}
		for _, number := range []int{-1, len(moves) + 1} {
			if _, err := record.Choose(c.file, number); !errors.Is(err, game.Refuse("no-such-number")) {
				t.Errorf("%q, number %d: %v", c.file, number, err)
			}
		}
	}
}

func TestEveryEndingThatIsTranscribedReadsBackWithPlainNames(t *testing.T) {
	library := All().Library()
	for _, moves := range []string{
		"paper-soccer\n1: resign", "paper-soccer\n1: 0\n2: 3\n1: 6 resign", "paper-soccer\n1: 4\n2: 4\n1: 4\n2: 4\n1: 3 5",
		"quoridor\n1: e2\n0: draw", "quoridor\n1: a1h\n2: resign",
	} {
		m, err := record.ParseNotation("player: נועה\nplayer: 1-0 [Event \"x\"]\ngame: "+moves, library)
		fixture.Must(t, err)
		name := text.English.Player
		forms := []string{record.Notation(m, name), record.Transcription(m, name, true), record.Transcription(m, name, false)}
		for _, written := range forms {
			got, err := record.ReadTranscript(written, "", library)
			if err != nil || movesOf(got.Match) != movesOf(m) || !got.Outcome.Equal(m.Outcome) || got.Remarks != nil ||
				got.Players[1].Name != m.Players[1].Name || written != game.PlainName(written) {
				t.Errorf("%q: %+v, %v", written, got.Match, err)
			}
		}
	}
}

func FuzzRecords(f *testing.F) {
	for _, written := range []string{
		`[Game "quoridor"] 1. e2 e8 {x} 2. hd5 1-0`, `[Game "paper-soccer"] [Size "small"] 0,3,61,`, kurnik("B", "W", "0-1", "1. 0/0"),
	} {
		f.Add(written)
	}
	library := All().Library()
	f.Fuzz(func(t *testing.T, written string) {
		for number := range 3 {
			chosen, _ := record.Choose(written, number)
			if got, err := record.ReadTranscript(chosen, "", library); err == nil {
				fixture.Must(t, got.Verify())
			}
		}
	})
}
