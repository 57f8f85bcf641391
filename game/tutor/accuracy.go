package tutor

import "math"

// Side is how well one seat has played. The tags are a storage format.
type Side struct {
	// Stake adds up the chances that its turns could have lost. Kept is that, less a penalty for what each did lose.
	Stake float64 `json:"stake"`
	Kept  float64 `json:"kept"`
	// Lost adds up the chance that its turns gave away, and Luck what its rolls gained over the mean of all faces.
	Lost float64 `json:"lost"`
	Luck float64 `json:"luck,omitempty"`
}

// add counts a turn that led from the best chance to another. One in a position that was lost anyway counts for little.
func (s *Side) add(best, left, leastMistake float64) {
	loss := max(best-left, 0)
	s.Stake += best
	s.Kept += best * math.Exp2(-loss/leastMistake)
	s.Lost += loss
}

// Accuracy runs from 0 to 1. A turn that loses nothing scores 1, and the least mistake a half. There is none without a choice.
func (s Side) Accuracy() (accuracy float64, known bool) {
	if s.Stake == 0 {
		return 0, false
	}
	return s.Kept / s.Stake, true
}
