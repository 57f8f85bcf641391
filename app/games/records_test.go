package games

import (
	"errors"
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
		{"paper-soccer", "4,4,4,4,4,4 1-0", "0 0 0 0 0 0", false},
		{"paper-soccer", "0,3,6", "0 3 6", true},
		{"", "game: paper-soccer player: A player: B  1: 0 2: 3 1: 6 1", steps, false},
		{"paper-soccer", "player: A\nplayer: B\n1: 0", "0", false},
	} {
		got, err := record.ReadTranscript(c.record, c.kind, All().Library())
		if err != nil || movesOf(got.Match) != c.want || got.Assumed != c.assumed {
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
			if err != nil || movesOf(got.Match) != movesOf(m) || got.Assumed || !got.Outcome.Equal(m.Outcome) ||
				!slices.EqualFunc(got.Players, m.Players, func(a, b game.Player) bool { return a.Name == b.Name }) {
				t.Errorf("%s: %+v, %v", written, got.Match, err)
			}
		}
	}
}

func FuzzRecords(f *testing.F) {
	for _, written := range []string{`[Game "quoridor"] 1. e2 e8 {x} 2. hd5 1-0`, `[Game "paper-soccer"] [Size "small"] 0,3,61,`} {
		f.Add(written)
	}
	library := All().Library()
	f.Fuzz(func(t *testing.T, written string) {
		if got, err := record.ReadTranscript(written, "", library); err == nil {
			fixture.Must(t, got.Verify())
		}
	})
}
