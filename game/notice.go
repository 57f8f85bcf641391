package game

import (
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

func (e *Edit) planNotice() {
	e.ToNotice, e.NoticeAt = 0, 0
	if e.Timed() && e.Allowance() >= slowTurn {
		wanted := e.Players.Where(func(p Player) bool { return p.Role == Person && p.Preferences.Notice != "" })
		e.ToNotice = e.Waiting() & wanted &^ e.Call.Seats
	}
	if e.ToNotice != 0 {
		e.NoticeAt = e.now.Add(noticeAfter)
	}
}

// NoticeDue reports that it is time to tell some players that it is their move.
func (m *Match) NoticeDue(now Instant) bool { return m.NoticeAt != 0 && now >= m.NoticeAt }

// GiveNotice calls the players who are away, and plans another look for those who are present. It yields to a reminder.
func (e *Edit) GiveNotice(present Seats) {
	e.quiet, e.NoticeAt = true, 0
	if e.Reminded || e.now >= e.remindAt() {
		return
	}
	e.call(e.ToNotice&e.Waiting()&^present, YourMove)
	if e.ToNotice &= e.Waiting() & present; e.ToNotice != 0 {
		e.NoticeAt = e.now.Add(noticeAfter)
	}
}

// JustMoved reports that an actor has moved in this match so lately that they need no notice.
func (m *Match) JustMoved(a Actor, now Instant) bool {
	last, moved := m.lastMove(m.Players.Of(a))
	return moved && now.Sub(m.Started)-last.At < stillPlaying
}
