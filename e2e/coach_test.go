package e2e

import (
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"kickabout/app/games"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/quoridor"
)

// wasted is a match in which each side throws a fence away, and then lets the other run.
const wasted = "1. e2 e8 2. e3 e7 3. e4 e6 4. a1v e5 5. a3v e3 6. e5 a7v 7. e6 a5v 8. e7 e2 9. e8 e1"

func TestAPastedRecordIsReviewedAndTriedAgain(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		s.private(s.run(s.home, s.games, "/record record:1. e2 e8 2. *e5* game:quoridor"), `Turn 3, “\*e5`)
		s.private(s.run(s.home, s.games, "/record record:0,3,61, game:paper-soccer"), "Turn 3 of 3", "so I took upward")
		replay := s.run(s.home, s.games, `/record record:[Game "Quoridor"] [White "@here"] `+wasted)
		s.private(replay, "Turn 18 of 18", "@\u200bhere")
		s.private(s.run(s.away, s.games, "/replay match:"+string(subjectOf(replay))), "no such match")
		s.private(s.run(s.home, s.games, "/stats"), "No finished matches")
		if file := string(s.pressInMore(s.home, replay, "Numbered").Files[0].Data); !strings.Contains(file, "\n4. a1v e5\n") {
			s.t.Error(file)
		}

		review := s.private(s.press(s.home, replay, "Review"), "A mistake in turn", "would have kept", "kickabout.png")
		s.restart(0)
		s.see(s.press(s.home, replay, "Review"), review.Content)
		neighbour := map[bool]string{true: "◀️", false: "▶️"}[review.Controls()[2].Disabled]
		s.without(s.see(s.press(s.home, review, neighbour), "A mistake in turn"), review.Content)
		again := s.stored(s.see(s.press(s.home, review, "Try again from here"), "**Home** to move", "AI (very easy)"))
		fixture.Must(s.t, again.Verify())
		if again.Given == 0 || !strings.Contains(review.Content, "turn "+strconv.Itoa(again.Given+1)+":") {
			s.t.Errorf("%s goes on after %d moves", review.Content, again.Given)
		}
	})
}

func TestAReviewIsToldFromTheAskersSide(t *testing.T) {
	s := newScene(t)
	board := s.playWasted()
	s.private(s.press(s.home, board, "Review"), "Your mistake in turn")
	s.private(s.press(s.visitor, board, "Review"), "A mistake in turn")
}

func TestLevelsStartLowAndFollowTheResults(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{})
	s.options.Games = games.All()
	s.options.Games[2].Rules = seededQuoridor{}
	dm := s.start().discord.DM(s.home)
	board := s.see(s.run(s.home, dm, "/play quoridor"), "AI (very easy)")
	s.await(s.press(s.home, board, "Hint"), hinted)
	for m := s.stored(board); !m.Status.Over(); m = s.stored(board) {
		s.run(s.home, dm, "/move "+string(m.Rules.Think(m.State, 0, game.Advanced, game.Budget{})[0]))
		s.until("the AI's move", func() bool { return !s.stored(board).Waiting().Has(1) })
	}
	lost := s.resign(s.home, s.see(s.press(s.home, s.await(board, "**Home** wins"), "Next: easy"), "AI (easy)"))
	s.see(s.run(s.home, dm, "/play quoridor"), "AI (easy)")
	s.without(s.resign(s.home, s.see(s.press(s.home, lost, "Next: very easy"), "AI (very easy)")), "Next")
}

func TestAProgramStartsFromARecord(t *testing.T) {
	p := newScene(t).program()
	p.refused(422, "record-over", "POST /games", "", `{"game": "paper-soccer", "record": "0,0,0,0,0,0"}`)
	path, version, tokens := p.pair(`{"game": "quoridor", "record": "1. e2 e8 2. hd5 1-0"}`)
	if m := p.call(200, "POST "+path+"/moves", tokens[1], moveBody(version, "e7")); m.Rated || m.ToMove[0] != 0 {
		t.Errorf("%s", m.body)
	}
	if log := p.call(200, "GET "+path+"/moves", tokens[0], ""); len(log.Moves) != 4 || log.Moves[2].Move != "d5h" {
		t.Errorf("%s", log.body)
	}
	document := string(p.fetch("GET", "http://"+p.app.API+"/api/v1/openapi.json", "").body)
	if !strings.Contains(document, `"fences_left"`) {
		t.Error("the positions have no types")
	}
}

func TestARecordIsReviewedOnThePage(t *testing.T) {
	s := newStage(t, sandbox.Options{}).withWinsIn(3).start()
	p := openBrowser(t)
	p.do(chromedp.Navigate("http://" + s.app.API))
	p.tap("Quoridor")
	p.holds(`document.querySelector('textarea').value = '` + wasted + `', document.querySelector('textarea').parentNode.open = true`)
	p.tap("Open")
	p.tap("Review")
	p.await(".status", "A mistake in turn")
	p.place(".advice", "")
	p.shoot("touch-review")
	p.tap("Play on")
	p.await(".players", "AI (very easy)")
	p.tap("Hint")
	p.await(".status", "I would play")
	p.place(".advice", "")
	p.shoot("touch-hint")
	p.holds("home.click()")
	p.tap("Today’s puzzle · Quoridor")
	p.await(".status", "Win in")
	p.place(".quoridor .spot", "")
	p.shoot("touch-quoridor-puzzle")
}

// seededQuoridor has an AI that plays the same game each time.
type seededQuoridor struct{ quoridor.Rules }

func (q seededQuoridor) Think(state game.State, seat game.Seat, level game.Level, _ game.Budget) []game.Move {
	return q.Rules.Think(state, seat, level, game.Budget{Time: patience, Random: fixture.Random(uint64(state.Turn()))})
}
