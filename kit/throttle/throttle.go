// Package throttle gives each of many keys its own token bucket, in bounded memory.
package throttle

import (
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

const maxKeys = 20_000

// Keyed limits each key to a burst, refilled at a steady rate.
type Keyed[K comparable] struct {
	buckets *lru.Cache[K, *rate.Limiter]
	every   time.Duration
	burst   int
}

// New returns a throttle that gives each key one token every so often.
func New[K comparable](every time.Duration, burst int) *Keyed[K] {
	buckets, _ := lru.New[K, *rate.Limiter](maxKeys) // only a size below 1 fails
	return &Keyed[K]{buckets, every, burst}
}

// Reserve takes a token, which refund gives back. If there is none, it takes
// nothing and says how long to wait.
func (k *Keyed[K]) Reserve(key K, now time.Time) (refund func(), wait time.Duration) {
	bucket, ok := k.buckets.Get(key)
	if !ok {
		bucket = rate.NewLimiter(rate.Every(k.every), k.burst)
		if earlier, raced, _ := k.buckets.PeekOrAdd(key, bucket); raced {
			bucket = earlier
		}
	}
	token := bucket.ReserveN(now, 1)
	refund = func() { token.CancelAt(now) }
	if wait = token.DelayFrom(now); wait > 0 {
		refund()
	}
	return refund, wait
}
