package engine

import (
	"slices"

	"kickabout/game/internal/nnue"

	"kickabout/game/papersoccer/pitch"
)

// worker expands positions outside the tree's lock. What it learns on the way is its own.
type worker struct {
	judge
	style    *Style
	turns    *pitch.Turns
	position pitch.Position
	expected int // the log-odds of position, before it is expanded
	after    pitch.Position
	path     []visit
	probing  bool // the path ends in a probe
	found    tree
	outcomes []outcome // one for each edge of found
	order    []uint64  // a sort key above the index of an edge of found
	searched []uint64

	memo memo
	form form
	bias [2]bias // by mover
}

// outcome is what is known of a turn and the position after it, besides its edge.
type outcome struct {
	arrival
	hash             uint64
	known            Score
	cached, recalled bool
}

func bestFirst(score Score, edge uint32) uint64 {
	return uint64(int(Win)-int(score))<<32 | uint64(edge)
}

const (
	noMargin = 1 << 20
	unscored = -Win
)

// expand scores the turns of w.position into w.found. It returns the width,
// or 0 if no turn was left out. Below the root only one lost turn is kept.
func (w *worker) expand(width int, root bool) int {
	w.found.reset()
	w.order, w.outcomes = w.order[:0], w.outcomes[:0]
	margin := w.margin(width, root)
	skipped := w.list(width, untried, margin)
	best := w.scoreFrom(0, root)
	if more := w.shortfall(best); skipped && more > 0 {
		scored := len(w.order)
		skipped = w.list(width, margin, margin+more)
		best = max(best, w.scoreFrom(scored, root))
	}
	w.noteForm(best)
	slices.Sort(w.order)
	if w.style.EndDoubt+w.style.TwinDoubt > 0 {
		w.doubtLookalikes()
	}
	if w.turns.Complete() && !skipped {
		return 0
	}
	return width
}

func (w *worker) margin(width int, root bool) int {
	for listing, margin := range w.style.Margins {
		if width == w.style.FirstWidth<<(2*listing) && margin > 0 && !root {
			return int(margin * nnue.One)
		}
	}
	return noMargin
}

// shortfall is how much to widen the margin when the best turn is worse than expected, since a good one may have been pruned.
func (w *worker) shortfall(best Score) int {
	switch {
	case best.Won():
		return 0
	case best.Lost():
		return noMargin
	}
	return int(w.style.Shortfall * float32(w.expected-best.logOdds()-nnue.One))
}

// list adds the turns whose gap is from least up to limit, and reports whether any is beyond that.
func (w *worker) list(width, least, limit int) (skipped bool) {
	from := departure(&w.position)
	for w.turns.Start(&w.position, width); w.turns.Next(); {
		o := outcome{hash: w.turns.Hash(), arrival: arrival{from ^ w.turns.Hash(), w.turns.End()}}
		if gap := w.form.gap(o.turn); gap < least || gap >= limit {
			skipped = skipped || gap >= limit
			continue
		}
		w.order = append(w.order, uint64(o.end)<<32|uint64(len(w.outcomes)))
		w.outcomes = append(w.outcomes, o)
		w.found.add(w.turns.Steps(), unscored)
	}
	return skipped
}

// scoreFrom scores the turns from a place in w.order on, keys them by their scores, and returns the best score.
func (w *worker) scoreFrom(first int, root bool) Score {
	fresh := w.order[first:]
	for _, key := range fresh { // in a loop of their own, the reads from memory overlap
		e, o := &w.found.edges[uint32(key)], &w.outcomes[uint32(key)]
		e.seen, o.recalled = w.memo.get(o.hash)
		o.known, o.cached = w.cache.get(o.hash)
	}
	// Turns that end on one point look alike to the network, which only pays for differences.
	slices.Sort(fresh)
	kept, best, longestLoss := w.order[:first], -Win, -Win
	for _, key := range fresh {
		i := uint32(key)
		e := &w.found.edges[i]
		if e.score = w.score(e, &w.outcomes[i]); e.score.Lost() && !root {
			if e.score <= longestLoss {
				continue
			}
			longestLoss = e.score
		}
		kept, best = append(kept, bestFirst(e.score, i)), max(best, e.score)
		if e.score.Won() && !root {
			break
		}
	}
	w.order = kept
	return best
}

func (w *worker) score(e *edge, o *outcome) Score {
	w.evaluations++
	if !o.recalled {
		w.after = w.position
		if w.after.Play(w.found.turn(e)); w.after.Ending != pitch.Running {
			e.seen = impression{}
			return ended(w.position.Mover, &w.after)
		}
		e.seen = w.look(&w.after)
		w.memo.put(o.hash, e.seen)
	}
	switch {
	case e.seen.class == 0:
		return conceding
	case o.cached:
		return o.known.before()
	}
	return -squash(w.bias[w.position.Mover&1].correct(o.arrival, e.seen))
}

func (w *worker) noteForm(best Score) {
	if w.style.Margins[0] == 0 || best.Lost() {
		return
	}
	top := best.logOdds()
	for i, e := range w.found.edges {
		if e.score != unscored {
			w.form.note(w.outcomes[i].turn, top-e.score.logOdds())
		}
	}
}

// doubtLookalikes marks down turns that resemble better ones. The network errs
// alike on all of them, so without this one refuted idea is tried many times over.
func (w *worker) doubtLookalikes() {
	var (
		ends  [256]uint8
		twins [1 << 10]uint8
	)
	for at, key := range w.order {
		i := uint32(key)
		e, end := &w.found.edges[i], w.outcomes[i].end
		if e.score.proven() {
			continue
		}
		class := e.seen.class >> 6
		doubt := w.style.EndDoubt*Score(ends[end]) + w.style.TwinDoubt*Score(twins[class])
		ends[end], twins[class] = min(ends[end]+1, 4), min(twins[class]+1, 3)
		e.score = max(e.score-doubt, 1-Sure)
		w.order[at] = bestFirst(e.score, i)
	}
	slices.Sort(w.order)
}
