package tutor

import (
	"cmp"
	"slices"
)

// attempt is someone's work on one of a book's puzzles. The tags are a storage format.
type attempt struct {
	Task       Task    `json:"puzzle"`
	Difficulty float64 `json:"difficulty,omitempty"`
	Daily      int     `json:"daily"` // its day, or 0
	Counts     bool    `json:"counts"`
	work
}

func (a attempt) openExtra() bool { return a.open() && a.Daily == 0 }

// difficulty is the puzzle's rating as it was when the attempt began. The first format did not store it.
func (a attempt) difficulty() float64 { return cmp.Or(a.Difficulty, beginner.Value) }

// resume stays with an extra puzzle, and with an earlier day's that is half played.
func (p *practice) resume(today int) {
	if !p.openExtra() && !p.halfWay() {
		p.turnToDaily(today)
	}
}

// turnToDaily sets an extra puzzle aside as it stands. An earlier day's lapses without counting.
func (p *practice) turnToDaily(today int) {
	if p.Daily == today {
		return
	}
	waiting := p.Aside
	if p.openExtra() {
		p.Aside = p.attempt
	} else if !waiting.openExtra() {
		p.Aside = attempt{}
	}
	if waiting.Daily == today {
		p.attempt, p.Version = waiting, p.Version+1
		return
	}
	if p.start(p.book.daily(today), today); p.SolvedDay == today {
		p.Steps, p.Verdict = p.Solution, Solved
	}
}

// turnToExtra sets the day's puzzle aside as it stands. Giving up an extra one after a right turn counts as a failure.
func (p *practice) turnToExtra(today int) {
	waiting := p.Aside
	if p.Daily != 0 {
		p.Aside = p.attempt
	} else if p.halfWay() && p.desk().stand().settled != nil {
		p.count(false)
	}
	if waiting.openExtra() {
		p.attempt, p.Version = waiting, p.Version+1
		return
	}
	seen := append(slices.Clip(p.Seen), p.book.daily(today).key())
	p.start(p.book.nearest(p.Practising, p.aim(), readRatings(p.shared), seen), 0)
}

// aim is the rating of the next extra puzzle. It is the lowest at first, and nears the person's own as that becomes certain.
func (p *practice) aim() float64 {
	const settledDeviation = 65
	if p.newcomer() {
		return 0
	}
	return p.Rating.Value - 2*max(p.Rating.Deviation-settledDeviation, 0)
}

func (p *practice) newcomer() bool { return p.Rating == beginner && p.Best == 0 }

// practise turns to the extra puzzles of a theme. One that is under way is finished first if it is of that theme.
func (p *practice) practise(theme Theme, today int) {
	p.Practising = theme
	if p.Daily != 0 {
		p.turnToExtra(today)
	}
	if !p.open() || theme != "" && p.Task.Theme != theme {
		p.turnToExtra(today)
	}
	p.Version++
}

// mostSeen is how many puzzles come before one may come again.
const mostSeen = 500

func (p *practice) start(t Task, day int) {
	difficulty := readRatings(p.shared).of(t).Value
	p.attempt = attempt{Task: t, Difficulty: difficulty, Daily: day, Counts: day == 0 || day > p.Day, work: work{Verdict: Fresh}}
	p.Seen = append(p.Seen, t.key())
	p.Seen = p.Seen[max(len(p.Seen)-mostSeen, 0):]
	p.Version++
}
