package tournament

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"kickabout/game"
)

var friday = time.Date(2030, 3, 29, 19, 0, 0, 0, time.UTC)

// arenaScene is an hour's arena and its clock.
type arenaScene struct {
	*Tournament
	now time.Time
}

func arenaOf(t *testing.T, field int) *arenaScene {
	a := &arenaScene{&Tournament{ID: "t-arena", Kind: "quoridor", Status: game.Open, Format: Arena, Length: time.Hour}, friday}
	for range field {
		a.enter()
	}
	must(t, a.Start(nil, friday))
	a.after(0)
	return a
}

// after lets time pass, and starts the matches that can start, whose number it returns.
func (a *arenaScene) after(d time.Duration) int {
	a.now = a.now.Add(d)
	ready := a.Playable(a.now)
	for _, n := range ready {
		a.SetMatch(n, game.ID(strconv.Itoa(n)))
	}
	a.Schedule()
	return len(ready)
}

func (a *arenaScene) end(n int, status game.Status, outcome *game.Outcome) {
	a.Record(&game.Match{ID: a.Pairings[n].Match, Status: status, Ended: a.now, Details: game.Details{Outcome: outcome}})
}

func (a *arenaScene) win(n, entrant int) {
	a.end(n, game.Finished, game.Victory(game.Seat(slices.Index(a.Pairings[n].Sides[:], entrant)), game.Resigned))
}

func (a *arenaScene) points(entrant int) float64 {
	scores := a.Scores()
	return scores[slices.IndexFunc(scores, func(s Score) bool { return s.Entrant == entrant })].Points
}

func TestAStreakDoublesPointsUntilItEnds(t *testing.T) {
	a := arenaOf(t, 2)
	for n, step := range []struct {
		winner int
		want   float64
	}{{0, 2}, {0, 4}, {0, 8}, {Undecided, 10}, {0, 12}, {1, 12}} {
		if step.winner == Undecided {
			a.end(n, game.Finished, &game.Outcome{Ranks: []int{0, 0}})
		} else {
			a.win(n, step.winner)
		}
		if a.after(time.Minute) != 1 || a.points(0) != step.want || a.Pairings[n].Sides[0] != n%2 {
			t.Fatalf("after match %d: %v points, and %+v", n, a.points(0), a.Pairings)
		}
	}
	must(t, a.SetResult(1, FirstWins, a.now)) // the streak never was
	if a.points(0) != 7 {
		t.Errorf("%v points after the correction", a.points(0))
	}
}

func TestTwoWhoHaveJustMetWaitForOthers(t *testing.T) {
	a := arenaOf(t, 4)
	a.win(0, 0)
	if a.after(0) != 0 || !a.Waits("0") || !a.Due.Equal(a.now.Add(rematchWait)) {
		t.Fatalf("%+v, due %v", a.Pairings, a.Due)
	}
	if a.after(rematchWait) != 1 {
		t.Fatal("with nobody else free, they never get their rematch")
	}
	a.win(2, 0)
	if a.after(0)+a.after(10*time.Minute) != 0 || !a.Due.Equal(a.EndsAt) {
		t.Fatal("they meet a third time in a row")
	}
	a.win(1, 3)
	if a.after(0) != 2 || a.Pairings[3].Sides != [2]int{3, 0} && a.Pairings[3].Sides != [2]int{0, 3} {
		t.Fatalf("the leaders do not meet: %+v", a.Pairings[3:])
	}
}

func TestOnlyWhatEndsBeforeTheBellCounts(t *testing.T) {
	a := arenaOf(t, 6)
	a.after(time.Hour - time.Second)
	a.win(0, 1)
	a.enter()
	if a.after(0) != 0 {
		t.Error("a match starts in the last minute")
	}
	a.now = a.now.Add(time.Second)
	a.win(1, 2) // before the clock has rung the bell
	a.after(0)
	if a.Champion().User != "1" || a.points(2) != 0 || a.Pairings[1].Result != Uncounted || a.Pairings[2].Result != Uncounted {
		t.Fatalf("%+v wins, with %+v", a.Champion(), a.Pairings)
	}
	must(t, a.SetResult(0, FirstWins, a.now))
	if cup := reloaded(t, a.Tournament); cup.Champion().User != "0" || len(cup.Pairings) != 3 {
		t.Errorf("after a correction %+v wins, with %+v", cup.Champion(), cup.Pairings)
	}
}

func TestNoShowsCancellationsAndHastyDrawsInAnArena(t *testing.T) {
	a := arenaOf(t, 6)
	a.end(0, game.Finished, game.Victory(0, game.NoShow))
	a.end(1, game.CalledOff, &game.Outcome{})
	a.end(2, game.Finished, &game.Outcome{Ranks: []int{0, 0}, Reason: game.Agreed})
	a.after(0)
	if a.Plays("1") || a.points(0) != 2 || a.Pairings[1].Result != Uncounted || a.points(4)+a.points(5) != 0 {
		t.Fatalf("%+v, without %v", a.Pairings, a.Withdrawn)
	}
	must(t, a.SignUp(a.Entrants[1]))
	if a.after(0); len(a.MatchesOf("1")) != 1 {
		t.Error("whoever comes back is not paired")
	}
}

func TestAPauseStopsAnArenasClockAndNobodyWinsWithoutAPoint(t *testing.T) {
	a := arenaOf(t, 2)
	a.Moved = true
	must(t, a.Pause(true, a.now))
	must(t, a.Pause(false, a.now.Add(2*time.Hour)))
	if a.after(150 * time.Minute); a.Status != game.Running {
		t.Fatal("the pause has used its time up")
	}
	if a.after(30 * time.Minute); a.Status != game.Finished || a.HasChampion() {
		t.Errorf("it is %s, and won by %+v", a.Status, a.Champion())
	}
}

func TestRandomArenasKeepTheRules(t *testing.T) {
	for seed := range uint64(25) {
		random := rand.New(rand.NewPCG(seed, 1))
		a := arenaOf(t, 2+random.IntN(30))
		for a.EndsAt.Sub(a.now) > 2*lastCall {
			someone := a.Entrants[random.IntN(len(a.Entrants))]
			switch running := a.Matches(); {
			case random.IntN(10) == 0 && a.Plays(someone.User):
				must(t, a.SignOff(someone.User))
			case !a.Plays(someone.User):
				must(t, a.SignUp(someone))
			case running != nil:
				n, _ := strconv.Atoi(string(running[random.IntN(len(running))]))
				a.win(n, a.Pairings[n].Sides[random.IntN(2)])
			}
			a.checkStep(t, seed)
		}
		for _, c := range a.allContenders() {
			if c.lead > 4 || c.lead < -4 {
				t.Errorf("seed %d: %d leads by %d kick-offs", seed, c.Entrant, c.lead)
			}
		}
	}
}

func (a *arenaScene) allContenders() []contender {
	everyone := *a.Tournament
	everyone.Queue = nil
	for entrant := range a.Entrants {
		everyone.Queue = append(everyone.Queue, Waiter{Entrant: entrant})
	}
	return everyone.contenders()
}

// checkStep holds that nobody waits in vain, plays twice at once or while away, or has a rematch while another is free.
func (a *arenaScene) checkStep(t *testing.T, seed uint64) {
	before := a.allContenders()
	paired := a.after(10 * time.Second)
	for _, tie := range a.Pairings[len(a.Pairings)-paired:] {
		first, second := before[tie.Sides[0]], before[tie.Sides[1]]
		busy := len(a.MatchesOf(a.Entrants[first.Entrant].User)) + len(a.MatchesOf(a.Entrants[second.Entrant].User))
		avoidable := first.justMet(second) && (paired > 1 || len(a.Queue) > 0)
		if busy != 2 || a.absent(first.Entrant) || a.absent(second.Entrant) || avoidable || first.lead > second.lead {
			t.Fatalf("seed %d: %+v meets %+v", seed, first, second)
		}
	}
	if left := a.contenders(); len(left) > 2 || len(left) == 2 && !left[0].justMet(left[1]) {
		t.Fatalf("seed %d: %+v wait", seed, left)
	}
}
