package engine

import (
	"cmp"
	"slices"

	"kickabout/game/papersoccer/pitch"
)

// opening is how a search plays while much of the pitch is untouched. The network rates nearly every
// turn there alike, so the tree tells little, and what decides a rally is a sudden attack.
// The zero value changes nothing.
type opening struct {
	attack float64 // share of the search's second half that looks for a win by attacks
	guard  float64 // share of the whole that looks for one against the chosen turn

	homing   float32 // from 1 on an open pitch to 0 once the network knows better
	homeward int     // the change of y on a step toward the mover's own goal
	rowsLeft int     // to the last row that is safe to go back to; negative beyond it
}

func openingOf(p *pitch.Position) opening {
	const (
		attack, guard            = 0.7, 0.45
		homingEnds, homingAtFull = 0.365, 0.62
		unsafeRows               = 2
	)
	open := openness(p)
	o := opening{
		attack:   attack * open * open,
		guard:    guard * open * open,
		homing:   float32(min(max((open-homingEnds)/(homingAtFull-homingEnds), 0), 1)),
		homeward: 1,
		rowsLeft: p.RowsUp(p.Mover) + p.Pitch.Length/2 - unsafeRows,
	}
	if p.Mover == pitch.Down {
		o.homeward = -1
	}
	return o
}

// openness is the share of the points inside the border that the ball has not touched.
func openness(p *pitch.Position) float64 {
	columns, rows, untouched := p.Pitch.Width-1, p.Pitch.Length-1, 0
	for x := range columns {
		for y := range rows {
			if !p.Bounces(pitch.At(x+1, y+2)) {
				untouched++
			}
		}
	}
	return float64(untouched) / float64(columns*rows)
}

// pull is what a turn of the root gains in worth by leading toward the mover's own goal.
func (o *opening) pull(turn pitch.Steps) float32 {
	const perRow, most = 0.03, 0.1
	if o.homing == 0 {
		return 0
	}
	rowsLeft := o.rowsLeft
	for _, d := range turn {
		_, dy := d.Delta()
		rowsLeft -= dy * o.homeward
	}
	rows := max(o.rowsLeft, 0) - max(rowsLeft, 0)
	return o.homing * min(max(perRow*float32(rows), -most), most)
}

// sortHomeward puts the root's untried turns in the order of their scores with the pull.
func (t *tree) sortHomeward() {
	root := &t.nodes[0]
	if t.opening.homing == 0 || root.score.proven() {
		return
	}
	appeal := func(e edge) float32 { return float32(e.score) + float32(Sure)*t.opening.pull(t.turn(&e)) }
	slices.SortStableFunc(t.edgesOf(root)[root.tried:], func(a, b edge) int { return cmp.Compare(appeal(b), appeal(a)) })
}
