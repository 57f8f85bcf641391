package game

import (
	"cmp"
	"strconv"
)

// MaxWatchers is how many rooms may follow one match.
const MaxWatchers = 50

// Refusals about watching.
var (
	ErrCrowded   = &Refusal{Code: "crowded", Class: Limited}
	ErrShownHere = &Refusal{Code: "shown-here", Class: Conflict}
)

// Relocate moves some seats' board to another place.
func (e *Edit) Relocate(seats Seats, to Place) error {
	switch {
	case seats == 0:
		return ErrNotPlaying
	case seats&^e.Players.In(to.Room) == 0:
		return ErrUnchanged
	}
	for seat := range seats.All {
		e.Players[seat].Place = to
	}
	e.quiet = true
	return nil
}

// GiveRoom moves everyone in one room to the match's own, once. If no room could be had, pass the same one twice.
func (e *Edit) GiveRoom(from, to Room) error {
	if !e.OwnRoom {
		return ErrUnchanged
	}
	for seat := range e.Players.In(from).All {
		e.Players[seat].Place.Room = to
	}
	e.OwnRoom, e.quiet = false, true
	return nil
}

// Rehouse moves some seats out of a room that has no board any more. Whoever is to move gets the turn's whole time.
// It returns ErrStale if one of them has gone elsewhere meanwhile.
func (e *Edit) Rehouse(seats Seats, from Room, to Place) error {
	if seats&^e.Players.In(from) != 0 {
		return ErrStale
	}
	if err := e.Relocate(seats, to); err != nil || e.OnTheClockIn(to.Room)&seats == 0 {
		return err
	}
	return e.RestartTurn(e.TurnVersion)
}

// CheckWatch returns why a room cannot begin to follow the match, or nil.
func (m *Match) CheckWatch(room Room) error {
	switch {
	case m.Players.In(room) != 0:
		return ErrShownHere
	case m.Watchers >= MaxWatchers:
		return ErrCrowded.With("Most", strconv.Itoa(MaxWatchers))
	}
	return m.MustBe(Running)
}

// LanguageIn returns the language of a room's board: the host's if they play there, or else that of
// whoever does. A tournament's matches speak its own in its community.
func (m *Match) LanguageIn(room Room) string {
	seat := m.Players.In(room).First()
	if seat == Nobody || m.Players.In(room).Has(m.Host) && m.Tournament == "" {
		seat = m.Host
	}
	if m.Tournament != "" && m.Players[seat].Place.Community == m.Community {
		return m.Language
	}
	return cmp.Or(m.Players[seat].Language, m.Language)
}
