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
