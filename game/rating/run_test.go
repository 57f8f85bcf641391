package rating

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"

	"kickabout/game"
)

// club rates matches on one ladder, in memory.
type club struct {
	accounts map[game.UserID]Account
	now      time.Time
	matches  int
}

func newClub() *club { return &club{accounts: map[game.UserID]Account{}, now: time.Unix(0, 0)} }

func (c *club) account(user game.UserID) Account {
	if a, ok := c.accounts[user]; ok {
		a.Entries = slices.Clone(a.Entries)
		return a
	}
	return Account{Standing: Standing{User: user, Form: Form{Rating: Unrated}}}
}

func (c *club) value(user game.UserID) float64 { return c.account(user).Rating.Value }

// finished returns a match that counts, in which the players take these places.
func finished(ranks []int, players ...game.Player) *game.Match {
	m := &game.Match{Players: players}
	m.Outcome = &game.Outcome{Ranks: ranks}
	for seat := range players {
		for turn := range turnsToCount {
			m.Log = append(m.Log, game.Entry{Seat: game.Seat(seat), Turn: turn, Move: "e2"})
		}
	}
	return m
}

// play rates a match in which the users, by seat, take these places.
func (c *club) play(ranks []int, users ...game.UserID) game.ID {
	var players []game.Player
	var accounts []Account
	for _, user := range users {
		players = append(players, game.Player{Role: game.Person, User: user})
		accounts = append(accounts, c.account(user))
	}
	c.matches++
	m := finished(ranks, players...)
	m.ID, m.Ended = game.ID(strconv.Itoa(c.matches)), c.now
	Rate(m, accounts)
	for _, a := range accounts {
		c.accounts[a.User] = a
	}
	return m.ID
}

var ranksOf = map[rune][]int{'W': {0, 1}, 'D': {0, 0}, 'L': {1, 0}}

// series plays matches whose results are given from a's side.
func (c *club) series(a, b game.UserID, results string) (ids []game.ID) {
	for _, result := range results {
		ids = append(ids, c.play(ranksOf[result], a, b))
	}
	return ids
}

func (c *club) void(match game.ID) {
	for user := range c.accounts {
		if a := c.account(user); a.Index(match) >= 0 {
			a.Void(a.Index(match))
			c.accounts[user] = a
		}
	}
}

// everyOrder plays every sequence of up to so many wins, draws and losses between "a" and "b", and checks each.
// Sequences that reach the same ratings with the same score go on alike, so only the first of those is played further.
func everyOrder(c *club, most int, check func(results string, lead int)) {
	type state struct {
		a, b   Rating
		record Record
	}
	seen := map[state]bool{}
	var extend func(results string, lead int)
	extend = func(results string, lead int) {
		a, b := c.account("a"), c.account("b")
		here := state{a.Rating, b.Rating, a.Record}
		if len(results) == most || seen[here] {
			return
		}
		seen[here] = true
		for i, result := range []string{"L", "D", "W"} {
			c.series("a", "b", result)
			check(results+result, lead+i-1)
			extend(results+result, lead+i-1)
			c.accounts["a"], c.accounts["b"] = a, b
		}
	}
	extend("", 0)
}

func TestWhoeverWonMoreIsRatedHigher(t *testing.T) {
	c, outcomes := newClub(), map[[2]int]float64{}
	everyOrder(c, 12, func(results string, lead int) {
		gap := c.value("a") - c.value("b")
		if (gap > 0) != (lead > 0) || (gap < 0) != (lead < 0) {
			t.Fatalf("%s gives %.0f against %.0f", results, c.value("a"), c.value("b"))
		}
		score := [2]int{len(results), lead}
		if other, ok := outcomes[score]; ok && other != gap {
			t.Fatalf("%s gives a gap of %v, and another order %v", results, gap, other)
		}
		outcomes[score] = gap
	})
	if len(outcomes) != 168 { // n matches have 2n+1 leads
		t.Errorf("%d scores were reached", len(outcomes))
	}
}

func TestAFavouriteWhoWinsMoreStaysAhead(t *testing.T) {
	for _, pair := range [][2]Rating{
		{{1662, 290, 0.06}, {1338, 290, 0.06}}, {{1900, 60, 0.06}, Unrated},
		{Unrated, {900, 60, 0.06}}, {{2300, 100, 0.06}, {1200, 200, 0.06}},
	} {
		c := newClub()
		c.accounts["a"] = Account{Standing: Standing{User: "a", Form: Form{Rating: pair[0]}}}
		c.accounts["b"] = Account{Standing: Standing{User: "b", Form: Form{Rating: pair[1]}}}
		everyOrder(c, 12, func(results string, lead int) {
			a, b := c.value("a"), c.value("b")
			if lead > 0 && a <= b || b-a > 1100 {
				t.Fatalf("from %v, %s gives %.0f against %.0f", pair, results, a, b)
			}
		})
	}
}

func TestARunIsOnePeriodOfGlicko2(t *testing.T) {
	for results, want := range map[string]float64{"W": 1662, "WW": 1747, "WWWWL": 1716, "LWWWW": 1716, "WWWWWWWWLL": 1755} {
		c := newClub()
		var period []Result
		for _, result := range results {
			c.series("a", "b", string(result))
			c.now = c.now.Add(72 * time.Hour)
			period = append(period, Result{Unrated, map[rune]float64{'W': 1}[result]})
		}
		got, plain := c.account("a").Rating, Unrated.After(period)
		if math.Round(got.Value) != want || math.Abs(got.Value-plain.Value)+math.Abs(got.Deviation-plain.Deviation) > 1e-6 {
			t.Errorf("%s gives %v, not %v or %v", results, got, want, plain)
		}
	}
}

func TestOneMatchIsPlainGlicko2(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	someone := func() Rating { return Rating{800 + 1600*random.Float64(), 40 + 310*random.Float64(), 0.06} }
	for range 2000 {
		own, other, score := someone(), someone(), float64(random.IntN(3))/2
		got := Run{Start: own, Against: []Rating{other}, Points: []float64{0}}.next(own, []float64{score})
		if want := own.After([]Result{{other, score}}); got != want {
			t.Fatalf("%v against %v, scoring %v, gives %v and not %v", own, other, score, got, want)
		}
	}
}

func TestARunOfFourSeatsGoesByPlacesInAnySeating(t *testing.T) {
	c := newClub()
	c.play([]int{0, 1, 2, 3}, "a", "b", "c", "d")
	c.play([]int{1, 2, 3, 0}, "b", "c", "d", "a")
	c.play([]int{1, 0, 3, 2}, "c", "d", "a", "b")
	values := []float64{c.value("d"), c.value("c"), c.value("b"), c.value("a")}
	if last := c.account("a").Entries[2]; !slices.IsSorted(values) || last.Run.Matches != 2 || math.Abs(values[0]+values[3]-3000) > 1e-6 {
		t.Errorf("%v after %+v", values, last)
	}
	if c.series("a", "b", "W"); c.account("a").Entries[3].Run.Matches != 0 {
		t.Error("two of them continue the run of four")
	}
}

type anchored struct{ game.Rules }

func (anchored) Anchor(game.Level) float64 { return 2300 }

func TestAProgramThatSplitsARunWithALevelEndsNearIt(t *testing.T) {
	accounts := []Account{newClub().account("program-a"), {}}
	for i, result := range "WLWLWLWLWLWL" {
		m := finished(ranksOf[result], game.Player{Role: game.Program, User: "program-a"}, game.Player{Role: game.AI, Level: "hard"})
		m.ID, m.Rules = game.ID(strconv.Itoa(i)), anchored{}
		Rate(m, accounts)
	}
	if a := accounts[0]; a.Rating.Value < 2200 || a.Rating.Value > 2300 || a.Entries[11].Run.Matches != 11 || !a.Provisional() {
		t.Errorf("%+v", a.Standing)
	}
}

func TestWhenARunEnds(t *testing.T) {
	c := newClub()
	earlier := func() int {
		c.series("a", "b", "D")
		a, b := c.account("a").Entries, c.account("b").Entries
		if n := a[len(a)-1].Run.Matches; n == b[len(b)-1].Run.Matches {
			return n
		}
		return -1
	}
	c.series("a", "b", "WWWW")
	c.series("a", "c", "W")
	if c.series("a", "b", "LLL"); c.value("a") <= c.value("b") || earlier() != 7 {
		t.Errorf("another match in the evening ends the run: %.0f against %.0f", c.value("a"), c.value("b"))
	}
	c.series("b", "c", "W")
	if c.now = c.now.Add(longestBreak); earlier() != 0 {
		t.Error("it outlasts a long break with another opponent")
	}
	for want := 1; want <= longestRun; want++ {
		if got := earlier(); got != want%longestRun {
			t.Fatalf("match %d of a run has %d before it", want+1, got)
		}
	}
	if kept := len(c.account("a").Entries); kept != EntriesKept {
		t.Errorf("%d entries are kept", kept)
	}
}

func TestAmongManyAWinNeverCostsAndTheLatestMatchVoidsExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 40 {
		c, users := newClub(), []game.UserID{"a", "b", "c", "d", "e"}
		for range 80 {
			if random.IntN(3) == 0 {
				random.Shuffle(len(users), reflect.Swapper(users))
				c.now = c.now.Add(time.Duration(random.IntN(8)) * time.Hour)
			}
			seats := []int{2, 2, 2, 3, 4}[random.IntN(5)]
			ranks := random.Perm(seats)
			winner, loser := c.account(users[slices.Index(ranks, 0)]), c.account(users[slices.Index(ranks, seats-1)])
			id := c.play(ranks, users[:seats]...)
			if seats == 2 && (c.value(winner.User) < winner.Rating.Value || c.value(loser.User) > loser.Rating.Value) {
				t.Fatalf("%v beat %v, and they have %.1f and %.1f", winner.Rating, loser.Rating, c.value(winner.User), c.value(loser.User))
			}
			if random.IntN(4) > 0 {
				continue
			}
			if c.void(id); c.account(winner.User).Standing != winner.Standing || c.account(loser.User).Standing != loser.Standing {
				t.Fatalf("%+v became %+v", winner.Standing, c.account(winner.User).Standing)
			}
		}
	}
}

func TestAVoidedMatchOfARunWasNeverPlayed(t *testing.T) {
	const results = "WWLWDLLWW"
	for i := range results {
		with, without := newClub(), newClub()
		with.void(with.series("a", "b", results)[i])
		without.series("a", "b", results[:i]+results[i+1:])
		for _, next := range []string{"", "W"} {
			with.series("a", "b", next)
			without.series("a", "b", next)
			for _, user := range []game.UserID{"a", "b"} {
				if got, want := with.account(user).Standing, without.account(user).Standing; got != want {
					t.Errorf("without match %d, then %q: %+v, not %+v", i, next, got, want)
				}
			}
		}
	}
}

func TestItTakesThreeOpponentsToBeEstablished(t *testing.T) {
	c := newClub()
	for range 30 {
		c.series("a", "b", "WL")
		c.series("a", "c", "W")
	}
	if a := c.account("a"); a.Rating.Provisional() || !a.Provisional() {
		t.Errorf("after two opponents: %+v", a.Form)
	}
	third := c.series("a", "d", "L")[0]
	if c.series("a", "b", "W"); c.account("a").Provisional() {
		t.Error("three opponents are not enough")
	}
	if c.void(third); !c.account("a").Provisional() {
		t.Error("a voided match still counts")
	}
	c.series("a", "d", "L")
	for range EntriesKept {
		c.series("a", "b", "WL")
	}
	if c.account("a").Provisional() {
		t.Error("it does not last")
	}
}

// The table in docs/ratings.md. Each throwaway account is new, and only ever loses to the farmer.
func TestWhatThrowawayAccountsGain(t *testing.T) {
	for _, want := range []struct {
		accounts, wins int
		rating         float64
		established    bool
	}{
		{1, 100, 2008, false}, {2, 100, 2099, false}, {10, 1, 1993, false}, {10, 3, 2139, false}, {10, 5, 2194, true}, {10, 10, 2250, true},
	} {
		c := newClub()
		for i := range want.accounts * want.wins {
			c.series("farmer", game.UserID(strconv.Itoa(i/want.wins)), "W")
		}
		got := c.account("farmer")
		t.Logf("accounts: %d, wins against each: %d, rating: %.0f, established: %v",
			want.accounts, want.wins, got.Rating.Value, !got.Provisional())
		if math.Round(got.Rating.Value) != want.rating || got.Provisional() == want.established {
			t.Errorf("want %+v, got %+v", want, got.Form)
		}
	}
}
