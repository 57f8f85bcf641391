package bounceout

import (
	"cmp"
	"encoding/json"
	"reflect"
	"strconv"
	"time"

	"kickabout/game"
)

// MaxRounds ends a match that drags on; then the most balls win.
const MaxRounds = 30

// Launch is a round that has been played.
type Launch struct {
	From   Table
	Orders [MaxBalls]Order
}

// State is a match of Bounce Out.
type State struct {
	Table  Table
	Seats  int
	Round  int // rounds played
	Last   *Launch
	Locked game.Seats

	orders   [MaxBalls]Order // secret until the launch
	fell     [game.MaxSeats]int
	exits    int // a counter of table changes; fell holds its value when each seat went out
	resigned bool
	agreed   bool
}

// Clone implements game.State.
func (s *State) Clone() game.State {
	clone := *s
	return &clone
}

// Concealed implements game.Secretive.
func (s *State) Concealed() game.State {
	concealed := *s
	concealed.orders = [MaxBalls]Order{}
	return &concealed
}

// Left counts a seat's balls.
func (t *Table) Left(seat game.Seat) (n int) {
	for _, b := range t[BallsEach*seat:][:BallsEach] {
		if !b.Out {
			n++
		}
	}
	return n
}

// Alive returns the seats that have a ball.
func (t *Table) Alive() (seats game.Seats) {
	for seat := range game.Seat(game.MaxSeats) {
		if t.Left(seat) > 0 {
			seats |= seat.Only()
		}
	}
	return seats
}

func (s *State) over() bool {
	alive := s.Table.Alive()
	return alive&(alive-1) == 0 || s.Round == MaxRounds || s.agreed
}

// Waiting implements game.State.
func (s *State) Waiting() game.Seats {
	if s.over() {
		return 0
	}
	return s.Table.Alive() &^ s.Locked
}

// Turn implements game.State.
func (s *State) Turn() int { return s.Round }

// Pause implements game.Paced. It lets the animation play before the board changes again.
func (s *State) Pause() time.Duration {
	if s.Last == nil || s.Locked != 0 {
		return 0
	}
	return 3 * time.Second
}

// CheckOrders implements game.Simultaneous.
func (s *State) CheckOrders(_ game.Seat, move game.Move) error {
	_, err := ParseOrders(string(move))
	return err
}

// Play implements game.State. It locks a seat's orders in; the last to do so launches the round.
func (s *State) Play(seat game.Seat, move game.Move) error {
	orders, err := ParseOrders(string(move))
	if err != nil {
		return err
	}
	copy(s.orders[BallsEach*seat:], orders[:])
	if s.Locked |= seat.Only(); s.Waiting() == 0 {
		s.TimeUp()
	}
	return nil
}

// TimeUp implements game.Simultaneous.
func (s *State) TimeUp() {
	s.Last = &Launch{s.Table, s.orders}
	s.setTable(s.Table.Launch(&s.orders, nil))
	s.Round, s.Locked, s.orders, s.resigned = s.Round+1, 0, [MaxBalls]Order{}, false
}

// Withdraw implements game.Simultaneous.
func (s *State) Withdraw(seat game.Seat) {
	table := s.Table
	for i := range BallsEach {
		table[BallsEach*int(seat)+i].Out = true
	}
	s.setTable(table)
	if s.resigned = true; !s.over() && s.Waiting() == 0 {
		s.TimeUp()
	}
}

// StillIn implements game.Drawable.
func (s *State) StillIn() game.Seats { return s.Table.Alive() }

// AgreeDraw implements game.Drawable.
func (s *State) AgreeDraw() { s.agreed = true }

func (s *State) setTable(t Table) {
	s.exits++
	for seat := range (s.Table.Alive() &^ t.Alive()).All {
		s.fell[seat] = s.exits
	}
	s.Table = t
}

// Legal implements game.State with a sample: all balls at rest, or all in one of twelve directions at three powers.
func (s *State) Legal(game.Seat) []game.Move {
	moves := []game.Move{Orders{}.Move()}
	for angle := 0; angle < 360; angle += 30 {
		for _, power := range []int{3, 6, MaxPower} {
			order := Order{angle, power}
			moves = append(moves, Orders{order, order, order}.Move())
		}
	}
	return moves
}

// Parse implements game.State. It refuses orders that would launch only balls that are out.
func (s *State) Parse(seat game.Seat, text string, _ bool) ([]game.Move, error) {
	orders, err := ParseOrders(text)
	var wasted error
	for i, order := range orders {
		switch {
		case order.Power == 0:
		case !s.Table[BallsEach*int(seat)+i].Out:
			return []game.Move{orders.Move()}, err
		case wasted == nil:
			wasted = errBallOut.With("Number", strconv.Itoa(i+1))
		}
	}
	return []game.Move{orders.Move()}, cmp.Or(err, wasted)
}

// Outcome implements game.State. Seats rank by the balls that they have left, then by how late they went out.
func (s *State) Outcome() *game.Outcome {
	if !s.over() {
		return nil
	}
	outcome := &game.Outcome{Reason: "last-ball", Ranks: make([]int, s.Seats)}
	mostThatCount := BallsEach
	switch alive := s.Table.Alive(); {
	case s.agreed:
		outcome.Reason, mostThatCount = game.Agreed, 1
	case s.resigned:
		outcome.Reason = game.Resigned
	case alive&(alive-1) != 0:
		outcome.Reason = "most-balls"
	}
	merit := func(seat int) int { return 1000*min(s.Table.Left(game.Seat(seat)), mostThatCount) + s.fell[seat] }
	for seat := range s.Seats {
		for other := range s.Seats {
			if merit(other) > merit(seat) {
				outcome.Ranks[seat]++
			}
		}
	}
	return outcome
}

type ball struct {
	X   float64 `json:"x" doc:"Right of the middle."`
	Y   float64 `json:"y" doc:"Below the middle."`
	Out bool    `json:"out"`
}

type bounceOutPosition struct {
	Round      int               `json:"round" doc:"From 1."`
	Platform   int               `json:"platform_radius"`
	Radius     int               `json:"ball_radius"`
	Balls      [][BallsEach]ball `json:"balls" doc:"By seat."`
	LastOrders []game.Move       `json:"last_orders" doc:"By seat, those of the round before."`
}

// PositionType implements game.TypedPositions.
func (Rules) PositionType() reflect.Type { return reflect.TypeFor[bounceOutPosition]() }

// Public implements game.State. It holds the orders of the last round, never of this one.
func (s *State) Public() (json.RawMessage, error) {
	balls, last := make([][BallsEach]ball, s.Seats), []game.Move{}
	for i, b := range s.Table[:BallsEach*s.Seats] {
		balls[i/BallsEach][i%BallsEach] = ball{float64(b.At.X) / Unit, float64(b.At.Y) / Unit, b.Out}
		if s.Last != nil && i%BallsEach == 0 {
			last = append(last, Orders(s.Last.Orders[i:]).Move())
		}
	}
	return json.Marshal(bounceOutPosition{s.Round + 1, Platform / Unit, Radius / Unit, balls, last})
}
