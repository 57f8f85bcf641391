package lesson_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"kickabout/app/games"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/lesson"
	"kickabout/game/papersoccer"
	"kickabout/render"
	"kickabout/text"
)

// reread is the progress as the next request finds it.
func reread(t *testing.T, rules game.Rules, note string) *lesson.Progress {
	t.Helper()
	p, err := lesson.ReadProgress(rules, note)
	fixture.Must(t, err)
	return p
}

// everyTurn visits the progress after each turn that the learner can play.
func everyTurn(t *testing.T, rules game.Rules, note string, visit func(*lesson.Progress)) {
	p := reread(t, rules, note)
	if p.Sheet().Judged {
		visit(p)
		return
	}
	for _, move := range p.Sheet().Match.State.Legal(lesson.Learner) {
		next := reread(t, rules, note)
		fixture.Must(t, next.Play(next.Version, string(move)))
		everyTurn(t, rules, next.Note(), visit)
	}
}

func mustBeWorded(t *testing.T, sheet lesson.Sheet) {
	t.Helper()
	for _, l := range text.Languages {
		if words := l.Lesson(sheet); strings.Contains(words, text.Missing) || !render.FitsCaption(words) {
			t.Errorf("%s: %q is missing, or too long for the picture", l, words)
		}
	}
}

func TestEverySolutionPassesAndEveryLessonCanBeMissedAndTriedAgain(t *testing.T) {
	for _, rules := range games.All().Library() {
		t.Run(string(rules.Spec().Kind), func(t *testing.T) {
			p, lessons := reread(t, rules, ""), rules.(lesson.Teacher).Course().Lessons
			if len(lessons) < 3 || len(lessons) > 5 {
				t.Errorf("%d lessons", len(lessons))
			}
			for i, l := range lessons {
				if sheet := p.Sheet(); sheet.Name != l.Name || sheet.Passed != i || sheet.Hint != nil {
					t.Fatalf("lesson %d is %+v", i+1, sheet)
				}
				mustBeWorded(t, p.Sheet())
				checkMisses(t, rules, p, l)
				for _, move := range l.Solution {
					fixture.Must(t, p.Play(p.Version, string(move)))
				}
				sheet := p.Sheet()
				if mustBeWorded(t, sheet); !sheet.Judged || sheet.Miss != lesson.Passed || sheet.AtEnd() != (i == len(lessons)-1) {
					t.Fatalf("the solution of %s gives %+v", l.Name, sheet)
				}
				p = reread(t, rules, p.Note())
				p.Resume()
			}
			if !p.Sheet().AtEnd() || !p.Sheet().Complete() {
				t.Errorf("the course ends at %+v", p.Sheet())
			}
			if fixture.Must(t, p.GoOn(p.Version)); p.Sheet().Number != 1 || !p.Sheet().Complete() {
				t.Errorf("taking it again gives %+v", p.Sheet())
			}
		})
	}
}

func checkMisses(t *testing.T, rules game.Rules, from *lesson.Progress, l lesson.Lesson) {
	met := map[lesson.Miss]bool{}
	everyTurn(t, rules, from.Note(), func(p *lesson.Progress) {
		sheet := p.Sheet()
		if outcome := sheet.Match.Outcome; sheet.Miss == lesson.Passed && outcome != nil && outcome.Winner() != lesson.Learner {
			t.Errorf("%s is passed by losing: %v", l.Name, p.Moves)
		}
		if sheet.Miss == lesson.Passed || met[sheet.Miss] {
			return
		}
		met[sheet.Miss] = true
		mustBeWorded(t, sheet)
		fixture.Must(t, p.GoOn(p.Version))
		again := p.Sheet()
		if again.Name != l.Name || again.Judged || again.Passed != from.Sheet().Passed || !slices.Equal(again.Hint, l.Solution) {
			t.Errorf("the try after %s is %+v", sheet.Miss, again)
		}
	})
	if len(met) == 0 {
		t.Errorf("%s cannot be missed", l.Name)
	}
}

func TestAnOutdatedOrIllegalStepChangesNothing(t *testing.T) {
	p := reread(t, papersoccer.New(), "")
	before := p.Note()
	if p.Play(0, "5") == nil || p.Aim(0, "0") == nil || p.GoOn(0) == nil || p.Undo(0) == nil || p.Note() != before {
		t.Errorf("a refused step left %s", p.Note())
	}
	fixture.Must(t, p.Play(0, "0"))
	fixture.Must(t, p.GoOn(1))
	for _, err := range []error{p.Play(0, "0"), p.GoOn(1)} {
		if !errors.Is(err, game.ErrStale) || p.Sheet().Number != 2 || len(p.Moves) != 0 {
			t.Errorf("a second tap gave %v and %s", err, p.Note())
		}
	}
}

func TestADamagedNoteStillOpensALesson(t *testing.T) {
	for note, want := range map[string]int{
		`{"passed":`: 1, `null`: 1, `{"passed":["score"],"current":"gone"}`: 2, `{"current":"border","moves":["9"]}`: 3,
	} {
		if sheet := reread(t, papersoccer.New(), note).Sheet(); sheet.Number != want || sheet.Judged {
			t.Errorf("%s gives %+v", note, sheet)
		}
	}
}

func TestAFirstMatchHasEachTipOnce(t *testing.T) {
	want := map[game.Kind]string{
		"paper-soccer": "attack-down attack-up bounce can-score dead-end draw-line own-goal two-goals",
		"dice-soccer":  "attack-down attack-up keeper roll shirt three-goals",
		"quoridor":     "attack-down attack-up far-row fence jump last-fence sidestep",
		"bounce-out":   "aim ball-out launch",
	}
	for _, rules := range games.All().Library() {
		met := map[string]bool{}
		for seed := range uint64(30) {
			tipsOfAMatch(t, rules, seed, met)
		}
		for tip := range strings.FieldsSeq(want[rules.Spec().Kind]) {
			if !met[tip] {
				t.Errorf("%s never has the tip %s", rules.Spec().Kind, tip)
			}
		}
	}
}

// tipsOfAMatch plays at random, and checks that no seat gets a tip in two turns.
func tipsOfAMatch(t *testing.T, rules game.Rules, seed uint64, met map[string]bool) {
	options := game.Options{}
	if rules.Spec().Kind == papersoccer.Kind {
		options["mode"] = "best-of-3"
	}
	m, random, given := fixture.Start(t, rules, 2, options), fixture.Random(seed), map[string]int{}
	for m.State.Outcome() == nil && len(m.Log) < 150 {
		seen := *m
		if secretive, ok := m.State.(game.Secretive); ok {
			seen.State, seen.Seed = secretive.Concealed(), ""
		}
		for seat := range game.Seat(2) {
			for _, tip := range lesson.Tips(&seen, seat, 0) {
				key := fmt.Sprint(seat, tip)
				turn, again := given[key]
				if again && turn != m.State.Turn() || strings.Contains(text.English.Tips([]lesson.Tip{tip}), text.Missing) {
					t.Fatalf("%s: %s has no text, or comes again after %v", m.Kind, tip, m.Log)
				}
				given[key], met[string(tip)] = m.State.Turn(), true
			}
		}
		seat := m.Waiting().First()
		legal := m.State.Legal(seat)
		entry := game.Entry{Seat: seat, Move: legal[random.IntN(len(legal))], Turn: m.State.Turn()}
		fixture.Must(t, m.State.Play(seat, entry.Move))
		m.Log = append(m.Log, entry)
	}
}
