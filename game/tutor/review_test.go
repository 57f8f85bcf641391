package tutor_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/dicesoccer"
	"kickabout/game/papersoccer"
	"kickabout/game/quoridor"
	"kickabout/game/tutor"
)

// sloppy is a player that moves at random in a share of its turns.
const sloppy game.Level = "sloppy"

// playMatch has two players play a seeded match, to its end or to a turn.
func playMatch(t testing.TB, rules game.Rules, options game.Options, seed uint64, players [2]game.Level, longest int) *game.Match {
	m := fixture.Start(t, rules, 2, options)
	m.Seed = game.Seed("seed" + strconv.FormatUint(seed, 10))
	fixture.Must(t, m.Replay(rules))
	return playOn(t, m, seed, players, longest)
}

func playOn(t testing.TB, m *game.Match, seed uint64, players [2]game.Level, longest int) *game.Match {
	rules, random := m.Rules, fixture.Random(seed)
	for m.Status == game.Running && m.State.Turn() < longest {
		seat := m.Waiting().First()
		level, budget := players[seat], game.Budget{Time: time.Minute, Random: random}
		if level == game.Hard {
			budget.Time = 100 * time.Millisecond
		}
		switch {
		case level != sloppy:
			fixture.Play(t, m, rules.Think(m.State, seat, level, budget)...)
		case random.IntN(3) > 0:
			fixture.Play(t, m, rules.Think(m.State, seat, rules.Spec().Levels[0], budget)...)
		default:
			for turn := m.State.Turn(); m.State.Turn() == turn; {
				fixture.Play(t, m, fixture.AnyMove(m, random))
			}
		}
	}
	return m
}

func reviewed(t testing.TB, coach game.Analyst, m *game.Match) *tutor.Review {
	r, err := tutor.NewReview(coach, m, func() error { return nil })
	fixture.Must(t, err)
	return r
}

// hasty is a coach that searches little, so that a test can review many matches.
type hasty struct{ game.Provable }

func (h hasty) NewJudge() game.Judge {
	judge := h.Provable.NewJudge()
	return func(s game.State, effort float64) []game.Advice { return judge(s, effort/30) }
}

func TestAReviewMarksBothSidesAlikeEachTime(t *testing.T) {
	for _, rules := range []game.Rules{papersoccer.New(), quoridor.Rules{}, dicesoccer.Rules{}} {
		weakest := rules.Spec().Levels[0]
		m := playMatch(t, rules, nil, 6, [2]game.Level{weakest, weakest}, 300)
		r, again := reviewed(t, rules.(game.Analyst), m), reviewed(t, rules.(game.Analyst), m)
		if !reflect.DeepEqual(r, again) || r.Chances[len(r.Chances)-1] != float64(m.Outcome.Winner().Other()) {
			t.Errorf("%s: two reviews differ, or the chances do not end at the result: %v", m.Kind, r.Chances)
		}
		for seat := range game.Seat(2) {
			worst := r.Mistakes[r.Worst(seat.Only())]
			if worst.Mover != seat || worst.From <= worst.To || slices.Equal(worst.Better, worst.Played) {
				t.Errorf("%s, seat %d: %+v", m.Kind, seat, worst)
			}
		}
	}
}

func TestAGoalThatDoesNotEndTheMatchCountsInFull(t *testing.T) {
	rules := papersoccer.New()
	for _, mode := range []string{"classic", "best-of-3"} {
		m := fixture.Play(t, fixture.Start(t, rules, 2, game.Options{"mode": mode}), "0", "0", "0", "0", "0", "0")
		ownGoal, found := reviewed(t, rules, m).At(5)
		if !found || ownGoal.To != 0 || ownGoal.Fault.Kind != papersoccer.OwnGoal {
			t.Errorf("%s: %+v", mode, ownGoal)
		}
		m = fixture.Play(t, fixture.Start(t, rules, 2, game.Options{"mode": mode}), "0", "0", "0", "0", "0", "2", "7")
		if goal, found := reviewed(t, rules, m).At(6); found {
			t.Errorf("%s: a goal is a mistake: %+v", mode, goal)
		}
	}
}

// fickle is a coach that thinks much more of one route to a position than of another.
type fickle struct {
	game.Provable
	before *papersoccer.State
	route  []game.Move
}

func (f fickle) NewJudge() game.Judge {
	judge := f.Provable.NewJudge()
	return func(s game.State, _ float64) []game.Advice {
		advice := game.Advice{Moves: judge(s, 0.1)[0].Moves, Chance: 0.5}
		switch s.(*papersoccer.State).History() {
		case f.before.History():
			advice = game.Advice{Moves: f.route, Chance: 0.8}
		case f.before.History() + tutor.Word(f.route):
			advice.Chance = 0.2
		}
		return []game.Advice{advice}
	}
}

func TestTheBetterTurnsLinesInAnotherOrderAreNoMistake(t *testing.T) {
	rules := papersoccer.New()
	m := playMatch(t, rules, nil, 1, [2]game.Level{game.Easy, game.Easy}, 1)
	for seed := uint64(0); m.Status == game.Running; seed++ {
		before, routes := m.State.Clone().(*papersoccer.State), map[uint64][]game.Move{}
		for _, turn := range allTurns(before, nil) {
			after := tutor.After(before, turn).(*papersoccer.State)
			if other := routes[after.Hash()]; other != nil && after.Outcome() == nil {
				if mistakes := reviewed(t, fickle{rules, before, other}, fixture.Play(t, m, turn...)).Mistakes; len(mistakes) > 0 {
					t.Errorf("%+v", mistakes)
				}
				return
			}
			routes[after.Hash()] = turn
		}
		playOn(t, m, seed, [2]game.Level{game.Easy, game.Easy}, before.Turn()+1)
	}
	t.Fatal("no turn has two routes")
}

func TestAStrongerLevelIsMoreAccurate(t *testing.T) {
	for _, rules := range []tutor.Rules{papersoccer.New(), quoridor.Rules{}} {
		var accuracy [2]float64
		for seed := range uint64(4) {
			r := reviewed(t, hasty{rules}, playMatch(t, rules, nil, seed, [2]game.Level{game.VeryEasy, game.Normal}, 200))
			for seat, side := range r.Sides {
				own, _ := side.Accuracy()
				accuracy[seat] += own / 4
			}
		}
		if accuracy[0]+0.05 > accuracy[1] || accuracy[1] > 1 {
			t.Errorf("%s: very easy and normal have %v", rules.Spec().Kind, accuracy)
		}
	}
}

func TestLuckEvensOutAndSkillDoesNot(t *testing.T) {
	const matches = 16
	var luck, lost [2]float64
	var winnersLuck float64
	for seed := range uint64(matches) {
		m := playMatch(t, dicesoccer.Rules{}, nil, seed, [2]game.Level{game.Easy, game.Normal}, 300)
		r := reviewed(t, dicesoccer.Rules{}, m)
		for seat, side := range r.Sides {
			luck[seat], lost[seat] = luck[seat]+side.Luck/matches, lost[seat]+side.Lost/matches
		}
		if m.Outcome != nil {
			winner := m.Outcome.Winner()
			winnersLuck += (r.Sides[winner].Luck - r.Sides[winner.Other()].Luck) / matches
		}
	}
	if max(math.Abs(luck[0]), math.Abs(luck[1])) > 0.15 || lost[0] < 1.3*lost[1] || winnersLuck <= 0 {
		t.Errorf("easy and normal have the luck %v and have lost %v; winners are luckier by %v", luck, lost, winnersLuck)
	}
}

func TestOnesOwnMistakesAreReplayedAsPuzzles(t *testing.T) {
	eachBook(t, func(t *testing.T, book *tutor.Book) {
		m := playMatch(t, book.Rules, nil, 6, [2]game.Level{sloppy, sloppy}, 300)
		lesson := tutor.Lesson{Match: m, Review: reviewed(t, book.Rules, m), Seats: game.Seat(1).Only()}
		p, note, err := book.Drill(lesson, "", tutor.Resume)
		act := func(steps ...game.Move) {
			for _, step := range steps {
				p, note, err = book.Drill(lesson, note, strconv.Itoa(p.Version)+"."+string(step))
				fixture.Must(t, err)
			}
		}
		fixture.Must(t, err)
		own := lesson.Review.Of(lesson.Seats)
		for i, mistake := range own {
			before, err := mistake.After(m, 0)
			if fixture.Must(t, err); written(t, before.State) != written(t, p.Match.State) || p.Solver != 1 || p.Number != i+1 {
				t.Fatalf("mistake %d is %+v", i, p)
			}
			if act(mistake.Played...); !p.Refuted() {
				t.Errorf("the played turn is judged %s", p.Verdict)
			}
			if act(tutor.Hint); p.Pointed[0] != mistake.Better[0] {
				t.Errorf("the hint is %v", p.Pointed)
			}
			if act(mistake.Better...); !p.Solved() {
				t.Errorf("the better turn is judged %s", p.Verdict)
			}
			act(tutor.Another)
		}
		lesson.Seats = 0
		if _, _, err := book.Drill(lesson, note, tutor.Resume); len(own) == 0 || p.Number != 1 || !errors.Is(err, tutor.ErrNoMistakes) {
			t.Errorf("%d mistakes end at %d, and a spectator gets %v", len(own), p.Number, err)
		}
	})
}

func TestAnyOtherGoalDoesForAMissedOne(t *testing.T) {
	book := paperBook()
	m := fixture.Play(t, fixture.Start(t, book.Rules, 2, nil), "4", "4", "4", "4", "4", "1")
	lesson := tutor.Lesson{Match: m, Review: reviewed(t, book.Rules, m), Seats: game.Seat(1).Only()}
	own := lesson.Review.Of(lesson.Seats)
	note := `{"version":1,"match":"` + string(m.ID) + `","index":` + strconv.Itoa(len(own)-1) + `,"verdict":"fresh"}`
	for _, goal := range []string{"3", "4", "5"} {
		if p, _, err := book.Drill(lesson, note, "1."+goal); err != nil || !p.Solved() {
			t.Errorf("%s is judged %s (%v)", goal, p.Verdict, err)
		}
	}
}

func TestAHabitIsTheCommonestKindThatNamesSomething(t *testing.T) {
	var mistakes []tutor.Mistake
	for i, kind := range []game.FaultKind{game.Positional, game.Positional, game.Positional, "a", "b", "b", "a", "c"} {
		mistakes = append(mistakes, tutor.Mistake{From: float64(i*i%7) / 10, Fault: game.Fault{Kind: kind}})
	}
	if habit := tutor.HabitOf(mistakes); habit != (tutor.Habit{Kind: "b", Count: 2, All: 8}) {
		t.Errorf("%+v", habit)
	}
}
