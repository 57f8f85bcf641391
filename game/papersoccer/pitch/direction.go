package pitch

import "fmt"

// Direction is a step: 0 is up, then clockwise to 7, up and left.
type Direction uint8

// The eight directions.
const (
	N Direction = iota
	NE
	E
	SE
	S
	SW
	W
	NW
)

// Opposite is the same step as seen from the other end of the pitch.
func (d Direction) Opposite() Direction { return d ^ 4 }

// Mirrored swaps left and right.
func (d Direction) Mirrored() Direction { return -d & 7 }

// Delta returns how the step changes column and row.
func (d Direction) Delta() (dx, dy int) {
	to := At(1, 1).Next(d)
	return to.X() - 1, to.Y() - 1
}

// Steps is a run of steps: a turn, part of one, or a whole history.
type Steps []Direction

// String writes one digit a step.
func (s Steps) String() string {
	digits := make([]byte, len(s))
	for i, d := range s {
		digits[i] = '0' + byte(d)
	}
	return string(digits)
}

// ParseDigits reads what String writes; "-" stands for no steps.
func ParseDigits(text string) (Steps, error) {
	if text == "-" {
		return nil, nil
	}
	steps := make(Steps, 0, len(text))
	for _, r := range text {
		if r < '0' || r > '7' {
			return nil, fmt.Errorf("step %d is %q, not a digit from 0 to 7", len(steps)+1, r)
		}
		steps = append(steps, Direction(r-'0'))
	}
	return steps, nil
}
