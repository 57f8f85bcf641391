package bounceout

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game"
)

// eachRound visits the rounds of seeded four-seat matches between bold players.
func eachRound(visit func(Table, [MaxBalls]Order, *rand.Rand)) {
	random := fixture.Random(1)
	for range 80 {
		a := aimer{table: Rules{}.Start(game.Setup{Seats: 4}).(*State).Table, random: random}
		for range 4 {
			var orders [MaxBalls]Order
			for ball := range orders {
				orders[ball] = a.plausible(ball)
			}
			visit(a.table, orders, random)
			a.table = a.table.Launch(&orders, nil)
		}
	}
}

func TestEnergyNeverGrowsAndBallsStayApart(t *testing.T) {
	eachRound(func(table Table, orders [MaxBalls]Order, _ *rand.Rand) {
		energy := int64(MaxBalls * topSpeed * topSpeed)
		table.Launch(&orders, func(now *Table) {
			if now.energy() > energy {
				t.Fatalf("energy rose from %d to %d", energy, now.energy())
			}
			energy = now.energy()
			for i, a := range now {
				for _, b := range now[:i] {
					if gap := a.At.minus(b.At); !a.Out && !b.Out && gap.dot(gap) < Radius*Radius {
						t.Fatalf("two balls are only %d apart", root(gap.dot(gap)))
					}
				}
			}
		})
	})
}

func TestTheOrderOfTheBallsDoesNotMatter(t *testing.T) {
	eachRound(func(table Table, orders [MaxBalls]Order, random *rand.Rand) {
		var shuffled Table
		var shuffledOrders [MaxBalls]Order
		places := random.Perm(MaxBalls)
		for from, to := range places {
			shuffled[to], shuffledOrders[to] = table[from], orders[from]
		}
		table, shuffled = table.Launch(&orders, nil), shuffled.Launch(&shuffledOrders, nil)
		for from, to := range places {
			if table[from] != shuffled[to] {
				t.Fatalf("%v, but %v when shuffled", table[from], shuffled[to])
			}
		}
	})
}

func start(t *testing.T, seats int) *game.Match { return fixture.Start(t, Rules{}, seats, nil) }

func TestAHeadOnClashAtFullPower(t *testing.T) {
	table := fixture.Play(t, start(t, 2), "0/0+0/10+0/0", "0/0+180/10+0/0").State.(*State).Table
	if table[1].At.Y <= table[4].At.Y {
		t.Error("the balls passed through each other")
	}
}

// The figures pin the physics down: stored matches must replay alike on every machine and in every release.
func TestAThreeBallClashEndsWhereItAlwaysHas(t *testing.T) {
	table := fixture.Play(t, start(t, 2), "0/0+0/10+300/7", "0/0+180/10+0/0").State.(*State).Table
	if got := fmt.Sprint(table[1].At, table[2].At, table[4].At); got != "{-847788 -891861} {357253 662081} {-210229 519974}" {
		t.Errorf("the balls are at %s", got)
	}
}

func TestEndings(t *testing.T) {
	const down, up, left = "180/10+180/10+180/10", "0/10+0/10+0/10", "300/10+300/10+300/10"
	for want, m := range map[string]*game.Match{
		"&{last-ball [1 0]}":   fixture.Play(t, start(t, 2), down, "-"),
		"&{last-ball [0 0]}":   fixture.Play(t, start(t, 2), down, up),
		"&{last-ball [2 1 0]}": fixture.Play(t, start(t, 3), down, "-", "-", left, "-"),
		"&{most-balls [1 0]}": fixture.Play(t, start(t, 2),
			append([]game.Move{"180/10"}, slices.Repeat([]game.Move{"-"}, 2*MaxRounds-1)...)...),
	} {
		if got := fmt.Sprint(m.Outcome); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestLockedOrdersReachNeitherProgramsNorTheAI(t *testing.T) {
	view := func(orders game.Move) string {
		s := fixture.Play(t, start(t, 2), orders).State
		public, err := s.Public()
		fixture.Must(t, err)
		return fmt.Sprint(string(public), Rules{}.Think(s, 1, game.Normal, game.Budget{Time: 1 << 40, Random: fixture.Random(1)}))
	}
	if a, b := view("0/10+0/10+0/10"), view("-"); a != b {
		t.Errorf("%s differs from %s", a, b)
	}
}

func TestTypedOrders(t *testing.T) {
	for _, typed := range []string{"90/5+0/0+270/10", "90/5 - 270/10", " 90 5, 360 0; 270°:10 ", "90X5 | - | 270@10"} {
		if orders, err := ParseOrders(typed); err != nil || orders != (Orders{{90, 5}, {}, {270, 10}}) {
			t.Errorf("%q: %v, %v", typed, orders, err)
		}
	}
	for typed, want := range map[string]error{
		"90/11": errPower, "91/5": errAngle, "- - - -": errUnreadable, "": errUnreadable, "90": errUnreadable, "-90/5": errAngle,
	} {
		if _, err := ParseOrders(typed); !errors.Is(err, want) {
			t.Errorf("%q: %v", typed, err)
		}
	}
}

func TestOrdersForABallThatIsOutAreRefused(t *testing.T) {
	s := start(t, 2).State.(*State)
	s.Table[0].Out = true
	if _, err := s.Parse(0, "0/5", false); !errors.Is(err, errBallOut) {
		t.Errorf("%v", err)
	}
	_, err := s.Parse(0, "- 0/5", false)
	fixture.Must(t, err)
}
