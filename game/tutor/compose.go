package tutor

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"kickabout/game"
)

// Recipe is how a game's puzzles are made.
type Recipe struct {
	// Wins and Defences hold at most how many of each hundred puzzles are of 1, 2 and more turns.
	Wins, Defences []int
	// Player returns who plays both sides of one game. It gives up with nil.
	Player func(*rand.Rand) func(game.State) []game.Move
	// Outlook guesses, at no cost, whether the mover may be about to win, and whether to lose.
	Outlook func(game.State) (mayWin, mayLose bool)
	// ProofEffort bounds the check of all first turns of a puzzle, so that a player's try is judged at once.
	ProofEffort float64
	// ThemeOf names the idea of a win, given all the turns that begin it, shortest first. It is "" for a poor puzzle.
	ThemeOf func(s game.State, answers [][]game.Move, solution game.Line) Theme
	// Likeness is equal for positions that their movers see alike, or as mirror images.
	Likeness func(game.State) string
}

// Compose writes count new puzzles, as ReadTasks reads them. None is related to another, or to one of the book's.
func (b *Book) Compose(ctx context.Context, out io.Writer, count int, seed uint64) error {
	c := composer{Book: b, judge: b.Rules.NewJudge(), prover: b.Rules.NewProver(), kin: NewKin(b), made: map[class]int{}}
	c.random, c.count = rand.New(rand.NewPCG(seed, 0)), count
	for _, task := range b.Tasks {
		c.kin.Admit(task)
	}
	for count > 0 && ctx.Err() == nil {
		task, found := c.fromGame()
		if !found {
			continue
		}
		task.Rating = b.FirstRating(task, c.random)
		if _, err := fmt.Fprintln(out, task); err != nil {
			return err
		}
		c.made[classOf(task)]++
		count--
	}
	return ctx.Err()
}

type composer struct {
	*Book
	random *rand.Rand
	judge  game.Judge
	prover game.Prover
	kin    *Kin
	count  int
	made   map[class]int
}

// class is a puzzle's turns, negative for a defence.
type class int

func classOf(t Task) class {
	if t.Theme == Defence {
		return class(-t.Turns)
	}
	return class(t.Turns)
}

// wants reports whether a class has less than its share.
func (c *composer) wants(k class) bool {
	shares, turns := c.Wins, int(k)
	if k < 0 {
		shares, turns = c.Defences, -turns
	}
	return 100*c.made[k] < shares[turns-1]*c.count
}

// longestWanted returns the most turns of a win, with a sign of 1, or of a defence, with -1, that are still wanted.
func (c *composer) longestWanted(sign class, shares []int) (turns int) {
	for turns = len(shares); turns > 0 && !c.wants(sign*class(turns)); {
		turns--
	}
	return turns
}

// fromGame takes at most one puzzle from a game: the first that is wanted, and so the one with least on the board.
func (c *composer) fromGame() (Task, bool) {
	play, s := c.Player(c.random), c.Rules.Start(c.setup())
	for history, turn := []game.Move{}, play(s); turn != nil; turn = play(s) {
		if history, s = append(history, turn...), After(s, turn); s.Outcome() != nil {
			break
		}
		task := c.examine(s, c.text(history))
		if task.Theme != "" && c.wants(classOf(task)) && c.kin.Admit(task) {
			return task, true
		}
	}
	return Task{}, false
}

// scouting is the share of a proof's effort with which a position is tried first.
const scouting = 1.0 / 30

func (c *composer) examine(s game.State, history string) (task Task) {
	mayWin, mayLose := c.Outlook(s)
	if mayWin {
		task = c.examineWin(s, history)
	}
	if mayLose && task.Turns == 0 {
		task = c.examineDefence(s, history)
	}
	return task
}

func (c *composer) examineWin(s game.State, history string) Task {
	c.prover.Allow(c.ProofEffort * scouting)
	turns := fewestTurns(c.prover, s, c.longestWanted(1, c.Wins))
	if turns == 0 || !c.wants(class(turns)) {
		return Task{Turns: turns}
	}
	return c.ProveWin(c.prover, history, turns)
}

func (c *composer) examineDefence(s game.State, history string) Task {
	const allButLost = 0.3
	most := c.longestWanted(-1, c.Defences)
	if c.prover.Allow(c.ProofEffort * scouting); most == 0 || !c.hangsOnOneTurn(s, most) {
		return Task{}
	}
	task := c.ProveDefence(c.prover, history, most)
	if task.Theme == "" || !c.wants(classOf(task)) || c.judge(s, replyEffort)[0].Chance < allButLost { // it would only put the end off
		return Task{}
	}
	return task
}

func (c *composer) hangsOnOneTurn(s game.State, turns int) bool {
	holding := 0
	for _, turn := range c.prover.Turns(s) {
		if !losesAfter(c.prover, s.Waiting().First(), After(s, turn), turns) {
			holding++
		}
		if holding > 1 {
			break
		}
	}
	return holding == 1
}

// leastChoices is how many turns a puzzle must have for each that solves it.
const leastChoices = 4

// ProveWin returns a position as a win within most turns, with every first turn judged exactly. It has no theme if it is no puzzle.
func (b *Book) ProveWin(p game.Prover, history string, most int) Task {
	task := Task{History: history}
	s := b.Position(task)
	all := p.Turns(s)
	if p.Allow(b.ProofEffort); all == nil {
		return task
	}
	if task.Turns = fewestTurns(p, s, most); task.Turns == 0 {
		return task
	}
	answers := slices.DeleteFunc(slices.Clone(all), func(turn []game.Move) bool {
		return !winsAfter(p, s.Waiting().First(), After(s, turn), task.Turns-1)
	})
	if !p.Exact() || len(answers)*leastChoices > len(all) {
		return task
	}
	p.Allow(judgingEffort)
	if solution := winningLine(plainest{p}, s, task.Turns); p.Exact() && turnsOf(solution) == task.Turns {
		task.Theme = b.ThemeOf(s, answers, solution)
	}
	return task
}

// ProveDefence returns a position in which all turns but one lose within most turns. That one does not lose in a turn more either.
// It has no theme if it is no puzzle.
func (b *Book) ProveDefence(p game.Prover, history string, most int) Task {
	const longestAnswer = 10
	task := Task{History: history}
	s := b.Position(task)
	holding := p.Turns(s)
	if p.Allow(b.ProofEffort); len(holding) < leastChoices {
		return task
	}
	loses := func(turn []game.Move, turns int) bool {
		return losesAfter(p, s.Waiting().First(), After(s, turn), turns)
	}
	for len(holding) > 1 && task.Turns < most {
		task.Turns++
		holding = slices.DeleteFunc(holding, func(turn []game.Move) bool { return loses(turn, task.Turns) })
	}
	if len(holding) != 1 || len(holding[0]) > longestAnswer {
		return task
	}
	if _, over := decided(After(s, holding[0])); !over && !loses(holding[0], task.Turns+1) && p.Exact() {
		task.Theme = Defence
	}
	return task
}
