// Package bounceout describes Bounce Out to the page.
package bounceout

import (
	"encoding/json"

	"kickabout/game"
	"kickabout/game/bounceout"
	"kickabout/render/sketch"
	"kickabout/text"
)

// Sketcher implements sketch.Sketcher.
type Sketcher struct{}

// places holds each ball's x and y, or nothing for one that is out.
type places []*[2]int64

// Sketch is the board as the page gets it.
type Sketch struct {
	Round int    `json:"round"`
	Balls places `json:"balls"`
	// Reach holds how far each power takes a ball that meets nothing. Angles are multiples of Step.
	Reach []int64 `json:"reach"`
	Step  int     `json:"step"`
	// Aim holds the mover's own angles and powers so far.
	Aim  [bounceout.BallsEach][2]int `json:"aim"`
	Last *film                       `json:"last"`
}

// film is a round that has been played: everyone's orders, the balls at regular intervals, and the frames with a collision.
type film struct {
	Orders [][2]int `json:"orders"`
	Frames []places `json:"frames"`
	Hits   []int    `json:"hits"`
}

const ticksPerFrame = 4

// Sketch implements sketch.Sketcher.
func (Sketcher) Sketch(m *game.Match, mover game.Seat, _ text.Language) (s sketch.Sketch, err error) {
	state := m.State.(*bounceout.State)
	count := state.Seats * bounceout.BallsEach
	board := Sketch{Round: state.Round, Balls: placesOf(state.Table[:count]), Step: bounceout.AngleStep}
	for power := range bounceout.MaxPower + 1 {
		board.Reach = append(board.Reach, bounceout.Order{Power: power}.Slide()/bounceout.Unit)
	}
	if mover != game.Nobody {
		draft, _ := bounceout.ParseOrders(string(m.Drafts[mover])) // no draft is no orders
		for i, order := range draft {
			board.Aim[i] = [2]int{order.Angle, order.Power}
		}
	}
	if state.Last != nil {
		board.Last = sketchFilm(state.Last, count)
	}
	for seat := range game.Seat(state.Seats) {
		s.Figures = append(s.Figures, state.Table.Left(seat))
	}
	s.Board, err = json.Marshal(board)
	return s, err
}

func placesOf(balls []bounceout.Ball) places {
	all := make(places, len(balls))
	for i, ball := range balls {
		if !ball.Out {
			all[i] = &[2]int64{ball.At.X / bounceout.Unit, ball.At.Y / bounceout.Unit}
		}
	}
	return all
}

func sketchFilm(launch *bounceout.Launch, count int) *film {
	f := &film{Frames: []places{placesOf(launch.From[:count])}, Hits: []int{}}
	for _, order := range launch.Orders[:count] {
		f.Orders = append(f.Orders, [2]int{order.Angle, order.Power})
	}
	var before *bounceout.Table
	ticks := 0
	end := launch.From.Launch(&launch.Orders, func(now *bounceout.Table) {
		if before != nil && collided(before, now) {
			f.Hits = append(f.Hits, len(f.Frames))
		}
		before = now
		ticks++
		if ticks%ticksPerFrame == 0 {
			f.Frames = append(f.Frames, placesOf(now[:count]))
		}
	})
	f.Frames = append(f.Frames, placesOf(end[:count]))
	return f
}

// collided reports whether a ball's velocity has changed by far more than friction could explain.
func collided(before, now *bounceout.Table) bool {
	const least = bounceout.Unit / 8
	for i, ball := range now {
		dx, dy := ball.Velocity.X-before[i].Velocity.X, ball.Velocity.Y-before[i].Velocity.Y
		if !ball.Out && dx*dx+dy*dy > least*least {
			return true
		}
	}
	return false
}
