package engine

// form is a history heuristic: how far each turn has been behind the best, in log-odds, wherever it was legal.
// Most turns come up in position after position, and are as bad in each.
type form [1 << 15]formEntry

type formEntry struct {
	check uint16
	gap   int16
}

// untried is the gap of a turn that has not been scored yet.
const untried = -1

func (f *form) gap(turn uint64) int {
	entry, gap := f[turn%uint64(len(f))], untried
	if entry.check == uint16(turn>>48)|1 {
		gap = int(entry.gap)
	}
	return gap
}

// note lowers a turn's gap at once, but raises it only slowly.
func (f *form) note(turn uint64, gap int) {
	const inertia = 32
	if known := f.gap(turn); known != untried && gap > known {
		gap = known + (gap-known)/inertia
	}
	f[turn%uint64(len(f))] = formEntry{uint16(turn>>48) | 1, int16(gap)}
}
