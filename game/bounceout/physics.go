// Package bounceout holds the rules of Bounce Out, its physics and its AI.
package bounceout

import "math"

// Lengths are whole numbers of tiny units, and speeds are units a tick, so a
// round comes out the same on every machine.
const (
	Unit     = 1 << 12
	Platform = 300 * Unit // its radius
	Radius   = 26 * Unit  // a ball's

	// topSpeed is a small part of a radius, so no ball can jump over another.
	topSpeed = 3 * Unit
	friction = 44 // speed lost a tick; a ball at full power slides about 420 Units
	// bounce is the share of the closing speed, in 64ths, that each ball of a pair takes on; 64 would be fully elastic.
	bounce = 61
)

// Vector is a place or a velocity. Y grows downward.
type Vector struct{ X, Y int64 }

func (v Vector) plus(w Vector) Vector  { return Vector{v.X + w.X, v.Y + w.Y} }
func (v Vector) minus(w Vector) Vector { return Vector{v.X - w.X, v.Y - w.Y} }
func (v Vector) dot(w Vector) int64    { return v.X*w.X + v.Y*w.Y }

// scaled rounds toward zero, so it never adds energy and treats opposite vectors alike.
func (v Vector) scaled(by, over int64) Vector { return Vector{v.X * by / over, v.Y * by / over} }

// root is the whole part of the square root. The guess comes from floating
// point, but the answer does not depend on it.
func root(n int64) int64 {
	r := int64(math.Sqrt(float64(n)))
	for r*r > n {
		r--
	}
	for (r+1)*(r+1) <= n {
		r++
	}
	return r
}

// sines holds the sine of 0, 5, ... 90 degrees, times 4096.
var sines = [19]int64{0, 357, 711, 1060, 1401, 1731, 2048, 2349, 2633, 2896, 3138, 3355, 3547, 3712, 3849, 3956, 4034, 4080, 4096}

func sine(degrees int) int64 {
	degrees %= 360
	if degrees >= 180 {
		return -sine(degrees - 180)
	}
	return sines[min(degrees, 180-degrees)/AngleStep]
}

// Heading returns a vector of a length, at so many degrees clockwise from up.
func Heading(degrees int, length int64) Vector {
	return Vector{sine(degrees), -sine(degrees + 90)}.scaled(length, 4096)
}

// Ball is one ball. One that is out stays where it fell.
type Ball struct {
	At, Velocity Vector
	Out          bool
}

// Table holds the balls, BallsEach for each seat in turn. Unused ones are out.
type Table [MaxBalls]Ball

// tick moves time on by one step and reports whether anything still moves.
func (t *Table) tick() (moving bool) {
	t.collide()
	for i := range t {
		b := &t[i]
		if b.Out || b.Velocity == (Vector{}) {
			continue
		}
		b.At = b.At.plus(b.Velocity)
		speed := root(b.Velocity.dot(b.Velocity))
		b.Velocity = b.Velocity.scaled(max(speed-friction, 0), speed)
		if b.At.dot(b.At) > Platform*Platform {
			b.Out, b.Velocity = true, Vector{}
		}
		moving = moving || b.Velocity != Vector{}
	}
	return moving
}

// collide works out every push from the same velocities and then applies them
// all, so the order of the balls cannot matter. The pushes on a ball in several
// contacts are scaled down, which keeps energy from growing.
func (t *Table) collide() {
	type contact struct{ a, b int }
	var buffer [3 * MaxBalls]contact
	var counts [MaxBalls]int64
	contacts := buffer[:0]
	for a := range t {
		if t[a].Out {
			continue
		}
		for b := a + 1; b < len(t); b++ {
			gap := t[b].At.minus(t[a].At)
			if !t[b].Out && gap.dot(gap) < 4*Radius*Radius && t[a].Velocity.minus(t[b].Velocity).dot(gap) > 0 {
				contacts = append(contacts, contact{a, b})
				counts[a]++
				counts[b]++
			}
		}
	}
	if len(contacts) == 0 {
		return
	}
	before := *t
	for _, c := range contacts {
		gap := before[c.b].At.minus(before[c.a].At)
		closing := before[c.a].Velocity.minus(before[c.b].Velocity).dot(gap)
		push := gap.scaled(closing*bounce, gap.dot(gap)*32*(counts[c.a]+counts[c.b]))
		t[c.a].Velocity, t[c.b].Velocity = t[c.a].Velocity.minus(push), t[c.b].Velocity.plus(push)
	}
	if t.energy() > before.energy() { // only rounding can do this, at very low speeds
		*t = before
	}
}

func (t *Table) energy() (sum int64) {
	for _, b := range t {
		sum += b.Velocity.dot(b.Velocity)
	}
	return sum
}

// Launch plays a round to rest. If watch is not nil, it sees every tick.
func (t Table) Launch(orders *[MaxBalls]Order, watch func(*Table)) Table {
	for i, order := range orders {
		if !t[i].Out {
			t[i].Velocity = Heading(order.Angle, order.speed())
		}
	}
	for moving := true; moving; {
		if moving = t.tick(); watch != nil {
			seen := t
			watch(&seen)
		}
	}
	return t
}
