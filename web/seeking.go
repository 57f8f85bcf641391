package web

import (
	"context"
	"sync"
	"time"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/lobby"
)

// seek leaves a seek that meets nobody unless a page soon shows it.
func (s *Site) seek(ctx context.Context, who access.Asker, w lobby.Wish) (*access.View, error) {
	v, err := s.Service.Lobby.Seek(ctx, who, w)
	if err != nil {
		return nil, err
	}
	return v, s.Service.Lobby.Attend(ctx, v, true)
}

// attendance is a socket's care for its viewer's seek. The zero value has none.
type attendance struct {
	shown *access.View
	// rollCalls says when to ask whether the page is still there. An open socket alone does not show that.
	rollCalls <-chan time.Time
}

// seekersPages counts this process's sockets on each seek, so that closing one tab leaves the seek to another.
type seekersPages struct {
	mu    sync.Mutex
	count map[game.ID]int
}

// add returns how many there are afterwards.
func (p *seekersPages) add(seek game.ID, n int) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.count == nil {
		p.count = map[game.ID]int{}
	}
	if p.count[seek] += n; p.count[seek] == 0 {
		delete(p.count, seek)
	}
	return p.count[seek]
}

// followSeek starts or stops attending, as a view asks for.
func (k *socket) followSeek(v *access.View) {
	switch needed, attending := lobby.NeedsAttending(v), k.attendance.shown != nil; {
	case needed && !attending:
		k.attendance = attendance{v, time.Tick(lobby.AttendEvery)}
		k.seekers.add(v.ID, 1)
		k.attend(true)
	case attending && !needed:
		k.seekers.add(v.ID, -1)
		k.attendance = attendance{}
	}
}

// leaveSeek is for the socket's end.
func (k *socket) leaveSeek() {
	seek := k.attendance.shown
	if seek == nil || k.seekers.add(seek.ID, -1) > 0 {
		return
	}
	k.attend(false)
	if k.seekers.add(seek.ID, 0) > 0 { // a page has opened meanwhile
		k.attend(true)
	}
}

// attend only logs a failure, since the seek then counts as left alone within seconds.
func (k *socket) attend(present bool) {
	if k.attendance.shown == nil {
		return
	}
	ctx, cancel := context.WithTimeout(k.alive, requestTimeout)
	defer cancel()
	if err := k.Service.Lobby.Attend(ctx, k.attendance.shown, present); err != nil && k.alive.Err() == nil {
		k.Log.Warn("a seeker's presence was not stored", "error", err)
	}
}
