package tutor

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"kickabout/game"
	"kickabout/game/rating"
)

// The actions that are not moves.
const (
	Daily   = ""        // the day's puzzle; an extra one under way waits
	Resume  = "resume"  // the puzzle under way, or else the day's
	Look    = "look"    // the puzzle as it stands
	Another = "another" // the extra puzzle under way, or else a new one; after the current version, always a new one
	Undo    = "undo"
)

// The verdicts on the last whole turn, as the catalog names them.
const fresh, right, wrong, lost, solved = "fresh", "right", "wrong", "lost", "solved"

// Notes are what is stored: a person's own practice, and the puzzles' ratings, which all share.
type Notes struct{ Own, Shared string }

// Puzzle is where someone stands in one.
type Puzzle struct {
	// Match holds the position. Solver's seat is for the person.
	Match                  *game.Match
	Solver                 game.Seat
	Version, TurnsLeft     int
	Streak, Best, Tries    int
	Daily, CanUndo, Solved bool
	Verdict                string
	// Rating is the person's, and Difficulty the puzzle's.
	Rating     rating.Rating
	Difficulty float64
	// Day is that of a daily puzzle, since 1970.
	Day int
	// Cursor is the choice under way that a press has left.
	Cursor string
}

// practice is one person's way through a book. The tags are a storage format.
type practice struct {
	// Version counts changes, so that an outdated pad is known.
	Version int `json:"version"`
	// Streak counts puzzles in a row solved at the first try.
	Streak int           `json:"streak"`
	Best   int           `json:"best"`
	Day    int           `json:"day"` // of the last daily puzzle that counted, since 1970
	Rating rating.Rating `json:"rating,omitzero"`
	Seen   []uint32      `json:"seen,omitempty"`
	// Solution is how the daily puzzle of SolvedDay was solved.
	SolvedDay int    `json:"solved_day,omitempty"`
	Solution  string `json:"solution,omitempty"`

	attempt
	// Aside waits while the person is at the other kind of puzzle, the day's or an extra one.
	Aside attempt `json:"aside,omitzero"`

	book   *Book
	shared string
}

var beginner = rating.Rating{Value: 1200, Deviation: rating.Unrated.Deviation, Volatility: rating.Unrated.Volatility}

// Puzzle applies an action to the stored notes, and returns those to store.
// An action is one of the constants, or a puzzle's version, a dot, and a move, Undo or Another.
func (b *Book) Puzzle(notes Notes, action string, now time.Time) (_ Puzzle, _ Notes, err error) {
	p := &practice{book: b, shared: notes.Shared}
	if json.Unmarshal([]byte(notes.Own), p) != nil { // a damaged note is as good as none
		p.attempt, p.Aside = attempt{}, attempt{}
	}
	p.Rating = cmp.Or(p.Rating, beginner)
	today := int(now.Unix() / (24 * 60 * 60))
	switch version, step, _ := strings.Cut(action, "."); {
	case action == Look && p.Verdict != "":
	case action == Resume:
		p.resume(today)
	case action == Daily:
		p.turnToDaily(today)
	case action == Another || step == Another:
		if !p.openExtra() || version == strconv.Itoa(p.Version) { // a button that has not seen this puzzle must not give it up
			p.turnToExtra(today)
		}
	case !p.open() || version != strconv.Itoa(p.Version):
		err = game.ErrStale
	case step == Undo:
		err = p.undo()
	default:
		err = p.step(game.Move(step))
	}
	if err != nil {
		return Puzzle{}, notes, err
	}
	own, err := json.Marshal(p)
	return p.describe(), Notes{string(own), p.shared}, err
}

// position returns the position now, the seat that solves, and how many turns it has left.
func (p *practice) position() (now game.State, solver game.Seat, turnsLeft int) {
	options, _ := p.book.Rules.Spec().Complete(nil) // the defaults are always good
	start := After(p.book.Rules.Start(game.Setup{Options: options, Seats: 2}), p.book.moves(p.Task.History))
	now = After(start, p.book.moves(p.Steps))
	return now, start.Waiting().First(), p.Task.Turns - (now.Turn()-start.Turn())/2
}

// undone returns the practice without the last step, if that belongs to a turn under way.
func (p *practice) undone() (practice, bool) {
	steps, before := p.book.moves(p.Steps), *p
	before.Steps = p.book.text(steps[:max(len(steps)-1, 0)])
	earlier, _, _ := before.position()
	now, _, _ := p.position()
	return before, len(steps) > 0 && earlier.Turn() == now.Turn()
}

func (p *practice) undo() error {
	before, possible := p.undone()
	if !possible {
		return game.ErrNothingToUndo
	}
	p.Steps, p.Version = before.Steps, p.Version+1
	return nil
}

// step plays a move. A turn that still wins in time gets the longest defence; any other starts the puzzle again.
func (p *practice) step(move game.Move) error {
	now, solver, turnsLeft := p.position()
	if err := now.Play(solver, move); err != nil {
		return err
	}
	steps := append(p.book.moves(p.Steps), move)
	if p.Steps, p.Version = p.book.text(steps), p.Version+1; now.Waiting().Has(solver) {
		p.Verdict = fresh // the last one was about another turn
		return nil
	}
	wins, defence, err := p.book.Judge(now, solver, turnsLeft-1)
	switch p.Steps, p.Verdict = p.book.text(append(steps, defence...)), right; {
	case err != nil:
	case !wins && now.Outcome() != nil:
		p.Steps = ""
		p.conclude(lost)
	case !wins:
		p.Steps = ""
		p.conclude(wrong)
	case After(now, defence).Outcome() != nil:
		p.conclude(solved)
	}
	return err
}

func (p *practice) conclude(verdict string) {
	if verdict != solved {
		p.Tries++
	} else if p.Daily != 0 {
		p.SolvedDay, p.Solution = p.Daily, p.Steps
	}
	if p.Verdict = verdict; !p.Counts {
		return
	}
	score := 1.0
	if p.Streak++; verdict != solved {
		score, p.Streak = 0, 0
	}
	p.Best, p.Day, p.Counts = max(p.Best, p.Streak), max(p.Day, p.Daily), false
	known := readRatings(p.shared)
	puzzle := p.book.ratingOf(p.Task, known)
	known[p.Task.key()] = puzzle.After([]rating.Result{{Against: p.Rating, Score: 1 - score}})
	p.Rating = p.Rating.After([]rating.Result{{Against: puzzle, Score: score}})
	if shared, err := json.Marshal(known); err == nil {
		p.shared = string(shared)
	}
}

func (p *practice) describe() Puzzle {
	state, solver, turnsLeft := p.position()
	m := &game.Match{Kind: p.book.Rules.Spec().Kind, Status: game.Running, State: state, Rules: p.book.Rules}
	m.Players = make(game.Players, 2)
	m.Players[solver].Role = game.Person
	m.Players[solver.Other()] = game.Player{Role: game.AI, Level: game.Hard}
	_, canUndo := p.undone()
	return Puzzle{
		Match: m, Solver: solver, Version: p.Version, TurnsLeft: turnsLeft, Streak: p.Streak, Best: p.Best, Tries: p.Tries,
		Daily: p.Daily != 0, CanUndo: canUndo, Solved: p.Verdict == solved, Verdict: p.Verdict,
		Day: p.Daily, Rating: p.Rating, Difficulty: cmp.Or(p.Difficulty, p.book.Guess(p.Task)),
	}
}
