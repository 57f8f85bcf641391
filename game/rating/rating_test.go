package rating

import (
	"math"
	"testing"
)

// The worked example of Glickman's "Example of the Glicko-2 system".
func TestGlickmansExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.After([]Result{{Rating{1400, 30, 0}, 1}, {Rating{1550, 100, 0}, 0}, {Rating{1700, 300, 0}, 0}})
	if math.Abs(got.Value-1464.06) > 0.02 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("%+v", got)
	}
}
