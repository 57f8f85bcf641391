package web

import (
	"context"
	"time"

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

// followSeek starts or stops attending, as a view asks for.
func (k *socket) followSeek(v *access.View) {
	if !lobby.NeedsAttending(v) {
		k.attendance = attendance{}
	} else if k.attendance.shown == nil {
		k.attendance = attendance{v, time.Tick(lobby.AttendEvery)}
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
