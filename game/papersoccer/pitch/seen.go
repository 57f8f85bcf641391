package pitch

import "math/bits"

// seenSet is a set of hashes with a cheap reset: a slot is in use only if its low byte is the current epoch.
type seenSet struct {
	slots []uint64
	epoch uint8
	used  int // the most slots since they were cleared
}

func newSeenSet(capacity int) seenSet {
	return seenSet{slots: make([]uint64, max(1<<bits.Len(uint(capacity+capacity/2)), fewSlots))}
}

// reset empties the set, and has it use so many slots: a power of two.
func (s *seenSet) reset(slots int) {
	if s.epoch++; s.epoch == 0 {
		clear(s.slots[:s.used])
		s.epoch, s.used = 1, 0
	}
	s.slots, s.used = s.slots[:slots], max(s.used, slots)
}

// add reports whether the hash is new.
func (s *seenSet) add(hash uint64) bool {
	mask, entry := uint64(len(s.slots)-1), hash&^0xff|uint64(s.epoch)
	for i := hash & mask; ; i = (i + 1) & mask {
		switch slot := &s.slots[i]; {
		case uint8(*slot) != s.epoch:
			*slot = entry
			return true
		case *slot == entry:
			return false
		}
	}
}
