package coach

import (
	"time"

	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/pitch"
)

// Practice is one person's way through the puzzles. The tags are a storage format.
//
// Deprecated: The bot keeps a rated practice for any game, and reads these notes into it.
type Practice struct {
	// Version counts changes, so that an outdated pad is known.
	Version int `json:"version"`
	// Streak counts puzzles in a row solved at the first try.
	Streak int `json:"streak"`
	Best   int `json:"best"`
	Day    int `json:"day"`    // of the last daily puzzle that counted, since 1970
	Extras int `json:"extras"` // puzzles asked for

	Puzzle  Puzzle  `json:"puzzle"`
	Daily   int     `json:"daily"` // its day, or 0
	Steps   string  `json:"steps"` // both sides', since the puzzle's position
	Counts  bool    `json:"counts"`
	Verdict Verdict `json:"verdict"`
}

// Verdict is what came of the last whole turn.
type Verdict string

// The verdicts.
const (
	Fresh  Verdict = "fresh"
	Right  Verdict = "right"
	Wrong  Verdict = "wrong"
	Solved Verdict = "solved"
)

// StartDaily sets the puzzle that everyone has on that day, in UTC.
func (p *Practice) StartDaily(now time.Time) {
	day := dayOf(now)
	p.start(day, day, p.Day != day)
}

func dayOf(now time.Time) int { return int(now.Unix() / (24 * 60 * 60)) }

// UnderWay reports that the puzzle is unsolved, and is not an earlier day's.
func (p *Practice) UnderWay(now time.Time) bool {
	return p.Verdict != "" && p.Verdict != Solved && (p.Daily == 0 || p.Daily == dayOf(now))
}

// StartExtra sets a further puzzle. These run backward through the list, and the daily ones forward.
func (p *Practice) StartExtra() {
	p.Extras++
	p.start(len(Puzzles())-p.Extras%len(Puzzles()), 0, true)
}

func (p *Practice) start(index, day int, counts bool) {
	p.Puzzle, p.Daily, p.Counts, p.Steps, p.Verdict = Puzzles()[index%len(Puzzles())], day, counts, "", Fresh
	p.Version++
}

// Position returns the position now, the side that solves, and how many turns it has left.
func (p *Practice) Position() (now *papersoccer.State, solver game.Seat, turnsLeft int) {
	history, _ := pitch.ParseDigits(p.Puzzle.History) // both are written here
	steps, _ := pitch.ParseDigits(p.Steps)
	start := papersoccer.NewState(variant).After(history)
	now = start.After(steps)
	return now, game.Seat(start.Rally.Mover), p.Puzzle.Turns - (now.Turn()-start.Turn())/2
}

// CanUndo reports that a turn is under way.
func (p *Practice) CanUndo() bool {
	now, solver, _ := p.Position()
	return p.Steps != "" && p.Verdict != Solved && game.Seat(now.Rally.LatestTurn()[0].By) == solver
}

// Undo takes back a step of the turn under way.
func (p *Practice) Undo() error {
	if !p.CanUndo() {
		return game.ErrNothingToUndo
	}
	p.Steps = p.Steps[:len(p.Steps)-1]
	p.Version++
	return nil
}

// Step plays a step. A turn that still wins in time gets the longest defence;
// any other starts the puzzle again.
func (p *Practice) Step(move game.Move) error {
	now, seat, turnsLeft := p.Position()
	if err := now.Play(seat, move); err != nil {
		return err
	}
	p.Steps += string(move)
	p.Version++
	position, side := now.Rally.Position, pitch.Side(seat)
	if position.Ending == pitch.Running && position.Mover == side {
		return nil
	}
	wins, defence, err := Judge(now, seat, turnsLeft-1)
	switch position.Play(defence); {
	case err != nil:
		return err
	case !wins:
		p.Steps = ""
		p.conclude(Wrong, 0)
	case position.Ending != pitch.Running:
		p.Steps += defence.String()
		p.conclude(Solved, p.Streak+1)
	default:
		p.Steps, p.Verdict = p.Steps+defence.String(), Right
	}
	return nil
}

func (p *Practice) conclude(verdict Verdict, streak int) {
	if p.Counts {
		p.Streak, p.Best, p.Day = streak, max(p.Best, streak), max(p.Day, p.Daily)
	}
	p.Verdict, p.Counts = verdict, false
}
