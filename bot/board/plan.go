package board

import (
	"net/http"
	"time"

	"kickabout/bot/discord"
)

// step is one thing to do for a board.
type step uint8

const (
	finish      step = iota
	wait             // until the situation's notBefore
	restartTurn      // it is about to be shown late
	editPing         // its countdown changes along with the board's
	edit
	supersede // the message is of no more use
	post
	tolerate // the bot cannot edit the message, but it shows the position
	unwatch
	rehouse
	strand
	removePing
	ping
	startThread
	drop
)

// situation is all that a plan depends on.
type situation struct {
	want want
	row  Row
	// now is when the row was read.
	now time.Time
	// paused is until when this process must leave the board alone.
	paused time.Time
	// answerComing says that an interaction is about to post in the room, or to bring a token for it.
	answerComing bool
	// canEdit and canPost say that this process has a token for the message, and for the room.
	canEdit, canPost bool

	last step
	// refusal is Discord's answer to that, if it was no.
	refusal *discord.Error
	// taken holds the steps that this visit has taken.
	taken [drop + 1]bool
	// revived says that the board was stranded, and has been drawn since.
	revived bool
}

// next compares what is wanted with what is there, and says what to do about it.
func (s *situation) next() step {
	switch {
	case s.refusal != nil:
		return s.afterRefusal()
	case s.revived && s.want.late && !s.taken[restartTurn]:
		return restartTurn
	}
	chosen := s.nextInDiscord()
	if chosen != finish && s.now.Before(s.notBefore()) {
		return wait
	}
	if expired := !s.row.Expires.IsZero() && !s.now.Before(s.row.Expires); chosen == finish && expired && s.settled() {
		return drop
	}
	return chosen
}

// settled reports that nothing more will happen to a board, and that no request for it can still arrive.
func (s *situation) settled() bool {
	return s.want.done && s.row.Recheck.IsZero() && s.taken == [drop + 1]bool{}
}

func (s *situation) nextInDiscord() step {
	w, row := s.want, s.row
	switch {
	case s.outdated():
		return s.redraw()
	case row.Notice != "" && row.Noticed != w.call:
		return removePing
	case w.call != 0 && row.Noticed != w.call:
		return ping
	case w.thread && !row.Stranded && !s.taken[startThread]:
		return startThread
	}
	return finish
}

func (s *situation) outdated() bool {
	return s.row.Shown != s.want.shown || s.recheckDue() || s.gotToken() && !s.taken[strand]
}

// gotToken reports that a board was given up for want of a token, and that this process has one.
func (s *situation) gotToken() bool {
	return s.row.Stranded && s.row.TokenOnly && !s.want.left && (s.canEdit || s.canPost)
}

func (s *situation) recheckDue() bool { return !s.row.Recheck.IsZero() && !s.now.Before(s.row.Recheck) }

func (s *situation) redraw() step {
	w, row := s.want, s.row
	editable := s.gotToken() && s.canEdit && !s.taken[edit]
	needsMessage := row.Message == "" || row.Superseded && !editable
	unseen := needsMessage || SeenVersion(row) < w.turnVersion
	switch {
	case w.left && (row.Message == "" || row.Stranded):
		return tolerate
	case w.left:
		return edit
	case s.answerComing && (needsMessage || row.TokenOnly && !s.canEdit):
		return wait
	case w.late && unseen && !row.Stranded && !s.taken[restartTurn]: // a stranded board gets its time once it is back
		return restartTurn
	case needsMessage:
		return post
	case w.reminder && row.Notice != "" && row.Noticed == w.call && !row.Stranded && !s.taken[editPing]:
		return editPing
	}
	return edit
}

// errNoToken says that a room that the bot is not in has no interaction young enough to draw with.
var errNoToken = &discord.Error{Status: http.StatusUnauthorized, Cause: "no interaction's token is left", Unsent: true}

func (s *situation) afterRefusal() step {
	w, row, code := s.want, s.row, s.refusal.Code
	posting := s.last == post || s.last == rehouse
	uneditable := s.refusal == errNoToken || code == discord.TooManyEdits
	forbidden := code == discord.NoAccess || code == discord.NoPermission
	inSight := !posting && !row.Spectator && w.version != 0 && SeenVersion(row) == w.version
	replaceable := uneditable || code == discord.ThreadArchived || code == discord.MessageGone && !w.disposable
	switch {
	case w.left, inSight && (uneditable || forbidden):
		return tolerate
	case !posting && replaceable: // only a new message wakes an archived thread
		return supersede
	case row.Spectator:
		return unwatch
	case w.movable && !s.taken[rehouse]:
		return rehouse
	}
	return strand
}

func (s *situation) notBefore() time.Time { return later(s.paused, s.row.Due) }

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
