package table

import (
	"iter"
	"slices"
	"time"

	"kickabout/game"
)

// View is a match as one viewer may have it. It lacks the seed until the end, the invite code unless
// they are the host, and other seats' orders until those are launched.
type View struct {
	*game.Match
	// Own holds the viewer's seats, and Seat the one that they would act for now, or game.Nobody.
	Own  game.Seats
	Seat game.Seat
	// Until is when the turn or the invitation runs out, if either can.
	Until time.Time
	// NeedsCode says that it is joined with an invite code.
	NeedsCode bool
	// Cursor is the choice under way that a press has left.
	Cursor string
	// Hint is the turn that the coach has just advised.
	Hint []game.Move

	viewer Asker
	whole  *game.Match
	made   time.Time
}

func (c *core) view(who Asker, m *game.Match) *View {
	own := m.Players.Of(who.Actor)
	v := &View{Match: redact(m, own), Own: own, Seat: m.SeatOf(who.Actor), NeedsCode: m.Code != "", viewer: who, whole: m}
	if m.Status == game.Open || m.Timed() {
		v.Until, v.made = c.service.Wall(m.Deadline), c.service.Now()
	}
	return v
}

func (c *core) views(who Asker, matches []*game.Match) []*View {
	views := make([]*View, len(matches))
	for i, m := range matches {
		views[i] = c.view(who, m)
	}
	return views
}

func redact(whole *game.Match, own game.Seats) *game.Match {
	m := *whole
	m.Requests, m.Drafts = [game.MaxSeats]string{}, [game.MaxSeats]game.Move{}
	for seat := range own.All {
		m.Drafts[seat], m.Requests[seat] = whole.Drafts[seat], whole.Requests[seat]
	}
	if !m.Status.Over() {
		m.Seed = ""
		if state, ok := m.State.(game.Secretive); ok {
			m.State = state.Concealed()
		}
	}
	if !own.Has(m.Host) {
		m.Code = ""
	}
	if m.Simultaneous() {
		m.Log = slices.Clone(m.Log)
		for i, entry := range m.Log {
			if whole.Secret(entry) {
				m.Log[i].Move = ""
			}
		}
	}
	return &m
}

// Commitment returns the hash of the seed if that decides the match's course, or else "".
func (v *View) Commitment() string { return v.whole.Commitment() }

// Awaits reports that the match waits for the viewer, to move or to accept.
func (v *View) Awaits() bool { return (v.Waiting()|v.Players.With(game.Invited))&v.Own != 0 }

// CanOfferDraw reports that the viewer could offer or accept a draw.
func (v *View) CanOfferDraw() bool { return (v.MayDraw() &^ v.DrawOffers).Has(v.Seat) }

// CanUnlock reports that the viewer has locked orders in that have not been launched.
func (v *View) CanUnlock() bool { return v.whole.LockedIn(v.Seat) >= v.Given && !v.Out(v.Seat) }

// TimeLeft is a seat's time for the match when the view was made. It is 0 without such a clock.
func (v *View) TimeLeft(seat game.Seat) time.Duration {
	if !v.Waiting().Has(seat) || v.Players[seat].Role == game.AI {
		return v.Left[seat]
	}
	return min(max(v.Left[seat]-v.Allowance()+v.Until.Sub(v.made), 0), v.Left[seat])
}

// ChangeOf returns what the match did to a seat's rating, which is zero if it did nothing.
func (v *View) ChangeOf(seat game.Seat) game.Change {
	if int(seat) >= len(v.Rated) {
		return game.Change{}
	}
	return v.Rated[seat]
}

// CanMove returns why the viewer cannot move now, or nil.
func (v *View) CanMove() error {
	_, err := v.Check(v.viewer.Actor, game.AnyVersion)
	return err
}

// Positions yields earlier positions as the viewer may have them; see game.Match.Positions.
func (v *View) Positions(lengths []int) iter.Seq2[*game.Match, error] {
	return func(yield func(*game.Match, error) bool) {
		for m, err := range v.whole.Positions(lengths) {
			if err == nil {
				m = redact(m, v.Own)
			}
			if !yield(m, err) {
				return
			}
		}
	}
}

// At returns the position after the first n entries of the log.
func (v *View) At(n int) (past *game.Match, err error) {
	for past, err = range v.Positions([]int{n}) {
	}
	return past, err
}
