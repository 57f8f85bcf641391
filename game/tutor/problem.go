package tutor

import (
	"errors"
	"slices"

	"kickabout/game"
)

// Goal is what a puzzle asks for, as the catalog names it.
type Goal string

// The goals.
const (
	Win     Goal = "win"
	Defend  Goal = "defend"
	Improve Goal = "improve" // on one's own mistake
)

// ErrUnjudged is for a try whose search ran out of its budget.
var ErrUnjudged = errors.New("a puzzle's turn could not be judged")

// problem judges tries at one kind of puzzle. Its positions are the solver's to move in, with so many turns left.
type problem interface {
	goal() Goal
	accepts(s game.State, turn []game.Move, turns int) (bool, error)
	// answer returns the reply to a turn that was accepted, or nil if that was the last.
	answer(after game.State, turns int) []game.Move
	// refute returns what follows a turn that was not, and how soon the opponent wins by it, or 0.
	refute(after game.State, turns int) (game.Line, int)
	// solution also finishes a turn that is under way. It is nil if that has gone wrong.
	solution(s game.State, turns int) game.Line
}

// problems holds the searches that the problems of one game share.
type problems struct {
	rules  game.Provable
	prover game.Prover
}

func newProblems(rules game.Provable) *problems { return &problems{rules, rules.NewProver()} }

func (p *problems) of(t Task) problem {
	if t.Theme == Defence {
		return defending{p}
	}
	return winning{p}
}

// judgingEffort is far more than any puzzle's proof takes.
const judgingEffort = 1000

func (p *problems) fresh() game.Prover {
	p.prover.Allow(judgingEffort)
	return p.prover
}

// certainly returns the prover's answer, unless a "no" rests on a search that was cut short.
func (p *problems) certainly(yes bool) (bool, error) {
	if !yes && !p.prover.Exact() {
		return false, ErrUnjudged
	}
	return yes, nil
}

// replyEffort is for the engine's answer to a wrong try.
const replyEffort = 10

// punish returns the mover's quick win if there is one, or else the engine's turn.
func (p *problems) punish(s game.State) (game.Line, int) {
	const quick = 2
	p.prover.Allow(replyEffort)
	if line := winningLine(p.prover, s, quick); line != nil {
		return line, turnsOf(line)
	}
	return game.Line{p.rules.NewJudge()(s, replyEffort)[0].Moves}, 0
}

type winning struct{ *problems }

func (winning) goal() Goal { return Win }

func (w winning) accepts(s game.State, turn []game.Move, turns int) (bool, error) {
	return w.certainly(winsAfter(w.fresh(), s.Waiting().First(), After(s, turn), turns-1))
}

func (w winning) answer(after game.State, turns int) []game.Move {
	return longestDefence(w.fresh(), after, turns-1)
}

func (w winning) refute(after game.State, turns int) (game.Line, int) {
	line, winsIn := w.punish(after)
	if winsIn == 0 && turns > 1 && losesAfter(w.fresh(), after.Waiting().First(), After(after, line[0]), turns-1) {
		line = game.Line{longestDefence(w.fresh(), after, turns)} // the engine has missed the escape
	}
	return line, winsIn
}

func (w winning) solution(s game.State, turns int) game.Line {
	return winningLine(plainest{w.fresh()}, s, turns)
}

type defending struct{ *problems }

func (defending) goal() Goal { return Defend }

func (d defending) accepts(s game.State, turn []game.Move, turns int) (bool, error) {
	loses, err := d.certainly(losesAfter(d.fresh(), s.Waiting().First(), After(s, turn), turns))
	return !loses, err
}

func (defending) answer(game.State, int) []game.Move { return nil }

func (d defending) refute(after game.State, turns int) (game.Line, int) {
	if line := winningLine(d.fresh(), after, turns); line != nil {
		return line, turnsOf(line)
	}
	return d.punish(after)
}

func (d defending) solution(s game.State, turns int) game.Line {
	if turn := d.fresh().Hold(s, turns); turn != nil {
		return game.Line{turn}
	}
	return nil
}

// improving asks for a turn that is about as good as a review's better one.
type improving struct {
	*problems
	Mistake
	before game.State
}

func (improving) goal() Goal { return Improve }

func (i improving) accepts(s game.State, turn []game.Move, _ int) (bool, error) {
	const effort = 40
	if better := sameTurn(s, turn, i.Better); better || sameTurn(s, turn, i.Played) {
		return better, nil
	}
	// The better turn is judged alike, so that the two differ by their worth and not by the search.
	chance, _ := chanceAfter(i.rules.NewJudge(), i.Mover, After(s, turn), effort)
	best, _ := chanceAfter(i.rules.NewJudge(), i.Mover, After(s, i.Better), effort)
	return min(best, i.From)-chance < leastLoss/2, nil
}

func (improving) answer(game.State, int) []game.Move { return nil }

func (i improving) refute(after game.State, _ int) (game.Line, int) { return i.punish(after) }

func (i improving) solution(s game.State, _ int) game.Line {
	for made := range i.Better {
		if samePosition(After(i.before, i.Better[:made]), s) {
			return game.Line{i.Better[made:]}
		}
	}
	return nil
}

func samePosition(one, other game.State) bool {
	first, firstErr := one.Public()
	second, secondErr := other.Public()
	return firstErr == nil && secondErr == nil && slices.Equal(first, second)
}
