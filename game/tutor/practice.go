package tutor

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"kickabout/game"
	"kickabout/game/rating"
)

// The actions that choose a puzzle.
const (
	Daily   = ""        // the day's puzzle; an extra one under way waits
	Resume  = "resume"  // the puzzle under way, or else the day's
	Look    = "look"    // the puzzle as it stands, or the day's if there is none
	Another = "another" // the extra puzzle under way, or else a new one; after the current version, always a new one
	// Practise, with a theme or AnyTheme after it, turns to extra puzzles of that theme.
	Practise = "theme-"
	AnyTheme = "any"
)

// IsMove reports whether what follows the version in an action is one of the game's own moves.
func IsMove(step string) bool {
	return !slices.Contains([]string{Another, Undo, Hint, Reveal, Retry, Earlier, Later}, step)
}

// Notes are what is stored: a person's own practice, and the puzzles' ratings, which all share.
type Notes struct{ Own, Shared string }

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
	SolvedDay  int    `json:"solved_day,omitempty"`
	Solution   string `json:"solution,omitempty"`
	Practising Theme  `json:"practising,omitempty"`

	attempt
	// Aside waits while the person is at the other kind of puzzle, the day's or an extra one.
	Aside attempt `json:"aside,omitzero"`

	book   *Book
	shared string
}

var beginner = rating.Rating{Value: 1200, Deviation: rating.Unrated.Deviation, Volatility: rating.Unrated.Volatility}

// Puzzle applies an action to the stored notes, and returns those to store.
// An action is one that chooses a puzzle, or a puzzle's version, a dot, and a move, an action on it or Another.
func (b *Book) Puzzle(notes Notes, action string, now time.Time) (Puzzle, Notes, error) {
	p := &practice{book: b, shared: notes.Shared}
	if json.Unmarshal([]byte(notes.Own), p) != nil { // a damaged note is as good as none
		p.attempt, p.Aside = attempt{}, attempt{}
	}
	p.Rating = cmp.Or(p.Rating, beginner)
	if err := p.apply(action, int(now.Unix()/(24*60*60))); err != nil {
		return Puzzle{}, notes, err
	}
	own, err := json.Marshal(p)
	return p.describe(), Notes{string(own), p.shared}, err
}

func (p *practice) apply(action string, today int) error {
	version, step, _ := strings.Cut(action, ".")
	current := version == strconv.Itoa(p.Version)
	switch theme, choosing := strings.CutPrefix(action, Practise); {
	case action == Look && p.Verdict != "":
	case action == Resume || action == Look:
		p.resume(today)
	case action == Daily:
		p.turnToDaily(today)
	case choosing && theme == AnyTheme:
		p.practise("", today)
	case choosing && slices.Contains(p.book.Themes, Theme(theme)):
		p.practise(Theme(theme), today)
	case action == Another || step == Another:
		if !p.openExtra() || current { // a button that has not seen this puzzle must not give it up
			p.turnToExtra(today)
		}
	case !current || p.Verdict == "":
		return game.ErrStale
	default:
		return p.workOn(step)
	}
	return nil
}

func (p *practice) desk() desk {
	b := p.book
	return desk{&p.work, newProblems(b.Rules).of(p.Task), b, b.setup(), b.moves(p.Task.History), p.Task.Turns}
}

func (p *practice) workOn(action string) error {
	if err := p.desk().do(action); err != nil {
		return err
	}
	p.Version++
	switch {
	case p.Verdict == Solved:
		if p.count(true); p.Daily != 0 {
			p.SolvedDay, p.Solution = p.Daily, p.Steps
		}
	case p.Tries > 0 || p.Verdict == Revealed:
		p.count(false)
	}
	return nil
}

// count lets the first result of a puzzle move the streak and both ratings. One that is solved with a hint moves nothing.
func (p *practice) count(solved bool) {
	counts := p.Counts && (!solved || p.Hints == 0)
	if p.Counts, p.Day = false, max(p.Day, p.Daily); !counts {
		return
	}
	score := 1.0
	if p.Streak++; !solved {
		score, p.Streak = 0, 0
	}
	p.Best = max(p.Best, p.Streak)
	known := readRatings(p.shared)
	puzzle := known.of(Task{History: p.Task.History, Rating: p.difficulty()})
	known[p.Task.key()] = puzzle.After([]rating.Result{{Against: p.Rating, Score: 1 - score}})
	p.Rating = p.Rating.After([]rating.Result{{Against: puzzle, Score: score}})
	if shared, err := json.Marshal(known); err == nil {
		p.shared = string(shared)
	}
}

func (p *practice) describe() Puzzle {
	puzzle := p.desk().describe(p.Version)
	puzzle.Theme = p.Task.Theme
	puzzle.Standing = Standing{
		Streak: p.Streak, Best: p.Best, Rating: p.Rating, Difficulty: p.difficulty(), Daily: p.Daily != 0, Day: p.Daily,
		Practising: p.Practising, Themes: p.book.Themes, Newcomer: p.newcomer(),
	}
	return puzzle
}
