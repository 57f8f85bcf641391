package engine

import (
	"slices"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

var (
	usual   = pitch.Variant{Size: pitch.Standard}
	shallow = Limits{Evaluations: 50_000}
)

func after(t *testing.T, history string) pitch.Position {
	steps, err := pitch.ParseDigits(history)
	fixture.Must(t, err)
	p, err := usual.Pitch().Replay(steps)
	fixture.Must(t, err)
	return p
}

func searchWith(o opening, p *pitch.Position, limits Limits) Choice {
	s := NewSearcher(nil, MatchStyle())
	s.tree.opening = o
	return s.Search(network.Embedded(p.Pitch.Variant), p, limits)
}

func exactSolver(v pitch.Variant) *Solver {
	solver := NewSolver()
	solver.Reset(network.Embedded(v), Limits{})
	return solver
}

func TestAttacksFindWinsThatTheNetworkMisses(t *testing.T) {
	for _, history := range []string{
		"43321764617027452113545461335002571016356705221705367127630241",
		"4332350025767076653366111224461612577753471305064725344712235653147",
	} {
		p := after(t, history)
		if searchWith(opening{}, &p, shallow).Score.Won() {
			t.Fatalf("%s is won without attacks, so it tests nothing", history)
		}
		choice := New().Play(&p, Skill{}, shallow, nil)
		won := after(t, history+choice.Turn.String())
		if !choice.Score.Won() || !exactSolver(usual).Wins(p.Mover, &won, choice.Score.plies()/2) {
			t.Errorf("%s: played %v at %d", history, choice.Turn, choice.Score)
		}
	}
}

func TestTheGuardRejectsATurnThatLosesByForce(t *testing.T) {
	for _, history := range []string{"43323500257616461144576674", "456472143211175653236357"} {
		p := after(t, history)
		loses := func(o opening) bool {
			played := after(t, history+searchWith(o, &p, shallow).Turn.String())
			return exactSolver(usual).WinningTurn(&played, 3) != nil
		}
		if guarded, unguarded := loses(opening{guard: 0.2}), loses(opening{}); guarded || !unguarded {
			t.Errorf("%s: loses with the guard: %v, and without: %v", history, guarded, unguarded)
		}
	}
}

func TestAWinByAttacksIsAWinOnEveryPitch(t *testing.T) {
	e, random := New(), fixture.Random(3)
	for _, v := range pitch.Variants {
		n, s, wins := network.Embedded(v), NewSearcher(nil, MatchStyle()), 0
		for p := v.Pitch().Start(pitch.Up); wins < 5; {
			if p.Ending != pitch.Running || p.CanScore() {
				p = v.Pitch().Start(pitch.Up)
			}
			s.root = p
			if win, ok := s.winByAttacks(n, Limits{Evaluations: 3000}); ok {
				wins++
				won := p
				if won.Play(win.Turn); !exactSolver(v).Wins(p.Mover, &won, win.Score.plies()/2) {
					t.Fatalf("%v: %v does not win", v, win)
				}
			}
			p.Play(e.Play(&p, Skill{Lapse: 1, Care: 1}, Limits{}, random).Turn)
		}
	}
}

func TestBothSidesOpenHomewardButNotIntoTheirGoal(t *testing.T) {
	for _, side := range []pitch.Side{pitch.Up, pitch.Down} {
		p := usual.Pitch().Start(side)
		o := openingOf(&p)
		pull := func(step pitch.Direction, times int) float32 {
			if side == pitch.Down {
				step = step.Opposite()
			}
			return o.pull(slices.Repeat(pitch.Steps{step}, times))
		}
		const forward, across, back = 0, 2, 4
		if pull(back, 1) <= 0 || pull(across, 1) != 0 || pull(forward, 1) >= 0 || pull(back, 5) != pull(back, 3) {
			t.Errorf("side %v is pulled by %+v", side, o)
		}
		o.attack, o.guard = 0, 0
		if p.Play(searchWith(o, &p, Limits{Evaluations: 2000}).Turn); p.RowsUp(side) >= 0 {
			t.Errorf("side %v kicked off to %v", side, p.Ball)
		}
	}
}

func TestAWeakerLevelOwesNothingToTheTopOne(t *testing.T) {
	e, p, weak := New(), after(t, "0357"), Skill{Evaluations: 500}
	e.Play(&p, Skill{}, shallow, nil)
	got, want := e.Play(&p, weak, Limits{}, nil), searchWith(opening{}, &p, Limits{Evaluations: 500})
	if !slices.Equal(got.Turn, want.Turn) || got.Score != want.Score {
		t.Errorf("played %v, and a plain search %v", got, want)
	}
}
