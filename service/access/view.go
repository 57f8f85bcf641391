package access

import (
	"slices"
	"strconv"
	"time"

	"kickabout/game"
)

// View is a match as one viewer may have it. It lacks the seed until the end, the invite code unless
// they are the host, other seats' orders until those are launched, and every token's hash.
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
	// Locked holds the viewer's own orders, from their lock to the launch.
	Locked game.Move

	made game.Instant
}

// View returns a match as the asker may have it now. It does not check that they may see it.
func (who Asker) View(m *game.Match, now game.Moment) *View {
	own := m.Players.Of(who.Actor)
	v := &View{Match: redact(m, own), Own: own, Seat: m.SeatOf(who.Actor), NeedsCode: m.Code != "", made: now.Instant}
	if i := m.LockedIn(v.Seat); i >= 0 {
		v.Locked = m.Log[i].Move
	}
	if m.Status == game.Open || m.Timed() {
		v.Until = now.WallOf(m.Deadline)
	}
	return v
}

func redact(whole *game.Match, own game.Seats) *game.Match {
	m := *whole
	m.Players = withoutTokens(whole.Players)
	m.Requests, m.Drafts = [game.MaxSeats]string{}, [game.MaxSeats]game.Move{}
	for seat := range own.All {
		m.Drafts[seat], m.Requests[seat] = whole.Drafts[seat], whole.Requests[seat]
	}
	if !own.Has(m.Host) {
		m.Code = ""
	}
	if m.Status.Over() {
		return &m
	}
	m.Seed = ""
	if state, ok := m.State.(game.Secretive); ok {
		m.State = state.Concealed()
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

// withoutTokens puts a seat's number in the place of each hash, which still shows who shares a device.
func withoutTokens(players game.Players) game.Players {
	shown := slices.Clone(players)
	for seat, p := range players {
		if p.TokenHash != "" {
			shown[seat].TokenHash = strconv.Itoa(int(players.Of(p.Actor()).First()))
		}
	}
	return shown
}

// Awaits reports that the match waits for the viewer, to move or to accept.
func (v *View) Awaits() bool { return (v.Waiting()|v.Players.With(game.Invited))&v.Own != 0 }

// CanOfferDraw reports that the viewer could make the first offer of a draw.
func (v *View) CanOfferDraw() bool { return v.DrawOffers == 0 && v.MayDraw().Has(v.Seat) }

// CanAnswerDraw reports that the viewer could accept or decline a draw.
func (v *View) CanAnswerDraw() bool {
	return v.DrawOffers != 0 && (v.MayDraw() &^ v.DrawOffers).Has(v.Seat)
}

// CanWithdrawDraw reports that the viewer's own offer stands.
func (v *View) CanWithdrawDraw() bool { return (v.MayDraw() & v.DrawOffers).Has(v.Seat) }

// CanReport reports that the viewer could report the match to its moderators.
func (v *View) CanReport() bool {
	return v.Own&v.Players.With(game.Person) != 0 && v.CheckReport() == nil
}

// CanUnlock reports that the viewer has locked orders in that have not been launched.
func (v *View) CanUnlock() bool { return v.LockedIn(v.Seat) >= v.Given && !v.Out(v.Seat) }

// TimeLeft is a seat's time for the match when the view was made. It is 0 without such a clock.
func (v *View) TimeLeft(seat game.Seat) time.Duration {
	if !v.Waiting().Has(seat) || v.Players[seat].Role == game.AI {
		return v.Left[seat]
	}
	return min(max(v.Left[seat]-v.TurnAge(v.made), 0), v.Left[seat])
}

// ChangeOf returns what the match did to a seat's rating, which is zero if it did nothing.
func (v *View) ChangeOf(seat game.Seat) game.Change {
	if int(seat) >= len(v.Rated) {
		return game.Change{}
	}
	return v.Rated[seat]
}

// CanMove returns why the viewer cannot move now, or nil.
func (v *View) CanMove() error { return v.Check(v.Seat, game.AnyVersion) }
