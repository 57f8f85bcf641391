package tutor

// attempt is someone's work on one puzzle. The tags are a storage format.
type attempt struct {
	Task       Task    `json:"puzzle"`
	Difficulty float64 `json:"difficulty,omitempty"`
	Daily      int     `json:"daily"`           // its day, or 0
	Steps      string  `json:"steps"`           // both sides', since the puzzle's position
	Tries      int     `json:"tries,omitempty"` // that failed
	Counts     bool    `json:"counts"`
	Verdict    string  `json:"verdict"`
}

func (a attempt) open() bool      { return a.Verdict != "" && a.Verdict != solved }
func (a attempt) openExtra() bool { return a.open() && a.Daily == 0 }
func (a attempt) halfWay() bool   { return a.open() && a.Steps != "" }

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
		p.Steps, p.Verdict = p.Solution, solved
	}
}

// turnToExtra sets the day's puzzle aside as it stands. Giving up an extra one half way counts as a failure.
func (p *practice) turnToExtra(today int) {
	waiting := p.Aside
	if p.Daily != 0 {
		p.Aside = p.attempt
	} else if p.halfWay() && p.Counts {
		p.conclude(wrong)
	}
	if waiting.openExtra() {
		p.attempt, p.Version = waiting, p.Version+1
		return
	}
	except := append([]uint32{p.book.daily(today).key()}, p.Seen...)
	p.start(p.book.nearest(p.Rating.Value, readRatings(p.shared), except), 0)
}

func (p *practice) start(t Task, day int) {
	difficulty := p.book.ratingOf(t, readRatings(p.shared)).Value
	p.attempt = attempt{Task: t, Difficulty: difficulty, Daily: day, Counts: day == 0 || day != p.Day, Verdict: fresh}
	p.Seen = append(p.Seen, t.key())
	p.Seen = p.Seen[max(len(p.Seen)-len(p.book.Tasks)/2, 0):]
	p.Version++
}

func (b *Book) daily(day int) Task { return b.Tasks[day%len(b.Tasks)] }
