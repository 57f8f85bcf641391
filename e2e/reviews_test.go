package e2e

import (
	"encoding/json"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"kickabout/app/games"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/game/record"
	"kickabout/game/tutor"
	"kickabout/store"
	"kickabout/text"
)

// countedCoach counts the positions that are judged, each with little effort.
type countedCoach struct {
	quoridor.Rules
	judged *atomic.Int64
}

func (c countedCoach) NewJudge() game.Judge {
	return func(s game.State, _ float64) []game.Advice {
		c.judged.Add(1)
		return c.Rules.NewJudge()(s, 0.5)
	}
}

// playWasted returns the end card of the match wasted.
func (s *scene) playWasted() message {
	board := s.begin("quoridor")
	for i, move := range slices.DeleteFunc(strings.Fields(wasted), func(word string) bool { return strings.HasSuffix(word, ".") }) {
		s.run([]user{s.home, s.away}[i%2], s.games, "/move "+move)
	}
	return s.await(board, "**Away** wins")
}

// withCountedCoach makes Quoridor's reviews quick.
func (s *scene) withCountedCoach() *atomic.Int64 {
	judged := &atomic.Int64{}
	s.options.Games = games.All()
	s.options.Games[2].Rules = countedCoach{judged: judged}
	return judged
}

func TestAReviewIsSearchedOnceAndGoesWithItsMatch(t *testing.T) {
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		s := newStage(t, sandbox.Options{})
		judged := s.withCountedCoach()
		s.options.Database = url
		board := s.start().playWasted()
		first := s.private(s.press(s.home, board, "Review"), "Home · Accuracy", "Away · Accuracy")
		searched := judged.Load()
		s.restart(0)
		s.see(s.press(s.home, board, "Review"), first.Content)
		if s.press(s.away, board, "Review"); searched == 0 || judged.Load() != searched {
			t.Errorf("%d positions were judged, and then %d more", searched, judged.Load()-searched)
		}
		_, err := s.app.Store.Update(t.Context(), nil, func(tx *store.Tx) error { return tx.Discard(t.Context(), subjectOf(board)) })
		fixture.Must(t, err)
		if left, err := s.app.Store.Review(t.Context(), subjectOf(board)); left != nil || err != nil {
			t.Errorf("the match is gone, and its review is %v (%v)", left, err)
		}
	})
}

func TestAMistakeIsToldRefutedAndReplayedInChat(t *testing.T) {
	s := newTouchStage(t, sandbox.Options{})
	s.withCountedCoach()
	board := s.start().playWasted()
	review := s.private(s.press(s.home, board, "Review"), "Your mistake in turn", "/#analysis=quoridor&turns=e2.e8.e3")
	_, found, err := s.app.Service.Coach.Review(t.Context(), asking(s.home), subjectOf(board), func() {})
	fixture.Must(t, err)
	worst, own := found.Mistakes[found.Worst(game.Seat(0).Only())], found.Of(game.Seat(0).Only())
	step := s.see(s.press(s.home, review, "Show why"), "Refutation, turn 1 of", ": "+string(worst.Played[0]))
	next := s.see(s.press(s.home, step, "▶️"), "Refutation, turn 2 of", ": "+string(worst.Line[1][0]))
	if samePicture(step, next) {
		t.Error("the refutation is not on the board")
	}
	s.see(s.press(s.home, next, "Back"), review.Content)
	s.without(s.press(s.visitor, board, "Review"), "Learn from")

	before, err := own[0].After(s.stored(board), 0)
	fixture.Must(t, err)
	card := s.private(s.press(s.home, review, "Learn from your mistakes"), "Your mistake 1 of", "Find a better turn")
	card = s.see(s.pressTurn(card, before.State, own[0].Played), "❌")
	s.restart(0)
	s.see(s.pressTurn(s.press(s.home, card, "Try again"), before.State, own[0].Better), "Solved!", "What was wrong with the turn")
	s.private(s.run(s.home, s.games, "/puzzle game:quoridor"), "streak 0", "you 1200?")
	s.press(s.home, s.run(s.home, s.games, "/forget-me"), "Erase my data")
	if strings.Contains(s.everythingStored(), "|mistakes") {
		t.Error("the erasure has left their way through the mistakes")
	}
}

func TestStatsNameOnesOwnCommonestMistake(t *testing.T) {
	const habit = "Most frequent mistake"
	s := newStage(t, sandbox.Options{})
	s.withCountedCoach()
	board := s.start().playWasted()
	s.press(s.home, s.run(s.home, s.games, "/record game:quoridor record:"+wasted), "Review")
	s.without(s.run(s.home, s.games, "/stats"), habit)
	s.press(s.visitor, board, "Review")
	stats := s.see(s.run(s.home, s.games, "/stats"), habit+": **")
	s.without(s.run(s.away, s.games, "/stats player:@Home"), habit)
	s.press(s.home, stats, stats.Controls()[0].Label)
	s.without(s.posted(s.games, s.away, "## Home"), habit)
	s.press(s.home, s.run(s.home, s.games, "/admin void:"+string(subjectOf(board))), "Void")
	s.playWasted()
	s.without(s.see(s.run(s.home, s.games, "/stats"), "Quoridor"), habit)
}

func TestDiceSoccerHasHintsAndTellsLuckFromSkill(t *testing.T) {
	s := newScene(t)
	board := s.run(s.home, s.discord.DM(s.home), "/play dice-soccer level:easy fast-ai:true")
	hint := board.Controls()[slices.IndexFunc(board.Controls(), func(c sandbox.Component) bool { return c.Label == "Hint" })]
	if !hint.Disabled {
		t.Error("there is a hint before the roll")
	}
	_, _, err := s.app.Service.Coach.Hint(t.Context(), asking(s.home), subjectOf(board), s.stored(board).Version, func() {})
	if err == nil || s.stored(board).Assisted {
		t.Errorf("a hint before the roll: %v", err)
	}
	board = s.await(s.press(s.home, s.press(s.home, board, "Roll"), "Hint"), hinted)
	advised := s.stored(board).HintLeft()
	s.run(s.home, board.Channel, "/move "+string(advised[0]))
	s.until("the AI's move", func() bool { return s.stored(board).State.Turn() == 2 })
	review := s.press(s.home, s.resign(s.home, s.await(board, "**Home** to move")), "Review")
	s.private(review, "Home · ", "luck ", ", skill ", "points of chance")
}

func TestTheAPIReviewsInWords(t *testing.T) {
	p := newScene(t).program()
	for moves, why := range map[string]string{"0,0,0,0,0": "It was an own goal.", "": ""} {
		wish := `{"game": "paper-soccer", "record": "` + moves + `"}`
		path, version, tokens := p.pair(strings.Replace(wish, `, "record": ""`, "", 1))
		if moves == "" { // a match with no turn has an empty review
			p.call(200, "POST "+path+"/resign", tokens[0], "")
		} else {
			p.call(200, "POST "+path+"/moves", tokens[1], moveBody(version, "0"))
		}
		var review struct {
			Mistakes []struct{ Why string }
			Sides    []struct{ Accuracy float64 }
		}
		answer := p.call(200, "GET "+path+"/review", tokens[0], "")
		fixture.Must(t, json.Unmarshal(answer.body, &review))
		if why != "" && (review.Mistakes[len(review.Mistakes)-1].Why != why || review.Sides[1].Accuracy >= review.Sides[0].Accuracy) {
			t.Errorf("%s", answer.body)
		}
	}
}

func TestBounceOutHasNoReview(t *testing.T) {
	p := newScene(t).program()
	path, _, tokens := p.pair(`{"game": "bounce-out"}`)
	p.call(200, "POST "+path+"/resign", tokens[0], "")
	p.refused(403, "no-advice", "GET "+path+"/review", tokens[0], "")
}

func TestAMistakeIsToldRefutedAndReplayedOnThePage(t *testing.T) {
	s, p := newTouchStage(t, sandbox.Options{}).start(), openBrowser(t)
	board := s.await(s.alternate(s.begin("paper-soccer"), up, up, up, up, up, up), "wins")
	p.prefer("dark", "reduce")
	p.do(chromedp.Navigate(pageLink.FindString(s.linkFor(s.away, board).Content)))
	p.tap("Review")
	p.await(".status", "Your mistake in turn")
	p.await(".players", "Accuracy")
	p.place(".arrow.slip", "")
	p.fitsEverywhere("review")
	_, found, err := s.app.Service.Coach.Review(t.Context(), asking(s.away), subjectOf(board), func() {})
	fixture.Must(t, err)
	worst := found.Mistakes[found.Worst(game.Seat(1).Only())]
	before := evaluate[int](p, "document.querySelectorAll('.lines line').length")
	p.tap("Show why")
	p.await(".status", "turn 1 of")
	p.lines(before + len(worst.Line[0]))
	p.shoot("review-why")
	p.tap("Back")
	p.lines(before)

	p.tap("Learn from your mistakes")
	p.await("#title", "Your mistake 1 of")
	first := found.Of(game.Seat(1).Only())[0]
	p.touchTurn(first.Played)
	p.await(".status", "❌")
	p.do(chromedp.Reload())
	p.tap("Try again")
	p.await(".status", "Find a better turn")
	p.shoot("drill")
	p.touchTurn(first.Better)
	p.await(".status", "Solved!")
	p.shoot("drill-solved")
	p.tap("To the match")
	p.await(".status", "own goal")
}

func TestDiceSoccersCoachOnThePage(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	p.prefer("dark", "reduce")
	p.sit(s, map[string]string{"game": "dice-soccer", "against": "ai", "level": "easy"})
	p.tap("Roll")
	p.tap("Hint")
	p.await(".status", "I would play")
	p.place(".arrow", "")
	p.shoot("dice-hint")

	m := fixture.Advance(t, fixture.Start(t, games.All()[1].Rules, 2, nil), game.Easy, 1, 300)
	p.sit(s, map[string]string{"against": "record", "game": "dice-soccer", "record": record.Notation(m, text.English.Player)})
	p.tap("Review")
	p.await(".players", "skill")
	p.place(".arrow", "")
	p.shoot("dice-review")
	p.tap("Show why")
	p.await(".status", "turn 1 of")
	if tutor.AddressOf(m, 0) != nil || p.holds("document.querySelector('[value=analyse], [value=drill]')") {
		t.Error("Dice Soccer offers an analysis board or puzzles")
	}
}
