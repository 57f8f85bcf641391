package tournament

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"kickabout/game"
)

func swissOf(field, rounds int) *Tournament {
	t := started(Swiss, field, 1)
	t.LastRound = rounds
	return t
}

func (t *Tournament) playOut(winner func(Tie) game.Seat) {
	for t.Status == game.Running {
		for _, n := range t.Playable(time.Time{}) {
			tie, _ := t.Tie(n)
			t.finish(n, winner(tie))
		}
	}
}

func secondSeatWins(Tie) game.Seat { return 1 }

func betterSeedWins(tie Tie) game.Seat {
	return game.Seat(slices.Index(tie.Sides[:], slices.Min(tie.Sides[:])))
}

// checkPromise holds a finished Swiss to its rounds: everyone is in each, and nobody has an opponent or the bye twice.
func checkPromise(t *Tournament, rounds int) error {
	if t.Round != rounds || t.EarlyEnd != (EarlyEnd{}) {
		return fmt.Errorf("it ended after round %d", t.Round)
	}
	for entrant, c := range t.cards() {
		met := map[int]bool{}
		for _, e := range c {
			met[e.opponent] = true
		}
		if len(c) != rounds || len(met) != rounds {
			return fmt.Errorf("entrant %d has %+v", entrant, c)
		}
	}
	return nil
}

func TestEveryPromisedRoundIsPlayed(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 1))
	anyResult := func(Tie) game.Seat { return game.Seat(random.IntN(3) - 1) }
	allDrawn := func(Tie) game.Seat { return game.Nobody }
	for field := MinEntrants; field <= 30; field++ { // from there on, no pairing can rule out a round
		for rounds := 1; rounds <= min(field-1+field%2, MaxRounds); rounds++ {
			for way, winner := range []func(Tie) game.Seat{secondSeatWins, betterSeedWins, allDrawn, anyResult} {
				if field > 12 && way != (field+rounds)%4 { // the larger fields take the ways in turn, to keep this quick
					continue
				}
				cup := swissOf(field, rounds)
				cup.playOut(winner)
				if err := checkPromise(cup, rounds); err != nil {
					t.Errorf("%d players, %d rounds, results %d: %v", field, rounds, way, err)
				}
			}
		}
	}
}

func TestASwissKeepsWhyItEndedEarly(t *testing.T) {
	crowded := swissOf(4, 5)
	crowded.playOut(secondSeatWins)
	if want := (EarlyEnd{5, OnlyRepeats}); crowded.EarlyEnd != want || crowded.Round != 3 {
		t.Errorf("four players: %+v after round %d", crowded.EarlyEnd, crowded.Round)
	}

	deserted := swissOf(4, 3)
	deserted.Playable(time.Time{})
	deserted.Withdrawn = []game.UserID{"1", "2", "3"}
	deserted.playOut(secondSeatWins)
	if want := (EarlyEnd{3, TooFewLeft}); deserted.EarlyEnd != want || deserted.Round != 1 {
		t.Errorf("one player: %+v after round %d", deserted.EarlyEnd, deserted.Round)
	}
}

// mostRounds is an exhaustive search for how many of some rounds an even field can still play.
// Their order does not matter, so the first player meets their opponents in the order of the field, from the place next on.
func mostRounds(field, unpaired []int, met map[[2]int]bool, rounds, next int) (most int) {
	if rounds == 0 {
		return 0
	}
	if len(unpaired) == 0 {
		return 1 + mostRounds(field, field, met, rounds-1, next)
	}
	for i := 1; i < len(unpaired) && most < rounds; i++ {
		pair, opensRound := [2]int{unpaired[0], unpaired[i]}, len(unpaired) == len(field)
		if met[pair] || opensRound && i < next {
			continue
		}
		if opensRound {
			next = i + 1
		}
		met[pair] = true
		most = max(most, mostRounds(field, slices.Delete(slices.Clone(unpaired), i, i+1)[1:], met, rounds, next))
		met[pair] = false
	}
	return most
}

func TestAfterWithdrawalsASwissPlaysAsManyRoundsAsCanBe(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 2))
		anyResult := func(Tie) game.Seat { return game.Seat(random.IntN(3) - 1) }
		size := 6 + 2*random.IntN(3)
		cup, met := swissOf(size, size-1-random.IntN(3)), map[[2]int]bool{}
		for range 1 + random.IntN(3) {
			for _, n := range cup.Playable(time.Time{}) {
				cup.finish(n, anyResult(Tie{}))
				met[[2]int(slices.Sorted(slices.Values(cup.Pairings[n].Sides[:])))] = true
			}
		}
		order := random.Perm(size)
		cup.Withdrawn = []game.UserID{cup.Entrants[order[0]].User, cup.Entrants[order[1]].User}
		left := slices.Sorted(slices.Values(order[2:]))
		want := cup.Round + mostRounds(left, left, met, cup.LastRound-cup.Round, 1)
		if cup.playOut(anyResult); cup.Round != want {
			t.Errorf("seed %d: %d rounds were played, of a possible %d", seed, cup.Round, want)
		}
	}
}
