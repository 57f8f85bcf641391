package game

import (
	"context"
	"time"
)

// Notice is where a person wants to be told that it is their move. "" is nowhere.
type Notice string

// The places for a notice.
const (
	NoticeInRoom Notice = "channel"
	NoticeByDM   Notice = "dm"
)

const (
	// slowTurn is the shortest turn that has a notice, and noticeAfter how long it first waits for a move.
	slowTurn    = 15 * time.Minute
	noticeAfter = time.Minute
	// stillPlaying is how long after a move, in any match, a person is taken to be there.
	stillPlaying = 5 * time.Minute
)

func (e *edit) planNotice() {
	e.ToNotice, e.NoticeAt = 0, 0
	if e.Timed() && e.Allowance() >= slowTurn {
		wanted := e.Players.Where(func(p Player) bool { return p.Role == Person && p.Taste.Notice != "" })
		e.ToNotice = e.Waiting() & wanted &^ e.Call.Seats
	}
	if e.ToNotice != 0 {
		e.NoticeAt = e.now.Add(noticeAfter)
	}
}

func (m *Match) noticeDue(now Instant) bool { return m.NoticeAt != 0 && now >= m.NoticeAt }

// giveNotice calls those who are away, and looks again later for the others. A reminder takes its place.
func (e *edit) giveNotice(present Seats) {
	e.quiet, e.NoticeAt = true, 0
	if e.Reminded || e.now >= e.remindAt() {
		return
	}
	e.call(e.ToNotice&e.Waiting()&^present, YourMove)
	if e.ToNotice &= e.Waiting() & present; e.ToNotice != 0 {
		e.NoticeAt = e.now.Add(noticeAfter)
	}
}

// present returns those who are owed a notice now, but have just moved somewhere.
func (s *Service) present(ctx context.Context, m *Match) (seats Seats, err error) {
	now := s.now()
	if !m.noticeDue(now) {
		return 0, nil
	}
	for seat := range m.ToNotice.All {
		own, err := s.OwnMatches(ctx, m.Players[seat].User)
		if err != nil {
			return 0, err
		}
		for _, other := range own {
			if e, moved := other.lastMove(other.Players.Of(m.Players[seat].Actor())); moved && now.Sub(other.Started)-e.At < stillPlaying {
				seats |= seat.Only()
			}
		}
	}
	return seats, nil
}
