package throttle

import (
	"context"
	"sync"
)

// Room is how many of something one person, one address and all callers may hold at once. A zero leaves a person or an address unbounded.
type Room struct{ Person, Address, All int }

// Slots keeps callers within a Room.
type Slots struct {
	room Room

	mu                 sync.Mutex
	persons, addresses tally
	total              int
}

// tally leaves out the key "", and those that hold nothing.
type tally map[string]int

func (t tally) add(key string, n int) {
	if t[key] += n; key == "" || t[key] == 0 {
		delete(t, key)
	}
}

func (t tally) reaches(key string, bound int) bool { return bound > 0 && t[key] >= bound }

// NewSlots returns slots that are all free.
func NewSlots(room Room) *Slots { return &Slots{room: room, persons: tally{}, addresses: tally{}} }

// Take returns what frees the slot again, or nil if there is none.
func (s *Slots) Take(c Caller) (free func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.persons.reaches(c.Person, s.room.Person) || s.addresses.reaches(c.Address, s.room.Address) || s.total >= s.room.All {
		return nil
	}
	s.count(c, 1)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.count(c, -1)
	}
}

// Hold takes a slot until ctx ends, or reports that there is none.
func (s *Slots) Hold(ctx context.Context, c Caller) bool {
	free := s.Take(c)
	if free != nil {
		context.AfterFunc(ctx, free)
	}
	return free != nil
}

func (s *Slots) count(c Caller, n int) {
	s.persons.add(c.Person, n)
	s.addresses.add(c.Address, n)
	s.total += n
}
