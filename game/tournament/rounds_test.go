package tournament

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"kickabout/game"
)

func (t *Tournament) enter() {
	t.Entrants = append(t.Entrants, game.Player{Role: game.Person, User: game.UserID(strconv.Itoa(len(t.Entrants)))})
}

func started(format Format, field, bestOf int) *Tournament {
	t := &Tournament{Status: game.Running, Format: format, BestOf: bestOf}
	for range field {
		t.enter()
	}
	t.plan()
	return t
}

// finish plays a tie's next match. Nobody as the winner is a draw.
func (t *Tournament) finish(n int, winner game.Seat) {
	tie, _ := t.Tie(n)
	tie.Match = game.ID(strconv.Itoa(n))
	t.put(n, tie)
	outcome := &game.Outcome{Ranks: []int{0, 0}}
	if winner != game.Nobody {
		outcome = game.Victory(winner, game.Resigned)
	}
	t.Record(&game.Match{ID: tie.Match, Status: game.Finished, Details: game.Details{Outcome: outcome}})
}

// history is what the test itself keeps of an entrant.
type history struct {
	met            []int
	points         float64
	kickOffs, byes int
}

// canPair is a plain search for any pairing without a repeat.
func canPair(field []int, past []history) bool {
	for i := 1; i < len(field); i++ {
		if !slices.Contains(past[field[0]].met, field[i]) && canPair(slices.Delete(slices.Clone(field), i, i+1)[1:], past) {
			return true
		}
	}
	return len(field) == 0
}

// rightfulBye returns the lowest of those with the fewest byes who leaves a field that can be paired, or Undecided.
func rightfulBye(field []int, past []history) int {
	for i, entrant := range slices.Backward(field) {
		fewer := slices.ContainsFunc(field, func(other int) bool { return past[other].byes < past[entrant].byes })
		if !fewer && canPair(slices.Delete(slices.Clone(field), i, i+1), past) {
			return entrant
		}
	}
	return Undecided
}

func present(t *Tournament, past []history) (field []int) {
	for i, p := range t.Entrants {
		if !slices.Contains(t.Withdrawn, p.User) {
			field = append(field, i)
		}
	}
	slices.SortStableFunc(field, func(a, b int) int { return int(2 * (past[b].points - past[a].points)) })
	return field
}

// laterRoundsAtStake reports that this round can rule out a later one, which counts for more than who has the bye.
func laterRoundsAtStake(t *Tournament, field []int) bool {
	return t.Round < t.LastRound && 2*t.LastRound > len(field)+1
}

// checkRound holds the latest round to the rules, and adds it to the past.
func checkRound(t *Tournament, past []history) error {
	field, paired := present(t, past), []int{}
	ties := slices.DeleteFunc(slices.Clone(t.Pairings), func(tie Tie) bool { return tie.Round != t.Round })
	if i := slices.IndexFunc(ties, func(tie Tie) bool { return tie.Sides[1] == Bye }); i >= 0 {
		got := ties[i].Sides[0]
		if slices.ContainsFunc(field, func(other int) bool { return past[other].byes < past[got].byes }) {
			return fmt.Errorf("%d has a further bye before the others", got)
		}
		if want := rightfulBye(field, past); got != want && !laterRoundsAtStake(t, field) {
			return fmt.Errorf("the bye went to %d, not %d", got, want)
		}
		paired = append(paired, ties[i].Sides[0])
		past[paired[0]].byes++
		past[paired[0]].points++
		ties = slices.Delete(ties, i, i+1)
	}
	for _, tie := range ties {
		for side, entrant := range tie.Sides {
			h := &past[entrant]
			if slices.Contains(h.met, tie.Sides[1-side]) {
				return fmt.Errorf("%v meet again", tie.Sides)
			}
			h.met, h.kickOffs, paired = append(h.met, tie.Sides[1-side]), h.kickOffs+1-2*side, append(paired, entrant)
			if max(h.kickOffs, -h.kickOffs) > 2 {
				return fmt.Errorf("%d is %d kick-offs ahead", entrant, h.kickOffs)
			}
		}
	}
	if slices.Sort(paired); !slices.Equal(paired, slices.Sorted(slices.Values(field))) {
		return fmt.Errorf("%v are paired, of %v", paired, field)
	}
	return nil
}

func playSwiss(seed uint64) error {
	random, size := rand.New(rand.NewPCG(seed, 13)), 3+int(seed%22)
	if seed%250 == 0 {
		size = maxSwiss - 1
	}
	t, past := started(Swiss, size, 1), make([]history, maxSwiss)
	planned := t.LastRound
	for ready := t.Playable(time.Time{}); t.Status == game.Running; ready = t.Playable(time.Time{}) {
		if err := checkRound(t, past); err != nil {
			return fmt.Errorf("round %d: %w", t.Round, err)
		}
		for _, n := range ready {
			t.finish(n, game.Seat(random.IntN(3)-1))
			for side, entrant := range t.Pairings[n].Sides {
				past[entrant].points += t.Pairings[n].Result.Points(side)
			}
		}
		for _, entrant := range present(t, past) {
			if random.IntN(12) == 0 {
				t.Withdrawn = append(t.Withdrawn, t.Entrants[entrant].User)
			}
		}
		if t.TakesEntries() && random.IntN(3) == 0 {
			t.enter()
		}
	}
	field := present(t, past)
	if t.Round < planned && len(field) > 1 && (canPair(field, past) || rightfulBye(field, past) != Undecided) {
		return fmt.Errorf("it ended after %d of %d rounds, though %v could be paired", t.Round, planned, field)
	}
	for _, s := range t.Scores() {
		if s.Points != past[s.Entrant].points {
			return fmt.Errorf("%d has %v points, not %v", s.Entrant, s.Points, past[s.Entrant].points)
		}
	}
	return nil
}

func TestThousandsOfSwissEventsKeepTheRules(t *testing.T) {
	for seed := range uint64(3000) {
		if err := playSwiss(seed); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func TestALeagueMeetsEveryPairOnceWithEvenKickOffs(t *testing.T) {
	for size := MinEntrants; size <= maxLeague; size++ {
		league, past := started(League, size, 1), make([]history, size)
		for league.Status == game.Running {
			for _, n := range league.Playable(time.Time{}) {
				league.finish(n, 0)
				for side, entrant := range league.Pairings[n].Sides {
					h := &past[entrant]
					h.met, h.kickOffs = append(h.met, league.Pairings[n].Sides[1-side]), h.kickOffs+1-2*side
				}
			}
		}
		for entrant, h := range past {
			if slices.Sort(h.met); len(h.met) != size-1 || len(slices.Compact(h.met)) != size-1 || max(h.kickOffs, -h.kickOffs) > 1 {
				t.Errorf("of %d, entrant %d: %+v", size, entrant, h)
			}
		}
	}
}

func TestATieEndsOnceItCannotTurn(t *testing.T) {
	for _, c := range []struct {
		format  Format
		bestOf  int
		winners []game.Seat // the sides swap seats after each match
		want    TieResult
	}{
		{League, 3, []game.Seat{0, 1}, FirstWins}, {League, 3, []game.Seat{0, 0}, Unplayed}, {League, 3, []game.Seat{0, 0, 1}, SecondWins},
		{League, 2, []game.Seat{0, 0}, Drawn},
		{Knockout, 2, []game.Seat{0, 0}, Unplayed}, {Knockout, 1, []game.Seat{game.Nobody, 0}, SecondWins},
	} {
		cup := started(c.format, 4, c.bestOf)
		n := cup.Playable(time.Time{})[0]
		for _, winner := range c.winners {
			cup.finish(n, winner)
		}
		if tie, _ := cup.Tie(n); tie.Result != c.want {
			t.Errorf("%+v: %+v", c, tie)
		}
	}
}

// BenchmarkPairing times each round of a Swiss of 15 rounds: the largest field, and two that need the look-ahead.
func BenchmarkPairing(b *testing.B) {
	for _, field := range []int{maxSwiss, 24, 16} {
		b.Run(strconv.Itoa(field), func(b *testing.B) { benchmarkPairing(b, field) })
	}
}

func benchmarkPairing(b *testing.B, field int) {
	var slowest, all time.Duration
	for random := rand.New(rand.NewPCG(1, 1)); b.Loop(); {
		t := started(Swiss, field, 1)
		for t.LastRound = MaxRounds; t.Round < t.LastRound; {
			began := time.Now()
			ready := t.Playable(time.Time{})
			slowest, all = max(slowest, time.Since(began)), all+time.Since(began)
			for _, n := range ready {
				t.finish(n, game.Seat(random.IntN(3)-1))
			}
		}
	}
	b.ReportMetric(all.Seconds()*1000/float64(b.N*MaxRounds), "ms/round")
	b.ReportMetric(slowest.Seconds()*1000, "ms/slowest")
}
