// Package tournament holds knockouts, Swisses, leagues and arenas: entries, pairings, results and standings.
package tournament

import (
	"errors"
	"math/bits"
	"slices"
	"time"

	"kickabout/game"
)

// Bounds of a tournament. MaxEntrants is a knockout's; see Tournament.Capacity.
const (
	MinEntrants = 3
	MaxEntrants = 32
	MaxRounds   = 15 // of a Swiss
	MaxBestOf   = 7

	maxSwiss, maxLeague, maxArena = 128, 20, 256
)

// Format is how a tournament finds its champion.
type Format string

// The formats.
const (
	Knockout Format = "knockout"
	Swiss    Format = "swiss"
	League   Format = "league"
	Arena    Format = "arena"
)

// Formats lists them all.
var Formats = []Format{Knockout, Swiss, League, Arena}

// Tournament is an event in one room. The tags are a storage format.
type Tournament struct {
	ID       game.ID       `json:"id"`
	Revision int           `json:"revision"`
	Status   game.Status   `json:"status"`
	Kind     game.Kind     `json:"game"`
	Place    game.Place    `json:"place"`
	Host     game.UserID   `json:"host"`
	TurnTime time.Duration `json:"turn_time"`
	Language string        `json:"language"`
	Entrants game.Players  `json:"entrants"` // best seed first, once it has started; late entries follow

	Name   string     `json:"name,omitempty"`
	Format Format     `json:"format,omitempty"`  // "" is a knockout
	BestOf int        `json:"best_of,omitempty"` // the games of a tie; 0 is one
	Clock  game.Clock `json:"clock,omitzero"`

	Created  time.Time `json:"created,omitzero"`
	StartsAt time.Time `json:"starts_at,omitzero"` // without it, the host starts it
	Paused   time.Time `json:"paused,omitzero"`    // since when
	Due      time.Time `json:"due,omitzero"`       // when the service must next act
	Expired  bool      `json:"expired,omitempty"`  // it was called off by the clock
	Missed   bool      `json:"missed,omitempty"`   // it was called off because the bot was down at its time

	ByAdmin      bool    `json:"by_admin,omitempty"` // its host was an admin when they set it up
	Series       *Series `json:"series,omitempty"`
	LastOfSeries bool    `json:"last_of_series,omitempty"`
	// RemindedOf is the start that the entrants have been called for. That opens the check-in, if it has one.
	RemindedOf time.Time     `json:"reminded_of,omitzero"`
	CheckIn    bool          `json:"check_in,omitempty"`
	CheckedIn  []game.UserID `json:"checked_in,omitempty"`

	Withdrawn []game.UserID `json:"withdrawn,omitempty"`
	Dropped   []game.UserID `json:"dropped,omitempty"`
	// Crowned is the revision at which it got its present champion.
	Crowned int `json:"crowned,omitempty"`
	// Moved says that someone has made a move in one of its matches.
	Moved bool `json:"moved,omitempty"`
	// Ended is when it first finished. A correction leaves that, and keeps Final until it has finished again.
	Ended time.Time `json:"ended,omitzero"`
	Final *Final    `json:"final,omitempty"`

	// Slots is a knockout's bracket as a heap: slot 1 is the champion, and slots 2n and
	// 2n+1 meet for slot n. The second half holds the first round.
	Slots []Slot `json:"slots,omitempty"`

	// A Swiss and a league pair Round by Round, from 1 to LastRound.
	Round     int       `json:"round,omitempty"`
	LastRound int       `json:"last_round,omitempty"`
	NextRound time.Time `json:"next_round,omitzero"` // when a league's opens at the latest
	Pairings  []Tie     `json:"pairings,omitempty"`
	EarlyEnd  EarlyEnd  `json:"early_end,omitzero"`

	// An arena adds to Pairings from its Queue, for its Length. Each tie's Round is its number from 1.
	Length    time.Duration `json:"length,omitempty"`
	EndsAt    time.Time     `json:"ends_at,omitzero"`
	Queue     []Waiter      `json:"queue,omitempty"`
	LookAgain time.Time     `json:"look_again,omitzero"` // when two in the queue may have their rematch
}

// IsKnockout reports that it has a bracket, rather than standings.
func (t *Tournament) IsKnockout() bool { return t.Format == "" || t.Format == Knockout }

// Capacity is how many may enter.
func (t *Tournament) Capacity() int {
	switch t.Format {
	case Swiss:
		return maxSwiss
	case League:
		return maxLeague
	case Arena:
		return maxArena
	}
	return MaxEntrants
}

// Rounds is how many rounds a started tournament has.
func (t *Tournament) Rounds() int {
	if t.IsKnockout() {
		return bits.Len(uint(len(t.Slots))) - 2
	}
	return t.LastRound
}

// TakesEntries reports that someone new could sign up now.
func (t *Tournament) TakesEntries() bool {
	late := t.Status == game.Running && (t.Format == Arena || t.Format == Swiss && t.Round < t.LastRound)
	return (t.Status == game.Open || late) && len(t.Entrants) < t.Capacity()
}

// Plays reports that a person has entered, and has neither withdrawn nor been dropped.
func (t *Tournament) Plays(user game.UserID) bool {
	i := t.entrant(user)
	return i >= 0 && !t.absent(i)
}

func (t *Tournament) entrant(user game.UserID) int {
	return slices.IndexFunc(t.Entrants, func(p game.Player) bool { return p.User == user && user != "" })
}

func (t *Tournament) absent(entrant int) bool {
	return entrant == Bye || t.struck(entrant) || slices.Contains(t.Withdrawn, t.Entrants[entrant].User)
}

// struck reports that an entrant cannot come back, nor be champion.
func (t *Tournament) struck(entrant int) bool {
	return t.Entrants[entrant].Role == game.Forgotten || slices.Contains(t.Dropped, t.Entrants[entrant].User)
}

func without(users []game.UserID, user game.UserID) []game.UserID {
	return slices.DeleteFunc(users, func(other game.UserID) bool { return other == user })
}

// Forget takes an erased person out. In a finished tournament they keep their place, without a name.
func (t *Tournament) Forget(user game.UserID) {
	if t.Status == game.Finished {
		t.Final = t.final()
	}
	if t.Host == user {
		t.Host = ""
	}
	if t.Host == "" && t.Series != nil && !t.ByAdmin { // an admin's series is the server's
		t.Series, t.LastOfSeries = nil, true
	}
	if i := t.entrant(user); i >= 0 && t.Status == game.Open {
		t.Entrants = slices.Delete(t.Entrants, i, i+1)
	} else if i >= 0 {
		t.Entrants[i] = game.Player{Role: game.Forgotten}
	}
	t.Withdrawn, t.Dropped = without(t.Withdrawn, user), without(t.Dropped, user)
	t.CheckedIn = without(t.CheckedIn, user)
}

// Check returns an error if a stored tournament does not hold together.
func (t *Tournament) Check() error {
	started := t.Status == game.Running || t.Status == game.Finished
	outside := func(entrant int) bool { return entrant < Bye || entrant >= len(t.Entrants) }
	straySlot := func(s Slot) bool { return outside(s.Entrant) }
	strayTie := func(tie Tie) bool {
		bye := tie.Sides[1] == Bye && t.Format != Arena
		return tie.Sides[0] < 0 || tie.Sides[1] < 0 && !bye || slices.ContainsFunc(tie.Sides[:], outside)
	}
	strayWaiter := func(w Waiter) bool { return w.Entrant < 0 || outside(w.Entrant) }
	switch {
	case !t.ID.IsTournament() || t.Kind == "" || !t.IsKnockout() && !slices.Contains(Formats, t.Format):
		return errors.New("its settings are missing")
	case t.Series != nil && !t.Series.Valid():
		return errors.New("its series has no day or time")
	case !started:
	case len(t.Entrants) == 0 || slices.ContainsFunc(t.Pairings, strayTie) || slices.ContainsFunc(t.Queue, strayWaiter):
		return errors.New("its pairings do not fit its entrants")
	case t.Final != nil && !t.Final.fits(t):
		return errors.New("its final standings do not fit its entrants")
	case !t.IsKnockout():
	case len(t.Slots) < 4 || bits.OnesCount(uint(len(t.Slots))) != 1 || slices.ContainsFunc(t.Slots, straySlot):
		return errors.New("its bracket does not fit its entrants")
	case t.Status == game.Finished && t.Slots[1].Entrant < 0:
		return errors.New("it is finished, but has no champion")
	}
	return nil
}
