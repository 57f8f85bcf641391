package tutor_test

import (
	"slices"
	"strings"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/pitch"
	"kickabout/game/quoridor"
	quoridorbook "kickabout/game/quoridor/coach"
	"kickabout/game/tutor"
)

func TestEveryPuzzleIsProvenAndUnrelated(t *testing.T) {
	eachBook(t, func(t *testing.T, book *tutor.Book) {
		prover, kin, themes := book.Rules.NewProver(), tutor.NewKin(book), map[tutor.Theme]int{}
		for _, task := range book.Tasks {
			prove := book.ProveWin
			if task.Theme == tutor.Defence {
				prove = book.ProveDefence
			}
			if proven := prove(prover, task.History, task.Turns); proven.Turns != task.Turns || proven.Theme != task.Theme {
				t.Errorf("%v is proven as %v", task, proven)
			}
			if themes[task.Theme]++; !kin.Admit(task) || task.Rating < 400 {
				t.Errorf("%v is related to an earlier one, or has no rating", task)
			}
		}
		tooRare := func(theme tutor.Theme) bool { return themes[theme] < 25 }
		if len(book.Tasks) < 2000 || len(themes) != len(book.Themes) || slices.ContainsFunc(book.Themes, tooRare) {
			t.Errorf("%d puzzles: %v", len(book.Tasks), themes)
		}
	})
}

func TestMirrorImagesAndStepsOfASolutionAreRelated(t *testing.T) {
	mirrors := map[game.Kind]*strings.Replacer{
		papersoccer.Kind: strings.NewReplacer(strings.Split("1 7 7 1 2 6 6 2 3 5 5 3", " ")...), quoridor.Kind: quoridorMirror(),
	}
	eachBook(t, func(t *testing.T, book *tutor.Book) {
		task := only(book, winsIn(3)).Tasks[0]
		mirrored, further := task, tutor.Task{Turns: 2, History: task.History}
		mirrored.History = mirrors[book.Rules.Spec().Kind].Replace(task.History)
		p := pupilAt(t, book, task)
		p.act(tutor.Reveal)
		for _, move := range slices.Concat(p.Analysis.Line[p.Analysis.At:][:2]...) {
			further.History += book.Separator + string(move)
		}
		for _, pair := range [][2]tutor.Task{{task, mirrored}, {task, further}, {further, task}} {
			if kin := tutor.NewKin(book); !kin.Admit(pair[0]) || kin.Admit(pair[1]) || pair[0].History == pair[1].History {
				t.Errorf("%v and %v are not found to be related", pair[0], pair[1])
			}
		}
	})
}

func quoridorMirror() *strings.Replacer {
	var fences, squares []string
	for file := range 9 {
		for row := '1'; row <= '9'; row++ {
			name := func(file int, way string) string { return string(rune('a'+file)) + string(row) + way }
			fences = append(fences, name(file, "h"), name(7-file, "h"), name(file, "v"), name(7-file, "v"))
			squares = append(squares, name(file, ""), name(8-file, ""))
		}
	}
	return strings.NewReplacer(append(fences, squares...)...)
}

func TestTheDaysPuzzleIsEasyOnMondayAndHardOnSunday(t *testing.T) {
	eachBook(t, func(t *testing.T, book *tutor.Book) {
		seen, monday := map[string]bool{}, noon.AddDate(0, 0, -1)
		for week := range 8 {
			var ratings []float64
			for day := range 7 {
				p := newPupil(t, book)
				p.now = monday.AddDate(0, 0, 7*week+day)
				p.do(tutor.Daily)
				ratings, seen[p.position()] = append(ratings, p.Difficulty), true
			}
			if !slices.IsSorted(ratings) || ratings[0] > 850 || ratings[6] < 1150 {
				t.Errorf("week %d: %v", week, ratings)
			}
		}
		if len(seen) != 56 {
			t.Errorf("eight weeks have %d puzzles", len(seen))
		}
	})
}

func TestANewcomersFirstExtraPuzzlesAreGoalsOnAnOpenPitch(t *testing.T) {
	p := newPupil(t, paperBook())
	p.do(tutor.Another)
	rally := p.Match.State.(*papersoccer.State).Rally
	if p.TurnsLeft != 1 || p.Goal != tutor.Win || len(rally.Lines) > 30 || rally.Ending != pitch.Running {
		t.Errorf("%d lines: %+v", len(rally.Lines), p.Puzzle)
	}
}

func TestComposedPuzzlesCanBeSolved(t *testing.T) {
	for _, book := range []*tutor.Book{only(paperBook(), winsIn(4)), only(quoridorbook.Book(), winsIn(2))} {
		var out strings.Builder
		fixture.Must(t, book.Compose(t.Context(), &out, 2, 9))
		tasks := tutor.ReadTasks(out.String())
		if len(tasks) != 2 {
			t.Fatal(out.String())
		}
		for _, task := range tasks {
			pupilAt(t, book, task).solve()
		}
	}
}
