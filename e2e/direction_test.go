package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"kickabout/bot/sandbox"
	"kickabout/game"
)

const hebrew, arabic = "נועה", "سلمى"

// fromTheLeft finds the last element that holds all the words, and checks that the browser lays them out in that order on one line.
func (p page) fromTheLeft(selector string, words ...string) {
	p.t.Helper()
	measure := fmt.Sprintf(`(() => {
		const words = %q.split('|');
		const holder = [...document.querySelectorAll(%q)].findLast(e => words.every(word => e.textContent.includes(word)));
		return !holder ? [] : words.map(word => {
			const texts = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT), range = new Range();
			while (texts.nextNode() && !texts.currentNode.data.includes(word));
			const start = texts.currentNode.data.indexOf(word);
			range.setStart(texts.currentNode, start);
			range.setEnd(texts.currentNode, start + word.length);
			const {x, y} = range.getBoundingClientRect();
			return {X: x, Y: y};
		});
	})()`, strings.Join(words, "|"), selector)
	p.until(measure + ".length")
	places := evaluate[[]point](p, measure)
	for i := 1; i < len(places); i++ {
		if drop := places[i].Y - places[i-1].Y; places[i].X <= places[i-1].X || max(drop, -drop) > 8 {
			p.t.Errorf("in %s, %q stand at %v", selector, words, places)
		}
	}
}

func TestRightToLeftNamesStayInTheirPlaces(t *testing.T) {
	s, p := newTouchStage(t, sandbox.Options{}).start(), openBrowser(t)
	s.run(s.home, s.games, "/settings name:"+hebrew+"\u2069\u202e")
	s.run(s.away, s.games, "/settings name:"+arabic+" 7")
	board := s.contested("clock:5+3 visibility:public")
	if name := s.stored(board).Players[0].Name; name != hebrew {
		t.Errorf("%+q is stored", name)
	}
	p.do(chromedp.Navigate("http://" + s.app.API))
	p.fromTheLeft("li bdi", hebrew, "–", arabic)

	p.do(chromedp.Navigate(fmt.Sprintf("%s/?user=%s&channel=%s", s.discord.URL, s.home.ID, s.games.ID)))
	p.fromTheLeft("article p", "⏱️", hebrew, ":", "·", "7", arabic)
	s.resign(s.away, board)
	p.fromTheLeft("article p", hebrew, "1662", arabic, "1338")
	replay := s.run(s.home, s.games, "/replay match:"+string(subjectOf(board)))
	p.fromTheLeft("article p", "Quoridor", hebrew, "–", arabic)
	s.see(replay, "\u2068"+hebrew+"\u2069 is on") // the alt text
	if file := string(s.pressInMore(s.home, replay, "Notation").Files[0].Data); file != game.PlainName(file) {
		t.Errorf("the notation is %+q", file)
	}
	p.shoot("right-to-left")

	s.run(s.visitor, s.games, "/settings name:דוד")
	cup, _ := s.event("format:league name:גביע 2", 3)
	cup = s.startCup(cup)
	s.concede(cup, s.away)
	s.press(s.away, s.await(cup, "Round 2 of 3"), "Standings")
	p.choose("#users", "Away")
	stored := s.storedCup(cup)
	for _, tie := range stored.TiesOf(game.UserID(s.away.ID)) {
		if first, second := stored.Entrants[tie.Sides[0]], stored.Entrants[tie.Sides[1]]; tie.Round == 1 {
			p.fromTheLeft("article p", "Round 1 of 3", strings.Fields(first.Name)[0], ":", strings.Fields(second.Name)[0])
		}
	}
	p.fromTheLeft("article h2", "🏆", "2", "גביע")
	p.holds(`[...document.querySelectorAll('article h2')].at(-1).scrollIntoView()`)
	p.shoot("right-to-left-standings")
}
