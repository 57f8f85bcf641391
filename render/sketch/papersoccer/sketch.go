// Package papersoccer describes paper soccer to the page.
package papersoccer

import (
	"encoding/json"

	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/pitch"
	"kickabout/render/sketch"
	"kickabout/text"
)

// Sketcher implements sketch.Sketcher.
type Sketcher struct{}

// Sketch is the board as the page gets it.
type Sketch struct {
	Width  int `json:"width"`
	Length int `json:"length"`
	// Steps holds the rally from the centre spot, a digit a step, and Sides who drew each.
	Steps string `json:"steps"`
	Sides string `json:"sides"`
	// Over says that the rally has ended, so the next step kicks off on a clean pitch.
	Over bool `json:"over"`
	// Turn holds the steps of the turn under way. Ways maps each way to begin that turn to its result:
	// bounce, stop, score or concede.
	Turn string            `json:"turn"`
	Ways map[string]string `json:"ways"`
}

const (
	// waysAhead bounds Ways. It covers the steps that a player can make before the server answers the first.
	waysAhead = 160
	// waysBack is how many steps can be taken back in that time.
	waysBack = 3
)

// Sketch implements sketch.Sketcher.
func (Sketcher) Sketch(m *game.Match, mover game.Seat, l text.Language) (s sketch.Sketch, err error) {
	state := m.State.(*papersoccer.State)
	shown := state.Shown()
	sides := make([]byte, len(shown.Lines))
	for i, line := range shown.Lines {
		sides[i] = '0' + byte(line.By)
	}
	board := Sketch{
		Width: shown.Pitch.Width, Length: shown.Pitch.Length, Steps: shown.Steps().String(), Sides: string(sides),
		Over: shown.Ending != pitch.Running, Ways: map[string]string{},
	}
	s.Figures = state.Score[:]
	if board.Over {
		s.Cheer = sketch.NewCheer(l, game.Seat(shown.Scorer), shown.Reason())
	}
	if mover != game.Nobody {
		board.explore(&state.Rally)
	}
	s.Board, err = json.Marshal(board)
	return s, err
}

type way struct {
	steps    string
	position pitch.Position
}

// explore fills Ways breadth first from the ball, and then from the last few points of this turn, for an undo.
func (b *Sketch) explore(rally *papersoccer.Rally) {
	if latest := rally.LatestTurn(); len(latest) > 0 && latest[0].By == rally.Mover {
		b.Turn = b.Steps[len(b.Steps)-len(latest):]
	}
	for queue := []way{{b.Turn, rally.Position}}; len(queue) > 0 && len(b.Ways) < waysAhead; queue = queue[1:] {
		queue = append(queue, b.branch(&queue[0])...)
	}
	if b.Turn == "" {
		return
	}
	earlier := way{position: rally.Pitch.Start(rally.Lines[0].By)}
	for i, line := range rally.Lines {
		if back := len(rally.Lines) - i; back <= min(waysBack, len(b.Turn)) {
			earlier.steps = b.Turn[:len(b.Turn)-back]
			b.branch(&earlier)
		}
		earlier.position.Step(line.Step)
	}
}

// branch notes every step from a point, and returns those that bounce.
func (b *Sketch) branch(from *way) (bounces []way) {
	for d := range pitch.Direction(8) {
		if !from.position.Can(d) {
			continue
		}
		next := way{from.steps + string('0'+rune(d)), from.position}
		switch turnOver := next.position.Step(d); {
		case !turnOver:
			b.Ways[next.steps] = "bounce"
			bounces = append(bounces, next)
		case next.position.Ending == pitch.Running:
			b.Ways[next.steps] = "stop"
		case next.position.Scorer == from.position.Mover:
			b.Ways[next.steps] = "score"
		default:
			b.Ways[next.steps] = "concede"
		}
	}
	return bounces
}
