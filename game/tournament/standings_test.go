package tournament

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"kickabout/game"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func played(round, first, second int, result TieResult) Tie {
	return Tie{Round: round, Sides: [2]int{first, second}, Result: result, Tally: Tally{Games: 1}}
}

func forfeit(round, winner, loser int) Tie {
	return Tie{Round: round, Sides: [2]int{winner, loser}, Result: FirstWins}
}

// withTies returns an event whose last round is decided, just before it finishes.
func withTies(format Format, field int, ties ...Tie) *Tournament {
	t := started(format, field, 1)
	t.ID, t.Kind, t.Pairings = "t-test", "quoridor", ties
	t.Round, t.LastRound = ties[len(ties)-1].Round, ties[len(ties)-1].Round
	return t
}

// line is an entrant, their points and their two tie-breaks.
type line [4]float64

func checkLines(t *testing.T, cup *Tournament, want ...line) {
	t.Helper()
	var got []line
	for _, s := range cup.Scores() {
		got = append(got, line{float64(s.Entrant), s.Points, s.TieBreaks[0], s.TieBreaks[1]})
	}
	if !slices.Equal(got, want) {
		t.Errorf("the standings are %v, not %v", got, want)
	}
}

func reloaded(t *testing.T, cup *Tournament) *Tournament {
	t.Helper()
	stored, err := json.Marshal(cup)
	must(t, err)
	loaded := &Tournament{}
	must(t, json.Unmarshal(stored, loaded))
	must(t, loaded.Check())
	return loaded
}

func TestTieBreaks(t *testing.T) {
	cup := withTies(Swiss, 4, played(1, 0, 2, FirstWins), played(1, 1, 3, SecondWins), played(2, 3, 0, Drawn), played(2, 2, 1, SecondWins))
	checkLines(t, cup, line{3, 1.5, 2.5, 1.75}, line{0, 1.5, 1.5, 0.75}, line{1, 1, 1.5, 0}, line{2, 0, 2.5, 0})
}

// twoUnbeaten is a Swiss of five in which entrants 0 and 4 win every round, 4 with a bye.
func twoUnbeaten() *Tournament {
	return withTies(Swiss, 5,
		played(1, 0, 2, FirstWins), played(1, 3, 1, SecondWins), forfeit(1, 4, Bye),
		played(2, 1, 0, SecondWins), played(2, 2, 4, SecondWins), forfeit(2, 3, Bye),
		played(3, 0, 3, FirstWins), played(3, 4, 1, FirstWins), forfeit(3, 2, Bye),
	)
}

func TestAByeIsAGameAgainstADummy(t *testing.T) {
	cup := twoUnbeaten()
	cup.Playable(time.Time{})
	checkLines(t, cup, line{4, 3, 3.5, 3.5}, line{0, 3, 3, 3}, line{1, 1, 7, 1}, line{2, 1, 7, 1}, line{3, 1, 5, 1})
}

func TestForfeitsWithdrawalsAndLateEntriesInTheTieBreaks(t *testing.T) {
	// Entrant 3 forfeits round 2 and stays away, so counts 1 + ½. Entrant 4 enters for round 3, and counts their one point.
	cup := withTies(Swiss, 5,
		played(1, 0, 2, FirstWins), played(1, 3, 1, FirstWins),
		forfeit(2, 0, 3), played(2, 1, 2, Drawn),
		played(3, 0, 1, FirstWins), played(3, 4, 2, FirstWins),
	)
	checkLines(t, cup,
		line{0, 3, 0.5 + 1.5 + 0.5, 2.5}, // the dummy has no more than entrant 3
		line{3, 1, 0.5 + 1 + 1, 0.5},     // both dummies have their own score
		line{4, 1, 1 + 1 + 0.5, 0.5},
		line{1, 0.5, 1.5 + 0.5 + 3, 0.25},
		line{2, 0.5, 3 + 0.5 + 1, 0.25},
	)
}

func TestOnlyRoundsAfterTheLastAppearanceCountAsDraws(t *testing.T) {
	won, missed := encounter{points: 1}, encounter{forfeit: true}
	in := func(round int, e encounter) encounter {
		e.round = round
		return e
	}
	for name, c := range map[string]struct {
		card card
		want float64
	}{
		"gone after round 1":           {card{in(1, won)}, 2.5},
		"back for the last round":      {card{in(1, won), in(4, won)}, 2},
		"back only to forfeit":         {card{in(1, won), in(4, missed)}, 2},
		"back, and still playing":      {card{in(1, won), in(4, encounter{pending: true})}, 1},
		"a bye shows that they are in": {card{in(3, encounter{opponent: Bye, forfeit: true, points: 1})}, 1.5},
	} {
		if got := c.card.adjusted(4); got != c.want {
			t.Errorf("%s: %v, not %v", name, got, c.want)
		}
	}
}

// giantKiller is a league of four in which entrant 3 beats the best, and forfeits to the others.
func giantKiller() *Tournament {
	return withTies(League, 4,
		played(1, 0, 3, SecondWins), played(1, 2, 1, SecondWins),
		forfeit(2, 1, 3), played(2, 0, 2, Drawn),
		forfeit(3, 2, 3), played(3, 1, 0, SecondWins),
	)
}

func TestALeagueLeavesOutWhoeverPlayedUnderHalf(t *testing.T) {
	for name, dropped := range map[string][]game.UserID{"dropped": {"3"}, "never turned up again": nil} {
		t.Run(name, func(t *testing.T) {
			cup := giantKiller()
			cup.Dropped = dropped
			cup.Playable(time.Time{})
			checkLines(t, cup, line{0, 1.5, 1.25, 1}, line{1, 1, 0.5, 1}, line{2, 0.5, 0.75, 0}, line{3, 0, 0, 0})
		})
	}
}

func TestADroppedPlayersResultsStandFromHalfTheirTies(t *testing.T) {
	for rounds, wantLeftOut := range []bool{true, true, true, false, false} { // of six ties
		cup := started(League, 7, 1)
		for len(slices.DeleteFunc(cup.cards()[0], func(e encounter) bool { return e.pending })) < rounds {
			for _, n := range cup.Playable(time.Time{}) {
				cup.finish(n, 0)
			}
		}
		for _, n := range cup.Playable(time.Time{}) {
			cup.SetMatch(n, "running")
		}
		must(t, cup.Drop("0"))
		if last := cup.Scores()[6]; last.Entrant != 0 || last.LeftOut != wantLeftOut {
			t.Errorf("dropped after %d ties: %+v", rounds, last)
		}
	}
}

func TestOpponentsWhoStayAwayDoNotPutAnyoneUnderHalf(t *testing.T) {
	cup := started(League, 4, 1)
	cup.Withdrawn = []game.UserID{"0", "1"}
	cup.playOut(betterSeedWins)
	checkLines(t, cup, line{2, 1, 0, 1}, line{3, 0, 0, 0}, line{0, 0, 0, 0}, line{1, 0, 0, 0})
}

func TestAnErasureLeavesAFinishedEventAsItWas(t *testing.T) {
	cup := twoUnbeaten()
	cup.Playable(time.Time{})
	before := cup.Scores()
	cup.Forget("4")
	if cup = reloaded(t, cup); !reflect.DeepEqual(cup.Scores(), before) || cup.Champion().Role != game.Forgotten {
		t.Errorf("%+v wins, with %+v", cup.Champion(), cup.Scores())
	}

	must(t, cup.SetResult(1, Drawn, time.Time{}))
	must(t, cup.SetResult(1, SecondWins, time.Time{}))
	if !reflect.DeepEqual(cup.Scores(), before) || cup.Champion().Role != game.Forgotten {
		t.Errorf("after a correction that was taken back, %+v wins, with %+v", cup.Champion(), cup.Scores())
	}
}

func TestEventsThatWereStoredWithoutAFinalKeepTheirOrder(t *testing.T) {
	swiss, league := twoUnbeaten(), giantKiller()
	swiss.Status, league.Status, league.Dropped = game.Finished, game.Finished, []game.UserID{"3"}
	for _, erased := range []game.UserID{"0", "1", "3", "4"} {
		swiss, league = reloaded(t, swiss), reloaded(t, league)
		checkLines(t, swiss, line{0, 3, 3, 3}, line{4, 3, 2, 2}, line{1, 1, 7, 1}, line{2, 1, 6, 0}, line{3, 1, 4, 0})
		checkLines(t, league, line{1, 2, 2.5, 2}, line{0, 1.5, 2.75, 1}, line{2, 1.5, 1.75, 1}, line{3, 1, 1.5, 1})
		swiss.Forget(erased)
		league.Forget(erased)
	}
	must(t, swiss.SetResult(0, Drawn, time.Unix(1, 0)))
	if !swiss.Ended.IsZero() {
		t.Error("a correction has made it a new event")
	}
}

func TestAnEventInWhichNobodyMovedCrownsNobody(t *testing.T) {
	for _, format := range []Format{Knockout, Swiss, League} {
		for _, moved := range []bool{false, true} {
			cup := started(format, 4, 1)
			for cup.Status == game.Running {
				for _, n := range cup.Playable(time.Time{}) {
					tie, _ := cup.Tie(n)
					m := &game.Match{ID: game.NewID(), Status: game.Finished}
					winner := betterSeedWins(tie)
					if m.Outcome = game.Victory(winner, game.NoShow); moved {
						m.Log = game.Log{{Seat: winner, Move: "e2"}}
					}
					cup.SetMatch(n, m.ID)
					cup.Record(m)
				}
			}
			if cup.HasChampion() != moved || (cup.Champion().User == "0") != moved {
				t.Errorf("%s, moved %v: %+v wins", format, moved, cup.Champion())
			}
		}
	}
}

func TestWhoeverIsDroppedAfterLeavingIsNoChampion(t *testing.T) {
	swiss := twoUnbeaten()
	must(t, swiss.SignOff("4"))
	must(t, swiss.Drop("4"))
	if err := swiss.Drop("4"); !errors.Is(err, ErrNotEntered) {
		t.Errorf("a second drop: %v", err)
	}
	if err := swiss.SignUp(swiss.Entrants[4]); !errors.Is(err, errDropped) {
		t.Errorf("signing up again: %v", err)
	}
	if swiss.Playable(time.Time{}); swiss.Champion().User != "0" {
		t.Errorf("%+v wins the Swiss", swiss.Champion())
	}

	for want, dropped := range map[game.UserID][]game.UserID{"1": {"0"}, "": {"0", "1"}} {
		knockout := started(Knockout, 4, 1)
		for _, n := range knockout.Playable(time.Time{}) {
			knockout.finish(n, 0)
		}
		knockout.Withdrawn = []game.UserID{"0", "1"}
		for _, user := range dropped {
			must(t, knockout.Drop(user))
		}
		if knockout.Playable(time.Time{}); knockout.Status != game.Finished || knockout.Champion().User != want {
			t.Errorf("without %v, %+v wins the knockout", dropped, knockout.Champion())
		}
	}
}

func TestADamagedFinalIsNoticed(t *testing.T) {
	for name, damage := range map[string]func(*Final){
		"a stray champion": func(f *Final) { f.Champion = 5 },
		"a stray line":     func(f *Final) { f.Scores[2].Entrant = -1 },
		"a missing line":   func(f *Final) { f.Scores = f.Scores[1:] },
	} {
		cup := twoUnbeaten()
		cup.Playable(time.Time{})
		must(t, cup.Check())
		if damage(cup.Final); cup.Check() == nil {
			t.Error(name, "passes")
		}
	}
}
