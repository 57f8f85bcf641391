package tutor_test

import (
	"slices"
	"strings"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/dicesoccer"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/pitch"
	"kickabout/game/quoridor"
	"kickabout/game/tutor"
	"kickabout/text"
)

// slip is a mistake with its positions: before it, after it, after the better turn, and at the end of its line.
type slip struct {
	tutor.Mistake
	game.Fault
	rules                       game.Rules
	before, played, better, end game.State
}

// truths holds for each kind of sentence whether it is true of a slip. None uses the code that chose the sentence.
type truths map[game.FaultKind]func(slip) bool

// checkSentences reviews some matches with rare mistakes, and seeded ones until it has met each kind.
func checkSentences(t *testing.T, rules game.Rules, coach game.Analyst, options []game.Options, kinds truths, rare ...*game.Match) {
	const leastMatches, mostMatches = 24, 400
	met, players := map[game.FaultKind]int{}, []game.Level{sloppy, rules.Spec().Levels[0], rules.Spec().Levels[1]}
	for seed := 0; seed < leastMatches || len(met) < len(kinds); seed++ {
		if seed == mostMatches {
			t.Fatalf("some kinds never came up: %v", met)
		}
		m := playMatch(t, rules, options[seed%len(options)], uint64(seed), [2]game.Level{players[seed%3], players[seed/3%3]}, 150)
		if seed < len(rare) {
			m = rare[seed]
		}
		for _, mistake := range reviewed(t, coach, m).Mistakes {
			before, beforeErr := mistake.After(m, 0)
			end, endErr := mistake.After(m, len(mistake.Line))
			fixture.Must(t, beforeErr)
			fixture.Must(t, endErr)
			s := slip{Mistake: mistake, Fault: mistake.Fault, rules: rules, before: before.State, end: end.State}
			s.played, s.better = tutor.After(s.before, s.Played), tutor.After(s.before, s.Better)
			whole := s.end.Turn() == s.Turn+len(s.Line) && s.better.Turn() == s.Turn+1 && !slices.Equal(s.Played, s.Better)
			if met[s.Kind]++; !whole || kinds[s.Kind] == nil || !kinds[s.Kind](s) {
				t.Errorf("seed %d: %q is not true of %+v", seed, text.English.Fault(s.Fault, false), mistake)
			}
		}
	}
	for kind := range kinds {
		words := text.English.Fault(game.Fault{Kind: kind, Count: 1}, false) + text.English.Habit(tutor.Habit{Kind: kind, Count: 1})
		if kind != game.Positional && strings.Contains(words, text.Missing) {
			t.Error(words)
		}
	}
	t.Log(met)
}

// wins is the exact search, with all the effort that it needs.
func (s slip) wins(position game.State, turns int) bool {
	prover := s.rules.(game.Provable).NewProver()
	prover.Allow(100_000)
	wins := turns > 0 && prover.Win(position, turns) != nil
	if !wins && !prover.Exact() {
		panic("the search was cut short")
	}
	return wins
}

func (s slip) winsInJust(position game.State) bool {
	return s.wins(position, s.Count) && !s.wins(position, s.Count-1)
}

// scorer returns whom the turn that led to a position has won the match or a goal for.
func scorer(s game.State) game.Seat {
	if scoring, ok := s.(game.Scoring); ok && scoring.JustScored() {
		return scoring.Scorer()
	}
	if s.Outcome() == nil {
		return game.Nobody
	}
	return s.Outcome().Winner()
}

func missedWin(s slip) bool {
	prover := s.rules.(game.Provable).NewProver()
	prover.Allow(100_000)
	asSoon := scorer(s.played) == s.Mover || scorer(s.played) == game.Nobody && s.Count > 1 && prover.Loses(s.played, s.Count-1)
	return s.winsInJust(s.before) && !asSoon && scorer(s.end) == s.Mover && s.ShowsTheWin()
}

func allowedWin(s slip) bool {
	avoidable := scorer(s.better) == s.Mover || scorer(s.better) == game.Nobody && !s.wins(s.better, s.Count)
	return s.winsInJust(s.played) && avoidable && scorer(s.end) == s.Mover.Other() && !s.ShowsTheWin()
}

func positional(s slip) bool { return s.From > s.To }

func rally(s game.State) *papersoccer.Rally { return s.(*papersoccer.State).Shown() }

// rows is how far up the ball is, for the mover.
func (s slip) rows(position game.State) int { return rally(position).Ball.Y() * (2*int(s.Mover) - 1) }

// walk returns the fewest changes of turn that take the ball to each point that it can still reach.
func walk(s game.State) map[pitch.Point]int {
	p := &rally(s).Position
	changes := map[pitch.Point]int{p.Ball: 0}
	for queue := []pitch.Point{p.Ball}; len(queue) > 0; queue = queue[1:] {
		from, cost := queue[0], changes[queue[0]]
		if !p.Bounces(from) {
			cost++
		}
		for d := range pitch.Direction(8) {
			if known, seen := changes[from.Next(d)]; p.FreeLines()[from]>>d&1 == 1 && (!seen || cost < known) {
				changes[from.Next(d)], queue = cost, append(queue, from.Next(d))
			}
		}
	}
	return changes
}

// turnsToGoal is 0 if a seat's target is shut off.
func turnsToGoal(s game.State, seat game.Seat) (fewest int) {
	for at, changes := range walk(s) {
		if rally(s).Pitch.Goals[seat].Has(at) && (fewest == 0 || changes < fewest) {
			fewest = changes + 1
		}
	}
	return fewest
}

func destinations(s game.State) (count int) {
	r := rally(s)
	for at, changes := range walk(s) {
		if changes == 0 && !r.Bounces(at) && !r.Pitch.Goals[r.Mover.Other()].Has(at) {
			count++
		}
	}
	return count
}

func (s slip) answered() game.State { return tutor.After(s.before, s.Line[:2]...) }

func TestPaperSoccersSentencesAreTrue(t *testing.T) {
	t.Parallel()
	rules := papersoccer.New()
	shutIn := fixture.Start(t, rules, 2, nil)
	for _, step := range "0716143142357063472501125017463367075756530524611350000503346166354275230176355311021452752764522063212177" {
		fixture.Play(t, shutIn, game.Move(step))
	}
	options := []game.Options{nil, {"size": "small", "mode": "best-of-3"}, {"size": "small"}, {"size": "small", "rules": "schoolyard"}}
	checkSentences(t, rules, hasty{rules}, options, truths{
		game.MissedWin: missedWin, game.AllowedWin: allowedWin, game.Positional: positional,
		papersoccer.OwnGoal: func(s slip) bool { return rally(s.played).Reason() == "own-goal" && scorer(s.played) != s.Mover },
		papersoccer.DeadEnd: func(s slip) bool { return rally(s.played).Reason() == "stuck" && scorer(s.played) != s.Mover },
		papersoccer.MissedGoal: func(s slip) bool {
			return scorer(s.better) == s.Mover && rally(s.better).Reason() == "goal" && scorer(s.played) != s.Mover
		},
		papersoccer.AllowedGoal: func(s slip) bool {
			end := rally(s.end)
			return allowedWin(s) && end.Reason() == "goal" && end.Lines[len(end.Lines)-1].From.X() == end.Pitch.Width/2+s.Post
		},
		papersoccer.ShutWay: func(s slip) bool { return turnsToGoal(s.played, s.Mover) == 0 && turnsToGoal(s.better, s.Mover) > 0 },
		papersoccer.AllowedShutting: func(s slip) bool {
			return turnsToGoal(s.played, s.Mover) > 0 && turnsToGoal(s.answered(), s.Mover) == 0
		},
		papersoccer.AllowedRun: func(s slip) bool { return s.rows(s.played)-s.rows(s.answered()) == s.Count },
		papersoccer.LostGround: func(s slip) bool { return s.rows(s.better)-s.rows(s.played) == s.Count && s.Count > 0 },
		papersoccer.ExposedGoal: func(s slip) bool {
			other := s.Mover.Other()
			return turnsToGoal(s.played, other) == s.Count && turnsToGoal(s.better, other) == s.Versus && s.Count < s.Versus
		},
		papersoccer.OpenedLines:  func(s slip) bool { return destinations(s.played) == s.Count && destinations(s.better) == s.Versus },
		papersoccer.StoppedShort: func(s slip) bool { return len(s.Better) == s.Count && len(s.Played) == s.Versus && s.Count > s.Versus },
	}, shutIn)
}

// longer returns how much a seat's shortest way has grown from one position to another.
func longer(from, to game.State, seat game.Seat) int {
	return to.(*quoridor.State).Distance(seat) - from.(*quoridor.State).Distance(seat)
}

func fences(turn []game.Move) bool { return len(turn[0]) == 3 }

func TestQuoridorsSentencesAreTrue(t *testing.T) {
	t.Parallel()
	checkSentences(t, quoridor.Rules{}, hasty{quoridor.Rules{}}, []game.Options{nil}, truths{
		game.MissedWin: missedWin, game.AllowedWin: allowedWin, game.Positional: positional,
		quoridor.WastedFence: func(s slip) bool {
			return fences(s.Played) && longer(s.before, s.played, s.Mover) == s.Count &&
				longer(s.before, s.played, s.Mover.Other()) == s.Versus
		},
		quoridor.IdleFence: func(s slip) bool {
			return fences(s.Played) && longer(s.before, s.played, 0) == 0 && longer(s.before, s.played, 1) == 0
		},
		quoridor.AllowedFence: func(s slip) bool {
			return fences(s.Line[1]) && s.Line[1][0] == s.Move && longer(s.played, s.answered(), s.Mover) == s.Count
		},
		quoridor.MissedFence: func(s slip) bool {
			return fences(s.Better) && s.Better[0] == s.Move && longer(s.before, s.better, s.Mover.Other()) == s.Count
		},
		quoridor.MissedShield: func(s slip) bool {
			return fences(s.Better) && s.Better[0] == s.Move && longer(s.before, s.better, s.Mover.Other()) == 0
		},
		quoridor.AllowedJump: func(s slip) bool {
			from, to := s.played.(*quoridor.State).Pawns[s.Mover.Other()], s.answered().(*quoridor.State).Pawns[s.Mover.Other()]
			return to.String() == string(s.Move) && !slices.Contains([]quoridor.Square{0, 1, -1, 9, -9}, to-from)
		},
		quoridor.Detour: func(s slip) bool { return s.Better[0] == s.Move && longer(s.better, s.played, s.Mover) == s.Count },
		quoridor.EarlyFence: func(s slip) bool {
			stock := s.played.(*quoridor.State).Stock
			return fences(s.Played) && !fences(s.Better) && int(stock[s.Mover]) == s.Count && int(stock[s.Mover.Other()]) == s.Versus
		},
	})
}

// scoringRolls plays every step of every roll for a seat.
func scoringRolls(s game.State, seat game.Seat) (count int) {
	for die := 1; die <= 6; die++ {
		rolled := s.Clone().(*dicesoccer.State)
		rolled.Mover, rolled.Die = seat, die
		scores := func(step game.Move) bool { return scorer(tutor.After(rolled, []game.Move{step})) == seat }
		if slices.ContainsFunc(rolled.Legal(seat), scores) {
			count++
		}
	}
	return count
}

func TestDiceSoccersSentencesAreTrue(t *testing.T) {
	t.Parallel()
	checkSentences(t, dicesoccer.Rules{}, dicesoccer.Rules{}, []game.Options{nil}, truths{
		game.Positional:       positional,
		dicesoccer.MissedGoal: func(s slip) bool { return scorer(s.better) == s.Mover && scorer(s.played) != s.Mover },
		dicesoccer.AllowedRolls: func(s slip) bool {
			other := s.Mover.Other()
			return scoringRolls(s.played, other) == s.Count && scoringRolls(s.better, other) == s.Versus && scorer(s.end) == other
		},
		dicesoccer.FewerRolls: func(s slip) bool {
			return scoringRolls(s.played, s.Mover) == s.Count && scoringRolls(s.better, s.Mover) == s.Versus
		},
		dicesoccer.LeftGoal: func(s slip) bool { return string(s.Played[0][:2]) == []string{"c1", "c9"}[s.Mover] },
		dicesoccer.SlowAttack: func(s slip) bool {
			rank := int(s.Better[0][3] - '0')
			return []int{9 - rank, rank - 1}[s.Mover] == s.Count
		},
	})
}
