package chore

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestEveryStartsAtOnceRestsBetweenRunsAndEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 25*time.Second)
		defer cancel()
		began := time.Now()
		var starts []float64
		Every(ctx, 10*time.Second, func() {
			starts = append(starts, time.Since(began).Seconds())
			time.Sleep(time.Second)
		})
		if !slices.Equal(starts, []float64{0, 11, 22}) || time.Since(began) != 25*time.Second {
			t.Errorf("it ran at %v s, and returned after %v", starts, time.Since(began))
		}
		Every(ctx, time.Second, func() { t.Error("it ran after the end") })
	})
}
