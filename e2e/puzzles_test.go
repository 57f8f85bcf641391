package e2e

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"kickabout/app/games"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/game/tutor"
	"kickabout/text"
)

// withWinsIn gives a stage books that hold only a few wins of some length, so that a test is the same on any day.
func (s *scene) withWinsIn(turns int) *scene {
	s.options.Games = games.All()
	for _, book := range s.options.Games.Books() {
		tasks := slices.DeleteFunc(book.Tasks, func(t tutor.Task) bool { return t.Turns != turns || t.Theme == tutor.Defence })
		book.Tasks = tasks[len(tasks)-3:]
	}
	return s
}

func (s *scene) book(kind game.Kind) *tutor.Book {
	if s.options.Games == nil {
		return games.All().Books()[kind]
	}
	return s.options.Games.Books()[kind]
}

// puzzleOf returns Home's as it stands.
func (s *scene) puzzleOf(kind game.Kind) tutor.Puzzle {
	p, err := s.app.Service.Puzzles.Do(s.t.Context(), asking(s.home), kind, tutor.Look)
	fixture.Must(s.t, err)
	return p
}

// pressTurn has Home make a turn on a puzzle's pad.
func (s *scene) pressTurn(card message, from game.State, turn []game.Move) message {
	s.t.Helper()
	flip := 4 * int(from.Waiting().First())
	for _, move := range turn {
		state, isQuoridor := from.(*quoridor.State)
		action, _ := quoridor.ParseAction(string(move))
		direction, _ := strconv.Atoi(string(move))
		switch {
		case !isQuoridor:
			card = s.press(s.home, card, text.Arrows[direction^flip])
		case action.IsFence:
			card = s.press(s.home, card, map[bool]string{true: "┃ Fence", false: "━ Fence"}[action.Fence.Upright()])
			card = s.press(s.home, s.pick(s.home, card, string(move)), "Place it")
		default:
			card = s.press(s.home, card, text.Arrows[directionTo(state, action.To)^flip])
		}
	}
	return card
}

func directionTo(state *quoridor.State, square quoridor.Square) (direction int) {
	for to, ok := state.PawnMoveToward(0); !ok || to != square; to, ok = state.PawnMoveToward(direction) {
		direction++
	}
	return direction
}

var puzzleKinds = []game.Kind{"paper-soccer", "quoridor"}

func TestAPuzzleIsSolvedOnThePad(t *testing.T) {
	s := newScene(t)
	for _, kind := range puzzleKinds {
		card := s.private(s.run(s.home, s.games, "/puzzle game:"+string(kind)), "Today’s puzzle", "streak 0", "you 1200?")
		for p := s.puzzleOf(kind); !p.Solved(); p = s.puzzleOf(kind) {
			card = s.pressTurn(card, p.Match.State, fixture.RightTurn(t, s.book(kind), p))
		}
		s.without(s.see(card, "Solved!", "streak 1", "Theme: "), "you 1200?")
		s.restart(0)
		s.private(s.press(s.home, card, "Another"), "Extra puzzle", "streak 1")
	}
}

func TestAMissShowsItsRefutationAndThenTheSolution(t *testing.T) {
	s := newTouchStage(t, sandbox.Options{}).withWinsIn(3).start()
	for _, kind := range puzzleKinds {
		start := s.without(s.run(s.home, s.games, "/puzzle game:"+string(kind)), "analysis=")
		p := s.puzzleOf(kind)
		wrong := fixture.WrongTurn(t, s.book(kind), p)
		missed := s.see(s.pressTurn(start, p.Match.State, wrong), "❌")
		s.restart(0)
		own := s.press(s.home, missed, "◀️")
		again := s.see(s.press(s.home, own, "Try again"), "Win in 3 turns")
		if samePicture(missed, start) || samePicture(own, missed) || samePicture(again, start) {
			t.Errorf("%s: the refutation, the try or the count of tries is not in the picture", kind)
		}
		s.private(s.press(s.home, missed, "Try again"), "has changed")
		shown := s.see(s.press(s.home, s.pressTurn(again, p.Match.State, wrong), "Show solution"), "The solution, turn 1 of", "#analysis=")
		s.see(s.press(s.home, shown, "▶️"), "The solution, turn 2 of")
	}
}

func TestAPuzzleHasHintsAndThemesInChat(t *testing.T) {
	s := newScene(t)
	more := s.press(s.home, s.run(s.home, s.games, "/puzzle game:quoridor"), "More")
	card := s.see(s.pick(s.home, more, "shield"), "**Shield**")
	clue := s.see(s.press(s.home, card, "Hint"), "keeps your own way open")
	pointed := s.press(s.home, clue, "Hint")
	if samePicture(pointed, clue) || samePicture(clue, card) {
		t.Error("a hint is not in the picture")
	}
	card = s.see(s.press(s.home, pointed, "Another"), "**Shield**")
	s.see(s.pick(s.home, s.press(s.home, card, "More"), "defence"), "only one turn does not lose")
}

var puzzleLink = regexp.MustCompile(`http://[^>]+puzzle=[^>]+`)

// touchTurn makes a turn on the page. A fence goes by the keyboard, from where it appears.
func (p page) touchTurn(turn []game.Move) {
	p.t.Helper()
	for _, move := range turn {
		if len(move) < 3 {
			p.touch(p.spot(string(move)))
			continue
		}
		p.until("!document.querySelector('.chip').disabled")
		p.touch(p.place(".chip[value="+string(move[2])+"]", ""))
		p.place(".preview:not(.advice)", "")
		p.touch(evaluate[point](p, `(svg => {
			const side = Number(svg.querySelector('.grid').getAttribute('x')) < 0 ? 1 : -1, [file, row] = [`+
			strconv.Itoa(int(move[0]-'a'))+`, `+string(move[1])+`];
			const at = new DOMPoint(side * 70 * (file - 3.5), side * 70 * (4.5 - row)).matrixTransform(svg.getScreenCTM());
			return {X: at.x, Y: at.y};
		})(document.querySelector('.stage > svg'))`))
	}
}

func TestAPuzzleInChatOpensOnThePage(t *testing.T) {
	s, p := newTouchStage(t, sandbox.Options{}).withWinsIn(3).start(), openBrowser(t)
	p.prefer("dark", "reduce")
	for i, kind := range puzzleKinds {
		card, book := s.run(s.home, s.games, "/puzzle game:"+string(kind)), s.book(kind)
		puzzle := s.puzzleOf(kind)
		card = s.pressTurn(card, puzzle.Match.State, fixture.RightTurn(t, book, puzzle))
		link := s.private(s.press(s.home, s.press(s.home, card, "More"), "👆"), "keep it to yourself")
		p.do(chromedp.Navigate(puzzleLink.FindString(link.Content)))
		if i == 0 { // the second time, the browser is Home's already
			p.tap("Sign in")
		}
		p.await(".status", "2 turns to go")
		p.until("!document.querySelector('dialog[open]') && !location.hash")
		p.tap("Hint")
		p.until("document.querySelector('.arrow, .advice') || document.querySelector('.status').textContent.includes('Ask again')")
		p.shoot("puzzle-hint-" + string(kind))
		p.touchTurn(fixture.WrongTurn(t, book, s.puzzleOf(kind)))
		p.await(".status", "❌")
		p.shoot("puzzle-refuted-" + string(kind))
		p.tap("Try again")
		p.await(".status", "Win in 2 turns")
		p.tap("Show solution")
		p.await(".status", "The solution, turn 1")
		p.tap("Next")
		p.await(".status", "The solution, turn 2")
		p.shoot("puzzle-solution-" + string(kind))
		s.see(s.run(s.home, s.games, "/puzzle game:"+string(kind)), "The solution, turn 2")
		p.tap("Analyse")
		p.await(".best", "wins in 3")
	}
}

func TestAThemeIsPractisedOnThePageAndASecondTabCatchesUp(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	p.do(chromedp.Navigate("http://" + s.app.API + "/?puzzle=paper-soccer"))
	p.tap("Themes")
	p.place(".sheet .item", "Trap")
	p.shoot("puzzle-themes")
	p.tap("Short shot")
	p.await("#title", "Short shot")
	p.await(".status", "Win in 1 turn.")
	p.fitsEverywhere("puzzle")

	ctx, closeTab := chromedp.NewContext(p.ctx)
	other := page{t, ctx}
	other.do(chromedp.EmulateViewport(360, 680, chromedp.EmulateMobile, chromedp.EmulateTouch))
	other.do(chromedp.Navigate("http://" + s.app.API + "/?puzzle=paper-soccer"))
	other.tap("Themes")
	other.tap("Defence")
	other.await("#title", "Defence")
	closeTab()
	p.tap("Hint")
	if p.await("#title", "Defence"); !strings.Contains(p.text(".status"), "only one turn") {
		t.Error(p.text(".status"))
	}
}
