//go:build !wasip1

package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"kickabout/app/games"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/lesson"
	"kickabout/game/record"
	"kickabout/game/tutor"
	"kickabout/text"
	"kickabout/web"
	"kickabout/web/offline"
	"kickabout/web/screen"
)

// twins makes each call in the shipped module and in today's code, and holds their answers alike.
type twins struct {
	*testing.T
	module *module
	native *offline.Device
	random *rand.Rand
	// next is what the page would send with its next request.
	next  offline.Call
	state *screen.State
}

func (w *twins) call(change func(*offline.Call)) offline.Result {
	w.Helper()
	w.next.Now += 1500
	w.next.Luck = fmt.Sprint(w.random.Uint64())
	call := w.next
	change(&call)
	result := w.native.Answer(call)
	want, err := json.Marshal(result)
	fixture.Must(w.T, err)
	if got := w.module.answer(call); got != string(want) {
		from := max(alikeUpTo(got, string(want))-60, 0)
		w.Fatalf("The module is outdated (run go generate ./app/offline), or lacks a text.\n%+v\n got …%.300s\nwant …%.300s",
			call.Request, got[from:], want[from:])
	}
	if strings.Contains(string(want), text.Missing) {
		w.Errorf("a text is missing from %s", want)
	}
	if result.Saved != "" {
		w.next.Saved = result.Saved
	}
	if state := result.Message.State; state != nil {
		w.state, w.next.Seen = state, state.Version
	}
	return result
}

func alikeUpTo(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

func (w *twins) try(do, move string) offline.Result {
	w.Helper()
	return w.call(func(c *offline.Call) {
		c.Request = screen.Request{Key: c.Luck, Do: do, Move: move, Version: c.Seen, Stop: 3}
	})
}

func (w *twins) ask(do, move string) offline.Result {
	w.Helper()
	result := w.try(do, move)
	if problem := result.Message.Problem; problem != nil {
		w.Fatalf("%s %s: %+v", do, move, problem)
	}
	return result
}

func (w *twins) speak(l text.Language, hello screen.Hello) {
	hello.Language = string(l)
	w.module.giveTexts(web.Phrasebook(l, w.native.Library))
	// No search may end by the clock, which runs differently for the two.
	w.next = offline.Call{Hello: hello, Now: 1e12, ThinkTime: 600_000, Settings: screen.Settings{Name: "נועה", Hints: true}}
}

func (w *twins) can(ability string) bool { return slices.Contains(w.state.Can, ability) }

// position replays the saved match.
func (w *twins) position() *game.Match {
	m, err := offline.Restore(w.next.Saved, w.native.Library)
	fixture.Must(w.T, err)
	return m
}

// play makes random moves for the person, and now and then takes one back, for so many calls or to the end.
func (w *twins) play(calls int) {
	for result := w.ask("resume", ""); w.state.Status == game.Running && calls > 0; calls-- {
		switch {
		case result.Think != nil:
			result = w.ask("think", "")
		case w.can("undo") && w.random.IntN(12) == 0:
			result = w.ask("undo", "")
		default:
			result = w.ask("play", string(fixture.AnyMove(w.position(), w.random)))
		}
	}
}

func (w *twins) match(wish offline.Wish) {
	w.call(func(c *offline.Call) { c.Request.Do, c.Wish = "create", wish })
	w.next.Seen = 0
	w.play(6)
	w.try("play", "<no such move>")
	calls := 200
	if wish.Level == game.Advanced { // its turns take long
		calls = 4
	}
	if w.play(calls); w.state.Status == game.Running {
		w.ask("resign", "")
		w.play(400)
	}
	w.ask("replay", "")
	for _, onward := range []string{"rematch", "level", "play-on"} {
		saved := w.next.Saved
		w.try(onward, "")
		w.next.Saved = saved
	}
}

func TestTheModulePlaysAsTheServerDoes(t *testing.T) {
	list := games.All()
	native := &offline.Device{Library: list.Library(), Books: list.Books(), Sketchers: list.Sketchers()}
	w := &twins{T: t, module: startModule(t), native: native, random: fixture.Random(1)}
	for _, rules := range native.Library {
		for i, wish := range wishes(rules) {
			w.speak(text.Languages[i%len(text.Languages)], screen.Hello{})
			w.match(wish)
		}
		w.copyAndCoach(rules)
		w.lessons(rules)
		if native.Books[rules.Spec().Kind] != nil {
			w.puzzles(rules)
		}
	}
}

// wishes has each level that does not think by the clock, each option and each number of seats.
func wishes(rules game.Rules) (all []offline.Wish) {
	spec := rules.Spec()
	against := func(level game.Level) offline.Wish { return offline.Wish{Game: spec.Kind, Against: "ai", Level: level} }
	for _, level := range spec.Levels[:len(spec.Levels)-1] {
		all = append(all, against(level))
	}
	for _, option := range spec.Options {
		for _, value := range option.Values[1:] {
			wish := against(game.Normal)
			wish.Options = game.Options{option.Name: value}
			all = append(all, wish)
		}
	}
	for seats := 3; seats <= spec.MaxSeats; seats++ {
		wish := against(game.Easy)
		wish.Seats = seats
		all = append(all, wish)
	}
	if !game.Offers[game.Simultaneous](rules) {
		all = append(all, offline.Wish{Game: spec.Kind, Against: "device", FaceToFace: true, Clock: "3+2"})
	}
	return all
}

func (w *twins) copyAndCoach(rules game.Rules) {
	w.speak(text.English, screen.Hello{})
	from := fixture.Advance(w.T, fixture.Start(w.T, rules, 2, nil), game.Easy, 1, 2)
	portable := screen.Portable{Record: record.Notation(from, text.English.PlainPlayer), Levels: []game.Level{"", game.Easy}}
	portable.Record = strings.Replace(portable.Record, string(from.Seed), string(screen.Copied(from.State)), 1)
	w.call(func(c *offline.Call) { c.Request.Do, c.Copy = "copy", portable })
	if w.ask("resume", ""); !reflect.DeepEqual(w.position().State.Legal(0), from.State.Legal(0)) {
		w.Errorf("the copy of %s is another position", from.Kind)
	}
	if w.can("hint") {
		w.ask("hint", "")
		w.ask("resign", "")
		w.ask("review", "")
	}
	if _, provable := rules.(game.Provable); provable {
		w.studies(rules)
	}
}

// studies goes from a match's review to its first mistake, as a refutation and as a puzzle, and to the analysis board.
func (w *twins) studies(rules game.Rules) {
	w.speak("de", screen.Hello{})
	w.call(func(c *offline.Call) {
		c.Request.Do, c.Wish = "create", offline.Wish{Game: rules.Spec().Kind, Against: "device"}
	})
	w.next.Seen = 0
	if w.play(80); w.state.Status == game.Running {
		w.ask("resign", "")
	}
	first := w.ask("review", "").Message.Review.Mistakes[0]
	w.call(func(c *offline.Call) { c.Request = screen.Request{Do: "refutation", Stop: first.Turn, Shown: 2} })
	source := w.next.Saved
	w.speak("hu", screen.Hello{Puzzle: true, Mistakes: "held"})
	w.next.Source = source
	w.ask("resume", "")
	for _, move := range first.Played {
		w.ask("play", string(move))
	}
	w.ask("reveal", "")
	question := tutor.Question{Game: rules.Spec().Kind, Depth: 2}
	w.speak("fr", screen.Hello{})
	if result := w.call(func(c *offline.Call) { c.Request.Do, c.Question = "analyse", question }); len(result.Analysis.Best) != 3 {
		w.Errorf("%+v", result)
	}
}

func (w *twins) lessons(rules game.Rules) {
	w.speak("pl", screen.Hello{Puzzle: true, Learn: true, Game: rules.Spec().Kind})
	w.ask("resume", "")
	for _, l := range rules.(lesson.Teacher).Course().Lessons {
		for _, move := range l.Solution {
			w.ask("play", string(move))
		}
		w.ask("next", "")
	}
}

func (w *twins) puzzles(rules game.Rules) {
	w.speak("sl", screen.Hello{Puzzle: true, Game: rules.Spec().Kind})
	w.ask("resume", "")
	for range 3 {
		for _, move := range []string{"0", "2", "4", "6", "1", "a1h", "h8v"} { // some are legal, and so are judged
			w.try("play", move)
		}
		w.try("hint", "")
		w.try("reveal", "")
		w.ask("another", "")
	}
}
