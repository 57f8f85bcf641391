package workqueue

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestRequestsMergeWaitTheirTurnAndAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		q, began := New[string](2), time.Now()
		q.Add("a", time.Minute)
		q.Add("a", time.Second)
		q.Add("b", 5*time.Second)
		q.Add("dropped", 0)
		runs := make(chan string, 10)
		q.Run(ctx, 4, func(key string) {
			if runs <- fmt.Sprint(key, time.Since(began)); time.Since(began) == time.Second {
				q.Add("a", 0)
				q.Add("a", 0)
			}
			time.Sleep(10 * time.Second)
		})
		close(runs)
		var got []string
		for run := range runs {
			got = append(got, run)
		}
		if !slices.Equal(got, []string{"a1s", "b5s", "a11s"}) || q.Len() != 0 {
			t.Errorf("ran %v", got)
		}
	})
}

func TestADrainWorksOnceOnWhatIsLeft(t *testing.T) {
	q := New[string](3)
	q.Add("now", 0)
	q.Add("later", time.Hour)
	q.AddBackground("never", 0)
	var got []string
	q.Drain(t.Context(), 1, func(key string) {
		got = append(got, key)
		q.Add(key, time.Hour)
	})
	if slices.Sort(got); !slices.Equal(got, []string{"later", "now"}) {
		t.Errorf("ran %v", got)
	}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	q.Drain(ended, 1, func(key string) { t.Errorf("%s ran after the end", key) })
}

func TestBackgroundWorkHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		q, began := New[string](9), time.Now()
		for _, key := range []string{"a", "b", "c"} {
			q.AddBackground(key, 0)
		}
		time.AfterFunc(time.Second, func() { q.Add("c", 0) })
		runs := make(chan string, 9)
		q.Run(ctx, 2, func(key string) {
			runs <- fmt.Sprint(key, time.Since(began))
			time.Sleep(time.Minute)
		})
		if got := []string{<-runs, <-runs, <-runs}; !slices.Equal(got, []string{"a0s", "c1s", "b1m0s"}) {
			t.Errorf("ran %v", got)
		}
	})
}
